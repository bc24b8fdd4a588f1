//! What survives a kill, a full disk and a second server.

use std::sync::mpsc;

use serde_json::{Value, json};

use super::server::{SERVE, Server, exchange, head};
use crate::harness::Folder;

/// Moves that capture nothing on 19x19: Black fills from the bottom, and White from the top.
fn quiet_moves() -> impl Iterator<Item = (&'static str, String)> {
    let points = (1..=8).flat_map(|row| "ABCDEFGHJKLMNOPQRST".chars().map(move |it| (it, row)));
    points.flat_map(|(column, row)| {
        [("black", format!("play {column}{row}")), ("white", format!("play {column}{}", 20 - row))]
    })
}

fn moves_in(server: &Server, keys: &Value) -> usize {
    server.table(keys.clone()).view("referee")["events"].as_array().unwrap().len()
}

/// Plays on until the server is gone, and returns how many moves have been acknowledged in all.
fn play_until_killed(address: &str, keys: &Value, done: usize, acks: &mpsc::Sender<()>) -> usize {
    let path = format!("/api/games/{}/act", keys["id"].as_str().unwrap());
    let acknowledged =
        quiet_moves().enumerate().skip(done).take_while(|(number, (seat, action))| {
            let body = json!({ "action": action, "id": number.to_string() }).to_string();
            let reply = exchange(
                address,
                &head("POST", &path, keys["tokens"][seat].as_str()),
                body.as_bytes(),
            );
            reply.is_ok_and(|reply| reply.text == r#"{"ok":true}"#) && acks.send(()).is_ok()
        });
    done + acknowledged.count()
}

#[test]
fn every_acknowledged_action_survives_a_kill_in_mid_play() {
    let folder = Folder::new();
    let mut server = Server::start(&folder);
    let organiser = server.organiser.clone();
    let games = [(); 4].map(|()| server.game("go").keys);
    let mut done = [0; 4];
    for acks_before_the_kill in [7, 30, 61] {
        let ((acks, heard), address) = (mpsc::channel(), server.address.clone());
        std::thread::scope(|scope| {
            for (keys, done) in games.iter().zip(&mut done) {
                let (acks, address) = (acks.clone(), &address);
                scope.spawn(move || *done = play_until_killed(address, keys, *done, &acks));
            }
            drop(acks);
            assert_eq!(heard.iter().take(acks_before_the_kill).count(), acks_before_the_kill);
            drop(server);
        });
        server = Server::start(&folder);
        assert_eq!(server.organiser, organiser);
        // A move that was saved but not acknowledged is sent again in the next round, by its id.
        for (keys, done) in games.iter().zip(done) {
            assert!((done..=done + 1).contains(&moves_in(&server, keys)));
        }
    }
}

#[test]
fn refused_tries_decrees_and_undos_survive_a_kill() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let table = server.game("jokergo+phantom");
    table.play("black play E5, caller decree atom for=9");
    table.act("white play E5").refused(200, "illegal");
    table.play("white play A1");
    table.post("white", "undo", json!({ "answer": "ask" })).ok();
    table.post("black", "undo", json!({ "answer": "accept" })).ok();
    let viewers = ["black", "white", "referee"];
    let (views, keys) = (viewers.map(|who| table.view(who)), table.keys);
    drop(server);
    let server = Server::start(&folder);
    assert_eq!(viewers.map(|who| server.table(keys.clone()).view(who)), views);
}

#[cfg(unix)]
#[test]
fn a_full_disk_refuses_the_action_and_harms_nothing() {
    let folder = Folder::new();
    let server = Server::start_with_files_up_to(&folder, 600);
    let table = server.game("go");
    let lines: Vec<_> = quiet_moves().map(|(seat, action)| format!("{seat} {action}")).collect();
    let saved = lines.iter().position(|line| table.act(line).status != 200).unwrap();
    table.act(&lines[saved]).refused(507, "storage");
    let keys = table.keys;
    assert!(saved > 0);
    assert_eq!(moves_in(&server, &keys), saved);
    drop(server);

    let server = Server::start(&folder);
    assert_eq!(moves_in(&server, &keys), saved);
    server.table(keys).play(&lines[saved]);
}

#[test]
fn a_second_server_is_told_that_the_folder_or_the_port_is_in_use() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let run = folder.run(&SERVE);
    assert!(run.status == 1 && run.err.contains("another server is using club"), "{run:?}");
    let port = server.address.rsplit(':').next().unwrap();
    let run = folder.run(&["serve", "--port", port, "--data", "other"]);
    assert!(run.status == 1 && run.err.contains(&format!("port {port} is in use")), "{run:?}");
    server.game("go").play("black pass");
}

#[test]
fn data_from_a_newer_release_is_refused() {
    let folder = Folder::new();
    drop(Server::start(&folder));
    let database = rusqlite::Connection::open(folder.path("club/club.sqlite")).unwrap();
    database.pragma_update(None, "user_version", 99).unwrap();
    drop(database);
    let run = folder.run(&SERVE);
    assert!(run.status == 1 && run.err.contains("newer release"), "{run:?}");
}
