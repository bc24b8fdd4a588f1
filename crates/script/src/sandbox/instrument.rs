//! Charging for `this` and for large literals, whose reading Rhai does not report.
//!
//! A call that pays for them is written into the text wherever code can run again and again: at
//! the start of a loop's body or of a helper. A hook with no loop runs as it was written.

use rhai::plugin::*;
use rhai::{ASTNode, Expr, Position, Stmt};

use super::weight::{self, BYTES_A_STEP};
use crate::diagnosis::Listing;
use crate::stop::Evaluated;
use crate::tree::{Body, walk};

/// The weight of literals, in steps, that is not worth a call to charge for.
const SLIGHT: usize = 50;

/// Text that the interpreter sees at an offset in the author's.
#[derive(PartialEq)]
pub(crate) struct Insertion {
    pub offset: usize,
    pub text: String,
}

/// The calls that pay for one run through some statements.
fn toll(statements: &[Stmt], weighs_this: bool) -> String {
    let (mut this, mut bytes) = (0, 0);
    walk(statements, |path| match path.last() {
        Some(ASTNode::Expr(Expr::ThisPtr(_))) => this += 1,
        Some(ASTNode::Expr(Expr::StringConstant(text, _))) => bytes += text.len() * 4,
        Some(ASTNode::Expr(Expr::Array(items, _))) => bytes += 64 + items.len() * 8,
        Some(ASTNode::Expr(Expr::Map(fields, _))) => bytes += 192 + fields.0.len() * 32,
        _ => {}
    });
    let steps = bytes / BYTES_A_STEP;
    let for_this = (weighs_this && this > 0).then(|| format!("__weigh(this,{this});"));
    for_this.into_iter().chain((steps > SLIGHT).then(|| format!("__spend({steps});"))).collect()
}

/// The text to compile in place of the author's, if it must differ.
pub(crate) fn instrument(top: &[Stmt], bodies: &[Body], listing: &mut Listing) -> Option<String> {
    let mut insertions = Vec::new();
    let mut insert = |brace: Position, text: String| {
        let offset = listing.offset(brace);
        if !text.is_empty() && listing.text[offset..].starts_with('{') {
            insertions.push(Insertion { offset: offset + 1, text });
        }
    };
    for body in bodies {
        let is_helper = bodies.iter().any(|other| other.used.contains(&body.name));
        insert(body.start, toll(&body.statements, is_helper));
        body.walk(|path| {
            let Some(&ASTNode::Stmt(statement)) = path.last() else { return };
            let flow = match statement {
                Stmt::While(flow, _) | Stmt::Do(flow, ..) => &**flow,
                Stmt::For(parts, _) => &parts.2,
                _ => return,
            };
            insert(flow.body.position(), toll(std::slice::from_ref(statement), true));
        });
    }
    insertions.sort_by_key(|insertion| insertion.offset);
    insertions.dedup_by_key(|insertion| insertion.offset);
    insertions.extend(super::sharing::copies(bodies, listing));
    for statements in bodies.iter().map(|body| &body.statements[..]).chain([top]) {
        insertions.extend(super::maths::exponents(statements, listing));
    }
    insertions.sort_by_key(|insertion| insertion.offset);
    insertions.dedup();
    insertions.dedup_by(|next, kept| {
        let is_same_place = next.offset == kept.offset;
        kept.text.extend(is_same_place.then_some(next.text.as_str()));
        is_same_place
    });
    let (mut text, mut done) = (String::new(), 0);
    for Insertion { offset, text: added } in &insertions {
        text.extend([&listing.text[done..*offset], added]);
        done = *offset;
    }
    listing.insertions = insertions;
    (done > 0).then(|| text + &listing.text[done..])
}

#[export_module]
pub mod charges {
    #[rhai_fn(name = "__weigh", pure, return_raw)]
    pub fn weigh(state: &mut Dynamic, uses: i64) -> Evaluated {
        weight::charge(state, uses.unsigned_abs() as usize).map(drop)
    }

    #[rhai_fn(name = "__copy", pure)]
    pub fn copy(value: &mut Dynamic) -> Dynamic {
        value.flatten_clone()
    }

    #[rhai_fn(name = "__spend")]
    pub fn spend(steps: i64) {
        crate::sandbox::spend(steps.unsigned_abs() as usize);
    }
}
