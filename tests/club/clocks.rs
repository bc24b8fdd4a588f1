//! Whose clock runs. The arithmetic of each time control is tested beside it.

use std::time::Duration;

use serde_json::{Value, json};

use super::server::{Server, Table};
use crate::harness::Folder;

fn timed<'a>(server: &'a Server, new: &str, seconds: f64) -> Table<'a> {
    server.order(json!({ "new": new, "clock": { "system": "absolute", "main": seconds } }))
}

fn accounts(table: &Table) -> Vec<Value> {
    table.watch("spectator").frame["clocks"]["accounts"].as_array().unwrap().clone()
}

/// For each seat, whether its clock runs.
fn running(table: &Table) -> Vec<bool> {
    accounts(table).iter().map(|account| account["since"].is_u64()).collect()
}

#[test]
fn clocks_start_when_every_player_is_there_and_stop_for_marking() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = timed(&server, "jokergo", 600.0);
    table.watch("black");
    assert_eq!(running(&table), [false, false, false]);
    table.watch("white");
    assert_eq!(running(&table), [true, false, false]);
    table.play("black pass, white pass");
    assert_eq!(running(&table), [false, false, false]);
}

#[test]
fn a_team_shares_a_clock() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = timed(&server, "rengo", 600.0);
    table.play("black1 play A1, white1 play B2, black2 play C3");
    let frame = table.watch("spectator").frame;
    for (seat, account) in frame["seats"].as_array().unwrap().iter().zip(accounts(&table)) {
        assert_eq!(account["since"].is_u64(), seat["colour"] == "white", "{seat}");
    }
}

#[test]
fn a_clock_stops_when_its_seat_has_sealed() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = timed(&server, "simultaneous", 600.0);
    table.play("white play A1");
    assert_eq!(running(&table), [true, false]);
    table.play("black play B2");
    assert_eq!(running(&table), [true, true]);
}

#[test]
fn a_board_that_has_passed_out_waits_with_its_clock_stopped() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = timed(&server, "bughouse timing=independent", 600.0);
    table.play("black1 pass");
    assert_eq!(running(&table), [false, true, true, false]);
    table.play("white1 pass");
    assert_eq!(running(&table), [false, false, true, false]);
}

#[test]
fn study_time_comes_before_the_clocks_and_each_leg_has_its_own_time() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = timed(&server, "yose size=3 ending=as-is study=3600", 0.1);
    table.play("a play B2");
    std::thread::sleep(Duration::from_millis(300));
    table.play("b pass");

    let clock = json!({ "system": "fischer", "main": 600, "increment": 100 });
    let table = server.order(json!({ "new": "yose size=3 ending=as-is", "clock": clock }));
    table.play("a pass, b pass");
    assert!(accounts(&table).iter().all(|account| account["main"] == 600_000));
}

#[test]
fn a_timeout_is_recorded_and_the_others_play_on() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = timed(&server, "four-colour colours=3", 0.2);
    table.play("black play A1");
    table.watch("spectator").until(|frame| frame["result"].is_string());
    let result = &table.view("spectator")["result"];
    assert_eq!((&result["winners"], &result["reason"]), (&json!(["black"]), &json!("time")));
    let record = table.get("spectator", "record").text;
    assert!(record.ends_with("referee timeout white\nreferee timeout red\n"), "{record}");
}

#[test]
fn time_while_the_server_is_down_is_charged_to_nobody() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = timed(&server, "go", 600.0);
    table.play("black play A1");
    let (keys, killed) = (table.keys.clone(), table.watch("spectator").frame["now"].as_u64());
    drop(server);
    std::thread::sleep(Duration::from_millis(1500));

    let restarted = std::time::Instant::now();
    let server = Server::start(&folder);
    let frame = server.table(keys).watch("spectator").frame;
    let (now, up) = (frame["now"].as_u64().unwrap(), restarted.elapsed().as_millis() as u64);
    assert!(now >= frame["clocks"]["accounts"][1]["since"].as_u64().unwrap());
    assert!(now < killed.unwrap() + up + 1500, "{killed:?} {up} {now}");
}

#[test]
fn a_rule_holds_the_clocks_with_an_event_and_not_with_an_option_s_name() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let script = r#"//! Breather
        //!
        //! Nobody's clock runs for an hour after the second move.
        fn define(rule) { rule.option("study", 3600, "Means nothing to the clocks"); }
        fn after_move(game) {
            if game.stones.len == 2 {
                game.say("breather", "Take a breath", #{ clocks_wait: 3600 });
            }
        }"#;
    server.upload("rule/breather", script).ok();
    let table = timed(&server, "breather", 600.0);
    let wait = |line| {
        table.play(line);
        let frame = table.watch("spectator").frame;
        frame["clocks"]["start"].as_u64().unwrap().saturating_sub(frame["now"].as_u64().unwrap())
    };
    assert_eq!(wait("black play A1"), 0);
    assert!(wait("white play B2") > 3_500_000);
}

#[test]
fn a_player_whose_phone_answers_no_ping_is_away() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("go");
    let (_asleep, mut awake) = (table.watch("black"), table.watch("white"));
    assert_eq!(awake.frame["chairs"][0]["here"], true);
    let frame = awake.until(|frame| frame["chairs"][0]["here"] == false);
    assert_eq!(frame["chairs"][1]["here"], true);
}
