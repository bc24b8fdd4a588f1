//! Points in rows, columns and straight lines. All of this needs a square lattice.

use henka_board::{Offset, Point, PointSet, Shape};
use rhai::Array;
use rhai::plugin::*;

use super::Points;
use crate::convert::{self, single};
use crate::sandbox::spend;
use crate::stage::{Reply, grid, grid_of, misuse, table};

fn each_run(stones: &PointSet, item: fn(PointSet) -> Dynamic) -> Reply<Array> {
    spend(stones.len() * 40);
    table(|table| {
        let (grid, position, mut runs) = (grid_of(table.board())?, table.position(), Array::new());
        for way in [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(x, y)| Offset::new(x, y)) {
            let mut rest = stones & &position.occupied();
            while let Some(from) = rest.first() {
                let is_alike = |at: &Point| position.at(*at) == position.at(from);
                let arm = |way| grid.ray(from, way).take_while(is_alike);
                let run: PointSet = arm(way).chain(arm(-way)).chain([from]).collect();
                rest -= &run;
                runs.push(item(run));
            }
        }
        Ok(runs)
    })
}

#[export_module(manifest)]
pub mod api {
    /// The points one step from these in a direction: `"up"`, or `[2, 1]` for two right and one up.
    #[rhai_fn(pure, return_raw)]
    pub fn step(points: &mut Points, direction: Dynamic) -> Reply<Points> {
        spend(points.0.len() / 4);
        grid(|grid| {
            let mut image = PointSet::new();
            grid.shift_into(&points.0, convert::offset(&direction)?, &mut image);
            Ok(Points(image))
        })
    }

    /// The points at any of these offsets, mirrored or turned: `[[2, 1]]` is a knight's move.
    #[rhai_fn(pure, return_raw)]
    pub fn leaps(points: &mut Points, offsets: Array) -> Reply<Points> {
        leaps_under(points, offsets, "all")
    }

    /// The points at any of these offsets, turned by a symmetry such as `"rotations"` or `"none"`.
    #[rhai_fn(name = "leaps", pure, return_raw)]
    pub fn leaps_under(points: &mut Points, offsets: Array, symmetry: &str) -> Reply<Points> {
        spend(offsets.len() * (offsets.len() + points.0.len()));
        grid(|grid| {
            let (mut image, mut done) = (PointSet::new(), smallvec::SmallVec::<[_; 32]>::new());
            let symmetry = convert::symmetry(symmetry)?;
            for offset in &offsets {
                for turned in symmetry.images(convert::offset(offset)?) {
                    if !done.contains(&turned) {
                        done.push(turned);
                        grid.shift_into(&points.0, turned, &mut image);
                    }
                }
            }
            Ok(Points(image))
        })
    }

    /// The points in a straight line from each of these, up to an edge or a hole.
    #[rhai_fn(pure, return_raw)]
    pub fn ray(points: &mut Points, direction: Dynamic) -> Reply<Points> {
        spend(points.0.len() * 8);
        grid(|grid| {
            let step = convert::offset(&direction)?;
            Ok(Points::from(points.0.iter().flat_map(|from| grid.ray(from, step))))
        })
    }

    /// The first stone in a straight line from each of these points.
    #[rhai_fn(pure, return_raw)]
    pub fn nearest(points: &mut Points, direction: Dynamic) -> Reply<Points> {
        spend(points.0.len() * 8);
        table(|table| {
            let (grid, step) = (grid_of(table.board())?, convert::offset(&direction)?);
            let first = |from| grid.ray(from, step).find(|at| table.position().at(*at).is_some());
            Ok(Points::from(points.0.iter().filter_map(first)))
        })
    }

    /// The points in the four straight lines from each of these, as far as the first stone in each.
    #[rhai_fn(get = "in_sight", pure, return_raw)]
    pub fn in_sight(points: &mut Points) -> Reply<Points> {
        spend(points.0.len() * 8);
        table(|table| {
            let (grid, mut seen) = (grid_of(table.board())?, PointSet::new());
            for (from, step) in points.0.iter().flat_map(|at| Offset::STRAIGHT.map(|by| (at, by))) {
                let mut ray = grid.ray(from, step).inspect(|at| _ = seen.insert(*at));
                ray.find(|at| table.position().at(*at).is_some());
            }
            Ok(Points(seen))
        })
    }

    /// The unbroken lines of one colour, straight or diagonal, through these stones, as an array.
    #[rhai_fn(get = "runs", pure, return_raw)]
    pub fn runs(stones: &mut Points) -> Reply<Array> {
        each_run(&stones.0, |run| Dynamic::from(Points(run)))
    }

    /// How many stones each of their `runs` has, as in `5 in game.played.run_lengths`.
    #[rhai_fn(get = "run_lengths", pure, return_raw)]
    pub fn run_lengths(stones: &mut Points) -> Reply<Array> {
        each_run(&stones.0, |run| (run.len() as i64).into())
    }

    /// These points and their images when the board is turned by a symmetry such as `"half-turn"`.
    #[rhai_fn(pure, return_raw)]
    pub fn mirrored(points: &mut Points, symmetry: &str) -> Reply<Points> {
        spend(points.0.len() * 2);
        grid(|grid| {
            // Offsets from the middle are doubled, since it may lie between points.
            let (right, top) = (grid.width() as i32 - 1, grid.height() as i32 - 1);
            let half = |twice: i32| usize::try_from(twice / 2).ok().filter(|_| twice % 2 == 0);
            let symmetry = convert::symmetry(symmetry)?;
            let images = points.0.iter().map(|at| grid.coordinates(at)).flat_map(|(x, y)| {
                symmetry.images(Offset::new(2 * x as i32 - right, 2 * y as i32 - top))
            });
            Ok(Points::from(
                images.filter_map(|to| grid.at(half(to.x + right)?, half(to.y + top)?)),
            ))
        })
    }

    /// Which line a single point is on, as players count: the outermost is 1.
    #[rhai_fn(get = "line", pure, return_raw)]
    pub fn line(point: &mut Points) -> Reply<i64> {
        grid(|grid| {
            let (column, row) = grid.coordinates(single(&point.0)?);
            Ok(grid.line_of(column, row) as i64)
        })
    }

    /// A single point's column, from 1.
    #[rhai_fn(get = "column", pure, return_raw)]
    pub fn column(point: &mut Points) -> Reply<i64> {
        grid(|grid| Ok(grid.coordinates(single(&point.0)?).0 as i64 + 1))
    }

    /// A single point's row, from 1.
    #[rhai_fn(get = "row", pure, return_raw)]
    pub fn row(point: &mut Points) -> Reply<i64> {
        grid(|grid| Ok(grid.coordinates(single(&point.0)?).1 as i64 + 1))
    }

    /// The shape that the points make.
    #[rhai_fn(get = "shape", pure, return_raw)]
    pub fn shape(points: &mut Points) -> Reply<Shape> {
        spend(points.0.len() * 2);
        grid(|grid| Shape::of(&points.0, grid).ok_or_else(|| misuse("no points make no shape")))
    }
}
