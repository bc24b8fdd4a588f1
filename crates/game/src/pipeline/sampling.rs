//! Drawing one of the actions that an offer allows, without listing them.

use henka_board::{Point, PointSet};
use henka_stones::{Colour, Position};

use super::offers::{self, Offer};
use super::{Pipeline, enumeration};
use crate::refusal::Flow;
use crate::{Action, Arg, ArgKind, Dice, Domain, Seat};

/// An offer counts as no more actions than this.
const HEAVIEST: usize = 1 << 30;

/// How many actions stand for an offer that is too long to list.
const SAMPLED: usize = 150;

/// How many actions an offer allows: exactly, unless the rule narrows it or a shape does not fit.
pub(super) fn weight(game: &Pipeline, board: usize, offer: &Offer) -> usize {
    let size = |domain: &Domain| match domain {
        Domain::Playable => game.state.position(board).empty_points().len(),
        Domain::Points(points) => points.len(),
        Domain::Numbers { least, most, step } if least <= most => {
            ((most - least) / step) as usize + 1
        }
        Domain::Words(words) => words.len(),
        Domain::Shapes(shapes, within) => shapes.len() * within.len(),
        Domain::Sets { within, least, most } => {
            let mut counts = subsets(within.len(), *least, *most).map(|it| it.1);
            let add = |sum: f64, count| Some(sum + count).filter(|sum| *sum < HEAVIEST as f64);
            counts.try_fold(0.0, add).map_or(HEAVIEST, |sum| sum as usize)
        }
        Domain::Narrowed => game.state.graph(board).len().isqrt(),
        Domain::Numbers { .. } | Domain::Text => 0,
    };
    offer.domains.iter().fold(1, |all, domain| size(domain).saturating_mul(all).min(HEAVIEST))
}

/// Each size that a set of some of so many points can have, with how many such sets there are.
fn subsets(points: usize, least: usize, most: usize) -> impl Iterator<Item = (usize, f64)> {
    let sizes = (1..=most.min(points)).scan(1.0, move |count: &mut f64, size| {
        *count = (*count * (points + 1 - size) as f64 / size as f64).min(1e300);
        Some((size, *count))
    });
    sizes.filter(move |(size, _)| *size >= least)
}

/// Keeps a colour's one-point eyes out of the sets that an offer allows, for a playout's turn.
pub(super) fn spare_eyes(offer: &mut Offer, position: &Position, colour: Colour) {
    if let Some(Domain::Sets { within, .. }) = offer.domains.last_mut() {
        *within -= &position.eyes(colour);
    }
}

/// Halves the largest set that an offer allows, for a playout's turn, after a draw in vain. One bad
/// point spoils a set, so that where there are too many sets to list, nearly all the large ones fail.
pub(super) fn halve_sets(offer: &mut Offer) {
    if let Some(Domain::Sets { within, least, most }) = offer.domains.last_mut()
        && subsets(within.len(), *least, *most).any(|(_, count)| count > SAMPLED as f64)
    {
        *most = (within.len().min(*most) / 2).max(*least);
    }
}

/// Whether an offer's actions can be found only by following them.
pub(super) fn has_paths(game: &Pipeline, offer: &Offer) -> bool {
    matches!(game.stack.verb(offer.verb).args.last(), Some(ArgKind::Path))
}

/// One action of an offer [without paths](has_paths), drawn an argument at a time. There is none if
/// what was drawn does not fit.
pub(super) fn draw(
    game: &mut Pipeline,
    seat: Seat,
    offer: &Offer,
    dice: &mut Dice,
) -> Flow<Option<Action>> {
    let mut action = Action::bare(offer.verb);
    for domain in &offer.domains {
        let arg = match domain {
            Domain::Narrowed => {
                let domain = offers::resolve(game, seat, offer, &action.args)?;
                draw_argument(game, seat, &action, &domain, dice)?
            }
            _ => draw_argument(game, seat, &action, domain, dice)?,
        };
        let Some(arg) = arg else { return Ok(None) };
        action.args.push(arg);
    }
    Ok(Some(action))
}

fn draw_argument(
    game: &mut Pipeline,
    seat: Seat,
    so_far: &Action,
    domain: &Domain,
    dice: &mut Dice,
) -> Flow<Option<Arg>> {
    let position = game.state.position(game.board_of(seat));
    Ok(match domain {
        Domain::Playable => pick(position.empty_points(), dice).copied().map(Arg::Point),
        Domain::Points(points) => pick_point(points, dice).map(Arg::Point),
        &Domain::Numbers { least, most, step } => (least <= most).then(|| {
            let index = dice.below(((most - least) / step) as usize + 1);
            game.stack.verb(so_far.verb).args[so_far.args.len()].number(least + index as f64 * step)
        }),
        Domain::Words(words) => pick(words, dice).cloned().map(Arg::Word),
        Domain::Shapes(shapes, within) => {
            let drawn =
                pick(shapes, dice).zip(pick_point(within, dice)).zip(position.board().grid());
            drawn
                .and_then(|((shape, anchor), grid)| shape.placed(anchor, grid, within))
                .map(Arg::Shape)
        }
        Domain::Sets { within, least, most } => {
            let (size, mut chosen) = (draw_size(within.len(), *least, *most, dice), Vec::new());
            while chosen.len() < size
                && let Some(point) =
                    pick_point(&offers::additions(game, seat, so_far.verb, within, &chosen)?, dice)
            {
                chosen.push(point);
            }
            (chosen.len() >= *least.max(&1)).then(|| Arg::Shape(chosen.into_iter().collect()))
        }
        Domain::Narrowed | Domain::Text => None,
    })
}

/// The size of a set that is drawn evenly from all those allowed.
fn draw_size(points: usize, least: usize, most: usize, dice: &mut Dice) -> usize {
    if least == most {
        return least;
    } else if least <= 1 && most >= points {
        // Each point is in the set or not, as a coin falls.
        let heads =
            |from: usize| (dice.roll() >> (64 - (points - from).min(64))).count_ones() as usize;
        return (0..points).step_by(64).map(heads).sum();
    }
    let total: f64 = subsets(points, least, most).map(|(_, count)| count).sum();
    let mut rest = total * dice.below(HEAVIEST) as f64 / HEAVIEST as f64;
    let mut sizes = subsets(points, least, most);
    let drawn = sizes.find(|(_, count)| {
        rest -= count;
        rest < 0.0
    });
    drawn.map_or(least, |(size, _)| size)
}

fn pick<'a, T>(items: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    items.get(dice.below(items.len()))
}

#[inline]
pub(super) fn pick_point(points: &PointSet, dice: &mut Dice) -> Option<Point> {
    points.nth(dice.below(points.len()))
}

/// The actions on offer to a seat, whether or not they would get past ko. An offer of sets or of
/// several arguments is stood for by a sample, if it is long.
pub(crate) fn some_candidates(
    game: &mut Pipeline,
    seat: Seat,
    dice: &mut Dice,
) -> Flow<Vec<Action>> {
    let mut actions = Vec::new();
    if !game.state.has_the_floor(seat) {
        return Ok(actions);
    }
    for offer in offers::to(game, seat)?.all() {
        let is_compound = matches!(offer.domains[..], [Domain::Sets { .. }] | [_, _, ..])
            && !has_paths(game, &offer);
        if !is_compound || weight(game, game.board_of(seat), &offer) <= SAMPLED {
            enumeration::collect(game, seat, &offer, &mut actions)?;
            continue;
        }
        let (start, mut digests) = (actions.len(), Vec::with_capacity(SAMPLED));
        for _ in 0..SAMPLED {
            let Some(action) = draw(game, seat, &offer, dice)? else { continue };
            let digest = digest(&action);
            if !digests.contains(&digest) || !actions[start..].contains(&action) {
                digests.push(digest);
                actions.push(action);
            }
        }
    }
    Ok(actions)
}

/// A number that equal actions share, and that is far quicker to compare than their sets are.
fn digest(action: &Action) -> u32 {
    let add = |sum: u32, point: Point| sum.wrapping_mul(4099).wrapping_add(point.index() as u32);
    action.args.iter().fold(1, |sum, arg| match arg {
        Arg::Point(point) => add(sum, *point),
        Arg::Shape(points) => points.iter().fold(sum, add),
        _ => sum,
    })
}
