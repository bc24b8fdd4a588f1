//! The organiser's powers over a game.

use serde_json::json;

use super::server::Server;
use crate::harness::Folder;

/// Black has two columns and White two, and the white stone on A1 is dead.
const SETTLED: &str = "go size=5 komi=0.5 black=B1,B2,B3,B4,B5,A3 white=D1,D2,D3,D4,D5,E3,A1";

#[test]
fn a_marking_that_stalls_is_settled() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game(SETTLED);
    table.play("black pass, white pass, black dead D1, black agree");
    table.rule(json!({ "count": [["A1"]] })).ok();
    let result = table.view("spectator")["result"].take();
    assert_eq!(result["scores"], json!({ "black": 10, "white": 10.5 }));
}

#[test]
fn a_game_is_counted_in_mid_play_and_the_count_can_be_withdrawn() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game(SETTLED);
    let weigh = |body| server.organise(&table.path("count"), body).ok()["dead"].take();
    assert_eq!(weigh(json!({})), json!([["A1"]]));
    assert_eq!(weigh(json!({ "dead": [["A1"]], "toggle": [0, "A1"] })), json!([[]]));
    table.rule(json!({ "count": [["A1"]] })).ok();
    assert_eq!(table.view("black")["result"]["winners"], json!(["white"]));
    assert!(table.get("spectator", "record?format=sgf").text.contains("RE[W+0.5]"));
    table.act("black pass").refused(200, "not-your-turn");
    table.rule(json!("withdraw")).ok();
    table.play("black pass");
}

#[test]
fn an_award_names_a_side_and_survives_a_kill() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("bughouse");
    let award =
        |side, margin| table.rule(json!({ "award": { "winners": [side], "margin": margin } }));
    award("black", 3).refused(400, "bad-input");
    award("b", -3).refused(400, "bad-input");
    award("b", 3).ok();
    let keys = table.keys;
    drop(server);
    let server = Server::start(&folder);
    let view = server.table(keys).view("black1");
    assert_eq!(view["result"], json!({ "winners": ["b"], "reason": "awarded" }));
    assert_eq!((&view["phase"], &view["to_act"]), (&json!("over"), &json!([])));
}

#[test]
fn a_paused_clock_stands_still_through_moves_until_it_is_resumed() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let clock = json!({ "system": "absolute", "main": 0.2 });
    let table = server.order(json!({ "new": "go", "clock": clock }));
    table.rule(json!("pause")).ok();
    table.play("black play A1");
    std::thread::sleep(std::time::Duration::from_millis(400));
    table.play("white play B2");
    table.rule(json!("resume")).ok();
    table.watch("spectator").until(|frame| frame["result"].is_string());
    assert!(table.get("spectator", "record").text.ends_with("referee timeout black\n"));
}

#[test]
fn a_game_that_is_made_while_all_clocks_are_paused_begins_paused() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    for paused in [true, false] {
        server.organise("/api/room", json!({ "paused": paused })).ok();
        let order = json!({ "new": "go", "clock": { "system": "absolute", "main": 60 } });
        assert_eq!(server.order(order).keys["paused"], paused);
    }
}
