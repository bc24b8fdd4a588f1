//! A position being played out, in which some stones are known to be safe.

use henka_board::{Point, PointSet};
use henka_stones::{Colour, Colours, Position};
use smallvec::SmallVec;

use crate::region::{played_stones, rivals};

/// A few points, without repeats.
pub(super) type Few = SmallVec<[Point; 8]>;

/// Liberties are counted up to this many, which is what a safe chain is said to have.
pub(super) const PLENTY: usize = 3;

/// Go under simple ko and without suicide, played on part of a board.
#[derive(Debug, Clone)]
pub(super) struct Fight {
    pub position: Position,
    /// The points that may be played on.
    pub zone: PointSet,
    /// Whole chains that are never captured. What connects to them becomes safe too.
    pub safe: PointSet,
    rivals: Colours,
    pub mover: Colour,
    /// The stone just played.
    pub last: Option<Point>,
    ko: Option<Point>,
    /// The colour that may, once, take a ko straight back.
    ko_threat: Option<Colour>,
    /// Where a ko has been taken, and where more than once.
    kos_taken: [PointSet; 2],
    passes: usize,
}

impl Fight {
    pub fn new(position: &Position, zone: &PointSet, safe: &PointSet, mover: Colour) -> Self {
        let nobodys = &position.occupied() - &played_stones(position);
        Self {
            position: position.clone(),
            zone: zone.clone(),
            safe: position.chains_at(&(safe | &nobodys)),
            rivals: rivals(position),
            mover,
            last: None,
            ko: None,
            ko_threat: None,
            kos_taken: Default::default(),
            passes: 0,
        }
    }

    /// Gives the mover a ko threat, so that a group whose life hangs on a ko is not called dead.
    pub fn with_ko_threat(self) -> Self {
        Self { ko_threat: Some(self.mover), ..self }
    }

    #[inline]
    pub fn neighbours(&self, point: Point) -> &[Point] {
        self.position.board().neighbours(point)
    }

    /// Whether everybody has passed, and once more, so that a pass for want of a ko threat does
    /// not end it.
    pub fn is_over(&self) -> bool {
        self.passes > self.rivals.iter().count()
    }

    /// Where this stone's chain can be captured at once.
    #[inline]
    pub fn atari(&self, stone: Point) -> Option<Point> {
        if self.safe.contains(stone) { None } else { self.position.only_liberty(stone) }
    }

    /// Whether the mover may play here.
    #[inline]
    pub fn is_legal(&self, point: Point) -> bool {
        let gives_breath = |next: &Point| match self.position.at(*next) {
            None => true,
            Some(colour) => (colour == self.mover) == self.atari(*next).is_none(),
        };
        self.position.at(point).is_none()
            && self.zone.contains(point)
            && (self.ko != Some(point) || self.ko_threat == Some(self.mover))
            && self.neighbours(point).iter().any(gives_breath)
    }

    /// Whether a ko has been taken here again and again, as in a double ko that nobody can win.
    pub fn is_stale_ko(&self, point: Point) -> bool {
        self.kos_taken[1].contains(point)
    }

    /// Plays a legal move, or passes.
    pub fn play(&mut self, choice: Option<Point>) {
        if choice.is_some() && choice == self.ko {
            self.ko_threat = None;
        }
        self.ko = choice.and_then(|point| self.place(point));
        if let (Some(point), Some(_)) = (choice, self.ko)
            && !self.kos_taken[0].insert(point)
        {
            self.kos_taken[1].insert(point);
        }
        self.passes = if choice.is_some() { 0 } else { self.passes + 1 };
        self.last = choice;
        self.mover = self.rivals.after(self.mover);
    }

    /// Places and captures, and gives the point of the ko if that starts one.
    fn place(&mut self, point: Point) -> Option<Point> {
        let neighbours = Few::from_slice(self.neighbours(point));
        let friends = neighbours.iter().filter(|at| self.position.at(**at) == Some(self.mover));
        if friends.clone().any(|friend| self.safe.contains(*friend)) {
            for &friend in friends {
                if !self.safe.contains(friend) {
                    self.safe.extend(self.position.chain(friend));
                }
            }
            self.safe.insert(point);
        }
        self.position.place(point, self.mover);
        let mut taken = 0;
        for next in neighbours {
            let is_rival = self.position.at(next).is_some_and(|colour| colour != self.mover);
            if is_rival && !self.position.has_liberty(next) && !self.safe.contains(next) {
                taken += self.position.remove_chain(next);
            }
        }
        self.position.commit();
        if taken == 1 && self.position.chain_size(point) == 1 { self.atari(point) } else { None }
    }

    /// The liberties of this stone's chain, if it has no more than `most`.
    pub fn liberties(&self, stone: Point, most: usize) -> Option<Few> {
        let mut liberties = Few::new();
        (!self.gather_chain(stone, &mut liberties, most + 1)).then_some(liberties)
    }

    /// How many liberties the mover's stone would have here, up to [`PLENTY`].
    pub fn liberties_after(&self, point: Point) -> usize {
        // The point itself is listed from the start, so that it is not found again.
        let mut found = Few::from_slice(&[point]);
        for &next in self.neighbours(point) {
            match self.position.at(next) {
                None => found.push(next),
                Some(colour) if colour != self.mover && self.atari(next).is_some() => {
                    if self.position.chain_size(next) > 1 {
                        return PLENTY;
                    }
                    found.push(next);
                }
                Some(_) => {}
            }
        }
        let mut friends = self.stones_beside(point).filter(|(_, colour)| *colour == self.mover);
        let plenty = found.len() > PLENTY
            || friends.any(|(friend, _)| self.gather_chain(friend, &mut found, PLENTY + 1));
        if plenty { PLENTY } else { found.len() - 1 }
    }

    /// Adds a chain's liberties to a list, and says whether that made it `enough`.
    fn gather_chain(&self, stone: Point, found: &mut Few, enough: usize) -> bool {
        let mut beside = self.position.chain(stone).flat_map(|stone| self.neighbours(stone));
        self.safe.contains(stone)
            || beside.any(|next| {
                if self.position.at(*next).is_none() && !found.contains(next) {
                    found.push(*next);
                }
                found.len() >= enough
            })
    }

    /// The stones next to a point, but for nobody's.
    #[inline]
    pub fn stones_beside(&self, point: Point) -> impl Iterator<Item = (Point, Colour)> + Clone {
        let stone = |next: &Point| Some((*next, self.position.at(*next).filter(|c| c.plays())?));
        self.neighbours(point).iter().filter_map(stone)
    }

    /// The heads of the other colours' chains that touch one of the mover's.
    pub fn rivals_around(&self, stone: Point) -> Few {
        let mut heads = Few::new();
        for (next, colour) in self.position.chain(stone).flat_map(|at| self.stones_beside(at)) {
            let head = self.position.chain_head(next);
            if colour != self.mover && !heads.contains(&head) {
                heads.push(head);
            }
        }
        heads
    }

    /// Whose a point is when play has ended: the colour on it, or the only one beside it.
    #[inline]
    pub fn owner(&self, point: Point) -> Option<Colour> {
        self.position.at(point).or_else(|| {
            let mut colours = self.stones_beside(point).map(|(_, colour)| colour);
            colours.next().filter(|first| colours.all(|colour| colour == *first))
        })
    }
}
