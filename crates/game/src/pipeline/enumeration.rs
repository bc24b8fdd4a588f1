//! Going through all the actions that an offer allows.

use std::ops::ControlFlow::{self, Break, Continue};

use henka_board::{Point, PointSet};

use super::offers::{self, Offer};
use super::{Pipeline, foresight};
use crate::refusal::Flow;
use crate::rules::HookSet;
use crate::{Action, Arg, ArgKind, Domain, FirstWords, MAX_LISTED, Seat, VerbId};

/// The most points in a path.
pub(super) const LONGEST_PATH: usize = 64;

/// The most actions that are looked at in one walk, legal or not.
const MAX_WALKED: usize = 10 * MAX_LISTED;

type Walked = Flow<ControlFlow<()>>;

/// A walk through one offer, argument by argument. A set is met once, with its points in order.
struct Walk<'a> {
    seat: Seat,
    offer: &'a Offer,
    /// The words that the first arguments must be, or begin with.
    given: &'a [&'a str],
    action: Action,
    left: usize,
    visit: &'a mut dyn FnMut(&mut Pipeline, &Action) -> Walked,
}

/// Visits every action that an offer allows and that could begin with some words. Free text allows
/// none.
pub(crate) fn walk(
    game: &mut Pipeline,
    seat: Seat,
    offer: &Offer,
    given: &[&str],
    visit: &mut dyn FnMut(&mut Pipeline, &Action) -> Walked,
) -> Walked {
    Walk { seat, offer, given, action: Action::bare(offer.verb), left: MAX_WALKED, visit }
        .next_argument(game)
}

impl Walk<'_> {
    fn next_argument(&mut self, game: &mut Pipeline) -> Walked {
        let index = self.action.args.len();
        if index == self.offer.domains.len() {
            self.left -= 1;
            return if self.left == 0 { Ok(Break(())) } else { (self.visit)(game, &self.action) };
        }
        let graph = game.state.graph(game.board_of(self.seat)).clone();
        let kind = game.stack.verb(self.offer.verb).args[index].clone();
        let mut domain = offers::resolve(game, self.seat, self.offer, &self.action.args)?;
        if let (Domain::Points(points), Some(word)) = (&mut domain, self.given.get(index)) {
            *points &= &graph.point(word).map(PointSet::of).unwrap_or_default();
        }
        match (&domain, graph.grid()) {
            (Domain::Points(starts), _) if kind == ArgKind::Path => {
                self.paths(game, starts, &mut Vec::new())
            }
            (Domain::Points(points), _) => self.each(game, points.iter().map(Arg::Point)),
            (&Domain::Numbers { least, most, step }, _) => {
                let numbers =
                    (0..).map(|n| least + f64::from(n) * step).take_while(|it| *it <= most);
                self.each(game, numbers.map(|number| kind.number(number)))
            }
            (Domain::Words(words), _) => self.each(game, words.iter().cloned().map(Arg::Word)),
            (Domain::Shapes(shapes, within), Some(grid)) => {
                let placed = shapes
                    .iter()
                    .flat_map(|it| within.iter().filter_map(|at| it.placed(at, grid, within)));
                self.each(game, placed.map(Arg::Shape))
            }
            (Domain::Sets { within, least, most }, _) => {
                // The smaller come first, so that a list which is cut short has every point in it.
                for size in *least.max(&1)..=within.len().min(*most) {
                    let left = self.left;
                    if self.sets(game, within.clone(), size, &mut Vec::new())?.is_break() {
                        return Ok(Break(()));
                    } else if self.left == left {
                        break;
                    }
                }
                Ok(Continue(()))
            }
            _ => Ok(Continue(())),
        }
    }

    fn with(&mut self, game: &mut Pipeline, arg: Arg) -> Walked {
        self.action.args.push(arg);
        let flow = self.next_argument(game);
        self.action.args.pop();
        flow
    }

    fn each(&mut self, game: &mut Pipeline, args: impl Iterator<Item = Arg>) -> Walked {
        for arg in args {
            if self.with(game, arg)?.is_break() {
                return Ok(Break(()));
            }
        }
        Ok(Continue(()))
    }

    fn paths(&mut self, game: &mut Pipeline, next: &PointSet, path: &mut Vec<Point>) -> Walked {
        for point in next.iter() {
            path.push(point);
            if path.len() > 1 && self.with(game, Arg::Path(path.clone()))?.is_break() {
                return Ok(Break(()));
            }
            if path.len() < LONGEST_PATH {
                let further = offers::extensions(game, self.seat, self.offer.verb, path)?;
                if self.paths(game, &further.unwrap_or_default(), path)?.is_break() {
                    return Ok(Break(()));
                }
            }
            path.pop();
        }
        Ok(Continue(()))
    }

    /// Each set is built in one order only, which takes the lowest of its points that is on offer.
    /// So a point that has been passed over is no longer `open`.
    fn sets(
        &mut self,
        game: &mut Pipeline,
        mut open: PointSet,
        size: usize,
        chosen: &mut Vec<Point>,
    ) -> Walked {
        if chosen.len() == size {
            return self.with(game, Arg::Shape(chosen.iter().copied().collect()));
        }
        for point in offers::additions(game, self.seat, self.offer.verb, &open, chosen)?.iter() {
            if chosen.len() + open.len() < size {
                break;
            }
            open.remove(point);
            chosen.push(point);
            if self.sets(game, open.clone(), size, chosen)?.is_break() {
                return Ok(Break(()));
            }
            chosen.pop();
        }
        Ok(Continue(()))
    }
}

/// Adds the actions that an offer allows to a list, until that has [`MAX_LISTED`].
pub(crate) fn collect(
    game: &mut Pipeline,
    seat: Seat,
    offer: &Offer,
    actions: &mut Vec<Action>,
) -> Flow {
    let mut add = |_: &mut Pipeline, action: &Action| {
        actions.push(action.clone());
        Ok(if actions.len() < MAX_LISTED { Continue(()) } else { Break(()) })
    };
    walk(game, seat, offer, &[], &mut add).map(drop)
}

/// The actions on offer to a seat, whether or not they would get past ko.
pub(crate) fn candidates(game: &mut Pipeline, seat: Seat) -> Flow<Vec<Action>> {
    let mut actions = Vec::new();
    if game.state.has_the_floor(seat) {
        for offer in offers::to(game, seat)?.all() {
            collect(game, seat, &offer, &mut actions)?;
        }
    }
    Ok(actions)
}

/// Whether anything on offer to a seat is legal.
pub(crate) fn can_act(game: &mut Pipeline, seat: Seat) -> Flow<bool> {
    let board = game.board_of(seat);
    if offers::to(game, seat)?.has(VerbId::PASS) {
        return Ok(true);
    }
    if game.offers.play {
        let points =
            game.offers.playable.clone().unwrap_or_else(|| game.state.position(board).empty());
        for point in points.iter() {
            if foresight::is_legal(game, seat, &Action::play(point))? {
                return Ok(true);
            }
        }
    }
    let mut found = false;
    for offer in game.offers.others.clone() {
        let _ = walk(game, seat, &offer, &[], &mut |game, action| {
            found = foresight::is_legal(game, seat, action)?;
            Ok(if found { Break(()) } else { Continue(()) })
        })?;
        if found {
            break;
        }
    }
    Ok(found)
}

/// How a seat's legal actions can begin. A seat that has none may pass.
pub(crate) fn first_words(game: &mut Pipeline, seat: Seat) -> Flow<FirstWords> {
    let (board, mut words) = (game.board_of(seat), FirstWords::default());
    if !game.state.has_the_floor(seat) {
        return Ok(words);
    }
    if offers::to(game, seat)?.play {
        let empty = || game.state.position(board).empty();
        let points = game.offers.playable.clone().unwrap_or_else(empty);
        words.stones = foresight::legal_stones(game, seat, points)?;
    }
    // Only a hook could refuse a pass.
    let is_pass_certain = game.plan.has_only(HookSet::PREPARING.and(HookSet::BESIDE_MOVES));
    if game.offers.pass && (is_pass_certain || foresight::is_legal(game, seat, &Action::pass())?) {
        words.add(&Action::pass());
    }
    offers::to(game, seat)?;
    for offer in game.offers.others.clone() {
        let _ = walk(game, seat, &offer, &[], &mut |game, action| {
            if !foresight::is_legal(game, seat, action)? {
                return Ok(Continue(()));
            }
            words.add(action);
            Ok(if action.is_play() { Continue(()) } else { Break(()) })
        })?;
    }
    if words == FirstWords::default() && game.state.may_be_stuck(seat) {
        words.add(&Action::pass());
    }
    Ok(words)
}
