//! What each viewer believes to be on the boards. Only a sight rule's word gets a stone in here.

use std::collections::BTreeMap;

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour, Colours, Position};

use super::notice::Edit;
use crate::state::{BoardState, Column, Markings, RuleId, State};
use crate::{Action, Audience, Bearer, Mark, Notice, Seat, Value, Viewer};

/// One board as one viewer has been shown it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Belief {
    pub stones: BTreeMap<Point, (Colour, Option<Mark>)>,
    pub prisoners: ByColour<u32>,
    pub played: PointSet,
    captured: Vec<(Point, Colour)>,
    /// Each stone that the viewer was shown being captured, with the colour that took it.
    prisoners_seen: Vec<(Point, Colour)>,
    further: BTreeMap<Point, Colours>,
    columns: Vec<Column>,
}

impl Belief {
    /// That of one who sees every stone.
    pub fn of_truth(truth: &BoardState) -> Self {
        let mut belief = Self { prisoners: truth.progress.prisoners, ..Self::default() };
        belief.see(&truth.position.occupied(), Some(truth));
        belief
    }

    fn apply(&mut self, edit: &Edit, disguised: bool) {
        for point in &edit.gone {
            let is_owners = self.stones.get(point).is_some_and(|stone| stone.0 == edit.owner);
            if is_owners || !edit.refilled.contains(point) {
                self.stones.remove(point);
            }
        }
        let colour = edit.turned_to.unwrap_or(edit.owner);
        for (point, mark) in &edit.come {
            let stone = if disguised { (Colour::Unknown, None) } else { (colour, mark.clone()) };
            self.stones.insert(*point, stone);
        }
        if edit.is_move {
            self.played.extend(edit.come.iter().map(|(point, _)| *point));
        }
        if let Some(taker) = edit.taker {
            self.captured.extend(edit.gone.iter().map(|point| (*point, edit.owner)));
            self.prisoners_seen.extend(edit.gone.iter().map(|point| (*point, taker)));
        }
    }

    /// Sends whatever is on each point to the one that is listed for it, if one is.
    pub(super) fn carry(&mut self, to: &[Option<Point>]) {
        let stones = std::mem::take(&mut self.stones).into_iter();
        self.stones = stones.filter_map(|(at, stone)| Some((to[at.index()]?, stone))).collect();
        self.played = self.played.iter().filter_map(|at| to[at.index()]).collect();
    }

    /// Takes in what a board has on some points, or with none that they are empty.
    pub(super) fn see(&mut self, points: &PointSet, truth: Option<&BoardState>) {
        for point in points.iter() {
            match truth
                .and_then(|it| Some((it.position.at(point)?, it.markings.mark_at(point).cloned())))
            {
                Some(stone) => self.stones.insert(point, stone),
                None => self.stones.remove(&point),
            };
        }
    }

    pub(super) fn forget_last_move(&mut self) {
        self.played.clear();
        self.captured.clear();
    }

    pub(super) fn has_details(&self) -> bool {
        !self.further.is_empty() || !self.columns.is_empty()
    }

    /// Takes in the further colours and the values of the stones that are rightly believed in. One
    /// that has gone unseen keeps those that it had.
    pub(super) fn follow(&mut self, truth: &BoardState) {
        let believed: PointSet = self.stones.keys().copied().collect();
        let is_right = |(at, (colour, _)): (&Point, &(Colour, _))| {
            truth.position.colours_at(*at).contains(*colour).then_some(*at)
        };
        let right: PointSet = self.stones.iter().filter_map(is_right).collect();
        self.further.retain(|at, _| believed.contains(*at) && !right.contains(*at));
        self.further.extend(
            (&right & truth.position.mixed()).iter().map(|at| (at, truth.position.colours_at(at))),
        );

        let seen = |column: &Column| {
            let earlier =
                self.columns.iter().find(|it| it.rule == column.rule && it.name == column.name);
            let mut seen = column.clone();
            if column.bearer == Bearer::Stone || column.follows_moves {
                (column.filled() - &right)
                    .iter()
                    .for_each(|at| drop(seen.replace(at, Value::Nothing)));
                for (earlier, at) in
                    earlier.into_iter().flat_map(|it| believed.iter().map(move |at| (it, at)))
                {
                    if !right.contains(at) {
                        seen.replace(at, earlier.get(at).clone());
                    }
                }
            }
            seen
        };
        self.columns = truth.columns.iter().map(seen).collect();
    }

    /// A board with these stones in place of its own.
    pub fn in_place_of(&self, truth: &BoardState) -> BoardState {
        let graph = truth.position.board();
        let stones = || self.stones.iter().filter(|(at, _)| graph.all().contains(**at));
        let mut position = Position::new(graph.clone());
        for (at, (colour, _)) in stones() {
            position.place_mixed(*at, *colour, self.further.get(at).copied().unwrap_or_default());
        }
        position.commit();

        let mut progress = truth.progress.clone();
        (progress.prisoners, progress.previous) = (self.prisoners, None);
        (progress.last.played, progress.last.captured) =
            (self.played.clone(), self.captured.clone());
        progress.last.earlier.1.clear();
        let marks = stones().filter_map(|(at, stone)| Some((*at, stone.1.clone()?))).collect();
        let mut prisoners_by_part =
            vec![ByColour::default(); truth.markings.prisoners_by_part.len()];
        for (point, taker) in &self.prisoners_seen {
            graph
                .part_of(*point)
                .checked_sub(1)
                .into_iter()
                .for_each(|part| prisoners_by_part[part][*taker] += 1);
        }
        let markings = Markings { marks, prisoners_by_part, dead: truth.markings.dead.clone() };
        BoardState {
            position,
            progress,
            markings,
            columns: self.columns.clone(),
            edits: truth.edits.clone(),
            ledger: truth.ledger,
            asks: truth.asks.clone(),
            memories: truth.memories.clone(),
        }
    }
}

/// A refused try, remembered until the game next changes.
#[derive(Debug, Clone)]
pub(crate) struct Try {
    pub seat: Seat,
    pub action: Action,
    /// Whether the sight rule showed it to the seat, so that it is no longer listed.
    pub struck: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Beliefs {
    /// The sight rule that keeps them.
    pub(super) keeper: RuleId,
    /// How many events had been told when it began to. Their points are now withheld.
    pub since: usize,
    /// For each seat and then the spectators, each board.
    pub viewers: Vec<Vec<Belief>>,
    /// The colour that each seat held when it last looked at the board afresh.
    pub(super) holding: Vec<Option<Colour>>,
    pub tries: Vec<Try>,
}

impl Beliefs {
    /// Those under a rule that has just come into force, perhaps in place of another.
    pub(super) fn new(state: &State, keeper: RuleId, since: usize, earlier: Option<&Self>) -> Self {
        let fresh = |board: &BoardState| Belief {
            prisoners: board.progress.prisoners,
            ..Belief::default()
        };
        let (holding, boards) = (state.holdings(), state.boards().iter().map(fresh).collect());
        let viewers = earlier.map_or(vec![boards; holding.len() + 1], |it| it.viewers.clone());
        Self { keeper, since, viewers, holding, tries: Vec::new() }
    }

    pub fn of(&self, viewer: Viewer) -> Option<&[Belief]> {
        match viewer {
            Viewer::Seat(seat) => Some(&self.viewers[seat.index()]),
            Viewer::Spectator => self.viewers.last().map(Vec::as_slice),
            Viewer::Referee => None,
        }
    }

    /// Each viewer as an audience of one, in the order of [`viewers`](Self::viewers).
    fn audiences(&self) -> impl Iterator<Item = Audience> + use<> {
        (0..self.holding.len() as u8).map(|seat| Seat(seat).into()).chain([Audience::SPECTATORS])
    }

    pub(super) fn among(
        &mut self,
        audience: Audience,
        board: usize,
    ) -> impl Iterator<Item = &mut Belief> {
        let viewers = self.audiences().zip(&mut self.viewers);
        viewers
            .filter(move |(viewer, _)| !(*viewer & audience).is_empty())
            .map(move |(_, all)| &mut all[board])
    }

    /// Edits the beliefs of those `among` by what a notice shows them and tells them.
    pub(super) fn learn(&mut self, notice: &Notice, among: Audience) {
        let (Some(edit), board) = (&notice.edit, notice.event.board.unwrap_or(0)) else { return };
        let (shown, disguised) = (notice.shown & among, notice.disguised & among);
        self.among(shown, board).for_each(|belief| belief.apply(edit, false));
        self.among(disguised.without(shown), board).for_each(|belief| belief.apply(edit, true));
        if let Some(taker) = edit.taker {
            let hearers = self.among(shown | disguised | notice.announced, board);
            hearers.for_each(|belief| belief.prisoners[taker] += edit.gone.len() as u32);
        }
    }

    /// Those who see a stone on each of some points.
    pub(super) fn seeing(&self, points: &[Point], board: usize) -> Audience {
        let sees =
            |boards: &[Belief]| points.iter().all(|point| boards[board].stones.contains_key(point));
        let viewers = self.audiences().zip(&self.viewers).filter(|(_, boards)| sees(boards));
        viewers.fold(Audience::NOBODY, |all, (viewer, _)| all | viewer)
    }

    /// The points on which all of an audience see a stone.
    pub fn seen_by(&self, audience: Audience, board: usize) -> PointSet {
        let viewers = self
            .audiences()
            .zip(&self.viewers)
            .filter(|(viewer, _)| !(*viewer & audience).is_empty());
        let seen = viewers.map(|(_, boards)| boards[board].stones.keys().copied().collect());
        seen.reduce(|all: PointSet, next| &all & &next).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stone_that_another_has_replaced_at_the_same_moment_is_not_taken_off_in_its_stead() {
        let (point, mut belief) = (Point::new(0), Belief::default());
        belief.apply(&Edit { come: vec![(point, None)], ..Edit::of(Colour::Black) }, false);
        let going = |owner| Edit { gone: vec![point], refilled: vec![point], ..Edit::of(owner) };
        belief.apply(&going(Colour::White), false);
        assert_eq!(belief.stones[&point].0, Colour::Black);
        belief.apply(&going(Colour::Black), false);
        assert!(belief.stones.is_empty());
    }
}
