//! A value reached through properties and indices, such as `this.left[colour]`, to read or change.

use std::sync::Arc;

use rhai::Expr;

use super::lowering::{Lowered, Lowering, This, unsupported};
use super::machine::{Frame, Operand, Source};
use super::site::Site;
use crate::memory::{self, Path};
use crate::registry::Kind;
use crate::sandbox::spend;
use crate::stage::Stage;
use crate::stop::Flow;
use crate::value::{Edit, Scratch, Value};

#[derive(Clone)]
pub(super) enum Root {
    /// The rule's `this`.
    State,
    Value(Operand),
}

/// The name of a property, or an index. Rhai takes a step to look one up.
#[derive(Clone)]
pub(super) struct Key {
    pub operand: Operand,
    pub is_index: bool,
    /// What it means for anything but an array or a map that has such an item.
    pub site: Arc<Site>,
}

#[derive(Clone)]
pub(super) struct Place {
    pub root: Root,
    pub keys: Vec<Key>,
    /// Whether it begins with a constant of the script's.
    pub is_constant: bool,
}

impl From<Operand> for Place {
    fn from(operand: Operand) -> Self {
        Self { root: Root::Value(operand), keys: Vec::new(), is_constant: false }
    }
}

impl Place {
    pub fn kind(&self) -> Kind {
        match &self.root {
            Root::Value(operand) if self.keys.is_empty() => operand.kind,
            _ => Kind::Any,
        }
    }

    /// Whether a change to it lasts beyond the expression.
    pub fn is_stored(&self) -> bool {
        match &self.root {
            Root::State => true,
            Root::Value(it) => matches!(it.source, Source::Variable(_) | Source::Receiver(_)),
        }
    }

    #[inline(always)]
    pub fn root<'a>(&'a self, stage: &'a mut Stage, slots: &'a [Value]) -> Flow<&'a Value> {
        match &self.root {
            Root::State => Ok(memory::this(stage.table()?)),
            Root::Value(operand) => Ok(operand.peek(slots)),
        }
    }

    /// Pays for the variables that lead to it.
    #[inline(always)]
    pub fn charge(&self, slots: &[Value]) -> Flow {
        if let Root::Value(root) = &self.root {
            root.read(slots)?;
        }
        self.keys.iter().try_for_each(|key| key.operand.read(slots).map(drop))
    }

    /// Goes through arrays and maps as far as they have the keys.
    #[inline(always)]
    pub fn descend<'a>(&self, mut value: &'a Value, slots: &[Value]) -> (Path, &'a Value) {
        let mut path = Path::new();
        for key in &self.keys {
            let Some((index, item)) = value.child(key.operand.peek(slots)) else { break };
            path.push(index as u16);
            value = item;
        }
        (path, value)
    }

    /// The index and the value of the field of `this` that it is, if it is one.
    #[inline(always)]
    pub fn field<'a>(&self, root: &'a Value, slots: &[Value]) -> Option<(usize, &'a Value)> {
        let (Root::State, [key]) = (&self.root, &self.keys[..]) else { return None };
        root.child(key.operand.peek(slots))
    }

    #[inline(always)]
    pub fn edit(&self, stage: &mut Stage, slots: &mut [Value], path: Path, edit: Edit) -> Flow {
        match &self.root {
            Root::State => memory::edit(stage.table()?, path, edit),
            Root::Value(Operand { source: Source::Constant(_), .. }) => {}
            Root::Value(Operand {
                source: Source::Variable(slot) | Source::Receiver(slot) | Source::Temporary(slot),
                ..
            }) => _ = slots[*slot].edit(&path, edit),
        }
        Ok(())
    }

    #[inline(always)]
    fn read(&self, stage: &mut Stage, frame: &Frame, result: &mut Value) -> Flow {
        let slots = &*frame.slots;
        self.charge(slots)?;
        let (mut value, mut keys) = (self.root(stage, slots)?, &self.keys[..]);
        while let Some((key, rest)) = keys.split_first()
            && let Some((_, item)) = value.child(key.operand.peek(slots))
        {
            (value, keys) = (item, rest);
        }
        spend(self.keys.len() - keys.len());
        result.copy_from(value);
        if keys.is_empty() { Ok(()) } else { Self::follow(result, keys, stage, frame) }
    }

    /// Goes on from a value by keys of which the first is not that of an item.
    fn follow(value: &mut Value, keys: &[Key], stage: &mut Stage, frame: &Frame) -> Flow {
        for key in keys {
            let mut next = Scratch::default();
            key.apply(value, stage, frame, &mut next)?;
            value.take_from(&mut next);
        }
        Ok(())
    }
}

impl Key {
    #[inline(always)]
    fn apply(&self, value: &Value, stage: &mut Stage, frame: &Frame, result: &mut Value) -> Flow {
        let key = self.operand.peek(frame.slots);
        let Some((_, item)) = value.child(key) else {
            let values = &[value, key][..1 + usize::from(self.is_index)];
            return self.site.call(stage, values, frame.level, result);
        };
        spend(1);
        result.copy_from(item);
        Ok(())
    }
}

impl Lowering<'_, '_> {
    /// `this` or a variable, without the step that Rhai takes for it.
    pub fn root(&mut self, root: &Expr) -> Lowered<Place> {
        let (root, is_constant) = match (root, self.this) {
            (Expr::Variable(it, _, at), _) => {
                let own = self.variables.iter().rfind(|variable| variable.name == it.1.as_str());
                let is_constant = own.is_none_or(|variable| variable.is_constant);
                (Root::Value(self.variable(&it.1, *at)?), is_constant)
            }
            (_, This::State) => (Root::State, false),
            (_, This::Receiver) => (Root::Value(Operand::unknown(Source::Receiver(0))), false),
            (_, This::Unbound) => {
                return unsupported("`this` in a closure or a plain helper", root.position());
            }
        };
        Ok(Place { root, keys: Vec::new(), is_constant })
    }

    pub fn read(&mut self, place: Place) -> Operand {
        let mut inputs: Vec<Operand> = place.keys.iter().map(|key| key.operand.clone()).collect();
        let mut is_pure = place.keys.iter().all(|key| key.site.is_pure);
        match &place.root {
            Root::Value(operand) if place.keys.is_empty() => return operand.clone(),
            Root::Value(operand) => inputs.insert(0, operand.clone()),
            Root::State => is_pure = false,
        }
        let slot = self.slot_for(&inputs);
        self.read_into(place, slot);
        self.result(slot, Kind::Any, is_pure, &inputs)
    }

    pub fn read_into(&mut self, place: Place, slot: usize) {
        if let (Root::Value(root), [key]) = (&place.root, &place.keys[..]) {
            let (root, key) = (root.clone(), key.clone());
            return self.emit(move |stage, frame| {
                key.operand.read(frame.slots)?;
                frame.compute(slot, |it, result| key.apply(root.read(it.slots)?, stage, it, result))
            });
        }
        self.emit(move |stage, frame| {
            frame.compute(slot, |it, result| place.read(stage, it, result))
        });
    }

    /// Lends a copy of what is in a place to some code, which finds it in a slot and may change it.
    pub fn changing(
        &mut self,
        place: Place,
        lower: impl FnOnce(&mut Self, usize) -> Lowered,
    ) -> Lowered {
        let slot = self.slot();
        self.read_into(place.clone(), slot);
        let result = lower(self, slot)?;
        if place.is_stored() {
            self.emit(move |stage, frame| {
                let (path, _) = place.descend(place.root(stage, frame.slots)?, frame.slots);
                // What a property of the API has given is only a copy.
                if path.len() < place.keys.len() {
                    return Ok(());
                }
                let changed = Edit::Replace(std::mem::take(&mut frame.slots[slot]));
                place.edit(stage, frame.slots, path, changed)
            });
        }
        Ok(result)
    }
}
