//! A seat's view as GTP commands. An engine knows only plain go, so it gets the latest moves that
//! were plain go's, after the position before them.

use std::collections::BTreeMap;
use std::sync::Arc;

use henka_board::{Board, Point, PointSet};
use henka_game::{EventKind, EventView, Phase, Seat, Value, View};
use henka_stones::{Colour, Position};

use super::terms::Vocabulary;

/// The longest side for which GTP has names.
const MAX_SIDE: usize = 25;

type Stones = BTreeMap<Point, Colour>;
/// A colour's stone, or its pass.
type Move = (Colour, Option<Point>);

pub(super) struct Briefing {
    /// The colour that the engine plays.
    pub colour: Colour,
    board: Arc<Board>,
    side: usize,
    komi: f64,
    start: Stones,
    moves: Vec<Move>,
}

impl Briefing {
    /// The error says what GTP lacks.
    pub fn new(view: &View, seat: Seat) -> Result<Self, String> {
        let side = side(&view.board)?;
        if !matches!(view.phase, Phase::Play | Phase::Marking) {
            return Err(format!("GTP has no words for the phase `{}`", view.phase));
        }
        let index = view.roster.spec(seat).board;
        let board = &view.boards[index];
        let mut colours = view.roster.colours().iter().chain(board.stones.values().copied());
        if let Some(other) = colours.find(|it| !matches!(it, Colour::Black | Colour::White)) {
            return Err(format!("GTP has only black and white stones, and here are {other} ones"));
        }
        if !breathes(view, &board.stones) {
            return Err("a chain stands without a liberty, which GTP cannot set up".to_owned());
        }
        let colour = view.holding[seat.index()].unwrap_or(board.to_move);
        let events =
            view.events.iter().filter(|event| event.board.is_none_or(|it| it == index + 1));
        let events: Vec<&EventView> = events.collect();
        let (start, moves) = match view.hidden {
            true => (with_obstacles(view, &board.stones, &events, colour), Vec::new()),
            false => plain_past(view, &board.stones, &events),
        };
        Ok(Self { colour, board: view.board.clone(), side, komi: board.komi, start, moves })
    }

    /// What brings a fresh engine that knows these commands to the seat's position.
    pub fn commands(&self, known: &Vocabulary) -> Vec<String> {
        let (side, komi) = (self.side, Value::Number(self.komi));
        let mut commands =
            vec![format!("boardsize {side}"), "clear_board".into(), format!("komi {komi}")];
        let play = |step: Move| format!("play {}", self.words(step));
        match self.set_up(known) {
            Some(command) => commands.push(command),
            // Every chain has a liberty, so in any order none of these stones captures.
            None => commands.extend(self.stones().map(play)),
        }
        commands.extend(self.moves.iter().copied().map(play));
        commands
    }

    /// The one command that sets the stones up. An engine would take a run of moves for the game's
    /// history, with passes by the other colour.
    fn set_up(&self, known: &Vocabulary) -> Option<String> {
        let points: PointSet = self.start.keys().copied().collect();
        let is_handicap = points.len() >= 2
            && self.start.values().all(|colour| *colour == Colour::Black)
            && self.moves.first().map_or(self.colour, |(colour, _)| *colour) == Colour::White;
        let fixed = self.board.grid().and_then(|grid| grid.handicap(points.len()).ok());
        let (command, args): (_, Vec<String>) = if is_handicap
            && known.contains("set_free_handicap")
        {
            ("set_free_handicap", points.iter().map(|it| self.board.name(it).into()).collect())
        } else if is_handicap && known.contains("fixed_handicap") && fixed.as_ref() == Some(&points)
        {
            ("fixed_handicap", vec![points.len().to_string()])
        } else {
            ("set_position", self.stones().map(|stone| self.words(stone)).collect())
        };
        (known.contains(command) && !args.is_empty())
            .then(|| format!("{command} {}", args.join(" ")))
    }

    fn stones(&self) -> impl Iterator<Item = Move> {
        self.start.iter().map(|(point, colour)| (*colour, Some(*point)))
    }

    fn words(&self, (colour, point): Move) -> String {
        format!("{colour} {}", point.map_or("pass", |point| self.board.name(point)))
    }
}

/// The length of a side, if this is an ordinary square board.
fn side(board: &Board) -> Result<usize, String> {
    let side = board.grid().map_or(0, |grid| grid.width());
    let square = Board::rectangle(side, side).ok().filter(|square| {
        square.has_same_points(board)
            && square.edges().count() == board.edges().count()
            && square.edges().all(|(a, b)| board.neighbours(a).contains(&b))
    });
    match square {
        Some(_) if side <= MAX_SIDE => Ok(side),
        _ => Err(format!("GTP knows only ordinary square boards, up to {MAX_SIDE}x{MAX_SIDE}")),
    }
}

fn opponent(colour: Colour) -> Colour {
    if colour == Colour::Black { Colour::White } else { Colour::Black }
}

fn position(view: &View, stones: &Stones) -> Position {
    Position::with_stones(view.board.clone(), stones.iter().map(|(at, colour)| (*at, *colour)))
}

fn breathes(view: &View, stones: &Stones) -> bool {
    let position = position(view, stones);
    stones.keys().all(|stone| position.has_liberty(*stone))
}

/// The stones, and an opposing one wherever the seat has been refused since the last move.
fn with_obstacles(view: &View, stones: &Stones, events: &[&EventView], colour: Colour) -> Stones {
    let latest = events
        .iter()
        .rev()
        .take_while(|it| !matches!(it.kind, EventKind::Moved | EventKind::Passed));
    let tries = latest.filter(|event| event.kind == EventKind::Refused);
    let mut stones = stones.clone();
    for &point in tries.flat_map(|event| event.points.iter().flatten()) {
        let mut guess = stones.clone();
        guess.entry(point).or_insert(opponent(colour));
        if breathes(view, &guess) {
            stones = guess;
        }
    }
    stones
}

/// The longest run of plain moves that leads to these stones, and the position before it.
fn plain_past(view: &View, stones: &Stones, events: &[&EventView]) -> (Stones, Vec<Move>) {
    let (mut after, mut moves) = (stones.clone(), Vec::new());
    let mut before = after.clone();
    for event in events.iter().rev() {
        match (&event.kind, event.colour, event.points.as_deref()) {
            (EventKind::Captured, Some(taker), Some(points)) => {
                before.extend(points.iter().map(|point| (*point, opponent(taker))));
            }
            (EventKind::Passed, Some(colour), _) if before == after => moves.push((colour, None)),
            (EventKind::Moved, Some(colour), Some(&[point])) => {
                before.remove(&point);
                if !is_plain(view, &before, (point, colour), &after) {
                    break;
                }
                moves.push((colour, Some(point)));
                after.clone_from(&before);
            }
            (
                EventKind::Moved
                | EventKind::Passed
                | EventKind::Placed
                | EventKind::Removed
                | EventKind::Shifted
                | EventKind::Leg,
                ..,
            ) => break,
            _ => {}
        }
    }
    moves.reverse();
    (after, moves)
}

/// Whether a stone leads from one position to another in plain go, without suicide.
fn is_plain(
    view: &View,
    before: &Stones,
    (point, colour): (Point, Colour),
    after: &Stones,
) -> bool {
    let mut position = position(view, before);
    if !before.keys().all(|stone| position.has_liberty(*stone)) {
        return false;
    }
    position.place(point, colour);
    for &next in view.board.neighbours(point) {
        if position.at(next) == Some(opponent(colour)) && !position.has_liberty(next) {
            position.remove_chain(next);
        }
    }
    position.iter().collect::<Stones>() == *after
}
