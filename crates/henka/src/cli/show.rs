//! `henka show`.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use henka_catalogue::Catalogue;
use henka_game::Game;
use henka_text::listed;

use super::Variant;
use super::output::say;
use super::printing::{Printing, write_picture};

/// Explains a variant: its rules, seats, verbs and options; with --to, as a one-page handout
#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    variant: Variant,
    /// Prints the script, deck or programme itself, which works unchanged as a file anywhere
    #[arg(long, conflicts_with = "to")]
    source: bool,
    #[command(flatten)]
    printing: Printing,
    /// Writes the variant's deck as cards to cut out, and not the handout; OPTION picks one of several
    #[arg(long, value_name = "OPTION", requires = "to")]
    cards: Option<Option<String>>,
}

impl Show {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        if self.source {
            return say(catalogue.find_any(&self.variant.variant)?.text);
        }
        let game = self.variant.start(catalogue)?;
        let Printing { to: Some(path), paper, force } = self.printing else {
            return say(page(&game));
        };
        let pages = match self.cards {
            Some(option) => henka_export::cards(&game, option.as_deref(), paper)?,
            None => henka_export::handout(&game, paper)?,
        };
        write_picture(&pages, &path, force)
    }
}

fn page(game: &Game) -> String {
    let mut sections = Vec::new();
    for about in game.distinctive_rules() {
        sections.push(format!("{} ({})", about.title, about.name));
        sections.extend(
            [&about.summary, &about.details].into_iter().filter(|it| !it.is_empty()).cloned(),
        );
    }
    let roster = game.roster();
    sections
        .push(format!("Seats: {}", listed(roster.seats().map(|seat| roster.name(seat)), "and")));
    sections
        .push(table("Verbs", game.verbs().iter().map(|verb| (verb.usage(), verb.about.clone()))));
    let options = game.options();
    let options = options.iter().map(|(spec, value)| {
        (format!("{}={value}", spec.name), format!("{} ({})", spec.about, spec.kind.describe()))
    });
    let seed = ("seed".to_owned(), "Decides every draw by lot (a whole number)".to_owned());
    sections.push(table("Options, set with --set KEY=VALUE", options.chain([seed])));
    sections.join("\n\n")
}

fn table(heading: &str, rows: impl Iterator<Item = (String, String)>) -> String {
    let rows: Vec<_> = rows.collect();
    let width = rows.iter().map(|(left, _)| left.chars().count()).max().unwrap_or(0);
    let rows = rows.iter().map(|(left, right)| format!("\n  {left:width$}  {right}"));
    format!("{heading}:{}", rows.collect::<String>())
}
