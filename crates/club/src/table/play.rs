//! A game in memory, and the one way in which it changes: on disk first, or not at all.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::SystemTime;

use henka_game::{Game, Seat, Source};
use henka_programme::Programme;
use henka_record::{Replay, entry_text, record_text};
use henka_room::Room;
use henka_storage::{Change, Millis};
use serde::{Deserialize, Serialize};

use super::Occupant;
use super::bots::Mind;
use super::calls::{self, Heard};
use super::card::{Card, Chair};
use super::feed::Feed;
use super::timing::Situation;
use super::undo::UndoRequest;
use crate::clock::{Clocks, Control};
use crate::error::{Fault, Result};
use crate::house::House;
use crate::token::{Token, random_seed, random_word};
use crate::{catalogue, shelf};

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
        Ok(Game::new(house.shelf.library(draft.transpose()?), setup)?)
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
    pub(super) game: Game,
    /// Seats act through it, so that a script that plays an official can answer.
    pub(super) programme: Programme,
    pub(super) house: Arc<House>,
    /// The room as the table last saw it.
    pub(super) room: Arc<Room>,
    pub(super) situation: Situation,
    pub(super) undo: Option<UndoRequest>,
    /// One for each seat.
    pub(super) minds: Vec<Mind>,
    pub(super) feeds: Vec<Feed>,
    /// Whether anything may have changed since the feeds were last brought up to date.
    pub(super) changed: bool,
    /// The dead stones that were proposed for each board.
    pub(super) proposals: BTreeMap<usize, serde_json::Value>,
    /// The game at the moment that was last replayed.
    pub(super) cursor: Option<Game>,
}

impl Play {
    fn new(house: Arc<House>, card: Card, game: Game, programme: Programme) -> Self {
        Self {
            situation: Situation::of(&game),
            room: house.room(),
            undo: None,
            minds: game.roster().seats().map(|_| Mind::default()).collect(),
            feeds: Vec::new(),
            changed: false,
            proposals: BTreeMap::new(),
            cursor: None,
            card,
            game,
            programme,
            house,
        }
    }

    pub fn prepare(house: &Arc<House>, order: Order) -> Result<Unsaved> {
        let mut game = order.game(house)?;
        let opening = record_text(&game, &[]);
        let (programme, roster) = (Programme::join(&mut game)?, game.roster());
        let chair = |seat| Chair::new(roster.spec(seat), Occupant::default(), house);
        let mut chairs = roster.seats().map(chair).collect::<Result<Vec<_>>>()?;
        for (name, occupant) in order.seats {
            let seat = roster.seat(&name)?;
            chairs[seat.index()] = Chair::new(roster.spec(seat), occupant, house)?;
        }
        let unlisted = order.draft.is_some();
        let caller = calls::caller(&game).filter(|_| !unlisted);
        let is_paused = order.clock.is_some() && house.room().paused;
        let card = Card {
            id: random_word(10)?,
            title: catalogue::title(&game),
            created: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_millis() as u64),
            unlisted,
            referee: Token::new()?,
            chairs,
            sides: roster.sides().to_vec(),
            caller: caller.map(|seat| roster.name(seat).to_owned()),
            clocks: order.clock.map(Clocks::new).transpose()?,
            paused: is_paused.then(|| house.store.uptime.now()),
            ..Card::default()
        };
        let mut play = Self::new(house.clone(), card, game, programme);
        let mut card = play.card.clone();
        card.note(&play.game, &play.situation);
        play.begin_if_all_are_here(&mut card);
        play.card = card;
        Ok(Unsaved { play, opening })
    }

    pub fn load(house: Arc<House>, card: Card) -> Result<Self> {
        let replay = Replay::of_record(&house.store.record(&card.id)?, house.shelf.library(None));
        // The reason would quote an action, which may be a secret.
        let broken = |_| Fault::internal("this game no longer replays; its record tells why");
        let mut game = replay.map_err(broken)?.game;
        let programme = Programme::join(&mut game)?;
        Ok(Self::new(house, card, game, programme))
    }

    pub(super) fn now(&self) -> Millis {
        self.house.store.uptime.now()
    }

    pub(super) fn chair(&self, seat: Seat) -> &Chair {
        &self.card.chairs[seat.index()]
    }

    pub(super) fn is_idle(&self) -> bool {
        self.feeds.is_empty() && !self.minds.iter().any(Mind::is_busy)
    }

    /// A new card, and the journal from entry `kept` on, as the store takes them.
    pub(super) fn change(&self, card: &Card, kept: usize) -> Result<Change> {
        Ok(Change {
            game: card.id.clone(),
            card: serde_json::to_string(card).map_err(Fault::internal)?,
            opening: None,
            kept,
            entries: self.game.journal()[kept..].iter().map(entry_text).collect(),
            receipt: None,
        })
    }

    pub(super) fn save_card(&mut self, card: Card) -> Result<()> {
        self.house.store.save(self.change(&card, self.game.journal().len())?)?;
        (self.card, self.changed) = (card, true);
        Ok(())
    }

    /// Saves the game, whose journal is new from entry `kept` on, and moves the clocks on. If that
    /// fails, the game goes back to that entry.
    pub(super) fn commit(&mut self, kept: usize, mut step: Step) -> Result<()> {
        self.game.take_printed();
        let mut card = self.card.clone();
        // A refused try is one seat's secret, so it may leave no trace in what all can see.
        let is_public = step.undoes || self.game.journal()[kept..].iter().any(|it| it.accepted);
        let situation = is_public.then(|| Situation::of(&self.game));
        if let Some(situation) = &situation {
            card.note(&self.game, situation);
            self.move_clocks(&mut card, situation, &step);
        }
        card.heard = step.heard.take().unwrap_or(card.heard);
        if step.undoes {
            card.undos += 1;
            calls::forget_since(&mut card.heard, kept);
        }
        let change =
            self.change(&card, kept).map(|it| Change { receipt: step.receipt.take(), ..it });
        if let Err(fault) = change.and_then(|change| Ok(self.house.store.save(change)?)) {
            self.game.rewind(kept);
            self.programme = step.programme;
            return Err(fault);
        }
        if let Some(situation) = situation {
            (self.situation, self.undo, self.cursor) = (situation, None, None);
            self.proposals.clear();
            self.minds.iter_mut().for_each(Mind::take_heart);
        }
        (self.card, self.changed) = (card, true);
        Ok(())
    }

    pub(super) fn step(&self) -> Step {
        let programme = self.programme.clone();
        Step {
            began: self.now(),
            programme,
            actor: None,
            undoes: false,
            receipt: None,
            heard: None,
        }
    }
}

/// The circumstances of a change to the journal.
pub(super) struct Step {
    /// What the scripts take from here on is charged to nobody.
    pub began: Millis,
    /// The programme as it was before.
    pub programme: Programme,
    pub actor: Option<Seat>,
    pub undoes: bool,
    pub receipt: Option<(String, String)>,
    /// What the table has now made of the room's calls.
    pub heard: Option<Vec<Heard>>,
}
