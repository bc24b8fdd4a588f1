//! The live board: some steps, played under a draft as it stands now.

use std::sync::Arc;
use std::time::{Duration, Instant};

use henka_board::Seam;
use henka_game::{Game, Library, Refusal, Seat, Setup, Viewer};
use henka_session::{Interruptible, Millis, Session};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Work;
use super::trace::trace;
use super::work::problem;
use crate::error::{Fault, Result};
use crate::shelf::Shelf;
use crate::{catalogue, limits, table};

/// A board of more points is tried at the small size, if no size is set and the rule allows it.
const LARGE: usize = 13 * 13;
const SMALL: &str = "size=9";
const MINUTE: Millis = 60_000;
const BOT: &str = "mcts:400";
const THINKING_TIME: Duration = Duration::from_secs(1);
/// The most points that are tried for why they are barred.
const BARS_EXPLAINED: usize = 400;
/// How many of the latest lines that the scripts have printed are shown.
const PRINTS_SHOWN: usize = 10;

#[derive(Deserialize)]
#[serde(untagged)]
enum Step {
    /// `SEAT VERB [ARG …]`, or one of the referee's lines.
    Line(String),
    /// Time passes on the programme's clock.
    Wait { minutes: u8 },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    work: Work,
    /// Further rules to play it with, and options as `KEY=VALUE`.
    #[serde(default)]
    with: Vec<String>,
    #[serde(default)]
    settings: Vec<String>,
    #[serde(default)]
    steps: Vec<Step>,
    /// The seat that looks at the board. By default it is the first that is to act.
    seat: Option<String>,
}

/// A trial that has been played.
pub struct Played {
    session: Session,
    seat: Seat,
    name: String,
    /// For each step, why it was refused. A step that is refused is left out, and the rest go on.
    refusals: Vec<Option<Refusal>>,
    /// The last step, if it is a line, with what the hooks did to it.
    last: Option<(String, Value)>,
}

impl Trial {
    /// The library and the setup of its game.
    pub fn setup(&self, shelf: &Shelf) -> Result<(Arc<dyn Library>, Setup)> {
        let (library, source) = (self.work.library(shelf)?, self.work.item()?.source);
        let setup = |more: &[&str]| {
            let more = ["seed=1"].iter().chain(more).map(ToString::to_string);
            let settings = Vec::from_iter(more.chain(self.settings.iter().cloned()));
            let setup = henka_check::setup_of(&source.format, &source.name, &settings)?;
            let variant = [&[setup.variant], &self.with[..]].concat().join("+");
            Ok::<_, Refusal>(Setup { variant, ..setup })
        };
        let points =
            |setup: &Setup| Game::new(library.clone(), setup.clone()).map(|it| it.board().len());
        let (usual, small) = (setup(&[])?, setup(&[SMALL])?);
        let is_sized = usual.options.iter().any(|(key, _)| key == "size");
        let shrinks = !is_sized
            && points(&usual)
                .is_ok_and(|usual| usual > LARGE && points(&small).is_ok_and(|it| it < usual));
        Ok((library, if shrinks { small } else { usual }))
    }

    pub fn play(&self, shelf: &Shelf) -> Result<Played> {
        if self.steps.len() > limits::STEPS {
            return Err(Fault::too_many(format!("the live board holds {} steps", limits::STEPS)));
        }
        let (library, setup) = self.setup(shelf)?;
        let mut session = Session::new(henka_check::start(&library, &setup)?)?;
        let (mut refusals, mut last, mut now) = (Vec::new(), None, 0);
        for (step, number) in self.steps.iter().zip(1..) {
            refusals.push(match step {
                Step::Line(line) => {
                    let line = henka_text::one_line(line);
                    if number == self.steps.len() {
                        let mut copy = session.game().clone();
                        let (_, calls) = copy.with_trace(|game| game.act(&line));
                        last = Some((line.clone(), trace(&calls, copy.board())));
                    }
                    session.enter(&line).err()
                }
                Step::Wait { minutes } => {
                    now += Millis::from(*minutes) * MINUTE;
                    session.advance_to(now);
                    None
                }
            });
        }
        let (game, roster) = (session.game(), session.game().roster());
        let chosen = self.seat.as_ref().and_then(|name| roster.find(name));
        let seat = chosen.or(game.to_act().seats().next()).or(roster.seats().next());
        let seat = seat.ok_or_else(|| Fault::bad_input("this game has no seat"))?;
        Ok(Played { session, seat, name: self.work.item()?.source.name, refusals, last })
    }
}

impl Played {
    fn game(&self) -> &Game {
        self.session.game()
    }

    /// All that the live board shows.
    pub fn report(mut self, shelf: &Shelf) -> Result {
        let mut printed = self.session.take_printed();
        printed.drain(..printed.len().saturating_sub(PRINTS_SHOWN));
        let (game, worded) = (self.game(), |refusal| problem(refusal, &self.name));
        let (mut frame, offers) =
            (table::still(game, Viewer::Seat(self.seat)), table::offers(game, self.seat));
        frame["trouble"] = json!(offers.as_ref().err().map(|fault| &fault.message));
        frame["offers"] = offers.unwrap_or(json!([]));
        Ok(json!({
            "frame": frame,
            "refusals": Vec::from_iter(self.refusals.iter().map(|it| it.as_ref().map(worded))),
            "trace": self.last.as_ref().map(|(_, trace)| trace),
            "bars": self.bars(),
            "fields": catalogue::fields(shelf, game)?,
            "notes": Vec::from_iter(henka_check::idle_scripts(game).chain(printed)),
        }))
    }

    /// Each empty point on which the seat may not play, with the reason.
    fn bars(&self) -> Value {
        let (game, viewer) = (self.game(), Viewer::Seat(self.seat));
        let view = game.view_without_events(viewer);
        let board = &view.boards[view.home()];
        let is_playing = view.phase == henka_game::Phase::Play && view.to_act.contains(&self.seat);
        let empty = board.graph.points().filter(|at| is_playing && !board.stones.contains_key(at));
        let bar = |point| {
            let refusal =
                game.judge(self.seat, &format!("play {}", board.graph.name(point)), viewer);
            Some(json!([point.index(), problem(&refusal.err()?, &self.name)]))
        };
        empty.take(BARS_EXPLAINED).filter_map(bar).collect()
    }

    /// The position as a test, which ends with the last step even if that was refused.
    pub fn scenario(&self, name: &str) -> String {
        let refusal = self.refusals.last().and_then(Option::as_ref);
        let refused =
            self.last.as_ref().zip(refusal).map(|((line, _), it)| (line.as_str(), &it.reason));
        let mut game = self.game().clone();
        // A try of which somebody was told is in the journal already.
        if refused.is_some() && game.journal().last().is_some_and(|entry| !entry.accepted) {
            game.rewind(game.journal().len() - 1);
        }
        henka_check::kept_scenario(&game, name, refused)
    }

    /// The lines of the bot's turn in the seat.
    pub fn bot(mut self) -> Result {
        let seat = self.seat;
        let (began, entries) = (Instant::now(), self.game().journal().len());
        let player =
            Interruptible { bot: &BOT.parse()?, must_stop: &|| began.elapsed() > THINKING_TIME };
        self.session.let_take_turn(&player, seat, 1).map_err(|failure| *failure.refusal)?;
        let (name, made) = (self.game().roster().name(seat), &self.game().journal()[entries..]);
        let own =
            made.iter().filter(|it| it.accepted && henka_text::first_word(&it.line).0 == name);
        Ok(json!({ "lines": Vec::from_iter(own.map(|entry| &entry.line)) }))
    }

    /// The first board's points, each with its place and its stone, and all its edges.
    pub fn points(&self) -> Value {
        let board = &self.game().view_without_events(Viewer::Referee).boards[0];
        let point = |point| {
            let (place, stone) = (board.graph.place(point), board.stones.get(&point));
            json!([place.x, place.y, stone.map(|colour| colour.name())])
        };
        let seams = board.graph.grid().map_or([Seam::Open; 2], |grid| grid.seams());
        json!({
            "points": Vec::from_iter(board.graph.points().map(point)),
            "lines": Vec::from_iter(board.graph.edges().map(|(a, b)| [a.index(), b.index()])),
            "seams": seams.map(table::seam_name),
        })
    }

    pub fn next(&self, begun: &str) -> Result {
        table::next(self.game(), self.seat, begun)
    }

    pub fn landing(&self, action: &str) -> Value {
        table::landing(self.game(), self.seat, action)
    }

    pub fn preview(&self, point: &str) -> Result {
        table::preview(self.game(), &self.game().view(Viewer::Seat(self.seat)), point)
    }

    /// The stones that look dead, and the actions that would mark them.
    pub fn proposal(&self) -> Result {
        let proposal = self.game().proposal(self.seat)?;
        let dead = Vec::from_iter(proposal.dead.iter().map(|at| self.game().board().name(at)));
        Ok(json!({ "dead": dead, "actions": proposal.actions }))
    }
}
