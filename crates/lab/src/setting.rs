//! Settings. Each is one kind of game that an experiment plays many times: an arm, with a value for
//! each option that the study varies, and a bot for each seat.

use std::collections::BTreeSet;
use std::sync::Arc;

use henka_bot::Bot;
use henka_game::{ArgKind, Game, Library};
use henka_session::{Session, action_cap};
use henka_text::{quoted, unknown};

use crate::axis::MAX_SETTINGS;
use crate::cast::{Cast, Lineup};
use crate::error::{Result, refuse};
use crate::play::is_special;
use crate::{LabError, Plan, Study};

/// An outside program may always play the same game, so its games open with so many random actions.
const OPENING_FOR_PROGRAMS: usize = 2;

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
    /// How many first actions of a game are drawn at random.
    pub opening: usize,
    library: Arc<dyn Library>,
}

impl Setting {
    /// Every setting of a plan. Where a fair value is sought, that option is yet to be set.
    pub fn all(plan: &Plan, library: &Arc<dyn Library>, cast: &mut Cast) -> Result<Vec<Self>> {
        let sizes = plan.over.iter().map(|axis| axis.values.len());
        match sizes.fold(plan.arms.len() * cast.lineups(plan, 0)?.len(), usize::saturating_mul) {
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
            let lineups = cast.lineups(plan, index)?;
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
        let sample = Game::new(library.clone(), plan.setup(arm, values))?;
        Session::new(sample.clone())?;
        for bot in lineup.bots() {
            if let (Bot::Learned(learned, _), Some(seat)) = (bot, sample.roster().seats().next()) {
                learned.check(sample.information_state(seat))?;
            }
        }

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
            opening: plan.opening.unwrap_or(match lineup.bots().all(Bot::is_outside) {
                true => OPENING_FOR_PROGRAMS,
                false => 0,
            }),
            library: library.clone(),
        })
    }

    pub fn with_games(&self, games: u64) -> Self {
        Self { games, ..self.clone() }
    }

    /// One of its games with another value for an option, unless the rules refuse that.
    pub fn game_with(&self, option: &str, value: f64) -> Option<Game> {
        let mut setup = self.sample.setup().clone();
        setup.options.retain(|(key, _)| key != option);
        setup.options.push((option.to_owned(), value.to_string()));
        Game::new(self.library.clone(), setup).ok()
    }

    /// Its arm as a figure names it: by the title of its game, with the arm's own options.
    pub fn arm_title(&self, plan: &Plan) -> String {
        let options = plan.arms[self.arm].options.iter().map(|(key, it)| format!(", {key}={it}"));
        [self.sample.title()].into_iter().chain(options).collect()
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
        self.label_after(plan.arms[self.arm].to_string(), plan, skipped)
    }

    /// The same for a figure.
    pub fn caption(&self, plan: &Plan, skipped: usize) -> String {
        self.label_after(self.arm_title(plan), plan, skipped)
    }

    fn label_after(&self, arm: String, plan: &Plan, skipped: usize) -> String {
        let has_several_lineups =
            plan.bots.len() > 1 + usize::from(plan.study == Study::Ladder) && !plan.climbs;
        let values = self.values.iter().skip(skipped);
        let parts = (plan.arms.len() > 1).then_some(arm).into_iter();
        let parts = parts.chain(values.map(|(key, value)| format!("{key}={}", quoted(value))));
        parts.chain(has_several_lineups.then(|| self.lineup.name())).collect::<Vec<_>>().join(", ")
    }
}
