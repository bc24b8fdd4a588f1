//! Testing a variant: its scenarios, its snapshot, and the suite that every variant must pass.
//!
//! It plays through the public face of a game, as any client does, and knows no variant.

mod beside;
mod failure;
mod files;
mod hosted;
mod picture;
mod reading;
mod replies;
mod scenario;
mod small;
mod snapshot;
mod suite;
mod watch;

pub use failure::Failure;
pub use files::{Tested, test_path};
pub use hosted::setup_for;
pub use reading::{fallbacks, mistakes, start};
pub use scenario::{run_scenarios, sample_scenario, scenario_text};
pub use small::small_game;
pub use snapshot::snapshot_text;
pub use suite::{Effort, Fault, Kind, Report, check, check_game};
pub use watch::Watched;
