//! The values that pass along a trail.
//!
//! While a hook is recorded, each set of points carries its place among the values in Rhai's tag.
//! All else that the script holds is the same whenever it takes that trail.

use henka_stones::scramble;
use rhai::{Array, Dynamic, FnPtr, Map};

use crate::api::{self, Points};
use crate::memory::fingerprint;

/// The heaviest value that is recorded, in items and in 16 bytes of text.
const HEAVIEST: usize = 256;

/// The sets of points in a hook's input, and then each answer, followed by the sets within it.
#[derive(Default)]
pub(super) struct Values(pub Vec<Dynamic>);

impl Values {
    /// Starts afresh with a hook's input, and returns its [sign].
    #[inline]
    pub fn begin<'a>(&mut self, mut input: impl Iterator<Item = &'a Dynamic>) -> Option<u64> {
        self.0.clear();
        input.try_fold(0, |all, value| Some(scramble(all ^ sign(value, &mut self.0)?)))
    }

    /// Adds an answer, and returns its [sign].
    #[inline]
    pub fn add(&mut self, answer: Dynamic) -> Option<u64> {
        let place = self.0.len();
        self.0.push(Dynamic::UNIT);
        let sign = if answer.is::<Points>() { Some(POINTS) } else { sign(&answer, &mut self.0) };
        self.0[place] = answer;
        sign
    }
}

const POINTS: u64 = 3;

/// A hash of all that a script can tell of a value without the API. Its sets of points are copied
/// to a list.
fn sign(value: &Dynamic, sets: &mut Vec<Dynamic>) -> Option<u64> {
    if value.is_unit() {
        Some(0)
    } else if let Ok(flag) = value.as_bool() {
        Some(1 + u64::from(flag))
    } else if value.is_variant() {
        if !value.is::<Points>() {
            return api::token_digest(value).or_else(|| fingerprint(value).ok());
        }
        sets.push(value.clone());
        Some(POINTS)
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().try_fold(scramble(4), |all, item| Some(scramble(all ^ sign(item, sets)?)))
    } else if let Ok(map) = value.as_map_ref() {
        map.iter().try_fold(scramble(5), |all, (key, item)| {
            Some(scramble(text_sign(all, key) ^ sign(item, sets)?))
        })
    } else if let Ok(text) = value.as_immutable_string_ref() {
        Some(text_sign(6, &text))
    } else if let Ok(whole) = value.as_int() {
        Some(scramble(scramble(7) ^ whole as u64))
    } else {
        fingerprint(value).ok()
    }
}

fn text_sign(seed: u64, text: &str) -> u64 {
    let words = text.as_bytes().chunks(8);
    let words = words.map(|word| word.iter().fold(0, |all, byte| all << 8 | u64::from(*byte)));
    words.fold(scramble(seed ^ (text.len() as u64) << 8), |all, word| scramble(all ^ word))
}

/// Visits the sets of points in a value, in the order of [sign].
fn each_set(value: &mut Dynamic, visit: &mut impl FnMut(&mut Dynamic)) {
    if value.is::<Points>() {
        visit(value);
    } else if let Some(mut items) = value.write_lock::<Array>() {
        items.iter_mut().for_each(|item| each_set(item, visit));
    } else if let Some(mut map) = value.write_lock::<Map>() {
        map.values_mut().for_each(|item| each_set(item, visit));
    }
}

/// Tags the sets in a value with the places from `next` on.
pub(super) fn tag(value: &mut Dynamic, next: &mut usize) {
    each_set(value, &mut |set| {
        *next += 1;
        set.set_tag((*next).try_into().unwrap_or(0));
    });
}

fn place_of(set: &Dynamic) -> Option<usize> {
    usize::try_from(set.tag()).ok()?.checked_sub(1)
}

/// Whether two tagged values are the same, whatever their sets hold.
pub(super) fn are_same(a: &Dynamic, b: &Dynamic) -> bool {
    let describe = |value| {
        let mut sets = Vec::new();
        Some((sign(value, &mut sets)?, sets.iter().map(place_of).collect::<Option<Vec<_>>>()?))
    };
    describe(a).is_some_and(|a| Some(a) == describe(b))
}

/// Where a value that a hook passes on comes from.
pub(super) enum Origin {
    Fixed(Dynamic),
    Place(usize),
    /// An array or a map with tagged sets in it.
    Mixed(Dynamic),
}

impl Origin {
    /// The origin of a tagged value, if it has a plain one. Its weight is added to a total.
    pub fn of(value: &Dynamic, total: &mut usize) -> Option<Self> {
        let (value, mut weight) = (value.flatten_clone(), 0);
        let has_sets = weigh(&value, &mut weight)?;
        *total += weight;
        Some(match has_sets {
            true if value.is::<Points>() => Self::Place(place_of(&value)?),
            true => Self::Mixed(value),
            false => Self::Fixed(value),
        })
    }

    #[inline]
    pub fn value(&self, values: &Values) -> Dynamic {
        match self {
            Self::Fixed(value) => value.clone(),
            Self::Place(place) => values.0[*place].clone(),
            Self::Mixed(pattern) => {
                let mut value = pattern.clone();
                each_set(&mut value, &mut |set| {
                    *set = place_of(set).map_or(Dynamic::UNIT, |place| values.0[place].clone());
                });
                value
            }
        }
    }
}

/// Whether a value holds sets of points, unless it cannot be recorded.
fn weigh(value: &Dynamic, weight: &mut usize) -> Option<bool> {
    *weight += 1 + value.as_immutable_string_ref().map_or(0, |text| text.len() / 16);
    if *weight > HEAVIEST || value.is_shared() || value.is::<FnPtr>() {
        None
    } else if value.is::<Points>() {
        place_of(value).map(|_| true)
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().try_fold(false, |any, item| Some(any | weigh(item, weight)?))
    } else if let Ok(map) = value.as_map_ref() {
        *weight += map.keys().map(|key| key.len() / 16).sum::<usize>();
        map.values().try_fold(false, |any, item| Some(any | weigh(item, weight)?))
    } else {
        Some(false)
    }
}
