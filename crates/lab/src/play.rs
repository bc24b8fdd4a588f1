//! Playing one game, and noting what happens in it.

use std::collections::BTreeSet;
use std::sync::Arc;

use henka_bot::Bot;
use henka_game::{EventKind, Game, Library, Reason, Refusal, Seat, Setup, Viewer};
use henka_session::{BotFailure, Millis, Session};

use crate::cast::Lineup;
use crate::error::Result;
use crate::manifest::sha256;
use crate::played::{End, Played};
use crate::schedule::Job;
use crate::setting::Setting;

/// The time that a move takes on the clock of a programme.
const PACE: Millis = 10_000;
/// The verbs of plain go. All others are special.
const PLAIN_VERBS: [&str; 6] = ["play", "pass", "resign", "dead", "agree", "resume"];

pub fn is_special(verb: &str) -> bool {
    !PLAIN_VERBS.contains(&verb)
}

/// What every game of an experiment is played with.
#[derive(Clone)]
pub struct Equipment {
    pub library: Arc<dyn Library>,
    pub seed: i64,
    pub keeps_records: bool,
}

impl Equipment {
    /// Plays a game, and keeps its record if all are kept, or if it fails and that is wanted. The
    /// only error is an engine that cannot play here at all.
    pub fn play(&self, setting: &Setting, job: Job, keeps_failure: bool) -> Result<Played> {
        let (seed, bots_seed) = job.seeds(self.seed);
        let challenged = job.round as usize % setting.sides().len();
        let challenger = setting.lineup.challenger.is_some().then_some(challenged);
        let played = Played { number: job.number, seed, challenger, ..Played::default() };
        let setup = Setup { seed, ..setting.sample.setup().clone() };
        let game = Game::new(self.library.clone(), setup);
        let mut bout = match game.and_then(|game| Bout::new(game, played.clone())) {
            Ok(bout) => bout,
            Err(refusal) => return Ok(Played { end: End::Failed(refusal.message), ..played }),
        };
        // A copy of an engine is a new process, so no game depends on those before it.
        let lineup = setting.lineup.clone();
        let fault = bout.play(setting, &lineup, challenged, bots_seed).err();
        match fault {
            Some(fault) if fault.reason == Reason::BadInput && bout.asked_engine => {
                Err(fault.into())
            }
            _ => {
                let keeps_record = self.keeps_records || keeps_failure && fault.is_some();
                Ok(bout.finish(fault, keeps_record))
            }
        }
    }
}

/// A game under way.
struct Bout {
    session: Session,
    played: Played,
    /// How many events there were before the first action.
    events_at_start: usize,
    /// The sides for which each seat has acted.
    sides: Vec<BTreeSet<usize>>,
    /// How many choices there have been, and how many actions they had to choose from.
    choices: (usize, usize),
    /// The line at which the game has failed.
    attempt: Option<String>,
    asked_engine: bool,
}

impl Bout {
    fn new(game: Game, played: Played) -> Result<Self, Refusal> {
        Ok(Self {
            events_at_start: game.heard(Viewer::Referee).len(),
            sides: game.roster().seats().map(|_| BTreeSet::new()).collect(),
            choices: (0, 0),
            attempt: None,
            asked_engine: false,
            session: Session::new(game)?,
            played,
        })
    }

    fn play(
        &mut self,
        setting: &Setting,
        lineup: &Lineup,
        challenged: usize,
        seed: u64,
    ) -> Result<(), Refusal> {
        let mut last = None;
        while self.played.actions < setting.cap {
            let Some(seat) = self.session.next_to_act(last, |_| true) else { break };
            let world = self.session.game().simulation();
            let side = world.side_of(seat);
            self.sides[seat.index()].extend(side);
            let mut rules = if world.is_marking() { BTreeSet::new() } else { self.survey(seat)? };

            let bot = match self.played.actions < setting.opening {
                true => &Bot::Random,
                false => lineup.bot_of(world.roster(), seat, side, challenged),
            };
            self.asked_engine = bot.is_outside();
            let (acted, seen) = self.session.with_coverage(|it| it.let_act(bot, seat, seed));
            let action = acted.map_err(|BotFailure { refusal, action }| {
                self.attempt = action.map(|it| format!("{} {it}", world.roster().name(seat)));
                *refusal
            })?;
            rules.extend(seen);
            self.note(&action, world.moves() + 1, rules);
            self.session.advance_to(PACE * Millis::from(self.session.game().moves()));
            last = Some(seat);
        }
        Ok(())
    }

    /// Notes what a seat has to choose from, and names the rules that narrowed it.
    fn survey(&mut self, seat: Seat) -> Result<BTreeSet<String>, Refusal> {
        let (choices, rules) = self.session.with_coverage(|session| session.choices(seat));
        let mut choices = choices?.list;
        choices.retain(|choice| !choice.action.is_resignation());
        self.choices = (self.choices.0 + 1, self.choices.1 + choices.len());
        if choices.iter().any(|choice| choice.action.is_play()) {
            let verbs: BTreeSet<_> = choices.iter().map(|it| it.action.verb_index()).collect();
            let verbs = verbs.into_iter().map(|verb| &self.session.game().verbs()[verb].name);
            self.played.optional.extend(verbs.filter(|verb| is_special(verb)).cloned());
        }
        Ok(rules)
    }

    fn note(&mut self, action: &str, move_number: u32, rules: BTreeSet<String>) {
        let verb = henka_text::first_word(action).0;
        self.played.actions += 1;
        *self.played.verbs.entry(verb.to_owned()).or_default() += 1;
        if is_special(verb) {
            self.played.timing.entry(verb.to_owned()).or_default().push(move_number);
        }
        rules.into_iter().for_each(|rule| *self.played.rules.entry(rule).or_default() += 1);
    }

    fn finish(self, fault: Option<Refusal>, keeps_record: bool) -> Played {
        let Self { session, sides, choices, .. } = &self;
        let game = session.game();
        let (events, world) = (game.heard(Viewer::Referee), game.simulation());
        let points_of = |kind: EventKind| {
            let events = events.iter().skip(self.events_at_start);
            events.filter(move |event| event.kind == kind).filter_map(|event| event.points.as_ref())
        };
        let first_move = points_of(EventKind::Moved).next().into_iter().flatten();
        let side_of = |seat: Seat| match &sides[seat.index()] {
            sides if sides.len() > 1 => None,
            sides => sides.first().copied().or(world.side_of(seat)),
        };
        let late_scripts = game.journal().iter().flat_map(|entry| &entry.sources);
        let comment = fault.as_ref().map(|fault| {
            let line =
                self.attempt.as_ref().map_or("the next choice".into(), |it| format!("`{it}`"));
            ("GC".to_owned(), format!("The game fails at {line}:\n{fault}"))
        });
        Played {
            end: fault.map_or_else(|| end_of(game), |fault| End::Failed(fault.message)),
            sides: game.roster().seats().map(side_of).collect(),
            moves: game.moves(),
            captures: points_of(EventKind::Captured).map(Vec::len).sum(),
            branching: choices.1 as f64 / choices.0.max(1) as f64,
            first_move: first_move.map(|point| game.board().name(*point).to_owned()).collect(),
            scripts: late_scripts.map(|it| (it.name.clone(), sha256(&*it.text))).collect(),
            lines: game
                .journal()
                .iter()
                .filter(|it| it.accepted)
                .map(|it| it.line.clone())
                .collect(),
            record: keeps_record.then(|| henka_record::record_text(game, comment.as_slice())),
            ..self.played
        }
    }
}

fn end_of(game: &Game) -> End {
    let Some(outcome) = game.outcome() else { return End::Unfinished };
    let scores: Vec<f64> = outcome.scores.iter().map(|(_, score)| *score).collect();
    if !scores.iter().all(|score| score.abs() < 1e100) {
        return End::Failed("a script has made a score that is not a finite number".to_owned());
    }
    let sides = game.roster().sides().iter().enumerate();
    let winners = sides.filter(|(_, side)| outcome.winners.contains(side)).map(|it| it.0).collect();
    End::Finished { winners, scores, reason: outcome.reason.clone() }
}
