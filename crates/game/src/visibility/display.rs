//! What the rules show one viewer, beside the board and on it.

use std::sync::Arc;

use henka_board::{Point, PointSet};
use henka_scene::Figure;

use super::Beliefs;
use crate::refusal::{Flow, misuse};
use crate::{Audience, Panel, Refusal, Value, Viewer};

/// The most panels that the rules can show at once, and the most labels.
const MAX_SHOWN: usize = 100;
/// The most figures at once, and the most points that they can cover between them.
const MAX_FIGURES: usize = 5_000;
const MAX_COVERED: usize = 50_000;

/// A word on some points of a board.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Label {
    pub board: usize,
    pub points: PointSet,
    pub word: String,
}

/// All that has been shown to a viewer.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Shown {
    pub(super) panels: Vec<Panel>,
    pub(super) labels: Vec<Label>,
    /// Each with its board.
    pub(super) figures: Vec<(usize, Figure)>,
}

impl Shown {
    pub fn panels(&self) -> &[Panel] {
        &self.panels
    }

    pub fn labels_on(&self, board: usize) -> impl Iterator<Item = (Point, &str)> {
        let labels = self.labels.iter().filter(move |label| label.board == board);
        labels.flat_map(|label| label.points.iter().map(|point| (point, &*label.word)))
    }

    pub fn figures_on(&self, board: usize) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(move |it| it.0 == board).map(|it| &it.1)
    }
}

/// Takes what the rules show, and keeps that which is meant for its viewer.
#[derive(Clone)]
pub(crate) struct Display {
    viewer: Viewer,
    pub beliefs: Option<Arc<Beliefs>>,
    pub shown: Shown,
    covered: usize,
    /// The point that the viewer has chosen on their own board.
    chosen: Option<(usize, Point)>,
    /// Whether a rule has asked for that, and so may draw more when there is one.
    pub(super) has_previews: bool,
}

impl Display {
    pub fn new(
        viewer: Viewer,
        beliefs: Option<Arc<Beliefs>>,
        chosen: Option<(usize, Point)>,
    ) -> Self {
        Self { viewer, beliefs, shown: Shown::default(), covered: 0, chosen, has_previews: false }
    }

    /// Whether the rules are looking at the stones that the viewer believes in, and not the true ones.
    pub fn is_of_believed_stones(&self) -> bool {
        self.beliefs.is_some() && self.viewer != Viewer::Referee
    }

    /// Adds a panel, which may be about one of several boards.
    pub fn add_panel(&mut self, mut panel: Panel, board: Option<usize>, to: Audience) -> Flow {
        if let Some(board) = board {
            panel.label = format!("Board {}: {}", board + 1, panel.label);
        }
        add(&mut self.shown.panels, to.includes(self.viewer).then_some(panel), "panels")
    }

    pub fn add_label(
        &mut self,
        board: usize,
        points: PointSet,
        word: String,
        to: Audience,
    ) -> Flow {
        add(
            &mut self.shown.labels,
            to.includes(self.viewer).then_some(Label { board, points, word }),
            "labels",
        )
    }

    /// Adds a figure. Nothing is hidden from the referee, so for the referee there is no fog.
    pub fn add_figure(&mut self, board: usize, figure: Figure, to: Audience) -> Flow {
        let is_void = self.viewer == Viewer::Referee && matches!(figure, Figure::Fog(_));
        if is_void || !to.includes(self.viewer) || figure.size() == 0 {
            return Ok(());
        }
        self.covered += figure.size();
        if self.shown.figures.len() == MAX_FIGURES || self.covered > MAX_COVERED {
            let limit = format!("{MAX_FIGURES} figures, on {MAX_COVERED} points in all");
            return misuse(format!("there can be at most {limit}"));
        }
        self.shown.figures.push((board, figure));
        Ok(())
    }

    /// The point that the viewer has chosen on a board.
    pub fn chosen_on(&mut self, board: usize) -> Option<Point> {
        self.has_previews = true;
        self.chosen.filter(|(own, _)| *own == board).map(|(_, point)| point)
    }

    /// Shows that a rule has broken down, unless its words could give hidden stones away.
    pub fn add_fault(&mut self, fault: Refusal) {
        if !self.is_of_believed_stones() {
            let (label, value) = (Panel::FAULT.to_owned(), Value::Text(fault.message));
            self.shown.panels.push(Panel { label, value, shapes: Vec::new() });
        }
    }
}

fn add<T>(list: &mut Vec<T>, item: Option<T>, what: &str) -> Flow {
    if list.len() >= MAX_SHOWN {
        return misuse(format!("there can be at most {MAX_SHOWN} {what}"));
    }
    list.extend(item);
    Ok(())
}
