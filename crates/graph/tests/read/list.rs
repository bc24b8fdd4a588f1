use crate::{assert_refusals, assert_shapes, shape};

#[test]
fn a_path_reads_the_same_however_it_is_written() {
    let texts = [
        "a b\nb c",
        "\u{feff}a,b\r\n\r\nb , c,,\r\n,,\r\n",
        "a;b;\rb;c;",
        "a\tb\nb\t\tc",
        "a b\nb,\tc",
        "a | b\nb | c",
        "\"a\",\"b\"\n'b' “c”",
        "# title\na b # first\n% note\n// note\n  b   c",
        "a b 1.5\nb c 2",
        "sep=;\na;b;1,5\nb;c;2",
        "a b 1,5\nb c 2",
        "a b {}\nb c {'weight': 3, 'x': 1}",
        "(a, b),\n(b, c)",
        "a b\nB A\nb c\nb c",
        "a -- b -- c",
        "a--b; b->c;",
        "a - b\nb – c",
        "a-b\nb-c",
        "a-b, b-c, b-a",
        "a - b, 3\nb - c: 4",
        "a -- b 3\nb -- c 4",
        "a -- b [weight=3];\nb -- c",
        "a: b\nb: a, c",
        "```csv\na,b\nb,c\n```",
    ];
    for text in texts {
        assert_eq!(shape(text), "A>B B>C", "{text:?}");
    }
}

#[test]
fn a_header_is_not_an_edge() {
    let headers = ["from,to", "Source,Target,Weight", "node1,node2", "City A,City B", "van;naar"];
    for header in headers.into_iter().chain(["point neighbour", "My board\n\nfrom_id,to_id"]) {
        assert_eq!(shape(&format!("{header}\na,b\nb,c")), "A>B B>C", "{header}");
    }
    assert_shapes(&[
        ("u v\n1 2\n2 3", "1>2 2>3"),
        ("x,y,km\na,b,3", "A>B"),
        (",source,target,kind\n0,a,b,road\n1,b,c,rail", "A>B B>C"),
        ("from,to\na,b\nfrom,to\nc,\n", "A>B C"),
        ("from\tto\na\t\tb\n\tb\tc", "A>B B>C"),
        ("from\tto\tkind\na\t\tisland", "A"),
    ]);
}

#[test]
fn a_row_of_units_or_of_totals_is_no_point() {
    assert_shapes(&[("from,to,length\n,,km\na,b,3\nc,,", "A>B C")]);
    assert_refusals(&[("from,to,km\na,b,3\nTotal,,3", "line 3: this row has a weight but only")]);
}

#[test]
fn a_first_edge_is_not_a_header() {
    assert_shapes(&[
        ("a,b\nc,d", "A>B C>D"),
        ("node1,node2\nnode3,node4", "NODE1>NODE2 NODE3>NODE4"),
        ("start end\nstart middle", "START>END START>MIDDLE"),
        ("start -- end", "START>END"),
        ("a b\n1 2\n2 a", "A>B 1>2 2>A"),
        ("graph tree\ntree leaf", "GRAPH>TREE TREE>LEAF"),
        ("graph -- tree", "GRAPH>TREE"),
    ]);
}

#[test]
fn names_may_hold_spaces_and_signs() {
    assert_shapes(&[
        (
            "New York,Boston\nnew  york,Troy\nLos Angeles",
            "NEW_YORK>BOSTON NEW_YORK>TROY LOS_ANGELES",
        ),
        ("Room 1 - Room 2", "ROOM_1>ROOM_2"),
        ("\"Troy, NY\",\"say \"\"hi\"\"\"", "TROY_NY>SAY_HI"),
        ("\"a # b\" \"c -- d\"", "A_#_B>C_--_D"),
        ("Saint-Denis Paris\nBaden-Baden", "SAINT-DENIS>PARIS BADEN-BADEN"),
        ("'s-Gravenhage,'t Zand\nO'Hare,C#", "'S-GRAVENHAGE>'T_ZAND O'HARE>C#"),
        ("(0, 0) (0, 1) {}", "0_0>0_1"),
        ("0,0\t0,1", "0_0>0_1"),
        ("Hall: A,Hall: B", "HALL:_A>HALL:_B"),
        ("from,to\nR&D; east,b", "R&D_EAST>B"),
        ("-1 -2\n3", "-1>-2 3"),
    ]);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let long: String = (0..5000).map(|n| format!("{n} {}\n", n + 1)).collect();
    assert_refusals(&[
        ("# nothing\n\n", "the graph has no points"),
        ("from,to\n", "the graph has no points"),
        ("a b\n\nb B", "line 3: `B` is joined to itself"),
        ("a b,c\na_b,d", "line 2: `a b` and `a_b` would both be the point `A_B`"),
        ("a b\nNew York Boston", "line 2: an edge is two names"),
        ("1 2 3 4", "line 1: an edge is two names"),
        ("a b\nb --", "line 2: expected a name at each end"),
        ("a,\"b", "line 1: this quote is never closed"),
        ("{\"nodes\": []}", "line 1: this is neither"),
        ("<?xml version=\"1.0\"?>", "line 1: this is neither"),
        (&format!("a {}", "b".repeat(41)), "line 1: `bbbb"),
        (&format!("a: {}", "b ".repeat(200_001)), "line 1: edges may be given at most"),
        (&long, "line 4096: a board may have at most 4096 points"),
    ]);
}

#[test]
fn a_name_is_one_point_however_its_letters_are_encoded() {
    assert_shapes(&[
        ("Malmö,Lund\nMalmo\u{308},Ystad", "MALMÖ>LUND MALMÖ>YSTAD"),
        ("ａ，ｂ\nb,c", "A>B B>C"),
        ("graph { é -- ｂ; e\u{301} -- c; b -- c }", "É>B É>C B>C"),
    ]);
}

#[test]
fn numbered_points_may_be_printed_as_fractions() {
    assert_shapes(&[
        ("1.0,2,0.5\n2.0,3,0.25", "1>2 2>3"),
        ("1.000e+00 2.000e+00\n2.000e+00 1.000e+01", "1>2 2>10"),
        ("1.0 1.1\n1.1 2.0", "1.0>1.1 1.1>2.0"),
        ("01 02", "01>02"),
    ]);
}
