//! What a rule declares in `define`.

use henka_game::{
    ArgKind, Declaration, Halt, OptionKind, OptionSpec, Refusal, SeatSpec, Value, Verb,
};
use henka_stones::Colour;
use henka_text::unknown;
use rhai::plugin::*;
use rhai::{Array, Map};

use super::{NewOption, NewSeat, Rule};
use crate::convert::{self, expected};
use crate::stage::{Reply, defining, misuse, raise};

/// Whole and other numbers are kept within this unless their rule gives a range.
const USUAL_LIMIT: i64 = 1_000_000;
/// The most options, verbs and seats that a rule can declare, each.
const MAX_DECLARED: usize = 100;
const MAX_BOARDS: usize = 8;

fn declare<T>(change: impl FnOnce(&mut Declaration) -> Result<T, Halt>) -> Reply<T> {
    defining(|defining| change(&mut defining.declaration))
}

fn add<T>(list: &mut Vec<T>, item: T) -> Result<usize, Halt> {
    if list.len() == MAX_DECLARED {
        return Err(misuse(format!("a rule can declare at most {MAX_DECLARED} of these")));
    }
    list.push(item);
    Ok(list.len() - 1)
}

fn give(list: &mut Vec<(String, Value)>, name: &str, value: &Dynamic) -> Result<(), Halt> {
    add(list, (name.to_owned(), convert::value(value)?)).map(drop)
}

fn refine(
    option: NewOption,
    change: impl FnOnce(&mut OptionKind) -> Result<(), Halt>,
) -> Reply<NewOption> {
    declare(|declaration| change(&mut declaration.options[option.0].kind).map(|()| option))
}

fn furnish(
    seat: NewSeat,
    change: impl FnOnce(&mut SeatSpec) -> Result<(), Halt>,
) -> Reply<NewSeat> {
    declare(|declaration| change(&mut declaration.seats[seat.0]).map(|()| seat))
}

fn option_kind(default: &Dynamic) -> Result<(OptionKind, Value), Halt> {
    let (value, most) = (convert::value(default)?, USUAL_LIMIT as f64);
    let kind = match &value {
        Value::Flag(_) => OptionKind::Flag,
        Value::Whole(whole) => {
            OptionKind::Whole(if *whole < 0 { -USUAL_LIMIT } else { 0 }, USUAL_LIMIT)
        }
        Value::Number(_) => OptionKind::Number { least: -most, most, step: 0.0 },
        Value::Text(_) => OptionKind::Text,
        Value::List(items) if !items.is_empty() => {
            return Ok((OptionKind::Word(convert::words(default)?), items[0].clone()));
        }
        _ => return Err(expected("a default value, or an array of words", default)),
    };
    Ok((kind, value))
}

fn arg_kind(value: &Dynamic) -> Result<ArgKind, Halt> {
    if value.is_array() {
        let words = convert::words(value)?.into_iter().map(|word| convert::word("a choice", &word));
        return words.collect::<Result<_, _>>().map(ArgKind::Word);
    }
    Ok(match value.to_string().as_str() {
        "POINT" => ArgKind::Point,
        "STONE" => ArgKind::Stone,
        "WHOLE" => ArgKind::Whole,
        "NUMBER" => ArgKind::Number,
        "WORD" => ArgKind::Word(Vec::new()),
        "PATH" => ArgKind::Path,
        "SHAPE" => ArgKind::Shape,
        "TEXT" => ArgKind::Text,
        other => return Err(misuse(unknown("type of argument", other, crate::engine::CONSTANTS))),
    })
}

#[export_module(manifest)]
pub mod api {
    /// Declares an option. Its type is that of its default; an array of words lists the choices,
    /// of which the first is the default. Whole numbers run from 0 unless given a `range`.
    #[rhai_fn(name = "option", return_raw)]
    pub fn new_option(
        _rule: &mut Rule,
        name: &str,
        default: Dynamic,
        about: &str,
    ) -> Reply<NewOption> {
        declare(|declaration| {
            let (name, (kind, default)) =
                (convert::word("an option", name)?, option_kind(&default)?);
            if matches!(name.as_str(), "seed" | "for") {
                return Err(misuse(format!("the option `{name}` is the referee's own")));
            }
            let spec = OptionSpec { name, kind, default, about: convert::plain(about) };
            add(&mut declaration.options, spec).map(NewOption)
        })
    }

    /// Keeps a number between two ends, both included.
    #[rhai_fn(return_raw)]
    pub fn range(option: NewOption, least: Dynamic, most: Dynamic) -> Reply<NewOption> {
        refine(option, |kind| {
            let ends = (convert::number(&least)?, convert::number(&most)?);
            match kind {
                OptionKind::Whole(least, most) => (*least, *most) = (ends.0 as i64, ends.1 as i64),
                OptionKind::Number { least, most, .. } => (*least, *most) = ends,
                _ => return Err(misuse("only a number has a range")),
            }
            Ok(())
        })
    }

    /// Makes a number, whose default is written with a point, a multiple of `step`.
    #[rhai_fn(return_raw)]
    pub fn multiple_of(option: NewOption, step: f64) -> Reply<NewOption> {
        refine(option, |kind| match kind {
            OptionKind::Number { least, most, .. } => {
                *kind = OptionKind::Number { least: *least, most: *most, step };
                Ok(())
            }
            _ => Err(misuse("write the default with a point, such as 1.0")),
        })
    }

    /// Makes an option a `"size"` like 13x9, or `"points"` like D4,E5.
    #[rhai_fn(return_raw)]
    pub fn holds(option: NewOption, what: &str) -> Reply<NewOption> {
        refine(option, |kind| {
            *kind = match what {
                "size" => OptionKind::Size,
                "points" => OptionKind::Points,
                _ => return Err(misuse(unknown("kind of option", what, ["size", "points"]))),
            };
            Ok(())
        })
    }

    /// Makes an option the name of a file in a format, such as `"sgf"` or `"graph"`. Its value is
    /// then what the file holds, or `()` if none is named.
    #[rhai_fn(return_raw)]
    pub fn file(option: NewOption, format: &str) -> Reply<NewOption> {
        refine(option, |kind| {
            *kind = OptionKind::File(convert::word("a format", format)?);
            Ok(())
        })
    }

    /// The value of an option, whichever rule declares it.
    #[rhai_fn(return_raw)]
    pub fn option(_rule: &mut Rule, name: &str) -> Reply<Dynamic> {
        defining(|defining| {
            let own = defining.declaration.options.iter().find(|spec| spec.name == name);
            let known = defining.known.options.get(name).map(|(_, value)| value);
            let value = known.or(own.map(|spec| match spec.kind {
                OptionKind::File(_) => &Value::Nothing,
                _ => &spec.default,
            }));
            let names = defining.known.options.iter().map(|(spec, _)| &spec.name);
            value.map(convert::from_value).ok_or_else(|| misuse(unknown("option", name, names)))
        })
    }

    /// Gives an option another default.
    #[rhai_fn(return_raw)]
    pub fn prefer(_rule: &mut Rule, name: &str, value: Dynamic) -> Reply {
        declare(|declaration| give(&mut declaration.preferred, name, &value))
    }

    /// Gives options the values that follow from what the players set, as a preset does. These
    /// beat every default, and yield to a value that the players set themselves.
    #[rhai_fn(return_raw)]
    pub fn imply(_rule: &mut Rule, values: Map) -> Reply {
        let mut values = values.iter().filter(|(_, value)| !value.is_unit());
        declare(|it| values.try_for_each(|(name, value)| give(&mut it.implied, name, value)))
    }

    /// Fixes an option. Setting it to anything else is an error that names this rule.
    #[rhai_fn(return_raw)]
    pub fn fix(_rule: &mut Rule, name: &str, value: Dynamic) -> Reply {
        declare(|declaration| give(&mut declaration.fixed, name, &value))
    }

    /// Does away with an option that means nothing under this rule, such as `"size"` or `"ko"`.
    #[rhai_fn(return_raw)]
    pub fn without(_rule: &mut Rule, name: &str) -> Reply {
        declare(|declaration| add(&mut declaration.dropped, name.to_owned()).map(drop))
    }

    /// Refuses the options as they are set, and tells the players why.
    #[rhai_fn(return_raw)]
    pub fn reject(_rule: &mut Rule, why: &str) -> Reply {
        Err(raise(Refusal::bad_input(convert::plain(why))))
    }

    /// Declares a verb, for `offer` to offer and `on_VERB` to carry out. Each argument is `POINT`
    /// (empty), `STONE`, `WHOLE`, `NUMBER`, `WORD` or an array of words; the last may also be
    /// `PATH`, `SHAPE` or `TEXT`.
    #[rhai_fn(return_raw)]
    pub fn verb(_rule: &mut Rule, name: &str, arguments: Array, about: &str) -> Reply {
        declare(|declaration| {
            let args: Vec<ArgKind> = arguments.iter().map(arg_kind).collect::<Result<_, _>>()?;
            if args.len() > 4 || args.iter().rev().skip(1).any(ArgKind::is_open_ended) {
                return Err(misuse("a verb has up to 4 arguments, with PATH, SHAPE or TEXT last"));
            }
            if ["play", "pass", "resign", "dead", "agree", "resume"].contains(&name) {
                return Err(misuse(format!("go has the verb `{name}` already")));
            }
            let verb =
                Verb { name: convert::word("a verb", name)?, args, about: convert::plain(about) };
            add(&mut declaration.verbs, verb).map(drop)
        })
    }

    /// Declares a seat. A rule that declares any replaces the usual seat for each colour. Seats
    /// that share a colour make its moves in turn.
    #[rhai_fn(return_raw)]
    pub fn seat(_rule: &mut Rule, name: &str) -> Reply<NewSeat> {
        declare(|declaration| {
            let seat = SeatSpec { name: convert::word("a seat", name)?, ..SeatSpec::default() };
            add(&mut declaration.seats, seat).map(NewSeat)
        })
    }

    /// Gives the seat a colour from the start. Without one it waits for `game.give`.
    #[rhai_fn(return_raw)]
    pub fn holding(seat: NewSeat, colour: &str) -> Reply<NewSeat> {
        furnish(seat, |seat| {
            seat.colour = Some(convert::colour(colour)?);
            Ok(())
        })
    }

    /// Makes the seat win or lose with a named side, whose score is that of its seats' colours.
    #[rhai_fn(return_raw)]
    pub fn on_side(seat: NewSeat, side: &str) -> Reply<NewSeat> {
        furnish(seat, |seat| {
            seat.side = Some(convert::word("a side", side)?);
            Ok(())
        })
    }

    /// Puts the seat at a board, counted from 1.
    #[rhai_fn(return_raw)]
    pub fn at_board(seat: NewSeat, board: i64) -> Reply<NewSeat> {
        furnish(seat, |seat| {
            seat.board = convert::count(board)?.wrapping_sub(1);
            Ok(())
        })
    }

    /// Adds a seat that holds no colour and is never waited for. It may use whatever this rule
    /// offers it, at any moment of play.
    #[rhai_fn(return_raw)]
    pub fn official(rule: &mut Rule, name: &str) -> Reply {
        furnish(seat(rule, name)?, |seat| {
            seat.official = true;
            Ok(())
        })
        .map(drop)
    }

    /// The colours that play, in order.
    #[rhai_fn(get = "colours", return_raw)]
    pub fn colours(_rule: &mut Rule) -> Reply<Array> {
        defining(|it| Ok(it.known.colours.iter().map(|colour| colour.name().into()).collect()))
    }

    /// Says how many colours play: black, white, red, blue, green and yellow, in that order.
    #[rhai_fn(return_raw)]
    pub fn use_colours(_rule: &mut Rule, count: i64) -> Reply {
        declare(|declaration| match convert::count(count)? {
            count @ 2..=Colour::MOST_PLAYING => {
                declaration.colours = Some(count);
                Ok(())
            }
            _ => Err(misuse(format!("2 to {} colours can play", Colour::MOST_PLAYING))),
        })
    }

    /// Says how many boards there are. This rule then keeps one `this` for all of them; every
    /// other rule works on each board apart. A board with no seats has no turns, and only rules
    /// change its stones.
    #[rhai_fn(return_raw)]
    pub fn use_boards(_rule: &mut Rule, count: i64) -> Reply {
        declare(|declaration| match convert::count(count)? {
            count @ 1..=MAX_BOARDS => {
                declaration.boards = Some(count);
                Ok(())
            }
            _ => Err(misuse(format!("there can be 1 to {MAX_BOARDS} boards"))),
        })
    }

    /// Brings in another rule, by name or by its path from this script, to run before this one.
    #[rhai_fn(return_raw)]
    pub fn builds_on(_rule: &mut Rule, other: &str) -> Reply {
        declare(|declaration| add(&mut declaration.builds_on, other.to_owned()).map(drop))
    }

    /// Claims what only one rule can own: `"board"`, `"seats"`, `"turns"`, `"captures"`,
    /// `"winner"`, `"sight"`, or anything else in words of your own.
    #[rhai_fn(return_raw)]
    pub fn claims(_rule: &mut Rule, slot: &str) -> Reply {
        declare(|declaration| add(&mut declaration.claims, convert::plain(slot)).map(drop))
    }

    /// Names what the rule cannot do without: a `"lattice"`, `"sides"`, an `"edge"`, a
    /// `"centre"`, `"two colours"`, `"one board"`, `"turns"` and not sealed moves, or anything that
    /// another rule `takes_away`.
    #[rhai_fn(return_raw)]
    pub fn needs(_rule: &mut Rule, what: &str) -> Reply {
        declare(|declaration| add(&mut declaration.needs, convert::plain(what)).map(drop))
    }

    /// Names what a game lacks under this rule, so that it conflicts with any that `needs` it.
    #[rhai_fn(return_raw)]
    pub fn takes_away(_rule: &mut Rule, what: &str) -> Reply {
        declare(|declaration| add(&mut declaration.takes_away, convert::plain(what)).map(drop))
    }

    /// Lets a colour win when its score is the highest but not the only one.
    #[rhai_fn(return_raw)]
    pub fn ties_go_to(_rule: &mut Rule, colour: &str) -> Reply {
        declare(|declaration| {
            declaration.ties_go_to = Some(convert::colour(colour)?);
            Ok(())
        })
    }
}
