//! `gtp:COMMAND` as a bot, against mock engines and against GNU Go.
#![cfg(unix)]

use serde_json::Value;

use crate::harness::Folder;

const GNU_GO: &str = "/usr/games/gnugo";
const SUGGEST: &str = "suggest black gtp:sh mock.sh seed=1";

/// A folder with an engine that logs every command, and does this when asked for a move.
fn mock(genmove: &str) -> Folder {
    mock_with("", genmove)
}

/// The same for an engine that lists these commands.
fn mock_with(commands: &str, genmove: &str) -> Folder {
    let folder = Folder::new();
    let listing = format!(r"list_commands) printf '= %s\n\n' '{commands}'");
    let answer =
        format!(r"case $line in *genmove*) {genmove};; {listing};; *) printf '= \r\n\r\n';; esac");
    let script = format!("echo A banner\nwhile read line; do echo $line >>log; {answer}; done\n");
    folder.write("mock.sh", script);
    folder
}

fn answering(vertex: &str) -> Folder {
    mock(&format!(r"printf '= {vertex}\n\n'"))
}

fn replies(folder: &Folder, lines: &str) -> Vec<Value> {
    folder.write("input", lines.replace(';', "\n"));
    let mut command = folder.command(&["referee"]);
    command.stdin(std::fs::File::open(folder.path("input")).unwrap());
    let patience = if lines.contains("# hangs") { "0.5" } else { "60" };
    let output = command.env("HENKA_GTP_SECONDS", patience).output().unwrap().stdout;
    String::from_utf8(output).unwrap().lines().map(|it| serde_json::from_str(it).unwrap()).collect()
}

/// What the engine is told between `komi` and `genmove`.
fn told(game: &str) -> String {
    let folder = answering("e5");
    assert_eq!(replies(&folder, &format!("{game};{SUGGEST}")).pop().unwrap()["action"], "play E5");
    let log = folder.read("log");
    log.lines().skip(4).take_while(|it| !it.starts_with("genmove")).collect::<Vec<_>>().join(";")
}

#[test]
fn plain_go_is_told_move_by_move_so_that_the_engine_knows_the_ko() {
    assert_eq!(
        told("new go size=5 black=A2 white=B2,C1;black play B1;white play A1"),
        "play white C1;play black A2;play white B2;play black B1;play white A1"
    );
}

#[test]
fn what_plain_go_would_not_do_is_told_as_a_position() {
    let game = "new atom size=5 white=A1,D4 black=B1;black play A2;white play C3";
    assert_eq!(told(game), "play white D4;play white C3");
}

/// All that an engine with these commands is told by `henka gtp`, but for the board and the komi.
fn told_with(known: &str, options: &str, commands: &str) -> String {
    let folder = mock_with(known, r"printf '= E5\n\n'");
    let mut args = vec!["gtp", "--bot", "gtp:sh mock.sh", "--set", "size=9"];
    args.extend(options.split_whitespace().flat_map(|option| ["--set", option]));
    folder.run_with_input(&args, commands.replace(';', "\n"));
    let usual = ["list_commands", "boardsize 9", "clear_board", "komi", "quit"];
    let log = folder.read("log");
    let lines = log.lines().filter(|line| !usual.iter().any(|it| line.starts_with(it)));
    lines.collect::<Vec<_>>().join(";")
}

#[test]
fn stones_are_set_up_by_the_best_command_that_the_engine_has() {
    let cases = [
        ("fixed_handicap set_free_handicap", "handicap=2", "set_free_handicap C3 G7"),
        ("fixed_handicap", "handicap=2", "fixed_handicap 2"),
        ("fixed_handicap", "black=A1,B2", "play black A1;play black B2"),
        ("set_free_handicap set_position", "black=A1 white=B2", "set_position black A1 white B2"),
    ];
    for (known, options, told) in cases {
        assert_eq!(told_with(known, options, "genmove w"), format!("{told};genmove white"));
    }
}

#[test]
fn an_engine_is_told_the_rules() {
    assert_eq!(
        told_with("kgs-rules kata-set-rules", "rules=japanese", "genmove b"),
        concat!(
            r#"kata-set-rules {"ko":"SIMPLE","scoring":"TERRITORY","tax":"SEKI","suicide":false,"#,
            r#""whiteHandicapBonus":"0","friendlyPassOk":true,"hasButton":false};genmove black"#
        )
    );
    assert_eq!(told_with("kgs-rules", "rules=aga", "genmove b"), "kgs-rules aga;genmove black");
}

#[test]
fn an_engine_is_told_the_time_control_once_and_its_time_before_each_move() {
    let commands = "kgs-time_settings byoyomi 0 30 5;time_left b 1 4;genmove b;\
        time_left w 1 2;genmove w";
    assert_eq!(
        told_with("time_settings kgs-time_settings time_left", "", commands),
        "kgs-time_settings byoyomi 0 30 5;time_left black 1 4;genmove black;\
         time_left white 1 2;genmove white"
    );
}

#[test]
fn an_engine_is_asked_to_capture_dead_stones_where_nobody_will_mark_them() {
    let folder = mock_with("kgs-genmove_cleanup", r"printf '= E5\n\n'");
    replies(&folder, &format!("new go ending=as-is;{SUGGEST}"));
    assert!(folder.read("log").contains("kgs-genmove_cleanup black"));
}

#[test]
fn an_engine_gets_only_its_seat_s_view() {
    assert_eq!(told("new phantom;black play A1;white play C3"), "play black A1");
}

#[test]
fn an_engine_that_fails_is_reported_and_the_game_is_kept() {
    let faults = [
        (
            "echo out of memory >&2; exit 1",
            "stopped before it answered `genmove black`: out of memory",
        ),
        ("read never", "did not answer"),
        ("exec yes", "in GTP"),
        (r"printf '? no idea\n\n'", "refused `genmove black`: no idea"),
        (r"printf '= A1\n\n'", "`A1`, which is an illegal move"),
        (r"printf '= banana\n\n'", "illegal move"),
    ];
    for (genmove, report) in faults {
        let note = if genmove == "read never" { "# hangs" } else { "" };
        let lines = format!("{note};new go size=5 white=A1;view black;{SUGGEST};view black");
        let [_, before, reply, after] = &replies(&mock(genmove), &lines)[..] else { panic!() };
        assert!(reply["message"].as_str().unwrap().contains(report), "{genmove}: {reply}");
        assert_eq!((&reply["reason"], before), (&"engine-error".into(), after));
    }
}

#[test]
fn no_shell_sees_the_command() {
    let folder = answering("pass");
    let lines = r#"new go;suggest black "gtp:sh mock.sh > out";suggest black gtp:no-such-engine"#;
    let replies = replies(&folder, lines);
    assert_eq!(replies[1]["action"], "pass");
    assert!(!folder.path("out").exists());
    assert!(replies[2]["message"].as_str().unwrap().contains("there is no such program"));
}

#[test]
fn a_game_that_gtp_cannot_describe_is_refused_before_the_engine_starts() {
    for variant in ["toroidal", "holed", "hexagonal", "go size=9x7", "four-colour", "bidding"] {
        let folder = answering("pass");
        let reply = replies(&folder, &format!("new {variant};{SUGGEST}")).remove(1);
        assert!(reply["message"].as_str().unwrap().contains("cannot play here"), "{reply}");
        assert!(!folder.path("log").exists());
    }
}

#[test]
fn an_engine_that_stays_seated_is_told_only_what_is_new() {
    let folder = answering("B2");
    let commands = "boardsize 5\ngenmove b\nplay w A1\ngenmove b\n";
    folder.run_with_input(&["gtp", "--bot", "gtp:sh mock.sh"], commands);
    let log = "list_commands\nboardsize 5\nclear_board\nkomi 7.5\ngenmove black\nplay white A1\ngenmove black\n";
    assert!(folder.read("log").starts_with(log), "{}", folder.read("log"));
}

#[test]
#[ignore = "needs GNU Go; .ci/run installs it and runs this"]
fn gnu_go_beats_the_random_bot_and_marks_the_dead_stones() {
    let folder = Folder::new();
    let mut referee = folder.referee();
    referee.ok("new go size=7 ko=simple seed=1");
    let engine = format!(r#""gtp:{GNU_GO} --mode gtp --level 1 --seed 1""#);
    let result = loop {
        let mut view = referee.ok("view referee");
        let Some(seat) = view["to_act"][0].as_str() else { break view["result"].take() };
        let bot = if seat == "black" { &engine } else { "random" };
        let action = referee.ok(&format!("suggest {seat} {bot}"))["action"].take();
        referee.ok(&format!("{seat} {}", action.as_str().unwrap()));
    };
    assert_eq!(result["winners"][0], "black");
}

#[test]
#[ignore = "needs GNU Go; .ci/run installs it and runs this"]
fn gnu_go_and_henka_agree_on_handicaps_moves_and_an_exported_file() {
    let folder = Folder::new();
    let ask = |mut engine: std::process::Command, commands: &str| -> Vec<Vec<String>> {
        folder.write("input", commands);
        engine
            .current_dir(folder.path("."))
            .stdin(std::fs::File::open(folder.path("input")).unwrap());
        let output = String::from_utf8(engine.output().unwrap().stdout).unwrap();
        let words = |response: &str| {
            let mut words: Vec<_> = response.split_whitespace().map(str::to_uppercase).collect();
            words.sort();
            words
        };
        output.split_terminator("\n\n").map(words).collect()
    };
    let gnu_go = || {
        let mut command = std::process::Command::new(GNU_GO);
        command.args(["--mode", "gtp"]);
        command
    };
    let henka =
        || folder.command(&["gtp", "--bot", "random", "--set", "ko=simple", "--set", "seed=1"]);
    // On 12x12 GNU Go uses the fourth line, and the specification the third.
    let handicaps = (7..=19).filter(|size| *size != 12).flat_map(|size| {
        (2..=9)
            .map(move |stones| format!("boardsize {size}\nclear_board\nfixed_handicap {stones}\n"))
    });
    let handicaps: String = handicaps.collect();
    let successes =
        |all: Vec<Vec<String>>| all.into_iter().map(|it| Some(it).filter(|it| it[0] == "="));
    assert!(successes(ask(henka(), &handicaps)).eq(successes(ask(gnu_go(), &handicaps))));

    let moves = ask(henka(), &format!("boardsize 7\n{}", "genmove b\ngenmove w\n".repeat(40)));
    let moves = moves[1..].iter().zip(["b", "w"].iter().cycle());
    let plays: String =
        moves.map(|(said, colour)| format!("play {colour} {}\n", said[1])).collect();
    let answers = ask(gnu_go(), &format!("boardsize 7\n{plays}"));
    assert_eq!(answers, vec![["="]; 81]);

    let lines = "new atom size=5 white=A1,D4 black=B1\nblack play A2\nwhite play C3\nrecord";
    folder.write("a.henka", folder.referee().ok(lines)["record"].as_str().unwrap());
    folder.run(&["export", "a.henka", "--to", "a.sgf"]);
    let seen = ask(gnu_go(), "loadsgf a.sgf\nlist_stones white\n");
    assert_eq!(seen[1], ["=", "C3", "D4"]);
}
