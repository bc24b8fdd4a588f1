//! The one type that owns stones, chains and hash, so that they cannot drift apart.

mod changes;
mod dormancy;

use std::sync::Arc;

use henka_board::{Board, Point, PointSet};

pub use changes::Change;

use crate::links::{Links, Pressure};
use crate::{ByColour, Colour, Colours};

/// Mixes a number so that every bit of it affects every bit of the result (SplitMix64).
#[inline]
pub fn scramble(number: u64) -> u64 {
    let mut mixed = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// The Zobrist key of a stone.
#[inline]
pub(crate) fn key(point: Point, colour: Colour) -> u64 {
    scramble((point.index() as u64) << 3 | colour as u64)
}

/// The Zobrist key of a stone's further colours.
fn further_key(point: Point, further: Colours) -> u64 {
    scramble(!((point.index() as u64) << 8 | u64::from(further.bits())))
}

/// Stones on a board. Chains without a liberty may stand; removing them is a rule's business.
#[derive(Debug, Clone)]
pub struct Position {
    board: Arc<Board>,
    pub(crate) links: Links,
    empty: Vec<Point>,
    /// The first so many empty points are known to be dormant.
    dormant: usize,
    by_colour: ByColour<PointSet>,
    /// The colours that have ever had a stone.
    pub(crate) colours: Colours,
    /// The stones that have several colours.
    mixed: PointSet,
    has_mixed: bool,
    /// Every chain without a liberty is at or beside one of these points.
    doubtful: PointSet,
    has_doubts: bool,
    /// The points from which a stone has ever gone, for the even colours and for the odd.
    vacated: [PointSet; 2],
    hash: u64,
    version: u32,
    changes: Vec<Change>,
    /// For each colour, the change from which on its chains have only been added to, so that each
    /// step can be retraced.
    relinked: ByColour<u32>,
}

impl Position {
    /// An empty board.
    pub fn new(board: Arc<Board>) -> Self {
        let (mut links, empty) = (Links::new(&board), board.points().collect::<Vec<_>>());
        (0..).zip(&empty).for_each(|(slot, point)| links.cells[point.index()].slot = slot);
        Self {
            links,
            empty,
            dormant: 0,
            by_colour: ByColour::default(),
            colours: Colours::default(),
            mixed: PointSet::new(),
            has_mixed: false,
            doubtful: PointSet::new(),
            has_doubts: false,
            vacated: Default::default(),
            hash: 0,
            version: 0,
            changes: Vec::new(),
            relinked: ByColour::default(),
            board,
        }
    }

    /// A board with these stones on it.
    pub fn with_stones(
        board: Arc<Board>,
        stones: impl IntoIterator<Item = (Point, Colour)>,
    ) -> Self {
        let mut position = Self::new(board);
        for (point, colour) in stones {
            position.set(point, Some(colour));
        }
        position.commit();
        position
    }

    /// The board that it is on.
    #[inline]
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// The same stones and changes on a board that has all their points, with its chains and its
    /// list of empty points made afresh.
    pub fn rewired(&self, board: Arc<Board>) -> Self {
        let mut position = Self::new(board);
        for stone in self.occupied().iter() {
            if let Some(colour) = self.at(stone) {
                position.place_mixed(stone, colour, self.further_colours(stone));
            }
        }
        position.commit();
        position.vacated.clone_from(&self.vacated);
        position.changes.clone_from(&self.changes);
        position.links.merges.clone_from(&self.links.merges);
        position.relinked = ByColour([self.changes.len() as u32; 8]);
        position
    }

    /// Whether chains are those of go: linked as they breathe, and of one colour. Only then is a
    /// [forecast](Self::forecast) sound.
    #[inline(always)]
    pub fn has_ordinary_chains(&self) -> bool {
        !self.has_mixed & self.board.links_neighbours()
    }

    /// The stones that have several colours.
    #[inline]
    pub fn mixed(&self) -> &PointSet {
        &self.mixed
    }

    /// The stone on a point.
    #[inline]
    pub fn at(&self, point: Point) -> Option<Colour> {
        self.links.cells[point.index()].stone
    }

    /// The stones of one colour.
    #[inline]
    pub fn stones_of(&self, colour: Colour) -> &PointSet {
        &self.by_colour[colour]
    }

    /// The empty points, in no stated order.
    #[inline]
    pub fn empty_points(&self) -> &[Point] {
        &self.empty
    }

    /// The points from which a stone of this colour may once have gone. One that is put anywhere
    /// else makes a position that has not stood before.
    #[inline]
    pub fn vacated_by(&self, colour: Colour) -> &PointSet {
        &self.vacated[colour as usize % 2]
    }

    /// A hash of the stones, the same on every machine.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Puts a stone on an empty point. Nothing is captured.
    #[inline]
    pub fn place(&mut self, point: Point, colour: Colour) {
        self.fill(point, colour);
        self.doubtful.insert(point);
        (self.dormant, self.has_doubts) = (0, true);
    }

    /// Puts a stone with further colours on an empty point.
    #[inline]
    pub fn place_mixed(&mut self, point: Point, colour: Colour, mut further: Colours) {
        self.place(point, colour);
        further.remove(colour);
        self.mix(point, further);
    }

    /// Gives further colours to the stone that has just been placed.
    #[inline]
    fn mix(&mut self, point: Point, further: Colours) {
        if !further.is_empty() {
            self.changes.last_mut().into_iter().for_each(|change| change.further = further);
            self.links.cells[point.index()].further = further;
            self.hash ^= further_key(point, further);
            self.mixed.insert(point);
            self.has_mixed = true;
        }
    }

    /// Puts a stone on an empty point, and takes off each chain of another playing colour that
    /// this leaves without a liberty, a stone at a time. The stone must be
    /// [forecast](Self::forecast) to breathe.
    #[inline(always)]
    pub fn play(&mut self, point: Point, colour: Colour, captured: impl FnMut(Point, Colour)) {
        let was_dormant = usize::from(self.links.cells[point.index()].slot) < self.dormant;
        let Pressure { smothers, ataris, .. } = self.fill(point, colour);
        if was_dormant {
            self.dormant = 0;
        }
        if smothers {
            self.capture_around(point, colour, captured);
        }
        if ataris & (self.dormant > 0) {
            self.wake_around(point);
        }
    }

    #[inline]
    fn capture_around(
        &mut self,
        point: Point,
        colour: Colour,
        mut captured: impl FnMut(Point, Colour),
    ) {
        // One chain's going may free another of a third colour, so all are found first.
        for stone in self.pick_near(point, |it, chain| (it != Some(colour)) & !chain.has_liberty())
        {
            self.vacate_chain(stone, &mut captured);
        }
    }

    /// Takes off the whole chain of the stone on a point, and says how long it was.
    pub fn remove_chain(&mut self, stone: Point) -> usize {
        let before = self.changes.len();
        self.vacate_chain(stone, |_, _| {});
        self.dormant = 0;
        self.changes.len() - before
    }

    #[inline]
    fn vacate_chain(&mut self, mut stone: Point, mut each: impl FnMut(Point, Colour)) {
        let Some(owner) = self.at(stone) else { return };
        for _ in 0..self.chain_size(stone) {
            self.vacate(stone, owner);
            each(stone, owner);
            stone = self.links.cells[stone.index()].next;
        }
    }

    /// Takes off whatever stones are on these points. Chains may split.
    pub fn remove(&mut self, points: &PointSet) {
        let before = self.changes.len();
        if !self.board.links_neighbours() {
            // A link gives no liberty, so what is left of a chain may have none.
            self.doubtful.extend(points.iter().flat_map(|at| self.board.linked(at)).copied());
            self.has_doubts = true;
        }
        // From this change on, chains have been left unsound.
        let mut first = None;
        for point in points.iter() {
            if let Some(colour) = self.at(point) {
                if first.is_none() && self.chain(point).all(|stone| points.contains(stone)) {
                    self.vacate_chain(point, |_, _| {});
                    continue;
                }
                if first.is_none() && !self.links.prune(&self.board, point) {
                    first = Some(self.changes.len());
                }
                self.vacate(point, colour);
            }
        }
        if self.changes.len() > before {
            self.dormant = 0;
        }
        let Some(first) = first else { return };
        let mut mended = PointSet::new();
        for change in &self.changes[first..] {
            for &next in self.board.linked(change.point) {
                if self.links.cells[next.index()].stone == Some(change.colour)
                    && !mended.contains(next)
                {
                    self.links.mend(&self.board, next, &mut mended);
                }
            }
        }
    }

    #[inline(always)]
    fn fill(&mut self, point: Point, colour: Colour) -> Pressure {
        debug_assert!(self.at(point).is_none());

        self.hash ^= key(point, colour);
        self.by_colour[colour].insert(point);
        self.colours.insert(colour);
        let (slot, dormant) = (self.links.cells[point.index()].slot, self.dormant as u16);
        self.swap_empty_points(slot.into(), self.empty.len() - 1);
        self.empty.pop();
        let pressure = self.links.link(&self.board, point, colour);
        self.changes.push(Change {
            point,
            colour,
            further: Colours::default(),
            placed: true,
            merges: pressure.merges,
            slot,
            dormant,
        });
        pressure
    }

    #[inline(always)]
    fn vacate(&mut self, point: Point, colour: Colour) {
        let further = self.further_colours(point);

        let (slot, dormant) = (self.empty.len() as u16, self.dormant as u16);
        self.changes.push(Change {
            point,
            colour,
            further,
            placed: false,
            merges: 0,
            slot,
            dormant,
        });
        self.relinked[colour] = self.changes.len() as u32;
        if !further.is_empty() {
            self.unmix(point);
        }
        self.hash ^= key(point, colour);
        self.by_colour[colour].remove(point);
        self.vacated[colour as usize % 2].insert(point);
        self.links.cells[point.index()].slot = slot;
        self.empty.push(point);
        self.links.unlink(&self.board, point);
    }

    #[cold]
    fn unmix(&mut self, point: Point) {
        self.hash ^=
            further_key(point, std::mem::take(&mut self.links.cells[point.index()].further));
        self.mixed.remove(point);
        self.has_mixed = !self.mixed.is_empty();
    }

    /// Makes a point hold this stone, or none, whatever it held.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        if self.at(point).is_some() {
            self.remove(&PointSet::of(point));
        }
        if let Some(colour) = stone {
            self.place(point, colour);
        }
    }

    /// The stones of playing colours whose chains have no liberty.
    pub fn smothered(&self) -> PointSet {
        if !self.has_doubts {
            return PointSet::new();
        } else if self.has_mixed {
            return self.smothered_chains().iter().fold(PointSet::new(), |all, it| &all | &it.1);
        }
        let mut smothered = PointSet::new();
        if self.doubtful.len() * 4 > self.board.len() - self.empty.len() {
            let is_smothered =
                |at: &Point| self.at(*at).is_some_and(Colour::plays) & !self.has_liberty(*at);
            return self.occupied().iter().filter(is_smothered).collect();
        }
        for point in self.doubtful.iter() {
            for stone in self.smothered_near(point) {
                if !smothered.contains(stone) {
                    smothered.extend(self.chain(stone));
                }
            }
        }
        smothered
    }

    /// Each chain of a playing colour that has no liberty, with that colour.
    pub fn smothered_chains(&self) -> Vec<(Colour, PointSet)> {
        self.smothered_chains_near(&self.doubtful)
    }
}
