//! Declaring options, in `define`.

use henka_game::{OptionKind, OptionSpec, Value as Data};
use henka_text::unknown;

use super::api;
use super::defining::add;
use crate::convert::{self, expected};
use crate::stage::Defining;
use crate::stop::{Reply, misuse};
use crate::value::Value;
use crate::value::token::NewOption;

/// Whole and other numbers are kept within this unless their rule gives a range.
const USUAL_LIMIT: i64 = 1_000_000;

/// The kind that takes all these numbers, if they are numbers.
fn kind_of_numbers(all: &[Data]) -> Option<OptionKind> {
    let (lowest, most) =
        (all.iter().try_fold(0.0, |low, it| Some(it.number()?.min(low)))?, USUAL_LIMIT as f64);
    Some(match all.iter().all(|it| matches!(it, Data::Whole(_))) {
        true => OptionKind::Whole(if lowest < 0.0 { -USUAL_LIMIT } else { 0 }, USUAL_LIMIT),
        false => OptionKind::Number { least: -most, most, step: 0.0 },
    })
}

fn option_kind(default: &Value) -> Reply<(OptionKind, Data)> {
    let data = convert::data(default)?;
    let kind = match (&data, default.items()) {
        (Data::Flag(_), _) => Some(OptionKind::Flag),
        (Data::Text(_), _) => Some(OptionKind::Text),
        (_, Some(words @ [first @ Value::Text(_), ..])) => {
            return Ok((OptionKind::Word(convert::words(words)?), convert::data(first)?));
        }
        (Data::List(items), _) => kind_of_numbers(items).map(|it| OptionKind::List(it.into())),
        _ => kind_of_numbers(std::slice::from_ref(&data)),
    };
    let wanted = "a default value, an array of words to choose from, or a list of numbers";
    Ok((kind.ok_or_else(|| expected(wanted, default))?, data))
}

/// The kind of an option's plain values: of each item, if it is a list.
fn plain_kind(defining: &mut Defining, option: NewOption) -> &mut OptionKind {
    let mut kind = &mut defining.declaration.options[option.0].kind;
    while let OptionKind::List(inner) | OptionKind::Or(inner, _) = kind {
        kind = inner;
    }
    kind
}

api!(
    /// Declares an option. Its type is that of its default. An array of words lists the choices,
    /// of which the first is the default, and an array of numbers makes a list, set as `3,2,1`.
    /// Whole numbers run from 0 unless given a `range`.
    #[call(option)]
    fn new_option(
        rule: &mut Defining,
        name: &str,
        default: &Value,
        about: &str,
    ) -> Reply<NewOption> {
        let (name, (kind, default)) = (convert::word("an option", name)?, option_kind(default)?);
        if matches!(name, "seed" | "for") {
            return Err(misuse(format!("the option `{name}` is the referee's own")));
        }
        let (options, about) = (&mut rule.declaration.options, convert::plain(about));
        add(options, OptionSpec { name: name.into(), kind, default, about })?;
        Ok(NewOption(options.len() - 1))
    }

    /// Keeps a number, or each of a list, between two ends, both included.
    fn range(
        defining: &mut Defining,
        option: NewOption,
        least: &Value,
        most: &Value,
    ) -> Reply<NewOption> {
        let ends = (convert::number(least)?, convert::number(most)?);
        match plain_kind(defining, option) {
            OptionKind::Whole(least, most) => (*least, *most) = (ends.0 as i64, ends.1 as i64),
            OptionKind::Number { least, most, .. } => (*least, *most) = ends,
            _ => return Err(misuse("only a number has a range")),
        }
        Ok(option)
    }

    /// Makes a number, whose default is written with a point, a multiple of `step`.
    fn multiple_of(defining: &mut Defining, option: NewOption, step: f64) -> Reply<NewOption> {
        match plain_kind(defining, option) {
            OptionKind::Number { step: own, .. } => *own = step,
            _ => return Err(misuse("write the default with a point, such as 1.0")),
        }
        Ok(option)
    }

    /// Makes an option, or each item of a list, a `"size"` like 13x9; or makes it `"points"` like
    /// D4,E5.
    fn holds(defining: &mut Defining, option: NewOption, what: &str) -> Reply<NewOption> {
        match what {
            "size" => *plain_kind(defining, option) = OptionKind::Size,
            "points" => defining.declaration.options[option.0].kind = OptionKind::Points,
            _ => return Err(misuse(unknown("kind of option", what, ["size", "points"]))),
        }
        Ok(option)
    }

    /// Makes an option a list of any of these words, or with `[]` of any text. Its default is then
    /// the whole array that it was declared with.
    fn list_of(defining: &mut Defining, option: NewOption, words: &[Value]) -> Reply<NewOption> {
        let spec = &mut defining.declaration.options[option.0];
        match &spec.kind {
            OptionKind::Word(all) => {
                spec.default = Data::List(all.iter().map(|word| word.as_str().into()).collect());
            }
            OptionKind::List(_) if spec.default.items().is_empty() => {}
            _ => return Err(misuse("write the default as an array of words")),
        }
        let item = match convert::words(words)? {
            none if none.is_empty() => OptionKind::Text,
            words => OptionKind::Word(words),
        };
        spec.kind = OptionKind::List(item.into());
        Ok(option)
    }

    /// Lets an option be this word too, such as `"unlimited"` in place of a number.
    fn or_word(defining: &mut Defining, option: NewOption, word: &str) -> Reply<NewOption> {
        let word = convert::name("a choice", word)?.to_owned();
        match &mut defining.declaration.options[option.0].kind {
            OptionKind::Word(words) | OptionKind::Or(_, words) => words.push(word),
            OptionKind::Points | OptionKind::File(_) => {
                return Err(misuse("points or a file cannot be a word instead"));
            }
            kind => *kind = OptionKind::Or(kind.clone().into(), vec![word]),
        }
        Ok(option)
    }

    /// Makes an option the name of a file in a format, such as `"sgf"` or `"graph"`. Its value is
    /// then what the file holds, or `()` if none is named.
    fn file(defining: &mut Defining, option: NewOption, format: &str) -> Reply<NewOption> {
        let format = convert::word("a format", format)?;
        defining.declaration.options[option.0].kind = OptionKind::File(format.into());
        Ok(option)
    }
);
