//! The referee's desk, for games on real boards, and the gallery.

use serde_json::{Value, json};

use super::server::{Reply, Server, Table};
use crate::harness::Folder;

fn enter(table: &Table, line: &str) -> Reply {
    let (seat, action) = line.split_once(' ').unwrap();
    table.post("referee", &format!("act?for={seat}"), json!({ "action": action }))
}

fn desk(table: &Table) -> Value {
    table.watch("referee").frame["desk"].take()
}

#[test]
fn what_is_read_out_names_no_point_but_those_of_captured_stones() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("phantom-rengo size=5");
    assert_eq!(desk(&table)["boards"], json!([["black1", "white1"], ["black2", "white2"]]));
    enter(&table, "black1 play A2").ok();
    enter(&table, "white1 play A1").ok();
    enter(&table, "black2 play A2").refused(200, "occupied-black");
    let said = desk(&table)["sayings"].to_string();
    assert!(said.contains("a black stone is there") && !said.contains("A2"), "{said}");

    enter(&table, "black2 play B1").ok();
    let sayings = desk(&table)["sayings"].take();
    let names = table.watch("spectator").frame["geometry"]["names"].take();
    assert!(!sayings.to_string().contains("B1"), "{sayings}");
    assert_eq!(names[sayings[1]["taken"][0].as_u64().unwrap() as usize], "A1");
}

#[test]
fn in_phantom_a_refusal_is_for_one_ear() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("phantom");
    enter(&table, "black play E5").ok();
    enter(&table, "white play E5").refused(200, "illegal");
    let saying = desk(&table)["sayings"][0].take();
    assert_eq!((&saying["only"], &saying["silent"]), (&json!(["white"]), &json!(false)));
    assert_eq!(saying["text"], "A try by White is illegal");
}

#[test]
fn the_first_entry_closes_the_open_seats() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let seats = json!({ "black": { "open": true }, "white": { "open": true, "name": "Ben" } });
    let table = server.order(json!({ "new": "phantom", "seats": seats }));
    enter(&table, "black play E5").ok();
    for route in ["seats/black/take", "seats/white/take"] {
        table.post("spectator", route, json!({ "name": "Nia" })).refused(403, "forbidden");
    }
}

#[test]
fn a_slip_is_taken_back_once_with_the_stone_that_it_showed() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("phantom-rengo size=5");
    table.play("black1 play A2, white1 play C3");
    let before = table.view("white2");
    enter(&table, "black2 play C3").refused(200, "occupied-white");
    let slip = json!({ "entries": desk(&table)["entries"] });
    table.post("black2", "slip", slip.clone()).refused(403, "forbidden");
    table.post("referee", "slip", slip.clone()).ok();
    table.post("referee", "slip", slip).refused(200, "stale");
    assert_eq!(table.view("white2"), before);
}

#[test]
fn only_the_referee_acts_or_looks_for_a_seat() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("phantom");
    for (who, status, reason) in [("white", 403, "forbidden"), ("spectator", 401, "unauthorised")] {
        table.post(who, "act?for=black", json!({ "action": "pass" })).refused(status, reason);
        table.get(who, "next?action=play&for=black").refused(status, reason);
    }
}

#[test]
fn the_gallery_sees_the_true_board_but_no_seed_and_cannot_act() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut table = server.game("phantom seed=987654321");
    let link = table.rule(json!({ "gallery": true })).ok()["gallery"].take();
    table.keys["tokens"]["gallery"] = json!(link.as_str().unwrap().split('#').nth(1));
    table.play("black play E5");
    let (view, mut watcher) = (table.view("gallery"), table.watch("gallery"));
    assert_eq!(view["boards"][0]["stones"]["black"], json!(["E5"]));
    assert!(table.view("referee").to_string().contains("987654321"));
    assert!(!format!("{view}{}", watcher.frame).contains("987654321"));
    for route in ["record", "replay?as=referee"] {
        table.get("gallery", route).refused(403, "forbidden");
    }
    let body = json!({ "action": "pass", "entries": 1, "ruling": "void" });
    for route in ["act", "act?for=white", "slip", "ruling"] {
        table.post("gallery", route, body.clone()).refused(403, "forbidden");
    }

    table.rule(json!({ "gallery": false })).ok();
    assert!(watcher.push().is_null());
    table.get("gallery", "view").refused(401, "unauthorised");
}
