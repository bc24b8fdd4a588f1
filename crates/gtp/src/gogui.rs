//! GoGui's own commands, by which it takes a game's rules from an engine.

use henka_game::{Game, Phase};
use henka_stones::Colour;

use crate::Engine;
use crate::protocol::{DONE, Outcome};

/// What GoGui lists in its window of analyses: the kind of answer, a label and the command.
pub(crate) const ANALYSES: [&str; 3] = [
    "plist/Dead Stones/final_status_list dead",
    "string/Final Score/final_score",
    "string/Show Board/showboard",
];

/// Whether GoGui needs the engine's rules. It starts a new game at the size that such an engine
/// names, so plain go, which it knows itself, must not offer them.
pub(crate) fn needs_rules(game: &Game) -> bool {
    game.rules().count() > 1 || game.board().grid().is_some_and(|it| it.width() != it.height())
}

/// The side, or the width and the height.
pub(crate) fn board_size(engine: &mut Engine, _: &[String]) -> Outcome {
    let grid = engine.state.grid()?;
    let (width, height) = (grid.width(), grid.height());
    engine.told_size = Some((width, height));
    Ok(if width == height { width.to_string() } else { format!("{width} {height}") })
}

/// Rows from the top. A gap and a neutral stone are `?`, a point that is out of play.
pub(crate) fn board(Engine { state, .. }: &mut Engine, _: &[String]) -> Outcome {
    let (grid, view) = (state.grid()?, state.view());
    let letter = |x, y| match grid.at(x, y).map(|point| view.boards[0].stones.get(&point)) {
        Some(Some(Colour::Black)) => 'X',
        Some(Some(Colour::White)) => 'O',
        Some(None) => '.',
        _ => '?',
    };
    let rows = (0..grid.height()).rev().map(|y| (0..grid.width()).map(|x| letter(x, y)).collect());
    Ok(rows.collect::<Vec<String>>().join("\n"))
}

/// GoGui takes an empty list for the end of the game.
pub(crate) fn legal_moves(Engine { state, .. }: &mut Engine, _: &[String]) -> Outcome {
    let view = state.view();
    let Some(&seat) = view.to_act.first().filter(|_| view.phase == Phase::Play) else {
        return DONE;
    };
    let choices = state.game().choices(seat)?.list;
    let moves = choices.iter().filter_map(|choice| match choice.text.as_str() {
        "pass" => Some("pass"),
        text => text.strip_prefix("play "),
    });
    Ok(moves.collect::<Vec<_>>().join(" "))
}

/// The stones that Black has taken, and then those that White has.
pub(crate) fn captured_count(engine: &mut Engine, _: &[String]) -> Outcome {
    let prisoners = engine.state.view().boards.swap_remove(0).prisoners;
    Ok(prisoners.iter().map(|(_, count)| count.to_string()).collect::<Vec<_>>().join(" "))
}

pub(crate) fn final_result(Engine { state, .. }: &mut Engine, _: &[String]) -> Outcome {
    let view = state.view();
    match (view.result, &view.phase) {
        (Some(result), _) => Ok(result.to_string()),
        (None, Phase::Marking) => state.score(),
        (None, _) => Ok("The game is not over".to_owned()),
    }
}
