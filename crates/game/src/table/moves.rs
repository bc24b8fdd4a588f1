//! The pipeline of a move: place, effects, captures, suicide, aftermath, veto, ko.

use henka_board::{Point, PointSet};
use henka_stones::{Colour, scramble};
use smallvec::SmallVec;

use super::Table;
use crate::event::Edit;
use crate::refusal::Flow;
use crate::stack::Ko;
use crate::{Call, Event, Halt, Hook, Mark, Notice, Seat};

/// Stones lifted and stones placed, judged as one.
#[derive(Debug, Clone)]
pub struct Move {
    /// The board, from 0.
    pub board: usize,
    /// The colour as whose move it is judged.
    pub colour: Colour,
    /// The stones that it places.
    pub stones: SmallVec<[(Point, Colour); 2]>,
    /// The stones that it first picks up. A mark on them goes to the first stone placed.
    pub lifted: PointSet,
    /// The stones that it takes as prisoners, whatever their liberties.
    pub taken: PointSet,
    /// The mark that its stones carry.
    pub mark: Option<Mark>,
    /// Whether, if it is illegal, the move is lost and not refused.
    pub or_skip: bool,
}

impl Table {
    /// The move that puts stones of the colour to move on these points.
    pub fn move_at(&self, points: impl IntoIterator<Item = Point>) -> Move {
        let colour = self.lane().turn.to_move;
        Move {
            board: self.context.board,
            colour,
            stones: points.into_iter().map(|point| (point, colour)).collect(),
            lifted: PointSet::new(),
            taken: PointSet::new(),
            mark: None,
            or_skip: false,
        }
    }

    /// A mark of the running rule's.
    pub fn new_mark(&self, name: &str) -> Mark {
        Mark { name: name.into(), immortal: false, rule: self.layer().id }
    }

    pub(super) fn make(&mut self, planned: Move) -> Flow {
        self.context.board = planned.board;
        let landing = self.aim(planned)?;
        if !landing.or_skip {
            return self.judge(&landing);
        }
        let (snapshot, open) = (self.snapshot(), self.playable()?);
        let verdict = match landing.stones.iter().find(|(point, _)| !open.contains(*point)) {
            Some((point, _)) => Err(Halt::Occupied(*point)),
            None => self.judge(&landing),
        };
        match verdict {
            Err(halt) if !halt.is_fault() && !matches!(halt, Halt::Unforeseeable) => {
                self.restore(snapshot);
                self.lose_move()
            }
            other => other,
        }
    }

    fn aim(&mut self, planned: Move) -> Flow<Move> {
        if self.stack.having(Hook::Place).is_empty() {
            return Ok(planned);
        }
        self.work.landing = Some(planned.clone());
        self.call_each(Call::Plain(Hook::Place))?;
        Ok(self.work.landing.take().unwrap_or(planned))
    }

    pub(super) fn judge(&mut self, landing: &Move) -> Flow {
        let (before, previous) = (self.position().hash(), self.lane().previous);
        self.begin_move(landing.colour, false);
        self.land(landing, &[])?;
        self.resolve_captures()?;
        self.resolve_suicide()?;
        self.call_each(Call::Plain(Hook::Aftermath))?;
        self.call_each(Call::Plain(Hook::Veto))?;
        let (ko, after) = (self.stack.mechanics.ko, self.position().hash());
        let repeats = |table: &Self, next| table.repeats(after, previous, next);
        if ko != Ko::None && after == before
            || ko != Ko::Situational && repeats(self, landing.colour)
        {
            return Err(Halt::Ko);
        }
        let again = self.conclude_move()?;
        // Only now is it known who moves next. An extra move comes as if the opponent had passed.
        let to_move = self.lane().turn.to_move;
        let next = if again { self.opponent(to_move) } else { to_move };
        if ko == Ko::Situational && repeats(self, next) {
            return Err(Halt::Ko);
        }
        if again {
            self.history.insert(self.ko_key(after, next));
            self.lane_mut().previous = Some(after);
        }
        self.tell_move()
    }

    /// One round of sealed choices: the stones go down together, and nothing refuses them.
    pub(super) fn make_together(&mut self, round: &[(Seat, Colour, Option<Point>)]) -> Flow {
        let stones = round.iter().filter_map(|&(_, colour, point)| Some((point?, colour)));
        let landing = Move { stones: stones.collect(), ..self.move_at([]) };
        self.lane_mut().turn.forget_passes();
        self.begin_move(landing.colour, landing.stones.is_empty());
        self.land(&landing, round)?;
        for &(seat, colour, point) in round {
            self.lane_mut().turn.count_move(colour);
            self.state.moves += 1;
            if point.is_none() {
                self.note_pass(colour, Some(seat));
            }
        }
        if !landing.stones.is_empty() {
            self.lane_mut().turn.forget_passes();
            self.work.together = true;
            self.resolve_captures()?;
            self.call_each(Call::Plain(Hook::Aftermath))?;
            self.work.together = false;
        }
        self.call_each(Call::Plain(Hook::AfterMove))?;
        let lane = self.lane_mut();
        (lane.due, lane.turn.turns) = (true, lane.turn.turns + 1);
        self.tell_move()
    }

    /// The position that a move begins from is one that has stood.
    #[inline]
    pub(super) fn begin_move(&mut self, colour: Colour, is_pass: bool) {
        self.note_position();
        let (hash, changes) = (self.position().hash(), self.position().changes().len());
        (self.work.move_start, self.work.playable) = (changes, None);
        let lane = self.lane_mut();
        lane.previous = Some(hash);
        lane.last.begin(colour, is_pass);
        if !is_pass {
            lane.turn.forget_passes();
        }
        if self.telling {
            self.forget_last_move();
        }
        if self.positions.len() > 1 {
            self.begin_move_on_annexes(colour, is_pass);
        }
    }

    #[inline(always)]
    pub(super) fn note_position(&mut self) {
        if matches!(self.stack.mechanics.ko, Ko::Positional | Ko::Situational) {
            self.history.insert(self.ko_key(self.position().hash(), self.lane().turn.to_move));
        }
    }

    #[inline(always)]
    fn ko_key(&self, hash: u64, to_move: Colour) -> u64 {
        let key = hash ^ self.lane().epoch;
        match self.stack.mechanics.ko {
            Ko::Situational => key ^ scramble(u64::MAX - to_move as u64),
            _ => key,
        }
    }

    /// Whether the ko rule bars a position. `previous` stood before the previous move.
    #[inline(always)]
    pub(super) fn repeats(&self, hash: u64, previous: Option<u64>, to_move: Colour) -> bool {
        match self.stack.mechanics.ko {
            Ko::None => false,
            Ko::Simple => previous == Some(hash),
            Ko::Positional | Ko::Situational => self.history.contains(self.ko_key(hash, to_move)),
        }
    }

    pub(super) fn land(&mut self, landing: &Move, round: &[(Seat, Colour, Option<Point>)]) -> Flow {
        let lifted = match landing.lifted.is_empty() {
            true => Vec::new(),
            false => self.position().iter().filter(|it| landing.lifted.contains(it.0)).collect(),
        };
        if !lifted.is_empty() {
            self.position_mut().remove(&landing.lifted);
            self.lane_mut().last.travelled = true;
        }
        let carried: Vec<Mark> =
            lifted.iter().filter_map(|it| self.lane_mut().take_mark(it.0)).collect();
        let mut carried = carried.into_iter();
        for &(point, colour) in &landing.stones {
            if self.position().at(point).is_some() {
                return Err(Halt::Occupied(point));
            }
            self.position_mut().place(point, colour);
            let lane = self.lane_mut();
            lane.last.played.insert(point);
            lane.marks
                .extend(landing.mark.clone().or_else(|| carried.next()).map(|mark| (point, mark)));
        }
        if self.telling {
            self.tell_landing(landing, &lifted, round);
        }
        if !landing.taken.is_empty() {
            let protected = self.position().chains_at(&self.immortal());
            self.take_off(&(&landing.taken - &protected), true);
        }
        match landing.stones.is_empty() && !round.is_empty() {
            true => Ok(()),
            false => self.call_each(Call::Plain(Hook::Effects)),
        }
    }

    fn tell_landing(
        &mut self,
        landing: &Move,
        lifted: &[(Point, Colour)],
        round: &[(Seat, Colour, Option<Point>)],
    ) {
        let to_move = self.lane().turn.to_move;
        for owner in Colour::ALL {
            let of_owner = |stones: &[(Point, Colour)]| -> Vec<Point> {
                stones.iter().filter(|it| it.1 == owner).map(|it| it.0).collect()
            };
            let (points, gone) = (of_owner(&landing.stones), of_owner(lifted));
            if points.is_empty() && gone.is_empty() {
                continue;
            }
            let sealer = round.iter().find(|it| it.1 == owner);
            let (seat, colour) =
                sealer.map_or((self.holder(to_move), to_move), |it| (Some(it.0), it.1));
            let from = gone.iter().map(|at| self.board().name(*at)).collect::<Vec<_>>().join(" ");
            let template = match (gone.is_empty(), points.is_empty()) {
                (true, _) if owner == colour => "{who} plays {points}".into(),
                (true, _) => format!("{{who}} plays {{points}} in {owner}").into(),
                (false, true) => format!("{{who}} takes {from} off").into(),
                (false, false) => {
                    std::borrow::Cow::from(format!("{{who}} moves {from} to {{points}}"))
                }
            };
            let come = points.iter().map(|at| (*at, self.lane().mark_at(*at).cloned())).collect();
            let (colour, vague) = (Some(colour), Some("{who} moves".into()));
            let board = Some(self.context.board);
            let event =
                Event { seat, colour, points, vague, board, ..Event::new("moved", template) };
            let edit = Some(Edit { gone, come, is_move: true, ..Edit::of(owner) });
            self.pending.push(Notice { edit, ..Notice::announced(event) });
        }
    }

    /// The chains without a liberty at or beside any point that this move has filled.
    pub(super) fn smothered_by_move(&self, wanted: impl Fn(Colour) -> bool) -> PointSet {
        let (position, mut chains) = (self.position(), PointSet::new());
        let filled = position.changes()[self.work.move_start..].iter().filter(|it| it.placed);
        for change in filled {
            for &stone in self.board().neighbours(change.point).iter().chain([&change.point]) {
                if self.is_smothered(stone)
                    && position.at(stone).is_some_and(&wanted)
                    && !chains.contains(stone)
                {
                    chains.extend(position.chain(stone));
                }
            }
        }
        chains
    }

    pub(super) fn resolve_captures(&mut self) -> Flow {
        match self.stack.owner(Hook::Captures) {
            Some(layer) => drop(self.call(layer, Call::Plain(Hook::Captures))?),
            None => self.capture_plainly(),
        }
        if self.captured().is_empty() {
            return Ok(());
        }
        self.call_each(Call::Plain(Hook::AfterCaptures))
    }

    pub(super) fn capture_plainly(&mut self) {
        let mover = self.mover();
        let smothered = self.smothered_by_move(|colour| colour != mover);
        if !smothered.is_empty() {
            self.take_off(&smothered, true);
        }
    }

    fn resolve_suicide(&mut self) -> Flow {
        let mover = self.mover();
        let own = self.smothered_by_move(|colour| colour == mover);
        if own.is_empty() {
            return Ok(());
        }
        let is_lone = |stone| self.position().chain_size(stone) == 1;
        if !self.stack.mechanics.suicide || own.iter().any(is_lone) {
            return Err(Halt::Suicide);
        }
        self.take_off(&own, true);
        Ok(())
    }
}
