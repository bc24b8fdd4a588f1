//! A call's identity, and what the console says of it.

use serde_json::{Value, json};

use super::room::{call, decreed, standing, steer};
use super::server::{Server, Table};
use crate::harness::Folder;

fn barring(title: &str, point: &str) -> String {
    format!("//! {title}\n\nfn permit(game) {{ game.forbid(\"{point}\", \"it is taboo\"); }}")
}

/// What the tables have made of each call, once they have all followed the room.
fn answers(server: &Server, tables: &[&Table]) -> Value {
    tables.iter().for_each(|table| drop(table.view("spectator")));
    let of = |call: &Value| -> Value {
        call["answers"].as_array().unwrap().iter().map(|it| it["answer"].clone()).collect()
    };
    server.look("/api/room")["calls"].as_array().unwrap().iter().map(of).collect()
}

fn end(server: &Server, number: u64) {
    server.delete(&format!("/api/room/calls/{number}")).ok();
}

fn start(server: &Server, programme: &str) {
    server.upload("programme/tonight", programme).ok();
    server.organise("/api/room/programme", json!({ "name": "tonight", "speed": 1 })).ok();
}

#[test]
fn every_option_of_a_rule_is_a_field_and_is_told_though_it_was_not_set() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let fields = |rule: &str| -> Vec<Value> {
        let fields =
            server.organise("/api/room/fields", json!({ "rule": rule, "settings": [] })).ok();
        fields["fields"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect()
    };
    assert_eq!([fields("clear-lines"), fields("cube")], [["line"], ["size"]]);
    assert!(fields("toroidal").is_empty());
    assert!(
        server
            .organise("/api/preview", json!({ "new": "clear-lines" }))
            .text
            .contains(r#""name":"line""#)
    );
    call(&server, json!({ "rule": "clear-lines" }));
    let line = json!({ "name": "line", "about": "Which line, where the edge is 1", "value": "10" });
    assert_eq!(server.look("/api/room")["calls"][0]["settings"], json!([line]));
}

#[test]
fn a_rule_that_acts_once_is_not_in_force_when_it_is_spent() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let [near, far] = ["A1", "C3"].map(|it| server.game(&format!("jokergo size=5 black={it}")));
    call(&server, json!({ "rule": "clear-lines line=1" }));
    call(&server, json!({ "rule": "wrong-colour who=black" }));
    near.play("black play B2");
    assert_eq!(answers(&server, &[&near, &far]), json!([["over", "idle"], ["over", "taken"]]));
    near.post("black", "undo", json!({ "answer": "ask" })).ok();
    near.post("white", "undo", json!({ "answer": "accept" })).ok();
    assert_eq!(answers(&server, &[&near])[1], json!(["taken", "taken"]));
}

#[test]
fn two_calls_of_one_rule_or_of_one_title_are_ended_one_by_one() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("jokergo size=5");
    server.upload("rule/one", barring("My rule", "A1")).ok();
    server.upload("rule/two", barring("My rule", "A2")).ok();
    let rules = ["one", "two", "wrong-colour who=black", "wrong-colour who=white"];
    let numbers = rules.map(|rule| call(&server, json!({ "rule": rule })));
    assert_eq!((standing(&server).len(), decreed(&table).len()), (4, 4));
    end(&server, numbers[0]);
    end(&server, numbers[2]);
    table.act("black play A2").refused(200, "forbidden");
    table.play("black play A1, white play C3");
    assert_eq!(table.stones("black"), json!(["A1", "C3"]));
}

#[test]
fn the_same_call_again_takes_the_place_of_the_first_and_another_overrules_it() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("jokergo size=5");
    call(&server, json!({ "rule": "atom" }));
    assert_eq!(decreed(&table), ["atom"]);
    let again = call(&server, json!({ "rule": "atom cascade=false", "minutes": 9 }));
    let other = call(&server, json!({ "rule": "atom cascade=true" }));
    assert_eq!(answers(&server, &[&table]), json!([["suspended"], ["taken"]]));
    end(&server, other);
    assert_eq!(answers(&server, &[&table]), json!([["taken"]]));
    end(&server, again);
    assert!(decreed(&table).is_empty());
}

#[test]
fn a_call_that_has_left_the_projector_can_be_ended_while_a_table_has_it() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let keys = server.game("jokergo size=5").keys;
    let number = call(&server, json!({ "rule": "atom", "moves": 3 }));
    start(
        &server,
        r#"fn start(caller) { caller.decree("toroidal for=3"); }
        fn each_minute(caller) { if caller.minutes == 99 { caller.announce("Time"); } }"#,
    );
    assert_eq!(decreed(&server.table(keys.clone())).len(), 2);
    drop(server);
    let database = rusqlite::Connection::open(folder.path("club/club.sqlite")).unwrap();
    database.execute("UPDATE club SET uptime = uptime + 600000", []).unwrap();
    drop(database);

    let server = Server::start(&folder);
    steer(&server, json!("pause"));
    let (table, late) = (server.table(keys), server.game("jokergo size=5"));
    assert_eq!(server.get("/api/room", None).ok()["calls"], json!([]));
    assert_eq!(answers(&server, &[&table, &late]), json!([["taken"], ["taken"]]));
    steer(&server, json!("stop"));
    assert_eq!(decreed(&table), ["atom"]);
    end(&server, number);
    assert!(decreed(&table).is_empty() && standing(&server).is_empty());
}

#[test]
fn skipping_ahead_ends_what_would_be_over_and_begins_what_would_not() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("jokergo size=5");
    start(
        &server,
        r#"fn each_minute(caller) {
        switch caller.minutes {
            1 => { caller.decree("atom for=4"); caller.announce("Hello"); },
            2 => caller.decree("keima for=4"),
            19 => caller.decree("drift for=4"),
            20 => caller.decree("toroidal"),
        }
    }"#,
    );
    steer(&server, json!({ "skip-to": 0 }));
    assert_eq!((standing(&server).len(), decreed(&table)), (2, vec![json!("atom")]));
    steer(&server, json!({ "skip-to": 4 }));
    assert_eq!([standing(&server), decreed(&table)], [["drift", "toroidal"]; 2]);
}

#[test]
fn a_late_table_gets_a_rule_as_it_was_decreed_and_not_as_it_was_edited() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    server.upload("rule/taboo", barring("Not A1", "A1")).ok();
    call(&server, json!({ "rule": "taboo" }));
    server.upload("rule/taboo?replace=true", barring("Not A2", "A2")).ok();
    let table = server.game("jokergo size=5");
    table.act("black play A1").refused(200, "forbidden");
    let stated = server.look("/api/room")["calls"][0].take();
    assert_eq!((&stated["title"], &stated["outdated"]), (&json!("Not A1"), &json!(true)));

    call(&server, json!({ "rule": "taboo" }));
    table.act("black play A2").refused(200, "forbidden");
    table.play("black play A1");
    assert_eq!(standing(&server), ["taboo"]);
}

#[test]
fn a_script_that_breaks_down_at_a_table_shows_under_its_own_call() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let fails = r#"if game.option("komi") == 3 { throw "out of tea"; }"#;
    for (hook, actor) in [("permit", None), ("after_move", Some("black play C3"))] {
        let table = server.game("jokergo size=5 komi=3");
        server.upload("rule/frail?replace=true", format!("fn {hook}(game) {{ {fails} }}")).ok();
        call(&server, json!({ "rule": "toroidal", "table": table.keys["id"] }));
        call(&server, json!({ "rule": "frail", "table": table.keys["id"] }));
        actor.inspect(|line| drop(table.act(line).refused(200, "script-error")));
        assert_eq!(answers(&server, &[&table]), json!([["taken"], ["failed"]]), "{hook}");
        assert!(server.look("/api/room")["calls"][1]["answers"].to_string().contains("out of tea"));
        table.rule(json!("void")).ok();
    }
}
