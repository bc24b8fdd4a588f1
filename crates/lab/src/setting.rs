//! Settings. Each is one kind of game that an experiment plays many times: an arm, with a value for
//! each option that the study varies, and a bot for each seat.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use henka_bot::Bot;
use henka_game::{ArgKind, Game, Library, Roster, Seat, Setup};
use henka_session::{Session, action_cap};
use henka_text::{quoted, unknown};

use crate::axis::MAX_SETTINGS;
use crate::error::{Result, refuse};
use crate::play::is_special;
use crate::{LabError, Plan, Study};

#[derive(Clone)]
pub struct Setting {
    /// Its arm's place in the plan.
    pub arm: usize,
    /// The options that the study varies.
    pub values: Vec<(String, String)>,
    pub lineup: Lineup,
    pub games: u64,
    pub cap: usize,
    /// One of its games, at the start.
    pub sample: Game,
}

/// Who plays.
#[derive(Clone)]
pub struct Lineup {
    /// The bot of every seat that has no other.
    pub bot: Bot,
    pub seats: BTreeMap<String, Bot>,
    /// On a ladder, the bot that takes each side in turn.
    pub challenger: Option<Bot>,
}

impl Lineup {
    /// The bot of a seat that is playing for some side, in a game where the challenger has some side.
    pub fn bot_of(
        &self,
        roster: &Roster,
        seat: Seat,
        side: Option<usize>,
        challenged: usize,
    ) -> &Bot {
        let own = |name: &str| self.seats.get(&name.to_lowercase());
        let challenger = self.challenger.as_ref().filter(|_| side == Some(challenged));
        let named = own(roster.name(seat)).or_else(|| own(&roster.sides()[side?]));
        challenger.or(named).unwrap_or(&self.bot)
    }

    /// Its bots in a few words, but for those of single seats.
    pub fn name(&self) -> String {
        match &self.challenger {
            Some(challenger) => format!("{challenger} v {}", self.bot),
            None => self.bot.to_string(),
        }
    }
}

impl Setting {
    /// Every setting of a plan. Where a fair value is sought, that option is yet to be set.
    pub fn all(plan: &Plan, library: &Arc<dyn Library>) -> Result<Vec<Self>> {
        let lineups = lineups(plan)?;
        let sizes = plan.over.iter().map(|axis| axis.values.len());
        match sizes.fold(plan.arms.len() * lineups.len(), usize::saturating_mul) {
            0 => refuse!("an option to sweep over needs values, like `komi=0..8:2` or `size=5,7`"),
            1..=MAX_SETTINGS => {}
            _ => refuse!("a sweep has at most {MAX_SETTINGS} settings"),
        }
        let mut grid = vec![Vec::new()];
        for axis in &plan.over {
            let pairs = axis.values.iter().map(|value| vec![(axis.option.clone(), value.clone())]);
            grid = pairs
                .flat_map(|pair| grid.iter().map(move |it| [&it[..], &pair].concat()))
                .collect();
        }
        let mut settings = Vec::new();
        for (index, arm) in plan.arms.iter().enumerate() {
            let placed =
                |error: LabError| if plan.arms.len() > 1 { error.within(arm) } else { error };
            for (lineup, values) in
                lineups.iter().flat_map(|it| grid.iter().map(move |at| (it, at)))
            {
                settings.push(Self::new(plan, library, index, values, lineup).map_err(placed)?);
            }
        }
        Ok(settings)
    }

    pub fn new(
        plan: &Plan,
        library: &Arc<dyn Library>,
        arm: usize,
        values: &[(String, String)],
        lineup: &Lineup,
    ) -> Result<Self> {
        let mut options = plan.options.clone();
        options.extend(plan.arms[arm].options.clone().into_iter().chain(values.iter().cloned()));
        let (variant, options) = (plan.arms[arm].variant.clone(), options.into_iter().collect());
        let sample = Game::new(library.clone(), Setup { variant, options, seed: plan.seed })?;
        Session::new(sample.clone())?;

        let roster = sample.roster();
        let names = roster.players().map(|seat| roster.name(seat));
        let names = names.chain(roster.sides().iter().map(String::as_str)).map(str::to_lowercase);
        let names: BTreeSet<_> = names.collect();
        if let Some(stranger) = lineup.seats.keys().find(|name| !names.contains(*name)) {
            return Err(LabError(unknown("playing seat or side", stranger, &names)));
        }
        let turns = if lineup.challenger.is_some() { roster.sides().len() as u64 } else { 1 };
        Ok(Self {
            arm,
            values: values.to_vec(),
            lineup: lineup.clone(),
            games: plan.games.next_multiple_of(turns),
            cap: plan.cap.unwrap_or_else(|| action_cap(&sample)),
            sample,
        })
    }

    pub fn sides(&self) -> &[String] {
        self.sample.roster().sides()
    }

    /// The verbs that plain go lacks, but for those that take free text, which no bot says.
    pub fn special_verbs(&self) -> impl Iterator<Item = String> {
        let verbs = self.sample.verbs().iter().filter(|verb| is_special(&verb.name));
        verbs.filter(|verb| !verb.args.contains(&ArgKind::Text)).map(|verb| verb.name.clone())
    }

    /// The share of the wins that a side has in a fair game.
    pub fn even_share(&self) -> f64 {
        1.0 / self.sides().len() as f64
    }

    /// What tells it from the other settings of its plan, leaving out so many varied options.
    pub fn label(&self, plan: &Plan, skipped: usize) -> String {
        let has_several_lineups = plan.bots.len() > 1 + usize::from(plan.study == Study::Ladder);
        let values = self.values.iter().skip(skipped);
        let parts = (plan.arms.len() > 1).then(|| plan.arms[self.arm].to_string()).into_iter();
        let parts = parts.chain(values.map(|(key, value)| format!("{key}={}", quoted(value))));
        parts.chain(has_several_lineups.then(|| self.lineup.name())).collect::<Vec<_>>().join(", ")
    }
}

fn lineups(plan: &Plan) -> Result<Vec<Lineup>> {
    let bots = plan.bots.iter().map(|bot| Ok(bot.parse()?)).collect::<Result<Vec<Bot>>>()?;
    let seats = plan.seats.iter().map(|(seat, bot)| Ok((seat.clone(), bot.parse()?)));
    let seats = seats.collect::<Result<BTreeMap<_, _>>>()?;
    let lineup =
        |bot: &Bot, challenger| Lineup { bot: bot.clone(), seats: seats.clone(), challenger };
    Ok(match plan.study {
        Study::Ladder => bots.windows(2).map(|it| lineup(&it[0], Some(it[1].clone()))).collect(),
        _ => bots.iter().map(|bot| lineup(bot, None)).collect(),
    })
}
