//! Perfect play. Each side in turn tries to prove that it can get more than it is known to, by ever
//! longer lines, until what one can get is all that the other must give.

use henka_game::{Game, Simulation};

use crate::Error;
use crate::explorer::{Explorer, unfit};
use crate::prover::{ANY_REACH, GREATEST_REACH, Prover};
use crate::search::{Search, Verdict};
use crate::worth::Worth;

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
    let best = close_in(&mut search, &start).map_err(|error| {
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
fn close_in(search: &mut Search, start: &Simulation) -> Result<Option<String>, Error> {
    let (mut provers, mut best) = (Prover::all(), None);
    while search.sure[0] < -search.sure[1] {
        let able = provers.iter_mut().filter(|prover| prover.reach <= GREATEST_REACH);
        let prover = able.min_by_key(|prover| prover.claim()).ok_or_else(|| {
            unfit(&format!("a side can keep it going for over {GREATEST_REACH} actions"))
        })?;
        let (side, before, mut world) = (prover.side, search.steps(), start.clone());
        match search.prove(prover, &mut world, prover.reach)? {
            Verdict::Proved(proof) => {
                search.sure[side] = proof.worth;
                best = search.first_action(&mut world, side)?.or(best);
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
