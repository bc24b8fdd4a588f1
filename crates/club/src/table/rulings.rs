//! The organiser's powers over a game. A result that the organiser gives is on the game's card and
//! not in its journal, so it can be changed or withdrawn, and the game is then as it was.

use henka_board::PointSet;
use henka_game::{BoardView, View, Viewer};
use henka_stones::Position;
use henka_text::{capitalised, listed, unknown};
use henka_tournament::{Decision, How};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::stamp::stale;
use super::words::Names;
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

/// How a game stood when the organiser looked at it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seen {
    result: Option<String>,
    /// A stamp of what a count rests on. A result by hand does not rest on it.
    position: Option<String>,
}

/// A count that the organiser is thinking of.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CountRequest {
    /// Without them, those that are marked, or else those that look dead.
    dead: Option<Vec<Vec<String>>>,
    /// A board and a point on it, whose chain is to change from dead to alive or back.
    toggle: Option<(usize, String)>,
}

impl Play {
    /// Carries out a ruling, unless the game has changed since the organiser saw it.
    pub fn rule(&mut self, ruling: Ruling, seen: Option<Seen>) -> Result<()> {
        let decides = !matches!(ruling, Ruling::Pause | Ruling::Resume | Ruling::Gallery(_));
        let is_stale = seen.filter(|_| decides).is_some_and(|Seen { result, position }| {
            result != self.card.result || position.is_some_and(|it| it != self.position_stamp())
        });
        let mut commit = self.start_commit();
        let card = &mut commit.card;
        let closes_gallery = matches!(ruling, Ruling::Gallery(_));
        match ruling {
            Ruling::Pause => self.session.pause(),
            Ruling::Resume => self.session.resume(),
            Ruling::Count(dead) if card.marking && !card.is_ruled() => {
                let dead = self.dead_named(&dead)?;
                if is_stale {
                    return Err(stale());
                }
                self.session.close_marking(&dead).map_err(Fault::of_action)?;
            }
            Ruling::Count(dead) => {
                let outcome = self.game().counted(&self.dead_named(&dead)?, 0.0)?.result;
                let outcome = outcome.filter(|it| it.reason != "unfinished").ok_or_else(|| {
                    Fault::declined("forbidden", "the match has a leg to come; award it instead")
                })?;
                card.decide(
                    Decision::of(&outcome, How::Counted),
                    Names::of(card).outcome(&outcome),
                );
                card.dead = dead;
            }
            Ruling::Award { winners, margin } => {
                let (decision, words) = award(card, winners, margin)?;
                card.decide(decision, words);
            }
            Ruling::Void => {
                let decision = Decision { how: How::Void, winners: Vec::new(), leads: Vec::new() };
                card.decide(decision, "The game is void".to_owned());
            }
            Ruling::Withdraw => (card.decision, card.result) = (None, None),
            Ruling::Gallery(is_open) => card.gallery = is_open.then(Token::new).transpose()?,
        }
        // A ruling that stands already is sent again when its reply has been lost.
        if is_stale && card.result != self.card.result {
            return Err(stale());
        } else if is_stale {
            return Ok(());
        }
        self.commit(commit)?;
        self.undo = None;
        if closes_gallery {
            self.close_feed(super::Role::Gallery);
        }
        Ok(())
    }

    /// The boards as the organiser has counted them, with their dead stones and territory.
    pub(super) fn counted_boards(&self) -> Option<Vec<BoardView>> {
        self.card
            .decision
            .as_ref()
            .filter(|it| it.how == How::Counted && !self.card.dead.is_empty())?;
        Some(self.game().counted(&self.dead_named(&self.card.dead).ok()?, 0.0).ok()?.boards)
    }

    /// Whole chains are dead or alive, whichever of their stones are named.
    fn dead_named(&self, names: &[Vec<String>]) -> Result<Vec<PointSet>> {
        let view = self.game().view_without_events(Viewer::Referee);
        let on_board = |board| {
            let names = names.get(board).into_iter().flatten();
            let chains = names.map(|name| chain(&view, board, name)).collect::<Result<Vec<_>>>()?;
            Ok(chains.iter().flat_map(PointSet::iter).collect())
        };
        (0..view.boards.len()).map(on_board).collect()
    }

    /// What a count would come to. It changes nothing.
    pub fn preview_count(&self, CountRequest { dead, toggle }: CountRequest) -> Result {
        let view = self.game().view_without_events(Viewer::Referee);
        let mut dead = match dead {
            Some(names) => self.dead_named(&names)?,
            None if view.boards.iter().all(|it| it.dead.is_empty()) => self.game().dead_stones(),
            None => view.boards.iter().map(|it| it.dead.clone()).collect(),
        };
        if let Some((board, name)) = toggle {
            let chain = chain(&view, board, &name)?;
            dead[board] = &(&dead[board] - &chain) | &(&chain - &dead[board]);
        }
        let names = |dead: &PointSet| dead.iter().map(|at| view.board.name(at)).collect::<Vec<_>>();
        let counted = self.game().counted(&dead, 0.0)?;
        let mut scene = frame::picture(self.game(), &counted, Names::of(&self.card));
        if let Some(verdict) = Names::of(&self.card).verdict(&self.session, &dead) {
            scene["result"] = json!(verdict);
        }
        let seen = Seen { result: self.card.result.clone(), position: Some(self.position_stamp()) };
        let dead: Vec<_> = dead.iter().map(names).collect();
        Ok(json!({ "dead": dead, "seen": seen, "scene": scene }))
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
    let names =
        listed(winners.iter().map(|side| capitalised(&Names::of(card).winner(side))), "and");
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
