//! Sets of points agree with the standard library's, on small boards and on large ones.

use std::collections::BTreeSet;

use henka_board::{Point, PointSet};

/// Sets of every density, which lie within one word, within 19x19, and beyond it.
fn samples() -> Vec<BTreeSet<Point>> {
    let mut samples = vec![BTreeSet::new()];
    for end in [1, 64, 65, 361, 384, 385, 4096] {
        samples.push(BTreeSet::from([Point::new(end - 1)]));
        for sparseness in [1, 2, 9, 150] {
            let is_in =
                |index: &usize| ((index * index * 31 + end) % 1009).is_multiple_of(sparseness);
            samples.push((0..end).filter(is_in).map(Point::new).collect());
        }
    }
    samples
}

fn set_of(points: &BTreeSet<Point>) -> PointSet {
    points.iter().copied().collect()
}

#[test]
fn a_set_counts_and_ranks_its_points() {
    for points in samples() {
        let set = set_of(&points);
        assert!(set.iter().eq(points.iter().copied()));
        assert_eq!((set.len(), set.is_empty()), (points.len(), points.is_empty()));
        assert_eq!(set.only(), points.first().copied().filter(|_| points.len() == 1));
        for (rank, point) in points.iter().enumerate() {
            assert_eq!(set.nth(rank), Some(*point));
            assert_eq!(PointSet::of(*point).only(), Some(*point));
        }
        assert_eq!(set.nth(points.len()), None);
    }
}

#[test]
fn sets_of_any_two_sizes_combine() {
    let samples = samples();
    for (a, b) in samples.iter().flat_map(|a| samples.iter().map(move |b| (a, b))) {
        let (own, other) = (set_of(a), set_of(b));
        assert_eq!(own == other, a == b);
        assert!((&own | &other).iter().eq(a.union(b).copied()));
        assert!((&own & &other).iter().eq(a.intersection(b).copied()));
        let mut rest = own.clone();
        rest -= &other;
        assert!(rest.iter().eq(a.difference(b).copied()));
        assert_eq!(rest, set_of(&(a - b)));
    }
}
