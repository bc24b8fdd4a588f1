//! nauty's graph6, sparse6 and digraph6: a graph to a line, six bits to a character.

use henka_board::{BoardError, MAX_POINTS, Point};

use crate::collector::Collector;
use crate::{Fault, Graph, GraphError};

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

/// The character that stands for six zero bits.
const ZERO: u8 = b'?';

/// Whether the text has a header, or else only lines that are exactly graphs. The length of a
/// line follows from its first letter, which few words fit by chance.
pub fn recognises(text: &str) -> bool {
    let is_graph = |(line, _)| Code::read(line).is_some_and(|code| code.is_whole());
    text.trim_start().starts_with(">>") || lines(text).next().is_some() && lines(text).all(is_graph)
}

pub fn read(text: &str) -> Result<Graph, GraphError> {
    let mut lines = lines(text);
    let (text, line) = lines.next().ok_or(GraphError { line: None, fault: Fault::Empty })?;
    if let Some((_, line)) = lines.next() {
        return Err(Fault::SeveralGraphs.at(line));
    }
    let code = Code::read(text).filter(Code::is_whole).ok_or(Fault::NotGraph6.at(line))?;
    let mut collector = Collector::new(|a, b| a == b);
    code.add_to(&mut collector).map_err(|fault| fault.at(line))?;
    collector.finish()
}

fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let lines = text.lines().map(|line| {
        let line = line.trim();
        HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
    });
    lines.zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
}

enum Kind {
    /// A bit for each pair of points.
    Dense,
    /// A bit for each ordered pair.
    Directed,
    /// The ends of each edge.
    Sparse,
}

struct Code<'a> {
    kind: Kind,
    points: usize,
    data: &'a [u8],
}

impl<'a> Code<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let (kind, rest) = match line.as_bytes() {
            [b':', rest @ ..] => (Kind::Sparse, rest),
            [b'&', rest @ ..] => (Kind::Directed, rest),
            rest => (Kind::Dense, rest),
        };
        rest.iter().all(|byte| (ZERO..=b'~').contains(byte)).then_some(())?;
        let (count, data) = match rest {
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6)?,
            [b'~', rest @ ..] => rest.split_at_checked(3)?,
            _ => rest.split_at_checked(1)?,
        };
        Some(Self { kind, points: number(bits(count)), data })
    }

    /// Whether it has as many bits as its points call for, and then only padding.
    fn is_whole(&self) -> bool {
        let wanted = match self.kind {
            Kind::Dense => self.points.saturating_mul(self.points.saturating_sub(1)) / 2,
            Kind::Directed => self.points.saturating_mul(self.points),
            Kind::Sparse => return true,
        };
        wanted.div_ceil(6) == self.data.len() && !bits(self.data).skip(wanted).any(|bit| bit)
    }

    fn add_to(&self, collector: &mut Collector) -> Result<(), Fault> {
        let count = self.points;
        if count > MAX_POINTS {
            return Err(BoardError::TooManyPoints.into());
        }
        let points = (0..count).map(|number| collector.point(&number.to_string()));
        let points: Vec<Point> = points.collect::<Result<_, _>>()?;
        let mut join = |(a, b): (usize, usize)| collector.join(points[a], points[b]);
        let pairs: Box<dyn Iterator<Item = (usize, usize)>> = match self.kind {
            Kind::Dense => Box::new((0..count).flat_map(|b| (0..b).map(move |a| (a, b)))),
            Kind::Directed => Box::new((0..count).flat_map(|a| (0..count).map(move |b| (a, b)))),
            Kind::Sparse => return self.sparse_edges().try_for_each(join),
        };
        pairs.zip(bits(self.data)).filter(|(_, bit)| *bit).try_for_each(|(pair, _)| join(pair))
    }

    /// Each unit is a bit that steps to the next point, and then a point's number. A higher number
    /// is a jump to that point, and any other is an edge. Padding jumps past the last point.
    fn sparse_edges(&self) -> impl Iterator<Item = (usize, usize)> {
        let width = self.points.next_power_of_two().trailing_zeros().max(1) as usize;
        let (mut bits, mut current) = (bits(self.data), 0);
        let units = (0..self.data.len() * 6 / (width + 1)).map_while(move |_| {
            current += usize::from(bits.next()?);
            let other = number(bits.by_ref().take(width));
            let edge = (other <= current).then_some((other, current));
            current = current.max(other);
            (current < self.points).then_some(edge)
        });
        units.flatten()
    }
}

fn bits(data: &[u8]) -> impl Iterator<Item = bool> {
    data.iter().flat_map(|byte| (0..6).rev().map(move |place| (byte - ZERO) >> place & 1 == 1))
}

fn number(bits: impl Iterator<Item = bool>) -> usize {
    bits.fold(0, |number: usize, bit| number.saturating_mul(2).saturating_add(bit.into()))
}
