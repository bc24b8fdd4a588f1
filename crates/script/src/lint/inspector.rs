//! Follows the types of values through each function, and holds every call against the API.

use henka_text::counted;
use rhai::{ASTFlags, ASTNode, BinaryExpr, Expr, FnCallExpr, Position, Stmt};

use super::words::{Origin, Vocabulary};
use super::{state, wanted};
use crate::advice::{calls, duties};
use crate::diagnosis::{Finding, Listing};
use crate::hooks::{VERB_PREFIXES, parameters_of};
use crate::registry::{self, Entry, Form, INTRINSIC, Kind};
use crate::tree::{Body, closure_in, text_in};

/// What is known of a value.
#[derive(Debug, Clone)]
struct Value {
    kind: Kind,
    /// The kind of its items, if it is an array.
    items: Kind,
    origin: Option<Origin>,
}

impl From<Kind> for Value {
    fn from(kind: Kind) -> Self {
        Self { kind, items: Kind::Any, origin: None }
    }
}

const UNKNOWN: Value = Value { kind: Kind::Any, items: Kind::Any, origin: None };

/// What some entries, any of which may be the one that is called, are sure to give.
fn result_of(entries: &[&Entry]) -> Value {
    let Some(first) = entries.first() else { return UNKNOWN };
    let is_sure = entries.iter().all(|entry| entry.result == first.result);
    let items = match first.name.as_str() {
        "chains" | "parts" | "layers" | "runs" | "to_array" => Kind::Points,
        "seats" | "witnesses" => Kind::Seat,
        "colours" => Kind::Text,
        _ => Kind::Any,
    };
    let origin = match first.name.as_str() {
        "colour" | "mover" | "to_move" | "opponent" | "opponent_of" | "owner" => {
            Some(Origin::Colour)
        }
        "kind" => Some(Origin::Event),
        "phase" => Some(Origin::Phase),
        _ => None,
    };
    Value { kind: if is_sure { first.result } else { Kind::Any }, items, origin }
}

fn kind_of_parameter(function: &str, index: usize, name: &str) -> Kind {
    let is_for_verb = VERB_PREFIXES.iter().any(|prefix| function.starts_with(prefix));
    let of_verb = ["game", "seat"].get(index).filter(|_| is_for_verb);
    match parameters_of(function).and_then(|names| names.get(index)).or(of_verb) {
        Some(&"point") => Kind::Points,
        Some(&"choices") => Kind::Array,
        Some(role) => Kind::named(&henka_text::capitalised(role)),
        None if name == "game" => Kind::Game,
        None => Kind::Any,
    }
}

pub(super) struct Inspector<'a> {
    bodies: &'a [Body],
    vocabulary: &'a Vocabulary,
    listing: &'a Listing,
    /// The name of the function or closure that is being read.
    function: &'a str,
    variables: Vec<(String, Value)>,
    /// The names of variables that are set again somewhere, and so may change their type.
    unsteady: Vec<String>,
    findings: Vec<Finding>,
}

impl<'a> Inspector<'a> {
    pub fn new(bodies: &'a [Body], vocabulary: &'a Vocabulary, listing: &'a Listing) -> Self {
        let mut unsteady = Vec::new();
        for body in bodies {
            body.walk(|path| {
                if let Some(ASTNode::Stmt(Stmt::Assignment(assignment))) = path.last()
                    && let Expr::Variable(variable, ..) = &assignment.1.lhs
                {
                    unsteady.push(variable.1.to_string());
                }
            });
        }
        let (variables, findings) = Default::default();
        Self { bodies, vocabulary, listing, function: "", variables, unsteady, findings }
    }

    pub fn inspect(mut self) -> Vec<Finding> {
        for body in self.bodies.iter().filter(|body| !body.is_closure()) {
            for (index, name) in body.parameters.iter().enumerate() {
                self.declare(name, kind_of_parameter(&body.name, index, name).into());
            }
            self.function = &body.name;
            self.block(&body.statements);
            self.variables.clear();
        }
        self.findings
    }

    fn complain(&mut self, message: impl ToString, at: Position) -> Value {
        self.findings.push(self.listing.finding(message, at));
        UNKNOWN
    }

    fn declare(&mut self, name: &str, value: Value) {
        let is_steady = !self.unsteady.iter().any(|it| it == name);
        self.variables.push((name.to_owned(), if is_steady { value } else { UNKNOWN }));
    }

    fn block(&mut self, statements: &[Stmt]) -> Value {
        let outer = self.variables.len();
        let last = statements.iter().fold(UNKNOWN, |_, statement| self.statement(statement));
        self.variables.truncate(outer);
        last
    }

    fn statement(&mut self, statement: &Stmt) -> Value {
        match statement {
            Stmt::Expr(expression) => return self.value(expression),
            Stmt::FnCall(call, at) => return self.call(call, None, *at),
            Stmt::Block(block) => return self.block(block.statements()),
            Stmt::Var(variable, ..) => {
                let value = self.value(&variable.1);
                self.declare(&variable.0.name, value);
            }
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                // An endless `loop` is a `while` with no condition.
                if !matches!(flow.expr, Expr::Unit(_)) {
                    self.condition(&flow.expr);
                }
                self.block(flow.body.statements());
                self.block(flow.branch.statements());
            }
            Stmt::For(parts, _) => {
                let (over, outer) = (self.value(&parts.2.expr), self.variables.len());
                let item = match over.kind {
                    Kind::Points => Kind::Points,
                    Kind::Range => Kind::Whole,
                    _ => over.items,
                };
                self.declare(&parts.0.name, item.into());
                parts.1.iter().for_each(|counter| self.declare(&counter.name, Kind::Whole.into()));
                self.block(parts.2.body.statements());
                self.variables.truncate(outer);
            }
            Stmt::Switch(parts, _) => {
                self.value(&parts.0);
                for case in &parts.1.expressions {
                    self.value(&case.lhs);
                    self.value(&case.rhs);
                }
            }
            Stmt::Assignment(assignment) => {
                let BinaryExpr { lhs, rhs } = &assignment.1;
                self.value(rhs);
                self.chain(lhs, Some(rhs), Kind::Any);
            }
            Stmt::Return(Some(value), flags, at) if !flags.contains(ASTFlags::BREAK) => {
                if let Some(message) = duties::wrong_result(self.function, self.value(value).kind) {
                    self.complain(message, *at);
                }
            }
            Stmt::Return(Some(value), ..) | Stmt::BreakLoop(Some(value), ..) => {
                self.value(value);
            }
            _ => {}
        }
        UNKNOWN
    }

    fn condition(&mut self, expression: &Expr) {
        let kind = self.value_as(expression, Kind::Flag).kind;
        if !kind.may_be(Kind::Flag) {
            self.complain(calls::wrong_condition(kind), expression.start_position());
        }
    }

    /// The value of an expression whose place calls for a certain kind.
    fn value_as(&mut self, expression: &Expr, wanted: Kind) -> Value {
        self.chain(expression, None, wanted)
    }

    fn value(&mut self, expression: &Expr) -> Value {
        let (kind, parts): (_, Vec<&Expr>) = match expression {
            Expr::Variable(variable, ..) => {
                let found = self.variables.iter().rfind(|(name, _)| *name == variable.1);
                return found.map_or(UNKNOWN, |(_, value)| value.clone());
            }
            Expr::Dot(..) | Expr::Index(..) => return self.chain(expression, None, Kind::Any),
            Expr::FnCall(call, at) => return self.call(call, None, *at),
            Expr::Stmt(block) => return self.block(block.statements()),
            Expr::DynamicConstant(..) => return self.closure(expression, &[]),
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                parts.iter().for_each(|part| self.condition(part));
                (Kind::Flag, Vec::new())
            }
            Expr::BoolConstant(..) => (Kind::Flag, Vec::new()),
            Expr::IntegerConstant(..) => (Kind::Whole, Vec::new()),
            Expr::FloatConstant(..) => (Kind::Number, Vec::new()),
            Expr::StringConstant(..) => (Kind::Text, Vec::new()),
            Expr::InterpolatedString(parts, _) => (Kind::Text, parts.iter().collect()),
            Expr::Array(items, _) => (Kind::Array, items.iter().collect()),
            Expr::Map(map, _) => (Kind::Map, map.0.iter().map(|(_, value)| value).collect()),
            Expr::Coalesce(parts, _) => (Kind::Any, parts.iter().collect()),
            _ => (Kind::Any, Vec::new()),
        };
        for part in parts {
            self.value(part);
        }
        kind.into()
    }

    fn closure(&mut self, expression: &Expr, captured: &[Expr]) -> Value {
        let name = closure_in(expression);
        let Some(body) = self.bodies.iter().find(|it| Some(&it.name) == name.as_ref()) else {
            return UNKNOWN;
        };
        let values: Vec<Value> = captured.iter().map(|variable| self.value(variable)).collect();
        let outer = (std::mem::take(&mut self.variables), std::mem::take(&mut self.function));
        for (name, value) in body.parameters.iter().zip(values) {
            self.declare(name, value);
        }
        self.block(&body.statements);
        (self.variables, self.function) = outer;
        if body.parameters.len() > captured.len() {
            self.findings.extend(state::check_closure(body, self.listing));
        }
        Kind::Function.into()
    }

    /// Follows `a.b[c].d()`, to whose end a value may be being assigned.
    fn chain(&mut self, expression: &Expr, assigned: Option<&Expr>, wanted: Kind) -> Value {
        let (Expr::Dot(parts, ..) | Expr::Index(parts, ..)) = expression else {
            return self.value(expression);
        };
        let is_this = matches!(parts.lhs, Expr::ThisPtr(_)) && matches!(expression, Expr::Dot(..));
        let mut value = self.value(&parts.lhs);
        let (mut joint, mut rest, mut on_this) = (expression, &parts.rhs, is_this);
        loop {
            // Rhai nests a chain to the right, and flags an index that is itself a chain.
            let is_index = matches!(joint, Expr::Index(..));
            let goes_on = !(is_index && joint.options().contains(ASTFlags::BREAK));
            let (link, next) = match rest {
                Expr::Dot(it, ..) | Expr::Index(it, ..) if goes_on => (&it.lhs, Some(&it.rhs)),
                last => (last, None),
            };
            value = match link {
                _ if is_index => {
                    self.value(link);
                    value.items.into()
                }
                Expr::MethodCall(call, at) => self.call(call, Some(value), *at),
                Expr::Property(..) if on_this => UNKNOWN,
                Expr::Property(it, at) => match assigned.filter(|_| next.is_none()) {
                    Some(assigned) => self.set_property(value.kind, &it.2, assigned, *at),
                    None => {
                        self.property(value.kind, &it.2, next.map_or(wanted, wanted::before), *at)
                    }
                },
                _ => UNKNOWN,
            };
            let Some(next) = next else { return value };
            (joint, rest, on_this) = (rest, next, false);
        }
    }

    fn property(&mut self, owner: Kind, name: &str, wanted: Kind, at: Position) -> Value {
        let fields = self.vocabulary.fields.as_ref();
        let may_be_field = fields.is_none_or(|fields| fields.iter().any(|field| field == name));
        if owner == Kind::Map || owner == Kind::Any && may_be_field {
            return UNKNOWN;
        }
        let getters = registry::named(name, Form::Getter).filter(|entry| entry.is_for(owner));
        match getters.collect::<Vec<_>>()[..] {
            // A map may be keyed by words that the game gave, such as colours.
            [] if owner == Kind::Any && self.vocabulary.is_name(name) => UNKNOWN,
            [] => self.complain(calls::wrong_property(owner, name, wanted), at),
            ref getters => result_of(getters),
        }
    }

    fn set_property(&mut self, owner: Kind, name: &str, value: &Expr, at: Position) -> Value {
        match registry::named(name, Form::Setter).find(|entry| entry.is_for(owner)) {
            _ if !owner.is_ours() => {}
            Some(setter) => self.check_words(setter, std::slice::from_ref(value)),
            None => drop(self.complain(calls::wrong_setter(owner, name, Kind::Any), at)),
        }
        UNKNOWN
    }

    fn call(&mut self, call: &FnCallExpr, receiver: Option<Value>, at: Position) -> Value {
        let (name, is_method) = (call.name.as_str(), receiver.is_some());
        if let ("curry", [closure @ Expr::DynamicConstant(..), captured @ ..]) =
            (name, &call.args[..])
        {
            return self.closure(closure, captured);
        }
        let mut values = Vec::from_iter(receiver);
        values.extend(call.args.iter().enumerate().map(|(index, argument)| {
            self.value_as(argument, wanted::as_argument(call, index, is_method))
        }));
        let given: Vec<Kind> = values.iter().map(|value| value.kind).collect();
        if !name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') {
            return self.operator(call, &values, at);
        }
        let helpers: Vec<&Body> = self.bodies.iter().filter(|it| it.name == name).collect();
        if let Some(helper) = helpers.iter().find(|it| it.parameters.len() == call.args.len()) {
            if helper.uses_this && !is_method {
                self.complain(format!("`{name}` uses `this`, so call it as `this.{name}(…)`"), at);
            }
            return UNKNOWN;
        }
        let fitting = registry::named(name, Form::Call).filter(|entry| entry.accepts(&given));
        let fitting: Vec<&Entry> = fitting.collect();
        if let Some(entry) = fitting.first() {
            if entry.receiver().is_some_and(Kind::is_ours) && given[0] != Kind::Any {
                self.check_words(entry, &call.args);
                duties::misplaced(self.function, given[0], name).map(|it| self.complain(it, at));
            }
            let option = call.args.first().and_then(text_in).filter(|_| name == "option");
            let value = result_of(&fitting);
            let origin = option.map(|name| Origin::Option(name.to_owned())).or(value.origin);
            return Value { origin, ..value };
        }
        let is_ours = given.first().is_some_and(|kind| kind.is_ours());
        if INTRINSIC.contains(&name) && !(name == "contains" && is_ours) {
            return UNKNOWN;
        }
        let message = match helpers.first().filter(|_| !(is_method && is_ours)) {
            Some(helper) => {
                let count = counted(helper.parameters.len(), "argument");
                format!("`{name}` takes {count}: `{name}({})`", helper.parameters.join(", "))
            }
            None => {
                let named = self.bodies.iter().filter(|it| !it.is_closure());
                let names: Vec<&str> = named.map(|it| it.name.as_str()).collect();
                calls::wrong_call(name, &given, is_method || name == "contains", &names)
            }
        };
        self.complain(message, at)
    }

    fn check_words(&mut self, entry: &Entry, arguments: &[Expr]) {
        let owner = entry.receiver().unwrap_or(Kind::Any);
        for ((parameter, _), argument) in entry.parameters.iter().rev().zip(arguments.iter().rev())
        {
            let misfit = |word| self.vocabulary.misfit(owner, &entry.name, parameter, word);
            if let Some(message) = text_in(argument).and_then(misfit) {
                self.complain(message, argument.position());
            }
        }
    }

    fn operator(&mut self, call: &FnCallExpr, values: &[Value], at: Position) -> Value {
        let (name, given): (_, Vec<Kind>) =
            (call.name.as_str(), values.iter().map(|value| value.kind).collect());
        match (name, &given[..]) {
            (".." | "..=", _) => Kind::Range.into(),
            ("==" | "!=" | "<" | "<=" | ">" | ">=", &[left, right]) => {
                self.comparison(call, values, [left, right], at);
                Kind::Flag.into()
            }
            ("!", [kind]) if kind.may_be(Kind::Flag) => Kind::Flag.into(),
            _ if given.iter().all(|kind| *kind == Kind::Whole) => Kind::Whole.into(),
            _ if given.iter().any(|kind| kind.is_ours()) => {
                let fitting = registry::named(name, Form::Call).filter(|it| it.accepts(&given));
                match fitting.collect::<Vec<_>>()[..] {
                    [] => self.complain(calls::wrong_operands(name, &given), at),
                    ref fitting => result_of(fitting),
                }
            }
            _ => UNKNOWN,
        }
    }

    /// Rhai takes values of different types to be unequal, and says nothing.
    fn comparison(&mut self, call: &FnCallExpr, values: &[Value], kinds: [Kind; 2], at: Position) {
        for (value, other) in values.iter().zip(call.args.iter().rev()) {
            let word = value.origin.as_ref().zip(text_in(other));
            if let Some(slip) = word.and_then(|(from, it)| self.vocabulary.never_equal(from, it)) {
                self.complain(slip, other.position());
            }
        }
        let [left, right] = kinds;
        let is_alike = left.may_be(right) || left.is_numeric() && right.is_numeric();
        let is_made_for = |entry: &Entry| entry.parameters.iter().map(|it| it.1).eq(kinds);
        if !is_alike && !registry::named(&call.name, Form::Call).any(is_made_for) {
            self.complain(calls::wrong_operands(&call.name, &kinds), at);
        }
    }
}
