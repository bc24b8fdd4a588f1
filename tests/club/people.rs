//! A person through an event: substitutes, new names, the next round, and the records.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::events::Event;
use super::server::{Server, Table};
use crate::harness::Folder;

fn name_in(table: &Value, seat: &str) -> Value {
    table["seats"].as_array().unwrap().iter().find(|it| it["seat"] == seat).unwrap()["name"].clone()
}

fn seated(tables: &[Value]) -> BTreeSet<String> {
    let seats = tables.iter().flat_map(|table| table["seats"].as_array().unwrap());
    seats.map(|seat| seat["name"].as_str().unwrap().to_owned()).collect()
}

fn replace(server: &Server, table: &Table, seat: &str, occupant: Value) -> Value {
    server.organise(&table.path(&format!("seats/{seat}")), occupant).ok()
}

fn onward(table: &Table, seat: &str) -> Value {
    table.get("spectator", &format!("seats/{seat}/onward")).ok()["next"].take()
}

#[test]
fn a_substitute_gets_the_point_and_the_next_game_and_the_player_who_left_neither() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let event = Event::plan(&server, json!({ "entrants": ["Ada", "Ben"] }));
    let table = event.table(&event.pair(1, "go size=5")[0]);
    let [leaver, other] = ["black", "white"].map(|seat| name_in(&table.keys, seat));
    server.organise(&table.path("seats/black"), json!({ "name": other })).refused(400, "bad-input");
    server.organise(&table.path("seats/black"), json!({ "bot": "none" })).refused(400, "bad-input");
    assert_eq!(name_in(&replace(&server, &table, "black", json!({})), "black"), leaver);
    assert_eq!(server.look(&event.path)["entrants"].as_array().unwrap().len(), 2);

    replace(&server, &table, "black", json!({ "name": "Cai" }));
    table.play("white resign");
    assert_eq!(event.points(&json!("Cai")), 1.0);
    assert_eq!(server.look(&event.path)["standings"].as_array().unwrap().len(), 2);
    let next = event.pair(2, "go size=5");
    assert_eq!(seated(&next), ["Cai".into(), other.as_str().unwrap().into()].into());
    assert_eq!(name_in(&next[0], onward(&table, "black")["seat"].as_str().unwrap()), "Cai");
}

#[test]
fn a_substitute_gives_up_their_bye_and_a_bot_is_in_no_standings() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let event = Event::plan(&server, json!({ "entrants": ["A", "B", "C"] }));
    let table = event.table(&event.pair(1, "go size=5")[0]);
    let bye = server.look(&event.path)["rounds"][0]["byes"][0].as_u64().unwrap() as usize;
    replace(&server, &table, "black", json!({ "name": (["a", "b", "c"][bye]) }));
    replace(&server, &table, "white", json!({ "bot": "random" }));
    event.award(&table.keys, "white", None);
    let standings = server.look(&event.path)["standings"].take();
    assert_eq!(
        standings,
        json!([{ "entrant": bye, "place": 1, "points": 0.0, "sos": 1.0, "rounds": [0.0] }])
    );
}

#[test]
fn each_partner_is_led_to_their_own_seat_whatever_they_and_the_events_are_called() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let plan = json!({ "entrants": ["Ada & Ben", "Dragons"], "teams": true });
    let [event, namesake] = [(); 2].map(|()| Event::plan(&server, plan.clone()));
    let table = event.table(&event.pair(1, "rengo size=5")[0]);
    table.play("black1 resign");
    namesake.pair(1, "rengo size=5");
    assert!(onward(&table, "black1").is_null());

    server.organise(&event.path, json!({ "rename": { "entrant": 0, "name": "Ada & Benno" } })).ok();
    let next = event.pair(2, "bughouse size=5").remove(0);
    let mut taken = BTreeSet::new();
    for seat in ["black1", "white1", "black2", "white2"] {
        let (onward, was) = (onward(&table, seat), name_in(&event.table(&table.keys).keys, seat));
        let seat = onward["seat"].as_str().unwrap().to_owned();
        assert_eq!((&onward["game"]["id"], name_in(&next, &seat)), (&next["id"], was));
        assert!(taken.insert(seat));
    }
    assert_eq!(seated(&[next]), ["Ada", "Benno", "Dragons"].map(String::from).into());
}

#[test]
fn a_removed_entrant_is_not_paired_and_a_second_request_removes_no_other() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let event = Event::plan(&server, json!({ "entrants": ["A", "B", "C"] }));
    for _ in 0..2 {
        server.organise(&event.path, json!({ "remove": { "entrant": 0 } })).ok();
    }
    assert_eq!(seated(&event.pair(1, "go")), ["B".into(), "C".into()].into());
    assert_eq!(server.look("/api/club")["events"][0]["entrants"], 2);
}

/// The values of a property, in each game of an SGF file.
fn property(table: &Table, key: &str) -> Vec<String> {
    let sgf = table.get("referee", "record?format=sgf").text;
    let opening = format!("{key}[");
    let values = sgf.split(&opening).skip(1);
    values.map(|rest| rest.split(']').next().unwrap().to_owned()).collect()
}

#[test]
fn sgf_names_those_who_held_each_colour_on_each_board() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let named = |new: &str, seats: &[&str]| {
        let seats: Value =
            seats.iter().map(|seat| (*seat, json!({ "name": seat.to_uppercase() }))).collect();
        server.order(json!({ "new": new, "seats": seats }))
    };
    let players = |table: &Table| [property(table, "PB"), property(table, "PW")];

    let bughouse = named("bughouse", &["black1", "white1", "black2", "white2"]);
    assert_eq!(players(&bughouse), [["BLACK1", "BLACK2"], ["WHITE1", "WHITE2"]]);
    bughouse.rule(json!({ "award": { "winners": ["a"] } })).ok();
    assert_eq!(property(&bughouse, "RE"), ["B+", "W+"]);

    let tactic = named("tactic size=5", &["a", "b"]);
    tactic.play("a place C3, a done, b choose black");
    assert_eq!(players(&tactic), [["B"], ["A"]]);

    let yose = named("yose size=3 ending=as-is", &["a", "b"]);
    assert_eq!(players(&yose), [["A"], ["B"]]);
    yose.play("a pass, b pass");
    assert_eq!(players(&yose), [["A, then B"], ["B, then A"]]);

    let rengo = named("rengo", &["black1", "white1", "black2", "white2"]);
    assert_eq!(players(&rengo), [["BLACK1 & BLACK2"], ["WHITE1 & WHITE2"]]);
}

#[test]
fn an_event_s_record_has_its_date_its_clock_and_the_ranks() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let entrants = json!([{ "name": "Ada", "rank": "5 kyu" }, { "name": "B/en", "rank": "5K" }]);
    let event = Event::plan(&server, json!({ "entrants": entrants }));
    let clock = json!({ "system": "byo-yomi", "main": 600, "periods": 3, "period": 30 });
    let round = json!({ "number": 1, "order": { "new": "go", "clock": clock } });
    server.organise(&format!("{}/rounds", event.path), round).ok();
    let report = server.look(&event.path);
    let (table, date) =
        (event.table(&report["rounds"][0]["tables"][0]), report["date"].as_str().unwrap());
    let wanted = [date, "600", "3x30 byo-yomi", "5k", "5k"];
    assert_eq!(["DT", "TM", "OT", "BR", "WR"].map(|key| property(&table, key).concat()), wanted);

    let path = format!("{}/games.zip", event.path);
    server.get(&path, None).refused(401, "unauthorised");
    let archive = server.get(&path, Some(&server.organiser)).text;
    let [black, white] =
        ["black", "white"].map(|it| name_in(&table.keys, it).as_str().unwrap().replace('/', " "));
    for ending in ["henka", "sgf"] {
        assert!(
            archive
                .contains(&format!("{date} Tonight/Round 1, table 1, {black} vs {white}.{ending}"))
        );
    }
}
