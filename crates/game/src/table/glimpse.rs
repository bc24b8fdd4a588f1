//! What one seat sees at one moment, and how an imagined table is made to agree with it.

use std::sync::Arc;

use henka_board::PointSet;
use henka_stones::{Colour, Position};

use super::Table;
use super::viewing::Display;
use crate::belief::Belief;
use crate::event::Told;
use crate::{Action, Audience, Dice, EventView, Hook, Seat, Viewer};

/// How many points are tried for a stone that has to go somewhere else.
const REHOUSING_TRIES: usize = 16;

/// The parts of a seat's view that an imagined game is held to.
#[derive(Debug, Clone)]
pub(crate) struct Glimpse {
    pub boards: Vec<Belief>,
    course: Course,
    /// The panels and labels, unless stones are hidden or none is shown to this seat in private.
    display: Option<Display>,
}

#[derive(Debug, Clone, PartialEq)]
struct Course {
    /// Each board's colour to move, and its komi.
    lanes: Vec<(Colour, f64)>,
    holding: Vec<Option<Colour>>,
    to_act: Audience,
    moves: u32,
}

impl Glimpse {
    /// How much of it another contradicts. A game that has taken another course is far off.
    pub fn distance(&self, other: &Self) -> usize {
        let between = |(a, b): (&Belief, &Belief)| {
            let stones = if a.stones == b.stones { 0 } else { differences(a, b).len() };
            stones + usize::from(a.prisoners != b.prisoners)
        };
        let boards: usize = self.boards.iter().zip(&other.boards).map(between).sum();
        let course = if self.course == other.course { 0 } else { 10 };
        boards + course + usize::from(self.display != other.display)
    }

    pub fn shows_the_display_of(&self, other: &Self) -> bool {
        self.display == other.display
    }

    /// Whether it agrees with another in all but the panels and labels.
    pub fn shows_the_board_of(&self, other: &Self) -> bool {
        self.distance(other) == usize::from(self.display != other.display)
    }
}

fn differences(a: &Belief, b: &Belief) -> PointSet {
    let points = a.stones.keys().chain(b.stones.keys()).copied();
    points.filter(|point| a.stones.get(point) != b.stones.get(point)).collect()
}

impl Table {
    pub(crate) fn glimpse(&mut self, seat: Seat) -> Glimpse {
        let course = Course {
            to_act: self.awaited(),
            lanes: self.state.lanes.iter().map(|lane| (lane.turn.to_move, lane.komi)).collect(),
            holding: self.state.holding.to_vec(),
            moves: self.state.moves,
        };
        let has_panels =
            self.state.beliefs.is_none() && !self.stack.having(Hook::Panels).is_empty();
        let display = has_panels.then(|| self.display_for(Viewer::Seat(seat)));
        let display = display.filter(|own| *own != self.display_for(Viewer::Spectator));
        Glimpse { boards: self.believed_by(seat), course, display }
    }

    pub(crate) fn has_notes(&self) -> bool {
        self.state.lanes.iter().flat_map(|lane| &lane.memories).any(Option::is_some)
    }

    /// A hash of each rule's memory on each board.
    pub(crate) fn notes(&self) -> Vec<u64> {
        let all = self.state.lanes.iter().flat_map(|it| &it.memories);
        all.filter_map(|memory| Some(memory.as_ref()?.digest())).collect()
    }

    pub(crate) fn sealed_choices(&self) -> Vec<(Seat, Action)> {
        let asks = self.state.lanes.iter().flat_map(|lane| &lane.asks);
        asks.flat_map(|ask| ask.sealed.iter().flatten().cloned()).collect()
    }

    fn believed_by(&self, seat: Seat) -> Vec<Belief> {
        if let Some(beliefs) = &self.state.beliefs {
            return beliefs.viewers[seat.index()].clone();
        }
        let boards = self.positions.iter().zip(&self.state.lanes);
        let truths = boards.map(|(position, lane)| Belief {
            stones: position.iter().map(|(at, it)| (at, (it, lane.mark_at(at).cloned()))).collect(),
            prisoners: lane.prisoners,
            ..Belief::default()
        });
        truths.collect()
    }

    /// Whether a seat sees every stone as it is.
    pub(crate) fn is_plain_to(&self, seat: Seat) -> bool {
        let agrees = |(belief, position): (&Belief, &Position)| {
            position.iter().eq(belief.stones.iter().map(|(at, stone)| (*at, stone.0)))
        };
        self.believed_by(seat).iter().zip(&self.positions).all(agrees)
    }

    /// What a seat hears of the events that have just been told.
    pub(crate) fn heard_by(&self, seat: Seat, told: &[Told]) -> Vec<EventView> {
        let hiding_at = self.state.beliefs.as_ref().map(|_| self.state.moves);
        let heard = told.iter().filter_map(|told| {
            let with_points = told.reaches(Viewer::Seat(seat), hiding_at)?;
            Some(told.event.word(with_points, self.board(), self.roster()))
        });
        heard.collect()
    }

    /// Forces the table to look as it should to a seat. Unseen stones that are in the way, or
    /// were captured though the seat heard of no such thing, go to other points.
    pub(crate) fn mend(&mut self, seat: Seat, wanted: &Glimpse, dice: &mut Dice) {
        for (board, (has, wants)) in self.believed_by(seat).iter().zip(&wanted.boards).enumerate() {
            self.context.board = board;
            let mut homeless = Vec::new();
            for point in differences(has, wants).iter() {
                let stone = wants.stones.get(&point);
                let was = self.position().at(point);
                let colour = stone.map(|stone| match stone.0 {
                    Colour::Unknown => was.unwrap_or(self.mover()),
                    colour => colour,
                });
                homeless.extend(was.filter(|_| was != colour && was != self.holding(seat)));
                self.position_mut().set(point, colour);
                self.lane_mut().take_mark(point);
                self.lane_mut().marks.extend(stone.and_then(|it| Some((point, it.1.clone()?))));
            }
            for taker in self.roster().colours.iter() {
                let (taken, told) = (has.prisoners[taker], wants.prisoners[taker]);
                let prisoners = &mut self.lane_mut().prisoners[taker];
                *prisoners = (*prisoners + told).saturating_sub(taken);
                let victim = self.opponent(taker);
                if Some(victim) != self.holding(seat) {
                    homeless.extend((told..taken).map(|_| victim));
                }
            }
            if self.state.beliefs.is_some() {
                homeless.into_iter().for_each(|colour| self.rehouse(colour, dice));
                self.give_air(wants);
            }
            self.position_mut().commit();
            let lane = self.lane_mut();
            (lane.turn.to_move, lane.komi) = wanted.course.lanes[board];
        }
        self.context.board = 0;
        self.state.holding = wanted.course.holding[..].into();
        self.state.moves = wanted.course.moves;
        if let Some(beliefs) = &mut self.state.beliefs {
            Arc::make_mut(beliefs).viewers[seat.index()].clone_from(&wanted.boards);
        }
    }

    /// Moves the unseen stones on some points of a seat's board to other points.
    pub(crate) fn make_room(&mut self, seat: Seat, points: &PointSet, dice: &mut Dice) {
        self.context.board = self.roster().spec(seat).board;
        let seen = &self.believed_by(seat)[self.context.board].stones;
        for point in points.iter().filter(|point| !seen.contains_key(point)) {
            if let Some(colour) = self.position().at(point) {
                self.rehouse(colour, dice);
                self.position_mut().set(point, None);
                self.lane_mut().take_mark(point);
            }
        }
        self.position_mut().commit();
        self.lane_mut().previous = None;
        self.history = Default::default();
    }

    fn rehouse(&mut self, colour: Colour, dice: &mut Dice) {
        let position = self.position();
        let empty = position.empty_points();
        let draws = (0..REHOUSING_TRIES).filter_map(|_| empty.get(dice.below(empty.len())));
        let home = draws.copied().find(|point| {
            let forecast = position.forecast(*point, colour);
            forecast.breathes && !forecast.captures
        });
        if let Some(point) = home {
            self.position_mut().place(point, colour);
        }
    }

    /// Takes off unseen stones until every chain has a liberty, where that can be done.
    fn give_air(&mut self, seen: &Belief) {
        for stone in self.without_liberty().iter() {
            if self.position().at(stone).is_some() && !self.position().has_liberty(stone) {
                let chain: PointSet = self.position().chain(stone).collect();
                let near = &self.board().around(&chain) | &chain;
                if let Some(point) = near.iter().find(|point| !seen.stones.contains_key(point)) {
                    self.position_mut().set(point, None);
                    self.lane_mut().take_mark(point);
                }
            }
        }
    }
}
