//! What a move does to the stones, before any question of ko.

use super::action::{Refusal, Verdict, require};
use super::board::{Board, DIAGONALS, DIRECTIONS, Point};
use super::game::Game;
use super::position::{Colour, Position};

pub struct Effect {
    pub position: Position,
    pub colour: Colour,
    /// Where the move's stones came to lie.
    pub placed: Vec<Point>,
    /// From where and to where stones of each colour slid, in order.
    pub slid: Vec<(Point, Point, Colour)>,
    /// Other colours' chains that it left without a liberty.
    pub captured: Vec<Vec<Point>>,
    /// The mover's own chains that it left without one.
    pub lost: Vec<Vec<Point>>,
    /// Every stone that left the board, with its colour.
    pub removed: Vec<(Point, Colour)>,
}

impl Effect {
    pub fn new(position: &Position, colour: Colour, placed: &[Point]) -> Self {
        let mut position = position.clone();
        placed.iter().for_each(|&point| position.put(point, colour));
        Self {
            position,
            colour,
            placed: placed.to_vec(),
            slid: vec![],
            captured: vec![],
            lost: vec![],
            removed: vec![],
        }
    }

    pub fn remove(&mut self, points: &[Point]) {
        for &point in points {
            self.removed.extend(self.position.at(point).map(|colour| (point, colour)));
            self.position.clear(point);
        }
    }

    /// Pulls and pushes the nearest stone in each direction.
    fn slide(&mut self, board: &Board, origin: Point) {
        let mut found = vec![origin];
        for (right, up) in DIRECTIONS {
            let mut nearest = board.step(origin, (right, up));
            while let Some(point) = nearest.filter(|&point| self.position.is_empty(point)) {
                nearest = board.step(point, (right, up));
            }
            let Some(mut stone) = nearest.filter(|stone| !found.contains(stone)) else { continue };
            let colour = self.position.at(stone).unwrap();
            let way = if colour == self.colour { (right, up) } else { (-right, -up) };
            while let Some(next) = board.step(stone, way).filter(|&to| self.position.is_empty(to)) {
                self.position.clear(stone);
                self.position.put(next, colour);
                self.slid.push((stone, next, colour));
                stone = next;
            }
            found.push(stone);
        }
    }

    /// Removes the stones next to those that were captured or jumped.
    fn blast(&mut self, board: &Board, cascade: bool) {
        let mut exploding: Vec<Point> = self.removed.iter().map(|&(point, _)| point).collect();
        while !exploding.is_empty() {
            exploding =
                board.around(&exploding).filter(|&at| !self.position.is_empty(at)).collect();
            self.remove(&exploding);
            if !cascade {
                break;
            }
        }
    }
}

impl Game {
    /// Puts stones on empty points. A chain that holds the `pink` point never lacks a liberty.
    pub fn place(&self, mut effect: Effect, pink: Option<Point>) -> Verdict<Effect> {
        if self.rules.has("electric") {
            effect.slide(&self.board, effect.placed[0]);
        }
        self.resolve(effect, pink)
    }

    /// A checker's step, or its run of jumps.
    pub fn travel(&self, position: &Position, colour: Colour, path: &[Point]) -> Verdict<Effect> {
        require(position.at(path[0]) == Some(colour), Refusal::Forbidden)?;
        position.at(path[1]).map_or(Ok(()), |stone| Err(Refusal::Occupied(stone)))?;
        let mut effect = Effect::new(position, colour, &[]);
        for leg in path.windows(2) {
            let (from, to) = (leg[0], leg[1]);
            require(effect.position.is_empty(to), Refusal::Forbidden)?;
            let is_step = DIAGONALS.iter().any(|&way| self.board.step(from, way) == Some(to));
            if !(is_step && path.len() == 2) {
                let jumped = DIAGONALS.iter().find_map(|&way| {
                    let over = self.board.step(from, way)?;
                    let is_opposing = effect.position.at(over) == Some(colour.other());
                    (is_opposing && self.board.step(over, way) == Some(to)).then_some(over)
                });
                effect.remove(&[jumped.ok_or(Refusal::Forbidden)?]);
            }
            effect.position.clear(from);
            effect.position.put(to, colour);
            effect.placed = vec![to];
        }
        self.resolve(effect, None)
    }

    fn resolve(&self, mut effect: Effect, pink: Option<Point>) -> Verdict<Effect> {
        let (board, rules) = (&self.board, &self.rules);
        let at_once = rules.has("simultaneous-capture");
        let near: Vec<Point> = if at_once || rules.has("electric") {
            board.points().collect()
        } else {
            board.around(&effect.placed).chain(effect.placed.iter().copied()).collect()
        };
        let smothered = |effect: &Effect| {
            let mut chains = effect.position.smothered(board, near.iter().copied());
            chains.retain(|chain| !pink.is_some_and(|pink| chain.contains(&pink)));
            chains
        };
        let is_own = |chain: &Vec<Point>| effect.position.at(chain[0]) == Some(effect.colour);
        let (mut own, captured): (Vec<_>, Vec<_>) =
            smothered(&effect).into_iter().partition(is_own);

        effect.remove(&captured.concat());
        effect.captured = captured;
        if rules.has("atom") {
            effect.blast(board, rules.is_on("cascade"));
        }
        if !at_once && !own.is_empty() {
            own = smothered(&effect);
            let may_go = |chain: &Vec<Point>| rules.is_on("suicide") && chain.len() >= 2;
            require(own.iter().all(may_go), Refusal::Suicide)?;
        }
        effect.remove(&own.concat());
        effect.lost = own;
        Ok(effect)
    }
}
