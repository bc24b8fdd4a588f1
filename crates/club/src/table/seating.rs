//! Who sits where.

use henka_game::Seat;
use serde::Deserialize;
use serde_json::json;

use super::bots::Mind;
use super::card::Chair;
use super::play::Play;
use crate::club::House;
use crate::error::{Fault, Result};
use crate::limits;
use crate::token::Token;

/// Whom the organiser puts in a seat. By default it is for whoever is given its link.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Occupant {
    name: String,
    bot: Option<String>,
    open: bool,
}

/// A person's name on one line, without the codes that would turn the text around it.
fn tidy(name: &str) -> Result<String> {
    let is_code = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let name = name.replace(is_code, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    if name.chars().count() > limits::NAME {
        return Err(Fault::bad_input(format!("a name can have at most {} letters", limits::NAME)));
    }
    Ok(name)
}

impl Chair {
    pub(super) fn new(seat: &str, occupant: Occupant, house: &House) -> Result<Self> {
        let Occupant { name, bot, open } = occupant;
        bot.as_deref().map(|bot| house.bot(bot)).transpose()?;
        Ok(Self {
            seat: seat.to_owned(),
            token: Token::new()?,
            name: tidy(&name)?,
            open: open && bot.is_none(),
            arrived: bot.is_some(),
            bot,
        })
    }
}

impl Play {
    fn save_chair(&mut self, seat: Seat, chair: Chair) -> Result<()> {
        let mut card = self.card.clone();
        card.chairs[seat.index()] = chair;
        self.begin_if_all_are_here(&mut card);
        self.save_card(card)
    }

    /// Gives a seat to somebody else. Its old token stops working, on open connections too.
    pub fn reseat(&mut self, seat: &str, occupant: Occupant) -> Result<Seat> {
        let seat = self.game.roster().seat(seat)?;
        self.save_chair(seat, Chair::new(&self.chair(seat).seat, occupant, &self.house)?)?;
        self.close_feed(seat);
        (self.minds[seat.index()], self.undo) = (Mind::default(), None);
        Ok(seat)
    }

    /// Gives an open seat to whoever asks first.
    pub fn take_seat(&mut self, seat: &str, name: &str) -> Result {
        if !self.chair(self.game.roster().seat(seat)?).open {
            return Err(Fault::forbidden("that seat is not open"));
        }
        if tidy(name)?.is_empty() {
            return Err(Fault::bad_input("a seat is taken by name; give yours"));
        }
        let seat = self.reseat(seat, Occupant { name: name.to_owned(), ..Occupant::default() })?;
        Ok(json!({ "token": self.chair(seat).token }))
    }

    pub fn rename(&mut self, seat: Seat, name: &str) -> Result<()> {
        self.save_chair(seat, Chair { name: tidy(name)?, ..self.chair(seat).clone() })
    }

    /// Notes that a seat's token is in somebody's hands.
    pub fn arrive(&mut self, seat: Seat) -> Result<()> {
        match self.chair(seat) {
            Chair { arrived: true, .. } => Ok(()),
            chair => self.save_chair(seat, Chair { arrived: true, open: false, ..chair.clone() }),
        }
    }
}
