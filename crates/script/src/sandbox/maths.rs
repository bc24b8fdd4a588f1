//! Mathematics that gives the same answer on every machine, as the system's library does not.
//!
//! Rhai carries out `**` itself for numbers, but not for other types. So each exponent is made an
//! [`Exponent`], by writing `a ** __exact() ** b` and `a **= __exponent(b)`.

use rhai::plugin::*;
use rhai::{ASTNode, FuncRegistration, Stmt, Token};

use super::{Insertion, refund};
use crate::diagnosis::Listing;
use crate::stop::Evaluated;
use crate::tree::{call_in, walk};

type OfOne = fn(f64) -> f64;
type OfTwo = fn(f64, f64) -> f64;

/// Those of Rhai's functions of one number that it takes from the system.
const OF_ONE: [(&str, OfOne); 15] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("asinh", libm::asinh),
    ("acosh", libm::acosh),
    ("atanh", libm::atanh),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log", libm::log10),
];

const OF_TWO: [(&str, OfTwo); 3] = [
    ("atan", libm::atan2),
    ("hypot", libm::hypot),
    ("log", |number, base| libm::log(number) / libm::log(base)),
];

pub(super) fn functions() -> Module {
    let mut module = Module::new();
    for (name, function) in OF_ONE {
        let described = FuncRegistration::new(name).with_params_info(["x: f64", "f64"]);
        described.set_into_module(&mut module, function);
    }
    for (name, function) in OF_TWO {
        let described = FuncRegistration::new(name).with_params_info(["x: f64", "y: f64", "f64"]);
        described.set_into_module(&mut module, function);
    }
    module
}

/// What to write at each `**` and `**=`.
pub(super) fn exponents(statements: &[Stmt], listing: &Listing) -> Vec<Insertion> {
    let mut insertions = Vec::new();
    let mut insert = |offset, text: &str| insertions.push(Insertion { offset, text: text.into() });
    walk(statements, |path| match path.last() {
        Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => {
            let start = listing.offset(assignment.0.position());
            if listing.text[start..].starts_with("**=") {
                let code = if listing.code[start..].starts_with('*') {
                    &listing.code
                } else {
                    &*listing.text
                };
                insert(start + 3, "__exponent(");
                insert(start + statement_length(&code[start..]), ")");
            }
        }
        Some(node) if call_in(node).is_some_and(|it| it.op_token == Some(Token::PowerOf)) => {
            insert(listing.offset(node.position()) + 2, "__exact()**");
        }
        _ => {}
    });
    insertions
}

/// How far it is to the end of the statement with which some code begins.
fn statement_length(code: &str) -> usize {
    let mut depth = 0;
    let end = code.find(|letter| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        depth < 0 || depth == 0 && ";,".contains(letter)
    });
    end.unwrap_or(code.len())
}

#[derive(Clone)]
pub struct Exact;

#[derive(Clone)]
pub struct Exponent(Dynamic);

/// `base ** exponent`, for any two values.
fn power(context: &NativeCallContext, base: Dynamic, exponent: Dynamic) -> Evaluated<Dynamic> {
    let number = |value: &Dynamic| value.as_float().or(value.as_int().map(|whole| whole as f64));
    match (number(&base), number(&exponent)) {
        (Ok(x), Ok(y)) if base.is_float() || exponent.is_float() => Ok(libm::pow(x, y).into()),
        _ => {
            refund(1);
            let done = context.call_native_fn("**", (base, exponent));
            done.map_err(|mut error| {
                error.clear_position();
                error
            })
        }
    }
}

/// What these add to the script's steps they give back.
#[export_module]
pub mod powers {
    #[rhai_fn(name = "__exact")]
    pub fn exact() -> Exact {
        refund(5);
        Exact
    }

    #[rhai_fn(name = "**")]
    pub fn mark(_exact: Exact, exponent: Dynamic) -> Exponent {
        Exponent(exponent)
    }

    #[rhai_fn(name = "__exponent")]
    pub fn exponent(exponent: Dynamic) -> Exponent {
        refund(4);
        Exponent(exponent)
    }

    #[rhai_fn(name = "**", return_raw)]
    pub fn raise(context: NativeCallContext, base: Dynamic, by: Exponent) -> Evaluated<Dynamic> {
        power(&context, base, by.0)
    }
}
