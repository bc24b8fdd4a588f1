//! `henka train`, and the bot that comes of it.

use std::path::Path;

use henka_bot::{Bot, Effort, Judge, Learned, Subject};
use henka_catalogue::Catalogue;
use henka_game::Game;
use henka_session::Session;

use crate::harness::{Folder, Run};

fn run(folder: &Folder, line: &str) -> Run {
    folder.run(&line.split_whitespace().collect::<Vec<_>>())
}

#[test]
fn self_play_teaches_a_game_in_which_go_sense_is_wrong() {
    let setup = henka_record::parse_setup("anti-capture size=5 seed=1").unwrap();
    let start = Game::new(Catalogue::new(), setup).unwrap();
    let first = start.information_state(start.roster().seat("black").unwrap());
    let mut learned = Learned::untrained(Path::new("unsaved"), Subject::of(first));
    learned.heading.judge = Judge::Value;
    for seed in 0..200 {
        let (mut game, mut lessons) = (start.clone(), Vec::new());
        while let Some(seat) = game.to_act().seats().next() {
            let lesson = learned.model.practise(game.information_state(seat), Judge::Value, seed);
            let lesson = lesson.unwrap().unwrap();
            game.act(&format!("{} {}", game.roster().name(seat), lesson.action)).unwrap();
            lessons.push(lesson);
        }
        learned.model.learn(&lessons, &game);
    }
    let bots = [Bot::Learned(learned, Effort::Simulations(50)), Bot::mcts(50)];
    let wins = (0..20).filter(|round| {
        let mut session = Session::without_programme(start.clone());
        session
            .let_bots_play(|seat| bots.get((seat.index() + round) % 2), *round as u64, 99)
            .unwrap();
        session.game().outcome().unwrap().winners == [["black", "white"][round % 2]]
    });
    assert!(wins.count() >= 15);
}

#[test]
fn a_file_is_trained_further_and_plays_only_the_game_that_it_learned() {
    let folder = Folder::new();
    let train = |options: &str| run(&folder, &format!("train gonnect --to g.bot --json {options}"));
    assert_eq!(train("--set size=3 --minutes 0.004").json()["seconds"], 0.24);
    let (more, no_more) = (
        train("--set size=3 --minutes 0.005").json(),
        train("--set size=3 --minutes 0.001").json(),
    );
    assert!(
        more["seconds"] == 0.3 && no_more["seconds"] == 0.3 && no_more["games"] == more["games"]
    );
    let refused = train("--set size=4");
    assert!(
        refused.status == 1 && refused.err.contains("size=3 where this game has size=4"),
        "{refused:?}"
    );

    let mut referee = folder.referee();
    referee.ok("new gonnect size=3 komi=2\nsuggest black learned:20:g.bot\nsuggest black learned:5ms:g.bot");
    referee.ok("new atom size=3");
    assert!(
        referee
            .refused("suggest black learned:g.bot", "bad-input")
            .contains("trained for `gonnect`")
    );
    let bytes = std::fs::read(folder.path("g.bot")).unwrap();
    for (contents, cause) in
        [(&bytes[..bytes.len() - 12], "cut short"), (b"notes", "not a file of")]
    {
        folder.write("other.bot", contents);
        assert!(referee.refused("suggest black learned:other.bot", "bad-input").contains(cause));
        assert_eq!(run(&folder, "train gonnect --to other.bot").status, 1);
        assert_eq!(std::fs::read(folder.path("other.bot")).unwrap(), contents);
    }
}

#[test]
fn the_lab_trains_a_bot_for_each_arm_and_notices_if_one_changes() {
    let folder = Folder::new();
    let line = "lab compare go phantom --set size=3 --bot mcts:4 --games 2 --no-solve --out out --json --train";
    let results = run(&folder, &format!("{line} 0.002")).json();
    assert!(results["settings"][1]["bot"].as_str().unwrap().ends_with("arm-2.bot"), "{results}");
    assert!(run(&folder, &format!("{line} 0.003")).err.contains("a learned bot's file differs"));
}
