//! The databases of releases, each with what that release answered about it.

use serde_json::{Value, json};

use super::room::decreed;
use super::server::Server;
use crate::harness::Folder;

const DATABASE: &[u8] = include_bytes!("../frozen/club-1.sqlite");
/// The keys of its games, and the replies to some routes.
const REPLIES: &str = include_str!("../frozen/club-1.json");

/// A later release may say more, but all that was said must still hold.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            fields
                .iter()
                .for_each(|(key, it)| assert_holds(&now[key], it, &format!("{place} {key}")));
        }
        (Value::Array(these), Value::Array(those)) if these.len() == those.len() => {
            these.iter().zip(those).for_each(|(now, then)| assert_holds(now, then, place));
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn the_released_database_opens_whole_and_its_evening_goes_on() {
    let (folder, then) = (Folder::new(), serde_json::from_str::<Value>(REPLIES).unwrap());
    folder.write("club/club.sqlite", DATABASE);
    let server = Server::start(&folder);
    assert_eq!(server.organiser, then["organiser"]);
    for (route, reply) in then["replies"].as_object().unwrap() {
        assert_holds(&server.look(route), reply, route);
    }
    let event = format!("/api/events/{}", then["event"].as_str().unwrap());
    assert_eq!(server.get(&format!("{event}/standings.csv"), None).text, then["csv"]);

    let [finished, playing] = ["finished", "playing"].map(|it| server.table(then[it].clone()));
    let onward = finished.get("spectator", "seats/black/onward").ok();
    assert!(onward["next"]["game"]["round"].as_str().unwrap().ends_with("round 2"));
    assert_eq!(decreed(&playing), ["inland", "atom"]);
    let calls = server.look("/api/room")["calls"].take();
    assert_eq!(calls[1]["settings"][0]["value"], "true");
    server.delete(&format!("/api/room/calls/{}", calls[0]["number"])).ok();
    playing.play("black play A1");
    assert_eq!(decreed(&playing), ["atom"]);
    assert_eq!(decreed(&server.order(json!({ "new": "jokergo" }))), ["atom"]);
}

#[test]
fn a_database_with_ranks_a_substitute_and_calls_of_one_rule_opens_whole() {
    let then: Value = serde_json::from_str(include_str!("../frozen/club-2.json")).unwrap();
    let folder = Folder::new();
    folder.write("club/club.sqlite", include_bytes!("../frozen/club-2.sqlite"));
    let server = Server::start(&folder);
    for (route, reply) in then["replies"].as_object().unwrap() {
        assert_holds(&server.look(route), reply, route);
    }
    let playing = server.table(then["playing"].clone());
    assert_eq!(decreed(&playing), ["inland", "inland"]);
    server.delete("/api/room/calls/1").ok();
    playing.play("black play A1");
    assert_eq!(decreed(&playing), ["inland"]);
}
