//! What the solver has proved, and whether the bots' games agree with it.

use henka_game::Value;
use serde_json::json;

use super::{Analysis, labelled};
use crate::exact::Exact;
use crate::tally::Tally;
use crate::{Plan, Study};

fn label(plan: &Plan, arm: usize) -> String {
    if plan.arms.len() > 1 { plan.arms[arm].to_string() } else { String::new() }
}

/// The whole answer of a study in which every arm's fair komi is proved.
pub fn fair_komis(plan: &Plan, komis: &[f64]) -> Analysis {
    let (mut analysis, mut values, mut worths) = (Analysis::default(), Vec::new(), Vec::new());
    for (index, (arm, komi)) in plan.arms.iter().zip(komis).enumerate() {
        let sentence = format!(
            "the fair `komi` is {komi}. That is exact: the game is solved, and with it is a draw."
        );
        analysis.findings.push(labelled(&label(plan, index), &sentence));
        values.push(json!({
            "arm": arm.to_string(), "with": {}, "bot": "solve", "option": "komi", "side": "black",
            "value": komi, "low": komi, "high": komi, "crossing": komi, "exact": true,
        }));
        if index > 0 {
            let (against, worth) = (plan.arms[0].to_string(), komi - komis[0]);
            analysis
                .findings
                .push(format!("The fair `komi` of `{arm}` less that of `{against}` is {worth}."));
            let difference = json!({ "value": worth, "low": worth, "high": worth });
            worths.push(json!({ "arm": arm.to_string(), "against": against, "bot": "solve", "difference": difference }));
        }
    }
    analysis.fields = vec![("fair_values", values.into()), ("differences", worths.into())];
    analysis
}

/// Adds what is proved of any arm, before all that the games show.
pub fn analyse(plan: &Plan, exact: &[Option<Exact>], tallies: &[Tally], analysis: &mut Analysis) {
    let (mut findings, mut fields) = (Vec::new(), Vec::new());
    for (arm, Exact { solution, fair_komi }) in
        exact.iter().enumerate().filter_map(|(arm, it)| Some((arm, it.as_ref()?)))
    {
        let by = solution
            .margin
            .map(|it| format!(" by {}", Value::Number(it.abs())))
            .unwrap_or_default();
        let result = match (&solution.winner, fair_komi) {
            (_, Some(komi)) => format!("the fair `komi` is {komi}"),
            (Some(side), _) => format!("the side `{side}` wins{by}"),
            (None, _) => "the game is a draw".to_owned(),
        };
        let sentence = format!("with perfect play {result}. That is exact: the game is solved.");
        findings.push(labelled(&label(plan, arm), &sentence));
        fields.push(json!({
            "arm": plan.arms[arm].to_string(), "winner": solution.winner, "margin": solution.margin,
            "fair_komi": fair_komi,
        }));
        let own = tallies.iter().filter(|it| it.setting.arm == arm && plan.study != Study::Komi);
        for Tally { setting, counts } in own {
            let winner = setting.sides().iter().position(|it| Some(it) == solution.winner.as_ref());
            if winner.and_then(|side| counts.sides[side].share.value()).is_some_and(|it| it < 0.5) {
                let sentence = format!(
                    "with {} the side that is proved to win has under half of the wins, so these \
                     games show the bot's mistakes and not the rules.",
                    setting.lineup.name()
                );
                analysis.warnings.push(labelled(&label(plan, arm), &sentence));
            }
        }
    }
    analysis.findings.splice(0..0, findings);
    analysis.fields.push(("exact", fields.into()));
}
