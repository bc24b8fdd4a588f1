//! Experiments: many games between bots, and what can be concluded from them.
//!
//! A [`Plan`] settles into an [`Experiment`], whose manifest decides every game. Games are played in
//! any order and on any machine, but always added up in one order, so the [`Results`] depend on the
//! manifest alone. This crate knows no variant, and its bots see only their own seats.

mod analysis;
mod axis;
mod cast;
mod climb;
mod curves;
mod draft;
mod error;
mod exact;
mod experiment;
mod file;
mod folder;
mod journal;
mod ledger;
mod manifest;
mod plan;
mod play;
mod played;
mod pool;
mod report;
mod results;
mod schedule;
mod scout;
mod setting;
mod shards;
mod shelf;
mod stats;
mod supply;
mod tally;

pub use draft::Draft;
pub use error::LabError;
pub use experiment::{Experiment, Output};
pub use plan::{Plan, Study};
pub use pool::Progress;
pub use results::Results;
pub use schedule::Shard;
