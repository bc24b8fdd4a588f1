//! The games that training plays.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use henka_bot::{Bot, Effort, Judge, Learned, Lesson, Model};
use henka_game::{Dice, Game, InformationState, Refusal, Seat};
use henka_session::{Player, Session, action_cap};

/// The time that each judge has for a move of their trial.
const TRIAL_EFFORT: Effort = Effort::Time(Duration::from_millis(8));

/// One game.
pub struct Bout<'a> {
    session: Session,
    seed: u64,
    is_stopped: &'a AtomicBool,
}

/// A player that keeps what each of its choices teaches.
struct Pupil<'a> {
    model: &'a Model,
    judge: Judge,
    lessons: RefCell<Vec<Lesson>>,
}

impl Player for Pupil<'_> {
    fn choose(&self, seat: InformationState, seed: u64) -> Result<String, Refusal> {
        let Some(lesson) = self.model.practise(seat, self.judge, seed)? else {
            return Bot::Random.choose(seat, seed);
        };
        let action = lesson.action.clone();
        self.lessons.borrow_mut().push(lesson);
        Ok(action)
    }
}

impl<'a> Bout<'a> {
    /// A game like another, under a lot of its own.
    pub fn new(like: &Game, dice: &mut Dice, is_stopped: &'a AtomicBool) -> Result<Self, Refusal> {
        let session = Session::new(like.reseeded(dice.roll() as i64)?)?;
        Ok(Self { session, seed: dice.roll(), is_stopped })
    }

    /// Has a model play itself and learn from that, and says whether it got so far. It marks no
    /// stone as dead, and so learns to capture them.
    pub fn practise(mut self, model: &Model, judge: Judge) -> Result<bool, Refusal> {
        let pupil = Pupil { model, judge, lessons: RefCell::default() };
        let is_whole = self.play(|session, _| match session.is_marking() {
            true => &Bot::Random,
            false => &pupil,
        })?;
        if is_whole {
            model.learn(&pupil.lessons.borrow(), self.session.game());
        }
        Ok(is_whole)
    }

    /// Has the value play against playouts, on a side that changes with each round, and returns
    /// the share of each in the win.
    pub fn try_judges(mut self, learned: &Learned, round: usize) -> Result<[f64; 2], Refusal> {
        let [by_value, by_playout] = [Judge::Value, Judge::Playout].map(|judge| {
            let mut learned = learned.clone();
            learned.heading.judge = judge;
            Bot::Learned(learned, TRIAL_EFFORT)
        });
        let sides = self.session.game().roster().sides().to_vec();
        let side = round % sides.len();
        self.play(|session, seat| match session.game().simulation().side_of(seat) == Some(side) {
            true => &by_value,
            false => &by_playout,
        })?;
        let winners = self.session.game().outcome().map_or(&[][..], |it| &it.winners);
        Ok(match (winners.contains(&sides[side]), winners.len()) {
            (true, count) => [1.0 / count as f64, 0.0],
            (false, count) => [0.0, count.min(1) as f64 / (sides.len() - 1).max(1) as f64],
        })
    }

    /// Plays to the end or to a cap, and says whether it was not stopped before.
    fn play<'p>(
        &mut self,
        player_of: impl Fn(&Session, Seat) -> &'p dyn Player,
    ) -> Result<bool, Refusal> {
        let mut last = None;
        for _ in 0..action_cap(self.session.game()) / 3 {
            last = self.session.next_to_act(last, |_| true);
            let Some(seat) = last else { break };
            if self.is_stopped.load(Relaxed) {
                return Ok(false);
            }
            let player = player_of(&self.session, seat);
            self.session.let_act(player, seat, self.seed).map_err(|failure| *failure.refusal)?;
        }
        Ok(true)
    }
}
