//! Making up a game that agrees with an [`ObservationHistory`].
//!
//! The moments are replayed in order. For each action that the seat did not see, a few are tried,
//! the most urgent clues first, until the seat would hear and see what it did. Where none fits, the
//! closest stands and the game is repaired.

use henka_board::PointSet;
use henka_stones::scramble;

use super::history::{Moment, ObservationHistory};
use super::observation::{Observation, heard_by};
use super::repair::{make_room, redraw_secrets, repair};
use crate::lot::Lot;
use crate::pipeline::{Listener, Pipeline, actions, sampling};
use crate::{Action, Arg, Dice, Entry, EventKind, Seat, Value, VerbId};

/// How many actions with points are tried for one that was not seen, and how many without.
const GUESSES: usize = 8;
/// How often the lot is drawn afresh for one action.
const DRAWS: usize = 48;

/// One attempt at a whole game.
pub(super) struct Sample<'a> {
    past: &'a ObservationHistory,
    dice: &'a mut Dice,
    pub game: Pipeline,
    /// How much had to be repaired.
    pub misfit: usize,
    /// Whether anything was made up, so that another attempt could come out otherwise.
    pub guessed: bool,
}

/// A game after one more action, and how far that is from the moment.
struct Trial {
    game: Pipeline,
    misfit: usize,
    /// Whether the seat would have noticed the action.
    noticed: bool,
}

impl<'a> Sample<'a> {
    pub fn draw(past: &'a ObservationHistory, mut game: Pipeline, dice: &'a mut Dice) -> Self {
        redraw_secrets(&mut game, past.seat, dice);
        let misfit = Observation::of(&game, past.seat).distance(&past.seen_first);
        if misfit > 0 {
            repair(&mut game, past.seat, &past.seen_first, dice);
        }
        let mut attempt = Self { past, dice, game, misfit, guessed: past.start.is_none() };
        for (now, moment) in past.moments.iter().enumerate() {
            let trial = match &moment.said {
                Some((speaker, entry)) => attempt.repeat(now, *speaker, entry),
                None if is_only_a_try(moment) => None,
                None => attempt.guess(now),
            };
            let misfit = trial.map_or(usize::from(!is_only_a_try(moment)), |trial| {
                attempt.game = trial.game;
                trial.misfit
            });
            if misfit > 0 || is_only_a_try(moment) {
                repair(&mut attempt.game, past.seat, &moment.seen, attempt.dice);
            }
            attempt.misfit += misfit;
        }
        attempt
    }

    /// Makes an action that the seat knows, with room made for it if need be.
    fn repeat(&mut self, now: usize, speaker: Seat, entry: &Entry) -> Option<Trial> {
        // A verb or a point may be numbered otherwise in this game than it was in the true one.
        let action = self.game.parse(speaker, henka_text::first_word(&entry.line).1).ok()?;
        if !entry.accepted {
            self.misfit +=
                usize::from(actions::act(&mut self.game.clone(), speaker, &action).is_ok());
            return None;
        }
        // What an official decrees is read from the game's own copy, as when a record is replayed.
        let is_decree = speaker != self.past.seat;
        self.game.loader.used = if is_decree { entry.sources.clone() } else { Vec::new() };
        let mut room: PointSet = action.points().into_iter().collect();
        for _ in 0..2 {
            if let Some(trial) = self.try_with_lots(now, speaker, &action) {
                return Some(trial);
            }
            self.misfit += 1;
            make_room(&mut self.game, self.past.seat, &room, self.dice);
            room |= &self.game.state.graph(0).around(&room);
        }
        self.try_with_lots(now, speaker, &action)
    }

    /// Finds another seat's action to explain a moment, after any that nobody would notice.
    fn guess(&mut self, now: usize) -> Option<Trial> {
        for _ in 0..=self.game.state.graph(0).len() {
            let actor = self.suspect(&self.past.moments[now])?;
            let (mut best, mut unnoticed) = (None::<Trial>, None);
            for (action, is_seen) in self.guesses(now, actor) {
                let Some(trial) = self.try_with_lots(now, actor, &action) else { continue };
                if trial.misfit == 0 {
                    self.guessed |= !is_seen;
                    return Some(trial);
                } else if !trial.noticed {
                    unnoticed.get_or_insert(trial);
                } else if best.as_ref().is_none_or(|best| trial.misfit < best.misfit) {
                    best = Some(trial);
                }
            }
            self.guessed = true;
            match unnoticed {
                Some(trial) => self.game = trial.game,
                None => return best,
            }
        }
        None
    }

    fn suspect(&mut self, moment: &Moment) -> Option<Seat> {
        let others = self.game.state.awaited().without(self.past.seat.into());
        let roster = &self.game.state.roster;
        let named =
            moment.heard.iter().filter_map(|it| Some((it, roster.find(it.seat.as_ref()?)?)));
        let mut able =
            named.filter(|(event, seat)| others.has(*seat) || event.kind == EventKind::Resigned);
        let by_lot = others.seats().nth(self.dice.below(others.seats().count()));
        able.next().map(|it| it.1).or(by_lot)
    }

    /// The likeliest actions first, each with whether the seat was told what it holds.
    fn guesses(&mut self, now: usize, actor: Seat) -> Vec<(Action, bool)> {
        let (past, heard) = (self.past, &self.past.moments[now].heard);
        let has = |kind: EventKind| heard.iter().any(|event| event.kind == kind);
        if has(EventKind::Resigned) {
            return vec![(Action::bare(VerbId::RESIGN), true)];
        }
        let (board, colour) = (self.game.board_of(actor), self.game.state.holding(actor));
        // Lower is likelier: shown, then wanted by a clue, then free, then filled later on.
        let (free, filled_later) = (usize::MAX - 1, usize::MAX);
        let urgency_of = |filled| if filled > now { filled_later } else { free };
        let mut urgency: Vec<usize> =
            past.filled_at[board].iter().copied().map(urgency_of).collect();
        for clue in past.clues.iter().rev().take_while(|clue| clue.by >= now) {
            if clue.board == board
                && clue.from <= now
                && clue.colour.is_none_or(|it| Some(it) == colour)
            {
                urgency[clue.point.index()] = clue.by + 1;
            }
        }
        let shown = heard.iter().filter(|event| event.kind != EventKind::Captured);
        shown.flat_map(|it| it.points.iter().flatten()).for_each(|at| urgency[at.index()] = 0);

        let (salt, is_quiet) =
            (self.dice.roll(), !has(EventKind::Moved) && !has(EventKind::Sealed));
        let fields = || heard.iter().flat_map(|event| &event.fields).map(|field| &field.1);
        let rank = |(index, action): (usize, &Action)| {
            let points = action.points();
            let is_named = |arg: &Arg| {
                let text = arg.text(self.game.state.graph(0));
                fields().any(|value: &Value| value.to_string() == text)
            };
            let rank = match points
                .iter()
                .map(|point| urgency.get(point.index()).map_or(free, |it| *it))
                .max()
            {
                Some(rank) => rank,
                None if is_quiet && action.args.iter().all(is_named) => 0,
                None if action.is_pass() => filled_later,
                None => free,
            };
            // The verbs of one point stay together, with `play` first.
            let shuffle = action.point().map_or(index + urgency.len(), |point| point.index());
            (rank, scramble(salt ^ shuffle as u64), index)
        };
        let mut listing = self.game.heard_by(Listener::Nobody);
        let mut actions = sampling::some_candidates(&mut listing, actor, &mut Dice::new(salt))
            .unwrap_or_default();
        if !actions.iter().any(Action::is_pass) {
            actions.push(Action::pass());
        }
        let mut ranks: Vec<_> = actions.iter().enumerate().map(rank).collect();
        ranks.sort_unstable();
        let mut left = [GUESSES; 2];
        ranks.retain(|(.., index)| {
            let left = &mut left[usize::from(actions[*index].args.is_empty())];
            std::mem::replace(left, left.saturating_sub(1)) > 0
        });
        ranks.into_iter().map(|(rank, _, index)| (actions[index].clone(), rank == 0)).collect()
    }

    /// The closest that an action comes to a moment under several draws, unless it is refused.
    fn try_with_lots(&mut self, now: usize, actor: Seat, action: &Action) -> Option<Trial> {
        let mut best: Option<Trial> = None;
        for _ in 0..DRAWS {
            let trial = self.try_once(now, actor, action)?;
            let drew = trial.game.state.course.lot.was_drawn();
            self.guessed |= drew;
            if trial.misfit == 0 || !drew {
                return Some(trial);
            }
            best = best.filter(|best| best.misfit <= trial.misfit).or(Some(trial));
        }
        best
    }

    fn try_once(&mut self, now: usize, actor: Seat, action: &Action) -> Option<Trial> {
        let (past, moment) = (self.past, &self.past.moments[now]);
        let mut game = self.game.clone();
        game.state.course.lot = Lot::new(self.dice.roll());
        actions::act(&mut game, actor, action).ok()?;
        game.take_printed();
        let told = game.take_told();
        let (heard, seen) = (heard_by(&game, past.seat, &told), Observation::of(&game, past.seat));
        let shared = heard.iter().filter(|event| moment.heard.contains(event)).count();
        let misheard = (heard.len() + moment.heard.len()).saturating_sub(2 * shared);
        let before = now.checked_sub(1).map_or(&past.seen_first, |then| &past.moments[then].seen);
        let noticed = !heard.is_empty() || seen.distance(before) > 0;
        Some(Trial { misfit: misheard + seen.distance(&moment.seen), noticed, game })
    }
}

/// Whether all that happened was a refused try, which changes no stone.
fn is_only_a_try(moment: &Moment) -> bool {
    match &moment.said {
        Some((_, entry)) => !entry.accepted,
        None => moment.heard.first().is_some_and(|event| event.kind == EventKind::Refused),
    }
}
