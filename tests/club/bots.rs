//! Bots at a club's tables.

use serde_json::json;

use super::server::{SERVE, Server};
use crate::harness::Folder;

#[test]
fn a_bot_marks_all_its_dead_stones_at_once() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let new = "go size=7 black=C1,C2,C3,C4,C5,C6,C7,B4,A4 white=E1,E2,E3,E4,E5,E6,E7,F4,G4,A1,A7";
    let table = server.game(new);
    table.play("black pass, white pass");
    let mut watcher = table.watch("spectator");
    server.organise(&table.path("seats/black"), json!({ "bot": "mcts:10" })).ok();
    let frame = watcher.until(|frame| frame["boards"][0]["dead"] != json!([]));
    assert_eq!(frame["boards"][0]["dead"].as_array().unwrap().len(), 2);
    assert_eq!(frame["toAct"], json!(["white"]));
}

#[test]
fn an_engine_that_fails_says_why() {
    let folder = Folder::new();
    let mut command = folder.command(&SERVE);
    command.args(["--engine", "ghost=no-such-program"]);
    let server = Server::spawn(command);
    let table = server.order(json!({ "new": "go", "seats": { "black": { "bot": "ghost" } } }));
    let mut watcher = table.watch("white");
    let chair = &watcher.until(|frame| frame["chairs"][0]["failure"].is_string())["chairs"][0];
    assert!(chair["failure"].as_str().unwrap().contains("there is no such program"), "{chair}");
}

/// Each search would take half a minute, so the last bot moves only if the others stop or hurry.
#[test]
fn many_thinking_bots_keep_no_table_waiting_and_stop_when_their_games_are_void() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let against = |bot| server.order(json!({ "new": "go", "seats": { "black": { "bot": bot } } }));
    let slow = ["mcts:20000"; 40].map(against);
    server.game("go").play("black play A1, white play B2");
    slow.iter().for_each(|table| drop(table.rule(json!("void")).ok()));
    against("random").watch("white").until(|frame| frame["moves"] == 1);
}
