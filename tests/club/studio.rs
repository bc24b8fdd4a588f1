//! The studio's routes: drafts, the live board, bundles and studies.

use serde_json::{Value, json};

use super::server::Server;
use crate::harness::Folder;

const BLAST: &str = r#"fn permit(game) { game.forbid(game.board.centre, "it is the hill"); }
fn after_captures(game) { game.capture(game.captured.neighbours); game.award(game.mover, 2); }"#;

fn draft(text: &str) -> Value {
    json!({ "format": "rule", "name": "mine", "text": text })
}

fn trial(server: &Server, question: &str, text: &str, steps: Value) -> Value {
    let trial = json!({ "work": draft(text), "settings": ["size=5"], "steps": steps });
    server.organise(&format!("/api/trial/{question}"), trial).ok()
}

#[test]
fn the_released_database_gains_drafts_whose_versions_outlast_the_server() {
    let folder = Folder::new();
    folder.write("club/club.sqlite", include_bytes!("../frozen/club-1.sqlite"));
    let server = Server::start(&folder);
    for text in ["fn first(", "fn second(", "fn second("] {
        server.organise("/api/drafts/a", draft(text)).ok();
    }
    server.organise("/api/drafts/a", draft(&" ".repeat(300_000))).refused(413, "too-large");
    server.organise("/api/drafts/b", draft("//! Other")).ok();
    drop(server);
    let server = Server::start(&folder);
    assert_eq!(server.look("/api/drafts")["drafts"].as_array().unwrap().len(), 2);
    assert_eq!(server.look("/api/drafts/a/versions")["versions"].as_array().unwrap().len(), 2);
    assert_eq!(server.look("/api/drafts/a")["draft"]["text"], "fn second(");
    assert_eq!(server.look("/api/drafts/a?version=1")["draft"]["text"], "fn first(");
}

#[test]
fn the_first_database_with_drafts_opens_whole() {
    let folder = Folder::new();
    folder.write("club/club.sqlite", include_bytes!("../frozen/club-drafts.sqlite"));
    let server = Server::start(&folder);
    assert_eq!(server.look("/api/drafts/a?version=1")["draft"]["text"], "//! First");
    let latest = server.look("/api/drafts/a")["draft"].take();
    assert_eq!(
        server.organise("/api/check", latest).ok()["tests"],
        json!([{ "name": "Kept", "failure": null }])
    );
}

#[test]
fn the_studio_is_the_organiser_s_and_opens_no_path() {
    let folder = Folder::new();
    folder.write("private.rhai", "//! Private");
    let server = Server::start(&folder);
    for route in [
        "drafts",
        "drafts/a",
        "drafts/a/versions",
        "drafts/a/bundle",
        "files/deck/club",
        "studies/1",
    ] {
        server.get(&format!("/api/{route}"), None).refused(401, "unauthorised");
    }
    for route in
        ["drafts/a", "check", "trial/report", "studies", "bundles/contents", "bundles/load"]
    {
        server.post(&format!("/api/{route}"), None, draft("")).refused(401, "unauthorised");
    }
    let tested = json!({ "name": "mine", "text": "", "tests": "new private.rhai" });
    assert!(server.organise("/api/check", tested).text.contains("opens no paths"));
    let trial = json!({ "work": draft(""), "with": ["private.rhai"] });
    assert!(server.organise("/api/trial/report", trial).text.contains("opens no paths"));
}

#[test]
fn the_live_board_tells_what_each_hook_did_and_why_a_point_is_barred() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let steps =
        json!(["referee put white A1", "referee put black A2", "black play C3", "black play B1"]);
    let report = trial(&server, "report", BLAST, steps);
    let effects = ["awarded 2 to black", "cleared B1 A2"];
    assert_eq!(
        report["trace"],
        json!([{ "rule": "mine", "hook": "after_captures", "effects": effects }])
    );
    assert_eq!(report["refusals"][2]["line"], 1);
    assert_eq!(report["bars"].as_array().unwrap().len(), 1);
    assert!(report["bars"][0][1]["message"].as_str().unwrap().contains("C3: it is the hill"));
}

#[test]
fn a_kept_position_passes_until_the_rule_changes_and_at_the_command_line_too() {
    let (folder, steps) = (Folder::new(), json!(["black play A1", "white play C3"]));
    let server = Server::start(&folder);
    let tests = trial(&server, "scenario?name=Hill", BLAST, steps)["scenario"].take();
    let work =
        |text: &str| json!({ "format": "rule", "name": "mine", "text": text, "tests": tests });
    let failure =
        |text| server.organise("/api/check", work(text)).ok()["tests"][0]["failure"].take();
    assert_eq!(failure(BLAST), Value::Null);
    assert!(failure("").as_str().unwrap().contains("should be refused"));
    folder.write("mine.rhai", BLAST);
    folder.write("mine.scenario", tests.as_str().unwrap());
    assert_eq!(folder.run(&["test", "mine.scenario"]).status, 0);
}

#[test]
fn a_draft_is_printed_before_it_is_offered() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let deck =
        json!({ "format": "deck", "name": "mine", "text": "card: Nap\ntext: Rest.\ndo: skip" });
    for (what, work) in [("handout", draft(BLAST)), ("board", draft(BLAST)), ("deck", deck)] {
        let reply =
            server.organise(&format!("/api/print/{what}?paper=a4"), json!({ "work": work }));
        assert!(reply.text.starts_with("%PDF"), "{what}: {}", reply.status);
    }
}

#[test]
fn a_deck_is_packed_with_the_rule_that_it_decrees_and_that_rule_s_tests() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let rule = json!({ "name": "mine", "text": BLAST, "tests": "new mine" });
    let deck =
        json!({ "format": "deck", "name": "ours", "text": "card: A\ntext: B.\ndecree: mine" });
    server.upload("rule/mine", BLAST).ok();
    server.organise("/api/drafts/a", rule).ok();
    server.organise("/api/drafts/b", deck).ok();
    let zip = server.get("/api/drafts/b/bundle", Some(&server.organiser)).text;
    for path in ["decks/ours.txt", "mine.rhai", "mine.scenario"] {
        assert!(zip.contains(path), "{path}");
    }
}

#[test]
fn a_bundle_is_shown_first_and_replaces_only_what_is_named() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    server.upload("rule/ours", "//! Ours").ok();
    let files = [("ours.rhai", &b"//! Theirs"[..]), ("fresh.rhai", b""), ("wrong.rhai", b"fn (")];
    let bundle = crate::authoring::bundles::zipped(&files);
    let send = |route: &str| {
        server.send("POST", &format!("/api/bundles/{route}"), Some(&server.organiser), &bundle)
    };
    let items = send("contents").ok()["items"].take();
    assert_eq!([&items[0]["state"], &items[1]["state"]], ["new", "differs"]);
    assert!(items[2]["obstacle"].is_string());
    send("load?offer=rule/fresh,rule/wrong").refused(400, "bad-input");
    assert_eq!(server.look("/api/drafts")["drafts"], json!([]));

    send("load?offer=rule/fresh").ok();
    assert_eq!(server.look("/api/rules/ours")["text"], "//! Ours");
    assert_eq!(server.look("/api/drafts")["drafts"].as_array().unwrap().len(), 3);
    server.game("fresh");
}

#[test]
fn a_study_finds_a_rule_that_never_comes_into_play_and_stops_at_a_fault() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    let findings = |text: &str| {
        let trial = json!({ "work": draft(text), "settings": ["size=3", "komi=20"] });
        let route =
            format!("/api/studies/{}", server.organise("/api/studies", trial).ok()["number"]);
        let mut reports = std::iter::repeat_with(|| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            server.look(&route)
        });
        reports.find(|report| report["done"] == true).unwrap()["findings"].take()
    };
    let idle =
        findings("fn after_move(game) { if game.moves > 9999 { game.move_again(); } }").to_string();
    for words in
        ["No difference showed", "No: in 0 of", "White won", "more than chance", "in place of 20"]
    {
        assert!(idle.contains(words), "{words}: {idle}");
    }
    let broken = findings("fn after_move(game) { 1 / (game.moves - 3); }");
    assert_eq!((broken.as_array().unwrap().len(), &broken[0]["tone"]), (1, &json!("fault")));
}
