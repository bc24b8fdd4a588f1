//! Events and panels, and what a sight rule decides about them.

use henka_board::PointSet;
use henka_game::{Audience, Context, Notice, Seat, Value as Data, Viewer};
use henka_stones::Colour;

use super::api;
use crate::convert::{self, audience, points};
use crate::sandbox::spend;
use crate::stage::sweep;
use crate::stop::{Reply, misuse};
use crate::value::token::Event;
use crate::value::{Collection, Text, Value};

fn compose(
    table: &Context,
    kind: &str,
    sentence: &str,
    fields: Option<&Collection>,
) -> Reply<henka_game::Event> {
    let kind = convert::word("an event", kind)?.to_owned();
    let mut event = henka_game::Event::new(kind, convert::plain(sentence));
    for (name, value) in fields.into_iter().flat_map(Collection::fields) {
        let name: &str = name;
        match (name, value) {
            ("points", _) => event.points = points(value, table.board())?.iter().collect(),
            ("colour", _) => {
                event.colour = Some(convert::colour(&value.to_string().as_str().into())?)
            }
            ("seat", Value::Seat(seat)) => event.seat = Some(*seat),
            ("seat", _) => return Err(convert::expected("a seat", value)),
            ("kind" | "text" | "board", _) => {
                return Err(misuse(format!("every event has its own `{name}`")));
            }
            (_, Value::Seat(seat)) => {
                event.fields.push((name.to_owned().into(), table.roster().name(*seat).into()));
            }
            (_, Value::Points(_)) => return Err(misuse("points go in the field `points`")),
            _ => event.fields.push((name.to_owned().into(), convert::data(value)?)),
        }
    }
    Ok(event)
}

fn announce_all(
    table: &mut Context,
    kind: &str,
    sentence: &str,
    fields: Option<&Collection>,
) -> Reply {
    match table.is_heard() || table.hook().only_asks() {
        true => table.say(compose(table, kind, sentence, fields)?, None),
        false => Ok(()),
    }
}

fn show_panel(table: &mut Context, label: &str, value: &Value, to: Option<Audience>) -> Reply {
    let mut shapes = Vec::new();
    let data = match value {
        _ if convert::shapes(value, &mut shapes).is_ok() => Data::Nothing,
        Value::Points(points) => {
            Data::List(points.iter().map(|point| table.board().name(point).into()).collect())
        }
        Value::Map(map) => {
            let entry = |(key, it): (&Text, _)| Ok(format!("{} {}", &**key, convert::data(it)?));
            let entries: Vec<String> = map.fields().map(entry).collect::<Reply<_>>()?;
            Data::Text(convert::plain(&entries.join(", ")))
        }
        _ => convert::data(value)?,
    };
    table.panel(&convert::plain(label), data, shapes, to)
}

fn widen(table: &mut Context, whom: &Value, which: fn(&mut Notice) -> &mut Audience) -> Reply {
    let more = audience(whom, table)?;
    let audience = which(table.notice()?);
    *audience = *audience | more;
    Ok(())
}

fn set_sight(table: &mut Context, whom: &Value, at: &Value, is_shown: bool) -> Reply {
    let at = points(at, table.board())?;
    spend(at.len() * (table.roster().seats().count() + 1) / 2);
    table.show(audience(whom, table)?, &at, is_shown)
}

api!(
    /// Announces something. In the sentence, `{who}` is the seat that acts.
    fn say(game: &mut Context, sentence: &str) -> Reply {
        announce_all(game, "said", sentence, None)
    }

    /// Announces something, with fields that the sentence names in braces.
    #[call(say)]
    fn say_fields(game: &mut Context, sentence: &str, fields: &Collection) -> Reply {
        announce_all(game, "said", sentence, Some(fields))
    }

    /// Announces an event with a `kind`, which is a word for programs.
    #[call(say)]
    fn say_kind(game: &mut Context, kind: &str, sentence: &str) -> Reply {
        announce_all(game, kind, sentence, None)
    }

    /// Announces an event with a `kind` and some fields, which the sentence names in
    /// braces. The field `points` is kept from those whom a sight rule does not let see it.
    #[call(say)]
    fn say_with(game: &mut Context, kind: &str, sentence: &str, fields: &Collection) -> Reply {
        announce_all(game, kind, sentence, Some(fields))
    }

    /// Says something to just some seats, colours or sides.
    #[call(say_to)]
    fn whisper(game: &mut Context, whom: &Value, sentence: &str) -> Reply {
        game.say(compose(game, "said", sentence, None)?, Some(audience(whom, game)?))
    }

    /// Tells the whole of an event to just some seats, colours or sides, whatever a sight rule
    /// would say. `"spectators"` and `"everyone"` are audiences too.
    fn say_to(
        game: &mut Context,
        whom: &Value,
        kind: &str,
        sentence: &str,
        fields: &Collection,
    ) -> Reply {
        game.say(compose(game, kind, sentence, Some(fields))?, Some(audience(whom, game)?))
    }

    /// In `panels`, shows a number, some text, a map of those, points or shapes beside the board.
    fn panel(game: &mut Context, label: &str, value: &Value) -> Reply {
        show_panel(game, label, value, None)
    }

    /// In `panels`, shows something to all, or if a sight rule hides the moves that it depends
    /// on, only to its owner.
    fn panel_of(game: &mut Context, owner: &Value, label: &str, value: &Value) -> Reply {
        let owner = Some(audience(owner, game)?).filter(|_| game.withholds_panels());
        show_panel(game, label, value, owner)
    }

    /// In `panels`, shows something to just some seats, colours or sides.
    fn panel_for(game: &mut Context, whom: &Value, label: &str, value: &Value) -> Reply {
        show_panel(game, label, value, Some(audience(whom, game)?))
    }

    /// In `panels`, points out some points on the board with a word, whether they are empty or not.
    fn label(game: &mut Context, at: &Value, word: &str) -> Reply {
        game.label(points(at, game.board())?, convert::name("a label", word)?.into(), None)
    }

    /// In `panels`, points out some points to just some seats, colours or sides.
    fn label_for(game: &mut Context, whom: &Value, at: &Value, word: &str) -> Reply {
        let (at, to) = (points(at, game.board())?, audience(whom, game)?);
        game.label(at, convert::name("a label", word)?.into(), Some(to))
    }

    /// In `tell` or `remark`, lets an audience see what is truly on some points.
    fn show(game: &mut Context, whom: &Value, at: &Value) -> Reply {
        set_sight(game, whom, at, true)
    }

    /// In `tell`, `remark` or `panels`, the points on which all of an audience see a stone.
    fn seen_by(game: &mut Context, whom: &Value) -> Reply<PointSet> {
        sweep(game.board(), 4);
        game.seen_by(audience(whom, game)?)
    }

    /// In `tell` or `remark`, takes some points' stones off an audience's board.
    fn forget(game: &mut Context, whom: &Value, at: &Value) -> Reply {
        set_sight(game, whom, at, false)
    }

    /// What happened: `"moved"`, `"passed"`, `"skipped"`, `"captured"`, `"removed"`, `"shifted"`,
    /// `"placed"`, `"recoloured"`, `"refused"`, or a rule's own word. `"stones"` is a fresh look at
    /// the board: by all when the rule comes into force, or by its `seat` on taking up a colour.
    #[get]
    fn kind(table: &mut Context, _event: Event) -> Reply<Text> {
        Ok(table.notice()?.event.kind.name().into())
    }

    /// The seat that did it, or `()`.
    #[get]
    fn seat(table: &mut Context, _event: Event) -> Reply<Option<Seat>> {
        Ok(table.notice()?.event.seat)
    }

    /// The colour that did it, or `()`.
    #[get]
    fn colour(table: &mut Context, _event: Event) -> Reply<Option<Colour>> {
        Ok(table.notice()?.event.colour)
    }

    /// The colour of the stones that came, went or moved, or `()` if none did.
    #[get]
    fn owner(table: &mut Context, _event: Event) -> Reply<Option<Colour>> {
        Ok(table.notice()?.owner())
    }

    /// Where it happened.
    #[get(points)]
    fn event_points(table: &mut Context, _event: Event) -> Reply<PointSet> {
        Ok(table.notice()?.event.points.iter().copied().collect())
    }

    /// The audience on whose boards are the stones that it moves or takes away.
    #[get]
    fn witnesses(table: &Context, _event: Event) -> Vec<Value> {
        let witnesses = table.witnesses();
        let seats = table.roster().seats().filter(|seat| witnesses.has(*seat));
        let spectators = witnesses.includes(Viewer::Spectator).then(|| "spectators".into());
        seats.map(Value::Seat).chain(spectators).collect()
    }

    /// Why a try was refused: `"occupied"`, `"suicide"`, `"ko"` or `"forbidden"`.
    #[get]
    fn reason(table: &mut Context, _event: Event) -> Reply<Option<Value>> {
        Ok(table.notice()?.event.field("reason").map(convert::from_data))
    }

    /// The stone that a refused try ran into. There may be none.
    #[get]
    fn obstacle(table: &mut Context, _event: Event) -> Reply<PointSet> {
        Ok(table.notice()?.obstacle.into_iter().collect())
    }

    /// Lets an audience hear of it, but not where. Moves and passes are announced to all anyway.
    fn announce(table: &mut Context, _event: Event, whom: &Value) -> Reply {
        widen(table, whom, |notice| &mut notice.announced)
    }

    /// Lets an audience hear all of it, and see on their board what it did.
    #[call(show)]
    fn show_event(table: &mut Context, _event: Event, whom: &Value) -> Reply {
        widen(table, whom, |notice| &mut notice.shown)
    }

    /// Lets an audience see it with the stones' colour unknown, and hear of it only until the
    /// next move.
    fn disguise(table: &mut Context, _event: Event, whom: &Value) -> Reply {
        widen(table, whom, |notice| &mut notice.disguised)
    }

    /// Gives the reason for a refused try, which is otherwise just `"illegal"`.
    fn reply(table: &mut Context, _event: Event, reason: &str) -> Reply {
        table.notice()?.reply = Some(convert::word("a reason", reason)?.into());
        Ok(())
    }
);
