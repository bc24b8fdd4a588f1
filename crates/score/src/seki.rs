//! Seki: groups that live by sharing liberties, without two eyes.

use henka_board::PointSet;
use henka_stones::{ByColour, Position};

use crate::region::players;

/// The surrounded points of groups that have just one small eye, and a liberty outside it.
pub(crate) fn eyes(
    marked: &Position,
    living: &Position,
    surrounded: &ByColour<PointSet>,
    immortal: &PointSet,
) -> PointSet {
    let board = marked.board();
    let mut eyes = PointSet::new();
    for colour in players(living) {
        for group in board.components(&(living.stones_of(colour) | &surrounded[colour])) {
            let inside = &group & &surrounded[colour];
            let one_eye = inside.len() <= 2 && board.components(&inside).count() == 1;
            if one_eye && !group.intersects(immortal) && !living.liberties(&group).is_empty() {
                eyes |= &inside;
            }
        }
    }
    eyes
}
