//! The caller's words to a room: decrees, free text and programmes.

use serde_json::{Value, json};

use super::server::{SERVE, Server, Table};
use crate::harness::Folder;

const INLAND: &str = r#"fn permit(game) { game.forbid(game.board.line(1), "it is the edge"); }"#;
const PROGRAMME: &str = r#"fn each_minute(caller) {
    switch caller.minutes {
        1 => caller.decree("atom"),
        2 => caller.decree("clear-lines line=1"),
        3 => caller.decree("toroidal"),
        4 => caller.repeal("atom"),
    }
}"#;

pub fn call(server: &Server, call: Value) -> u64 {
    server.organise("/api/room/calls", call).ok()["number"].as_u64().unwrap()
}

pub fn standing(server: &Server) -> Vec<Value> {
    let calls = server.look("/api/room")["calls"].take();
    calls.as_array().unwrap().iter().map(|call| call["rule"].clone()).collect()
}

fn decreed_in(frame: &Value) -> Vec<Value> {
    let rules = frame["rules"].as_array().unwrap().iter();
    rules.filter(|rule| rule["decreed"] == true).map(|rule| rule["name"].clone()).collect()
}

pub fn decreed(table: &Table) -> Vec<Value> {
    decreed_in(&table.watch("spectator").frame)
}

pub fn steer(server: &Server, steering: Value) {
    server.organise("/api/room/programme/steer", json!({ "steering": steering })).ok();
}

#[test]
fn a_room_runs_with_no_game_and_a_late_table_gets_the_rules_in_force() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let number = call(&server, json!({ "rule": "atom", "minutes": 10 }));
    call(&server, json!({ "text": "Left hands only" }));
    drop(server);

    let server = Server::start(&folder);
    assert_eq!(standing(&server), [json!("atom"), Value::Null]);
    let table = server.game("jokergo size=5");
    assert_eq!(decreed(&table), ["atom"]);
    assert!(table.get("referee", "record").text.contains("caller announce Left hands only\n"));
    server.delete(&format!("/api/room/calls/{number}")).ok();
    assert!(decreed(&table).is_empty());
}

#[test]
fn a_decree_for_minutes_ends_by_itself_and_one_for_moves_at_each_table_s_pace() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let [quick, slow] = [(); 2].map(|()| server.game("jokergo size=5"));
    call(&server, json!({ "rule": "atom", "moves": 2 }));
    quick.play("black play A1, white play B2");
    slow.play("black play A1");
    assert_eq!([decreed(&quick).len(), decreed(&slow).len()], [0, 1]);

    let mut watcher = quick.watch("spectator");
    call(&server, json!({ "rule": "electric", "minutes": 0.02 }));
    watcher.until(|frame| decreed_in(frame) == ["electric"]);
    watcher.until(|frame| decreed_in(frame).is_empty());
}

#[test]
fn a_decree_for_one_table_reaches_no_other() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let [meant, other] = [(); 2].map(|()| server.game("jokergo size=5"));
    call(&server, json!({ "rule": "atom", "table": meant.keys["id"] }));
    assert_eq!([decreed(&meant).len(), decreed(&other).len()], [1, 0]);
}

#[test]
fn the_caller_learns_which_tables_refused_and_why() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let tables = ["jokergo size=5", "jokergo+round", "go"].map(|new| server.game(new));
    call(&server, json!({ "rule": "electric" }));
    tables.iter().for_each(|table| drop(table.view("spectator")));
    let answers = server.look("/api/room")["calls"][0]["answers"].take();
    assert_eq!([0, 1, 2].map(|it| &answers[it]["answer"]), ["taken", "refused", "refused"]);
    assert!(answers[1]["why"].as_str().unwrap().contains("electric"), "{answers}");
    assert!(answers[2]["why"].as_str().unwrap().contains("no seat that may decree"));
    assert!(server.get("/api/room", None).ok()["calls"][0]["answers"].is_null());
}

#[test]
fn an_undo_across_a_decree_leaves_it_in_force() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("jokergo size=5");
    table.play("black play A1");
    call(&server, json!({ "rule": "atom" }));
    table.post("black", "undo", json!({ "answer": "ask" })).ok();
    table.post("white", "undo", json!({ "answer": "accept" })).ok();
    assert_eq!((table.stones("black"), decreed(&table)), (json!([]), vec![json!("atom")]));
}

#[test]
fn a_call_that_is_no_call_or_not_the_organiser_s_is_refused() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    for bad in [
        json!({ "rule": "atmo" }),
        json!({ "rule": "atom cascade=perhaps" }),
        json!({ "rule": "atom.rhai" }),
        json!({ "rule": "atom", "minutes": 0 }),
        json!({ "text": " \n" }),
        json!({ "text": "x".repeat(301) }),
    ] {
        server.organise("/api/room/calls", bad).refused(400, "bad-input");
    }
    let table = server.game("jokergo");
    let atom = json!({ "rule": "atom" });
    server.post("/api/room/calls", table.token("caller"), atom).refused(403, "forbidden");
    assert!(standing(&server).is_empty());
}

#[test]
fn a_programme_is_paused_skipped_ahead_and_survives_a_kill() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    server.upload("programme/tonight", PROGRAMME).ok();
    let keys = server.game("jokergo size=5 black=A1").keys;
    server.organise("/api/room/programme", json!({ "name": "tonight", "speed": 1 })).ok();
    steer(&server, json!("pause"));
    steer(&server, json!({ "skip-to": 2 }));
    assert!(server.get("/api/room", None).ok()["programme"]["items"].is_null());
    drop(server);

    let server = Server::start(&folder);
    let (table, programme) = (server.table(keys), server.look("/api/room")["programme"].take());
    assert_eq!((&programme["since"], &programme["next"]["left"]), (&Value::Null, &json!(60_000)));
    // What acts once, and was skipped, did not happen.
    assert_eq!(table.stones("black"), json!(["A1"]));
    assert_eq!(decreed(&table), ["atom", "toroidal"]);
    steer(&server, json!("stop"));
    assert!(decreed(&table).is_empty());
}

#[test]
fn a_rehearsal_runs_at_speed_and_reaches_no_table() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    server.upload("programme/tonight", PROGRAMME).ok();
    let table = server.game("jokergo size=5");
    server.organise("/api/room/programme", json!({ "name": "tonight", "speed": 600 })).ok();
    let is_over = |_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        server.look("/api/room")["programme"]["done"] == 4
    };
    assert!((0..600).any(is_over));
    assert!(standing(&server).contains(&json!("toroidal")));
    assert!(!table.get("referee", "record").text.contains("\ncaller "));
}

#[test]
fn the_pictures_of_a_rule_show_what_it_changes() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let shots = |rule| {
        let number = call(&server, json!({ "rule": rule }));
        server.get(&format!("/api/room/calls/{number}"), None).ok()["shots"].take()
    };
    assert!(shots("electric").to_string().contains(r#""kind":"shifted""#));
    server.upload("rule/inland", INLAND).ok();
    assert!(!shots("inland")[0]["barred"].as_array().unwrap().is_empty());
}

#[test]
fn the_club_s_folder_gives_rules_decks_and_programmes() {
    let folder = Folder::new();
    folder.write("ours/Inland.rhai", INLAND);
    folder.write("ours/tonight.rhai", PROGRAMME);
    let serve = [&SERVE[..], &["--variants", "ours"]].concat();
    let server = Server::spawn(folder.command(&serve));
    folder.write("ours/late.txt", "card: Pair\r\ntext: Lay two.\r\nshape: XX\r\n");

    assert_eq!(server.look("/api/rules")["rules"][0]["name"], "inland");
    let table = server.game("jokergo+inland size=5 deck=late programme=tonight");
    table.act("black play A1").refused(200, "forbidden");
    assert!(server.look("/api/room/choices")["programmes"].to_string().contains("tonight"));
    server.organise("/api/room", json!({ "deck": "late" })).ok();
    assert_eq!(server.get("/api/room/jokers", None).ok()["deck"][0]["shape"], "XX");
    assert!(server.upload("rule/inland", INLAND).refused(400, "bad-input").contains("Inland.rhai"));
    server.organise("/api/games", json!({ "new": "ours/Inland.rhai" })).refused(400, "bad-input");
}

#[test]
fn the_caller_learns_which_rules_no_table_can_take() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let misfits = server.look("/api/room/misfits")["misfits"].take();
    let is_misfit = |name| misfits.as_array().unwrap().contains(&json!(name));
    assert_eq!(
        ["cube", "rengo", "toroidal", "checkers"].map(is_misfit),
        [true, true, false, false]
    );
}
