//! `henka bench`.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use cpu_time::ThreadTime;
use henka_catalogue::Catalogue;
use henka_game::Dice;
use serde_json::json;

use super::Variant;
use super::output::say;

/// Measures random playouts on one thread, by the CPU time that they take
#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    variant: Variant,
    /// How long to run
    #[arg(long, value_name = "S", default_value_t = 2.0, allow_negative_numbers = true)]
    seconds: f64,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        ensure!(
            self.seconds > 0.0 && self.seconds <= 86_400.0,
            "--seconds must be over 0, and a day at most"
        );
        let game = self.variant.start(catalogue)?;
        let (start, mut dice) = (game.simulation(), Dice::new(game.setup().seed as u64));
        let (mut playouts, mut moves, mut unfinished) = (0u64, 0u64, 0u64);
        let (began, clock) = (Instant::now(), ThreadTime::try_now()?);
        while playouts == 0 || began.elapsed().as_secs_f64() < self.seconds {
            let mut playout = start.clone();
            playout.reseed(dice.roll());
            playout.play_out(&mut dice)?;
            playouts += 1;
            moves += u64::from(playout.moves());
            unfinished += u64::from(playout.outcome().is_none());
        }
        let seconds = clock.try_elapsed()?.as_secs_f64().max(f64::MIN_POSITIVE);
        let (moves_per_second, playouts_per_second) =
            (moves as f64 / seconds, playouts as f64 / seconds);
        let (moves_per_playout, cap) = (moves as f64 / playouts as f64, start.cap());
        if self.json {
            return say(json!({
                "moves_per_second": moves_per_second,
                "playouts_per_second": playouts_per_second,
                "moves_per_playout": moves_per_playout,
                "playouts": playouts,
                "unfinished": unfinished,
                "cap": cap,
            }));
        }
        say(format!(
            "{moves_per_second:.0} moves a second\n{playouts_per_second:.1} playouts a second\n\
             {moves_per_playout:.1} moves a playout\n\
             {unfinished} of {playouts} playouts stopped at the cap of {cap} actions"
        ))
    }
}
