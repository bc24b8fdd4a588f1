//! Options: what a rule lets its players set, and the one place where their text is checked.

use std::sync::Arc;

use henka_board::MAX_SIDE;
use henka_scene::Image;
use henka_text::{clipped, listed, nearest};

use crate::{Refusal, Value};

/// The most items of an option that is a list.
const LONGEST_LIST: usize = 1000;

/// The values that an option can take.
#[derive(Debug, Clone, PartialEq)]
pub enum OptionKind {
    /// `true` or `false`.
    Flag,
    /// A whole number from the first to the second.
    Whole(i64, i64),
    /// A number in a range, and a multiple of `step` unless that is 0.
    #[allow(missing_docs)]
    Number { least: f64, most: f64, step: f64 },
    /// One of these words.
    Word(Vec<String>),
    /// Any text.
    Text,
    /// `9`, or width by height: `13x9`.
    Size,
    /// Points, separated by commas.
    Points,
    /// The name of a file in this format, which the rule gets as parsed data.
    File(String),
    /// Any number of values of a kind, separated by commas.
    List(Box<OptionKind>),
    /// A value of a kind, or else one of these words.
    Or(Box<OptionKind>, Vec<String>),
}

impl OptionKind {
    /// The values in words, to follow "must be".
    pub fn describe(&self) -> String {
        match self {
            Self::Flag => "true or false".to_owned(),
            Self::Whole(i64::MIN, i64::MAX) => "a whole number".to_owned(),
            Self::Whole(least, most) => format!("a whole number from {least} to {most}"),
            Self::Number { least, most, step } => {
                let what =
                    if *step > 0.0 { format!("a multiple of {step}") } else { "a number".into() };
                if least.is_finite() { format!("{what} from {least} to {most}") } else { what }
            }
            Self::Word(words) => listed(words, "or"),
            Self::Text => "text".to_owned(),
            Self::Size => format!("like 9 or 13x9, with 1 to {MAX_SIDE} a side"),
            Self::Points => "points, like D4,E5".to_owned(),
            Self::File(format) => format!("a file ({format})"),
            Self::List(kind) => format!(
                "a list of up to {LONGEST_LIST} with commas between, of which each is {}",
                kind.describe()
            ),
            Self::Or(kind, words) => format!("{}, or {}", kind.describe(), listed(words, "or")),
        }
    }

    pub(crate) fn parse(&self, text: &str) -> Option<Value> {
        let lower = text.trim().to_lowercase();
        match self {
            Self::Flag => match lower.as_str() {
                "true" | "yes" | "on" => Some(Value::Flag(true)),
                "false" | "no" | "off" => Some(Value::Flag(false)),
                _ => None,
            },
            Self::Whole(least, most) => {
                lower.parse().ok().filter(|n| (*least..=*most).contains(n)).map(Value::Whole)
            }
            Self::Number { least, most, step } => {
                let number = lower.parse().ok().filter(|n: &f64| n.is_finite())?;
                let fits = (*least..=*most).contains(&number) && is_multiple(number, *step);
                fits.then_some(Value::Number(number))
            }
            Self::Word(words) => {
                let word = words.iter().find(|word| word.to_lowercase() == lower)?;
                Some(word.as_str().into())
            }
            Self::Size => parse_size(&lower).map(|(width, height)| match width == height {
                true => width.into(),
                false => Value::Text(format!("{width}x{height}")),
            }),
            Self::Text | Self::Points | Self::File(_) => Some(text.into()),
            Self::List(kind) => {
                let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
                let items: Vec<Value> =
                    items.take(LONGEST_LIST + 1).map(|it| kind.parse(it)).collect::<Option<_>>()?;
                (items.len() <= LONGEST_LIST).then_some(Value::List(items))
            }
            Self::Or(kind, words) => {
                Self::Word(words.clone()).parse(text).or_else(|| kind.parse(text))
            }
        }
    }
}

pub(crate) fn is_multiple(number: f64, step: f64) -> bool {
    step <= 0.0 || (number / step - (number / step).round()).abs() < 1e-9
}

pub(crate) fn parse_size(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.split_once(['x', '×']).unwrap_or((text, text));
    let side = |side: &str| side.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    side(width).zip(side(height))
}

/// Splits words of the form `KEY=VALUE`.
pub fn parse_settings(words: &[String]) -> Result<Vec<(String, String)>, Refusal> {
    let split = |word: &String| match word.split_once('=') {
        Some((key, value)) if !key.is_empty() => Ok((key.trim().to_lowercase(), value.to_owned())),
        _ => Err(Refusal::bad_input(format!(
            "an option is written KEY=VALUE, not `{}`; put a value with spaces in double quotes",
            clipped(word)
        ))),
    };
    words.iter().map(split).collect()
}

/// An option as a rule declares it.
#[derive(Debug, Clone, PartialEq)]
pub struct OptionSpec {
    /// Its key.
    pub name: String,
    /// The values that it can take.
    pub kind: OptionKind,
    /// Its value when nobody says otherwise.
    pub default: Value,
    /// What it means, in a phrase.
    pub about: String,
}

impl OptionSpec {
    /// The value that a text stands for, if the option can take it.
    pub fn parse(&self, text: &str) -> Result<Value, Refusal> {
        self.kind.parse(text).ok_or_else(|| {
            let (name, values) = (&self.name, self.kind.describe());
            let mut message = format!("`{name}` must be {values}, not `{}`", clipped(text));
            if let OptionKind::Word(words) = &self.kind
                && let Some(near) = nearest(text, words)
            {
                message += &format!("; did you mean `{near}`?");
            }
            Refusal::bad_input(message)
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Setting {
    pub spec: Arc<OptionSpec>,
    pub value: Value,
    /// The parsed contents, for a file.
    pub data: Option<Arc<Contents>>,
}

/// What an input file holds.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Contents {
    pub value: Value,
    /// A rule can show a picture, but gets none of its pixels as data.
    pub image: Option<Image>,
}

/// Every option of a game with its value, as one rule sees them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options(pub(crate) Vec<Setting>);

impl Options {
    /// An option and its value. For a file, that is its contents.
    pub fn get(&self, name: &str) -> Option<(&OptionSpec, &Value)> {
        let setting = self.0.iter().rev().find(|setting| setting.spec.name == name)?;
        Some((&setting.spec, setting.data.as_deref().map_or(&setting.value, |it| &it.value)))
    }

    /// The picture in the file that an option names, if it names one.
    pub fn image(&self, name: &str) -> Option<&Image> {
        let setting = self.0.iter().rev().find(|setting| setting.spec.name == name)?;
        setting.data.as_ref()?.image.as_ref()
    }

    /// Every option, with its value as one would write it.
    pub fn iter(&self) -> impl Iterator<Item = (&OptionSpec, &Value)> {
        self.0.iter().map(|setting| (&*setting.spec, &setting.value))
    }

    pub(crate) fn text(&self, name: &str) -> Option<String> {
        self.get(name).map(|(_, value)| value.to_string())
    }

    /// Adds a setting in place of any other of its name.
    pub(crate) fn put(&mut self, setting: Setting) {
        match self.0.iter_mut().find(|known| known.spec.name == setting.spec.name) {
            Some(known) => *known = setting,
            None => self.0.push(setting),
        }
    }
}
