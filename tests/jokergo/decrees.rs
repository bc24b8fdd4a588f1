//! Decrees of script files, good and broken.

use serde_json::json;

use super::{decreed, told};
use crate::harness::Folder;

/// A rule under which each stone brings another with it.
fn twin(direction: &str) -> String {
    format!(
        "//! Twin\n//!\n//! Each stone has a twin.\n\
         fn effects(game) {{ game.put(game.mover, game.played.step(\"{direction}\")); }}"
    )
}

#[test]
fn a_script_written_in_mid_game_is_decreed_and_listed_with_its_sentence_and_moves_left() {
    let folder = Folder::new();
    let mut referee = folder.referee();
    referee.ok("new jokergo size=5\nblack play A1");
    folder.write("my rules/twin.rhai", twin("up"));
    let view = referee.ok("caller decree \"my rules/twin.rhai\" for=3\nwhite play C1\nview black");
    assert_eq!(view["boards"][0]["stones"]["white"], json!(["C1", "C2"]));
    let rule = view["rules"].as_array().unwrap().last().unwrap();
    assert_eq!(rule["summary"], "Each stone has a twin.");
    assert_eq!(rule["moves_left"], 2);
    let view = referee.ok("caller repeal twin\nblack play E1\nview black");
    assert_eq!(view["boards"][0]["stones"]["black"], json!(["A1", "E1"]));
}

#[test]
fn a_record_replays_with_its_files_gone_though_one_path_had_two_texts() {
    let folder = Folder::new();
    let mut referee = folder.referee();
    folder.write("twin.rhai", twin("up"));
    referee.ok("new jokergo size=5\ncaller decree twin.rhai for=1\nblack play A1");
    folder.write("twin.rhai", twin("right"));
    referee.ok("caller decree twin.rhai\nwhite play C3\nblack play A5");
    std::fs::remove_file(folder.path("twin.rhai")).unwrap();

    let record = referee.ok("undo\nrecord");
    folder.write("game.henka", record["record"].as_str().unwrap());
    let replayed = folder.run(&["replay", "game.henka", "--json"]).json();
    let stones = json!({"black": ["A1", "A2"], "white": ["C3", "D3"]});
    assert_eq!(replayed["boards"][0]["stones"], stones);
    assert_eq!(replayed["events"], referee.ok("view referee")["events"]);
}

#[test]
fn a_broken_script_is_refused_with_its_file_and_line_and_the_game_goes_on() {
    let folder = Folder::new();
    let mut referee = folder.referee();
    let before = referee.ok("new jokergo size=5\nblack play A1\nview referee");
    for script in ["\nfn effects(game) { let = }", "\nfn start(game) { game.no_such(); }"] {
        folder.write("bad.rhai", script);
        let message = referee.refused("caller decree bad.rhai", "script-error");
        assert!(message.contains("bad.rhai:2:"), "{message}");
        assert_eq!(referee.ok("view referee"), before);
    }
    referee.ok("white play B1");
}

#[test]
fn a_decree_in_mid_turn_does_not_begin_that_turn_again() {
    let folder = Folder::new();
    folder.write("bell.rhai", "fn before_turn(game) { game.say(\"Ding\"); }");
    let lines = "new jokergo\ncaller decree bell.rhai\ncaller decree atom\ncaller repeal atom";
    let view = folder.referee().ok(&format!("{lines}\nview black"));
    assert_eq!(told(&view, "said"), ["Ding"]);
}

const HOOKS: [&str; 21] = [
    "start(game)",
    "before_turn(game)",
    "ready(game)",
    "permit(game)",
    "offer(game, seat)",
    "stuck(game, seat)",
    "on_play(game, seat, point)",
    "on_pass(game, seat)",
    "place(game, move)",
    "effects(game)",
    "captures(game)",
    "after_captures(game)",
    "veto(game)",
    "after_move(game)",
    "next_colour(game)",
    "score(game)",
    "outcome(game)",
    "tell(game, event)",
    "remark(game)",
    "panels(game)",
    "board(board)",
];

#[test]
fn resign_undo_and_repeal_work_whichever_hook_fails_every_time() {
    let folder = Folder::new();
    let mut referee = folder.referee();
    for (hook, variant) in HOOKS.iter().flat_map(|it| [(it, ""), (it, "+four-colour")]) {
        folder.write("bad.rhai", format!("fn {hook} {{ throw \"broken\"; }}"));
        referee.ok(&format!("new jokergo{variant} size=5 ending=as-is black=A2 white=A1"));
        referee.ok("caller decree dagger");
        let decree = referee.ask("caller decree bad.rhai");
        if decree["ok"] == false {
            assert_eq!(decree["reason"], "script-error", "{hook}");
            referee.ok("black play B1");
            continue;
        }
        for line in ["black play B1", "black pass", "white pass"] {
            referee.ask(line);
        }
        if referee.ok("view referee")["phase"] == "over" {
            referee.ok("undo");
        }
        for line in ["caller repeal dagger", "black resign", "white resign"] {
            let reply = referee.ask(line);
            assert_eq!(reply["ok"], true, "{hook}{variant}: {line}: {reply}");
            referee.ok("undo");
        }
        let view = referee.ok("caller repeal bad\nview referee");
        assert_eq!(decreed(&view), ["dagger"]);
        referee.ok(&format!("{} play C3", view["to_act"][0].as_str().unwrap()));
    }
}
