//! Every way in which stones come and go. Each is told, so no rule need think of secrecy.

use henka_board::{Point, PointSet};
use henka_stones::{Colour, Colours, scramble};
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

    /// Turns stones to a colour. Their marks are lost.
    pub fn recolour(&mut self, points: &PointSet, colour: Colour) -> Flow {
        self.may_change()?;
        for owner in Colour::ALL.into_iter().filter(|owner| *owner != colour) {
            let stones = points & self.position().stones_of(owner);
            stones.iter().for_each(|stone| self.position_mut().set(stone, Some(colour)));
            self.lane_mut().marks.retain(|(at, _)| !stones.contains(*at));
            if self.telling && !stones.is_empty() {
                self.tell_turning(stones.iter().collect(), owner, colour);
            }
        }
        self.note_edit();
        Ok(())
    }

    fn tell_turning(&mut self, points: Vec<Point>, owner: Colour, colour: Colour) {
        let (what, turn) = if points.len() == 1 { ("stone", "turns") } else { ("stones", "turn") };
        let event = Event::new("recoloured", format!("The {what} at {{points}} {turn} {colour}"));
        let come = points.iter().map(|point| (*point, None)).collect();
        let edit = Edit { gone: points.clone(), come, turned_to: Some(colour), ..Edit::of(owner) };
        self.raise(Event { points, ..event }, Some(edit));
    }

    /// Gives stones a mark of the running rule's, or with `wanted` false takes it from them.
    pub fn set_mark(&mut self, points: &PointSet, name: &str, wanted: bool) -> Flow {
        self.may_change()?;
        let (mark, stones) = (self.new_mark(name), points & &self.position().occupied());
        let marks = &mut self.lane_mut().marks;
        marks.retain(|(at, old)| !stones.contains(*at) || old.name != mark.name);
        marks.extend(stones.iter().filter(|_| wanted).map(|stone| (stone, mark.clone())));
        Ok(())
    }

    /// The stones whose chains have no liberty and can die.
    pub fn without_liberty(&self) -> PointSet {
        &self.position().smothered() - &self.position().chains_at(&self.immortal())
    }

    /// Those of some stones whose chains can die and have just so many liberties.
    pub fn with_liberties(&self, points: &PointSet, count: usize) -> PointSet {
        let (position, mut found) = (self.position(), PointSet::new());
        let mut rest = &(points & &position.occupied()) - position.stones_of(Colour::Neutral);
        if !self.lane().marks.is_empty() {
            rest -= &position.chains_at(&self.immortal());
        }
        match count {
            0 => found.extend(rest.iter().filter(|stone| !position.has_liberty(*stone))),
            1 => found.extend(rest.iter().filter(|stone| position.only_liberty(*stone).is_some())),
            _ => {
                while let Some(stone) = rest.first() {
                    let chain: PointSet = position.chain(stone).collect();
                    if position.liberties(&chain).len() == count {
                        found |= &(&chain & points);
                    }
                    rest -= &chain;
                }
            }
        }
        found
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
            let what = if points.len() == 1 { "A stone is" } else { "Stones are" };
            let event = Event::new("placed", format!("{what} put on {{points}}"));
            let come = points.iter().map(|point| (point, None)).collect();
            let event = Event { points: points.iter().collect(), ..event };
            self.raise(event, Some(Edit { come, ..Edit::of(colour) }));
        }
    }

    pub(super) fn take_off(&mut self, points: &PointSet, as_prisoners: bool) {
        let mover = self.mover();
        let mut others: Colours = points.iter().filter_map(|it| self.position().at(it)).collect();
        let own = others.contains(mover).then_some(mover);
        others.remove(mover);
        // The mover's prisoners are told before the mover's losses.
        for owner in others.iter().chain(own) {
            let stones = points & self.position().stones_of(owner);
            let taker = as_prisoners.then(|| self.taker(&stones, owner));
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

    /// Whose prisoners some stones become. Where stones go down together, that is the colour of
    /// a new one beside them.
    fn taker(&self, stones: &PointSet, owner: Colour) -> Colour {
        let is_other = |colour: &Colour| *colour != owner && colour.plays();
        let taker = match self.work.together {
            true => {
                let beside = &self.board().around(stones) & self.played();
                beside.iter().filter_map(|stone| self.position().at(stone)).find(is_other)
            }
            false => Some(self.mover()).filter(is_other),
        };
        taker.unwrap_or_else(|| self.opponent(owner))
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
    pub(super) fn note_edit(&mut self) {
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
