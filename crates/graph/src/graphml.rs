//! GraphML, as networkx, igraph, Gephi and yEd write it.

use std::collections::{BTreeMap, BTreeSet};

use henka_board::{BoardError, MAX_POINTS, Place};
use henka_text::clipped;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::collector::{Collector, MOST_JOINS};
use crate::{Fault, Graph, GraphError, position};

pub fn read(text: &str) -> Result<Graph, GraphError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut document, mut line, mut counted) = (Document::default(), 1, 0);
    loop {
        let offset = reader.buffer_position() as usize;
        line += text.as_bytes()[counted..offset].iter().filter(|byte| **byte == b'\n').count();
        counted = offset;
        let read = match reader.read_event() {
            Ok(Event::Start(element)) => Attributes::of(&element, &reader)
                .and_then(|it| document.open(element.local_name().as_ref(), &it, line)),
            Ok(Event::Text(text)) => {
                document.text(&String::from_utf8_lossy(&text));
                Ok(())
            }
            Ok(Event::End(_)) => {
                document.open.pop();
                Ok(())
            }
            Ok(Event::Eof) if document.open.is_empty() => return document.finish(),
            Ok(Event::Eof) => Err(Fault::Unclosed("GraphML document")),
            Ok(_) => Ok(()),
            Err(error) => Err(xml(error)),
        };
        read.map_err(|fault| fault.at(line))?;
    }
}

fn xml(error: impl ToString) -> Fault {
    Fault::Xml(error.to_string().split(' ').take(20).map(clipped).collect::<Vec<_>>().join(" "))
}

struct Attributes(BTreeMap<Vec<u8>, String>);

impl Attributes {
    fn of(element: &BytesStart, reader: &Reader<&[u8]>) -> Result<Self, Fault> {
        let mut attributes = BTreeMap::new();
        // The library's check for repeated names is quadratic.
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(xml)?;
            let value = attribute.decode_and_unescape_value(reader.decoder()).map_err(xml)?;
            attributes.insert(attribute.key.as_ref().to_vec(), value.into_owned());
        }
        Ok(Self(attributes))
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name.as_bytes()).map(String::as_str)
    }

    fn require(&self, name: &str, expected: &'static str) -> Result<String, Fault> {
        self.get(name).map(str::to_owned).ok_or(Fault::Expected { expected, found: "none".into() })
    }

    fn number(&self, name: &str) -> Option<f32> {
        self.get(name)?.trim().parse().ok()
    }
}

struct Node {
    id: String,
    line: usize,
    x: Option<f32>,
    y: Option<f32>,
    /// Whether it holds a graph, as the frame that an editor draws round some nodes does.
    is_group: bool,
}

/// What an element means to those inside it.
#[derive(Default, Clone, Copy)]
struct Scope {
    node: Option<usize>,
    datum: Option<Datum>,
    is_in_graph: bool,
}

/// What a node's `data` says of its position.
#[derive(Clone, Copy)]
enum Datum {
    X,
    Y,
    Both,
}

#[derive(Default)]
struct Document {
    open: Vec<Scope>,
    keys: BTreeMap<String, Datum>,
    has_graph: bool,
    nodes: Vec<Node>,
    /// An edge may come before its nodes, so edges are joined last.
    edges: Vec<(String, String, usize)>,
}

impl Document {
    fn open(&mut self, name: &[u8], attributes: &Attributes, line: usize) -> Result<(), Fault> {
        let mut scope = Scope { datum: None, ..self.open.last().copied().unwrap_or_default() };
        let node = scope.node.map(|index| &mut self.nodes[index]);
        match (name, node) {
            (b"key", _) => self.declare(attributes),
            (b"graph", Some(node)) => node.is_group = true,
            (b"graph", None) if self.has_graph && !scope.is_in_graph => {
                return Err(Fault::SeveralGraphs);
            }
            (b"graph", None) => (self.has_graph, scope.is_in_graph) = (true, true),
            (b"node", _) => scope.node = Some(self.add_node(attributes, line)?),
            (b"edge", _) => {
                scope.node = None;
                self.add_edge(attributes, line)?;
            }
            (b"hyperedge", _) => return Err(Fault::Hyperedge),
            (b"data", _) => {
                scope.datum = attributes.get("key").and_then(|key| self.keys.get(key)).copied();
            }
            // yEd gives the top left corner of a box, with `y` downwards.
            (b"Geometry", Some(node)) => {
                let middle = |start, length| {
                    Some(attributes.number(start)? + attributes.number(length).unwrap_or(0.0) / 2.0)
                };
                (node.x, node.y) = (middle("x", "width"), middle("y", "height").map(|y| -y));
            }
            _ => {}
        }
        self.open.push(scope);
        Ok(())
    }

    fn declare(&mut self, key: &Attributes) {
        let datum = match key.get("attr.name").map(str::to_lowercase).as_deref() {
            Some("x") => Datum::X,
            Some("y") => Datum::Y,
            Some("pos") => Datum::Both,
            _ => return,
        };
        self.keys.extend(key.get("id").map(|id| (id.to_owned(), datum)));
    }

    fn add_node(&mut self, attributes: &Attributes, line: usize) -> Result<usize, Fault> {
        if self.nodes.len() == 2 * MAX_POINTS {
            return Err(BoardError::TooManyPoints.into());
        }
        let id = attributes.require("id", "an `id` for this node")?;
        self.nodes.push(Node { id, line, x: None, y: None, is_group: false });
        Ok(self.nodes.len() - 1)
    }

    fn add_edge(&mut self, attributes: &Attributes, line: usize) -> Result<(), Fault> {
        if self.edges.len() == MOST_JOINS {
            return Err(Fault::TooManyRepeats(MOST_JOINS));
        }
        let source = attributes.require("source", "a `source` for this edge")?;
        self.edges.push((source, attributes.require("target", "a `target` for this edge")?, line));
        Ok(())
    }

    /// A value that is no position is somebody's own data, and is passed over like the rest.
    fn text(&mut self, text: &str) {
        let Some(&Scope { node: Some(index), datum: Some(datum), .. }) = self.open.last() else {
            return;
        };
        let node = &mut self.nodes[index];
        match (datum, position::read(text)) {
            (Datum::X, _) => node.x = text.trim().parse().ok(),
            (Datum::Y, _) => node.y = text.trim().parse().ok(),
            (Datum::Both, place) => (node.x, node.y) = place.map(|at| (at.x, at.y)).unzip(),
        }
    }

    fn finish(self) -> Result<Graph, GraphError> {
        let mut collector = Collector::new(|a, b| a == b);
        let ends: BTreeSet<&String> = self.edges.iter().flat_map(|(a, b, _)| [a, b]).collect();
        for node in self.nodes.iter().filter(|node| !node.is_group || ends.contains(&node.id)) {
            let point = collector.point(&node.id).map_err(|fault| fault.at(node.line))?;
            let place = node.x.zip(node.y).map(|(x, y)| Place { x, y });
            if let Some(place) = place.filter(|place| place.is_finite()) {
                collector.place(point, place);
            }
        }
        for (source, target, line) in &self.edges {
            collector.join_named(source, target).map_err(|fault| fault.at(*line))?;
        }
        collector.finish()
    }
}
