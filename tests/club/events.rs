//! Events: pairing, results by hand, and standings. The pairing itself is tested beside it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::server::{Reply, Server, Table};
use crate::harness::Folder;

pub struct Event<'a> {
    server: &'a Server,
    pub path: String,
}

impl<'a> Event<'a> {
    pub fn plan(server: &'a Server, mut plan: Value) -> Self {
        plan["name"] = json!("Tonight");
        let id = server.organise("/api/events", plan).ok()["id"].take();
        Self { server, path: format!("/api/events/{}", id.as_str().unwrap()) }
    }

    fn try_to_pair(&self, number: usize, new: &str) -> Reply {
        let round = json!({ "number": number, "order": { "new": new } });
        self.server.organise(&format!("{}/rounds", self.path), round)
    }

    /// The new round's tables.
    pub fn pair(&self, number: usize, new: &str) -> Vec<Value> {
        self.try_to_pair(number, new).ok();
        self.server.look(&self.path)["rounds"][number - 1]["tables"].as_array().unwrap().clone()
    }

    /// A table of a round, with its tokens.
    pub fn table(&self, table: &Value) -> Table<'a> {
        self.server
            .table(self.server.look(&format!("/api/games/{}", table["id"].as_str().unwrap())))
    }

    pub fn award(&self, table: &Value, side: &str, margin: Option<f64>) {
        let award = json!({ "award": { "winners": [side], "margin": margin } });
        self.server.table(table.clone()).rule(award).ok();
    }

    pub fn points(&self, name: &Value) -> f64 {
        let report = self.server.look(&self.path);
        let is_theirs = |it: &&Value| {
            report["entrants"][it["entrant"].as_u64().unwrap() as usize]["name"] == *name
        };
        report["standings"].as_array().unwrap().iter().find(is_theirs).unwrap()["points"]
            .as_f64()
            .unwrap()
    }
}

fn names(table: &Value, side: &str) -> Vec<String> {
    let seats = table["seats"].as_array().unwrap().iter().filter(|seat| seat["side"] == side);
    seats.map(|seat| seat["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn five_players_meet_no_one_twice_and_a_kill_loses_no_round() {
    let folder = Folder::new();
    let mut server = Server::start(&folder);
    let path = Event::plan(&server, json!({ "entrants": ["A", "B", " ", "C", "D", "E"] })).path;
    let mut met = BTreeSet::new();
    for number in 1..=3 {
        let event = Event { server: &server, path: path.clone() };
        for table in event.pair(number, "go size=5") {
            assert!(met.insert(BTreeSet::from([names(&table, "black"), names(&table, "white")])));
            event.award(&table, "black", None);
        }
        drop(server);
        server = Server::start(&folder);
    }
    let report = server.get(&path, None).ok();
    let byes: BTreeSet<_> = (0..3).map(|it| report["rounds"][it]["byes"].to_string()).collect();
    let points = (0..5).map(|place| report["standings"][place]["points"].as_f64().unwrap());
    // Each round has two wins and a bye.
    assert_eq!((met.len(), byes.len(), points.sum::<f64>()), (6, 3, 9.0));
    assert!(report["last"].is_null());
}

#[test]
fn a_round_is_paired_once_and_only_after_the_last_has_its_results() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let event = Event::plan(&server, json!({ "entrants": ["A", "B", "C"] }));
    assert!(event.try_to_pair(1, "rengo").refused(400, "bad-input").contains("takes 4"));
    server.game("go");
    let tables = event.pair(1, "go");
    event.try_to_pair(1, "go").refused(200, "stale");
    assert!(event.try_to_pair(2, "go").refused(200, "forbidden").contains("table 2"));

    server.delete(&format!("{}/rounds/1", event.path)).ok();
    assert_eq!(server.table(tables[0].clone()).view("spectator")["result"]["reason"], "void");
    server.organise(&event.path, json!({ "away": { "entrant": 0, "away": true } })).ok();
    let table = event.pair(1, "go").remove(0);
    assert_eq!(server.look(&event.path)["standings"].as_array().unwrap().len(), 2);
    assert!(![names(&table, "black"), names(&table, "white")].concat().contains(&"A".into()));
}

#[test]
fn a_team_fills_its_side_and_a_played_result_counts() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let event = Event::plan(&server, json!({ "entrants": ["A & B", "C & D"], "teams": true }));
    let table = event.pair(1, "bughouse").remove(0);
    let teams = ["a", "b"].map(|side| names(&table, side).join(" & "));
    assert_eq!(BTreeSet::from(teams.clone()), ["A & B".into(), "C & D".into()].into());
    let keys = server.look(&format!("/api/games/{}", table["id"].as_str().unwrap()));
    server.table(keys).play("black1 resign");
    assert_eq!(teams.map(|team| event.points(&json!(team))), [0.0, 1.0]);
}

#[test]
fn matchpoints_are_two_for_each_who_did_worse_and_one_for_each_who_did_the_same() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let entrants: Vec<_> = ('A'..='H').collect();
    let event = Event::plan(&server, json!({ "entrants": entrants, "scoring": "matchpoints" }));
    let tables = event.pair(1, "yose size=3 legs=1 komi=0 ending=as-is");
    // Black takes all nine points at the first table.
    let keys = server.look(&format!("/api/games/{}", tables[0]["id"].as_str().unwrap()));
    server.table(keys).play("a play B2, b pass, a pass");
    for (table, (side, margin)) in tables[1..].iter().zip([("a", 9.0), ("a", 2.0), ("b", 1.0)]) {
        event.award(table, side, Some(margin));
    }
    let points = |seat: usize| -> Vec<f64> {
        tables.iter().map(|table| event.points(&table["seats"][seat]["name"])).collect()
    };
    assert_eq!([points(0), points(1)], [[5.0, 5.0, 2.0, 0.0], [1.0, 1.0, 4.0, 6.0]]);
}

#[test]
fn in_the_standings_as_csv_a_name_stays_text() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let entrants = ["=1+1", "@Ada", "007", "Lee, \"Sedol\"", "Zoë"];
    let event = Event::plan(&server, json!({ "entrants": entrants }));
    let csv = server.get(&format!("{}/standings.csv", event.path), None).text;
    let cells = ["'=1+1", "'@Ada", "'007", "Lee, \"\"Sedol\"\"", "Zoë"];
    let rows = cells.map(|cell| format!("1,\"{cell}\",0,0\r\n")).concat();
    assert_eq!(csv, format!("\u{feff}Place,Name,Points,SOS\r\n{rows}"));
    server.organise(&event.path, json!({ "add": ["Ben", "ZOË"] })).refused(400, "bad-input");
    assert_eq!(server.look(&event.path)["entrants"].as_array().unwrap().len(), 5);
}

#[test]
fn twenty_tables_are_made_at_once_each_with_its_number() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let make =
        |count| server.organise("/api/tables", json!({ "order": { "new": "go" }, "count": count }));
    make(201).refused(400, "bad-input");
    make(20).ok();
    let tables = server.get("/api/room?tables=true", None).ok()["tables"].take();
    let numbers = tables.as_array().unwrap().iter().map(|it| it["number"].as_u64().unwrap());
    assert!(numbers.eq(1..=20));
}

#[test]
fn a_named_request_that_is_sent_again_gets_its_first_reply_and_makes_nothing_more() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let tables = json!({ "order": { "new": "go" }, "count": 2 });
    let make = |name| server.organise(&format!("/api/tables?request={name}"), tables.clone()).ok();
    assert_eq!(make("first"), make("first"));
    assert_ne!(make("first"), make("second"));
    assert_eq!(server.look("/api/club")["games"].as_array().unwrap().len(), 4);
    server.post("/api/tables?request=first", None, tables).refused(401, "unauthorised");
}

#[test]
fn the_list_of_entrants_names_the_seats() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let event = Event::plan(&server, json!({ "entrants": ["Ada", "Ben"] }));
    let id = event.pair(1, "go size=5")[0]["id"].take();
    let table = server.table(server.look(&format!("/api/games/{}", id.as_str().unwrap())));
    table.post("black", "name", json!({ "name": "Cai" })).refused(403, "forbidden");
    server.organise(&event.path, json!({ "rename": { "entrant": 0, "name": "Ada King" } })).ok();
    let paired = server.look(&event.path)["rounds"][0]["tables"][0].take();
    let mut seated = [names(&paired, "black"), names(&paired, "white")].concat();
    seated.sort();
    assert_eq!(seated, ["Ada King", "Ben"]);
}

#[test]
fn a_void_round_is_told_from_one_that_has_no_result() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let event = Event::plan(&server, json!({ "entrants": ["Ada", "Ben"] }));
    server.table(event.pair(1, "go size=5").remove(0)).rule(json!("void")).ok();
    event.pair(2, "go size=5");
    assert_eq!(server.look(&event.path)["standings"][0]["rounds"], json!(["void", null]));
    let csv = server.get(&format!("{}/standings.csv", event.path), None).text;
    assert!(csv.ends_with("1,\"Ben\",0,0,void,\r\n"), "{csv}");
}
