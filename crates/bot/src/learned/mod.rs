//! A bot that has learned one variant: a policy and a value, each a sum of weights for the small
//! patterns of a position. It reads the same worlds as any search, so it too knows only its seat.

mod features;
mod file;
mod lesson;
mod model;
mod subject;
mod survey;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use file::Heading;
use henka_game::{Dice, InformationState, Refusal};
pub use lesson::Lesson;
pub use model::Model;
use serde::{Deserialize, Serialize};
pub use subject::Subject;
pub(crate) use survey::Survey;

use crate::mcts::Edge;

/// What says how good the position at the end of a line is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judge {
    /// A playout by go sense, as in `mcts`. Only the policy is then the learned one.
    Playout,
    /// The learned value.
    Value,
}

impl Judge {
    /// How keen a search is to follow the policy. Playouts share their results, and so need less.
    pub(crate) fn curiosity(self) -> f32 {
        if self == Self::Value { 0.7 } else { 0.2 }
    }
}

/// A model, as a search uses it.
#[derive(Clone, Copy)]
pub(crate) struct Guide<'a> {
    pub model: &'a Model,
    pub judge: Judge,
    /// Whether it is in training, and so tries what it would not think of.
    pub explores: bool,
}

impl Guide<'_> {
    /// Adds Gumbel noise to the policy at a root, if it explores.
    pub fn shake(&self, edges: &mut [Edge], dice: &mut Dice) {
        if !self.explores {
            return;
        }
        let even = 1.0 / edges.len() as f32;
        for edge in edges.iter_mut() {
            let uniform = (dice.below(1 << 20) as f32 + 0.5) / (1 << 20) as f32;
            edge.prior = (0.85 * edge.prior + 0.15 * even) / -libm::logf(uniform);
        }
        let total: f32 = edges.iter().map(|edge| edge.prior).sum();
        edges.iter_mut().for_each(|edge| edge.prior /= total);
    }
}

/// A model with what it was trained for.
#[derive(Clone)]
pub struct Learned {
    path: PathBuf,
    /// What its file says of it.
    pub heading: Heading,
    /// Its weights, which copies share.
    pub model: Arc<Model>,
}

impl Learned {
    /// One that knows nothing yet, and is to be kept in a file.
    pub fn untrained(path: &Path, subject: Subject) -> Self {
        Self { path: path.to_owned(), heading: Heading::new(subject), model: Arc::default() }
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses a game that it was not trained for.
    pub fn check(&self, seat: InformationState) -> Result<(), Refusal> {
        let trained = &self.heading.subject;
        let Some(difference) = trained.difference(&Subject::of(seat)) else { return Ok(()) };
        let (path, variant) = (self.path.display(), trained.variant());
        Err(Refusal::bad_input(format!("{path} was trained for `{variant}`, and {difference}")))
    }

    pub(crate) fn guide_for(&self, seat: InformationState) -> Result<Guide<'_>, Refusal> {
        self.check(seat)?;
        Ok(Guide { model: &self.model, judge: self.heading.judge, explores: false })
    }
}

impl fmt::Debug for Learned {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Learned({})", self.path.display())
    }
}
