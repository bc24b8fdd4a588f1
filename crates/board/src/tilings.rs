//! Regular arrangements of points other than the square lattice.
//!
//! The tilings are named as a go board is: a letter for the upright line through a point, and a
//! number for its row, from the bottom.

use std::collections::BTreeMap;

use crate::{BoardError, Builder, MAX_EDGES, MAX_POINTS, Place, PointSet, column_name, levels};

/// The height of an equilateral triangle whose side is 1.
const TRIANGLE_HEIGHT: f32 = 0.866_025_4;
/// Coordinates that differ by less than this differ only by rounding.
const SAME_PLACE: f32 = 0.02;

impl Builder {
    /// A hexagon of honeycomb cells, with a point at each cell's corner. Its rows zigzag.
    pub fn honeycomb(cells_a_side: usize) -> Result<Self, BoardError> {
        let side = checked(cells_a_side, |side| 6 * side * side)?;
        let points = (0..2 * side).flat_map(|row| {
            let indent = row.abs_diff(side) - usize::from(row < side);
            (indent..4 * side - 1 - indent).map(move |column| {
                let raised = (column + row + side) % 2 == 1;
                let y = 1.5 * row as f32 + if raised { 0.5 } else { 0.0 };
                ((column, row), Place { x: TRIANGLE_HEIGHT * column as f32, y })
            })
        });
        Self::tiling(points)
    }

    /// A hexagon cut into triangles. Each row has a point in every second column.
    pub fn triangles(points_a_side: usize) -> Result<Self, BoardError> {
        let side = checked(points_a_side, |side| 3 * side * (side - 1) + 1)?;
        let points = (0..2 * side - 1).flat_map(|row| {
            let indent = row.abs_diff(side - 1);
            (indent..4 * side - 3 - indent).step_by(2).map(move |column| {
                ((column, row), Place { x: 0.5 * column as f32, y: TRIANGLE_HEIGHT * row as f32 })
            })
        });
        Self::tiling(points)
    }

    /// Regular polygons round some centres, each with sides of 1 and a corner at the top. Corners
    /// that meet are one point.
    pub fn polygons(corners: usize, centres: &[Place]) -> Result<Self, BoardError> {
        if corners.saturating_mul(centres.len()) > MAX_EDGES {
            return Err(BoardError::TooManyEdges);
        }
        let corner = |radius, n: usize| Place::polar(radius, n as f32 / corners as f32);
        let radius = 1.0 / corner(1.0, 0).distance(corner(1.0, 1));
        let outline = |centre: &Place| {
            let centre = *centre;
            (0..corners).map(move |n| centre + corner(radius, n))
        };
        let places: Vec<Place> = centres.iter().flat_map(outline).collect();
        let ranks = |axis: fn(&Place) -> f32| {
            levels(&places.iter().map(axis).collect::<Vec<_>>(), SAME_PLACE)
        };
        let cells: Vec<_> = ranks(|at| at.y).into_iter().zip(ranks(|at| at.x)).collect();
        let (mut builder, mut laid) = (Self::new(), BTreeMap::new());
        for (&(row, column), place) in cells.iter().zip(places).collect::<BTreeMap<_, _>>() {
            laid.insert((row, column), builder.point(&name(column, row), Some(place))?);
        }
        for polygon in cells.chunks(corners.max(1)) {
            for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                builder.join(laid[a], laid[b])?;
            }
        }
        Ok(builder)
    }

    /// Adds points evenly round the origin, not yet joined, named `prefix` and 1, 2, 3 and so
    /// on. They go clockwise, and the first is `turned` steps past the top.
    pub fn circle(
        &mut self,
        prefix: &str,
        count: usize,
        radius: f32,
        turned: f32,
    ) -> Result<PointSet, BoardError> {
        if count > MAX_POINTS {
            return Err(BoardError::TooManyPoints);
        }
        let place = |step: usize| Place::polar(radius, (step as f32 + turned) / count as f32);
        let name = |step: usize| format!("{prefix}{}", step + 1);
        (0..count).map(|step| self.point(&name(step), Some(place(step)))).collect()
    }

    /// Points by column and row, in rows from the bottom left, joined wherever they are 1 apart.
    fn tiling(points: impl Iterator<Item = ((usize, usize), Place)>) -> Result<Self, BoardError> {
        let (mut builder, mut laid) = (Self::new(), BTreeMap::new());
        for ((column, row), place) in points {
            let point = builder.point(&name(column, row), Some(place))?;
            laid.insert((column, row), (point, place));
            for x in column.saturating_sub(2)..=column + 1 {
                let near = (row.saturating_sub(1)..=row).filter_map(|y| laid.get(&(x, y)));
                for (other, _) in near.filter(|(_, at)| (place.distance(*at) - 1.0).abs() < 0.1) {
                    builder.join(point, *other)?;
                }
            }
        }
        Ok(builder)
    }
}

fn name(column: usize, row: usize) -> String {
    format!("{}{}", column_name(column), row + 1)
}

/// The size, if a board of that size has no more points than it may.
fn checked(size: usize, points: fn(usize) -> usize) -> Result<usize, BoardError> {
    let most = (1..).take_while(|side| points(*side) <= MAX_POINTS).count();
    if (1..=most).contains(&size) { Ok(size) } else { Err(BoardError::BadSide { size, most }) }
}
