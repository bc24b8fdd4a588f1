//! Seki: groups without two eyes that live because neither can attack the other.
//!
//! Dame alone are no sign of it, since players leave them unfilled, and nor is a lack of eyes.
//! This is the test of [`Method::LenientTerritory`](crate::Method::LenientTerritory). It takes two
//! such groups of different colours, with dame or a ko between them.

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour, Position};

use crate::benson::pass_alive;
use crate::group::{Group, groups};
use crate::region::{players, surrounded, without};

/// A group that can reach more dame than this has room to run or to make eyes.
const MOST_DAME: usize = 16;

/// A group that does not live on its own.
struct Weak {
    colour: Colour,
    group: Group,
    /// The dame that it can reach.
    dame: PointSet,
}

/// The stones that live in seki, when these are dead.
pub fn stones_in_seki(position: &Position, dead: &PointSet, immortal: &PointSet) -> PointSet {
    let living = without(position, dead);
    let groups = groups_in_seki(&living, dead, &surrounded(&living), immortal);
    groups.iter().flat_map(|weak| weak.group.stones.iter()).collect()
}

/// The `surrounded` points that are eyes in seki, once the `dead` stones have been lifted.
pub(crate) fn eyes(
    living: &Position,
    dead: &PointSet,
    surrounded: &ByColour<PointSet>,
    immortal: &PointSet,
) -> PointSet {
    let mut eyes = PointSet::new();
    for Weak { colour, group, .. } in groups_in_seki(living, dead, surrounded, immortal) {
        eyes |= &(&group.inside & &surrounded[colour]);
    }
    eyes
}

fn groups_in_seki(
    living: &Position,
    dead: &PointSet,
    surrounded: &ByColour<PointSet>,
    immortal: &PointSet,
) -> Vec<Weak> {
    let board = living.board();
    let mut dame = living.empty();
    players(living).for_each(|colour| dame -= &surrounded[colour]);
    let mut weak = weak_groups(living, dead, &dame, immortal);
    let weak_stones: PointSet = weak.iter().flat_map(|weak| weak.group.stones.iter()).collect();
    let kos: PointSet = weak.iter().flat_map(|weak| hanging_stones(living, &weak.group)).collect();

    weak.retain(|Weak { colour, group: Group { stones, .. }, dame }| {
        let rivals = &weak_stones - living.stones_of(*colour);
        let shares_dame = board.around(dame).intersects(&rivals);
        let shares_ko = board.around(&(stones & &kos)).intersects(&rivals)
            || board.around(stones).intersects(&(&rivals & &kos));
        (shares_dame || shares_ko) && dame.len() <= MOST_DAME
    });
    weak
}

fn weak_groups(
    living: &Position,
    dead: &PointSet,
    dame: &PointSet,
    immortal: &PointSet,
) -> Vec<Weak> {
    let board = living.board();
    let mut weak = Vec::new();
    for colour in players(living) {
        let safe = pass_alive(living, colour, immortal).stones;
        if safe == *living.stones_of(colour) {
            continue;
        }
        for group in groups(living, colour).into_iter().filter(|g| !g.stones.intersects(&safe)) {
            let dame = &board.spread(&group.stones, dame) - &group.stones;
            if !group.has_two_eyes(living, dead) {
                weak.push(Weak { colour, group, dame });
            }
        }
    }
    weak
}

/// The stones in atari that hang on to the rest of their group by a false eye, as in a ko.
fn hanging_stones<'a>(living: &'a Position, group: &'a Group) -> impl Iterator<Item = Point> + 'a {
    group.stones.iter().filter(|stone| {
        living.only_liberty(*stone).is_some_and(|eye| group.inside.contains(eye))
            && living.chain_size(*stone) < group.stones.len()
    })
}
