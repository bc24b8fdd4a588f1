//! Going through a set of points with a function of the script's.

use rhai::plugin::*;
use rhai::{Array, FnPtr};

use super::Points;
use crate::convert::expected;
use crate::sandbox::spend;
use crate::stage::{Reply, raise};

#[export_module(manifest)]
pub mod api {
    /// Those that pass a test: `game.empty.filter(|point| point.row == point.column)`.
    #[rhai_fn(return_raw)]
    pub fn filter(call: NativeCallContext, points: Points, test: FnPtr) -> Reply<Points> {
        let mut passed = Vec::new();
        for point in points.0.iter() {
            let answer = test.call_raw(&call, None, [Dynamic::from(Points::of(point))])?;
            if answer.as_bool().map_err(|_| raise(expected("true or false", &answer)))? {
                passed.push(point);
            }
        }
        Ok(Points::from(passed))
    }

    /// Whether any of them passes a test.
    #[rhai_fn(return_raw)]
    pub fn some(call: NativeCallContext, points: Points, test: FnPtr) -> Reply<bool> {
        Ok(!filter(call, points, test)?.0.is_empty())
    }

    /// Whether all of them pass a test.
    #[rhai_fn(return_raw)]
    pub fn all(call: NativeCallContext, points: Points, test: FnPtr) -> Reply<bool> {
        Ok(filter(call, points.clone(), test)? == points)
    }

    /// The single points in the board's order, to sort, shuffle or pick by number.
    pub fn to_array(points: Points) -> Array {
        spend(points.0.len() * 2);
        points.0.iter().map(|point| Dynamic::from(Points::of(point))).collect()
    }
}
