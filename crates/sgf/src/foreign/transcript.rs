//! What the readers of the other formats write down, and how it becomes a main line.

use std::fmt::Display;

use henka_stones::Colour;
use henka_text::clipped;

use crate::error::Warnings;
use crate::value::{Size, printable};
use crate::{MainLine, Setup, SgfError, Spot, Step, handicap, komi};

pub(super) struct Transcript {
    pub size: Size,
    pub komi: Option<f64>,
    pub rules: Option<&'static str>,
    pub warnings: Warnings,
    pub steps: Vec<Step>,
    /// The number of stones, and the line that gives it.
    handicap: (usize, usize),
    information: Vec<(String, String)>,
}

impl Transcript {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            komi: None,
            rules: None,
            warnings: Warnings::default(),
            steps: Vec::new(),
            handicap: (0, 1),
            information: Vec::new(),
        }
    }

    /// A transcript for the square board whose side a line gives.
    pub fn sized(side: &str, line: usize) -> Result<Self, SgfError> {
        let size = side.trim().parse().ok().and_then(|side| Size::new(side, side));
        size.map(Self::new).ok_or_else(|| SgfError::Size { line, found: clipped(side) })
    }

    /// Keeps a piece of game information under SGF's name for it. The first that is not blank holds.
    pub fn note(&mut self, name: &str, text: &str) {
        let text: String = text.trim().chars().map(printable).collect();
        if !text.is_empty() && self.information.iter().all(|(known, _)| known != name) {
            self.information.push((name.to_owned(), text));
        }
    }

    pub fn note_player(&mut self, colour: Colour, name: &str, rank: &str) {
        let keys = if colour == Colour::Black { ["PB", "BR"] } else { ["PW", "WR"] };
        self.note(keys[0], name);
        self.note(keys[1], rank);
    }

    /// Keeps the date that a text starts with, such as `2016- 3-26-17-29` or `20170316 [09:37]`.
    pub fn note_date(&mut self, text: &str) {
        let numbers: Vec<&str> =
            text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).take(3).collect();
        let (year, month, day) = match numbers[..] {
            [all, ..] if all.len() == 8 => (&all[..4], &all[4..6], &all[6..]),
            [year, month, day] if year.len() == 4 => (year, month, day),
            _ => return,
        };
        self.note("DT", &format!("{year}-{month:0>2}-{day:0>2}"));
    }

    /// Takes a komi that is written as so many `parts` of a point.
    pub fn set_komi(&mut self, text: &str, parts: f64, line: usize) {
        let points = text.trim().parse::<f64>().ok().map(|number| number / parts);
        match points.filter(|points| points.abs() <= komi::LARGEST) {
            Some(points) => self.komi = Some(komi::to_halves(points)),
            None => self.leave_out(text, "a komi", line),
        }
    }

    pub fn set_handicap(&mut self, text: &str, line: usize) {
        match text.trim().parse() {
            Ok(0 | 1) => {}
            Ok(count) if count < self.size.width * self.size.height => {
                self.handicap = (count, line)
            }
            _ => self.leave_out(text, "a handicap", line),
        }
    }

    /// The Korean servers name no rules. They count territory, but for the Chinese games that they
    /// relay, which the komi shows.
    pub fn infer_rules(&mut self) {
        self.rules = Some(if self.komi == Some(7.5) { "chinese" } else { "japanese" });
    }

    /// The point in a column and a row that are counted from 0 at the top left, if there is one.
    pub fn counted_from_top(&self, column: usize, row: usize) -> Option<Spot> {
        let Size { width, height } = self.size;
        (column < width && row < height).then(|| (column, height - 1 - row))
    }

    /// A move, or a pass if it has no point.
    pub fn play(&mut self, colour: Colour, point: Option<Spot>, line: usize) {
        self.steps.push(Step::Move { colour, point, line });
    }

    /// Programs mark a pass by a point beyond the board, and not all by the same one.
    pub fn play_or_pass(&mut self, colour: Colour, point: Option<Spot>, text: &str, line: usize) {
        if point.is_none() {
            let text = clipped(text);
            self.warnings
                .add(line, format_args!("`{text}` is off the board, and is read as a pass"));
        }
        self.play(colour, point, line);
    }

    /// Sets a stone up, in one step with any just before it.
    pub fn put(&mut self, colour: Colour, spot: Spot) {
        if !matches!(self.steps.last(), Some(Step::Setup(_))) {
            self.steps.push(Step::Setup(Setup::default()));
        }
        if let Some(Step::Setup(Setup { black, white, .. })) = self.steps.last_mut() {
            let (own, other) =
                if colour == Colour::Black { (black, white) } else { (white, black) };
            if let Ok(index) = other.binary_search(&spot) {
                other.remove(index);
            }
            if let Err(index) = own.binary_search(&spot) {
                own.insert(index, spot);
            }
        }
    }

    /// Whose turn it is, for a pass that does not say.
    pub fn to_move(&self) -> Colour {
        match self.steps.last() {
            Some(Step::Move { colour: Colour::Black, .. }) => Colour::White,
            None if self.handicap.0 > 0 => Colour::White,
            _ => Colour::Black,
        }
    }

    pub fn leave_out(&mut self, text: &str, what: impl Display, line: usize) {
        self.warnings.add(line, format_args!("`{}` is not {what} and is left out", clipped(text)));
    }

    pub fn cut_off(&mut self, line: usize) {
        self.warnings.insist(line, "the game is cut off; it is read as far as it goes");
    }

    pub fn finish(mut self) -> MainLine {
        let (count, line) = self.handicap;
        if count > 0 {
            // It is usual in these formats to give only the number of stones.
            if matches!(self.steps.first(), None | Some(Step::Move { colour: Colour::White, .. })) {
                handicap::put_fixed(count, self.size, &mut self.steps);
            }
            if let Some(fault) = handicap::mend(count, self.size, &mut self.steps) {
                self.warnings.add(line, format_args!("the handicap of {count} {fault}"));
            }
            self.note("HA", &count.to_string());
        }
        handicap::name_first_colour(&mut self.steps, count);
        MainLine {
            width: self.size.width,
            height: self.size.height,
            komi: self.komi,
            handicap: count,
            rules: self.rules,
            markers: Vec::new(),
            information: self.information,
            games: 1,
            warnings: self.warnings.into_vec(),
            steps: self.steps,
        }
    }
}
