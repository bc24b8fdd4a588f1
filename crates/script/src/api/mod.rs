//! The script API. Its doc comments are written for scripts' authors.
//!
//! Each function is written once, within [`api!`](native::api) or in the [`prelude`]. Compiled code
//! calls it directly and Rhai through a conversion. The reference and the linter read its signature
//! and its comment.

mod acting;
mod building;
mod chance;
mod choosing;
mod colours;
mod counting;
mod defining;
mod drawing;
mod geometry;
mod lines;
mod looking;
mod moving;
pub(crate) mod native;
mod offering;
mod options;
mod param;
mod parts;
mod points;
mod prelude;
mod seats;
mod stonework;
mod telling;
mod turns;
mod values;
mod wiring;

pub(crate) use native::{Native, api};
pub(crate) use offering::domain;
pub(crate) use param::{Args, Argument, Callback, Line, Param, Returned, Typed};

static PARTS: &[&[Native]] = &[
    defining::FUNCTIONS,
    building::FUNCTIONS,
    geometry::FUNCTIONS,
    points::FUNCTIONS,
    choosing::FUNCTIONS,
    looking::FUNCTIONS,
    turns::FUNCTIONS,
    acting::FUNCTIONS,
    moving::FUNCTIONS,
    lines::FUNCTIONS,
    counting::FUNCTIONS,
    stonework::FUNCTIONS,
    chance::FUNCTIONS,
    seats::FUNCTIONS,
    offering::FUNCTIONS,
    options::FUNCTIONS,
    wiring::FUNCTIONS,
    values::FUNCTIONS,
    colours::FUNCTIONS,
    parts::FUNCTIONS,
    telling::FUNCTIONS,
    drawing::FUNCTIONS,
];

pub(crate) fn functions() -> impl Iterator<Item = &'static Native> {
    PARTS.iter().copied().flatten().chain(&*prelude::FUNCTIONS)
}
