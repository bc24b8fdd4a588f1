//! The suite that every variant must pass: seeded random games, examined as they go.

mod course;
mod offers;
mod opening;
mod options;
mod secrets;
mod shrink;
mod travels;
mod twins;
mod views;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use henka_game::{Dice, Game, Library, Reason, Refusal, Setup, Source, Viewer};

use crate::failure::indented;
use crate::scenario::steps;
use crate::{gate, hosted, small_game, start};
pub(crate) use secrets::{Secret, secrets};

/// How much is tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Effort {
    games: u64,
    /// How many random actions a game has before its seats try to end it.
    actions: usize,
    /// How many actions of a playout are judged again by the referee.
    rehearsed: usize,
    /// One position in so many is examined.
    examined_every: usize,
    /// How many actions that are listed, and how many that are not, are tried in such a position.
    tries: usize,
    /// Whether the options that every game has are varied too.
    varies_all: bool,
}

impl Effort {
    /// One short game, for testing thousands of combinations.
    pub const BRIEF: Self = Self {
        games: 1,
        actions: 12,
        rehearsed: 12,
        examined_every: 12,
        tries: 2,
        varies_all: false,
    };
    /// A few whole games on a small board.
    pub const USUAL: Self = Self {
        games: 2,
        actions: 40,
        rehearsed: 120,
        examined_every: 8,
        tries: 3,
        varies_all: false,
    };
    /// Enough games to reach the rarer branches of a script.
    pub const THOROUGH: Self = Self {
        games: 20,
        actions: 80,
        rehearsed: 200,
        examined_every: 8,
        tries: 4,
        varies_all: true,
    };

    /// The same, with another number of games.
    pub fn with_games(self, games: u64) -> Self {
        Self { games, ..self }
    }
}

/// What a variant has been put through.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many settings of the options were tried.
    pub settings: usize,
    /// How many random games were played.
    pub games: u64,
    /// How many positions were examined.
    pub positions: usize,
    /// How often two games that differed only in a secret were compared.
    pub secrets: usize,
}

/// A kind of fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The game cannot be made: an option is wrong, or the rules do not combine.
    Refused,
    /// A script failed or hit a limit.
    Script,
    /// The list of actions and the game disagree.
    Offer,
    /// A seat must act and has nothing legal.
    Stuck,
    /// The seats cannot bring the game to an end.
    Endless,
    /// A refusal, an undo, a record or a playout did not give the game that it should.
    Replay,
    /// A viewer can learn something that it was not told.
    Leak,
}

/// What is wrong with a variant.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Fault {
    /// Its kind.
    pub kind: Kind,
    /// What happened.
    pub message: String,
    /// The shortest game found that shows it, as a scenario that fails until it is mended. Its
    /// paths count from the folder of the first script that was given by path.
    pub scenario: Option<String>,
}

impl Kind {
    /// The promise that is broken, as the name of a scenario.
    fn promise(self) -> &'static str {
        match self {
            Self::Refused => "The game can be made",
            Self::Script => "The script runs without an error",
            Self::Offer => "An action is accepted if and only if it is listed",
            Self::Stuck => "A seat that must act has a legal action",
            Self::Endless => "The game can be brought to an end",
            Self::Replay => "The same actions give the same game",
            Self::Leak => "Nobody learns what they were not told",
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.message.trim_end())?;
        let Some(scenario) = &self.scenario else { return Ok(()) };
        let advice = "The shortest game found, to keep in the .scenario file beside the script";
        write!(out, "\n\n{advice}:\n\n{}", indented(scenario).trim_end())
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        let kind = if refusal.reason == Reason::ScriptError { Kind::Script } else { Kind::Refused };
        Self { kind, message: refusal.message, scenario: None }
    }
}

/// A fault as it is met, with the game that shows it.
struct Flaw {
    kind: Kind,
    message: String,
    game: Game,
    sequel: Sequel,
}

/// What it takes, after a flaw's game, to show it.
enum Sequel {
    Examination,
    Action(String),
    Twin(Box<Game>, Viewer),
}

type Sound<T = ()> = Result<T, Box<Flaw>>;

fn flaw<T>(kind: Kind, game: &Game, message: impl ToString) -> Sound<T> {
    let (message, game) = (message.to_string(), game.clone());
    Err(Box::new(Flaw { kind, message, game, sequel: Sequel::Examination }))
}

/// Carries out a line. The rules may refuse it, but a script may not break down.
fn attempt(game: &mut Game, line: &str) -> Sound<Result<(), Refusal>> {
    match game.act(line) {
        Err(Refusal { reason: Reason::ScriptError, message, .. }) => {
            let (game, sequel) = (game.clone(), Sequel::Action(line.to_owned()));
            Err(Box::new(Flaw { kind: Kind::Script, message, game, sequel }))
        }
        outcome => Ok(outcome),
    }
}

impl Flaw {
    fn into_fault(self) -> Fault {
        let mut sources = self.game.sources().iter().map(|source| source.name.as_str());
        let file = Path::new(sources.find(|name| Source::is_path(name)).unwrap_or_default());
        let sequel = match &self.sequel {
            Sequel::Examination => "expect sound".to_owned(),
            Sequel::Action(line) => line.clone(),
            Sequel::Twin(twin, viewer) => {
                format!("{}expect same as {}", steps(twin, file), views::name(twin, *viewer))
            }
        };
        let (name, steps) = (self.kind.promise(), steps(&self.game, file));
        let scenario = Some(format!("scenario {name}\n{steps}{sequel}\n"));
        Fault { kind: self.kind, message: self.message, scenario }
    }
}

/// Runs the suite on a variant just as it is set up, with seeds that follow its own.
pub fn check_game(
    library: &Arc<dyn Library>,
    game: &Game,
    effort: Effort,
) -> Result<Report, Fault> {
    let mut report = Report::default();
    run(library, game, effort, &mut report, &|_| true).map(|()| report)
}

/// Reads a variant's files as the gate does. Runs the suite on a small board, and then briefly at the
/// variant's own size and with each other value of each option that is not set.
pub fn check(library: &Arc<dyn Library>, setup: &Setup, effort: Effort) -> Result<Report, Fault> {
    check_while(library, setup, effort, &|_| true)
}

/// The same, but before each game `goes_on` hears what has been done, and may leave the game out.
pub fn check_while(
    library: &Arc<dyn Library>,
    setup: &Setup,
    effort: Effort,
    goes_on: &dyn Fn(&Report) -> bool,
) -> Result<Report, Fault> {
    let whole = start(library, setup)?;
    let problems = whole.sources().iter().flat_map(|it| gate::in_text(library, it, Some(&whole)));
    if let problems @ [_, ..] = &Vec::from_iter(problems.map(|problem| problem.message))[..] {
        return Err(Refusal::new(Reason::ScriptError, problems.join("\n\nerror: ")).into());
    }
    hosted::try_programme(library, &whole, effort.games)?;
    let (small, mut report) = (small_game(library, setup)?, Report::default());
    opening::exists(&whole).map_err(|flaw| flaw.into_fault())?;
    run(library, &small, effort, &mut report, goes_on)?;
    if whole.board().len() != small.board().len() {
        run(library, &whole, Effort::BRIEF, &mut report, goes_on)?;
    }
    let others = options::other_settings(library.as_ref(), setup, &small).into_iter();
    for (other, is_own) in others.filter(|(_, is_own)| *is_own || effort.varies_all) {
        let effort =
            if is_own { effort.with_games(effort.games.div_ceil(5)) } else { Effort::BRIEF };
        match small_game(library, &other) {
            Ok(game) => run(library, &game, effort, &mut report, goes_on)?,
            Err(refusal) if refusal.reason == Reason::ScriptError => {
                return Err(unmade(&other, refusal));
            }
            Err(_) => {}
        }
    }
    Ok(report)
}

fn unmade(setup: &Setup, refusal: Refusal) -> Fault {
    let (name, new) = (Kind::Refused.promise(), henka_record::new_line(setup));
    Fault { scenario: Some(format!("scenario {name}\n{new}\n")), ..refusal.into() }
}

fn run(
    library: &Arc<dyn Library>,
    game: &Game,
    effort: Effort,
    report: &mut Report,
    goes_on: &dyn Fn(&Report) -> bool,
) -> Result<(), Fault> {
    let seeded = |number: u64| {
        let seed = game.setup().seed.wrapping_add(number as i64);
        let setup = Setup { seed, ..game.setup().clone() };
        match number {
            0 => Ok(game.clone()),
            _ => Game::new(library.clone(), setup.clone()).map_err(|it| unmade(&setup, it)),
        }
    };
    for number in 0..effort.games {
        if !goes_on(report) {
            break;
        }
        report.settings += usize::from(number == 0);
        if let Err(flaw) = trial(library, &seeded(number)?, effort, report) {
            // Another game may show the same fault in a way that shrinks further.
            let again = |later| trial(library, &seeded(number + later).ok()?, effort, report).err();
            return Err(shrink::shortest(library, *flaw, (1..8).filter_map(again)).into_fault());
        }
    }
    Ok(())
}

/// One random game, one playout, and if anything is secret, one pair of twin games.
fn trial(library: &Arc<dyn Library>, start: &Game, effort: Effort, report: &mut Report) -> Sound {
    let dice = &mut Dice::new(start.setup().seed as u64);
    let start = &opening::playable(start)?.unwrap_or_else(|| start.clone());
    let mut game = start.clone();
    let mut has_secrets = views::has_secrets(start);
    report.games += 1;
    let offset = dice.below(effort.examined_every);
    for count in 0..effort.actions {
        let Some(line) = course::playout_line(&game, dice)? else { break };
        // A playout passes only when all else is refused, which is worth a look.
        if count % effort.examined_every == offset || line.ends_with(" pass") {
            report.positions += 1;
            has_secrets |= views::has_secrets(&game);
            views::are_sound(&game)?;
            let line = offers::are_true(&mut game, effort.tries, dice)?.unwrap_or(line);
            attempt(&mut game, &line).map(drop)?;
        } else {
            course::carry_out(&mut game, &line)?;
        }
    }
    course::replays(library, &game)?;
    views::are_sound(&course::end(&game, dice)?)?;
    course::rehearses(start, effort.rehearsed, dice)?;
    if has_secrets {
        report.secrets += twins::keep_secrets(library, start, effort, dice)?;
        travels::keep_secrets(start, dice)?;
    }
    Ok(())
}

/// Every check of one position, with every action that it has.
fn examine(library: &Arc<dyn Library>, game: &Game) -> Sound {
    let dice = &mut Dice::new(1);
    views::are_sound(game)?;
    travels::last_kept_secrets(game)?;
    offers::are_true(&mut game.clone(), offers::ALL, dice)?;
    opening::exists(game)?;
    course::replays(library, game)?;
    course::end(game, dice).map(drop)
}

/// What is wrong with one position, if anything.
pub(crate) fn examination(library: &Arc<dyn Library>, game: &Game) -> Result<(), String> {
    examine(library, game).map_err(|flaw| flaw.message)
}
