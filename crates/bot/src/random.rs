//! The `random` bot.

use henka_game::{Choice, Choices, Dice, Seat, View};

pub(crate) fn choose(view: &View, seat: Seat, choices: Choices, dice: &mut Dice) -> String {
    if view.phase == "marking" {
        return "agree".to_owned();
    }
    let stones = &view.boards[view.roster.spec(seat).board].stones;
    let is_own =
        |point| stones.get(point).is_some_and(|it| Some(*it) == view.holding[seat.index()]);
    let fills_eye = |choice: &Choice| {
        let neighbours = choice.places.map_or(&[][..], |point| view.board.neighbours(point));
        !neighbours.is_empty() && neighbours.iter().all(is_own)
    };
    let can_pass = choices.list.iter().any(|choice| choice.text == "pass");
    let mut worthy = choices.list;
    worthy.retain(|choice| {
        !(matches!(choice.text.as_str(), "pass" | "resign")
            || choice.tried
            || can_pass && fills_eye(choice))
    });
    match worthy.len() {
        0 => "pass".to_owned(),
        count => worthy.swap_remove(dice.below(count)).text,
    }
}
