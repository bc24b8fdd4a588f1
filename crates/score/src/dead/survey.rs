//! Playouts of the whole board, and the fights that they leave in doubt.

use std::cmp::Reverse;

use henka_board::PointSet;
use henka_stones::{Colour, Position};

use super::fight::Fight;
use super::ownership::Ownership;
use super::policy::{Dice, play_out};
use crate::region::{parts, played_stones, players, rivals};

/// The turns of each round, for each point of a board that is 19x19 or larger.
const TURNS_A_POINT: [usize; 2] = [80, 200];
const MOST_PLAYOUTS: u32 = 600;
/// A chain that wins this share of a round outright cannot be captured from then on.
const SAFE: f32 = 0.96;
/// How sure a point's owner must be for it to bound a zone, and the most empty points that such a
/// zone may have. The first that fits is used. Two fights are read worse together than apart, so
/// a large zone is cut where its walls are nearly sure.
const BOUNDS: [(f32, usize); 3] = [(0.93, 16), (0.85, 35), (0.75, 35)];
const MOST_ZONES: usize = 12;

#[derive(Debug)]
pub(super) struct Survey<'a> {
    pub position: &'a Position,
    pub chains: Vec<(Colour, PointSet)>,
    pub ownership: Ownership,
    safe: PointSet,
}

impl<'a> Survey<'a> {
    pub fn new(position: &'a Position, safe: PointSet, dice: &mut Dice) -> Self {
        let board = position.board();
        let chains_of = |colour| {
            parts(position, position.stones_of(colour))
                .into_iter()
                .map(move |chain| (colour, chain))
        };
        let chains = players(position).flat_map(chains_of).collect();
        let mut survey = Self { position, chains, ownership: Ownership::new(0), safe };
        for turns in TURNS_A_POINT {
            survey.play_round(survey.afford(turns * board.len().max(19 * 19)), dice);
        }
        survey
    }

    /// How many turns on this board cost as much as so many on a square lattice.
    pub fn afford(&self, turns: usize) -> usize {
        let board = self.position.board();
        let two_steps: usize = board.points().map(|at| board.neighbours(at).len().pow(2)).sum();
        turns * 4 / (two_steps / board.len() / 4).max(4)
    }

    fn play_round(&mut self, turns: usize, dice: &mut Dice) {
        let board = self.position.board();
        self.ownership = Ownership::new(board.len());
        let mut spent = 0;
        while spent <= turns && self.ownership.playouts < MOST_PLAYOUTS {
            for first in rivals(self.position).iter() {
                let mut fight = Fight::new(self.position, board.all(), &self.safe, first);
                spent += play_out(&mut fight, dice, |_, _| ());
                self.ownership.add(&fight);
            }
        }
        self.safe = self.held(SAFE);
    }

    /// The chains that are safe, or were won outright at least this often.
    fn held(&self, share: f32) -> PointSet {
        let held = self.chains.iter().filter(|(c, chain)| self.ownership.held(chain, *c) >= share);
        held.fold(self.safe.clone(), |all, (_, chain)| &all | chain)
    }

    /// The parts of the board to read, which do not overlap and hold whole chains.
    pub fn zones(&self) -> Vec<PointSet> {
        let mut zones: Vec<PointSet> = Vec::new();
        let empty = self.position.empty();
        for (certainty, most_room) in BOUNDS {
            for zone in self.in_doubt(certainty) {
                let is_new = !zones.iter().any(|other| other.intersects(&zone));
                if is_new && (1..=most_room).contains(&(&zone & &empty).len()) {
                    zones.push(zone);
                }
            }
        }
        zones.sort_by_cached_key(|zone| Reverse((zone - &empty).len()));
        zones.truncate(MOST_ZONES);
        zones
    }

    /// Each area around chains whose fate is less certain than this.
    fn in_doubt(&self, certainty: f32) -> Vec<PointSet> {
        let (position, board) = (self.position, self.position.board());
        let exposed = &played_stones(position) - &self.held(certainty);
        let mut doubtful = PointSet::new();
        for (colour, chain) in &self.chains {
            if chain.intersects(&exposed) && self.ownership.lost(chain, *colour) < certainty {
                doubtful |= chain;
            }
        }
        let open = &position.empty() | &exposed;
        let unowned = open.iter().filter(|at| self.ownership.owner(*at, certainty).is_none());
        let mut area = board.spread(&doubtful, &unowned.collect());
        area |= &(&board.around(&area) & &open);
        let chains = position.chains_at(&area);
        area |= &(&chains | &position.liberties(&chains));
        board.components(&area).filter(|zone| zone.intersects(&doubtful)).collect()
    }

    /// The fight for a zone, with each colour to move. A rim of safe stones closes it off, each in
    /// the colour that is likely to own its point.
    pub fn fights(&self, zone: &PointSet) -> impl Iterator<Item = Fight> {
        let rim = self.position.board().around(zone);
        let mut closed = self.position.clone();
        for point in rim.iter() {
            let stone = self.ownership.owner(point, 0.7).or(self.position.at(point));
            if stone != self.position.at(point) || stone.is_none() {
                closed.set(point, Some(stone.unwrap_or(Colour::Neutral)));
            }
        }
        closed.commit();
        let rivals = rivals(self.position);
        rivals.iter().map(move |first| Fight::new(&closed, zone, &rim, first).with_ko_threat())
    }
}
