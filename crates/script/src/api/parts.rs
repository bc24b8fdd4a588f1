//! Several boards under one turn order, which are the parts of one graph.

use henka_board::{Board, Part, PointSet};
use henka_game::Context;
use henka_stones::{Colour, scramble};

use super::api;
use super::defining::MAX_BOARDS;
use crate::convert::expected;
use crate::sandbox::spend;
use crate::stage::{Defining, sweep};
use crate::stop::{Reply, misuse};
use crate::value::Value;

fn each_part(board: &Board) -> Vec<PointSet> {
    sweep(board, 1);
    match board.parts() {
        [] => vec![board.all().clone()],
        parts => parts.iter().map(Part::points).map(|points| &points & board.all()).collect(),
    }
}

fn index_of(part: &PointSet, board: &Board) -> Reply<usize> {
    let first = part.first().ok_or_else(|| misuse("no points are on no board"))?;
    Ok(board.part_of(first))
}

api!(
    /// Lays boards of these sizes side by side under one turn order, in place of the option `size`.
    /// They are the `parts` of one board, with points such as `3:C3`, and each has its komi.
    fn side_by_side(rule: &mut Defining, sizes: &[Value]) -> Reply {
        if !(1..=MAX_BOARDS).contains(&sizes.len()) {
            let why = format!("there can be 1 to {MAX_BOARDS} boards, not {}", sizes.len());
            return Err(henka_game::Refusal::bad_input(why).into());
        }
        let size = |value: &Value| match value {
            Value::Whole(_) | Value::Text(_) => Ok(value.to_string()),
            _ => Err(expected("a size, such as 9 or \"13x9\"", value)),
        };
        rule.declaration.sizes = sizes.iter().map(size).collect::<Reply<_>>()?;
        rule.declaration.dropped.push("size".to_owned());
        Ok(())
    }

    /// The points of each of the boards that lie side by side, as an array. Otherwise there is one.
    #[get]
    fn parts(board: &Board) -> Vec<PointSet> {
        each_part(board)
    }

    /// The place in `board.parts`, from 0, of the board that the first of these points is on.
    #[get]
    fn part_index(graph: &Board, points: &PointSet) -> Reply<usize> {
        index_of(points, graph)
    }

    /// A colour's score on one of `board.parts` alone, with that board's komi and without awards.
    #[call(score_of)]
    fn score_on_part(game: &Context, colour: Colour, part: &PointSet) -> Reply<f64> {
        sweep(game.board(), 16);
        Ok(game.score_on_part(colour, index_of(part, game.board())?))
    }

    /// Adds to the prisoners that a colour holds from one of `board.parts`, or spends some.
    #[call(add_prisoners)]
    fn add_prisoners_on_part(
        game: &mut Context,
        colour: Colour,
        count: i64,
        part: &PointSet,
    ) -> Reply {
        let count = count.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        game.add_prisoners_on_part(colour, count, index_of(part, game.board())?)
    }

    /// A number that stands for the stones on some points.
    fn fingerprint_of(game: &Context, points: &PointSet) -> i64 {
        spend(points.len() / 4);
        let (position, mut hash) = (game.position(), 0);
        for colour in Colour::ALL.into_iter().filter(|it| !position.stones_of(*it).is_empty()) {
            for stone in (points & position.stones_of(colour)).iter() {
                let further = u64::from(position.further_colours(stone).bits());
                hash ^= scramble((stone.index() as u64) << 16 | further << 8 | colour as u64);
            }
        }
        hash as i64
    }
);
