//! Stones that move outside any move: some of them, or all at once.

use henka_board::{Point, PointSet};
use henka_stones::Colour;

use super::Table;
use crate::event::Edit;
use crate::refusal::Flow;
use crate::{Audience, Event, Halt, Notice};

/// Where each stone comes from and goes to, and its colour.
type Moving = smallvec::SmallVec<[(Point, Point, Colour); 4]>;

impl Table {
    /// Moves stones, all at once and with their marks. Each must end on a point that is free.
    pub fn shift(&mut self, steps: &[(Point, Point)]) -> Flow {
        let moving = self.carry(steps)?;
        if self.telling {
            self.tell_shifts(&moving);
        }
        Ok(())
    }

    /// Sends whatever is on each point to another, or off the board. That tells nothing of the
    /// stones, so everybody hears this sentence, and the stones that each believes in move too.
    pub fn shift_all(
        &mut self,
        to: impl Fn(Point) -> Option<Point>,
        sentence: impl FnOnce() -> String,
    ) -> Flow {
        self.may_change()?;
        let (mut steps, mut lost) = (Vec::new(), PointSet::new());
        for stone in self.position().occupied().iter() {
            match to(stone) {
                Some(to) => steps.push((stone, to)),
                None => drop(lost.insert(stone)),
            }
        }
        self.take_off(&lost, false);
        self.lane_mut().last.played -= &lost;
        self.carry(&steps)?;
        if self.telling {
            let board = Some(self.context.board);
            let event = Event { board, ..Event::new("shifted", sentence()) };
            let carries = Some(self.board().points().map(to).collect());
            self.pending.push(Notice { carries, ..Notice::to(Audience::EVERYONE, event) });
        }
        Ok(())
    }

    fn carry(&mut self, steps: &[(Point, Point)]) -> Flow<Moving> {
        self.may_change()?;
        let stone = |&(from, to): &(Point, Point)| Some((from, to, self.position().at(from)?));
        let moving = steps.iter().filter(|(from, to)| from != to).filter_map(stone);
        let moving: Moving = moving.collect();
        let lifted: PointSet = moving.iter().map(|it| it.0).collect();
        self.position_mut().remove(&lifted);
        for &(_, to, colour) in &moving {
            if self.position().at(to).is_some() {
                return Err(Halt::Occupied(to));
            }
            self.position_mut().place(to, colour);
        }
        let moved = |at: Point| moving.iter().find(|it| it.0 == at).map_or(at, |it| it.1);
        let lane = self.lane_mut();
        lane.marks.iter_mut().for_each(|(at, _)| *at = moved(*at));
        if lane.last.played.intersects(&lifted) {
            lane.last.played = lane.last.played.iter().map(moved).collect();
        }
        self.note_edit();
        Ok(moving)
    }

    /// Stones that move together are told colour by colour.
    fn tell_shifts(&mut self, moving: &[(Point, Point, Colour)]) {
        for owner in Colour::ALL {
            let steps = || moving.iter().filter(move |it| it.2 == owner);
            let (gone, to): (Vec<_>, Vec<_>) = steps().map(|it| (it.0, it.1)).unzip();
            let template = match gone[..] {
                [] => continue,
                [from] => format!("The stone at {} moves to {{points}}", self.board().name(from)),
                _ => "Stones move to {points}".to_owned(),
            };
            let event = Event {
                points: to.clone(),
                vague: Some("Stones move".into()),
                ..Event::new("shifted", template)
            };
            let come = to.iter().map(|at| (*at, self.lane().mark_at(*at).cloned())).collect();
            let refilled = moving.iter().filter(|it| it.2 < owner).map(|it| it.1).collect();
            self.raise(event, Some(Edit { gone, come, refilled, ..Edit::of(owner) }));
        }
    }
}
