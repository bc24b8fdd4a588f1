//! Every way in which stones come and go outside a landing. Each is reported, so that no rule need
//! think of secrecy.

use henka_board::{BoardError, Point, PointSet};
use henka_stones::{Colour, Colours, Position};
use smallvec::SmallVec;

use super::Pipeline;
use crate::refusal::Flow;
use crate::{Halt, Refusal};

/// After so many changes it is quicker to ask first whether any chain at all lacks a liberty.
const MANY_CHANGES: usize = 64;

/// Refuses a point on which no stone can be put.
#[inline]
pub(super) fn check_free(position: &Position, point: Point) -> Flow {
    let graph = position.board();
    if !graph.all().contains(point) {
        let missing = BoardError::Missing(graph.name(point).to_owned());
        return Err(Refusal::forbidden(missing).into());
    }
    if position.at(point).is_some() { Err(Halt::Occupied(point)) } else { Ok(()) }
}

pub(super) fn put(game: &mut Pipeline, board: usize, colour: Colour, points: &PointSet) {
    let position = game.state.position_mut(board);
    points.iter().for_each(|point| position.place(point, colour));
    if !points.is_empty() {
        game.report(|visibility, state| visibility.placed(state, board, colour, points));
    }
}

/// Takes stones off, as nobody's prisoners.
pub(super) fn remove(game: &mut Pipeline, board: usize, points: &PointSet) {
    take_off(game, board, points, false);
}

/// Takes stones off as the mover's prisoners, and the mover's own as the opponent's.
pub(super) fn capture(game: &mut Pipeline, board: usize, points: &PointSet) {
    take_off(game, board, points, true);
}

/// Some colours in the order in which their losses are told: the mover's prisoners come first.
fn mover_last(mut colours: Colours, mover: Colour) -> impl Iterator<Item = Colour> {
    let own = colours.contains(mover).then_some(mover);
    colours.remove(mover);
    colours.iter().chain(own)
}

fn take_off(game: &mut Pipeline, board: usize, points: &PointSet, as_prisoners: bool) {
    let owners = points.iter().filter_map(|point| game.state.position(board).at(point)).collect();
    for owner in mover_last(owners, game.state.progress(board).last.colour) {
        let stones = points & game.state.position(board).stones_of(owner);
        let taker = as_prisoners.then(|| taker(game, board, &stones, owner));
        let (position, progress) = game.state.play_mut(board);
        position.remove(&stones);
        if as_prisoners {
            stones.iter().for_each(|stone| progress.last.captured.push((stone, owner)));
        }
        book_loss(game, board, &stones, owner, taker);
    }
}

/// Does the rest for the stones that the position has just captured by itself.
#[inline]
pub(super) fn book_captures(game: &mut Pipeline, board: usize, taker: Colour) {
    let state = game.state.board(board);
    let is_bare = state.markings.marks.is_empty()
        && state.columns.is_empty()
        && state.markings.prisoners_by_part.is_empty();
    if is_bare && !game.listener.is_referee() {
        let progress = game.state.progress_mut(board);
        progress.prisoners[taker] += progress.last.captured.len() as u32;
        return;
    }
    let captured = state.progress.last.captured.clone();
    for owner in captured.iter().map(|it| it.1).collect::<Colours>().iter() {
        let stones = captured.iter().filter(|it| it.1 == owner).map(|it| it.0).collect();
        book_loss(game, board, &stones, owner, Some(taker));
    }
}

/// Counts, forgets and reports stones of one colour that have left the board.
fn book_loss(
    game: &mut Pipeline,
    board: usize,
    stones: &PointSet,
    owner: Colour,
    taker: Option<Colour>,
) {
    game.state.forget_stones(board, stones);
    if let Some(taker) = taker {
        game.state.progress_mut(board).prisoners[taker] += stones.len() as u32;
        if !game.state.graph(board).parts().is_empty() {
            let parts: Vec<_> = stones
                .iter()
                .filter_map(|it| game.state.graph(board).part_of(it).checked_sub(1))
                .collect();
            let later = &mut game.state.markings_mut(board).prisoners_by_part;
            parts.into_iter().for_each(|part| later[part][taker] += 1);
        }
    }
    game.report(|visibility, _| visibility.lost(board, stones, owner, taker));
}

/// Whose prisoners some stones become. Where stones go down together, that is the colour of a new
/// one beside them.
fn taker(game: &Pipeline, board: usize, stones: &PointSet, owner: Colour) -> Colour {
    let (position, last) = (game.state.position(board), &game.state.progress(board).last);
    let is_other = |colour: &Colour| *colour != owner && colour.plays();
    let taker = match game.agenda.together {
        true => {
            let beside = &position.board().around(stones) & &last.played;
            beside.iter().filter_map(|stone| position.at(stone)).find(is_other)
        }
        false => Some(last.colour).filter(is_other),
    };
    taker.unwrap_or_else(|| game.state.opponent(owner))
}

/// The chains that can die and have no liberty, at or beside any point that this move has filled.
pub(super) fn smothered_by_move(
    game: &Pipeline,
    board: usize,
    wanted: impl Fn(Colour) -> bool,
) -> PointSet {
    let (position, mut chains) = (game.state.position(board), PointSet::new());
    let changes = position.changes().get(game.agenda.move_start..).unwrap_or_default();
    let filled = changes.iter().filter(|change| change.placed).map(|change| change.point);
    if !position.mixed().is_empty() {
        let smothered = position.smothered_chains_near(&filled.collect());
        let last = &game.state.progress(board).last;
        // A chain in a further colour of the mover's new stone is the mover's own.
        let new = &last.played & position.stones_of(last.colour);
        let owner =
            |it: &(Colour, PointSet)| if it.1.intersects(&new) { last.colour } else { it.0 };
        smothered.iter().filter(|it| wanted(owner(it))).for_each(|it| chains |= &it.1);
    } else if changes.len() < MANY_CHANGES || !position.smothered().is_empty() {
        for stone in filled.flat_map(|point| position.smothered_near(point)) {
            if position.at(stone).is_some_and(&wanted) && !chains.contains(stone) {
                chains.extend(position.chain(stone));
            }
        }
    }
    game.state.board(board).spare_immortal(chains)
}

pub(super) fn capture_as_in_go(game: &mut Pipeline, board: usize) {
    let mover = game.state.progress(board).last.colour;
    let smothered = smothered_by_move(game, board, |colour| colour != mover);
    if !smothered.is_empty() {
        capture(game, board, &smothered);
    }
}

/// Takes off, as nobody's prisoners, every chain that a change of the rules or the graph has
/// smothered.
pub(super) fn sweep(game: &mut Pipeline, board: usize) {
    remove(game, board, &game.state.board(board).without_liberty());
}

/// Turns stones to a colour. Their marks and their further colours are lost.
pub(super) fn recolour(game: &mut Pipeline, board: usize, points: &PointSet, colour: Colour) {
    let owners: Colours =
        points.iter().filter_map(|it| game.state.position(board).at(it)).collect();
    for owner in owners.iter().filter(|owner| *owner != colour) {
        let stones = points & game.state.position(board).stones_of(owner);
        let position = game.state.position_mut(board);
        position.remove(&stones);
        stones.iter().for_each(|stone| position.place(stone, colour));
        if game.state.board(board).markings.marks.iter().any(|(at, _)| stones.contains(*at)) {
            game.state.markings_mut(board).marks.retain(|(at, _)| !stones.contains(*at));
        }
        game.report(|visibility, state| {
            visibility.recoloured(state, board, &stones, owner, colour)
        });
    }
}

/// Gives stones further colours.
pub(super) fn add_colours(game: &mut Pipeline, board: usize, points: &PointSet, colours: Colours) {
    let position = game.state.position_mut(board);
    for stone in points.iter() {
        if let Some(colour) = position.at(stone) {
            let further = position.further_colours(stone) | colours;
            position.remove(&PointSet::of(stone));
            position.place_mixed(stone, colour, further);
        }
    }
}

/// Where a stone comes from and goes to, and its colours.
pub(crate) type Journey = (Point, Point, Colour, Colours);

/// Moves stones, all at once and with all that they bear. Each must end on a point that is free.
pub(super) fn carry(
    game: &mut Pipeline,
    board: usize,
    steps: &[(Point, Point)],
) -> Flow<SmallVec<[Journey; 4]>> {
    let (position, progress) = game.state.play_mut(board);
    let (mut moving, mut lifted) = (SmallVec::with_capacity(steps.len()), PointSet::new());
    for &(from, to) in steps.iter().filter(|(from, to)| from != to) {
        if let Some(colour) = position.at(from) {
            moving.push((from, to, colour, position.further_colours(from)));
            lifted.insert(from);
        }
    }
    position.remove(&lifted);
    for &(_, to, colour, further) in &moving {
        check_free(position, to)?;
        position.place_mixed(to, colour, further);
    }
    let moved = |at: Point| moving.iter().find(|it: &&Journey| it.0 == at).map_or(at, |it| it.1);
    if progress.last.played.intersects(&lifted) {
        progress.last.played = progress.last.played.iter().map(moved).collect();
    }
    if !game.state.board(board).markings.marks.is_empty() {
        game.state.markings_mut(board).marks.iter_mut().for_each(|(at, _)| *at = moved(*at));
    }
    if !game.state.board(board).columns.is_empty() {
        let baggage: Vec<_> =
            moving.iter().map(|it| (it.1, game.state.take_values(board, it.0))).collect();
        baggage.into_iter().for_each(|(to, values)| game.state.put_values(board, to, values));
    }
    Ok(moving)
}
