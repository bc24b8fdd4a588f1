//! A forecast of the solution, which tells the provers what to prove and with which actions.
//!
//! It is an alpha-beta search that deepens until it reaches the end of every line that matters. It
//! takes positions that look alike to be alike, whatever their history and however they are turned.
//! That is nearly always so and saves most of the work, but it proves nothing.

use henka_game::{Action, Seat, Simulation};
use rustc_hash::FxHashMap;

use crate::Error;
use crate::bounds::{Bounds, least};
use crate::explorer::{Asked, Explorer, unfit};
use crate::ordering::{Hint, Ordering, promise};
use crate::prover::with_room;
use crate::symmetry::Likeness;
use crate::worth::Worth;

/// The deepest search.
const DEEPEST: u8 = 100;
/// The score of a position from which the first side gets more than the bar.
const WON: i32 = 10_000;

/// What a search is lent.
pub(crate) struct Tools<'a> {
    pub explorer: &'a mut Explorer,
    pub ordering: &'a Ordering,
    pub bounds: &'a mut Option<Bounds>,
}

#[derive(Clone, Copy)]
struct Entry {
    /// What each side is expected to get at least, and how the side to act gets that.
    least: [Worth; 2],
    best: Option<Hint>,
    /// The action that did best in the latest search.
    favourite: Option<Hint>,
    /// The question and the depth of that search, and the least and the most that it scored.
    round: (u8, u8),
    score: [i16; 2],
}

/// How a position stands for the first side.
#[derive(Clone, Copy)]
struct Score {
    points: i32,
    /// If that is a win or a loss, what the side that has its way gets.
    worth: Worth,
}

pub(crate) struct Forecast {
    table: FxHashMap<u64, Entry>,
    /// For each side and point, how much searching its stones there have cut off.
    history: [Vec<u32>; 2],
    /// What each side is expected to get from the start, so far.
    pub least: [Worth; 2],
    /// The question is whether the first side gets more than this.
    bar: Worth,
    question: u8,
    depth: u8,
    /// The steps that it has taken.
    pub spent: u64,
}

impl Forecast {
    pub fn new(start: &Simulation) -> Self {
        Self {
            table: FxHashMap::default(),
            history: [0, 1].map(|_| vec![0; start.board().len() + 1]),
            least: [Worth::NOTHING; 2],
            bar: Worth::of_lead(0.0),
            question: 0,
            depth: 1,
            spent: 0,
        }
    }

    /// Whether it has an answer, or has given up.
    pub fn is_done(&self) -> bool {
        self.least[0] >= -self.least[1] || self.least.contains(&Worth::BEST) || self.depth > DEEPEST
    }

    /// The action by which the side to act is expected to get the most.
    pub fn best(&self, likeness: Likeness) -> Option<Hint> {
        self.table.get(&likeness.key).and_then(|entry| entry.best.or(entry.favourite))
    }

    /// Searches once more, and deeper. If that answers the question, it puts the next.
    pub fn deepen(&mut self, tools: &mut Tools, start: &Simulation) -> Result<(), Error> {
        let before = tools.explorer.budget.spent;
        let score = self.search(tools, &mut start.clone(), self.depth, [-WON, WON])?;
        self.spent += 1 + tools.explorer.budget.spent - before;
        if score.points.abs() < WON {
            self.depth += 2;
            return Ok(());
        }
        self.least[usize::from(score.points < 0)] = score.worth;
        let (low, high) = (self.least[0], -self.least[1]);
        let halfway = match self.least {
            [Worth::NOTHING, _] => Worth::of_lead(high.lead - 4.0),
            [_, Worth::NOTHING] => Worth::of_lead(low.lead + 3.0),
            _ => Worth::of_lead(((low.lead + high.lead) / 2.0).floor()),
        };
        self.bar = if low < halfway && halfway < high { halfway } else { low };
        (self.question, self.depth) = (self.question.wrapping_add(1), 1);
        Ok(())
    }

    /// The score of a position from which each side gets so much, if that answers the question.
    fn answer(&self, least: [Worth; 2]) -> Option<Score> {
        let won = (least[0] > self.bar).then_some(Score { points: WON, worth: least[0] });
        won.or((-least[1] <= self.bar).then_some(Score { points: -WON, worth: least[1] }))
    }

    fn search(
        &mut self,
        tools: &mut Tools,
        world: &mut Simulation,
        depth: u8,
        window: [i32; 2],
    ) -> Result<Score, Error> {
        let sure = least(world, tools.bounds);
        if let Some(score) = self.answer(sure) {
            return Ok(score);
        }
        let seat = world.to_act().seats().next().ok_or_else(|| unfit("nobody is to act"))?;
        let side = world.side_of(seat).ok_or_else(|| unfit("a seat acts that has no side"))?;
        let likeness = tools.ordering.symmetries.likeness(world, seat);
        let mut entry = self.table.get(&likeness.key).copied().unwrap_or(Entry {
            least: [Worth::NOTHING; 2],
            best: None,
            favourite: None,
            round: (self.question, 0),
            score: [0; 2],
        });
        let guess = |points| Ok(Score { points, worth: Worth::NOTHING });
        let [low, high] = entry.score.map(i32::from);
        if let Some(score) = self.answer(entry.least) {
            return Ok(score);
        } else if depth == 0 {
            let own = promise(world, seat) as i32;
            return guess(
                if side == 0 { own } else { -own } + (2.0 * (sure[0].lead - sure[1].lead)) as i32,
            );
        } else if entry.round.0 == self.question && entry.round.1 >= depth {
            if low >= window[1] || low == high {
                return guess(low);
            } else if high <= window[0] {
                return guess(high);
            }
        }

        let (_, actions) = tools.explorer.choices(world, &mut Asked::new())?;
        let favourite =
            entry.favourite.and_then(|hint| tools.ordering.find(hint, likeness, &actions));
        let order = self.order(tools.ordering, &actions, world, seat, side, favourite);
        let (score, index) =
            self.best_of(tools, world, (seat, side), &actions, order, depth, window)?;
        entry.favourite =
            (index < actions.len()).then(|| tools.ordering.hint_for(likeness, &actions, index));
        if score.points.abs() == WON {
            let winner = usize::from(score.points < 0);
            entry.least[winner] = score.worth;
            entry.best = if winner == side { entry.favourite } else { entry.best };
        }
        let low = if score.points > window[0] { score.points } else { -WON };
        let high = if score.points < window[1] { score.points } else { WON };
        (entry.round, entry.score) = ((self.question, depth), [low as i16, high as i16]);
        with_room(&mut self.table).insert(likeness.key, entry);
        Ok(score)
    }

    /// The places of the actions, the likeliest first.
    fn order(
        &self,
        ordering: &Ordering,
        actions: &[Action],
        world: &Simulation,
        seat: Seat,
        side: usize,
        favourite: Option<usize>,
    ) -> Vec<usize> {
        let intuitions = ordering.intuitions(actions, world, seat);
        let merit = |index: &usize| match Some(*index) == favourite {
            true => f32::MAX,
            false => {
                intuitions[*index]
                    + 0.7 * (self.history[side][self.slot(&actions[*index])] + 1).ilog2() as f32
            }
        };
        let mut order: Vec<usize> = (0..actions.len()).collect();
        order.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        order
    }

    fn slot(&self, action: &Action) -> usize {
        let last = self.history[0].len() - 1;
        action.point().map_or(last, |point| point.index().min(last))
    }

    /// The best score for a side among its actions, and the place of the one that has it.
    #[allow(clippy::too_many_arguments)]
    fn best_of(
        &mut self,
        tools: &mut Tools,
        world: &Simulation,
        (seat, side): (Seat, usize),
        actions: &[Action],
        order: Vec<usize>,
        depth: u8,
        mut window: [i32; 2],
    ) -> Result<(Score, usize), Error> {
        let (sign, pass, mut best) = (1 - 2 * side as i32, Action::pass(), None::<(Score, usize)>);
        // A seat that has nothing else may pass, whether or not that is on offer.
        for index in order.into_iter().chain([actions.len()]) {
            let Some(action) = actions.get(index).or(best.is_none().then_some(&pass)) else {
                break;
            };
            let Some(mut next) = tools.explorer.after(world, seat, action, &mut Asked::new())?
            else {
                continue;
            };
            // After the first, an action is only asked whether it is better.
            let narrow =
                if side == 0 { [window[0], window[0] + 1] } else { [window[1] - 1, window[1]] };
            let mut score = self.search(
                tools,
                &mut next,
                depth - 1,
                if best.is_some() { narrow } else { window },
            )?;
            if best.is_some() && window[0] < score.points && score.points < window[1] {
                score = self.search(tools, &mut next, depth - 1, window)?;
            }
            // Where every action loses, the other side gets no more than the worst of them gives it.
            let is_better = |(known, _): (Score, usize)| {
                sign * score.points > sign * known.points
                    || score.points == known.points && score.worth < known.worth
            };
            if best.is_none_or(is_better) {
                best = Some((score, index));
            }
            window[side] = sign * (sign * window[side]).max(sign * score.points);
            if window[0] >= window[1] {
                let slot = self.slot(action);
                self.history[side][slot] = self.history[side][slot]
                    .saturating_add(u32::from(depth).pow(2))
                    .min(u32::MAX - 1);
                break;
            }
        }
        best.ok_or_else(|| unfit("a seat can do nothing at all"))
    }
}
