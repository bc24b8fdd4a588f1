//! Verbs and their typed arguments: the one place where an action's text becomes values.

use henka_board::{Board, Point, PointSet};
use henka_text::{clipped, unknown};
use smallvec::SmallVec;

use crate::{Refusal, Value};

/// The type of a verb's argument. The last four take all the words that are left.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ArgKind {
    /// An empty point.
    Point,
    /// A point with a stone on it.
    Stone,
    /// A point, with or without a stone.
    AnyPoint,
    /// A whole number.
    Whole,
    /// Any number.
    Number,
    /// One word: one of these, or if there are none, of those on offer.
    Word(Vec<String>),
    /// Two or more points in order.
    Path,
    /// The empty points that a shape will cover, in any order.
    Shape,
    /// One point or more, in any order.
    Points,
    /// Free text.
    Text,
}

impl ArgKind {
    /// Whether it takes all the words that are left.
    pub fn is_open_ended(&self) -> bool {
        matches!(self, Self::Path | Self::Shape | Self::Points | Self::Text)
    }

    /// A number as an argument of this type.
    pub(crate) fn number(&self, number: f64) -> Arg {
        if *self == Self::Whole { Arg::Whole(number as i64) } else { Arg::Number(number) }
    }

    fn placeholder(&self) -> String {
        match self {
            Self::Point | Self::Stone | Self::AnyPoint => "POINT".to_owned(),
            Self::Whole | Self::Number => "N".to_owned(),
            Self::Word(words) if words.is_empty() => "WORD".to_owned(),
            Self::Word(words) => words.join("|"),
            Self::Path => "FROM TO [TO …]".to_owned(),
            Self::Shape | Self::Points => "POINT [POINT …]".to_owned(),
            Self::Text => "TEXT".to_owned(),
        }
    }

    fn parse(&self, text: &str, board: &Board) -> Result<Arg, Refusal> {
        let complaint = |what| Refusal::bad_input(format!("`{}` is not {what}", clipped(text)));
        let points = || -> Result<Vec<Point>, Refusal> {
            let names = text.split([' ', '\t', ',']).filter(|name| !name.is_empty());
            Ok(names.map(|name| board.point(name)).collect::<Result<_, _>>()?)
        };
        Ok(match self {
            Self::Point | Self::Stone | Self::AnyPoint => Arg::Point(board.point(text)?),
            Self::Whole => Arg::Whole(text.parse().map_err(|_| complaint("a whole number"))?),
            Self::Number => {
                let number = text.parse().ok().filter(|number: &f64| number.is_finite());
                Arg::Number(number.ok_or_else(|| complaint("a number"))?)
            }
            Self::Word(words) => {
                let word = text.to_lowercase();
                match words.iter().find(|known| known.to_lowercase() == word) {
                    Some(known) => Arg::Word(known.clone()),
                    None if words.is_empty() => Arg::Word(word),
                    None => return Err(Refusal::bad_input(unknown("choice", text, words))),
                }
            }
            Self::Path => match points()? {
                path if path.len() >= 2 => Arg::Path(path),
                _ => return Err(complaint("a path of two points or more")),
            },
            Self::Shape | Self::Points => {
                let points = points()?;
                let covered: PointSet = points.iter().copied().collect();
                if covered.is_empty() || covered.len() < points.len() {
                    return Err(complaint("a list of different points"));
                }
                Arg::Shape(covered)
            }
            Self::Text if text.contains(|letter: char| letter.is_control() && letter != '\t') => {
                return Err(complaint("one line of plain text"));
            }
            Self::Text => Arg::Word(text.to_owned()),
        })
    }
}

/// Something that a seat can say.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verb {
    /// The word for it.
    pub name: String,
    /// What follows the word.
    pub args: Vec<ArgKind>,
    /// What it does, in a phrase.
    pub about: String,
}

impl Verb {
    /// The verbs of plain go, in the order of [`VerbId`]'s constants.
    pub(crate) fn basic() -> Vec<Self> {
        let verb = |name: &str, args: &[ArgKind], about: &str| Self {
            name: name.to_owned(),
            args: args.to_vec(),
            about: about.to_owned(),
        };
        vec![
            verb("play", &[ArgKind::Point], "Place a stone"),
            verb("pass", &[], "Pass"),
            verb("resign", &[], "Give up the game"),
            verb("dead", &[ArgKind::Stone], "In marking: mark a chain as dead, or as alive again"),
            verb("agree", &[], "In marking: accept the marks"),
            verb("resume", &[], "In marking: go on playing"),
        ]
    }

    /// Whether this is its name, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }

    /// Whether its one argument is the point for a stone.
    pub(crate) fn places_a_stone(&self) -> bool {
        matches!(self.args[..], [ArgKind::Point])
    }

    /// How it is written: `play POINT`.
    pub fn usage(&self) -> String {
        self.args.iter().fold(self.name.clone(), |usage, arg| usage + " " + &arg.placeholder())
    }

    pub(crate) fn parse_args(&self, text: &str, board: &Board) -> Result<Args, Refusal> {
        let misfit = || Refusal::bad_input(format!("write it as `{}`", self.usage()));
        let (mut args, mut rest) = (Args::new(), text.trim());
        for kind in &self.args {
            let word;
            (word, rest) =
                if kind.is_open_ended() { (rest, "") } else { henka_text::first_word(rest) };
            if word.is_empty() {
                return Err(misfit());
            }
            args.push(kind.parse(word, board)?);
        }
        if rest.is_empty() { Ok(args) } else { Err(misfit()) }
    }
}

/// A verb's place in a game's list of verbs, which only grows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct VerbId(pub(crate) u16);

impl VerbId {
    pub(crate) const PLAY: Self = Self(0);
    pub(crate) const PASS: Self = Self(1);
    pub(crate) const RESIGN: Self = Self(2);
    pub(crate) const DEAD: Self = Self(3);
    pub(crate) const AGREE: Self = Self(4);
    pub(crate) const RESUME: Self = Self(5);

    /// Its place in the list.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The value of one argument.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub enum Arg {
    Point(Point),
    Whole(i64),
    Number(f64),
    Word(String),
    Path(Vec<Point>),
    /// A shape, or any other set of points.
    Shape(PointSet),
}

impl Arg {
    /// The points that it names.
    pub fn points(&self) -> Vec<Point> {
        match self {
            Self::Point(point) => vec![*point],
            Self::Path(path) => path.clone(),
            Self::Shape(covered) => covered.iter().collect(),
            Self::Whole(_) | Self::Number(_) | Self::Word(_) => Vec::new(),
        }
    }

    pub(crate) fn text(&self, board: &Board) -> String {
        match self {
            Self::Whole(whole) => whole.to_string(),
            Self::Number(number) => Value::Number(*number).to_string(),
            Self::Word(word) => word.clone(),
            _ => self.points().iter().map(|at| board.name(*at)).collect::<Vec<_>>().join(" "),
        }
    }
}

pub(crate) type Args = SmallVec<[Arg; 1]>;
