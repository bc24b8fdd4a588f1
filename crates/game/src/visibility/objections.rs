//! The sentence for each way in which an action is refused.

use std::ops::RangeInclusive;

use henka_board::{Board, Point, PointSet};
use henka_stones::Position;
use henka_text::{counted, listed, unknown};

use crate::refusal::Flow;
use crate::rules::{Ko, Layer};
use crate::state::{Stage, State};
use crate::{Arg, ArgKind, Domain, Event, Halt, Reason, Refusal, Seat, Value, Verb, VerbId};

pub(crate) fn explain(halt: Halt, state: &State, ko: Ko) -> Refusal {
    match halt {
        Halt::Refused(refusal) => *refusal,
        Halt::Occupied(point) => {
            // The point may be one that the refused action itself had added.
            let graph = state.boards().first().map(|board| board.position.board());
            let name = graph
                .filter(|it| point.index() < it.len())
                .map_or("that point", |it| it.name(point));
            Refusal::new(Reason::Occupied, format!("{name} is occupied"))
        }
        Halt::Suicide => {
            Refusal::new(Reason::Suicide, "that is suicide: the chain would have no liberty")
        }
        Halt::Ko => {
            let repeated = match ko {
                Ko::Situational => "an earlier position with the same colour to move",
                Ko::Positional => "an earlier position",
                Ko::Simple | Ko::None => "a position at once",
            };
            Refusal::new(Reason::Ko, format!("the ko rule bars that: it would repeat {repeated}"))
        }
        Halt::Misuse(message) => Refusal::new(Reason::ScriptError, message),
        Halt::Unforeseeable => Refusal::new(Reason::ScriptError, "a probe escaped its rule"),
    }
}

pub(crate) fn not_now(state: &State, seat: Seat) -> Refusal {
    let (roster, name) = (&state.roster, state.roster.name(seat));
    let waiting = listed(state.awaited().seats().map(|seat| roster.name(seat)), "and");
    let why = match state.course.stage {
        Stage::Over => "the game is over".to_owned(),
        Stage::Marking if roster.spec(seat).official => "play has ended".to_owned(),
        _ if !state.still_playing().has(seat) => format!("{name} has left the game"),
        _ if state.sealed_choices().any(|it| it.0 == seat) => {
            format!("{name} has sealed a choice already; waiting for {waiting}")
        }
        _ => format!("it is not {name}'s turn; waiting for {waiting}"),
    };
    Refusal::new(Reason::NotYourTurn, why)
}

/// A verb is not among those on offer to a seat, perhaps since a rule has withdrawn it at a line.
pub(crate) fn not_on_offer<'a>(
    seat: &str,
    verb: &Verb,
    on_offer: impl Iterator<Item = &'a Verb>,
    withdrawal: Option<(&Layer, usize)>,
) -> Refusal {
    let mut message = match withdrawal {
        Some((rule, _)) => format!("`{}` does not allow `{}` now", rule.short_name(), verb.name),
        None => format!("`{}` is not on offer now", verb.name),
    };
    let mut verbs: Vec<String> = on_offer.map(|verb| format!("`{}`", verb.name)).collect();
    verbs.dedup();
    if !verbs.is_empty() {
        message += &format!("; {seat} can say {}", listed(verbs, "or"));
    }
    Refusal {
        origin: withdrawal.map(|(rule, line)| rule.place(line)),
        for_players: withdrawal.map(|(rule, _)| {
            format!("“{}” does not let you {} now", rule.rule.about().title, verb.name).into()
        }),
        ..Refusal::forbidden(message)
    }
}

/// A path goes wrong after so many sound points.
pub(crate) fn wrong_step(
    position: &Position,
    verb: &Verb,
    path: &[Point],
    sound: usize,
) -> Flow<Refusal> {
    let (graph, sound) = (position.board(), sound.min(path.len() - 1));
    let (verb, to) = (&verb.name, graph.name(path[sound]));
    Ok(Refusal::forbidden(match (sound, position.at(path[sound])) {
        (0, None) => format!("`{verb}` cannot start from {to}, which is empty"),
        (0, Some(_)) => format!("`{verb}` cannot start from the stone on {to}"),
        // Further on, the path itself may have cleared the point.
        (1, Some(_)) => return Err(Halt::Occupied(path[1])),
        _ => format!("`{verb}` cannot go from {} to {to}", graph.name(path[sound - 1])),
    }))
}

/// A set has a point that cannot be in it, or else the wrong size.
pub(crate) fn wrong_set(
    graph: &Board,
    verb: &Verb,
    sizes: RangeInclusive<usize>,
    within: &PointSet,
    stray: Option<Point>,
) -> Refusal {
    let (verb, (least, most)) = (&verb.name, sizes.into_inner());
    Refusal::forbidden(match stray {
        Some(point) if within.contains(point) => {
            format!("`{verb}` cannot have {} with the other points", graph.name(point))
        }
        Some(point) => format!("`{verb}` is not on offer for {}", graph.name(point)),
        None if least == most => format!("`{verb}` takes exactly {}", counted(least, "point")),
        None if most >= within.len() => {
            format!("`{verb}` takes at least {}", counted(least, "point"))
        }
        None => format!("`{verb}` takes {least} to {most} points"),
    })
}

/// The argument in a place is not among some values.
pub(crate) fn wrong_argument(
    position: &Position,
    id: VerbId,
    verb: &Verb,
    place: usize,
    arg: &Arg,
    domain: &Domain,
) -> Refusal {
    let (name, text) = (&verb.name, arg.text(position.board()));
    let has_stone = arg.points().iter().any(|point| position.at(*point).is_some());
    match domain {
        Domain::Numbers { least, most, step } => {
            let [least, most] = [least, most].map(|end| Value::Number(*end));
            let steps = if *step == 1.0 { String::new() } else { format!(" in steps of {step}") };
            Refusal::bad_input(format!("`{name}` takes {least} to {most}{steps}, not {text}"))
        }
        Domain::Words(words) if !words.is_empty() => {
            Refusal::bad_input(unknown("choice", &text, words))
        }
        Domain::Shapes(..) => {
            Refusal::forbidden(format!("{text} is not a shape that `{name}` can put down"))
        }
        _ if has_stone && id == VerbId::DEAD => {
            Refusal::forbidden(format!("the chain at {text} cannot die"))
        }
        _ if !has_stone && verb.args[place] == ArgKind::Stone => {
            Refusal::forbidden(format!("there is no stone on {text}"))
        }
        _ => Refusal::forbidden(format!("`{name}` is not on offer for {text}")),
    }
}

/// Words for a refused try that hold nothing but its reason.
fn verdict(reason: &Reason) -> String {
    match (reason, reason.name().strip_prefix("occupied-")) {
        (_, Some(colour)) => format!("is refused: a {colour} stone is there"),
        (Reason::Occupied, _) => "is refused: a stone is there".to_owned(),
        (Reason::Suicide, _) => "is refused: it would be suicide".to_owned(),
        (Reason::Ko, _) => "is refused: the ko rule bars it".to_owned(),
        (Reason::Forbidden, _) => "is refused: a rule bars it".to_owned(),
        (Reason::Other(word), _) if word == "illegal" => "is illegal".to_owned(),
        (other, _) => format!("is refused: {other}"),
    }
}

/// The reply to a try, written so, for which the sight rule has given a reason.
pub(crate) fn refused_try(action: &str, reason: Reason) -> Refusal {
    let message = format!("`{action}` {}", verdict(&reason));
    Refusal::new(reason, message)
}

pub(super) fn word_try(event: Event, reason: &Reason) -> Event {
    let at = if event.points.is_empty() { "" } else { " at {points}" };
    let template = format!("A try by {{who}}{at} {}", verdict(reason)).into();
    let vague = Some(format!("A try by {{who}} {}", verdict(reason)).into());
    Event { template, vague, ..event.with("reason", reason.name()) }
}
