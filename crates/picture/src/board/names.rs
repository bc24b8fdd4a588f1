//! Where the name of each point goes, on a board without rows and columns.

use henka_board::Point;
use henka_scene::Diagram;

use super::{LINE, LINE_WIDTH, Surface, stone};
use crate::canvas::{Canvas, Paint, Type};
use crate::font::CAP_HEIGHT;
use crate::path::{Path, Rect, Xy, xy};

/// Points this far apart leave room for a name beside a stone.
const ROOMY: f32 = 1.7;
/// The widest name that can be squeezed in beside a point where they do not, in ems.
const SHORT: f32 = 3.4;
/// How much further out a name may go to keep off the edges.
const SLACK: f32 = 0.18;

/// How far apart points should usually be for these names, where a stone takes 1.
pub fn room_wanted<'a>(names: impl Iterator<Item = &'a str>) -> f32 {
    let widest = names.map(|name| Type::new(1.0).width(name)).fold(0.0, f32::max);
    if widest <= SHORT { 1.0 } else { (1.2 + widest * 0.22).clamp(ROOMY + 0.2, 3.2) }
}

/// A point, with the directions in which edges leave it.
pub struct Junction {
    pub point: Point,
    pub at: Xy,
    pub edges: Vec<Xy>,
}

/// Draws a dot and a name for each point, and gives the room that the names take, shown or not.
/// `usual` is the usual distance from a point to the nearest.
pub fn draw(
    canvas: &mut Canvas,
    diagram: &Diagram,
    junctions: &[Junction],
    usual: f32,
    surface: Surface,
) -> Vec<Rect> {
    let roomy = usual >= ROOMY;
    let size = match surface {
        Surface::Wood if roomy => 0.3,
        Surface::Wood => 0.26,
        Surface::Paper => 0.16,
    };
    let plain = Type::new(size).coloured(surface.lettering()).centred();
    let beside = |junction: &Junction| {
        let name = diagram.board.name(junction.point);
        let style = plain.within(usual.max(1.0) * 1.1, name);
        let half = xy(style.width(name), style.size * CAP_HEIGHT) * 0.5;
        let clear = match (roomy, diagram.territory.is_empty()) {
            (true, _) => stone::RADIUS + 0.07,
            (false, true) => 0.13,
            (false, false) => 0.25,
        };
        let (offset, cramped) = offset(half, clear, &junction.edges);
        (style, Rect::new(junction.at + offset - half, half * 2.0), cramped)
    };
    let labels: Vec<(Type, Rect, bool)> = junctions.iter().map(beside).collect();
    // Where edges crowd the names out, each stands on its point instead.
    let crowded = !roomy && labels.iter().filter(|label| label.2).count() * 5 > labels.len();

    // Edges may cross where there is no point, so every point has a dot.
    let dots = junctions.iter().map(|junction| Path::circle(junction.at, 0.065));
    canvas.draw(dots.collect(), Paint::fill(LINE));
    for (Junction { point, at, .. }, (style, room, _)) in junctions.iter().zip(&labels) {
        let name = diagram.board.name(*point);
        let taken = diagram.stones.contains_key(point)
            || diagram.signs.contains_key(point)
            || diagram.texts.contains_key(point);
        if crowded && !taken && !diagram.territory.contains_key(point) {
            let disc = Paint::fill(surface.colour()).edged(LINE, LINE_WIDTH * 0.5);
            canvas.draw(Path::circle(*at, 0.25), disc);
            canvas.write(name, *at, Type { size: size.min(0.21), ..plain }.within(0.42, name));
        } else if roomy || !(crowded || taken) {
            canvas.write(name, room.centre(), *style);
        }
    }
    labels.into_iter().map(|label| label.1).filter(|_| !crowded).collect()
}

/// From a point to the middle of its name, which is `half` wide and high each way: the nearest
/// place that is `clear` of the point and off its edges. Also whether there is none near enough.
fn offset(half: Xy, clear: f32, edges: &[Xy]) -> (Xy, bool) {
    const WAYS: usize = 24;
    let reach = |way: Xy| half.x * way.x.abs() + half.y * way.y.abs();
    let candidate = |index: usize| {
        let way = Xy::towards(index as f32 / WAYS as f32);
        let off_edge = |edge: &Xy| {
            (reach(edge.across()) + 0.04 + clear * 0.1)
                / way.dot(edge.across()).abs().max(f32::EPSILON)
        };
        let ahead = edges.iter().filter(|edge| edge.dot(way) > 0.01);
        let nearest = clear + reach(way);
        let distance = ahead.map(off_edge).fold(nearest, f32::max);
        let nearest_edge = edges.iter().map(|edge| edge.dot(way)).fold(-1.0, f32::max);
        // A slight leaning upwards and to the right keeps like points' names in like places.
        let cost = distance + clear * 0.3 * nearest_edge - 0.02 * way.dot(xy(0.3, -1.0));
        let furthest = nearest + SLACK + clear / 2.0;
        (cost, (way * distance.min(furthest), distance > nearest + SLACK))
    };
    let best = (0..WAYS).map(candidate).min_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or((half, true), |(_, found)| found)
}
