//! Elo ratings from the games between some players: Bradley and Terry's model, by Newton's method.

use super::{Estimate, Rate, Risk};

const POINTS_A_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;
const STEPS: usize = 50;

/// Each player's rating, with the first's as 0. A match is two players and the second's share.
///
/// Each match gets one drawn game more, so that a player who wins every game has a rating too.
pub fn ratings(players: usize, matches: &[([usize; 2], Rate)]) -> Vec<Estimate> {
    let (mut strengths, mut covariance) = (vec![0.0; players], Vec::new());
    for _ in 0..STEPS {
        let (mut slopes, mut information) = (vec![0.0; players], vec![vec![0.0; players]; players]);
        for &([a, b], share) in matches {
            let Rate { hits, of } = share.with(Rate { hits: 0.5, of: 1 });
            let chance = 1.0 / (1.0 + libm::exp(strengths[a] - strengths[b]));
            for (own, other, sign) in [(a, b, -1.0), (b, a, 1.0)] {
                slopes[own] += sign * (hits - of as f64 * chance);
                information[own][own] += of as f64 * chance * (1.0 - chance);
                information[own][other] -= of as f64 * chance * (1.0 - chance);
            }
        }
        covariance = inverse(information[1..].iter().map(|row| row[1..].to_vec()).collect());
        for (strength, row) in strengths[1..].iter_mut().zip(&covariance) {
            *strength +=
                row.iter().zip(&slopes[1..]).map(|(a, b)| a * b).sum::<f64>().clamp(-1.0, 1.0);
        }
    }
    let rating = |(player, value): (usize, &f64)| {
        let reach = player
            .checked_sub(1)
            .map_or(0.0, |it| Risk::USUAL.normal() * covariance[it][it].sqrt());
        Estimate { value: *value, low: value - reach, high: value + reach }
            .map(|it| it * POINTS_A_LOG_ODDS)
    };
    strengths.iter().enumerate().map(rating).collect()
}

/// That of a positive definite matrix, by Gauss and Jordan's elimination in place.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let scale = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|it| *it /= scale);
        let top = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|it| it.0 != pivot) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&top).for_each(|(it, above)| *it -= factor * above);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_of_ten_to_one_are_400_points_and_they_add_up() {
        let odds = |odds: f64| Rate { hits: 1e6 * odds / (odds + 1.0), of: 1_000_000 };
        let found =
            ratings(3, &[([0, 1], odds(10.0)), ([1, 2], odds(10.0)), ([0, 2], odds(100.0))]);
        for (found, known) in found.iter().zip([0.0, 400.0, 800.0]) {
            assert!((found.value - known).abs() < 0.1 && found.high - found.low < 4.0, "{found:?}");
        }
    }
}
