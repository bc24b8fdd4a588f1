//! Adjacency lists, graph6 and GraphML.

use std::collections::BTreeSet;

use henka_board::Place;
use henka_graph::{Graph, read, read_named};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{assert_refusals, assert_shapes};

const TRIANGLE: &str = "0>1 0>2 1>2";

#[test]
fn an_adjacency_list_shows_itself_by_its_heading_or_its_shape() {
    assert_shapes(&[
        ("#make.py\n# GMT Fri Jan  5 19:30:00 2024\n# \n0 1 2\n1 2\n2\n", TRIANGLE),
        ("0 1 2\n1 2\n2\n", TRIANGLE),
        ("0,1,2\n1,2\n2\n", TRIANGLE),
        ("0 1 2\n1 2 0\n2 0 1\n", TRIANGLE),
        ("# Adjacency list\n0 1 2\n1 2\n", TRIANGLE),
        ("0 2\n1 {}\n2 {'weight': 3}\n1 1\n2 {}\n2 0\n", TRIANGLE),
        ("a b c d\nb\nc\nd\ne", "A>B A>C A>D E"),
        ("(0, 0) (1, 0) (0, 1)\n(0, 1)\n(1, 0)", "0_0>1_0 0_0>0_1"),
    ]);
    assert_eq!(read_named("k.ADJLIST", "0 1 2").unwrap().edges.len(), 2);
}

#[test]
fn a_weighted_edge_list_is_no_adjacency_list() {
    assert_shapes(&[
        ("0 1 2\n0 2 1\n1 2 0", TRIANGLE),
        ("1 2 3\n2 3 1\n3 4 2", "1>2 2>3 3>4"),
        ("0 1 7\n1 2", "0>1 1>2"),
        ("# edge list\n0 1 2\n1 2\n2", "0>1 1>2"),
        ("1 0 {}\n2 0 {}", "1>0 2>0"),
        ("0,1,{}\n1,2,{'weight': 3, 'x': 1}", "0>1 1>2"),
        ("0;1;{}\n1;2;\"{'weight': 3}\"", "0>1 1>2"),
    ]);
}

#[test]
fn a_file_that_reads_two_ways_is_refused() {
    assert_refusals(&[
        ("0 1 2\n1 2", "line 1: the third number may be a weight or a neighbour"),
        ("0 1 2\n1 2 3\n2 3 0\n3 0 1", "line 1: the third number may be"),
        ("*Vertices 2\n*Edges\n1 2", "line 1: this is neither"),
        ("IheA@GU", "line 1: this is neither"),
    ]);
}

/// The first and the third are the examples in nauty's description of the formats.
#[test]
fn graph6_and_its_kin_are_read_with_or_without_a_header() {
    assert_shapes(&[
        ("DQc\n", "0>2 1>3 0>4 3>4"),
        (">>graph6<<Bw", TRIANGLE),
        (":Fa@x^", "0>1 0>2 1>2 5>6 3 4"),
        (">>digraph6<<&DI?AO?", "0>2 0>4 3>1 3>4"),
    ]);
    assert_refusals(&[
        ("Bw\nBg", "line 2: the file holds several graphs"),
        (">>graph6<<DQ", "line 1: this is not whole graph6"),
        (":~~~~~~~~", "line 1: a board may have at most 4096 points"),
    ]);
}

#[test]
fn graphml_keeps_positions_and_looks_inside_groups() {
    let text = r#"<?xml version="1.0"?><graphml>
        <key id="d0" for="node" attr.name="x"/><key id="d1" for="node" attr.name="y"/>
        <graph><edge source="R&amp;D" target="b"><data key="d0">9</data></edge>
        <node id="R&amp;D"><data key="d0">1.5</data><data key="d1">2</data></node>
        <node id="frame"><graph><node id="b"><data key="d6"><y:ShapeNode>
        <y:Geometry x="0" y="10" width="30" height="20"/></y:ShapeNode></data></node></graph></node>
        <node id="c"/></graph></graphml>"#;
    assert_shapes(&[(text, "R&D>B C")]);
    let places: Vec<_> = read(text).unwrap().points.into_iter().map(|(_, place)| place).collect();
    assert_eq!(places, [Some(Place { x: 1.5, y: 2.0 }), Some(Place { x: 15.0, y: -20.0 }), None]);
    assert_refusals(&[
        ("<graphml>\n<graph><node id=\"a\"/>", "line 2: this GraphML document is never closed"),
        ("<graphml><graph/>\n<graph/></graphml>", "line 2: the file holds several graphs"),
        ("<graphml><graph><hyperedge/></graph></graphml>", "line 1: a board has no hyperedges"),
        ("<graphml>\n<edge source=\"a\"/></graphml>", "line 2: expected a `target`"),
        ("<graphml><graph>\n</graphml>", "line 2: this is not well-formed XML"),
    ]);
}

type Edges = BTreeSet<(usize, usize)>;

/// One graph in each format.
fn texts(count: usize, edges: &Edges) -> [String; 3] {
    let later = |a: usize| edges.range((a, 0)..(a + 1, 0)).map(|(_, b)| format!(" {b}"));
    let lines: String =
        (0..count).map(|a| format!("{a}{}\n", String::from_iter(later(a)))).collect();
    let bits: Vec<bool> =
        (0..count).flat_map(|b| (0..b).map(move |a| edges.contains(&(a, b)))).collect();
    let six =
        |bits: &[bool]| bits.iter().zip((0..6).rev()).map(|(bit, at)| u8::from(*bit) << at).sum();
    let size = if count < 63 {
        vec![count as u8]
    } else {
        vec![63, 0, (count / 64) as u8, (count % 64) as u8]
    };
    let nodes = (0..count).map(|a| format!("<node id='{a}'/>"));
    let links = edges.iter().map(|(a, b)| format!("<edge source='{a}' target='{b}'/>"));
    [
        format!("#\n# GMT now\n#\n{lines}"),
        size.into_iter().chain(bits.chunks(6).map(six)).map(|six| char::from(six + 63)).collect(),
        format!("<graphml><graph>{}</graph></graphml>", String::from_iter(nodes.chain(links))),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_graph_reads_the_same_in_each_format(
        count in 1..80_usize,
        pairs in prop::collection::vec((0..80_usize, 0..80_usize), 0..400),
    ) {
        let edges: Edges = pairs.into_iter().filter(|(a, b)| a < b && *b < count).collect();
        for text in texts(count, &edges) {
            let Graph { points, edges: found } = read(&text)?;
            prop_assert!(points.into_iter().map(|(name, _)| name).eq((0..count).map(|n| n.to_string())));
            prop_assert_eq!(&Edges::from_iter(found), &edges);
        }
    }
}
