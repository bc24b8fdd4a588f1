//! The things that a rule can draw.

use henka_board::{Board, Part, Place, Point, PointSet};

use crate::edges::passed;
use crate::{Image, Tint, undrawn};

/// How far a picture that is not pinned reaches beyond the outermost points.
const MARGIN: f32 = 1.5;

/// Something that a rule draws on a board.
#[derive(Debug, Clone, PartialEq)]
pub enum Figure {
    /// The same text on each of some points, over their stones.
    Text(PointSet, String),
    /// A tint under some points.
    Zone(Zone),
    /// A line or an arrow.
    Line(Line),
    /// A veil over the points that the viewer cannot see now.
    Fog(PointSet),
    /// A picture behind the board.
    Backdrop(Backdrop),
}

/// Some tinted points.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub struct Zone {
    pub points: PointSet,
    pub tint: Tint,
    /// What the tint means, for the key under the board. It may be empty.
    pub caption: String,
}

/// A straight line between two different points.
#[derive(Debug, Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub struct Line {
    pub from: Point,
    pub to: Point,
    pub tint: Tint,
    /// Whether it has a head at `to`.
    pub is_arrow: bool,
}

/// A picture behind a board.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub struct Backdrop {
    pub image: Image,
    /// With two or more the picture is scaled and moved to fit them, and else it covers the board.
    pub pins: Vec<Pin>,
}

/// A point, and the pixel of a picture that lies under it, counted from the top left.
pub type Pin = (Point, [f32; 2]);

impl Figure {
    /// A tint on the neighbours of a point to which no line leads, if it has any.
    pub fn unjoined_neighbours(board: &Board, point: Point) -> Option<Self> {
        let other_end = |(a, b)| (a == point).then_some(b).or((b == point).then_some(a));
        let points: PointSet = undrawn(board).filter_map(other_end).collect();
        let caption = format!("next to {}", board.name(point));
        (!points.is_empty()).then_some(Self::Zone(Zone { points, tint: Tint::TEAL, caption }))
    }

    /// At each end of an edge between two parts of a board, the name of the other end.
    pub fn crossings(board: &Board) -> impl Iterator<Item = Self> {
        let edges = board.edges_with_kinds().filter(|(.., edge)| edge.drawn);
        let crossings = edges.filter(|(a, b, _)| board.part_of(*a) != board.part_of(*b));
        let ends = crossings.flat_map(|(a, b, _)| [(a, b), (b, a)]);
        ends.map(|(at, other)| Self::Text(PointSet::of(at), format!("to {}", board.name(other))))
    }

    /// How many points it is drawn on. A line or a picture counts as one.
    pub fn size(&self) -> usize {
        match self {
            Self::Text(points, _) | Self::Zone(Zone { points, .. }) | Self::Fog(points) => {
                points.len()
            }
            Self::Line(_) | Self::Backdrop(_) => 1,
        }
    }

    /// As much of it as lies in one part of a board, in that part's own numbers.
    pub fn within(&self, part: &Part) -> Option<Self> {
        let local = |points: &PointSet| {
            let points: PointSet = points.iter().filter_map(|point| part.local(point)).collect();
            (!points.is_empty()).then_some(points)
        };
        Some(match self {
            Self::Text(points, text) => Self::Text(local(points)?, text.clone()),
            Self::Zone(zone) => Self::Zone(Zone { points: local(&zone.points)?, ..zone.clone() }),
            Self::Line(line) => {
                Self::Line(Line { from: part.local(line.from)?, to: part.local(line.to)?, ..*line })
            }
            Self::Fog(points) => Self::Fog(local(points)?),
            Self::Backdrop(backdrop) => Self::Backdrop(backdrop.within(part)),
        })
    }
}

impl Line {
    /// The points that it runs over or ends on.
    pub fn course(&self, board: &Board) -> PointSet {
        let mut course = passed(board, (self.from, self.to), 0.1);
        course.insert(self.to);
        course
    }
}

impl Backdrop {
    /// The same picture behind one part of a board, held by the pins that lie there.
    pub fn within(&self, part: &Part) -> Self {
        let pins = self.pins.iter().filter_map(|(at, pixel)| Some((part.local(*at)?, *pixel)));
        Self { image: self.image.clone(), pins: pins.collect() }
    }

    /// The places of the picture's top left and bottom right corners. It keeps its proportions.
    pub fn corners(&self, board: &Board) -> (Place, Place) {
        let [width, height] = self.image.size().map(|pixels| pixels as f32);
        let extent = Place { x: width, y: -height };
        let (place, pixel, scale) = self.fit_to_pins(board).unwrap_or_else(|| {
            let (low, high) = Place::bounds(board.points().map(|point| board.place(point)));
            let room = high - low + Place { x: MARGIN, y: MARGIN } * 2.0;
            ((low + high) * 0.5, extent * 0.5, (room.x / width).max(room.y / height))
        });
        let top_left = place - pixel * scale;
        (top_left, top_left + extent * scale)
    }

    /// A place, the pixel that lies there, and the side of a pixel.
    fn fit_to_pins(&self, board: &Board) -> Option<(Place, Place, f32)> {
        let pin = |&(point, [x, y]): &Pin| (board.place(point), Place { x, y: -y });
        let (places, pixels): (Vec<_>, Vec<_>) = self.pins.iter().map(pin).unzip();
        let spread = |all: &[Place]| {
            let middle = Place::mean(all);
            all.iter().map(|at| at.distance(middle)).sum::<f32>()
        };
        let scale = spread(&places) / spread(&pixels);
        scale.is_normal().then(|| (Place::mean(&places), Place::mean(&pixels), scale))
    }
}
