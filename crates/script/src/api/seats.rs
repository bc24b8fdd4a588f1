//! Seats, what they are offered, and what they are asked.

use std::ops::{Range, RangeInclusive};

use henka_game::{Arg, ArgKind, Domain, Halt, Table};
use rhai::Array;
use rhai::plugin::*;
use smallvec::SmallVec;

use super::{Choice, Game, Numbers, Points, Seat};
use crate::convert::{self, expected, party};
use crate::stage::{Reply, grid_of, line_of, misuse, raise, table};

fn is_number(value: &Dynamic) -> bool {
    value.is_int() || value.is_float()
}

fn numbers_domain(value: &Dynamic) -> Result<Domain, Halt> {
    let [least, most, step] = if let Some(numbers) = value.read_lock::<Numbers>() {
        numbers.0
    } else if is_number(value) {
        [convert::number(value)?, convert::number(value)?, 1.0]
    } else if let Some(range) = value.read_lock::<RangeInclusive<i64>>() {
        [*range.start() as f64, *range.end() as f64, 1.0]
    } else if let Some(range) = value.read_lock::<Range<i64>>() {
        [range.start as f64, range.end as f64 - 1.0, 1.0]
    } else {
        return Err(expected("a range, such as 1..=6 or numbers(0, 9, 0.5)", value));
    };
    if (most - least) / step > 1e9 {
        return Err(misuse("that is too many numbers to offer"));
    }
    Ok(Domain::Numbers { least, most, step })
}

/// The values on offer for an argument: those given, or else all that its type allows.
fn domain(
    table: &mut Table,
    verb: &str,
    kind: ArgKind,
    given: Option<&Dynamic>,
) -> Result<Domain, Halt> {
    Ok(match (kind, given) {
        (ArgKind::Text, _) => Domain::Text,
        (ArgKind::Point, None) => Domain::Points(table.playable()?),
        (ArgKind::Stone, None) => Domain::Points(table.position().occupied()),
        (ArgKind::Word(words), None) if !words.is_empty() => Domain::Words(words),
        (_, None) => table
            .range(verb)
            .ok_or_else(|| misuse("say which values are on offer, after the verb"))?,
        (ArgKind::Point | ArgKind::Stone | ArgKind::Path, Some(points)) => {
            Domain::Points(convert::points(points, table.board())?)
        }
        (ArgKind::Whole | ArgKind::Number, Some(numbers)) => numbers_domain(numbers)?,
        (ArgKind::Word(_), Some(words)) => {
            let words = convert::words(words)?.into_iter().map(|it| convert::word("a choice", &it));
            Domain::Words(words.collect::<Result<_, _>>()?)
        }
        (ArgKind::Shape, Some(value)) => {
            grid_of(table.board())?;
            let mut shapes = Vec::new();
            convert::shapes(value, &mut shapes)?;
            shapes.sort_unstable();
            shapes.dedup();
            Domain::Shapes(shapes, table.playable()?)
        }
    })
}

fn offer<const N: usize>(verb: ImmutableString, given: [Dynamic; N]) -> Reply {
    table(|table| {
        let count = table.verb(&verb)?.args.len();
        if N > count {
            return Err(misuse(format!("the verb is `{}`", table.verb(&verb)?.usage())));
        }
        let domains = (0..count).map(|n| {
            let kind = table.verb(&verb)?.args[n].clone();
            domain(table, &verb, kind, given.get(n))
        });
        let domains: SmallVec<[Domain; 1]> = domains.collect::<Result<_, _>>()?;
        table.offer(&verb, domains)
    })
}

#[export_module(manifest)]
pub mod api {
    /// The seats that play, in order.
    #[rhai_fn(get = "seats", return_raw)]
    pub fn seats(game: &mut Game) -> Reply<Array> {
        game.with(|table| Ok(table.roster().players().map(|it| Dynamic::from(Seat(it))).collect()))
    }

    /// The seat of this name.
    #[rhai_fn(return_raw)]
    pub fn seat(game: &mut Game, name: &str) -> Reply<Seat> {
        game.with(|table| table.roster().seat(name).map(Seat).map_err(misuse))
    }

    /// The seat that makes a colour's next move, or `()`.
    #[rhai_fn(return_raw)]
    pub fn holder_of(game: &mut Game, colour: &str) -> Reply<Dynamic> {
        game.with(|table| {
            Ok(table
                .holder(convert::colour(colour)?)
                .map_or(Dynamic::UNIT, |it| Dynamic::from(Seat(it))))
        })
    }

    /// Makes a seat the only one to hold a colour.
    #[rhai_fn(return_raw)]
    pub fn give(game: &mut Game, colour: ImmutableString, seat: Seat) -> Reply {
        game.with(|table| table.give(convert::colour(&colour)?, seat.0))
    }

    /// Waits for one action from a seat or a colour before the next move. Meanwhile the game is
    /// in this phase, and only this rule's `offer` is heard.
    #[rhai_fn(return_raw)]
    pub fn ask(game: &mut Game, whom: Dynamic, phase: &str) -> Reply {
        game.with(|table| table.ask(party(&whom, table)?, &convert::word("a phase", phase)?, false))
    }

    /// Waits for a secret action from each of some seats or colours, and then calls `unseal` with
    /// them all. In the phase `"play"` they choose among ordinary moves.
    #[rhai_fn(return_raw)]
    pub fn ask_sealed(game: &mut Game, whom: Dynamic, phase: &str) -> Reply {
        game.with(|table| table.ask(party(&whom, table)?, &convert::word("a phase", phase)?, true))
    }

    /// What it is called.
    #[rhai_fn(get = "name", name = "to_string", name = "to_debug", pure, return_raw)]
    pub fn name(seat: &mut Seat) -> Reply<ImmutableString> {
        table(|table| Ok(table.roster().name(seat.0).into()))
    }

    /// The colour that it holds now, or `()`.
    #[rhai_fn(get = "colour", pure, return_raw)]
    pub fn colour(seat: &mut Seat) -> Reply<Dynamic> {
        table(|table| Ok(convert::from_colour(table.holding(seat.0))))
    }

    /// The side that it plays for now, or `()`.
    #[rhai_fn(get = "side", pure, return_raw)]
    pub fn side(seat: &mut Seat) -> Reply<Dynamic> {
        table(|table| {
            let side = table.side_of_seat(seat.0).map(|side| &table.roster().sides()[side]);
            Ok(side.map_or(Dynamic::UNIT, Into::into))
        })
    }

    /// The board at which it sits, from 1.
    #[rhai_fn(get = "board_number", pure, return_raw)]
    pub fn board_number(seat: &mut Seat) -> Reply<i64> {
        table(|table| Ok(table.roster().spec(seat.0).board as i64 + 1))
    }

    /// Whether they are the same seat.
    #[rhai_fn(name = "==", pure)]
    pub fn same(seat: &mut Seat, other: Seat) -> bool {
        *seat == other
    }

    /// Whether they are different seats.
    #[rhai_fn(name = "!=", pure)]
    pub fn different(seat: &mut Seat, other: Seat) -> bool {
        *seat != other
    }

    /// In `offer`, lets the seat use a verb: on any playable point, any stone, or any of its words.
    #[rhai_fn(name = "may", return_raw)]
    pub fn may(_seat: &mut Seat, verb: ImmutableString) -> Reply {
        offer(verb, [])
    }

    /// In `offer`, lets the seat use a verb with some values: points (for a path, its starts), a
    /// range or an array of numbers, words, or shapes as they are turned.
    #[rhai_fn(name = "may", return_raw)]
    pub fn may_with(_seat: &mut Seat, verb: ImmutableString, values: Dynamic) -> Reply {
        let is_numbers = |all: &Array| !all.is_empty() && all.iter().all(is_number);
        match values.read_lock::<Array>().filter(|all| is_numbers(all)) {
            Some(all) => all.iter().try_for_each(|number| offer(verb.clone(), [number.clone()])),
            None => offer(verb, [values.clone()]),
        }
    }

    /// In `offer`, lets the seat use a verb with some values for each of two arguments.
    #[rhai_fn(name = "may", return_raw)]
    pub fn may_with_two(
        _seat: &mut Seat,
        verb: ImmutableString,
        first: Dynamic,
        second: Dynamic,
    ) -> Reply {
        offer(verb, [first, second])
    }

    /// In `offer`, withdraws a verb, whichever rule offers it. A seat that is left with nothing
    /// legal may pass all the same, unless a `stuck` hook says otherwise.
    #[rhai_fn(return_raw)]
    pub fn may_not(call: NativeCallContext, _seat: &mut Seat, verb: ImmutableString) -> Reply {
        let line = line_of(&call);
        table(|table| table.withdraw(&verb, line))
    }

    /// Says which numbers a verb can take at all: `1..=6`, or `numbers(0, 9, 0.5)`. `seat.may` then
    /// offers them all, and any other is bad input whoever is to act.
    #[rhai_fn(return_raw)]
    pub fn set_range(game: &mut Game, verb: &str, numbers: Dynamic) -> Reply {
        game.with(|table| table.set_range(verb, numbers_domain(&numbers)?))
    }

    /// The numbers from `least` to `most` in steps, for `seat.may`.
    #[rhai_fn(return_raw)]
    pub fn numbers(least: Dynamic, most: Dynamic, step: Dynamic) -> Reply<Numbers> {
        let [least, most, step] = [least, most, step].map(|it| convert::number(&it).map_err(raise));
        match [least?, most?, step?] {
            all @ [.., step] if step > 0.0 => Ok(Numbers(all)),
            _ => Err(raise(misuse("the step must be more than 0"))),
        }
    }

    /// The seat that sealed it.
    #[rhai_fn(get = "seat", pure)]
    pub fn choice_seat(choice: &mut Choice) -> Seat {
        Seat(choice.0.0)
    }

    /// The verb that was sealed.
    #[rhai_fn(get = "verb", pure, return_raw)]
    pub fn choice_verb(choice: &mut Choice) -> Reply<ImmutableString> {
        table(|table| Ok(table.verb_of(&choice.0.1).into()))
    }

    /// The points that were sealed. A pass has none.
    #[rhai_fn(get = "points", pure)]
    pub fn choice_points(choice: &mut Choice) -> Points {
        Points::from(choice.0.1.args().iter().flat_map(Arg::points))
    }

    /// The verb's first argument, or `()`.
    #[rhai_fn(get = "value", pure)]
    pub fn choice_value(choice: &mut Choice) -> Dynamic {
        choice.0.1.args().first().map_or(Dynamic::UNIT, convert::from_arg)
    }
}
