//! A game in memory: a session, with the people at it.

use std::collections::BTreeMap;
use std::sync::Arc;

use henka_game::{Game, Seat, Source};
use henka_record::{Replay, record_text};
use henka_room::Room;
use henka_session::{Control, Session, Timing};
use henka_storage::{Change, Millis};
use serde::{Deserialize, Serialize};

use super::Occupant;
use super::bots::BotState;
use super::calls;
use super::card::{Card, Chair};
use super::feed::Feed;
use super::stamp::Tally;
use super::undo::UndoRequest;
use super::words::Names;
use crate::error::{Fault, Result};
use crate::house::House;
use crate::token::{Token, random_seed, random_word};
use crate::{calendar, catalogue, shelf};

/// The organiser's request for a game.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    /// What follows `new` in the referee protocol.
    new: String,
    clock: Option<Control>,
    #[serde(default)]
    pub seats: BTreeMap<String, Occupant>,
    /// A script that is not on the shelf. The game is then unlisted.
    draft: Option<Draft>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Draft {
    name: String,
    text: String,
}

impl Order {
    /// The game that it asks for, at no table yet.
    pub fn game(&self, house: &House) -> Result<Game> {
        let draft = self.draft.as_ref().map(|it| shelf::source(Source::RULE, &it.name, &it.text));
        let mut setup = henka_record::parse_setup(&self.new)?;
        // Parsed twice, only a seed that was asked for is the same. Any other must be unguessable.
        if setup.seed != henka_record::parse_setup(&self.new)?.seed {
            setup.seed = random_seed()? as i64;
        }
        let game = Game::new(house.shelf.library(draft.transpose()?), setup)?;
        house.shelf.admit_all(game.sources()).map(|()| game)
    }
}

/// A new game that is at no table yet.
pub struct Unsaved {
    pub play: Play,
    /// Its record, up to its actions.
    opening: String,
}

impl Unsaved {
    pub fn change(&self) -> Result<Change> {
        Ok(Change { opening: Some(self.opening.clone()), ..self.play.change(&self.play.card, 0)? })
    }
}

pub struct Play {
    pub card: Card,
    pub(super) session: Session,
    pub(super) house: Arc<House>,
    /// The room as the table last saw it.
    pub(super) room: Arc<Room>,
    pub(super) watch: calls::Watch,
    pub(super) undo: Option<UndoRequest>,
    /// One for each seat.
    pub(super) bots: Vec<BotState>,
    pub(super) feeds: Vec<Feed>,
    /// Whether anything may have changed since the feeds were last brought up to date.
    pub(super) changed: bool,
    pub(super) tally: Tally,
    /// In marking, what the marks come to.
    pub(super) verdict: Option<String>,
    /// The game at the moment that was last replayed.
    pub(super) cursor: Option<Game>,
}

impl Play {
    fn new(house: Arc<House>, card: Card, mut session: Session) -> Self {
        session.set_closed(card.is_ruled());
        Self {
            room: house.room(),
            watch: calls::Watch::default(),
            undo: None,
            bots: session.game().roster().seats().map(|_| BotState::default()).collect(),
            feeds: Vec::new(),
            changed: false,
            verdict: Names::of(&card).verdict(&session, &session.marks()),
            tally: Tally::of(session.game()),
            cursor: None,
            card,
            session,
            house,
        }
    }

    pub fn prepare(house: &Arc<House>, order: Order) -> Result<Unsaved> {
        let game = order.game(house)?;
        let opening = record_text(&game, &[]);
        let timing = Timing::new(&game, order.clock)?;
        let mut session = Session::with_timing(game, timing, house.store.uptime.now())?;
        if order.clock.is_some() && house.room().paused {
            session.pause();
        }
        let (game, roster) = (session.game(), session.game().roster());
        let chair = |seat| Chair::new(roster.spec(seat), Occupant::default(), house);
        let mut chairs = roster.seats().map(chair).collect::<Result<Vec<_>>>()?;
        for (name, occupant) in order.seats {
            let seat = roster.seat(&name)?;
            chairs[seat.index()] = Chair::new(roster.spec(seat), occupant, house)?;
        }
        let unlisted = order.draft.is_some();
        let caller = calls::caller(game).filter(|_| !unlisted);
        let mut card = Card {
            id: random_word(10)?,
            title: catalogue::title(game),
            created: calendar::now(),
            unlisted,
            referee: Token::new()?,
            chairs,
            sides: roster.sides().to_vec(),
            caller: caller.map(|seat| roster.name(seat).to_owned()),
            ..Card::default()
        };
        card.reconcile(&mut session);
        Ok(Unsaved { play: Self::new(house.clone(), card, session), opening })
    }

    pub fn load(house: Arc<House>, mut card: Card) -> Result<Self> {
        let replay = Replay::of_record(&house.store.record(&card.id)?, house.shelf.library(None));
        // The reason would quote an action, which may be a secret.
        let broken = |_| Fault::internal("this game no longer replays; its record tells why");
        let game = replay.map_err(broken)?.game;
        card.upgrade(&game);
        let session = Session::with_timing(game, card.timing.clone(), house.store.uptime.now())?;
        Ok(Self::new(house, card, session))
    }

    pub(super) fn game(&self) -> &Game {
        self.session.game()
    }

    pub(super) fn now(&self) -> Millis {
        self.house.store.uptime.now()
    }

    pub(super) fn chair(&self, seat: Seat) -> &Chair {
        &self.card.chairs[seat.index()]
    }

    pub(super) fn is_idle(&self) -> bool {
        self.feeds.is_empty() && !self.bots.iter().any(BotState::is_thinking)
    }

    /// When the table next has something to do by itself. A programme that nobody watches catches
    /// up later, and a bot that has failed waits until somebody looks.
    pub(super) fn alarm(&self) -> Option<Millis> {
        let retries = self.bots.iter().filter_map(BotState::retry_at);
        let watched = retries.chain(self.session.next_tick()).filter(|_| !self.feeds.is_empty());
        watched.chain(self.card.deadline()).min()
    }

    /// Does all that time and the room have made due.
    pub(super) fn catch_up(&mut self) -> Result<()> {
        let commit = self.start_commit();
        if self.session.advance_to(self.now()) {
            self.commit(commit)?;
        }
        self.follow_room()
    }
}
