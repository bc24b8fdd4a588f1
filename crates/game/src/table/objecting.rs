//! Asking what stands against an action, without making it.

use crate::state::Phase;
use crate::{Game, Refusal, Seat, Viewer};

impl Game {
    /// Refuses a seat's `VERB [ARG …]` for whatever a viewer knows to bar it, and changes nothing.
    /// Like any probe, it stops at a draw by lot or a seal. No sight rule words the answer, so the
    /// referee gets the true cause.
    pub fn judge(&self, seat: Seat, action: &str, viewer: Viewer) -> Result<(), Refusal> {
        let mut table = self.table.as_known_to(viewer);
        let action = table.stack.parse_action(action)?;
        let verdict = table.admit(seat, &action).and_then(|()| {
            // On a believed board, captures and ko would be guesses.
            match table.imagined || table.state.phase != Phase::Play {
                true => Ok(()),
                false => table.probe(|table| table.perform(seat, &action)),
            }
        });
        verdict.map_err(|halt| table.explain(halt))
    }
}
