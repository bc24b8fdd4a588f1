//! `henka gtp`, against the GTP 2 specification.

use crate::harness::Folder;

/// The responses to commands that are parted by semicolons.
fn talk(folder: &Folder, args: &str, commands: &str) -> Vec<String> {
    let args = format!("gtp --bot random {args}");
    let args: Vec<_> = args.split_whitespace().collect();
    let run = folder.run_with_input(&args, commands.replace(';', "\n"));
    assert_eq!(run.status, 0, "{}", run.err);
    run.out.split_terminator("\n\n").map(|it| it.trim_end().to_owned()).collect()
}

/// Each line is a command, and after `->` its response if that is more than a bare `=`.
fn expect_in(folder: &Folder, args: &str, script: &str) {
    let steps = script.split(';').map(|it| it.split_once(" -> ").unwrap_or((it, "=")));
    let (commands, wanted): (Vec<_>, Vec<_>) = steps.unzip();
    let got = talk(folder, args, &commands.join(";"));
    assert_eq!(got.len(), wanted.len());
    for ((command, wanted), got) in commands.iter().zip(wanted).zip(got) {
        assert_eq!(got, wanted, "{command}");
    }
}

fn expect(args: &str, script: &str) {
    expect_in(&Folder::new(), args, script);
}

#[test]
fn input_is_preprocessed_and_ids_come_back() {
    let input = "# hello;;  \t ;7\tproto\x01col_version # why\r;8 NAME;9;quit;name";
    let wanted = ["=7 2", "?8 unknown command", "?9 unknown command", "="];
    assert_eq!(talk(&Folder::new(), "", input), wanted);
    let long = format!("1 name {};name", "x".repeat(100_000));
    assert!(
        matches!(&talk(&Folder::new(), "", &long)[..], [a, b] if a.starts_with("?1 ") && b == "= Henka")
    );
}

#[test]
fn every_listed_command_is_known_and_no_response_holds_an_empty_line() {
    let folder = Folder::new();
    let listed = talk(&folder, "", "list_commands").remove(0);
    let names: Vec<_> = listed[2..].lines().filter(|name| *name != "quit").collect();
    let asked: Vec<_> = names.iter().map(|name| format!("known_command {name};{name}")).collect();
    let responses = talk(&folder, "", &asked.join(";"));
    assert_eq!(responses.len(), names.len() * 2);
    assert!(responses.chunks(2).all(|it| it[0] == "= true" && it[1] != "? unknown command"));
    expect("", "known_command nothing -> = false");
}

#[test]
fn failures_have_the_standard_messages() {
    expect(
        "",
        "boardsize 26 -> ? unacceptable size;boardsize 0 -> ? unacceptable size;\
         boardsize -9 -> ? syntax error;boardsize 9;komi nan -> ? syntax error;\
         undo -> ? cannot undo;play red A1 -> ? syntax error;play b I1 -> ? syntax error;\
         play b K1 -> ? illegal move;play B a1;play WHITE A1 -> ? illegal move;\
         loadsgf none.sgf -> ? cannot load file;final_status_list odd -> ? syntax error;\
         time_settings 1 2 -> ? syntax error;time_settings 300 30 5;time_left w 20 3",
    );
}

#[test]
fn a_colour_may_move_twice_and_a_failed_move_changes_nothing() {
    expect(
        "--set size=3",
        "play w A2;play w B1;play w B1 -> ? illegal move;gogui-rules_side_to_move -> = black;\
         play b A1 -> ? illegal move;undo;gogui-rules_board -> = ...\nO..\n...;\
         undo;gogui-rules_side_to_move -> = black;undo -> ? cannot undo",
    );
}

#[test]
fn ko_binds_a_move_out_of_turn_and_outlasts_a_change_of_komi() {
    expect(
        "--set size=4",
        "play b A2;play b B1;play w B2;play w C1;play w A1;komi 3;play b B1 -> ? illegal move;\
         gogui-rules_captured_count -> = 0 1;undo;gogui-rules_captured_count -> = 0 0",
    );
}

#[test]
fn play_goes_on_after_two_passes_and_any_komi_counts() {
    expect(
        "--set size=3 --set rules=tromp-taylor",
        "play b B2;play w pass;play b pass;gogui-rules_legal_moves;final_score -> = B+1.5;\
         komi 9;final_score -> = 0;komi 9.25;final_score -> = W+0.25;komi -20000;\
         final_score -> = B+20009;komi 0;play w A1;final_score -> = 0",
    );
}

#[test]
fn handicaps_follow_section_4_1() {
    expect(
        "",
        "fixed_handicap 1 -> ? invalid number of stones;fixed_handicap 3 -> = D4 D16 Q16;\
         undo -> ? cannot undo;fixed_handicap 2 -> ? board not empty;\
         gogui-rules_side_to_move -> = white;boardsize 8;\
         fixed_handicap 5 -> ? invalid number of stones;\
         set_free_handicap A1 -> ? bad vertex list;set_free_handicap A1 B1 a1 -> ? bad vertex list;\
         set_free_handicap A1 B1 pass -> ? bad vertex list;set_free_handicap A1 B1;\
         clear_board;place_free_handicap 64 -> ? invalid number of stones",
    );
    let placed = talk(&Folder::new(), "", "place_free_handicap 17").remove(0);
    assert_eq!(placed.split(' ').skip(1).collect::<std::collections::BTreeSet<_>>().len(), 17);
    expect(
        "--set size=9 --set rules=chinese",
        "komi 0;set_free_handicap C3 G7 E5;final_score -> = B+78",
    );
}

#[test]
fn loadsgf_stops_before_the_move_and_keeps_the_history() {
    let folder = Folder::new();
    folder.write("a.sgf", "(;SZ[3]KM[2]AB[aa];W[bb];B[cc];W[ac])");
    expect_in(
        &folder,
        "",
        "loadsgf a.sgf 3;gogui-rules_board -> = X..\n.O.\n..X;undo;undo;undo -> ? cannot undo;\
         loadsgf a.sgf 1;gogui-rules_side_to_move -> = white;final_score -> = B+7;\
         loadsgf a.sgf 99;gogui-rules_board -> = X..\n.O.\nO.X",
    );
}

#[test]
fn dead_stones_are_listed_a_chain_to_a_line() {
    let walls = crate::score::WALLS.split_whitespace().map(|it| format!("--set {it} "));
    expect(&walls.collect::<String>(), "final_status_list dead -> = A4;final_score -> = W+14.5");
    expect("--set size=3", "play b A1;play b B1;play b C3;final_status_list alive -> = A1 B1\nC3");
}

#[test]
fn genmove_plays_and_reg_genmove_does_not() {
    let commands = "reg_genmove w;undo;genmove w;final_status_list alive";
    for variant in ["go", "dagger", "phantom", "rengo"] {
        let said = talk(&Folder::new(), &format!("{variant} --set size=5"), commands);
        assert_eq!(
            [&said[0], &said[1], &said[3]],
            [&said[2], "? cannot undo", &said[2]],
            "{variant}"
        );
    }
}

#[test]
fn gogui_s_board_follows_the_variant() {
    expect(
        "atom --set size=3 --set white=A1",
        "gogui-rules_board_size -> = 3;play b B1;play w C3;play b A2;\
         gogui-rules_board -> = ..O\n...\n...",
    );
    expect(
        "capture --set size=2",
        "play b A1;gogui-rules_legal_moves -> = B1 A2 B2;play w A2;play w B1;\
         gogui-rules_legal_moves;final_score -> = W+;play b B2 -> ? illegal move;genmove b -> = resign",
    );
    expect("tibetan", "boardsize 19 -> ? unacceptable size;boardsize 17");
}

#[test]
fn a_variant_that_gtp_cannot_express_is_refused_at_the_start() {
    for variant in ["hexagonal", "four-colour", "bughouse", "bidding", "no-go", "simultaneous"] {
        let run = Folder::new().run(&["gtp", variant]);
        assert!(run.status == 1 && run.err.contains("GTP cannot express"), "{variant}: {run:?}");
    }
}

#[test]
fn with_no_time_left_the_search_is_cut_to_its_least() {
    let with = |bot, clock| {
        let args = ["gtp", "--set", "size=5", "--set", "seed=1", "--bot", bot];
        Folder::new().run_with_input(&args, format!("{clock}\ngenmove b\ngenmove b\n")).out
    };
    assert_eq!(with("mcts:20000", "time_left b 0 1"), with("mcts:32", "time_settings 0 1 0"));
}

#[test]
fn stones_in_seki_are_neither_alive_nor_dead() {
    let black = "black=B4,D4,A3,B3,C3,D3,E2,F2,G2,H2,E1,G1,H1";
    let white = "white=E4,G4,E3,F3,G3,H3,J3,J2,J1,A2,B2,C2,D2,B1,C1";
    expect(
        &format!("--set size=9x4 --set {black} --set {white}"),
        "final_status_list seki -> = B1 C1 A2 B2 C2 D2\nE1 G1 H1 E2 F2 G2 H2;\
         final_status_list alive -> = J1 J2 E3 F3 G3 H3 J3 E4 G4\nA3 B3 C3 D3 B4 D4;\
         final_status_list dead",
    );
}

#[test]
fn gogui_is_shown_gaps_and_a_board_that_is_not_square() {
    expect("holed --set size=3 --set hole=1", "play b A1;gogui-rules_board -> = ...\n.?.\nX..");
    expect(
        "",
        "rectangular_boardsize 3 2;gogui-rules_board_size -> = 3 2;boardsize 3;\
         gogui-rules_board -> = ...\n...;boardsize 2;gogui-rules_board_size -> = 2",
    );
}

#[test]
fn gogui_is_offered_rules_only_for_what_is_not_plain_go() {
    let is_offered = |args| talk(&Folder::new(), args, "list_commands")[0].contains("gogui-rules");
    assert!(!is_offered("") && !is_offered("--set size=9 --set rules=japanese"));
    assert!(is_offered("atom") && is_offered("--set size=9x7"));
    expect("", "known_command gogui-rules_board_size -> = false;gogui-rules_board_size -> = 19");
}

#[test]
fn kgs_time_settings_takes_each_of_its_four_systems() {
    expect(
        "",
        "kgs-time_settings none;kgs-time_settings absolute 600;kgs-time_settings canadian 0 300 25;\
         kgs-time_settings byoyomi 300 30.5 5;kgs-time_settings byoyomi 300 -> ? syntax error;\
         kgs-time_settings absolute -1 -> ? syntax error;kgs-time_settings hourglass 9 -> ? syntax error",
    );
}

/// The candidates in the last report of a response to `lz-analyze`, each as its words.
fn candidates(response: &str) -> Vec<Vec<&str>> {
    let entries = response.lines().last().unwrap().split("info ").skip(1);
    entries.map(|entry| entry.split_whitespace().collect()).collect()
}

#[test]
fn an_analysis_follows_the_variant_and_ends_with_the_next_command() {
    let commands = "play w A1;play b B1;7 lz-analyze b 10;8 gogui-rules_side_to_move";
    let responses = talk(&Folder::new(), "capture --set size=3 --set seed=1", commands);
    assert!(responses[2].starts_with("=7\ninfo move A2 visits "), "{}", responses[2]);
    let best = &candidates(&responses[2])[0];
    assert!(best[4] == "winrate" && best[5].parse::<u32>().unwrap() > 7000, "{best:?}");
    assert_eq!(best[8..], ["order", "0", "pv", "A2"]);
    assert_eq!(responses[3], "=8 white");
}

#[test]
fn an_analysis_keeps_to_the_moves_that_it_is_allowed() {
    let commands = "lz-analyze interval 5 allow b A1,C3,B2 1 avoid b B2 1;lz-analyze maxmoves 1;\
        lz-analyze sideways";
    let responses = talk(&Folder::new(), "--set size=3", commands);
    let first_moves: Vec<_> = candidates(&responses[0]).iter().map(|words| words[1]).collect();
    assert!(!first_moves.is_empty() && first_moves.iter().all(|it| ["A1", "C3"].contains(it)));
    assert_eq!((candidates(&responses[1]).len(), &*responses[2]), (1, "? syntax error"));
}
