//! Plane geometry, and outlines in SVG's notation.

use std::f32::consts::TAU;
use std::fmt::{self, Write};
use std::ops::{Add, Mul, Sub};

/// A place or a step on the page: `x` to the right, `y` down.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Xy {
    pub x: f32,
    pub y: f32,
}

pub const ORIGIN: Xy = xy(0.0, 0.0);

pub const fn xy(x: f32, y: f32) -> Xy {
    Xy { x, y }
}

impl Xy {
    /// The unit step that is this part of a whole turn clockwise from straight up.
    pub fn towards(turn: f32) -> Self {
        xy((turn * TAU).sin(), -(turn * TAU).cos())
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The same direction at length 1, or nothing for no step.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    /// Turned by a right angle.
    pub fn across(self) -> Self {
        xy(-self.y, self.x)
    }
}

impl Add for Xy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Xy {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        xy(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Xy {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        xy(self.x * factor, self.y * factor)
    }
}

impl fmt::Display for Xy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", rounded(self.x), rounded(self.y))
    }
}

/// A number short to write, and still finer than any printer.
pub fn rounded(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

/// An upright rectangle.
#[derive(Debug, Clone, Copy)]
pub struct Rect {
    pub from: Xy,
    pub to: Xy,
}

impl Rect {
    pub fn new(from: Xy, size: Xy) -> Self {
        Self { from, to: from + size }
    }

    /// The smallest that holds all the places.
    pub fn around(places: impl IntoIterator<Item = Xy>) -> Self {
        let mut places = places.into_iter();
        let first = Self::new(places.next().unwrap_or(ORIGIN), ORIGIN);
        places.fold(first, |Self { from, to }, at| Self {
            from: xy(from.x.min(at.x), from.y.min(at.y)),
            to: xy(to.x.max(at.x), to.y.max(at.y)),
        })
    }

    pub fn square(centre: Xy, side: f32) -> Self {
        Self::new(centre, ORIGIN).grown(side / 2.0)
    }

    pub fn grown(self, by: f32) -> Self {
        Self { from: self.from - xy(by, by), to: self.to + xy(by, by) }
    }

    pub fn size(self) -> Xy {
        self.to - self.from
    }

    pub fn centre(self) -> Xy {
        (self.from + self.to) * 0.5
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Xy; 4] {
        [self.from, xy(self.to.x, self.from.y), self.to, xy(self.from.x, self.to.y)]
    }
}

/// Any number of lines and closed figures.
#[derive(Debug, Clone, Default)]
pub struct Path(String);

impl Path {
    pub fn line(places: impl IntoIterator<Item = Xy>) -> Self {
        let mut path = Self::default();
        for (index, at) in places.into_iter().enumerate() {
            path.write(format_args!("{}{at}", if index == 0 { 'M' } else { 'L' }));
        }
        path
    }

    pub fn polygon(corners: impl IntoIterator<Item = Xy>) -> Self {
        Self(Self::line(corners).0 + "Z")
    }

    /// A regular polygon, with a corner at this part of a turn from the top.
    pub fn regular(centre: Xy, radius: f32, corners: usize, turn: f32) -> Self {
        let corner = |index| centre + Xy::towards(turn + index as f32 / corners as f32) * radius;
        Self::polygon((0..corners).map(corner))
    }

    pub fn rect(rect: Rect) -> Self {
        Self::polygon(rect.corners())
    }

    pub fn rounded_rect(rect: Rect, radius: f32) -> Self {
        let mut path = Self::default();
        let centres = rect.grown(-radius).corners();
        for (index, centre) in centres.into_iter().enumerate() {
            let at = |quarter: f32| centre + Xy::towards((index as f32 + quarter) / 4.0) * radius;
            let (start, radii) = (if index == 0 { 'M' } else { 'L' }, xy(radius, radius));
            path.write(format_args!("{start}{}A{radii} 0 0 1 {}", at(-1.0), at(0.0)));
        }
        Self(path.0 + "Z")
    }

    pub fn circle(centre: Xy, radius: f32) -> Self {
        let (left, right) = (centre - xy(radius, 0.0), centre + xy(radius, 0.0));
        let radii = xy(radius, radius);
        Self(format!("M{left}A{radii} 0 0 1 {right}A{radii} 0 0 1 {left}Z"))
    }

    /// A curve that leaves and arrives along the lines through `pull`.
    pub fn curve(from: Xy, pull: Xy, to: Xy) -> Self {
        Self(format!("M{from}Q{pull} {to}"))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn write(&mut self, commands: fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = self.0.write_fmt(commands);
    }
}

impl FromIterator<Path> for Path {
    fn from_iter<I: IntoIterator<Item = Path>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
