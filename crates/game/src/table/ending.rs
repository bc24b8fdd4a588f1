//! How games end: marking, the count, and wins of other kinds.

use std::sync::Arc;

use henka_board::PointSet;
use henka_score::{Count, Method};
use henka_stones::{ByColour, Colour};
use henka_text::{listed, side_title};

use super::{Party, Table};
use crate::offer::{Offer, Offers};
use crate::refusal::Flow;
use crate::state::{Ending, Phase};
use crate::verb::VerbId;
use crate::{Action, Audience, Call, Event, Hook, Outcome, Seat, Value};

impl Table {
    /// Ends the game. With nobody in `winners` it is drawn, or just stopped.
    pub fn win(&mut self, winners: Party, reason: &str) -> Flow {
        self.may_change()?;
        self.decide(&self.sides_of(winners), Vec::new(), reason);
        Ok(())
    }

    /// Takes a party out of the game, which goes on if two sides are left.
    pub fn lose(&mut self, losers: Party, reason: &str) -> Flow {
        self.may_change()?;
        self.drop_out(losers, reason)
    }

    fn sides_of(&self, party: Party) -> Vec<usize> {
        let seats = party.seats.seats().filter_map(|seat| self.side_of_seat(seat));
        let colours = party.colours.iter().filter_map(|colour| self.side_of_colour(colour));
        seats.chain(colours).collect()
    }

    fn sides_left(&self) -> Vec<usize> {
        let mut left: Vec<usize> = match self.roster().named_sides {
            true => self.still_playing().seats().filter_map(|it| self.side_of_seat(it)).collect(),
            false => self.state.playing.iter().map(|colour| colour as usize).collect(),
        };
        left.sort_unstable();
        left.dedup();
        left
    }

    /// The first decision of an action stands.
    fn decide(&mut self, winners: &[usize], scores: Vec<(String, f64)>, reason: &str) {
        let sides = self.stack.roster.sides.iter().enumerate();
        let winners = sides.filter(|it| winners.contains(&it.0)).map(|it| it.1.clone()).collect();
        let outcome = Outcome { winners, scores, reason: reason.to_owned() };
        self.state.outcome.get_or_insert(Arc::new(outcome));
    }

    pub(super) fn drop_out(&mut self, losers: Party, reason: &str) -> Flow {
        let (losing, mut left) = (self.sides_of(losers), self.sides_left());
        left.retain(|side| !losing.contains(side));
        if left.len() <= 1 {
            self.decide(&left, Vec::new(), reason);
            return Ok(());
        }
        for colour in self.roster().colours.iter() {
            if self.side_of_colour(colour).is_some_and(|side| losing.contains(&side)) {
                self.state.playing.remove(colour);
            }
        }
        let here = self.context.board;
        (0..self.positions.len())
            .try_for_each(|board| self.on_board(board, |it| it.skip_those_gone(here)))
    }

    fn skip_those_gone(&mut self, moving_at: usize) -> Flow {
        // A move that is under way will hand the turn on itself.
        let is_moving = self.hook().follows_move() && self.context.board == moving_at;
        if !is_moving && !self.state.playing.contains(self.lane().turn.to_move) {
            self.hand_on();
        }
        let asks = std::mem::take(&mut self.lane_mut().asks).into_iter();
        let gone = |party: Party| {
            party.colours.iter().all(|colour| !self.state.playing.contains(colour))
                && (party.seats & self.still_playing()).is_empty()
        };
        self.lane_mut().asks = asks.filter(|ask| !gone(ask.whom)).collect();
        self.current_ask().map_or(Ok(()), |ask| self.unseal_if_complete(ask))
    }

    pub(super) fn stop_play(&mut self, ending: Ending) -> Flow {
        self.flush()?;
        if ending == Ending::AsIs {
            return self.count();
        }
        (self.state.phase, self.state.agreed) = (Phase::Marking, Audience::NOBODY);
        self.proclaim(|| Event::new("marking", "Play has ended: mark the dead stones, and agree"));
        Ok(())
    }

    pub(super) fn marking_offers(&self) -> Offers {
        let mut mortal = &self.position().occupied() - self.position().stones_of(Colour::Neutral);
        mortal -= &self.position().chains_at(&self.immortal());
        let mut offers = Offers::default();
        offers.list.extend([Offer::of_points(VerbId::DEAD, mortal), Offer::bare(VerbId::AGREE)]);
        // Once a hidden board has been shown, there is no going back to play on it.
        if self.stack.having(Hook::Tell).is_empty() {
            offers.list.push(Offer::bare(VerbId::RESUME));
        }
        offers
    }

    pub(super) fn mark(&mut self, seat: Seat, action: &Action) -> Flow {
        let mut points = Vec::new();
        let (kind, template) = if let Some(stone) = action.point() {
            let chain: PointSet = self.position().chain(stone).collect();
            points.extend(chain.iter());
            self.state.agreed = Audience::NOBODY;
            let dead = &mut self.lane_mut().dead;
            if dead.contains(stone) {
                *dead -= &chain;
                ("unmarked", "{who} marks {points} as alive")
            } else {
                *dead |= &chain;
                ("marked", "{who} marks {points} as dead")
            }
        } else if action.verb == VerbId::AGREE {
            self.state.agreed = self.state.agreed | seat.into();
            ("agreed", "{who} agrees")
        } else {
            self.resume();
            ("resumed", "{who} resumes play")
        };
        let (seat, colour, board) = (Some(seat), self.holding(seat), Some(self.context.board));
        self.proclaim(|| Event { seat, colour, board, points, ..Event::new(kind, template) });
        Ok(())
    }

    pub(super) fn resume(&mut self) {
        self.state.phase = Phase::Play;
        for lane in &mut self.state.lanes {
            lane.dead.clear();
            lane.turn.forget_passes();
        }
    }

    /// The current board counted by the game's own method, with the dead stones as marked.
    pub(super) fn counted(&self) -> Count {
        let method = self.stack.mechanics.scoring;
        henka_score::count(self.position(), &self.lane().dead, &self.immortal(), method)
    }

    pub(super) fn board_scores(&self) -> ByColour<f64> {
        let (lane, method) = (self.lane(), self.stack.mechanics.scoring);
        let points = match method {
            Method::Area if lane.dead.is_empty() => henka_score::area(self.position()),
            _ => self.counted().points,
        };
        let mut scores = ByColour(points.0.map(f64::from));
        for colour in self.roster().colours.iter() {
            scores[colour] += f64::from(match method {
                Method::Area | Method::Stone => 0,
                Method::Territory => lane.prisoners[colour],
                Method::Aga => lane.prisoners[colour] + lane.pass_stones[colour],
            });
        }
        if method == Method::Aga && lane.last.passed && lane.last.colour == Colour::Black {
            scores[Colour::Black] += 1.0;
        }
        scores[Colour::White] += lane.komi;
        scores
    }

    pub(super) fn count(&mut self) -> Flow {
        let boards = 0..self.positions.len();
        let mut totals = self.state.carried.to_vec();
        let mut kept = Vec::new();
        for board in boards.clone() {
            self.context.board = board;
            let scores = self.board_scores();
            self.work.counted.push(scores);
            // The rules see the boards without their dead stones.
            kept.push((self.position().changes().len(), self.lane().marks.clone()));
            let dead = self.lane().dead.clone();
            self.position_mut().remove(&dead);
            self.lane_mut().marks.retain(|(at, _)| !dead.contains(*at));
            self.call_each(Call::Plain(Hook::Score))?;
            for colour in self.roster().colours.iter() {
                if let Some(side) = self.side_of_colour(colour) {
                    totals[side] += scores[colour] + self.lane().awards[colour];
                }
            }
        }
        self.context.board = 0;
        if let Some(layer) = self.stack.owner(Hook::Outcome) {
            self.call(layer, Call::Plain(Hook::Outcome))?;
        }
        self.work.counted.clear();
        for (board, (changes, marks)) in boards.zip(kept) {
            self.positions[board].roll_back(changes);
            self.state.lanes[board].marks = marks;
        }
        let scores: Vec<_> = self.roster().sides.iter().cloned().zip(totals.clone()).collect();
        if std::mem::take(&mut self.work.restart) && self.state.outcome.is_none() {
            let leg = self.state.leg;
            self.proclaim(|| Event::new("leg", format!("Leg {leg} is over: {}", tallied(&scores))));
            self.state.carried = totals.into();
            return self.begin_leg();
        }
        self.decide(&self.highest(&totals), scores, "score");
        Ok(())
    }

    fn highest(&self, totals: &[f64]) -> Vec<usize> {
        let mut best = self.sides_left();
        let top = best.iter().map(|side| totals[*side]).fold(f64::NEG_INFINITY, f64::max);
        best.retain(|side| totals[*side] == top);
        let favoured = self.stack.in_force().find_map(|layer| layer.declaration.ties_go_to);
        match favoured.and_then(|colour| self.side_of_colour(colour)) {
            Some(side) if best.contains(&side) => vec![side],
            _ if best.len() == 2 && totals.len() == 2 => Vec::new(),
            _ => best,
        }
    }

    pub(super) fn finish(&mut self) -> Flow {
        self.flush()?;
        self.state.phase = Phase::Over;
        self.work = super::Work::default();
        if let Some(outcome) = self.state.outcome.clone() {
            self.proclaim(|| Event::new("over", outcome.to_string().replace('{', "(")));
        }
        self.flush()
    }
}

fn tallied(scores: &[(String, f64)]) -> String {
    let each = scores.iter().map(|(side, score)| format!("{side} {}", Value::Number(*score)));
    each.collect::<Vec<_>>().join(", ")
}

/// The result as a sentence: `White wins by 5.5 (black 5, white 10.5)`.
impl std::fmt::Display for Outcome {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let winners = listed(self.winners.iter().map(|side| side_title(side)), "and");
        match (self.winners.len(), self.reason.as_str()) {
            (0, "score" | "draw") => out.write_str("The game is a draw")?,
            (0, _) => out.write_str("The game ends with no winner")?,
            (1, _) => write!(out, "{winners} wins")?,
            _ => write!(out, "{winners} share the win")?,
        }
        match (self.reason.as_str(), &self.scores[..]) {
            ("score", [(_, a), (_, b)]) if a != b => {
                write!(out, " by {} ({})", (a - b).abs(), tallied(&self.scores))
            }
            ("score", [_, ..]) => write!(out, " ({})", tallied(&self.scores)),
            ("resign", _) => out.write_str(" by resignation"),
            ("time", _) => out.write_str(" on time"),
            ("score" | "draw", _) => Ok(()),
            (reason, _) => write!(out, " ({})", reason.replace('-', " ")),
        }
    }
}
