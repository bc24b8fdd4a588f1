//! Pieces in hand, and the ko rules that cover two boards.

use std::collections::BTreeSet;

use super::action::{Action, Refusal, Seat, Verdict, require};
use super::board::{Cell, Point, Points};
use super::effect::Effect;
use super::game::Game;
use super::position::{Colour, Position};

#[derive(Clone, Default)]
pub struct Bughouse {
    /// For each seat, the chains that its partner captured, on the points where they stood.
    pub hands: [Vec<Vec<Point>>; 4],
    /// Each pair of positions that has stood, with the colours to move.
    history: Vec<Vec<(Position, Colour)>>,
    /// For each board, a stone that the next move there may not capture.
    shielded: [Option<Point>; 2],
}

/// The images of a cell under the members of a symmetry group.
fn images(symmetry: &str, (x, y): Cell) -> Vec<Cell> {
    let (same, half_turn, left, right) = ((x, y), (-x, -y), (-y, x), (y, -x));
    let (left_right, top_bottom, diagonal, antidiagonal) = ((-x, y), (x, -y), (y, x), (-y, -x));
    match symmetry {
        "all" => vec![same, half_turn, left, right, left_right, top_bottom, diagonal, antidiagonal],
        "rotations" => vec![same, half_turn, left, right],
        "rectangle" => vec![same, half_turn, left_right, top_bottom],
        "diagonals" => vec![same, half_turn, diagonal, antidiagonal],
        "half-turn" => vec![same, half_turn],
        "mirror-left-right" => vec![same, left_right],
        "mirror-top-bottom" => vec![same, top_bottom],
        "diagonal" => vec![same, diagonal],
        "antidiagonal" => vec![same, antidiagonal],
        "none" => vec![same],
        _ => panic!("no symmetry {symmetry}"),
    }
}

impl Game {
    pub fn may_move_on_own_board(&self, seat: Seat) -> bool {
        let (own, other) = (&self.tables[seat / 2], &self.tables[1 - seat / 2]);
        let is_ahead = own.moves.len() > other.moves.len();
        self.colour_of(seat) == Some(own.to_move)
            && (self.rules.text("timing") == "independent" || !is_ahead)
    }

    /// Every set of points that a piece can cover with its first stone on one of the `anchors`.
    pub fn coverings(
        &self,
        piece: &[Point],
        symmetry: &str,
        anchors: &[Point],
    ) -> BTreeSet<Points> {
        let (x0, y0) = self.board.cells[piece[0]];
        let offsets = piece.iter().map(|&stone| self.board.cells[stone]);
        let turned: Vec<_> = offsets.map(|(x, y)| images(symmetry, (x - x0, y - y0))).collect();
        let cover = |anchor: Point, member: usize| -> Option<Points> {
            turned.iter().map(|images| self.board.step(anchor, images[member])).collect()
        };
        let members = 0..turned[0].len();
        members.flat_map(|member| anchors.iter().filter_map(move |&at| cover(at, member))).collect()
    }

    fn has_shape(&self, piece: &[Point], points: &[Point]) -> bool {
        piece.len() == points.len()
            && self
                .coverings(piece, self.rules.text("symmetry"), points)
                .contains(&points.iter().copied().collect::<Points>())
    }

    /// Which piece in a seat's hand covers these points.
    pub fn piece_for(&self, seat: Seat, points: &[Point]) -> Option<usize> {
        self.bughouse.hands[seat].iter().position(|piece| self.has_shape(piece, points))
    }

    pub fn judge_cross_ko(&self, seat: Seat, effect: &Effect) -> Verdict {
        match self.rules.text("cross_ko") {
            "total" => {
                let mut both = self.both_boards();
                both[seat / 2] = (effect.position.clone(), effect.colour.other());
                require(!self.bughouse.history.contains(&both), Refusal::Ko("total ko"))
            }
            "shape" => {
                let is_shielded = |&stone: &Point| self.bughouse.shielded[seat / 2] == Some(stone);
                require(!effect.captured.iter().flatten().any(is_shielded), Refusal::Ko("shape ko"))
            }
            _ => Ok(()),
        }
    }

    fn both_boards(&self) -> Vec<(Position, Colour)> {
        self.tables.iter().map(|table| (table.position.clone(), table.to_move)).collect()
    }

    pub fn remember_both_boards(&mut self) {
        if self.rules.has("bughouse") {
            self.bughouse.history.push(self.both_boards());
        }
    }

    /// Takes a dropped piece from the mover's hand, and gives the partner what was captured.
    pub fn pass_pieces(&mut self, seat: Seat, action: &Action, effect: Option<&Effect>) {
        if !self.rules.has("bughouse") {
            return;
        }
        if let Action::Drop(points) = action {
            self.notes.extend((points.len() > 2).then_some("large drop"));
            let piece = self.piece_for(seat, points).unwrap();
            self.bughouse.hands[seat].remove(piece);
        }
        self.bughouse.shielded[seat / 2] = None;
        let Some(Effect { position, placed, captured, lost, .. }) = effect else { return };
        self.notes
            .extend(captured.iter().any(|chain| chain.len() > 3).then_some("large piece in hand"));
        let (partner, opponents_partner) = (3 - seat, (seat + 2) % 4);
        self.bughouse.hands[partner].extend(captured.iter().cloned());
        self.bughouse.hands[opponents_partner].extend(lost.iter().cloned());
        let own = position.chain(&self.board, placed[0]);
        if position.in_atari(&self.board, placed[0])
            && captured.iter().any(|chain| self.has_shape(chain, &own))
        {
            self.bughouse.shielded[seat / 2] = Some(placed[0]);
        }
    }
}
