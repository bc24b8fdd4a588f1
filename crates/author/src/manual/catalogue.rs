//! The catalogue's pages, from the scripts' headers and from what the scripts declare.

use std::sync::Arc;

use henka_catalogue::{Catalogue, Listing};
use henka_game::{Game, Library, Refusal, Setup};
use henka_text::capitalised;

use super::Page;

/// An index, and a page for each family. The club's own scripts are no part of the manual.
pub(super) fn pages() -> Result<Vec<Page>, Refusal> {
    let catalogue = Catalogue::new();
    let (listings, base) = (catalogue.list(), start(&catalogue, catalogue.base())?);
    let mut index = format!(
        "# Catalogue\n\n\
         The {} rules that come with Henka. Join them with `+`, as in `henka play A+B`. \
         `henka show NAME`\nprints a rule's page, and `henka new MINE --from NAME` starts your own \
         from its script.\n",
        listings.len()
    );
    let mut pages = Vec::new();
    for family in listings.chunk_by(|a, b| a.family == b.family) {
        let name = if family[0].family.is_empty() { "basics" } else { &family[0].family };
        let (page, heading) = (format!("catalogue/{name}"), capitalised(&name.replace('-', " ")));
        let mut text = format!("# {heading}\n\nPart of the [catalogue](../catalogue.md).\n");
        index += &format!("\n## {heading}\n\n| name | rule |\n|---|---|\n");
        for listing @ Listing { about, .. } in family {
            let link = format!("[`{0}`]({page}.md#{0})", about.name);
            index += &row([link, about.summary.clone()]);
            let common = Some(&base).filter(|_| about.name != catalogue.base());
            text += &section(listing, &start(&catalogue, &about.name)?, common);
        }
        pages.push(Page::generated(&page, text));
    }
    pages.insert(0, Page::generated("catalogue", index));
    Ok(pages)
}

fn start(catalogue: &Arc<Catalogue>, name: &str) -> Result<Game, Refusal> {
    Game::new(catalogue.clone(), Setup { variant: name.to_owned(), options: Vec::new(), seed: 1 })
}

fn row<const N: usize>(cells: [String; N]) -> String {
    format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
}

fn table(headings: &[&str], rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.collect();
    match rows.is_empty() {
        true => rows,
        false => {
            format!("\n| {} |\n|{}\n{rows}", headings.join(" | "), "---|".repeat(headings.len()))
        }
    }
}

/// A rule's header, and what its game has that `common` has not.
fn section(Listing { about, .. }: &Listing, game: &Game, common: Option<&Game>) -> String {
    let seats = |game: &Game| {
        let roster = game.roster();
        roster.seats().map(|seat| format!("`{}`", roster.name(seat))).collect::<Vec<_>>().join(", ")
    };
    let mut text = format!("\n## {}\n\n**{}.** {}\n", about.name, about.title, about.summary);
    if !about.details.is_empty() {
        text += &format!("\n{}\n", about.details);
    }
    if common.is_none_or(|common| seats(common) != seats(game)) {
        text += &format!("\nSeats: {}.\n", seats(game));
    }
    let verbs =
        game.verbs().iter().filter(|verb| common.is_none_or(|it| !it.verbs().contains(verb)));
    let verbs = verbs.map(|verb| row([format!("`{}`", verb.usage()), verb.about.clone()]));
    text += &table(&["verb", "meaning"], verbs);

    let (options, usual) = (game.options(), common.map(Game::options).unwrap_or_default());
    let differing = options.iter().filter(|(spec, value)| {
        !usual.iter().any(|(other, usual)| other.name == spec.name && usual == *value)
    });
    let rows = differing.map(|(spec, value)| {
        let value = Some(value.to_string()).filter(|text| !text.is_empty());
        let value = value.map_or("none".to_owned(), |text| format!("`{text}`"));
        row([format!("`{}`", spec.name), value, spec.about.clone(), spec.kind.describe()])
    });
    [text, table(&["option", "default", "meaning", "values"], rows)].concat()
}
