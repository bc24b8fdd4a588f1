//! Statements: blocks, variables, branches, loops and jumps.

use rhai::{ASTFlags, EvalAltResult, Expr, FlowControl, Ident, Position, Stmt};

use super::lowering::{Lowered, Lowering, unsupported};
use super::machine::{Block, Frame, Operand, Source};
use crate::stage::Stage;
use crate::stop::{Flow, Stop};
use crate::value::{Scratch, Value};

/// An expression that must be true or false.
pub(super) struct Condition {
    pub code: Block,
    operand: Operand,
    at: Position,
}

impl Condition {
    #[inline(always)]
    pub fn holds(&self, stage: &mut Stage, frame: &mut Frame) -> Flow<bool> {
        self.code.run(stage, frame)?;
        match self.operand.peek(frame.slots) {
            Value::Flag(flag) => Ok(*flag),
            other => Err(self.mismatch(other)),
        }
    }

    #[cold]
    fn mismatch(&self, value: &Value) -> Stop {
        let found = value.to_dynamic().type_name().to_owned();
        EvalAltResult::ErrorMismatchDataType("bool".to_owned(), found, self.at).into()
    }
}

/// What a loop does once its body has run.
enum Next {
    Finish,
    Repeat,
    Break,
}

#[inline(always)]
fn round(body: &Block, stage: &mut Stage, frame: &mut Frame) -> Flow<Next> {
    match body.run(stage, frame) {
        Ok(()) => Ok(Next::Finish),
        Err(Stop::Continue) => Ok(Next::Repeat),
        Err(Stop::Break) => Ok(Next::Break),
        Err(stop) => Err(stop),
    }
}

/// `for item in …` or `for (item, counter) in …`.
struct Each {
    item: usize,
    counter: Option<usize>,
    body: Block,
}

impl Each {
    fn run<T>(
        &self,
        items: impl Iterator<Item = T>,
        set: impl Fn(&mut Value, T),
        stage: &mut Stage,
        frame: &mut Frame,
    ) -> Flow {
        for (count, item) in items.enumerate() {
            set(&mut frame.slots[self.item], item);
            if let Some(counter) = self.counter {
                frame.slots[counter].set(count);
            }
            if let Next::Break = round(&self.body, stage, frame)? {
                break;
            }
        }
        Ok(())
    }
}

/// The value of a branch or a loop, which has a slot if anything wants it.
pub(super) fn value_in(slot: Option<usize>) -> Operand {
    slot.map_or_else(|| Operand::constant(()), |slot| Operand::unknown(Source::Temporary(slot)))
}

impl Lowering<'_, '_> {
    /// Lowers a block. If its value is not wanted, what is returned may be ignored.
    pub fn statements(&mut self, statements: &[Stmt], is_wanted: bool) -> Lowered {
        let (known, mut value) = (self.variables.len(), Operand::constant(()));
        for (index, statement) in statements.iter().enumerate() {
            let (top, is_wanted) = (self.top, is_wanted && index + 1 == statements.len());
            value = self.statement(statement, is_wanted)?;
            if !is_wanted && !matches!(statement, Stmt::Var(..)) {
                self.discard(std::mem::replace(&mut value, Operand::constant(())));
                self.top = top;
            }
        }
        self.variables.truncate(known);
        Ok(value)
    }

    fn statement(&mut self, statement: &Stmt, is_wanted: bool) -> Lowered {
        self.steps += 1;
        let at = statement.position();
        match statement {
            Stmt::Expr(expression) => return self.expression(expression),
            Stmt::FnCall(call, _) => return self.call(call, at),
            Stmt::Block(block) => return self.statements(block.statements(), is_wanted),
            Stmt::If(flow, _) => return self.branch(flow, is_wanted),
            Stmt::Switch(parts, _) => return self.switch(&parts.0, &parts.1, is_wanted, at),
            Stmt::While(flow, _) => return self.repeat(flow, None, is_wanted),
            Stmt::Do(flow, flags, _) => return self.repeat(flow, Some(*flags), is_wanted),
            Stmt::For(parts, _) => return self.each(&parts.0, &parts.1, &parts.2, is_wanted),
            Stmt::Noop(_) => {}
            Stmt::Assignment(parts) => self.assignment(&parts.0, &parts.1)?,
            Stmt::Var(parts, flags, _) => {
                let value = self.expression(&parts.1)?;
                let slot = self.spill(value);
                self.top = slot + 1;
                self.bind(&parts.0.name, slot, flags.contains(ASTFlags::CONSTANT), at)?;
            }
            Stmt::Return(value, flags, _) => {
                let value = self.optional(value.as_deref())?;
                if flags.contains(ASTFlags::BREAK) {
                    self.emit(move |_, frame| {
                        let thrown = value.read(frame.slots)?.to_dynamic();
                        Err(EvalAltResult::ErrorRuntime(thrown, at).into())
                    });
                } else {
                    self.jump(value, Some(self.returned), || Stop::Return);
                }
            }
            Stmt::BreakLoop(value, flags, _) => {
                let value = self.optional(value.as_deref())?;
                match flags.contains(ASTFlags::BREAK) {
                    true => self.jump(value, self.broken, || Stop::Break),
                    false => self.jump(value, None, || Stop::Continue),
                }
            }
            _ => return unsupported("a closure that is not given straight to a method", at),
        }
        Ok(Operand::constant(()))
    }

    fn optional(&mut self, expression: Option<&Expr>) -> Lowered {
        expression.map_or(Ok(Operand::constant(())), |expression| self.expression(expression))
    }

    fn jump(&mut self, value: Operand, slot: Option<usize>, stop: fn() -> Stop) {
        self.emit(move |_, frame| {
            match slot {
                Some(slot) => value.store(frame.slots, slot)?,
                None => _ = value.read(frame.slots)?,
            }
            Err(stop())
        });
    }

    pub fn condition(&mut self, expression: &Expr) -> Lowered<Condition> {
        let top = self.top;
        let (code, operand) = self.nested(|it| it.expression(expression))?;
        self.top = top;
        Ok(Condition { code, operand, at: expression.position() })
    }

    /// Lowers one of several alternatives, which leaves its value in a slot if there is one.
    pub fn arm(
        &mut self,
        slot: Option<usize>,
        lower: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered<Block> {
        let top = self.top;
        let (block, ()) = self.nested(|it| {
            let value = lower(it)?;
            match slot {
                Some(slot) => it.store(value, slot),
                None => it.discard(value),
            }
            Ok(())
        })?;
        self.top = top;
        Ok(block)
    }

    fn branch(&mut self, flow: &FlowControl, is_wanted: bool) -> Lowered {
        let condition = self.condition(&flow.expr)?;
        let slot = is_wanted.then(|| self.slot());
        let yes = self.arm(slot, |it| it.statements(flow.body.statements(), is_wanted))?;
        let no = self.arm(slot, |it| it.statements(flow.branch.statements(), is_wanted))?;
        self.emit(move |stage, frame| {
            if condition.holds(stage, frame)? { &yes } else { &no }.run(stage, frame)
        });
        Ok(value_in(slot))
    }

    /// A slot for the value of a loop, if that is wanted.
    fn loop_slot(&mut self, is_wanted: bool) -> Option<usize> {
        let slot = is_wanted.then(|| self.slot());
        slot.inspect(|slot| self.store(Operand::constant(()), *slot))
    }

    fn loop_body(&mut self, flow: &FlowControl, slot: Option<usize>, empty: u64) -> Lowered<Block> {
        let outer = std::mem::replace(&mut self.broken, slot);
        let body = self.arm(None, |it| it.statements(flow.body.statements(), false))?;
        self.broken = outer;
        Ok(if flow.body.is_empty() { Block { steps: empty, ..body } } else { body })
    }

    /// `loop` and `while`, or with its flags `do`.
    fn repeat(&mut self, flow: &FlowControl, flags: Option<ASTFlags>, is_wanted: bool) -> Lowered {
        let slot = self.loop_slot(is_wanted);
        let is_endless =
            flags.is_none() && matches!(flow.expr, Expr::Unit(_) | Expr::BoolConstant(true, _));
        let condition = if is_endless { None } else { Some(self.condition(&flow.expr)?) };
        let body = self.loop_body(flow, slot, is_endless.into())?;
        let goes_on = !flags.is_some_and(|flags| flags.contains(ASTFlags::NEGATED));
        self.emit(move |stage, frame| {
            let mut asks = flags.is_none();
            loop {
                if let Some(condition) = condition.as_ref().filter(|_| asks)
                    && condition.holds(stage, frame)? != goes_on
                {
                    return Ok(());
                }
                asks = match round(&body, stage, frame)? {
                    Next::Break => return Ok(()),
                    // In Rhai, `continue` does not go by the condition of a `do`.
                    Next::Repeat => flags.is_none(),
                    Next::Finish => true,
                };
            }
        });
        Ok(value_in(slot))
    }

    fn each(
        &mut self,
        item: &Ident,
        counter: &Option<Ident>,
        flow: &FlowControl,
        is_wanted: bool,
    ) -> Lowered {
        let slot = self.loop_slot(is_wanted);
        let (items, known) = (self.expression(&flow.expr)?, self.variables.len());
        let counter = counter.as_ref().map(|it| self.declare(&it.name, it.pos)).transpose()?;
        let item = self.declare(&item.name, item.pos)?;
        let each = Each { item, counter, body: self.loop_body(flow, slot, 1)? };
        self.variables.truncate(known);
        let at = flow.expr.start_position();
        self.emit(move |stage, frame| {
            let mut all = Scratch::default();
            items.give(frame.slots, &mut all)?;
            match &*all {
                Value::Points(points) => each.run(points.iter(), Value::set, stage, frame),
                Value::Array(all) => each.run(all.items().iter(), Value::copy_from, stage, frame),
                Value::Range(range) => each.run(range.clone(), Value::set, stage, frame),
                Value::RangeInclusive(range) => each.run(range.clone(), Value::set, stage, frame),
                Value::Text(text) => {
                    let letters = text.chars().map(|it| Value::Other(Box::new(it.into())));
                    each.run(letters, Value::set, stage, frame)
                }
                _ => Err(EvalAltResult::ErrorFor(at).into()),
            }
        });
        Ok(value_in(slot))
    }
}
