//! The boards as the web client draws them before any stone is on them. It is sent only when it
//! changes, since it may hold a picture.

use std::sync::Arc;

use henka_board::{Board, Part, Place, Point, Seam};
use henka_game::{BoardView, View};
use henka_scene::{Backdrop, Edges, Ends, Figure};
use serde_json::{Value, json};

/// One board's graph, and the picture behind it.
struct Layout(Arc<Board>, Option<Backdrop>);

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

/// All that the drawing of a view's empty boards depends on.
#[derive(PartialEq)]
pub struct Geometry {
    boards: Vec<Layout>,
    /// The viewer's own board, whose names for the points are sent.
    home: usize,
}

impl Geometry {
    pub fn of(view: &View) -> Self {
        let layout = |board: &BoardView| {
            let backdrop = board.figures.iter().rev().find_map(|figure| match figure {
                Figure::Backdrop(backdrop) => Some(backdrop.clone()),
                _ => None,
            });
            Layout(board.graph.clone(), backdrop)
        };
        Self { boards: view.boards.iter().map(layout).collect(), home: view.home() }
    }

    pub fn to_json(&self) -> Value {
        // Another board may have gained points that the viewer's own lacks.
        let graphs = || [&self.boards[self.home]].into_iter().chain(&self.boards).map(|it| &it.0);
        let name =
            |index| graphs().find(|it| index < it.len()).map(|it| it.name(Point::new(index)));
        let names: Vec<&str> = (0..).map_while(name).collect();
        json!({ "names": names, "boards": self.boards.iter().map(sheets).collect::<Value>() })
    }
}

pub fn seam_name(seam: Seam) -> &'static str {
    match seam {
        Seam::Open => "open",
        Seam::Glued => "glued",
        Seam::Twisted => "twisted",
    }
}

fn sheets(Layout(board, backdrop): &Layout) -> Value {
    let of_part = |(index, part): (usize, &Part)| {
        let backdrop = backdrop.as_ref().map(|it| it.within(part));
        let number = |point| part.global(point).index();
        sheet(
            &board.part_as_it_stands(index),
            backdrop.as_ref(),
            &format!("{}:", index + 1),
            number,
        )
    };
    match board.parts() {
        [] => json!([sheet(board, backdrop.as_ref(), "", Point::index)]),
        parts => parts.iter().enumerate().map(of_part).collect(),
    }
}

/// One drawing, with `y` downwards, in which each point has its `number` in the whole board.
fn sheet(
    board: &Board,
    backdrop: Option<&Backdrop>,
    prefix: &str,
    number: impl Fn(Point) -> usize,
) -> Value {
    let round = |length: f32| (f64::from(length) * 1000.0).round() / 1000.0;
    let top = board.grid().map_or(0, |grid| grid.height() - 1) as f32;
    let xy = |place: Place| [round(place.x), round(top - place.y)];
    let edges = Edges::of(board);

    let point = |point: Point| json!([number(point), xy(board.place(point))]);
    let line = |&(a, b): &Ends| {
        let path = board.edge_path(a, b);
        let bends: Vec<_> = path[1..path.len() - 1].iter().copied().map(xy).collect();
        json!([number(a), number(b), bends])
    };
    let pairs = |all: &[Ends]| all.iter().map(|&(a, b)| [number(a), number(b)]).collect::<Vec<_>>();
    let grid = board.grid().map(|grid| {
        let seams = grid.seams().map(seam_name);
        json!({ "width": grid.width(), "height": grid.height(), "seams": seams })
    });
    let coordinates = henka_scene::coordinates(board).into_iter().map(|it| {
        let guide: Vec<_> = it.guide.into_iter().map(xy).collect();
        json!({ "text": it.text, "at": xy(it.place), "guide": guide })
    });
    let backdrop = backdrop.map(|backdrop| {
        let (from, to) = backdrop.corners(board);
        let ([x, y], [right, bottom]) = (xy(from), xy(to));
        let (href, width, height) = (backdrop.image.to_url(), right - x, bottom - y);
        json!({ "href": href, "x": x, "y": y, "width": width, "height": height })
    });
    json!({
        "prefix": prefix,
        "points": board.points().map(point).collect::<Value>(),
        "lines": edges.lines.iter().map(line).collect::<Value>(),
        "bridges": pairs(&edges.bridges),
        "stitches": pairs(&edges.stitches),
        "dots": edges.dotted(board).iter().map(&number).collect::<Vec<_>>(),
        "grid": grid,
        "coordinates": coordinates.collect::<Value>(),
        "backdrop": backdrop,
    })
}
