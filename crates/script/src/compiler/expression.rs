//! Expressions: literals, variables, and those that stop as soon as they know their value.

use rhai::{ASTNode, Dynamic, Expr, Ident, Position, Stmt};

use super::lowering::{Lowered, Lowering, unsupported};
use super::machine::{Operand, Source};
use super::site::Site;
use super::{bridge, standard};
use crate::engine::{CONSTANTS, MAX_TEXT};
use crate::registry::{Form, Kind};
use crate::sandbox::weight::{BYTES_A_STEP, overflow, within_limits};
use crate::value::{Collection, Text, Value};

/// Whether it is or holds something of Rhai's that compiled code cannot go through or call.
fn is_foreign(value: &Value) -> bool {
    match value {
        Value::Other(other) => !other.is_char(),
        Value::Array(items) | Value::Map(items) => items.items().iter().any(is_foreign),
        _ => false,
    }
}

fn literal(value: &Dynamic, at: Position) -> Lowered {
    match Value::from(value) {
        value if is_foreign(&value) => unsupported("a function that is used as a value", at),
        value if !value.size().is_small() => unsupported("a very large constant", at),
        value => Ok(Operand::constant(value)),
    }
}

impl Lowering<'_, '_> {
    pub fn expression(&mut self, expression: &Expr) -> Lowered {
        self.steps += 1;
        let at = expression.position();
        match expression {
            Expr::Variable(variable, ..) => self.variable(&variable.1, at),
            Expr::ThisPtr(_) => self.root(expression).map(|this| self.read(this)),
            Expr::FnCall(call, _) => self.call(call, at),
            Expr::Dot(..) | Expr::Index(..) => self.chain(expression),
            Expr::Stmt(block) => self.statements(block.statements(), true),
            Expr::And(parts, _) => self.logic(parts, false),
            Expr::Or(parts, _) => self.logic(parts, true),
            Expr::Coalesce(parts, _) => self.coalesce(parts),
            Expr::InterpolatedString(parts, _) => self.interpolation(parts),
            Expr::Array(items, _) => self.array(items),
            Expr::Map(fields, _) => self.map(&fields.0),
            other => match other.get_literal_value(None) {
                Some(value) => literal(&value, at),
                None => unsupported("this kind of expression", at),
            },
        }
    }

    /// An argument of a call. Rhai takes one step over any that is a literal.
    pub fn argument(&mut self, expression: &Expr) -> Lowered {
        let Some(value) = expression.get_literal_value(None) else {
            return self.expression(expression);
        };
        self.steps += 1;
        literal(&value, expression.position())
    }

    /// Lowers expressions whose values are all needed after the last.
    pub fn operands<'e>(
        &mut self,
        expressions: impl IntoIterator<Item = &'e Expr, IntoIter: Clone>,
        lower: fn(&mut Self, &Expr) -> Lowered,
    ) -> Lowered<Vec<Operand>> {
        let expressions = expressions.into_iter();
        let is_unsafe = expressions.clone().skip(1).any(|it| self.may_change_variables(it));
        expressions.map(|it| lower(self, it).map(|operand| self.hold(operand, is_unsafe))).collect()
    }

    /// Copies a variable's value if the variable could change before that is used.
    pub fn hold(&mut self, operand: Operand, is_unsafe: bool) -> Operand {
        match operand.source {
            Source::Variable(_) | Source::Receiver(_) if is_unsafe => {
                Operand::unknown(Source::Temporary(self.spill(operand)))
            }
            _ => operand,
        }
    }

    pub fn may_change_variables(&self, expression: &Expr) -> bool {
        let is_harmless = expression.walk(&mut Vec::new(), &mut |path| match path.last() {
            Some(ASTNode::Stmt(Stmt::Assignment(_) | Stmt::Share(_))) => false,
            Some(ASTNode::Expr(Expr::MethodCall(call, _))) => {
                !standard::changes_receiver(&call.name)
                    && self.unit.body(&call.name, call.args.len()).is_none()
            }
            _ => true,
        });
        !is_harmless
    }

    pub fn variable(&mut self, name: &str, at: Position) -> Lowered {
        if let Some(variable) = self.variables.iter().rfind(|variable| variable.name == name) {
            return Ok(variable.operand.clone());
        }
        match self.unit.program.module.get_var(name) {
            Some(constant) => {
                let constant = literal(&constant, at)?;
                let value = constant.peek(&[]);
                self.steps +=
                    if value.is_primitive() { value.size().bytes / BYTES_A_STEP } else { 0 } as u64;
                Ok(constant)
            }
            None if CONSTANTS.contains(&name) => Ok(Operand::constant(name)),
            None => unsupported("a function that is used as a value", at),
        }
    }

    /// `&&` and `||`, which end at the first part that is `decisive`.
    fn logic(&mut self, parts: &[Expr], decisive: bool) -> Lowered {
        let parts: Vec<_> = parts.iter().map(|it| self.condition(it)).collect::<Lowered<_>>()?;
        let slot = self.slot();
        self.emit(move |stage, frame| {
            let mut value = !decisive;
            for part in &parts {
                if part.holds(stage, frame)? == decisive {
                    value = decisive;
                    break;
                }
            }
            frame.slots[slot].set(value);
            Ok(())
        });
        Ok(self.result(slot, Kind::Flag, false, &[]))
    }

    fn coalesce(&mut self, parts: &[Expr]) -> Lowered {
        let slot = self.slot();
        let arm = |part| self.arm(Some(slot), |it| it.expression(part));
        let parts: Vec<_> = parts.iter().map(arm).collect::<Lowered<_>>()?;
        self.emit(move |stage, frame| {
            for part in &parts {
                part.run(stage, frame)?;
                if !matches!(frame.slots[slot], Value::Nothing) {
                    break;
                }
            }
            Ok(())
        });
        Ok(self.result(slot, Kind::Any, false, &[]))
    }

    fn interpolation(&mut self, parts: &[Expr]) -> Lowered {
        let operands = self.operands(parts, Self::expression)?;
        let writer = Site::new(Form::Call, "to_string", &[Kind::Any], bridge::interpolation(self));
        let (parts, slot) = (operands.clone(), self.slot_for(&operands));
        self.emit(move |stage, frame| {
            let mut whole = String::with_capacity(64);
            for part in &parts {
                match part.read(frame.slots)? {
                    Value::Text(text) => whole.push_str(text),
                    other => {
                        let mut written = Value::Nothing;
                        writer.call(stage, &[other], frame.level, &mut written)?;
                        match written {
                            Value::Text(text) => whole.push_str(&text),
                            other => whole.push_str(&other.to_string()),
                        }
                    }
                }
                if whole.len() > MAX_TEXT {
                    overflow::<()>()?;
                }
            }
            frame.slots[slot] = whole.as_str().into();
            Ok(())
        });
        Ok(self.result(slot, Kind::Text, true, &operands))
    }

    fn array(&mut self, items: &[Expr]) -> Lowered {
        let items = self.operands(items, Self::expression)?;
        Ok(self.collection(items, Kind::Array, Value::array))
    }

    fn map(&mut self, fields: &[(Ident, Expr)]) -> Lowered {
        let items = self.operands(fields.iter().map(|field| &field.1), Self::expression)?;
        let mut fields: Vec<_> = fields.iter().map(|it| it.0.name.as_str()).zip(items).collect();
        fields.sort_by_key(|(name, _)| *name);
        let keys: Vec<Text> = fields.iter().map(|(name, _)| Text::from(*name)).collect();
        let items = fields.into_iter().map(|(_, item)| item).collect();
        Ok(self.collection(items, Kind::Map, move |all| Collection::map(keys.clone(), all).into()))
    }

    fn collection(
        &mut self,
        operands: Vec<Operand>,
        kind: Kind,
        make: impl Fn(Vec<Value>) -> Value + Send + Sync + 'static,
    ) -> Operand {
        let (items, slot) = (operands.clone(), self.slot_for(&operands));
        self.emit(move |_, frame| {
            let mut values = Vec::with_capacity(items.len());
            for item in &items {
                values.push(item.take(frame.slots)?);
            }
            frame.slots[slot] = make(values);
            within_limits(&frame.slots[slot])
        });
        self.result(slot, kind, true, &operands)
    }
}
