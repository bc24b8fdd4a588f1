//! What the running hook is working on: a declaration, a board under construction, or a game.

use std::sync::Arc;

use henka_board::{Board, BoardError, Builder, Grid};
use henka_game::{Context, Declaration, Halt, Known, Options, Refusal};
use scoped_tls_hkt::ReborrowMut;

use crate::sandbox::spend;
use crate::stop::{Reply, misuse};
use crate::value::token::Game;

/// The most lines that `define` or `board` can print, and the most characters of any line.
const MAX_PRINTED: usize = 50;
const LONGEST_PRINTED: usize = 2000;

pub(crate) enum Stage<'a> {
    /// The constants at the top of a script are being worked out.
    Loading,
    Defining(&'a mut Defining),
    Drafting(&'a mut Drafting),
    Playing(Context<'a>),
}

pub(crate) struct Defining {
    pub known: Known,
    pub declaration: Declaration,
}

pub(crate) struct Drafting {
    pub known: Known,
    pub printed: Vec<String>,
    builder: Builder,
    /// The builder's graph as it stands, until it next changes.
    draft: Option<Arc<Board>>,
}

impl Drafting {
    pub fn new(known: Known, builder: Builder) -> Self {
        Self { known, printed: Vec::new(), builder, draft: None }
    }

    pub fn builder(&mut self) -> &mut Builder {
        self.draft = None;
        &mut self.builder
    }

    pub fn draft(&mut self) -> &Board {
        self.draft.get_or_insert_with(|| {
            let draft = self.builder.draft();
            spend(draft.all().len());
            Arc::new(draft)
        })
    }
}

impl<'a> ReborrowMut<'a> for Stage<'_> {
    type Result = Stage<'a>;

    fn reborrow_mut(&'a mut self) -> Stage<'a> {
        match self {
            Self::Loading => Stage::Loading,
            Self::Defining(defining) => Stage::Defining(defining),
            Self::Drafting(drafting) => Stage::Drafting(drafting),
            Self::Playing(table) => Stage::Playing(table.reborrow()),
        }
    }
}

#[cold]
fn misplaced(why: &str) -> Halt {
    misuse(why)
}

impl<'a> Stage<'a> {
    #[inline]
    pub fn table(&mut self) -> Reply<&mut Context<'a>> {
        match self {
            Self::Playing(table) => Ok(table),
            _ => Err(misplaced("there are no stones yet in `define` or `board`")),
        }
    }

    /// Works on the game at the board that a script's `game` stands for.
    #[inline(always)]
    pub fn at<T>(&mut self, game: Game, work: impl FnOnce(&mut Context) -> T) -> Reply<T> {
        let table = self.table()?;
        Ok(table.on_board(game.0.unwrap_or(table.board_index()), work))
    }

    pub fn defining(&mut self) -> Reply<&mut Defining> {
        match self {
            Self::Defining(defining) => Ok(defining),
            _ => Err(misplaced("this can be said only in `define`")),
        }
    }

    pub fn drafting(&mut self) -> Reply<&mut Drafting> {
        match self {
            Self::Drafting(drafting) => Ok(drafting),
            _ => Err(misplaced(
                "the board can be changed only in `fn board(board)`; in play, use `game.join`, \
                 `game.cut` or `game.remove_points`",
            )),
        }
    }

    /// The graph, whether it is being built or played on.
    #[inline]
    pub fn graph(&mut self) -> Reply<&Board> {
        match self {
            Self::Playing(table) => Ok(table.board()),
            Self::Drafting(drafting) => Ok(drafting.draft()),
            _ => Err(misplaced("there is no board yet in `define`")),
        }
    }

    #[inline]
    pub fn grid(&mut self) -> Reply<&Grid> {
        grid_of(self.graph()?)
    }

    pub fn options(&mut self) -> Reply<&Options> {
        match self {
            Self::Drafting(drafting) => Ok(&drafting.known.options),
            other => Ok(other.table()?.options()),
        }
    }

    pub fn print(&mut self, text: &str) {
        let line: String = text.chars().take(LONGEST_PRINTED).collect();
        let line = crate::convert::plain(&line);
        let lines = match self {
            Self::Loading => return,
            Self::Playing(table) => return table.print(&line),
            Self::Defining(defining) => &mut defining.declaration.printed,
            Self::Drafting(drafting) => &mut drafting.printed,
        };
        if lines.len() < MAX_PRINTED {
            lines.push(line);
        }
    }
}

/// Charges a script for visiting every point of the board some times over.
#[inline]
pub(crate) fn sweep(board: &Board, times: usize) {
    spend(board.all().len() * times / 4);
}

/// A rule that uses rows and columns on a board without any does not combine with that board.
#[inline]
pub(crate) fn grid_of(board: &Board) -> Reply<&Grid> {
    board.grid().ok_or_else(|| from_board(BoardError::NoGrid))
}

/// What the options can cause is bad input; the rest is the script's own mistake.
pub(crate) fn from_board(error: BoardError) -> Halt {
    match error {
        BoardError::NoGrid => {
            Refusal::conflict("a rule needs a board with rows and columns, and this has none")
                .into()
        }
        BoardError::TooNarrowToGlue(_) | BoardError::Handicap(_) => Refusal::from(error).into(),
        other => misuse(other),
    }
}
