//! What a seat can do, as far as it can know: all at once, or a word at a time.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use henka_board::PointSet;

use super::Table;
use crate::refusal::Flow;
use crate::verb::VerbId;
use crate::{Action, ArgKind, Choice, Choices, Domain, MAX_LISTED, Next, Refusal, Seat, Viewer};

impl Table {
    /// All that a seat can do. Where stones are hidden nothing is probed, since the answer would
    /// be either a guess or a leak.
    pub(crate) fn choices(&self, seat: Seat) -> Flow<Choices> {
        let mut table = self.as_known_to(Viewer::Seat(seat));
        let tries = self.state.beliefs.as_ref().map_or(&[][..], |beliefs| &beliefs.tries);
        let mut choices = Choices::default();
        let mut seen = BTreeSet::new();
        let mut add = |table: &Self, action: &Action, list: &mut Vec<Choice>| {
            let tried = tries.iter().find(|it| it.seat == seat && it.action == *action);
            let text = table.stack.action_text(action);
            if tried.is_none_or(|it| !it.struck) && seen.insert(text.clone()) {
                let places = action.point().filter(|_| table.places_a_stone(action.verb));
                list.push(Choice { text, action: action.clone(), places, tried: tried.is_some() });
            }
        };
        if table.has_the_floor(seat) {
            for offer in &table.offers(seat)?.list {
                if offer.domains.iter().any(|domain| matches!(domain, Domain::Text)) {
                    choices.open.push(table.stack.verb(offer.verb).name.clone());
                }
                let flow = table.walk(seat, offer, &mut |table, action| {
                    if table.imagined || table.is_legal(seat, action)? {
                        add(table, action, &mut choices.list);
                    }
                    Ok(if choices.list.len() > MAX_LISTED { Break(()) } else { Continue(()) })
                })?;
                choices.cut_short |= flow.is_break();
            }
            if choices.list.iter().all(|choice| choice.tried) && table.may_be_stuck(seat) {
                add(&table, &Action::bare(VerbId::PASS), &mut choices.list);
            }
        }
        if table.may_resign(seat) {
            add(&table, &Action::bare(VerbId::RESIGN), &mut choices.list);
        }
        choices.cut_short |= choices.list.len() > MAX_LISTED;
        choices.list.truncate(MAX_LISTED);
        Ok(choices)
    }

    /// How a verb can go on after some words, without listing all that it allows.
    pub(crate) fn narrow(&self, seat: Seat, verb: &str, given: &[&str]) -> Flow<Next> {
        let verb = self.stack.verb_named(verb).map_err(Refusal::bad_input)?;
        let kinds = &self.stack.verb(verb).args;
        let (mut table, mut next) = (self.as_known_to(Viewer::Seat(seat)), Next::default());
        if kinds.is_empty() {
            let is_it = |choice: &Choice| choice.action.verb == verb;
            next.may_stop = given.is_empty() && self.choices(seat)?.list.iter().any(is_it);
        }
        if kinds.is_empty() || !table.has_the_floor(seat) {
            return Ok(next);
        }
        // A shape's points come in any order.
        let ordered = kinds.iter().position(|kind| *kind == ArgKind::Shape).unwrap_or(usize::MAX);
        let mut seen = BTreeSet::new();
        for offer in table.offers(seat)?.list.iter_mut().filter(|offer| offer.verb == verb) {
            for (domain, word) in offer.domains.iter_mut().zip(given) {
                if let Domain::Points(points) = domain {
                    *points &= &self.board().point(word).map(PointSet::of).unwrap_or_default();
                }
            }
            let _ = table.walk(seat, offer, &mut |table, action| {
                let text = table.stack.action_text(action);
                let Some(mut rest) = following(&text, given, ordered) else {
                    return Ok(Continue(()));
                };
                let ends = rest.is_empty();
                rest.retain(|word| !seen.contains(*word));
                if (ends || !rest.is_empty()) && (table.imagined || table.is_legal(seat, action)?) {
                    next.may_stop |= ends;
                    seen.extend(rest.iter().map(ToString::to_string));
                    next.words.extend(rest.iter().map(ToString::to_string));
                }
                Ok(Continue(()))
            })?;
        }
        Ok(next)
    }
}

/// The words that could come next in an action, if it begins with those given. Only the first
/// `ordered` of its arguments have to be given in order.
fn following<'a>(action: &'a str, given: &[&str], ordered: usize) -> Option<Vec<&'a str>> {
    let mut rest: Vec<&str> = action.split(' ').skip(1).collect();
    for (index, word) in given.iter().enumerate() {
        let found = rest.iter().position(|it| it.eq_ignore_ascii_case(word));
        rest.remove(found.filter(|found| *found == 0 || index >= ordered)?);
    }
    if given.len() < ordered {
        rest.truncate(1);
    }
    Some(rest)
}
