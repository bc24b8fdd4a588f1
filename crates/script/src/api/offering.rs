//! Offering verbs, with the values that each argument can have.

use std::sync::Arc;

use henka_board::PointSet;
use henka_game::{ArgKind, Context, Domain, Seat, VerbId};
use smallvec::SmallVec;

use super::{Line, api};
use crate::convert::{self, expected};
use crate::stage::grid_of;
use crate::stop::{Reply, misuse};
use crate::value::Value;
use crate::value::token::{Numbers, Offer, Subsets};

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

fn any_subset(within: PointSet) -> Domain {
    Domain::Sets { least: 1, most: within.len(), within }
}

/// The values on offer for one of a verb's arguments: those given, or else all that its type allows.
pub(crate) fn domain(
    table: &mut Context,
    verb: VerbId,
    index: usize,
    given: Option<&Value>,
) -> Reply<Domain> {
    Ok(match (&table.verb(verb).args[index], given) {
        (ArgKind::Text, _) => Domain::Text,
        (ArgKind::Point, None) => Domain::Playable,
        (ArgKind::Stone, None) => Domain::Points(table.position().occupied()),
        (ArgKind::AnyPoint, None) => Domain::Points(table.board().all().clone()),
        (ArgKind::Points, None) => any_subset(table.playable()?),
        (ArgKind::Word(words), None) if !words.is_empty() => Domain::Words(words.clone()),
        (_, None) => table
            .range(verb)
            .ok_or_else(|| misuse("say which values are on offer, after the verb"))?,
        (ArgKind::Point | ArgKind::Stone | ArgKind::Path | ArgKind::AnyPoint, Some(points)) => {
            Domain::Points(convert::points(points, table.board())?)
        }
        (ArgKind::Points, Some(Value::Subsets(subsets))) => {
            let (points, least, most) = &*subsets.0;
            Domain::Sets { within: points & table.board().all(), least: *least, most: *most }
        }
        (ArgKind::Points, Some(points)) => any_subset(convert::points(points, table.board())?),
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

fn offer(table: &mut Context, verb: &str, given: &[&Value]) -> Reply<Offer> {
    let verb = table.verb_id(verb)?;
    let count = table.verb(verb).args.len();
    if given.len() > count {
        return Err(misuse(format!("the verb is `{}`", table.verb(verb).usage())));
    }
    let known = given.len().max(1);
    let known = if known < count && table.narrows(verb) { known } else { count };
    let mut domains = SmallVec::<[Domain; 1]>::new();
    for index in 0..count {
        domains.push(match index < known {
            true => domain(table, verb, index, given.get(index).copied())?,
            false => Domain::Narrowed,
        });
    }
    table.offer(verb, domains).map(|()| Offer(verb))
}

api!(
    /// In `offer`, lets the seat use a verb: on any playable point, any stone, or any of its words.
    fn may(table: &mut Context, _seat: Seat, verb: &str) -> Reply<Offer> {
        offer(table, verb, &[])
    }

    /// In `offer`, lets the seat use a verb with some values: points (for a path, its starts), a
    /// range or an array of numbers, words, `subsets`, or shapes as they are turned.
    #[call(may)]
    fn may_with(table: &mut Context, _seat: Seat, verb: &str, values: &Value) -> Reply<Offer> {
        match values.items().filter(|all| all.iter().all(is_number)) {
            Some([earlier @ .., last]) => {
                earlier.iter().try_for_each(|number| offer(table, verb, &[number]).map(drop))?;
                offer(table, verb, &[last])
            }
            _ => offer(table, verb, &[values]),
        }
    }

    /// In `offer`, lets the seat use a verb with some values for each of its first two arguments.
    #[call(may)]
    fn may_with_two(
        table: &mut Context,
        _seat: Seat,
        verb: &str,
        first: &Value,
        second: &Value,
    ) -> Reply<Offer> {
        offer(table, verb, &[first, second])
    }

    /// The same for three arguments.
    #[call(may)]
    fn may_with_three(
        table: &mut Context,
        _seat: Seat,
        verb: &str,
        first: &Value,
        second: &Value,
        third: &Value,
    ) -> Reply<Offer> {
        offer(table, verb, &[first, second, third])
    }

    /// The same for four arguments. `narrow_VERB` gives the values of any after those.
    #[call(may)]
    fn may_with_four(
        table: &mut Context,
        _seat: Seat,
        verb: &str,
        first: &Value,
        second: &Value,
        third: &Value,
        fourth: &Value,
    ) -> Reply<Offer> {
        offer(table, verb, &[first, second, third, fourth])
    }

    /// Says why, to a player who gives a value that is not on offer.
    fn otherwise(table: &mut Context, line: Line, offer: Offer, why: &str) -> Reply<Offer> {
        table.word_refusal(offer.0, None, line.0, || convert::plain(why)).map(|()| offer)
    }

    /// Says why for just one of the arguments, counted from 1.
    #[call(otherwise)]
    fn otherwise_for(
        table: &mut Context,
        line: Line,
        offer: Offer,
        argument: usize,
        why: &str,
    ) -> Reply<Offer> {
        let verb = table.verb(offer.0);
        if !(1..=verb.args.len()).contains(&argument) {
            return Err(misuse(format!("`{}` has no argument {argument}", verb.usage())));
        }
        table.word_refusal(offer.0, Some(argument - 1), line.0, || convert::plain(why))?;
        Ok(offer)
    }

    /// In `offer`, withdraws a verb, whichever rule offers it. A seat that is left with nothing
    /// legal may pass all the same, unless a `stuck` hook says otherwise.
    fn may_not(table: &mut Context, line: Line, _seat: Seat, verb: &str) -> Reply {
        table.withdraw(table.verb_id(verb)?, line.0)
    }

    /// In `offer`, bars points to `play` alone. Unlike `game.forbid`, it leaves them to other verbs.
    fn may_not_play(
        table: &mut Context,
        line: Line,
        _seat: Seat,
        barred: &Value,
        why: &str,
    ) -> Reply {
        table.withdraw_points(&convert::points(barred, table.board())?, line.0, || {
            convert::plain(why)
        })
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

    /// Every way to choose `count` of these points, for `seat.may`: a number, or a range like `1..=3`.
    fn subsets(points: &PointSet, count: &Value) -> Reply<Subsets> {
        let (least, most) = match count {
            Value::Whole(count) => (*count, *count),
            Value::RangeInclusive(range) => (*range.start(), *range.end()),
            Value::Range(range) => (range.start, range.end.saturating_sub(1)),
            _ => return Err(expected("a count, or a range such as 1..=3", count)),
        };
        let (least, most) = (convert::count(least.max(1))?, convert::count(most.max(0))?);
        Ok(Subsets(Arc::new((points.clone(), least, most))))
    }
);
