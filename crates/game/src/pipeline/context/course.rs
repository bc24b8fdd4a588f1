//! What a rule can do to the course of a game.

use henka_board::Point;
use henka_stones::Colour;

use super::Context;
use crate::pipeline::agenda::{MAX_STEPS, Request};
use crate::pipeline::{Move, ending, referee};
use crate::refusal::{Flow, misuse};
use crate::state::{Ask, Ending};
use crate::{Action, Halt, Hook, Party, Phase, Seat, VerbId};

/// The most prisoners that a rule can give a colour, which leaves room for any game's captures.
const MAX_PRISONERS: u32 = 1_000_000_000;

impl Context<'_> {
    #[inline]
    fn queue(&mut self, request: Request) -> Flow {
        self.may_change()?;
        let is_for_a_board = !matches!(request, Request::Decree { .. } | Request::Repeal(_));
        if is_for_a_board && self.roster().is_annex(self.board) {
            return misuse("nobody sits at that board, so it has no moves; try `put`");
        }
        if self.game.agenda.queue.len() == MAX_STEPS {
            return misuse(format!("one action can make at most {MAX_STEPS} moves"));
        }
        self.game.agenda.queue.push_back(request);
        Ok(())
    }

    /// The move that puts stones of the colour to move on these points.
    #[inline]
    pub fn move_at(&self, points: impl IntoIterator<Item = Point>) -> Move {
        Move::new(self.board, self.here().progress.turn.to_move, points)
    }

    /// Makes a move once the running hook has returned. Its ticket reaches it until then.
    #[inline]
    pub fn play(&mut self, next: Move) -> Flow<usize> {
        self.queue(Request::Play(next))?;
        Ok(self.game.agenda.queue.len() - 1)
    }

    /// A move that is still waiting: by its ticket, or without one, the move about to land.
    #[inline]
    pub fn waiting_move(&mut self, ticket: Option<usize>) -> Flow<&mut Move> {
        let agenda = &mut self.game.agenda;
        let waiting = match ticket.map(|ticket| agenda.queue.get_mut(ticket)) {
            None => agenda.landing.as_mut(),
            Some(Some(Request::Play(waiting))) => Some(waiting),
            Some(_) => None,
        };
        waiting.ok_or_else(|| Halt::Misuse("that move has been made already".into()))
    }

    /// Makes sealed stones and passes as one move, which nothing can refuse. Stones on one point
    /// become one stone of all their colours.
    pub fn play_together(&mut self, choices: &[(Seat, Action)]) -> Flow {
        let sealed = |(seat, action): &(Seat, Action)| match self.holding(*seat) {
            Some(colour) if matches!(action.verb, VerbId::PLAY | VerbId::PASS) => {
                Ok((*seat, colour, action.point()))
            }
            _ => misuse("only `play` and `pass` can go together"),
        };
        let round = choices.iter().map(sealed).collect::<Flow<_>>()?;
        self.queue(Request::Together(self.board, round))
    }

    /// Passes for the colour to move.
    pub fn pass(&mut self) -> Flow {
        self.queue(Request::Pass(self.board))
    }

    /// Uses up the move of the colour to move, without counting as a pass.
    pub fn skip(&mut self) -> Flow {
        self.queue(Request::Skip(self.board, None))
    }

    /// The same, and everybody is told why.
    pub fn skip_because(&mut self, why: &str) -> Flow {
        self.queue(Request::Skip(self.board, Some(why.to_owned())))
    }

    /// The same, for a verb that has had its effect: nobody is told that the move is lost.
    pub fn end_move(&mut self) -> Flow {
        self.queue(Request::EndMove(self.board))
    }

    /// Hands the turn to the next colour without a move.
    pub fn end_turn(&mut self) -> Flow {
        self.queue(Request::EndTurn(self.board))
    }

    /// Gives the mover one extra move after the one under way or waiting.
    pub fn move_again(&mut self) -> Flow {
        self.may_change().map(|()| self.game.agenda.moves_again = true)
    }

    /// Keeps the passes so far from helping to end play, and any that is waiting to be made.
    pub fn forget_passes(&mut self) -> Flow {
        self.may_change()?;
        if !self.game.agenda.queue.is_empty() && !self.hook.follows_move() {
            return self.queue(Request::ForgetPasses(self.board));
        }
        self.game.state.progress_mut(self.board).turn.forget_passes();
        Ok(())
    }

    /// Brings a rule into force: `RULE [KEY=VALUE …]`. If `lenient`, a refusal is only reported.
    pub fn decree(&mut self, text: &str, lenient: bool) -> Flow {
        self.queue(Request::Decree { text: text.to_owned(), lenient })
    }

    /// Takes a decreed rule out of force.
    pub fn repeal(&mut self, name: &str) -> Flow {
        self.queue(Request::Repeal(name.to_owned()))
    }

    /// Takes the running rule out of force when the action is done.
    pub fn retire(&mut self) -> Flow {
        let family = self.layer().family;
        self.may_change().map(|()| self.game.agenda.retiring.push(family))
    }

    /// Makes it a colour's move.
    pub fn set_to_move(&mut self, colour: Colour) -> Flow {
        self.may_change()?;
        self.check_plays(colour)?;
        self.game.state.progress_mut(self.board).turn.to_move = colour;
        Ok(())
    }

    fn check_plays(&self, colour: Colour) -> Flow {
        match self.roster().colours().contains(colour) {
            true => Ok(()),
            false => misuse(format!("{colour} does not play in this game")),
        }
    }

    /// Makes a seat the only one at its board to hold a colour.
    pub fn give(&mut self, colour: Colour, seat: Seat) -> Flow {
        self.may_change()?;
        self.check_plays(colour)?;
        if self.roster().spec(seat).official {
            return misuse("an official cannot hold a colour");
        }
        self.game.state.give(colour, seat);
        Ok(())
    }

    /// Waits for an answer before the next move: from any one of a party, or if `sealed`, from each
    /// of them in secret.
    pub fn ask(&mut self, whom: Party, phase: &str, sealed: bool) -> Flow {
        self.may_change()?;
        let phase = match phase {
            "marking" | "over" => {
                return misuse(format!("the phase `{phase}` is the referee's own"));
            }
            "play" => Phase::Play,
            word => Phase::Asked(word.into()),
        };
        if self.here().asks.len() == MAX_STEPS {
            return misuse(format!("at most {MAX_STEPS} questions can wait"));
        }
        if !self.roster().is_annex(self.board) {
            let (rule, is_suspended) = (self.layer().id, !self.layer().in_force);
            let ask = Ask { rule, is_suspended, whom, phase, sealed: sealed.then(Vec::new) };
            self.game.state.ask(self.board, ask);
        }
        Ok(())
    }

    /// Sets what White is given.
    pub fn set_komi(&mut self, komi: f64) -> Flow {
        self.may_change().map(|()| self.game.state.ledger_mut(self.board).komi = komi)
    }

    /// Adds to a colour's score.
    pub fn award(&mut self, colour: Colour, points: f64) -> Flow {
        self.may_change().map(|()| self.game.state.ledger_mut(self.board).awards[colour] += points)
    }

    /// Adds to the prisoners that a colour holds, or takes some away, down to none.
    pub fn add_prisoners(&mut self, colour: Colour, count: i32) -> Flow {
        self.add_prisoners_on_part(colour, count, 0)
    }

    /// The same for those that it has taken on one [part](henka_board::Board::parts) of the graph.
    pub fn add_prisoners_on_part(&mut self, colour: Colour, count: i32, part: usize) -> Flow {
        self.may_change()?;
        let add = |held: &mut u32| *held = held.saturating_add_signed(count).min(MAX_PRISONERS);
        add(&mut self.game.state.progress_mut(self.board).prisoners[colour]);
        if let Some(later) = part.checked_sub(1) {
            let parts = &mut self.game.state.markings_mut(self.board).prisoners_by_part;
            parts.get_mut(later).into_iter().for_each(|prisoners| add(&mut prisoners[colour]));
        }
        Ok(())
    }

    /// Ends the game. With nobody in `winners` it is drawn, or just stopped.
    pub fn win(&mut self, winners: Party, reason: &str) -> Flow {
        self.may_change().map(|()| ending::win(&mut self.game.state, self.board, winners, reason))
    }

    /// Takes a party out of the game, which goes on if two sides are left.
    pub fn lose(&mut self, losers: Party, reason: &str) -> Flow {
        self.may_change()?;
        let moving_at = self.hook.follows_move().then_some(self.board);
        ending::drop_out(self.game, self.board, losers, reason, moving_at)
    }

    /// Ends play as two passes would, or if `at_once`, by a count with every stone alive.
    pub fn end_play(&mut self, at_once: bool) -> Flow {
        let ending = if at_once { Ending::AsIs } else { self.game.plan.ending };
        self.may_change().map(|()| self.game.state.course.ending = Some(ending))
    }

    /// After a count, carries the scores forward and plays again from the start.
    pub fn play_another_leg(&mut self) -> Flow {
        self.only_in(Hook::Outcome, "another leg can begin only in `outcome`")?;
        self.game.agenda.plays_another_leg = true;
        Ok(())
    }

    /// In `setup`, brings a board to where an earlier game stood after so many moves, with its
    /// prisoners and its ko history. The game is given in the referee's verbs.
    pub fn replay(&mut self, lines: &[String], moves: u32) -> Flow {
        self.only_in(Hook::Setup, "an earlier game can be replayed only in `setup`")?;
        referee::replay(self.game, self.board, lines, moves)
    }

    /// Draws a number under `count` by lot.
    #[inline]
    pub fn lot(&mut self, count: usize) -> Flow<usize> {
        self.may_change()?;
        match self.game.listener.probe_depth() {
            0 => Ok(self.game.state.course.lot.below(count)),
            _ => Err(Halt::Unforeseeable),
        }
    }

    /// Adds a hash to the ko history, for the running rule to look up later.
    pub fn remember(&mut self, hash: u64) -> Flow {
        let key = self.rule_key(hash);
        self.may_change().map(|()| self.game.state.history.insert(key))
    }
}
