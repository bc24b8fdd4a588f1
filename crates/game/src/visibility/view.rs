//! What one viewer can see. Clients and bots get nothing else.

use std::collections::BTreeMap;
use std::sync::Arc;

use henka_board::{Board, Part, Point, PointSet, Shape};
use henka_scene::{Diagram, Figure};
use henka_stones::{ByColour, Colour, Colours};
use serde::Serialize;

use super::Display;
use crate::rules::{Layer, Stack};
use crate::state::{Stage, State};
use crate::{EventKind, Outcome, Phase, Roster, Seat, Value, Viewer};

/// A game as one viewer knows it. It serialises as the referee protocol's `view`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct View {
    /// Whose view it is.
    pub viewer: Viewer,
    /// Who takes part.
    pub roster: Arc<Roster>,
    /// The colour that each seat holds now.
    pub holding: Vec<Option<Colour>>,
    /// The seats that the game is waiting for.
    pub to_act: Vec<Seat>,
    /// What the seats are doing.
    pub phase: Phase,
    /// Whether the seats to act choose in secret.
    pub sealed: bool,
    /// Whether a rule is keeping the true position from the seats.
    pub hidden: bool,
    /// The graph of the first board.
    pub board: Arc<Board>,
    /// What is on each board.
    pub boards: Vec<BoardView>,
    /// The moves made, passes included.
    pub moves: u32,
    /// The rules of the game, and those decreed.
    pub rules: Vec<RuleView>,
    /// What the rules publish besides the boards.
    pub panels: Vec<Panel>,
    /// All that this viewer has been told, oldest first.
    pub events: Vec<EventView>,
    /// How the game ended.
    pub result: Option<Outcome>,
    /// The seed, for the referee alone.
    pub seed: Option<i64>,
}

/// One board as one viewer knows it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BoardView {
    /// Its graph.
    pub graph: Arc<Board>,
    /// The stones, each with its first colour.
    pub stones: BTreeMap<Point, Colour>,
    /// The further colours of those that have several.
    pub further: BTreeMap<Point, Colours>,
    /// How many stones each colour is known to have taken.
    pub prisoners: Vec<(Colour, u32)>,
    /// The colour to move.
    pub to_move: Colour,
    /// What White is given.
    pub komi: f64,
    /// The stones of the last move.
    pub last: PointSet,
    /// The marks that rules have put on stones.
    pub marks: BTreeMap<Point, String>,
    /// The words with which rules point out points, empty or not.
    pub labels: BTreeMap<Point, String>,
    /// What the rules draw on it.
    pub figures: Vec<Figure>,
    /// Whether more may be drawn while a point is [chosen](crate::Game::view_choosing).
    pub has_previews: bool,
    /// The stones that are marked as dead.
    pub dead: PointSet,
    /// Whose territory each point is, in marking and after a count.
    pub territory: BTreeMap<Point, Colour>,
    /// The prisoners that were taken on each part of its graph, if that has parts.
    pub prisoners_by_part: Vec<Vec<(Colour, u32)>>,
}

impl View {
    /// What a state shows that holds only what the viewer knows. It has no events and no seed.
    pub(crate) fn new(viewer: Viewer, known: &State, stack: &Stack, display: Display) -> Self {
        let (is_believed, is_hidden, shown) =
            (display.is_of_believed_stones(), display.beliefs.is_some(), display.shown);
        let to_act: Vec<Seat> = known.awaited().seats().collect();
        let home =
            if let Viewer::Seat(seat) = viewer { Some(seat) } else { to_act.first().copied() };
        let home = home.map_or(0, |seat| known.roster.spec(seat).board);
        let boards = 0..known.boards().len();
        let mut boards: Vec<_> =
            boards.map(|it| BoardView::new(known, it, stack, is_believed)).collect();
        shown.figures.into_iter().for_each(|(board, figure)| boards[board].figures.push(figure));
        boards.iter_mut().for_each(|board| board.has_previews |= display.has_previews);
        for label in shown.labels {
            boards[label.board]
                .labels
                .extend(label.points.iter().map(|point| (point, label.word.clone())));
        }
        Self {
            viewer,
            roster: known.roster.clone(),
            holding: known.holdings(),
            to_act,
            phase: known.phase(home).clone(),
            sealed: known.is_sealing(home),
            hidden: is_hidden,
            board: known.graph(0).clone(),
            boards,
            moves: known.course.moves,
            rules: stack.named().map(|layer| RuleView::new(known, layer)).collect(),
            panels: shown.panels,
            events: Vec::new(),
            result: known.outcome().cloned(),
            seed: None,
        }
    }

    /// How a rule broke down while it drew its panels, if one did.
    pub fn fault(&self) -> Option<&Value> {
        self.panels.iter().find(|panel| panel.label == Panel::FAULT).map(|panel| &panel.value)
    }

    /// The index of the viewer's own board. For one who has no seat, that is the first.
    pub fn home(&self) -> usize {
        if let Viewer::Seat(seat) = self.viewer { self.roster.spec(seat).board } else { 0 }
    }
}

impl BoardView {
    fn new(known: &State, board: usize, stack: &Stack, is_believed: bool) -> Self {
        let (state, colours) = (known.board(board), known.roster.colours());
        let (position, markings) = (&state.position, &state.markings);
        let mut territory = BTreeMap::new();
        if known.course.stage == Stage::Marking
            || known.outcome().is_some_and(|it| !it.scores.is_empty())
        {
            let count = known.count(board, &markings.dead, stack.plan.scoring);
            colours.iter().for_each(|it| {
                territory.extend(count.territory[it].iter().map(|point| (point, it)))
            });
        }
        // To a viewer who hears of no captures, a count of none would be a claim.
        let listed = |taken: ByColour<u32>| {
            colours.iter().map(|it| (it, taken[it])).filter(|it| it.1 > 0 || !is_believed).collect()
        };
        Self {
            graph: position.board().clone(),
            stones: position.iter().collect(),
            further: position.mixed().iter().map(|at| (at, position.further_colours(at))).collect(),
            prisoners: listed(state.progress.prisoners),
            to_move: state.progress.turn.to_move,
            komi: state.ledger.komi,
            last: &state.progress.last.played & &position.occupied(),
            marks: markings.marks.iter().map(|(at, mark)| (*at, mark.name.to_string())).collect(),
            labels: BTreeMap::new(),
            figures: Vec::new(),
            has_previews: henka_scene::undrawn(position.board()).next().is_some(),
            dead: markings.dead.clone(),
            territory,
            prisoners_by_part: (0..position.board().parts().len())
                .map(|it| listed(state.prisoners_on(it)))
                .collect(),
        }
    }

    /// Each of the boards that lie [side by side](Board::parts) in this one, in its own numbers and
    /// names; or else just this one.
    pub fn parts(&self) -> Vec<Self> {
        fn on<T: Clone>(part: &Part, map: &BTreeMap<Point, T>) -> BTreeMap<Point, T> {
            map.iter().filter_map(|(at, it)| Some((part.local(*at)?, it.clone()))).collect()
        }
        let part = |(index, part): (usize, &Part)| {
            let local = |points: &PointSet| points.iter().filter_map(|at| part.local(at)).collect();
            Self {
                graph: Arc::new(self.graph.part_as_it_stands(index)),
                stones: on(part, &self.stones),
                further: on(part, &self.further),
                prisoners: self.prisoners_by_part[index].clone(),
                last: local(&self.last),
                marks: on(part, &self.marks),
                labels: on(part, &self.labels),
                figures: self
                    .figures
                    .iter()
                    .cloned()
                    .chain(Figure::crossings(&self.graph))
                    .filter_map(|it| it.within(part))
                    .collect(),
                dead: local(&self.dead),
                territory: on(part, &self.territory),
                prisoners_by_part: Vec::new(),
                ..*self
            }
        };
        match self.graph.parts() {
            [] => vec![self.clone()],
            parts => parts.iter().enumerate().map(part).collect(),
        }
    }

    /// Each stone, once for each of its colours.
    pub fn stones_by_each_colour(&self) -> impl Iterator<Item = (Point, Colour)> {
        self.stones.iter().flat_map(|(at, colour)| {
            let further = self.further.get(at).copied().unwrap_or_default();
            [*colour].into_iter().chain(further.iter()).map(|colour| (*at, colour))
        })
    }

    /// All that a drawing of it shows.
    pub fn diagram(&self) -> Diagram {
        let mut diagram = Diagram {
            stones: self.stones.clone(),
            further: self.further.clone(),
            last: self.last.clone(),
            dead: self.dead.clone(),
            territory: self.territory.clone(),
            ..Diagram::new(self.graph.clone())
        };
        self.signs().iter().for_each(|(point, word)| diagram.mark(*point, word));
        self.figures.iter().for_each(|figure| diagram.add(figure.clone()));
        diagram
    }

    /// What is to be drawn on each point: its stone's mark, or else its label.
    pub fn signs(&self) -> BTreeMap<Point, String> {
        self.labels.clone().into_iter().chain(self.marks.clone()).collect()
    }
}

/// An event as one viewer was told it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct EventView {
    /// What it is about.
    pub kind: EventKind,
    /// Its board, from 1, where there are several.
    pub board: Option<usize>,
    /// The seat that did it.
    pub seat: Option<String>,
    /// The colour that did it.
    pub colour: Option<Colour>,
    /// Where, if the viewer may know.
    pub points: Option<Vec<Point>>,
    /// Anything else about it.
    pub fields: Vec<(String, Value)>,
    /// The sentence for people.
    pub text: String,
}

/// A rule of the game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RuleView {
    /// Its short name.
    pub name: String,
    /// Its name as a heading.
    pub title: String,
    /// The rule in a sentence.
    pub summary: String,
    /// The options that it was decreed with, each as `KEY=VALUE`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// Whether it came in by decree.
    pub decreed: bool,
    /// Whether a later decree keeps it out of force.
    pub suspended: bool,
    /// The moves until it expires.
    pub moves_left: Option<u32>,
    /// The word that its decree was given with `call=`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
}

impl RuleView {
    fn new(state: &State, layer: &Layer) -> Self {
        let (about, term) = (layer.rule.about(), state.proceedings().term(layer.id));
        Self {
            name: about.name.clone(),
            title: about.title.clone(),
            summary: about.summary.clone(),
            options: layer
                .decree
                .iter()
                .flatten()
                .map(|(key, value)| format!("{key}={value}"))
                .collect(),
            decreed: layer.decree.is_some(),
            suspended: !layer.in_force,
            moves_left: term.and_then(|it| Some(it.expires?.saturating_sub(state.course.moves))),
            call: term.and_then(|it| it.call.clone()),
        }
    }
}

/// Something that a rule shows beside the board: a tally, a hand, a card.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// What it is.
    pub label: String,
    /// A number, some text, or nothing.
    pub value: Value,
    /// Shapes to draw.
    pub shapes: Vec<Shape>,
}

impl Panel {
    /// The label of the panel that stands in for those of a rule that has broken down.
    pub(super) const FAULT: &str = "Script error";
}
