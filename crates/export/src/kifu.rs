//! A game as SGF. A viewer makes plain go's captures itself, and setups correct all the rest.

use henka_board::Grid;
use henka_game::{EventKind, EventView, View, Viewer};
use henka_record::Replay;
use henka_sgf::{Kifu, Mark, Node, Setup};
use henka_stones::Colour;

use crate::ExportError;
use crate::information::{information, introduction, rule_set, variant};
use crate::mirror::{Mirror, Stones};
use crate::moves::{events_on, is_move, points};

/// The events that a viewer shows by itself, when it needs no correction, and those of marking.
const SHOWN: [EventKind; 3] = [EventKind::Moved, EventKind::Passed, EventKind::Captured];
const UNSPOKEN: [EventKind; 4] =
    [EventKind::Marking, EventKind::Marked, EventKind::Unmarked, EventKind::Agreed];

fn beyond(why: impl ToString) -> ExportError {
    ExportError::BeyondSgf(why.to_string())
}

/// The text of an SGF file that shows what a viewer saw. Several boards make a collection.
pub fn sgf(replay: &Replay, viewer: Viewer) -> Result<String, ExportError> {
    let game = &replay.game;
    let grid = game.board().grid().ok_or_else(|| beyond("its board is not a square lattice"))?;
    let colours = game.roster().colours().iter().count();
    if colours > 2 {
        return Err(beyond(format!("it has {colours} colours, and SGF only black and white")));
    }
    let scribe = |board| Scribe::new(grid, board, introduction(game));
    let mut scribes = (0..game.roster().boards()).map(scribe).collect::<Result<Vec<_>, _>>()?;
    for view in game.retold(viewer) {
        scribes.iter_mut().try_for_each(|scribe| scribe.note(&view))?;
    }
    let view = game.view(viewer);
    let write = |scribe: Scribe| {
        let kifu = Kifu {
            width: grid.width(),
            height: grid.height(),
            komi: Some(view.boards[scribe.board].komi),
            handicap: crate::count::handicap(replay),
            rules: rule_set(game),
            variant: variant(game),
            information: information(replay, &view, scribe.board),
            nodes: scribe.nodes,
        };
        henka_sgf::write(&kifu).map_err(beyond)
    };
    scribes.into_iter().map(write).collect()
}

/// Writes down one board.
struct Scribe<'a> {
    grid: &'a Grid,
    board: usize,
    nodes: Vec<Node>,
    mirror: Mirror,
    /// While the last node is only a setup, the board before it, so that later changes join it.
    before_setup: Option<Mirror>,
    moves: u32,
    to_move: Colour,
}

impl<'a> Scribe<'a> {
    fn new(grid: &'a Grid, board: usize, comment: String) -> Result<Self, ExportError> {
        let mirror = Mirror::new(grid.width(), grid.height()).map_err(beyond)?;
        let (nodes, before_setup) =
            (vec![Node { comment, ..Node::default() }], Some(mirror.clone()));
        Ok(Self { grid, board, nodes, mirror, before_setup, moves: 0, to_move: Colour::Black })
    }

    /// Takes in the view after one action.
    fn note(&mut self, view: &View) -> Result<(), ExportError> {
        let stones = self.stones(view)?;
        let made = view.moves.saturating_sub(std::mem::replace(&mut self.moves, view.moves));
        let moves = events_on(view, self.board).filter(|event| is_move(event));
        let moves: Vec<_> = moves.take(made as usize).collect();
        let to_move = view.boards[self.board].to_move;
        let new_turn = Some(to_move).filter(|it| *it != std::mem::replace(&mut self.to_move, *it));
        let is_corrected = match moves.is_empty() {
            true => self.set_up(&stones, new_turn),
            false => self.play(&moves, &stones, to_move),
        };
        let marks = self.marks(view);
        let Some(node) = self.nodes.last_mut() else { return Ok(()) };
        node.marks = marks;
        for event in events_on(view, self.board).filter(|it| is_worth_saying(it, is_corrected)) {
            node.comment.extend([if node.comment.is_empty() { "" } else { "\n" }, &event.text]);
        }
        Ok(())
    }

    fn stones(&self, view: &View) -> Result<Stones, ExportError> {
        let stone = |(point, colour): (&_, &Colour)| match colour {
            Colour::Black | Colour::White => Ok((self.grid.coordinates(*point), *colour)),
            _ => Err(beyond(format!("it has {colour} stones, and SGF only black and white"))),
        };
        view.boards[self.board].stones.iter().map(stone).collect()
    }

    /// A move that is lost or hidden is written as a pass, and one of several stones as its first.
    fn play(&mut self, moves: &[&EventView], stones: &Stones, to_move: Colour) -> bool {
        let last_stone = moves.iter().rposition(|event| !points(event).is_empty()).unwrap_or(0);
        let mut is_corrected = false;
        self.before_setup = None;
        for (index, event) in moves.iter().enumerate() {
            let spot = points(event).first().map(|point| self.grid.coordinates(*point));
            let landed = spot.and_then(|spot| stones.get(&spot).copied());
            let colour = landed.or(event.colour).unwrap_or(Colour::Black);
            if let Some(spot) = spot {
                // Many viewers refuse a move on top of a stone.
                if self.mirror.clear(spot) {
                    let setup = Setup { empty: vec![spot], ..Setup::default() };
                    self.nodes.push(Node { setup, ..Node::default() });
                }
                self.mirror.play(colour, spot);
            }
            let mut setup = Setup::default();
            if index == last_stone {
                setup = self.mirror.correct(stones);
                is_corrected = setup != Setup::default();
                setup.to_move = Some(to_move).filter(|_| is_corrected && index + 1 == moves.len());
            }
            self.nodes.push(Node { play: Some((colour, spot)), setup, ..Node::default() });
        }
        is_corrected
    }

    /// Writes down what has changed without a move, and says whether anything has.
    fn set_up(&mut self, stones: &Stones, to_move: Option<Colour>) -> bool {
        let before = self.mirror.clone();
        if self.mirror.correct(stones) == Setup::default() && to_move.is_none() {
            return false;
        }
        if self.before_setup.is_none() {
            self.nodes.push(Node::default());
        }
        let setup = self.before_setup.get_or_insert(before).clone().correct(stones);
        if let Some(node) = self.nodes.last_mut() {
            node.setup = Setup { to_move: Some(self.to_move), ..setup };
        }
        true
    }

    /// A cross on each gap in the board, a triangle on each marked stone, and counted territory.
    fn marks(&self, view: &View) -> Vec<(henka_sgf::Spot, Mark)> {
        let (grid, board) = (self.grid, &view.boards[self.board]);
        let spots = (0..grid.width()).flat_map(|x| (0..grid.height()).map(move |y| (x, y)));
        let gaps = spots.filter(|&(x, y)| grid.at(x, y).is_none()).map(|spot| (spot, Mark::Cross));
        let marked = board.marks.keys().map(|point| (grid.coordinates(*point), Mark::Triangle));
        let territory = board.territory.iter().filter(|_| view.result.is_some());
        let territory =
            territory.map(|(at, owner)| (grid.coordinates(*at), Mark::Territory(*owner)));
        gaps.chain(marked).chain(territory).collect()
    }
}

fn is_worth_saying(event: &EventView, is_corrected: bool) -> bool {
    let is_by_colour = |seat: &String| event.colour.is_some_and(|colour| colour.name() == seat);
    let is_plain = SHOWN.contains(&event.kind)
        && event.seat.as_ref().is_none_or(is_by_colour)
        && (event.points.is_some() || event.kind == EventKind::Passed);
    !UNSPOKEN.contains(&event.kind) && !event.text.is_empty() && (is_corrected || !is_plain)
}
