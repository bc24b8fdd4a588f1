//! What a rule can do to the course of a game.

use std::sync::Arc;

use henka_stones::Colour;

use super::turns::Step;
use super::{Move, Party, Table};
use crate::refusal::Flow;
use crate::state::{Ask, Ending};
use crate::verb::VerbId;
use crate::{Action, Halt, Hook, Seat};

/// The most moves and decrees that one action can set off, and the most questions that can wait.
pub(super) const MAX_STEPS: usize = 200;
/// The most prisoners that a rule can give a colour, which leaves room for any game's captures.
const MAX_PRISONERS: u32 = 1_000_000_000;

impl Table {
    /// Keeps hooks that only ask or only tell from changing the game.
    pub(super) fn may_change(&self) -> Flow {
        match self.hook().only_asks() || self.hook().only_tells() {
            true => Err(Halt::Misuse("this hook can look at the game, but not change it".into())),
            false => Ok(()),
        }
    }

    fn queue(&mut self, step: Step) -> Flow {
        self.may_change()?;
        if self.is_annex(self.context.board)
            && !matches!(step, Step::Decree { .. } | Step::Repeal(_))
        {
            return Err(Halt::Misuse(
                "nobody sits at that board, so it has no moves; try `put`".into(),
            ));
        }
        if self.work.queue.len() == MAX_STEPS {
            return Err(Halt::Misuse(format!("one action can make at most {MAX_STEPS} moves")));
        }
        self.work.queue.push_back(step);
        Ok(())
    }

    /// Makes a move once the running hook has returned. Its ticket reaches it until then.
    pub fn play(&mut self, next: Move) -> Flow<usize> {
        self.queue(Step::Play(next))?;
        Ok(self.work.queue.len() - 1)
    }

    /// A move that is still waiting: by its ticket, or without one, the move about to land.
    pub fn waiting_move(&mut self, ticket: Option<usize>) -> Flow<&mut Move> {
        let waiting = match ticket.map(|ticket| self.work.queue.get_mut(ticket)) {
            None => self.work.landing.as_mut(),
            Some(Some(Step::Play(waiting))) => Some(waiting),
            Some(_) => None,
        };
        waiting.ok_or_else(|| Halt::Misuse("that move has been made already".into()))
    }

    /// Makes sealed stones and passes as one move, which nothing can refuse.
    pub fn play_together(&mut self, choices: &[(Seat, Action)]) -> Flow {
        let mut round = Vec::new();
        for (seat, action) in choices {
            match self.holding(*seat) {
                Some(colour) if matches!(action.verb, VerbId::PLAY | VerbId::PASS) => {
                    round.push((*seat, colour, action.point()));
                }
                _ => return Err(Halt::Misuse("only `play` and `pass` can go together".into())),
            }
        }
        self.queue(Step::Together(self.context.board, round))
    }

    /// Passes for the colour to move.
    pub fn pass(&mut self) -> Flow {
        self.queue(Step::Pass(self.context.board))
    }

    /// Uses up the move of the colour to move, without counting as a pass.
    pub fn skip(&mut self) -> Flow {
        self.queue(Step::Skip(self.context.board))
    }

    /// The same, for a verb that has had its effect: nobody is told that the move is lost.
    pub fn end_move(&mut self) -> Flow {
        self.queue(Step::EndMove(self.context.board))
    }

    /// Hands the turn to the next colour without a move.
    pub fn end_turn(&mut self) -> Flow {
        self.queue(Step::EndTurn(self.context.board))
    }

    /// Gives the mover one extra move after the one under way or waiting.
    pub fn move_again(&mut self) -> Flow {
        self.may_change()?;
        self.work.again = true;
        Ok(())
    }

    /// Keeps the passes so far from helping to end play, and any that is waiting to be made.
    pub fn forget_passes(&mut self) -> Flow {
        self.may_change()?;
        if !self.work.queue.is_empty() && !self.hook().follows_move() {
            return self.queue(Step::ForgetPasses(self.context.board));
        }
        self.lane_mut().turn.forget_passes();
        Ok(())
    }

    /// Brings a rule into force: `RULE [KEY=VALUE …]`. If `lenient`, a refusal is only reported.
    pub fn decree(&mut self, text: &str, lenient: bool) -> Flow {
        self.queue(Step::Decree { text: text.to_owned(), lenient })
    }

    /// Takes a decreed rule out of force.
    pub fn repeal(&mut self, name: &str) -> Flow {
        self.queue(Step::Repeal(name.to_owned()))
    }

    /// Takes the running rule out of force when the action is done.
    pub fn retire(&mut self) -> Flow {
        self.may_change()?;
        self.work.retiring.push(self.layer().family);
        Ok(())
    }

    /// Makes it a colour's move.
    pub fn set_to_move(&mut self, colour: Colour) -> Flow {
        self.may_change()?;
        self.check_plays(colour)?;
        self.lane_mut().turn.to_move = colour;
        Ok(())
    }

    pub(super) fn check_plays(&self, colour: Colour) -> Flow {
        match self.roster().colours.contains(colour) {
            true => Ok(()),
            false => Err(Halt::Misuse(format!("{colour} does not play in this game"))),
        }
    }

    /// Makes a seat the only one at its board to hold a colour.
    pub fn give(&mut self, colour: Colour, seat: Seat) -> Flow {
        self.may_change()?;
        self.check_plays(colour)?;
        let roster = &self.stack.roster;
        if roster.spec(seat).official {
            return Err(Halt::Misuse("an official cannot hold a colour".into()));
        }
        for (held, other) in self.state.holding.iter_mut().zip(&roster.seats) {
            held.take_if(|held| *held == colour && other.board == roster.spec(seat).board);
        }
        self.state.holding[seat.index()] = Some(colour);
        Ok(())
    }

    /// Waits for an answer before the next move: from any one of a party, or if `sealed`, from
    /// each of them in secret.
    pub fn ask(&mut self, whom: Party, phase: &str, sealed: bool) -> Flow {
        self.may_change()?;
        if matches!(phase, "marking" | "over") {
            return Err(Halt::Misuse(format!("the phase `{phase}` is the referee's own")));
        }
        if self.lane().asks.len() == MAX_STEPS {
            return Err(Halt::Misuse(format!("at most {MAX_STEPS} questions can wait")));
        }
        if self.is_annex(self.context.board) {
            return Ok(());
        }
        let (rule, phase) = (self.layer().id, Arc::from(phase));
        self.lane_mut().asks.push(Ask { rule, whom, phase, sealed: sealed.then(Vec::new) });
        Ok(())
    }

    /// Sets what White is given.
    pub fn set_komi(&mut self, komi: f64) -> Flow {
        self.may_change()?;
        self.lane_mut().komi = komi;
        Ok(())
    }

    /// Adds to a colour's score.
    pub fn award(&mut self, colour: Colour, points: f64) -> Flow {
        self.may_change()?;
        self.lane_mut().awards[colour] += points;
        Ok(())
    }

    /// Adds to the prisoners that a colour holds, or takes some away, down to none.
    pub fn add_prisoners(&mut self, colour: Colour, count: i32) -> Flow {
        self.may_change()?;
        let held = &mut self.lane_mut().prisoners[colour];
        *held = held.saturating_add_signed(count).min(MAX_PRISONERS);
        Ok(())
    }

    /// Ends play as two passes would, or if `at_once`, by a count with every stone alive.
    pub fn end_play(&mut self, at_once: bool) -> Flow {
        self.may_change()?;
        self.state.ending = Some(if at_once { Ending::AsIs } else { self.stack.mechanics.ending });
        Ok(())
    }

    /// After a count, carries the scores forward and plays again from the start.
    pub fn play_another_leg(&mut self) -> Flow {
        if self.hook() != Hook::Outcome {
            return Err(Halt::Misuse("another leg can begin only in `outcome`".into()));
        }
        self.work.restart = true;
        Ok(())
    }

    /// Draws a number under `count` by lot.
    pub fn lot(&mut self, count: usize) -> Flow<usize> {
        self.may_change()?;
        if self.probing > 0 {
            return Err(Halt::Unforeseeable);
        }
        Ok(self.state.lot.below(count))
    }

    /// Adds a hash to the ko history, for the running rule to look up later.
    pub fn remember(&mut self, hash: u64) -> Flow {
        self.may_change()?;
        self.history.insert(self.rule_key(hash));
        Ok(())
    }
}
