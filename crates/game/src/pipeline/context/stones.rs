//! What a rule can do to the stones and the graph, apart from making moves.

use henka_board::{Edit, Point, PointSet};
use henka_stones::{Colour, Colours};

use super::Context;
use crate::pipeline::{graph, stones};
use crate::refusal::{Flow, misuse};
use crate::{Halt, Hook, Mark, Refusal};

impl Context<'_> {
    /// Changes the stones. A position that no move led to has no past.
    #[inline]
    fn edit(&mut self, change: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.may_change()?;
        change(self)?;
        self.game.agenda.playable = None;
        if !self.hook.follows_move() {
            self.game.state.start_ko_afresh(self.board);
        }
        Ok(())
    }

    /// Puts stones on the board, outside any move's judgment.
    pub fn put(&mut self, colour: Colour, points: &PointSet) -> Flow {
        self.edit(|it| {
            let new = points - it.position().stones_of(colour);
            new.iter().try_for_each(|point| stones::check_free(it.position(), point)).map_err(
                |halt| match halt {
                    Halt::Occupied(point) if it.hook == Hook::Setup => Refusal::bad_input(format!(
                        "{} is given two colours",
                        it.board().name(point)
                    ))
                    .into(),
                    other => other,
                },
            )?;
            stones::put(it.game, it.board, colour, &new);
            Ok(())
        })
    }

    /// Takes stones off, as nobody's prisoners.
    pub fn remove(&mut self, points: &PointSet) -> Flow {
        self.edit(|it| {
            stones::remove(it.game, it.board, points);
            Ok(())
        })
    }

    /// Takes stones off as the mover's prisoners, and the mover's own as the opponent's. Those that
    /// cannot die stay.
    pub fn capture(&mut self, points: &PointSet) -> Flow {
        self.edit(|it| {
            let mortal =
                it.here().spare_immortal(points - it.position().stones_of(Colour::Neutral));
            stones::capture(it.game, it.board, &mortal);
            Ok(())
        })
    }

    /// Turns stones to a colour. Their marks are lost.
    pub fn recolour(&mut self, points: &PointSet, colour: Colour) -> Flow {
        self.edit(|it| {
            stones::recolour(it.game, it.board, points, colour);
            Ok(())
        })
    }

    /// Gives stones further colours. Whoever sees a stone sees all its colours.
    pub fn add_colours(&mut self, points: &PointSet, colours: Colours) -> Flow {
        self.edit(|it| {
            stones::add_colours(it.game, it.board, points, colours);
            Ok(())
        })
    }

    /// Moves stones, all at once and with what they bear. Each must end on a point that is free.
    pub fn shift(&mut self, steps: &[(Point, Point)]) -> Flow {
        self.edit(|it| {
            let (board, moving) = (it.board, stones::carry(it.game, it.board, steps)?);
            it.game.report(|visibility, state| visibility.shifted(state, board, &moving));
            Ok(())
        })
    }

    /// Sends whatever is on each point to another, or off the board. That tells nothing of the
    /// stones, so everybody hears this sentence, and the stones that each believes in move too.
    pub fn shift_all(
        &mut self,
        to: impl Fn(Point) -> Option<Point>,
        sentence: impl FnOnce() -> String,
    ) -> Flow {
        self.edit(|it| {
            let (board, occupied, mut lost) = (it.board, it.position().occupied(), PointSet::new());
            let mut steps = Vec::with_capacity(occupied.len());
            for stone in occupied.iter() {
                match to(stone) {
                    Some(to) => steps.push((stone, to)),
                    None => drop(lost.insert(stone)),
                }
            }
            stones::remove(it.game, board, &lost);
            it.game.state.progress_mut(board).last.played -= &lost;
            stones::carry(it.game, board, &steps)?;
            it.game
                .report(|visibility, state| visibility.all_shifted(state, board, to, sentence()));
            Ok(())
        })
    }

    /// A mark of the running rule's.
    pub fn new_mark(&self, name: &str) -> Mark {
        Mark { name: name.into(), immortal: false, rule: self.layer().id }
    }

    /// Gives stones a mark of the running rule's, or with `wanted` false takes it from them.
    pub fn set_mark(&mut self, points: &PointSet, name: &str, wanted: bool) -> Flow {
        self.may_change()?;
        let (mark, stones) = (self.new_mark(name), points & &self.position().occupied());
        let marks = &mut self.game.state.markings_mut(self.board).marks;
        marks.retain(|(at, old)| !stones.contains(*at) || old.name != mark.name);
        marks.extend(stones.iter().filter(|_| wanted).map(|stone| (stone, mark.clone())));
        Ok(())
    }

    /// Changes the graph, which starts the ko history afresh. Everybody sees that.
    ///
    /// Stones on points that go, and chains that are left without a liberty, are nobody's
    /// prisoners. Before a move's captures, such chains are left for those.
    pub fn edit_board(&mut self, edit: Edit) -> Flow {
        self.may_change()?;
        if matches!(edit, Edit::Add(..)) && self.roster().boards() > 1 {
            return misuse("a point can be added only in a game of one board");
        }
        graph::edit(self.game, self.board, edit)?;
        if !matches!(self.hook, Hook::Setup | Hook::Effects | Hook::Captures) {
            stones::sweep(self.game, self.board);
        }
        Ok(())
    }
}
