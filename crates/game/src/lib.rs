//! The game: seats, turns, verbs, events, views, ko, the rule stack and the move pipeline.
//!
//! Plain go's mechanics are the defaults here, and all else arrives through the [`Rule`] trait.
//! This crate knows no variant and no script language. It has no clock and does no I/O.

mod belief;
mod declaration;
mod event;
mod game;
mod history;
mod imagination;
mod library;
mod lot;
mod offer;
mod options;
mod perspective;
mod recollection;
mod refusal;
mod rehearsal;
mod rule;
mod seat;
mod secrets;
mod stack;
mod state;
mod table;
mod value;
mod verb;
mod view;

pub use declaration::{Declaration, Known};
pub use event::{Event, Notice};
pub use game::review::Proposal;
pub use game::{Entry, Game, MAX_ACTIONS, Setup};
pub use history::Lookups;
pub use library::{Library, Source};
pub use lot::Dice;
pub use offer::{Choice, Choices, Domain, MAX_LISTED, Next};
pub use options::{OptionKind, OptionSpec, Options, parse_settings};
pub use perspective::InformationState;
pub use refusal::{Halt, Reason, Refusal};
pub use rehearsal::Simulation;
pub use rule::{About, Answer, Call, Hook, Hooks, Memory, Rule};
pub use seat::{Audience, Roster, Seat, SeatSpec, Viewer};
pub use state::{Mark, Outcome, Turn};
pub use table::{Move, Party, Table};
pub use value::Value;
pub use verb::{Action, Arg, ArgKind, Verb, VerbId};
pub use view::{BoardView, EventView, Panel, RuleView, View};
