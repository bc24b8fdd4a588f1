//! What compiled code is made of, and what it runs on.

use std::mem;
use std::sync::{Arc, OnceLock};

use henka_board::Board;
use rhai::{EvalAltResult, Position};

use super::Code;
use crate::engine::MAX_CALL_DEPTH;
use crate::registry::Kind;
use crate::sandbox::weight::weigh;
use crate::sandbox::{pay, spend, spent, stack};
use crate::stage::Stage;
use crate::stop::{Flow, Stop};
use crate::value::{Scratch, Value, with_slots};

/// One running function. The closures that it makes share its slots, as they share its variables.
pub(super) struct Frame<'a> {
    pub slots: &'a mut [Value],
    pub code: &'a Code,
    pub folds: &'a Folds,
    /// How deep it is, as Rhai counts calls.
    pub level: usize,
}

impl Frame<'_> {
    /// Fills a slot with what some code works out, which may read that slot meanwhile.
    #[inline(always)]
    pub fn compute(&mut self, slot: usize, work: impl FnOnce(&Self, &mut Value) -> Flow) -> Flow {
        let mut result = Scratch::default();
        work(self, &mut result)?;
        self.slots[slot].take_from(&mut result);
        Ok(())
    }
}

/// Where a value will be when it is needed.
#[derive(Clone)]
pub(super) enum Source {
    Constant(Value),
    /// In a variable, for the reading of which the sandbox charges.
    Variable(usize),
    /// In the slot of a helper's `this`, which is charged for in other ways.
    Receiver(usize),
    /// In a slot that is read once.
    Temporary(usize),
}

/// The value of an expression, and what is known of it beforehand.
#[derive(Clone)]
pub(super) struct Operand {
    pub source: Source,
    pub kind: Kind,
    /// Whether it is the same throughout a game.
    pub is_fixed: bool,
}

impl Operand {
    pub fn constant(value: impl Into<Value>) -> Self {
        let value = value.into();
        Self { kind: value.kind(), source: Source::Constant(value), is_fixed: true }
    }

    pub fn unknown(source: Source) -> Self {
        Self { source, kind: Kind::Any, is_fixed: false }
    }

    pub fn temporary(&self) -> Option<usize> {
        if let Source::Temporary(slot) = self.source { Some(slot) } else { None }
    }

    /// Its value, free of charge.
    #[inline(always)]
    pub fn peek<'a>(&'a self, slots: &'a [Value]) -> &'a Value {
        match &self.source {
            Source::Constant(value) => value,
            Source::Variable(slot) | Source::Receiver(slot) | Source::Temporary(slot) => {
                &slots[*slot]
            }
        }
    }

    #[inline(always)]
    pub fn read<'a>(&'a self, slots: &'a [Value]) -> Flow<&'a Value> {
        let value = self.peek(slots);
        if let Source::Variable(_) = self.source {
            weigh(value, 1)?;
        }
        Ok(value)
    }

    #[inline(always)]
    pub fn take(&self, slots: &mut [Value]) -> Flow<Value> {
        match self.source {
            Source::Temporary(slot) => Ok(mem::take(&mut slots[slot])),
            _ => self.read(slots).cloned(),
        }
    }

    /// [Takes](Self::take) its value into a slot outside the frame.
    #[inline(always)]
    pub fn give(&self, slots: &mut [Value], target: &mut Value) -> Flow {
        match self.source {
            Source::Temporary(slot) => target.take_from(&mut slots[slot]),
            _ => target.copy_from(self.read(slots)?),
        }
        Ok(())
    }

    /// The same for one of the frame's slots.
    #[inline(always)]
    pub fn store(&self, slots: &mut [Value], target: usize) -> Flow {
        let slot = match &self.source {
            Source::Constant(value) => {
                slots[target].copy_from(value);
                return Ok(());
            }
            Source::Variable(slot) | Source::Receiver(slot) | Source::Temporary(slot) => *slot,
        };
        self.read(slots)?;
        match (slots.get_disjoint_mut([slot, target]), &self.source) {
            (Ok([value, target]), Source::Temporary(_)) => target.take_from(value),
            (Ok([value, target]), _) => target.copy_from(value),
            // It is there already.
            (Err(_), _) => {}
        }
        Ok(())
    }
}

pub(super) type Action = Box<dyn Fn(&mut Stage, &mut Frame) -> Flow + Send + Sync>;

pub(super) struct Op {
    /// The steps that Rhai takes on its way here from the one before.
    pub steps: u64,
    pub action: Action,
    /// The slot that it fills, if its value is worked out only once.
    pub folds_into: Option<usize>,
}

#[derive(Default)]
pub(super) struct Block {
    pub ops: Box<[Op]>,
    /// The steps that come after the last.
    pub steps: u64,
}

impl Block {
    #[inline(always)]
    pub fn run(&self, stage: &mut Stage, frame: &mut Frame) -> Flow {
        for op in &self.ops {
            pay(op.steps)?;
            (op.action)(stage, frame)?;
        }
        pay(self.steps)
    }
}

/// The body of a function or of a closure.
pub(super) struct Body {
    pub block: Block,
    /// Its value if it runs to its end.
    pub value: Operand,
    /// The slot in which `return` leaves one.
    pub returned: usize,
}

impl Body {
    #[inline(always)]
    pub fn run(&self, stage: &mut Stage, frame: &mut Frame, result: &mut Value) -> Flow {
        if frame.level > MAX_CALL_DEPTH {
            return Err(EvalAltResult::ErrorStackOverflow(Position::NONE).into());
        }
        match self.block.run(stage, frame) {
            Ok(()) => self.value.give(frame.slots, result)?,
            Err(Stop::Return) => result.take_from(&mut frame.slots[self.returned]),
            Err(stop) => return Err(stop),
        }
        Ok(())
    }
}

/// A compiled function. Its arguments are in its first slots, but for a `game` that is known.
pub(crate) struct Function {
    pub(super) body: Body,
    pub(super) slots: usize,
}

impl Function {
    #[inline(always)]
    pub(super) fn with_slots<T>(&self, room: usize, work: impl FnOnce(&mut [Value]) -> T) -> T {
        stack::with_room(room, || with_slots(self.slots, work))
    }
}

/// The values of a script's expressions that depend only on the options, the seats and the graph,
/// each with the steps that it took. They are worked out when they are first met.
pub(crate) struct Folds {
    board: Option<Arc<Board>>,
    values: OnceLock<Box<[Fold]>>,
}

type Fold = OnceLock<(Value, u64)>;

impl Folds {
    /// For code that belongs to no one game.
    pub fn none() -> Self {
        Self { board: None, values: OnceLock::new() }
    }

    pub fn new(board: Arc<Board>) -> Self {
        Self { board: Some(board), values: OnceLock::new() }
    }

    /// Fills a slot as some code would, if possible from what it gave before.
    #[inline]
    pub(super) fn fill(
        index: usize,
        code: &Block,
        slot: usize,
        stage: &mut Stage,
        frame: &mut Frame,
    ) -> Flow {
        let (Self { board, values }, count) = (frame.folds, frame.code.folds);
        let current = stage.table()?.board();
        if !board.as_ref().is_some_and(|board| Arc::ptr_eq(board, current)) {
            return code.run(stage, frame);
        }
        let known = &values.get_or_init(|| (0..count).map(|_| OnceLock::new()).collect())[index];
        if let Some((value, steps)) = known.get() {
            frame.slots[slot].copy_from(value);
            spend(*steps as usize);
        } else {
            let before = spent();
            code.run(stage, frame)?;
            let _ = known.set((frame.slots[slot].clone(), spent() - before));
        }
        Ok(())
    }
}
