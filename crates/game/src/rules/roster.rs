//! Drawing up the seats and sides that the rules declare.

use henka_stones::Colours;

use super::Layer;
use crate::{Reason, Refusal, Roster, Seat, SeatSpec};

/// Words that begin a line of the referee protocol or name a viewer, and so cannot name a seat.
const RESERVED: [&str; 8] =
    ["new", "view", "actions", "suggest", "undo", "record", "spectator", "referee"];

pub(super) fn colours(layers: &[Layer]) -> Colours {
    Colours::first(layers.iter().rev().find_map(|layer| layer.declaration.colours).unwrap_or(2))
}

pub(super) fn draw_up(layers: &[Layer]) -> Result<Roster, Refusal> {
    let colours = colours(layers);
    let boards = layers.iter().rev().find_map(|layer| layer.declaration.boards).unwrap_or(1);
    let declared = || layers.iter().flat_map(|layer| &layer.declaration.seats).cloned();
    let mut seats: Vec<SeatSpec> = declared().filter(|seat| !seat.official).collect();
    if seats.is_empty() {
        let seat = |colour| SeatSpec {
            name: format!("{colour}"),
            colour: Some(colour),
            ..SeatSpec::default()
        };
        seats.extend(colours.iter().map(seat));
    }
    seats.extend(declared().filter(|seat| seat.official));
    let roster = Roster::new(seats, colours, boards);
    check(&roster).map_err(|complaint| {
        let author = layers.iter().rfind(|layer| !layer.declaration.seats.is_empty());
        let author = author.map_or("", |layer| &layer.name);
        Refusal::new(Reason::ScriptError, format!("{author}: in `define`: {complaint}"))
    })?;
    Ok(roster)
}

fn check(roster: &Roster) -> Result<(), String> {
    if roster.seats.len() > Seat::MOST {
        return Err(format!("a game can have at most {} seats", Seat::MOST));
    }
    for seat in roster.seats() {
        let SeatSpec { name, colour, board, side, official } = roster.spec(seat);
        let complaint = if RESERVED.contains(&name.as_str()) {
            "has a name that the referee protocol keeps for itself"
        } else if roster.find(name) != Some(seat) {
            "is declared twice"
        } else if *board >= roster.boards {
            "sits at a board that the game does not have"
        } else if colour.is_some_and(|colour| !roster.colours.contains(colour)) {
            "holds a colour that does not play"
        } else if roster.named_sides && side.is_none() && !official {
            "has no side, though other seats have one"
        } else {
            continue;
        };
        return Err(format!("seat `{name}` {complaint}"));
    }
    Ok(())
}
