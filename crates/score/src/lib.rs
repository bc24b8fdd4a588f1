//! What a finished position is worth: regions, the counting methods, seki, false eyes and dead stones.
//!
//! This crate knows the board alone. It knows nothing of komi, passes or the prisoners taken in
//! play, and does not decide who wins.

mod benson;
mod count;
mod dead;
mod eye;
mod group;
mod life;
mod region;
mod seki;

pub use benson::pass_alive_area;
pub use count::{Count, Method, count};
pub use dead::dead_stones;
pub use region::area;
pub use seki::stones_in_seki;
