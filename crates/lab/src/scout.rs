//! Scouting for a fair value: a few games that find out where the others are best played.
//!
//! It plays next where the likely [`Curves`] are steep. Its games are left out of the results, so
//! the values at which those are measured owe nothing to their own luck.

use std::collections::BTreeMap;
use std::sync::Arc;

use henka_game::{Library, OptionKind};
use henka_text::unknown;

use crate::axis::{Range, tidy};
use crate::curves::Curves;
use crate::error::{Result, refuse};
use crate::plan::MAX_GAMES;
use crate::schedule::Job;
use crate::setting::Setting;
use crate::stats::{Crossing, Rate};
use crate::supply::Supply;
use crate::{LabError, Plan};

const STAGES: usize = 6;
/// Where a stage has its games, and then the experiment, as parts of the way up the likely curve.
const SCOUTED: [f64; 8] = [0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85];
const MEASURED: [f64; 7] = [0.1, 0.22, 0.36, 0.5, 0.64, 0.78, 0.9];
/// How many games scouting takes, for each arm and bot.
pub const SCOUTING_GAMES: u64 = (STAGES * SCOUTED.len()) as u64;
/// The most values that are searched, and the most of which each is tried for a game beforehand.
const MAX_VALUES: usize = 4001;
const MAX_VETTED: usize = 50;

/// The search for one arm and bot.
pub struct Scout<'a> {
    plan: &'a Plan,
    library: &'a Arc<dyn Library>,
    base: &'a Setting,
    /// The values that the option can be given, in order.
    values: Vec<f64>,
    curves: Curves,
    /// The first side's share at each place that has been tried.
    shares: BTreeMap<usize, Rate>,
    /// How many actions its games have had.
    actions: u64,
}

/// Plays the scouting games of some searches. `scouted` counts all such games of the experiment.
pub fn scout(scouts: &mut [Scout], supply: &mut impl Supply, scouted: &mut i64) -> Result {
    supply.expect(SCOUTING_GAMES * scouts.len() as u64);
    for _ in 0..STAGES {
        let (mut settings, mut jobs, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        let before = *scouted;
        for (owner, scout) in scouts.iter().enumerate() {
            for (index, place) in scout.curves.places(&SCOUTED).into_iter().enumerate() {
                *scouted += 1;
                let draw = -(before + (scout.base.lineup.places[0] << 32 | index) as i64 + 1);
                jobs.push(Job { number: -*scouted, setting: settings.len(), round: 0, draw });
                settings.push(scout.setting_at(place)?);
                owners.push((owner, place));
            }
        }
        supply.deliver(&settings, jobs.into_iter(), &mut |job, played| {
            let (scout, place) = (&mut scouts[owners[job.setting].0], owners[job.setting].1);
            let share = played.end.share(0, settings[job.setting].sides().len());
            share.into_iter().for_each(|share| scout.learn(place, share));
            scout.actions += played.actions as u64;
            Ok(())
        })?;
    }
    Ok(())
}

impl<'a> Scout<'a> {
    pub fn new(plan: &'a Plan, library: &'a Arc<dyn Library>, base: &'a Setting) -> Result<Self> {
        let (values, (curves, shares, actions)) = (values(plan, base)?, Default::default());
        let mut scout = Self { plan, library, base, values, curves, shares, actions };
        let count = scout.values.len();
        if count <= MAX_VETTED {
            let (mut good, mut complaint) = (Vec::new(), None);
            for place in 0..count {
                match scout.setting_at(place) {
                    Ok(_) => good.push(scout.values[place]),
                    Err(error) => complaint = Some(error),
                }
            }
            match complaint {
                Some(complaint) if good.len() < 2 => return Err(complaint),
                _ => scout.values = good,
            }
        } else {
            [0, count - 1].into_iter().try_for_each(|end| scout.setting_at(end).map(drop))?;
        }
        scout.curves = Curves::new(scout.values.len());
        Ok(scout)
    }

    /// Starts from what the same search has found with a weaker bot, held loosely.
    pub fn follow(&mut self, weaker: &Self) {
        self.curves = weaker.curves.loosened();
    }

    /// Where its own games put the fair value.
    pub fn crossing(&self) -> Crossing {
        let rates: Vec<_> = self.shares.iter().map(|(at, it)| (self.values[*at], *it)).collect();
        Crossing::of(&rates, self.base.even_share())
    }

    /// How far apart the least and the greatest value are, and the nearest two.
    pub fn span_and_step(&self) -> (f64, f64) {
        (self.values[self.values.len() - 1] - self.values[0], self.values[1] - self.values[0])
    }

    /// The work of one of its games, for each simulation that a bot makes for a choice.
    pub fn work(&self) -> u64 {
        self.actions / SCOUTING_GAMES * self.base.sample.board().len() as u64
    }

    /// The plan's games, or as many as its precision is likely to take.
    pub fn games(&self) -> u64 {
        let Some(precision) = self.plan.precision else { return self.plan.games };
        let Crossing { low, high, .. } = self.crossing();
        let reach = high.zip(low).map_or(self.span_and_step().0 / 4.0, |it| (it.0 - it.1) / 2.0);
        let games = SCOUTING_GAMES as f64 * (reach * 1000.0 / precision as f64).powi(2);
        (games.ceil() as u64).clamp(SCOUTING_GAMES, MAX_GAMES)
    }

    fn setting_at(&self, place: usize) -> Result<Setting> {
        let value = [(self.plan.sought(), self.values[place].to_string())];
        Setting::new(self.plan, self.library, self.base.arm, &value, &self.base.lineup)
    }

    fn learn(&mut self, place: usize, share: f64) {
        self.shares.entry(place).or_default().add(share);
        self.curves.learn(place, share, self.base.even_share());
    }

    /// Its games, spread evenly. A short span of values is measured whole, and has three
    /// at least, if the option has them.
    pub fn final_settings(&self) -> Result<Vec<Setting>> {
        let mut places = self.curves.places(&MEASURED);
        places.dedup();
        let (low, high) = (places[0], places[places.len() - 1]);
        if high - low < MEASURED.len() {
            let beyond = usize::from(high - low < 2);
            places =
                (low.saturating_sub(beyond)..=(high + beyond).min(self.values.len() - 1)).collect();
        }
        let (games, count) = (self.games(), places.len() as u64);
        let setting =
            |(place, index)| Ok(self.setting_at(place)?.with_games((games + index) / count));
        let settings = places.into_iter().zip(0..).filter(|(_, index)| games + index >= count);
        settings.map(setting).collect()
    }
}

/// The least difference between two values of an option, or 0 if it can be any number. Options
/// that are not numbers have none.
pub fn step_of(kind: &OptionKind) -> Option<f64> {
    match kind {
        OptionKind::Whole(..) => Some(1.0),
        OptionKind::Number { step, .. } => Some(*step),
        _ => None,
    }
}

/// The values to search. Unless the plan says, they reach just past the number of points each way.
fn values(plan: &Plan, base: &Setting) -> Result<Vec<f64>> {
    let (name, options) = (plan.sought(), base.sample.options());
    let Some((spec, _)) = options.get(&name) else {
        let numeric = options.iter().filter(|(spec, _)| step_of(&spec.kind).is_some());
        let complaint = unknown("option", &name, numeric.map(|(spec, _)| &spec.name));
        return Err(LabError(complaint).within(&plan.arms[base.arm]));
    };
    let (least, most, grain) = match spec.kind {
        OptionKind::Whole(least, most) => (least as f64, most as f64, 1.0),
        OptionKind::Number { least, most, step } => (least, most, step),
        _ => refuse!("`{name}` is not a number, so it has no fair value; sweep over it instead"),
    };
    let reach = (base.sample.board().len() * base.sample.roster().boards() + 1) as f64;
    let from = (-reach).clamp(least, most.max(least));
    let usual = Range { from, to: (from.max(0.0) + reach).min(most), step: None };
    let Range { from, to, step } = plan.within.as_deref().map_or(Ok(usual), Range::parse)?;
    let fine = libm::exp10(libm::log10((to - from) / 50.0).floor());
    let unit = if grain > 0.0 { grain } else { fine };
    let coarse = unit * ((to - from) / unit / (MAX_VALUES - 1) as f64).ceil().max(1.0);
    let (step, first) = step.map_or((coarse, (from / unit - 1e-9).ceil() * unit), |it| (it, from));
    match ((to - first) / step + 1e-9).floor() {
        steps if steps >= MAX_VALUES as f64 => {
            refuse!("at most {MAX_VALUES} values can be searched")
        }
        steps if steps >= 1.0 => {
            Ok((0..=steps as u32).map(|n| tidy(first + f64::from(n) * step)).collect())
        }
        _ => refuse!("`{name}` needs two values or more to choose from"),
    }
}
