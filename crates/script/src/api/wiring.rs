//! Edges of each kind, and changing the graph in play.

use henka_board::{Board, Edge, Edit, Place, Point, PointSet};
use henka_game::Context;

use super::api;
use crate::convert;
use crate::sandbox::spend;
use crate::stage::{Drafting, from_board, grid_of, sweep};
use crate::stop::Reply;
use crate::value::Value;

const KINDS: [(&str, Edge); 4] = [
    ("line", Edge::LINE),
    ("undrawn", Edge::UNDRAWN),
    ("link", Edge::LINK),
    ("liberty", Edge { links: false, ..Edge::UNDRAWN }),
];

fn edge(kind: &str) -> Reply<Edge> {
    convert::named("kind of edge", kind, &KINDS)
}

fn end(value: &Value, graph: &Board) -> Reply<Point> {
    convert::single(&convert::points(value, graph)?)
}

/// Each point with the one that is a step from it in a direction.
fn pairs_along(board: &mut Drafting, direction: &Value) -> Reply<Vec<(Point, Point)>> {
    let (graph, by) = (board.draft(), convert::offset(direction)?);
    let grid = grid_of(graph)?;
    sweep(graph, 8);
    let pairs = graph.points().filter_map(|from| Some((from, grid.step(from, by)?)));
    Ok(pairs.filter(|(from, to)| from != to).collect())
}

/// Every edit builds the graph and its chains again.
fn edit(game: &mut Context, edit: Edit) -> Reply {
    spend(game.board().len());
    game.edit_board(edit)
}

api!(
    /// Joins two points by a kind of edge: a `"line"` as in go, one that is `"undrawn"`, a `"link"`
    /// that makes stones one chain but gives no liberty, or a `"liberty"` that does the reverse.
    #[call(join)]
    fn join_by(board: &mut Drafting, a: &Value, b: &Value, kind: &str) -> Reply {
        let (a, b) = (super::building::end(board, a)?, super::building::end(board, b)?);
        board.builder().join_by(a, b, edge(kind)?).map_err(from_board)
    }

    /// Joins every point to the one that is a step from it in a direction, by a kind of edge.
    fn join_along(board: &mut Drafting, direction: &Value, kind: &str) -> Reply {
        let (mut pairs, edge) = (pairs_along(board, direction)?.into_iter(), edge(kind)?);
        pairs.try_for_each(|(a, b)| board.builder().join_by(a, b, edge)).map_err(from_board)
    }

    /// Keeps the stones on two neighbours from being one chain. The edge still gives a liberty.
    fn unlink(board: &mut Drafting, a: &Value, b: &Value) -> Reply {
        let (a, b) = (end(a, board.draft())?, end(b, board.draft())?);
        board.builder().unlink(a, b);
        Ok(())
    }

    /// Unlinks every point from the one that is a step from it in a direction.
    fn unlink_along(board: &mut Drafting, direction: &Value) -> Reply {
        let pairs = pairs_along(board, direction)?;
        pairs.into_iter().for_each(|(a, b)| board.builder().unlink(a, b));
        Ok(())
    }

    /// Makes two points neighbours. Like every change of the board in play, that starts the ko
    /// history afresh, and takes off as nobody's prisoners the chains that it leaves no liberty.
    #[call(join)]
    fn join_in_play(game: &mut Context, a: &Value, b: &Value) -> Reply {
        join_in_play_by(game, a, b, "line")
    }

    /// Joins two points by a kind of edge, as `board.join` does before the game.
    #[call(join)]
    fn join_in_play_by(game: &mut Context, a: &Value, b: &Value, kind: &str) -> Reply {
        let change = Edit::Join(end(a, game.board())?, end(b, game.board())?, edge(kind)?);
        edit(game, change)
    }

    /// Takes away the edge between two points.
    #[call(cut)]
    fn cut_in_play(game: &mut Context, a: &Value, b: &Value) -> Reply {
        let change = Edit::Cut(end(a, game.board())?, end(b, game.board())?);
        edit(game, change)
    }

    /// Takes points off the board, and their stones as nobody's prisoners. One point must be left.
    fn remove_points(game: &mut Context, at: &Value) -> Reply {
        let gone = convert::points(at, game.board())?;
        if gone.is_empty() { Ok(()) } else { edit(game, Edit::Remove(gone)) }
    }

    /// Brings `missing` points back, empty and with the edges that they had.
    fn restore_points(game: &mut Context, points: &PointSet) -> Reply {
        let back = points & &game.board().missing();
        if back.is_empty() { Ok(()) } else { edit(game, Edit::Restore(back)) }
    }

    /// Adds a point with no edges, to be drawn at `x` to the right and `y` up, where A1 of a
    /// lattice is at 0, 0. A board that gains a point no longer has rows and columns.
    fn add_point(game: &mut Context, name: &str, x: &Value, y: &Value) -> Reply<Point> {
        let place = Place { x: convert::number(x)? as f32, y: convert::number(y)? as f32 };
        edit(game, Edit::Add(name.to_owned(), place))?;
        game.board().point(name).map_err(from_board)
    }

    /// The points that have been taken away in play, and can come back.
    #[get]
    fn missing(board: &Board) -> PointSet {
        sweep(board, 1);
        board.missing()
    }

    /// The `missing` points that would be neighbours of some points if they came back.
    fn missing_beside(board: &Board, points: &PointSet) -> PointSet {
        spend(board.len());
        board.missing_beside(points)
    }
);
