//! The board of an ordinary SGF viewer, which knows only plain go on a whole rectangle.

use std::collections::BTreeMap;
use std::sync::Arc;

use henka_board::{Board, BoardError, Point, PointSet};
use henka_sgf::{Setup, Spot};
use henka_stones::{Colour, Position};

/// Black and white stones, by column and row.
pub(crate) type Stones = BTreeMap<Spot, Colour>;

#[derive(Clone)]
pub(crate) struct Mirror {
    position: Position,
    /// The stones of a suicide, which some viewers take off and others leave.
    doubtful: PointSet,
    spots: BTreeMap<Spot, Point>,
}

impl Mirror {
    pub fn new(width: usize, height: usize) -> Result<Self, BoardError> {
        let board = Arc::new(Board::rectangle(width, height)?);
        let spot = |point| Some((board.grid()?.coordinates(point), point));
        let spots = board.points().filter_map(spot).collect();
        Ok(Self { position: Position::new(board), doubtful: PointSet::new(), spots })
    }

    /// Empties a point, and says whether a viewer may have had a stone there.
    pub fn clear(&mut self, spot: Spot) -> bool {
        let point = self.spots[&spot];
        let held = self.position.at(point).is_some();
        self.position.set(point, None);
        held
    }

    /// Plays on an empty point, as a viewer would.
    pub fn play(&mut self, colour: Colour, spot: Spot) {
        let (point, position) = (self.spots[&spot], &mut self.position);
        position.place(point, colour);
        for &next in position.board().clone().neighbours(point) {
            if position.at(next).is_some_and(|it| it != colour) && !position.has_liberty(next) {
                position.remove_chain(next);
            }
        }
        // What follows a doubtful move may go either way too.
        if !self.doubtful.is_empty() {
            self.doubtful = position.board().all().clone();
        } else if !position.has_liberty(point) {
            self.doubtful.extend(position.chain(point));
        }
    }

    /// The setup that makes any viewer show these stones, which is carried out here too.
    pub fn correct(&mut self, stones: &Stones) -> Setup {
        let mut setup = Setup::default();
        for (&spot, &point) in &self.spots {
            let stone = stones.get(&spot).copied();
            if stone != self.position.at(point) || self.doubtful.contains(point) {
                self.position.set(point, stone);
                match stone {
                    Some(Colour::Black) => setup.black.push(spot),
                    Some(_) => setup.white.push(spot),
                    None => setup.empty.push(spot),
                }
            }
        }
        self.doubtful.clear();
        self.position.commit();
        setup
    }
}
