//! Changing a board's graph in play.

use std::sync::Arc;

use henka_board::{Board, Edit, Point, PointSet};

use super::{Pipeline, stones};
use crate::Halt;
use crate::refusal::{Flow, misuse};
use crate::state::BoardState;

/// The most changes that one board's graph can have had.
const MAX_EDITS: usize = 10_000;

/// A graph after some edits.
pub(super) fn edited(graph: &Arc<Board>, edits: &[Edit]) -> Flow<Arc<Board>> {
    let edit = |graph: Arc<Board>, edit| graph.edited(edit).map(Arc::new);
    edits.iter().try_fold(graph.clone(), edit).map_err(|error| Halt::Misuse(error.to_string()))
}

/// The edits with which another leg begins. Points that play has added are missing in it, but keep
/// their numbers, since earlier events name them.
pub(super) fn for_next_leg(board: &BoardState, described: &Board) -> Vec<Edit> {
    let mut edits: Vec<_> =
        board.edits.iter().filter(|it| matches!(it, Edit::Add(..))).cloned().collect();
    let added: PointSet = (described.len()..board.position.board().len()).map(Point::new).collect();
    edits.extend((!added.is_empty()).then_some(Edit::Remove(added)));
    edits
}

/// Makes one change, which starts the ko history afresh.
pub(super) fn edit(game: &mut Pipeline, board: usize, edit: Edit) -> Flow {
    let mut edits = game.state.board(board).edits.clone();
    if edits.len() == MAX_EDITS {
        return misuse(format!("a board can be changed at most {MAX_EDITS} times"));
    }
    let graph = edited(game.state.graph(board), std::slice::from_ref(&edit))?;
    edits.push(edit);
    rewire(game, board, graph, edits);
    game.state.start_ko_afresh(board);
    Ok(())
}

/// Gives a board the graph that the rules now describe, with the changes that play has made.
pub(super) fn follow_rules(game: &mut Pipeline, board: usize) -> Flow {
    let edits = game.state.board(board).edits.clone();
    rewire(game, board, edited(&game.stack.graph, &edits)?, edits);
    Ok(())
}

/// Stones on points that go are nobody's prisoners.
fn rewire(game: &mut Pipeline, board: usize, graph: Arc<Board>, edits: Vec<Edit>) {
    let gone = game.state.graph(board).all() - graph.all();
    if !gone.is_empty() {
        stones::remove(game, board, &gone);
        game.state.progress_mut(board).last.played -= &gone;
        game.report(|visibility, _| visibility.points_went(board, &gone));
    }
    game.state.rewire(board, graph, edits);
    game.agenda.playable = None;
}
