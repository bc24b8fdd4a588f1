//! Making sure that a script has the stack that it can come to need, whatever thread it runs on.
//!
//! The limits on calls and on nesting bound that. If the thread has less left, the script runs on a
//! stack of its own, so what it may do never depends on the machine.

use rhai::{ASTNode, Expr};

use crate::engine::{MAX_CALL_DEPTH, MAX_ITEMS};
use crate::tree::Body;

const KIB: usize = 1024;
/// Enough to parse, walk or compile a text that nests as deeply as any may.
pub(crate) const FOR_SYNTAX: usize = 512 * KIB;
/// Enough for any function of the API, and for one compiled function without those that it calls.
const FOR_LEAF: usize = 96 * KIB;
/// What the interpreter takes for a call, and for each level of an expression, with a margin.
const FOR_CALL: usize = 8 * KIB;
const FOR_LEVEL: usize = 2 * KIB;
/// What it takes to copy or to free one level of a value.
const FOR_VALUE: usize = 256;

/// The stack that a script can need, in bytes.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    /// For one function. Each that it calls asks for its own.
    pub compiled: usize,
    /// For a hook with all that it calls.
    pub interpreted: usize,
}

impl Room {
    pub fn needed_by(bodies: &[Body]) -> Self {
        let is_literal =
            |it: &&ASTNode| matches!(it, ASTNode::Expr(Expr::Array(..) | Expr::Map(..)));
        let (mut levels, mut wrappings) = (0, 0);
        for body in bodies {
            body.walk(|path| {
                levels = path.len().max(levels);
                // The depth of `this` is checked only now and then, and each use can add to it.
                if let Some(ASTNode::Expr(Expr::ThisPtr(_))) = path.last() {
                    wrappings += 1 + path.iter().filter(is_literal).count();
                }
            });
        }
        let compiled = FOR_LEAF + (wrappings * MAX_CALL_DEPTH).min(MAX_ITEMS) * FOR_VALUE;
        Self { compiled, interpreted: compiled + MAX_CALL_DEPTH * (FOR_CALL + levels * FOR_LEVEL) }
    }
}

#[inline]
pub(crate) fn with_room<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(bytes, 2 * bytes + FOR_SYNTAX, work)
}

/// Goes one level into a value.
pub(crate) fn deeper<T>(work: impl FnOnce() -> T) -> T {
    with_room(FOR_LEAF / 2, work)
}

/// A last guard for the interpreter, should a build of it take more than is reckoned here.
#[inline]
pub(super) fn is_exhausted() -> bool {
    stacker::remaining_stack().is_some_and(|left| left < FOR_LEAF / 2)
}
