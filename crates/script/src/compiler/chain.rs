//! Chains of properties, indices and methods. Rhai works out every argument along a chain before
//! it looks at what the chain begins with.

use std::sync::Arc;

use rhai::{ASTFlags, Expr, FnCallExpr, Position};

use super::call::{check_name, kinds};
use super::closure::Closure;
use super::lowering::{Lowered, Lowering, This, unsupported};
use super::machine::Operand;
use super::place::{Key, Place, Root};
use super::site::Site;
use super::{bridge, standard};
use crate::registry::{Form, Kind};
use crate::sandbox::spend;
use crate::value::Value;

pub(super) struct Link<'a> {
    /// A property, a method or an index.
    pub expression: &'a Expr,
    pub is_index: bool,
    /// Where its dot or its bracket is.
    pub at: Position,
}

/// What is given to a link. A closure has a place among the values, which holds nothing.
#[derive(Default)]
pub(super) struct Given<'a> {
    pub values: Vec<Operand>,
    pub closure: Option<Closure<'a>>,
}

/// What a chain begins with, and its links.
pub(super) fn split(chain: &Expr) -> Lowered<(&Expr, Vec<Link<'_>>)> {
    let (mut parts, mut links, mut rest) = (Vec::new(), Vec::new(), chain);
    while let Expr::Dot(pair, flags, at) | Expr::Index(pair, flags, at) = rest {
        if flags.contains(ASTFlags::NEGATED) {
            return unsupported("`?.` or `?[`", *at);
        }
        parts.push(&pair.lhs);
        links.push((matches!(rest, Expr::Index(..)), *at));
        rest = &pair.rhs;
        if flags.contains(ASTFlags::BREAK) {
            break;
        }
    }
    parts.push(rest);
    let link = |((is_index, at), expression)| Link { expression, is_index, at };
    Ok((parts[0], links.into_iter().zip(parts[1..].iter().copied()).map(link).collect()))
}

impl Lowering<'_, '_> {
    pub fn chain(&mut self, chain: &Expr) -> Lowered {
        let (root, links) = split(chain)?;
        let given = self.given(root, &links, self.may_change_variables(chain))?;
        let mut place = match root {
            Expr::Variable(..) | Expr::ThisPtr(_) => {
                self.steps += 1;
                self.root(root)?
            }
            _ => {
                let value = self.expression(root)?;
                self.hold(value, true).into()
            }
        };
        for (link, given) in links.iter().zip(given) {
            place = match link.expression {
                Expr::MethodCall(call, at) if !link.is_index => {
                    self.method(place, call, given, *at)?.into()
                }
                Expr::Property(names, at) if place.kind().is_ours() => {
                    check_name(&names.2, *at)?;
                    let site = Site::new(
                        Form::Getter,
                        &names.2,
                        &[place.kind()],
                        bridge::link(self, link),
                    );
                    let receiver = self.read(place);
                    self.invoke(site, vec![receiver]).into()
                }
                _ => {
                    place.keys.push(self.key(link, given)?);
                    place
                }
            };
        }
        Ok(self.read(place))
    }

    /// Lowers the arguments and the indices of a chain.
    pub fn given<'e>(
        &mut self,
        root: &Expr,
        links: &[Link<'e>],
        is_unsafe: bool,
    ) -> Lowered<Vec<Given<'e>>> {
        // Rhai has a short cut for a single link with nothing to work out.
        let is_short = matches!(links, [only] if match only.expression {
            index if only.is_index => index.get_literal_value(None).is_some(),
            Expr::MethodCall(call, _) => call.args.is_empty(),
            _ => true,
        });
        let (mut all, before) = (Vec::new(), self.steps);
        for link in links {
            let mut given = Given::default();
            self.steps += 1;
            match link.expression {
                index if link.is_index => {
                    let index =
                        if is_short { self.argument(index)? } else { self.expression(index)? };
                    given.values.push(self.hold(index, is_unsafe));
                }
                Expr::MethodCall(call, _) => {
                    for argument in &call.args {
                        let value = match Closure::of(argument).filter(|_| given.closure.is_none())
                        {
                            Some(closure) => self.capture(given.closure.insert(closure), root)?,
                            None => self.argument(argument)?,
                        };
                        given.values.push(self.hold(value, is_unsafe));
                    }
                }
                _ => {}
            }
            all.push(given);
        }
        if is_short {
            self.steps = before;
        }
        Ok(all)
    }

    pub fn key(&mut self, link: &Link, mut given: Given) -> Lowered<Key> {
        let (operand, name) = match link.expression {
            Expr::Property(names, _) if !link.is_index => (Operand::constant(&*names.2), &*names.2),
            _ => (given.values.remove(0), ""),
        };
        if matches!(name, "chars" | "bits") {
            check_name(name, link.at)?;
        }
        let site = Site::new(Form::Getter, name, &[Kind::Any], bridge::link(self, link));
        Ok(Key { operand, is_index: link.is_index, site: Arc::new(site) })
    }

    fn method(&mut self, place: Place, call: &FnCallExpr, given: Given, at: Position) -> Lowered {
        let name = call.name.as_str();
        let helper = self.unit.body(name, call.args.len());
        let changes = match helper {
            Some(body) => self.unit.bodies[body].uses_this,
            None => standard::changes_receiver(name) && !place.kind().is_ours(),
        };
        if changes && place.is_constant {
            return unsupported("a method that can change a constant", at);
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
            let Some((edit, result)) = is_simple.then(|| changer(target, item)).flatten() else {
                return otherwise.run(stage, frame);
            };
            argument.read(frame.slots)?;
            place.charge(frame.slots)?;
            spend(place.keys.len() + 1);
            frame.slots[slot] = result;
            place.edit(stage, frame.slots, path, edit)
        });
        Ok(self.result(slot, Kind::Any, false, &[]))
    }
}
