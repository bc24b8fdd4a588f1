//! A script's values as the API and compiled code hold them. Rhai's are converted at its edge.

mod collection;
mod dynamic;
mod slot;
mod text;
pub(crate) mod token;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use henka_board::{Offset, PointSet, Shape};
use henka_game::Seat;
use henka_stones::Colour;
use rhai::Dynamic;

pub(crate) use collection::{Collection, Edit};
pub(crate) use dynamic::name_types;
pub(crate) use slot::{Scratch, with_slots};
pub(crate) use text::Text;

use crate::registry::Kind;

/// Any value. Collections are shared until they are changed, and nothing else that is common
/// allocates. Its case is a word of its own, since one packed into a field is slow to tell.
#[derive(Debug, Clone, Default)]
#[repr(u64)]
pub(crate) enum Value {
    Flag(bool),
    #[default]
    Nothing,
    Whole(i64),
    Number(f64),
    Text(Text),
    Array(Arc<Collection>),
    Map(Arc<Collection>),
    /// A set of points. A single point is a set of one.
    Points(PointSet),
    Range(Range<i64>),
    RangeInclusive(RangeInclusive<i64>),
    Direction(Offset),
    Shape(Shape),
    Seat(Seat),
    Game(token::Game),
    Rule(token::Rule),
    NewOption(token::NewOption),
    NewSeat(token::NewSeat),
    Board(token::Board),
    Move(token::Move),
    Event(token::Event),
    Choice(token::Choice),
    Numbers(token::Numbers),
    Subsets(token::Subsets),
    Offer(token::Offer),
    /// A value that only Rhai looks into, such as a letter or a function.
    Other(Box<Dynamic>),
}

impl Value {
    #[inline]
    pub fn kind(&self) -> Kind {
        match self {
            Self::Nothing => Kind::Nothing,
            Self::Flag(_) => Kind::Flag,
            Self::Whole(_) => Kind::Whole,
            Self::Number(_) => Kind::Number,
            Self::Text(_) => Kind::Text,
            Self::Array(_) => Kind::Array,
            Self::Map(_) => Kind::Map,
            Self::Points(_) => Kind::Points,
            Self::Range(_) | Self::RangeInclusive(_) => Kind::Range,
            Self::Direction(_) => Kind::Direction,
            Self::Shape(_) => Kind::Shape,
            Self::Seat(_) => Kind::Seat,
            Self::Game(_) => Kind::Game,
            Self::Rule(_) => Kind::Rule,
            Self::NewOption(_) => Kind::NewOption,
            Self::NewSeat(_) => Kind::NewSeat,
            Self::Board(_) => Kind::Board,
            Self::Move(_) => Kind::Move,
            Self::Event(_) => Kind::Event,
            Self::Choice(_) => Kind::Choice,
            Self::Numbers(_) => Kind::Numbers,
            Self::Subsets(_) => Kind::Subsets,
            Self::Offer(_) => Kind::Offer,
            Self::Other(other) => Kind::named(other.type_name()),
        }
    }

    pub fn array(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::Array(Arc::new(Collection::array(items.into_iter().map(Into::into).collect())))
    }

    /// Its items, if it is an array.
    #[inline]
    pub fn items(&self) -> Option<&[Self]> {
        if let Self::Array(array) = self { Some(array.items()) } else { None }
    }

    /// Whether it is one of the types that Rhai's interpreter has built in.
    #[inline]
    pub fn is_primitive(&self) -> bool {
        use Value::*;
        matches!(self, Nothing | Flag(_) | Whole(_) | Number(_) | Text(_) | Array(_) | Map(_))
    }
}

/// Writes a value as Rhai does when no function says how.
impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Text(text) => out.write_str(text),
            other => other.to_dynamic().fmt(out),
        }
    }
}

impl From<()> for Value {
    #[inline]
    fn from((): ()) -> Self {
        Self::Nothing
    }
}

impl From<usize> for Value {
    #[inline]
    fn from(count: usize) -> Self {
        Self::Whole(count as i64)
    }
}

impl From<u32> for Value {
    #[inline]
    fn from(count: u32) -> Self {
        Self::Whole(count.into())
    }
}

impl From<henka_board::Point> for Value {
    #[inline]
    fn from(point: henka_board::Point) -> Self {
        Self::Points(PointSet::of(point))
    }
}

impl From<Colour> for Value {
    #[inline]
    fn from(colour: Colour) -> Self {
        Self::Text(colour.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::array(items)
    }
}

impl From<Collection> for Value {
    fn from(map: Collection) -> Self {
        Self::Map(Arc::new(map))
    }
}
