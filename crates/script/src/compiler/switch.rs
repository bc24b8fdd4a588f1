//! `switch`. Rhai keeps only the hash of each case, so the literals are found again in the text.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use rhai::{Dynamic, Expr, Position, RangeCase, Stmt, SwitchCasesCollection};

use super::control::{Condition, value_in};
use super::lowering::{Lowered, Lowering, unsupported};
use super::machine::Block;
use crate::diagnosis::{Listing, is_in_word};
use crate::engine::ENGINE;
use crate::value::Value;

enum Pattern {
    Equal(Value),
    Within(RangeCase),
    Any,
}

impl Pattern {
    #[inline]
    fn matches(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Equal(Value::Text(own)), Value::Text(text)) => own == text,
            (Self::Equal(Value::Whole(own)), Value::Whole(whole)) => own == whole,
            (Self::Equal(Value::Flag(own)), Value::Flag(flag)) => own == flag,
            (Self::Equal(Value::Other(own)), Value::Other(it)) => own.as_char() == it.as_char(),
            (Self::Within(range), Value::Whole(whole)) => range.contains(&(*whole).into()),
            (Self::Within(range), Value::Number(number)) => range.contains(&(*number).into()),
            (Self::Equal(Value::Nothing), Value::Nothing) | (Self::Any, _) => true,
            _ => false,
        }
    }
}

/// The whole numbers, words and letters that a script writes where a case could be, by hash.
fn literals(listing: &Listing) -> BTreeMap<u64, Value> {
    let mut all = vec![Dynamic::UNIT, Dynamic::TRUE, Dynamic::FALSE];
    let code = listing.code.as_str();
    for (next, _) in ["=>", "|", "if"].iter().flat_map(|follower| code.match_indices(follower)) {
        let before = code[..next].trim_end();
        let is_quoted = before.ends_with('"');
        let start =
            before.trim_end_matches(|it| if is_quoted { it == '"' } else { is_in_word(it) });
        let text = &listing.text[start.len()..before.len()];
        if text.starts_with(|first: char| first.is_ascii_digit() || "\"'`".contains(first))
            && let Ok(ast) = ENGINE.compile_expression(text)
            && let [Stmt::Expr(literal)] = ast.statements()
            && let Some(literal) = literal.get_literal_value(None).filter(|it| !it.is_float())
        {
            all.extend(literal.as_int().ok().map(|whole| Dynamic::from(-whole)));
            all.push(literal);
        }
    }
    let hash = |literal: &Dynamic| {
        let mut hasher = ahash::AHasher::default();
        literal.hash(&mut hasher);
        hasher.finish()
    };
    all.iter().map(|literal| (hash(literal), literal.into())).collect()
}

impl Lowering<'_, '_> {
    pub fn switch(
        &mut self,
        subject: &Expr,
        cases: &SwitchCasesCollection,
        is_wanted: bool,
        at: Position,
    ) -> Lowered {
        let (known, mut patterns) = (&self.unit.cases, Vec::new());
        let known = known.get_or_init(|| literals(&self.unit.program.listing));
        for (hash, case) in &cases.cases {
            let Some(literal) = known.get(hash) else {
                return unsupported("a case that is not a whole number or some text", at);
            };
            patterns.extend(case.blocks.iter().map(|arm| (Pattern::Equal(literal.clone()), *arm)));
        }
        patterns.sort_by_key(|(_, arm)| *arm);
        patterns.extend(cases.ranges.iter().map(|it| (Pattern::Within(it.clone()), it.index())));
        patterns.extend(cases.def_case.map(|arm| (Pattern::Any, arm)));

        let subject = self.expression(subject)?;
        let (subject, slot) = (self.spill(subject), is_wanted.then(|| self.slot()));
        let mut arms: Vec<(Result<Condition, bool>, Block)> = Vec::new();
        for arm in &cases.expressions {
            let guard = match &arm.lhs {
                Expr::BoolConstant(always, _) => Err(*always),
                guard => Ok(self.condition(guard)?),
            };
            arms.push((guard, self.arm(slot, |it| it.expression(&arm.rhs))?));
        }
        self.emit(move |stage, frame| {
            for (pattern, arm) in &patterns {
                let (guard, code) = &arms[*arm];
                if pattern.matches(&frame.slots[subject])
                    && guard.as_ref().map_or_else(|it| Ok(*it), |it| it.holds(stage, frame))?
                {
                    return code.run(stage, frame);
                }
            }
            slot.inspect(|slot| frame.slots[*slot].set(()));
            Ok(())
        });
        Ok(value_in(slot))
    }
}
