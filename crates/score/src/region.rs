//! Regions: connected empty points, which belong to a colour if they touch no other.

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour, Colours, Position};
use smallvec::SmallVec;

/// The colours that have stones on the board and can be played.
pub(crate) fn players(position: &Position) -> impl Iterator<Item = Colour> + '_ {
    Colour::ALL.into_iter().filter(|c| c.plays() && !position.stones_of(*c).is_empty())
}

/// The stones of all the colours that can be played.
pub(crate) fn played_stones(position: &Position) -> PointSet {
    let mut stones = PointSet::new();
    players(position).for_each(|colour| stones |= position.stones_of(colour));
    stones
}

/// The colours that take part: those on the board, and Black and White if that is not two.
pub(crate) fn rivals(position: &Position) -> Colours {
    let mut rivals = Colours::first(if players(position).count() < 2 { 2 } else { 0 });
    players(position).for_each(|colour| rivals.insert(colour));
    rivals
}

/// The position with some stones lifted.
pub(crate) fn without(position: &Position, stones: &PointSet) -> Position {
    let mut rest = position.clone();
    rest.remove(stones);
    rest
}

/// The connected parts of some empty points and some whole chains. An empty point connects all that
/// is next to it, but two stones connect only in a chain, which need not follow their liberties.
pub(crate) fn parts(position: &Position, points: &PointSet) -> Vec<PointSet> {
    let board = position.board();
    if position.has_ordinary_chains() {
        return board.components(points).collect();
    }
    let (empty, mut rest, mut parts) = (points & &position.empty(), points.clone(), Vec::new());
    while let Some(first) = rest.first() {
        let (mut part, mut front) = (PointSet::new(), PointSet::of(first));
        while !front.is_empty() {
            front |= &position.chains_at(&front);
            part |= &front;
            let beside = &board.around(&(&front & &empty)) | &(&board.around(&front) & &empty);
            front = &(&beside & points) - &part;
        }
        rest -= &part;
        parts.push(&part & points);
    }
    parts
}

/// Each colour's stones and the regions that touch it alone, with every stone alive.
///
/// This is [`count`](crate::count) by [`Method::Area`](crate::Method::Area), made quick for the
/// end of a playout. It allocates nothing on boards up to 19x19.
pub fn area(position: &Position) -> ByColour<i32> {
    let mut area = ByColour::default();
    for colour in players(position) {
        area[colour] = position.stones_of(colour).len() as i32;
    }
    if area != ByColour::default() {
        visit_owned(position, |owner, region| area[owner] += region.len() as i32);
    }
    area
}

/// The empty points that each colour surrounds.
pub(crate) fn surrounded(position: &Position) -> ByColour<PointSet> {
    let mut surrounded = ByColour::<PointSet>::default();
    visit_owned(position, |owner, region| surrounded[owner].extend(region.iter().copied()));
    surrounded
}

#[inline]
fn visit_owned(position: &Position, mut visit: impl FnMut(Colour, &[Point])) {
    const PLAYING: u8 = (1 << Colour::MOST_PLAYING) - 1;
    let board = position.board();
    let mut seen = PointSet::new();
    let mut region = SmallVec::<[Point; 512]>::new();
    for &start in position.empty_points() {
        if !seen.insert(start) {
            continue;
        }
        region.clear();
        region.push(start);
        let (mut touched, mut done) = (0u8, 0);
        while let Some(&point) = region.get(done) {
            done += 1;
            for &next in board.neighbours(point) {
                match position.at(next) {
                    Some(colour) => touched |= 1 << colour as u8,
                    None if seen.insert(next) => region.push(next),
                    None => {}
                }
            }
        }
        touched &= PLAYING;
        if touched.is_power_of_two() {
            visit(Colour::ALL[touched.trailing_zeros() as usize], &region);
        }
    }
}
