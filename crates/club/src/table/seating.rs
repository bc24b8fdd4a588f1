//! Who sits where.

use henka_game::{Seat, SeatSpec};
use henka_tournament::{side_of, tidy_name, tidy_rank};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Role;
use super::bots::BotState;
use super::card::Chair;
use super::play::Play;
use crate::error::{Fault, Result};
use crate::house::House;
use crate::limits;
use crate::token::Token;

/// Whom the organiser puts in a seat. By default it is for whoever is given its link.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Occupant {
    pub name: String,
    pub rank: Option<String>,
    pub bot: Option<String>,
    pub open: bool,
}

impl Chair {
    pub(super) fn new(seat: &SeatSpec, occupant: Occupant, house: &House) -> Result<Self> {
        let Occupant { name, rank, bot, open } = occupant;
        bot.as_deref().map(|bot| house.bot(bot)).transpose()?;
        Ok(Self {
            seat: seat.name.clone(),
            side: side_of(seat),
            colour: None,
            official: seat.official,
            token: Token::new()?,
            claim: None,
            name: tidy_name(&name)?,
            rank: tidy_rank(&rank.unwrap_or_default())?,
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
        self.save_card(card)
    }

    /// Gives a seat to somebody else. Its old token stops working, on open connections too.
    pub fn reseat(&mut self, seat: &str, occupant: Occupant) -> Result<()> {
        let seat = self.game().roster().seat(seat)?;
        let chair = Chair::new(self.game().roster().spec(seat), occupant, &self.house)?;
        self.save_chair(seat, Chair { colour: self.chair(seat).colour.clone(), ..chair })?;
        self.close_feed(Role::Seat(seat));
        (self.bots[seat.index()], self.undo) = (BotState::default(), None);
        Ok(())
    }

    /// Gives an open seat to whoever asks first. One that has been given a name keeps it, and its
    /// token too, which is on that player's printed slip.
    ///
    /// A `claim` opens the seat from then on, so whoever asked has it even if the reply is lost.
    pub fn take_seat(&mut self, seat: &str, name: &str, claim: Option<Token>) -> Result {
        let seat = self.game().roster().seat(seat)?;
        let mut chair = self.chair(seat).clone();
        if claim.as_ref().is_some_and(|claim| !limits::CLAIM.contains(&claim.0.len())) {
            let (least, most) = limits::CLAIM.into_inner();
            return Err(Fault::bad_input(format!("a `claim` has {least} to {most} bytes")));
        }
        if claim.as_ref().is_some_and(|claim| chair.is_opened_by(&claim.0)) {
            return Ok(json!({ "token": chair.token }));
        }
        if !chair.open {
            return Err(Fault::forbidden("that seat is not open"));
        }
        let is_nameless = chair.name.is_empty();
        if is_nameless {
            (chair.name, chair.token, chair.arrived) = (tidy_name(name)?, Token::new()?, false);
        }
        if chair.name.is_empty() {
            return Err(Fault::bad_input("a seat is taken by name; give yours"));
        }
        self.save_chair(seat, Chair { open: false, claim, ..chair })?;
        if is_nameless {
            self.close_feed(Role::Seat(seat));
        }
        Ok(json!({ "token": self.chair(seat).token }))
    }

    /// Lets no more players' seats be taken by name. At a table that a referee enters nobody would
    /// notice if one were, and it would show that player's secrets.
    pub fn close_seats(&mut self) -> Result<()> {
        let is_open = |chair: &Chair| chair.open && !chair.official;
        if !self.card.chairs.iter().any(is_open) {
            return Ok(());
        }
        let mut card = self.card.clone();
        card.chairs.iter_mut().filter(|chair| is_open(chair)).for_each(|chair| chair.open = false);
        self.save_card(card)
    }

    /// A player's own choice of name. In an event the list of entrants gives it.
    pub fn introduce(&mut self, seat: Seat, name: &str) -> Result<()> {
        if self.card.round.is_some() {
            return Err(Fault::forbidden("in an event only the organiser changes a name"));
        }
        let chair = self.chair(seat).clone();
        self.rename(&chair.seat, name, chair.rank)
    }

    pub fn rename(&mut self, seat: &str, name: &str, rank: Option<String>) -> Result<()> {
        let seat = self.game().roster().seat(seat)?;
        self.save_chair(seat, Chair { name: tidy_name(name)?, rank, ..self.chair(seat).clone() })
    }

    /// Notes that a seat's token is in somebody's hands.
    pub fn arrive(&mut self, seat: Seat) -> Result<()> {
        match self.chair(seat) {
            Chair { arrived: true, .. } => Ok(()),
            chair => self.save_chair(seat, Chair { arrived: true, open: false, ..chair.clone() }),
        }
    }
}
