//! Letting a closure use the variable that it is called on.
//!
//! Rhai locks a captured variable for the whole of a chain that begins with it, so
//! `game.colours.filter(|colour| game.moves_by(colour) > 0)` would fail. Such a chain is given a
//! copy to begin with.

use rhai::{ASTNode, Expr};

use super::Insertion;
use crate::diagnosis::Listing;
use crate::registry::{self, Form};
use crate::tree::Body;

/// The methods that call a closure and leave their receiver as it was.
const READERS: [&str; 10] =
    ["filter", "map", "some", "all", "find", "find_map", "index_of", "reduce", "order", "order_by"];

/// Whether a chain comes to a reader before anything that could change what it began with.
fn only_reads(mut rest: &Expr) -> bool {
    loop {
        let (link, next) = match rest {
            Expr::Dot(chain, ..) | Expr::Index(chain, ..) => (&chain.lhs, Some(&chain.rhs)),
            last => (last, None),
        };
        if let Expr::MethodCall(call, _) = link {
            if READERS.contains(&call.name.as_str()) {
                return true;
            }
            let mut entries = registry::named(&call.name, Form::Call).peekable();
            let is_api = entries.peek().is_some()
                && entries.all(|it| it.receiver().is_some_and(|kind| kind.is_ours()));
            if !is_api {
                return false;
            }
        }
        let Some(next) = next else { return false };
        rest = next;
    }
}

/// What to write round the first word of each such chain.
pub(super) fn copies(bodies: &[Body], listing: &Listing) -> Vec<Insertion> {
    let closures = || bodies.iter().filter(|body| body.is_closure());
    let mut insertions = Vec::new();
    for body in bodies {
        body.walk(|path| {
            if let Some(ASTNode::Expr(Expr::Dot(chain, ..) | Expr::Index(chain, ..))) = path.last()
                && let Expr::Variable(variable, _, at) = &chain.lhs
                && let (name, offset) = (variable.1.as_str(), listing.offset(*at))
                && closures().any(|closure| closure.parameters.iter().any(|it| it == name))
                && listing.text[offset..].starts_with(name)
                && only_reads(&chain.rhs)
            {
                insertions.push(Insertion { offset, text: "__copy(".to_owned() });
                insertions.push(Insertion { offset: offset + name.len(), text: ")".to_owned() });
            }
        });
    }
    insertions
}
