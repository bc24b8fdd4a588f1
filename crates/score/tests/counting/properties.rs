use std::sync::Arc;

use henka_board::{Builder, PointSet};
use henka_score::{Method, area, count, dead_stones};
use henka_stones::{Colour, Position};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Any stones on any small graph, connected or not, whether or not they have liberties.
fn positions() -> impl Strategy<Value = Position> {
    let colour = prop_oneof![4 => 0..2usize, 1 => 2..8usize];
    let stone = proptest::option::of(colour);
    (vec(stone, 1..16), vec((0..16usize, 0..16usize), 0..30)).prop_map(|(stones, edges)| {
        let mut builder = Builder::new();
        let points: Vec<_> =
            (0..stones.len()).map(|n| builder.point(&format!("P{n}"), None).unwrap()).collect();
        for (a, b) in edges.into_iter().filter(|(a, b)| a != b && *a.max(b) < points.len()) {
            builder.join(points[a], points[b]).unwrap();
        }
        let board = Arc::new(builder.finish().unwrap());
        let placed = board.points().zip(stones).filter_map(|(at, c)| Some((at, Colour::ALL[c?])));
        Position::with_stones(board.clone(), placed)
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn area_is_the_points_that_reach_one_colour_alone(position in positions()) {
        let reach = |colour| position.board().spread(position.stones_of(colour), &position.empty());
        let playing = || Colour::ALL.into_iter().filter(|colour| colour.plays());
        let counted = count(&position, &PointSet::new(), &PointSet::new(), Method::Area);
        for colour in playing() {
            let others = playing().filter(|other| *other != colour);
            let own = others.fold(reach(colour), |own, other| &own - &reach(other));
            prop_assert_eq!(area(&position)[colour], own.len() as i32);
            prop_assert_eq!(&counted.area[colour], &own);
        }
    }

    #[test]
    fn seki_only_takes_territory_away(position in positions(), every in 1..6usize) {
        let dead = position.board().points().skip(1).step_by(every).collect();
        let by = |method| count(&position, &dead, &PointSet::new(), method);
        let (strict, full) = (by(Method::Territory), by(Method::Aga));
        for colour in Colour::ALL {
            prop_assert!(strict.territory[colour].is_subset(&full.territory[colour]));
            let lost = full.territory[colour].len() - strict.territory[colour].len();
            prop_assert_eq!(full.points[colour] - strict.points[colour], lost as i32);
        }
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn dead_stones_are_whole_mortal_chains_and_the_same_every_time(position in positions()) {
        let immortal: PointSet = position.occupied().first().into_iter().collect();
        let dead = dead_stones(&position, &immortal);
        prop_assert_eq!(&position.chains_at(&dead), &dead);
        prop_assert!(!dead.intersects(&immortal));
        prop_assert!(dead.iter().all(|stone| position.at(stone).is_some_and(Colour::plays)));
        prop_assert_eq!(dead_stones(&position, &immortal), dead);
    }
}
