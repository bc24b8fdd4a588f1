//! One game, played in Henka and in the reference side by side.

use std::collections::BTreeSet;
use std::fmt::Debug;

use serde_json::Value;

use super::action::{Action, Refusal, Seat, Verdict};
use super::game::{Game, Phase};
use super::position::Colour;
use super::setup::Setup;
use super::sight::Event;
use crate::harness::Referee;

/// The error says how the two differ.
pub type Agreement = Result<(), String>;

pub struct Pair<'a> {
    henka: &'a mut Referee,
    pub game: Game,
}

impl<'a> Pair<'a> {
    pub fn start(henka: &'a mut Referee, setup: &Setup) -> Result<Self, String> {
        let mut game = setup.game.clone();
        let reply = henka.ask(&format!("new {}", setup.line));
        same(&format!("the reply {reply}"), &reply["ok"], &Value::Bool(true))?;
        let view = henka.ask("view referee");
        same("seats", words(&view["seats"]), game.seats.iter().map(String::as_str).collect())?;
        if game.rules.is_on("shuffle") {
            let queue = list(&view["panels"][0]["value"]).iter();
            let seat = |name: &Value| game.seats.iter().position(|seat| name == seat).unwrap();
            game.queue = queue.map(seat).collect();
            same("the queue", words(&view["panels"][0]["value"]), words(&view["seats"]))?;
        }
        let mut pair = Self { henka, game };
        pair.compare_views()?;
        Ok(pair)
    }

    /// Tries an action in both, and compares the reply and all that can then be seen.
    pub fn act(&mut self, seat: Seat, action: &Action) -> Agreement {
        let game = &mut self.game;
        let reply = self.henka.ask(&format!("{} {}", game.seats[seat], action.text(&game.board)));
        let is_tied_bid =
            matches!(action, Action::Bid(_)) && game.sealed.get(&(1 - seat)) == Some(action);
        let expected = match game.act(seat, action) {
            Ok(()) => "accepted".to_owned(),
            Err(Refusal::Unchanged) if reply["reason"] == "ko" => "ko".to_owned(),
            Err(Refusal::Unchanged) => "suicide".to_owned(),
            Err(refusal) => game.reason_told(refusal),
        };
        let found = if reply["ok"] == true { "accepted" } else { text(&reply["reason"]) };
        same(&format!("the reply {reply}"), found, &expected)?;
        if is_tied_bid && reply["ok"] == true {
            game.a_holds = Colour::named(text(&self.henka.ask("view referee")["colours"]["a"]));
        }
        self.compare_views()
    }

    /// Compares a seat's `actions`, and returns the verdict on all that it might try.
    pub fn compare_actions(&mut self, seat: Seat) -> Result<Vec<(Action, Verdict)>, String> {
        let game = &self.game;
        let judge = |action: Action| (action.clone(), game.judge(seat, &action));
        let judged: Vec<_> = game.candidates(seat).into_iter().map(judge).collect();
        let open =
            judged.iter().filter(|(action, verdict)| game.seems_open(seat, action, *verdict));
        let expected = open.map(|(action, _)| normal(&action.text(&game.board))).collect();

        let question = format!("actions {}", game.seats[seat]);
        let reply = self.henka.ask(&question);
        let listed = list(&reply["actions"]);
        let found: BTreeSet<_> = listed.iter().map(|action| normal(text(action))).collect();
        same(&format!("the number of {question}, repeats included"), listed.len(), found.len())?;
        same_sets(&question, &found, &expected)?;
        Ok(judged)
    }

    fn compare_views(&mut self) -> Agreement {
        let referee = self.game.referee();
        for viewer in (if self.game.hides_anything() { 0 } else { referee }..=referee).rev() {
            let question = format!("view {}", self.game.viewers[viewer].name);
            let view = self.henka.ask(&question);
            self.compare_view(viewer, &view).map_err(|fault| format!("{question}: {fault}"))?;
        }
        Ok(())
    }

    fn compare_view(&self, viewer: usize, view: &Value) -> Agreement {
        let game = &self.game;
        let phase = text(&view["phase"]);
        match game.phase {
            Phase::Play => same("phase", phase, "play")?,
            Phase::Marking => same("phase", phase, "marking")?,
            Phase::Over => same("phase", phase, "over")?,
            _ => same("play has ended", ["marking", "over"].contains(&phase), false)?,
        }
        let to_act = game.to_act().into_iter().map(|seat| game.seats[seat].as_str());
        same("to_act", words(&view["to_act"]), to_act.collect())?;
        same("has the seed", view.get("seed").is_some(), viewer == game.referee())?;
        same("boards", list(&view["boards"]).len(), game.tables.len())?;
        for (at, board) in list(&view["boards"]).iter().enumerate() {
            self.compare_board(viewer, at, board)?;
        }
        if game.hides_anything() {
            self.compare_events(viewer, list(&view["events"]))?;
        }
        self.compare_result(&view["result"])
    }

    fn compare_board(&self, viewer: usize, at: usize, board: &Value) -> Agreement {
        let (game, table) = (&self.game, &self.game.tables[at]);
        let in_the_dark = !game.sees_the_truth(viewer);
        let is_phantom = in_the_dark && game.is_phantom();
        let position = if is_phantom { &game.viewers[viewer].known } else { &table.position };
        let expected = position.stones().map(|(point, colour)| {
            let colour = if in_the_dark && !is_phantom { "unknown" } else { colour.name() };
            (game.board.names[point].as_str(), colour)
        });
        let found = board["stones"].as_object().unwrap().iter().flat_map(|(colour, points)| {
            list(points).iter().map(move |point| (text(point), colour.as_str()))
        });
        same_sets("stones", &found.collect(), &expected.collect())?;

        let is_withheld = in_the_dark && game.rules.text("tell_captures") == "false";
        for colour in &game.colours {
            let found = board["prisoners"][colour.name()].as_u64().unwrap_or(0) as usize;
            let expected = if is_withheld { 0 } else { table.prisoners[*colour as usize] };
            same(&format!("{}'s prisoners", colour.name()), found, expected)?;
        }
        Ok(())
    }

    fn compare_events(&self, viewer: usize, events: &[Value]) -> Agreement {
        let mut found: Vec<Event> = vec![];
        for event in events.iter().filter(|event| self.game.tells_of(text(&event["kind"]))) {
            let kind = text(&event["kind"]).to_owned();
            let points = list(&event["points"]).iter().map(|at| self.game.board.named(text(at)));
            let mut heard = Event { kind, points: points.collect(), ..Event::default() };
            heard.detail = match heard.kind.as_str() {
                "moved" | "passed" => text(&event["colour"]).to_owned(),
                "refused" => text(&event["reason"]).to_owned(),
                "captured" => {
                    // One move's captures may be told in parts, one for each colour or cause.
                    let earlier = found.pop_if(|last| last.kind == "captured").unwrap_or_default();
                    heard.points.extend(earlier.points);
                    (event["count"].as_u64().unwrap() + earlier.detail.parse().unwrap_or(0))
                        .to_string()
                }
                _ => String::new(),
            };
            found.push(heard);
        }
        let expected = self.game.events_shown(viewer);
        let shared = found.iter().zip(expected).take_while(|(one, other)| one == other).count();
        same("the last events", &found[shared..], &expected[shared..])
    }

    fn compare_result(&self, result: &Value) -> Agreement {
        let Some(outcome) = &self.game.outcome else { return same("result", result, &Value::Null) };
        for (side, score) in &outcome.scores {
            let found = result["scores"][side].as_f64().unwrap_or(f64::NAN);
            let nearest = found.clamp(score.points - score.in_doubt, score.points);
            same(&format!("{side}'s score"), found, nearest)?;
        }
        match &outcome.winners {
            Some(sides) => {
                same("winners", words(&result["winners"]), sides.iter().copied().collect())
            }
            None => Ok(()),
        }
    }
}

fn same<T: PartialEq + Debug>(what: &str, henka: T, reference: T) -> Agreement {
    if henka == reference {
        return Ok(());
    }
    Err(format!("{what}: Henka has {henka:?}, the reference {reference:?}"))
}

fn same_sets<T: Ord + Debug>(
    what: &str,
    henka: &BTreeSet<T>,
    reference: &BTreeSet<T>,
) -> Agreement {
    same(what, Vec::from_iter(henka.difference(reference)), reference.difference(henka).collect())
}

/// A drop may name its points in any order.
fn normal(action: &str) -> String {
    let Some(points) = action.strip_prefix("drop ") else { return action.to_owned() };
    let mut points: Vec<_> = points.split(' ').collect();
    points.sort_unstable();
    format!("drop {}", points.join(" "))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn words(value: &Value) -> BTreeSet<&str> {
    list(value).iter().map(text).collect()
}
