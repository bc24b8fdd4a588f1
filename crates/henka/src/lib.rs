//! Go variants, each a short Rhai script, with the whole catalogue built in.
//!
//! This is the only Rust interface of Henka that is promised to stay. The `henka-*` crates beneath
//! it may change in any release. Variants, seats, points and actions are written as in the referee
//! protocol and in records.
//!
//! ```
//! use henka::{Bot, Game};
//!
//! let mut game = Game::new("atom+toroidal size=5 seed=1")?;
//! game.act("black", "play C3")?;
//! assert_eq!(game.view("white")?.stone(0, "C3"), Some("black"));
//!
//! let bot: Bot = "mcts:50".parse()?;
//! while let Some(seat) = game.to_act().first().cloned() {
//!     bot.act(&mut game, &seat, 1)?;
//! }
//! assert_eq!(game.view("spectator")?.phase(), "over");
//!
//! let again = Game::from_record(&game.record())?;
//! assert_eq!(again.outcome(), game.outcome());
//! # Ok::<(), henka::Error>(())
//! ```

mod library;

pub use library::{Bot, Error, Game, Outcome, View, variants};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct ManualPage;
