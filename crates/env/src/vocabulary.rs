//! The number of each word that an action can have.

use std::collections::HashMap;

use henka_board::Board;

/// Ends an action that could go on, such as a path or a set.
pub const END: &str = "(end)";

/// The points come first, in the board's order. Then come `pass`, the other verbs, the values, and
/// some spare numbers for words that only turn up in play.
pub struct Vocabulary {
    words: Vec<String>,
    numbers: HashMap<String, usize>,
    pub points: usize,
    pub first_spare: usize,
}

impl Vocabulary {
    pub fn new(board: &Board, others: impl Iterator<Item = String>, spares: usize) -> Self {
        let names = (0..board.len()).map(|index| board.name(henka_board::Point::new(index)));
        let mut words: Vec<String> = names.map(str::to_owned).collect();
        let mut numbers: HashMap<_, _> =
            words.iter().map(|it| it.to_lowercase()).zip(0..).collect();
        for word in others {
            numbers.entry(word.to_lowercase()).or_insert_with(|| {
                words.push(word);
                words.len() - 1
            });
        }
        let first_spare = words.len();
        words.extend((1..=spares).map(|number| format!("(other {number})")));
        Self { words, numbers, points: board.len(), first_spare }
    }

    pub fn words(&self) -> &[String] {
        &self.words
    }

    pub fn number(&self, word: &str) -> Option<usize> {
        self.numbers.get(word).or_else(|| self.numbers.get(&word.to_lowercase())).copied()
    }
}
