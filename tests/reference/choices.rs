//! What a seat might try, and which of those tries `actions` must list.

use std::collections::BTreeSet;

use super::action::{Action, Refusal, Seat, Verdict};
use super::board::{DIAGONALS, Point};
use super::game::Game;
use super::position::Colour::{Black, White};

impl Game {
    /// Every legal action but a caller's, among many that are not legal.
    pub fn candidates(&self, seat: Seat) -> Vec<Action> {
        use Action::*;
        let has = |rule| self.rules.has(rule);
        let points = self.board.points();
        let size = points.len() as i32;
        let mut all = vec![Pass, Resign, Agree, Resume];
        all.extend(points.clone().map(Play).chain(points.clone().map(Dead)));
        if has("sesquito") || has("tactic") {
            all.push(Done);
        }
        if has("no-go") || has("bidding") {
            all.extend([Accept, Refuse]);
        }
        if has("dagger") {
            all.extend(points.clone().map(Dagger));
        }
        if has("pink-stone") {
            all.extend(points.clone().map(Pink));
        }
        if has("bidding") {
            all.extend((-size - 1..=size + 1).map(Offer));
        }
        if has("bidding-komi") {
            all.extend((-1..=2 * size + 1).map(|halves| Bid(f64::from(halves) / 2.0)));
            all.push(Bid(0.25));
        }
        if has("tactic") {
            all.extend(points.clone().map(Place).chain(points.clone().map(Lift)));
            all.extend([Choose(Black), Choose(White)]);
        }
        if has("bughouse") {
            let anchors: Vec<Point> = points.clone().collect();
            let pieces = self.bughouse.hands[seat].iter().cloned().chain([vec![0], vec![0, 1]]);
            let drops: BTreeSet<_> =
                pieces.flat_map(|piece| self.coverings(&piece, "all", &anchors)).collect();
            all.extend(drops.into_iter().map(|covered| Drop(covered.into_iter().collect())));
        }
        if has("checkers") {
            let mut paths = BTreeSet::new();
            for (stone, _) in self.table().position.stones() {
                self.extend_path(&[stone], &mut paths);
            }
            all.extend(paths.into_iter().map(Move));
        }
        all
    }

    /// Adds each step and jump from the end of a path, and goes on from the jumps that can be made.
    fn extend_path(&self, path: &[Point], paths: &mut BTreeSet<Vec<Point>>) {
        let table = self.table();
        for way in DIAGONALS {
            let step = self.board.step(path[path.len() - 1], way);
            for to in step.into_iter().chain(step.and_then(|over| self.board.step(over, way))) {
                let longer = [path, &[to]].concat();
                let travel = self.travel(&table.position, table.to_move, &longer);
                if paths.insert(longer.clone()) && matches!(travel, Ok(_) | Err(Refusal::Suicide)) {
                    self.extend_path(&longer, paths);
                }
            }
        }
    }

    /// Whether an action with this verdict is open to a seat, as far as the seat can know.
    pub fn seems_open(&self, seat: Seat, action: &Action, verdict: Verdict) -> bool {
        match (action, verdict) {
            (_, Err(Refusal::NotYourTurn | Refusal::Forbidden | Refusal::Barred(_))) => false,
            (Action::Play(point), _) if self.is_phantom() => {
                let viewer = &self.viewers[seat];
                viewer.known.is_empty(*point) && !viewer.tried.contains(point)
            }
            (Action::Play(point), _) if self.hides_stones() => {
                self.table().position.is_empty(*point)
            }
            _ => verdict.is_ok(),
        }
    }
}
