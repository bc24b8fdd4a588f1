//! Tygem's GIB: a header of `\[KEY=VALUE\]` lines, then the game between `\GS` and `\GE`.

use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8};
use henka_stones::Colour;
use henka_text::{decode_as, guess_encoding};

use super::transcript::Transcript;
use super::{after, lines};
use crate::value::Size;
use crate::{MainLine, SgfError};

pub fn is_sign(line: &str) -> bool {
    ["\\HS", "\\GS"].iter().any(|sign| line.eq_ignore_ascii_case(sign))
}

/// `GIBOKIND` names the country of the client, and so its code page. Some clients write the
/// players' names in UTF-8 all the same, so each line is decoded by itself.
pub fn decode(bytes: &[u8], head: &str) -> String {
    let countries = [("Korea", EUC_KR), ("China", GBK), ("Japan", SHIFT_JIS), ("Taiwan", BIG5)];
    let country = Header(head).get("GIBOKIND").map_or("", |(name, _)| name);
    let claimed = countries.iter().find(|(name, _)| name.eq_ignore_ascii_case(country));
    let is_utf_8 = |line: &[u8]| str::from_utf8(line).is_ok() && line.iter().any(|it| *it >= 0xE0);
    let all = || bytes.split_inclusive(|byte| *byte == b'\n');
    let others: Vec<u8> = all().filter(|line| !is_utf_8(line)).flatten().copied().collect();
    let encoding = guess_encoding(&others, claimed.map(|(_, encoding)| *encoding));
    all().map(|line| decode_as(line, if is_utf_8(line) { UTF_8 } else { encoding })).collect()
}

pub fn read(text: &str) -> Result<MainLine, SgfError> {
    let mut game = Transcript::new(Size::USUAL);
    read_header(Header(text), &mut game);
    let last = text.lines().count();
    let mut body = lines(text).skip_while(|(line, _)| !line.eq_ignore_ascii_case("\\GS"));
    body.next().ok_or(SgfError::CutOff { line: last })?;
    for (line, number) in body {
        if line.eq_ignore_ascii_case("\\GE") {
            return Ok(game.finish());
        }
        // A last line with no end may have lost a digit.
        if number < last || text.ends_with('\n') {
            read_command(line, number, &mut game);
        }
    }
    game.cut_off(last);
    Ok(game.finish())
}

fn read_command(line: &str, number: usize, game: &mut Transcript) {
    let line_in_capitals = line.to_ascii_uppercase();
    match line_in_capitals.split_whitespace().collect::<Vec<_>>()[..] {
        ["INI", _, _, handicap, ..] => game.set_handicap(handicap, number),
        ["STO", _, _, colour @ ("1" | "2"), column, row, ..] => {
            let colour = if colour == "1" { Colour::Black } else { Colour::White };
            let place = column.parse().ok().zip(row.parse().ok());
            let point = place.and_then(|(column, row)| game.counted_from_top(column, row));
            game.play_or_pass(colour, point, line, number);
        }
        ["SKI", ..] => game.play(game.to_move(), None, number),
        // The game opens with two lines of counts.
        [count, ..] if count.parse::<u32>().is_ok() => {}
        _ => game.leave_out(line, "a move", number),
    }
}

fn read_header(header: Header, game: &mut Transcript) {
    for (colour, key) in [(Colour::Black, "GAMEBLACKNAME"), (Colour::White, "GAMEWHITENAME")] {
        let player = header.get(key).map_or("", |(text, _)| text);
        let ranked = player.strip_suffix(')').and_then(|player| player.rsplit_once('('));
        let (name, rank) = ranked.unwrap_or((player, ""));
        game.note_player(colour, name, rank);
    }
    for (name, key) in [("GN", "GAMENAME"), ("PC", "GAMEPLACE"), ("GC", "GAMECOMMENT")] {
        game.note(name, header.get(key).map_or("", |(text, _)| text));
    }
    for (date, _) in [header.field("GAMETAG", "C"), header.get("GAMEDATE")].into_iter().flatten() {
        game.note_date(date);
    }
    if let Some((tenths, line)) = header.fact("GONGJE", "G") {
        game.set_komi(tenths, 10.0, line);
    }
    if let Some((dum, line)) = header.fact("DUM", "D").filter(|(dum, _)| *dum != "0") {
        game.leave_out(&format!("DUM:{dum}"), "counted in the komi", line);
    }
    game.note("RE", &result(header).unwrap_or_default());
    game.infer_rules();
}

fn result(header: Header) -> Option<String> {
    let margin = || Some(header.fact("ZIPSU", "Z")?.0.parse::<f64>().ok()? / 10.0);
    Some(match header.fact("GRLT", "W")?.0 {
        "0" => format!("B+{}", margin()?),
        "1" => format!("W+{}", margin()?),
        "3" => "B+R".to_owned(),
        "4" => "W+R".to_owned(),
        "7" => "B+T".to_owned(),
        "8" => "W+T".to_owned(),
        _ => return None,
    })
}

/// A file's text, in which values are looked up. Each comes with its line.
#[derive(Clone, Copy)]
struct Header<'a>(&'a str);

impl<'a> Header<'a> {
    fn get(self, key: &str) -> Option<(&'a str, usize)> {
        lines(self.0).find_map(|(line, number)| {
            let value = after(line.strip_prefix("\\[")?, key)?.strip_prefix('=')?;
            // A name that was cut in the middle of a character swallows the backslash.
            let value = value.strip_suffix(']').unwrap_or(value);
            Some((value.strip_suffix('\\').unwrap_or(value).trim(), number))
        })
    }

    /// What follows a prefix in one of the fields of a value, which commas divide.
    fn field(self, key: &str, prefix: &str) -> Option<(&'a str, usize)> {
        let (fields, line) = self.get(key)?;
        fields.split(',').find_map(|field| Some((after(field.trim(), prefix)?, line)))
    }

    /// A number that a file may give in any of three places.
    fn fact(self, name: &str, letter: &str) -> Option<(&'a str, usize)> {
        let places = [
            self.field("GAMEINFOMAIN", &format!("{name}:")),
            self.field("GAMETAG", letter),
            self.get(&format!("GAME{name}")),
        ];
        places.into_iter().flatten().find(|(text, _)| !text.is_empty())
    }
}
