//! Scripts' values into the game's, and back. Each mismatch says what was wanted.

use henka_board::{Board, Offset, Place, Point, PointSet, Shape, Symmetry};
use henka_game::{Arg, Audience, Context, Halt, Party, Value as Data};
use henka_stones::Colour;
use henka_text::unknown;

use crate::engine::ENGINE;
use crate::stage::from_board;
use crate::stop::{Reply, misuse};
use crate::value::{Collection, Text, Value};

/// A value's type as a beginner would say it.
pub(crate) fn type_of(value: &Value) -> String {
    match ENGINE.map_type_name(value.to_dynamic().type_name()) {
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

#[cold]
pub(crate) fn expected(wanted: &str, found: &Value) -> Halt {
    misuse(format!("expected {wanted}, but this is {}", type_of(found)))
}

/// Looks a word up in a table of names.
#[inline]
pub(crate) fn named<T: Copy>(kind: &str, word: &str, table: &[(&str, T)]) -> Reply<T> {
    let found = table.iter().find(|(name, _)| *name == word).map(|(_, value)| *value);
    found.ok_or_else(|| misuse(unknown(kind, word, table.iter().map(|(name, _)| name))))
}

#[inline]
pub(crate) fn colour(name: &Text) -> Reply<Colour> {
    let colour = name.colour().or_else(|| Colour::named(name));
    colour.filter(|colour| *colour != Colour::Unknown).ok_or_else(|| no_colour(name))
}

#[cold]
fn no_colour(name: &str) -> Halt {
    let real = &Colour::ALL[..=Colour::Neutral as usize];
    misuse(unknown("colour", name, real.iter().map(|it| it.name())))
}

#[inline]
pub(crate) fn number(value: &Value) -> Reply<f64> {
    let number = match *value {
        Value::Number(number) => number,
        Value::Whole(whole) => whole as f64,
        _ => return Err(expected("a number", value)),
    };
    if number.abs() < 1e12 {
        return Ok(number);
    }
    Err(misuse(format!("a number must be under a million million, not {number}")))
}

#[inline]
pub(crate) fn count(whole: i64) -> Reply<usize> {
    let count = u32::try_from(whole).map(|count| count as usize);
    count.map_err(|_| misuse(format!("expected a count, but this is {whole}")))
}

pub(crate) fn words(items: &[Value]) -> Reply<Vec<String>> {
    let word = |item: &Value| match item {
        Value::Text(text) => Ok(String::from(&**text)),
        _ => Err(expected("a word", item)),
    };
    items.iter().map(word).collect()
}

/// An array of words that players will have to type. A direction stands for its name.
pub(crate) fn choices(value: &Value) -> Reply<Vec<String>> {
    let choice = |item: &Value| match item {
        Value::Text(text) => name("a choice", text).map(str::to_owned),
        Value::Direction(way) => {
            let found = DIRECTIONS.iter().find(|it| it.1 == *way);
            found.map(|it| it.0.to_owned()).ok_or_else(|| expected("a word", item))
        }
        _ => Err(expected("a word", item)),
    };
    value.items().ok_or_else(|| expected("an array of words", value))?.iter().map(choice).collect()
}

/// A set of points, their names in one text, an array of either, or nothing.
#[inline(always)]
pub(crate) fn points(value: &Value, board: &Board) -> Reply<PointSet> {
    match value {
        Value::Points(points) => Ok(points & board.all()),
        _ => points_in(value, board),
    }
}

fn points_in(value: &Value, board: &Board) -> Reply<PointSet> {
    match value {
        Value::Text(names) => board.points_named(names).map_err(from_board),
        Value::Array(array) => (array.items().iter())
            .try_fold(PointSet::new(), |all, item| Ok(&all | &points(item, board)?)),
        Value::Nothing => Ok(PointSet::new()),
        _ => Err(expected("points", value)),
    }
}

#[inline]
pub(crate) fn single(points: &PointSet) -> Reply<Point> {
    let complaint = || misuse(format!("expected one point, but there are {}", points.len()));
    points.only().ok_or_else(complaint)
}

/// The directions that have names, the straight ones first.
pub(crate) const DIRECTIONS: [(&str, Offset); 8] = [
    ("up", Offset::STRAIGHT[0]),
    ("right", Offset::STRAIGHT[1]),
    ("down", Offset::STRAIGHT[2]),
    ("left", Offset::STRAIGHT[3]),
    ("up-right", Offset::DIAGONAL[0]),
    ("down-right", Offset::DIAGONAL[1]),
    ("down-left", Offset::DIAGONAL[2]),
    ("up-left", Offset::DIAGONAL[3]),
];

/// A direction, its name, or `[right, up]`.
#[inline]
pub(crate) fn offset(value: &Value) -> Reply<Offset> {
    match (value, value.items()) {
        (Value::Direction(offset), _) => Ok(*offset),
        (Value::Text(name), _) => named("direction", name, &DIRECTIONS),
        (_, Some(&[Value::Whole(x @ -999..=999), Value::Whole(y @ -999..=999)])) => {
            Ok(Offset::new(x as i32, y as i32))
        }
        _ => Err(expected("a direction, such as \"up\" or [2, 1]", value)),
    }
}

/// `[x, y]` in a drawing.
pub(crate) fn place(value: &Value) -> Reply<Place> {
    match value.items() {
        Some([x, y]) => Ok(Place { x: number(x)? as f32, y: number(y)? as f32 }),
        _ => Err(expected("a place, such as [1.5, 0]", value)),
    }
}

pub(crate) fn symmetry(name: &str) -> Reply<Symmetry> {
    named("symmetry", name, &Symmetry::NAMED)
}

/// A shape, or arrays of them to any depth.
pub(crate) fn shapes(value: &Value, all: &mut Vec<Shape>) -> Reply {
    match value {
        Value::Array(array) => array.items().iter().try_for_each(|item| shapes(item, all))?,
        Value::Shape(shape) => all.push(shape.clone()),
        _ => return Err(expected("a shape", value)),
    }
    Ok(())
}

/// A seat, a colour, a side, `"everyone"`, `"spectators"`, an array of those, or nobody.
pub(crate) fn party(value: &Value, table: &Context) -> Reply<Party> {
    let mut party = Party::default();
    add_to_party(value, table, &mut party)?;
    Ok(party)
}

pub(crate) fn audience(value: &Value, table: &Context) -> Reply<Audience> {
    Ok(table.audience(party(value, table)?))
}

fn add_to_party(value: &Value, table: &Context, party: &mut Party) -> Reply {
    match value {
        Value::Nothing => {}
        Value::Seat(seat) => party.seats = party.seats | (*seat).into(),
        Value::Array(array) => {
            array.items().iter().try_for_each(|item| add_to_party(item, table, party))?;
        }
        Value::Text(name) => match name.colour().or_else(|| Colour::named(name)) {
            Some(colour) => party.colours.insert(colour),
            None => party.seats = party.seats | seats_named(name, table)?,
        },
        _ => return Err(expected("a seat, a colour or a side", value)),
    }
    Ok(())
}

fn seats_named(name: &str, table: &Context) -> Reply<Audience> {
    let roster = table.roster();
    let on_side = |seat: &_| roster.spec(*seat).side.as_deref() == Some(name);
    Ok(match (name, roster.find(name)) {
        (_, Some(seat)) => seat.into(),
        ("everyone", _) => Audience::EVERYONE,
        ("spectators", _) => Audience::SPECTATORS,
        _ if roster.seats().any(|seat| on_side(&seat)) => roster.seats().filter(on_side).collect(),
        _ => {
            let seats = roster.seats().map(|seat| roster.name(seat));
            let names = seats.chain(["everyone", "spectators"]);
            return Err(misuse(unknown("seat, colour or side", name, names)));
        }
    })
}

#[inline]
pub(crate) fn from_arg(arg: &Arg) -> Value {
    match arg {
        Arg::Point(point) => (*point).into(),
        Arg::Whole(whole) => (*whole).into(),
        Arg::Number(number) => (*number).into(),
        Arg::Word(word) => word.as_str().into(),
        Arg::Path(path) => Value::array(path.iter().copied()),
        Arg::Shape(covered) => covered.clone().into(),
    }
}

/// An option's value or an event's field.
pub(crate) fn from_data(data: &Data) -> Value {
    match data {
        Data::Nothing => Value::Nothing,
        Data::Flag(flag) => (*flag).into(),
        Data::Whole(whole) => (*whole).into(),
        Data::Number(number) => (*number).into(),
        Data::Text(text) => text.as_str().into(),
        Data::List(items) => Value::array(items.iter().map(from_data)),
        Data::Map(map) => {
            let fields = map.iter().map(|(key, item)| (key.as_str().into(), from_data(item)));
            fields.collect::<Collection>().into()
        }
    }
}

pub(crate) fn data(value: &Value) -> Reply<Data> {
    Ok(match value {
        Value::Nothing => Data::Nothing,
        Value::Flag(flag) => Data::Flag(*flag),
        Value::Whole(whole) => Data::Whole(*whole),
        Value::Number(_) => Data::Number(number(value)?),
        Value::Text(text) => Data::Text(plain(text)),
        Value::Array(array) => Data::List(array.items().iter().map(data).collect::<Reply<_>>()?),
        _ => return Err(expected("a number, some text, true or false", value)),
    })
}

/// A script's text with nothing in it that a terminal would obey.
pub(crate) fn plain(text: &str) -> String {
    // Control characters are these bytes, or begin with the last.
    let is_suspect = text.bytes().fold(false, |any, it| any | matches!(it, ..0x20 | 0x7f | 0xc2));
    if is_suspect { text.replace(char::is_control, " ") } else { text.to_owned() }
}

/// Checks a name that players will have to type.
pub(crate) fn word<'a>(kind: &str, name: &'a str) -> Reply<&'a str> {
    let fits = |it: char| it.is_alphanumeric() && !it.is_uppercase() || matches!(it, '-' | '_');
    if (1..=40).contains(&name.len()) && name.chars().all(fits) {
        return Ok(name);
    }
    let name = henka_text::clipped(name);
    Err(misuse(format!("`{name}` cannot name {kind}: use lower-case letters, digits, `-` and `_`")))
}

/// Checks a name that may be in any script and letter case.
#[inline]
pub(crate) fn name<'a>(kind: &str, name: &'a str) -> Reply<&'a str> {
    let fits = |it: char| match it.is_ascii() {
        true => it.is_ascii_alphanumeric() || matches!(it, '-' | '_'),
        // Many scripts join their letters with marks that are not letters themselves.
        false => !it.is_whitespace() && !it.is_control(),
    };
    if !name.is_empty() && name.chars().nth(40).is_none() && name.chars().all(fits) {
        return Ok(name);
    }
    let name = plain(&henka_text::clipped(name));
    Err(misuse(format!("`{name}` cannot name {kind}: use up to 40 letters, digits, `-` and `_`")))
}
