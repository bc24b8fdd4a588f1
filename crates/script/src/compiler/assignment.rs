//! `=`, `+=` and their like.

use std::mem;

use rhai::{BinaryExpr, Dynamic, Expr, OpAssignment};

use super::bridge::{self, Bridge};
use super::chain::split;
use super::lowering::{Lowered, Lowering, unsupported};
use super::machine::{Frame, Operand, Source};
use super::operator::{Operator, unmarked};
use super::place::{Place, Root};
use super::site::Site;
use crate::memory::{self, Path};
use crate::registry::{Form, Kind};
use crate::sandbox::spend;
use crate::stage::Stage;
use crate::stop::Flow;
use crate::value::{Edit, Scratch, Value};

/// The operator of `+=` or its like.
struct Update {
    operator: Operator,
    site: Site,
}

impl Update {
    #[inline(always)]
    fn built_in(&self, old: &Value, value: &Value, new: &mut Value) -> Option<()> {
        match (old, value) {
            (Value::Whole(_), Value::Number(_)) if self.operator != Operator::Power => None,
            (Value::Flag(_), _) => None,
            _ => self.operator.built_in(old, value, new),
        }
    }

    fn call(&self, both: [&Value; 2], stage: &mut Stage, level: usize, new: &mut Value) -> Flow {
        if self.site.call_native(stage, &both, None, new)? {
            // Rhai takes a step to find that the API has `|` but no `|=`.
            spend(1);
        } else {
            *new = (&self.site.bridge.run(stage, &both, level)?.1).into();
        }
        Ok(())
    }
}

struct Assignment {
    place: Place,
    update: Option<Update>,
    value: Operand,
    /// For anything but an item of an array or a map that is well within the limits.
    otherwise: Bridge,
}

impl Assignment {
    #[inline(always)]
    fn run(&self, stage: &mut Stage, frame: &mut Frame) -> Flow {
        let Self { place, update, .. } = self;
        let mut value = Scratch::default();
        self.value.give(frame.slots, &mut value)?;
        place.charge(frame.slots)?;
        let root = place.root(stage, frame.slots)?;
        if !root.size().holding(value.size()).is_small() {
            return self.hand_over(&value, stage, frame);
        }
        let Some((index, old)) = place.field(root, frame.slots) else {
            return self.run_on_any_place(&mut value, stage, frame);
        };
        if let Some(update) = update {
            let mut new = Scratch::default();
            if update.built_in(old, &value, &mut new).is_none() {
                update.call([&old.clone(), &value], stage, frame.level, &mut new)?;
            }
            value.take_from(&mut new);
        }
        spend(1);
        memory::set_field(stage.table()?, index, &mut value);
        Ok(())
    }

    /// The same for a place that is deeper, new, or in a variable.
    #[inline(never)]
    fn run_on_any_place(&self, value: &mut Value, stage: &mut Stage, frame: &mut Frame) -> Flow {
        let Self { place, update, .. } = self;
        let (path, old) = place.descend(place.root(stage, frame.slots)?, frame.slots);
        let edit = match (&place.keys[path.len()..], update, old) {
            ([], None, _) => Edit::Replace(mem::take(value)),
            ([], Some(update), _) => {
                let mut new = Value::Nothing;
                if update.built_in(old, value, &mut new).is_none() {
                    update.call([&old.clone(), value], stage, frame.level, &mut new)?;
                }
                Edit::Replace(new)
            }
            ([last], None, Value::Map(map)) => match last.operand.peek(frame.slots) {
                Value::Text(key) => {
                    let index = map.search(key).unwrap_or_else(|index| index);
                    Edit::Insert(index, Some(key.clone().into()), mem::take(value))
                }
                _ => return self.hand_over(value, stage, frame),
            },
            _ => return self.hand_over(value, stage, frame),
        };
        spend(place.keys.len());
        place.edit(stage, frame.slots, path, edit)
    }

    #[cold]
    fn hand_over(&self, value: &Value, stage: &mut Stage, frame: &mut Frame) -> Flow {
        let root = self.place.root(stage, frame.slots)?.clone();
        let keys = self.place.keys.iter().map(|key| key.operand.peek(frame.slots));
        let operands: Vec<&Value> = [&root].into_iter().chain(keys).chain([value]).collect();
        let (_, changed): (_, Dynamic) = self.otherwise.run(stage, &operands, frame.level)?;
        self.place.edit(stage, frame.slots, Path::new(), Edit::Replace((&changed).into()))
    }
}

impl Lowering<'_, '_> {
    pub fn assignment(&mut self, op: &OpAssignment, sides: &BinaryExpr) -> Lowered<()> {
        let (root, links) = split(&sides.lhs);
        let (at, is_unsafe) = (op.position(), self.may_change_variables(&sides.lhs));
        let value = self.expression(unmarked(&sides.rhs))?;
        let value = self.hold(value, is_unsafe);
        let is_method = |it: &Expr| matches!(it, Expr::MethodCall(..));
        if links.iter().any(|link| link.is_optional || !link.is_index && is_method(link.expression))
        {
            return unsupported("an assignment through a method or a `?`", at);
        }
        let given = self.given(root, &links, is_unsafe)?;
        self.steps += 1;
        let mut place = self.root(root)?;
        if place.is_constant {
            return unsupported("an assignment to a constant", at);
        }
        let update = op.get_op_assignment_info().map(|(.., token, name)| Update {
            operator: Operator::of(token),
            site: Site::new(Form::Call, name, &[Kind::Any; 2], bridge::assignment(self, op, &[])),
        });
        match (&place.root, &links[..], update) {
            (Root::Value(Operand { source: Source::Variable(slot), .. }), [], update) => {
                self.assign_variable(*slot, update, value);
            }
            (Root::Value(game), [link], None) if game.kind.is_ours() && !link.is_index => {
                let Expr::Property(names, at) = link.expression else { return Ok(()) };
                let mut bridge = bridge::assignment(self, op, &links);
                bridge.at = *at;
                let site = Site::new(Form::Setter, &names.2, &[game.kind, value.kind], bridge);
                let game = game.clone();
                self.emit(move |stage, frame| {
                    let (game, value) = (game.peek(frame.slots), value.read(frame.slots)?);
                    if !site.call_native(stage, &[game, value], None, &mut Scratch::default())? {
                        drop(site.bridge.run(stage, &[game, game, value], frame.level)?);
                    }
                    Ok(())
                });
            }
            (.., update) => {
                for (link, given) in links.iter().zip(given) {
                    place.keys.push(self.key(link, given)?);
                }
                let otherwise = bridge::assignment(self, op, &links);
                let assignment = Assignment { place, update, value, otherwise };
                self.emit(move |stage, frame| assignment.run(stage, frame));
            }
        }
        Ok(())
    }

    fn assign_variable(&mut self, slot: usize, update: Option<Update>, value: Operand) {
        let variable = Operand::unknown(Source::Variable(slot));
        self.emit(move |stage, frame| {
            variable.read(frame.slots)?;
            let Some(update) = &update else { return value.store(frame.slots, slot) };
            frame.compute(slot, |frame, new| {
                let (old, value) = (&frame.slots[slot], value.read(frame.slots)?);
                match update.built_in(old, value, new) {
                    Some(()) => Ok(()),
                    None => update.call([old, value], stage, frame.level, new),
                }
            })
        });
    }
}
