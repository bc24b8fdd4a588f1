//! What the web client draws: one viewer's `View`, and what all may know of the table.
//! web/types.d.ts describes the same fields.

use std::collections::BTreeMap;

use henka_board::{Board, Point};
use henka_game::{BoardView, EventKind, EventView, Game, OptionKind, Seat, View, Viewer};
use henka_stones::Colour;
use serde_json::{Map, Value, json};

use super::figures::figures;
use super::geometry::Geometry;
use super::offers::offers;
use super::words::Names;
use super::{Play, Role, log};

pub type Frame = Map<String, Value>;

fn object(value: Value) -> Frame {
    if let Value::Object(fields) = value { fields } else { Frame::new() }
}

/// A letter for each point, or a dot. It is as long in a game's last move as in its first.
pub fn letters(board: &Board, letter: impl Fn(Point) -> Option<char>) -> String {
    (0..board.len()).map(|index| letter(Point::new(index)).unwrap_or('.')).collect()
}

pub fn indices(points: impl IntoIterator<Item = Point>) -> Vec<usize> {
    points.into_iter().map(Point::index).collect()
}

/// The points on a board of the choices that are still sealed, as far as the viewer was told them,
/// each with its chooser's colour.
fn sealed(view: &View, board: usize) -> Value {
    let is_here = |event: &&EventView| event.board.is_none_or(|number| number == board + 1);
    let lately =
        view.events.iter().rev().filter(is_here).take_while(|it| it.kind != EventKind::Moved);
    let choice = |seat: Seat| {
        let is_theirs = |event: &EventView| event.seat.as_deref() == Some(view.roster.name(seat));
        lately.clone().find(|event| event.kind == EventKind::Sealed && is_theirs(event))
    };
    let waiting = view.roster.seats().filter(|seat| view.sealed && !view.to_act.contains(seat));
    let stones = waiting.filter_map(choice).flat_map(|event| {
        event.points.iter().flatten().map(|at| json!([at.index(), event.colour.map(Colour::name)]))
    });
    stones.collect()
}

fn position(whole: &View, index: usize) -> Value {
    let view = &whole.boards[index];
    let colours = |points: &BTreeMap<Point, Colour>| {
        letters(&view.graph, |point| char::from_digit(*points.get(&point)? as u32, 10))
    };
    let territory = (!view.territory.is_empty()).then(|| colours(&view.territory));
    let prisoners = |view: &BoardView| {
        view.prisoners.iter().map(|(colour, count)| (colour.name(), *count)).collect::<Value>()
    };
    let parts = if view.graph.parts().is_empty() { Vec::new() } else { view.parts() };
    let further = view.further.iter().map(|(point, colours)| {
        json!([point.index(), colours.iter().map(Colour::name).collect::<Vec<_>>()])
    });
    json!({
        "stones": colours(&view.stones),
        "territory": territory.unwrap_or_default(),
        "further": further.collect::<Value>(),
        "prisoners": prisoners(view),
        "partPrisoners": parts.iter().map(prisoners).collect::<Value>(),
        "toMove": view.to_move.name(),
        "komi": view.komi,
        "last": indices(view.last.iter()),
        "sealed": sealed(whole, index),
        "dead": indices(view.dead.iter()),
        "figures": figures(&view.diagram()),
        "hasPreviews": view.has_previews,
    })
}

/// All of a view but its graph and its events.
fn scene(game: &Game, view: &View) -> Frame {
    let name = |seat: Seat| view.roster.name(seat);
    let seat = |seat: Seat| {
        let (spec, colour) = (view.roster.spec(seat), view.holding[seat.index()]);
        json!({
            "seat": spec.name, "colour": colour.map(Colour::name), "board": spec.board,
            "side": spec.side, "official": spec.official,
        })
    };
    let you = match view.viewer {
        Viewer::Seat(seat) => name(seat),
        Viewer::Spectator => "spectator",
        Viewer::Referee => "referee",
    };
    // Points, files and free text may set up something that a viewer is not to see.
    let options = game.options();
    let options = options.iter().filter(|(spec, _)| {
        !matches!(spec.kind, OptionKind::Points | OptionKind::File(_) | OptionKind::Text)
    });
    let options = options.map(|(spec, value)| (spec.name.as_str(), value.to_string()));
    object(json!({
        "you": you,
        "seats": view.roster.seats().map(seat).collect::<Value>(),
        "toAct": view.to_act.iter().copied().map(name).collect::<Vec<_>>(),
        "phase": view.phase.name(),
        "sealed": view.sealed,
        "hidden": view.hidden,
        "moves": view.moves,
        "boards": (0..view.boards.len()).map(|index| position(view, index)).collect::<Value>(),
        "rules": view.rules,
        "options": options.collect::<Value>(),
        "panels": view.panels,
    }))
}

/// A whole view of a game that is not live: a preview, or a moment of a replay.
pub fn still(game: &Game, viewer: Viewer) -> Value {
    picture(game, &game.view(viewer), Names::default())
}

pub(super) fn picture(game: &Game, view: &View, names: Names) -> Value {
    let mut frame = Value::Object(scene(game, view));
    frame["geometry"] = Geometry::of(view).to_json();
    frame["log"] = log::whole(game, view.viewer, names);
    frame["result"] = json!(view.result.as_ref().map(|outcome| names.outcome(outcome)));
    frame
}

impl Play {
    pub(super) fn frame(&self, role: Role, view: &View) -> Frame {
        let chair = |seat: Seat| {
            let mut chair = self.chair(seat).summary();
            chair["here"] = json!(self.is_watching(seat));
            chair["failure"] = json!(self.bots[seat.index()].failure(role));
            chair
        };
        let clocks = self.card.timing.clocks.as_ref().map(|clocks| {
            let accounts: Vec<_> =
                view.roster.seats().map(|it| self.session.clock_of(it)).collect();
            json!({ "control": clocks.control, "start": clocks.start, "accounts": accounts })
        });
        let (stamp, seat) = match view.viewer {
            Viewer::Seat(seat) => (Some(self.stamp(seat, view)), Some(seat)),
            _ => (None, None),
        };
        let playing = seat.filter(|_| self.card.result.is_none());
        let offers = playing.map_or(Ok(json!([])), |seat| offers(self.game(), seat));
        let mut frame = scene(self.game(), view);
        frame.extend(object(json!({
            "title": self.card.title,
            "number": self.card.number,
            "round": self.card.round,
            "result": self.card.result,
            "count": self.verdict.as_ref().filter(|_| self.card.result.is_none()),
            "paused": self.card.timing.is_paused(),
            "calls": self.calls_frame(),
            "desk": (role == Role::Referee).then(|| self.desk_frame(view.hidden)),
            "chairs": view.roster.seats().map(chair).collect::<Value>(),
            "clocks": clocks,
            "undo": self.undo_frame(view.viewer),
            "stamp": stamp,
            "trouble": offers.as_ref().err().map(|fault| &fault.message),
            "offers": offers.as_ref().unwrap_or(&json!([])),
        })));
        if role == Role::Gallery {
            frame.insert("you".to_owned(), json!("gallery"));
        }
        frame
    }
}
