//! How much a rule slows the random games by which a bot thinks.

use std::sync::Arc;
use std::time::{Duration, Instant};

use henka_game::{Dice, Game, Library};

use crate::{Finding, Tone, plain_go};

const QUESTION: &str = "Will the bot be slow?";
const MEASURED_FOR: Duration = Duration::from_millis(250);
/// How many times as slow as go is hardly felt, and how many times makes a bot much weaker.
const UNNOTICED: f64 = 3.0;
const SLOW: f64 = 15.0;

fn seconds_for_an_action(game: &Game) -> f64 {
    let (began, dice, mut actions) = (Instant::now(), &mut Dice::new(1), 0_u32);
    let mut simulation = game.simulation();
    while began.elapsed() < MEASURED_FOR {
        match simulation.act_randomly(dice) {
            Ok(Some(_)) => actions += 1,
            _ => simulation = game.simulation(),
        }
    }
    began.elapsed().as_secs_f64() / f64::from(actions.max(1))
}

pub fn find(library: &Arc<dyn Library>, start: &Game) -> Finding {
    let side = start.board().len().isqrt().clamp(2, henka_board::MAX_SIDE);
    let plain = plain_go(library, start, side.to_string());
    let ratio =
        seconds_for_an_action(start) / seconds_for_an_action(plain.as_ref().unwrap_or(start));
    let pace = format!("It thinks about {ratio:.0} times as slowly as in go");
    match ratio {
        ..UNNOTICED => Finding::new(QUESTION, Tone::Fine, "No. It thinks nearly as fast as in go."),
        ..SLOW => Finding::new(QUESTION, Tone::Fine, format!("A little. {pace}, which is usual.")),
        _ => {
            let answer = format!("Yes. {pace}, so it will play weakly. People will not notice.");
            Finding::new(QUESTION, Tone::Caution, answer)
        }
    }
}
