//! Graphviz DOT, by the grammar at <https://graphviz.org/doc/info/lang.html>.
//!
//! As in Graphviz itself, a list such as `a, b` may stand wherever one node may.

mod tokens;

use std::collections::BTreeMap;

use henka_board::{Point, PointSet};
use henka_text::clipped;

use crate::collector::Collector;
use crate::{Fault, Graph, GraphError, position};
use tokens::Token::{self, End, Keyword, Link, Name, Sign};
use tokens::Tokens;

/// Subgraphs are read by recursion, which this bounds.
const DEEPEST: usize = 64;

/// Whether the text is meant as DOT, even if it is broken. An edge list may start with a point
/// that is called `graph`.
pub fn recognises(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    matches!(tokens.next(), Ok((Keyword("strict" | "graph" | "digraph"), _)))
        && !matches!(tokens.next(), Ok((Link | Sign(',' | ';' | '-'), _)))
        && ["{", "}", "--", "->"].iter().any(|sign| text.contains(sign))
}

pub fn read(text: &str) -> Result<Graph, GraphError> {
    let mut tokens = Tokens::new(text);
    let (token, line) = tokens.next()?;
    let collector = Collector::new(|a, b| a == b);
    Parser { tokens, token, line, collector, subgraphs: BTreeMap::new(), opened: 0 }.graph()
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    /// The next token, and its line.
    token: Token,
    line: usize,
    collector: Collector,
    /// The number and the points of each named subgraph, by its parent's number and its name. One
    /// that is opened again still has the points that it had.
    subgraphs: BTreeMap<(usize, String), (usize, PointSet)>,
    /// How many subgraphs have been opened.
    opened: usize,
}

/// The graph or subgraph that is being read.
#[derive(Clone, Copy, Default)]
struct Scope {
    number: usize,
    depth: usize,
}

impl Parser<'_> {
    fn graph(mut self) -> Result<Graph, GraphError> {
        self.eat(Keyword("strict"))?;
        if !self.eat(Keyword("graph"))? {
            self.expect(Keyword("digraph"), "`graph` or `digraph`")?;
        }
        self.optional_name()?;
        self.body(Scope::default())?;
        self.eat(Sign(';'))?;
        self.expect(End, "nothing more after the graph's last `}`")?;
        self.collector.finish()
    }

    /// Statements in braces, and the points that they mention.
    fn body(&mut self, scope: Scope) -> Result<PointSet, GraphError> {
        let opened = self.line;
        if scope.depth > DEEPEST {
            return Err(Fault::TooDeep(DEEPEST).at(opened));
        }
        self.expect(Sign('{'), "`{`")?;
        let mut points = PointSet::new();
        while !self.eat(Sign('}'))? {
            match self.token {
                End => return Err(Fault::Unclosed("`{`").at(opened)),
                Sign(';') => self.advance()?,
                Keyword("graph" | "node" | "edge") => self.defaults()?,
                _ => points |= &self.statement(scope)?,
            }
        }
        Ok(points)
    }

    fn defaults(&mut self) -> Result<(), GraphError> {
        let misused = self.unexpected("a name");
        self.advance()?;
        if self.token != Sign('[') {
            return Err(misused);
        }
        self.attributes().map(drop)
    }

    /// A setting, some nodes, a subgraph, or a row of edges between nodes and subgraphs.
    fn statement(&mut self, scope: Scope) -> Result<PointSet, GraphError> {
        let line = self.line;
        let first = self.optional_name()?;
        if first.is_some() && self.eat(Sign('='))? {
            return self.name("a value after `=`").map(|_| PointSet::new());
        }
        let mut from = match &first {
            Some(name) => self.nodes(name, line)?,
            None => self.operand(scope)?,
        };
        let (mut all, takes_a_place) = (from.clone(), first.is_some() && self.token != Link);
        while self.eat(Link)? {
            let line = self.line;
            let to = self.operand(scope)?;
            for (a, b) in from.iter().flat_map(|a| to.iter().map(move |b| (a, b))) {
                self.collector.join(a, b).map_err(|fault| fault.at(line))?;
            }
            all |= &to;
            from = to;
        }
        if let Some((pos, line)) = self.attributes()?.filter(|_| takes_a_place) {
            let place =
                position::read(&pos).ok_or_else(|| Fault::Position(clipped(&pos)).at(line))?;
            all.iter().for_each(|point| self.collector.place(point, place));
        }
        Ok(all)
    }

    /// What stands at one end of an edge.
    fn operand(&mut self, scope: Scope) -> Result<PointSet, GraphError> {
        let line = self.line;
        if self.token != Sign('{') && !self.eat(Keyword("subgraph"))? {
            let name = self.name("a name")?;
            return self.nodes(&name, line);
        }
        let key = self.optional_name()?.map(|name| (scope.number, name));
        self.opened += 1;
        let earlier = key.as_ref().and_then(|key| self.subgraphs.get(key));
        let number = earlier.map_or(self.opened, |(number, _)| *number);
        let points = self.body(Scope { number, depth: scope.depth + 1 })?;
        let Some(key) = key else { return Ok(points) };
        let (_, known) = self.subgraphs.entry(key).or_insert((number, PointSet::new()));
        *known |= &points;
        Ok(known.clone())
    }

    /// A list of nodes, whose first name has been read.
    fn nodes(&mut self, first: &str, line: usize) -> Result<PointSet, GraphError> {
        let mut points = PointSet::of(self.node(first, line)?);
        while self.eat(Sign(','))? {
            let (line, name) = (self.line, self.name("a name after `,`")?);
            points.insert(self.node(&name, line)?);
        }
        Ok(points)
    }

    /// The point of a name that has been read. Its port is passed over.
    fn node(&mut self, name: &str, line: usize) -> Result<Point, GraphError> {
        while self.eat(Sign(':'))? {
            self.name("a port after `:`")?;
        }
        self.collector.point(name).map_err(|fault| fault.at(line))
    }

    /// Reads any lists of attributes, and keeps the last `pos` with its line.
    fn attributes(&mut self) -> Result<Option<(String, usize)>, GraphError> {
        let mut pos = None;
        while self.eat(Sign('['))? {
            while !self.eat(Sign(']'))? {
                let (line, key) = (self.line, self.name("an attribute or `]`")?);
                // Old files have attributes with no value.
                if self.eat(Sign('='))? {
                    let value = self.name("a value after `=`")?;
                    pos = if key == "pos" { Some((value, line)) } else { pos };
                }
                if matches!(self.token, Sign(',' | ';')) {
                    self.advance()?;
                }
            }
        }
        Ok(pos.filter(|(value, _)| !value.is_empty()))
    }

    fn advance(&mut self) -> Result<(), GraphError> {
        (self.token, self.line) = self.tokens.next()?;
        Ok(())
    }

    fn eat(&mut self, token: Token) -> Result<bool, GraphError> {
        if self.token == token { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn expect(&mut self, token: Token, expected: &'static str) -> Result<(), GraphError> {
        if self.eat(token)? { Ok(()) } else { Err(self.unexpected(expected)) }
    }

    fn optional_name(&mut self) -> Result<Option<String>, GraphError> {
        let Name(name) = &mut self.token else { return Ok(None) };
        let name = std::mem::take(name);
        self.advance().map(|()| Some(name))
    }

    fn name(&mut self, expected: &'static str) -> Result<String, GraphError> {
        self.optional_name()?.ok_or_else(|| self.unexpected(expected))
    }

    fn unexpected(&self, expected: &'static str) -> GraphError {
        Fault::Expected { expected, found: self.token.to_string() }.at(self.line)
    }
}
