//! Climbing a ladder of bots until the fair value stops moving, or the work allowed is spent.
//!
//! Every arm climbs together, so that in the end one bot plays in all. Only scouting games decide
//! how far, and every shard plays those.

use std::sync::Arc;

use henka_game::Library;

use crate::Plan;
use crate::error::Result;
use crate::scout::{SCOUTING_GAMES, Scout, scout};
use crate::setting::Setting;
use crate::stats::{Crossing, Estimate};
use crate::supply::Supply;

/// The work that each arm may cost, as actions × simulations × points. It is counted and not timed,
/// so that a study has one result on any machine.
pub const USUAL_WORK: u64 = 2_000_000_000;

/// What scouting found with one bot.
pub struct Rung {
    pub bot: String,
    pub simulations: u64,
    /// For each arm.
    pub crossings: Vec<Crossing>,
}

/// A ladder as far as it was climbed.
#[derive(Default)]
pub struct Climb {
    pub rungs: Vec<Rung>,
    /// For each arm, a difference in the fair value that is too small to matter: a fiftieth of the
    /// values that were searched, or two steps of the option.
    pub tolerances: Vec<f64>,
}

impl Climb {
    /// Climbs, and returns the settings in which to measure the fair values at the top.
    pub fn make(
        plan: &Plan,
        library: &Arc<dyn Library>,
        bases: &[Setting],
        supply: &mut impl Supply,
    ) -> Result<(Self, Vec<Setting>)> {
        let (mut climb, mut scouts, mut scouted) = (Self::default(), Vec::new(), 0);
        for rung in 0..plan.bots.len() {
            let bases: Vec<&Setting> = bases.iter().skip(rung).step_by(plan.bots.len()).collect();
            let (bot, simulations) = (plan.bots[rung].clone(), bases[0].lineup.simulations());
            let work = scouts.iter().map(|it: &Scout| it.work() * (SCOUTING_GAMES + plan.games));
            let allowed = plan.work.unwrap_or(USUAL_WORK).saturating_mul(bases.len() as u64);
            if rung >= 2
                && (climb.is_steady() || work.sum::<u64>().saturating_mul(simulations) > allowed)
            {
                break;
            }
            let next = bases.iter().map(|base| Scout::new(plan, library, base));
            let weaker = std::mem::replace(&mut scouts, next.collect::<Result<_>>()?);
            scouts.iter_mut().zip(&weaker).for_each(|(scout, weaker)| scout.follow(weaker));
            scout(&mut scouts, supply, &mut scouted)?;
            let spans = scouts.iter().map(Scout::span_and_step);
            climb.tolerances = spans.map(|(span, step)| (span / 50.0).max(2.0 * step)).collect();
            let crossings = scouts.iter().map(Scout::crossing).collect();
            climb.rungs.push(Rung { bot, simulations, crossings });
        }
        let settings = scouts.iter().map(Scout::final_settings).collect::<Result<Vec<_>>>()?;
        Ok((climb, settings.concat()))
    }

    /// Whether the last two rungs are both sure of every arm's value, and agree.
    fn is_steady(&self) -> bool {
        let [.., below, top] = &self.rungs[..] else { return false };
        self.tolerances.iter().enumerate().all(|(arm, tolerance)| {
            let is_sure = |it: &Estimate| it.high - it.low <= 3.0 * tolerance;
            let [below, top] = [below, top].map(|it| it.crossings[arm].estimate().filter(is_sure));
            below.zip(top).is_some_and(|(below, top)| (top.value - below.value).abs() <= *tolerance)
        })
    }

    /// How much further a stronger bot is likely to move an arm's estimate at the top: as far again
    /// as the last step did, less what chance explains of that step.
    pub fn movement_left(&self, arm: usize, top: Estimate) -> Option<f64> {
        let [.., below, _] = &self.rungs[..] else { return None };
        let step = top.minus(below.crossings[arm].estimate()?);
        let error = (step.high - step.low) / (2.0 * 1.96);
        Some(if step.value.abs() > error { step.value - error * error / step.value } else { 0.0 })
    }
}
