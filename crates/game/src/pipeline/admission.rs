//! Whether an action is on offer, and if not, why.

use henka_board::{Point, PointSet};

use super::Pipeline;
use super::agenda::Inquiry;
use super::enumeration::{self, LONGEST_PATH};
use super::offers::{self, Offer};
use crate::refusal::Flow;
use crate::rules::is_multiple;
use crate::visibility::objections;
use crate::{Action, Arg, ArgKind, Domain, Halt, Refusal, Seat, VerbId};

/// Refuses an action that is not on offer. If a word of it is offered in another letter case, it
/// returns the action as the rule spells it.
pub(crate) fn admit(game: &mut Pipeline, seat: Seat, action: &Action) -> Flow<Option<Action>> {
    if action.is_resignation() && game.state.may_resign(seat) {
        return Ok(None);
    }
    if let (Some(range), Some(arg)) =
        (game.state.proceedings().range(action.verb), action.args.first())
        && !is_among_numbers(arg, range)
    {
        return Err(misfit(game, seat, action, 0, &range.clone()));
    }
    if !game.state.has_the_floor(seat) {
        return Err(objections::not_now(&game.state, seat).into());
    }
    if offers::to(game, seat)?.has(action.verb) {
        return check_arguments(game, seat, action);
    }
    if action.is_pass() && game.state.may_be_stuck(seat) && !enumeration::can_act(game, seat)? {
        return Ok(None);
    }
    let offers = offers::to(game, seat)?.clone();
    let withdrawal = offers.withdrawn.iter().find(|it| it.verb == action.verb);
    let withdrawal = withdrawal.map(|it| (&game.stack.layers[it.layer], it.line));
    let verbs = offers.all().into_iter().map(|offer| game.stack.verb(offer.verb));
    let (name, verb) = (game.state.roster.name(seat), game.stack.verb(action.verb));
    Err(objections::not_on_offer(name, verb, verbs, withdrawal).into())
}

fn check_arguments(game: &mut Pipeline, seat: Seat, action: &Action) -> Flow<Option<Action>> {
    let (all, mut first_misfit) = (game.offers.all(), None);

    'offers: for offer in all.iter().filter(|offer| offer.verb == action.verb) {
        let mut spelt = action.clone();
        for index in 0..offer.domains.len().min(action.args.len()) {
            let domain = offers::resolve(game, seat, offer, &spelt.args[..index])?;
            respell(&mut spelt.args[index], &domain);
            if !admits(game, seat, offer, &domain, &spelt.args[index])? {
                first_misfit.get_or_insert((index, domain));
                continue 'offers;
            }
        }
        return Ok((spelt != *action).then_some(spelt));
    }
    first_misfit.map_or(Ok(None), |(at, domain)| Err(misfit(game, seat, action, at, &domain)))
}

fn respell(arg: &mut Arg, domain: &Domain) {
    if let (Arg::Word(word), Domain::Words(words)) = (arg, domain)
        && let Some(known) = words.iter().find(|known| known.to_lowercase() == word.to_lowercase())
    {
        word.clone_from(known);
    }
}

fn is_among_numbers(arg: &Arg, domain: &Domain) -> bool {
    let Domain::Numbers { least, most, step } = *domain else { return false };
    let number = match *arg {
        Arg::Whole(whole) => whole as f64,
        Arg::Number(number) => number,
        _ => return false,
    };
    (least..=most).contains(&number) && is_multiple(number - least, step)
}

fn admits(
    game: &mut Pipeline,
    seat: Seat,
    offer: &Offer,
    domain: &Domain,
    arg: &Arg,
) -> Flow<bool> {
    Ok(match (domain, arg) {
        (Domain::Points(points), Arg::Point(point)) => points.contains(*point),
        (Domain::Points(starts), Arg::Path(path)) => {
            sound_steps(game, seat, offer.verb, starts, path)? == path.len()
        }
        (Domain::Numbers { .. }, _) => is_among_numbers(arg, domain),
        (Domain::Words(words), Arg::Word(word)) => words.contains(word),
        (Domain::Shapes(shapes, within), Arg::Shape(points)) => {
            let fits = |grid| shapes.iter().any(|shape| shape.covers(points, grid));
            points.is_subset(within)
                && game.state.graph(game.board_of(seat)).grid().is_some_and(fits)
        }
        (Domain::Sets { within, least, most }, Arg::Shape(points)) => {
            (*least..=*most).contains(&points.len())
                && first_stray(game, seat, offer.verb, within, points)?.is_none()
        }
        (domain, _) => matches!(domain, Domain::Text),
    })
}

/// How many of a path's points are on offer, one after another.
fn sound_steps(
    game: &mut Pipeline,
    seat: Seat,
    verb: VerbId,
    starts: &PointSet,
    path: &[Point],
) -> Flow<usize> {
    let mut next = starts.clone();
    for (index, point) in path.iter().enumerate() {
        if index > 0 {
            next = offers::extensions(game, seat, verb, &path[..index])?.unwrap_or_default();
        }
        if index == LONGEST_PATH || !next.contains(*point) {
            return Ok(index);
        }
    }
    Ok(path.len())
}

/// The first point that is left over when a set is built up, always by its lowest point on offer.
pub(super) fn first_stray(
    game: &mut Pipeline,
    seat: Seat,
    verb: VerbId,
    within: &PointSet,
    set: &PointSet,
) -> Flow<Option<Point>> {
    let (mut rest, mut chosen) = (set.clone(), Vec::new());
    while !rest.is_empty() {
        let next = offers::additions(game, seat, verb, within, &chosen)?;
        let Some(point) = rest.iter().find(|point| next.contains(*point)) else { break };
        rest.remove(point);
        chosen.push(point);
    }
    Ok(rest.iter().next())
}

/// Gathers the offers again, with the rules asked to say why they bar these points.
fn inquire(game: &mut Pipeline, seat: Seat, points: PointSet) -> Inquiry {
    game.agenda.inquiry = Some(Box::new(Inquiry { points, ..Inquiry::default() }));
    let asked = offers::gather(game, seat);
    game.agenda.inquiry.take().filter(|_| asked.is_ok()).map(|inquiry| *inquiry).unwrap_or_default()
}

/// Why the argument in a place is not among the values on offer.
fn misfit(game: &mut Pipeline, seat: Seat, action: &Action, at: usize, domain: &Domain) -> Halt {
    let (board, verb, arg) =
        (game.board_of(seat), game.stack.verb(action.verb).clone(), &action.args[at]);
    let (kind, points) = (&verb.args[at], arg.points());
    let places = matches!(kind, ArgKind::Point | ArgKind::Shape);
    let wants_empty = places
        || matches!(domain, Domain::Sets { within, .. } if !within.intersects(&game.state.position(board).occupied()));
    let stone =
        points.iter().copied().find(|point| game.state.position(board).at(*point).is_some());
    if let Some(stone) = stone.filter(|_| wants_empty) {
        return Halt::Occupied(stone);
    }

    let asked_about = if wants_empty { points.iter().copied().collect() } else { PointSet::new() };
    let Inquiry { bar, refusals, .. } = match game.state.has_the_floor(seat) {
        true => inquire(game, seat, asked_about),
        false => Inquiry::default(),
    };
    let own = refusals
        .into_iter()
        .rfind(|it| it.0 == action.verb && it.1.is_none_or(|index| index == at));
    if let Some(refusal) = bar.or(own.map(|it| it.2)) {
        return refusal.into();
    }
    let refusal: Flow<Refusal> = match (domain, arg) {
        (Domain::Points(starts), Arg::Path(path)) => {
            sound_steps(game, seat, action.verb, starts, path).and_then(|sound| {
                objections::wrong_step(game.state.position(board), &verb, path, sound)
            })
        }
        (Domain::Sets { within, least, most }, Arg::Shape(set)) => {
            first_stray(game, seat, action.verb, within, set).map(|stray| {
                objections::wrong_set(game.state.graph(board), &verb, *least..=*most, within, stray)
            })
        }
        _ => Ok(objections::wrong_argument(
            game.state.position(board),
            action.verb,
            &verb,
            at,
            arg,
            domain,
        )),
    };
    refusal.map_or_else(|halt| halt, Halt::from)
}
