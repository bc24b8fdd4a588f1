//! `henka export`, and what `henka board` and `henka show` print.

use serde_json::{Value, json};

use crate::harness::{Folder, Run};

/// A folder that holds `game.henka`, made of lines that are parted by semicolons.
pub fn played(lines: &str) -> Folder {
    let folder = Folder::new();
    let record = folder.referee().ok(&format!("{}\nrecord", lines.replace(';', "\n")));
    folder.write("game.henka", record["record"].as_str().unwrap());
    folder
}

pub fn henka(folder: &Folder, command: &str) -> Run {
    folder.run(&command.split(' ').collect::<Vec<_>>())
}

fn written(folder: &Folder, command: &str, to: &str) -> String {
    let run = henka(folder, &format!("{command} --to {to} --force"));
    assert_eq!((run.status, &*run.err), (0, ""), "{command}");
    String::from_utf8_lossy(&std::fs::read(folder.path(to)).unwrap()).into_owned()
}

fn sgf(lines: &str) -> String {
    written(&played(lines), "export game.henka", "out.sgf").replace('\n', "")
}

fn stones(folder: &Folder, file: &str) -> Value {
    henka(folder, &format!("replay {file} --json")).json()["boards"][0]["stones"].take()
}

#[test]
fn plain_captures_need_no_setup() {
    let text = sgf("new go size=3;black play B1;white play A1;black play A2;white resign");
    assert!(text.contains("RE[B+R];B[bc];W[ac];B[ab]C[White resigns"), "{text}");
}

#[test]
fn a_blast_is_a_setup_after_its_move() {
    let text = sgf("new atom size=3 white=A1;black play B1;white play C3;black play A2");
    assert!(text.contains(";B[ab];AE[ab][bc]PL[W]"), "{text}");
}

#[test]
fn a_suicide_is_cleared_since_not_every_viewer_clears_it() {
    let text =
        sgf("new go size=3 suicide=true white=A3,B2;black play A1;white play B1;black play A2");
    assert!(text.contains(";B[ab];AE[ac][ab]"), "{text}");
}

#[test]
fn a_stone_that_breathes_across_a_seam_is_put_back() {
    let text = sgf("new toroidal size=4 white=A1 black=A2;black play B1");
    assert!(text.contains(";B[bd];AW[ad]"), "{text}");
}

#[test]
fn a_decree_is_a_comment_and_its_effect_a_setup() {
    let text = sgf("new jokergo size=5;black play C3;caller decree clear-lines line=3");
    assert!(text.contains(";B[cc];AE[cc]PL[W]C["), "{text}");
}

#[test]
fn two_boards_are_a_collection_and_a_drop_is_a_move_with_a_setup() {
    let text = sgf("new bughouse size=5 timing=independent white=A1,B1 black=A2,B2;\
                    black1 play C1;black2 pass;white2 drop D5 E5");
    let (_, second) = text.split_once(")(;").unwrap();
    assert!(second.contains("GN[Board 2]") && second.contains(";W[da];AW[ea]"), "{text}");
}

#[test]
fn a_seat_s_sgf_holds_only_what_the_seat_knew() {
    let seen = |vertex| {
        let folder =
            played(&format!("new phantom;black play A1;white play {vertex};black play A2"));
        ["out.sgf", "out.svg"].map(|to| {
            let numbers = if to == "out.svg" { " --numbers" } else { "" };
            written(&folder, &format!("export game.henka --as black{numbers}"), to)
        })
    };
    assert_eq!(seen("E5"), seen("G7"));
    assert!(seen("E5")[0].contains(";W[]C[White moves]"));
}

#[test]
fn every_lattice_variant_reads_back_with_the_position_at_every_move() {
    let variants = ["atom", "electric", "toroidal", "twin-move", "dagger", "pink-stone", "ring"];
    for variant in variants.map(|it| if it == "ring" { "ring width=2" } else { it }) {
        let folder = Folder::new();
        let mut referee = folder.referee();
        referee.ok(&format!("new {variant} size=5 seed=1"));
        let mut positions = Vec::new();
        for _ in 0..40 {
            let view = referee.ok("view referee");
            let Some(seat) = view["to_act"][0].as_str() else { break };
            let action = referee.ok(&format!("suggest {seat} random seed=2"))["action"].take();
            referee.ok(&format!("{seat} {}", action.as_str().unwrap()));
            positions.push(referee.ok("view referee")["boards"][0]["stones"].take());
        }
        folder.write("game.henka", referee.ok("record")["record"].as_str().unwrap());
        let text = written(&folder, "export game.henka", "out.sgf");
        // A file that stops just before a move shows what a viewer would show there.
        let is_move = |at: &usize| [";B[", ";W["].iter().any(|it| text[*at..].starts_with(it));
        let starts = text.match_indices(';').map(|(at, _)| at).filter(is_move).skip(1);
        let games: String = starts.map(|at| format!("{})", &text[..at])).collect();
        folder.write("cuts.sgf", &games);
        for game in (1..=games.matches("(;FF").count()).step_by(5) {
            let shown = stones(&folder, &format!("cuts.sgf --game {game}"));
            assert!(positions.contains(&shown), "{variant}, move {game}: {shown}");
        }
        assert_eq!(Some(&stones(&folder, "out.sgf")), positions.last(), "{variant}");
    }
}

#[test]
fn what_sgf_cannot_hold_is_refused_with_the_reason_and_a_way_out() {
    for (variant, reason) in [("hexagonal", "square lattice"), ("four-colour", "4 colours")] {
        let folder = played(&format!("new {variant}"));
        let run = henka(&folder, "export game.henka --to out.sgf");
        assert_eq!(run.status, 1);
        assert!([reason, ".henka", ".png"].iter().all(|it| run.err.contains(it)), "{}", run.err);
        assert!(!folder.path("out.sgf").exists());
    }
}

#[test]
fn stone_scoring_survives_a_round_trip() {
    let folder = Folder::new();
    folder.write("in.sgf", "(;SZ[5]RU[Stone scoring];B[cc];W[];B[])");
    written(&folder, "export in.sgf", "game.henka");
    assert_eq!(folder.run(&["score", "game.henka", "--json"]).json()["scores"]["black"], 23);
}

#[test]
fn plain_go_survives_a_round_trip_through_a_record() {
    let folder = Folder::new();
    let facts = [
        "SZ[9]",
        "KM[0.5]",
        "HA[2]",
        "RU[Korean]",
        "RE[W+3.5]",
        "PB[秀策 \\]]",
        "BR[4d]",
        "DT[1846-09-11]",
        "GC[two\nlines]",
        "AB[aa][bb]",
    ];
    folder.write("in.sgf", format!("(;{};W[cc];B[];W[dd])", facts.concat()));
    written(&folder, "export in.sgf", "game.henka");
    let text = written(&folder, "export game.henka", "out.sgf");
    assert!(facts.iter().all(|fact| text.contains(fact)), "{text}");
    assert!(text.ends_with("\n;W[cc]\n;B[]\n;W[dd])\n"), "{text}");
    assert_eq!(written(&folder, "export out.sgf", "again.sgf"), text);
}

#[test]
fn a_played_game_is_written_with_its_handicap_rules_and_result() {
    let text =
        sgf("new go size=9 handicap=2 rules=chinese;white pass;black pass;black agree;white agree");
    let facts = ["KM[0.5]", "HA[2]", "RU[Chinese]", "RE[B+78.5]", "AB[cg][gc]PL[W]", "TB["];
    assert!(facts.iter().all(|fact| text.contains(fact)), "{text}");
}

#[test]
fn a_main_line_nested_ten_thousand_deep_replays() {
    let folder = Folder::new();
    folder.write(
        "deep.sgf",
        format!("(;SZ[9]{}(;B[ee]){}", "(;B[](;W[]".repeat(5000), ")".repeat(10_001)),
    );
    let view = henka(&folder, "replay deep.sgf --json").json();
    assert_eq!(
        (&view["moves"], &view["boards"][0]["stones"]["black"]),
        (&json!(10_001), &json!(["E5"]))
    );
}

#[test]
fn a_game_is_chosen_from_a_collection() {
    let folder = Folder::new();
    folder.write("two.sgf", "(;SZ[3];B[aa])(;SZ[3];B[cc])");
    assert_eq!(stones(&folder, "two.sgf")["black"], json!(["A3"]));
    assert_eq!(stones(&folder, "two.sgf --game 2")["black"], json!(["C1"]));
    assert!(henka(&folder, "replay two.sgf").err.contains("--game"));
    assert!(henka(&folder, "replay two.sgf --game 3").err.contains("the file has 2 games"));
}

#[test]
fn a_picture_is_in_the_format_of_its_ending_and_overwrites_nothing_unasked() {
    let folder = played("new go size=3;black play B2");
    for (to, start) in [("a.svg", "<svg"), ("a.PNG", "PNG"), ("a.pdf", "%PDF")] {
        let text = written(&folder, "export game.henka", to);
        assert!(text.chars().take(60).collect::<String>().contains(start), "{to}");
    }
    assert!(henka(&folder, "export game.henka --to a.svg").err.contains("--force"));
    assert!(
        henka(&folder, "export game.henka --to a.gif").err.contains(".sgf, .henka, .txt, .svg")
    );
}

#[test]
fn a_picture_at_a_move_is_that_of_the_game_stopped_there() {
    let short = played("new go size=3;black play B2");
    let long = played("new go size=3;black play B2;white play A1");
    let picture = |folder, flags| written(folder, &format!("export game.henka{flags}"), "a.svg");
    assert_eq!(picture(&long, " --move 1"), picture(&short, ""));
    assert_ne!(picture(&long, " --numbers"), picture(&long, " --numbers 2"));
    assert_eq!(picture(&long, " --numbers 3"), picture(&long, ""));
}

#[test]
fn a_board_is_tiled_a_handout_is_one_page_and_cards_are_nine_to_a_page() {
    let folder = Folder::new();
    folder.write("deck.txt", "card: Two\ntext: Lay two.\ncount: 10\nshape: XX\n");
    let pages = |command| written(&folder, command, "a.pdf").matches("/MediaBox").count();
    assert_eq!(pages("board go --set size=5"), 1);
    assert_eq!(pages("board go --set size=9 --paper letter"), 2);
    assert_eq!(pages("show atom+toroidal"), 1);
    assert_eq!(pages("show jokergo --set deck=deck.txt --cards"), 2);
    assert!(henka(&folder, "show atom --cards --to b.pdf").err.contains("no deck"));
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_replaced_whole_stays_as_it_was() {
    let folder = played("new go size=3;black play B2");
    let record = folder.read("game.henka");
    // The limit on a file's size stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" export game.henka --to game.henka --force";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_henka")]).current_dir(folder.path(""));
    assert_eq!(shell.output().unwrap().status.code(), Some(1));
    assert_eq!(folder.read("game.henka"), record);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}
