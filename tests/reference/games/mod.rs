//! The games that are played. Each must agree with the reference, and must reach its rare cases.

mod boards;
mod bughouse;
mod decrees;
mod go;
mod hidden;
mod moves;
mod players;
mod turns;
mod winning;

use super::trial::trial;

/// Boards on which kos and suicides are common.
const SMALL: &str = "size=2x3|5x1|3|3|4";
const KO: &str = "ko=|simple|positional|situational suicide=|true";
const COUNT: &str = "scoring=|territory|aga|stone komi=|0|0|-1.5 ending=||as-is";
