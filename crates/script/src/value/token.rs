//! Values that stand for something of the game's, which the API finds when it is called.

use std::sync::Arc;

use henka_board::PointSet;
use henka_game::{Action, Seat, VerbId};

/// `game`: the game, at the board of the running hook or else at this one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Game(pub Option<usize>);

/// `rule`: the declaration that `define` fills in.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rule;

/// An option that has just been declared, by its place in the declaration.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NewOption(pub usize);

/// A seat that has just been declared, by its place in the declaration.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NewSeat(pub usize);

/// `board`: the graph.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Board;

/// A move that has not been made yet: a queued one by its ticket, or the one about to land.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Move(pub Option<usize>);

/// `event`: what the sight rule is deciding.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Event;

/// What one seat sealed.
#[derive(Debug, Clone)]
pub(crate) struct Choice(pub Arc<(Seat, Action)>);

/// Numbers in steps, for an offer: the least, the most and the step.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Numbers(pub [f64; 3]);

/// Sets of points for an offer: the points to choose from, and the least and the most of them.
#[derive(Debug, Clone)]
pub(crate) struct Subsets(pub Arc<(PointSet, usize, usize)>);

/// The offer of a verb that has just been made.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Offer(pub VerbId);
