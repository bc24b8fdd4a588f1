//! Carrying out a scenario's steps.

use std::sync::Arc;

use henka_game::{Game, Library, Reason, Refusal, Setup, Viewer};
use henka_session::Session;
use henka_text::{clipped, first_word, nearest, words};

use super::expect::{Moment, expect};
use super::read::{Scenario, Step, split_outside_quotes};
use crate::picture;

/// A line of the file, and what is wrong there.
type Fault = (usize, String);

pub(super) fn run(scenario: &Scenario, library: &Arc<dyn Library>) -> Result<(), Fault> {
    if scenario.steps.is_empty() {
        return Err((scenario.line, "this scenario has no steps".to_owned()));
    }
    let mut runner = Runner { library, session: None, earlier: None, entries_before: None };
    scenario.steps.iter().try_for_each(|step| runner.step(step).map_err(|why| (step.line, why)))
}

struct Runner<'a> {
    library: &'a Arc<dyn Library>,
    session: Option<Session>,
    /// The game that the latest `new` dropped.
    earlier: Option<Game>,
    /// The length of the journal before the latest action, if there has been one.
    entries_before: Option<usize>,
}

impl Runner<'_> {
    fn game(&self) -> Option<&Game> {
        self.session.as_ref().map(Session::game)
    }

    fn step(&mut self, step: &Step) -> Result<(), String> {
        let (word, rest) = first_word(&step.text);
        if word.eq_ignore_ascii_case("expect") {
            let game = self.game().ok_or(NO_GAME)?;
            let (earlier, entries_before) = (self.earlier.as_ref(), self.entries_before);
            let moment = Moment { library: self.library, game, earlier, entries_before };
            return expect(&moment, rest, &step.picture);
        }
        let (command, verdict) = split_outside_quotes(&step.text, "->");
        let verdict = verdict.map(Verdict::parse).transpose()?;
        let outcome = self.obey(command, &step.picture)?;
        let command = clipped(command);
        let complaint = match (outcome, verdict) {
            (Ok(()), None) => return Ok(()),
            (Err(refusal), Some(verdict)) if verdict.fits(&refusal) => return Ok(()),
            (Ok(()), Some(_)) => format!("`{command}` should be refused, but is accepted"),
            (Err(Refusal { reason, message, .. }), verdict) => {
                let how = if verdict.is_some() { ", but not as expected" } else { "" };
                let complaint = format!("`{command}` is refused{how}\n{reason}: {message}");
                if matches!(reason, Reason::BadInput | Reason::Conflict | Reason::ScriptError) {
                    return Err(complaint);
                }
                complaint
            }
        };
        let view = self.game().map(|game| game.view(Viewer::Referee));
        let boards = view.map(|view| henka_draw::boards(&view, henka_draw::Style::Plain));
        Err(format!("{complaint}\n\n{}", boards.unwrap_or_default()))
    }

    /// The game's answer to a command, unless the scenario itself is faulty.
    fn obey(&mut self, command: &str, picture: &[String]) -> Result<Result<(), Refusal>, String> {
        let (word, rest) = first_word(command);
        if word.eq_ignore_ascii_case("new") {
            return Ok(self.start(rest, picture)?.and_then(|game| {
                let earlier = self.session.replace(Session::new(game)?);
                (self.earlier, self.entries_before) = (earlier.map(Session::into_game), None);
                Ok(())
            }));
        }
        let is_seat = self.game().is_some_and(|game| game.roster().find(word).is_some());
        if let Some(near) = nearest(word, ["scenario", "new", "expect"]).filter(|_| !is_seat) {
            return Err(format!("no command `{}`; did you mean `{near}`?", clipped(word)));
        }
        let session = self.session.as_mut().ok_or(NO_GAME)?;
        self.entries_before = Some(session.game().journal().len());
        match word.to_lowercase().as_str() {
            _ if is_seat => Ok(session.enter(command)),
            "undo" if rest.is_empty() => Ok(session.undo().map(drop)),
            "view" | "actions" | "suggest" | "record" => {
                Err(format!("`{word}` only asks; say what the answer should be with `expect`"))
            }
            _ if picture::is_row(command) => {
                Err("a picture belongs under `new` or `expect board`".to_owned())
            }
            _ => Ok(session.enter(command)),
        }
    }

    /// Starts a game. A picture's stones are given to it as the options named after the colours.
    fn start(&self, text: &str, picture: &[String]) -> Result<Result<Game, Refusal>, String> {
        let new = |setup: Setup| Game::new(self.library.clone(), setup);
        let game = match seeded_setup(text).and_then(new) {
            Ok(game) if !picture.is_empty() => game,
            outcome => return Ok(outcome),
        };
        let (mut setup, view) = (game.setup().clone(), game.view(Viewer::Referee));
        for (point, colour) in picture::read(game.board(), picture)? {
            let name = game.board().name(point);
            if !game.roster().colours().contains(colour) {
                return Err(format!(
                    "the picture has a {colour} stone on {name}, but that colour does not play; \
                     X is black and O is white"
                ));
            }
            match setup.options.iter_mut().rfind(|(key, _)| key == colour.name()) {
                _ if view.boards[0].stones.get(&point) == Some(&colour) => {}
                Some((_, points)) => points.extend([",", name]),
                None => setup.options.push((colour.name().to_owned(), name.to_owned())),
            }
        }
        Ok(new(setup))
    }
}

const NO_GAME: &str = "there is no game yet; start one with `new VARIANT`";

/// Reads what follows `new`. A test must repeat, so its seed is 1 unless it says otherwise.
fn seeded_setup(text: &str) -> Result<Setup, Refusal> {
    let mut words = words(text).map_err(Refusal::bad_input)?;
    if words.is_empty() {
        return henka_record::parse_setup(text);
    }
    words.insert(1, "seed=1".to_owned());
    henka_record::setup(&words[0], &words[1..])
}

/// What follows `->`.
struct Verdict {
    reason: Option<String>,
    phrase: String,
}

impl Verdict {
    fn parse(text: &str) -> Result<Self, String> {
        let (head, phrase) = text.split_at(text.find('"').unwrap_or(text.len()));
        let phrase = words(phrase).map_err(|error| error.to_string())?.join(" ");
        match head.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["refused"] => Ok(Self { reason: None, phrase }),
            ["refused", reason] => Ok(Self { reason: Some(reason.to_owned()), phrase }),
            _ => Err("write it as `-> refused [REASON] [\"words of the message\"]`".to_owned()),
        }
    }

    /// A typing slip or a broken script must not pass for a rule at work.
    fn fits(&self, refusal: &Refusal) -> bool {
        let is_right = match &self.reason {
            Some(reason) => reason == refusal.reason.name(),
            None => !matches!(refusal.reason, Reason::BadInput | Reason::ScriptError),
        };
        is_right && refusal.message.to_lowercase().contains(&self.phrase.to_lowercase())
    }
}
