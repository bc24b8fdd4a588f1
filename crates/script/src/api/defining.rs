//! What a rule declares in `define`.

use henka_game::{ArgKind, OptionKind, Refusal, SeatSpec, Value as Data, Verb};
use henka_stones::Colour;
use henka_text::unknown;

use super::api;
use crate::convert::{self, DIRECTIONS};
use crate::stage::Defining;
use crate::stop::{Reply, misuse};
use crate::value::token::{NewSeat, Rule};
use crate::value::{Collection, Value};

/// The most options, verbs and seats that a rule can declare, each.
const MAX_DECLARED: usize = 100;
pub(super) const MAX_BOARDS: usize = 8;
const MAX_ARGUMENTS: usize = 16;

pub(super) fn add<T>(list: &mut Vec<T>, item: T) -> Reply {
    if list.len() == MAX_DECLARED {
        return Err(misuse(format!("a rule can declare at most {MAX_DECLARED} of these")));
    }
    list.push(item);
    Ok(())
}

fn give(list: &mut Vec<(String, Data)>, name: &str, value: &Value) -> Reply {
    add(list, (name.to_owned(), convert::data(value)?))
}

fn arg_kind(value: &Value) -> Reply<ArgKind> {
    if value.items().is_some() {
        return convert::choices(value).map(ArgKind::Word);
    }
    Ok(match value.to_string().as_str() {
        "POINT" => ArgKind::Point,
        "STONE" => ArgKind::Stone,
        "ANY_POINT" => ArgKind::AnyPoint,
        "POINTS" => ArgKind::Points,
        "DIRECTION" => ArgKind::Word(DIRECTIONS[..4].iter().map(|it| it.0.to_owned()).collect()),
        "WHOLE" => ArgKind::Whole,
        "NUMBER" => ArgKind::Number,
        "WORD" => ArgKind::Word(Vec::new()),
        "PATH" => ArgKind::Path,
        "SHAPE" => ArgKind::Shape,
        "TEXT" => ArgKind::Text,
        other => return Err(misuse(unknown("type of argument", other, crate::engine::CONSTANTS))),
    })
}

api!(
    /// The value of an option, whichever rule declares it.
    fn option(rule: &mut Defining, name: &str) -> Reply<Value> {
        let own = rule.declaration.options.iter().find(|spec| spec.name == name);
        let known = rule.known.options.get(name).map(|(_, value)| value);
        let value = known.or(own.map(|spec| match spec.kind {
            OptionKind::File(_) => &Data::Nothing,
            _ => &spec.default,
        }));
        let names = rule.known.options.iter().map(|(spec, _)| &spec.name);
        value.map(convert::from_data).ok_or_else(|| misuse(unknown("option", name, names)))
    }

    /// Gives an option another default.
    fn prefer(rule: &mut Defining, name: &str, value: &Value) -> Reply {
        give(&mut rule.declaration.preferred, name, value)
    }

    /// Gives options the values that follow from what the players set, as a preset does. These
    /// beat every default, and yield to a value that the players set themselves.
    fn imply(rule: &mut Defining, values: &Collection) -> Reply {
        let mut values = values.fields().filter(|(_, value)| !matches!(value, Value::Nothing));
        values.try_for_each(|(name, value)| give(&mut rule.declaration.implied, name, value))
    }

    /// Fixes an option. Setting it to anything else is an error that names this rule.
    fn fix(rule: &mut Defining, name: &str, value: &Value) -> Reply {
        give(&mut rule.declaration.fixed, name, value)
    }

    /// Does away with an option that means nothing under this rule, such as `"size"` or `"ko"`.
    fn without(rule: &mut Defining, name: &str) -> Reply {
        add(&mut rule.declaration.dropped, name.to_owned())
    }

    /// Refuses the options as they are set, and tells the players why.
    fn reject(_rule: Rule, why: &str) -> Reply {
        Err(Refusal::bad_input(convert::plain(why)).into())
    }

    /// Declares a verb, for `offer` to offer and `on_VERB` to carry out. Each argument is `POINT`
    /// (empty), `STONE`, `ANY_POINT`, `WHOLE`, `NUMBER`, `DIRECTION`, `WORD` or an array of words;
    /// the last may also be `POINTS`, `PATH`, `SHAPE` or `TEXT`.
    fn verb(rule: &mut Defining, name: &str, arguments: &[Value], about: &str) -> Reply {
        let args: Vec<ArgKind> = arguments.iter().map(arg_kind).collect::<Reply<_>>()?;
        if args.len() > MAX_ARGUMENTS {
            return Err(misuse(format!("a verb has up to {MAX_ARGUMENTS} arguments")));
        }
        if args.iter().rev().skip(1).any(ArgKind::is_open_ended) {
            return Err(misuse("only a verb's last argument can be POINTS, PATH, SHAPE or TEXT"));
        }
        if ["play", "pass", "resign", "dead", "agree", "resume"].contains(&&*name.to_lowercase()) {
            return Err(misuse(format!("go has the verb `{name}` already")));
        }
        let name = convert::name("a verb", name)?.into();
        add(&mut rule.declaration.verbs, Verb { name, args, about: convert::plain(about) })
    }

    /// Declares a seat. A rule that declares any replaces the usual seat for each colour. Seats
    /// that share a colour make its moves in turn.
    fn seat(rule: &mut Defining, name: &str) -> Reply<NewSeat> {
        let seats = &mut rule.declaration.seats;
        add(
            seats,
            SeatSpec { name: convert::word("a seat", name)?.into(), ..SeatSpec::default() },
        )?;
        Ok(NewSeat(seats.len() - 1))
    }

    /// Gives the seat a colour from the start. Without one it waits for `game.give`.
    fn holding(defining: &mut Defining, seat: NewSeat, colour: Colour) -> NewSeat {
        defining.declaration.seats[seat.0].colour = Some(colour);
        seat
    }

    /// Makes the seat win or lose with a named side, whose score is that of its seats' colours.
    fn on_side(defining: &mut Defining, seat: NewSeat, side: &str) -> Reply<NewSeat> {
        defining.declaration.seats[seat.0].side = Some(convert::word("a side", side)?.into());
        Ok(seat)
    }

    /// Puts the seat at a board, counted from 1.
    fn at_board(defining: &mut Defining, seat: NewSeat, board: usize) -> NewSeat {
        defining.declaration.seats[seat.0].board = board.wrapping_sub(1);
        seat
    }

    /// Adds a seat that holds no colour and is never waited for. It may use whatever this rule
    /// offers it, at any moment of play.
    fn official(rule: &mut Defining, name: &str) -> Reply {
        let NewSeat(index) = seat(rule, name)?;
        rule.declaration.seats[index].official = true;
        Ok(())
    }

    /// The colours that play, in order.
    #[get]
    fn colours(rule: &mut Defining) -> Vec<Colour> {
        rule.known.colours.iter().collect()
    }

    /// Says how many colours play: black, white, red, blue, green and yellow, in that order.
    fn use_colours(rule: &mut Defining, count: usize) -> Reply {
        if !(2..=Colour::MOST_PLAYING).contains(&count) {
            return Err(misuse(format!("2 to {} colours can play", Colour::MOST_PLAYING)));
        }
        rule.declaration.colours = Some(count);
        Ok(())
    }

    /// Says how many boards there are. This rule then keeps one `this` for all of them; every
    /// other rule works on each board apart. A board with no seats has no turns, and only rules
    /// change its stones.
    fn use_boards(rule: &mut Defining, count: usize) -> Reply {
        if !(1..=MAX_BOARDS).contains(&count) {
            return Err(misuse(format!("there can be 1 to {MAX_BOARDS} boards")));
        }
        rule.declaration.boards = Some(count);
        Ok(())
    }

    /// Brings in another rule, by name or by its path from this script, to run before this one.
    fn builds_on(rule: &mut Defining, other: &str) -> Reply {
        add(&mut rule.declaration.builds_on, other.to_owned())
    }

    /// Claims what only one rule can own: `"board"`, `"seats"`, `"turns"`, `"captures"`,
    /// `"winner"`, `"sight"`, or anything else in words of your own.
    fn claims(rule: &mut Defining, slot: &str) -> Reply {
        add(&mut rule.declaration.claims, convert::plain(slot))
    }

    /// Names what the rule cannot do without: a `"lattice"`, `"sides"`, an `"edge"`, a
    /// `"centre"`, `"two colours"`, `"one board"`, `"turns"` and not sealed moves, or anything that
    /// another rule `takes_away`.
    fn needs(rule: &mut Defining, what: &str) -> Reply {
        add(&mut rule.declaration.needs, convert::plain(what))
    }

    /// Names what a game lacks under this rule, so that it conflicts with any that `needs` it.
    fn takes_away(rule: &mut Defining, what: &str) -> Reply {
        add(&mut rule.declaration.takes_away, convert::plain(what))
    }

    /// Lets a colour win when its score is the highest but not the only one.
    fn ties_go_to(rule: &mut Defining, colour: Colour) {
        rule.declaration.ties_go_to = Some(colour);
    }
);
