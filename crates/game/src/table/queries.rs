//! What a rule can ask. Each answer is about the current board.

use std::sync::Arc;

use henka_board::{Board, Point, PointSet};
use henka_score::{Count, Method};
use henka_stones::{Colour, Colours, Position, scramble};

use super::{Party, Table};
use crate::stack::Since;
use crate::state::Phase;
use crate::{Audience, Hook, Options, Roster, Seat, Turn};

impl Table {
    /// The graph.
    #[inline]
    pub fn board(&self) -> &Arc<Board> {
        &self.stack.board
    }

    /// Which board is the current one, from 0.
    #[inline]
    pub fn board_index(&self) -> usize {
        self.context.board
    }

    /// The stones.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.positions[self.context.board]
    }

    /// The stones as they stood before the move under way.
    pub fn position_before(&self) -> Position {
        let mut before = self.position().clone();
        before.roll_back(self.work.move_start.min(before.changes().len()));
        before
    }

    /// Who takes part.
    pub fn roster(&self) -> &Roster {
        &self.stack.roster
    }

    /// The options, as the running rule sees them.
    pub fn options(&self) -> &Options {
        &self.layer().options
    }

    /// The hook that is running.
    pub fn hook(&self) -> Hook {
        self.context.hook
    }

    /// `play`, `marking`, `over`, or the phase of the question that a rule has asked.
    pub fn phase(&self) -> &str {
        match self.state.phase {
            Phase::Play => self.current_ask().map_or("play", |ask| &self.lane().asks[ask].phase),
            Phase::Marking => "marking",
            Phase::Over => "over",
        }
    }

    /// Which leg of the match this is, from 1.
    pub fn leg(&self) -> u32 {
        self.state.leg
    }

    /// The order of turns. A decreed rule counts moves and turns from its decree.
    pub fn turn(&self) -> Turn {
        let board = self.seated_board();
        let (mut turn, since) = (self.state.lanes[board].turn, self.since(board));
        turn.moves = turn.moves.saturating_sub(since.moves);
        turn.turns = turn.turns.saturating_sub(since.turns);
        turn
    }

    /// Whether this is a copy that is played on at speed, and no real game.
    #[inline]
    pub fn is_rehearsal(&self) -> bool {
        self.rehearsing
    }

    /// How many stones a colour has taken. A decreed rule counts from its decree.
    pub fn prisoners(&self, colour: Colour) -> u32 {
        self.lane().prisoners[colour]
            .saturating_sub(self.since(self.context.board).prisoners[colour])
    }

    fn since(&self, board: usize) -> Since {
        let decree = self.layer().decree.as_ref();
        decree.map_or_else(Since::default, |decree| decree.since[board])
    }

    /// The colours that are still in the game.
    pub fn playing(&self) -> Colours {
        self.state.playing
    }

    /// The colour that moves after this one.
    #[inline]
    pub fn opponent(&self, colour: Colour) -> Colour {
        self.state.playing.after(colour)
    }

    /// The colour as whose move the one under way, or else the last, is judged.
    pub fn mover(&self) -> Colour {
        self.lane().last.colour
    }

    /// Whether that move is a pass.
    pub fn passed(&self) -> bool {
        self.lane().last.passed
    }

    /// Where that move put stones.
    pub fn played(&self) -> &PointSet {
        &self.lane().last.played
    }

    /// Whether it took its stones from elsewhere on the board.
    pub fn travelled(&self) -> bool {
        self.lane().last.travelled
    }

    /// The stones that it has captured.
    pub fn captured(&self) -> &[(Point, Colour)] {
        &self.lane().last.captured
    }

    /// The stones that carry a mark of this name.
    pub fn marked(&self, name: &str) -> PointSet {
        self.lane().marks.iter().filter(|it| &*it.1.name == name).map(|it| it.0).collect()
    }

    /// How many marks the stones carry in all.
    pub fn mark_count(&self) -> usize {
        self.lane().marks.len()
    }

    pub(super) fn immortal(&self) -> PointSet {
        self.lane().marks.iter().filter(|it| it.1.immortal).map(|it| it.0).collect()
    }

    /// What White is given.
    pub fn komi(&self) -> f64 {
        self.lane().komi
    }

    /// The points that rules have awarded to a colour.
    pub fn awarded(&self, colour: Colour) -> f64 {
        self.lane().awards[colour]
    }

    /// Areas and groups, with every stone on the board alive.
    pub fn areas(&self) -> Count {
        henka_score::count(self.position(), &PointSet::new(), &self.immortal(), Method::Area)
    }

    /// The stones that are marked as dead.
    pub fn dead(&self) -> &PointSet {
        &self.lane().dead
    }

    /// A colour's score on this board as it stands, or as it has been counted, with its awards.
    pub fn score_so_far(&self, colour: Colour) -> f64 {
        let counted = self.work.counted.get(self.context.board).copied();
        counted.unwrap_or_else(|| self.board_scores())[colour] + self.awarded(colour)
    }

    /// A hash of the stones on all boards.
    pub fn fingerprint(&self) -> u64 {
        self.positions.iter().fold(0, |hash, position| scramble(hash ^ position.hash()))
    }

    /// Whether the running rule has remembered this hash since the ko history began.
    pub fn has_seen(&self, hash: u64) -> bool {
        self.history.contains(self.rule_key(hash))
    }

    pub(super) fn rule_key(&self, hash: u64) -> u64 {
        scramble(scramble(hash ^ self.state.lanes[0].epoch) ^ self.context.layer as u64)
    }

    /// The colour that a seat holds now.
    pub fn holding(&self, seat: Seat) -> Option<Colour> {
        self.state.holding[seat.index()]
    }

    /// The seats whose stones of a colour are on this board.
    fn owners(&self, colour: Colour) -> impl Iterator<Item = Seat> {
        self.holders(colour, self.seated_board())
    }

    /// The seats at a board that hold a colour.
    fn holders(&self, colour: Colour, board: usize) -> impl Iterator<Item = Seat> {
        let here = move |seat: &Seat| self.roster().spec(*seat).board == board;
        self.roster().seats().filter(move |seat| self.holding(*seat) == Some(colour)).filter(here)
    }

    /// The seat that makes a colour's next move. Seats that share a colour take turns.
    pub fn holder(&self, colour: Colour) -> Option<Seat> {
        let moves = self.lane().turn.moves_by[colour] as usize;
        let holders = || self.holders(colour, self.context.board);
        holders().nth(moves.checked_rem(holders().count())?)
    }

    /// A party with each colour standing for all who hold it.
    pub fn audience(&self, party: Party) -> Audience {
        party.seats | party.colours.iter().flat_map(|colour| self.owners(colour)).collect()
    }

    /// A party with each colour standing for the seat that makes its next move.
    pub(super) fn speakers(&self, party: Party) -> Audience {
        let playing = party.colours.iter().filter(|colour| self.state.playing.contains(*colour));
        party.seats | playing.filter_map(|colour| self.holder(colour)).collect()
    }

    /// The place in the list of sides of the one that a seat plays for now.
    pub fn side_of_seat(&self, seat: Seat) -> Option<usize> {
        match &self.roster().spec(seat).side {
            Some(side) => self.roster().sides.iter().position(|name| name == side),
            None => self.holding(seat).map(|colour| colour as usize),
        }
    }

    pub(super) fn side_of_colour(&self, colour: Colour) -> Option<usize> {
        match self.roster().named_sides {
            true => self.side_of_seat(self.owners(colour).next()?),
            false => self.roster().colours.contains(colour).then_some(colour as usize),
        }
    }
}
