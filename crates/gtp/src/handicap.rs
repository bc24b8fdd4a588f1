//! The three ways to place a handicap: section 4.1 of the specification.

use henka_board::{Point, PointSet};

use crate::Engine;
use crate::protocol::{DONE, Failure, Outcome, exactly, int, vertex};

pub(crate) fn fixed(Engine { state, .. }: &mut Engine, args: &[String]) -> Outcome {
    let count = int(&exactly::<1>(args)?[0])?;
    state.check_empty()?;
    let stones = state.grid()?.handicap(count).map_err(|_| Failure::InvalidStones)?;
    state.place_handicap(&stones)?;
    Ok(state.names(&stones))
}

/// As many as there are fixed points for, and then each as far from the others as it can be.
pub(crate) fn place_free(Engine { state, .. }: &mut Engine, args: &[String]) -> Outcome {
    let count = int(&exactly::<1>(args)?[0])?;
    state.check_empty()?;
    let (board, grid) = (state.game().board().clone(), state.grid()?);
    if !(2..board.len()).contains(&count) {
        return Err(Failure::InvalidStones);
    }
    let mut stones =
        (2..=count.min(9)).rev().find_map(|n| grid.handicap(n).ok()).unwrap_or_default();
    let room = |point: Point, stones: &PointSet| {
        let (x, y) = grid.coordinates(point);
        let gaps = stones.iter().map(|stone| grid.coordinates(stone));
        let gaps = gaps.map(|(a, b)| x.abs_diff(a).pow(2) + y.abs_diff(b).pow(2));
        let to_edge = x.min(y).min(grid.width() - 1 - x).min(grid.height() - 1 - y);
        gaps.chain([2 * to_edge * to_edge]).min()
    };
    while stones.len() < count {
        let best = (board.all() - &stones).iter().max_by_key(|point| room(*point, &stones));
        stones.extend(best);
    }
    state.place_handicap(&stones)?;
    Ok(state.names(&stones))
}

pub(crate) fn set_free(Engine { state, .. }: &mut Engine, args: &[String]) -> Outcome {
    let vertices = args.iter().map(|word| vertex(word)).collect::<Outcome<Vec<_>>>()?;
    state.check_empty()?;
    let board = state.game().board();
    let stones: PointSet =
        vertices.iter().flatten().filter_map(|it| board.point(it).ok()).collect();
    if stones.len() < args.len() || !(2..board.len()).contains(&stones.len()) {
        return Err(Failure::BadVertexList);
    }
    state.place_handicap(&stones)?;
    DONE
}
