//! The kind of value that a place in an expression calls for, by which hints are ranked.

use rhai::{Expr, FnCallExpr};

use crate::registry::{self, Form, Kind};

/// The kind on which all agree, or else any.
fn agreed(mut kinds: impl Iterator<Item = Kind>) -> Kind {
    kinds.next().filter(|first| kinds.all(|other| other == *first)).unwrap_or(Kind::Any)
}

/// What must stand before the dot of a property or a method.
pub(super) fn before(rest: &Expr) -> Kind {
    let (name, form) = match rest {
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => return before(&chain.lhs),
        Expr::Property(property, _) => (&property.2, Form::Getter),
        Expr::MethodCall(call, _) => (&call.name, Form::Call),
        _ => return Kind::Any,
    };
    let receivers = || registry::named(name, form).filter_map(|entry| entry.receiver());
    if receivers().any(|it| it == Kind::Points) { Kind::Points } else { agreed(receivers()) }
}

/// What an argument of a call or an operand must be.
pub(super) fn as_argument(call: &FnCallExpr, index: usize, is_method: bool) -> Kind {
    let is_number = |it: &Expr| matches!(it, Expr::IntegerConstant(..) | Expr::FloatConstant(..));
    match call.name.as_str() {
        "!" => Kind::Flag,
        "<" | "<=" | ">" | ">=" | "%" | "*" | "/" => Kind::Whole,
        "==" | "!=" | "+" | "-" if call.args.iter().any(is_number) => Kind::Whole,
        "&" | "|" => Kind::Points,
        name => {
            let receivers = usize::from(is_method);
            let entries = registry::named(name, Form::Call)
                .filter(|entry| entry.parameters.len() == call.args.len() + receivers);
            agreed(entries.map(|entry| entry.parameters[index + receivers].1))
        }
    }
}
