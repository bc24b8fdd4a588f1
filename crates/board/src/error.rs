//! What can be wrong with a board.

use crate::{MAX_EDGES, MAX_NAME, MAX_POINTS, MAX_SIDE};

/// Why a board cannot be built, or cannot answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum BoardError {
    #[error("the board has no points")]
    Empty,
    #[error("a board may have at most {MAX_POINTS} points")]
    TooManyPoints,
    #[error("a board may have at most {MAX_EDGES} edges")]
    TooManyEdges,
    #[error("a board has 1 to {MAX_SIDE} points a side, not {0}x{1}")]
    BadSize(usize, usize),
    #[error("a board of this kind has a size of 1 to {most}, not {size}")]
    BadSide { size: usize, most: usize },
    #[error("point `{0}` has a position that is not a finite number")]
    BadPlace(String),
    #[error("point `{0}` is joined to itself")]
    Loop(String),
    #[error("`{0}` cannot name a point: use 1 to {MAX_NAME} letters and no space, comma or quote")]
    BadName(String),
    #[error("{0}")]
    NoSuchPoint(String),
    #[error("point {0} has been taken off the board")]
    Missing(String),
    #[error("the board is not a square lattice")]
    NoGrid,
    #[error("only opposite sides can be glued")]
    NotOpposite,
    #[error("sides can be glued only if they are 3 or more points apart, and these are {0}")]
    TooNarrowToGlue(usize),
    #[error("{0}")]
    Handicap(String),
    #[error("the picture has no points")]
    EmptyPicture,
}
