//! The script API. Its doc comments are written for scripts' authors.
//!
//! No function here changes its receiver, and one calls a script's function only if it is passed
//! one. [Trails](crate::trail) rely on both.

// Rhai passes the receiver of every method as `&mut`, and other values by value.
#![allow(clippy::needless_pass_by_value, clippy::wrong_self_convention)]

mod acting;
mod building;
mod chance;
mod choosing;
mod counting;
mod defining;
mod geometry;
mod lines;
mod looking;
mod moving;
mod points;
mod seats;
mod stonework;
mod telling;
mod turns;

use henka_board::{Offset, Point, PointSet, Shape};
use henka_game::{Action, Halt, Table};
use henka_stones::scramble;
use rhai::plugin::ModuleManifest;
use rhai::{Dynamic, Engine};

use crate::stage::{self, Reply};

/// `game`: the game, at the board of the running hook or else at this one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Game(pub Option<usize>);

impl Game {
    #[inline]
    fn with<T>(&self, work: impl FnOnce(&mut Table) -> Result<T, Halt>) -> Reply<T> {
        stage::table(|table| table.on_board(self.0.unwrap_or(table.board_index()), work))
    }
}

/// `rule`: the declaration that `define` fills in.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Rule;

/// An option that has just been declared, by its place in the declaration.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NewOption(usize);

/// A seat that has just been declared, by its place in the declaration.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NewSeat(usize);

/// `board`: the graph.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Board;

/// A set of points. A single point is a set of one.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Points(pub PointSet);

impl Points {
    pub fn of(point: Point) -> Self {
        Self(PointSet::of(point))
    }

    fn from(points: impl IntoIterator<Item = Point>) -> Self {
        Self(points.into_iter().collect())
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Seat(pub henka_game::Seat);

/// A move that has not been made yet: a queued one by its ticket, or the one about to land.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Move(pub Option<usize>);

/// `event`: what the sight rule is deciding.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Event;

/// What one seat sealed.
#[derive(Debug, Clone)]
pub(crate) struct Choice(pub (henka_game::Seat, Action));

/// Numbers in steps, for an offer.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Numbers([f64; 3]);

/// A hash of a value that only stands for something, or for what is on offer.
#[inline]
pub(crate) fn token_digest(value: &Dynamic) -> Option<u64> {
    let digest = |kind: u64, number: Option<usize>| {
        scramble(kind << 56 | number.map_or(0, |number| number as u64 + 1))
    };
    if let Some(seat) = value.read_lock::<Seat>() {
        Some(digest(1, Some(seat.0.index())))
    } else if let Some(planned) = value.read_lock::<Move>() {
        Some(digest(2, planned.0))
    } else if let Some(game) = value.read_lock::<Game>() {
        Some(digest(3, game.0))
    } else if let Some(numbers) = value.read_lock::<Numbers>() {
        Some(numbers.0.iter().fold(digest(4, None), |all, it| scramble(all ^ it.to_bits())))
    } else {
        value.is::<Board>().then(|| digest(5, None))
    }
}

/// All the functions.
pub(crate) static PARTS: &[&ModuleManifest] = &[
    &defining::api::RHAI_MANIFEST,
    &building::api::RHAI_MANIFEST,
    &geometry::api::RHAI_MANIFEST,
    &points::api::RHAI_MANIFEST,
    &choosing::api::RHAI_MANIFEST,
    &looking::api::RHAI_MANIFEST,
    &turns::api::RHAI_MANIFEST,
    &acting::api::RHAI_MANIFEST,
    &moving::api::RHAI_MANIFEST,
    &lines::api::RHAI_MANIFEST,
    &counting::api::RHAI_MANIFEST,
    &stonework::api::RHAI_MANIFEST,
    &chance::api::RHAI_MANIFEST,
    &seats::api::RHAI_MANIFEST,
    &telling::api::RHAI_MANIFEST,
];

pub(crate) fn name_types(engine: &mut Engine) {
    engine
        .register_type_with_name::<Game>("Game")
        .register_type_with_name::<Rule>("Rule")
        .register_type_with_name::<NewOption>("NewOption")
        .register_type_with_name::<NewSeat>("NewSeat")
        .register_type_with_name::<Board>("Board")
        .register_type_with_name::<Points>("Points")
        .register_type_with_name::<Offset>("Direction")
        .register_type_with_name::<Shape>("Shape")
        .register_type_with_name::<Seat>("Seat")
        .register_type_with_name::<Move>("Move")
        .register_type_with_name::<Event>("Event")
        .register_type_with_name::<Choice>("Choice")
        .register_type_with_name::<Numbers>("Numbers");
}
