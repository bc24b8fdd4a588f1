//! The state that GTP keeps, on top of a session. A call that fails has changed nothing.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use henka_board::{Grid, PointSet};
use henka_game::{Game, Library, Refusal, Seat, Setup, View, Viewer};
use henka_session::Session;
use henka_sgf::{Marker, Step, point_name};
use henka_stones::Colour;

use crate::fitness;
use crate::protocol::{Failure, MAX_SIDE, Outcome};

#[derive(Clone)]
pub(crate) struct State {
    library: Arc<dyn Library>,
    session: Session,
    /// How long the journal was before each move of GTP's history.
    history: Vec<usize>,
    /// The komi that the controller gave, which may be finer or larger than a game can hold.
    komi: Option<f64>,
    handicap: usize,
    /// Whether every stone is counted as alive. The game itself always stops for marking, since a
    /// controller may play on after two passes.
    as_is: bool,
}

impl State {
    pub fn new(library: Arc<dyn Library>, setup: Setup) -> Result<Self, Refusal> {
        let game = Game::new(library.clone(), setup)?;
        let as_is = game.option("ending") == "as-is";
        let session = Session::new(game)?;
        let mut state =
            Self { library, session, history: Vec::new(), komi: None, handicap: 0, as_is };
        if as_is && let Ok(game) = state.restarted("ending", "agree") {
            state.session = Session::new(game)?;
        }
        Ok(state)
    }

    pub fn game(&self) -> &Game {
        self.session.game()
    }

    pub fn grid(&self) -> Outcome<&Grid> {
        self.game().board().grid().ok_or(Failure::UnacceptableSize)
    }

    pub fn view(&self) -> View {
        self.game().view(Viewer::Referee)
    }

    /// The game from its start, with one option changed.
    fn restarted(&self, key: &str, value: &str) -> Result<Game, Refusal> {
        let mut setup = self.game().setup().clone();
        setup.options.retain(|(known, _)| known != key);
        setup.options.push((key.to_owned(), value.to_owned()));
        Game::restart(self.library.clone(), setup, self.game().sources())
    }

    pub fn clear(&mut self) {
        self.session.rewind(0);
        self.history.clear();
        self.handicap = 0;
    }

    pub fn resize(&mut self, width: usize, height: usize) -> Outcome<()> {
        let fits = |game: &Game| {
            game.board().grid().is_some_and(|it| (it.width(), it.height()) == (width, height))
                && fitness::board_fault(game).is_none()
        };
        if !fits(self.game()) {
            let game = self.restarted("size", &format!("{width}x{height}")).ok();
            let game = game.filter(|game| width.max(height) <= MAX_SIDE && fits(game));
            self.session = Session::new(game.ok_or(Failure::UnacceptableSize)?)?;
        }
        self.clear();
        Ok(())
    }

    /// Any komi must be accepted. The bot plays for the nearest that the rules allow, and the
    /// count uses the komi itself.
    pub fn set_komi(&mut self, komi: f64) {
        self.komi = Some(komi);
        let nearest = (komi.clamp(-10_000.0, 10_000.0) * 2.0).round() / 2.0;
        if let Ok(mut game) = self.restarted("komi", &nearest.to_string()) {
            let mut entries = self.game().journal().iter();
            if entries.all(|it| game.replay(&it.line, &it.sources).is_ok() == it.accepted)
                && let Ok(session) = Session::new(game)
            {
                self.session = session;
            }
        }
    }

    pub fn check_empty(&self) -> Outcome<()> {
        self.view().boards[0].stones.is_empty().then_some(()).ok_or(Failure::BoardNotEmpty)
    }

    /// Handicap stones are no part of the history, and nor is what came before them.
    pub fn place_handicap(&mut self, stones: &PointSet) -> Outcome<()> {
        let line = format!("referee put black {}", self.names(stones));
        self.session
            .transact(|it| it.enter(&line).and_then(|()| it.enter("referee turn white")))?;
        self.history.clear();
        self.handicap = stones.len();
        Ok(())
    }

    pub fn names(&self, points: &PointSet) -> String {
        points.iter().map(|point| self.game().board().name(point)).collect::<Vec<_>>().join(" ")
    }

    /// Makes one move of the history, for a colour whose turn it need not be. If the rules have
    /// ended the game, there is no seat to make it.
    pub fn make_move<T>(
        &mut self,
        colour: Colour,
        act: impl FnOnce(&mut Session, Option<Seat>) -> Outcome<T>,
    ) -> Outcome<T> {
        let entries = self.game().journal().len();
        let made = self.session.transact(|session| {
            let seat = give_turn(session, colour)?;
            act(session, seat)
        })?;
        self.history.push(entries);
        Ok(made)
    }

    pub fn play(&mut self, colour: Colour, vertex: Option<&str>) -> Outcome<()> {
        self.make_move(colour, |session, seat| match (seat, vertex) {
            (Some(seat), None) => session.act(seat, "pass").map_err(Failure::of_move),
            (Some(seat), Some(vertex)) => {
                session.act(seat, &format!("play {vertex}")).map_err(Failure::of_move)
            }
            (None, None) => Ok(()),
            (None, Some(_)) => Err(Failure::IllegalMove),
        })
    }

    pub fn undo(&mut self) -> Outcome<()> {
        self.session.rewind(self.history.pop().ok_or(Failure::CannotUndo)?);
        Ok(())
    }

    /// Whether the game has the rule that a file's marker stands for.
    fn follows(&self, marker: &Marker) -> bool {
        let rule = henka_catalogue::marked_rule(marker);
        rule.is_some_and(|(name, _)| self.game().rules().any(|about| about.name == name))
    }

    /// The state after a file's main line, up to just before a move. What the rules refuse is
    /// replayed as it was written.
    pub fn loaded(&self, path: &str, before: usize) -> Option<Self> {
        let bytes = henka_text::read_file(Path::new(path), henka_sgf::MAX_BYTES).ok()?;
        let file = henka_sgf::read(&henka_sgf::decode(&bytes), 1).ok()?;
        for marker in file.markers.iter().filter(|marker| !self.follows(marker)) {
            // A response has no room for a warning, and controllers show an engine's log.
            let warning = format!("`{marker}` marks a variant, but the rules stay the engine's");
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
        let mut state = self.clone();
        state.resize(file.width, file.height).ok()?;
        file.komi.into_iter().for_each(|komi| state.set_komi(komi));
        state.handicap = file.handicap;
        for step in &file.steps {
            let facts = henka_catalogue::referee_lines(step);
            if let Step::Move { colour, point, .. } = step {
                if state.history.len() + 1 >= before {
                    give_turn(&mut state.session, *colour).ok()?;
                    break;
                }
                if state.play(*colour, point.map(point_name).as_deref()).is_ok() {
                    continue;
                }
                state.history.push(state.game().journal().len());
            }
            facts
                .iter()
                .try_for_each(|fact| state.session.enter(&format!("referee {fact}")))
                .ok()?;
        }
        Some(state)
    }

    pub fn dead_stones(&self) -> PointSet {
        let is_settled = self.as_is || self.game().outcome().is_some();
        if is_settled { PointSet::new() } else { self.game().dead_stones().swap_remove(0) }
    }

    /// The result as GTP writes it: `B+3.5`, `0`, or `W+` for a win that has no margin.
    pub fn score(&self) -> Outcome {
        let view = self.view();
        let komi = self.komi.map_or(0.0, |komi| komi - view.boards[0].komi);
        // The rules give White points for the handicap stones that they place, and know of no others.
        let owed =
            if self.game().option("rules") == "chinese" { self.handicap as f64 } else { 0.0 };
        let counted = || self.game().counted(&[self.dead_stones()], komi + owed).ok()?.result;
        let result = view.result.or_else(counted).ok_or(Failure::CannotScore)?;
        let winner = match result.winners.first().map(|side| Colour::named(side)) {
            None => return Ok("0".to_owned()),
            Some(Some(Colour::Black)) => "B",
            Some(Some(_)) => "W",
            Some(None) => return Err(Failure::CannotScore),
        };
        Ok(match result.scores[..] {
            [(_, black), (_, white)] => format!("{winner}+{}", (black - white).abs() as f32),
            _ => format!("{winner}+"),
        })
    }
}

/// Makes it a colour's turn, and returns the seat that is then to act.
fn give_turn(session: &mut Session, colour: Colour) -> Outcome<Option<Seat>> {
    let view = session.game().view(Viewer::Referee);
    if view.result.is_none() && (session.is_marking() || view.boards[0].to_move != colour) {
        session.enter(&format!("referee turn {colour}"))?;
    }
    Ok(session.game().to_act().seats().next())
}
