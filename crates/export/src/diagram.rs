//! A position as a text diagram, for Sensei's Library and for forums.

use henka_game::{BoardView, Viewer};
use henka_record::Replay;
use henka_sgf::Setup;
use henka_stones::Colour;

use crate::ExportError;

fn beyond(why: impl ToString) -> ExportError {
    ExportError::BeyondDiagram(why.to_string())
}

/// The text of a diagram of each board, as a viewer sees it.
pub fn diagram(replay: &Replay, viewer: Viewer) -> Result<String, ExportError> {
    let view = replay.game.view(viewer);
    let grid = view.board.grid().ok_or_else(|| beyond("its board is not a square lattice"))?;
    let spots = (0..grid.width()).flat_map(|x| (0..grid.height()).map(move |y| (x, y)));
    let gaps: Vec<_> = spots.filter(|&(x, y)| grid.at(x, y).is_none()).collect();
    let write = |(board, number): (&BoardView, usize)| {
        let mut position = Setup { to_move: Some(board.to_move), ..Setup::default() };
        for (point, colour) in &board.stones {
            match colour {
                Colour::Black => position.black.push(grid.coordinates(*point)),
                Colour::White => position.white.push(grid.coordinates(*point)),
                _ => return Err(beyond(format!("it has {colour} stones"))),
            }
        }
        let mut title = replay.game.title();
        title.extend((view.boards.len() > 1).then(|| format!(", board {number}")));
        title.extend((view.moves > 0).then(|| format!(", after move {}", view.moves)));
        let size = (grid.width(), grid.height());
        henka_sgf::write_diagram(size, &position, &gaps, &title).map_err(beyond)
    };
    let diagrams = view.boards.iter().zip(1..).map(write);
    Ok(diagrams.collect::<Result<Vec<_>, _>>()?.join("\n"))
}
