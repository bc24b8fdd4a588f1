//! Offers: what the rules let a seat say now.

use henka_board::{Point, PointSet};

use super::Table;
use crate::offer::{Offer, Offers, Withdrawal};
use crate::refusal::Flow;
use crate::state::Phase;
use crate::verb::VerbId;
use crate::{Answer, ArgKind, Call, Domain, Halt, Hook, Reason, Seat, Verb};

impl Table {
    /// The empty points that no rule bars to the colour to move.
    pub fn playable(&mut self) -> Flow<PointSet> {
        if self.work.playable.is_none() {
            self.work.playable = Some(self.position().empty());
            for index in 0..self.stack.having(Hook::Permit).len() {
                let layer = self.stack.having(Hook::Permit)[index].into();
                if !self.might_tell(layer) {
                    self.call(layer, Call::Plain(Hook::Permit))?;
                }
            }
        }
        Ok(self.work.playable.clone().unwrap_or_default())
    }

    /// Whether a rule's word could give away to a viewer what moves did out of their sight.
    pub(super) fn might_tell(&self, layer: usize) -> bool {
        self.imagined && self.stack.layers[layer].rule.remembers_moves()
    }

    /// Bars points for this turn, at a line of the script. `why` is asked only if somebody wants
    /// to know.
    pub fn forbid(&mut self, points: &PointSet, line: usize, why: impl FnOnce() -> String) -> Flow {
        let (Hook::Permit, Some(playable)) = (self.context.hook, &mut self.work.playable) else {
            return Err(Halt::Misuse("points can be barred only in `permit`".into()));
        };
        *playable -= points;
        if let Some((asked, None)) = &self.work.inquiry
            && let Some(point) = (asked & points).first()
        {
            let (rule, point) = (self.layer().short_name(), self.board().name(point));
            let bar =
                self.refusal(Reason::Forbidden, format!("`{rule}` bars {point}: {}", why()), line);
            self.work.inquiry = Some((PointSet::new(), Some(bar)));
        }
        Ok(())
    }

    /// Says which numbers a verb can take at all. Any other is bad input, whoever is to act.
    pub fn set_range(&mut self, verb: &str, numbers: Domain) -> Flow {
        self.may_change()?;
        let verb = self.stack.verb_named(verb).map_err(Halt::Misuse)?;
        if !matches!(self.stack.verb(verb).args.first(), Some(ArgKind::Whole | ArgKind::Number)) {
            return Err(Halt::Misuse("only a verb that begins with a number has a range".into()));
        }
        let ranges = std::sync::Arc::make_mut(self.state.ranges.get_or_insert_default());
        ranges.retain(|(known, _)| *known != verb);
        ranges.push((verb, numbers));
        Ok(())
    }

    /// The range that has been set for a verb.
    pub fn range(&self, verb: VerbId) -> Option<Domain> {
        let mut ranges = self.state.ranges.as_deref()?.iter();
        ranges.find(|(known, _)| *known == verb).map(|it| it.1.clone())
    }

    /// A verb that can be offered.
    pub fn verb(&self, verb: VerbId) -> &Verb {
        self.stack.verb(verb)
    }

    /// The verb of this name, if it can be offered now.
    pub fn verb_id(&self, name: &str) -> Flow<VerbId> {
        if self.hook() != Hook::Offer {
            return Err(Halt::Misuse("verbs can be offered or withdrawn only in `offer`".into()));
        }
        match self.stack.verb_named(name).map_err(Halt::Misuse)? {
            VerbId::RESIGN | VerbId::DEAD | VerbId::AGREE | VerbId::RESUME => {
                Err(Halt::Misuse(format!("only the referee offers `{name}`")))
            }
            verb => Ok(verb),
        }
    }

    /// Offers a verb, with a domain for each of its arguments.
    pub fn offer(&mut self, verb: VerbId, domains: impl IntoIterator<Item = Domain>) -> Flow {
        let resolve = |domain| match domain {
            Domain::Playable => self.playable().map(Domain::Points),
            other => Ok(other),
        };
        let domains = domains.into_iter().map(resolve).collect::<Flow<_>>()?;
        self.offered_by.push((verb, self.context.layer));
        self.work.offers.list.push(Offer { verb, domains });
        Ok(())
    }

    /// Withdraws a verb, whichever rule offers it, at a line of the script.
    pub fn withdraw(&mut self, verb: VerbId, line: usize) -> Flow {
        self.work.offers.withdrawn.push(Withdrawal { verb, layer: self.context.layer, line });
        Ok(())
    }

    /// The offers to a seat that has the floor. Its board becomes the current one.
    pub(super) fn offers(&mut self, seat: Seat) -> Flow<Offers> {
        self.context.board = self.roster().spec(seat).board;
        (self.work.offers, self.work.playable) = (Offers::default(), None);
        self.offered_by.clear();
        if self.state.phase == Phase::Marking {
            return Ok(self.marking_offers());
        }
        let to_move = self.lane().turn.to_move;
        let gathered = self.gather_offers(seat);
        self.lane_mut().turn.to_move = to_move;
        gathered?;
        let mut offers = std::mem::take(&mut self.work.offers);
        offers.list.retain(|offer| offers.withdrawn.iter().all(|it| it.verb != offer.verb));
        Ok(offers)
    }

    fn gather_offers(&mut self, seat: Seat) -> Flow {
        let (call, spec) = (Call::About(Hook::Offer, seat), self.roster().spec(seat));
        let ask = self.current_ask().map(|ask| &self.lane().asks[ask]);
        let sole_offerer = match ask {
            _ if spec.official => {
                self.stack.in_force().find(|it| it.declaration.seats.contains(spec)).map(|it| it.id)
            }
            Some(ask) if !ask.wants_move() => Some(ask.rule),
            _ => {
                let sealer = ask.filter(|ask| ask.sealed.is_some()).map(|ask| ask.rule);
                // Seats that seal their moves each choose as if theirs were the colour to move.
                if let Some(colour) = self.holding(seat).filter(|_| ask.is_some()) {
                    self.lane_mut().turn.to_move = colour;
                }
                let playable = self.playable()?;
                self.work.offers.list.push(Offer::of_points(VerbId::PLAY, playable));
                self.work.offers.list.push(Offer::bare(VerbId::PASS));
                self.call_each(call)?;
                if let Some(layer) = sealer.and_then(|id| self.stack.index_of(id)) {
                    self.keep_offers_known_to(layer);
                }
                return Ok(());
            }
        };
        match sole_offerer.and_then(|id| self.stack.index_of(id)) {
            Some(layer) if self.stack.layers[layer].rule.has(Hook::Offer) => {
                self.call(layer, call).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// A sealed move goes to the rule that asked for it, which knows no other rule's verbs.
    fn keep_offers_known_to(&mut self, layer: usize) {
        let is_known = |verb| {
            matches!(verb, VerbId::PLAY | VerbId::PASS) || self.offered_by.contains(&(verb, layer))
        };
        self.work.offers.list.retain(|offer| is_known(offer.verb));
    }

    /// The rule that carries out a verb: the one that offered it, if it can.
    pub(super) fn handler(&self, verb: VerbId) -> Option<usize> {
        let name = &self.stack.verb(verb).name;
        let offerer = self.offered_by.iter().rfind(|(offered, _)| *offered == verb).map(|it| it.1);
        let handles =
            |layer: &usize| self.stack.layers.get(*layer).is_some_and(|it| it.rule.handles(name));
        offerer.filter(handles).or(self.stack.handler(verb))
    }

    pub(super) fn extensions(
        &mut self,
        seat: Seat,
        verb: VerbId,
        path: &[Point],
    ) -> Flow<PointSet> {
        let Some(layer) = self.handler(verb) else { return Ok(PointSet::new()) };
        match self.call(layer, Call::Extend(seat, verb, path))? {
            Answer::Points(points) => Ok(points),
            _ => Ok(PointSet::new()),
        }
    }

    pub(super) fn places_a_stone(&self, verb: VerbId) -> bool {
        self.stack.verb(verb).args == [ArgKind::Point]
    }
}
