//! Looking ahead, for tables of two. A round without a rematch can still force one later: after
//! three rounds, six players may be left as two triangles of people who have yet to meet. So the
//! meetings that are still owed are split into whole rounds, which is an edge colouring.

use henka_game::Dice;

/// Each round, as everybody's opponent in it.
type Schedule = Vec<Vec<Option<usize>>>;

/// How many times the search may place each meeting before it gives up.
const PATIENCE: usize = 200;

/// The pairs that have yet to meet in a round robin of an even number of people.
#[derive(Clone)]
pub struct Owed {
    people: usize,
    /// The lower number first.
    pairs: Vec<(usize, usize)>,
}

impl Owed {
    /// The pairs that have met least, unless people owe different numbers of meetings, as after a
    /// late arrival. Then no round robin can be finished.
    pub fn among(people: usize, meetings: impl Fn(usize, usize) -> u32) -> Option<Self> {
        let mut pairs: Vec<_> = (0..people).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
        let least = pairs.iter().map(|&(a, b)| meetings(a, b)).min()?;
        pairs.retain(|&(a, b)| meetings(a, b) == least);
        let owed_by = |who| pairs.iter().filter(|&&(a, b)| a == who || b == who).count();
        (1..people).all(|who| owed_by(who) == owed_by(0)).then_some(Self { people, pairs })
    }

    /// What is left after a round, if all its meetings were owed.
    pub fn after(&self, round: &[(usize, usize)]) -> Option<Self> {
        let mut left = self.clone();
        left.pairs.retain(|&(a, b)| !round.contains(&(a, b)) && !round.contains(&(b, a)));
        (left.pairs.len() + round.len() == self.pairs.len()).then_some(left)
    }

    /// Whole rounds that hold each owed meeting once, if the search finds any.
    pub fn rounds(&self, dice: &mut Dice) -> Option<Vec<Vec<(usize, usize)>>> {
        let mut schedule = vec![vec![None; self.people]; 2 * self.pairs.len() / self.people];
        let mut unplaced = self.pairs.clone();
        for _ in 0..PATIENCE * self.pairs.len() {
            if unplaced.is_empty() {
                break;
            }
            let (a, b) = unplaced.swap_remove(dice.below(unplaced.len()));
            let round = free_round(&mut schedule, a, b, dice);
            // Where no round can be freed, the meeting pushes others out of any.
            let round = round.unwrap_or_else(|| dice.below(schedule.len()));
            for (who, opponent) in [(a, b), (b, a)] {
                if let Some(ousted) = schedule[round][who].replace(opponent) {
                    schedule[round][ousted] = None;
                    unplaced.push((who, ousted));
                }
            }
        }
        let meetings = |round: Vec<Option<usize>>| {
            round
                .into_iter()
                .enumerate()
                .filter_map(|(a, b)| Some((a, b.filter(|b| a < *b)?)))
                .collect()
        };
        unplaced.is_empty().then(|| schedule.into_iter().map(meetings).collect())
    }
}

/// Frees `b` in a round in which `a` is free, by exchanging that round with one in which `b` is
/// free along a Kempe chain. That fails if the chain leads to `a`.
fn free_round(schedule: &mut Schedule, a: usize, b: usize, dice: &mut Dice) -> Option<usize> {
    let [wanted, spare] = [a, b].map(|who| {
        let free: Vec<_> = (0..schedule.len()).filter(|it| schedule[*it][who].is_none()).collect();
        free[dice.below(free.len())]
    });
    let mut chain = vec![b];
    for round in [wanted, spare].into_iter().cycle() {
        let Some(next) = schedule[round][*chain.last()?] else { break };
        chain.push(next);
    }
    if chain.contains(&a) {
        return None;
    }
    for who in chain {
        (schedule[wanted][who], schedule[spare][who]) =
            (schedule[spare][who], schedule[wanted][who]);
    }
    Some(wanted)
}
