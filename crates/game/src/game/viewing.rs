//! What viewers can ask of a game.

use super::Game;
use crate::pipeline::listing::Lister;
use crate::pipeline::{Listener, Pipeline, enumeration};
use crate::visibility::Told;
use crate::{Choices, Dice, EventView, Hook, Next, Refusal, Seat, View, Viewer};

/// A viewer's view of a game, without its events.
pub(super) fn view_of(game: &Pipeline, viewer: Viewer, seed: i64) -> View {
    let (known, display) = game.displayed_to(viewer);
    let seed = (viewer == Viewer::Referee).then_some(seed);
    View { seed, ..View::new(viewer, &known.state, &known.stack, display) }
}

impl Game {
    /// What a viewer can see now.
    pub fn view(&self, viewer: Viewer) -> View {
        let events = self
            .events_in_view(viewer)
            .map(|(told, whole)| told.event.word(whole, &self.pipeline.state));
        View { events: events.collect(), ..self.view_without_events(viewer) }
    }

    /// The same without its events, which take long to word in a long game.
    pub fn view_without_events(&self, viewer: Viewer) -> View {
        view_of(&self.pipeline, viewer, self.setup.seed)
    }

    /// The events that a viewer's view holds, each with whether it has its points.
    pub(crate) fn events_in_view(&self, viewer: Viewer) -> impl Iterator<Item = (&Told, bool)> {
        let hiding = self.pipeline.beliefs().filter(|_| viewer != Viewer::Referee);
        self.log.iter().enumerate().filter_map(move |(index, told)| {
            let with_points = told.reaches(viewer, hiding.map(|_| self.moves()))?;
            let is_now_hidden =
                hiding.is_some_and(|it| index < it.since && !told.event.points.is_empty());
            (!is_now_hidden).then_some((told, with_points))
        })
    }

    /// Every event that has reached a viewer, as it did at the time. Unlike a view's events, of
    /// which a sight rule may withhold old ones, these only grow.
    pub fn heard(&self, viewer: Viewer) -> Vec<EventView> {
        self.log
            .iter()
            .filter_map(|told| told.word_for(viewer, None, &self.pipeline.state))
            .collect()
    }

    fn lister(&self, seat: Seat) -> Lister {
        Lister::new(&self.pipeline, seat, Viewer::Seat(seat))
    }

    /// All that a seat can do now, as far as it can know.
    pub fn choices(&self, seat: Seat) -> Result<Choices, Refusal> {
        self.lister(seat).choices().map_err(|halt| self.pipeline.explain(halt))
    }

    /// The same, with a sample in place of each long offer of sets or of several arguments.
    pub fn some_choices(&self, seat: Seat, dice: &mut Dice) -> Result<Choices, Refusal> {
        self.lister(seat).some_choices(dice).map_err(|halt| self.pipeline.explain(halt))
    }

    /// How a seat's verb can go on after some of its arguments, as far as the seat can know.
    pub fn narrow(&self, seat: Seat, verb: &str, given: &[&str]) -> Result<Next, Refusal> {
        self.lister(seat).narrow(verb, given).map_err(|halt| self.pipeline.explain(halt))
    }

    /// Refuses a seat's `VERB [ARG …]` for whatever a viewer knows to bar it, and changes nothing.
    /// Like any probe, it stops at a draw by lot or a seal. No sight rule words the answer, so the
    /// referee gets the true cause.
    pub fn judge(&self, seat: Seat, action: &str, viewer: Viewer) -> Result<(), Refusal> {
        let action = self.pipeline.parse(seat, action)?;
        Lister::new(&self.pipeline, seat, viewer)
            .judge(&action)
            .map_err(|halt| self.pipeline.explain(halt))
    }

    /// Whether a seat must act, has nothing legal on offer, and no rule has a `stuck` hook. It may
    /// pass all the same. The answer comes from the true position, so it is for the referee alone.
    pub fn is_stuck(&self, seat: Seat) -> bool {
        let game = &self.pipeline;
        !game.plan.has(Hook::Stuck)
            && game.state.may_be_stuck(seat)
            && game.state.awaited().has(seat)
            && matches!(enumeration::can_act(&mut game.heard_by(Listener::Nobody), seat), Ok(false))
    }
}
