//! Edge lists. There is no standard, so each line is cut by the signs that it has, and the file
//! as a whole settles what a line alone leaves open.

pub mod adjacency;
mod header;
mod row;

use std::collections::BTreeSet;

use crate::collector::{Collector, MOST_JOINS};
use crate::{Fault, Graph, GraphError};
use header::Header;
use row::{Form, Row, is_number};

/// Whether a text would pass for an edge list only by chance: it is Pajek's, or one word, as a
/// damaged line of graph6 is.
pub fn is_another_format(text: &str) -> bool {
    let text = text.trim();
    let is_pajek = |word: &str| ["*vertices", "*network"].contains(&word.to_lowercase().as_str());
    text.len() > 1 && text.bytes().all(|byte| (b'?'..=b'~').contains(&byte)) && !text.contains('|')
        || text.split_whitespace().next().is_some_and(is_pajek)
}

pub fn read(text: &str) -> Result<Graph, GraphError> {
    let text = &text.chars().map(henka_text::narrow).collect::<String>();
    let (mut rows, usual) = (Vec::new(), row::usual_separator(text));
    let mut lines = text.lines().zip(1..);
    while let Some((text, line)) = lines.next().filter(|_| rows.len() <= MOST_JOINS) {
        if rows.is_empty() && text.trim_start().starts_with('<') || text.contains('\0') {
            return Err(Fault::UnknownFormat.at(line));
        }
        // A spreadsheet's note of its separator.
        if !(rows.is_empty() && text.trim_start_matches('"').starts_with("sep=")) {
            rows.extend(row::rows(text, line, usual).map_err(|fault| fault.at(line))?);
        }
    }
    // What was read is still looked at, as it most likely passes a plainer limit first.
    let overflow = rows.get(MOST_JOINS).map(|row| Fault::TooManyRepeats(MOST_JOINS).at(row.line));
    let header = header::find(&rows);
    if let Some(header) = &header {
        let headings = rows[header.row].fields.clone();
        rows.drain(..header.row);
        rows.retain(|row| row.fields != headings);
    }
    drop_path_weights(&mut rows);
    keep_spaced_names_whole(&mut rows);
    split_at_hyphens(&mut rows);
    let mut collector = Collector::new(|a, b| a.to_uppercase() == b.to_uppercase());
    let names_in = |row| names(row, header.as_ref());
    let is_numbered = rows.iter().flat_map(names_in).flatten().all(|name| whole(name).is_some());
    let mut add = |row| {
        let names = names_in(row)?.into_iter();
        let names = names.map(|name| whole(name).filter(|_| is_numbered).unwrap_or(name.clone()));
        let points = names.map(|name| collector.point(&name)).collect::<Result<Vec<_>, _>>()?;
        points.windows(2).try_for_each(|pair| collector.join(pair[0], pair[1]))
    };
    rows.iter().try_for_each(|row| add(row).map_err(|fault| fault.at(row.line)))?;
    overflow.map_or_else(|| collector.finish(), Err)
}

/// The points of a row, each of which is joined to the next.
fn names<'a>(row: &'a Row, header: Option<&Header>) -> Result<Vec<&'a String>, Fault> {
    let filled = row.fields.iter().filter(|field| !field.is_empty());
    let mut names: Vec<&String> = filled.collect();
    match (header, &names[..]) {
        // A note under another heading, such as a unit, names no point.
        (Some(Header { ends, width: 3.., .. }), [_])
            if row.fields.len() > 1
                && ends.iter().all(|end| row.fields.get(*end).is_none_or(String::is_empty)) =>
        {
            names.clear();
        }
        (_, [_]) => {}
        _ if row.form == Form::Path => {}
        // Under two headings, an empty field can only be padding.
        (Some(Header { width: 2, .. }), [_, _]) => {}
        (Some(header), _) if row.form == Form::Words && names.len() > header.width.max(3) => {
            return Err(Fault::Fields(names.len()));
        }
        (Some(Header { ends, .. }), _) => {
            names = ends.iter().filter_map(|end| row.fields.get(*end)).collect();
            names.retain(|name| !name.is_empty());
            let beyond = row.fields.get(ends[0].max(ends[1]) + 1);
            if let ([name], true) = (&names[..], beyond.is_some_and(|field| is_number(field))) {
                return Err(Fault::OneEnd(henka_text::clipped(name)));
            }
        }
        (None, [_, _]) => {}
        (None, [_, _, weight]) if is_number(weight) || weight.starts_with('{') => names.truncate(2),
        (None, _) => return Err(Fault::Fields(names.len())),
    }
    Ok(names)
}

/// The plain spelling of a whole number, which programs also print as `3.0` or `3.000e+00`.
fn whole(name: &str) -> Option<String> {
    let number = name.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
    Some(if name.contains(['.', '+']) { number.to_string() } else { name.to_owned() })
}

/// In a file whose names have spaces, a line with no other separator is one lone point.
fn keep_spaced_names_whole(rows: &mut [Row]) {
    let separated = rows.iter().filter(|row| row.form != Form::Words && row.bare);
    if separated.flat_map(|row| row.fields.iter().take(2)).any(|name| name.contains(' ')) {
        for row in rows.iter_mut().filter(|row| row.form == Form::Words && row.bare) {
            row.fields = vec![row.fields.join(" ")];
        }
    }
}

/// `a-b` alone on a line is an edge, unless the rest of the file shows it to be a name.
fn split_at_hyphens(rows: &mut [Row]) {
    let edges = rows.iter().filter(|row| row.fields.len() > 1);
    let known: BTreeSet<String> =
        edges.flat_map(|row| &row.fields).map(|n| n.to_uppercase()).collect();
    for row in rows.iter_mut().filter(|row| row.bare && row.fields.len() == 1) {
        let is_known = |name: &str| known.contains(&name.to_uppercase());
        let parts = row.fields[0].split('-');
        let joins_points = known.is_empty() || parts.clone().any(is_known);
        if joins_points && !is_known(&row.fields[0]) && parts.clone().all(|part| !part.is_empty()) {
            (row.form, row.fields) = (Form::Path, parts.map(str::to_owned).collect());
        }
    }
}

/// In `a -- b 3` the number is a weight if every such line has one, and no other name does.
fn drop_path_weights(rows: &mut [Row]) {
    let weight_at = |name: &str| name.rfind(' ').filter(|at| is_number(&name[at + 1..]));
    let is_path = |row: &Row| row.form == Form::Path && row.fields.len() > 1;
    let is_weighted = |row: &Row| {
        let mut weights = row.fields.iter().rev().map(|name| weight_at(name).is_some());
        weights.next() == Some(true) && !weights.any(|weighted| weighted)
    };
    if rows.iter().filter(|row| is_path(row)).all(is_weighted) {
        let lasts =
            rows.iter_mut().filter(|row| is_path(row)).filter_map(|row| row.fields.last_mut());
        lasts.for_each(|name| name.truncate(weight_at(name).unwrap_or(name.len())));
    }
}
