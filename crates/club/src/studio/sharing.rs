//! Bundles: packing a draft, and loading what another club has packed.

use henka_bundle::{Bundle, Item};
use henka_game::{Library, Source};
use serde_json::{Value, json};

use super::drafts::FORMATS;
use super::{Draft, Drafts, Work};
use crate::error::{Fault, Result};
use crate::house::House;
use crate::shelf::{self, Shelf};
use crate::token::random_word;

/// How a file is named in a request: `deck/ours`.
fn key(source: &Source) -> String {
    format!("{}/{}", source.format, source.name)
}

/// A draft as one file, with all that it uses and with those of the club's files that are named.
/// Each of those brings the tests of its own draft.
pub fn pack(house: &House, work: &Work, with: &[&str]) -> Result<Vec<u8>> {
    let (shelf, mut items) = (&house.shelf, vec![work.item()?]);
    for (format, name) in with.iter().filter_map(|key| key.split_once('/')) {
        let source = shelf.find(format, name)?;
        if items.iter().all(|item| key(&item.source) != key(&source)) {
            items.push(Item { source, tests: String::new() });
        }
    }
    let mut bundle = Bundle::gather(&shelf.library(None), items).map_err(Fault::bad_input)?;
    for item in &mut bundle.items[1..] {
        let kept = Drafts(&house.store).tests_of(&item.source)?;
        item.tests = kept.into_iter().next().unwrap_or_default();
    }
    bundle.to_zip().map_err(Fault::bad_input)
}

/// What keeps an item from being offered to the club, if anything.
fn obstacle(shelf: &Shelf, bundle: &Bundle, source: &Source) -> Option<String> {
    let named = shelf::source(&source.format, &source.name, &source.text);
    let unfit = named.and_then(|source| shelf.check_is_not_in_folder(&source)).err();
    unfit.map(|fault| fault.message).or_else(|| {
        let problems = henka_check::problems(&bundle.library(&shelf.library(None)), source);
        problems.into_iter().next().map(|problem| problem.message)
    })
}

/// What is in a bundle, and how each item stands to what the club has. Nothing is changed.
pub fn contents(shelf: &Shelf, bundle: &Bundle) -> Value {
    let entry = |Item { source, tests }: &Item| {
        let state = match shelf.find(&source.format, &source.name) {
            Ok(own) if own.text == source.text => "same",
            Ok(_) => "differs",
            Err(_) => "new",
        };
        json!({
            "key": key(source), "format": source.format, "name": source.name, "state": state,
            "summary": henka_script::about(&source.name, &source.text).summary,
            "tests": tests.lines().filter(|line| line.starts_with("scenario")).count(),
            "obstacle": obstacle(shelf, bundle, source),
        })
    };
    json!({ "items": bundle.items.iter().map(entry).collect::<Value>(), "ignored": bundle.ignored })
}

/// Makes a draft of each script and deck, and offers the items that are named to the club. A
/// script or a deck that one of those replaces is kept as a draft too.
pub fn load(house: &House, bundle: &Bundle, offered: &[&str]) -> Result<()> {
    let (shelf, drafts) = (&house.shelf, Drafts(&house.store));
    let chosen =
        || bundle.items.iter().map(|it| &it.source).filter(|it| offered.contains(&&*key(it)));
    if let Some(why) = chosen().find_map(|source| obstacle(shelf, bundle, source)) {
        return Err(Fault::bad_input(why));
    }
    let replaced = chosen().filter_map(|new| {
        let source = shelf.find(&new.format, &new.name).ok().filter(|old| old != new)?;
        Some((Item { source, tests: String::new() }, true))
    });
    for (item, archived) in replaced.chain(bundle.items.iter().map(|item| (item.clone(), false))) {
        let is_known = drafts.tests_of(&item.source)?.contains(&item.tests);
        if FORMATS.contains(&item.source.format.as_str()) && !is_known {
            drafts.save(&random_word(16)?, &Draft { work: item.into(), archived })?;
        }
    }
    chosen().try_for_each(|source| shelf.put(&house.store, source.clone(), true))
}
