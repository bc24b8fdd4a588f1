//! The one judgement of a script, a deck or a programme, wherever it comes from: the studio, an
//! upload, the club's folder, a decree or `henka check`. It is quick enough to follow typing.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use henka_catalogue::{Catalogue, DECK, PROGRAMME};
use henka_game::{Dice, Game, Library, Reason, Refusal, Rule, Source, Value, Viewer, overlaid};

use crate::{hosted, start};

/// How many random actions a rule must come through.
const ACTIONS: usize = 40;
/// How many sources a gate remembers having let through.
const REMEMBERED: usize = 256;

/// What is wrong with a source, each with its place if it has one.
pub fn problems(library: &Arc<dyn Library>, source: &Source) -> Vec<Refusal> {
    let library = &overlaid(library, vec![source.clone()]);
    let game = hosted::setup_of(&source.format, &source.name, &hosted::first_seed())
        .and_then(|setup| start(library, &setup));
    let mut found = match source.format.as_str() {
        Source::RULE => henka_script::lint(source, game.as_ref().ok()),
        _ => in_text(library, source, None),
    };
    if found.is_empty() && source.format == Source::RULE {
        found.extend(game.and_then(|game| try_out(&game)).err());
    }
    found
}

/// The problems that show without playing. `game` has the source, and tells its options.
pub(crate) fn in_text(
    library: &Arc<dyn Library>,
    source: &Source,
    game: Option<&Game>,
) -> Vec<Refusal> {
    let found = match source.format.as_str() {
        Source::RULE => Ok(henka_script::lint(source, game)),
        DECK => hosted::problems_of_deck(library, source, game),
        PROGRAMME => hosted::problems_of_programme(library, source, game),
        _ => library.parse(source).map(|_| Vec::new()),
    };
    found.unwrap_or_else(|refusal| vec![refusal])
}

/// Lists the actions, shows the panels, plays a little at random and counts.
fn try_out(game: &Game) -> Result<(), Refusal> {
    game.to_act().seats().try_for_each(|seat| game.choices(seat).map(drop))?;
    if let Some(fault) = game.view(Viewer::Referee).fault() {
        return Err(Refusal::new(Reason::ScriptError, fault));
    }
    let (mut simulation, mut dice) = (game.simulation(), Dice::new(1));
    (0..ACTIONS).try_for_each(|_| simulation.act_randomly(&mut dice).map(drop))?;
    game.counted(&[], 0.0).map(drop)
}

/// How a source comes into a game. A decreed rule has no `setup`, and may break down for that.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    AtTheStart,
    ByDecree,
}

/// Keeps sources with [`problems`] out of games. Copies share what they have let through.
#[derive(Clone, Default)]
pub struct Gate(Arc<Mutex<VecDeque<(Source, Way)>>>);

impl Gate {
    /// The library, with this gate before every decree.
    pub fn before(&self, library: Arc<dyn Library>) -> Arc<dyn Library> {
        Arc::new(Gated { gate: self.clone(), library })
    }

    /// Refuses the sources of something new, for the first problem in any of them.
    pub fn admit_all(&self, library: &Arc<dyn Library>, sources: &[Source]) -> Result<(), Refusal> {
        sources.iter().try_for_each(|source| self.admit(library, source, Way::AtTheStart))
    }

    fn admit(&self, library: &Arc<dyn Library>, source: &Source, way: Way) -> Result<(), Refusal> {
        let admitted = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = (source.clone(), way);
        if Catalogue::is_built_in(source) || admitted().contains(&entry) {
            return Ok(());
        }
        let mut found = problems(library, source);
        if source.format == Source::RULE {
            if way == Way::ByDecree && found.is_empty() {
                found.extend(hosted::decreeing(library, source).and_then(|it| try_out(&it)).err());
            }
            // Whether a rule's options are right, and whether it combines, the game itself tells.
            found.retain(|problem| problem.reason == Reason::ScriptError);
        }
        found.into_iter().next().map_or(Ok(()), Err)?;
        let mut admitted = admitted();
        admitted.truncate(REMEMBERED - 1);
        admitted.push_front(entry);
        Ok(())
    }
}

struct Gated {
    gate: Gate,
    library: Arc<dyn Library>,
}

impl Library for Gated {
    fn base(&self) -> &str {
        self.library.base()
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        self.library.find(format, name)
    }

    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        self.library.compile(source)
    }

    fn parse(&self, source: &Source) -> Result<Value, Refusal> {
        self.library.parse(source)
    }

    fn admit(&self, source: &Source) -> Result<(), Refusal> {
        self.gate.admit(&self.library, source, Way::ByDecree)
    }
}
