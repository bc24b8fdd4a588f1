//! What a rule can say and show, and what a sight rule can decide.

use henka_board::{Point, PointSet, Shape};
use henka_scene::Figure;

use super::Context;
use crate::pipeline::Listener;
use crate::refusal::{Flow, misuse};
use crate::visibility::{Display, Visibility};
use crate::{Audience, Event, Halt, Hook, Notice, Panel, Value};

impl Context<'_> {
    /// Whether anybody would hear of an event. Nobody does in a probe or a playout.
    #[inline(always)]
    pub fn is_heard(&self) -> bool {
        self.game.listener.is_referee()
    }

    /// Raises a rule's own event, for an audience or else for all who may know it.
    ///
    /// Under a sight rule, what is said because of a move reaches only those whom that rule
    /// chooses. Anything else is announced to all, and its points are shown to the seat that acts.
    pub fn say(&mut self, event: Event, audience: Option<Audience>) -> Flow {
        if self.hook.only_asks() {
            return self.may_change();
        }
        let Listener::Referee(visibility) = &mut self.game.listener else { return Ok(()) };
        let (state, actor) = (&self.game.state, self.game.agenda.actor);
        let event = event.said_at(state, self.board, actor);
        visibility.raise_for_rule(match audience {
            Some(audience) => Notice::to(audience, event),
            None if self.hook.only_tells() => Notice::to(Audience::EVERYONE, event),
            None if self.hook.follows_move() => Notice::secret(event),
            None => Notice { shown: actor.into_iter().collect(), ..Notice::announced(event) },
        })
    }

    /// Keeps a line for the rule's author, unless this is only a probe or a playout.
    pub fn print(&mut self, line: &str) {
        if let Listener::Referee(visibility) = &mut self.game.listener {
            visibility.print(self.game.stack.layers[self.layer].short_name(), line);
        }
    }

    /// The notice that the sight rule is deciding.
    pub fn notice(&mut self) -> Flow<&mut Notice> {
        let notice = self.game.listener.referee().and_then(Visibility::before_rule);
        notice.ok_or_else(|| Halt::Misuse("that event has been told".into()))
    }

    /// Those on whose boards are all the stones that the notice takes away or moves.
    pub fn witnesses(&self) -> Audience {
        match &self.game.listener {
            Listener::Referee(visibility) => visibility.witnesses(self.board),
            _ => Audience::NOBODY,
        }
    }

    /// The points on which all of an audience see a stone.
    pub fn seen_by(&self, audience: Audience) -> Flow<PointSet> {
        if !self.hook.only_tells() && self.hook != Hook::Panels {
            return misuse("only `tell`, `remark` and `panels` know what is seen");
        }
        Ok(self
            .game
            .beliefs()
            .map_or_else(|| self.position().occupied(), |it| it.seen_by(audience, self.board)))
    }

    /// Lets an audience see what is truly on some points, or else believe them empty.
    pub fn show(&mut self, audience: Audience, points: &PointSet, truly: bool) -> Flow {
        if !self.hook.only_tells() {
            return misuse("only `tell` and `remark` decide what is seen");
        }
        let board = self.board;
        self.game.report(|visibility, state| {
            visibility.show(audience, board, points, truly.then_some(state.board(board)))
        });
        Ok(())
    }

    /// What the viewer is being shown, in the hook that shows things.
    fn display(&mut self, complaint: &str) -> Flow<&mut Display> {
        match &mut self.game.listener {
            Listener::Viewer(display) if self.hook == Hook::Panels => Ok(display),
            _ => misuse(complaint),
        }
    }

    /// An audience, or else all who may know what the running rule shows.
    fn shown_to(&self, audience: Option<Audience>) -> Audience {
        audience.unwrap_or(if self.withholds_panels() {
            Audience::NOBODY
        } else {
            Audience::EVERYONE
        })
    }

    /// Shows something beside the board, to an audience or else to all who may know it.
    pub fn panel(
        &mut self,
        label: &str,
        value: Value,
        shapes: Vec<Shape>,
        to: Option<Audience>,
    ) -> Flow {
        let is_per_board = self.roster().boards() > 1 && !self.layer().spans_boards();
        let is_on_annex = is_per_board && self.roster().is_annex(self.board);
        let (board, to) = (is_per_board.then_some(self.board), self.shown_to(to));
        let display = self.display("panels can be shown only in `panels`")?;
        if is_on_annex {
            Ok(())
        } else {
            display.add_panel(Panel { label: label.to_owned(), value, shapes }, board, to)
        }
    }

    /// Shows a word on some points, to the same viewers as a panel.
    pub fn label(&mut self, points: PointSet, word: String, to: Option<Audience>) -> Flow {
        let (board, to) = (self.board, self.shown_to(to));
        self.display("points can be labelled only in `panels`")?.add_label(board, points, word, to)
    }

    /// Draws a figure on the board, for the same viewers as a panel.
    pub fn draw(&mut self, figure: Figure, to: Option<Audience>) -> Flow {
        let (board, to) = (self.board, self.shown_to(to));
        self.display("figures can be drawn only in `panels`")?.add_figure(board, figure, to)
    }

    /// The point that the viewer is pointing at, or is about to play.
    pub fn chosen(&mut self) -> Flow<Option<Point>> {
        let board = self.board;
        Ok(self.display("only `panels` knows which point is chosen")?.chosen_on(board))
    }

    /// Whether the running rule's panels for all are being kept back. One that handles `play` has
    /// seen every point that was played, and so has one that keeps notes on moves.
    pub fn withholds_panels(&self) -> bool {
        let rule = &self.layer().rule;
        matches!(&self.game.listener, Listener::Viewer(display) if display.is_of_believed_stones())
            && (rule.remembers_moves() || rule.handles("play"))
    }
}
