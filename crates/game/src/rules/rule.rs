//! The trait behind which every variant lives.

use std::sync::Arc;

use henka_board::{Board, Builder, Point, PointSet};
use henka_stones::Colour;

use crate::{
    Action, Arg, Context, Declaration, Domain, Halt, Known, Options, Refusal, Seat, Verb, VerbId,
};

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
    Links,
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
    pub(crate) const ALL: [Self; 25] = {
        use Hook::*;
        [
            Board,
            Links,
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
    #[inline]
    pub(crate) fn is_within_move(self) -> bool {
        matches!(
            self,
            Self::Effects | Self::Captures | Self::AfterCaptures | Self::Aftermath | Self::Veto
        )
    }

    /// Whether it works on the graph before there is a game.
    pub fn builds_board(self) -> bool {
        matches!(self, Self::Board | Self::Links)
    }

    /// Whether it only answers a question, and may change nothing.
    #[inline]
    pub fn only_asks(self) -> bool {
        matches!(self, Self::Ready | Self::Permit | Self::Offer | Self::Extend | Self::Panels)
    }

    /// Whether it only decides what viewers learn. Playouts skip these.
    #[inline]
    pub(crate) fn only_tells(self) -> bool {
        matches!(self, Self::Tell | Self::Remark)
    }

    /// Whether it runs because of a move, and so may react to stones that some cannot see.
    #[inline]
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
    /// Which points a verb's set can gain.
    ExtendSet(Seat, VerbId, &'a PointSet),
    /// Which values a verb's next argument can have, after these.
    Narrow(Seat, VerbId, &'a [Arg]),
    /// All the sealed choices are in.
    Unseal(&'a [(Seat, Action)]),
}

impl Call<'_> {
    /// The hook that is called.
    #[inline]
    pub fn hook(&self) -> Hook {
        match *self {
            Self::Plain(hook) | Self::About(hook, _) => hook,
            Self::Handle(..) => Hook::Handle,
            Self::Extend(..) | Self::ExtendSet(..) | Self::Narrow(..) => Hook::Extend,
            Self::Unseal(_) => Hook::Unseal,
        }
    }
}

/// What a hook returns. Most return nothing, and act through the [`Context`].
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub enum Answer {
    Nothing,
    Flag(bool),
    Colour(Colour),
    Points(Box<PointSet>),
    Values(Box<Domain>),
}

/// A difference from go.
pub trait Rule: Send + Sync {
    /// Its name and manual page.
    fn about(&self) -> &About;

    /// Fills in its declaration, as far as it gets.
    fn define(&self, known: &Known, declaration: &mut Declaration) -> Result<(), Refusal>;

    /// Runs its [`Hook::Board`] or its [`Hook::Links`] on a board, and returns what it printed.
    fn build_board(
        &self,
        hook: Hook,
        known: &Known,
        board: &mut Builder,
    ) -> Result<Vec<String>, Refusal>;

    /// Whether it has this hook. Others are never called.
    fn has(&self, hook: Hook) -> bool;

    /// Whether it says what this verb does.
    fn handles(&self, verb: &str) -> bool;

    /// Whether it answers [`Call::Narrow`] for this verb.
    fn narrows(&self, _verb: &str) -> bool {
        false
    }

    /// Whether its memory can depend on what moves did, which a viewer may not have been shown.
    fn remembers_moves(&self) -> bool;

    /// Its hooks, for a game with these options, this graph and these verbs.
    fn link(
        self: Arc<Self>,
        options: &Options,
        graph: &Arc<Board>,
        verbs: &[Verb],
    ) -> Arc<dyn Hooks>;
}

/// A rule in one game.
pub trait Hooks: Send + Sync {
    /// Runs a hook.
    fn call(&self, call: Call, game: &mut Context) -> Result<Answer, Halt>;
}
