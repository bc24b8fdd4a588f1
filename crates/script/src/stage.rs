//! What the running hook is working on.
//!
//! Rhai's values must own their data, so `game`, `rule` and `board` are only tokens. The host lends
//! the real thing to this thread for the length of a call, and the API finds it here.

use std::sync::Arc;

use henka_board::{Board, BoardError, Builder, Grid};
use henka_game::{Declaration, Halt, Known, Options, Table};
use rhai::{Dynamic, EvalAltResult, Position};
use scoped_tls_hkt::scoped_thread_local;

use crate::sandbox::spend;

/// The result of a function of the script API.
pub(crate) type Reply<T = ()> = Result<T, Box<EvalAltResult>>;

pub(crate) struct Defining {
    pub known: Known,
    pub declaration: Declaration,
}

pub(crate) struct Drafting {
    pub known: Known,
    pub builder: Builder,
    /// The builder's graph as it stands, until it next changes.
    pub draft: Option<Arc<Board>>,
}

scoped_thread_local!(pub(crate) static mut TABLE: Table);
scoped_thread_local!(pub(crate) static mut DEFINING: Defining);
scoped_thread_local!(pub(crate) static mut DRAFTING: Drafting);
scoped_thread_local!(pub(crate) static mut PRINTED: Vec<String>);

/// The most lines that `define` or `board` can print, and the most characters of any line.
const MAX_PRINTED: usize = 50;
const LONGEST_PRINTED: usize = 2000;

/// Carries a halt through the interpreter, which adds its place in the script.
pub(crate) fn raise(halt: impl Into<Halt>) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(halt.into()), Position::NONE).into()
}

/// The line of the script that is calling the API.
pub(crate) fn line_of(call: &rhai::NativeCallContext) -> usize {
    call.call_position().line().unwrap_or(1)
}

pub(crate) fn misuse(message: impl ToString) -> Halt {
    Halt::Misuse(message.to_string())
}

#[inline]
pub(crate) fn table<T>(work: impl FnOnce(&mut Table) -> Result<T, Halt>) -> Reply<T> {
    if !TABLE.is_set() {
        return Err(raise(misuse("there are no stones yet in `define` or `board`")));
    }
    TABLE.with(work).map_err(raise)
}

pub(crate) fn defining<T>(work: impl FnOnce(&mut Defining) -> Result<T, Halt>) -> Reply<T> {
    if !DEFINING.is_set() {
        return Err(raise(misuse("this can be said only in `define`")));
    }
    DEFINING.with(work).map_err(raise)
}

/// Changes the board under construction.
pub(crate) fn building<T>(work: impl FnOnce(&mut Drafting) -> Result<T, Halt>) -> Reply<T> {
    if !DRAFTING.is_set() {
        return Err(raise(misuse("the board can be changed only in `fn board(board)`")));
    }
    DRAFTING.with(|drafting| work(drafting).inspect(|_| drafting.draft = None)).map_err(raise)
}

impl Drafting {
    pub fn board(&mut self) -> &Arc<Board> {
        self.draft.get_or_insert_with(|| {
            let draft = self.builder.draft();
            spend(draft.all().len());
            Arc::new(draft)
        })
    }
}

/// Asks about the graph, whether it is being built or played on.
#[inline]
pub(crate) fn board<T>(work: impl FnOnce(&Board) -> Result<T, Halt>) -> Reply<T> {
    if DRAFTING.is_set() {
        DRAFTING.with(|drafting| work(drafting.board())).map_err(raise)
    } else if TABLE.is_set() {
        TABLE.with(|table| work(table.board())).map_err(raise)
    } else {
        Err(raise(misuse("there is no board yet in `define`")))
    }
}

/// Charges a script for visiting every point of the board some times over.
pub(crate) fn sweep(times: usize) -> Reply {
    board(|board| {
        spend(board.all().len() * times / 4);
        Ok(())
    })
}

/// A rule that uses rows and columns on a board without any does not combine with that board.
pub(crate) fn grid_of(board: &Board) -> Result<&Grid, Halt> {
    board.grid().ok_or_else(|| from_board(BoardError::NoGrid))
}

pub(crate) fn grid<T>(work: impl FnOnce(&Grid) -> Result<T, Halt>) -> Reply<T> {
    board(|board| work(grid_of(board)?))
}

/// What the options can cause is bad input; the rest is the script's own mistake.
pub(crate) fn from_board(error: BoardError) -> Halt {
    use henka_game::Refusal;
    match error {
        BoardError::NoGrid => {
            Refusal::conflict("a rule needs a board with rows and columns, and this has none")
                .into()
        }
        BoardError::TooNarrowToGlue(_) | BoardError::Handicap(_) => Refusal::from(error).into(),
        other => misuse(other),
    }
}

pub(crate) fn options<T>(work: impl FnOnce(&Options) -> Result<T, Halt>) -> Reply<T> {
    if DRAFTING.is_set() {
        DRAFTING.with(|drafting| work(&drafting.known.options)).map_err(raise)
    } else {
        table(|table| work(table.options()))
    }
}

pub(crate) fn print(text: &str) {
    let line: String = text.chars().take(LONGEST_PRINTED).collect();
    let line = crate::convert::plain(&line);
    if PRINTED.is_set() {
        PRINTED.with(|lines| {
            let kept = (lines.len() < MAX_PRINTED).then_some(line);
            lines.extend(kept);
        });
    } else if TABLE.is_set() {
        TABLE.with(|table| table.print(&line));
    }
}
