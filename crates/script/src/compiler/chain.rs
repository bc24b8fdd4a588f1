//! Chains of properties, indices and methods. Rhai works out every argument along a chain before
//! it looks at what the chain begins with.

use std::collections::VecDeque;
use std::sync::Arc;

use rhai::{ASTFlags, Expr, Position};

use super::bridge;
use super::call::check_name;
use super::closure::Closure;
use super::lowering::{Lowered, Lowering};
use super::machine::{Operand, Source};
use super::place::{Key, Place, Root};
use super::site::Site;
use crate::registry::{Form, Kind};
use crate::value::Value;

pub(super) struct Link<'a> {
    /// A property, a method or an index.
    pub expression: &'a Expr,
    pub is_index: bool,
    /// Whether it is written with `?`, and so ends the chain if it comes after `()`.
    pub is_optional: bool,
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
pub(super) fn split(chain: &Expr) -> (&Expr, Vec<Link<'_>>) {
    let (mut parts, mut links, mut rest) = (Vec::new(), Vec::new(), chain);
    while let Expr::Dot(pair, flags, at) | Expr::Index(pair, flags, at) = rest {
        parts.push(&pair.lhs);
        links.push((matches!(rest, Expr::Index(..)), flags.contains(ASTFlags::NEGATED), *at));
        rest = &pair.rhs;
        if flags.contains(ASTFlags::BREAK) {
            break;
        }
    }
    parts.push(rest);
    let link =
        |((is_index, is_optional, at), expression)| Link { expression, is_index, is_optional, at };
    (parts[0], links.into_iter().zip(parts[1..].iter().copied()).map(link).collect())
}

impl Lowering<'_, '_> {
    pub fn chain(&mut self, chain: &Expr) -> Lowered {
        let (root, links) = split(chain);
        let may_change = self.may_change_variables(chain);
        let given = self.given(root, &links, may_change)?;
        let place = match root {
            Expr::Variable(..) | Expr::ThisPtr(_) => {
                self.steps += 1;
                self.root(root)?
            }
            _ => {
                let value = self.expression(root)?;
                self.hold(value, true).into()
            }
        };
        self.follow(place, links.into_iter().zip(given).collect(), may_change)
    }

    fn follow(
        &mut self,
        mut place: Place,
        mut links: VecDeque<(Link, Given)>,
        may_change: bool,
    ) -> Lowered {
        while let Some((link, given)) = links.pop_front() {
            if link.is_optional {
                links.push_front((Link { is_optional: false, ..link }, given));
                return self.unless_nothing(place, links, may_change);
            }
            let link = &link;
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

    /// The rest of a chain after a `?`.
    fn unless_nothing(
        &mut self,
        place: Place,
        links: VecDeque<(Link, Given)>,
        may_change: bool,
    ) -> Lowered {
        let is_constant = place.is_constant;
        let rest = |it: &mut Self, receiver| {
            let (root, slot) =
                (Root::Value(Operand::unknown(Source::Receiver(receiver))), it.slot());
            let place = Place { root, keys: Vec::new(), is_constant };
            let rest = it.arm(Some(slot), |it| it.follow(place, links, may_change))?;
            it.emit(move |stage, frame| {
                frame.slots[slot].set(());
                if let Value::Nothing = frame.slots[receiver] {
                    Ok(())
                } else {
                    rest.run(stage, frame)
                }
            });
            Ok(it.result(slot, Kind::Any, false, &[]))
        };
        if may_change {
            return self.changing(place, rest);
        }
        let receiver = self.read(place);
        let receiver = self.spill(receiver);
        rest(self, receiver)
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
}
