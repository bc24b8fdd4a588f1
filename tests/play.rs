//! `henka play` through pipes: the dialogue, the record, bots and secrets.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;

use crate::harness::{Folder, Run};

fn play(folder: &Folder, args: &str, input: &str) -> Run {
    let args: Vec<&str> = ["play"].into_iter().chain(args.split(' ')).collect();
    folder.run_with_input(&args, input)
}

/// What a game prints, where nothing goes wrong.
fn dialogue(args: &str, input: &str) -> String {
    let run = play(&Folder::new(), args, input);
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{}", run.out);
    run.out
}

fn actions(folder: &Folder, name: &str) -> Vec<String> {
    let record = folder.read(name);
    let lines = record.split_once("# actions\n").unwrap().1.lines();
    lines.filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
}

fn files(folder: &Folder) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A game that has dealt with these lines, and is waiting for more.
fn running(folder: &Folder, args: &[&str], input: &str) -> Child {
    let mut child = folder.command(args).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{input}# ready").unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("# ready")));
    child
}

#[track_caller]
fn assert_says(out: &str, phrases: &[&str]) {
    let mut rest = out;
    for phrase in phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in\n{out}")).1;
    }
}

#[test]
fn a_move_is_a_point_a_verb_or_a_whole_line() {
    let folder = Folder::new();
    let run = play(
        &folder,
        "go --set size=5",
        "\u{feff}d4\r\n\n# a note\nPLAY c3\nblack play B2\nwhite a1",
    );
    let played = ["black play D4", "white play C3", "black play B2", "white play A1"];
    assert_eq!(actions(&folder, "go-1.henka"), played);
    assert_says(&run.out, &["go-1.henka", "(X)", "Black plays D4", "henka play go-1.henka"]);
    assert!(run.out.is_ascii() && !run.out.contains('\x1b'), "{}", run.out);
}

#[test]
fn a_refusal_says_why_and_the_game_goes_on() {
    let input = "a2\na2\nblack c3\nz9\nundoo\nc3\nb1\na1\nquit\nd4\n";
    let out = dialogue("go --set size=5", input);
    assert_says(
        &out,
        &["A2 is occupied", "not black's turn", "z9", "did you mean `undo`", "suicide"],
    );
    assert!(!out.contains("plays D4"));
}

#[test]
fn help_lists_what_can_be_done_in_a_few_lines() {
    let out = dialogue("go", "help\n");
    assert_says(&out, &["play POINT", "any empty point", "pass", "resign", "undo", "quit"]);
    assert!(!out.contains("K10") && !out.contains("agree"), "{out}");
    assert_says(&dialogue("bidding-komi --set size=9", "help\n"), &["0 to 81 in steps of 0.5"]);
}

#[test]
fn a_game_with_no_action_leaves_no_file() {
    let folder = Folder::new();
    for (args, input) in
        [("go", ""), ("go --record mine.henka", "help\nz99\n"), ("go", "d4\nundo\n")]
    {
        assert_eq!(play(&folder, args, input).status, 0);
    }
    play(&folder, "go --no-record", "d4\n");
    assert_eq!(files(&folder), [""; 0]);
}

#[test]
fn no_file_is_overwritten_unasked() {
    let folder = Folder::new();
    folder.write("go-1.henka", "precious");
    play(&folder, "go", "d4\nsave go-1.henka\n");
    let run = play(&folder, "go --record go-1.henka", "e5\n");
    assert!(run.status == 1 && run.err.contains("exists already"), "{run:?}");
    assert_eq!(folder.read("go-1.henka"), "precious");
    assert_eq!(actions(&folder, "go-2.henka"), ["black play D4"]);
    play(&folder, "go --record go-1.henka --force", "e5\n");
    assert_eq!(actions(&folder, "go-1.henka"), ["black play E5"]);
}

#[test]
fn a_killed_game_resumes_and_a_running_one_is_left_alone() {
    let folder = Folder::new();
    let args = ["play", "go", "--record", "g.henka"];
    let mut first = running(&folder, &args, "d4\ne5\nundo\nf6\n");
    let second = play(&folder, "g.henka", "a1\n");
    assert!(second.status == 1 && second.err.contains("another process"), "{second:?}");
    first.kill().unwrap();
    first.wait().unwrap();
    play(&folder, "g.henka", "g7\n");
    assert_eq!(actions(&folder, "g.henka"), ["black play D4", "white play F6", "black play G7"]);
    assert_eq!(files(&folder), ["g.henka"]);
}

#[test]
fn a_record_cut_off_in_mid_line_goes_on_from_its_last_whole_action() {
    let folder = Folder::new();
    play(&folder, "go --record g.henka", "d4\nd16\n");
    folder.write("g.henka", folder.read("g.henka").strip_suffix("6\n").unwrap());
    assert!(play(&folder, "g.henka", "q16\n").err.contains("cut off"));
    assert_eq!(actions(&folder, "g.henka"), ["black play D4", "white play Q16"]);
}

#[test]
fn an_sgf_file_or_an_earlier_move_goes_on_in_a_new_record() {
    let (folder, sgf) = (Folder::new(), "(;SZ[9]PB[Shusaku];B[aa];W[bb])");
    folder.write("old.sgf", sgf);
    play(&folder, "old.sgf", "e5\n");
    play(&folder, "old-1.henka --move 1 --record other.henka", "c3\n");
    assert_eq!(folder.read("old.sgf"), sgf);
    assert_eq!(
        actions(&folder, "old-1.henka"),
        ["black play A9", "white play B8", "black play E5"]
    );
    assert_eq!(actions(&folder, "other.henka"), ["black play A9", "white play C3"]);
    assert!(folder.read("other.henka").contains("# info PB Shusaku"));
}

#[test]
fn a_place_that_cannot_be_written_loses_nothing() {
    let folder = Folder::new();
    let run = play(&folder, "go --record nowhere/g.henka", "d4\n");
    assert!(run.status == 1 && run.err.contains("no such folder"), "{run:?}");

    folder.write("stick/note", "");
    let mut game = running(&folder, &["play", "go", "--record", "stick/g.henka"], "d4\n");
    std::fs::remove_dir_all(folder.path("stick")).unwrap();
    game.stdin.take().unwrap().write_all(b"e5\n").unwrap();
    let err = String::from_utf8(game.wait_with_output().unwrap().stderr).unwrap();
    assert_says(&err, &["cannot write stick/g.henka", "now saved in go-1.henka"]);
    assert_eq!(actions(&folder, "go-1.henka"), ["black play D4", "white play E5"]);
}

#[test]
fn undo_against_a_bot_goes_back_to_the_persons_turn() {
    let folder = Folder::new();
    play(&folder, "go --seat black=random", "undo\npass\nundo\nresign\n");
    let played = actions(&folder, "go-1.henka");
    assert!(played[0].starts_with("black play") && played[1..] == ["white resign"], "{played:?}");
}

#[test]
fn bots_play_a_hidden_game_to_its_end() {
    let args = "phantom --set size=4 --set seed=1 --seat black=random --seat white=random";
    assert_says(&dialogue(args, ""), &["is illegal", "Play has ended", "Saved in phantom-1.henka"]);
}

#[test]
fn a_bot_that_fails_is_reported_and_the_game_kept() {
    let folder = Folder::new();
    folder.write("bad.rhai", "fn after_move(game) { if game.moves > 1 { throw \"oops\"; } }");
    let run = play(&folder, "bad.rhai --seat white=random", "d4\nseat white human\nresign\n");
    assert_says(&run.err, &["white's bot has stopped", "oops"]);
    assert_eq!(actions(&folder, "bad-1.henka"), ["black play D4", "white resign"]);
}

#[test]
fn no_command_shows_a_seat_more_than_its_view() {
    let prying = "help\nview\nview black\nview referee\nview spectator\nactions\nactions black\n\
                  record\nlog\nrules\nwhy d4\nwhy e5\nsuggest random\nsuggest black random\n\
                  black a1\nreferee clear d4\nseat black random\nreload\nb2\n";
    let [one, other] = ["d4", "e5"].map(|secret| {
        let out = dialogue("phantom --set seed=1", &format!("{secret}\n{prying}"));
        out.split("-- Pass the terminal to ").nth(1).unwrap().to_owned()
    });
    assert!(one.starts_with("white") && one.contains("White plays B2"), "{one}");
    assert_eq!(one, other);
}

#[test]
fn a_sealed_choice_is_not_shown_before_all_are_in() {
    let [one, other] = ["7", "bid 12.5"].map(|bid| {
        dialogue(
            "bidding-komi --set size=9",
            &format!("{bid}\nlog\nview a\nrecord\nwhy bid 9\nundo\n"),
        )
    });
    assert_eq!(one, other);
    assert_says(&dialogue("bidding-komi", "b bid 5\n7\n"), &["a takes Black and gives 7 komi"]);
}

#[test]
fn the_referee_is_told_what_to_read_out_and_to_whom() {
    let out = dialogue("phantom-rengo --referee", "d4\ne5\nd4\n");
    assert_says(&out, &["black2> d4", "Seen by black1 and white1", "The true position"]);
    assert_says(&out, &["black2> d4", "Tell only black2 and white2: ", "D4", "Read out: "]);
    assert!(
        out.lines().all(|line| !(line.starts_with("Read out") && line.contains("D4"))),
        "{out}"
    );
}

#[test]
fn several_seats_to_act_take_the_prompt_in_turn() {
    let folder = Folder::new();
    let run = play(&folder, "bughouse", "a2\ne5\nwhite2 e4\na1\nb1\nblack2\nf5\n");
    let played = ["black1 play A2", "black2 play E5", "white2 play E4", "white1 play A1"];
    assert_eq!(actions(&folder, "bughouse-1.henka")[..4], played);
    assert_says(&run.out, &["black1> b1", "Board 1", "Board 2", "white2's hand:   X"]);
}

#[test]
fn a_decree_is_announced_and_listed_until_it_expires() {
    let out = dialogue("jokergo --set size=5", "d4\ndecree atom for=2\nc3\nb2\n");
    let stages = ["Atom go (2 moves left). ", "*** Decreed for 2 moves: Atom go", "(1 move left)"];
    assert_says(&out, &stages);
    assert_says(&out, &["black> b2", "*** No longer in force: Atom go"]);
}

#[test]
fn one_word_accepts_the_proposed_dead_stones() {
    let args = "go --set size=7 --set komi=0.5 --set black=D1,D2,D3,D4,D5,D6,D7 \
                --set white=E1,E2,E3,E4,E5,E6,E7,A1";
    let out = dialogue(args, "pass\npass\naccept\naccept\n");
    // Black has four columns of seven, and White three and the komi.
    let result = "Black wins by 6.5 (black 28, white 21.5)";
    assert_says(&out, &["As marked: White wins", "Proposed as dead: A1", result, "accept"]);
    assert_says(&out, &["White agrees", result, "Saved in"]);
}

const BARS_A1: &str = "fn permit(game) {\n    game.forbid(\"A1\", \"it is wet\");\n}\n";

#[test]
fn why_names_the_rule_that_bars_a_point() {
    let folder = Folder::new();
    folder.write("wet.rhai", BARS_A1);
    let run = play(&folder, "wet.rhai", "why a1\nwhy b1\n");
    assert_says(&run.out, &["`wet` bars A1: it is wet", "wet.rhai:2", "Nothing bars `play B1`"]);
    assert_eq!(files(&folder), ["wet.rhai"]);
}

#[test]
fn a_reload_replays_the_game_under_the_new_script_and_loses_nothing() {
    let reloaded = |script: &str, input: &str| {
        let folder = Folder::new();
        folder.write("wet.rhai", BARS_A1);
        let mut game = running(&folder, &["play", "wet.rhai"], "b1\nc1\n");
        folder.write("wet.rhai", script);
        game.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        (folder, String::from_utf8(game.wait_with_output().unwrap().stdout).unwrap())
    };
    let (folder, _) = reloaded(&BARS_A1.replace("A1", "D1"), "reload\na1\n");
    assert_eq!(actions(&folder, "wet-1.henka")[2], "black play A1");
    assert_eq!(folder.run(&["replay", "wet-1.henka"]).status, 0);

    let (folder, out) = reloaded(&BARS_A1.replace("A1", "C1"), "reload\nreload anyway\na1\n");
    assert_says(&out, &["`white play C1`, no longer holds", "as it was"]);
    assert_eq!(actions(&folder, "wet-1.henka"), ["black play B1", "white play C1"]);
    assert_eq!(actions(&folder, "wet-2.henka"), ["black play B1", "white play A1"]);

    assert_says(&reloaded("fn permit(", "reload\nd1\n").1, &["wet.rhai", "Black plays D1"]);
}

#[test]
fn what_a_script_prints_reaches_its_author_and_no_other_seat() {
    let folder = Folder::new();
    folder.write("loud.rhai", "fn after_move(game) { print(`\x1b[2Jsaw ${game.played}`); }");
    let out = |args| play(&folder, args, "d4\ne5\n").out;
    assert!(out("loud.rhai").contains("saw") && !out("loud.rhai").contains('\x1b'));
    assert!(out("phantom+loud.rhai --referee").contains("saw"));
    assert!(!out("phantom+loud.rhai").contains("saw"));
}

#[test]
fn a_game_saved_as_a_scenario_passes_as_a_test() {
    let folder = Folder::new();
    let run = play(&folder, "atom --set size=5", "a2\na1\nscenario blast\nb1\nscenario blast\n");
    assert_says(&run.out, &["Saved as blast.scenario", "exists already"]);
    assert_says(&folder.read("blast.scenario"), &["black play A2", "white play A1"]);
    assert_eq!(folder.run(&["test", "blast.scenario"]).status, 0);
}

#[test]
fn why_tells_a_seat_what_it_knows_and_the_referee_the_truth() {
    let folder = Folder::new();
    folder.write("wet.rhai", BARS_A1);
    let out = |args| play(&folder, args, "d4\nwhy a1\nwhy d4\n").out;
    assert_says(
        &out("phantom+wet.rhai"),
        &["it is wet", "Nothing on white's board bars `play D4`"],
    );
    assert_says(&out("phantom+wet.rhai --referee"), &["it is wet", "D4 is occupied"]);
}

#[test]
fn a_programme_calls_by_its_clock_and_an_undo_takes_back_a_persons_move() {
    let folder = Folder::new();
    let args = "jokergo --set programme=club-hour";
    let run = play(&folder, args, "clock pause\nd4\nclock 5:00\nundo\n");
    assert_says(&run.out, &["paused, at 5:00", "*** Decreed: Twin-move", "back: black play D4."]);
    assert_eq!(actions(&folder, "jokergo-1.henka").last().unwrap(), "caller decree twin-move");
}

#[test]
fn no_seat_misses_a_decree_that_was_made_behind_the_screen() {
    let out = dialogue("jokergo", "d4\ne5\ndecree phantom\ndecree atom\nrepeal phantom\n");
    assert_says(&out, &["> repeal phantom", "*** Decreed: Atom go", "*** Repealed: Phantom"]);
}
