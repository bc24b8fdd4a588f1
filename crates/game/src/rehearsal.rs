//! A copy of a game to play on at speed.

mod exact;

use std::sync::Arc;

use henka_board::{Board, Point, PointSet};
use henka_stones::{Colour, Position};

use crate::refusal::Flow;
use crate::state::Phase;
use crate::verb::VerbId;
use crate::{Action, Audience, Dice, Outcome, Refusal, Roster, Seat, Table};

impl Action {
    /// `play POINT`.
    pub fn play(point: Point) -> Self {
        Self::at(VerbId::PLAY, point)
    }

    /// `pass`.
    pub fn pass() -> Self {
        Self::bare(VerbId::PASS)
    }

    /// Whether its verb is `play`.
    pub fn is_play(&self) -> bool {
        self.verb == VerbId::PLAY
    }

    /// Whether it is `pass`.
    pub fn is_pass(&self) -> bool {
        self.verb == VerbId::PASS
    }

    /// Whether it is `resign`.
    pub fn is_resignation(&self) -> bool {
        self.verb == VerbId::RESIGN
    }

    /// Its verb's place in [`Game::verbs`](crate::Game::verbs).
    pub fn verb_index(&self) -> usize {
        self.verb.index()
    }
}

/// A game under its full rules, in which nobody is told anything and every seat sees the truth.
///
/// An error from any of its methods means that a rule broke down, and has changed nothing.
#[derive(Clone)]
pub struct Simulation {
    table: Table,
}

impl Simulation {
    pub(crate) fn new(mut table: Table) -> Self {
        (table.telling, table.rehearsing, table.state.beliefs) = (false, true, None);
        Self { table }
    }

    #[inline]
    fn run<T>(&mut self, work: impl FnOnce(&mut Table) -> Flow<T>) -> Result<T, Refusal> {
        work(&mut self.table).map_err(|halt| self.table.explain(halt))
    }

    /// Makes all later draws by lot follow another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.table.state.lot = crate::lot::Lot::new(seed);
    }

    /// How many actions a playout may take before it counts as unfinished: 20 for each point
    /// of each board, and 200 more.
    pub fn cap(&self) -> usize {
        20 * self.table.board().len() * self.table.roster().boards() + 200
    }

    /// Who takes part.
    pub fn roster(&self) -> &Roster {
        self.table.roster()
    }

    /// The graph.
    pub fn board(&self) -> &Arc<Board> {
        self.table.board()
    }

    /// The stones on a board, counted from 0.
    #[inline]
    pub fn position(&self, board: usize) -> &Position {
        self.table.position_on(board)
    }

    /// The stones on a board that cannot die.
    pub fn immortal(&mut self, board: usize) -> PointSet {
        self.table.immortal_on(board)
    }

    /// Where the last move on a board put stones.
    pub fn played(&self, board: usize) -> &PointSet {
        &self.table.state.lanes[board].last.played
    }

    /// The colour that a seat holds now.
    pub fn holding(&self, seat: Seat) -> Option<Colour> {
        self.table.holding(seat)
    }

    /// The place in [`Roster::sides`] of the side that a seat plays for now.
    pub fn side_of(&self, seat: Seat) -> Option<usize> {
        self.table.side_of_seat(seat)
    }

    /// The seats that the game is waiting for.
    pub fn to_act(&mut self) -> Audience {
        self.table.awaited()
    }

    /// Whether what a seat says now is kept secret until others have chosen too.
    pub fn is_sealing(&mut self, seat: Seat) -> bool {
        self.table.is_sealing(seat)
    }

    /// Takes back the sealed choices of all seats but this one, so that they choose again.
    pub fn reopen(&mut self, keeper: Seat) {
        self.table.reopen(keeper);
    }

    /// Whether dead stones are taken off by agreement once play has ended.
    pub fn ends_by_agreement(&self) -> bool {
        self.table.ends_by_agreement()
    }

    /// Whether play has ended and the dead stones are being marked.
    #[inline]
    pub fn is_marking(&self) -> bool {
        self.table.state.phase == Phase::Marking
    }

    /// How the game ended.
    #[inline]
    pub fn outcome(&self) -> Option<&Outcome> {
        self.table.state.outcome.as_deref()
    }

    /// The moves made, passes included.
    pub fn moves(&self) -> u32 {
        self.table.state.moves
    }

    /// A hash of the state, the same on every machine. It leaves out the ko history, the lot,
    /// and what is in the sealed choices.
    pub fn hash(&self) -> u64 {
        self.table.state_hash()
    }

    /// The actions on offer to a seat, without `resign` and those that take free text. Any of
    /// them may yet be refused, and a seat to which all are may pass.
    pub fn candidates(&mut self, seat: Seat) -> Result<Vec<Action>, Refusal> {
        self.run(|table| table.candidates(seat))
    }

    /// Makes an action unless it is refused, and says whether it did.
    pub fn act(&mut self, seat: Seat, action: &Action) -> Result<bool, Refusal> {
        self.run(|table| table.try_action(seat, action))
    }

    /// Says `play` on the first proposed point that is not refused, and returns that point.
    pub fn play_first(
        &mut self,
        seat: Seat,
        propose: impl FnMut(&Position) -> Option<Point>,
    ) -> Result<Option<Point>, Refusal> {
        self.run(|table| table.play_first(seat, propose))
    }

    /// The colour to move, if there is one board, it can only play or pass, and no rule runs
    /// between moves.
    #[inline]
    pub fn plain_mover(&self) -> Option<Colour> {
        self.table.plain_mover()
    }

    /// [`play_first`](Self::play_first) for the [plain mover](Self::plain_mover), and quicker.
    #[inline]
    pub fn play_first_plainly(
        &mut self,
        propose: impl FnMut(&Position) -> Option<Point>,
    ) -> Result<Option<Point>, Refusal> {
        match self.plain_mover() {
            Some(_) => self.run(|table| table.play_first_plainly(propose)),
            None => Ok(None),
        }
    }

    /// Plays the [plain mover](Self::plain_mover)'s stone on a wanted point, drawn evenly from the
    /// legal ones, or passes if there is none. An eye is filled only beside a chain in atari.
    #[inline]
    pub fn play_any_plainly(
        &mut self,
        dice: &mut Dice,
        is_wanted: impl Fn(&Position, Point) -> bool,
    ) -> Result<Option<Point>, Refusal> {
        if self.plain_mover().is_none() {
            return Ok(None);
        }
        self.run(|table| {
            match table.play_wanted_stone(dice, |at, point, _| is_wanted(at, point))? {
                None => table.pass_plainly().map(|()| None),
                played => Ok(played),
            }
        })
    }

    /// Makes one action as the `random` bot would, unless the game is over.
    pub fn act_randomly(&mut self, dice: &mut Dice) -> Result<Option<(Seat, Action)>, Refusal> {
        if self.outcome().is_some() {
            return Ok(None);
        }
        self.run(|table| table.act_randomly(dice)).map(Some)
    }

    /// Makes such actions until the game is over or at its cap, and says how many it made.
    pub fn play_out(&mut self, dice: &mut Dice) -> Result<usize, Refusal> {
        let cap = self.cap();
        self.run(|table| table.play_out(dice, cap))
    }

    /// Whether a stone in one's own territory costs a point that a pass would not.
    pub fn charges_for_stones(&self) -> bool {
        self.table.charges_for_stones()
    }

    /// Gives a colour back what so many stones have cost it under territory counting. A playout
    /// fills the board only to settle who owns it, which players would do without a move.
    pub fn refund_stones(&mut self, board: usize, colour: Colour, stones: u32) {
        self.table.refund_stones(board, colour, stones);
    }

    /// Counts the leg under way as it stands. On each board, the chains with a stone in its set
    /// of `dead` are dead.
    pub fn count_leg(&mut self, dead: &[PointSet]) -> Result<(), Refusal> {
        if self.outcome().is_some() {
            return Ok(());
        }
        self.run(|table| table.count_leg(dead))
    }

    /// Ends a game that is at its cap, by counting it and any later legs as they stand.
    pub fn count_game(&mut self) -> Result<(), Refusal> {
        self.run(Table::count_game)
    }

    /// An action as a line of a record: `black play D4`.
    pub fn line(&self, seat: Seat, action: &Action) -> String {
        format!("{} {}", self.table.roster().name(seat), self.table.stack.action_text(action))
    }
}
