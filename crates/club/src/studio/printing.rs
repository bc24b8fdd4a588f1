//! A draft on paper.

use henka_game::Game;
use henka_text::unknown;

use crate::error::{Fault, Result};

/// A game's `handout`, its `board` or its `deck`.
pub fn pdf(game: &Game, what: &str, paper: &str) -> Result<Vec<u8>> {
    let paper = paper.parse().map_err(Fault::bad_input)?;
    let pages = match what {
        "handout" => henka_export::handout(game, paper),
        "board" => henka_export::empty_board(game, paper),
        "deck" => henka_export::cards(game, None, paper),
        _ => return Err(Fault::not_found(unknown("page", what, ["handout", "board", "deck"]))),
    };
    pages.map_err(Fault::bad_input)?.to_pdf().map_err(Fault::internal)
}
