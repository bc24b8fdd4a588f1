//! The game: seats, turns, verbs, events, views, ko, the rule stack and the move pipeline.
//!
//! Plain go's mechanics are the defaults here, and all else arrives through the [`Rule`] trait.
//! This crate knows no variant and no script language. It has no clock and does no I/O.
//!
//! | module | owns | may not |
//! |---|---|---|
//! | `state` | boards, stones, turns, rules' data, history, and the undo log | call a rule |
//! | `rules` | declarations, options and conflicts: the stack and its plan | hold a position |
//! | `pipeline` | one action, from offer to commit, and the [`Context`] of a hook | word an event |
//! | `visibility` | events, each viewer's believed boards, and views | change the state |
//! | `determinization` | games that agree with what a seat knows | let out the true game |

mod action;
mod determinization;
mod game;
mod lot;
mod pipeline;
mod refusal;
mod rules;
mod seat;
mod sight;
mod simulation;
mod state;
mod value;
mod visibility;

pub use action::{
    Action, Arg, ArgKind, Choice, Choices, Domain, FirstWords, MAX_LISTED, Next, Verb, VerbId,
};
pub use determinization::InformationState;
pub use game::review::Proposal;
pub use game::{Entry, Game, MAX_ACTIONS, Setup};
pub use lot::Dice;
pub use pipeline::{Context, Effect, HookCall, Move};
pub use refusal::{Halt, Origin, Reason, Refusal};
pub use rules::{
    About, Answer, Call, Declaration, Hook, Hooks, Known, Library, OptionKind, OptionSpec, Options,
    Rule, Source, overlaid, parse_settings,
};
pub use seat::{Audience, Party, Roster, Seat, SeatSpec, Viewer};
pub use sight::{BoardSight, Sight};
pub use simulation::{Menu, Simulation};
pub use state::{Bearer, Lookups, Mark, Memory, Outcome, Phase, Turn};
pub use value::Value;
pub use visibility::{
    BoardView, Event, EventKind, EventView, LoggedEvent, Notice, Panel, RuleView, View,
};

/// The stack for a thread that plays games: as much as a main thread has, on which the limits of
/// rules are tested.
pub const STACK_BYTES: usize = 8 << 20;
