//! Decks and programmes, which are tried in a game of the rule that takes them.

use std::sync::Arc;

use henka_catalogue::{Catalogue, DECK, PROGRAMME};
use henka_game::{Dice, Game, Library, Reason, Refusal, Setup, Source, Value};
use henka_session::{Millis, Session};

/// How far a programme's clock moves with each action, and the most actions of a trial game.
const PACE: Millis = 20_000;
const ACTIONS: u64 = 360;

/// The setup of a variant. For the name or path of a deck or a programme, it is that of the
/// built-in rule that takes both.
pub fn setup_for(name: &str, settings: &[String], catalogue: &Catalogue) -> Result<Setup, Refusal> {
    let format = catalogue.find_any(name).ok().map(|source| source.format);
    let takes_programme = format!(".file(\"{PROGRAMME}\")");
    let mut rules = Catalogue::built_in(Source::RULE);
    let host = rules.find(|(_, script)| String::from_utf8_lossy(script).contains(&takes_programme));
    match format.as_deref().zip(host) {
        Some((format @ (DECK | PROGRAMME), (host, _))) => {
            henka_record::setup(host, &[&[format!("{format}={name}")], settings].concat())
        }
        _ => henka_record::setup(name, settings),
    }
}

/// Tries every decree of a game's decks, and lets its programme call some long random games.
pub(crate) fn check(library: &Arc<dyn Library>, start: &Game, games: u64) -> Result<(), Refusal> {
    for deck in start.sources().iter().filter(|source| source.format == DECK) {
        library.parse(deck)?.items().iter().try_for_each(|card| try_card(start, deck, card))?;
    }
    if start.sources().iter().all(|source| source.format != PROGRAMME) {
        return Ok(());
    }
    (0..games.div_ceil(5)).try_for_each(|number| {
        let seed = start.setup().seed.wrapping_add(number as i64);
        try_programme(Game::new(library.clone(), Setup { seed, ..start.setup().clone() })?)
    })
}

/// A decree that conflicts with the other rules is only skipped, but a wrong one never works.
fn try_card(start: &Game, deck: &Source, card: &Value) -> Result<(), Refusal> {
    let roster = start.roster();
    let field = |name| card.get(name).map(ToString::to_string).unwrap_or_default();
    let decree = field("decree").replace("{own}", "black").replace("{opponent}", "white");
    let official = roster.seats().find(|seat| roster.spec(*seat).official);
    let Some(official) = official.filter(|_| !decree.is_empty()) else { return Ok(()) };
    match start.clone().act(&format!("{} decree {decree}", roster.name(official))) {
        Err(Refusal {
            reason: reason @ (Reason::BadInput | Reason::ScriptError), message, ..
        }) => {
            let (deck, title) = (&deck.name, field("title"));
            Err(Refusal::new(reason, format!("{deck}: the card `{title}` cannot work: {message}")))
        }
        _ => Ok(()),
    }
}

fn try_programme(game: Game) -> Result<(), Refusal> {
    let dice = &mut Dice::new(game.setup().seed as u64);
    let mut session = Session::new(game)?;
    for count in 1..=ACTIONS {
        if !act_randomly(&mut session, dice)? {
            break;
        }
        session.advance_to(PACE * count);
    }
    let fault = session.programme().first_fault();
    fault.map_or(Ok(()), |fault| Err(Refusal::new(Reason::ScriptError, fault)))
}

/// Makes an action as a playout would, and says whether there was any to make.
pub(crate) fn act_randomly(session: &mut Session, dice: &mut Dice) -> Result<bool, Refusal> {
    let mut simulation = session.game().simulation();
    let Some((seat, action)) = simulation.act_randomly(dice)? else { return Ok(false) };
    session.enter(&simulation.line(seat, &action)).map(|()| true)
}
