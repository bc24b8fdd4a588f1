//! Plain go is not special: a rule that does nothing gives the very same games, in any hook.

use henka_bot::Bot;
use henka_catalogue::Catalogue;
use henka_game::Game;
use henka_session::Session;

use crate::harness::Folder;

/// Each hook, in a form that changes nothing. `tell` has none, since to have it is to hide.
const IDLE: [&str; 24] = [
    "fn board(board) {}",
    "fn links(board) {}",
    "fn setup(game) {}",
    "fn start(game) { this.count = 0; }",
    "fn before_turn(game) {}",
    "fn ready(game) { true }",
    "fn permit(game) { game.forbid(no_points(), \"never\"); }",
    "fn offer(game, seat) {}",
    "fn offer(game, seat) {} fn stuck(game, seat) {}",
    "fn unseal(game, choices) {}",
    "fn on_play(game, seat, point) { game.play(point); }",
    "fn on_pass(game, seat) { game.pass(); }",
    "fn place(game, move) {}",
    "fn effects(game) {}",
    "fn captures(game) { game.capture(game.without_liberty - game.stones_of(game.mover)); }",
    "fn after_captures(game) {}",
    "fn aftermath(game) {}",
    "fn veto(game) {}",
    "fn start(game) { this.count = 0; } fn after_move(game) { this.count += 1; }",
    "fn next_colour(game) { game.opponent }",
    "fn score(game) {}",
    "fn outcome(game) {}",
    "fn remark(game) {}",
    "fn panels(game) {}",
];

fn lines(new: &str, bot: &Bot) -> Vec<String> {
    let game = Game::new(Catalogue::new(), henka_record::parse_setup(new).unwrap()).unwrap();
    let mut session = Session::without_programme(game);
    session.let_bots_play(|_| Some(bot), 5, 300).unwrap();
    assert!(session.game().outcome().is_some(), "{new}");
    session.game().journal().iter().map(|entry| entry.line.clone()).collect()
}

#[test]
fn a_rule_that_does_nothing_gives_the_very_same_games_as_go() {
    let folder = Folder::new();
    let games = [
        ("size=4 komi=15.5 ending=as-is", Bot::mcts(60)),
        ("size=5 rules=japanese", Bot::mcts(40)),
        ("size=5", Bot::Random),
    ];
    for (options, bot) in &games {
        let plain = lines(&format!("go {options} seed=1"), bot);
        for (number, script) in IDLE.into_iter().enumerate() {
            let name = format!("idle{number}.rhai");
            folder.write(&name, script);
            let new = format!("\"{}\" {options} seed=1", folder.path(&name).display());
            assert_eq!(lines(&new, bot), plain, "{script} with {bot} and {options}");
        }
    }
}

#[test]
fn the_lab_finds_no_difference_at_all() {
    let folder = Folder::new();
    folder.write("noop.rhai", "fn after_captures(game) {}");
    let line = "lab compare go noop.rhai --set size=4 --set komi=15.5 --set ending=as-is \
                --bot mcts:20 --games 12 --no-solve --json";
    let results = folder.run(&line.split_whitespace().collect::<Vec<_>>()).json();
    let differences = results["differences"].as_array().unwrap();
    assert!(differences.len() > 4);
    assert!(differences.iter().all(|it| it["bots"][0]["difference"]["value"] == 0.0), "{results}");
}
