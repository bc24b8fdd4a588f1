//! Decks and programmes, which are tried in a game of the rule that takes them.

use std::collections::BTreeSet;
use std::sync::Arc;

use henka_catalogue::{Catalogue, DECK, PROGRAMME, read_deck};
use henka_game::{Dice, Game, Library, Origin, Reason, Refusal, Setup, Source, Viewer, overlaid};
use henka_session::{Millis, Session};
use henka_text::quoted;

/// How far a programme's clock moves with each action, and the most actions of a trial game.
const PACE: Millis = 20_000;
const ACTIONS: u64 = 360;

/// The settings that make a trial repeat.
pub(crate) fn first_seed() -> Vec<String> {
    vec!["seed=1".to_owned()]
}

/// The built-in rule that takes a deck and a programme, and has a seat that decrees.
fn host() -> &'static str {
    let takes_programme = format!(".file(\"{PROGRAMME}\")");
    let mut rules = Catalogue::built_in(Source::RULE);
    let host = rules.find(|(_, script)| String::from_utf8_lossy(script).contains(&takes_programme));
    host.map_or("", |(name, _)| name)
}

/// The setup of a game with a file of some format: a rule's own, or for a deck or a programme that
/// of the built-in rule that takes both.
pub fn setup_of(format: &str, name: &str, settings: &[String]) -> Result<Setup, Refusal> {
    match format {
        DECK | PROGRAMME => {
            henka_record::setup(host(), &[&[format!("{format}={name}")], settings].concat())
        }
        _ => henka_record::setup(name, settings),
    }
}

/// The same for a variant, or for whatever else has this name or path.
pub fn setup_for(name: &str, settings: &[String], catalogue: &Catalogue) -> Result<Setup, Refusal> {
    let format = catalogue.find_any(name).map(|source| source.format);
    setup_of(format.as_deref().unwrap_or(Source::RULE), name, settings)
}

/// A game in which decrees can be tried: the given one, if any, and else a plain one.
fn with_caller(library: &Arc<dyn Library>, game: Option<&Game>) -> Result<Game, Refusal> {
    let plain = || Game::new(library.clone(), henka_record::setup(host(), &first_seed())?);
    game.cloned().map_or_else(plain, Ok)
}

/// The game after a decree, or as it was if it has nobody to make one.
fn decreed(game: &Game, text: &str) -> Result<Game, Refusal> {
    let (roster, mut game) = (game.roster(), game.clone());
    if let Some(official) = roster.seats().find(|seat| roster.spec(*seat).official) {
        game.act(&format!("{} decree {text}", roster.name(official)))?;
    }
    Ok(game)
}

/// A plain game in which a rule has just been decreed.
pub(crate) fn decreeing(library: &Arc<dyn Library>, rule: &Source) -> Result<Game, Refusal> {
    decreed(&with_caller(&overlaid(library, vec![rule.clone()]), None)?, &quoted(&rule.name))
}

/// A decree that conflicts with the other rules is only skipped, but a wrong one never works.
fn why_never(game: &Game, text: &str) -> Option<Refusal> {
    decreed(game, text)
        .err()
        .filter(|it| matches!(it.reason, Reason::BadInput | Reason::ScriptError))
}

/// A complaint about a line of a file, or about all of it.
fn within(source: &Source, line: Option<usize>, reason: Reason, message: String) -> Refusal {
    let Some(line) = line else {
        return Refusal::new(reason, format!("{}: {message}", source.name));
    };
    let origin = Origin { file: source.name.clone(), line, column: None };
    Refusal::new(reason, format!("{origin}: {message}")).at(origin)
}

/// Reads a deck, and tries the decree of each card.
pub(crate) fn problems_of_deck(
    library: &Arc<dyn Library>,
    deck: &Source,
    game: Option<&Game>,
) -> Result<Vec<Refusal>, Refusal> {
    let cards = read_deck(&deck.text)
        .map_err(|error| within(deck, Some(error.line), Reason::BadInput, error.message))?;
    let game = with_caller(library, game)?;
    let problem = |card: &henka_catalogue::Card| {
        let (line, decree) = card.decree.as_ref()?;
        let decree = decree.replace("{own}", "black").replace("{opponent}", "white");
        let Refusal { reason, message, .. } = why_never(&game, &decree)?;
        let message = format!("the card `{}` cannot work: {message}", card.title);
        Some(within(deck, Some(*line), reason, message))
    };
    Ok(cards.iter().filter_map(problem).collect())
}

/// Reads a programme, and tries what it says in so many words or by the clock.
pub(crate) fn problems_of_programme(
    library: &Arc<dyn Library>,
    programme: &Source,
    game: Option<&Game>,
) -> Result<Vec<Refusal>, Refusal> {
    henka_script::check_syntax(programme)?;
    let written = henka_programme::sayings(programme)?.into_iter();
    let game = with_caller(library, game)?;
    let timed = henka_programme::timetable(programme, game.view(Viewer::Spectator), 1)?.into_iter();
    let all = written
        .map(|it| (Some(it.line), it.verb, it.text))
        .chain(timed.map(|it| (None, it.verb.to_owned(), it.text)));
    let mut tried = BTreeSet::new();
    let problem = |(line, verb, text): (Option<usize>, String, String)| {
        let Refusal { reason, message, .. } = match verb.as_str() {
            _ if !tried.insert((verb.clone(), text.clone())) => None,
            "decree" => why_never(&game, &text),
            // A rule that was decreed by its path is repealed by its short name.
            "repeal" if !text.contains('=') && !programme.text.contains(".rhai") => {
                library.find(Source::RULE, &text.trim().to_lowercase()).err()
            }
            _ => None,
        }?;
        Some(within(programme, line, reason, format!("`{verb} {text}` cannot work: {message}")))
    };
    Ok(all.filter_map(problem).collect())
}

/// Lets a game's programme, if it has one, call some long random games.
pub(crate) fn try_programme(
    library: &Arc<dyn Library>,
    start: &Game,
    games: u64,
) -> Result<(), Refusal> {
    if start.sources().iter().all(|source| source.format != PROGRAMME) {
        return Ok(());
    }
    (0..games.div_ceil(5)).try_for_each(|number| {
        let seed = start.setup().seed.wrapping_add(number as i64);
        call_game(Game::new(library.clone(), Setup { seed, ..start.setup().clone() })?)
    })
}

fn call_game(game: Game) -> Result<(), Refusal> {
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
