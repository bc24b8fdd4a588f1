//! The start of a game: the handicap, however it is given, and who moves first.

use henka_board::Board;
use henka_stones::Colour;

use crate::error::Warnings;
use crate::tree::Property;
use crate::value::Size;
use crate::{Setup, Spot, Step};

/// Reads `HA`, and mends the steps where they do not give its stones as the specification asks.
pub(crate) fn settle(
    property: &Property<'_>,
    size: Size,
    steps: &mut Vec<Step>,
    warnings: &mut Warnings,
) -> usize {
    let mut warn = |outcome| warnings.add(property.line, format_args!("`{property}` {outcome}"));
    let text = property.compact();
    let digits = text.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    let count = match digits.parse() {
        // Servers write 1 for a game in which Black starts without komi.
        Ok(0 | 1) => return 0,
        Ok(count) if count < size.width * size.height => count,
        _ => {
            warn("is not a handicap and is left out");
            return 0;
        }
    };
    if let Some(fault) = mend(count, size, steps) {
        warn(fault);
    }
    count
}

/// Sees that the steps give the stones of a handicap, and says what was amiss if they did not.
pub(crate) fn mend(count: usize, size: Size, steps: &mut Vec<Step>) -> Option<&'static str> {
    if opening(steps).any(|setup| !setup.black.is_empty()) {
        return None;
    }
    let start = opening(steps).count();
    let is_black_stone =
        |step: &&Step| matches!(step, Step::Move { colour: Colour::Black, point: Some(_), .. });
    let played = steps[start..].iter().take(count).take_while(is_black_stone).count();
    if played > 1 {
        // The stones stay the moves that they were written as, and none of them is out of turn.
        let again = |stone: &Step| [stone.clone(), Step::Setup(turn(Colour::Black))];
        let stones: Vec<Step> = steps[start..start + played - 1].iter().flat_map(again).collect();
        steps.splice(start..start + played - 1, stones);
    } else if first_colour(steps) == Some(Colour::White) && put_fixed(count, size, steps) {
        return Some("comes without its stones; they are put on the usual points");
    }
    (played == 0).then_some("comes without its stones")
}

/// Starts the game with stones on GTP's fixed points, and says whether the board has such points.
pub(crate) fn put_fixed(count: usize, size: Size, steps: &mut Vec<Step>) -> bool {
    let Some(black) = fixed_points(size, count) else { return false };
    steps.insert(0, Step::Setup(Setup { black, ..Setup::default() }));
    true
}

/// Says who starts from a set-up position, since few files do.
pub(crate) fn name_first_colour(steps: &mut [Step], handicap: usize) {
    let first = first_colour(steps).or((handicap > 0).then_some(Colour::White));
    let is_named = opening(steps).any(|setup| setup.to_move.is_some());
    let last = opening(steps).count().saturating_sub(1);
    if !is_named && let Some(Step::Setup(setup)) = steps.get_mut(last) {
        setup.to_move = first;
    }
}

/// The setups before the first move.
fn opening(steps: &[Step]) -> impl Iterator<Item = &Setup> {
    steps.iter().map_while(|step| match step {
        Step::Setup(setup) => Some(setup),
        Step::Move { .. } => None,
    })
}

/// Who makes the first move or, if there is none, is to make it.
fn first_colour(steps: &[Step]) -> Option<Colour> {
    match steps.get(opening(steps).count()) {
        Some(Step::Move { colour, .. }) => Some(*colour),
        _ => opening(steps).filter_map(|setup| setup.to_move).last(),
    }
}

fn turn(colour: Colour) -> Setup {
    Setup { to_move: Some(colour), ..Setup::default() }
}

fn fixed_points(size: Size, count: usize) -> Option<Vec<Spot>> {
    let board = Board::rectangle(size.width, size.height).ok()?;
    let grid = board.grid()?;
    let mut spots: Vec<Spot> =
        grid.handicap(count).ok()?.iter().map(|p| grid.coordinates(p)).collect();
    spots.sort_unstable();
    Some(spots)
}
