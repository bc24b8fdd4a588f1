//! Gathers points and edges from any format, and holds them to a board's rules.

use std::collections::{BTreeMap, BTreeSet};

use henka_board::{BoardError, MAX_EDGES, MAX_NAME, MAX_POINTS, Place, Point};
use henka_text::{clipped, narrow};
use unicode_normalization::UnicodeNormalization;

use crate::{Fault, Graph, GraphError};

/// A few words of DOT can give thousands of edges, so repeats need a limit of their own.
pub const MOST_JOINS: usize = 200_000;

pub struct Collector {
    /// Whether two spellings are meant as one point.
    same: fn(&str, &str) -> bool,
    graph: Graph,
    /// Each point by its name, with the spelling that it first had.
    named: BTreeMap<String, (Point, String)>,
    joined: BTreeSet<(Point, Point)>,
    joins: usize,
}

impl Collector {
    pub fn new(same: fn(&str, &str) -> bool) -> Self {
        Self {
            same,
            graph: Graph::default(),
            named: BTreeMap::new(),
            joined: BTreeSet::new(),
            joins: 0,
        }
    }

    /// The point that is spelt so, which is added if it is new.
    pub fn point(&mut self, spelling: &str) -> Result<Point, Fault> {
        // An accent may be a character of its own, and a keyboard may type wide letters.
        let spelling = &spelling.nfc().map(narrow).collect::<String>();
        let name = point_name(spelling);
        if !(1..=MAX_NAME).contains(&name.chars().count()) {
            return Err(BoardError::BadName(clipped(spelling)).into());
        }
        match self.named.get(&name) {
            Some((point, first)) if (self.same)(first, spelling) => Ok(*point),
            Some((_, first)) => {
                Err(Fault::Collision { first: clipped(first), second: clipped(spelling), name })
            }
            None if self.named.len() == MAX_POINTS => Err(BoardError::TooManyPoints.into()),
            None => {
                let point = Point::new(self.named.len());
                self.named.insert(name.clone(), (point, spelling.to_owned()));
                self.graph.points.push((name, None));
                Ok(point)
            }
        }
    }

    pub fn place(&mut self, point: Point, place: Place) {
        self.graph.points[point.index()].1 = Some(place);
    }

    pub fn join(&mut self, a: Point, b: Point) -> Result<(), Fault> {
        if a == b {
            return Err(Fault::Loop(self.graph.points[a.index()].0.clone()));
        }
        self.joins += 1;
        if self.joined.insert((a.min(b), a.max(b))) {
            self.graph.edges.push((a.index(), b.index()));
        }
        if self.joined.len() > MAX_EDGES {
            return Err(BoardError::TooManyEdges.into());
        }
        if self.joins > MOST_JOINS { Err(Fault::TooManyRepeats(MOST_JOINS)) } else { Ok(()) }
    }

    /// Joins two points by their spellings, and adds either if it is new.
    pub fn join_named(&mut self, a: &str, b: &str) -> Result<(), Fault> {
        let (a, b) = (self.point(a)?, self.point(b)?);
        self.join(a, b)
    }

    /// Of points that have one position, the first keeps it and the rest are left to be laid out.
    pub fn finish(mut self) -> Result<Graph, GraphError> {
        if self.named.is_empty() {
            return Err(GraphError { line: None, fault: Fault::Empty });
        }
        let mut taken = BTreeSet::new();
        for (_, place) in &mut self.graph.points {
            // Adding zero turns -0 into 0.
            *place = place.filter(|at| taken.insert([at.x, at.y].map(|n| (n + 0.0).to_bits())));
        }
        Ok(self.graph)
    }
}

/// One word in upper case that can be typed in a command, without any HTML tags.
fn point_name(spelling: &str) -> String {
    let mut pieces = spelling.split('<');
    let first = pieces.next().unwrap_or_default().to_owned();
    let untagged = pieces.fold(first, |text, piece| match piece.split_once('>') {
        Some((_tag, after)) => text + " " + after,
        None => text + "<" + piece,
    });
    let text = if untagged.trim().is_empty() { spelling } else { &untagged };
    let is_break = |letter: char| {
        let invisible = matches!(letter, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
        invisible || letter.is_whitespace() || letter.is_control() || ",;=\"()\\".contains(letter)
    };
    let words: Vec<&str> = text.split(is_break).filter(|word| !word.is_empty()).collect();
    words.join("_").to_uppercase()
}
