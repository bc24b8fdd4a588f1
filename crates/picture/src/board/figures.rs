//! The figures that span points: zones, fog, lines, bridges and tags.

use henka_board::{Point, PointSet};
use henka_scene::{Diagram, Ends, Line};

use super::{Plan, stone};
use crate::canvas::{Canvas, INK, Paint, Type, WHITE};
use crate::path::{Path, Rect, Xy, xy};

const BRIDGE: &str = "#7b1fa2";
pub const FOG: &str = "#7d8794";
pub const FOG_OPACITY: f32 = 0.58;
/// Any less, and blue on wood comes out grey.
pub const ZONE_OPACITY: f32 = 0.55;
/// The widest that a tag's text may be.
const WIDEST_TAG: f32 = 2.6;

impl Plan {
    fn spots_of(&self, points: &PointSet) -> impl Iterator<Item = Xy> {
        self.spots.iter().filter(|(point, _)| points.contains(*point)).map(|(_, at)| *at)
    }

    /// Paints some points: a square each on a lattice, and else a band along their short edges.
    fn shade(
        &self,
        canvas: &mut Canvas,
        diagram: &Diagram,
        points: &PointSet,
        colour: &str,
        opacity: f32,
    ) {
        if diagram.grid().is_some() {
            let squares = self.spots_of(points).map(|at| Path::rect(Rect::square(at, 1.0)));
            return canvas.draw(squares.collect(), Paint::fill(colour).faint(opacity));
        }
        let inside =
            diagram.board.edges().filter(|(a, b)| points.contains(*a) && points.contains(*b));
        let bands = inside.map(|(a, b)| [self.home(a), self.home(b)]);
        let bands = bands.filter(|[from, to]| (*to - *from).length() < 1.8);
        let dots = self.spots_of(points).map(|at| [at, at + xy(0.01, 0.0)]);
        canvas.draw(
            dots.chain(bands).map(Path::line).collect(),
            Paint::line(colour, 1.2).faint(opacity),
        );
    }

    pub fn zones(&self, canvas: &mut Canvas, diagram: &Diagram) {
        for zone in &diagram.zones {
            self.shade(canvas, diagram, &zone.points, &zone.tint.hex(), ZONE_OPACITY);
        }
    }

    pub fn fog(&self, canvas: &mut Canvas, diagram: &Diagram) {
        self.shade(canvas, diagram, &diagram.fog, FOG, FOG_OPACITY);
    }

    /// Each bridge arches towards the middle, to keep off the lines under it. Its feet are wider
    /// than a stone, so that they show under one.
    pub fn bridges(&self, canvas: &mut Canvas, bridges: &[Ends]) {
        for &(a, b) in bridges {
            let (from, to) = (self.home(a), self.home(b));
            let (middle, length) = ((from + to) * 0.5, (to - from).length());
            let aside = (to - from).unit().across() * (length * 0.3).min(1.1);
            let inwards = aside.dot(self.bounds.centre() - middle).signum();
            let arch = Path::curve(from, middle + aside * inwards, to);
            canvas.draw(arch.clone(), Paint::line(WHITE, 0.19).faint(0.8));
            canvas.draw(arch, Paint::line(BRIDGE, 0.11));
            for at in [from, to] {
                canvas.draw(Path::circle(at, 0.14), Paint::fill(BRIDGE));
                canvas.draw(Path::circle(at, 0.52), Paint::line(BRIDGE, 0.06));
            }
        }
    }

    pub fn line(&self, canvas: &mut Canvas, line: &Line) {
        let (from, tip) = (self.home(line.from), self.home(line.to));
        let way = (tip - from).unit();
        let neck = tip - way * if line.is_arrow { 0.42 } else { 0.0 };
        let mut path = vec![Path::line([from, neck])];
        if line.is_arrow {
            let wing = way.across() * 0.16;
            path.push(Path::polygon([tip - way * 0.1, neck + wing, neck - wing]));
        }
        let (path, tint): (Path, _) = (path.into_iter().collect(), line.tint.hex());
        canvas.draw(path.clone(), Paint::line(WHITE, 0.18).faint(0.7));
        canvas.draw(path, Paint::fill(&tint).edged(&tint, 0.11));
    }

    /// A long text, once for some points, each of which gets a ring.
    pub fn tag(&self, canvas: &mut Canvas, text: &str, points: &PointSet) {
        let rings = self.spots_of(points).map(|at| Path::circle(at, stone::RADIUS - 0.05));
        let rings: Path = rings.collect();
        canvas.draw(rings.clone(), Paint::line(WHITE, 0.1));
        canvas.draw(rings, Paint::line(super::marks::PLATE, 0.06));
        let homes = || points.iter().map(|point: Point| self.home(point));
        let middle = Rect::around(homes()).centre();
        let nearest =
            homes().min_by(|a, b| (*a - middle).length().total_cmp(&(*b - middle).length()));
        let style = Type::new(0.34).bold().coloured(INK).centred().within(WIDEST_TAG, text);
        let half = xy(style.width(text) / 2.0 + 0.1, 0.22);
        let mut at = nearest.unwrap_or(middle) + xy(0.0, 0.4);
        at.x = at.x.max(self.bounds.from.x + half.x).min(self.bounds.to.x - half.x);
        let plate = Path::rounded_rect(Rect::new(at - half, half * 2.0), 0.1);
        canvas.draw(plate, Paint::fill(WHITE).edged(super::marks::PLATE, 0.03));
        canvas.write(text, at, style);
    }
}
