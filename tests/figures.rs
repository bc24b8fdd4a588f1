//! What rules draw: who is shown it, and what a record keeps of it.

use serde_json::json;

use crate::harness::Folder;

const MAP: &[u8] = include_bytes!("../crates/picture/tests/halves.png");
const TOWN: &str = r#"
    fn define(rule) { rule.option("map", "", "The town").file("picture"); }
    fn panels(game) { game.backdrop("map"); }
"#;

#[test]
fn a_figure_reaches_only_its_audience() {
    let folder = Folder::new();
    let script = r##"fn panels(game) {
        game.write("A1", "爆発");
        game.tint_for("black", "B1", "#20A0FF", "home");
        game.arrow_for("white", "A1", "B1", "red");
        game.fog_for("spectators", "B1");
    }"##;
    folder.write("drawn.rhai", script);
    let mut referee = folder.referee();
    referee.ok("new drawn.rhai size=3");
    let text = json!({ "kind": "text", "points": ["A1"], "text": "爆発" });
    let zone = json!({ "kind": "zone", "points": ["B1"], "tint": "#20a0ff", "caption": "home" });
    let arrow = json!({ "kind": "arrow", "from": "A1", "to": "B1", "tint": "red" });
    let fog = json!({ "kind": "fog", "points": ["B1"] });
    let mut figures = |who| referee.ok(&format!("view {who}"))["boards"][0]["figures"].take();
    assert_eq!(figures("black"), json!([text, zone]));
    assert_eq!(figures("white"), json!([text, arrow]));
    assert_eq!(figures("spectator"), json!([text, fog]));
    assert_eq!(figures("referee"), json!([text, zone, arrow]));
}

#[test]
fn a_preview_under_phantom_shows_no_hidden_stone() {
    let folder = Folder::new();
    let scenario = "scenario Hidden\nnew electric+phantom size=7 black=D5 white=A4\n\
                    expect lines D5>D7 choosing D4 as black\n";
    folder.write("hidden.scenario", scenario);
    let run = folder.run(&["test", "hidden.scenario"]);
    assert_eq!(run.status, 0, "{}", run.out);
}

#[test]
fn a_record_holds_its_picture() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    folder.write("town.rhai", TOWN);
    folder.write("Map.PNG", MAP);
    let record = folder.referee().ok("new town.rhai size=5 map=Map.PNG\nblack play C3\nrecord");
    elsewhere.write("game.henka", record["record"].as_str().unwrap().replace('\n', "\r\n"));
    let run = elsewhere.run(&["export", "game.henka", "--to", "game.svg"]);
    assert_eq!(run.status, 0, "{}", run.err);
    assert!(elsewhere.read("game.svg").contains("data:image/png;base64,iVBORw0KGgo"));
}

#[test]
fn an_svg_is_no_picture_whatever_it_is_called() {
    let folder = Folder::new();
    folder.write("town.rhai", TOWN);
    folder.write("map.png", "<svg onload='alert(1)'/>");
    let message = folder.referee().refused("new town.rhai map=map.png", "bad-input");
    assert!(message.contains("not a PNG or JPEG"), "{message}");
}
