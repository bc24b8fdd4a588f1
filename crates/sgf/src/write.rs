//! A description of a game to FF\[4\] text in UTF-8.

use std::collections::{BTreeMap, BTreeSet};

use henka_board::MAX_SIDE;
use henka_stones::Colour;
use henka_text::clipped;

use crate::information::{is_information, rule_set_in_sgf};
use crate::value::{Size, printable};
use crate::{Setup, Spot};

/// A game to be written.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Kifu {
    /// How many columns the board has.
    pub width: usize,
    /// How many rows it has.
    pub height: usize,
    /// In points.
    pub komi: Option<f64>,
    /// How many handicap stones there are. The first node must set them up.
    pub handicap: usize,
    /// Henka's name for the rule set, which an `RU` in the information overrides.
    pub rules: Option<String>,
    /// The value of `VS`, which tells a reader that this was not plain go.
    pub variant: Option<String>,
    /// Game-info properties such as `PB` and `RE`, each with its text. The first of a name holds.
    pub information: Vec<(String, String)>,
    /// What happens. If the first has no move, it is written into the root.
    pub nodes: Vec<Node>,
}

/// A move, and then a setup such as its side effects. SGF forbids both in one node, so they are
/// written as two, with the comment and the marks on the second.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Node {
    /// Who moves and where; nowhere for a pass. A viewer makes plain go's captures by itself.
    pub play: Option<(Colour, Option<Spot>)>,
    /// What changes after the move.
    pub setup: Setup,
    /// Any text.
    pub comment: String,
    /// A point may have a shape and an owner. Of two of one kind, the last holds.
    pub marks: Vec<(Spot, Mark)>,
}

/// Something drawn on a point.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Mark {
    Cross,
    Triangle,
    Territory(Colour),
}

/// What SGF cannot hold.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs)]
pub enum WriteError {
    #[error("SGF cannot hold a {0}x{1} board: a side is 1 to {MAX_SIDE}")]
    Size(usize, usize),
    #[error("SGF has only black and white stones, not {}", .0.name())]
    Colour(Colour),
    #[error("column {}, row {} is off the board", .0.0, .0.1)]
    OffBoard(Spot),
    #[error("column {}, row {} is set up twice in one node", .0.0, .0.1)]
    SetUpTwice(Spot),
    #[error("{0} is not a komi")]
    Komi(f64),
    #[error("`{0}` is not one of SGF's properties for game information")]
    Information(String),
}

/// The text of an SGF file that holds one game.
pub fn write(kifu: &Kifu) -> Result<String, WriteError> {
    let size =
        Size::new(kifu.width, kifu.height).ok_or(WriteError::Size(kifu.width, kifu.height))?;
    let mut writer = Writer { text: "(;".to_owned(), size };
    writer.root(kifu)?;
    for (index, node) in kifu.nodes.iter().enumerate() {
        if index > 0 || node.play.is_some() {
            writer.start_node();
        }
        writer.node(node)?;
    }
    Ok(writer.text + ")\n")
}

struct Writer {
    text: String,
    size: Size,
}

impl Writer {
    fn root(&mut self, kifu: &Kifu) -> Result<(), WriteError> {
        self.text += concat!("FF[4]GM[1]CA[UTF-8]AP[Henka:", env!("CARGO_PKG_VERSION"), "]");
        match self.size {
            Size { width, height } if width == height => self.property("SZ", [width.to_string()]),
            Size { width, height } => self.property("SZ", [format!("{width}:{height}")]),
        }
        self.property("KM", kifu.komi.map(komi).transpose()?);
        self.property("HA", (kifu.handicap >= 2).then(|| kifu.handicap.to_string()));
        self.property("VS", kifu.variant.as_deref().map(one_line));
        let information =
            kifu.information.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let rules = kifu.rules.as_deref().map(|name| ("RU", rule_set_in_sgf(name)));
        let mut written = BTreeSet::new();
        for (name, text) in information.chain(rules) {
            if !is_information(name) {
                return Err(WriteError::Information(clipped(name)));
            }
            if !text.is_empty() && written.insert(name) {
                self.text.push('\n');
                self.property(name, [if name == "GC" { escaped(text) } else { one_line(text) }]);
            }
        }
        Ok(())
    }

    fn start_node(&mut self) {
        self.text += "\n;";
    }

    fn node(&mut self, node: &Node) -> Result<(), WriteError> {
        if let Some((colour, point)) = node.play {
            let point = point.map(|spot| self.letters(spot)).transpose()?;
            self.property(by_colour(colour, "B", "W")?, [point.unwrap_or_default()]);
            if node.setup != Setup::default() {
                self.start_node();
            }
        }
        self.setup(&node.setup)?;
        self.marks(&node.marks)?;
        self.property("C", (!node.comment.is_empty()).then(|| escaped(&node.comment)));
        Ok(())
    }

    /// Rectangles are not compressed, since older viewers cannot read them.
    fn setup(&mut self, setup: &Setup) -> Result<(), WriteError> {
        let mut seen = BTreeSet::new();
        for (name, spots) in [("AB", &setup.black), ("AW", &setup.white), ("AE", &setup.empty)] {
            if let Some(&twice) = spots.iter().find(|&spot| !seen.insert(spot)) {
                return Err(WriteError::SetUpTwice(twice));
            }
            let points: Result<Vec<_>, _> = spots.iter().map(|&spot| self.letters(spot)).collect();
            self.property(name, points?);
        }
        let to_move = setup.to_move.map(|colour| by_colour(colour, "B", "W")).transpose()?;
        self.property("PL", to_move);
        Ok(())
    }

    fn marks(&mut self, marks: &[(Spot, Mark)]) -> Result<(), WriteError> {
        let mut lists: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        let mut taken = BTreeSet::new();
        for (spot, mark) in marks.iter().rev() {
            let point = self.letters(*spot)?;
            let (kind, name) = match mark {
                Mark::Cross => ("shape", "MA"),
                Mark::Triangle => ("shape", "TR"),
                Mark::Territory(colour) => ("owner", by_colour(*colour, "TB", "TW")?),
            };
            if taken.insert((spot, kind)) {
                lists.entry(name).or_default().push(point);
            }
        }
        for (name, values) in lists {
            self.property(name, values.into_iter().rev());
        }
        Ok(())
    }

    /// Writes nothing if there are no values.
    fn property<S: AsRef<str>>(&mut self, name: &str, values: impl IntoIterator<Item = S>) {
        for (index, value) in values.into_iter().enumerate() {
            self.text.extend([if index == 0 { name } else { "" }, "[", value.as_ref(), "]"]);
        }
    }

    fn letters(&self, spot: Spot) -> Result<String, WriteError> {
        self.size.letters(spot).ok_or(WriteError::OffBoard(spot))
    }
}

fn by_colour<T>(colour: Colour, black: T, white: T) -> Result<T, WriteError> {
    match colour {
        Colour::Black => Ok(black),
        Colour::White => Ok(white),
        _ => Err(WriteError::Colour(colour)),
    }
}

/// A large komi gets a decimal point, so that it is not taken for hundredths.
fn komi(points: f64) -> Result<String, WriteError> {
    match points.abs() {
        ..100.0 => Ok(points.to_string()),
        size if size.is_finite() => Ok(format!("{points:.1}")),
        _ => Err(WriteError::Komi(points)),
    }
}

fn escaped(text: &str) -> String {
    let text: String = text.replace("\r\n", "\n").chars().map(printable).collect();
    text.replace('\\', "\\\\").replace(']', "\\]")
}

fn one_line(text: &str) -> String {
    escaped(text).replace('\n', " ")
}
