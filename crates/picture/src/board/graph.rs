//! A board that is no square lattice: its edges as they run, and a name by each point.

use henka_board::{Board, Place, Point};
use henka_scene::{Diagram, Edges};

use super::names::{self, Junction};
use super::{LINE, LINE_WIDTH, Plan, Surface};
use crate::canvas::{Canvas, Paint};
use crate::path::{ORIGIN, Path, Rect, Xy, xy};

/// Places are kept to where their distances can still be squared.
fn on_page(place: Place) -> Xy {
    xy(place.x.clamp(-1e12, 1e12), -place.y.clamp(-1e12, 1e12))
}

/// Each point with the nearest other and its distance, the shortest first.
fn nearest(board: &Board) -> Vec<(f32, Point, Point)> {
    let places: Vec<_> = board.points().map(|point| (point, on_page(board.place(point)))).collect();
    let nearest_to = |&(point, at): &(Point, Xy)| {
        let others = places.iter().filter(|(other, _)| *other != point);
        let distances = others.map(|&(other, place)| ((place - at).length(), other));
        let (distance, other) = distances.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((distance, point, other))
    };
    let mut pairs: Vec<_> = places.iter().filter_map(nearest_to).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    pairs
}

/// The two points that are drawn closest, and their distance.
pub fn nearest_pair(board: &Board) -> Option<(f32, Point, Point)> {
    nearest(board).first().copied()
}

/// The room that a stone gets, and the usual distance from a point to the nearest in those units.
fn spacing(board: &Board, surface: Surface) -> (f32, f32) {
    let distances: Vec<f32> =
        nearest(board).iter().map(|pair| pair.0).filter(|d| *d > 0.0).collect();
    let Some(&least) = distances.first() else { return (1.0, 1.0) };
    let usual = distances[distances.len() / 2];
    let unit = match surface {
        Surface::Paper => least,
        Surface::Wood => {
            let wanted = names::room_wanted(board.points().map(|point| board.name(point)));
            // In a picture, two stones had better overlap than all be specks.
            least.min(usual / wanted).max(usual / 4.0)
        }
    };
    (unit, usual / unit)
}

pub(super) fn plan(diagram: &Diagram, edges: &Edges, surface: Surface) -> Plan {
    let board = &*diagram.board;
    let (unit, usual) = spacing(board, surface);
    let centre = Rect::around(board.points().map(|point| on_page(board.place(point)))).centre();
    let scaled = move |place| (on_page(place) - centre) * (1.0 / unit.max(1e-6));
    let course = |a, b| board.edge_path(a, b).into_iter().map(scaled).collect::<Vec<Xy>>();
    let spots: Vec<(Point, Xy)> = board.points().map(|p| (p, scaled(board.place(p)))).collect();
    let lines: Vec<Vec<Xy>> = edges.lines.iter().map(|(a, b)| course(*a, *b)).collect();

    let junction = |&(point, at): &(Point, Xy)| {
        let leaving = |next: &Point| Some((*course(point, *next).get(1)? - at).unit());
        let joined = board.neighbours(point).iter().filter(|next| edges.has_line(point, **next));
        Junction { point, at, edges: joined.filter_map(leaving).collect() }
    };
    let junctions: Vec<Junction> = spots.iter().map(junction).collect();
    let mut labels = Canvas::default();
    let names = names::draw(&mut labels, diagram, &junctions, usual, surface);

    let drawn: Vec<Xy> = spots.iter().map(|spot| spot.1).chain(lines.concat()).collect();
    let outline = outline(&drawn, &names);
    let bounds = Rect::around(outline.iter().copied());
    let mut canvas = Canvas::default();
    canvas.draw(lines.into_iter().map(Path::line).collect(), Paint::line(LINE, LINE_WIDTH));
    canvas.place(labels, ORIGIN, 1.0);
    Plan {
        bounds,
        spots,
        board: diagram.board.clone(),
        project: Box::new(scaled),
        outline: Path::polygon(outline),
        under_stones: canvas,
        over_stones: Canvas::default(),
    }
}

/// The convex outline round the places, with an even margin that holds the stones and the names.
fn outline(places: &[Xy], names: &[Rect]) -> Vec<Xy> {
    const WAYS: usize = 240;
    let outermost = |index: usize| {
        let way = Xy::towards((index as f32 + 0.5) / WAYS as f32);
        Some((way, *places.iter().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))?))
    };
    let rim: Vec<(Xy, Xy)> = (0..WAYS).filter_map(outermost).collect();
    let overhangs = rim.iter().flat_map(|&(way, at)| {
        names.iter().flat_map(|name| name.corners()).map(move |corner| (corner - at).dot(way))
    });
    let margin = overhangs.fold(0.65, f32::max) + 0.25;
    rim.into_iter().map(|(way, at)| at + way * margin).collect()
}
