//! Finding rows and columns in the places and names of a board's points.

use std::collections::{BTreeMap, BTreeSet};

use henka_board::{Board, Place, Point, levels};

/// Places that differ by less than this along an axis are level with each other.
pub const LEVEL: f32 = 0.15;
/// The same for angles, in turns. It is under the step of the largest ring that a board can have.
const SAME_ANGLE: f32 = 1e-4;
/// With more crossings of rows and columns to a point than this, they are an accident.
const SPARSEST: usize = 8;
/// A longer part of a name is a word, and no coordinate.
const LONGEST_LABEL: usize = 4;

/// A board's points in rows and columns, each of which stands for one part of their names.
pub struct Plot {
    /// The column and row of each point, from the bottom left.
    pub cells: BTreeMap<Point, (usize, usize)>,
    /// The label of each column.
    pub columns: Vec<String>,
    /// The label of each row.
    pub rows: Vec<String>,
    /// Whether a name has its row's part before its column's.
    pub row_first: bool,
    /// The centre of the rows, if they are rings. The columns then run clockwise from the top.
    pub centre: Option<Place>,
}

impl Plot {
    /// Each way in which the board has rows and columns: as it lies, or round a centre.
    pub fn all(board: &Board) -> impl Iterator<Item = Self> {
        let places: Vec<Place> = board.points().map(|point| board.place(point)).collect();
        let centres = [None, Some(Place::default()), Some(Place::mean(&places))];
        centres.into_iter().filter_map(move |centre| {
            let rank = |axis: &dyn Fn(Place) -> f32, gap| {
                levels(&places.iter().map(|place| axis(*place)).collect::<Vec<_>>(), gap)
            };
            let (columns, rows) = match centre {
                None => (rank(&|at| at.x, LEVEL), rank(&|at| at.y, LEVEL)),
                Some(centre) => (
                    rank(&|at| ((at - centre).turns() + SAME_ANGLE / 2.0).fract(), SAME_ANGLE),
                    rank(&|at| at.distance(centre), LEVEL / 10.0),
                ),
            };
            Self::labelled(board, &columns, &rows, centre)
        })
    }

    fn labelled(
        board: &Board,
        columns: &[usize],
        rows: &[usize],
        centre: Option<Place>,
    ) -> Option<Self> {
        let halves = board.points().map(|point| halves(board.name(point)));
        let (heads, tails): (Vec<&str>, Vec<&str>) = halves.collect::<Option<_>>()?;
        let cells: Vec<_> = columns.iter().copied().zip(rows.iter().copied()).collect();
        let (columns, rows, row_first) =
            [(&heads, &tails, false), (&tails, &heads, true)].into_iter().find_map(
                |(x, y, row_first)| Some((labels(columns, x)?, labels(rows, y)?, row_first)),
            )?;
        let apart = cells.iter().collect::<BTreeSet<_>>().len() == cells.len();
        let dense = columns.len() * rows.len() <= SPARSEST * cells.len();
        let cells = board.points().zip(cells).collect();
        (apart && dense).then_some(Self { cells, columns, rows, row_first, centre })
    }
}

/// A name cut before the digits or the letters that end it.
fn halves(name: &str) -> Option<(&str, &str)> {
    let numbered = name.ends_with(char::is_numeric);
    let head = name.trim_end_matches(if numbered { char::is_numeric } else { char::is_alphabetic });
    let (head, tail) = name.split_at(head.len());
    let is_label = |half: &str| (1..=LONGEST_LABEL).contains(&half.chars().count());
    (is_label(head) && is_label(tail)).then_some((head, tail))
}

/// The label of each level, if all the points on it agree.
fn labels(levels: &[usize], parts: &[&str]) -> Option<Vec<String>> {
    let mut labels = vec![None; levels.iter().max()? + 1];
    let agreed = levels.iter().zip(parts).all(|(n, part)| labels[*n].get_or_insert(*part) == part);
    agreed.then(|| labels.into_iter().flatten().map(str::to_owned).collect())
}
