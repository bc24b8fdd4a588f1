//! The organiser's link from the command line, the address, and backups.

use serde_json::json;

use super::server::Server;
use crate::harness::Folder;

#[test]
fn the_command_line_gives_the_organiser_s_link_back() {
    let folder = Folder::new();
    let link = || folder.run(&["serve", "link", "--data", "club"]);
    assert!(link().status == 1 && link().err.contains("there is no club"));
    let server = Server::start(&folder);
    let wanted = format!("http://{}/#{}", server.address, server.organiser);
    assert!(link().out.contains(&wanted) && link().err.is_empty());
    drop(server);
    assert!(link().out.contains(&wanted) && link().err.contains("not running"));
}

#[test]
fn an_address_on_which_the_club_does_not_listen_cannot_be_chosen() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    server.organise("/api/room", json!({ "address": "192.0.2.1" })).refused(400, "bad-input");
    assert_eq!(server.look("/api/venue")["url"], format!("http://{}", server.address));
    for route in ["/api/venue", "/api/backup"] {
        server.get(route, None).refused(401, "unauthorised");
    }
}

#[test]
fn a_backup_of_a_running_club_is_restored_whole_and_overwrites_nothing() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let server = Server::start(&folder);
    let table = server.game("jokergo size=5");
    server.organise("/api/room/calls", json!({ "rule": "atom" })).ok();
    table.play("black play C3");
    let (view, file) = (table.view("referee"), folder.path("copy.sqlite").display().to_string());
    let back_up = || folder.run(&["serve", "backup", &file, "--data", "club"]);
    assert_eq!(back_up().status, 0);
    table.play("white play B2");
    assert!(back_up().err.contains("exists already"));

    let restore = |file| elsewhere.run(&["serve", "restore", file, "--data", "club"]);
    elsewhere.write("notes.txt", "Bring biscuits");
    assert!(restore("notes.txt").err.contains("not a club's data"));
    assert_eq!(restore(&file).status, 0);
    assert!(restore(&file).err.contains("has a club already"));
    let restored = Server::start(&elsewhere);
    assert_eq!(restored.table(table.keys.clone()).view("referee"), view);
    assert_eq!(restored.look("/api/room")["calls"][0]["rule"], "atom");
}
