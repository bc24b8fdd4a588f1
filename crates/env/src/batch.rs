//! Many games of one setup, stepped together on some threads.

use std::sync::Arc;
use std::thread;

use henka_game::{Dice, Refusal, STACK_BYTES, Seat};

use crate::{Blueprint, Environment};

/// The arrays that a batch writes, each with a row for every game.
pub struct Arrays<'a> {
    /// What the current player knows.
    pub observation: &'a mut [f32],
    /// Which numbers it may choose. In a game that has ended, all are allowed.
    pub mask: &'a mut [bool],
    /// Its place among the seats that play.
    pub current_player: &'a mut [i32],
    /// What each of those has got by the last step.
    pub rewards: &'a mut [f32],
    /// Whether the rules have ended the game.
    pub terminated: &'a mut [bool],
    /// Whether it has been cut off at the most steps.
    pub truncated: &'a mut [bool],
}

impl Arrays<'_> {
    /// Takes off the first so many rows of so many.
    fn split_off(&mut self, rows: usize, of: usize) -> Self {
        fn first<'a, T>(array: &mut &'a mut [T], rows: usize, of: usize) -> &'a mut [T] {
            array.split_off_mut(..array.len() / of * rows).unwrap_or_default()
        }
        Self {
            observation: first(&mut self.observation, rows, of),
            mask: first(&mut self.mask, rows, of),
            current_player: first(&mut self.current_player, rows, of),
            rewards: first(&mut self.rewards, rows, of),
            terminated: first(&mut self.terminated, rows, of),
            truncated: first(&mut self.truncated, rows, of),
        }
    }
}

/// The results depend on its seed and the actions, and not on its threads.
pub struct Batch {
    slots: Vec<Slot>,
    threads: usize,
}

/// One game after another.
struct Slot {
    game: Environment,
    /// The seeds of its games.
    dice: Dice,
    max_steps: usize,
}

impl Batch {
    /// So many new games, one at least.
    pub fn new(
        blueprint: &Arc<Blueprint>,
        count: usize,
        seed: u64,
        threads: usize,
        max_steps: usize,
    ) -> Result<Self, Refusal> {
        let mut seeds = Dice::new(seed);
        let slot = |_| {
            let mut dice = Dice::new(seeds.roll());
            Ok(Slot { game: Environment::start(blueprint, next_seed(&mut dice))?, dice, max_steps })
        };
        Ok(Self {
            slots: (0..count).map(slot).collect::<Result<_, Refusal>>()?,
            threads: threads.max(1),
        })
    }

    /// One of its games.
    pub fn game(&self, index: usize) -> Option<&Environment> {
        self.slots.get(index).map(|slot| &slot.game)
    }

    /// Writes how the games stand.
    pub fn observe(&mut self, arrays: Arrays) -> Result<(), Refusal> {
        self.each(arrays, &|_, _| Ok(()))
    }

    /// Takes a step in each game, or starts it again if it has ended. A wrong number is refused
    /// before any game has changed; a game whose script fails stays as it was.
    pub fn step(&mut self, actions: &[i64], arrays: Arrays) -> Result<(), Refusal> {
        if actions.len() != self.slots.len() {
            let (games, given) = (self.slots.len(), actions.len());
            return Err(Refusal::bad_input(format!(
                "the batch has {games} games, and got {given} actions"
            )));
        }
        for (index, (slot, action)) in self.slots.iter_mut().zip(actions).enumerate() {
            let checked = slot.mover().map_or(Ok(()), |seat| slot.game.check(seat, *action));
            checked.map_err(|refusal| in_game(index, refusal))?;
        }
        self.each(arrays, &|index, slot| slot.step(actions[index]))
    }

    /// Does something in each game and writes its row, whatever has failed in another.
    fn each(
        &mut self,
        mut arrays: Arrays,
        work: &(dyn Fn(usize, &mut Slot) -> Result<(), Refusal> + Sync),
    ) -> Result<(), Refusal> {
        let (count, share) = (self.slots.len(), self.slots.len().div_ceil(self.threads).max(1));
        let run = |first: usize, slots: &mut [Slot], mut arrays: Arrays| {
            let (count, mut verdict) = (slots.len(), Ok(()));
            for (row, slot) in slots.iter_mut().enumerate() {
                let done =
                    work(first + row, slot).and(slot.write(arrays.split_off(1, count - row)));
                verdict = verdict.and(done.map_err(|refusal| in_game(first + row, refusal)));
            }
            verdict
        };
        let mut parts =
            (0..).step_by(share).zip(self.slots.chunks_mut(share)).map(|(first, slots)| {
                let arrays = arrays.split_off(slots.len(), count - first);
                move || run(first, slots, arrays)
            });
        thread::scope(|scope| {
            let own = parts.next();
            let start =
                |part| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, part);
            let others: Vec<_> = parts.map(start).collect();
            others.into_iter().fold(own.map_or(Ok(()), |part| part()), |verdict, thread| {
                let thread = thread.map_err(|cause| {
                    Refusal::bad_input(format!("cannot start a thread: {cause}"))
                })?;
                verdict.and(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }
}

impl Slot {
    /// The seat that takes the next step, unless the game has ended.
    fn mover(&self) -> Option<Seat> {
        self.game.to_act().next().filter(|_| self.game.steps() < self.max_steps)
    }

    fn step(&mut self, action: i64) -> Result<(), Refusal> {
        if let Some(seat) = self.mover() {
            return self.game.step(seat, action);
        }
        self.game = Environment::start(self.game.blueprint(), next_seed(&mut self.dice))?;
        Ok(())
    }

    fn write(&mut self, row: Arrays) -> Result<(), Refusal> {
        let (mover, game) = (self.mover(), &mut self.game);
        let mut players = game.roster().players().enumerate();
        let Some((place, seat)) = players.find(|it| mover.is_none_or(|mover| it.1 == mover)) else {
            return Ok(());
        };
        drop(players);
        row.rewards
            .iter_mut()
            .zip(game.roster().players())
            .for_each(|(reward, seat)| *reward = game.reward(seat));
        (row.current_player[0], row.terminated[0]) = (place as i32, game.is_over());
        row.truncated[0] = mover.is_none() && !game.is_over();
        game.observe(seat, row.observation);
        if mover.is_none() {
            row.mask.fill(true);
        }
        mover.map_or(Ok(()), |seat| game.write_mask(seat, row.mask))
    }
}

/// 53 bits, so that any reader of JSON keeps it exactly.
fn next_seed(dice: &mut Dice) -> i64 {
    (dice.roll() >> 11) as i64
}

fn in_game(index: usize, mut refusal: Refusal) -> Refusal {
    refusal.message = format!("game {index}: {}", refusal.message);
    refusal
}
