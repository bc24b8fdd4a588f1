//! Deck files, and the lot by which their cards come up.

use std::collections::BTreeSet;

use henka_catalogue::{Card, Catalogue, read_deck};
use henka_game::{Library, Viewer};
use serde_json::json;

use super::{decreed, game, told};
use crate::harness::Folder;

const JUMP: &str = "card: Café jump\ntext: Lay it: now.\ncount: 2\nshape:\n  X . X\n  . . X\n";

fn built_in(name: &str) -> Vec<Card> {
    read_deck(&Catalogue::new().find("deck", name).unwrap().text).unwrap()
}

/// The titles that come up in so many draws or throws, from cards that only cost the move.
fn titles(verb: &str, seed: u32, times: usize) -> Vec<String> {
    let folder = Folder::new();
    let card = |(title, count)| format!("card: {title}\ntext: Wait.\ncount: {count}\ndo: skip\n");
    folder.write("deck.txt", [("a", 1), ("b", 2), ("c", 1), ("d", 1), ("e", 1)].map(card).concat());
    let mut referee = folder.referee();
    referee.ok(&format!("new jokergo deck=deck.txt die=deck.txt jokers=unlimited seed={seed}"));
    for seat in ["black", "white"].iter().cycle().take(times) {
        referee.ok(&format!("{seat} {verb}"));
    }
    let view = referee.ok("view spectator");
    let events = view["events"].as_array().unwrap().iter();
    events.filter_map(|event| Some(event["title"].as_str()?.to_owned())).collect()
}

#[test]
fn the_same_seed_gives_the_same_cards_and_another_seed_others() {
    assert_eq!(titles("draw", 7, 12), titles("draw", 7, 12));
    assert_ne!(titles("draw", 7, 12), titles("draw", 8, 12));
}

#[test]
fn each_card_comes_once_before_the_deck_is_shuffled_again() {
    let mut drawn = titles("draw", 1, 12);
    drawn.chunks_mut(6).for_each(<[String]>::sort);
    assert_eq!(drawn.concat(), "abbcdeabbcde");
}

#[test]
fn a_die_shows_every_face_and_may_repeat_one() {
    let thrown = titles("roll", 1, 60);
    assert_eq!(thrown.iter().collect::<BTreeSet<_>>().len(), 5);
    assert!(thrown.chunks(6).any(|six| six.iter().collect::<BTreeSet<_>>().len() < 5));
}

#[test]
fn nothing_that_a_player_is_shown_depends_on_the_cards_to_come() {
    let shown = |seed| {
        let game = game(&format!("jokergo size=5 seed={seed}"));
        let seat = game.roster().seat("black").unwrap();
        (json!(game.view(Viewer::Seat(seat))), game.choices(seat).unwrap())
    };
    (2..10).for_each(|seed| assert_eq!(shown(seed), shown(1)));
}

#[test]
fn the_deck_has_twenty_different_cards_and_the_die_six_faces() {
    assert!(built_in("club").len() >= 20);
    assert_eq!(built_in("die").iter().map(|face| face.count).sum::<usize>(), 6);
}

#[test]
fn every_card_of_the_deck_can_be_carried_out() {
    let start = game("jokergo size=9 real_cards=true black=E5 white=E6");
    for card in built_in("club") {
        let mut game = start.clone();
        game.act(&format!("black drew {}", card.title)).unwrap();
        let view = json!(game.view(Viewer::Referee));
        assert_eq!(told(&view, "decree-skipped"), [""; 0]);
        if view["phase"] == "joker" {
            let choices = game.choices(game.roster().seat("black").unwrap()).unwrap();
            game.act(&format!("black {}", choices.list[0].text)).unwrap();
        } else {
            assert!(card.title == "Tea break" || told(&view, "decreed").len() == 1, "{card:?}");
        }
        assert_eq!(game.moves(), 1, "{card:?}");
    }
}

#[test]
fn a_card_has_its_title_sentence_count_and_shape() {
    let [card] = &read_deck(JUMP).unwrap()[..] else { panic!("one card") };
    assert_eq!((&*card.title, &*card.sentence, card.count), ("Café jump", "Lay it: now.", 2));
    assert_eq!(card.shape.as_ref().unwrap().picture(), ["X.X", "..X"]);
}

#[test]
fn a_deck_reads_the_same_however_it_was_typed() {
    let typed = [
        format!("\u{feff}{}", JUMP.replace('\n', " \r\n\r\n")),
        JUMP.replace("card:", "# mine\nCARD :").replace("X", "x").replace("  ", "\t"),
        JUMP.replace("\n  X . X\n  . . X", " X.X/..X").replace("it: now", "it:\n now"),
    ];
    for text in typed {
        assert_eq!(read_deck(&text), read_deck(JUMP), "{text}");
    }
}

#[test]
fn a_fault_in_a_deck_is_refused_with_its_file_and_line() {
    let folder = Folder::new();
    let mut referee = folder.referee();
    for (right, wrong, complaint) in [
        ("count", "cuont", "line 3: no key `cuont`; did you mean `count`?"),
        ("2", "two", "line 3: `count:` must be 0 to 500"),
        (". . X", ". X", "line 6: a shape's rows must be equally long"),
        (". . X", "# # #", "line 6: draw a shape with `X` and `.`"),
        ("X", ".", "line 4: a shape needs 1 to 25 stones"),
        ("count: 2", "do: skip", "line 4: `shape:` does not go with"),
        ("count: 2", "text: Again.", "line 3: this card has `text:` already"),
        ("text: Lay it: now.", "", "line 1: `text:` is missing"),
        ("card: Café jump", "", "line 2: a card begins with"),
        (JUMP, "", "line 1: there are no cards"),
        (JUMP, &JUMP.repeat(2), "line 7: there is a card `Café jump` already"),
    ] {
        folder.write("deck.txt", JUMP.replace(right, wrong));
        let message = referee.refused("new jokergo deck=deck.txt", "bad-input");
        assert!(message.starts_with(&format!("deck.txt: {complaint}")), "{message}");
    }
}

#[test]
fn a_card_whose_decree_is_refused_is_skipped_and_reported_and_replays_so() {
    let folder = Folder::new();
    folder.write("turn.rhai", "fn before_turn(game) { throw \"broken\"; }");
    for (rule, why) in [("rengo", "seats"), ("gone.rhai", "no such"), ("turn.rhai", "has an error")]
    {
        folder.write("deck.txt", format!("card: Odd\ntext: Odd.\ndecree: {rule}"));
        let mut referee = folder.referee();
        let view = referee.ok("new jokergo deck=deck.txt\nblack draw\nwhite play A1\nview referee");
        assert!(told(&view, "decree-skipped")[0].contains(why), "{view}");
        assert_eq!(decreed(&view), [""; 0]);
        folder.write("game.henka", referee.ok("record")["record"].as_str().unwrap());
        assert_eq!(
            folder.run(&["replay", "game.henka", "--json"]).json()["events"],
            view["events"]
        );
    }
}
