//! The incremental chains against their slow twin, a flood fill.

use std::sync::Arc;

use henka_board::{Board, Edge, Edit, Offset, Point, PointSet};
use henka_stones::{Colour, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const SIDE: usize = 5;

fn flood(position: &Position, stone: Point) -> (PointSet, PointSet) {
    let (mut chain, mut liberties) = (PointSet::of(stone), PointSet::new());
    let mut pending = vec![stone];
    while let Some(point) = pending.pop() {
        let board = position.board();
        liberties.extend(
            board.neighbours(point).iter().copied().filter(|it| position.at(*it).is_none()),
        );
        for &next in board.linked(point) {
            if position.at(next) == position.at(stone) && chain.insert(next) {
                pending.push(next);
            }
        }
    }
    (chain, liberties)
}

fn assert_sound(position: &Position) {
    for (stone, colour) in position.iter() {
        let (chain, liberties) = flood(position, stone);
        assert_eq!(position.chain(stone).collect::<PointSet>(), chain);
        assert_eq!(position.has_liberty(stone), !liberties.is_empty());
        assert_eq!(
            position.only_liberty(stone),
            liberties.first().filter(|_| liberties.len() == 1)
        );
        assert!(position.stones_of(colour).contains(stone));
    }
    let smothered = position.iter().filter(|it| flood(position, it.0).1.is_empty());
    assert_eq!(position.smothered(), smothered.map(|it| it.0).collect());
    assert_eq!(position.empty_points().iter().copied().collect::<PointSet>(), position.empty());
    let rebuilt = Position::with_stones(position.board().clone(), position.iter());
    assert_eq!(position.hash(), rebuilt.hash());
}

fn assert_forecast(position: &Position, point: Point, colour: Colour) {
    let mut after = position.clone();
    after.place(point, colour);
    let mut taken = PointSet::new();
    for &next in position.board().neighbours(point) {
        let (chain, liberties) = flood(&after, next);
        if after.at(next).is_some_and(|stone| stone != colour) && liberties.is_empty() {
            taken |= &chain;
        }
    }
    after.remove(&taken);
    let forecast = position.forecast(point, colour);
    assert_eq!(forecast.captures, !taken.is_empty());
    assert_eq!(forecast.breathes, !flood(&after, point).1.is_empty());
    assert_eq!(forecast.fills_eye, position.is_eye(point, colour));
    assert_eq!(position.hash_after(point, colour, forecast), after.hash());
    let (chain, liberties) = flood(&after, point);
    let is_self_atari = liberties.len() <= 1 && taken.is_empty();
    assert_eq!(position.self_atari(point, colour), if is_self_atari { chain.len() } else { 0 });

    let (mut played, mut captured) = (position.clone(), PointSet::new());
    played.play(point, colour, |stone, _| assert!(captured.insert(stone)));
    if forecast.breathes {
        assert_sound(&played);
    }
    assert_eq!((played.hash(), captured), (after.hash(), taken));
}

fn diagonally_linked() -> Board {
    let plain = Board::rectangle(SIDE, SIDE).unwrap();
    let steps = plain.points().flat_map(|point| Offset::DIAGONAL.map(|way| (point, way)));
    let pairs = steps.filter_map(|(from, way)| Some((from, plain.grid()?.step(from, way)?)));
    pairs.fold(plain.clone(), |board, (a, b)| board.edited(&Edit::Join(a, b, Edge::LINK)).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
fn chains_follow_links_and_breathe_through_neighbours(
        steps in prop::collection::vec((0..SIDE * SIDE, 0..2usize), 1..120),
    ) {
        let mut position = Position::new(Arc::new(diagonally_linked()));
        for (point, colour) in steps {
            let point = Point::new(point);
            position.set(point, position.at(point).is_none().then_some(Colour::ALL[colour]));
            assert_sound(&position);
        }
        position.roll_back(position.changes().len() / 2);
        assert_sound(&position);
    }

    #[test]
    fn a_few_changes_are_rolled_back_to_the_very_order_of_the_empty_points(
        steps in prop::collection::vec((0..SIDE * SIDE, 0..2usize, 0..8u8), 1..200),
    ) {
        let (mut position, mut open) = (Position::new(Arc::new(Board::rectangle(SIDE, SIDE).unwrap())), Vec::new());
        for (point, colour, kind) in steps {
            let (point, colour) = (Point::new(point), Colour::ALL[colour]);
            if kind == 0 {
                position.commit();
                open.clear();
            } else if let Some((kept, version, empty)) = open.pop_if(|_| kind < 4) {
                position.roll_back(kept);
                prop_assert!(position.version() != version || position.empty_points() == empty);
            } else {
                open.push((position.changes().len(), position.version(), position.empty_points().to_vec()));
                match position.at(point) {
                    None if position.forecast(point, colour).breathes => position.play(point, colour, |_, _| {}),
                    _ if kind == 7 => position.set(point, Some(colour)),
                    _ => {}
                }
            }
            assert_sound(&position);
        }
    }

    #[test]
    fn chains_agree_with_a_flood_fill_and_roll_back(
        steps in prop::collection::vec((0..SIDE * SIDE, 0..3usize, 0..8u8), 1..120),
    ) {
        let mut position = Position::new(Arc::new(Board::rectangle(SIDE, SIDE).unwrap()));
        let mut earlier = Vec::new();
        for (point, colour, kind) in steps {
            let (point, colour) = (Point::new(point), Colour::ALL[colour]);
            earlier.push((position.changes().len(), position.iter().collect::<Vec<_>>()));
            match kind {
                _ if position.at(point).is_none() => {
                    assert_forecast(&position, point, colour);
                    position.place(point, colour);
                }
                0 => drop(position.remove_chain(point)),
                1 => position.remove(&position.board().around(&PointSet::of(point))),
                _ => position.set(point, Some(colour)),
            }
            assert_sound(&position);
            let mut committed = position.clone();
            committed.commit();
            prop_assert_eq!(committed.smothered(), position.smothered());
        }
        for (changes, stones) in earlier.into_iter().rev().step_by(7) {
            position.roll_back(changes);
            assert_sound(&position);
            prop_assert_eq!(position.iter().collect::<Vec<_>>(), stones);
        }
    }
}

#[test]
fn a_dormant_point_wakes_as_soon_as_it_can_be_played() {
    let mut position = Position::new(Arc::new(Board::rectangle(SIDE, SIDE).unwrap()));
    let mut lulled = 0;
    for turn in 0..20_000 {
        let (colour, wakeful) = (Colour::ALL[turn % 2], position.wakeful());
        let (dormant, rest) = position.empty_points().split_at(wakeful.start);
        assert!(dormant.iter().all(|point| position.forecast(*point, colour).is_dormant));
        let all = [dormant, rest].concat();
        let place = henka_stones::scramble(turn as u64) as usize % all.len();
        let forecast = position.forecast(all[place], colour);
        if forecast.is_dormant && wakeful.contains(&place) {
            position.lull(place);
            lulled += 1;
        } else if forecast.breathes {
            position.play(all[place], colour, |_, _| {});
        }
    }
    assert!(lulled > 100);
}

#[test]
fn a_stone_of_two_colours_is_in_a_chain_of_each() {
    let board = Arc::new(Board::rectangle(4, 1).unwrap());
    let (mut position, [a, b, c]) = (Position::new(board), [0, 1, 2].map(Point::new));
    let red = [Colour::Red].into_iter().collect();
    position.place_mixed(a, Colour::Black, red);
    position.place_mixed(b, Colour::Black, red);
    let before = (position.changes().len(), position.hash());
    position.place_mixed(c, Colour::White, red);
    // The red chain runs through all three to the empty point, and the black one ends at B1.
    assert_eq!(position.smothered_chains(), [(Colour::Black, [a, b].into_iter().collect())]);

    position.remove(&PointSet::of(a));
    position.roll_back(before.0);
    assert_eq!((position.hash(), position.further_colours(a)), (before.1, red));
    assert_eq!(position.stones_with(Colour::Red).len(), 2);
}
