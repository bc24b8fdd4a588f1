//! Who sits where in the next round. Tables can have any number of seats and sides, for which no
//! matching algorithm exists, so places are swapped at random while a cost is cooled down.

use henka_game::Dice;

use crate::round_robin::Owed;
use crate::rounds::MOST_ROUNDS;

/// What is avoided, the worst first: a second bye while another has had none, meeting again as
/// before, meeting again in the other way, a gap in the standings, and the same side once more.
const SECOND_BYE: f64 = 1e7;
const REPEAT: f64 = 1e5;
const MET_OTHERWISE: f64 = 1e3;
const GAP: f64 = 20.0;
const SAME_SIDE: f64 = 1.0;

const ATTEMPTS: usize = 4;
/// How many ways to finish a round robin are looked for, to choose the best round from.
const SCHEDULES: usize = 12;
const SWAPS: usize = 4_000;
const SWAPS_AN_ENTRANT: usize = 150;

/// What an entrant has behind them.
#[derive(Clone, Default)]
pub struct Past {
    /// Their score, in games won.
    pub form: f64,
    pub byes: u32,
    /// How often they have been on each side.
    pub sides: Vec<u32>,
    /// For each other entrant, how often they were opponents and how often partners.
    pub met: Vec<[u32; 2]>,
}

/// The entrants who are to play, and the side of each place at a table. A place on no side has a
/// number of its own.
pub struct Field<'a> {
    pub entrants: &'a [Past],
    pub places: &'a [usize],
}

impl Field<'_> {
    fn seated(&self) -> usize {
        self.entrants.len() - self.entrants.len() % self.places.len()
    }

    /// The cost of the table, or the byes, among which an index of the order falls.
    fn cost_at(&self, order: &[usize], index: usize) -> f64 {
        let start = index - index % self.places.len();
        if start == self.seated() {
            let bye = |past: &Past| SECOND_BYE * f64::from(past.byes) + 10.0 * GAP * past.form;
            return order[start..].iter().map(|who| bye(&self.entrants[*who])).sum();
        }
        let (table, mut cost) = (&order[start..start + self.places.len()], 0.0);
        for (place, (&who, &side)) in table.iter().zip(self.places).enumerate() {
            let past = &self.entrants[who];
            cost += SAME_SIDE * f64::from(past.sides.get(side).copied().unwrap_or(0));
            for (&other, &other_side) in table[..place].iter().zip(self.places) {
                let (met, role) = (past.met[other], usize::from(side == other_side));
                cost += REPEAT * f64::from(met[role]) + MET_OTHERWISE * f64::from(met[1 - role]);
                cost += GAP * (past.form - self.entrants[other].form).powi(2).min(25.0);
            }
        }
        cost
    }

    fn cost(&self, order: &[usize]) -> f64 {
        (0..order.len()).step_by(self.places.len()).map(|index| self.cost_at(order, index)).sum()
    }

    fn anneal(&self, dice: &mut Dice) -> Vec<usize> {
        let count = self.entrants.len();
        let mut order: Vec<usize> = (0..count).collect();
        (1..count).for_each(|last| order.swap(last, dice.below(last + 1)));
        let swaps = SWAPS + SWAPS_AN_ENTRANT * count;
        let (mut heat, cooling) = (REPEAT / 2.0, (0.1 / REPEAT).powf(1.0 / swaps as f64));
        for _ in 0..swaps {
            let (a, b) = (dice.below(count), dice.below(count));
            let before = self.cost_at(&order, a) + self.cost_at(&order, b);
            order.swap(a, b);
            let tolerance = -heat * ((dice.below(1 << 20) + 1) as f64 / f64::from(1 << 20)).ln();
            if self.cost_at(&order, a) + self.cost_at(&order, b) > before + tolerance {
                order.swap(a, b);
            }
            heat *= cooling;
        }
        order
    }

    fn cheapest(&self, orders: impl Iterator<Item = Vec<usize>>) -> Option<Vec<usize>> {
        orders.min_by(|a, b| self.cost(a).total_cmp(&self.cost(b)))
    }

    /// A round after which a round robin can still be finished, if that is not so after this one.
    /// In an odd field, a bye is a meeting with one more entrant.
    fn mend_dead_end(&self, order: &[usize], dice: &mut Dice) -> Option<Vec<usize>> {
        let count = self.entrants.len();
        if self.places != [0, 1] || count > MOST_ROUNDS + 1 {
            return None;
        }
        let owed = Owed::among(count.next_multiple_of(2), |a, b| {
            self.entrants[a].met.get(b).map_or(self.entrants[a].byes, |met| met[0])
        })?;
        let meetings = order.chunks(2).map(|it| (it[0], it.get(1).copied().unwrap_or(count)));
        if owed.after(&meetings.collect::<Vec<_>>()).is_some_and(|it| it.rounds(dice).is_some()) {
            return None;
        }
        let seat = |mut round: Vec<(usize, usize)>| {
            round.sort_by_key(|(_, b)| *b == count);
            let tables = round.into_iter().filter_map(|(a, b)| match b == count {
                true => Some(vec![a]),
                false => self.cheapest([vec![a, b], vec![b, a]].into_iter()),
            });
            tables.flatten().collect()
        };
        self.cheapest((0..SCHEDULES).filter_map(|_| owed.rounds(dice)).flatten().map(seat))
    }

    /// The tables, with the leaders' first, and those who have a bye.
    pub fn pair(&self, seed: u64) -> (Vec<Vec<usize>>, Vec<usize>) {
        let mut dice = Dice::new(seed);
        let best = self.cheapest((0..ATTEMPTS).map(|_| self.anneal(&mut dice))).unwrap_or_default();
        let mut order = self.mend_dead_end(&best, &mut dice).unwrap_or(best);
        let byes = order.split_off(self.seated());
        let mut tables: Vec<_> = order.chunks(self.places.len()).map(<[_]>::to_vec).collect();
        let form = |table: &[usize]| table.iter().map(|who| self.entrants[*who].form).sum::<f64>();
        tables.sort_by(|a, b| form(b).total_cmp(&form(a)));
        (tables, byes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Everybody's past after so many rounds, each won by the first side.
    fn played(count: usize, places: &[usize], rounds: u64, seed: u64) -> Vec<Past> {
        let fresh =
            Past { sides: vec![0; places.len()], met: vec![[0; 2]; count], ..Past::default() };
        let mut entrants = vec![fresh; count];
        for round in 0..rounds {
            let (tables, byes) = Field { entrants: &entrants, places }.pair(seed * 100 + round);
            byes.iter().for_each(|who| entrants[*who].byes += 1);
            for table in tables {
                for (&who, &side) in table.iter().zip(places) {
                    entrants[who].sides[side] += 1;
                    entrants[who].form += f64::from(side == 0);
                    for (&other, &its) in table.iter().zip(places).filter(|it| *it.0 != who) {
                        entrants[who].met[other][usize::from(side == its)] += 1;
                    }
                }
            }
        }
        entrants
    }

    fn most(entrants: &[Past], role: usize) -> u32 {
        entrants.iter().flat_map(|past| &past.met).map(|met| met[role]).max().unwrap()
    }

    #[test]
    fn nobody_meets_twice_or_has_two_byes_while_that_can_be_helped() {
        for (count, rounds) in [(4, 3), (5, 3), (7, 4), (16, 8), (41, 3)] {
            let entrants = played(count, &[0, 1], rounds, count as u64);
            assert_eq!(most(&entrants, 0), 1, "{count} entrants");
            assert!(entrants.iter().all(|past| past.byes <= 1));
        }
    }

    #[test]
    fn a_full_round_robin_has_no_rematch_and_no_second_bye() {
        for (count, seeds) in [(5, 3), (6, 8), (7, 2), (8, 4), (13, 1)] {
            for seed in 0..seeds {
                let entrants = played(count, &[0, 1], count.next_multiple_of(2) as u64 - 1, seed);
                assert_eq!(most(&entrants, 0), 1, "{count} entrants, seed {seed}");
                assert!(entrants.iter().all(|past| past.byes as usize == count % 2));
            }
        }
    }

    #[test]
    fn four_players_of_teams_have_each_partner_once_in_three_rounds() {
        let entrants = played(4, &[0, 1, 0, 1], 3, 1);
        assert_eq!((most(&entrants, 1), most(&entrants, 0)), (1, 2));
    }

    #[test]
    fn winners_meet_winners_so_one_of_eight_wins_three_times() {
        let forms = played(8, &[0, 1], 3, 2).into_iter().map(|past| past.form);
        assert_eq!(forms.filter(|form| *form == 3.0).count(), 1);
    }

    #[test]
    fn the_bye_goes_to_the_last_in_the_standings() {
        let past = |form| Past { form, met: vec![[0; 2]; 3], ..Past::default() };
        let entrants = [1.0, 0.0, 1.0].map(past);
        assert_eq!(Field { entrants: &entrants, places: &[0, 1] }.pair(3).1, [1]);
    }
}
