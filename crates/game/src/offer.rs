//! What a seat may say now.

use henka_board::{Point, PointSet, Shape};
use smallvec::SmallVec;

use crate::Action;
use crate::verb::VerbId;

/// The most actions that a list holds.
pub const MAX_LISTED: usize = 10_000;

/// The values on offer for one argument.
#[derive(Debug, Clone)]
pub enum Domain {
    /// One of these points; for a path, its start.
    Points(PointSet),
    /// Any playable point.
    Playable,
    /// From `least` to `most`, by `step`.
    #[allow(missing_docs)]
    Numbers { least: f64, most: f64, step: f64 },
    /// One of these words.
    Words(Vec<String>),
    /// One of these shapes, as it is turned, on points of the set.
    Shapes(Vec<Shape>, PointSet),
    /// Any text.
    Text,
}

/// A verb, and the values on offer for each of its arguments.
#[derive(Debug, Clone)]
pub(crate) struct Offer {
    pub verb: VerbId,
    pub domains: SmallVec<[Domain; 1]>,
}

impl Offer {
    pub fn bare(verb: VerbId) -> Self {
        Self { verb, domains: SmallVec::new() }
    }

    pub fn of_points(verb: VerbId, points: PointSet) -> Self {
        Self { verb, domains: SmallVec::from_buf([Domain::Points(points)]) }
    }
}

/// A verb that a rule has taken off offer, and where in its script.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Withdrawal {
    pub verb: VerbId,
    pub layer: usize,
    pub line: usize,
}

/// The offers to one seat at one moment.
#[derive(Debug, Clone, Default)]
pub(crate) struct Offers {
    pub list: SmallVec<[Offer; 3]>,
    pub withdrawn: SmallVec<[Withdrawal; 2]>,
}

impl Offers {
    pub fn has(&self, verb: VerbId) -> bool {
        self.list.iter().any(|offer| offer.verb == verb)
    }
}

/// One thing that a seat can do.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    /// The action as one would write it: `play D4`.
    pub text: String,
    /// The action itself.
    pub action: Action,
    /// The point on which it would put a single stone.
    pub places: Option<Point>,
    /// Whether the seat has tried it since the game last changed, and been refused.
    pub tried: bool,
}

/// All that a seat can do now, as far as it can know.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Choices {
    /// The actions, with points in board order.
    pub list: Vec<Choice>,
    /// The verbs on offer that take free text, and so cannot be listed.
    pub open: Vec<String>,
    /// Whether the list stopped at [`MAX_LISTED`].
    pub cut_short: bool,
}

/// How an action can go on after the words given so far.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Next {
    /// The words that can come next.
    pub words: Vec<String>,
    /// Whether the action is whole as it is.
    pub may_stop: bool,
}
