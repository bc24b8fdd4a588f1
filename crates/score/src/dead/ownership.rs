//! Who ends up with each point, over many playouts.

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour};

use super::fight::Fight;

/// What losing a point to a group in seki counts for. Stones inside a seki are often given up for
/// nothing and played again, so they are dead only if they are lost nearly every time.
const LOSS_IN_SEKI: f32 = 0.6;

#[derive(Debug, Clone, Copy, Default)]
struct Wins {
    outright: u32,
    in_seki: u32,
}

#[derive(Debug)]
pub(super) struct Ownership {
    wins: Vec<ByColour<Wins>>,
    pub playouts: u32,
}

impl Ownership {
    pub fn new(points: usize) -> Self {
        Self { wins: vec![ByColour::default(); points], playouts: 0 }
    }

    /// Adds the zone of a fight that has ended. Dame and ataris that are left are a seki's.
    pub fn add(&mut self, end: &Fight) {
        self.playouts += 1;
        let (mut owned, mut dame) = (ByColour::<PointSet>::default(), PointSet::new());
        for point in end.zone.iter() {
            end.owner(point).map_or(&mut dame, |owner| &mut owned[owner]).insert(point);
        }
        let board = end.position.board();
        let stones = end.zone.iter().filter(|at| end.position.at(*at).is_some());
        dame.extend(stones.filter_map(|stone| end.atari(stone)));
        let beside_dame = board.around(&dame);
        for colour in Colour::ALL {
            let exposed = &owned[colour] - &end.safe;
            let seki = board.spread(&(&beside_dame & &exposed), &exposed);
            for point in owned[colour].iter() {
                let wins = &mut self.wins[point.index()][colour];
                *if seki.contains(point) { &mut wins.in_seki } else { &mut wins.outright } += 1;
            }
        }
    }

    /// How much of these points a colour won outright, from 0 to 1.
    pub fn held(&self, points: &PointSet, colour: Colour) -> f32 {
        self.mean(points, |wins| wins[colour].outright as f32)
    }

    /// How much of these points went to the other colours, from 0 to 1.
    pub fn lost(&self, points: &PointSet, colour: Colour) -> f32 {
        let loss = |wins: Wins| wins.outright as f32 + LOSS_IN_SEKI * wins.in_seki as f32;
        self.mean(points, |wins| wins.0.into_iter().map(loss).sum::<f32>() - loss(wins[colour]))
    }

    /// The colour that won a point outright at least this often, which must be over a half.
    pub fn owner(&self, point: Point, share: f32) -> Option<Colour> {
        let (wins, least) = (&self.wins[point.index()], share * self.playouts as f32);
        Colour::ALL.into_iter().find(|colour| wins[*colour].outright as f32 >= least)
    }

    fn mean(&self, points: &PointSet, value: impl Fn(&ByColour<Wins>) -> f32) -> f32 {
        let sum: f32 = points.iter().map(|point| value(&self.wins[point.index()])).sum();
        sum / (self.playouts as f32 * points.len() as f32)
    }
}
