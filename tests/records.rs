//! `.henka` records, and SGF files as games.

use serde_json::{Value, json};

use crate::harness::Folder;

const GAME: &str = "new atom komi=0.5\nblack play D4\nwhite play Q16\nblack play D16";

fn record_of(folder: &Folder, lines: &str) -> String {
    folder.referee().ok(&format!("{lines}\nrecord"))["record"].as_str().unwrap().to_owned()
}

fn replayed(folder: &Folder, name: &str, contents: impl AsRef<[u8]>) -> Value {
    folder.write(name, contents);
    folder.run(&["replay", name, "--json"]).json()
}

#[test]
fn a_record_replays_with_its_script_gone() {
    let folder = Folder::new();
    folder.write("big.rhai", "fn setup(game) {\n\n    game.put(\"white\", \"A1\");\n}\n");
    let record = record_of(&folder, "new big.rhai size=5\nblack play C3");
    let view = replayed(&Folder::new(), "game.henka", record);
    assert_eq!(view["boards"][0]["stones"], json!({"black": ["C3"], "white": ["A1"]}));
}

#[test]
fn a_record_never_opens_a_path_that_it_names() {
    let folder = Folder::new();
    folder.write("here.rhai", "");
    folder.write("game.henka", record_of(&folder, "new go").replace("new go", "new here.rhai"));
    let run = folder.run(&["replay", "game.henka"]);
    assert!(
        run.status == 1 && run.err.contains("does not hold the text of `here.rhai`"),
        "{run:?}"
    );
}

#[test]
fn a_record_can_be_piped_into_the_referee() {
    let folder = Folder::new();
    let run = folder.run_with_input(&["referee"], record_of(&folder, GAME));
    assert_eq!(run.out, "{\"ok\":true}\n".repeat(4));
}

#[test]
fn a_record_reads_the_same_as_notepad_saves_it() {
    let folder = Folder::new();
    let record = record_of(&folder, GAME);
    let windows = format!("\u{feff}\n{record}\n\n").replace('\n', "\r\n");
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = replayed(&folder, "a.henka", &record);
    assert_eq!(replayed(&folder, "mailed.henka", record.replace(' ', "\u{a0}")), clean);
    assert_eq!(replayed(&folder, "b.HENKA", windows), clean);
    assert_eq!(replayed(&folder, "c.txt", utf16), clean);
}

#[test]
fn a_record_cut_off_in_mid_line_stops_at_its_last_whole_action() {
    let folder = Folder::new();
    let record = record_of(&folder, GAME);
    // Cutting two bytes leaves `black play D1`, which is legal but was never played.
    for (cut, moves) in [(1, 3), (2, 2), (3, 2), (9, 2), (14, 2)] {
        assert_eq!(replayed(&folder, "cut.henka", &record[..record.len() - cut])["moves"], moves);
    }
}

#[test]
fn a_damaged_record_is_refused_with_its_line_and_a_newer_one_as_that() {
    let folder = Folder::new();
    let record = record_of(&folder, GAME);
    let line = format!("x.henka: line {}:", record.lines().count() - 1);
    for (text, said) in [
        (record.replace("play Q16", "play D4"), line.as_str()),
        (record.replace("record 1", "record 2"), "newer release"),
        (record[..200].to_owned(), "cut off"),
        (String::new(), "not a Henka record"),
    ] {
        folder.write("x.henka", text);
        let run = folder.run(&["replay", "x.henka"]);
        assert!(run.status == 1 && run.err.contains(said), "{run:?}");
    }
}

#[test]
fn an_sgf_file_is_history_and_survives_export() {
    let folder = Folder::new();
    // Black takes a ko, White takes it straight back, and then moves again.
    folder
        .write("ko.sgf", "(;SZ[5]KM[6.5]PB[Ko]AB[bc][cb][cd]AW[cc][db][dd][ec];B[dc];W[cc];W[aa])");
    let run = folder.run(&["replay", "ko.sgf", "--json"]);
    assert!(run.err.contains("move 2") && run.err.contains("move 3"), "{}", run.err);
    let view = run.json();
    assert_eq!(view["boards"][0]["prisoners"], json!({"black": 1, "white": 1}));
    assert_eq!(
        [&view["moves"], &view["komi"], &view["players"]],
        [&json!(3), &json!(6.5), &json!({"black": "Ko"})]
    );

    assert_eq!(folder.run(&["export", "ko.sgf", "--to", "ko.henka"]).status, 0);
    assert_eq!(folder.run(&["replay", "ko.henka", "--json"]).json(), view);
    let early = folder.run(&["replay", "ko.henka", "--json", "--move", "1"]).json();
    assert_eq!(early["boards"][0]["last"], json!(["D3"]));
}

#[test]
fn no_file_is_overwritten_unasked() {
    let folder = Folder::new();
    folder.write("a.sgf", "(;SZ[5];B[cc])");
    folder.write("b.henka", "precious");
    assert_eq!(folder.run(&["export", "a.sgf", "--to", "b.henka"]).status, 1);
    assert_eq!(folder.read("b.henka"), "precious");
    assert_eq!(folder.run(&["export", "a.sgf", "--to", "b.henka", "--force"]).status, 0);
    assert!(folder.read("b.henka").ends_with("black play C3\n"));
}

#[test]
fn an_sgf_file_without_komi_gets_its_rules_komi() {
    let folder = Folder::new();
    let komi = |root| replayed(&folder, "a.sgf", format!("(;{root};W[ee])"))["komi"].as_f64();
    assert_eq!(komi("SZ[9]"), Some(0.0));
    assert_eq!(komi("RU[Japanese]"), Some(6.5));
    assert_eq!(komi("RU[Japanese]HA[2]AB[aa][bb]"), Some(0.5));
}

#[test]
fn a_main_line_longer_than_a_game_is_refused() {
    let folder = Folder::new();
    folder.write("a.sgf", format!("({})", ";B[]".repeat(100_001)));
    let run = folder.run(&["replay", "a.sgf"]);
    assert!(run.status == 1 && run.err.contains("limit of 100000"), "{run:?}");
}

/// Black's third stone captures White's C5, unless the top of the board is joined to the bottom.
const AT_THE_TOP: &str = "SZ[5];B[cb];W[ca];B[ba];W[ac];B[da])";

#[test]
fn a_marked_variant_is_replayed_by_its_rules() {
    let cases = [
        ("", json!(["A3"])),
        ("GM[q5go-1]TO[1]", json!(["A3"])),
        ("GM[q5go-1]TO[2]", json!(["A3", "C5"])),
        ("GM[q5go-1]TO[3]", json!(["A3", "C5"])),
        ("VS[Toroidal]", json!(["A3", "C5"])),
    ];
    for (markers, white) in cases {
        let view = replayed(&Folder::new(), "game.sgf", format!("(;{markers}{AT_THE_TOP}"));
        assert_eq!(view["boards"][0]["stones"]["white"], white, "{markers}");
    }
}

#[test]
fn a_masked_point_is_no_liberty() {
    let view = replayed(&Folder::new(), "game.sgf", "(;GM[q5go-2]SZ[3]MASK[ba][cc]AW[aa];B[ab])");
    assert_eq!(view["boards"][0]["stones"], json!({"black": ["A2"], "white": []}));
}

#[test]
fn a_marker_that_is_not_known_gets_a_warning_and_leads_to_no_file() {
    let folder = Folder::new();
    folder.write("mine.rhai", "fn board(board) { board.glue(\"top\", \"bottom\"); }");
    for marker in ["VS[mine]", "VS[mine.rhai]", "TO[4]", "GM[q5go-3]", "EV[GO Variants]"] {
        folder.write("game.sgf", format!("(;{marker}{AT_THE_TOP}"));
        let run = folder.run(&["replay", "game.sgf", "--json"]);
        assert!(run.err.contains(&format!("`{marker}` marks a variant")), "{run:?}");
        assert_eq!(run.json()["boards"][0]["stones"]["white"], json!(["A3"]));
    }
    let run = folder.run(&["replay", "game.sgf", "--json", "--variant", "mine.rhai komi=3"]);
    assert_eq!(run.json()["boards"][0]["stones"]["white"], json!(["A3", "C5"]));
    assert_eq!((&run.json()["komi"], &*run.err), (&json!(3), ""));
}

#[test]
fn a_position_goes_through_a_diagram_to_yose() {
    let folder = Folder::new();
    folder.write("game.sgf", format!("(;{AT_THE_TOP}"));
    assert_eq!(folder.run(&["export", "game.sgf", "--to", "end.txt", "--move", "2"]).status, 0);
    let expected = "$$Bc5 Go, after move 2\n$$ +-----------+\n$$ | . . O . . |\n$$ | . . X . . |\n";
    assert!(folder.read("end.txt").starts_with(expected), "{}", folder.read("end.txt"));
    let view = folder.referee().ok("new yose from=end.txt\nview referee");
    assert_eq!(view["boards"][0]["stones"], json!({"black": ["C4"], "white": ["C5"]}));
}

#[test]
fn yose_says_that_its_file_is_of_a_variant() {
    let folder = Folder::new();
    folder.write("game.sgf", format!("(;TO[3]{AT_THE_TOP}"));
    let view = folder.referee().ok("new yose from=game.sgf\nview spectator");
    assert!(view["events"].to_string().contains("TO[3] marks a variant"), "{view}");
}

#[test]
fn a_record_keeps_the_graph_that_its_game_was_played_on() {
    let folder = Folder::new();
    folder.write("k.adjlist", "0 1 2\n1 2\n2\n");
    let record = record_of(&folder, "new graph file=k.adjlist\nblack play 0\nwhite play 1");
    let black = |record: &str| {
        replayed(&folder, "game.henka", record)["boards"][0]["stones"]["black"].take()
    };
    assert_eq!(black(&record), json!(["0"]));
    assert_eq!(black(include_str!("frozen/adjacency-list.henka")), json!(["0"]));
    // The first release took the same file for an edge list, on which White's move captures.
    assert_eq!(black(include_str!("frozen/unlabelled-list.henka")), json!([]));
}
