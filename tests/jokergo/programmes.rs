//! Scripts that play the caller.

use std::time::Duration;

use henka_catalogue::Catalogue;
use henka_game::{Dice, Game, Viewer};
use henka_record::{Replay, record_text};
use henka_session::Session;
use serde_json::json;

use super::{decreed, game, told, views};
use crate::harness::{Folder, Referee};

const MINUTE: u64 = 60_000;
const EVERY_MOVE: &str = r#"fn after_move(caller) { caller.decree("atom for=1"); }"#;

fn referee_with(folder: &Folder, script: &str, options: &str) -> Referee {
    folder.write("evening.rhai", script);
    let mut referee = folder.referee();
    referee.ok(&format!("new jokergo size=5 programme=evening.rhai {options}"));
    referee
}

fn lines_of(game: &Game, start: &str) -> Vec<String> {
    let lines = game.journal().iter().filter_map(|entry| entry.line.strip_prefix(start));
    lines.map(str::to_owned).collect()
}

fn resumed(game: &Game) -> Session {
    Session::new(Replay::of_record(&record_text(game, &[]), Catalogue::new()).unwrap().game)
        .unwrap()
}

/// A random game of so many moves under a programme, at a move a minute.
fn evening(name: &str, seed: u64, moves: u32) -> Game {
    let game = game(&format!("jokergo size=7 jokers=0 programme={name} seed={seed}"));
    let (mut session, mut dice) = (Session::new(game).unwrap(), Dice::new(0));
    while session.game().moves() < moves {
        let mut simulation = session.game().simulation();
        let Some((seat, action)) = simulation.act_randomly(&mut dice).unwrap() else { break };
        session.enter(&simulation.line(seat, &action)).unwrap();
        session.advance_to(MINUTE * u64::from(session.game().moves()));
    }
    session.into_game()
}

#[test]
fn the_classics_are_the_three_decrees_of_the_tradition() {
    assert_eq!(
        lines_of(&evening("classics", 1, 50), "caller decree "),
        [
            "wrong-colour who=white",
            "wrong-colour who=black",
            "checkers for=6",
            "clear-lines line=4"
        ]
    );
}

#[test]
fn each_built_in_programme_decrees_and_nothing_that_it_says_is_refused() {
    for name in ["lucky-dip", "revenge", "club-hour"] {
        let game = evening(name, 1, 60);
        assert_ne!(lines_of(&game, "caller decree"), [""; 0], "{name}");
        assert_eq!(lines_of(&game, "caller announce The programme"), [""; 0], "{name}");
        assert_eq!(views(resumed(&game).game()), views(&game), "{name}");
    }
}

#[test]
fn the_same_seed_gives_the_same_evening() {
    let decrees = |seed| lines_of(&evening("lucky-dip", seed, 37), "caller decree");
    assert_eq!(decrees(1).len(), 3);
    assert_eq!(decrees(1), decrees(1));
    assert_ne!(decrees(1), decrees(2));
}

#[test]
fn a_programme_answers_the_first_capture_only() {
    let script = r#"fn on_event(caller, event) {
        if event.kind == "captured" && event.nth == 1 { caller.announce(event.colour); }
    }"#;
    let folder = Folder::new();
    let mut referee = referee_with(&folder, script, "black=A2,E5 white=A1,E4");
    let view = referee.ok("black play B1\nwhite play D5\nview spectator");
    assert_eq!(told(&view, "captured").len(), 2);
    assert_eq!(told(&view, "announced"), ["black"]);
}

#[test]
fn a_programme_hears_only_what_its_seat_is_told() {
    let script = "fn on_event(caller, event) { caller.announce(event.text); }";
    let folder = Folder::new();
    let mut referee = referee_with(&folder, script, "");
    let view = referee.ok("caller decree phantom\nblack play C3\nview white");
    assert_eq!(told(&view, "announced").last().unwrap(), "Black moves");
}

#[test]
fn undo_takes_a_move_back_with_its_decrees_and_a_person_s_decree_alone() {
    let folder = Folder::new();
    let script = format!("{EVERY_MOVE} fn start(caller) {{ caller.decree(\"dagger\"); }}");
    let mut referee = referee_with(&folder, &script, "");
    let lines = ["black play A1", "caller decree electric", "white play C3"];
    let before = lines.map(|line| (referee.ok("view referee"), referee.ok(line)).0);
    assert_eq!(decreed(&referee.ok("view referee")), ["dagger", "electric", "atom"]);
    for view in before.iter().rev() {
        assert_eq!(&referee.ok("undo\nview referee"), view);
    }
    referee.refused("undo", "forbidden");
    assert_eq!(referee.ok("black play A1\nview referee"), before[1]);
}

#[test]
fn a_record_holds_the_decrees_once_whether_it_is_replayed_or_fed_to_the_referee() {
    let folder = Folder::new();
    let mut referee = referee_with(&folder, EVERY_MOVE, "");
    let record = referee.ok("black play A1\nwhite play B2\nrecord")["record"].clone();
    let text = record.as_str().unwrap();
    assert_eq!(text.matches("\ncaller decree atom for=1\n").count(), 2);
    let commands: Vec<&str> = text.lines().filter(|line| !line.starts_with('#')).collect();
    assert_eq!(referee.ok(&(commands.join("\n") + "\nrecord"))["record"], record);

    std::fs::remove_file(folder.path("evening.rhai")).unwrap();
    folder.write("game.henka", text);
    assert_eq!(told(&folder.run(&["replay", "game.henka", "--json"]).json(), "decreed").len(), 2);
}

#[test]
fn a_resumed_game_repeats_nothing_and_can_be_undone() {
    let mut session = resumed(&evening("classics", 1, 15));
    assert_eq!(lines_of(session.game(), "caller "), ["decree wrong-colour who=white"]);
    session.undo().unwrap();
    assert_eq!((session.game().moves(), lines_of(session.game(), "caller ").len()), (14, 0));
}

#[test]
fn the_clock_brings_each_decree_once_across_undo_resuming_and_skipping() {
    let mut session = Session::new(game("jokergo size=5 programme=club-hour")).unwrap();
    session.enter("black play A1").unwrap();
    assert!(!session.advance_to(5 * MINUTE - 1));
    assert!(session.advance_to(6 * MINUTE));
    assert_eq!(session.undo().unwrap(), "black play A1");
    assert_eq!(decreed(&json!(session.game().view(Viewer::Spectator))), ["twin-move"]);

    let mut session = resumed(session.game());
    assert_eq!(session.programme_time(), Duration::from_millis(5 * MINUTE));
    session.advance_to(3 * MINUTE);
    session.set_programme_time(Duration::from_millis(47 * MINUTE + 1000));
    session.advance_to(4 * MINUTE);
    assert_eq!(lines_of(session.game(), "caller decree "), ["twin-move", "atom"]);
    assert_eq!(lines_of(session.game(), "caller repeal "), ["twin-move"]);
}

#[test]
fn a_person_who_announces_a_time_does_not_set_the_programme_s_clock() {
    let mut session = Session::new(game("jokergo size=5 programme=club-hour")).unwrap();
    session.advance_to(6 * MINUTE);
    for time in ["50:00", "48:00", "7:30"] {
        session.enter(&format!("caller announce The clock says {time}")).unwrap();
    }
    session.enter("black play A1").unwrap();
    assert_eq!(resumed(session.game()).programme_time(), Duration::from_millis(5 * MINUTE));
}

#[test]
fn a_refused_decree_is_skipped_and_reported() {
    let script = r#"fn after_move(caller) {
        for rule in ["rengo", "bad.rhai", "atom"] { caller.decree(rule); }
    }"#;
    let folder = Folder::new();
    folder.write("bad.rhai", "\nfn start(game) { throw \"broken\"; }");
    let view = referee_with(&folder, script, "").ok("black play A1\nview white");
    let reports = told(&view, "announced");
    assert!(reports[0].contains("`decree rengo` is skipped") && reports[0].contains("seats"));
    assert!(reports[1].contains("bad.rhai:2:"), "{reports:?}");
    assert_eq!(decreed(&view), ["atom"]);
}

#[test]
fn a_programme_that_does_not_compile_is_refused_with_its_file_and_line() {
    let folder = Folder::new();
    let mut referee = folder.referee();
    for (script, complaint) in [
        ("\nfn after_move(caller) { let = }", "bad.rhai:2:"),
        ("\nfn after_moves(caller) {}", "bad.rhai:2:1: no hook `after_moves`; did you mean"),
        ("\nfn on_event(caller) {}", "bad.rhai:2:1: this hook is written"),
        ("\nlet rule = 1;", "bad.rhai:2:1: this is outside any function"),
        ("", "bad.rhai:1:1: a programme needs a hook"),
    ] {
        folder.write("bad.rhai", script);
        let message = referee.refused("new jokergo programme=bad.rhai", "script-error");
        assert!(message.starts_with(complaint), "{message}");
    }
}

#[test]
fn a_programme_that_fails_is_reported_once_and_the_game_goes_on() {
    let folder = Folder::new();
    for fault in
        ["caller.decre(\"atom\")", "loop {}", "sleep(9)", "loop { caller.announce(\"x\") }"]
    {
        let script = format!("\nfn after_move(caller) {{ caller.decree(\"atom\"); {fault}; }}");
        let view = referee_with(&folder, &script, "").ok("black pass\nwhite play A1\nview black");
        let [report] = &told(&view, "announced")[..] else { panic!("{view}") };
        assert!(report.starts_with("The programme fails: evening.rhai:2:"), "{report}");
        assert_eq!(decreed(&view), [""; 0]);
    }
}

#[test]
fn the_manual_s_deck_and_programme_work_as_printed() {
    let manual = include_str!("../../docs/jokergo.md");
    let example = |fence| manual.split(fence).nth(1).unwrap().split("```").next().unwrap();
    let folder = Folder::new();
    folder.write("deck.txt", example("```text"));
    let options = "deck=deck.txt real_cards=true black=A2 white=A1";
    let mut referee = referee_with(&folder, example("```rhai"), options);
    let view = referee.ok("black play B1\nwhite drew muddled bowls\nview black");
    assert_eq!(decreed(&view), ["toroidal", "wrong-colour"]);
}
