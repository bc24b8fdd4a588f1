//! The report: one page that needs no other file, and has no script.

use super::{Plot, Table, tables};
use crate::Results;
use crate::folder::{MANIFEST, PLOTS};

const STYLE: &str = include_str!("report.css");
const METHOD: &str = "Rates have Wilson's intervals, or under 50 games Clopper and Pearson's, and \
    means Student's. The p-values of shares are exact. A side's share counts a \
    draw or a shared win as its part of a win. Results are those of finished games alone. The \
    figures describe these bots, and people may play otherwise.";

/// The page, with each plot given as SVG.
pub fn page(results: &Results, figures: &[(String, Plot)]) -> String {
    let (plan, analysis, manifest) = (results.plan(), &results.analysis, &results.manifest);
    let (title, subtitle) = (escaped(&tables::title(plan)), escaped(&tables::subtitle(results)));
    let findings = paragraphs(&analysis.findings, "finding");
    let warnings = paragraphs(&analysis.warnings, "warning");
    let answers: String = analysis.tables.iter().map(table).collect();
    let figures: String = figures.iter().map(|(svg, plot)| figure(svg, plot)).collect();
    let details: String = tables::details(plan, &results.tallies).iter().map(table).collect();
    let hashes = manifest.scripts.iter().map(|it| [it.name.clone(), it.sha256.clone()]);
    let hashes: String =
        Table::new("Scripts", ["", "SHA-256"], 1, hashes).iter().map(table).collect();
    let (version, id, text) = (&manifest.version, manifest.id(), escaped(&manifest.text()));
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
<main>
<h1>{title}</h1>
<p class="subtitle">{subtitle}</p>
{findings}{warnings}{answers}
<h2>Plots</h2>
<div class="figures">
{figures}</div>
<h2>Measurements</h2>
{details}
<h2>Method</h2>
<p>{METHOD}</p>
<p>Henka {version}, experiment {id}. <code>henka lab run {MANIFEST}</code> runs it again.</p>
{hashes}
<details><summary>{MANIFEST}</summary><pre>{text}</pre></details>
</main>
</html>
"#
    )
}

fn paragraphs(texts: &[String], class: &str) -> String {
    let paragraph = |text: &String| {
        let (sentence, listing) = text.split_once('\n').unwrap_or((text, ""));
        let listing = if listing.is_empty() {
            String::new()
        } else {
            format!("<pre>{}</pre>", escaped(listing))
        };
        format!("<div class=\"{class}\">{}{listing}</div>\n", prose(sentence))
    };
    texts.iter().map(paragraph).collect()
}

fn figure(svg: &str, Plot { name, caption, .. }: &Plot) -> String {
    let (caption, name) = (prose(caption), escaped(name));
    format!(
        "<figure>{svg}<figcaption>{caption} <small>{PLOTS}/{name}</small></figcaption></figure>\n"
    )
}

fn table(table: &Table) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let cells = cells.iter().enumerate().map(|(column, cell)| {
            let tag = if index == 0 { "th" } else { "td" };
            let class = if column < table.names { " class=\"name\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", escaped(cell))
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let (title, rows) = (escaped(&table.title), table.rows.iter().enumerate().map(row));
    format!(
        "<h3>{title}</h3>\n<div class=\"table\"><table>\n{}</table></div>\n",
        rows.collect::<String>()
    )
}

/// A sentence, with what is between backquotes set as code.
fn prose(text: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => escaped(part),
        _ => format!("<code>{}</code>", escaped(part)),
    };
    text.split('`').enumerate().map(part).collect()
}

fn escaped(text: &str) -> String {
    henka_draw::printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
