//! Offers: making them, checking an action against them, and walking all that they allow.

use std::ops::ControlFlow::{self, Break, Continue};

use henka_board::{Point, PointSet};
use henka_text::unknown;

use super::Table;
use crate::offer::{Offer, Offers, Withdrawal};
use crate::options::is_multiple;
use crate::refusal::Flow;
use crate::state::Phase;
use crate::verb::VerbId;
use crate::{
    Action, Answer, Arg, ArgKind, Call, Domain, Halt, Hook, MAX_LISTED, Reason, Refusal, Seat,
    Value, Verb,
};

/// The most points in a path.
const LONGEST_PATH: usize = 64;
/// The most actions that are looked at in one walk, legal or not.
const MAX_WALKED: usize = 10 * MAX_LISTED;

type Visit<'a> = dyn FnMut(&mut Table, &Action) -> Flow<ControlFlow<()>> + 'a;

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
    pub fn range(&self, verb: &str) -> Option<Domain> {
        let mut ranges = self.state.ranges.as_deref()?.iter();
        ranges.find(|(known, _)| self.stack.verb(*known).name == verb).map(|it| it.1.clone())
    }

    pub(super) fn check_range(&mut self, seat: Seat, action: &Action) -> Flow {
        match (self.range(self.verb_of(action)), action.args.first()) {
            (Some(range), Some(arg)) if !self.admits(seat, action.verb, &range, arg)? => {
                Err(self.misfit(seat, action, 0, &range))
            }
            _ => Ok(()),
        }
    }

    /// A verb that can be offered.
    pub fn verb(&self, name: &str) -> Flow<&Verb> {
        Ok(self.stack.verb(self.offerable(name)?))
    }

    fn offerable(&self, name: &str) -> Flow<VerbId> {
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
    pub fn offer(&mut self, verb: &str, domains: impl IntoIterator<Item = Domain>) -> Flow {
        let verb = self.offerable(verb)?;
        self.offered_by.push((verb, self.context.layer));
        self.work.offers.list.push(Offer { verb, domains: domains.into_iter().collect() });
        Ok(())
    }

    /// Withdraws a verb, whichever rule offers it, at a line of the script.
    pub fn withdraw(&mut self, verb: &str, line: usize) -> Flow {
        let verb = self.offerable(verb)?;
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
                // Seats that seal their moves each choose as if theirs were the colour to move.
                if let Some(colour) = self.holding(seat).filter(|_| ask.is_some()) {
                    self.lane_mut().turn.to_move = colour;
                }
                let playable = self.playable()?;
                self.work.offers.list.push(Offer::of_points(VerbId::PLAY, playable));
                self.work.offers.list.push(Offer::bare(VerbId::PASS));
                return self.call_each(call);
            }
        };
        match sole_offerer.and_then(|id| self.stack.index_of(id)) {
            Some(layer) if self.stack.layers[layer].rule.has(Hook::Offer) => {
                self.call(layer, call).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_arguments(&mut self, seat: Seat, offers: &Offers, action: &Action) -> Flow {
        let mut misfit = None;
        'offers: for offer in offers.list.iter().filter(|offer| offer.verb == action.verb) {
            for (index, (domain, arg)) in offer.domains.iter().zip(&action.args).enumerate() {
                if !self.admits(seat, action.verb, domain, arg)? {
                    misfit = misfit.or(Some((index, domain)));
                    continue 'offers;
                }
            }
            return Ok(());
        }
        misfit.map_or(Ok(()), |(index, domain)| Err(self.misfit(seat, action, index, domain)))
    }

    pub(super) fn admits(
        &mut self,
        seat: Seat,
        verb: VerbId,
        domain: &Domain,
        arg: &Arg,
    ) -> Flow<bool> {
        let number = match *arg {
            Arg::Whole(whole) => whole as f64,
            Arg::Number(number) => number,
            _ => f64::NAN,
        };
        Ok(match (domain, arg) {
            (Domain::Points(points), Arg::Point(point)) => points.contains(*point),
            (Domain::Points(starts), Arg::Path(path)) => {
                let mut fits = starts.contains(path[0]) && path.len() <= LONGEST_PATH;
                for end in 1..path.len() {
                    fits = fits && self.extensions(seat, verb, &path[..end])?.contains(path[end]);
                }
                fits
            }
            (Domain::Numbers { least, most, step }, _) => {
                (*least..=*most).contains(&number) && is_multiple(number - least, *step)
            }
            (Domain::Words(words), Arg::Word(word)) => words.contains(word),
            (Domain::Shapes(shapes, within), Arg::Shape(points)) => {
                let fits = |grid| shapes.iter().any(|shape| shape.covers(points, grid));
                points.is_subset(within) && self.board().grid().is_some_and(fits)
            }
            (domain, _) => matches!(domain, Domain::Text),
        })
    }

    fn misfit(&mut self, seat: Seat, action: &Action, index: usize, domain: &Domain) -> Halt {
        let (verb, arg) = (self.stack.verb(action.verb).clone(), &action.args[index]);
        let (name, text, points) = (&verb.name, arg.text(self.board()), arg.points());
        let places = matches!(verb.args[index], ArgKind::Point | ArgKind::Shape);
        let stone = points.iter().copied().find(|point| self.position().at(*point).is_some());
        let refusal = match (domain, stone) {
            (Domain::Numbers { least, most, step }, _) => {
                let [least, most] = [least, most].map(|end| Value::Number(*end));
                let steps =
                    if *step == 1.0 { String::new() } else { format!(" in steps of {step}") };
                Refusal::bad_input(format!("`{name}` takes {least} to {most}{steps}, not {text}"))
            }
            (Domain::Words(words), _) => Refusal::bad_input(unknown("choice", &text, words)),
            (_, Some(stone)) if places => return Halt::Occupied(stone),
            (_, None) if verb.args[index] == ArgKind::Stone => {
                Refusal::forbidden(format!("there is no stone on {text}"))
            }
            _ => {
                self.work.inquiry = places.then(|| (points.into_iter().collect(), None));
                let asked = self.offers(seat);
                let bar = self.work.inquiry.take().filter(|_| asked.is_ok()).and_then(|it| it.1);
                bar.unwrap_or_else(|| {
                    Refusal::forbidden(match domain {
                        Domain::Shapes(..) => {
                            format!("{text} is not a shape that `{name}` can put down")
                        }
                        _ => format!("`{name} {text}` is not allowed"),
                    })
                })
            }
        };
        refusal.into()
    }

    /// The rule that carries out a verb: the one that offered it, if it can.
    pub(super) fn handler(&self, verb: VerbId) -> Option<usize> {
        let name = &self.stack.verb(verb).name;
        let offerer = self.offered_by.iter().rfind(|(offered, _)| *offered == verb).map(|it| it.1);
        let handles =
            |layer: &usize| self.stack.layers.get(*layer).is_some_and(|it| it.rule.handles(name));
        offerer.filter(handles).or(self.stack.handler(verb))
    }

    fn extensions(&mut self, seat: Seat, verb: VerbId, path: &[Point]) -> Flow<PointSet> {
        let stack = self.stack.clone();
        let Some(layer) = self.handler(verb) else { return Ok(PointSet::new()) };
        match self.call(layer, Call::Extend(seat, &stack.verb(verb).name, path))? {
            Answer::Points(points) => Ok(points),
            _ => Ok(PointSet::new()),
        }
    }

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
            (Domain::Shapes(..) | Domain::Text, _) => return Ok(Continue(())),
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

    pub(super) fn places_a_stone(&self, verb: VerbId) -> bool {
        self.stack.verb(verb).args == [ArgKind::Point]
    }
}
