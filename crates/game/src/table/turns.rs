//! What happens between one move and the next.

use henka_board::{Point, PointSet};
use henka_stones::Colour;

use super::commands::MAX_STEPS;
use super::{Move, Table};
use crate::refusal::Flow;
use crate::state::{Lane, Phase};
use crate::{Answer, Audience, Call, Event, Halt, Hook, Notice, Refusal, Seat};

/// Something that a hook has asked for, to be done once it has returned. A number is a board.
#[derive(Debug, Clone)]
pub(super) enum Step {
    Play(Move),
    Together(usize, Vec<(Seat, Colour, Option<Point>)>),
    Pass(usize),
    Skip(usize),
    EndMove(usize),
    EndTurn(usize),
    ForgetPasses(usize),
    Decree { text: String, lenient: bool },
    Repeal(String),
}

fn endless() -> Halt {
    Halt::Misuse(format!("the rules made over {MAX_STEPS} moves without waiting for anybody"))
}

impl Table {
    /// Clears the boards, sets them up and starts every rule.
    pub(super) fn begin_leg(&mut self) -> Flow {
        let (mechanics, rules) = (self.stack.mechanics, self.stack.layers.len());
        if !self.roster().colours.contains(mechanics.first) {
            return Err(Refusal::bad_input(format!("{} does not play", mechanics.first)).into());
        }
        let lane = Lane::new(mechanics.first, mechanics.komi, 0, rules);
        self.state.lanes = self.positions.iter().map(|_| lane.clone()).collect();
        self.positions.iter_mut().for_each(|position| position.remove(&position.occupied()));
        (self.state.phase, self.state.beliefs) = (Phase::Play, None);
        self.state.leg += 1;

        let telling = std::mem::replace(&mut self.telling, false);
        let set_up = self.set_up();
        self.telling = telling;
        set_up?;
        (0..rules).try_for_each(|layer| self.call_per_board(layer, Hook::Start))
    }

    fn set_up(&mut self) -> Flow {
        for board in 0..self.positions.len() {
            self.on_board(board, Self::start_ko_afresh);
        }
        for layer in 0..self.stack.layers.len() {
            if self.stack.layers[layer].decree.is_none() {
                self.call_per_board(layer, Hook::Setup)?;
            }
        }
        for board in 0..self.positions.len() {
            if let Some(stone) = self.on_board(board, |table| table.without_liberty().first()) {
                let name = self.board().name(stone);
                let message = format!("the chain at {name} would begin without a liberty");
                return Err(Refusal::bad_input(message).into());
            }
        }
        Ok(())
    }

    /// The first question on this board whose rule is in force and that somebody can answer.
    #[inline]
    pub(super) fn current_ask(&self) -> Option<usize> {
        self.lane().asks.iter().position(|ask| {
            self.stack.in_force().any(|layer| layer.id == ask.rule)
                && !self.speakers(ask.whom).is_empty()
        })
    }

    /// The seats that the game is waiting for.
    pub(crate) fn awaited(&mut self) -> Audience {
        match self.state.phase {
            Phase::Play => (0..self.positions.len()).fold(Audience::NOBODY, |all, board| {
                all | self.on_board(board, |table| table.awaited_here())
            }),
            Phase::Marking => self.still_playing().without(self.state.agreed),
            Phase::Over => Audience::NOBODY,
        }
    }

    pub(super) fn awaited_here(&self) -> Audience {
        let lane = self.lane();
        match self.current_ask().map(|ask| &lane.asks[ask]) {
            Some(ask) => {
                let answered = ask.sealed.iter().flatten().map(|(seat, _)| *seat).collect();
                self.speakers(ask.whom).without(answered)
            }
            None => self.holder(lane.turn.to_move).filter(|_| lane.ready).into_iter().collect(),
        }
    }

    pub(super) fn still_playing(&self) -> Audience {
        let plays = |colour| self.state.playing.contains(colour);
        self.roster().players().filter(|seat| self.holding(*seat).is_none_or(plays)).collect()
    }

    pub(super) fn run_queue(&mut self) -> Flow {
        for _ in 0..=MAX_STEPS {
            let Some(step) = self.work.queue.pop_front() else { return Ok(()) };
            match step {
                _ if self.state.outcome.is_some() => {}
                Step::Play(planned) => self.make(planned)?,
                Step::Together(board, round) => {
                    self.on_board(board, |it| it.make_together(&round))?
                }
                Step::Pass(board) => self.on_board(board, Self::make_pass)?,
                Step::Skip(board) => self.on_board(board, Self::lose_move)?,
                Step::EndMove(board) => self.on_board(board, Self::spend_move)?,
                Step::EndTurn(board) => self.on_board(board, Self::hand_on),
                Step::ForgetPasses(board) => self.state.lanes[board].turn.forget_passes(),
                Step::Decree { .. } | Step::Repeal(_) if self.probing > 0 => {
                    return Err(Halt::Unforeseeable);
                }
                Step::Decree { text, lenient } => self.enact(&text, lenient)?,
                Step::Repeal(name) => self.strike_down(&name)?,
            }
        }
        Err(endless())
    }

    pub(super) fn make_pass(&mut self) -> Flow {
        let colour = self.lane().turn.to_move;
        self.begin_move(colour, true);
        self.note_pass(colour, self.holder(colour));
        self.conclude_move()?;
        self.tell_move()
    }

    pub(super) fn note_pass(&mut self, colour: Colour, seat: Option<Seat>) {
        let opponent = self.opponent(colour);
        let lane = self.lane_mut();
        lane.last.colour = if lane.last.passed { colour } else { lane.last.colour };
        lane.turn.passed.insert(colour);
        lane.turn.passes += 1;
        lane.pass_stones[opponent] += 1;
        self.announce("passed", "{who} passes", seat, colour);
    }

    pub(super) fn lose_move(&mut self) -> Flow {
        let colour = self.lane().turn.to_move;
        self.announce("skipped", "{who} loses the move", self.holder(colour), colour);
        self.spend_move()
    }

    fn spend_move(&mut self) -> Flow {
        self.begin_move(self.lane().turn.to_move, false);
        self.conclude_move()?;
        self.tell_move()
    }

    fn announce(&mut self, kind: &'static str, text: &'static str, seat: Option<Seat>, by: Colour) {
        if self.telling {
            let (colour, board) = (Some(by), Some(self.context.board));
            self.pending.push(Notice::announced(Event {
                seat,
                colour,
                board,
                ..Event::new(kind, text)
            }));
        }
    }

    pub(super) fn hand_on(&mut self) {
        self.note_position();
        let next = self.opponent(self.lane().turn.to_move);
        self.lane_mut().turn.hand_to(next);
        self.lane_mut().due = true;
    }

    #[inline]
    pub(super) fn count_move(&mut self) {
        self.state.moves += 1;
        let lane = self.lane_mut();
        lane.turn.count_move(lane.turn.to_move);
        lane.turn.moves_this_turn += 1;
        lane.due = true;
    }

    /// Counts a move and passes the turn on, and says whether the mover got an extra one instead.
    pub(super) fn conclude_move(&mut self) -> Flow<bool> {
        self.count_move();
        self.call_each(Call::Plain(Hook::AfterMove))?;
        if std::mem::take(&mut self.work.again)
            && self.state.playing.contains(self.lane().turn.to_move)
        {
            self.lane_mut().turn.moves_this_turn -= 1;
            return Ok(true);
        }
        let answer = match self.stack.owner(Hook::NextColour) {
            Some(layer) => self.call(layer, Call::Plain(Hook::NextColour))?,
            None => Answer::Nothing,
        };
        let next = match answer {
            Answer::Colour(colour) if self.state.playing.contains(colour) => colour,
            Answer::Colour(colour) => self.opponent(colour),
            _ => self.opponent(self.lane().turn.to_move),
        };
        self.lane_mut().turn.hand_to(next);
        Ok(false)
    }

    /// Carries out all that follows from an action, until the game waits for somebody or is over.
    pub(super) fn settle(&mut self) -> Flow {
        self.context.actor = None;
        for _ in 0..MAX_STEPS {
            self.run_queue()?;
            self.work.again = false;
            if self.state.outcome.is_some() {
                return self.finish();
            }
            let by_passes = self.state.lanes.iter().enumerate().all(|(board, lane)| {
                lane.turn.passed.contains_all(self.state.playing) || self.is_annex(board)
            });
            let ending =
                self.state.ending.take().or(by_passes.then_some(self.stack.mechanics.ending));
            self.drop_spent_rules()?;
            match (self.state.phase, ending) {
                (Phase::Play, Some(ending)) => self.stop_play(ending)?,
                (Phase::Marking, _) if self.awaited().is_empty() => self.count()?,
                (Phase::Play, None) if self.prepare_turn()? => {}
                _ => return self.flush(),
            }
        }
        Err(endless())
    }

    /// Lets the rules get ready for the next action, and says whether they set anything off.
    fn prepare_turn(&mut self) -> Flow<bool> {
        for board in 0..self.positions.len() {
            self.context.board = board;
            if !self.is_annex(board) && std::mem::take(&mut self.lane_mut().due) {
                self.call_each(Call::Plain(Hook::BeforeTurn))?;
            }
        }
        if self.is_unsettled() {
            return Ok(true);
        }
        for board in 0..self.positions.len() {
            self.context.board = board;
            let ready =
                self.stack.owner(Hook::Ready).map(|it| self.call(it, Call::Plain(Hook::Ready)));
            self.lane_mut().ready = !matches!(ready.transpose()?, Some(Answer::Flag(false)));
        }
        let to_act = self.awaited();
        if to_act.is_empty() {
            return Err(Halt::Misuse("the rules have left nobody to act".into()));
        }
        if !self.stack.having(Hook::Stuck).is_empty() {
            for seat in to_act.seats() {
                if self.rescue_if_stuck(seat)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn is_unsettled(&self) -> bool {
        !self.work.queue.is_empty()
            || !self.work.retiring.is_empty()
            || self.state.outcome.is_some()
            || self.state.ending.is_some()
    }

    fn rescue_if_stuck(&mut self, seat: Seat) -> Flow<bool> {
        // A broken rule shows itself when the seat acts, and must not undo the action before.
        if self.can_act(seat).unwrap_or(true) {
            return Ok(false);
        }
        let call = Call::About(Hook::Stuck, seat);
        let Some(ask) = self.current_ask().filter(|ask| !self.lane().asks[*ask].wants_move())
        else {
            let playing = self.state.playing;
            self.call_each(call)?;
            return Ok(self.is_unsettled() || self.state.playing != playing);
        };
        let asker = self.stack.index_of(self.lane().asks[ask].rule);
        let Some(asker) = asker.filter(|it| self.stack.layers[*it].rule.has(Hook::Stuck)) else {
            return Ok(false);
        };
        self.call(asker, call)?;
        self.lane_mut().asks.remove(ask);
        Ok(true)
    }

    /// Takes off, as nobody's prisoners, every chain that a change of rules has smothered.
    pub(super) fn sweep(&mut self) {
        let smothered: PointSet = self.without_liberty();
        self.take_off(&smothered, false);
    }
}
