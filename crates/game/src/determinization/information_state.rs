//! A game from one seat.

use henka_board::Point;
use henka_stones::Colour;

use super::history::ObservationHistory;
use super::observation::Observation;
use super::repair::redraw_secrets;
use super::sampler::Sample;
use super::secrets::{keeps_secret, may_have_secret_notes};
use crate::pipeline::Pipeline;
use crate::{
    Choices, Dice, EventKind, FirstWords, Game, Options, Refusal, Seat, Sight, Simulation, Source,
    View, Viewer,
};

/// How often a game is replayed for one determinization, if no replay fits exactly.
const ATTEMPTS: usize = 2;
/// How many lots are tried for a game that begins with a secret draw.
const STARTS: usize = 256;

/// All that a bot is given. It holds the true game, and lets out only what its seat may know.
#[derive(Clone, Copy)]
pub struct InformationState<'a> {
    pub(crate) game: &'a Game,
    pub(crate) seat: Seat,
}

impl InformationState<'_> {
    /// The seat.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// An option's value as one would write it. Options are no secret.
    pub fn option(&self, name: &str) -> String {
        self.game.option(name)
    }

    /// The name of the base rule, the scripts and files with which the game began, and its options.
    pub fn rules(&self) -> (&str, &[Source], Options) {
        (self.game.pipeline.loader.library.base(), self.game.sources(), self.game.options())
    }

    /// What the seat sees now, unworded.
    pub fn sight(&self) -> Sight<'static> {
        Sight::of(&self.game.pipeline, self.seat)
    }

    /// How those of its actions can begin that it has not tried in vain.
    pub fn first_words(&self) -> Result<FirstWords, Refusal> {
        let (choices, mut words) = (self.choices()?.list, FirstWords::default());
        choices.iter().filter(|choice| !choice.tried).for_each(|choice| words.add(&choice.action));
        Ok(words)
    }

    /// What the seat can see.
    pub fn view(&self) -> View {
        self.game.view(Viewer::Seat(self.seat))
    }

    /// The same without its events, which take long to word in a long game.
    pub fn view_without_events(&self) -> View {
        self.game.view_without_events(Viewer::Seat(self.seat))
    }

    /// How many events its view holds.
    pub fn event_count(&self) -> usize {
        self.game.events_since(Viewer::Seat(self.seat), 0).count()
    }

    /// What the seat can do.
    pub fn choices(&self) -> Result<Choices, Refusal> {
        self.game.choices(self.seat)
    }

    /// The same, with a sample in place of each long offer of sets or of several arguments.
    pub fn some_choices(&self, dice: &mut Dice) -> Result<Choices, Refusal> {
        self.game.some_choices(self.seat, dice)
    }

    /// The colour of the stone that the seat last saw come to a point of its board, even if the
    /// stone has been disguised since.
    pub fn recall(&self, point: Point) -> Option<Colour> {
        let (game, viewer) = (self.game, Viewer::Seat(self.seat));
        let board = game.roster().spec(self.seat).board;
        let seen = game.log.iter().rev().filter(|told| told.reaches(viewer, None) == Some(true));
        let mut here = seen.map(|told| &told.event).filter(|event| event.board == Some(board));
        match here.find(|event| event.kind != EventKind::Refused && event.points.contains(&point)) {
            Some(event) => event.colour.filter(|_| event.kind == EventKind::Moved),
            // The options say what is set up, but not what the lot made of it.
            None if game.first_pipeline().state.course.lot.was_drawn() => None,
            None => game.first_pipeline().state.boards()[board]
                .position
                .iter()
                .find(|it| it.0 == point)
                .map(|it| it.1),
        }
    }

    /// A game that agrees with all that the seat knows, or else comes close. What the seat does
    /// not know, and the lot, are drawn afresh from the seed.
    pub fn determinize(&self, seed: u64) -> Simulation {
        self.determinizations(seed, 1).swap_remove(0)
    }

    /// So many determinizations, at less cost than one by one. Only one is given if they could
    /// differ in nothing but the lot and the sealed choices.
    pub fn determinizations(&self, seed: u64, count: usize) -> Vec<Simulation> {
        self.draw_games(seed, count).into_iter().map(Simulation::new).collect()
    }

    /// A determinization with a referee, so that its seats can be told things. It begins where this
    /// game stands: it has no past, and so no record that would replay.
    pub fn resample(&self, seed: u64) -> Game {
        let mut sample = self.draw_games(seed, 1).swap_remove(0);
        let believed = sample.listener.referee().and_then(|visibility| visibility.beliefs_mut());
        if let Some((believed, truth)) = believed.zip(self.game.pipeline.beliefs()) {
            believed.tries =
                truth.tries.iter().filter(|it| it.seat == self.seat).cloned().collect();
        }
        self.game.beginning_at(sample)
    }

    fn draw_games(&self, seed: u64, count: usize) -> Vec<Pipeline> {
        let (game, mut dice) = (self.game, Dice::new(seed));
        let finish = |mut world: Pipeline, dice: &mut Dice| {
            redraw_secrets(&mut world, self.seat, dice);
            world
        };
        let is_open = game.pipeline.beliefs().is_none()
            && !keeps_secret(&game.log, self.seat)
            && !may_have_secret_notes(game);
        let past = (!is_open).then(|| ObservationHistory::of(game, self.seat));
        let Some(past) = past.filter(|past| past.start.is_none() || !past.moments.is_empty())
        else {
            return vec![finish(game.pipeline.clone(), &mut dice)];
        };
        let mut worlds = Vec::new();
        loop {
            let (world, guessed) = self.closest(&past, &mut dice);
            worlds.push(finish(world, &mut dice));
            if worlds.len() >= count || !guessed && worlds.len() == 1 {
                return worlds;
            }
        }
    }

    /// The best of a few replays, and whether anything in it is made up.
    fn closest(&self, past: &ObservationHistory, dice: &mut Dice) -> (Pipeline, bool) {
        let mut attempt = || {
            let start = past.start.clone().unwrap_or_else(|| self.begin_afresh(past, dice));
            let Sample { game: world, misfit, guessed, .. } = Sample::draw(past, start, dice);
            (world, misfit, guessed)
        };
        let mut best = attempt();
        for _ in 1..ATTEMPTS {
            if best.1 > 0 {
                best = std::cmp::min_by_key(best, attempt(), |it| it.1);
            }
        }
        (best.0, best.2 || best.1 > 0)
    }

    /// The start under another lot: one that shows the seat what it was shown in private, if
    /// such a one is found.
    fn begin_afresh(&self, past: &ObservationHistory, dice: &mut Dice) -> Pipeline {
        let game = self.game;
        let mut starts = (0..STARTS)
            .filter_map(|_| game.reseeded(dice.roll() as i64).ok())
            .map(|it| it.pipeline);
        let Some(mut start) = starts.next() else { return game.first_pipeline().clone() };
        while !Observation::of(&start, self.seat).shows_the_panels_of(&past.seen_first)
            && let Some(next) = starts.next()
        {
            start = next;
        }
        start
    }
}
