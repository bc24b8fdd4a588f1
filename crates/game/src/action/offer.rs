//! What a seat may say now.

use henka_board::{Point, PointSet, Shape};
use smallvec::SmallVec;

use crate::Action;

/// The most actions that a list holds.
pub const MAX_LISTED: usize = 10_000;

/// The values on offer for one argument.
#[derive(Debug, Clone)]
pub enum Domain {
    /// Any empty point that no rule bars.
    Playable,
    /// One of these points; for a path, its start.
    Points(PointSet),
    /// From `least` to `most`, by `step`.
    #[allow(missing_docs)]
    Numbers { least: f64, most: f64, step: f64 },
    /// One of these words.
    Words(Vec<String>),
    /// One of these shapes, as it is turned, on points of the set.
    Shapes(Vec<Shape>, PointSet),
    /// From `least` to `most` of these points, of which the rule may narrow each by those before.
    #[allow(missing_docs)]
    Sets { within: PointSet, least: usize, most: usize },
    /// Whatever the rule answers once it knows the arguments before this one.
    Narrowed,
    /// Any text.
    Text,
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

/// How a seat's actions can begin.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FirstWords {
    /// The points on which it can `play`.
    pub stones: PointSet,
    /// Its other verbs, by their places in the game's list, but for `resign` and those that take
    /// free text.
    pub verbs: SmallVec<[usize; 4]>,
}

impl FirstWords {
    pub(crate) fn add(&mut self, action: &Action) {
        match action.point().filter(|_| action.is_play()) {
            Some(point) => drop(self.stones.insert(point)),
            None if action.is_resignation() || self.verbs.contains(&action.verb_index()) => {}
            None => self.verbs.push(action.verb_index()),
        }
    }
}

/// How an action can go on after the words given so far.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Next {
    /// The words that can come next.
    pub words: Vec<String>,
    /// Whether the action is whole as it is.
    pub may_stop: bool,
}
