//! Whether GTP can express a game: two colours that take turns to place a stone on a lattice.

use henka_game::{Game, Phase, Refusal, Viewer};

use crate::protocol::MAX_SIDE;

/// How many moves are tried, since some rules show what they ask for only after the first.
const TRIAL_MOVES: usize = 3;

pub(crate) fn check(game: &Game) -> Result<(), Refusal> {
    let Some(lack) = board_fault(game).or_else(|| turn_fault(game.clone())) else { return Ok(()) };
    let variant = henka_text::clipped(&game.setup().variant);
    Err(Refusal::bad_input(format!(
        "GTP cannot express `{variant}`: {lack}; `henka referee` takes any variant"
    )))
}

pub(crate) fn board_fault(game: &Game) -> Option<String> {
    let roster = game.roster();
    match game.board().grid() {
        None => Some("its board is not a square lattice".to_owned()),
        Some(grid) if grid.width().max(grid.height()) > MAX_SIDE => {
            Some(format!("a side of its board is longer than {MAX_SIDE}"))
        }
        _ if roster.boards() > 1 => Some("it has several boards".to_owned()),
        _ if roster.colours().iter().count() > 2 => Some("it has more than two colours".to_owned()),
        _ => None,
    }
}

fn turn_fault(mut game: Game) -> Option<String> {
    for _ in 0..TRIAL_MOVES {
        let view = game.view(Viewer::Referee);
        let seat = match (&view.phase, &view.to_act[..]) {
            (Phase::Marking | Phase::Over, _) => return None,
            (_, [_, _, ..]) => return Some("several seats act at once".to_owned()),
            (Phase::Play, seats) => *seats.first()?,
            (phase, _) => return Some(format!("it has a phase `{phase}`")),
        };
        let choices = game.choices(seat).ok()?.list;
        let verb = |text: &str| henka_text::first_word(text).0.to_owned();
        let has = |wanted: &str| choices.iter().any(|choice| verb(&choice.text) == wanted);
        let mut verbs = choices.iter().map(|choice| verb(&choice.text));
        // A verb that a player can do without is no obstacle.
        if let Some(other) = verbs.find(|verb| !matches!(&**verb, "play" | "pass" | "resign"))
            && !has("play")
        {
            return Some(format!("a player has to say `{other}`"));
        }
        let name = view.roster.name(seat);
        let mut stones = choices.iter().filter(|choice| verb(&choice.text) == "play");
        stones.find(|choice| game.act(&format!("{name} {}", choice.text)).is_ok())?;
    }
    None
}
