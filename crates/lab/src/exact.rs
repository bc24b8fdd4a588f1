//! What the solver can say of an experiment's arms, where that takes no longer than their games.

use henka_game::Game;
use henka_solve::{Solution, solve};

use crate::axis::tidy;
use crate::setting::Setting;
use crate::{Plan, Study};

/// No larger board is tried.
const MOST_POINTS: usize = 16;
/// The least and the most steps that one solution is allowed.
const STEPS: (u64, u64) = (50_000, 30_000_000);

/// One arm under perfect play.
pub struct Exact {
    pub solution: Solution,
    /// The komi at which it is a draw, if the study seeks that and there is one.
    pub fair_komi: Option<f64>,
}

/// For each arm, its solution if one was found.
pub fn of_arms(plan: &Plan, settings: &[Setting]) -> Vec<Option<Exact>> {
    let is_asked = match plan.study {
        Study::Run | Study::Compare => plan.solves,
        Study::Komi => plan.solves && plan.sought() == "komi",
        Study::Sweep | Study::Ladder => false,
    };
    let of_arm = |arm: &[Setting]| {
        let points = arm[0].sample.board().len();
        let simulations: u64 = arm.iter().map(|it| it.games * it.lineup.simulations()).sum();
        let steps = simulations.saturating_mul((points * points) as u64).clamp(STEPS.0, STEPS.1);
        let solved = |game: &Game| solve(game, steps).ok();
        let solution = (is_asked && points <= MOST_POINTS).then(|| solved(&arm[0].sample))??;
        let fair_komi = (plan.study == Study::Komi).then(|| fair_komi(&arm[0], &solution, solved));
        Some(Exact { solution, fair_komi: fair_komi.flatten() })
    };
    settings.chunk_by(|a, b| a.arm == b.arm).map(of_arm).collect()
}

/// A rule may read the komi, so where any has a say, the answer is put to the proof.
fn fair_komi(
    setting: &Setting,
    solution: &Solution,
    solved: impl Fn(&Game) -> Option<Solution>,
) -> Option<f64> {
    let fair = tidy(setting.sample.option("komi").parse::<f64>().ok()? + solution.margin?);
    let game = setting.game_with("komi", fair)?;
    (game.simulation().is_decided_by_area() || solved(&game)?.margin == Some(0.0)).then_some(fair)
}
