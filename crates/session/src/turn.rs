//! Whose clock runs. None of it is a secret.

use henka_game::{EventKind, EventView, Game, Phase, Seat, Value, View, Viewer};

use crate::{Millis, millis};

/// A rule holds the clocks back with an event that has this field, in seconds.
const CLOCKS_WAIT: &str = "clocks_wait";

/// What the clocks need to know of a game between two actions.
#[derive(Clone, Default)]
pub(crate) struct Turn {
    /// The seats that are to play. In marking there are none.
    pub to_act: Vec<Seat>,
    /// The seats whose time runs.
    pub timed: Vec<Seat>,
    /// For each seat, the clock that it uses now.
    accounts: Vec<Option<String>>,
    pub moves: u32,
    /// How many legs of a match have ended.
    pub legs: usize,
    /// How long the rules have just asked the clocks to wait.
    pub wait: Millis,
    /// For each board, the passes since its last move.
    passes: Vec<usize>,
    /// How many of the game's events have been taken into account.
    events: usize,
}

impl Turn {
    pub fn of(game: &Game) -> Self {
        Self::default().next(game)
    }

    /// The turn in a game that has gone on from this one.
    pub fn next(&self, game: &Game) -> Self {
        let view = game.view_without_events(Viewer::Referee);
        let mut turn = Self {
            to_act: if view.phase == Phase::Marking { Vec::new() } else { view.to_act.clone() },
            accounts: view.roster.seats().map(|seat| account(&view, seat)).collect(),
            moves: view.moves,
            wait: 0,
            events: game.events_logged(),
            ..self.clone()
        };
        turn.passes.resize(view.boards.len(), 0);
        game.events_since(Viewer::Referee, self.events).for_each(|event| turn.note(&event.view()));
        // A board that has passed out may wait for another, but never hold up the game.
        let colours = view.roster.colours().iter().count();
        let is_awake = |seat: &Seat| turn.passes[view.roster.spec(*seat).board] < colours;
        let awake: Vec<Seat> = turn.to_act.iter().copied().filter(is_awake).collect();
        turn.timed = if awake.is_empty() { turn.to_act.clone() } else { awake };
        turn
    }

    fn note(&mut self, event: &EventView) {
        let passes = event.board.and_then(|number| self.passes.get_mut(number - 1));
        match (&event.kind, passes) {
            (EventKind::Leg, _) => self.legs += 1,
            (EventKind::Passed, Some(passes)) => *passes += 1,
            (EventKind::Moved | EventKind::Resumed, Some(passes)) => *passes = 0,
            _ => {}
        }
        let wait = event.fields.iter().find(|(name, _)| name == CLOCKS_WAIT).map(|it| &it.1);
        self.wait = self.wait.max(wait.and_then(Value::number).map_or(0, millis));
    }

    pub fn account(&self, seat: Seat) -> Option<&str> {
        self.accounts.get(seat.index())?.as_deref()
    }
}

/// Those who win together and play on one board share a clock.
fn account(view: &View, seat: Seat) -> Option<String> {
    let (spec, colour) = (view.roster.spec(seat), view.holding[seat.index()]);
    let owner = spec.side.as_deref().or(colour.map(|it| it.name()));
    let owner = owner.or(view.to_act.contains(&seat).then_some(spec.name.as_str()))?;
    Some(format!("{owner} {}", spec.board + 1))
}
