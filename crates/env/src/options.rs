//! The numbers that one seat may choose from at one moment.

use henka_board::{Point, PointSet};
use smallvec::SmallVec;

use crate::bits::AS_FLAGS;
use crate::vocabulary::Vocabulary;

#[derive(Clone, Default)]
pub struct Options {
    points: PointSet,
    /// The others, rising.
    numbers: SmallVec<[usize; 8]>,
    /// The words that the spare numbers stand for now.
    spares: Vec<String>,
}

impl Options {
    /// Those for some points that the vocabulary has, and for any words.
    pub fn new<'a>(
        points: PointSet,
        words: impl Iterator<Item = &'a str>,
        vocabulary: &Vocabulary,
    ) -> Self {
        let mut options = Self { points, ..Self::default() };
        for word in words {
            match vocabulary.number(word) {
                Some(number) if number < vocabulary.points => {
                    options.points.insert(Point::new(number));
                }
                Some(number) => options.numbers.push(number),
                None => options.spares.push(word.to_owned()),
            }
        }
        options.spares.truncate(vocabulary.words().len() - vocabulary.first_spare);
        options.numbers.extend((vocabulary.first_spare..).take(options.spares.len()));
        options.numbers.sort_unstable();
        options.numbers.dedup();
        options
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty() && self.numbers.is_empty()
    }

    /// All of them, rising.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.points.iter().map(Point::index).chain(self.numbers.iter().copied())
    }

    pub fn len(&self) -> usize {
        self.points.len() + self.numbers.len()
    }

    /// Writes a flag for each number.
    pub fn write_mask(&self, mask: &mut [bool]) {
        AS_FLAGS.write(&self.points, mask);
        self.numbers.iter().for_each(|number| mask[*number] = true);
    }

    pub fn has(&self, number: usize, vocabulary: &Vocabulary) -> bool {
        match number < vocabulary.points {
            true => self.points.contains(Point::new(number)),
            false => self.numbers.contains(&number),
        }
    }

    /// The word that any number stands for now.
    pub fn word<'a>(&'a self, number: usize, vocabulary: &'a Vocabulary) -> Option<&'a str> {
        let spare = number.checked_sub(vocabulary.first_spare).and_then(|it| self.spares.get(it));
        spare.or(vocabulary.words().get(number)).map(String::as_str)
    }

    /// The number that any word has now.
    pub fn number(&self, word: &str, vocabulary: &Vocabulary) -> Option<usize> {
        let spare = || self.spares.iter().position(|it| it.to_lowercase() == word.to_lowercase());
        vocabulary.number(word).or_else(|| Some(vocabulary.first_spare + spare()?))
    }
}
