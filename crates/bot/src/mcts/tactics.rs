//! Go sense that holds on any graph. It only steers the search: the rules judge every move.

use henka_board::Point;
use henka_stones::{Colour, Position};
use smallvec::SmallVec;

pub(super) type Points = SmallVec<[Point; 16]>;

/// A chain in atari is looked round for a capture that would save it, if it is no longer than this.
const LOOKED_ROUND: usize = 6;

/// Whether a point is surrounded by own stones, none of which needs it filled.
#[inline]
pub(super) fn is_safe_eye(position: &Position, point: Point, colour: Colour) -> bool {
    let neighbours = position.board().neighbours(point);
    position.is_eye(point, colour)
        && (neighbours.iter().all(|next| position.only_liberty(*next).is_none())
            || touches_one_chain(position, point))
}

/// Whether all the stones round an eye are one chain.
pub(super) fn touches_one_chain(position: &Position, eye: Point) -> bool {
    let neighbours = position.board().neighbours(eye);
    neighbours.windows(2).all(|two| position.chain_head(two[0]) == position.chain_head(two[1]))
}

/// How many stones of a colour, or else of the others, have this point as their last liberty.
pub(super) fn in_atari_at(
    position: &Position,
    point: Point,
    wanted: impl Fn(Colour) -> bool,
) -> usize {
    let mut heads = Points::new();
    for &next in position.board().neighbours(point) {
        if position.at(next).is_some_and(|it| it.plays() && wanted(it))
            && position.only_liberty(next).is_some()
            && !heads.contains(&position.chain_head(next))
        {
            heads.push(position.chain_head(next));
        }
    }
    heads.iter().map(|head| position.chain_size(*head)).sum()
}

/// The liberties that a stone's chain would have, up to `most`. A capture counts as that many.
#[inline]
pub(super) fn liberties_after(
    position: &Position,
    point: Point,
    colour: Colour,
    most: usize,
) -> usize {
    let (board, mut found) = (position.board(), Points::new());
    for &next in board.neighbours(point) {
        match position.at(next) {
            None if found.len() + 1 >= most => return most,
            None => found.push(next),
            Some(it) if it != colour && it.plays() && position.only_liberty(next).is_some() => {
                return most;
            }
            Some(_) => {}
        }
    }
    for &next in board.neighbours(point) {
        if position.at(next) != Some(colour) || position.only_liberty(next).is_some() {
            continue;
        }
        for stone in position.chain(next) {
            for &liberty in board.neighbours(stone) {
                if position.at(liberty).is_none() && liberty != point && !found.contains(&liberty) {
                    found.push(liberty);
                    if found.len() >= most {
                        return most;
                    }
                }
            }
        }
    }
    found.len()
}

/// Adds the moves that capture a stone's chain, which is in atari, or save it if it is one's own.
#[inline]
pub(super) fn answer_atari(position: &Position, stone: Point, colour: Colour, moves: &mut Points) {
    let Some(liberty) = position.only_liberty(stone) else { return };
    if position.at(stone) != Some(colour) {
        return moves.push(liberty);
    }
    if position.self_atari(liberty, colour) == 0 {
        moves.push(liberty);
    }
    let looked_at = if position.chain_size(stone) <= LOOKED_ROUND { LOOKED_ROUND } else { 1 };
    for near in position.chain(stone).take(looked_at) {
        for rival in position.rival_ataris_near(near, colour) {
            moves.extend(position.only_liberty(rival));
        }
    }
}

/// The liberties of a chain, if it has just two.
#[inline]
pub(super) fn two_liberties(position: &Position, stone: Point) -> Option<[Point; 2]> {
    let (board, mut found) = (position.board(), [None; 2]);
    for stone in position.chain(stone) {
        for &next in board.neighbours(stone) {
            if position.at(next).is_none() && !found.contains(&Some(next)) {
                *found.iter_mut().find(|slot| slot.is_none())? = Some(next);
            }
        }
    }
    Some([found[0]?, found[1]?])
}

/// Adds the moves that matter to chains of two liberties at or beside a point: the atari that
/// leaves another colour's no way out, and the extension that gains an own one room.
pub(super) fn press_short_chains(
    position: &Position,
    near: Point,
    colour: Colour,
    moves: &mut Points,
) {
    for &stone in position.board().neighbours(near).iter().chain([&near]) {
        let Some(owner) = position.at(stone).filter(|owner| owner.plays()) else { continue };
        if owner != colour && stone != near {
            continue;
        }
        let Some(liberties) = two_liberties(position, stone) else { continue };
        let has_room = liberties.map(|point| liberties_after(position, point, owner, 3) == 3);
        for (index, point) in liberties.into_iter().enumerate() {
            let is_urgent = match owner == colour {
                true => has_room[index] && !has_room[1 - index],
                false => !has_room[1 - index] && position.self_atari(point, colour) == 0,
            };
            if is_urgent {
                moves.push(point);
            }
        }
    }
}
