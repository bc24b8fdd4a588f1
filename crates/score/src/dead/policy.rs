//! How a playout chooses its moves: answer threats, take vital points, and leave seki alone.
//!
//! Every rule speaks of neighbours only, so that it holds on any graph.

use henka_board::Point;
use henka_stones::{Colour, scramble};

use super::fight::{Few, Fight, PLENTY};
use super::shape::{around_nakade, is_sacrifice, small_space, vital_point};

/// Around a point with more neighbours than this nothing is local, and replies cost too much.
const MOST_NEIGHBOURS: usize = 12;
/// How many points can be drawn and refused, or copied, for the cost of an ordinary turn.
const THROWS_A_TURN: usize = 20;
const POINTS_A_TURN: usize = 200;

/// Chance, the same on every run and every machine.
#[derive(Debug, Default)]
pub(super) struct Dice {
    thrown: u64,
}

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.thrown += 1;
        (((scramble(self.thrown) >> 32) * limit as u64) >> 32) as usize
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    /// Draws from the points until one gives a move.
    fn draw(
        &mut self,
        points: &mut [Point],
        to_move: impl Fn(Point) -> Option<Point>,
    ) -> Option<Point> {
        (0..points.len()).rev().find_map(|last| {
            points.swap(self.below(last + 1), last);
            to_move(points[last])
        })
    }
}

/// Which moves are worth making.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd)]
pub(super) enum Mood {
    /// As when careful, but also a ko that has been fought over already.
    Pressed,
    /// None that gives stones away.
    Careful,
    /// Throw-ins and killing sacrifices too.
    Bold,
    /// Also those that are best left until there is no other.
    Last,
}

/// Plays a fight to its end, telling `note` of each stone, and gives the work that took, in turns.
pub(super) fn play_out(
    fight: &mut Fight,
    dice: &mut Dice,
    mut note: impl FnMut(Colour, Point),
) -> usize {
    // Simple ko lets a long cycle go on for ever.
    let most_turns = 3 * fight.zone.len() + 10;
    let is_whole_board = fight.zone == *fight.position.board().all();
    let mut points: Vec<Point> = fight.zone.iter().collect();
    let (mut turns, thrown) = (0, dice.thrown);
    while turns < most_turns && !fight.is_over() {
        let choice = reply(fight, dice).or_else(|| {
            if is_whole_board {
                points.clear();
                points.extend_from_slice(fight.position.empty_points());
            }
            let mood = if dice.percent(50) { Mood::Careful } else { Mood::Bold };
            let found = dice.draw(&mut points, |point| sensible(fight, point, mood));
            found.or_else(|| dice.draw(&mut points, |point| sensible(fight, point, Mood::Last)))
        });
        if let Some(point) = choice {
            note(fight.mover, point);
        }
        fight.play(choice);
        turns += 1;
    }
    // On odd boards, looking for moves or copying the position can outweigh the turns.
    turns.max((dice.thrown - thrown) as usize / THROWS_A_TURN)
        + 1
        + fight.position.board().len() / POINTS_A_TURN
}

/// An answer to the last move, if it calls for one.
fn reply(fight: &Fight, dice: &mut Dice) -> Option<Point> {
    type Answers = fn(&Fight, Point) -> Few;
    const BY_URGENCY: [(Answers, usize, Mood); 4] = [
        (ataris, 100, Mood::Pressed),
        (vital_points, 95, Mood::Careful),
        (races, 70, Mood::Careful),
        (contacts, 85, Mood::Careful),
    ];
    let last = fight.last.filter(|last| fight.neighbours(*last).len() <= MOST_NEIGHBOURS)?;
    BY_URGENCY.into_iter().find_map(|(answers, chance, mood)| {
        let mut answers = if dice.percent(chance) { answers(fight, last) } else { Few::new() };
        dice.draw(&mut answers, |point| sensible(fight, point, mood))
    })
}

/// Captures the last stone, or saves what it put in atari.
fn ataris(fight: &Fight, last: Point) -> Few {
    let mut answers: Few =
        fight.atari(last).filter(|at| !fight.is_stale_ko(*at)).into_iter().collect();
    for (stone, colour) in fight.stones_beside(last) {
        if let Some(liberty) = fight.atari(stone).filter(|_| colour == fight.mover) {
            answers.extend(fight.rivals_around(stone).iter().filter_map(|at| fight.atari(*at)));
            answers.push(liberty);
        }
    }
    answers
}

/// The vital points of the small spaces beside the last stone.
fn vital_points(fight: &Fight, last: Point) -> Few {
    let empty = fight.neighbours(last).iter().filter(|next| fight.position.at(**next).is_none());
    empty.filter_map(|start| vital_point(fight, &small_space(fight, *start)?.0)).collect()
}

/// Fights for a chain left with two liberties, or attacks the last stone if that has two.
fn races(fight: &Fight, last: Point) -> Few {
    let mut answers = fight.liberties(last, 2).unwrap_or_default();
    for (stone, _) in fight.stones_beside(last).filter(|(_, colour)| *colour == fight.mover) {
        let Some(own) = fight.liberties(stone, 2) else { continue };
        answers.extend(own.iter().copied().filter(|at| fight.liberties_after(*at) == PLENTY));
        for rival in fight.rivals_around(stone) {
            let theirs = fight.liberties(rival, 3).into_iter().flatten();
            answers.extend(theirs.filter(|liberty| !own.contains(liberty)));
        }
    }
    answers
}

/// Blocks, cuts and connections: the points near the last stone where the colours meet.
fn contacts(fight: &Fight, last: Point) -> Few {
    let is_empty = |point: &&Point| fight.position.at(**point).is_none();
    let touches_own = |point: &&Point| fight.stones_beside(**point).any(|(_, c)| c == fight.mover);
    let beside = fight.neighbours(last);
    let mut answers: Few = beside.iter().filter(is_empty).filter(touches_own).copied().collect();
    let is_local = |stone: Point| fight.neighbours(stone).len() <= MOST_NEIGHBOURS;
    for (stone, _) in fight.stones_beside(last).filter(|(at, c)| *c == fight.mover && is_local(*at))
    {
        // What a player calls diagonal: two ways lead from the point to the last stone.
        let is_diagonal = |point: &&Point| {
            let mut ways = fight.neighbours(**point).iter().filter(|way| **way != stone);
            ways.any(|way| beside.contains(way) && fight.position.at(*way) != Some(fight.mover))
        };
        answers
            .extend(fight.neighbours(stone).iter().filter(is_empty).filter(is_diagonal).copied());
    }
    answers
}

/// The move to make for the sake of this point: itself, a better one beside it, or none.
pub(super) fn sensible(fight: &Fight, point: Point, mood: Mood) -> Option<Point> {
    if !fight.is_legal(point) {
        return None;
    }
    let in_atari = |(stone, _): (Point, Colour)| fight.atari(stone).is_some();
    if !fight.stones_beside(point).any(in_atari)
        && let Some((space, owner)) = small_space(fight, point)
    {
        let vital = vital_point(fight, &space).filter(|vital| fight.is_legal(*vital));
        if vital.is_some() || (owner == fight.mover && space.len() <= 2) {
            return vital;
        }
    }
    let captures =
        fight.stones_beside(point).any(|stone| stone.1 != fight.mover && in_atari(stone));
    if captures {
        return (mood == Mood::Pressed || !fight.is_stale_ko(point)).then_some(point);
    }
    let liberties = fight.liberties_after(point);
    if liberties <= 1 {
        let gives_away = || mood >= Mood::Bold && is_sacrifice(fight, point);
        return approach(fight, point).or_else(|| gives_away().then_some(point));
    }
    // Liberties that may be a seki's go last, when it shows whether the chain has others.
    let is_timely = match around_nakade(fight, point) {
        Some((wall, inside)) => mood == Mood::Last && fight.liberties(wall, inside).is_none(),
        None => mood == Mood::Last || liberties == PLENTY || !is_shortage(fight, point),
    };
    is_timely.then_some(point)
}

/// Whether a stone here leaves a large chain with two liberties, and threatens nothing.
fn is_shortage(fight: &Fight, point: Point) -> bool {
    let is_large = |(at, colour)| {
        colour == fight.mover
            && fight.position.chain_size(at) > 3
            && fight.liberties(at, 2).is_none()
    };
    let is_atari = |(at, colour)| colour != fight.mover && fight.liberties(at, 2).is_some();
    fight.stones_beside(point).any(is_large) && !fight.stones_beside(point).any(is_atari)
}

/// The connection to make first, where a stone would put its own chain in atari.
fn approach(fight: &Fight, point: Point) -> Option<Point> {
    let friends = fight.stones_beside(point).filter(|(_, colour)| *colour == fight.mover);
    friends.into_iter().find_map(|(friend, _)| {
        let other = fight.liberties(friend, 2)?.into_iter().find(|other| *other != point)?;
        let head = fight.position.chain_head(friend);
        let joins = |(at, colour)| colour == fight.mover && fight.position.chain_head(at) != head;
        let gains = fight.stones_beside(other).any(joins) && fight.liberties_after(other) == PLENTY;
        (gains && fight.is_legal(other)).then_some(other)
    })
}
