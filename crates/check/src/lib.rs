//! Testing a variant: the gate that every file passes, its scenarios, its snapshot, and the suite
//! of random games.
//!
//! It plays through the public face of a game, as any client does, and knows no variant.

mod account;
mod beside;
mod failure;
mod files;
mod gate;
mod hosted;
mod picture;
mod reading;
mod replies;
mod scenario;
mod small;
mod snapshot;
mod suite;
mod watch;

pub use account::Account;
pub use failure::Failure;
pub use files::{Tested, test_path};
pub use gate::{Gate, problems};
pub use hosted::{setup_for, setup_of};
pub use reading::{idle_scripts, mistakes, start};
pub use scenario::{
    kept_scenario, run_kept_scenarios, run_scenarios, sample_scenario, scenario_text,
};
pub use small::small_game;
pub use snapshot::snapshot_text;
pub use suite::{Effort, Fault, Kind, Report, check, check_game, check_while};
pub use watch::Watched;
