//! The rules of a game: what each declares, their options and conflicts, and the plan that the
//! pipeline follows for them.
//!
//! Nothing here holds a position.

mod assembly;
mod conflict;
mod declaration;
mod graph;
mod library;
mod options;
mod plan;
mod resolution;
mod roster;
mod rule;
mod stack;
mod successors;

pub use declaration::{Declaration, Known};
pub(crate) use library::Loader;
pub use library::{Library, Source, overlaid};
pub(crate) use options::is_multiple;
pub use options::{OptionKind, OptionSpec, Options, parse_settings};
pub(crate) use plan::{HookSet, Ko, Layers, Plan};
pub use rule::{About, Answer, Call, Hook, Hooks, Rule};
pub(crate) use stack::{Layer, Settings, Stack};
pub(crate) use successors::Amendment;
