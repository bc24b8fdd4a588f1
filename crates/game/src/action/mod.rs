//! What seats say: verbs, their arguments, and the values on offer for them.

mod offer;
mod verb;

use henka_board::Point;

pub use offer::{Choice, Choices, Domain, FirstWords, MAX_LISTED, Next};
use verb::Args;
pub use verb::{Arg, ArgKind, Verb, VerbId};

/// A verb with its arguments.
#[derive(Debug, Clone, PartialEq)]
pub struct Action {
    pub(crate) verb: VerbId,
    pub(crate) args: Args,
}

impl Action {
    #[inline]
    pub(crate) fn bare(verb: VerbId) -> Self {
        Self { verb, args: Args::new() }
    }

    #[inline]
    pub(crate) fn at(verb: VerbId, point: Point) -> Self {
        Self { verb, args: Args::from_buf([Arg::Point(point)]) }
    }

    /// `play POINT`.
    #[inline]
    pub fn play(point: Point) -> Self {
        Self::at(VerbId::PLAY, point)
    }

    /// `pass`.
    #[inline]
    pub fn pass() -> Self {
        Self::bare(VerbId::PASS)
    }

    /// Whether its verb is `play`.
    #[inline]
    pub fn is_play(&self) -> bool {
        self.verb == VerbId::PLAY
    }

    /// Whether it is `pass`.
    #[inline]
    pub fn is_pass(&self) -> bool {
        self.verb == VerbId::PASS
    }

    /// Whether it is `resign`.
    pub fn is_resignation(&self) -> bool {
        self.verb == VerbId::RESIGN
    }

    /// Its verb's place in [`Game::verbs`](crate::Game::verbs).
    #[inline]
    pub fn verb_index(&self) -> usize {
        self.verb.index()
    }

    /// Its arguments.
    #[inline]
    pub fn args(&self) -> &[Arg] {
        &self.args
    }

    /// Its argument, if that is a single point.
    #[inline]
    pub fn point(&self) -> Option<Point> {
        match self.args.as_slice() {
            [Arg::Point(point)] => Some(*point),
            _ => None,
        }
    }

    pub(crate) fn points(&self) -> Vec<Point> {
        self.args.iter().flat_map(Arg::points).collect()
    }
}
