//! A seat's action: whether it is on offer, and what it does.

use henka_stones::Colour;

use super::turns::Step;
use super::{Party, Table};
use crate::refusal::Flow;
use crate::stack::Ko;
use crate::state::Phase;
use crate::verb::VerbId;
use crate::{Action, Audience, Call, Event, Halt, Notice, Reason, Refusal, Seat};

impl Table {
    /// Checks an action, and carries it out with all that follows.
    pub(crate) fn act(&mut self, seat: Seat, action: &Action) -> Flow {
        self.transact(|table| {
            table.admit(seat, action)?;
            table.carry_out(seat, action)
        })
    }

    /// Carries out an action that is known to be on offer.
    pub(super) fn carry_out(&mut self, seat: Seat, action: &Action) -> Flow {
        self.forget_tries();
        self.perform(seat, action)?;
        if action.verb == VerbId::RESIGN { self.settle_departure() } else { self.settle() }
    }

    /// A broken rule must keep nobody in the game, so its fault waits for the next action.
    pub(super) fn settle_departure(&mut self) -> Flow {
        let snapshot = self.snapshot();
        if self.settle().is_err() {
            self.restore(snapshot);
            self.work = super::Work::default();
            return self.flush();
        }
        Ok(())
    }

    /// Whether a seat may say anything but `resign`.
    pub(super) fn has_the_floor(&mut self, seat: Seat) -> bool {
        match self.state.phase {
            Phase::Play => self.roster().spec(seat).official || self.awaited().has(seat),
            Phase::Marking => self.still_playing().has(seat),
            Phase::Over => false,
        }
    }

    /// A seat that only borrows its colour may resign for it only on its move.
    pub(super) fn may_resign(&mut self, seat: Seat) -> bool {
        let spec = self.roster().spec(seat);
        let borrows = spec.colour.is_none() && spec.side.is_none();
        let on_move = |table: &mut Self| {
            table.state.phase == Phase::Play
                && table.holding(seat).is_some()
                && table.awaited().has(seat)
        };
        self.state.phase != Phase::Over
            && self.still_playing().has(seat)
            && (!borrows || on_move(self))
    }

    pub(super) fn admit(&mut self, seat: Seat, action: &Action) -> Flow {
        if action.verb == VerbId::RESIGN && self.may_resign(seat) {
            return Ok(());
        }
        self.check_range(seat, action)?;
        if !self.has_the_floor(seat) {
            return Err(Refusal::new(Reason::NotYourTurn, self.why_not_now(seat)).into());
        }
        let offers = self.offers(seat)?;
        if offers.has(action.verb) {
            return self.check_arguments(seat, &offers, action);
        }
        if action.verb == VerbId::PASS && self.may_be_stuck(seat) && !self.can_act(seat)? {
            return Ok(());
        }
        let mut verbs: Vec<&str> =
            offers.list.iter().map(|it| &*self.stack.verb(it.verb).name).collect();
        verbs.dedup();
        let (name, verb) = (self.roster().name(seat), &self.stack.verb(action.verb).name);
        let withdrawal = offers.withdrawn.iter().find(|it| it.verb == action.verb);
        let withdrawal = withdrawal.map(|it| (&self.stack.layers[it.layer], it.line));
        let mut message = match withdrawal {
            Some((rule, _)) => format!("`{}` does not allow `{verb}` now", rule.short_name()),
            None => format!("`{verb}` is not on offer now"),
        };
        if !verbs.is_empty() {
            let verbs = henka_text::listed(verbs.iter().map(|verb| format!("`{verb}`")), "or");
            message += &format!("; {name} can say {verbs}");
        }
        let origin = withdrawal.map(|(rule, line)| rule.place(line));
        Err(Refusal { origin, ..Refusal::forbidden(message) }.into())
    }

    /// Whether a seat could pass if it had nothing else to say.
    pub(super) fn may_be_stuck(&self, seat: Seat) -> bool {
        self.state.phase == Phase::Play && !self.roster().spec(seat).official
    }

    fn why_not_now(&mut self, seat: Seat) -> String {
        let (to_act, roster) = (self.awaited(), &self.stack.roster);
        let name = roster.name(seat);
        let asks = self.state.lanes.iter().flat_map(|lane| &lane.asks);
        let has_sealed = asks.flat_map(|ask| ask.sealed.iter().flatten()).any(|it| it.0 == seat);
        let waiting = henka_text::listed(to_act.seats().map(|seat| roster.name(seat)), "and");
        match self.state.phase {
            Phase::Over => "the game is over".to_owned(),
            Phase::Marking if roster.spec(seat).official => "play has ended".to_owned(),
            _ if !self.still_playing().has(seat) => format!("{name} has left the game"),
            _ if has_sealed => format!("{name} has sealed a choice already; waiting for {waiting}"),
            _ => format!("it is not {name}'s turn; waiting for {waiting}"),
        }
    }

    pub(super) fn perform(&mut self, seat: Seat, action: &Action) -> Flow {
        let official = self.roster().spec(seat).official;
        (self.context.board, self.context.actor) = (self.roster().spec(seat).board, Some(seat));
        match action.verb {
            VerbId::RESIGN => return self.resign(seat),
            _ if self.state.phase == Phase::Marking => return self.mark(seat, action),
            _ => {}
        }
        match self.current_ask().filter(|_| !official) {
            Some(ask) if self.lane().asks[ask].sealed.is_some() => self.seal(ask, seat, action)?,
            Some(ask) => {
                self.lane_mut().asks.remove(ask);
                self.handle(seat, action)?;
            }
            None => self.handle(seat, action)?,
        }
        self.run_queue()
    }

    fn handle(&mut self, seat: Seat, action: &Action) -> Flow {
        if let Some(layer) = self.handler(action.verb) {
            let call = Call::Handle(seat, action.verb, &action.args);
            return self.call(layer, call).map(drop);
        }
        match action.verb {
            VerbId::PLAY => self.make(self.move_at(action.point())),
            VerbId::PASS => {
                self.work.queue.push_back(Step::Pass(self.context.board));
                Ok(())
            }
            verb => Err(Halt::Misuse(format!(
                "no rule says what `{}` does",
                self.stack.verb(verb).name
            ))),
        }
    }

    /// Keeps a choice from every rule and viewer until the last one is in.
    fn seal(&mut self, ask: usize, seat: Seat, action: &Action) -> Flow {
        if let (VerbId::PLAY, Some(colour), Some(point)) =
            (action.verb, self.holding(seat), action.point())
        {
            self.vet_sealed(colour, point)?;
        }
        if self.probing > 0 {
            return Err(Halt::Unforeseeable);
        }
        if self.telling {
            let text = self.stack.action_text(action).replace('{', "(");
            let event = Event {
                seat: Some(seat),
                colour: self.holding(seat),
                board: Some(self.context.board),
                points: action.points(),
                vague: Some("{who} has sealed a choice".into()),
                ..Event::new("sealed", format!("{{who}} seals `{text}`"))
            };
            self.pending
                .push(Notice { announced: Audience::EVERYONE, ..Notice::to(seat.into(), event) });
        }
        self.lane_mut().asks[ask].sealed.get_or_insert_default().push((seat, action.clone()));
        self.unseal_if_complete(ask)
    }

    pub(super) fn unseal_if_complete(&mut self, ask: usize) -> Flow {
        if !self.awaited_here().is_empty() {
            return Ok(());
        }
        let ask = self.lane_mut().asks.remove(ask);
        let mut choices = ask.sealed.unwrap_or_default();
        choices.retain(|(seat, _)| self.still_playing().has(*seat));
        choices.sort_by_key(|(seat, _)| *seat);
        self.context.actor = None;
        match self.stack.index_of(ask.rule) {
            Some(layer) => self.call(layer, Call::Unseal(&choices)).map(drop),
            None => Ok(()),
        }
    }

    fn resign(&mut self, seat: Seat) -> Flow {
        let colour: Option<Colour> = self.holding(seat);
        self.proclaim(|| Event {
            seat: Some(seat),
            colour,
            ..Event::new("resigned", "{who} resigns")
        });
        self.drop_out(Party { seats: seat.into(), ..Party::default() }, "resign")
    }

    /// The verb of an action.
    pub fn verb_of(&self, action: &Action) -> &str {
        &self.stack.verb(action.verb).name
    }

    /// Puts a halt into words.
    pub fn explain(&self, halt: Halt) -> Refusal {
        match halt {
            Halt::Refused(refusal) => *refusal,
            Halt::Occupied(point) => {
                Refusal::new(Reason::Occupied, format!("{} is occupied", self.board().name(point)))
            }
            Halt::Suicide => {
                Refusal::new(Reason::Suicide, "that is suicide: the chain would have no liberty")
            }
            Halt::Ko => Refusal::new(
                Reason::Ko,
                "the ko rule bars that: it would repeat ".to_owned()
                    + match self.stack.mechanics.ko {
                        Ko::Situational => "an earlier position with the same colour to move",
                        Ko::Positional => "an earlier position",
                        Ko::Simple | Ko::None => "a position at once",
                    },
            ),
            Halt::Misuse(message) => Refusal::new(Reason::ScriptError, message),
            Halt::Unforeseeable => Refusal::new(Reason::ScriptError, "a probe escaped its rule"),
        }
    }
}
