//! Answering a hook from memory.
//!
//! A script is a function of what it reads. Many hooks read only their options, their own state
//! and whose turn it is, and do no more than offer a verb or name a colour. Such a call is made
//! once; when the same inputs come round again, its deeds are done again without the interpreter.
//! Every API function counts as reading anything at all unless it says otherwise here.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use henka_game::{Answer, Call, Halt, Hook, Table};
use henka_stones::scramble;

use crate::stage::{self, Reply};

/// What is read besides the options, the graph, the rule's state and [`Table::turn_digest`].
pub(crate) const NOTHING: u8 = 0;
pub(crate) const MOVES: u8 = 1;
pub(crate) const TURNS: u8 = 2;
pub(crate) const ANYTHING: u8 = 4;

/// How many calls a thread remembers before it forgets them all, and how many deeds of each.
const CALLS_KEPT: usize = 1 << 14;
const DEEDS_KEPT: usize = 8;

type Deed = Box<dyn Fn(&mut Table) -> Result<(), Halt>>;

struct Remembered {
    deeds: Vec<Deed>,
    answer: Answer,
    effort: u32,
}

thread_local! {
    /// What the running hook has read and done so far.
    static READS: Cell<u8> = const { Cell::new(ANYTHING) };
    static DEEDS: RefCell<Vec<Deed>> = const { RefCell::new(Vec::new()) };
    static CALLS: RefCell<HashMap<u64, Rc<Remembered>>> = RefCell::default();
}

#[inline]
pub(crate) fn note(reads: u8) {
    READS.set(READS.get() | reads);
}

/// Runs an API function that reads no more than it says.
#[inline]
pub(crate) fn glance<T>(reads: u8, look: impl FnOnce() -> T) -> T {
    let before = READS.get();
    let seen = look();
    READS.set(before | reads);
    seen
}

/// Runs an API function that tells the script nothing, and so can be done again without it.
#[inline]
pub(crate) fn deed(act: impl Fn(&mut Table) -> Result<(), Halt> + 'static) -> Reply {
    glance(NOTHING, || stage::table(&act))?;
    if READS.get() & ANYTHING == 0 {
        DEEDS.with_borrow_mut(|deeds| deeds.push(Box::new(act)));
    }
    Ok(())
}

/// All that one function has been seen to read.
#[derive(Default)]
pub(crate) struct Reads(AtomicU8);

impl Reads {
    /// Answers a call from memory, or else by `run`. `state` digests the rule's state.
    #[inline]
    pub fn recall(
        &self,
        call: Call,
        table: &mut Table,
        state: fn(&mut Table) -> u64,
        run: impl FnOnce(&mut Table) -> Result<Answer, Halt>,
    ) -> Result<Answer, Halt> {
        let reads = self.0.load(Relaxed);
        let seat = match call {
            _ if reads & ANYTHING != 0 => None,
            Call::Plain(Hook::Place | Hook::Tell) => None,
            Call::Plain(_) => Some(0),
            Call::About(_, seat) => Some(seat.index() as u64),
            Call::Handle(..) | Call::Extend(..) | Call::Unseal(_) => None,
        };
        let Some(seat) = seat else {
            let outer = READS.replace(ANYTHING);
            let answer = run(table);
            READS.set(outer);
            return answer;
        };
        let (before, turn) = (state(table), table.turn());
        let counts = [(MOVES, turn.moves), (TURNS, turn.turns)];
        let counts =
            counts.map(|(input, count)| if reads & input == 0 { 0 } else { u64::from(count) + 1 });
        let parts = [before, seat << 8 | call.hook() as u64, counts[0] << 32 | counts[1]];
        let key = parts.into_iter().fold(table.turn_digest(), |key, part| scramble(key ^ part));
        if let Some(known) = CALLS.with_borrow(|calls| calls.get(&key).cloned()) {
            known.deeds.iter().try_for_each(|deed| deed(table))?;
            table.effort = table.effort.saturating_add(known.effort);
            return Ok(known.answer.clone());
        }

        let (outer, effort) = ((READS.replace(NOTHING), DEEDS.take()), table.effort);
        let answer = run(table);
        let (read, deeds) = (READS.replace(outer.0), DEEDS.replace(outer.1));
        self.0.fetch_or(read, Relaxed);
        if let Ok(answer) = &answer
            && read & !reads == 0
            && deeds.len() <= DEEDS_KEPT
            && state(table) == before
        {
            let effort = table.effort.saturating_sub(effort);
            CALLS.with_borrow_mut(|calls| {
                if calls.len() == CALLS_KEPT {
                    calls.clear();
                }
                calls.insert(key, Rc::new(Remembered { deeds, answer: answer.clone(), effort }));
            });
        }
        answer
    }
}
