//! Telling a row that names the columns from a first edge.

use super::row::{Form, Row, is_number};

const FROM: [&str; 10] =
    ["from", "source", "src", "start", "origin", "parent", "tail", "van", "von", "de"];
const TO: [&str; 11] =
    ["to", "target", "dst", "dest", "destination", "end", "child", "head", "naar", "nach", "à"];
/// Words for a point, which name both columns, as in `node 1,node 2` or `point,neighbour`.
const POINT: [&str; 8] =
    ["node", "vertex", "point", "id", "name", "neighbour", "neighbor", "column"];
/// How many rows may be a title above the header.
const LONGEST_TITLE: usize = 3;

pub struct Header {
    /// Which row it is.
    pub row: usize,
    /// How many columns it names.
    pub width: usize,
    /// The columns that hold the two ends of an edge.
    pub ends: [usize; 2],
}

pub fn find(rows: &[Row]) -> Option<Header> {
    let is_title = |row: &&Row| row.form == Form::Words || row.fields.len() == 1;
    let titles = rows.iter().take(LONGEST_TITLE).take_while(is_title).count();
    let after_title = rows.get(titles).filter(|row| row.form == Form::Columns).map(|_| titles);
    [Some(0), after_title].into_iter().flatten().find_map(|row| {
        let (first, later) = rows[row..].split_first().filter(|(row, _)| row.form != Form::Path)?;
        let body: Vec<&Row> = later.iter().filter(|row| row.fields != first.fields).collect();
        let is_used = |column: usize| {
            let mut fields = body.iter().flat_map(|row| &row.fields);
            fields.any(|field| field.eq_ignore_ascii_case(&first.fields[column]))
        };
        // A word that comes again further down is a point, whatever it looks like.
        let ends = match directed_columns(first) {
            Some(ends) if !ends.into_iter().any(is_used) || is_stock(first, ends) => ends,
            None if names_columns(first, &body) && !is_used(0) && !is_used(1) => [0, 1],
            _ => return None,
        };
        Some(Header { row, width: first.fields.len(), ends })
    })
}

/// Whether the columns have the headings that programs write, which nobody means as an edge.
fn is_stock(row: &Row, ends: [usize; 2]) -> bool {
    let [from, to] = ends.map(|column| row.fields[column].to_lowercase());
    matches!((from.as_str(), to.as_str()), ("from", "to") | ("source", "target"))
}

/// The words of a heading such as `Source ID` or `from_node`, in lower case.
fn words(field: &str) -> Vec<String> {
    let field = field.to_lowercase().replace("node", " node ");
    let words = field.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The columns that are headed `from` and `to`, or the like.
fn directed_columns(row: &Row) -> Option<[usize; 2]> {
    let column = |known: &[&str]| {
        let is_known = |word: &String| known.contains(&word.as_str());
        row.fields.iter().position(|field| words(field).first().is_some_and(is_known))
    };
    Some([column(&FROM)?, column(&TO)?])
}

/// Whether a row is unlike those under it, in one of the ways that a header is.
fn names_columns(row: &Row, body: &[&Row]) -> bool {
    let [a, b, ..] = &row.fields[..] else { return false };
    let column = |index: usize| body.iter().filter_map(move |row| row.fields.get(index));
    let heads_numbers = |index: usize| {
        row.fields.get(index).is_some_and(|field| !is_number(field))
            && column(index).next().is_some()
            && column(index).all(|field| is_number(field))
    };
    let stem = |field: &str| words(field).into_iter().next().unwrap_or_default();
    let (stem_a, stem_b) = (stem(a), stem(b));
    let both_points = [&stem_a, &stem_b].iter().all(|stem| POINT.contains(&stem.as_str()));
    let twins = stem_a == stem_b && a != b && stem_a.chars().count() > 2;
    let stands_out =
        !body.is_empty() && column(0).chain(column(1)).all(|field| stem(field) != stem_a);
    (heads_numbers(0) && heads_numbers(1))
        || heads_numbers(2)
        || row.fields.get(2).is_some_and(|field| field.eq_ignore_ascii_case("weight"))
        || (stands_out && (both_points || twins))
}
