use henka_board::Place;
use henka_graph::read;

use crate::{assert_refusals, assert_shapes};

#[test]
fn the_whole_grammar_is_read() {
    assert_shapes(&[
        ("graph{a--b--c}", "A>B B>C"),
        ("STRICT DiGraph \"my board\" { a -> b; b -> a; c };", "A>B C"),
        ("\u{feff}# 1 \"x\"\r\n/* { */ graph { // a -- z\r\n a /* -- y\n */ -- b }", "A>B"),
        ("graph { NODE [shape=box]; edge [a=b, c=d; e=f][] rankdir=LR graph [x=\"]\"] a }", "A"),
        ("graph { a:p:ne -- b:sw [label=<<b>x -- y</b>>] }", "A>B"),
        ("graph { a -- {b c} -- d }", "A>B A>C B>D C>D"),
        ("graph { {a -- b} -- subgraph s { c } }", "A>B A>C B>C"),
        ("graph { subgraph s { a } b -- subgraph s { c } }", "B>A B>C"),
        ("graph { a, b -- c }", "A>C B>C"),
        ("graph { 1 -- -2.5 -- .5--3a }", "1>-2.5 -2.5>.5 .5>3A"),
    ]);
}

#[test]
fn quoted_and_html_names_become_point_names() {
    assert_shapes(&[
        (r#"graph { "New York" -- "node"; a -- "a b"; "a" -- <c> }"#, "NEW_YORK>NODE A>A_B A>C"),
        ("graph { \"a\" + \"b\" -- \"c\\\nd\" -- \"say \\\"hi\\\"\" }", "AB>CD CD>SAY_HI"),
        (r#"graph { "a\\" -- "// b" }"#, "A>//_B"),
        ("graph { <<i>Zürich</i>> -- 碁 -- \"(0, 1)\" }", "ZÜRICH>碁 碁>0_1"),
        ("graph { \"a\x1b[2J\" }", "A_[2J"),
    ]);
}

#[test]
fn only_a_nodes_own_pos_places_it() {
    let text =
        r#"graph { a [pos="1,2!"] b [pos="0,0", pos=" -3, 4e1,9"] a -- c [pos="e,1,2 3,4"] }"#;
    let places: Vec<_> = read(text).unwrap().points.into_iter().map(|point| point.1).collect();
    assert_eq!(places, [Some(Place { x: 1.0, y: 2.0 }), Some(Place { x: -3.0, y: 40.0 }), None]);
}

#[test]
fn two_points_never_share_a_position() {
    let graph = read(r#"graph { a [pos="0,5"] b [pos="-0,5.0"] }"#).unwrap();
    assert_eq!([graph.points[0].1, graph.points[1].1], [Some(Place { x: 0.0, y: 5.0 }), None]);
}

#[test]
fn a_fault_is_named_with_its_line() {
    assert_refusals(&[
        ("graph {}", "the graph has no points"),
        ("graph {\n a -- b\n b -- b }", "line 3: `B` is joined to itself"),
        ("graph {\n a -- A }", "line 2: `a` and `A` would both be the point `A`"),
        ("graph {\n a -- }", "line 2: expected a name, but found `}`"),
        ("graph {\n a - b }", "line 2: expected a name, but found `-` (an edge is `--`"),
        ("graph {\n a – b }", "line 2: expected a name, but found `–`"),
        ("graph {\n edge -- b }", "line 2: expected a name, but found the keyword `edge`"),
        ("graph g\n a -- b", "line 2: expected `{`"),
        ("\ngraph {\n a -- b\n", "line 2: this `{` is never closed"),
        ("graph {\n \"a -- b\n}", "line 2: this quote is never closed"),
        ("graph {\n /* a\n}", "line 2: this comment is never closed"),
        ("graph {\n <a<b>\n}", "line 2: this `<` is never closed"),
        ("graph { a }\ngraph { b }", "line 2: expected nothing more"),
        ("graph {\n a [pos=\"nan,1\"] }", "line 2: `nan,1` is not a position"),
        ("graph { \"\" }", "line 1: `` cannot name a point"),
        ("grpah {\n a -- b }", "line 1: this is neither a list"),
    ]);
}

#[test]
fn a_graph_past_a_limit_is_refused() {
    let names = |from: usize, to: usize| (from..to).map(|n| format!("{n} ")).collect::<String>();
    assert_eq!(read(&format!("graph {{ {} }}", names(0, 4096))).unwrap().points.len(), 4096);
    let sets = format!("subgraph a {{ {} }} subgraph b {{ {} }}", names(0, 150), names(150, 300));
    let repeats = "subgraph a {} -- subgraph b {}".repeat(50);
    assert_refusals(&[
        (
            &format!("graph {{ {} }}", names(0, 4097)),
            "line 1: a board may have at most 4096 points",
        ),
        (
            &format!("graph {{ {{ {} }} -- {{ {} }} }}", names(0, 2000), names(2000, 4000)),
            "line 1: a board may have at most 30000 edges",
        ),
        (&format!("graph {{ {sets} {repeats} }}"), "line 1: edges may be given at most"),
        (&format!("graph {}", "{".repeat(100_000)), "line 1: subgraphs may be nested"),
    ]);
}

#[test]
fn a_subgraphs_name_is_local_to_its_parent() {
    assert_shapes(&[
        ("graph { subgraph p { subgraph s { a } } subgraph q { x -- subgraph s { b } } }", "X>B A"),
        (
            "graph { subgraph p { subgraph s { a } } subgraph p { x -- subgraph s { b } } }",
            "X>A X>B",
        ),
        ("graph { { subgraph s { a } } { x -- subgraph s { b } } }", "X>B A"),
    ]);
}

#[test]
fn a_plus_joins_strings_of_either_kind() {
    assert_shapes(&[("graph { <x> + <y> -- \"a\" + <b> + \"c\" }", "XY>ABC")]);
}

#[test]
fn a_position_may_be_as_python_prints_it() {
    for pos in ["(1.5, 2)", "[1.5 2. ]", "[1.5, 2]", "(np.float64(1.5), np.int64(2))"] {
        let graph = read(&format!("graph {{ a [pos=\"{pos}\"] }}")).unwrap();
        assert_eq!(graph.points[0].1.map(|at| (at.x, at.y)), Some((1.5, 2.0)), "{pos}");
    }
}
