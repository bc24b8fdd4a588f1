//! What a seat can do, as far as it can know: all at once, or a word at a time.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use henka_board::{Point, PointSet};

use super::offers::{self, Offer};
use super::{Listener, Pipeline, actions, admission, enumeration, foresight, sampling};
use crate::refusal::Flow;
use crate::state::Stage;
use crate::visibility::Try;
use crate::{
    Action, Arg, ArgKind, Choice, Choices, Dice, Domain, MAX_LISTED, Next, Refusal, Seat, VerbId,
    Viewer,
};

/// A copy of a game on which a seat's actions are tried, with the stones that a viewer believes in.
pub(crate) struct Lister {
    game: Pipeline,
    seat: Seat,
    /// Whether those are the true stones. If not, nothing is probed, since the answer would be
    /// either a guess or a leak.
    is_true: bool,
    tries: Vec<Try>,
}

impl Lister {
    pub fn new(truth: &Pipeline, seat: Seat, viewer: Viewer) -> Self {
        let tries = truth.beliefs().map_or(&[][..], |beliefs| &beliefs.tries);
        Self {
            game: truth.as_known_to(viewer, Listener::Nobody),
            seat,
            is_true: truth.beliefs().and_then(|beliefs| beliefs.of(viewer)).is_none(),
            tries: tries.iter().filter(|it| it.seat == seat).cloned().collect(),
        }
    }

    /// Refuses an action for whatever is known to bar it.
    pub fn judge(mut self, action: &Action) -> Flow {
        let respelt = admission::admit(&mut self.game, self.seat, action)?;
        if !self.is_true || self.game.state.course.stage != Stage::Play {
            return Ok(());
        }
        self.game
            .probe(|game| actions::perform(game, self.seat, respelt.as_ref().unwrap_or(action)))
    }

    /// Refuses an action that is not on offer.
    pub fn admit(mut self, action: &Action) -> Flow {
        admission::admit(&mut self.game, self.seat, action).map(drop)
    }

    /// All that the seat can do.
    pub fn choices(mut self) -> Flow<Choices> {
        let (seat, mut list) = (self.seat, List::new(self.seat, &self.tries));
        if self.game.state.has_the_floor(seat) {
            for offer in offers::to(&mut self.game, seat)?.all() {
                if offer.domains.iter().any(|domain| matches!(domain, Domain::Text)) {
                    list.choices.open.push(self.game.stack.verb(offer.verb).name.clone());
                }
                let flow =
                    enumeration::walk(&mut self.game, seat, &offer, &[], &mut |game, action| {
                        if !self.is_true || foresight::is_legal(game, seat, action)? {
                            list.add(game, action);
                        }
                        Ok(if list.choices.list.len() > MAX_LISTED {
                            Break(())
                        } else {
                            Continue(())
                        })
                    })?;
                list.choices.cut_short |= flow.is_break();
            }
        }
        Ok(list.finish(&self.game))
    }

    /// The same, with a sample in place of each long offer of sets or of several arguments.
    pub fn some_choices(mut self, dice: &mut Dice) -> Flow<Choices> {
        let mut list = List::new(self.seat, &self.tries);
        for action in sampling::some_candidates(&mut self.game, self.seat, dice)? {
            if !self.is_true || foresight::is_legal(&mut self.game, self.seat, &action)? {
                list.add(&self.game, &action);
            }
        }
        // A sample can miss the few actions that are legal.
        if list.choices.list.iter().all(|choice| choice.tried) {
            self.choices()
        } else {
            Ok(list.finish(&self.game))
        }
    }

    /// How a verb can go on after some words, without listing all that it allows.
    pub fn narrow(mut self, verb: &str, given: &[&str]) -> Flow<Next> {
        let (seat, verb) =
            (self.seat, self.game.stack.verb_named(verb).map_err(Refusal::bad_input)?);
        let mut next = Next::default();
        if self.game.stack.verb(verb).args.is_empty() {
            next.may_stop =
                given.is_empty() && self.choices()?.list.iter().any(|it| it.action.verb == verb);
        } else if self.game.state.has_the_floor(seat) {
            for offer in
                offers::to(&mut self.game, seat)?.all().iter().filter(|offer| offer.verb == verb)
            {
                match self.game.stack.verb(verb).args.last() {
                    Some(ArgKind::Points) => self.narrow_set(offer, given, &mut next)?,
                    _ => self.narrow_by_walking(offer, given, &mut next)?,
                }
            }
        }
        Ok(next)
    }

    fn narrow_by_walking(&mut self, offer: &Offer, given: &[&str], next: &mut Next) -> Flow {
        let (seat, is_true, kinds) =
            (self.seat, self.is_true, &self.game.stack.verb(offer.verb).args);
        // A shape's points come in any order.
        let ordered = kinds
            .iter()
            .position(|kind| matches!(kind, ArgKind::Shape | ArgKind::Points))
            .unwrap_or(usize::MAX);
        let mut seen: BTreeSet<String> = next.words.iter().cloned().collect();
        let mut visit = |game: &mut Pipeline, action: &Action| {
            let text = game.text(seat, action);
            let Some(mut rest) = following(&text, given, ordered) else { return Ok(Continue(())) };
            let ends = rest.is_empty();
            rest.retain(|word| !seen.contains(*word));
            if (ends || !rest.is_empty()) && (!is_true || foresight::is_legal(game, seat, action)?)
            {
                next.may_stop |= ends;
                seen.extend(rest.iter().map(ToString::to_string));
                next.words.extend(rest.iter().map(ToString::to_string));
            }
            Ok(Continue(()))
        };
        if !given.is_empty() || offer.domains.len() < 2 {
            return enumeration::walk(&mut self.game, seat, offer, given, &mut visit).map(drop);
        }
        // One walk has a limit, which the later arguments would use up before the first had ended.
        let Domain::Points(firsts) = offers::resolve(&mut self.game, seat, offer, &[])? else {
            return enumeration::walk(&mut self.game, seat, offer, given, &mut visit).map(drop);
        };
        for first in firsts.iter() {
            let name = self.game.state.graph(self.game.board_of(seat)).name(first).to_owned();
            let _ =
                enumeration::walk(&mut self.game, seat, offer, &[&name], &mut |game, action| {
                    let is_legal = !is_true || foresight::is_legal(game, seat, action)?;
                    if is_legal { visit(game, action).map(|_| Break(())) } else { Ok(Continue(())) }
                })?;
        }
        Ok(())
    }

    /// A set is offered a point at a time, and the rule says which can come next.
    fn narrow_set(&mut self, offer: &Offer, given: &[&str], next: &mut Next) -> Flow {
        let (seat, before) = (self.seat, offer.domains.len() - 1);
        if given.len() < before {
            let mut first_arguments = offer.clone();
            first_arguments.domains.pop();
            let is_true = std::mem::replace(&mut self.is_true, false);
            let narrowed = self.narrow_by_walking(&first_arguments, given, next);
            self.is_true = is_true;
            return narrowed;
        }
        let graph = self.game.state.graph(self.game.board_of(seat)).clone();
        let Ok(chosen) = graph.points_named(&given[before..].join(" ")) else { return Ok(()) };
        let words = [
            &self.game.stack.verb(offer.verb).name,
            &given[..before].join(" "),
            graph.name(graph.points().next().unwrap_or(Point::new(0))),
        ]
        .join(" ");
        let Ok(mut action) = self.game.parse(seat, &words) else { return Ok(()) };
        let Domain::Sets { within, least, most } =
            offers::resolve(&mut self.game, seat, offer, &action.args[..before])?
        else {
            return Ok(());
        };
        if admission::first_stray(&mut self.game, seat, offer.verb, &within, &chosen)?.is_some() {
            return Ok(());
        }
        action.args[before] = Arg::Shape(chosen.clone());
        next.may_stop |= (least.max(1)..=most).contains(&chosen.len())
            && (!self.is_true || foresight::is_legal(&mut self.game, seat, &action)?);
        let additions = match chosen.len() < most {
            true => offers::additions(
                &mut self.game,
                seat,
                offer.verb,
                &within,
                &chosen.iter().collect::<Vec<_>>(),
            )?,
            false => PointSet::new(),
        };
        let names = additions.iter().map(|point| graph.name(point).to_owned());
        let new: Vec<String> = names.filter(|name| !next.words.contains(name)).collect();
        next.words.extend(new);
        Ok(())
    }
}

/// A list of choices in the making, with each in it once.
struct List<'a> {
    seat: Seat,
    tries: &'a [Try],
    seen: BTreeSet<String>,
    choices: Choices,
}

impl<'a> List<'a> {
    fn new(seat: Seat, tries: &'a [Try]) -> Self {
        Self { seat, tries, seen: BTreeSet::new(), choices: Choices::default() }
    }

    fn add(&mut self, game: &Pipeline, action: &Action) {
        let (tried, text) =
            (self.tries.iter().find(|it| it.action == *action), game.text(self.seat, action));
        if tried.is_none_or(|it| !it.struck) && self.seen.insert(text.clone()) {
            let places = action.point().filter(|_| game.stack.verb(action.verb).places_a_stone());
            self.choices.list.push(Choice {
                text,
                action: action.clone(),
                places,
                tried: tried.is_some(),
            });
        }
    }

    fn finish(mut self, game: &Pipeline) -> Choices {
        let (state, seat) = (&game.state, self.seat);
        if state.has_the_floor(seat)
            && state.may_be_stuck(seat)
            && self.choices.list.iter().all(|it| it.tried)
        {
            self.add(game, &Action::pass());
        }
        let room = MAX_LISTED - usize::from(state.may_resign(seat));
        self.choices.cut_short |= self.choices.list.len() > room;
        self.choices.list.truncate(room);
        if state.may_resign(seat) {
            self.add(game, &Action::bare(VerbId::RESIGN));
        }
        self.choices
    }
}

/// The words that could come next in an action, if it begins with those given. Only the first
/// `ordered` of its arguments have to be given in order.
fn following<'a>(action: &'a str, given: &[&str], ordered: usize) -> Option<Vec<&'a str>> {
    let mut rest: Vec<&str> = action.split(' ').skip(1).collect();
    for (index, word) in given.iter().enumerate() {
        let found = rest.iter().position(|it| it.to_lowercase() == word.to_lowercase());
        rest.remove(found.filter(|found| *found == 0 || index >= ordered)?);
    }
    if given.len() < ordered {
        rest.truncate(1);
    }
    Some(rest)
}
