//! Plain data.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

/// An option's value, a field of an event, or the contents of an input file.
#[derive(Debug, Clone, Default, PartialEq)]
#[allow(missing_docs)]
pub enum Value {
    #[default]
    Nothing,
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    List(Vec<Value>),
    Map(BTreeMap<String, Value>),
}

impl Value {
    /// The value under a key, if this is a map.
    pub fn get(&self, key: &str) -> Option<&Self> {
        if let Self::Map(map) = self { map.get(key) } else { None }
    }

    /// The items, if this is a list.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The value as a number, if it is one.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Whole(whole) => Some(whole as f64),
            Self::Number(number) => Some(number),
            _ => None,
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Whole(count as i64)
    }
}

/// Writes a value as one would give it for an option.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let joined = |parts: Vec<String>| parts.join(",");
        match self {
            Self::Nothing => Ok(()),
            Self::Flag(flag) => flag.fmt(out),
            Self::Whole(whole) => whole.fmt(out),
            // Adding zero turns -0 into 0.
            Self::Number(number) => (number + 0.0).fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::List(items) => joined(items.iter().map(Self::to_string).collect()).fmt(out),
            Self::Map(map) => {
                joined(map.iter().map(|(k, v)| format!("{k}:{v}")).collect()).fmt(out)
            }
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nothing => out.serialize_none(),
            Self::Flag(flag) => flag.serialize(out),
            Self::Whole(whole) => whole.serialize(out),
            Self::Number(number) if *number == (*number as i64) as f64 => {
                (*number as i64).serialize(out)
            }
            Self::Number(number) => number.serialize(out),
            Self::Text(text) => text.serialize(out),
            Self::List(items) => items.serialize(out),
            Self::Map(map) => map.serialize(out),
        }
    }
}
