//! What a rule can ask.

use std::sync::Arc;

use henka_board::{Board, Point, PointSet};
use henka_score::{Count, Method};
use henka_stones::{Colour, Colours, Position, scramble};

use super::Context;
use crate::pipeline::{Move, foresight};
use crate::refusal::Flow;
use crate::state::Since;
use crate::{Action, Audience, Hook, Party, Phase, Roster, Seat, Turn};

impl Context<'_> {
    /// The graph.
    #[inline(always)]
    pub fn board(&self) -> &Arc<Board> {
        self.position().board()
    }

    /// The stones.
    #[inline(always)]
    pub fn position(&self) -> &Position {
        &self.here().position
    }

    /// The stones as they stood before the move under way.
    pub fn position_before(&self) -> Position {
        self.position().before(self.game.agenda.move_start)
    }

    /// Who takes part.
    #[inline]
    pub fn roster(&self) -> &Roster {
        &self.game.state.roster
    }

    /// Whether the game now has something that a rule could need.
    pub fn provides(&self, need: &str) -> bool {
        self.game.stack.provides(need)
    }

    /// The verb of an action.
    pub fn verb_of(&self, action: &Action) -> &str {
        &self.game.stack.verb(action.verb).name
    }

    /// What the seats are doing.
    #[inline]
    pub fn phase(&self) -> &Phase {
        self.game.state.phase(self.board)
    }

    /// Which leg of the match this is, from 1.
    pub fn leg(&self) -> u32 {
        self.game.state.course.leg
    }

    /// The order of turns. A decreed rule counts moves and turns from its decree.
    #[inline(always)]
    pub fn turn(&self) -> Turn {
        let board = self.roster().seated_board(self.board);
        let mut turn = self.game.state.progress(board).turn;
        if let Some(since) = self.since(board) {
            turn.moves = turn.moves.saturating_sub(since.moves);
            turn.turns = turn.turns.saturating_sub(since.turns);
        }
        turn
    }

    /// How many stones a colour has taken. A decreed rule counts from its decree.
    #[inline]
    pub fn prisoners(&self, colour: Colour) -> u32 {
        let earlier = self.since(self.board).map_or(0, |since| since.prisoners[colour]);
        self.here().progress.prisoners[colour].saturating_sub(earlier)
    }

    #[inline(always)]
    fn since(&self, board: usize) -> Option<&Since> {
        let proceedings = self.game.state.proceedings();
        if proceedings.terms.is_empty() {
            None
        } else {
            Some(&proceedings.term(self.layer().family)?.since[board])
        }
    }

    /// The colours that are still in the game.
    #[inline]
    pub fn playing(&self) -> Colours {
        self.game.state.course.playing
    }

    /// The colour that moves after this one.
    #[inline]
    pub fn opponent(&self, colour: Colour) -> Colour {
        self.game.state.opponent(colour)
    }

    /// The colour as whose move the one under way, or else the last, is judged.
    #[inline]
    pub fn mover(&self) -> Colour {
        self.here().progress.last.colour
    }

    /// Whether that move is a pass.
    #[inline]
    pub fn passed(&self) -> bool {
        self.here().progress.last.passed
    }

    /// Where that move put stones.
    #[inline]
    pub fn played(&self) -> &PointSet {
        &self.here().progress.last.played
    }

    /// Whether it took its stones from elsewhere on the board.
    #[inline]
    pub fn travelled(&self) -> bool {
        self.here().progress.last.travelled
    }

    /// The stones that it has captured.
    #[inline]
    pub fn captured(&self) -> &[(Point, Colour)] {
        &self.here().progress.last.captured
    }

    /// The points from which another colour's last move captured stones of the colour to move. In
    /// the hooks of a move that has landed, that is the move before it.
    pub fn lost(&self) -> PointSet {
        let (last, own) = (&self.here().progress.last, self.turn().to_move);
        let has_landed =
            self.hook.is_within_move() || matches!(self.hook, Hook::AfterMove | Hook::NextColour);
        let (mover, captured) = if has_landed {
            (last.earlier.0, &last.earlier.1)
        } else {
            (last.colour, &last.captured)
        };
        captured.iter().filter(|it| it.1 == own && mover != own).map(|it| it.0).collect()
    }

    /// The stones that carry a mark of this name.
    pub fn marked(&self, name: &str) -> PointSet {
        self.here().markings.marks.iter().filter(|it| &*it.1.name == name).map(|it| it.0).collect()
    }

    /// How many marks the stones carry in all.
    #[inline]
    pub fn mark_count(&self) -> usize {
        self.here().markings.marks.len()
    }

    /// The stones whose chains have no liberty and can die.
    #[inline]
    pub fn without_liberty(&self) -> PointSet {
        self.here().without_liberty()
    }

    /// The same a chain at a time, each with its colour. Chains of different colours may overlap.
    pub fn chains_without_liberty(&self) -> Vec<(Colour, PointSet)> {
        let (mut chains, immortal) = (self.position().smothered_chains(), self.here().immortal());
        chains.retain(|(_, chain)| !chain.intersects(&immortal));
        chains
    }

    /// Those of some stones whose chains can die and have just so many liberties.
    pub fn with_liberties(&self, points: &PointSet, count: usize) -> PointSet {
        let (position, mut found) = (self.position(), PointSet::new());
        let stones = &(points & &position.occupied()) - position.stones_of(Colour::Neutral);
        let mut rest = self.here().spare_immortal(stones);
        match count {
            0 => found.extend(rest.iter().filter(|stone| !position.has_liberty(*stone))),
            1 => found.extend(rest.iter().filter(|stone| position.only_liberty(*stone).is_some())),
            _ => {
                while let Some(stone) = rest.first() {
                    let chain: PointSet = position.chain(stone).collect();
                    if position.liberties(&chain).len() == count {
                        found |= &(&chain & points);
                    }
                    rest -= &chain;
                }
            }
        }
        found
    }

    /// Whether a move would be refused, and why. Within another such question it is not asked.
    pub fn check(&mut self, candidate: Move) -> Flow {
        foresight::check(self.game, candidate)
    }

    /// Whether a move would be refused if it landed as it is, with no `place` hook to change it.
    pub fn check_landing(&mut self, landing: &Move) -> Flow {
        foresight::check_landing(self.game, landing)
    }

    /// Whether a stone of the colour to move would be accepted on a point, whatever `permit` says.
    #[inline]
    pub fn is_legal_at(&mut self, point: Point) -> Flow<bool> {
        foresight::is_legal_at(self.game, self.board, point)
    }

    /// Those of some points on which it would.
    pub fn legal_among(&mut self, points: &PointSet) -> Flow<PointSet> {
        foresight::legal_among(self.game, self.board, points)
    }

    /// What White is given.
    pub fn komi(&self) -> f64 {
        self.here().ledger.komi
    }

    /// The points that rules have awarded to a colour.
    pub fn awarded(&self, colour: Colour) -> f64 {
        self.here().ledger.awards[colour]
    }

    /// Areas and groups, with every stone on the board alive.
    pub fn areas(&self) -> Count {
        self.game.state.count(self.board, &PointSet::new(), Method::Area)
    }

    /// The stones that are marked as dead.
    pub fn dead(&self) -> &PointSet {
        &self.here().markings.dead
    }

    /// A colour's score on this board as it stands, or as it has been counted, with its awards.
    pub fn score_so_far(&self, colour: Colour) -> f64 {
        let counted = self.game.agenda.counted.get(self.board).map(|counted| counted.scores);
        counted.unwrap_or_else(|| self.game.state.scores(self.board, self.game.plan.scoring))
            [colour]
            + self.awarded(colour)
    }

    /// The same on one [part](Board::parts) of the graph alone, with its komi and without awards.
    pub fn score_on_part(&self, colour: Colour, part: usize) -> f64 {
        let counted = self
            .game
            .agenda
            .counted
            .get(self.board)
            .and_then(|counted| counted.parts.get(part).copied());
        counted.unwrap_or_else(|| {
            self.game.state.scores_on_part(self.board, part, self.game.plan.scoring)
        })[colour]
    }

    /// A hash of the stones on all boards.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        self.game.state.fingerprint()
    }

    /// Whether the running rule has remembered this hash since the ko history began.
    pub fn has_seen(&self, hash: u64) -> bool {
        self.game.state.history.contains(self.rule_key(hash))
    }

    pub(super) fn rule_key(&self, hash: u64) -> u64 {
        scramble(scramble(hash ^ self.game.state.progress(0).epoch) ^ self.layer as u64)
    }

    /// The colour that a seat holds now.
    #[inline]
    pub fn holding(&self, seat: Seat) -> Option<Colour> {
        self.game.state.holding(seat)
    }

    /// The seat that makes a colour's next move. Seats that share a colour take turns.
    #[inline]
    pub fn holder(&self, colour: Colour) -> Option<Seat> {
        self.game.state.holder(self.board, colour)
    }

    /// A party with each colour standing for all who hold it.
    pub fn audience(&self, party: Party) -> Audience {
        self.game.state.audience(self.board, party)
    }

    /// The place in the list of sides of the one that a seat plays for now.
    pub fn side_of_seat(&self, seat: Seat) -> Option<usize> {
        self.game.state.side_of_seat(seat)
    }
}
