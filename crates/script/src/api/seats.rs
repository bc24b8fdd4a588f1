//! Seats, what they are offered, and what they are asked.

use henka_board::PointSet;
use henka_game::{Arg, ArgKind, Context, Domain, Seat, VerbId};
use henka_stones::Colour;
use smallvec::SmallVec;

use super::{Line, api};
use crate::convert::{self, expected, party};
use crate::stage::grid_of;
use crate::stop::{Reply, misuse};
use crate::value::token::{Choice, Numbers};
use crate::value::{Text, Value};

fn is_number(value: &Value) -> bool {
    matches!(value, Value::Whole(_) | Value::Number(_))
}

fn numbers_domain(value: &Value) -> Reply<Domain> {
    let [least, most, step] = match value {
        Value::Numbers(numbers) => numbers.0,
        Value::RangeInclusive(range) => [*range.start() as f64, *range.end() as f64, 1.0],
        Value::Range(range) => [range.start as f64, range.end as f64 - 1.0, 1.0],
        _ if is_number(value) => [convert::number(value)?, convert::number(value)?, 1.0],
        _ => return Err(expected("a range, such as 1..=6 or numbers(0, 9, 0.5)", value)),
    };
    if (most - least) / step > 1e9 {
        return Err(misuse("that is too many numbers to offer"));
    }
    Ok(Domain::Numbers { least, most, step })
}

/// The values on offer for one of a verb's arguments: those given, or else all that its type allows.
fn domain(table: &mut Context, verb: VerbId, index: usize, given: Option<&Value>) -> Reply<Domain> {
    Ok(match (&table.verb(verb).args[index], given) {
        (ArgKind::Text, _) => Domain::Text,
        (ArgKind::Point, None) => Domain::Playable,
        (ArgKind::Stone, None) => Domain::Points(table.position().occupied()),
        (ArgKind::Word(words), None) if !words.is_empty() => Domain::Words(words.clone()),
        (_, None) => table
            .range(verb)
            .ok_or_else(|| misuse("say which values are on offer, after the verb"))?,
        (
            ArgKind::Point | ArgKind::Stone | ArgKind::Path | ArgKind::AnyPoint | ArgKind::Points,
            Some(points),
        ) => Domain::Points(convert::points(points, table.board())?),
        (ArgKind::Whole | ArgKind::Number, Some(numbers)) => numbers_domain(numbers)?,
        (ArgKind::Word(_), Some(words)) => Domain::Words(convert::choices(words)?),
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

fn offer(table: &mut Context, verb: &str, given: &[&Value]) -> Reply {
    let verb = table.verb_id(verb)?;
    let count = table.verb(verb).args.len();
    if given.len() > count {
        return Err(misuse(format!("the verb is `{}`", table.verb(verb).usage())));
    }
    let mut domains = SmallVec::<[Domain; 1]>::new();
    for index in 0..count {
        domains.push(domain(table, verb, index, given.get(index).copied())?);
    }
    table.offer(verb, domains)
}

api!(
    /// The seats that play, in order.
    #[get]
    #[fixed]
    fn seats(game: &Context) -> Vec<Value> {
        game.roster().players().map(Value::Seat).collect()
    }

    /// The seat of this name.
    #[fixed]
    fn seat(game: &Context, name: &str) -> Reply<Seat> {
        game.roster().seat(name).map_err(misuse)
    }

    /// The seat that makes a colour's next move, or `()`.
    fn holder_of(game: &Context, colour: Colour) -> Option<Seat> {
        game.holder(colour)
    }

    /// Makes a seat the only one to hold a colour.
    fn give(game: &mut Context, colour: Colour, seat: Seat) -> Reply {
        game.give(colour, seat)
    }

    /// Waits for one action from a seat or a colour before the next move. Meanwhile the game is
    /// in this phase, and only this rule's `offer` is heard.
    fn ask(game: &mut Context, whom: &Value, phase: &str) -> Reply {
        game.ask(party(whom, game)?, convert::word("a phase", phase)?, false)
    }

    /// Waits for a secret action from each of some seats or colours, and then calls `unseal` with
    /// them all. In the phase `"play"` they choose among ordinary moves.
    fn ask_sealed(game: &mut Context, whom: &Value, phase: &str) -> Reply {
        game.ask(party(whom, game)?, convert::word("a phase", phase)?, true)
    }

    /// What it is called.
    #[get]
    #[call(to_string)]
    #[call(to_debug)]
    fn name(table: &Context, seat: Seat) -> Text {
        table.roster().name(seat).into()
    }

    /// The colour that it holds now, or `()`.
    #[get]
    fn colour(table: &Context, seat: Seat) -> Option<Colour> {
        table.holding(seat)
    }

    /// The side that it plays for now, or `()`.
    #[get]
    fn side(table: &Context, seat: Seat) -> Option<Text> {
        Some(table.roster().sides()[table.side_of_seat(seat)?].as_str().into())
    }

    /// The board at which it sits, from 1.
    #[get]
    fn board_number(table: &Context, seat: Seat) -> usize {
        table.roster().spec(seat).board + 1
    }

    /// Whether they are the same seat.
    #[call("==")]
    fn same(seat: Seat, other: Seat) -> bool {
        seat == other
    }

    /// Whether they are different seats.
    #[call("!=")]
    fn different(seat: Seat, other: Seat) -> bool {
        seat != other
    }

    /// In `offer`, lets the seat use a verb: on any playable point, any stone, or any of its words.
    fn may(table: &mut Context, _seat: Seat, verb: &str) -> Reply {
        offer(table, verb, &[])
    }

    /// In `offer`, lets the seat use a verb with some values: points (for a path, its starts), a
    /// range or an array of numbers, words, or shapes as they are turned.
    #[call(may)]
    fn may_with(table: &mut Context, _seat: Seat, verb: &str, values: &Value) -> Reply {
        match values.items().filter(|all| !all.is_empty() && all.iter().all(is_number)) {
            Some(all) => all.iter().try_for_each(|number| offer(table, verb, &[number])),
            None => offer(table, verb, &[values]),
        }
    }

    /// In `offer`, lets the seat use a verb with some values for each of two arguments.
    #[call(may)]
    fn may_with_two(
        table: &mut Context,
        _seat: Seat,
        verb: &str,
        first: &Value,
        second: &Value,
    ) -> Reply {
        offer(table, verb, &[first, second])
    }

    /// In `offer`, withdraws a verb, whichever rule offers it. A seat that is left with nothing
    /// legal may pass all the same, unless a `stuck` hook says otherwise.
    fn may_not(table: &mut Context, line: Line, _seat: Seat, verb: &str) -> Reply {
        table.withdraw(table.verb_id(verb)?, line.0)
    }

    /// Says which numbers a verb can take at all: `1..=6`, or `numbers(0, 9, 0.5)`. `seat.may` then
    /// offers them all, and any other is bad input whoever is to act.
    fn set_range(game: &mut Context, verb: &str, numbers: &Value) -> Reply {
        game.set_range(verb, numbers_domain(numbers)?)
    }

    /// The numbers from `least` to `most` in steps, for `seat.may`.
    fn numbers(least: &Value, most: &Value, step: &Value) -> Reply<Numbers> {
        match [convert::number(least)?, convert::number(most)?, convert::number(step)?] {
            all @ [.., step] if step > 0.0 => Ok(Numbers(all)),
            _ => Err(misuse("the step must be more than 0")),
        }
    }

    /// The seat that sealed it.
    #[get(seat)]
    fn choice_seat(choice: &Choice) -> Seat {
        choice.0.0
    }

    /// The verb that was sealed.
    #[get(verb)]
    fn choice_verb(table: &Context, choice: &Choice) -> Text {
        table.verb_of(&choice.0.1).into()
    }

    /// The points that were sealed. A pass has none.
    #[get(points)]
    fn choice_points(choice: &Choice) -> PointSet {
        let action = &choice.0.1;
        action
            .point()
            .map_or_else(|| action.args().iter().flat_map(Arg::points).collect(), PointSet::of)
    }

    /// The verb's first argument, or `()`.
    #[get(value)]
    fn choice_value(choice: &Choice) -> Option<Value> {
        choice.0.1.args().first().map(convert::from_arg)
    }
);
