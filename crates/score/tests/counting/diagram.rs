//! Positions drawn with their answers.
//!
//! `X`, `O` and `R` are black, white and red stones, in lower case if dead. `#` is nobody's stone
//! and `@` an immortal white one. `.` is empty, and so is `s`, an eye that
//! is no territory.

use std::sync::Arc;

use henka_board::{Board, Builder, PointSet, Seam, Side, column_name};
use henka_score::{Count, Method, count};
use henka_stones::{Colour, Position};

pub struct Diagram {
    pub position: Position,
    pub dead: PointSet,
    pub immortal: PointSet,
    pub seki: PointSet,
}

impl Diagram {
    pub fn new(picture: &str) -> Self {
        Self::on(picture, |_| {})
    }

    pub fn on_torus(picture: &str) -> Self {
        Self::on(picture, |board| {
            board.glue(Side::Left, Side::Right, Seam::Glued).unwrap();
            board.glue(Side::Top, Side::Bottom, Seam::Glued).unwrap();
        })
    }

    /// On a honeycomb, drawn as a brick wall: A1 is joined to A2, B2 to B3 and so on.
    pub fn on_honeycomb(picture: &str) -> Self {
        Self::on(picture, |board| {
            let draft = board.draft();
            let grid = draft.grid().unwrap();
            for (a, b) in draft.edges() {
                let ((column, row), (other_column, other_row)) =
                    (grid.coordinates(a), grid.coordinates(b));
                if column == other_column && (column + row.min(other_row)) % 2 == 1 {
                    board.cut(a, b);
                }
            }
        })
    }

    pub fn on(picture: &str, reshape: impl Fn(&mut Builder)) -> Self {
        let rows = picture.trim().lines().rev();
        let rows: Vec<Vec<&str>> = rows.map(|row| row.split_whitespace().collect()).collect();
        let mut builder = Builder::grid(rows[0].len(), rows.len()).unwrap();
        reshape(&mut builder);
        let board: Arc<Board> = Arc::new(builder.finish().unwrap());
        let marked = |marks: &str| -> PointSet {
            let names = rows.iter().zip(1..).flat_map(|(row, number)| {
                let columns = (0..row.len()).filter(|column| marks.contains(row[*column]));
                columns.map(move |column| format!("{}{number}", column_name(column)))
            });
            names.map(|name| board.point(&name).unwrap()).collect()
        };
        let mut position = Position::new(board.clone());
        let colours = [
            ("Xx", Colour::Black),
            ("Oo@", Colour::White),
            ("Rr", Colour::Red),
            ("#", Colour::Neutral),
        ];
        for (marks, colour) in colours {
            marked(marks).iter().for_each(|point| position.place(point, colour));
        }
        Self { position, dead: marked("xor"), immortal: marked("@"), seki: marked("s") }
    }

    pub fn count(&self, method: Method) -> Count {
        count(&self.position, &self.dead, &self.immortal, method)
    }

    /// Black's and White's points.
    pub fn points(&self, method: Method) -> (i32, i32) {
        let points = self.count(method).points;
        (points[Colour::Black], points[Colour::White])
    }

    pub fn names(&self, points: &PointSet) -> String {
        let names: Vec<&str> = points.iter().map(|at| self.position.board().name(at)).collect();
        names.join(" ")
    }
}
