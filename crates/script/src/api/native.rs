//! How a function of the API is defined.

use std::any::TypeId;

use super::{Args, Argument};
use crate::registry::{Form, Kind};
use crate::stage::Stage;
use crate::stop::Flow;
use crate::value::Value;

/// Defines functions for scripts, as the module's `FUNCTIONS`.
///
/// The name of the first parameter says what a function works on:
///
/// | first parameter | for a script it is |
/// |---|---|
/// | `game: &mut Context` | the `game` on which the function is called |
/// | `rule: &mut Defining` | the `rule` on which it is called |
/// | `board: &Board`, `board: &mut Drafting` | the `board` on which it is called |
/// | `table`, `graph`, `grid`, `defining`, `stage` | nothing: see the methods of [`Stage`] |
///
/// Every other parameter is an [`Argument`], and the result is [`Returned`](super::Returned).
/// A function is called by its own name, unless attributes give it others: `#[get]` or
/// `#[get(name)]` for a property, `#[set(name)]`, and `#[call]`, `#[call(name)]` or `#[call("+")]`.
///
/// What depends only on its arguments, the options, the seats and the graph is worked out once for
/// a game. That is assumed of a function that is lent no more than the graph, or is marked `#[fixed]`.
macro_rules! api {
    ($($(#[$($note:tt)*])* fn $name:ident $params:tt $(-> $result:ty)? $body:block)*) => {
        $(#[inline] fn $name $params $(-> $result)? $body)*

        pub(super) const FUNCTIONS: &[$crate::api::Native] = &[$($crate::api::Native {
            name: stringify!($name),
            notes: &[$($crate::api::api!(@note $name $($note)*)),*],
            result: $crate::api::api!(@kind $($result)?),
            body: $crate::api::api!(@lend $name $params),
        }),*];
    };

    (@kind) => { $crate::registry::Kind::Nothing };
    (@kind $result:ty) => { <$result as $crate::api::Returned>::KIND };

    (@note $own:ident doc = $text:expr) => { $crate::api::native::Note::About($text) };
    (@note $own:ident fixed) => { $crate::api::native::Note::Fixed };
    (@note $own:ident $form:ident) => { $crate::api::api!(@note $own $form($own)) };
    (@note $own:ident call($name:literal)) => { $crate::api::api!(@name Call $name) };
    (@note $own:ident call($name:ident)) => { $crate::api::api!(@name Call stringify!($name)) };
    (@note $own:ident get($name:ident)) => { $crate::api::api!(@name Getter stringify!($name)) };
    (@note $own:ident set($name:ident)) => { $crate::api::api!(@name Setter stringify!($name)) };
    (@name $form:ident $name:expr) => {
        $crate::api::native::Note::Name($crate::registry::Form::$form, $name)
    };

    (@lend $f:ident (game: $_:ty $(, $p:ident: $t:ty)* $(,)?)) => {
        $crate::api::api!(@body false, stage, (game: $crate::value::token::Game $(, $p: $t)*)
            stage.at(game, |table| self::$f(table $(, $p)*))?)
    };
    (@lend $f:ident (rule: $_:ty $(, $p:ident: $t:ty)* $(,)?)) => {
        $crate::api::api!(@body false, stage, (_rule: $crate::value::token::Rule $(, $p: $t)*)
            self::$f(stage.defining()? $(, $p)*))
    };
    (@lend $f:ident (board: &mut $_:ty $(, $p:ident: $t:ty)* $(,)?)) => {
        $crate::api::api!(@body false, stage, (_board: $crate::value::token::Board $(, $p: $t)*)
            self::$f(stage.drafting()? $(, $p)*))
    };
    (@lend $f:ident (board: $_:ty $(, $p:ident: $t:ty)* $(,)?)) => {
        $crate::api::api!(@body true, stage, (_board: $crate::value::token::Board $(, $p: $t)*)
            self::$f(stage.graph()? $(, $p)*))
    };
    (@lend $f:ident (table: $_:ty $(, $p:ident: $t:ty)* $(,)?)) => {
        $crate::api::api!(@body false, stage, ($($p: $t),*) self::$f(stage.table()? $(, $p)*))
    };
    (@lend $f:ident (graph: $_:ty $(, $p:ident: $t:ty)* $(,)?)) => {
        $crate::api::api!(@body true, stage, ($($p: $t),*) self::$f(stage.graph()? $(, $p)*))
    };
    (@lend $f:ident (grid: $_:ty $(, $p:ident: $t:ty)* $(,)?)) => {
        $crate::api::api!(@body true, stage, ($($p: $t),*) self::$f(stage.grid()? $(, $p)*))
    };
    (@lend $f:ident (defining: $_:ty $(, $p:ident: $t:ty)* $(,)?)) => {
        $crate::api::api!(@body false, stage, ($($p: $t),*) self::$f(stage.defining()? $(, $p)*))
    };
    (@lend $f:ident (stage: $_:ty $(, $p:ident: $t:ty)* $(,)?)) => {
        $crate::api::api!(@body false, stage, ($($p: $t),*) self::$f(stage $(, $p)*))
    };
    (@lend $f:ident ($($p:ident: $t:ty),* $(,)?)) => {
        $crate::api::api!(@body true, _stage, ($($p: $t),*) self::$f($($p),*))
    };

    (@body $is_fixed:literal, $stage:ident, ($($p:ident: $t:ty),*) $call:expr) => {
        $crate::api::native::Body {
            parameters: &[$($crate::api::native::Parameter::of::<$t>(stringify!($p))),*],
            is_fixed: $is_fixed,
            run: |$stage, _args, result| {
                let mut _given = _args.values.iter().copied();
                $(if !<$t as $crate::api::Argument>::fits(&mut _given) {
                    return Err($crate::stop::Stop::Mismatch);
                })*
                $(let $p = <$t as $crate::api::Argument>::take(_args)?;)*
                $crate::api::Returned::write($call, result)
            },
        }
    };
}

pub(crate) use api;

/// Calls a function, which writes its result to a slot that holds nothing.
pub(crate) type Run = for<'a> fn(&mut Stage, &mut Args<'a>, &mut Value) -> Flow;

/// A function of the API.
pub(crate) struct Native {
    pub name: &'static str,
    pub notes: &'static [Note],
    pub result: Kind,
    pub body: Body,
}

/// One of a function's attributes.
pub(crate) enum Note {
    About(&'static str),
    Name(Form, &'static str),
    Fixed,
    /// The steps that a function of the prelude costs.
    Price(usize),
}

pub(crate) struct Body {
    pub parameters: &'static [Option<Parameter>],
    pub is_fixed: bool,
    pub run: Run,
}

/// A parameter for which a script gives a value.
pub(crate) struct Parameter {
    pub name: &'static str,
    pub kind: Kind,
    pub rhai_type: fn() -> TypeId,
}

impl Parameter {
    pub const fn of<T: Argument<'static>>(name: &'static str) -> Option<Self> {
        match T::WRITTEN {
            Some((kind, rhai_type)) => Some(Self { name, kind, rhai_type }),
            None => None,
        }
    }
}

impl Native {
    /// Each way in which a script can call it.
    pub fn names(&self) -> impl Iterator<Item = (Form, &'static str)> {
        let given = self.notes.iter().filter_map(|note| match *note {
            Note::Name(form, name) => Some((form, name)),
            _ => None,
        });
        let own = given.clone().next().is_none().then_some((Form::Call, self.name));
        given.chain(own)
    }

    pub fn parameters(&self) -> impl Iterator<Item = &'static Parameter> + use<> {
        self.body.parameters.iter().flatten()
    }

    pub fn about(&self) -> String {
        let lines = self.notes.iter().filter_map(|note| match note {
            Note::About(line) => Some(line.trim()),
            _ => None,
        });
        lines.collect::<Vec<_>>().join(" ")
    }

    /// Whether its result depends only on its arguments, the options, the seats and the graph.
    pub fn is_fixed(&self) -> bool {
        self.body.is_fixed || self.notes.iter().any(|note| matches!(note, Note::Fixed))
    }

    pub fn price(&self) -> usize {
        self.notes.iter().map(|note| if let Note::Price(steps) = note { *steps } else { 0 }).sum()
    }

    pub fn takes_function(&self) -> bool {
        self.parameters().any(|parameter| parameter.kind == Kind::Function)
    }
}
