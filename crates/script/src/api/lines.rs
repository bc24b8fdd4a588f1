//! Points in rows, columns and straight lines. All of this needs a square lattice.

use henka_board::{Grid, Offset, Point, PointSet, Shape};
use henka_game::Context;
use smallvec::SmallVec;

use super::api;
use crate::convert;
use crate::sandbox::spend;
use crate::stage::grid_of;
use crate::stop::{Reply, misuse};
use crate::value::Value;

fn each_run(table: &Context, stones: &PointSet, item: fn(PointSet) -> Value) -> Reply<Vec<Value>> {
    spend(stones.len() * 40);
    let (grid, position, mut runs) = (grid_of(table.board())?, table.position(), Vec::new());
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
}

api!(
    /// The points one step from these in a direction: `"up"`, or `[2, 1]` for two right and one up.
    fn step(grid: &Grid, points: &PointSet, direction: &Value) -> Reply<PointSet> {
        spend(points.len() / 4);
        let mut image = PointSet::new();
        grid.shift_into(points, convert::offset(direction)?, &mut image);
        Ok(image)
    }

    /// The points at any of these offsets, mirrored or turned: `[[2, 1]]` is a knight's move.
    fn leaps(grid: &Grid, points: &PointSet, offsets: &[Value]) -> Reply<PointSet> {
        leaps_under(grid, points, offsets, "all")
    }

    /// The points at any of these offsets, turned by a symmetry such as `"rotations"` or `"none"`.
    #[call(leaps)]
    fn leaps_under(
        grid: &Grid,
        points: &PointSet,
        offsets: &[Value],
        symmetry: &str,
    ) -> Reply<PointSet> {
        spend(offsets.len() * (offsets.len() + points.len()));
        let (mut image, mut done) = (PointSet::new(), SmallVec::<[_; 32]>::new());
        let symmetry = convert::symmetry(symmetry)?;
        for offset in offsets {
            for turned in symmetry.images(convert::offset(offset)?) {
                if !done.contains(&turned) {
                    done.push(turned);
                    grid.shift_into(points, turned, &mut image);
                }
            }
        }
        Ok(image)
    }

    /// The points in a straight line from each of these, up to an edge or a hole.
    fn ray(grid: &Grid, points: &PointSet, direction: &Value) -> Reply<PointSet> {
        spend(points.len() * 8);
        let step = convert::offset(direction)?;
        Ok(points.iter().flat_map(|from| grid.ray(from, step)).collect())
    }

    /// The first stone in a straight line from each of these points.
    fn nearest(table: &Context, points: &PointSet, direction: &Value) -> Reply<PointSet> {
        spend(points.len() * 8);
        let (grid, step) = (grid_of(table.board())?, convert::offset(direction)?);
        let first = |from| grid.ray(from, step).find(|at| table.position().at(*at).is_some());
        Ok(points.iter().filter_map(first).collect())
    }

    /// The points in the four straight lines from each of these, as far as the first stone in each.
    #[get]
    fn in_sight(table: &Context, points: &PointSet) -> Reply<PointSet> {
        spend(points.len() * 8);
        let (grid, mut seen) = (grid_of(table.board())?, PointSet::new());
        for (from, step) in points.iter().flat_map(|at| Offset::STRAIGHT.map(|by| (at, by))) {
            let mut ray = grid.ray(from, step).inspect(|at| _ = seen.insert(*at));
            ray.find(|at| table.position().at(*at).is_some());
        }
        Ok(seen)
    }

    /// The unbroken lines of one colour, straight or diagonal, through these stones, as an array.
    #[get]
    fn runs(table: &Context, stones: &PointSet) -> Reply<Vec<Value>> {
        each_run(table, stones, Value::Points)
    }

    /// How many stones each of their `runs` has, as in `5 in game.played.run_lengths`.
    #[get]
    fn run_lengths(table: &Context, stones: &PointSet) -> Reply<Vec<Value>> {
        each_run(table, stones, |run| run.len().into())
    }

    /// These points and their images when the board is turned by a symmetry such as `"half-turn"`.
    fn mirrored(grid: &Grid, points: &PointSet, symmetry: &str) -> Reply<PointSet> {
        spend(points.len() * 2);
        let (symmetry, mut images) = (convert::symmetry(symmetry)?, PointSet::new());
        // Offsets from the middle are doubled, since it may lie between points.
        let half = |twice: i32| usize::try_from(twice / 2).ok().filter(|_| twice % 2 == 0);
        for point in points.iter() {
            let (grid, (x, y)) = (grid.lattice_of(point), grid.coordinates(point));
            let (right, top) = (grid.width() as i32 - 1, grid.height() as i32 - 1);
            for to in symmetry.images(Offset::new(2 * x as i32 - right, 2 * y as i32 - top)) {
                images.extend(
                    half(to.x + right).zip(half(to.y + top)).and_then(|(x, y)| grid.at(x, y)),
                );
            }
        }
        Ok(images)
    }

    /// Which line a single point is on, as players count: the outermost is 1.
    #[get]
    fn line(grid: &Grid, point: Point) -> usize {
        grid.line_at(point)
    }

    /// A single point's column, from 1.
    #[get]
    fn column(grid: &Grid, point: Point) -> usize {
        grid.coordinates(point).0 + 1
    }

    /// A single point's row, from 1.
    #[get]
    fn row(grid: &Grid, point: Point) -> usize {
        grid.coordinates(point).1 + 1
    }

    /// The shape that the points make.
    #[get]
    fn shape(grid: &Grid, points: &PointSet) -> Reply<Shape> {
        spend(points.len() * 2);
        Shape::of(points, grid).ok_or_else(|| misuse("no points make no shape"))
    }
);
