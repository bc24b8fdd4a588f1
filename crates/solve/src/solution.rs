//! Perfect play. Each side in turn tries to prove that it can get more than it is known to, by ever
//! longer lines, until what one can get is all that the other must give.

use henka_game::{Game, Simulation};

use crate::Error;
use crate::explorer::{Explorer, unfit};
use crate::prover::{ANY_REACH, GREATEST_REACH, Method, Prover};
use crate::search::{Search, Verdict};
use crate::worth::Worth;

/// The provers that follow no forecast solve the tiniest games, in which the history matters most.
/// Each gets so many steps on equal terms, and then one for so many of the others'.
const HEAD_START: u64 = 50_000;
const UNGUIDED_SHARE: u64 = 150;

/// How a game ends with perfect play.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// The side that wins, unless it is a draw.
    pub winner: Option<String>,
    /// The first side's lead, if the game ends in a count.
    pub margin: Option<f64>,
    /// An action with which the seat to act gets that, as a line of a record.
    pub best: Option<String>,
    /// How much of the budget it took.
    pub steps: u64,
}

/// Proves how a game of two sides ends from where it stands, within a budget of steps.
pub fn solve(game: &Game, budget: u64) -> Result<Solution, Error> {
    let (explorer, start) = Explorer::new(game, budget)?;
    let sides = start.roster().sides();
    if sides.len() != 2 {
        return Err(unfit("it does not have two sides"));
    } else if start.has_sight_rule() {
        return Err(unfit("a rule hides something from the players"));
    }
    let mut search = Search::new(explorer, &start);
    let best = close_in(&mut search, &start, budget).map_err(|error| {
        let known = proved(search.sure, sides);
        match error {
            Error::OverBudget { budget, .. } => Error::OverBudget { budget, known },
            Error::Unfit(why) if search.sure != [Worth::NOTHING; 2] => Error::Unfit(why + &known),
            other => other,
        }
    })?;
    let Worth { result, lead } = search.sure[0];
    Ok(Solution {
        winner: (result != 0).then(|| sides[usize::from(result < 0)].clone()),
        margin: lead.is_finite().then_some(lead),
        best,
        steps: search.steps(),
    })
}

/// Raises what each side is sure of until they meet, and returns a best first action.
fn close_in(search: &mut Search, start: &Simulation, budget: u64) -> Result<Option<String>, Error> {
    let unguided =
        [Method::Quick, Method::Thorough].into_iter().flat_map(|method| [(0, method), (1, method)]);
    let mut provers: Vec<_> =
        unguided.map(|(side, method)| Prover::new(side, method, Worth::NOTHING)).collect();
    let (mut is_forecasting, mut best) = (true, None);
    // Whoever has the least goes next. Past a few steps each, the unguided get one in so many.
    let claim = |prover: &Prover| match prover.method {
        Method::Guided => prover.spent,
        _ => {
            prover.spent.saturating_sub(HEAD_START) * UNGUIDED_SHARE + prover.spent.min(HEAD_START)
        }
    };
    while search.sure[0] < -search.sure[1] {
        if is_forecasting && (search.forecast.is_done() || search.steps() > budget / 3 * 2) {
            let expected =
                (0..).zip(search.forecast.least).filter(|(side, it)| *it > search.sure[*side]);
            provers.extend(
                expected.map(|(side, it)| Prover::new(side, Method::Guided, it.just_under())),
            );
            is_forecasting = false;
        }
        let prover =
            provers.iter_mut().filter(|it| it.reach <= GREATEST_REACH).min_by_key(|it| claim(it));
        if is_forecasting && prover.as_ref().is_none_or(|it| search.forecast.spent < claim(it)) {
            search.deepen_forecast(start)?;
            continue;
        }
        let prover = prover.ok_or_else(|| {
            unfit(&format!("a side can keep it going for over {GREATEST_REACH} actions"))
        })?;
        let (side, before, mut world) = (prover.side, search.steps(), start.clone());
        if prover.bar < search.sure[side] {
            prover.bar = search.sure[side];
        }
        match search.prove(prover, &mut world, prover.reach)? {
            Verdict::Proved(proof) => {
                search.sure[side] = proof.worth;
                best = search.first_action(&mut world, side)?.or(best);
                if prover.method == Method::Guided {
                    prover.reach = ANY_REACH;
                }
                if proof.worth >= Worth::BEST {
                    search.sure[1 - side] = -proof.worth;
                }
            }
            Verdict::Failed { is_final: true } => prover.reach = ANY_REACH,
            Verdict::Failed { is_final: false } => prover.reach += 1 + prover.reach / 6,
        }
        prover.spent += 1 + search.steps() - before;
    }
    Ok(best)
}

/// What each side is sure of, as the end of a sentence.
fn proved(sure: [Worth; 2], sides: &[String]) -> String {
    let claim = |(side, sure): (&String, Worth)| match (sure.result, sure.lead) {
        _ if sure == Worth::NOTHING || sure.lead == f64::NEG_INFINITY => None,
        (1, lead) => Some(format!("{side} wins, by {lead} or more")),
        (0, _) => Some(format!("{side} does not lose")),
        (_, lead) => Some(format!("{side} loses by no more than {}", 0.0 - lead)),
    };
    match sides.iter().zip(sure).filter_map(claim).collect::<Vec<_>>() {
        claims if claims.is_empty() => "; nothing is proved yet for either side".to_owned(),
        claims => format!("; it is proved that {}", claims.join(", and that ")),
    }
}
