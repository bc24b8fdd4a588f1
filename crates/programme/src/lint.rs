//! What can be read off a programme's text, whether or not its moment ever comes.

use henka_game::{Refusal, Source};
use henka_text::{clipped, listed, nearest};
use rhai::{ASTNode, Expr};

use crate::caller::{METHODS, PROPERTIES};
use crate::script::{Script, fault};

/// What a programme says in so many words: `caller.decree("atom")`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saying {
    /// Its line in the script.
    pub line: usize,
    /// The method that says it.
    pub verb: String,
    /// The text in quotes.
    pub text: String,
}

/// All that a programme says in so many words. One that does not compile, or asks its `caller` for
/// something that it does not have, is refused.
pub fn sayings(source: &Source) -> Result<Vec<Saying>, Refusal> {
    let (mut sayings, mut first_slip) = (Vec::new(), None);
    Script::compile(source)?.walk(|node| {
        let Some(member) = member_of_caller(node) else { return };
        if let Some(message) = slip(member) {
            first_slip.get_or_insert(fault(source, member.position(), message));
        } else if let Expr::MethodCall(call, at) = member
            && let [Expr::StringConstant(text, _)] = &call.args[..]
        {
            let (line, verb) = (at.line().unwrap_or(1), call.name.to_string());
            sayings.push(Saying { line, verb, text: text.to_string() });
        }
    });
    first_slip.map_or(Ok(sayings), Err)
}

/// What comes straight after `caller.`.
fn member_of_caller<'a>(node: &ASTNode<'a>) -> Option<&'a Expr> {
    let ASTNode::Expr(Expr::Dot(chain, ..)) = *node else { return None };
    let member = match &chain.rhs {
        Expr::Dot(rest, ..) | Expr::Index(rest, ..) => &rest.lhs,
        only => only,
    };
    matches!(&chain.lhs, Expr::Variable(variable, ..) if variable.1 == "caller").then_some(member)
}

fn slip(member: &Expr) -> Option<String> {
    let (name, known) = match member {
        Expr::Property(property, _) => (property.2.as_str(), &PROPERTIES[..]),
        Expr::MethodCall(call, _) => (call.name.as_str(), &METHODS[..]),
        _ => return None,
    };
    let all = || METHODS.into_iter().chain(PROPERTIES);
    let written = |name: &str| match METHODS.contains(&name) {
        true => format!("`caller.{name}(…)`"),
        false => format!("`caller.{name}`"),
    };
    (!known.contains(&name)).then(|| match nearest(name, all()) {
        Some(near) if near == name => format!("this is written {}", written(near)),
        Some(near) => format!("`caller` has no `{name}`; did you mean {}?", written(near)),
        None => format!("`caller` has no `{}`; it has {}", clipped(name), listed(all(), "and")),
    })
}
