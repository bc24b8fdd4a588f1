//! Copies of a club's database, whole and damaged.

use serde_json::{Value, json};

use super::server::{SERVE, Server};
use crate::harness::Folder;

const DATABASE: &str = "club/club.sqlite";

/// A running club, and the keys of its one game, in which Black has played C3.
fn club_with_a_game(folder: &Folder) -> (Server, Value) {
    let server = Server::start(folder);
    let table = server.game("go size=5");
    table.play("black play C3");
    let keys = table.keys;
    (server, keys)
}

fn holding(name: &str, contents: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write(name, contents);
    folder
}

#[cfg(unix)]
#[test]
fn after_ctrl_c_the_one_file_holds_the_whole_club() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        let (server, keys) = club_with_a_game(&folder);
        assert!(server.stop(signal).success());
        let copy = holding(DATABASE, std::fs::read(folder.path(DATABASE)).unwrap());
        assert_eq!(Server::start(&copy).table(keys).stones("black"), json!(["C3"]));
    }
}

#[test]
fn an_empty_database_or_a_log_without_one_does_not_start_a_new_club() {
    let folder = Folder::new();
    let blank = rusqlite::Connection::open(folder.path("blank")).unwrap();
    blank.pragma_update(None, "journal_mode", "wal").unwrap();
    let blank = std::fs::read(folder.path("blank")).unwrap();
    for (name, contents, complaint) in [
        (DATABASE, &[][..], "club.sqlite is empty"),
        (DATABASE, &blank, "club.sqlite is empty"),
        (DATABASE, b"Bring biscuits", "not a club's data"),
        ("club/club.sqlite-wal", b"a log", "is there without club.sqlite"),
    ] {
        let folder = holding(name, contents);
        let run = folder.run(&SERVE);
        assert!(run.status == 1 && run.err.contains(complaint), "{run:?}");
        assert_eq!(std::fs::read(folder.path(name)).unwrap(), contents);
    }
}

#[test]
fn a_backup_that_is_cut_short_or_damaged_is_not_restored() {
    let folder = Folder::new();
    let (_server, keys) = club_with_a_game(&folder);
    assert_eq!(folder.run(&["serve", "backup", "whole", "--data", "club"]).status, 0);
    let whole = std::fs::read(folder.path("whole")).unwrap();
    let elsewhere = Folder::new();
    let restore = |contents: &[u8]| {
        elsewhere.write("backup", contents);
        elsewhere.run(&["serve", "restore", "backup", "--data", "club"])
    };
    for missing in [1, 100, 4096, whole.len() / 2, whole.len()] {
        let run = restore(&whole[..whole.len() - missing]);
        assert!(run.status == 1 && !elsewhere.path(DATABASE).exists(), "{missing}: {run:?}");
    }
    assert!(restore(&whole[..whole.len() - 100]).err.contains("backup is cut short"));
    let blanked = [&whole[..whole.len() - 4096], &[0; 4096]].concat();
    assert!(restore(&blanked).err.contains("damaged"));
    assert_eq!(restore(&whole).status, 0);
    assert_eq!(Server::start(&elsewhere).table(keys).stones("black"), json!(["C3"]));
}

#[cfg(unix)]
#[test]
fn a_backup_that_fits_on_no_disk_says_so() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    server.upload("rule/long", format!("//! Long\n{}", "// padding\n".repeat(20_000))).ok();
    server.stop("TERM");
    let server = Server::start_with_files_up_to(&folder, 200);
    let message = server.get("/api/backup", Some(&server.organiser)).refused(507, "storage");
    assert!(message.contains("henka serve backup"), "{message}");
    let names = std::fs::read_dir(folder.path("club")).unwrap().map(|it| it.unwrap().file_name());
    assert!(names.into_iter().all(|name| !name.to_string_lossy().starts_with("backup")));
}
