//! Building a viewer's picture of the game from what they were shown and told.

use std::collections::BTreeMap;

use henka_board::{PointSet, Shape};
use henka_stones::Position;

use super::Table;
use crate::belief::Belief;
use crate::event::Told;
use crate::lot::Lot;
use crate::refusal::Flow;
use crate::state::Phase;
use crate::{Audience, BoardView, Event, Halt, Hook, Panel, RuleView, Value, View, Viewer};

/// The most panels that the rules can show at once, and the most labels.
const MAX_PANELS: usize = 100;

/// A word on some points of a board, for an audience or else for all.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Label {
    board: usize,
    points: PointSet,
    word: String,
    to: Option<Audience>,
}

/// What the rules show one viewer, beside the board and on it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Display {
    panels: Vec<Panel>,
    labels: Vec<Label>,
}

impl Table {
    /// Shows something beside the board, to an audience or else to all who may know it.
    pub fn panel(
        &mut self,
        label: &str,
        value: Value,
        shapes: Vec<Shape>,
        to: Option<Audience>,
    ) -> Flow {
        if self.hook() != Hook::Panels {
            return Err(Halt::Misuse("panels can be shown only in `panels`".into()));
        }
        if self.work.panels.len() == MAX_PANELS {
            return Err(Halt::Misuse(format!("there can be at most {MAX_PANELS} panels")));
        }
        if self.is_annex(self.context.board) && !self.layer().spans_boards() {
            return Ok(());
        }
        let label = match self.positions.len() > 1 && !self.layer().spans_boards() {
            true => format!("Board {}: {label}", self.context.board + 1),
            false => label.to_owned(),
        };
        if to.is_some() || !self.withholds_panels() {
            self.work.panels.push((Panel { label, value, shapes }, to));
        }
        Ok(())
    }

    /// Shows a word on some points, to the same viewers as a panel.
    pub fn label(&mut self, points: PointSet, word: String, to: Option<Audience>) -> Flow {
        if self.hook() != Hook::Panels {
            return Err(Halt::Misuse("points can be labelled only in `panels`".into()));
        }
        if self.work.labels.len() == MAX_PANELS {
            return Err(Halt::Misuse(format!("there can be at most {MAX_PANELS} labels")));
        }
        if to.is_some() || !self.withholds_panels() {
            self.work.labels.push(Label { board: self.context.board, points, word, to });
        }
        Ok(())
    }

    /// Whether the running rule's panels for all are being kept back. One that handles `play` has
    /// seen every point that was played, and so has one that keeps notes on moves.
    pub fn withholds_panels(&self) -> bool {
        self.might_tell(self.context.layer) || self.imagined && self.layer().rule.handles("play")
    }

    /// A copy on which rules can be asked questions, with the stones that a viewer believes in.
    pub(super) fn as_known_to(&self, viewer: Viewer) -> Self {
        let mut table = self.clone();
        (table.telling, table.state.lot) = (false, Lot::new(0));
        let Some(beliefs) = self.state.beliefs.as_ref().and_then(|all| all.of(viewer)) else {
            return table;
        };
        (table.imagined, table.history) = (true, Default::default());
        for (board, belief) in beliefs.iter().enumerate() {
            let Belief { stones, prisoners, played, captured } = belief;
            let colours = stones.iter().map(|(point, (colour, _))| (*point, *colour));
            table.positions[board] = Position::with_stones(self.board().clone(), colours);
            let lane = &mut table.state.lanes[board];
            lane.marks = stones.iter().filter_map(|(at, it)| Some((*at, it.1.clone()?))).collect();
            (lane.prisoners, lane.previous) = (*prisoners, None);
            (lane.last.played, lane.last.captured) = (played.clone(), captured[..].into());
        }
        table
    }

    /// The events that a viewer's view holds, each with whether it has its points.
    pub(crate) fn events_in_view<'a>(
        &'a self,
        viewer: Viewer,
        log: &'a [Told],
    ) -> impl Iterator<Item = (&'a Event, bool)> {
        let hiding = self.state.beliefs.as_deref().filter(|_| viewer != Viewer::Referee);
        log.iter().enumerate().filter_map(move |(index, told)| {
            let with_points = told.reaches(viewer, hiding.map(|_| self.state.moves))?;
            let now_hidden =
                hiding.is_some_and(|it| index < it.since && !told.event.points.is_empty());
            (!now_hidden).then_some((&told.event, with_points))
        })
    }

    pub(crate) fn view(&self, viewer: Viewer, log: &[Told], seed: i64) -> View {
        let mut known = self.as_known_to(viewer);
        let boards = 0..self.positions.len();
        let events = self.events_in_view(viewer, log);
        let events =
            events.map(|(it, with_points)| it.word(with_points, self.board(), self.roster()));
        let to_act = known.awaited();
        let home = match viewer {
            Viewer::Seat(seat) => Some(seat),
            _ => to_act.seats().next(),
        };
        known.context.board = home.map_or(0, |seat| self.roster().spec(seat).board);
        let ask = known.current_ask().filter(|_| self.state.phase == Phase::Play);
        let Display { panels, labels } = known.display(viewer);
        let mut view = View {
            viewer,
            roster: self.stack.roster.clone(),
            holding: self.state.holding.to_vec(),
            to_act: to_act.seats().collect(),
            phase: known.phase().to_owned(),
            sealed: ask.is_some_and(|ask| known.lane().asks[ask].sealed.is_some()),
            hidden: self.state.beliefs.is_some(),
            board: self.board().clone(),
            boards: boards.map(|board| known.on_board(board, |it| it.board_view())).collect(),
            moves: self.state.moves,
            rules: self.rule_views(),
            panels,
            events: events.collect(),
            result: self.state.outcome.as_deref().cloned(),
            seed: (viewer == Viewer::Referee).then_some(seed),
        };
        for Label { board, points, word, .. } in labels {
            view.boards[board].labels.extend(points.iter().map(|point| (point, word.clone())));
        }
        view
    }

    fn board_view(&self) -> BoardView {
        let lane = self.lane();
        let was_counted = self.state.outcome.as_ref().is_some_and(|it| !it.scores.is_empty());
        let mut territory = BTreeMap::new();
        if self.state.phase == Phase::Marking || was_counted {
            let count = self.counted();
            for colour in self.roster().colours.iter() {
                territory.extend(count.territory[colour].iter().map(|point| (point, colour)));
            }
        }
        // To a viewer who hears of no captures, a count of none would be a claim.
        let prisoners = self.roster().colours.iter().map(|colour| (colour, lane.prisoners[colour]));
        BoardView {
            stones: self.position().iter().collect(),
            prisoners: prisoners.filter(|(_, count)| *count > 0 || !self.imagined).collect(),
            to_move: lane.turn.to_move,
            komi: lane.komi,
            last: &lane.last.played & &self.position().occupied(),
            marks: lane.marks.iter().map(|(at, mark)| (*at, mark.name.to_string())).collect(),
            labels: BTreeMap::new(),
            dead: lane.dead.clone(),
            territory,
        }
    }

    fn rule_views(&self) -> Vec<RuleView> {
        let named = self.stack.layers.iter().filter(|layer| layer.id == layer.family);
        let views = named.map(|layer| {
            let (about, decree) = (layer.rule.about(), layer.decree.as_ref());
            let settings = decree.iter().flat_map(|decree| &decree.settings);
            RuleView {
                name: about.name.clone(),
                title: about.title.clone(),
                summary: about.summary.clone(),
                options: settings.map(|(key, value)| format!("{key}={value}")).collect(),
                decreed: decree.is_some(),
                suspended: !layer.in_force,
                moves_left: decree
                    .and_then(|it| Some(it.expires?.saturating_sub(self.state.moves))),
            }
        });
        views.collect()
    }

    pub(crate) fn display_for(&self, viewer: Viewer) -> Display {
        self.as_known_to(viewer).display(viewer)
    }

    /// A broken rule must not keep anybody from seeing the game, so its error becomes a panel.
    fn display(&mut self, viewer: Viewer) -> Display {
        for layer in self.stack.having(Hook::Panels).to_vec() {
            if let Err(halt) = self.call_per_board(layer.into(), Hook::Panels) {
                let value = Value::Text(self.explain(halt).message);
                let panel = Panel { label: "Script error".to_owned(), value, shapes: Vec::new() };
                self.work.panels.push((panel, self.imagined.then_some(Audience::NOBODY)));
            }
        }
        let is_shown = |to: Option<Audience>| to.is_none_or(|to| to.includes(viewer));
        let panels = self.work.panels.drain(..).filter(|it| is_shown(it.1));
        Display {
            panels: panels.map(|it| it.0).collect(),
            labels: self.work.labels.drain(..).filter(|label| is_shown(label.to)).collect(),
        }
    }
}
