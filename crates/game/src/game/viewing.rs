//! What viewers can ask of a game.

use henka_board::Point;
use henka_scene::Figure;

use super::Game;
use crate::pipeline::listing::Lister;
use crate::pipeline::{Listener, Pipeline, enumeration};
use crate::{Choices, Dice, EventView, Hook, LoggedEvent, Next, Refusal, Seat, View, Viewer};

/// A viewer's view of a game, without its events.
pub(super) fn view_of(game: &Pipeline, viewer: Viewer, seed: i64) -> View {
    let (known, display) = game.displayed_to(viewer, None);
    let seed = (viewer == Viewer::Referee).then_some(seed);
    View { seed, ..View::new(viewer, &known.state, &known.stack, display) }
}

impl Game {
    /// What a viewer can see now.
    pub fn view(&self, viewer: Viewer) -> View {
        let events = self.events_since(viewer, 0).map(|event| event.view());
        View { events: events.collect(), ..self.view_without_events(viewer) }
    }

    /// The same without its events, which take long to word in a long game.
    pub fn view_without_events(&self, viewer: Viewer) -> View {
        view_of(&self.pipeline, viewer, self.setup.seed)
    }

    /// The same while the viewer has chosen a point of their [own board](View::home): with the
    /// rules' preview for it, and its neighbours to which no line is drawn.
    pub fn view_choosing(&self, viewer: Viewer, point: Point) -> View {
        let home = self.view_without_events(viewer).home();
        let (known, display) = self.pipeline.displayed_to(viewer, Some((home, point)));
        let mut view = View::new(viewer, &known.state, &known.stack, display);
        let board = &mut view.boards[home];
        board.figures.extend(Figure::unjoined_neighbours(&board.graph, point));
        view
    }

    /// How many events there have been, whoever was told of them.
    pub fn events_logged(&self) -> usize {
        self.log.len()
    }

    /// The events that a viewer's view holds, from a place in the log on. Unless a rule hides
    /// something or has just stopped, those before that place are as they were.
    pub fn events_since(
        &self,
        viewer: Viewer,
        place: usize,
    ) -> impl DoubleEndedIterator<Item = LoggedEvent<'_>> {
        let hiding = self.pipeline.beliefs().filter(|_| viewer != Viewer::Referee);
        (place..self.log.len()).filter_map(move |place| {
            let (told, state) = (&self.log[place], &self.pipeline.state);
            let with_points = told.reaches(viewer, hiding.map(|_| self.moves()))?;
            let is_now_hidden =
                hiding.is_some_and(|it| place < it.since && !told.event.points.is_empty());
            (!is_now_hidden).then_some(LoggedEvent {
                place,
                with_points,
                event: &told.event,
                state,
            })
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
