//! What the rules show one viewer, beside the board and on it.

use std::sync::Arc;

use henka_board::PointSet;

use super::Beliefs;
use crate::refusal::{Flow, misuse};
use crate::{Audience, Panel, Refusal, Value, Viewer};

/// The most panels that the rules can show at once, and the most labels.
const MAX_SHOWN: usize = 100;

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
}

/// Takes what the rules show, and keeps that which is meant for its viewer.
#[derive(Clone)]
pub(crate) struct Display {
    viewer: Viewer,
    pub beliefs: Option<Arc<Beliefs>>,
    pub shown: Shown,
}

impl Display {
    pub fn new(viewer: Viewer, beliefs: Option<Arc<Beliefs>>) -> Self {
        Self { viewer, beliefs, shown: Shown::default() }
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

    /// Shows that a rule has broken down, unless its words could give hidden stones away.
    pub fn add_fault(&mut self, fault: Refusal) {
        if !self.is_of_believed_stones() {
            let (label, value) = ("Script error".to_owned(), Value::Text(fault.message));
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
