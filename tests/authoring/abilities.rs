//! Small scripts that each use one ability of the API, for the scenarios beside this file.

use std::path::Path;
use std::sync::Arc;

use henka_catalogue::Catalogue;
use henka_check::{Effort, check_game, small_game};
use henka_game::Library;

use crate::harness::Folder;

const SCRIPTS: [(&str, &str); 6] = [
    ("turncoat", "fn effects(game) { game.recolour(game.played.neighbours, game.mover); }"),
    (
        "revenge",
        r#"fn after_move(game) {
            if !game.lost.is_empty { game.say("lost", "Lost: {points}", #{ points: game.lost }); }
        }"#,
    ),
    (
        "numbered",
        r#"fn effects(game) {
            game.set_stone_value(game.played, "number", game.moves + 1);
            game.set_point_value(game.played, "trodden", true);
        }
        fn panels(game) {
            for stone in game.with_value("number") { game.label(stone, `${stone.value("number")}`); }
            game.panel("Trodden", game.with_value("trodden", true));
        }"#,
    ),
    (
        "shore",
        r#"fn define(rule) {
            rule.verb("sink", [ANY_POINT], "Take a point away");
            rule.verb("raise", [], "Bring the points back");
            rule.verb("build", [ANY_POINT], "Add a point beside one");
        }
        fn offer(game, seat) { for verb in ["sink", "raise", "build"] { seat.may(verb); } }
        fn on_sink(game, seat, point) { game.remove_points(point); game.end_move(); }
        fn on_raise(game, seat) { game.restore_points(game.board.missing); game.end_move(); }
        fn on_build(game, seat, point) {
            game.join(point, game.add_point("pier", 3, 2));
            game.end_move();
        }"#,
    ),
    (
        "geometry",
        r#"fn define(rule) { rule.side_by_side([3, 5]); }
        fn panels(game) {
            game.label(game.board.centre, "centre");
            game.label(game.board.at(1, 1).mirrored("half-turn"), "Ecke");
            game.panel("Second line", game.board.line(2).len);
        }"#,
    ),
    (
        "blast",
        r#"fn define(rule) { rule.verb("爆発", [WHOLE, WHOLE, WHOLE, WHOLE, WHOLE], "Count"); }
        fn offer(game, seat) { seat.may("爆発", 1..=2, 2, 3); }
        fn narrow_爆発(game, seat, given) { given[-1] + 1 }
        fn on_爆発(game, seat, a, b, c, d, e) {
            game.say("sum", "{sum}", #{ sum: a + b + c + d + e });
        }"#,
    ),
];

#[test]
fn each_ability_does_what_the_reference_says() {
    let folder = Folder::new();
    for (name, script) in SCRIPTS {
        folder.write(&format!("{name}.rhai"), script);
    }
    folder.write("abilities.scenario", include_str!("abilities.scenario"));
    let run = folder.run(&["test", "abilities.scenario"]);
    assert_eq!(run.status, 0, "{}", run.out);
}

#[test]
fn variants_that_use_several_abilities_pass_their_scenarios_and_the_suite() {
    let ideas = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/authoring/ideas");
    let scripts = ["districts", "ropes", "shadows", "sumo", "volcano"];
    let (folder, library) = (Folder::new(), Catalogue::new() as Arc<dyn Library>);
    let run = folder.run(&["test", ideas.join("ideas.scenario").to_str().unwrap()]);
    assert_eq!(run.status, 0, "{}", run.out);
    for script in scripts.map(|name| ideas.join(name).with_extension("rhai")) {
        let setup = henka_record::parse_setup(&format!("\"{}\" seed=1", script.display())).unwrap();
        let game = small_game(&library, &setup).unwrap();
        if let Err(fault) = check_game(&library, &game, Effort::USUAL.with_games(1)) {
            panic!("{}: {fault}", script.display());
        }
    }
}
