//! Experiment files, in TOML.

use std::str::FromStr;

use henka_text::{clipped, unknown};
use toml::de::{DeTable, DeValue};

use crate::axis::Axis;
use crate::error::{Result, refuse};
use crate::{LabError, Plan, Study};

const KEYS: [&str; 16] = [
    "study",
    "title",
    "arms",
    "set",
    "over",
    "option",
    "within",
    "bots",
    "seats",
    "games",
    "seed",
    "cap",
    "records",
    "precision",
    "opening",
    "solve",
];

/// The plan that an experiment file states.
pub fn read(text: &str) -> Result<Plan> {
    let table =
        DeTable::parse(text).map_err(|error| LabError::new(error.to_string().trim_end()))?;
    let mut entries = entries(table.get_ref());
    // The study comes first, since it decides the defaults.
    entries.sort_by_key(|(key, ..)| key != "study");
    let mut plan = Plan::new(Study::Run);
    for (key, at, value) in entries {
        let line = text[..at].matches('\n').count() + 1;
        enter(&mut plan, &key, value).map_err(|it| it.within(format_args!("line {line}")))?;
    }
    Ok(plan)
}

fn enter(plan: &mut Plan, key: &str, value: &DeValue) -> Result {
    match key {
        "study" => *plan = Plan::new(text(value)?.parse()?),
        "title" => plan.title = Some(text(value)?),
        "arms" | "arm" | "variant" => list(value)?.iter().try_for_each(|arm| plan.add_arm(arm))?,
        "bots" | "bot" => plan.use_bots(&list(value)?)?,
        "option" => plan.option = Some(text(value)?),
        "within" => plan.within = Some(text(value)?),
        "games" => plan.games = parsed(key, value, "a whole number")?,
        "seed" => plan.seed = parsed(key, value, "a whole number")?,
        "cap" => plan.cap = Some(parsed(key, value, "a whole number")?),
        "records" => plan.records = parsed(key, value, "true or false")?,
        "precision" => plan.ask_for_precision(parsed(key, value, "a number")?)?,
        "opening" => plan.opening = Some(parsed(key, value, "a whole number")?),
        "solve" => plan.solves = parsed(key, value, "true or false")?,
        "set" | "seats" | "over" => {
            let Some(table) = value.as_table() else {
                refuse!("`{key}` must be a table: a line `[{key}]`, and then lines `KEY = VALUE`");
            };
            for (name, _, value) in entries(table) {
                let values = list(value)?;
                let pair = format!("{name}={}", values.join(","));
                match key {
                    "set" => plan.set(&pair)?,
                    "seats" => plan.seat(&pair)?,
                    _ if value.is_array() => plan.over.push(Axis { option: name, values }),
                    _ => plan.sweep(&pair)?,
                }
            }
        }
        _ => return Err(LabError(unknown("key", key, KEYS))),
    }
    Ok(())
}

/// Each key in lower case, with its place in the text and its value, in the order written.
fn entries<'a, 'i>(table: &'a DeTable<'i>) -> Vec<(String, usize, &'a DeValue<'i>)> {
    let entries = table.iter();
    let entries =
        entries.map(|(key, it)| (key.get_ref().to_lowercase(), key.span().start, it.get_ref()));
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|(_, at, _)| *at);
    entries
}

fn text(value: &DeValue) -> Result<String> {
    Ok(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(whole) => whole.to_string(),
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(flag) => flag.to_string(),
        other => refuse!("expected text or a number, and found this {}", other.type_str()),
    })
}

fn list(value: &DeValue) -> Result<Vec<String>> {
    match value.as_array() {
        Some(items) => items.iter().map(|item| text(item.get_ref())).collect(),
        None => Ok(vec![text(value)?]),
    }
}

fn parsed<T: FromStr>(key: &str, value: &DeValue, what: &str) -> Result<T> {
    let text = text(value)?;
    let complaint = |_| LabError(format!("`{key}` must be {what}, not `{}`", clipped(&text)));
    text.trim().to_lowercase().parse().map_err(complaint)
}
