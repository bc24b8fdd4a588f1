//! Stepping through a game in which one seat acts at a time and nothing is left to chance.

use henka_game::{Action, Game, Lookups, MAX_LISTED, Seat, Simulation};
use smallvec::SmallVec;

use crate::{Budget, Error};

/// Keys that were looked for in the history, each with whether it was there.
pub(crate) type Asked = SmallVec<[(u64, bool); 2]>;

/// A step is one action on a board of up to so many points. Larger boards cost more to copy.
const POINTS_A_STEP: usize = 32;

pub(crate) struct Explorer {
    pub budget: Budget,
    lookups: Lookups,
}

impl Explorer {
    /// An explorer, and the game as it stands.
    pub fn new(game: &Game, budget: u64) -> Result<(Self, Simulation), Error> {
        let mut start = game.simulation();
        let lookups = start.watch_history();
        is_certain(&start)?;
        Ok((Self { budget: Budget::new(budget), lookups }, start))
    }

    /// The seat to act and the actions on offer to it, of which some may yet be refused.
    pub fn choices(
        &mut self,
        world: &mut Simulation,
        asked: &mut Asked,
    ) -> Result<(Seat, Vec<Action>), Error> {
        let mut to_act = world.to_act().seats();
        let (Some(seat), None) = (to_act.next(), to_act.next()) else {
            return Err(unfit("several seats act at once"));
        };
        if world.is_sealing(seat) {
            return Err(unfit("a seat chooses in secret"));
        }
        let actions = world.candidates(seat)?;
        self.lookups.drain_into(asked);
        if actions.len() >= MAX_LISTED {
            return Err(unfit(&format!("a seat has {MAX_LISTED} actions or more")));
        }
        Ok((seat, actions))
    }

    /// The game after an action, unless that is refused. Play that has ended is counted with every
    /// stone alive, since a seat that wants dead stones gone can capture them.
    pub fn after(
        &mut self,
        world: &Simulation,
        seat: Seat,
        action: &Action,
        asked: &mut Asked,
    ) -> Result<Option<Simulation>, Error> {
        self.budget.spend(world.board().len().div_ceil(POINTS_A_STEP) as u64)?;
        let mut next = world.clone();
        let is_accepted = next.act(seat, action)?;
        if next.is_marking() {
            next.count_leg(&[])?;
        }
        self.lookups.drain_into(asked);
        is_certain(&next)?;
        Ok(is_accepted.then_some(next))
    }
}

fn is_certain(world: &Simulation) -> Result<(), Error> {
    if world.lots_drawn() > 0 { Err(unfit("something is drawn by lot")) } else { Ok(()) }
}

pub(crate) fn unfit(why: &str) -> Error {
    Error::Unfit(format!("this game has no exact answer, because {why}"))
}
