//! Going through all the actions that an offer allows.

use std::ops::ControlFlow::{self, Break, Continue};

use henka_board::{Point, PointSet};

use super::Table;
use crate::offer::Offer;
use crate::refusal::Flow;
use crate::state::Phase;
use crate::verb::VerbId;
use crate::{Action, Arg, ArgKind, Domain, MAX_LISTED, Seat};

/// The most points in a path.
pub(super) const LONGEST_PATH: usize = 64;
/// The most actions that are looked at in one walk, legal or not.
const MAX_WALKED: usize = 10 * MAX_LISTED;

type Visit<'a> = dyn FnMut(&mut Table, &Action) -> Flow<ControlFlow<()>> + 'a;

impl Table {
    /// Visits every action that an offer allows, argument by argument. Free text allows none.
    pub(super) fn walk(
        &mut self,
        seat: Seat,
        offer: &Offer,
        visit: &mut Visit,
    ) -> Flow<ControlFlow<()>> {
        let mut left = MAX_WALKED;
        self.walk_from(seat, offer, &mut Action::bare(offer.verb), &mut |table, action| {
            left -= 1;
            if left == 0 { Ok(Break(())) } else { visit(table, action) }
        })
    }

    fn walk_from(
        &mut self,
        seat: Seat,
        offer: &Offer,
        action: &mut Action,
        visit: &mut Visit,
    ) -> Flow<ControlFlow<()>> {
        let index = action.args.len();
        let Some(domain) = offer.domains.get(index) else { return visit(self, action) };
        let (board, kind) = (self.board().clone(), self.stack.verb(offer.verb).args[index].clone());
        let args: Box<dyn Iterator<Item = Arg>> = match (domain, board.grid()) {
            (Domain::Points(starts), _) if kind == ArgKind::Path => {
                return self.walk_paths(seat, starts, &mut Vec::new(), action, visit);
            }
            (Domain::Points(points), _) => Box::new(points.iter().map(Arg::Point)),
            (&Domain::Numbers { least, most, step }, _) => {
                let numbers = (0..).map(move |n| least + f64::from(n) * step);
                Box::new(
                    numbers
                        .take_while(move |number| *number <= most)
                        .map(move |it| kind.number(it)),
                )
            }
            (Domain::Words(words), _) => Box::new(words.iter().cloned().map(Arg::Word)),
            (Domain::Shapes(shapes, within), Some(grid)) => {
                Box::new(shapes.iter().flat_map(move |shape| {
                    within
                        .iter()
                        .filter_map(move |at| shape.placed(at, grid, within))
                        .map(Arg::Shape)
                }))
            }
            (Domain::Shapes(..) | Domain::Text | Domain::Playable, _) => return Ok(Continue(())),
        };
        for arg in args {
            action.args.push(arg);
            let flow = self.walk_from(seat, offer, action, visit)?;
            action.args.pop();
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(Continue(()))
    }

    fn walk_paths(
        &mut self,
        seat: Seat,
        next: &PointSet,
        path: &mut Vec<Point>,
        action: &Action,
        visit: &mut Visit,
    ) -> Flow<ControlFlow<()>> {
        for point in next.iter() {
            path.push(point);
            let mut whole = action.clone();
            whole.args.push(Arg::Path(path.clone()));
            if path.len() > 1 && visit(self, &whole)?.is_break() {
                return Ok(Break(()));
            }
            if path.len() < LONGEST_PATH {
                let further = self.extensions(seat, action.verb, path)?;
                if self.walk_paths(seat, &further, path, action, visit)?.is_break() {
                    return Ok(Break(()));
                }
            }
            path.pop();
        }
        Ok(Continue(()))
    }

    /// Whether an action that is on offer would get past ko.
    pub(super) fn is_legal(&mut self, seat: Seat, action: &Action) -> Flow<bool> {
        if self.state.phase == Phase::Marking {
            return Ok(true);
        }
        if let Some(point) = action.point().filter(|_| action.verb == VerbId::PLAY)
            && let Some(legal) = self.judge_plainly(point)
        {
            return Ok(legal);
        }
        match self.probe(|table| table.perform(seat, action)) {
            Err(halt) if halt.is_fault() => Err(halt),
            verdict => Ok(verdict.is_ok()),
        }
    }

    /// Whether anything on offer to a seat is legal.
    pub(super) fn can_act(&mut self, seat: Seat) -> Flow<bool> {
        let offers = self.offers(seat)?;
        let mut found = offers.has(VerbId::PASS);
        for offer in &offers.list {
            if !found {
                let _ = self.walk(seat, offer, &mut |table, action| {
                    found = table.is_legal(seat, action)?;
                    Ok(if found { Break(()) } else { Continue(()) })
                })?;
            }
        }
        Ok(found)
    }
}
