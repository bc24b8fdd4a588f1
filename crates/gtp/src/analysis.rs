//! `lz-analyze`: Leela Zero's command for a search that reports until the next command comes.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use henka_board::PointSet;
use henka_bot::{Bot, Candidate};
use henka_game::{Action, Game, Seat};
use henka_stones::Colour;

use crate::protocol::{Failure, Outcome, colour, int, vertex};
use crate::state::State;

/// The time between reports if none is asked for, and the least that is granted.
const USUAL_INTERVAL: Duration = Duration::from_secs(1);
const LEAST_INTERVAL: Duration = Duration::from_millis(50);
/// Even a search that is stopped at once makes so many simulations, and reports them.
const LEAST_SIMULATIONS: u32 = 32;

/// A search that has been asked for.
pub(crate) struct Analysis {
    bot: Bot,
    game: Game,
    /// Nobody, if the rules have ended the game.
    seat: Option<Seat>,
    interval: Duration,
    most_moves: usize,
    /// The points of the first moves that it may try.
    allowed: PointSet,
    may_pass: bool,
}

impl Analysis {
    /// `[COLOUR] [CENTISECONDS]`, and then any of `interval N`, `minmoves N`, `maxmoves N`,
    /// `avoid COLOUR VERTICES DEPTH` and `allow COLOUR VERTICES DEPTH`.
    pub fn new(bot: Bot, state: &State, args: &[String]) -> Outcome<Self> {
        let (mover, args) = match args.split_first().map(|(first, rest)| (colour(first), rest)) {
            Some((Ok(colour), rest)) => (colour, rest),
            _ => (state.view().boards[0].to_move, args),
        };
        let mut state = state.clone();
        let seat = state.make_move(mover, |_, seat| Ok(seat))?;
        let game = state.game().clone();
        let allowed = game.board().all().clone();
        let mut analysis = Self {
            bot,
            game,
            seat,
            interval: USUAL_INTERVAL,
            most_moves: usize::MAX,
            allowed,
            may_pass: true,
        };
        let args: Vec<&str> = args.iter().map(String::as_str).collect();
        let mut rest = &args[..];
        while !rest.is_empty() {
            rest = analysis.take_argument(rest, mover)?;
        }
        Ok(analysis)
    }

    fn take_argument<'a>(&mut self, args: &'a [&str], mover: Colour) -> Outcome<&'a [&'a str]> {
        match args {
            ["minmoves", count, rest @ ..] => int(count).map(|_| rest),
            ["maxmoves", count, rest @ ..] => {
                self.most_moves = int(count)?;
                Ok(rest)
            }
            [kind @ ("avoid" | "allow"), who, vertices, depth, rest @ ..] => {
                let names = vertices.split(',').map(vertex).collect::<Outcome<Vec<_>>>()?;
                if (colour(who)?, int(depth)? > 0) == (mover, true) {
                    self.restrict(&names, *kind == "allow");
                }
                Ok(rest)
            }
            ["interval", centiseconds, rest @ ..] | [centiseconds, rest @ ..] => {
                let asked = Duration::from_millis(int(centiseconds)? as u64 * 10);
                self.interval = asked.max(LEAST_INTERVAL);
                Ok(rest)
            }
            [] => Err(Failure::Syntax),
        }
    }

    fn restrict(&mut self, names: &[Option<String>], is_allowed: bool) {
        let board = self.game.board();
        let named: PointSet =
            names.iter().flatten().filter_map(|it| board.point(it).ok()).collect();
        self.allowed = if is_allowed { &self.allowed & &named } else { &self.allowed - &named };
        self.may_pass &= names.contains(&None) == is_allowed;
    }

    /// Searches until it is told to stop, and writes a line of candidates at each interval and at
    /// the end.
    pub fn run(self, must_stop: &AtomicBool, output: &mut impl Write) -> io::Result<()> {
        let Some(seat) = self.seat else { return Ok(()) };
        let is_allowed = |action: &Action| match action.point() {
            Some(point) => action.is_play() && self.allowed.contains(point),
            None => action.is_pass() && self.may_pass,
        };
        let (mut reported, mut made, mut written) = (Instant::now(), 0, Ok(()));
        let seed = self.game.setup().seed as u64;
        let last = henka_bot::analyse(
            &self.bot,
            self.game.information_state(seat),
            seed,
            &is_allowed,
            &mut |so_far| {
                made += 1;
                if reported.elapsed() >= self.interval {
                    written = self.report(&so_far(), output);
                    reported = Instant::now();
                }
                written.is_err() || made >= LEAST_SIMULATIONS && must_stop.load(Relaxed)
            },
        );
        // A rule that breaks down leaves nothing to report, and the response has begun.
        written.and_then(|()| self.report(&last.unwrap_or_default(), output))
    }

    fn report(&self, candidates: &[Candidate], output: &mut impl Write) -> io::Result<()> {
        let entries = candidates.iter().take(self.most_moves).enumerate().map(|it| self.entry(it));
        match entries.collect::<Vec<_>>().join(" ").as_str() {
            "" => Ok(()),
            line => writeln!(output, "{line}").and_then(|()| output.flush()),
        }
    }

    fn entry(&self, (order, candidate): (usize, &Candidate)) -> String {
        let Candidate { line, visits, value, .. } = candidate;
        let vertex = |action: &Action| match action.point() {
            Some(point) => action.is_play().then(|| self.game.board().name(point)),
            None => action.is_pass().then_some("pass"),
        };
        let line: Vec<&str> = line.iter().map_while(vertex).collect();
        // The lower end of a 95% interval, at the largest variance that a result can have.
        let bound = (value - 0.98 / (*visits as f32).sqrt()).max(0.0);
        let [winrate, lcb] = [*value, bound].map(|share| (share * 10_000.0).round());
        let (first, line) = (line.first().unwrap_or(&"pass"), line.join(" "));
        format!(
            "info move {first} visits {visits} winrate {winrate} lcb {lcb} order {order} pv {line}"
        )
    }
}
