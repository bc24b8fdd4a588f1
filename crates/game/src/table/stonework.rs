//! Every way in which stones come, go and move. Each is told, so no rule need think of secrecy.

use henka_board::{Point, PointSet};
use henka_stones::{Colour, scramble};
use henka_text::counted;

use super::Table;
use crate::event::Edit;
use crate::refusal::Flow;
use crate::{Event, Halt, Hook, Refusal};

impl Table {
    /// Puts stones on the board, outside any move's judgment.
    pub fn put(&mut self, colour: Colour, points: &PointSet) -> Flow {
        self.may_change()?;
        let new = points - self.position().stones_of(colour);
        if let Some(point) = new.iter().find(|point| self.position().at(*point).is_some()) {
            let name = self.board().name(point);
            return Err(match self.hook() {
                Hook::Setup => Refusal::bad_input(format!("{name} is given two colours")).into(),
                _ => Halt::Occupied(point),
            });
        }
        self.put_stones(colour, &new);
        self.note_edit();
        Ok(())
    }

    /// Takes stones off, as nobody's prisoners.
    pub fn remove(&mut self, points: &PointSet) -> Flow {
        self.may_change()?;
        self.take_off(points, false);
        self.note_edit();
        Ok(())
    }

    /// Takes stones off as the mover's prisoners, and the mover's own as the opponent's.
    /// Those that cannot die stay.
    pub fn capture(&mut self, points: &PointSet) -> Flow {
        self.may_change()?;
        let mut mortal = points - self.position().stones_of(Colour::Neutral);
        if !self.lane().marks.is_empty() {
            mortal -= &self.position().chains_at(&self.immortal());
        }
        self.take_off(&mortal, true);
        self.note_edit();
        Ok(())
    }

    /// Moves stones, all at once and with their marks. Each must end on a point that is free.
    pub fn shift(&mut self, steps: &[(Point, Point)]) -> Flow {
        self.may_change()?;
        let stone = |&(from, to): &(Point, Point)| Some((from, to, self.position().at(from)?));
        let moving = steps.iter().filter(|(from, to)| from != to).filter_map(stone);
        let moving: smallvec::SmallVec<[_; 4]> = moving.collect();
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
        if self.telling {
            self.tell_shifts(&moving);
        }
        self.note_edit();
        Ok(())
    }

    /// Stones that move together are told colour by colour, each vacating before any arrives.
    fn tell_shifts(&mut self, moving: &[(Point, Point, Colour)]) {
        for owner in Colour::ALL {
            let steps = || moving.iter().filter(move |it| it.2 == owner);
            let (gone, to): (Vec<_>, Vec<_>) = steps().map(|it| (it.0, it.1)).unzip();
            let (template, points) = match gone[..] {
                [] => continue,
                [from] => (
                    format!("The stone at {} moves to {{points}}", self.board().name(from)),
                    to.clone(),
                ),
                _ => ("Stones move to {points}".to_owned(), to.clone()),
            };
            let event = Event {
                points,
                vague: Some("Stones move".into()),
                ..Event::new("shifted", template)
            };
            let come = to.iter().map(|at| (*at, self.lane().mark_at(*at).cloned())).collect();
            self.raise(event, Some(Edit { gone, come, ..Edit::of(owner) }));
        }
    }

    /// The stones whose chains have no liberty and can die.
    pub fn without_liberty(&self) -> PointSet {
        &self.position().smothered() - &self.position().chains_at(&self.immortal())
    }

    #[inline]
    pub(super) fn is_smothered(&self, stone: Point) -> bool {
        let position = self.position();
        let in_chain = |at: Point| position.chain_head(at) == position.chain_head(stone);
        position.at(stone).is_some_and(Colour::plays)
            && !position.has_liberty(stone)
            && !self.lane().marks.iter().any(|(at, mark)| mark.immortal && in_chain(*at))
    }

    pub(super) fn put_stones(&mut self, colour: Colour, points: &PointSet) {
        points.iter().for_each(|point| self.position_mut().place(point, colour));
        if self.telling && !points.is_empty() {
            let event = Event::new("placed", "Stones are put on {points}");
            let come = points.iter().map(|point| (point, None)).collect();
            let event = Event { points: points.iter().collect(), ..event };
            self.raise(event, Some(Edit { come, ..Edit::of(colour) }));
        }
    }

    pub(super) fn take_off(&mut self, points: &PointSet, as_prisoners: bool) {
        let mover = self.mover();
        // The mover's prisoners are told before the mover's losses.
        for owner in Colour::ALL.into_iter().filter(|colour| *colour != mover).chain([mover]) {
            if !points.intersects(self.position().stones_of(owner)) {
                continue;
            }
            let stones = points & self.position().stones_of(owner);
            let taker = if owner == mover { self.opponent(mover) } else { mover };
            let taker = as_prisoners.then_some(taker);
            self.position_mut().remove(&stones);
            let lane = self.lane_mut();
            lane.marks.retain(|(at, _)| !stones.contains(*at));
            if let Some(taker) = taker {
                lane.prisoners[taker] += stones.len() as u32;
                lane.last.captured.extend(stones.iter().map(|stone| (stone, owner)));
            }
            if self.telling {
                self.tell_loss(stones.iter().collect(), owner, taker);
            }
        }
    }

    fn tell_loss(&mut self, gone: Vec<Point>, owner: Colour, taker: Option<Colour>) {
        let stones = counted(gone.len(), "stone");
        let (kind, sentence) = match taker {
            Some(_) => ("captured", format!("{{colour}} captures {stones}")),
            None => ("removed", format!("{stones} taken off")),
        };
        let event = Event {
            colour: taker,
            points: gone.clone(),
            vague: Some(sentence.clone().into()),
            ..Event::new(kind, sentence + " at {points}").with("count", gone.len())
        };
        self.raise(event, Some(Edit { gone, taker, ..Edit::of(owner) }));
    }

    /// A position that no move led to has no past.
    fn note_edit(&mut self) {
        self.work.playable = None;
        if !self.hook().follows_move() {
            self.start_ko_afresh();
        }
    }

    pub(super) fn start_ko_afresh(&mut self) {
        self.state.epochs += 1;
        let epoch = scramble(scramble(self.state.epochs));
        let lane = self.lane_mut();
        (lane.epoch, lane.previous) = (epoch, None);
    }
}
