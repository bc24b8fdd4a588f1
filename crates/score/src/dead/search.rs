//! Local reading: Monte Carlo tree search of one fight, for the most points in its zone.

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour};

use super::fight::Fight;
use super::ownership::Ownership;
use super::policy::{Dice, Mood, play_out, sensible};

/// A move's children are listed once it has been tried this often.
const EXPAND_AFTER: f32 = 3.0;
/// After about this many visits a move's own results outweigh those of playing it later.
const RAVE_VISITS: f32 = 300.0;
/// How much a move is favoured for having had few visits.
const EXPLORATION: f32 = 0.12;
/// What is hoped of a move before it is tried, and how many playouts that hope weighs.
const HOPE_OF_SENSIBLE: f32 = 1.0;
const HOPE_OF_PASS: f32 = 0.5;
const HOPE_OF_OTHER: f32 = 0.3;
const HOPE_WEIGHT: f32 = 4.0;

#[derive(Debug, Clone, Copy)]
struct Mean {
    value: f32,
    weight: f32,
}

impl Mean {
    fn add(&mut self, value: f32) {
        self.weight += 1.0;
        self.value += (value - self.value) / self.weight;
    }
}

#[derive(Debug)]
struct Node {
    choice: Option<Point>,
    /// The mover's share of the zone after this move.
    now: Mean,
    /// The same, over the playouts in which the mover took this point at any later time.
    later: Mean,
    children: Vec<Node>,
}

/// Reads a fight for about so many turns, and says who has its zone after good play.
pub(super) fn read(start: &Fight, turns: usize, dice: &mut Dice) -> Ownership {
    let mut root = Node::new(None, HOPE_OF_PASS);
    root.expand(start);
    let mut ownership = Ownership::new(start.position.board().len());
    let mut spent = 0;
    while spent <= turns {
        let mut fight = start.clone();
        let mut line = Line::default();
        root.visit(&mut fight, dice, &mut line);
        root.now.weight += 1.0;
        spent += line.turns;
        // The early playouts are the ones in which the search makes its mistakes.
        if spent > turns / 2 {
            ownership.add(&fight);
        }
    }
    ownership
}

/// What one playout did, from some node on.
#[derive(Default)]
struct Line {
    /// The points on which each colour was the first to play.
    taken: ByColour<PointSet>,
    shares: ByColour<f32>,
    turns: usize,
}

impl Line {
    fn finish(&mut self, fight: &mut Fight, dice: &mut Dice) {
        let mut used = PointSet::new();
        self.turns += play_out(fight, dice, |colour, point| {
            if used.insert(point) {
                self.taken[colour].insert(point);
            }
        });
        let step = 1.0 / fight.zone.len() as f32;
        // Half of each dame goes to every colour, so that a seki ranks between life and death.
        let mut shared = 0.0;
        for point in fight.zone.iter() {
            match fight.owner(point) {
                Some(owner) => self.shares[owner] += step,
                None => shared += step / 2.0,
            }
        }
        self.shares.0.iter_mut().for_each(|share| *share += shared);
    }

    fn prepend(&mut self, colour: Colour, choice: Option<Point>) {
        self.turns += 1;
        if let Some(point) = choice {
            self.taken.0.iter_mut().for_each(|taken| taken.remove(point));
            self.taken[colour].insert(point);
        }
    }
}

impl Node {
    fn new(choice: Option<Point>, hope: f32) -> Self {
        let hoped = |weight| Mean { value: hope, weight };
        Self { choice, now: hoped(0.0), later: hoped(HOPE_WEIGHT), children: Vec::new() }
    }

    fn visit(&mut self, fight: &mut Fight, dice: &mut Dice, line: &mut Line) {
        if self.children.is_empty() && !fight.is_over() && self.now.weight >= EXPAND_AFTER {
            self.expand(fight);
        }
        let (mover, urge) = (fight.mover, EXPLORATION * self.now.weight.sqrt().sqrt());
        let best = self.children.iter_mut().map(|child| (child.promise(urge), child));
        let Some((_, child)) = best.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return line.finish(fight, dice);
        };
        fight.play(child.choice);
        child.visit(fight, dice, line);
        let share = line.shares[mover];
        child.now.add(share);
        line.prepend(mover, child.choice);
        for child in &mut self.children {
            if child.choice.is_some_and(|point| line.taken[mover].contains(point)) {
                child.later.add(share);
            }
        }
    }

    fn expand(&mut self, fight: &Fight) {
        self.children.push(Self::new(None, HOPE_OF_PASS));
        for point in fight.zone.iter().filter(|point| fight.is_legal(*point)) {
            let is_sensible = sensible(fight, point, Mood::Bold) == Some(point);
            let hope = if is_sensible { HOPE_OF_SENSIBLE } else { HOPE_OF_OTHER };
            self.children.push(Self::new(Some(point), hope));
        }
    }

    fn promise(&self, urge: f32) -> f32 {
        let (now, later) = (self.now, self.later);
        let trust =
            later.weight / (later.weight + now.weight + later.weight * now.weight / RAVE_VISITS);
        trust * later.value + (1.0 - trust) * now.value + urge / (1.0 + now.weight).sqrt()
    }
}
