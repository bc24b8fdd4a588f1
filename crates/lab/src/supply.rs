//! Where an experiment's games come from.

use crate::error::Result;
use crate::played::Played;
use crate::schedule::Job;
use crate::setting::Setting;

/// Takes a game that has been played.
pub type Receiver<'a> = &'a mut dyn FnMut(Job, Played) -> Result;

/// Gives games in the order in which they are asked for, whether it plays them or reads them.
pub trait Supply {
    /// Hears that so many more games will be asked for.
    fn expect(&mut self, _games: u64) {}

    fn deliver(
        &mut self,
        settings: &[Setting],
        jobs: impl Iterator<Item = Job>,
        receive: Receiver,
    ) -> Result;
}
