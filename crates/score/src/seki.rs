//! Seki: groups without two eyes that live because neither can attack the other.
//!
//! Dame alone are no sign of it, since players leave them unfilled, and nor is a lack of eyes.
//! It takes two such groups of different colours, with dame or a ko between them.

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour, Position};

use crate::benson::pass_alive;
use crate::group::{Group, groups};
use crate::region::players;

/// The `surrounded` points that are eyes in seki, once the `dead` stones have been lifted.
pub(crate) fn eyes(
    living: &Position,
    dead: &PointSet,
    surrounded: &ByColour<PointSet>,
    immortal: &PointSet,
) -> PointSet {
    let board = living.board();
    let mut dame = living.empty();
    players(living).for_each(|colour| dame -= &surrounded[colour]);
    let weak = weak_groups(living, dead, immortal);
    let weak_stones: PointSet = weak.iter().flat_map(|(_, group)| group.stones.iter()).collect();
    let ko_stones: PointSet =
        weak.iter().flat_map(|(_, group)| hanging_stones(living, group)).collect();

    let mut eyes = PointSet::new();
    for (colour, Group { stones, inside, .. }) in &weak {
        let rivals = &weak_stones - living.stones_of(*colour);
        let liberties = &board.spread(stones, &dame) - stones;
        let shares_dame = board.around(&liberties).intersects(&rivals);
        let shares_ko = board.around(&(stones & &ko_stones)).intersects(&rivals)
            || board.around(stones).intersects(&(&rivals & &ko_stones));
        if shares_dame || shares_ko {
            eyes |= &(inside & &surrounded[*colour]);
        }
    }
    eyes
}

/// The groups that do not live on their own.
fn weak_groups(living: &Position, dead: &PointSet, immortal: &PointSet) -> Vec<(Colour, Group)> {
    let mut weak = Vec::new();
    for colour in players(living) {
        let safe = pass_alive(living, colour, immortal).stones;
        let lives = |group: &Group| {
            group.stones.intersects(&safe) || group.has_two_eyes(living.board(), dead)
        };
        if safe != *living.stones_of(colour) {
            let groups = groups(living, colour).into_iter();
            weak.extend(groups.filter(|group| !lives(group)).map(|group| (colour, group)));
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
