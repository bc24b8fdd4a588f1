//! Reading graph files.

mod any_text;
mod dot;
mod formats;
mod list;

use henka_graph::read;

/// The edges as `A>B` and then the lone points, in the order of the file.
fn shape(text: &str) -> String {
    let graph = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let name = |index: usize| graph.points[index].0.clone();
    let is_lone = |n: &usize| graph.edges.iter().all(|(a, b)| a != n && b != n);
    let edges = graph.edges.iter().map(|(a, b)| format!("{}>{}", name(*a), name(*b)));
    edges.chain((0..graph.points.len()).filter(is_lone).map(name)).collect::<Vec<_>>().join(" ")
}

fn assert_shapes(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(shape(text), *expected, "{text:?}");
    }
}

fn assert_refusals(cases: &[(&str, &str)]) {
    for (text, start) in cases {
        let message = read(text).expect_err(text).to_string();
        assert!(message.starts_with(start), "{text:.80?}: {message}");
    }
}
