//! `caller`: all that a programme's script can see and say.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use henka_game::{Dice, Refusal, View};
use rhai::{Array, Dynamic, Engine, EvalAltResult};

use crate::script::Cue;

/// The most things that a script can say on one cue, and the most characters in each.
const MAX_WORDS: usize = 20;
const MAX_LENGTH: usize = 1000;

/// All that [`Caller::register`] gives a script.
pub(crate) const METHODS: [&str; 6] =
    ["decree", "repeal", "announce", "prisoners", "lot", "shuffled"];
pub(crate) const PROPERTIES: [&str; 7] =
    ["moves", "seconds", "minutes", "to_move", "colours", "decrees", "size"];

type Reply<T> = Result<T, Box<EvalAltResult>>;

/// An action of the official's seat.
#[derive(Debug, Clone)]
pub(crate) struct Word {
    pub verb: &'static str,
    pub text: String,
}

impl Word {
    fn new(verb: &'static str, text: &str) -> Self {
        let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
        let text: String = text.chars().take(MAX_LENGTH).map(printable).collect();
        Self { verb, text: text.trim().to_owned() }
    }

    pub fn announcement(text: &str) -> Self {
        Self::new("announce", text)
    }

    /// How a script's failure is made known.
    pub fn failure(fault: &Refusal) -> Self {
        Self::announcement(&format!("The programme fails: {fault}"))
    }

    /// What is said in its place if it is refused.
    pub fn skipped(&self, why: &str) -> Self {
        Self::announcement(&format!("The programme's `{self}` is skipped: {why}"))
    }

    /// Whether a line of the journal is what came of saying it.
    pub fn is_entered_as(&self, seat: &str, line: &str) -> bool {
        line.split_whitespace().eq(self.line(seat).split_whitespace())
            || line.starts_with(&self.skipped("").line(seat))
    }

    pub fn line(&self, seat: &str) -> String {
        format!("{seat} {self}")
    }
}

impl fmt::Display for Word {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.verb, self.text)
    }
}

/// The official's seat at one moment. Rhai copies it freely, and all copies are the same seat.
#[derive(Clone)]
pub(crate) struct Caller {
    view: Arc<View>,
    moves: u32,
    second: u64,
    decrees: Vec<String>,
    /// The lot that is the same all evening.
    evening: Dice,
    /// The lot of this moment, and what has been said in it.
    moment: Arc<Mutex<(Dice, Vec<Word>)>>,
}

impl Caller {
    pub fn new(view: Arc<View>, seed: i64, cue: &Cue, clock: u64) -> Self {
        let (moves, second, key) = match *cue {
            Cue::Start => (view.moves, clock, 0),
            Cue::Move(number) => (number, clock, u64::from(number) << 2 | 1),
            Cue::Second(second) => (view.moves, second, second << 2 | 2),
            Cue::Event { index, .. } => (view.moves, clock, (index as u64) << 2 | 3),
        };
        let mut evening = Dice::new(seed as u64);
        let moment = Arc::new(Mutex::new((Dice::new(evening.roll() ^ key), Vec::new())));
        let decreed = view.rules.iter().filter(|rule| rule.decreed);
        let decrees = decreed.map(|rule| rule.name.clone()).collect();
        Self { view, moves, second, decrees, evening, moment }
    }

    /// The same seat, where these rules stand decreed and not those of its view.
    pub fn knowing(self, decrees: Vec<String>) -> Self {
        Self { decrees, ..self }
    }

    pub fn take_words(&self) -> Vec<Word> {
        std::mem::take(&mut self.moment().1)
    }

    fn moment(&self) -> MutexGuard<'_, (Dice, Vec<Word>)> {
        self.moment.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn say(&mut self, verb: &'static str, text: &str) -> Reply<()> {
        let words = &mut self.moment().1;
        if words.len() == MAX_WORDS {
            return Err(format!("a programme can say at most {MAX_WORDS} things at once").into());
        }
        words.push(Word::new(verb, text));
        Ok(())
    }

    fn lot(&mut self, count: i64) -> Reply<i64> {
        let count = usize::try_from(count).ok().filter(|count| *count > 0);
        Ok(self.moment().0.below(count.ok_or("there is nothing to draw from")?) as i64)
    }

    fn lot_of_items(&mut self, mut items: Array) -> Reply<Dynamic> {
        Ok(items.swap_remove(self.lot(items.len() as i64)? as usize))
    }

    fn shuffled(&mut self, mut items: Array) -> Array {
        let mut dice = self.evening.clone();
        (1..items.len()).rev().for_each(|last| items.swap(last, dice.below(last + 1)));
        items
    }

    fn decrees(&mut self) -> Array {
        self.decrees.iter().map(|name| name.as_str().into()).collect()
    }

    fn colours(&mut self) -> Array {
        self.view.roster.colours().iter().map(|colour| colour.name().into()).collect()
    }

    fn prisoners(&mut self, colour: &str) -> Reply<i64> {
        let names = || self.view.roster.colours().iter().map(|colour| colour.name());
        if names().all(|name| name != colour) {
            return Err(henka_text::unknown("colour", colour, names()).into());
        }
        let counts = self.view.boards.iter().flat_map(|board| &board.prisoners);
        Ok(counts.filter(|it| it.0.name() == colour).map(|it| i64::from(it.1)).sum())
    }

    fn size(&mut self) -> i64 {
        self.view.board.grid().map_or(0, |grid| grid.width().min(grid.height()) as i64)
    }

    pub fn register(engine: &mut Engine) {
        for verb in ["decree", "repeal", "announce"] {
            engine.register_fn(verb, move |caller: &mut Self, text: &str| caller.say(verb, text));
        }
        engine
            .register_type_with_name::<Self>("Caller")
            .register_get("moves", |it: &mut Self| i64::from(it.moves))
            .register_get("seconds", |it: &mut Self| it.second as i64)
            .register_get("minutes", |it: &mut Self| it.second as i64 / 60)
            .register_get("to_move", |it: &mut Self| it.view.boards[0].to_move.name())
            .register_get("colours", Self::colours)
            .register_get("decrees", Self::decrees)
            .register_get("size", Self::size)
            .register_fn("prisoners", Self::prisoners)
            .register_fn("lot", Self::lot)
            .register_fn("lot", Self::lot_of_items)
            .register_fn("shuffled", Self::shuffled);
    }
}
