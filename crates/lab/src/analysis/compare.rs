//! How each arm differs from the first, at each strength of bot.
//!
//! The more is looked at, the more differs by chance. So the family-wise error rate is held to 5%, by
//! Bonferroni's rule, for the differences in who wins, and again for all the others.

use henka_text::{capitalised, listed};
use serde::Serialize;
use serde_json::json;

use super::{Analysis, fairness};
use crate::Plan;
use crate::report::figures::{Unit, p_value};
use crate::report::{Measure, Plot, Table};
use crate::stats::{Estimate, Mean, Rate, Risk, pooled_p_of_means, pooled_p_of_rates};
use crate::tally::{Counts, Tally};

/// With fewer games than this in an arm, its spread is too uncertain to compare means.
const FEWEST_FOR_MEANS: u64 = 10;

/// A measure's name in JSON and in a sentence, and how it is read.
type Reading<T> = (&'static str, &'static str, fn(&Counts) -> T);

/// One thing that is measured in two arms.
#[derive(Clone, Copy)]
enum Pair {
    Rates([Rate; 2]),
    Means([Mean; 2]),
}

/// One measure of one arm against the first, with a pair for each bot.
struct Contrast {
    arm: usize,
    /// Its name in JSON, and in a sentence.
    key: String,
    name: String,
    is_about_wins: bool,
    pairs: Vec<Pair>,
}

/// What a contrast comes to over all the bots.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    /// It is significant with every bot, and the same way.
    Holds,
    /// It is significant with some bots only.
    Partly,
    /// It is significant in both directions.
    Reverses,
    NotSignificant,
}

/// A contrast with its differences, each with its bot.
struct Judged<'a> {
    contrast: Contrast,
    differences: Vec<(&'a String, Pair, Estimate)>,
    verdict: Verdict,
    /// The p-value of all the bots' games together.
    pooled: f64,
}

impl Pair {
    fn unit(self) -> Unit {
        if let Self::Rates(_) = self { Unit::Percent } else { Unit::Plain }
    }

    fn values(self) -> [f64; 2] {
        match self {
            Self::Rates(rates) => rates.map(|it| it.value().unwrap_or_default()),
            Self::Means(means) => means.map(|it| it.value().unwrap_or_default()),
        }
    }

    /// That no pair differs. They are all of one kind.
    fn p_value(pairs: impl Iterator<Item = Self>) -> f64 {
        let (mut rates, mut means) = (Vec::new(), Vec::new());
        pairs.for_each(|pair| match pair {
            Self::Rates(both) => rates.push(both),
            Self::Means(both) => means.push(both),
        });
        if means.is_empty() { pooled_p_of_rates(&rates) } else { pooled_p_of_means(&means) }
    }

    fn difference(self, risk: Risk) -> Option<Estimate> {
        match self {
            Self::Rates([base, arm]) => arm.minus(base, risk),
            Self::Means([base, arm]) if base.count().min(arm.count()) >= FEWEST_FOR_MEANS => {
                arm.minus(base, risk)
            }
            Self::Means(_) => None,
        }
    }
}

pub fn analyse(plan: &Plan, tallies: &[Tally], analysis: &mut Analysis) {
    let arms: Vec<&[Tally]> = tallies.chunks(plan.bots.len()).collect();
    let contrasts: Vec<_> = arms[1..].iter().flat_map(|arm| contrasts(arms[0], arm)).collect();
    let risks = [false, true].map(|family| {
        Risk::shared_by(
            contrasts.iter().filter(|it| it.is_about_wins == family).count() * plan.bots.len(),
        )
    });
    let judged =
        contrasts.into_iter().map(|it| Judged::new(plan, risks[usize::from(it.is_about_wins)], it));
    let judged: Vec<_> = judged.filter(|it| !it.differences.is_empty()).collect();

    for (index, arm) in arms.iter().enumerate().skip(1) {
        let (name, base) = (&plan.arms[index], &plan.arms[0]);
        let (wins, others): (Vec<_>, Vec<_>) = judged
            .iter()
            .filter(|it| it.contrast.arm == index)
            .partition(|it| it.contrast.is_about_wins);
        analysis.findings.extend(wins.iter().map(|it| it.sentence(plan)));
        analysis.findings.extend(summary(plan, &others));
        if arm[0].setting.sides() != arms[0][0].setting.sides() {
            analysis.warnings.push(format!(
                "`{name}` and `{base}` have different sides, so who wins is not compared."
            ));
        }
    }
    if plan.bots.len() == 1 {
        let warning = "Only one bot played, and a finding may be its own doing. Give several \
            strengths, like `--bot mcts:100,mcts:400`, to see whether it holds.";
        analysis.warnings.push(warning.to_owned());
    }
    if tallies.iter().any(|tally| tally.counts.finished < FEWEST_FOR_MEANS) {
        analysis.warnings.push(format!(
            "Means are not compared where an arm has fewer than {FEWEST_FOR_MEANS} finished games."
        ));
    }
    analysis.tables.extend(table(plan, &judged));
    analysis.plots.extend(plot(plan, &arms, &judged));
    analysis.fields.push(("differences", judged.iter().map(|it| it.json(plan)).collect()));
}

fn contrasts(base: &[Tally], arm: &[Tally]) -> Vec<Contrast> {
    let contrast =
        |key: &str, name: &str, is_about_wins, pair: &dyn Fn([&Counts; 2]) -> Pair| Contrast {
            arm: arm[0].setting.arm,
            key: key.to_owned(),
            name: name.to_owned(),
            is_about_wins,
            pairs: base
                .iter()
                .zip(arm)
                .map(|(base, arm)| pair([&base.counts, &arm.counts]))
                .collect(),
        };
    let mut all = Vec::new();
    let sides = base[0].setting.sides();
    let tested = if sides == arm[0].setting.sides() { fairness::sides_tested(&base[0]) } else { 0 };
    for (index, side) in sides.iter().enumerate().take(tested) {
        let share = |both: [&Counts; 2]| Pair::Rates(both.map(|it| it.sides[index].share));
        let lead = |both: [&Counts; 2]| Pair::Means(both.map(|it| it.sides[index].lead));
        all.push(contrast(
            &format!("share.{side}"),
            &format!("{side}'s share of the wins"),
            true,
            &share,
        ));
        all.push(contrast(&format!("lead.{side}"), &format!("{side}'s lead"), false, &lead));
    }
    let rates: [Reading<Rate>; 2] = [
        ("draws", "the rate of draws", |it| Rate::new(it.draws, it.finished)),
        ("unfinished", "the rate of unfinished games", |it| Rate::new(it.unfinished, it.sound())),
    ];
    for (key, name, rate) in rates {
        if base.iter().chain(arm).any(|tally| rate(&tally.counts).hits > 0.0) {
            all.push(contrast(key, name, false, &|both| Pair::Rates(both.map(rate))));
        }
    }
    let means: [Reading<Mean>; 4] = [
        ("margin", "the margin", |it| it.margin),
        ("moves", "the length", |it| it.moves),
        ("branching", "the branching", |it| it.branching),
        ("captures", "the number of captures", |it| it.captures),
    ];
    all.extend(
        means.map(|(key, name, mean)| {
            contrast(key, name, false, &|both| Pair::Means(both.map(mean)))
        }),
    );
    all
}

impl<'a> Judged<'a> {
    fn new(plan: &'a Plan, risk: Risk, contrast: Contrast) -> Self {
        let pairs = plan.bots.iter().zip(&contrast.pairs);
        let differences: Vec<_> =
            pairs.filter_map(|(bot, pair)| Some((bot, *pair, pair.difference(risk)?))).collect();
        let higher = differences.iter().filter(|it| it.2.low > 0.0).count();
        let lower = differences.iter().filter(|it| it.2.high < 0.0).count();
        let verdict = match (higher, lower) {
            (0, 0) => Verdict::NotSignificant,
            (1.., 1..) => Verdict::Reverses,
            _ if higher + lower == plan.bots.len() => Verdict::Holds,
            _ => Verdict::Partly,
        };
        let pooled = Pair::p_value(differences.iter().map(|it| it.1));
        Self { contrast, differences, verdict, pooled }
    }

    /// `higher`, or if that is not so with every bot, `higher with mcts:200 and lower with random`.
    fn direction(&self) -> String {
        let ways = [("higher", 1.0), ("lower", -1.0)].into_iter().filter_map(|(word, sign)| {
            let found =
                self.differences.iter().filter(|it| it.2.excludes(0.0) && it.2.value * sign > 0.0);
            let bots = Some(listed(found.map(|it| it.0), "and")).filter(|bots| !bots.is_empty())?;
            Some(match self.verdict {
                Verdict::Holds => word.to_owned(),
                Verdict::Partly => format!("{word} with {bots} only"),
                _ => format!("{word} with {bots}"),
            })
        });
        listed(ways, "but")
    }

    fn sentence(&self, plan: &Plan) -> String {
        let (arm, base, name) = (&plan.arms[self.contrast.arm], &plan.arms[0], &self.contrast.name);
        let each = self
            .differences
            .iter()
            .map(|(bot, pair, it)| format!("{} with {bot}", pair.unit().difference(*it)));
        let pooling = if self.differences.len() > 1 { "pooled over the strengths, " } else { "" };
        let each = format!("{}; {pooling}{}", listed(each, "and"), p_value(self.pooled));
        let direction = self.direction();
        let moral = match self.verdict {
            Verdict::NotSignificant => {
                return format!(
                    "{} does not differ significantly between `{arm}` and `{base}`: {each}. That \
                     does not show that they are alike; any difference in the brackets is plausible.",
                    capitalised(name)
                );
            }
            Verdict::Holds if plan.bots.len() == 1 => "",
            Verdict::Holds => " This holds at every strength tried.",
            Verdict::Partly => " It is not shown to hold at every strength.",
            Verdict::Reverses => " It reverses with the bot, so it tells little of the rules.",
        };
        format!("In `{arm}`, against `{base}`, {name} is significantly {direction}: {each}.{moral}")
    }

    fn json(&self, plan: &Plan) -> serde_json::Value {
        let each = self.differences.iter().map(|(bot, pair, difference)| {
            let p = Pair::p_value([*pair].into_iter());
            json!({ "bot": bot, "difference": difference, "significant": difference.excludes(0.0), "p": p })
        });
        json!({
            "arm": plan.arms[self.contrast.arm].to_string(),
            "against": plan.arms[0].to_string(),
            "measure": self.contrast.key,
            "verdict": self.verdict,
            "pooled_p": self.pooled,
            "bots": each.collect::<Vec<_>>(),
        })
    }
}

/// One arm's other measures, in two sentences.
fn summary(plan: &Plan, judged: &[&Judged]) -> Option<String> {
    let arm = &plan.arms[judged.first()?.contrast.arm];
    let (alike, apart): (Vec<&Judged>, Vec<_>) =
        judged.iter().partition(|it| it.verdict == Verdict::NotSignificant);
    let apart: Vec<_> =
        apart.iter().map(|it| format!("{} is {}", it.contrast.name, it.direction())).collect();
    let alike = listed(alike.iter().map(|it| &it.contrast.name), "or");
    let sentences = [
        (!apart.is_empty()).then(|| format!("Significant in `{arm}`: {}.", apart.join("; "))),
        (!alike.is_empty()).then(|| format!("No significant difference is found in {alike}.")),
    ];
    Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

fn table(plan: &Plan, judged: &[Judged]) -> Option<Table> {
    let rows = judged.iter().flat_map(|Judged { contrast, differences, .. }| {
        differences.iter().map(|&(bot, pair, difference)| {
            let [base, own] = pair.values().map(|value| pair.unit().number(value));
            let verdict = if difference.excludes(0.0) { "yes" } else { "no" };
            let (arm, name) =
                (plan.arms[contrast.arm].to_string(), contrast.name.trim_start_matches("the "));
            [
                arm,
                name.to_owned(),
                bot.clone(),
                base,
                own,
                pair.unit().difference(difference),
                p_value(Pair::p_value([pair].into_iter())).replace("p = ", "").replace("p ", ""),
                verdict.to_owned(),
            ]
        })
    });
    let title =
        format!("Differences from {}, with intervals widened for their number", plan.arms[0]);
    Table::new(&title, ["", "", "", "first", "this", "difference", "p", "significant"], 3, rows)
}

fn plot(plan: &Plan, arms: &[&[Tally]], judged: &[Judged]) -> Option<Plot> {
    let data = judged.iter().filter(|it| it.contrast.is_about_wins).flat_map(|it| {
        let side = it.contrast.key.trim_start_matches("share.");
        it.differences.iter().filter_map(move |(bot, _, difference)| {
            let tally = &arms[it.contrast.arm][plan.bots.iter().position(|it| it == *bot)?];
            Some((tally.setting.caption(plan, 0), side.to_owned(), *difference))
        })
    });
    let base = arms[0][0].setting.arm_title(plan);
    let label = format!("Share of the wins less that in {base}, in percentage points");
    let caption =
        "Differences in who wins. An interval that crosses the dashed line is not significant.";
    Plot::rows(
        "differences",
        caption,
        &Measure { label, unit: Unit::Percent, guide: Some(0.0) },
        data,
    )
}
