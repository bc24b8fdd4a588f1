//! Code that runs without complaint, but cannot be what its author meant.

use henka_game::{Game, Hook};
use rhai::{ASTNode, Expr, Stmt};

use crate::diagnosis::{Finding, Listing, first_token};
use crate::hooks::{HANDLER, signature};
use crate::tree::{Body, call_in, text_in};

const COMPARES: &str = "this only compares, and the answer goes nowhere; to set it, write `=`";

pub(super) fn check(bodies: &[Body], game: Option<&Game>, listing: &Listing) -> Vec<Finding> {
    let mut findings = Vec::new();
    for body in bodies {
        let gives_nothing = body.name.starts_with(HANDLER)
            || signature(&body.name).is_some_and(|it| it.hook != Some(Hook::Ready));
        idle_comparisons(&body.statements, gives_nothing, listing, &mut findings);
        findings.extend(never_spent(body, bodies, listing));
        body.walk(|path| {
            let Some(node) = path.last() else { return };
            let slip = unfilled(node).or_else(|| lost_fraction(node));
            let slip = slip.or_else(|| never_offered(node, game?));
            let slip = slip.or_else(|| unfit_default(node, game?));
            findings.extend(slip.map(|message| listing.finding(message, node.position())));
        });
    }
    findings
}

/// A verb that changes the stones, and of which nothing takes note, not even the turn.
fn never_spent(body: &Body, all: &[Body], listing: &Listing) -> Option<Finding> {
    let uses = |names: &str| names.split(' ').any(|name| body.used.contains(name));
    let is_noted = body.uses_this
        || all.iter().any(|helper| body.used.contains(&helper.name))
        || uses("play pass skip end_move end_turn end_play count_now ask ask_sealed retire mark")
        || uses("win lose stop award add_prisoners");
    let is_free = body.name.starts_with(HANDLER) && !is_noted;
    (is_free && uses("put remove capture shift shift_each recolour join cut remove_points")).then(|| {
        let message = "this verb uses up no move, so a player can repeat it at will; end it with \
                       `game.end_move();`, or count its uses on `this`";
        listing.finding(message, listing.find_function(&body.name))
    })
}

/// `a == b;` as a statement. The last of a block is its value, unless that too goes nowhere.
fn idle_comparisons(block: &[Stmt], ends_idly: bool, listing: &Listing, found: &mut Vec<Finding>) {
    for (index, statement) in block.iter().enumerate() {
        let is_idle = ends_idly || index + 1 < block.len();
        let node = match statement {
            Stmt::Expr(expression) => ASTNode::Expr(expression),
            other => ASTNode::Stmt(other),
        };
        if is_idle && call_in(&node).is_some_and(|call| call.name == "==") {
            found.push(listing.finding(COMPARES, node.position()));
        }
        let inner = match statement {
            Stmt::If(flow, _) => vec![(&flow.body, is_idle), (&flow.branch, is_idle)],
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => vec![(&flow.body, true)],
            Stmt::For(parts, _) => vec![(&parts.2.body, true)],
            _ => continue,
        };
        for (block, ends_idly) in inner {
            idle_comparisons(block.statements(), ends_idly, listing, found);
        }
    }
}

/// A value's place in text that nothing would fill in.
fn unfilled(node: &ASTNode) -> Option<String> {
    let ASTNode::Expr(Expr::StringConstant(text, _)) = node else { return None };
    let mut places = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let is_code = |place: &&str| place[first_token(place).len()..].starts_with('.');
    let place = places.find(|place| is_code(place) || text.contains(&format!("${{{place}}}")))?;
    Some(format!("only text between backticks has its values filled in: `… ${{{place}}} …`"))
}

fn lost_fraction(node: &ASTNode) -> Option<String> {
    match call_in(node).filter(|call| call.name == "/")?.args[..] {
        [Expr::IntegerConstant(a, _), Expr::IntegerConstant(b, _)] if 0 < a && a < b => Some(
            format!("whole numbers divide without a fraction, so this is 0; write `{a}.0 / {b}`"),
        ),
        _ => None,
    }
}

/// A verb that is declared, in a game none of whose scripts could offer it.
fn never_offered(node: &ASTNode, game: &Game) -> Option<String> {
    let call = call_in(node).filter(|call| call.name == "verb" && call.args.len() == 3)?;
    let verb = text_in(&call.args[0])?;
    let offers = |text: &str| {
        let calls = [".may(", ".offer("].into_iter().flat_map(|call| text.split(call).skip(1));
        let quoted = format!("\"{verb}\"");
        calls.map(str::trim_start).any(|rest| !rest.starts_with('"') || rest.starts_with(&quoted))
    };
    (!game.sources().iter().any(|source| offers(&source.text))).then(|| {
        format!("nobody can use this verb; say `seat.may(\"{verb}\")` in `fn offer(game, seat)`")
    })
}

/// An option that is declared with a default which it cannot take.
fn unfit_default(node: &ASTNode, game: &Game) -> Option<String> {
    let call = call_in(node).filter(|call| call.name == "option" && call.args.len() == 3)?;
    let options = game.options();
    let (spec, _) = options.get(text_in(&call.args[0])?)?;
    Some(format!("its default does not fit: {}", spec.parse(&spec.default.to_string()).err()?))
}
