//! Counting the games that can be played.

use henka_game::{Action, Game, Simulation};
use henka_stones::scramble;
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Error;
use crate::explorer::{Asked, Explorer};

/// The most counts that are kept for the games that come to the same by another way.
const COUNTS_KEPT: usize = 1 << 19;
/// No count ends that has a game of so many actions, since it could branch at nearly all.
const LONGEST_GAME: usize = 500;

struct Counter {
    explorer: Explorer,
    known: FxHashMap<u64, BigUint>,
    line: FxHashSet<u64>,
}

/// How many sequences of actions, resigning aside, take a game to its end.
pub fn count_games(game: &Game, budget: u64) -> Result<BigUint, Error> {
    let (explorer, start) = Explorer::new(game, budget)?;
    Counter { explorer, known: FxHashMap::default(), line: FxHashSet::default() }.count(start)
}

impl Counter {
    fn count(&mut self, mut world: Simulation) -> Result<BigUint, Error> {
        if world.outcome().is_some() {
            return Ok(1_u8.into());
        }
        // Two games are the same from here on if the same has stood in both, in whatever order.
        let key = world.history().iter().fold(world.identity(), |all, key| all ^ scramble(*key));
        if let Some(count) = self.known.get(&key) {
            return Ok(count.clone());
        }
        if !self.line.insert(key) {
            let why = "there are infinitely many games, because play can go round in a circle";
            return Err(Error::Unfit(why.into()));
        }
        if self.line.len() > LONGEST_GAME {
            let why = format!("there are too many games: some have over {LONGEST_GAME} actions");
            return Err(Error::Unfit(why));
        }
        let (mut count, mut asked) = (BigUint::ZERO, Asked::new());
        let (seat, actions) = self.explorer.choices(&mut world, &mut asked)?;
        // A seat that has nothing else may pass, whether or not that is on offer.
        for actions in [actions, vec![Action::pass()]] {
            for action in &actions {
                if let Some(next) = self.explorer.after(&world, seat, action, &mut asked)? {
                    count += self.count(next)?;
                }
            }
            if count != BigUint::ZERO {
                break;
            }
        }
        self.line.remove(&key);
        if self.known.len() == COUNTS_KEPT {
            self.known.clear();
        }
        self.known.insert(key, count.clone());
        Ok(count)
    }
}
