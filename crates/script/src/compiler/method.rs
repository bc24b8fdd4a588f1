//! Methods: the script's helpers, and functions that may be given a closure or change their receiver.

use henka_stones::Colour;
use rhai::{FnCallExpr, Position};

use super::call::{check_name, kinds};
use super::chain::Given;
use super::lowering::{Lowered, Lowering, This, unsupported};
use super::machine::Operand;
use super::place::{Place, Root};
use super::site::Site;
use super::{bridge, standard};
use crate::registry::{Form, Kind};
use crate::sandbox::spend;
use crate::value::Value;

impl Lowering<'_, '_> {
    pub fn method(
        &mut self,
        place: Place,
        call: &FnCallExpr,
        given: Given,
        at: Position,
    ) -> Lowered {
        let name = call.name.as_str();
        let helper = self.unit.body(name, call.args.len());
        let changes = match helper {
            Some(body) => self.unit.bodies[body].uses_this,
            None => standard::changes_receiver(name) && !place.kind().is_ours(),
        };
        if place.is_constant && (changes || standard::refuses_constants(name, place.kind())) {
            return unsupported(format!("`{name}` on a constant"), at);
        }
        // Given a text, Rhai's `index_of` first looks for a function of that name to test with.
        if name == "index_of" && self.unit.bodies.iter().any(|it| Colour::named(&it.name).is_some())
        {
            return unsupported("`index_of` beside a function that is named after a colour", at);
        }
        if let Some(body) = helper {
            return match (&place.root, given.closure) {
                (_, Some(_)) => unsupported("a closure that is given to a helper", at),
                (Root::State, _) if place.keys.is_empty() => {
                    Ok(self.helper(body, This::State, None, given.values))
                }
                _ => self.changing(place, |it, slot| {
                    Ok(it.helper(body, This::Receiver, Some(slot), given.values))
                }),
            };
        }
        check_name(name, at)?;
        let given_kinds = [vec![place.kind()], kinds(&given.values)].concat();
        let site = Site::new(Form::Call, name, &given_kinds, bridge::call(self, name, true, at));
        match standard::changer(name, call.args.len()) {
            Some(changer) if changes && place.is_stored() && given.closure.is_none() => {
                self.change_in_place(place, changer, site, given)
            }
            _ if changes => self.changing(place, |it, slot| it.apply(site, name, slot, given)),
            _ if given.closure.is_some() => {
                let receiver = self.read(place);
                let slot = self.spill(receiver);
                self.apply(site, name, slot, given)
            }
            _ => {
                let receiver = self.read(place);
                Ok(self.invoke(site, [vec![receiver], given.values].concat()))
            }
        }
    }

    /// A method such as `push`, which need not copy its receiver.
    fn change_in_place(
        &mut self,
        place: Place,
        changer: standard::Changer,
        site: Site,
        given: Given,
    ) -> Lowered {
        let argument = given.values.first().cloned().unwrap_or_else(|| Operand::constant(()));
        let slot = self.slot();
        let otherwise = self.arm(Some(slot), |it| {
            it.changing(place.clone(), |it, receiver| it.apply(site, "", receiver, given))
        })?;
        self.emit(move |stage, frame| {
            let (root, item): (&Value, _) =
                (place.root(stage, frame.slots)?, argument.peek(frame.slots));
            let (path, target) = place.descend(root, frame.slots);
            let is_simple =
                path.len() == place.keys.len() && root.size().holding(item.size()).is_small();
            let Some((edit, mut result)) = is_simple.then(|| changer(target, item)).flatten()
            else {
                return otherwise.run(stage, frame);
            };
            argument.read(frame.slots)?;
            place.charge(frame.slots)?;
            spend(place.keys.len() + 1);
            frame.slots[slot].take_from(&mut result);
            place.edit(stage, frame.slots, path, edit)
        });
        Ok(self.result(slot, Kind::Any, false, &[]))
    }
}
