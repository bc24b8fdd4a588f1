//! "What does my rule do?" A check and a few games between bots, told in plain words and pictures.
//!
//! It is short, and says how little so few games show. `henka lab` is for measuring. This crate
//! knows no variant.

mod difference;
mod games;
mod soundness;
mod speed;

use std::sync::Arc;
use std::time::{Duration, Instant};

use henka_board::PointSet;
use henka_game::{Game, Library, Setup};

/// No further game is begun when the check, or the bots, have had so long.
const CHECKING_TIME: Duration = Duration::from_secs(8);
const PLAYING_TIME: Duration = Duration::from_secs(25);

/// Whether an answer is good news.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// It is as one would hope, or neither good nor bad.
    Fine,
    /// It is worth a second look.
    Caution,
    /// The rule is broken.
    Fault,
}

/// A position, as spectators see it.
pub struct Picture {
    /// What it shows.
    pub caption: String,
    /// The game.
    pub game: Game,
    /// The points to be shown as barred.
    pub barred: PointSet,
}

/// The answer to one question.
#[non_exhaustive]
pub struct Finding {
    /// The question.
    pub question: &'static str,
    /// Whether the answer is good news.
    pub tone: Tone,
    /// The answer, in a sentence or a few.
    pub answer: String,
    /// Further lists of sentences, each under a heading.
    pub details: Vec<(&'static str, Vec<String>)>,
    /// Positions that show it.
    pub pictures: Vec<Picture>,
    /// Counts of games, to be drawn as bars.
    pub bars: Vec<(String, usize)>,
}

impl Finding {
    fn new(question: &'static str, tone: Tone, answer: impl Into<String>) -> Self {
        let (details, pictures, bars) = Default::default();
        Self { question, tone, answer: answer.into(), details, pictures, bars }
    }
}

/// Studies a variant, and tells each finding as it is made. It stops at a fault, and soon after it
/// is no longer wanted.
pub fn study(
    library: &Arc<dyn Library>,
    setup: &Setup,
    is_wanted: &dyn Fn() -> bool,
    tell: &mut dyn FnMut(Finding),
) {
    let for_up_to = |time| {
        let began = Instant::now();
        move || began.elapsed() < time && is_wanted()
    };
    let soundness = soundness::find(library, setup, &for_up_to(CHECKING_TIME));
    let is_sound = soundness.tone != Tone::Fault;
    tell(soundness);
    let Some(start) = Game::new(library.clone(), setup.clone()).ok().filter(|_| is_sound) else {
        return;
    };
    // A programme's timetable says how it differs, and random games have no caller.
    if !has_programme(&start) {
        tell(difference::find(library, &start));
    }
    tell(speed::find(library, &start));
    games::Games::play(library, &start, &for_up_to(PLAYING_TIME)).findings().for_each(tell);
}

fn has_programme(game: &Game) -> bool {
    game.sources().iter().any(|source| source.format == henka_programme::FORMAT)
}

/// Plain go on a lattice, with the komi of another game.
fn plain_go(library: &Arc<dyn Library>, like: &Game, size: String) -> Option<Game> {
    let komi = like.view_without_events(henka_game::Viewer::Referee).boards[0].komi;
    let options = vec![("size".to_owned(), size), ("komi".to_owned(), komi.to_string())];
    Game::new(library.clone(), Setup { variant: library.base().to_owned(), options, seed: 1 }).ok()
}
