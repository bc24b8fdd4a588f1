//! Trying a decree on a game of its own: whether it is one, and how it will end.

use std::sync::Arc;

use henka_bot::Bot;
use henka_game::{
    Game, Library, Reason, Refusal, Rule, Setup, Source, Value, Viewer, parse_settings,
};
use serde::{Deserialize, Serialize};

use crate::error::{Result, bad_input};

/// The most letters in a call.
const LONGEST_CALL: usize = 300;
/// No script of the club's can have this name, so it hides none.
const CRIER: &str = "the crier";
/// A rule that retires within so many actions of its decree is one that acts once.
const ACTIONS_WATCHED: u64 = 6;
/// The size of the board on which every rule is tried.
const SMALL: usize = 9;

/// What a caller says to the room: a decree, or free text.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Words {
    /// The name of the decreed rule.
    pub rule: Option<String>,
    /// What follows `decree` or `announce` at a table.
    pub text: String,
    /// The rule's title, or the free text.
    pub title: String,
    /// What the rule does, in a sentence.
    pub summary: String,
    /// The rule's options, each as `KEY=VALUE`.
    pub settings: Vec<String>,
    /// Each table counts these for itself.
    pub moves: Option<u32>,
    /// Whether it comes to an end at a table without the caller's doing.
    pub passing: bool,
}

/// A library with the crier in it.
struct WithCrier(Arc<dyn Library>);

impl Library for WithCrier {
    fn base(&self) -> &str {
        self.0.base()
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        if (format, name) != (Source::RULE, CRIER) {
            return self.0.find(format, name);
        }
        let text = include_str!("crier.rhai").into();
        Ok(Source { format: format.to_owned(), name: name.to_owned(), text })
    }

    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        self.0.compile(source)
    }

    fn parse(&self, source: &Source) -> Result<Value, Refusal> {
        self.0.parse(source)
    }
}

fn one_line(text: &str) -> Result<String> {
    let text = henka_text::one_line(text);
    if text.chars().count() > LONGEST_CALL {
        let text = henka_text::clipped(&text);
        return Err(bad_input(format!(
            "a call can have {LONGEST_CALL} letters; `{text}` has more"
        )));
    }
    Ok(text)
}

/// A plain game with a seat that decrees.
pub fn proving_ground(library: &Arc<dyn Library>, size: Option<usize>) -> Result<Game> {
    let options = size.map(|size| ("size".to_owned(), size.to_string())).into_iter().collect();
    let setup = Setup { variant: CRIER.to_owned(), options, seed: 1 };
    Ok(Game::new(Arc::new(WithCrier(library.clone())), setup)?)
}

/// Those of the rules that a game cannot take once it has begun, since they change its seats or its points.
pub fn misfits(
    library: &Arc<dyn Library>,
    rules: impl IntoIterator<Item = String>,
) -> Result<Vec<String>> {
    let game = proving_ground(library, Some(SMALL))?;
    let conflicts = |name: &String| {
        let outcome = game.clone().act(&format!("crier proclaim {name}"));
        outcome.is_err_and(|refusal| refusal.reason == Reason::Conflict)
    };
    Ok(rules.into_iter().filter(conflicts).collect())
}

/// Has a seat that is to act do something at random, and says whether one could.
pub fn act_at_random(game: &mut Game, seed: u64) -> bool {
    let Some(seat) = game.to_act().seats().next() else { return false };
    let Ok(action) = Bot::Random.choose(game.information_state(seat), seed) else { return false };
    // In a hidden game some tries are refused, which is as good a thing to happen as any.
    let _ = game.act(&format!("{} {action}", game.roster().name(seat)));
    true
}

impl Words {
    /// Free text, perhaps for so many moves.
    pub fn announcement(text: &str, moves: Option<u32>, passing: bool) -> Result<Self> {
        let text = one_line(text)?;
        if text.is_empty() {
            return Err(bad_input("there is nothing to say; give a rule or some text"));
        }
        let (title, summary, passing) = (text.clone(), String::new(), passing || moves.is_some());
        Ok(Self { rule: None, text, title, summary, settings: Vec::new(), moves, passing })
    }

    /// Checks `RULE [for=MOVES] [KEY=VALUE …]`. A rule that does not combine with plain go is let
    /// through: people at wooden boards may still play it, and each table gives its own answer.
    pub fn decree(library: &Arc<dyn Library>, text: &str) -> Result<Self> {
        let text = one_line(text)?;
        let mut game = proving_ground(library, None)?;
        let was_taken = match game.act(&format!("crier proclaim {text}")) {
            Err(refusal) if refusal.reason != Reason::Conflict => return Err(refusal.into()),
            outcome => outcome.is_ok(),
        };
        let words = henka_text::words(&text).map_err(bad_input)?;
        let (name, settings) = words.split_first().ok_or(bad_input("name a rule"))?;
        let name = name.to_lowercase();
        let about = henka_script::about(&name, &library.find(Source::RULE, &name)?.text);
        let (lasting, settings): (Vec<_>, Vec<_>) =
            parse_settings(settings)?.into_iter().partition(|(key, _)| key == "for");
        let moves = lasting.last().and_then(|(_, moves)| moves.parse().ok());
        (0..ACTIONS_WATCHED).take_while(|seed| act_at_random(&mut game, *seed)).for_each(drop);
        let has_retired = !game.view(Viewer::Referee).rules.iter().any(|rule| rule.decreed);
        Ok(Self {
            rule: Some(name),
            text,
            title: about.title,
            summary: about.summary,
            settings: settings.iter().map(|(key, value)| format!("{key}={value}")).collect(),
            moves,
            passing: moves.is_some() || was_taken && has_retired,
        })
    }
}
