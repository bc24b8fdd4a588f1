//! What each viewer believes to be on the boards. Only a sight rule's word gets in here.

use std::collections::BTreeMap;

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour};

use crate::event::Edit;
use crate::stack::RuleId;
use crate::{Action, Audience, Mark, Seat, Viewer};

/// One board as one viewer has been shown it.
#[derive(Debug, Clone, Default)]
pub(crate) struct Belief {
    pub stones: BTreeMap<Point, (Colour, Option<Mark>)>,
    pub prisoners: ByColour<u32>,
    pub played: PointSet,
    pub captured: Vec<(Point, Colour)>,
}

impl Belief {
    pub fn apply(&mut self, edit: &Edit, disguised: bool) {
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
        if edit.taker.is_some() {
            self.captured.extend(edit.gone.iter().map(|point| (*point, edit.owner)));
        }
    }

    /// Sends whatever is on each point to the one that is listed for it, if one is.
    pub fn carry(&mut self, to: &[Option<Point>]) {
        let stones = std::mem::take(&mut self.stones).into_iter();
        self.stones = stones.filter_map(|(at, stone)| Some((to[at.index()]?, stone))).collect();
        self.played = self.played.iter().filter_map(|at| to[at.index()]).collect();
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
    pub keeper: RuleId,
    /// How many events had been told when it began to. Their points are now withheld.
    pub since: usize,
    /// For each seat and then the spectators, each board.
    pub viewers: Vec<Vec<Belief>>,
    /// The colour that each seat held when it last looked at the board afresh.
    pub holding: Vec<Option<Colour>>,
    pub tries: Vec<Try>,
}

impl Beliefs {
    pub fn of(&self, viewer: Viewer) -> Option<&[Belief]> {
        match viewer {
            Viewer::Seat(seat) => Some(&self.viewers[seat.index()]),
            Viewer::Spectator => self.viewers.last().map(Vec::as_slice),
            Viewer::Referee => None,
        }
    }

    pub fn among(&mut self, audience: Audience, board: usize) -> impl Iterator<Item = &mut Belief> {
        let seats = self.viewers.len() - 1;
        let viewer =
            move |n| if n < seats { Viewer::Seat(Seat(n as u8)) } else { Viewer::Spectator };
        let viewers = self.viewers.iter_mut().enumerate();
        viewers
            .filter(move |(n, _)| audience.includes(viewer(*n)))
            .map(move |(_, all)| &mut all[board])
    }
}
