//! Small eye spaces and the shapes that kill them, told by how their points are joined.

use henka_board::Point;
use henka_stones::Colour;

use super::fight::{Few, Fight};

/// The most points that a killing shape has.
const LARGEST_NAKADE: usize = 6;

/// If a stone here starts to capture a killing shape that fills an eye of one of the mover's
/// chains: a stone of that chain, and how many liberties it has in the eye.
pub(super) fn around_nakade(fight: &Fight, point: Point) -> Option<(Point, usize)> {
    let position = &fight.position;
    let sizes = 3..=LARGEST_NAKADE;
    let is_inner =
        |(at, colour): &_| *colour != fight.mover && sizes.contains(&position.chain_size(*at));
    let (inner, _) = fight.stones_beside(point).find(is_inner)?;
    let (liberties, shape) = (fight.liberties(inner, 3)?, position.chain(inner).collect::<Few>());
    let is_inside = |at: &Point| shape.contains(at) || liberties.contains(at);
    let wall = shape.iter().chain(&liberties).flat_map(|at| fight.neighbours(*at));
    let is_own = |at: &Point| position.at(*at) == Some(fight.mover);
    let mut heads =
        wall.filter(|at| !is_inside(at)).map(|at| is_own(at).then(|| position.chain_head(*at)));
    let head = heads.next()??;
    let is_eye = heads.all(|other| other == Some(head));
    (is_eye && is_nakade(fight, &shape)).then_some((head, liberties.len()))
}

/// Whether a self-atari here gives away a shape that makes just one eye. Any other loses a seki.
pub(super) fn is_sacrifice(fight: &Fight, point: Point) -> bool {
    let mut shape = Few::from_slice(&[point]);
    for (friend, colour) in fight.stones_beside(point) {
        if colour == fight.mover && !shape.contains(&friend) {
            if shape.len() + fight.position.chain_size(friend) > LARGEST_NAKADE {
                return false;
            }
            shape.extend(fight.position.chain(friend));
        }
    }
    if shape.len() == 1 {
        return true;
    }
    let beside = || shape.iter().flat_map(|stone| fight.neighbours(*stone)).copied();
    let is_liberty = |at: &Point| *at != point && fight.position.at(*at).is_none();
    let Some(last) = beside().find(is_liberty) else { return false };
    let is_other_friend = |(at, colour)| colour == fight.mover && !shape.contains(&at);
    // Two stones can make an eye false. More must leave the rival no choice but to take them.
    let spare = usize::from(shape.len() == 2);
    let is_pressed = |rival: Point| {
        let is_rival = fight.position.at(rival).is_some_and(|colour| colour != fight.mover);
        is_rival
            && fight.liberties(rival, 2).is_some_and(|all| {
                all.iter().filter(|at| **at != point && **at != last).count() <= spare
            })
    };
    is_nakade(fight, &shape)
        && !fight.stones_beside(last).any(is_other_friend)
        && beside().any(is_pressed)
}

/// Whether a shape is too compact to divide against a stone in it.
fn is_nakade(fight: &Fight, shape: &[Point]) -> bool {
    let degrees = shape.iter().map(|point| degree(fight, *point, shape));
    let (hub, links) = (degrees.clone().max().unwrap_or(0), degrees.sum::<usize>() / 2);
    hub + 1 == shape.len() || (hub + 2 == shape.len() && links >= shape.len())
}

fn degree(fight: &Fight, point: Point, shape: &[Point]) -> usize {
    fight.neighbours(point).iter().filter(|next| shape.contains(next)).count()
}

/// The point that divides a space best, if it is large enough to divide.
pub(super) fn vital_point(fight: &Fight, space: &[Point]) -> Option<Point> {
    let hub = space.iter().max_by_key(|point| degree(fight, **point, space));
    hub.copied().filter(|_| space.len() >= 3)
}

/// The empty points connected to this one and their owner, if they are few and have one.
pub(super) fn small_space(fight: &Fight, start: Point) -> Option<(Few, Colour)> {
    let (mut space, mut owner, mut done) = (Few::from_slice(&[start]), None, 0);
    while let Some(&point) = space.get(done) {
        done += 1;
        for next in fight.neighbours(point) {
            match fight.position.at(*next) {
                None if space.contains(next) => {}
                None if space.len() == LARGEST_NAKADE => return None,
                None => space.push(*next),
                Some(colour) if colour.plays() && *owner.get_or_insert(colour) != colour => {
                    return None;
                }
                Some(_) => {}
            }
        }
    }
    Some((space, owner?))
}
