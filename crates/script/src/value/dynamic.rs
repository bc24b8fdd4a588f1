//! Values as Rhai holds them.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use henka_board::{Offset, PointSet, Shape};
use henka_game::Seat;
use rhai::{Array, Dynamic, Engine, ImmutableString, Map};

use super::{Collection, Text, Value, token};
use crate::api::{Param, Typed};
use crate::registry::Kind;
use crate::sandbox::stack;

/// Ties a Rust type to its case of [`Value`] and to its [`Kind`].
macro_rules! case {
    ($case:ident($type:ty) as $kind:ident in $rhai:ty) => {
        impl From<$type> for Value {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$case(value)
            }
        }

        impl Typed for $type {
            const KIND: Kind = Kind::$kind;
        }

        impl<'a> Param<'a> for &'a $type {
            const KIND: Kind = Kind::$kind;

            fn rhai_type() -> TypeId {
                TypeId::of::<$rhai>()
            }

            #[inline]
            fn of(value: &'a Value) -> Option<Self> {
                if let Value::$case(inner) = value { Some(inner) } else { None }
            }
        }

        impl<'a> Param<'a> for $type {
            const KIND: Kind = Kind::$kind;

            fn rhai_type() -> TypeId {
                TypeId::of::<$rhai>()
            }

            #[inline]
            fn of(value: &'a Value) -> Option<Self> {
                <&Self>::of(value).cloned()
            }
        }
    };
}

case!(Flag(bool) as Flag in bool);
case!(Whole(i64) as Whole in i64);
case!(Number(f64) as Number in f64);
case!(Text(Text) as Text in ImmutableString);

/// The types that Rhai holds just as they are.
macro_rules! custom_types {
    ($($case:ident($type:ty) as $kind:ident,)*) => {
        $(case!($case($type) as $kind in $type);)*

        pub(crate) fn name_types(engine: &mut Engine) {
            $(if Kind::$kind.is_ours() {
                engine.register_type_with_name::<$type>(Kind::$kind.name());
            })*
        }

        impl Value {
            fn from_custom(value: &Dynamic) -> Option<Self> {
                let id = value.type_id();
                $(if id == TypeId::of::<$type>() {
                    return value.read_lock::<$type>().map(|inner| Self::$case(inner.clone()));
                })*
                None
            }

            pub fn to_dynamic(&self) -> Dynamic {
                match self {
                    Self::Nothing => Dynamic::UNIT,
                    Self::Flag(flag) => (*flag).into(),
                    Self::Whole(whole) => (*whole).into(),
                    Self::Number(number) => (*number).into(),
                    Self::Text(text) => (&**text).into(),
                    Self::Array(array) => array.to_array().into(),
                    Self::Map(map) => map.to_map().into(),
                    $(Self::$case(inner) => Dynamic::from(inner.clone()),)*
                    Self::Other(other) => Dynamic::clone(other),
                }
            }
        }
    };
}

custom_types! {
    Game(token::Game) as Game,
    Points(PointSet) as Points,
    Seat(Seat) as Seat,
    Board(token::Board) as Board,
    Move(token::Move) as Move,
    Event(token::Event) as Event,
    Choice(token::Choice) as Choice,
    Direction(Offset) as Direction,
    Shape(Shape) as Shape,
    Range(Range<i64>) as Range,
    RangeInclusive(RangeInclusive<i64>) as Range,
    Numbers(token::Numbers) as Numbers,
    Subsets(token::Subsets) as Subsets,
    Offer(token::Offer) as Offer,
    Rule(token::Rule) as Rule,
    NewOption(token::NewOption) as NewOption,
    NewSeat(token::NewSeat) as NewSeat,
}

impl Collection {
    fn to_array(&self) -> Array {
        stack::deeper(|| self.items().iter().map(Value::to_dynamic).collect())
    }

    fn to_map(&self) -> Map {
        let field = |(key, item): (&Text, &Value)| ((&**key).into(), item.to_dynamic());
        stack::deeper(|| self.fields().map(field).collect())
    }
}

impl From<&Dynamic> for Value {
    fn from(value: &Dynamic) -> Self {
        let other = || Self::Other(Box::new(value.clone()));
        if value.is_shared() {
            other()
        } else if value.is_variant() {
            Self::from_custom(value).unwrap_or_else(other)
        } else if value.is_unit() {
            Self::Nothing
        } else if let Ok(whole) = value.as_int() {
            Self::Whole(whole)
        } else if let Ok(flag) = value.as_bool() {
            Self::Flag(flag)
        } else if let Ok(number) = value.as_float() {
            Self::Number(number)
        } else if let Ok(text) = value.as_immutable_string_ref() {
            text.as_str().into()
        } else if let Ok(items) = value.as_array_ref() {
            stack::deeper(|| Self::array(items.iter()))
        } else if let Ok(map) = value.as_map_ref() {
            let keys = map.keys().map(|key| key.as_str().into()).collect();
            let items = stack::deeper(|| map.values().map(Self::from).collect());
            Self::Map(Arc::new(Collection::map(keys, items)))
        } else {
            other()
        }
    }
}
