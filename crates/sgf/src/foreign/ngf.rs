//! WBaduk's NGF: a header whose lines are known by their order, then a `PM` line for each move.
//!
//! Old files start each line of the header with `GI`, and order it differently. In both kinds the
//! lines that are only a number give the size, the handicap, something unused and the komi, and
//! the last of them the number of moves.

use henka_stones::Colour;

use super::transcript::Transcript;
use super::{after, lines};
use crate::{MainLine, SgfError};

/// The letter of the first column and of the top row. The letter before it marks a pass.
const FIRST_LINE: u8 = b'B';

/// Whether a line is a move, or the date and time that a game without moves still has.
pub fn is_sign(line: &str) -> bool {
    let shape = line.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    shape.eq(*b"00000000 [00:00]") || line.len() == 9 && read_move(line).is_some()
}

pub fn read(text: &str) -> Result<MainLine, SgfError> {
    let header: Vec<_> = lines(text).take_while(|(line, _)| read_move(line).is_none()).collect();
    let mut game = read_header(&header)?;
    for (line, number) in lines(text).skip(header.len()) {
        match read_move(line) {
            Some((colour, [b'A', b'A'])) => game.play(colour, None, number),
            Some((colour, letters)) => {
                let [column, row] = letters.map(|letter| letter.wrapping_sub(FIRST_LINE).into());
                game.play_or_pass(colour, game.counted_from_top(column, row), line, number);
            }
            None if after(line, "PM").is_some() => game.leave_out(line, "a move", number),
            // Commentary.
            None => {}
        }
    }
    let promised = header.last().and_then(|(line, _)| unprefixed(line).parse::<usize>().ok());
    if promised.is_some_and(|moves| moves > game.steps.len()) {
        game.cut_off(text.lines().count());
    }
    Ok(game.finish())
}

/// `PM`, two letters that number the move, its colour, its column and row, and those two again.
fn read_move(line: &str) -> Option<(Colour, [u8; 2])> {
    let &[_, _, colour, column, row, ..] = after(line, "PM")?.as_bytes() else { return None };
    let colour = match colour.to_ascii_uppercase() {
        b'B' => Colour::Black,
        b'W' => Colour::White,
        _ => return None,
    };
    let is_whole = line.len() <= 9 && line.bytes().all(|byte| byte.is_ascii_graphic());
    is_whole.then(|| (colour, [column, row].map(|letter| letter.to_ascii_uppercase())))
}

fn unprefixed(line: &str) -> &str {
    line.strip_prefix("GI").unwrap_or(line).trim()
}

fn read_header(header: &[(&str, usize)]) -> Result<Transcript, SgfError> {
    let is_old = header.last().is_some_and(|(line, _)| line.starts_with("GI"));
    let text_at = |index: usize| {
        header.get(index).map_or("", |(line, _)| if is_old { unprefixed(line) } else { line })
    };
    let is_number = |index: &usize| text_at(*index).parse::<f64>().is_ok();
    // A title on the first line may be a number too.
    let numbers = (0..header.len()).filter(is_number).filter(|it| *it > 0 || !is_number(&1));
    let [size, handicap, _, komi] = numbers.take(4).collect::<Vec<_>>()[..] else {
        return Err(SgfError::NgfHeader { line: header.last().map_or(1, |(_, line)| *line) });
    };
    let mut game = Transcript::sized(text_at(size), header[size].1)?;
    game.set_handicap(text_at(handicap), header[handicap].1);
    game.set_komi(text_at(komi), 1.0, header[komi].1);
    if text_at(handicap) == "0" {
        // The half point of an even game goes without saying.
        game.komi = game.komi.map(|komi| komi.trunc() + 0.5_f64.copysign(komi));
    }
    game.infer_rules();
    let above_size = size.checked_sub(1).map_or("", text_at);
    if is_old {
        // Nothing says which of the two players has which colour.
        game.note("GN", text_at(0));
        game.note("GC", &[text_at(1), text_at(2)].join("\n"));
        game.note_date(above_size);
        return Ok(game);
    }
    game.note("GN", above_size);
    for (colour, index) in [Colour::White, Colour::Black].into_iter().zip(size + 1..handicap) {
        let player = text_at(index);
        let (name, rank) = player.rsplit_once(char::is_whitespace).unwrap_or((player, ""));
        game.note_player(colour, name, rank);
    }
    game.note_date(text_at(komi + 1));
    game.note("RE", &result(text_at(komi + 3)).unwrap_or_default());
    Ok(game)
}

/// SGF's form of a sentence such as `White wins by  resign!` or `흑 3집반승`.
fn result(sentence: &str) -> Option<String> {
    let sentence = sentence.to_lowercase();
    let find = |words: &[&str]| words.iter().filter_map(|word| sentence.find(word)).min();
    let has = |words: &[&str]| find(words).is_some();
    let (black, white) = (find(&["black", "흑", "黑", "黒"]), find(&["white", "백", "白"]));
    let is_of_black =
        black.or(white).map(|_| white.is_none() || black.is_some() && black < white)?;
    let winner = if is_of_black != has(&["lose", "패", "负", "負"]) { 'B' } else { 'W' };
    let mut numbers = sentence.split(|c: char| !c.is_ascii_digit() && c != '.');
    let points = numbers.find_map(|number| number.trim_end_matches('.').parse::<f64>().ok());
    let margin = match (points, has(&["반", "半"])) {
        _ if has(&["resign", "불계", "中盘", "中盤", "中押"]) => "R".to_owned(),
        _ if has(&["time", "시간", "时", "時"]) => "T".to_owned(),
        (points, true) => (points.unwrap_or(0.0) + 0.5).to_string(),
        (points, false) => points.map(|points| points.to_string()).unwrap_or_default(),
    };
    Some(format!("{winner}+{margin}"))
}
