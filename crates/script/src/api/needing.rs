//! Doing without: a rule that can adapt to a game asks, where another would declare a need.

use rhai::plugin::*;

use super::Game;
use crate::stage::Reply;

#[export_module]
pub mod api {
    /// Whether the game now has something that a rule could name in `needs`, such as a
    /// `"lattice"` or `"turns"`.
    #[rhai_fn(return_raw)]
    pub fn provides(game: &mut Game, what: &str) -> Reply<bool> {
        game.with(|table| Ok(table.provides(what)))
    }
}
