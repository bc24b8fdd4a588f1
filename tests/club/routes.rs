//! What the routes do for those who may use them.

use serde_json::{Value, json};

use super::server::{Server, Table};
use crate::harness::Folder;

const NO_CENTRE: &str = "//! No centre\n//!\n//! The centre is barred.\n\n\
    fn permit(game) {\n    game.forbid(game.board.inside_line(2), \"it is the centre\");\n}\n";

fn undo(table: &Table, seat: &str, answer: &str) {
    table.post(seat, "undo", json!({ "answer": answer })).ok();
}

#[test]
fn a_view_and_a_record_are_those_of_the_referee_protocol() {
    let folder = Folder::new();
    let (server, mut referee) = (Server::start(&folder), folder.referee());
    let table = server.game("phantom size=5 seed=7");
    referee.ok("new phantom size=5 seed=7");
    for line in ["black play C3", "white play C3", "black pass", "white play B2", "black resign"] {
        let reply = table.act(line);
        assert_eq!((reply.status, reply.json()), (200, referee.ask(line)), "{line}");
        for who in ["black", "white", "spectator", "referee"] {
            assert_eq!(table.view(who), referee.ask(&format!("view {who}")), "{who} after {line}");
        }
    }
    let record = table.get("spectator", "record").text;
    let bare: String =
        record.split_inclusive('\n').filter(|it| !it.starts_with("# info ")).collect();
    assert_eq!(bare, referee.ok("record")["record"]);
    for who in ["black", "white", "referee", "spectator"] {
        let link = table.keys["links"][who].as_str().unwrap();
        let page = link.strip_prefix(&format!("http://{}", server.address)).unwrap();
        assert!(server.get(page.split('#').next().unwrap(), None).text.contains("<title>Henka"));
    }
}

#[test]
fn bad_requests_get_the_protocol_s_refusals() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("go size=5");
    let new = |order| server.organise("/api/games", order);
    assert!(new(json!({ "new": "atmo" })).refused(400, "bad-input").contains("`atom`"));
    new(json!({ "new": "round+hexagonal" })).refused(400, "conflict");
    new(json!({ "new": "go", "clock": { "system": "absolute", "main": -1 } }))
        .refused(400, "bad-input");
    new(json!(["go", 1])).refused(400, "bad-input");
    server
        .send("POST", &table.path("act"), table.token("black"), b"\xff{")
        .refused(400, "bad-input");
    table.act("black play Z99").refused(400, "bad-input");
    table.act("white play C3").refused(200, "not-your-turn");
    table.act(&format!("black {}", "x".repeat(17_000))).refused(413, "too-large");
    server.get("/api/games/nothing/view", None).refused(404, "not-found");
    server.get("/api/nothing", None).refused(404, "not-found");
}

#[test]
fn a_request_that_is_sent_again_plays_once() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("go size=5");
    let pass = json!({ "action": "pass", "id": "one" });
    table.post("black", "act", pass.clone()).ok();
    table.play("white play C3");
    table.post("black", "act", pass).ok();
    assert_eq!(table.view("black")["to_act"], json!(["black"]));
}

#[test]
fn a_tap_made_before_a_decree_an_undo_or_one_s_own_move_was_seen_is_stale() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("jokergo+twin-move size=5");
    let stamp = |seat| table.watch(seat).frame["stamp"].clone();
    let tap = |seat, action: &str, seen: &Value| {
        table.post(seat, "act", json!({ "action": action, "seen": seen }))
    };
    let seen = stamp("black");
    table.play("caller decree atom");
    tap("black", "play A1", &seen).refused(200, "stale");
    tap("black", "play A1", &stamp("black")).ok();

    let seen = stamp("white");
    tap("white", "play B2", &seen).ok();
    tap("white", "play C3", &seen).refused(200, "stale");
    undo(&table, "white", "ask");
    undo(&table, "black", "accept");
    tap("white", "play C3", &seen).refused(200, "stale");
    assert_eq!(table.stones("white"), json!([]));
}

#[test]
fn another_seat_s_sealed_choice_or_move_on_another_board_makes_no_tap_stale() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    for (variant, first, second) in
        [("simultaneous", "black", "white"), ("bughouse", "black1", "black2")]
    {
        let table = server.game(variant);
        let seen = table.watch(second).frame["stamp"].clone();
        table.play(&format!("{first} play A1"));
        table.post(second, "act", json!({ "action": "play B2", "seen": seen })).ok();
    }
}

#[test]
fn an_undo_needs_every_other_player_s_consent() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("four-colour colours=3 size=5");
    table.play("black play A1, white play B2");
    undo(&table, "black", "ask");
    undo(&table, "black", "accept");
    undo(&table, "white", "accept");
    undo(&table, "red", "decline");
    table.post("red", "undo", json!({ "answer": "accept" })).refused(200, "stale");
    assert_eq!(table.stones("black"), json!(["A1"]));
    for (seat, answer) in [("black", "ask"), ("white", "accept"), ("red", "accept")] {
        undo(&table, seat, answer);
    }
    assert_eq!([table.stones("black"), table.stones("white")], [json!([]), json!([])]);
}

#[test]
fn a_push_late_in_a_game_is_no_larger_than_an_early_one() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("go size=13");
    let mut watcher = table.watch("spectator");
    let mut sizes = Vec::new();
    for (row, column) in (1..=5).flat_map(|row| "ABCDEFGHJKLMN".chars().map(move |it| (row, it))) {
        table.play(&format!("black play {column}{row}, white play {column}{}", 14 - row));
        while watcher.frame["moves"] != sizes.len() * 2 + 1 {
            watcher.push();
        }
        sizes.push(watcher.push().to_string().len());
    }
    assert!(sizes[64] <= sizes[1] + 20, "{sizes:?}");
}

#[test]
fn an_open_seat_goes_to_the_first_who_asks_and_no_other_seat_does() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.order(json!({ "new": "go", "seats": { "black": { "open": true } } }));
    let take = |seat, name| {
        table.post("spectator", &format!("seats/{seat}/take"), json!({ "name": name }))
    };
    take("white", "Ada").refused(403, "forbidden");
    take("black", " ").refused(400, "bad-input");
    let token = take("black", " Ada\nL ").ok()["token"].clone();
    take("black", "Ben").refused(403, "forbidden");
    server.post(&table.path("act"), token.as_str(), json!({ "action": "resign" })).ok();
    assert!(table.get("spectator", "record").text.contains("# info PB Ada L\n"));
}

#[test]
fn a_seat_that_is_taken_by_its_name_keeps_its_link() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let seats = json!({ "black": { "open": true, "name": "Ada" } });
    let table = server.order(json!({ "new": "go", "seats": seats }));
    let take = || table.post("spectator", "seats/black/take", json!({ "name": "Ada" }));
    assert_eq!(take().ok()["token"].as_str(), table.token("black"));
    take().refused(403, "forbidden");
}

#[test]
fn a_sealed_stone_shows_to_its_seat_alone_until_it_is_unsealed() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("parallel size=5");
    let sealed = |who| table.watch(who).frame["boards"][0]["sealed"].take();
    table.play("black play A1");
    assert_eq!(sealed("black"), json!([[0, "black"]]));
    assert_eq!([sealed("white"), sealed("spectator")], [json!([]), json!([])]);
    table.play("white play A1");
    assert_eq!(sealed("black"), json!([]));
}

#[test]
fn a_move_s_landing_is_told_unless_it_rests_on_a_secret_or_on_the_lot() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let stones = |new| {
        let reply = server.game(new).get("black", "landing?action=play%20B2").ok();
        reply["points"].as_array().unwrap().len()
    };
    assert_eq!(stones("pixel size=5 black=C3"), 3);
    assert_eq!(stones("pixel+phantom size=5 white=C3"), 0);
    assert_eq!(stones("frisbee size=5 accuracy=0"), 0);
}

#[test]
fn bots_play_a_hidden_game_to_its_end() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let seats = json!({ "black": { "bot": "random" }, "white": { "bot": "mcts:5" } });
    let table = server.order(json!({ "new": "phantom+capture size=2", "seats": seats }));
    table.watch("spectator").until(|frame| frame["result"].is_string());
    assert_eq!(table.view("spectator")["result"]["winners"].as_array().unwrap().len(), 1);
}

#[test]
fn the_proposal_marks_a_stone_inside_a_living_group_s_eye() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("go size=5 black=B1,B2,B3,B4,B5,A3 white=D1,D2,D3,D4,D5,E3,A1");
    table.play("black pass, white pass");
    assert_eq!(table.get("white", "proposal").ok()["dead"], json!(["A1"]));
    table.post("black", "proposal", json!({})).ok();
    table.post("white", "proposal", json!({})).ok();
    assert_eq!(table.view("spectator")["boards"][0]["dead"], json!(["A1"]));
}

#[test]
fn a_game_keeps_the_version_of_a_script_that_it_began_with() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    server.upload("rule/tonight", format!("\u{feff}{}", NO_CENTRE.replace('\n', "\r\n"))).ok();
    let keys = server.game("tonight size=5").keys;
    let changed = NO_CENTRE.replace("inside_line(2)", "line(1)");
    server.upload("rule/tonight", &changed).refused(200, "exists");
    server.upload("rule/tonight?replace=true", &changed).ok();
    server.upload("rule/atom", &changed).refused(400, "bad-input");
    drop(server);

    let server = Server::start(&folder);
    server.table(keys).act("black play C3").refused(200, "forbidden");
    server.game("tonight size=5").play("black play C3");
}

#[test]
fn a_script_s_error_comes_with_its_line() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let check =
        |text: &str| server.organise("/api/check", json!({ "name": "x", "text": text })).ok();
    assert_eq!(check(NO_CENTRE)["problems"], json!([]));
    assert_eq!(check(&NO_CENTRE.replace("(2),", "(2"))["problems"][0]["line"], 6);
    assert_eq!(check(&NO_CENTRE.replace("forbid", "forbdi"))["problems"][0]["line"], 6);
    let endless = check("//! Endless\n//!\n//! It never ends.\nfn permit(game) { loop {} }");
    assert!(endless["problems"][0]["message"].as_str().unwrap().contains("steps"), "{endless}");
}

#[test]
fn an_uploaded_file_serves_as_an_option() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    server.upload("sgf/final", b"(;CA[ISO-8859-1]PB[Ren\xe9]SZ[5];B[cc];W[bb])").ok();
    server.upload("sgf/junk", "not a game").refused(400, "bad-input");
    assert_eq!(server.game("yose from=final move=1").stones("black"), json!(["C3"]));
}
