//! The event for each thing that the pipeline reports.

use std::fmt;

use henka_board::{Point, PointSet};
use henka_stones::Colour;
use henka_text::{counted, listed, side_title};

use super::Visibility;
use super::event::names;
use super::notice::Edit;
use crate::pipeline::Journey;
use crate::rules::Layer;
use crate::state::State;
use crate::{Action, Audience, Event, EventKind, Notice, Outcome, Refusal, Seat, Value};

impl Visibility {
    /// Tells everybody, whatever a sight rule would say.
    fn proclaim(&mut self, event: Event) {
        self.pending.push_back(Notice::to(Audience::EVERYONE, event));
    }

    /// Reports a change of stones, which under a sight rule nobody learns of by default.
    fn raise(&mut self, board: usize, event: Event, edit: Edit) {
        self.pending.push_back(Notice {
            edit: Some(edit),
            ..Notice::secret(Event { board: Some(board), ..event })
        });
    }

    fn announce(&mut self, board: usize, seat: Option<Seat>, colour: Colour, event: Event) {
        self.pending.push_back(Notice::announced(Event {
            seat,
            colour: Some(colour),
            board: Some(board),
            ..event
        }));
    }

    /// A seat, moving for a colour, has lifted and placed stones of one owner's.
    pub fn moved(
        &mut self,
        state: &State,
        board: usize,
        (seat, colour): (Option<Seat>, Colour),
        owner: Colour,
        points: Vec<Point>,
        gone: Vec<Point>,
    ) {
        let from = names(state.graph(board), &gone);
        let template = match (gone.is_empty(), points.is_empty()) {
            (true, _) if owner == colour => "{who} plays {points}".into(),
            (true, _) => format!("{{who}} plays {{points}} in {owner}").into(),
            (false, true) => format!("{{who}} takes {from} off").into(),
            (false, false) => std::borrow::Cow::from(format!("{{who}} moves {from} to {{points}}")),
        };
        let edit = Some(Edit { gone, is_move: true, ..Edit::coming(state, board, owner, &points) });
        let (colour, board, vague) = (Some(colour), Some(board), Some("{who} moves".into()));
        let event =
            Event { seat, colour, points, vague, board, ..Event::of(EventKind::Moved, template) };
        self.pending.push_back(Notice { edit, ..Notice::announced(event) });
    }

    pub fn passed(&mut self, board: usize, seat: Option<Seat>, colour: Colour) {
        self.announce(board, seat, colour, Event::of(EventKind::Passed, "{who} passes"));
    }

    pub fn skipped(&mut self, board: usize, seat: Option<Seat>, colour: Colour, why: Option<&str>) {
        let event = match why {
            Some(why) => {
                Event::of(EventKind::Skipped, "{who} loses the move: {why}").with("why", why)
            }
            None => Event::of(EventKind::Skipped, "{who} loses the move"),
        };
        self.announce(board, seat, colour, event);
    }

    pub fn placed(&mut self, state: &State, board: usize, colour: Colour, points: &PointSet) {
        let (what, points) = (
            if points.len() == 1 { "A stone is" } else { "Stones are" },
            points.iter().collect::<Vec<_>>(),
        );
        let edit = Edit::coming(state, board, colour, &points);
        self.raise(
            board,
            Event { points, ..Event::of(EventKind::Placed, format!("{what} put on {{points}}")) },
            edit,
        );
    }

    /// Stones have left the board, as somebody's prisoners or as nobody's.
    pub fn lost(&mut self, board: usize, stones: &PointSet, owner: Colour, taker: Option<Colour>) {
        let (gone, count): (Vec<_>, _) = (stones.iter().collect(), counted(stones.len(), "stone"));
        let (kind, sentence) = match taker {
            Some(_) => (EventKind::Captured, format!("{{colour}} captures {count}")),
            None => (EventKind::Removed, format!("{count} taken off")),
        };
        let event = Event {
            colour: taker,
            points: gone.clone(),
            vague: Some(sentence.clone().into()),
            ..Event::of(kind, sentence + " at {points}").with("count", gone.len())
        };
        self.raise(board, event, Edit { gone, taker, ..Edit::of(owner) });
    }

    /// Stones that turn to a playing colour come to their new owner, and go from their former one.
    pub fn recoloured(
        &mut self,
        state: &State,
        board: usize,
        stones: &PointSet,
        former: Colour,
        colour: Colour,
    ) {
        let (what, turn) = if stones.len() == 1 { ("stone", "turns") } else { ("stones", "turn") };
        let points: Vec<Point> = stones.iter().collect();
        let owner = if colour.plays() { colour } else { former };
        let edit = Edit {
            gone: points.clone(),
            turned_to: Some(colour),
            ..Edit::coming(state, board, owner, &points)
        };
        let going = Edit { gone: points.clone(), refilled: points.clone(), ..Edit::of(former) };
        let event =
            Event::of(EventKind::Recoloured, format!("The {what} at {{points}} {turn} {colour}"));
        let notice = Notice::secret(Event { points, board: Some(board), ..event });
        self.pending.push_back(Notice {
            edit: Some(edit),
            former_edit: colour.plays().then_some(going),
            ..notice
        });
    }

    /// Stones that move together are told colour by colour.
    pub fn shifted(&mut self, state: &State, board: usize, moving: &[Journey]) {
        for owner in Colour::ALL {
            let (gone, points): (Vec<_>, Vec<_>) =
                moving.iter().filter(|it| it.2 == owner).map(|it| (it.0, it.1)).unzip();
            let template = match gone[..] {
                [] => continue,
                [from] => {
                    format!("The stone at {} moves to {{points}}", state.graph(board).name(from))
                }
                _ => "Stones move to {points}".to_owned(),
            };
            let refilled = moving.iter().filter(|it| it.2 < owner).map(|it| it.1).collect();
            let edit = Edit { gone, refilled, ..Edit::coming(state, board, owner, &points) };
            let event = Event {
                points,
                vague: Some("Stones move".into()),
                ..Event::of(EventKind::Shifted, template)
            };
            self.raise(board, event, edit);
        }
    }

    pub fn all_shifted(
        &mut self,
        state: &State,
        board: usize,
        to: impl Fn(Point) -> Option<Point>,
        sentence: String,
    ) {
        let (graph, event) = (
            state.graph(board),
            Event { board: Some(board), ..Event::of(EventKind::Shifted, sentence) },
        );
        let numbers = (0..graph.len()).map(Point::new);
        let carries =
            Some(numbers.map(|point| graph.all().contains(point).then(|| to(point))?).collect());
        self.pending.push_back(Notice { carries, ..Notice::to(Audience::EVERYONE, event) });
    }

    /// A seat has sealed an action, which is written so.
    pub fn sealed(&mut self, state: &State, seat: Seat, action: &Action, text: &str) {
        let event = Event {
            board: Some(state.roster.spec(seat).board),
            points: action.points(),
            vague: Some("{who} has sealed a choice".into()),
            ..Event::of(EventKind::Sealed, format!("{{who}} seals `{}`", text.replace('{', "(")))
                .by(state, seat)
        };
        self.pending
            .push_back(Notice { announced: Audience::EVERYONE, ..Notice::to(seat.into(), event) });
    }

    pub fn unsealed(&mut self) {
        self.proclaim(Event::of(EventKind::Unsealed, "The sealed choices are given back"));
    }

    pub fn resigned(&mut self, state: &State, seat: Seat) {
        self.proclaim(Event::of(EventKind::Resigned, "{who} resigns").by(state, seat));
    }

    pub fn timed_out(&mut self, state: &State, seat: Seat) {
        self.proclaim(Event::of(EventKind::Timeout, "{who} runs out of time").by(state, seat));
    }

    pub fn marking_began(&mut self) {
        self.proclaim(Event::of(
            EventKind::Marking,
            "Play has ended: mark the dead stones, and agree",
        ));
    }

    /// A seat has marked a chain, agreed or resumed play.
    pub fn marked(&mut self, state: &State, seat: Seat, kind: EventKind, chain: &PointSet) {
        let template = match kind {
            EventKind::Marked => "{who} marks {points} as dead",
            EventKind::Unmarked => "{who} marks {points} as alive",
            EventKind::Agreed => "{who} agrees",
            _ => "{who} resumes play",
        };
        let (board, points) = (Some(state.roster.spec(seat).board), chain.iter().collect());
        self.proclaim(Event { board, points, ..Event::of(kind, template).by(state, seat) });
    }

    pub fn leg_ended(&mut self, leg: u32, scores: &[(String, f64)]) {
        let scores: Vec<_> =
            scores.iter().map(|(side, it)| (format!("{{side:{side}}}"), *it)).collect();
        self.proclaim(Event::of(
            EventKind::Leg,
            format!("Leg {leg} is over: {}", tallied(&scores)),
        ));
    }

    pub fn game_ended(&mut self, outcome: &Outcome) {
        self.proclaim(Event::of(EventKind::Over, outcome.to_string().replace('{', "(")));
    }

    pub fn decreed(&mut self, state: &State, layer: &Layer, lasts: Option<u32>) {
        let term =
            lasts.map_or(String::new(), |it| format!(" for {}", counted(it as usize, "move")));
        let options = layer.decree.iter().flatten().map(|(key, value)| format!("{key}={value}"));
        let options = options.collect::<Vec<_>>().join(" ");
        let with = if options.is_empty() { "" } else { " ({options})" };
        let event = about(
            state,
            layer,
            EventKind::Decreed,
            format!("Decreed{term}: {{title}}{with}. {{summary}}"),
        );
        self.proclaim(
            event
                .with("options", options.as_str())
                .with("for", lasts.map_or(Value::Nothing, |it| Value::Whole(it.into()))),
        );
    }

    /// A decree is refused for a reason, or with none because its rule was not to be had.
    pub fn decree_skipped(&mut self, decree: &str, why: Option<Refusal>) {
        let why = why
            .as_ref()
            .map_or("there is no such rule, or it has an error", |refusal| &refusal.message);
        let event = Event::of(EventKind::DecreeSkipped, "The decree `{decree}` is skipped: {why}");
        self.proclaim(event.with("decree", decree).with("why", why));
    }

    /// A rule has been repealed, has expired, or has been suspended or restored.
    pub fn rule_changed(&mut self, state: &State, layer: &Layer, kind: EventKind) {
        let template = match kind {
            EventKind::Repealed => "Repealed: {title}",
            EventKind::Suspended => "Suspended: {title}",
            EventKind::Restored => "In force again: {title}. {summary}",
            _ => "No longer in force: {title}",
        };
        self.proclaim(about(state, layer, kind, template.to_owned()));
    }
}

fn about(state: &State, layer: &Layer, kind: EventKind, template: String) -> Event {
    let (about, term) = (layer.rule.about(), state.proceedings().term(layer.id));
    let event = Event::of(kind, template).with("rule", about.name.as_str());
    let event = event.with("title", about.title.as_str()).with("summary", about.summary.as_str());
    term.and_then(|term| term.call.as_deref())
        .into_iter()
        .fold(event, |event, call| event.with("call", call))
}

fn tallied(scores: &[(String, f64)]) -> String {
    let each = scores.iter().map(|(side, score)| format!("{side} {}", Value::Number(*score)));
    each.collect::<Vec<_>>().join(", ")
}

/// The result as a sentence: `White wins by 5.5 (black 5, white 10.5)`.
impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let winners = listed(self.winners.iter().map(|side| side_title(side)), "and");
        match (self.winners.len(), self.reason.as_str()) {
            (0, "score" | "draw") => out.write_str("The game is a draw")?,
            (0, _) => out.write_str("The game ends with no winner")?,
            (1, _) => write!(out, "{winners} wins")?,
            _ => write!(out, "{winners} share the win")?,
        }
        match (self.reason.as_str(), &self.scores[..]) {
            ("score", [(_, a), (_, b)]) if a != b => {
                write!(out, " by {} ({})", (a - b).abs(), tallied(&self.scores))
            }
            ("score", [_, ..]) => write!(out, " ({})", tallied(&self.scores)),
            ("resign", _) => out.write_str(" by resignation"),
            ("time", _) => out.write_str(" on time"),
            ("score" | "draw", _) => Ok(()),
            (reason, _) => write!(out, " ({})", reason.replace('-', " ")),
        }
    }
}
