//! A rule's `this`. It is changed in place, with a journal by which the game can roll it back.

mod fingerprint;

use std::any::Any;
use std::iter::once_with;
use std::mem;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(crate) use fingerprint::fingerprint;
use henka_game::{Context, Memory};
use smallvec::SmallVec;

use crate::sandbox::weight;
use crate::stop::Reply;
use crate::value::{Collection, Edit, Value};

/// The indices that lead from a value to a part of it.
pub(crate) type Path = SmallVec<[u16; 8]>;

/// What `this` is until something is put on it.
static EMPTY: LazyLock<Value> = LazyLock::new(|| Collection::from_iter([]).into());

/// No hook that has changed `this` is running.
const SETTLED: usize = usize::MAX;

struct State {
    this: Value,
    journal: Vec<Undo>,
    /// The length of the journal when the running hook first changed `this`, or [`SETTLED`].
    unsettled: AtomicUsize,
}

#[derive(Clone)]
enum Undo {
    Edit(Path, Edit),
    /// The index of one of its own fields, and what that held.
    Field(usize, Value),
    /// Brings back what a hook had done when it caused another to run.
    Resume {
        this: Value,
        unsettled: usize,
    },
}

#[inline]
fn state<'a>(table: &'a Context) -> Option<&'a State> {
    (table.memory()? as &dyn Any).downcast_ref()
}

#[inline(always)]
fn state_mut<'a>(table: &'a mut Context) -> &'a mut State {
    let new = || State { this: EMPTY.clone(), journal: Vec::new(), unsettled: SETTLED.into() };
    let memory = table.memory_mut().get_or_insert_with(|| Box::new(new()));
    (&mut **memory as &mut dyn Any).downcast_mut().expect("only its own script writes to a memory")
}

/// The `this` of the rule whose hook is running.
#[inline]
pub(crate) fn this<'a>(table: &'a Context) -> &'a Value {
    state(table).map_or_else(|| &*EMPTY, |state| &state.this)
}

#[inline]
pub(crate) fn edit(table: &mut Context, path: Path, edit: Edit) {
    let State { this, journal, unsettled } = state_mut(table);
    *unsettled.get_mut() = journal.len().min(*unsettled.get_mut());
    let undo = this.edit(&path, edit);
    journal.push(Undo::Edit(path, undo));
}

/// The commonest edit: one of its own fields gets another value.
#[inline(always)]
pub(crate) fn set_field(table: &mut Context, index: usize, new: &mut Value) {
    let State { this, journal, unsettled } = state_mut(table);
    *unsettled.get_mut() = journal.len().min(*unsettled.get_mut());
    journal.extend(once_with(|| Undo::Field(index, this.replace_item(index, new))));
}

/// Makes `this` another value.
pub(crate) fn replace(table: &mut Context, this: Value) {
    if state(table).is_some() || !is_empty(&this) {
        edit(table, Path::new(), Edit::Replace(this));
    }
}

fn is_empty(this: &Value) -> bool {
    matches!(this, Value::Map(map) if map.items().is_empty())
}

/// Hides what a running hook has done to `this` from one that it causes to run, until the game
/// rolls that one back. Returns the length of the journal before, if there was anything to hide.
pub(crate) fn suspend(table: &mut Context) -> Option<usize> {
    let unsettled = state(table)?.unsettled.load(Relaxed);
    if unsettled == SETTLED {
        return None;
    }
    let state = state_mut(table);
    let journal = state.journal[unsettled..].to_vec();
    let mut before = State { this: state.this.clone(), journal, unsettled: SETTLED.into() };
    before.roll_back(0);
    let this = mem::replace(&mut state.this, before.this);
    state.journal.push(Undo::Resume { this, unsettled });
    *state.unsettled.get_mut() = SETTLED;
    Some(state.journal.len() - 1)
}

pub(crate) fn resume(table: &mut Context, kept: usize) {
    state_mut(table).roll_back(kept);
}

/// Ends a hook that says `this`. Its changes are kept if they are wanted and can be.
#[inline]
pub(crate) fn settle(table: &mut Context, is_wanted: bool) -> Reply {
    let state = state(table);
    let this = state.map_or_else(|| &*EMPTY, |state| &state.this);
    // One that is too large is refused below.
    let _ = weight::weigh(this, 2);
    let Some(state) = state else { return Ok(()) };
    let (began, size) = (state.unsettled.load(Relaxed), this.size());
    state.unsettled.store(SETTLED, Relaxed);
    if began == SETTLED || is_wanted && size.is_plain && size.is_small() {
        return Ok(());
    }
    let verdict = if is_wanted { fingerprint(this).map(drop) } else { Ok(()) };
    if !is_wanted || verdict.is_err() {
        state_mut(table).roll_back(began);
    }
    verdict
}

impl Memory for State {
    fn copy(&self) -> Box<dyn Memory> {
        let unsettled = self.unsettled.load(Relaxed).into();
        Box::new(Self { this: self.this.clone(), journal: self.journal.clone(), unsettled })
    }

    /// An empty `this` is the same as none.
    fn digest(&self) -> u64 {
        if is_empty(&self.this) { 0 } else { fingerprint(&self.this).unwrap_or(0) }
    }

    fn changes(&self) -> usize {
        self.journal.len()
    }

    fn roll_back(&mut self, kept: usize) {
        while self.journal.len() > kept {
            match self.journal.pop() {
                Some(Undo::Edit(path, edit)) => _ = self.this.edit(&path, edit),
                Some(Undo::Field(index, mut old)) => _ = self.this.replace_item(index, &mut old),
                Some(Undo::Resume { this, unsettled }) => {
                    (self.this, *self.unsettled.get_mut()) = (this, unsettled);
                }
                None => {}
            }
        }
    }

    fn commit(&mut self) {
        if *self.unsettled.get_mut() == SETTLED {
            self.journal.clear();
        }
    }
}
