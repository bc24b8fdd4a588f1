//! What the functions of the API, and Rhai's own, take and give.

use std::sync::LazyLock;

use rhai::FuncMetadata;

use crate::api::{self, Native};
use crate::engine;

/// The type of a script's value, as far as it is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Rule,
    NewOption,
    NewSeat,
    Game,
    Points,
    Board,
    Seat,
    Move,
    Event,
    Choice,
    Shape,
    Direction,
    Numbers,
    Subsets,
    Offer,
    Array,
    Map,
    Text,
    Letter,
    Whole,
    Number,
    Flag,
    Range,
    Function,
    Nothing,
    Any,
}

/// Each kind, what a beginner would call it, and its names in Rhai (the first) and in Rust.
const KINDS: [(Kind, &str, &str); 26] = [
    (Kind::Rule, "`rule`", "Rule"),
    (Kind::NewOption, "an option", "NewOption"),
    (Kind::NewSeat, "a new seat", "NewSeat"),
    (Kind::Game, "`game`", "Game"),
    (Kind::Points, "a set of points", "Points PointSet"),
    (Kind::Board, "the board", "Board"),
    (Kind::Seat, "a seat", "Seat"),
    (Kind::Move, "a move", "Move"),
    (Kind::Event, "an event", "Event"),
    (Kind::Choice, "a sealed choice", "Choice"),
    (Kind::Shape, "a shape", "Shape"),
    (Kind::Direction, "a direction", "Direction Offset"),
    (Kind::Numbers, "numbers on offer", "Numbers"),
    (Kind::Subsets, "sets on offer", "Subsets"),
    (Kind::Offer, "an offer", "Offer"),
    (Kind::Array, "an array", "Array array"),
    (Kind::Map, "a map", "Map map"),
    (Kind::Text, "text", "String string str ImmutableString"),
    (Kind::Letter, "a letter", "char"),
    (Kind::Whole, "a whole number", "int i64 INT"),
    (Kind::Number, "a number with a decimal point", "float f64 FLOAT"),
    (Kind::Flag, "true or false", "bool"),
    (Kind::Range, "a range", "Range range range= ExclusiveRange InclusiveRange"),
    (Kind::Function, "a function", "FnPtr Fn"),
    (Kind::Nothing, "nothing (`()`)", "()"),
    (Kind::Any, "this", "?"),
];

impl Kind {
    /// The kind that Rust or Rhai calls by this name.
    pub fn named(name: &str) -> Self {
        let name = name.trim().trim_start_matches('&').trim_start_matches("mut ");
        let name = match name.split_once('<') {
            Some(("Evaluated" | "RhaiResultOf", inner)) => inner.trim_end_matches('>'),
            _ if matches!(name, "Evaluated" | "") => "()",
            _ => name,
        };
        let name = name.split([' ', '|']).next().and_then(|path| path.rsplit("::").next());
        let found = KINDS.iter().find(|(.., names)| names.split(' ').any(|it| Some(it) == name));
        found.map_or(Self::Any, |(kind, ..)| *kind)
    }

    /// Its name in a Rhai definition file.
    pub fn name(self) -> &'static str {
        KINDS[self as usize].2.split(' ').next().unwrap_or_default()
    }

    /// What a beginner would call it.
    pub fn described(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// Whether it belongs to the script API and not to Rhai.
    pub fn is_ours(self) -> bool {
        self < Self::Array
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Whole | Self::Number)
    }

    pub fn may_be(self, other: Self) -> bool {
        self == other || self == Self::Any || other == Self::Any
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    Getter,
    Setter,
    Call,
}

/// A function, a method or a property.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub name: String,
    pub form: Form,
    /// Their names and kinds, the receiver first.
    pub parameters: Vec<(String, Kind)>,
    pub result: Kind,
    pub about: String,
}

impl Entry {
    fn of_api(function: &Native, form: Form, name: &str) -> Self {
        let parameters = function.parameters().map(|parameter| match parameter.kind {
            // Rust reserves the name that scripts use.
            Kind::Move => ("move".to_owned(), Kind::Move),
            kind => (parameter.name.trim_matches('_').to_owned(), kind),
        });
        let (parameters, about) = (parameters.collect(), function.about());
        Self { name: name.to_owned(), form, parameters, result: function.result, about }
    }

    fn of_rhai(function: &FuncMetadata) -> Self {
        let (form, name) = match function.name.split_once('$') {
            Some(("get", name)) => (Form::Getter, name),
            Some(("set", name)) => (Form::Setter, name),
            _ => (Form::Call, function.name.as_str()),
        };
        let parameter = |index: usize| {
            let text = function.params_info.get(index).and_then(|it| it.split_once(':'));
            let (name, kind) = text.unwrap_or(("value", "?"));
            (name.trim_start_matches("mut ").trim_matches(['_', ' ']).to_owned(), Kind::named(kind))
        };
        let is_described = function.params_info.len() >= function.num_params;
        let lines = function.comments.iter().flat_map(|comment| comment.lines());
        let lines: Vec<&str> = lines.map(|line| line.trim_start_matches('/').trim()).collect();
        Self {
            name: name.to_owned(),
            form,
            parameters: (0..function.num_params).map(parameter).collect(),
            result: if is_described { Kind::named(&function.return_type) } else { Kind::Any },
            about: lines.join(" "),
        }
    }

    pub fn receiver(&self) -> Option<Kind> {
        self.parameters.first().map(|(_, kind)| *kind)
    }

    pub fn is_for(&self, receiver: Kind) -> bool {
        self.receiver().is_some_and(|own| own.may_be(receiver))
    }

    pub fn is_operator(&self) -> bool {
        !self.name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
    }

    pub fn accepts(&self, arguments: &[Kind]) -> bool {
        self.parameters.len() == arguments.len()
            && self.parameters.iter().zip(arguments).all(|((_, own), given)| own.may_be(*given))
    }

    /// How it is written: `game.put(colour, at)`.
    pub fn usage(&self) -> String {
        let names: Vec<&str> = self.parameters.iter().map(|(name, _)| name.as_str()).collect();
        let name = &self.name;
        let is_method =
            self.receiver().is_some_and(|it| it.is_ours() || matches!(it, Kind::Array | Kind::Map));
        match (self.form, names.as_slice()) {
            (Form::Getter, [owner]) => format!("{owner}.{name}"),
            (Form::Setter, [owner, value]) => format!("{owner}.{name} = {value}"),
            (_, [only]) if self.is_operator() => format!("{name}{only}"),
            (_, [left, right]) if self.is_operator() => format!("{left} {name} {right}"),
            (_, [owner, rest @ ..]) if is_method => format!("{owner}.{name}({})", rest.join(", ")),
            _ => format!("{name}({})", names.join(", ")),
        }
    }
}

/// Functions that the interpreter carries out itself, and which so have no metadata.
pub(crate) const INTRINSIC: [&str; 9] =
    ["type_of", "Fn", "call", "curry", "is_shared", "is_def_var", "is_def_fn", "contains", "range"];

/// Everything that a script can call.
pub(crate) static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let mut entries =
        engine::standard().collect_fn_metadata(None, |it| Some(Entry::of_rhai(it.metadata)), true);
    for function in api::functions() {
        entries.extend(function.names().map(|(form, name)| Entry::of_api(function, form, name)));
    }
    entries.retain(|entry| !entry.name.starts_with('_') && !entry.name.contains('$'));
    entries.sort_by_cached_key(|it| {
        (it.receiver(), it.name.clone(), it.form, it.parameters.len(), it.parameters.clone())
    });
    entries
});

pub(crate) fn named(name: &str, form: Form) -> impl Iterator<Item = &'static Entry> {
    ENTRIES.iter().filter(move |entry| entry.form == form && entry.name == name)
}
