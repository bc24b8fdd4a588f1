//! The types that a function of the API can take and return.

use std::any::TypeId;

use henka_board::{Point, PointSet};
use henka_game::Halt;
use henka_stones::Colour;
use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::Native;
use crate::convert;
use crate::registry::Kind;
use crate::stage::Stage;
use crate::stop::{Flow, Stop};
use crate::value::{Collection, Text, Value};

/// What a script has given to a function.
pub(crate) struct Args<'a> {
    pub function: &'static Native,
    /// Those that have not been taken yet.
    pub values: &'a [&'a Value],
    pub line: usize,
    /// How to call the function among them, if there is one.
    pub callback: Option<Callback<'a>>,
}

impl<'a> Args<'a> {
    #[inline]
    fn next(&mut self) -> Flow<&'a Value> {
        self.values.split_off_first().copied().ok_or(Stop::Mismatch)
    }
}

/// The line of the script that is calling. The script does not write it.
pub(crate) struct Line(pub usize);

/// A script's function of one point, which writes its answer to a slot.
pub(crate) type Callback<'a> = &'a mut dyn FnMut(&mut Stage, Point, &mut Value) -> Flow;

/// The kind of a parameter, and the type by which Rhai chooses among functions of one name.
type Written = (Kind, fn() -> TypeId);

/// Anything that a function of the API can take.
pub(crate) trait Argument<'a>: Sized {
    /// What a script gives for it, if anything.
    const WRITTEN: Option<Written>;

    /// Passes over the value that is given for it, and says whether that is of its type.
    fn fits(given: &mut impl Iterator<Item = &'a Value>) -> bool;

    fn take(args: &mut Args<'a>) -> Flow<Self>;
}

/// An argument that is a value just as it is given.
pub(crate) trait Param<'a>: Sized {
    const KIND: Kind;

    fn rhai_type() -> TypeId;

    fn of(value: &'a Value) -> Option<Self>;
}

impl<'a, T: Param<'a>> Argument<'a> for T {
    const WRITTEN: Option<Written> = Some((T::KIND, T::rhai_type));

    #[inline]
    fn fits(given: &mut impl Iterator<Item = &'a Value>) -> bool {
        given.next().and_then(T::of).is_some()
    }

    #[inline]
    fn take(args: &mut Args<'a>) -> Flow<Self> {
        T::of(args.next()?).ok_or(Stop::Mismatch)
    }
}

macro_rules! param {
    ($type:ty, $kind:ident in $rhai:ty, $pattern:pat => $inner:expr) => {
        impl<'a> Param<'a> for &'a $type {
            const KIND: Kind = Kind::$kind;

            fn rhai_type() -> TypeId {
                TypeId::of::<$rhai>()
            }

            #[inline]
            #[allow(irrefutable_let_patterns)]
            fn of(value: &'a Value) -> Option<Self> {
                if let $pattern = value { Some($inner) } else { None }
            }
        }
    };
}

param!(Value, Any in Dynamic, any => any);
param!(str, Text in ImmutableString, Value::Text(text) => text);
param!([Value], Array in Array, Value::Array(array) => array.items());
param!(Collection, Map in Map, Value::Map(map) => map);

/// An argument that is made from a value of another type, and may be refused.
macro_rules! checked {
    ($type:ty, $convert:path, $given:ty) => {
        impl<'a> Argument<'a> for $type {
            const WRITTEN: Option<Written> = <$given>::WRITTEN;

            #[inline]
            fn fits(given: &mut impl Iterator<Item = &'a Value>) -> bool {
                <$given>::fits(given)
            }

            #[inline]
            fn take(args: &mut Args<'a>) -> Flow<Self> {
                Ok($convert(<$given>::take(args)?)?)
            }
        }
    };
}

checked!(Colour, convert::colour, &Text);
checked!(Point, convert::single, &PointSet);
checked!(usize, convert::count, i64);

impl<'a> Argument<'a> for Line {
    const WRITTEN: Option<Written> = None;

    fn fits(_: &mut impl Iterator<Item = &'a Value>) -> bool {
        true
    }

    #[inline]
    fn take(args: &mut Args<'a>) -> Flow<Self> {
        Ok(Self(args.line))
    }
}

impl<'a> Argument<'a> for Callback<'a> {
    const WRITTEN: Option<Written> = Some((Kind::Function, TypeId::of::<FnPtr>));

    fn fits(given: &mut impl Iterator<Item = &'a Value>) -> bool {
        given.next().is_some()
    }

    fn take(args: &mut Args<'a>) -> Flow<Self> {
        args.next()?;
        args.callback.take().ok_or(Stop::Mismatch)
    }
}

/// A type whose values a script sees as those of one kind.
pub(crate) trait Typed: Into<Value> {
    const KIND: Kind;
}

macro_rules! typed {
    ($($kind:ident: $($type:ty),*;)*) => {
        $($(impl Typed for $type {
            const KIND: Kind = Kind::$kind;
        })*)*
    };
}

typed! {
    Nothing: ();
    Whole: usize, u32;
    Points: Point;
    Text: Colour;
    Map: Collection;
    Any: Value;
}

impl<T: Typed> Typed for Option<T> {
    const KIND: Kind = Kind::Any;
}

impl<T: Typed> Typed for Vec<T> {
    const KIND: Kind = Kind::Array;
}

/// Anything that a function of the API can return.
pub(crate) trait Returned {
    const KIND: Kind;

    /// Writes it to a slot that holds nothing.
    fn write(self, slot: &mut Value) -> Flow;
}

impl<T: Typed> Returned for T {
    const KIND: Kind = T::KIND;

    #[inline(always)]
    fn write(self, slot: &mut Value) -> Flow {
        slot.fill(self);
        Ok(())
    }
}

impl<T: Typed> Returned for Result<T, Halt> {
    const KIND: Kind = T::KIND;

    #[inline(always)]
    fn write(self, slot: &mut Value) -> Flow {
        self?.write(slot)
    }
}

impl<T: Typed> Returned for Flow<T> {
    const KIND: Kind = T::KIND;

    #[inline(always)]
    fn write(self, slot: &mut Value) -> Flow {
        self?.write(slot)
    }
}
