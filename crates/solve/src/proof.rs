//! Proofs, and whether one still holds when its position is reached by another way.
//!
//! Under superko a position's worth depends on what has stood before. So a proof keeps every key
//! that the rules looked for in the history while it was made, and holds again wherever each would
//! get the same answer.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::worth::Worth;

/// That a side can get so much from some position, whatever the other does.
pub(crate) struct Proof {
    pub worth: Worth,
    /// The keys that must have stood before this position, for it or for any of its parts.
    present: SmallVec<[u64; 1]>,
    /// The keys that must not have, for this position's own actions.
    absent: SmallVec<[u64; 1]>,
    parts: Box<[Rc<Proof>]>,
    made: u64,
    /// Keys that came into the history before this time are known to be none that it minds.
    checked: Cell<u64>,
}

/// The history of the line of play that is being searched.
#[derive(Default)]
pub(crate) struct Line {
    /// Each key, and when it came in.
    keys: Vec<(u64, u64)>,
    /// When a proof first needed each key to be absent. No older proof can mind it.
    first_minded: FxHashMap<u64, u64>,
    /// The keys in the line that some proof minds: when each came in, and was first minded.
    suspects: Vec<Suspect>,
    time: u64,
}

#[derive(Clone, Copy)]
struct Suspect {
    key: u64,
    came: u64,
    minded: u64,
}

impl Line {
    /// Goes on to a longer history, or back to a shorter one.
    pub fn follow(&mut self, history: &[u64]) {
        self.keys.truncate(history.len());
        let latest = self.keys.last().map_or(0, |it| it.1);
        self.suspects.truncate(self.suspects.partition_point(|it| it.came <= latest));
        for &key in &history[self.keys.len()..] {
            self.time += 1;
            self.keys.push((key, self.time));
            let minded = self.first_minded.get(&key).copied();
            self.suspects.extend(minded.map(|minded| Suspect { key, came: self.time, minded }));
        }
    }

    fn has(&self, key: u64) -> bool {
        self.keys.iter().any(|it| it.0 == key)
    }

    /// A proof for the position at the end of the line, from those of the positions after it and
    /// from what was looked up on the way to them.
    pub fn prove(
        &mut self,
        worth: Worth,
        asked: &[(u64, bool)],
        parts: Vec<Rc<Proof>>,
    ) -> Rc<Proof> {
        self.time += 1;
        let own = asked.iter().filter(|it| it.1).map(|it| it.0);
        let needed = own.chain(parts.iter().flat_map(|part| part.present.iter().copied()));
        // What came in later than this position is the proof's own doing.
        let mut present: SmallVec<[u64; 1]> = needed.filter(|key| self.has(*key)).collect();
        present.sort_unstable();
        present.dedup();
        let absent: SmallVec<[u64; 1]> = asked.iter().filter(|it| !it.1).map(|it| it.0).collect();
        for key in &absent {
            self.first_minded.entry(*key).or_insert(self.time);
        }
        let (made, checked) = (self.time, Cell::new(self.time));
        Rc::new(Proof { worth, present, absent, parts: parts.into(), made, checked })
    }

    /// Whether a proof holds for the position at the end of the line.
    pub fn allows(&self, proof: &Proof) -> bool {
        proof.present.iter().all(|key| self.has(*key)) && self.is_clear_for(proof)
    }

    fn is_clear_for(&self, proof: &Proof) -> bool {
        let new = self.suspects.iter().rev().take_while(|it| it.came > proof.checked.get());
        let mut suspects = new.filter(|it| it.minded <= proof.made).peekable();
        if suspects.peek().is_none() {
            return true;
        }
        let is_clear = suspects.all(|it| !proof.absent.contains(&it.key))
            && proof.parts.iter().all(|part| self.is_clear_for(part));
        if is_clear {
            proof.checked.set(self.time);
        }
        is_clear
    }
}
