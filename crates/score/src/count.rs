//! The four ways to count.

use henka_board::PointSet;
use henka_stones::{ByColour, Colour, Position};

use crate::region::{parts, played_stones, rivals, surrounded, without};
use crate::{life, seki};

/// A way to count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    /// Living stones and the points that they surround.
    Area,
    /// Surrounded points and dead stones. Eyes in seki do not count, nor do false eyes that will
    /// have to be filled.
    Territory,
    /// The same, except that false eyes count, and that a seki is seen only where two groups without
    /// two eyes face each other. Records depend on its every verdict, so it must not change.
    LenientTerritory,
    /// Surrounded points and dead stones, in seki too.
    Aga,
    /// Area, less two points for each group.
    Stone,
}

impl Method {
    /// Whether a prisoner is worth a point.
    pub fn counts_prisoners(self) -> bool {
        matches!(self, Self::Territory | Self::LenientTerritory | Self::Aga)
    }
}

/// What each colour has on the board.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Count {
    /// Its living stones, and the regions that touch it alone once the dead are lifted.
    pub area: ByColour<PointSet>,
    /// The points, empty or under dead stones, that the method counts for it.
    pub territory: ByColour<PointSet>,
    /// How many groups it has. A group is chains joined through their own regions.
    pub groups: ByColour<u32>,
    /// Its score, before komi, pass stones and the prisoners taken in play.
    pub points: ByColour<i32>,
}

/// Counts a position in which these stones are dead.
///
/// An `immortal` stone has two eyes of its own, so its chain is alive even if it is among `dead`.
/// Nobody's stones cannot be dead either.
pub fn count(position: &Position, dead: &PointSet, immortal: &PointSet, method: Method) -> Count {
    let fallen = &(dead & &played_stones(position)) - &position.chains_at(immortal);
    let living = without(position, &fallen);

    let surrounded = surrounded(&living);
    let uncounted = match method {
        Method::Territory => life::uncounted(&living, &fallen, &surrounded, immortal),
        Method::LenientTerritory => seki::eyes(&living, &fallen, &surrounded, immortal),
        Method::Area | Method::Aga | Method::Stone => PointSet::new(),
    };
    let prisoners = prisoners(position, &fallen, &surrounded);
    let mut count = Count::default();
    for colour in Colour::ALL.into_iter().filter(|colour| colour.plays()) {
        let area = living.stones_of(colour) | &surrounded[colour];
        let territory = &surrounded[colour] - &uncounted;
        let groups = parts(&living, &area).len();
        count.points[colour] = match method {
            Method::Area => area.len() as i32,
            Method::Territory | Method::LenientTerritory | Method::Aga => {
                territory.len() as i32 + prisoners[colour]
            }
            Method::Stone => area.len() as i32 - 2 * groups as i32,
        };
        count.area[colour] = area;
        count.territory[colour] = territory;
        count.groups[colour] = groups as u32;
    }
    count
}

/// A dead stone goes to the rival that surrounds it, or failing that to the next colour.
fn prisoners(
    position: &Position,
    dead: &PointSet,
    surrounded: &ByColour<PointSet>,
) -> ByColour<i32> {
    let rivals = rivals(position);
    let mut prisoners = ByColour::default();
    for stone in dead.iter() {
        let Some(colour) = position.at(stone) else { continue };
        let owner = rivals.iter().find(|c| *c != colour && surrounded[*c].contains(stone));
        prisoners[owner.unwrap_or(rivals.after(colour))] += 1;
    }
    prisoners
}
