//! Scripts' values into the game's, and back. Each mismatch says what was wanted.

use henka_board::{Board, Offset, Place, Point, PointSet, Shape, Symmetry};
use henka_game::{Arg, Audience, Halt, Party, Table, Value};
use henka_stones::Colour;
use henka_text::unknown;
use rhai::{Array, Dynamic, ImmutableString, Map};

use crate::api::{Points, Seat};
use crate::engine::ENGINE;
use crate::stage::{from_board, misuse};

/// A value's type as a beginner would say it.
pub(crate) fn type_of(value: &Dynamic) -> String {
    match ENGINE.map_type_name(value.type_name()) {
        "()" => "nothing",
        "bool" => "true or false",
        "i64" | "int" => "a whole number",
        "f64" | "float" => "a number",
        "string" => "text",
        "array" => "an array",
        "Fn" => "a function",
        "Points" => "a set of points",
        other => return format!("a {}", other.to_lowercase()),
    }
    .to_owned()
}

pub(crate) fn expected(wanted: &str, found: &Dynamic) -> Halt {
    misuse(format!("expected {wanted}, but this is {}", type_of(found)))
}

/// Looks a word up in a table of names.
pub(crate) fn named<T: Copy>(kind: &str, word: &str, table: &[(&str, T)]) -> Result<T, Halt> {
    let found = table.iter().find(|(name, _)| *name == word).map(|(_, value)| *value);
    found.ok_or_else(|| misuse(unknown(kind, word, table.iter().map(|(name, _)| name))))
}

pub(crate) fn colour(name: &str) -> Result<Colour, Halt> {
    let real = &Colour::ALL[..=Colour::Neutral as usize];
    let colour = Colour::named(name).filter(|colour| real.contains(colour));
    colour.ok_or_else(|| misuse(unknown("colour", name, real.iter().map(|it| it.name()))))
}

/// A colour's name, or nothing.
pub(crate) fn from_colour(colour: Option<Colour>) -> Dynamic {
    colour.map_or(Dynamic::UNIT, |colour| colour.name().into())
}

pub(crate) fn number(value: &Dynamic) -> Result<f64, Halt> {
    let number = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    match number.map_err(|_| expected("a number", value))? {
        number if number.abs() < 1e12 => Ok(number),
        number => Err(misuse(format!("a number must be under a million million, not {number}"))),
    }
}

pub(crate) fn count(whole: i64) -> Result<usize, Halt> {
    let count = u32::try_from(whole).map(|count| count as usize);
    count.map_err(|_| misuse(format!("expected a count, but this is {whole}")))
}

pub(crate) fn words(value: &Dynamic) -> Result<Vec<String>, Halt> {
    let items = value.read_lock::<Array>().ok_or_else(|| expected("an array of words", value))?;
    let word = |item: &Dynamic| item.clone().into_string().map_err(|_| expected("a word", item));
    items.iter().map(word).collect()
}

/// A set of points, their names in one text, an array of either, or nothing.
pub(crate) fn points(value: &Dynamic, board: &Board) -> Result<PointSet, Halt> {
    if let Some(points) = value.read_lock::<Points>() {
        Ok(&points.0 & board.all())
    } else if let Some(names) = value.read_lock::<ImmutableString>() {
        board.points_named(&names).map_err(from_board)
    } else if let Some(items) = value.read_lock::<Array>() {
        items.iter().try_fold(PointSet::new(), |all, item| Ok(&all | &points(item, board)?))
    } else if value.is_unit() {
        Ok(PointSet::new())
    } else {
        Err(expected("points", value))
    }
}

pub(crate) fn single(points: &PointSet) -> Result<Point, Halt> {
    let only = points.first().filter(|_| points.len() == 1);
    only.ok_or_else(|| misuse(format!("expected one point, but there are {}", points.len())))
}

/// A direction, its name, or `[right, up]`.
pub(crate) fn offset(value: &Dynamic) -> Result<Offset, Halt> {
    if let Some(offset) = value.read_lock::<Offset>() {
        return Ok(*offset);
    }
    if let Some(name) = value.read_lock::<ImmutableString>() {
        let [up, right, down, left] = Offset::STRAIGHT;
        return named(
            "direction",
            &name,
            &[("up", up), ("right", right), ("down", down), ("left", left)],
        );
    }
    let length =
        |it: &Dynamic| it.as_int().ok().filter(|it| it.unsigned_abs() < 1000).map(|it| it as i32);
    let pair = value.read_lock::<Array>().and_then(|items| match &items[..] {
        [x, y] => Some(Offset::new(length(x)?, length(y)?)),
        _ => None,
    });
    pair.ok_or_else(|| expected("a direction, such as \"up\" or [2, 1]", value))
}

/// `[x, y]` in a drawing.
pub(crate) fn place(value: &Dynamic) -> Result<Place, Halt> {
    match value.read_lock::<Array>().as_deref().map(Vec::as_slice) {
        Some([x, y]) => Ok(Place { x: number(x)? as f32, y: number(y)? as f32 }),
        _ => Err(expected("a place, such as [1.5, 0]", value)),
    }
}

pub(crate) fn symmetry(name: &str) -> Result<Symmetry, Halt> {
    named("symmetry", name, &Symmetry::NAMED)
}

/// A shape, or arrays of them to any depth.
pub(crate) fn shapes(value: &Dynamic, all: &mut Vec<Shape>) -> Result<(), Halt> {
    if let Some(items) = value.read_lock::<Array>() {
        return items.iter().try_for_each(|item| shapes(item, all));
    }
    all.push(value.read_lock::<Shape>().ok_or_else(|| expected("a shape", value))?.clone());
    Ok(())
}

/// A seat, a colour, a side, `"everyone"`, `"spectators"`, an array of those, or nobody.
pub(crate) fn party(value: &Dynamic, table: &Table) -> Result<Party, Halt> {
    let mut party = Party::default();
    add_to_party(value, table, &mut party)?;
    Ok(party)
}

pub(crate) fn audience(value: &Dynamic, table: &Table) -> Result<Audience, Halt> {
    Ok(table.audience(party(value, table)?))
}

fn add_to_party(value: &Dynamic, table: &Table, party: &mut Party) -> Result<(), Halt> {
    let roster = table.roster();
    let seats = if let Some(seat) = value.read_lock::<Seat>() {
        seat.0.into()
    } else if let Some(items) = value.read_lock::<Array>() {
        return items.iter().try_for_each(|item| add_to_party(item, table, party));
    } else if let Some(name) = value.read_lock::<ImmutableString>() {
        let on_side = |seat: &_| roster.spec(*seat).side.as_deref() == Some(name.as_str());
        match (name.as_str(), Colour::named(&name), roster.find(&name)) {
            (_, Some(colour), _) => {
                party.colours.insert(colour);
                return Ok(());
            }
            (.., Some(seat)) => seat.into(),
            ("everyone", ..) => Audience::EVERYONE,
            ("spectators", ..) => Audience::SPECTATORS,
            _ if roster.seats().any(|seat| on_side(&seat)) => {
                roster.seats().filter(on_side).collect()
            }
            _ => {
                let seats = roster.seats().map(|seat| roster.name(seat));
                let names = seats.chain(["everyone", "spectators"]);
                return Err(misuse(unknown("seat, colour or side", &name, names)));
            }
        }
    } else if value.is_unit() {
        Audience::NOBODY
    } else {
        return Err(expected("a seat, a colour or a side", value));
    };
    party.seats = party.seats | seats;
    Ok(())
}

pub(crate) fn from_arg(arg: &Arg) -> Dynamic {
    match arg {
        Arg::Point(point) => Dynamic::from(Points::of(*point)),
        Arg::Whole(whole) => (*whole).into(),
        Arg::Number(number) => (*number).into(),
        Arg::Word(word) => word.into(),
        Arg::Path(path) => from_path(path),
        Arg::Shape(covered) => Dynamic::from(Points(covered.clone())),
    }
}

pub(crate) fn from_path(path: &[Point]) -> Dynamic {
    path.iter().map(|point| Points::of(*point)).collect()
}

pub(crate) fn from_value(value: &Value) -> Dynamic {
    match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Flag(flag) => (*flag).into(),
        Value::Whole(whole) => (*whole).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(from_value).collect::<Array>().into(),
        Value::Map(map) => {
            map.iter().map(|(k, v)| (k.into(), from_value(v))).collect::<Map>().into()
        }
    }
}

pub(crate) fn value(value: &Dynamic) -> Result<Value, Halt> {
    Ok(if value.is_unit() {
        Value::Nothing
    } else if let Ok(flag) = value.as_bool() {
        Value::Flag(flag)
    } else if let Ok(whole) = value.as_int() {
        Value::Whole(whole)
    } else if value.is_float() {
        Value::Number(number(value)?)
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        plain(&text).as_str().into()
    } else if let Some(items) = value.read_lock::<Array>() {
        Value::List(items.iter().map(self::value).collect::<Result<_, _>>()?)
    } else {
        return Err(expected("a number, some text, true or false", value));
    })
}

/// A script's text with nothing in it that a terminal would obey.
pub(crate) fn plain(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Checks a name that players will have to type.
pub(crate) fn word(kind: &str, name: &str) -> Result<String, Halt> {
    let fits =
        |letter: char| letter.is_alphanumeric() && !letter.is_uppercase() || "-_".contains(letter);
    if (1..=40).contains(&name.len()) && name.chars().all(fits) {
        return Ok(name.to_owned());
    }
    let name = henka_text::clipped(name);
    Err(misuse(format!("`{name}` cannot name {kind}: use lower-case letters, digits, `-` and `_`")))
}
