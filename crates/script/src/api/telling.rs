//! Events and panels, and what a sight rule decides about them.

use henka_game::{Audience, Halt, Notice, Table, Value, Viewer};
use rhai::Map;
use rhai::plugin::*;

use super::{Event, Game, Points, Seat};
use crate::convert::{self, audience, points};
use crate::sandbox::spend;
use crate::stage::{Reply, misuse, sweep, table};

fn compose(
    table: &Table,
    kind: &str,
    sentence: &str,
    fields: &Map,
) -> Result<henka_game::Event, Halt> {
    let mut event =
        henka_game::Event::new(convert::word("an event", kind)?, convert::plain(sentence));
    for (name, value) in fields {
        match (name.as_str(), value.read_lock::<Seat>()) {
            ("points", _) => event.points = points(value, table.board())?.iter().collect(),
            ("colour", _) => event.colour = Some(convert::colour(&value.to_string())?),
            ("seat", Some(seat)) => event.seat = Some(seat.0),
            ("seat", None) => return Err(convert::expected("a seat", value)),
            ("kind" | "text" | "board", _) => {
                return Err(misuse(format!("every event has its own `{name}`")));
            }
            (_, Some(seat)) => {
                event.fields.push((name.to_string().into(), table.roster().name(seat.0).into()))
            }
            _ if value.is::<Points>() => return Err(misuse("points go in the field `points`")),
            _ => event.fields.push((name.to_string().into(), convert::value(value)?)),
        }
    }
    Ok(event)
}

fn show_panel(
    table: &mut Table,
    label: &str,
    value: &Dynamic,
    to: Option<Audience>,
) -> Result<(), Halt> {
    let mut shapes = Vec::new();
    let value = if convert::shapes(value, &mut shapes).is_ok() {
        Value::Nothing
    } else if let Some(points) = value.read_lock::<Points>() {
        Value::List(points.0.iter().map(|point| table.board().name(point).into()).collect())
    } else if let Some(map) = value.read_lock::<Map>() {
        let entries = map.iter().map(|(key, it)| Ok(format!("{key} {}", convert::value(it)?)));
        convert::plain(&entries.collect::<Result<Vec<_>, Halt>>()?.join(", ")).as_str().into()
    } else {
        convert::value(value)?
    };
    table.panel(&convert::plain(label), value, shapes, to)
}

fn widen(whom: &Dynamic, which: fn(&mut Notice) -> &mut Audience) -> Reply {
    table(|table| {
        let more = audience(whom, table)?;
        let audience = which(table.notice()?);
        *audience = *audience | more;
        Ok(())
    })
}

fn set_sight(table: &mut Table, whom: &Dynamic, at: &Dynamic, is_shown: bool) -> Result<(), Halt> {
    let at = points(at, table.board())?;
    spend(at.len() * (table.roster().seats().count() + 1) / 2);
    table.show(audience(whom, table)?, &at, is_shown)
}

#[export_module(manifest)]
pub mod api {
    /// Announces something. In the sentence, `{who}` is the seat that acts.
    #[rhai_fn(return_raw)]
    pub fn say(game: &mut Game, sentence: &str) -> Reply {
        say_with(game, "said", sentence, Map::new())
    }

    /// Announces something, with fields that the sentence names in braces.
    #[rhai_fn(name = "say", return_raw)]
    pub fn say_fields(game: &mut Game, sentence: &str, fields: Map) -> Reply {
        say_with(game, "said", sentence, fields)
    }

    /// Announces an event with a `kind`, which is a word for programs.
    #[rhai_fn(name = "say", return_raw)]
    pub fn say_kind(game: &mut Game, kind: &str, sentence: &str) -> Reply {
        say_with(game, kind, sentence, Map::new())
    }

    /// Announces an event with a `kind` and some fields, which the sentence names in
    /// braces. The field `points` is kept from those whom a sight rule does not let see it.
    #[rhai_fn(name = "say", return_raw)]
    pub fn say_with(game: &mut Game, kind: &str, sentence: &str, fields: Map) -> Reply {
        game.with(|table| match table.is_heard() || table.hook().only_asks() {
            true => table.say(compose(table, kind, sentence, &fields)?, None),
            false => Ok(()),
        })
    }

    /// Says something to just some seats, colours or sides.
    #[rhai_fn(name = "say_to", return_raw)]
    pub fn whisper(game: &mut Game, whom: Dynamic, sentence: &str) -> Reply {
        say_to(game, whom, "said", sentence, Map::new())
    }

    /// Tells the whole of an event to just some seats, colours or sides, whatever a sight rule
    /// would say. `"spectators"` and `"everyone"` are audiences too.
    #[rhai_fn(return_raw)]
    pub fn say_to(
        game: &mut Game,
        whom: Dynamic,
        kind: &str,
        sentence: &str,
        fields: Map,
    ) -> Reply {
        game.with(|table| {
            table.say(compose(table, kind, sentence, &fields)?, Some(audience(&whom, table)?))
        })
    }

    /// In `panels`, shows a number, some text, a map of those, points or shapes beside the board.
    #[rhai_fn(return_raw)]
    pub fn panel(game: &mut Game, label: &str, value: Dynamic) -> Reply {
        game.with(|table| show_panel(table, label, &value, None))
    }

    /// In `panels`, shows something to all, or if a sight rule hides the moves that it depends
    /// on, only to its owner.
    #[rhai_fn(return_raw)]
    pub fn panel_of(game: &mut Game, owner: Dynamic, label: &str, value: Dynamic) -> Reply {
        game.with(|table| {
            let owner = Some(audience(&owner, table)?).filter(|_| table.withholds_panels());
            show_panel(table, label, &value, owner)
        })
    }

    /// In `panels`, shows something to just some seats, colours or sides.
    #[rhai_fn(return_raw)]
    pub fn panel_for(game: &mut Game, whom: Dynamic, label: &str, value: Dynamic) -> Reply {
        game.with(|table| show_panel(table, label, &value, Some(audience(&whom, table)?)))
    }

    /// In `panels`, points out some points on the board with a word, whether they are empty or not.
    #[rhai_fn(return_raw)]
    pub fn label(game: &mut Game, at: Dynamic, word: &str) -> Reply {
        game.with(|it| it.label(points(&at, it.board())?, convert::word("a label", word)?, None))
    }

    /// In `panels`, points out some points to just some seats, colours or sides.
    #[rhai_fn(return_raw)]
    pub fn label_for(game: &mut Game, whom: Dynamic, at: Dynamic, word: &str) -> Reply {
        game.with(|table| {
            let (at, to) = (points(&at, table.board())?, audience(&whom, table)?);
            table.label(at, convert::word("a label", word)?, Some(to))
        })
    }

    /// In `tell` or `remark`, lets an audience see what is truly on some points.
    #[rhai_fn(return_raw)]
    pub fn show(game: &mut Game, whom: Dynamic, at: Dynamic) -> Reply {
        game.with(|table| set_sight(table, &whom, &at, true))
    }

    /// In `tell`, `remark` or `panels`, the points on which all of an audience see a stone.
    #[rhai_fn(return_raw)]
    pub fn seen_by(game: &mut Game, whom: Dynamic) -> Reply<Points> {
        sweep(4)?;
        game.with(|table| table.seen_by(audience(&whom, table)?).map(Points))
    }

    /// In `tell` or `remark`, takes some points' stones off an audience's board.
    #[rhai_fn(return_raw)]
    pub fn forget(game: &mut Game, whom: Dynamic, at: Dynamic) -> Reply {
        game.with(|table| set_sight(table, &whom, &at, false))
    }

    /// What happened: `"moved"`, `"passed"`, `"skipped"`, `"captured"`, `"removed"`, `"shifted"`,
    /// `"placed"`, `"recoloured"`, `"refused"`, or a rule's own word. `"stones"` is a fresh look at
    /// the board: by all when the rule comes into force, or by its `seat` on taking up a colour.
    #[rhai_fn(get = "kind", return_raw)]
    pub fn kind(_event: &mut Event) -> Reply<ImmutableString> {
        table(|table| Ok(table.notice()?.event.kind.as_ref().into()))
    }

    /// The seat that did it, or `()`.
    #[rhai_fn(get = "seat", return_raw)]
    pub fn seat(_event: &mut Event) -> Reply<Dynamic> {
        table(|table| {
            Ok(table.notice()?.event.seat.map_or(Dynamic::UNIT, |it| Dynamic::from(Seat(it))))
        })
    }

    /// The colour that did it, or `()`.
    #[rhai_fn(get = "colour", return_raw)]
    pub fn colour(_event: &mut Event) -> Reply<Dynamic> {
        table(|table| Ok(convert::from_colour(table.notice()?.event.colour)))
    }

    /// The colour of the stones that came, went or moved, or `()` if none did.
    #[rhai_fn(get = "owner", return_raw)]
    pub fn owner(_event: &mut Event) -> Reply<Dynamic> {
        table(|table| Ok(convert::from_colour(table.notice()?.owner())))
    }

    /// Where it happened.
    #[rhai_fn(get = "points", return_raw)]
    pub fn event_points(_event: &mut Event) -> Reply<Points> {
        table(|table| Ok(Points::from(table.notice()?.event.points.iter().copied())))
    }

    /// The audience on whose boards are the stones that it moves or takes away.
    #[rhai_fn(get = "witnesses", return_raw)]
    pub fn witnesses(_event: &mut Event) -> Reply<rhai::Array> {
        table(|table| {
            let witnesses = table.witnesses();
            let seats = table.roster().seats().filter(|seat| witnesses.has(*seat));
            let spectators = witnesses.includes(Viewer::Spectator).then(|| "spectators".into());
            Ok(seats.map(|seat| Dynamic::from(Seat(seat))).chain(spectators).collect())
        })
    }

    /// Why a try was refused: `"occupied"`, `"suicide"`, `"ko"` or `"forbidden"`.
    #[rhai_fn(get = "reason", return_raw)]
    pub fn reason(_event: &mut Event) -> Reply<Dynamic> {
        table(|table| {
            Ok(table.notice()?.event.field("reason").map_or(Dynamic::UNIT, convert::from_value))
        })
    }

    /// The stone that a refused try ran into. There may be none.
    #[rhai_fn(get = "obstacle", return_raw)]
    pub fn obstacle(_event: &mut Event) -> Reply<Points> {
        table(|table| Ok(Points::from(table.notice()?.obstacle)))
    }

    /// Lets an audience hear of it, but not where. Moves and passes are announced to all anyway.
    #[rhai_fn(return_raw)]
    pub fn announce(_event: &mut Event, whom: Dynamic) -> Reply {
        widen(&whom, |notice| &mut notice.announced)
    }

    /// Lets an audience hear all of it, and see on their board what it did.
    #[rhai_fn(name = "show", return_raw)]
    pub fn show_event(_event: &mut Event, whom: Dynamic) -> Reply {
        widen(&whom, |notice| &mut notice.shown)
    }

    /// Lets an audience see it with the stones' colour unknown, and hear of it only until the
    /// next move.
    #[rhai_fn(return_raw)]
    pub fn disguise(_event: &mut Event, whom: Dynamic) -> Reply {
        widen(&whom, |notice| &mut notice.disguised)
    }

    /// Gives the reason for a refused try, which is otherwise just `"illegal"`.
    #[rhai_fn(return_raw)]
    pub fn reply(_event: &mut Event, reason: &str) -> Reply {
        table(|table| {
            table.notice()?.reply = Some(convert::word("a reason", reason)?);
            Ok(())
        })
    }
}
