//! Going through a set of points with a function of the script's.

use henka_board::{Point, PointSet};

use super::{Callback, api};
use crate::convert::expected;
use crate::sandbox::spend;
use crate::stage::Stage;
use crate::stop::Flow;
use crate::value::{Scratch, Value};

api!(
    /// Those that pass a test: `game.empty.filter(|point| point.row == point.column)`.
    fn filter(stage: &mut Stage, points: &PointSet, test: Callback) -> Flow<PointSet> {
        let (mut passed, mut answer) = (PointSet::new(), Scratch::default());
        for point in points.iter() {
            test(stage, point, &mut answer)?;
            match *answer {
                Value::Flag(true) => passed |= &PointSet::of(point),
                Value::Flag(false) => {}
                _ => return Err(expected("true or false", &answer).into()),
            }
        }
        Ok(passed)
    }

    /// Whether any of them passes a test.
    fn some(stage: &mut Stage, points: &PointSet, test: Callback) -> Flow<bool> {
        Ok(!filter(stage, points, test)?.is_empty())
    }

    /// Whether all of them pass a test.
    fn all(stage: &mut Stage, points: &PointSet, test: Callback) -> Flow<bool> {
        Ok(filter(stage, points, test)? == *points)
    }

    /// The single points in the board's order, to sort, shuffle or pick by number.
    fn to_array(points: &PointSet) -> Vec<Point> {
        spend(points.len() * 2);
        points.iter().collect()
    }
);
