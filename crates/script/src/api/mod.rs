//! The script API. Its doc comments are written for scripts' authors.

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
use rhai::{Engine, exported_module};

use crate::memo;
use crate::stage::{self, Reply};

/// `game`: the game, at the board of the running hook or else at this one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Game(pub Option<usize>);

impl Game {
    /// Asks for no more than `reads`, which lets a hook be answered from memory.
    #[inline]
    fn glance<T>(&self, reads: u8, look: impl FnOnce(&mut Table) -> Result<T, Halt>) -> Reply<T> {
        memo::glance(if self.0.is_some() { memo::ANYTHING } else { reads }, || self.with(look))
    }

    /// Does something that tells the script nothing.
    #[inline]
    fn deed(&self, act: impl Fn(&mut Table) -> Result<(), Halt> + 'static) -> Reply {
        if self.0.is_some() { self.with(act) } else { memo::deed(act) }
    }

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

impl IntoIterator for Points {
    type Item = Self;
    type IntoIter = std::iter::Map<std::vec::IntoIter<Point>, fn(Point) -> Self>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().collect::<Vec<_>>().into_iter().map(Self::of)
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

pub(crate) fn register(engine: &mut Engine) {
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
        .register_type_with_name::<Numbers>("Numbers")
        .register_iterator::<Points>();
    let modules = [
        exported_module!(defining::api),
        exported_module!(building::api),
        exported_module!(geometry::api),
        exported_module!(points::api),
        exported_module!(choosing::api),
        exported_module!(looking::api),
        exported_module!(turns::api),
        exported_module!(acting::api),
        exported_module!(moving::api),
        exported_module!(lines::api),
        exported_module!(counting::api),
        exported_module!(stonework::api),
        exported_module!(chance::api),
        exported_module!(seats::api),
        exported_module!(telling::api),
    ];
    for module in modules {
        engine.register_global_module(module.into());
    }
}
