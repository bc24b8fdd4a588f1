//! The bots: what they may know, that their games end, and that searching pays.

use henka_bot::Bot;
use henka_catalogue::Catalogue;
use henka_game::{Dice, Game, Seat, Viewer};
use henka_session::{BotFailure, Session, action_cap};

use crate::harness::Folder;

/// A game from the words of a `new` line, after some actions that may be refused.
fn game(new: &str, lines: &str) -> Game {
    let mut game = Game::new(Catalogue::new(), henka_record::parse_setup(new).unwrap()).unwrap();
    lines.split(';').filter(|line| !line.is_empty()).for_each(|line| drop(game.act(line.trim())));
    game
}

fn seat(game: &Game, name: &str) -> Seat {
    game.roster().seat(name).unwrap()
}

fn choice(game: &Game, name: &str, simulations: u32, seed: u64) -> String {
    Bot::mcts(simulations).choose(game.information_state(seat(game, name)), seed).unwrap()
}

fn play_game<'a>(
    game: &mut Game,
    bot_of: impl Fn(Seat) -> Option<&'a Bot>,
    seed: u64,
    cap: usize,
) -> Result<usize, BotFailure> {
    let mut session = Session::without_programme(game.clone());
    let made = session.let_bots_play(bot_of, seed, cap);
    *game = session.into_game();
    made
}

fn played_out(new: &str, bot: &Bot) -> Game {
    let mut game = game(new, "");
    let cap = action_cap(&game);
    play_game(&mut game, |_| Some(bot), 1, cap).unwrap_or_else(|error| panic!("{new}: {error}"));
    game
}

fn assert_cannot_tell_apart(games: [Game; 2], name: &str) {
    let seen = |game: &Game| serde_json::json!(game.view(Viewer::Seat(seat(game, name))));
    assert_eq!(seen(&games[0]), seen(&games[1]));
    let choices = games.each_ref().map(|game| {
        let future = |seed| {
            let (mut world, mut dice) =
                (game.information_state(seat(game, name)).determinize(seed), Dice::new(0));
            let actions = (0..20).map_while(|_| world.act_randomly(&mut dice).unwrap());
            (actions.collect::<Vec<_>>(), world.hash())
        };
        (0..3).map(|seed| (choice(game, name, 12, seed), future(seed))).collect::<Vec<_>>()
    });
    assert_eq!(choices[0], choices[1]);
    assert!(choices[0].iter().any(|it| *it != choices[0][0]), "the seed should matter");
}

#[test]
fn a_bot_does_not_know_hidden_stones_or_refused_tries_or_the_seed() {
    let one =
        game("phantom size=5 seed=1", "black play C3; white play A1; black play C4; white play B1");
    let tries = "black play C3; white play C3; white play E5; black play C4; white play C4; \
                 white play C3; white play D2";
    assert_cannot_tell_apart([one, game("phantom size=5 seed=2", tries)], "black");
}

#[test]
fn a_bot_does_not_know_a_sealed_choice() {
    let moves = ["black play C3", "black pass"].map(|line| game("simultaneous size=5", line));
    assert_cannot_tell_apart(moves, "white");
    let bids = ["a bid 0", "a bid 20"].map(|line| game("bidding-komi size=5", line));
    assert_cannot_tell_apart(bids, "b");
}

#[test]
fn a_try_that_was_rolled_back_leaves_no_trace_for_a_bot() {
    let new = "go size=5 black=A2,B1 first=white seed=1";
    let games = ["white play C3", "white play A1; white play C3"].map(|lines| game(new, lines));
    assert_cannot_tell_apart(games, "black");
}

#[test]
fn a_bot_does_not_know_the_lot_or_a_secret_that_was_drawn_by_it() {
    let folder = Folder::new();
    folder.write(
        "mine.rhai",
        r#"//! Mine
//!
//! White alone knows a point that loses the game. Half of all moves earn another.
fn start(game) {
    this.mine = game.lot(game.empty);
    game.say_to("white", "mine", "The mine is at {points}", #{ points: this.mine });
}
fn after_move(game) {
    if game.played.meets(this.mine) { game.lose(game.mover, "mine"); }
    if game.lot(2) == 0 { game.move_again(); }
}"#,
    );
    let new = |seed| format!("\"{}\" size=5 seed={seed}", folder.path("mine.rhai").display());
    assert_cannot_tell_apart([1, 2].map(|seed| game(&new(seed), "")), "black");
}

/// The `new` line of a game under a script of the test's own.
fn under(folder: &Folder, script: &str, options: &str) -> String {
    folder.write("secret.rhai", script);
    format!("\"{}\" size=5 {options}", folder.path("secret.rhai").display())
}

const TRAP: &str = r#"fn after_move(game) {
    if game.played.meets(this.trap) { game.lose(game.mover, "trap"); }
}"#;

#[test]
fn a_bot_does_not_know_a_choice_that_a_rule_keeps_to_itself() {
    let common = format!(
        r#"fn define(rule) {{ rule.verb("trap", [POINT], "Hide a trap"); }}
        fn offer(game, seat) {{ if game.phase == "hiding" {{ seat.may("trap"); }} }}
        {TRAP}"#
    );
    let sealed = r#"fn start(game) { this.trap = no_points(); game.ask_sealed(game.seats, "hiding"); }
        fn unseal(game, choices) { for choice in choices { this.trap |= choice.value; } }"#;
    let untold = r#"fn start(game) { this.trap = no_points(); game.ask("white", "hiding"); }
        fn on_trap(game, seat, point) { this.trap = point; }"#;
    for (rest, lines) in [
        (sealed, "black trap A1; white trap ?"),
        (sealed, "white trap ?; black trap A1"),
        (untold, "white trap ?"),
    ] {
        let folder = Folder::new();
        let new = under(&folder, &format!("{common}\n{rest}"), "seed=1");
        let games = ["C3", "E5"].map(|point| game(&new, &lines.replace('?', point)));
        assert_cannot_tell_apart(games, "black");
    }
}

#[test]
fn a_bot_does_not_know_a_lot_that_a_rule_keeps_to_itself() {
    let at_once = "fn start(game) { this.trap = game.lot(game.empty); }";
    let later = "fn start(game) { this.trap = no_points(); }
        fn before_turn(game) { if game.moves == 1 { this.trap = game.lot(game.empty); } }";
    for rest in [at_once, later] {
        let folder = Folder::new();
        let new = |seed| under(&folder, &format!("{TRAP}\n{rest}"), &format!("seed={seed}"));
        assert_cannot_tell_apart([1, 2].map(|seed| game(&new(seed), "black pass")), "white");
    }
}

#[test]
fn a_bot_knows_the_secret_that_it_is_shown() {
    let script = r#"fn start(game) { this.goal = game.lot(game.empty); }
        fn after_move(game) { game.win(if game.played == this.goal { "black" } else { "white" }, "goal"); }
        fn panels(game) { game.label_for("black", this.goal, "goal"); }"#;
    let folder = Folder::new();
    for seed in 0..3 {
        let mut game = game(&under(&folder, script, &format!("seed={seed}")), "");
        game.act(&format!("black {}", choice(&game, "black", 2000, 1))).unwrap();
        assert_eq!(game.outcome().unwrap().winners, ["black"]);
    }
}

#[test]
fn an_imagined_game_holds_what_the_seat_has_found_out() {
    // Black has lost A1, so White is on A2 and B1, and has run into C3.
    let lines = "black play A1; white play A2; black play E5; white play C3; black play E4; \
                 white play B1; black play C3";
    let game = game("phantom size=5", lines);
    for seed in 0..8 {
        let world = game.information_state(seat(&game, "black")).determinize(seed);
        assert!(world.position(0).iter().eq(game.simulation().position(0).iter()));
    }
}

#[test]
fn an_imagined_game_has_the_seats_own_stones_and_waits_for_it() {
    for new in ["phantom", "phantom-rengo", "phantom+atom", "phantom+dagger", "one-colour"] {
        let mut game = game(&format!("{new} size=5 seed=3"), "");
        for _ in 0..6 {
            play_game(&mut game, |_| Some(&Bot::Random), 3, 7).unwrap();
            let Some(seat) = game.to_act().seats().next() else { break };
            let (world, view) =
                (game.information_state(seat).determinize(0), game.information_state(seat).view());
            assert!(world.to_act().has(seat), "{new}");
            assert_eq!(world.moves(), game.moves(), "{new}");
            for (point, colour) in &view.boards[0].stones {
                let known = if colour.plays() {
                    Some(*colour)
                } else {
                    game.simulation().position(0).at(*point)
                };
                assert_eq!(world.position(0).at(*point), known, "{new}");
            }
        }
    }
}

#[test]
fn random_remembers_its_eyes_in_one_colour_go() {
    for seed in 0..3 {
        let mut game = game("one-colour size=5", "");
        play_game(&mut game, |_| Some(&Bot::Random), seed, 200).unwrap();
        assert!(game.outcome().is_some());
    }
}

#[test]
fn a_searching_bot_can_act_in_every_variant() {
    let catalogue = Catalogue::new();
    let start =
        |new: String| Game::new(catalogue.clone(), henka_record::parse_setup(&new).ok()?).ok();
    let (bot, mut played) = (Bot::mcts(3), 0);
    for listing in catalogue.list() {
        let Some(mut game) = start(format!("{} size=5 seed=1", listing.about.name)) else {
            continue;
        };
        let made = play_game(&mut game, |_| Some(&bot), 1, 6);
        assert!(made == Ok(6) || game.outcome().is_some(), "{}: {made:?}", listing.about.name);
        played += 1;
    }
    assert!(played > 20);
}

#[test]
fn games_between_searching_bots_end() {
    for new in [
        "go rules=japanese",
        "phantom",
        "yose",
        "bughouse",
        "bidding",
        "four-colour",
        "tactic",
        "simultaneous",
        "atom",
    ] {
        let game = played_out(&format!("{new} size=3 seed=1"), &Bot::mcts(12));
        assert!(game.outcome().is_some(), "{new}");
    }
}

#[test]
fn searching_beats_random_play_from_the_worse_side() {
    for seed in 0..3 {
        let (mut game, bots) = (game("go size=5 komi=0.5", ""), [Bot::Random, Bot::mcts(100)]);
        play_game(&mut game, |seat| bots.get(seat.index()), seed, 500).unwrap();
        assert_eq!(game.outcome().unwrap().winners, ["white"]);
    }
}

/// Each colour has a wall and two columns of territory, and White has a dead stone on A4.
const FINISHED: &str = "go size=7 rules=japanese komi=0.5 black=C1,C2,C3,C4,C5,C6,C7,D1,D2,D3,D4,\
                        D5,D6,D7 white=E1,E2,E3,E4,E5,E6,E7,A4";

#[test]
fn under_territory_counting_a_bot_passes_and_does_not_fill() {
    for seed in 0..2 {
        assert_eq!(choice(&game(FINISHED, ""), "black", 300, seed), "pass");
        let white_leads = game(&FINISHED.replace("0.5", "6.5"), "black pass");
        assert_eq!(choice(&white_leads, "white", 300, seed), "pass");
    }
}

#[test]
fn without_marking_a_bot_captures_dead_stones_before_it_passes() {
    let new = FINISHED.replace("rules=japanese", "ending=as-is first=white");
    for komi in ["komi=0.5", "komi=-30"] {
        let game = game(&new.replace("komi=0.5", komi), "white pass");
        assert_ne!(choice(&game, "black", 200, 0), "pass", "{komi}");
    }
}

#[test]
fn a_bot_passes_rather_than_fill_one_of_its_two_eyes() {
    // Black's two chains share the eyes A1 and B2, and nothing else is empty.
    let new = "go size=3x2 komi=0.5 ending=as-is black=A2,B1,C1,C2";
    assert_eq!(choice(&game(new, ""), "black", 50, 0), "pass");
}

#[test]
fn a_bot_whose_try_is_refused_by_lot_makes_another() {
    let folder = Folder::new();
    folder.write(
        "picky.rhai",
        r#"//! Picky
//!
//! Only one point, drawn by lot, may be played.
fn veto(game) {
    if !game.played.meets(game.lot(game.board.points)) { game.refuse("not there"); }
}"#,
    );
    let mut game = game(&format!("\"{}\" size=3 seed=1", folder.path("picky.rhai").display()), "");
    assert_eq!(play_game(&mut game, |_| Some(&Bot::Random), 0, 1), Ok(1));
    assert_eq!(game.simulation().position(0).iter().count(), 1);
}

#[test]
fn a_bot_marks_the_dead_then_resumes_once_then_gives_way() {
    let mut session = Session::new(game(FINISHED, "black pass; white pass")).unwrap();
    let (black, bot) = (seat(session.game(), "black"), Bot::mcts(10));
    for last_word in ["resume", "agree"] {
        assert_eq!(session.let_act(&bot, black, 0).unwrap(), "dead A4");
        session.enter("white dead A4").unwrap();
        assert_eq!(session.let_act(&bot, black, 0).unwrap(), last_word);
        let _ = (session.enter("black pass"), session.enter("white pass"));
    }
}

#[test]
fn a_bad_bot_is_refused_with_the_cause() {
    let mut referee = Folder::new().referee();
    referee.ok("new go size=5\nsuggest black MCTS:5");
    for (bot, cause) in [
        ("mcts", "write it as `mcts:N`"),
        ("mcts:0", "from 1 to 1000000"),
        ("mcts:1000001", "from 1 to 1000000"),
        ("mcts:many", "not `many`"),
        ("randon", "`random`"),
    ] {
        let message = referee.refused(&format!("suggest black {bot}"), "bad-input");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_bot_makes_no_offer_that_loses_at_once() {
    // Black leads by 7, and would win outright by accepting 3 or more.
    let game = game("bidding size=3", "black offer 7; white refuse; white play B2");
    for seed in 0..4 {
        let price = choice(&game, "white", 200, seed);
        assert!(price["offer ".len()..].parse::<i32>().unwrap() < 3, "{price}");
    }
}

#[test]
fn a_bot_lays_out_stones_before_the_other_chooses_a_colour() {
    let (mut game, bot) = (game("tactic size=7 seed=1", ""), Bot::mcts(100));
    play_game(&mut game, |seat| (seat.index() == 0).then_some(&bot), 1, 80).unwrap();
    assert!(game.simulation().position(0).iter().count() > 1);
    assert_eq!(game.journal().last().unwrap().line, "a done");
}

#[test]
fn a_bot_keeps_a_dagger_for_when_it_counts() {
    let first_moves = (0..6).map(|seed| choice(&game("dagger size=7", ""), "black", 200, seed));
    assert!(first_moves.filter(|action| action.starts_with("dagger")).count() <= 1);
    // Black has two stones in atari, and only two moves in a row capture first.
    let late = game("dagger+capture size=7 white=D3,D4,D5,A2,G2 black=C3,C4,C5,E3,E4,E5,A1,G1", "");
    assert!(["dagger D2", "dagger D6"].contains(&&*choice(&late, "black", 600, 0)));
}

#[test]
fn a_search_can_be_given_a_time_and_be_stopped() {
    let game = game("go size=5", "");
    let known = game.information_state(seat(&game, "black"));
    for (name, must_stop) in [("mcts:20ms", false), ("mcts:3600s", true)] {
        let advice = name.parse::<Bot>().unwrap().advise(known, 0, &|| must_stop).unwrap();
        assert_eq!(advice.action, advice.candidates[0].0);
    }
}

#[test]
fn suggest_gives_the_candidates_with_their_visits_and_values() {
    let mut referee = Folder::new().referee();
    let reply = referee.ok("new go size=3 komi=0.5\nsuggest black mcts:300 candidates=99 seed=2");
    let candidates = reply["candidates"].as_array().unwrap();
    assert_eq!(candidates.iter().map(|it| it["visits"].as_u64().unwrap()).sum::<u64>(), 300);
    assert!(
        candidates[0]["action"] == reply["action"] && candidates[0]["value"].as_f64() > Some(0.5)
    );
    assert!(referee.ok("suggest black mcts:5").get("candidates").is_none());
}

#[cfg(unix)]
#[test]
fn an_agent_is_told_its_seats_view_and_is_found_out_if_it_breaks() {
    let folder = Folder::new();
    folder.write(
        "agent.sh",
        "while read -r line; do printf '%s' \"$line\" > request.json; echo \"$1\"; done",
    );
    let mut referee = folder.referee();
    referee.ok("new phantom size=3\nblack play B2");
    folder.write("good.sh", r#"exec sh agent.sh '{"action": "play A1"}'"#);
    assert_eq!(referee.ok("suggest white agent:2s:sh good.sh")["action"], "play A1");
    let request: serde_json::Value = folder.read("request.json").parse().unwrap();
    assert_eq!(request["view"]["boards"], referee.ok("view white")["boards"]);
    assert_eq!(request["actions"], referee.ok("actions white")["actions"]);
    assert_eq!(request["seconds"], 2.0);

    folder.write("cheat.sh", r#"exec sh agent.sh '{"action": "play Z9"}'"#);
    for (command, cause) in
        [("sh cheat.sh", "illegal"), ("sh agent.sh hello", "in JSON"), ("true", "stopped")]
    {
        let message = referee.refused(&format!("suggest white agent:{command}"), "engine-error");
        assert!(message.contains(cause), "{message}");
    }
}
