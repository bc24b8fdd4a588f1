//! Pandanet's UGF, also named UGI: a `[Header]` of `Key=Value` lines, and the moves in `[Data]`.
//! Other sections hold a review's variations and comments.

use encoding_rs::{Encoding, SHIFT_JIS};
use henka_stones::Colour;
use henka_text::{decode_as, guess_encoding};

use super::transcript::Transcript;
use super::{after, lines};
use crate::{MainLine, SgfError, information};

pub fn is_sign(line: &str) -> bool {
    line.eq_ignore_ascii_case("[Header]")
}

pub fn decode(bytes: &[u8], head: &str) -> String {
    let named = value(head, "Lang").and_then(|(label, _)| Encoding::for_label(label.as_bytes()));
    decode_as(bytes, guess_encoding(bytes, named.or(Some(SHIFT_JIS))))
}

pub fn read(text: &str) -> Result<MainLine, SgfError> {
    if let Some((crypt, line)) = value(text, "Crypt")
        && !["", "0"].contains(&field(crypt, 0))
        && !field(crypt, 1).eq_ignore_ascii_case("PLAIN_UGF_FILE")
    {
        return Err(SgfError::Encrypted { line });
    }
    if !lines(text).any(|(line, _)| line.eq_ignore_ascii_case("[Data]")) {
        return Err(SgfError::CutOff { line: text.lines().count() });
    }
    let mut game = read_header(text)?;
    let is_from_bottom =
        value(text, "CoordinateType").is_none_or(|(kind, _)| kind.eq_ignore_ascii_case("IGS"));
    for (line, number) in section(text, "[Data]") {
        let Some((letters, colour, is_set_up)) = read_stone(line) else {
            game.leave_out(line, "a move", number);
            continue;
        };
        let [column, row] = letters.map(|letter| usize::from(letter - b'A'));
        let point = game.counted_from_top(column, row);
        match point.map(|spot| if is_from_bottom { (column, row) } else { spot }) {
            Some(spot) if is_set_up => game.put(colour, spot),
            None if is_set_up => game.leave_out(line, "on the board", number),
            None if letters == *b"YA" => game.play(colour, None, number),
            point => game.play_or_pass(colour, point, line, number),
        }
    }
    Ok(game.finish())
}

/// A line such as `QD,B1,3,0`: the point, the player, and the move's number, which is 0 for a
/// stone that is set up.
fn read_stone(line: &str) -> Option<([u8; 2], Colour, bool)> {
    let letters: [u8; 2] = field(line, 0).to_ascii_uppercase().as_bytes().try_into().ok()?;
    let colour = match field(line, 1).bytes().next()?.to_ascii_uppercase() {
        b'B' => Colour::Black,
        b'W' => Colour::White,
        _ => return None,
    };
    let number: u32 = field(line, 2).parse().ok()?;
    letters.iter().all(u8::is_ascii_uppercase).then_some((letters, colour, number == 0))
}

fn read_header(text: &str) -> Result<Transcript, SgfError> {
    let (side, line) = value(text, "Size").unwrap_or(("19", 1));
    let mut game = Transcript::sized(side, line)?;
    if let Some((both, line)) = value(text, "Hdcp") {
        game.set_handicap(field(both, 0), line);
        if !field(both, 1).is_empty() {
            game.set_komi(field(both, 1), 1.0, line);
        }
    }
    let get = |key| value(text, key).map_or("", |(value, _)| value);
    for (colour, key) in [(Colour::Black, "PlayerB"), (Colour::White, "PlayerW")] {
        game.note_player(colour, field(get(key), 0), field(get(key), 1));
    }
    game.note("EV", field(get("Title"), 1));
    game.note("RO", field(get("Title"), 2));
    for (name, key) in [("PC", "Place"), ("RU", "Rule"), ("CP", "Copyright"), ("GC", "Comment")] {
        game.note(name, get(key));
    }
    game.note_date(get("Date"));
    game.note("RE", &result(&get("Winner").to_uppercase()).unwrap_or_default());
    game.rules = information::rule_set(get("Rule"));
    Ok(game)
}

/// SGF's form of `B,7.50`, or of `W,C`, whose `C` is for chūoshi, a win by resignation.
fn result(winner: &str) -> Option<String> {
    let colour = Some(field(winner, 0)).filter(|colour| ["B", "W"].contains(colour))?;
    Some(match (field(winner, 1), field(winner, 1).parse::<f64>()) {
        (_, Ok(points)) if points > 0.0 => format!("{colour}+{points}"),
        ("C", _) => format!("{colour}+R"),
        ("T", _) => format!("{colour}+T"),
        _ => format!("{colour}+"),
    })
}

fn section<'a>(text: &'a str, heading: &str) -> impl Iterator<Item = (&'a str, usize)> {
    let rest = lines(text).skip_while(move |(line, _)| !line.eq_ignore_ascii_case(heading));
    rest.skip(1).take_while(|(line, _)| !(line.starts_with('[') && line.ends_with(']')))
}

/// A value in the header, unless it is blank, with its line.
fn value<'a>(text: &'a str, key: &str) -> Option<(&'a str, usize)> {
    section(text, "[Header]").find_map(|(line, number)| {
        let value = after(line, key)?.trim_start().strip_prefix('=')?.trim();
        (!value.is_empty()).then_some((value, number))
    })
}

fn field(text: &str, index: usize) -> &str {
    text.split(',').nth(index).unwrap_or_default().trim()
}
