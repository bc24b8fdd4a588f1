//! The organiser's powers over a game. A result that the organiser gives is on the game's card and
//! not in its journal, so it can be changed or withdrawn, and the game is then as it was.

use henka_board::PointSet;
use henka_game::{View, Viewer};
use henka_stones::Position;
use henka_text::{listed, side_title, unknown};
use henka_tournament::{Decision, How};
use serde::Deserialize;
use serde_json::json;

use super::{Card, Play, frame};
use crate::error::{Fault, Result};
use crate::token::Token;

const WIDEST_MARGIN: f64 = 100_000.0;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Ruling {
    Pause,
    Resume,
    /// With these stones dead on each board.
    Count(Vec<Vec<String>>),
    /// With no winners it is a draw.
    Award {
        winners: Vec<String>,
        margin: Option<f64>,
    },
    Void,
    /// Withdraws a count, an award or a voiding.
    Withdraw,
    /// Makes a new link for the gallery, or only stops the old one.
    Gallery(bool),
}

/// A count that the organiser is thinking of.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weighing {
    /// Without them, those that are marked, or else those that look dead.
    dead: Option<Vec<Vec<String>>>,
    /// A board and a point on it, whose chain is to change from dead to alive or back.
    toggle: Option<(usize, String)>,
}

impl Play {
    pub(super) fn check_is_not_ruled(&self) -> Result<()> {
        match self.card.is_ruled() {
            true => Err(Fault::declined("not-your-turn", "the game is over")),
            false => Ok(()),
        }
    }

    pub fn rule(&mut self, ruling: Ruling) -> Result<()> {
        let mut card = self.card.clone();
        match ruling {
            Ruling::Pause => self.pause(&mut card),
            Ruling::Resume => self.resume(&mut card),
            Ruling::Count(dead) => {
                let dead = self.dead_named(&dead)?;
                if card.marking && !card.is_ruled() {
                    return self.close_marking(&dead);
                }
                let outcome = self.game.counted(&dead, 0.0)?.result;
                let outcome = outcome.filter(|it| it.reason != "unfinished").ok_or_else(|| {
                    Fault::declined("forbidden", "the match has a leg to come; award it instead")
                })?;
                card.decide(Decision::of(&outcome, How::Counted), outcome.to_string());
            }
            Ruling::Award { winners, margin } => {
                let (decision, words) = award(&card, winners, margin)?;
                card.decide(decision, words);
            }
            Ruling::Void => {
                let decision = Decision { how: How::Void, winners: Vec::new(), leads: Vec::new() };
                card.decide(decision, "The game is void".to_owned());
            }
            Ruling::Withdraw => card.note(&self.game, &self.situation),
            Ruling::Gallery(is_open) => {
                card.gallery = is_open.then(Token::new).transpose()?;
                self.close_feed(super::Role::Gallery);
            }
        }
        self.reset_running_clocks(&mut card);
        self.undo = None;
        self.save_card(card)
    }

    /// Whole chains are dead or alive, whichever of their stones are named.
    fn dead_named(&self, names: &[Vec<String>]) -> Result<Vec<PointSet>> {
        let view = self.game.view(Viewer::Referee);
        let on_board = |board| {
            let names = names.get(board).into_iter().flatten();
            let chains = names.map(|name| chain(&view, board, name)).collect::<Result<Vec<_>>>()?;
            Ok(chains.iter().flat_map(PointSet::iter).collect())
        };
        (0..view.boards.len()).map(on_board).collect()
    }

    /// Marks and agrees for the players, so that the game ends, or goes on to its next leg, by its
    /// own rules.
    fn close_marking(&mut self, dead: &[PointSet]) -> Result<()> {
        let (step, kept, roster) =
            (self.step(), self.game.journal().len(), self.game.roster().clone());
        for seat in roster.players() {
            let board = roster.spec(seat).board;
            let marked =
                |play: &Self| play.game.view(Viewer::Referee).boards.swap_remove(board).dead;
            let mut marks = marked(self);
            for point in self.game.board().clone().points() {
                let line =
                    || format!("{} dead {}", roster.name(seat), self.game.board().name(point));
                // A seat that has left cannot mark, and some stones cannot be marked.
                if marks.contains(point) != dead[board].contains(point)
                    && self.game.act(&line()).is_ok()
                {
                    marks = marked(self);
                }
            }
        }
        for seat in self.game.to_act().seats() {
            if let Err(refusal) = self.game.act(&format!("{} agree", roster.name(seat))) {
                self.game.rewind(kept);
                return Err(Fault::of_action(refusal));
            }
        }
        self.commit(kept, step)
    }

    /// What a count would come to. It changes nothing.
    pub fn weigh(&self, Weighing { dead, toggle }: Weighing) -> Result {
        let view = self.game.view(Viewer::Referee);
        let mut dead = match dead {
            Some(names) => self.dead_named(&names)?,
            None if view.boards.iter().all(|it| it.dead.is_empty()) => self.game.dead_stones(),
            None => view.boards.iter().map(|it| it.dead.clone()).collect(),
        };
        if let Some((board, name)) = toggle {
            let chain = chain(&view, board, &name)?;
            dead[board] = &(&dead[board] - &chain) | &(&chain - &dead[board]);
        }
        let names = |dead: &PointSet| dead.iter().map(|at| view.board.name(at)).collect::<Vec<_>>();
        Ok(json!({
            "dead": dead.iter().map(names).collect::<Vec<_>>(),
            "scene": frame::picture(&self.game, &self.game.counted(&dead, 0.0)?),
        }))
    }
}

/// The chain on a point of a true board, or nothing if the point is empty.
fn chain(view: &View, board: usize, name: &str) -> Result<PointSet> {
    let stones = &view.boards.get(board).ok_or(Fault::bad_input("there is no such board"))?.stones;
    let point = view.board.point(name).map_err(Fault::bad_input)?;
    let position = Position::with_stones(view.board.clone(), stones.clone());
    Ok(position.at(point).map(|_| position.chain(point).collect()).unwrap_or_default())
}

fn award(card: &Card, mut winners: Vec<String>, margin: Option<f64>) -> Result<(Decision, String)> {
    if let Some(stranger) = winners.iter().find(|side| !card.sides.contains(side)) {
        return Err(Fault::bad_input(unknown("side", stranger, &card.sides)));
    }
    winners = card.sides.iter().filter(|side| winners.contains(side)).cloned().collect();
    if margin.is_some_and(|it| !(it > 0.0 && it <= WIDEST_MARGIN) || winners.len() != 1) {
        let message = format!("a margin is one winner's, and is over 0 and up to {WIDEST_MARGIN}");
        return Err(Fault::bad_input(message));
    }
    let names = listed(winners.iter().map(|side| side_title(side)), "and");
    let words = match (winners.len(), margin) {
        (0, _) => "The game is a draw".to_owned(),
        (1, Some(margin)) => format!("{names} wins by {margin}"),
        (1, None) => format!("{names} wins"),
        _ => format!("{names} share the win"),
    };
    let lead = |side: &String| {
        Some((side.clone(), if winners.contains(side) { margin? } else { -margin? }))
    };
    let leads = card.sides.iter().filter_map(lead).collect();
    Ok((Decision { how: How::Awarded, winners, leads }, words))
}
