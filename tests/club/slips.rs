//! Requests that come twice, or late.

use serde_json::json;

use super::server::Server;
use crate::harness::Folder;

#[test]
fn a_request_to_undo_that_comes_twice_takes_back_one_move() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.order(json!({ "new": "go", "seats": { "white": { "bot": "random" } } }));
    let mut black = table.watch("black");
    for moves in [2, 4] {
        table.play("black pass");
        black.until(|frame| frame["moves"] == moves);
    }
    for _ in 0..2 {
        table.post("black", "undo", json!({ "answer": "ask", "undos": 0 })).ok();
    }
    assert_eq!(table.watch("black").frame["moves"], 2);
}

#[test]
fn nothing_is_undone_from_before_hidden_stones_were_revealed() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("phantom size=5");
    table.play("black play C3, white pass, black pass");
    let ask = json!({ "answer": "ask" });
    table.post("black", "undo", ask.clone()).refused(200, "forbidden");
    table.post("referee", "slip", json!({ "entries": 3 })).refused(200, "forbidden");
    table.play("white dead C3");
    table.post("white", "undo", ask).ok();
}

#[test]
fn a_claim_takes_a_seat_once_and_opens_it_until_the_seat_is_given_away() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let mut table = server.order(json!({ "new": "go", "seats": { "black": { "open": true } } }));
    table.keys["tokens"]["claim"] = json!("a".repeat(32));
    let take = |claim: String| {
        table.post("spectator", "seats/black/take", json!({ "name": "Ada", "claim": claim }))
    };
    take("short".to_owned()).refused(400, "bad-input");
    assert_eq!(take("a".repeat(32)).ok(), take("a".repeat(32)).ok());
    take("b".repeat(32)).refused(403, "forbidden");
    table.play("claim play D4");
    server.organise(&table.path("seats/black"), json!({})).ok();
    table.get("claim", "view").refused(401, "unauthorised");
}

#[test]
fn a_count_that_is_sent_again_stands_and_a_late_one_is_refused() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("go size=5");
    let preview = || {
        let reply = server.organise(&table.path("count"), json!({})).ok();
        json!({ "ruling": { "count": reply["dead"] }, "seen": reply["seen"] })
    };
    let save = |ruling| server.organise(&table.path("ruling"), ruling);
    let early = preview();
    table.play("black play C3, white pass, black pass");
    save(early).refused(200, "stale");
    let timely = preview();
    table.play("white agree");
    assert_eq!(save(timely.clone()).ok(), save(timely).ok());
    assert_eq!(table.view("black")["result"]["reason"], "score");
}
