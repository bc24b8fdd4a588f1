//! What a seat knows, as channels of numbers over the points.

use henka_board::{Board, Point, PointSet};
use henka_game::{Panel, Sight, Value};
use henka_scene::Figure;
use henka_stones::Colour;

use crate::bits::AS_NUMBERS;

/// The most values of one panel that are told apart.
pub const MOST_VALUES: usize = 64;

/// One number for each point of a board.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plane {
    /// The stones of the colour that is so many after the seat's own.
    Stones(usize),
    Empty,
    /// Stones that are nobody's, or whose colour is not known.
    Unowned,
    LastMove,
    Dead,
    Sign(String),
    /// Marks and labels that have no plane of their own.
    OtherSigns,
    /// The number that is written on a point, or 1 for other text.
    Text,
    Zone(String),
    Lines,
    Fog,
    Prisoners(usize),
    Passes,
    MovesThisTurn,
    Komi,
}

/// One number for the whole game, or for the action that the seat is putting together.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fact {
    ToAct,
    Colour,
    Phase(String),
    /// A panel's label, and those of its values that are not numbers.
    Panel(String, Vec<String>),
    Decree(String),
    /// One more than the number of the latest word of the action, if that is not a point.
    Word,
    ChosenPoints,
}

/// The action that a seat is putting together.
#[derive(Default)]
pub struct Draft {
    pub word: Option<usize>,
    pub points: PointSet,
}

/// Each plane comes once for each board, the seat's own first. The facts follow.
pub struct Layout {
    pub planes: Vec<Plane>,
    pub facts: Vec<Fact>,
    boards: usize,
    /// The rows and columns of a lattice, or else the points.
    extent: Vec<usize>,
    /// The place of each point in a channel.
    cells: Vec<usize>,
    /// Whether that is its number, and there are no other places, as on a lattice with holes.
    is_in_order: bool,
}

/// A panel's value in words, unless it is a number.
pub fn words_of(panel: &Panel) -> Option<String> {
    let is_number = panel.value.number().is_some() || matches!(panel.value, Value::Flag(_));
    let shapes = panel.shapes.iter().map(|shape| format!(" {}", shape.picture().join("/")));
    (!is_number).then(|| [panel.value.to_string()].into_iter().chain(shapes).collect())
}

impl Layout {
    pub fn new(board: &Board, boards: usize, planes: Vec<Plane>, facts: Vec<Fact>) -> Self {
        let (extent, cells): (_, Vec<usize>) =
            match board.grid().filter(|_| board.parts().is_empty()) {
                Some(grid) => {
                    let places = (0..board.len()).map(|index| grid.coordinates(Point::new(index)));
                    (
                        vec![grid.height(), grid.width()],
                        places.map(|(column, row)| row * grid.width() + column).collect(),
                    )
                }
                None => (vec![board.len()], (0..board.len()).collect()),
            };
        let is_in_order = Vec::from_iter(0..extent.iter().product()) == cells;
        Self { planes, facts, boards, extent, cells, is_in_order }
    }

    /// The channels, and then the rows and columns or the points.
    pub fn shape(&self) -> Vec<usize> {
        [&[self.planes.len() * self.boards + self.facts.len()], &self.extent[..]].concat()
    }

    pub fn names(&self) -> Vec<String> {
        let of_board = |board: usize| {
            let prefix = if board > 0 { format!("board +{board}: ") } else { String::new() };
            self.planes.iter().map(move |plane| format!("{prefix}{}", plane.name()))
        };
        (0..self.boards).flat_map(of_board).chain(self.facts.iter().map(Fact::name)).collect()
    }

    pub fn write(&self, sight: &Sight, draft: &Draft, array: &mut [f32]) {
        let channels = array.chunks_exact_mut(self.extent.iter().product());
        let mut channels = channels.map(|values| Channel {
            values,
            cells: &self.cells,
            is_in_order: self.is_in_order,
        });
        let home = sight.roster().spec(sight.seat()).board;
        for board in (0..self.boards).map(|step| (home + step) % self.boards) {
            for (plane, channel) in self.planes.iter().zip(&mut channels) {
                self.write_plane(plane, sight, board, channel);
            }
        }
        self.facts
            .iter()
            .zip(channels)
            .for_each(|(fact, channel)| fact.write(sight, draft, channel));
    }

    fn write_plane(&self, plane: &Plane, sight: &Sight, number: usize, mut channel: Channel) {
        let (board, colours) = (sight.board(number), sight.roster().colours());
        let own = sight.holding().unwrap_or(Colour::Black);
        let colour = |steps: usize| (0..steps).fold(own, |colour, _| colours.after(colour));
        let position = board.position;
        match plane {
            Plane::Stones(steps) if position.mixed().is_empty() => {
                return channel.show(position.stones_of(colour(*steps)));
            }
            Plane::Stones(steps) => return channel.show(&position.stones_with(colour(*steps))),
            Plane::Empty => return channel.show(&position.empty()),
            _ => {}
        }
        channel.fill(match plane {
            Plane::Prisoners(steps) => board.prisoners[colour(*steps)] as f32,
            Plane::Passes => board.turn.passes as f32,
            Plane::MovesThisTurn => board.turn.moves_this_turn as f32,
            Plane::Komi => board.komi as f32,
            _ => 0.0,
        });
        match plane {
            Plane::Unowned => {
                let unowned = Colour::ALL.into_iter().filter(|it| !colours.contains(*it));
                unowned.for_each(|it| channel.set(position.stones_of(it).iter(), 1.0));
            }
            Plane::LastMove => {
                channel.set(board.played.iter().filter(|it| position.at(*it).is_some()), 1.0)
            }
            Plane::Dead => channel.set(board.dead.iter(), 1.0),
            Plane::Sign(word) => {
                channel.set(sight.signs(number).filter(|it| it.1 == word).map(|it| it.0), 1.0)
            }
            Plane::OtherSigns => {
                let has_plane = |word: &str| {
                    self.planes.iter().any(|it| matches!(it, Plane::Sign(known) if known == word))
                };
                channel.set(sight.signs(number).filter(|it| !has_plane(it.1)).map(|it| it.0), 1.0);
            }
            Plane::Text | Plane::Zone(_) | Plane::Lines | Plane::Fog => {
                sight.figures(number).for_each(|figure| channel.draw(plane, figure));
            }
            _ => {}
        }
    }
}

impl Plane {
    /// That on which a figure shows.
    pub fn of_figure(figure: &Figure) -> Option<Self> {
        Some(match figure {
            Figure::Text(..) => Self::Text,
            Figure::Zone(zone) => Self::Zone(zone.caption.clone()),
            Figure::Line(_) => Self::Lines,
            Figure::Fog(_) => Self::Fog,
            Figure::Backdrop(_) => return None,
        })
    }

    fn name(&self) -> String {
        match self {
            Self::Stones(0) => "own stones".into(),
            Self::Stones(steps) => format!("stones of colour +{steps}"),
            Self::Empty => "empty".into(),
            Self::Unowned => "neutral or unknown stones".into(),
            Self::LastMove => "last move".into(),
            Self::Dead => "marked dead".into(),
            Self::Sign(word) => format!("label {word}"),
            Self::OtherSigns => "other labels".into(),
            Self::Text => "text".into(),
            Self::Zone(caption) => format!("zone {caption}").trim_end().into(),
            Self::Lines => "lines".into(),
            Self::Fog => "fog".into(),
            Self::Prisoners(0) => "own prisoners".into(),
            Self::Prisoners(steps) => format!("prisoners of colour +{steps}"),
            Self::Passes => "passes".into(),
            Self::MovesThisTurn => "moves this turn".into(),
            Self::Komi => "komi".into(),
        }
    }
}

impl Fact {
    fn write(&self, sight: &Sight, draft: &Draft, mut channel: Channel) {
        let value_of = |panel: &Panel, known: &[String]| match words_of(panel) {
            None => {
                panel.value.number().unwrap_or(f64::from(panel.value == Value::Flag(true))) as f32
            }
            Some(words) => {
                (known.iter().position(|it| *it == words).unwrap_or(known.len()) + 1) as f32
            }
        };
        channel.fill(match self {
            Self::ToAct => sight.to_act().has(sight.seat()).into(),
            Self::Colour => sight.holding().map_or(-1.0, |colour| colour as u8 as f32),
            Self::Phase(name) => (sight.phase().name() == name).into(),
            Self::Panel(label, known) => sight
                .panels()
                .iter()
                .find(|it| it.label == *label)
                .map_or(0.0, |it| value_of(it, known)),
            Self::Decree(name) => sight.decrees().any(|it| it == name).into(),
            Self::Word => draft.word.map_or(0.0, |number| (number + 1) as f32),
            Self::ChosenPoints => 0.0,
        });
        if *self == Self::ChosenPoints {
            channel.set(draft.points.iter(), 1.0);
        }
    }

    fn name(&self) -> String {
        match self {
            Self::ToAct => "to act".into(),
            Self::Colour => "own colour".into(),
            Self::Phase(name) => format!("phase {name}"),
            Self::Panel(label, _) => format!("panel {label}"),
            Self::Decree(name) => format!("decree {name}"),
            Self::Word => "word chosen".into(),
            Self::ChosenPoints => "points chosen".into(),
        }
    }
}

struct Channel<'a> {
    values: &'a mut [f32],
    cells: &'a [usize],
    is_in_order: bool,
}

impl Channel<'_> {
    fn fill(&mut self, value: f32) {
        self.values.fill(if value.is_finite() { value } else { 0.0 });
    }

    /// Makes it 1 on some points, and 0 elsewhere.
    #[inline]
    fn show(&mut self, points: &PointSet) {
        if self.is_in_order {
            return AS_NUMBERS.write(points, self.values);
        }
        self.fill(0.0);
        self.set(points.iter(), 1.0);
    }

    /// A point that play has added has no cell.
    #[inline]
    fn set(&mut self, points: impl Iterator<Item = Point>, value: f32) {
        points
            .filter_map(|point| self.cells.get(point.index()))
            .for_each(|cell| self.values[*cell] = value);
    }

    fn draw(&mut self, plane: &Plane, figure: &Figure) {
        match (plane, figure) {
            (Plane::Text, Figure::Text(points, text)) => self.set(
                points.iter(),
                text.parse().ok().filter(|it: &f32| it.is_finite()).unwrap_or(1.0),
            ),
            (Plane::Zone(caption), Figure::Zone(zone)) if zone.caption == *caption => {
                self.set(zone.points.iter(), 1.0)
            }
            (Plane::Lines, Figure::Line(line)) => self.set([line.from, line.to].into_iter(), 1.0),
            (Plane::Fog, Figure::Fog(points)) => self.set(points.iter(), 1.0),
            _ => {}
        }
    }
}
