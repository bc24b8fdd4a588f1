//! The trait behind which every variant lives.

use std::any::Any;
use std::sync::Arc;

use henka_board::{Board, Builder, Point, PointSet};
use henka_stones::Colour;

use crate::{Action, Arg, Declaration, Halt, Known, Options, Refusal, Seat, Table, Verb, VerbId};

/// A rule's own state, which keeps a journal of its changes.
pub trait Memory: Any + Send + Sync {
    /// A copy, for a copy of the game.
    fn copy(&self) -> Box<dyn Memory>;
    /// A hash, the same on every machine.
    fn digest(&self) -> u64;
    /// The length of its journal.
    fn changes(&self) -> usize;
    /// Undoes all but the first so many changes.
    fn roll_back(&mut self, kept: usize);
    /// Empties its journal.
    fn commit(&mut self);
}

impl Clone for Box<dyn Memory> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

/// How a rule presents itself.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct About {
    /// Its short name.
    pub name: String,
    /// Its name as a heading.
    pub title: String,
    /// The rule in a sentence or two.
    pub summary: String,
    /// The rest of its manual page, in Markdown.
    pub details: String,
}

/// A moment at which rules have a say. docs/architecture.md tells how each combines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Hook {
    Board,
    Setup,
    Start,
    BeforeTurn,
    Ready,
    Permit,
    Offer,
    Extend,
    Stuck,
    Handle,
    Unseal,
    Place,
    Effects,
    Captures,
    AfterCaptures,
    Aftermath,
    Veto,
    AfterMove,
    NextColour,
    Score,
    Outcome,
    Tell,
    Remark,
    Panels,
}

impl Hook {
    pub(crate) const ALL: [Self; 24] = {
        use Hook::*;
        [
            Board,
            Setup,
            Start,
            BeforeTurn,
            Ready,
            Permit,
            Offer,
            Extend,
            Stuck,
            Handle,
            Unseal,
            Place,
            Effects,
            Captures,
            AfterCaptures,
            Aftermath,
            Veto,
            AfterMove,
            NextColour,
            Score,
            Outcome,
            Tell,
            Remark,
            Panels,
        ]
    };

    /// Whether it runs between a stone's landing and the verdict on the move.
    pub(crate) fn is_within_move(self) -> bool {
        matches!(
            self,
            Self::Effects | Self::Captures | Self::AfterCaptures | Self::Aftermath | Self::Veto
        )
    }

    /// Whether it only answers a question, and may change nothing.
    pub fn only_asks(self) -> bool {
        matches!(self, Self::Ready | Self::Permit | Self::Offer | Self::Extend | Self::Panels)
    }

    /// Whether it only decides what viewers learn. Playouts skip these.
    pub(crate) fn only_tells(self) -> bool {
        matches!(self, Self::Tell | Self::Remark)
    }

    /// Whether it runs because of a move, and so may react to stones that some cannot see.
    pub fn follows_move(self) -> bool {
        self.is_within_move() || matches!(self, Self::Place | Self::AfterMove)
    }
}

/// A hook with its arguments.
#[derive(Debug, Clone, Copy)]
pub enum Call<'a> {
    /// A hook that gets only the game, or also the move or event under way.
    Plain(Hook),
    /// A hook about one seat.
    About(Hook, Seat),
    /// A seat uses a verb.
    Handle(Seat, VerbId, &'a [Arg]),
    /// Where a verb's path can go next.
    Extend(Seat, VerbId, &'a [Point]),
    /// All the sealed choices are in.
    Unseal(&'a [(Seat, Action)]),
}

impl Call<'_> {
    /// The hook that is called.
    pub fn hook(&self) -> Hook {
        match *self {
            Self::Plain(hook) | Self::About(hook, _) => hook,
            Self::Handle(..) => Hook::Handle,
            Self::Extend(..) => Hook::Extend,
            Self::Unseal(_) => Hook::Unseal,
        }
    }
}

/// What a hook returns. Most return nothing, and act through the [`Table`].
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub enum Answer {
    Nothing,
    Flag(bool),
    Colour(Colour),
    Points(PointSet),
}

/// A difference from go.
pub trait Rule: Send + Sync {
    /// Its name and manual page.
    fn about(&self) -> &About;

    /// Fills in its declaration, as far as it gets.
    fn define(&self, known: &Known, declaration: &mut Declaration) -> Result<(), Refusal>;

    /// Changes or replaces the board that the options describe. Returns what it printed.
    fn build_board(&self, known: &Known, board: &mut Builder) -> Result<Vec<String>, Refusal>;

    /// Whether it has this hook. Others are never called.
    fn has(&self, hook: Hook) -> bool;

    /// Whether it says what this verb does.
    fn handles(&self, verb: &str) -> bool;

    /// Whether its memory can depend on what moves did, which a viewer may not have been shown.
    fn remembers_moves(&self) -> bool;

    /// Its hooks, for its place on a stack.
    fn link(
        self: Arc<Self>,
        options: &Options,
        board: &Arc<Board>,
        verbs: &[Verb],
    ) -> Arc<dyn Hooks>;
}

/// A rule in its place on a stack.
pub trait Hooks: Send + Sync {
    /// Runs a hook.
    fn call(&self, call: Call, table: &mut Table) -> Result<Answer, Halt>;
}

impl std::fmt::Debug for dyn Memory {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.digest().fmt(out)
    }
}
