//! Who can learn each secret choice, when, and through what.
//!
//! A rule may mean to reveal a choice, so nothing here is a fault. Two games differ in one choice,
//! go on alike, and are compared after every action as each other viewer sees them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use henka_game::{Dice, EventView, Game, Library, Phase, Seat, Setup, View, Viewer};
use henka_text::{counted, first_word, listed};

use super::{offers, views};

/// How many games are searched for choices, for how many actions, and how often each is followed.
const GAMES: u64 = 4;
const ACTIONS: usize = 16;
const SAMPLES: usize = 4;
/// For how many actions a choice is followed.
const FOLLOWED: isize = 20;

/// A choice that not everybody is told of.
#[derive(Debug, Clone)]
pub struct Secret {
    what: String,
    is_sealed: bool,
    samples: usize,
    /// Each viewer but its owner, with the earliest way in which they were seen to learn it.
    learners: Vec<(String, Option<Learning>)>,
}

#[derive(Debug, Clone, PartialEq)]
struct Learning {
    /// In actions since the choice took effect. It is negative while others have yet to choose.
    delay: isize,
    channel: Channel,
}

#[derive(Debug, Clone, PartialEq)]
enum Channel {
    Announcement,
    Stones,
    Refusal,
    Panel(String),
    Drawing,
    Actions,
}

impl Channel {
    /// Whether a rule tells by it without saying so, as it easily does by mistake.
    fn is_tacit(&self) -> bool {
        matches!(self, Self::Panel(_) | Self::Drawing | Self::Actions)
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Announcement => out.write_str("an announcement"),
            Self::Stones => out.write_str("the stones"),
            Self::Refusal => out.write_str("a refused try"),
            Self::Panel(label) => write!(out, "the panel `{label}`"),
            Self::Drawing => out.write_str("what is drawn on the board"),
            Self::Actions => out.write_str("the list of legal actions"),
        }
    }
}

impl Secret {
    /// Whether somebody can learn it before any announcement, stone or refusal tells them.
    pub fn is_exposed(&self) -> bool {
        self.learners.iter().flat_map(|it| &it.1).any(|learning| learning.channel.is_tacit())
    }

    fn when(&self, delay: isize) -> String {
        match delay {
            ..0 => "while it is sealed".to_owned(),
            0 if self.is_sealed => "as soon as all have chosen".to_owned(),
            0 => "at once".to_owned(),
            _ => format!("{} later", counted(delay.unsigned_abs(), "action")),
        }
    }

    /// Plays on in two games that differ in this secret, until each viewer can tell them apart.
    fn follow(
        &mut self,
        mut games: [Game; 2],
        viewers: &[Viewer],
        waiting: usize,
        dice: &mut Dice,
    ) {
        self.samples += 1;
        let mut unaware: Vec<(usize, Viewer)> = viewers.iter().copied().enumerate().collect();
        for delay in -(waiting as isize)..=FOLLOWED {
            unaware.retain(|(index, viewer)| {
                channel(&games, *viewer).map(|channel| self.note(*index, delay, channel)).is_none()
            });
            let Some((seat, lines)) = turn(&games[0], dice).filter(|_| !unaware.is_empty()) else {
                return;
            };
            let [one, other] = games.each_mut().map(|game| game.act(&lines[0]).is_ok());
            if one != other {
                let actor = unaware.iter().find(|it| it.1 == Viewer::Seat(seat));
                return actor
                    .into_iter()
                    .for_each(|it| self.note(it.0, delay + 1, Channel::Refusal));
            }
        }
    }

    fn note(&mut self, learner: usize, delay: isize, channel: Channel) {
        let rank = |it: &Learning| (!it.channel.is_tacit(), it.delay);
        let (known, new) = (&mut self.learners[learner].1, Learning { delay, channel });
        if known.as_ref().is_none_or(|known| rank(&new) < rank(known)) {
            *known = Some(new);
        }
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let clause = |group: &[(String, Option<Learning>)]| {
            let who = listed(group.iter().map(|it| &it.0), "and");
            match &group[0].1 {
                Some(Learning { delay, channel }) => {
                    format!("{who} can learn of it {}, through {channel}", self.when(*delay))
                }
                None => format!("{who} did not learn of it in up to {FOLLOWED} more actions"),
            }
        };
        let clauses: Vec<_> = self.learners.chunk_by(|a, b| a.1 == b.1).map(clause).collect();
        write!(out, "{}: {}", self.what, clauses.join("; "))
    }
}

/// A seat that is to act in play, with its lines in a random order and a pass last.
fn turn(game: &Game, dice: &mut Dice) -> Option<(Seat, Vec<String>)> {
    let view = game.view_without_events(Viewer::Referee);
    let seat = *view.to_act.get(dice.below(view.to_act.len().max(1)))?;
    let mut lines = offers::listed(game, seat, dice).ok()?;
    lines.sort_by_key(|line| line.ends_with(" pass"));
    (view.phase != Phase::Marking && !lines.is_empty()).then_some((seat, lines))
}

/// The first thing by which a viewer can tell two games apart.
fn channel(games: &[Game; 2], viewer: Viewer) -> Option<Channel> {
    let [a, b] = games.each_ref().map(|game| game.view(viewer));
    let stones = |view: &View| Vec::from_iter(view.boards.iter().map(|it| it.stones.clone()));
    let drawing =
        |view: &View| Vec::from_iter(view.boards.iter().map(|it| (it.signs(), it.figures.clone())));
    let actions = |game: &Game| {
        let Viewer::Seat(seat) = viewer else { return None };
        Some(Vec::from_iter(game.choices(seat).ok()?.list.into_iter().map(|it| it.text)))
    };
    let mut panels = a.panels.iter().chain(&b.panels);
    if a.events != b.events {
        Some(Channel::Announcement)
    } else if stones(&a) != stones(&b) {
        Some(Channel::Stones)
    } else if let Some(panel) = panels.find(|it| a.panels.contains(it) != b.panels.contains(it)) {
        Some(Channel::Panel(panel.label.clone()))
    } else if drawing(&a) != drawing(&b) {
        Some(Channel::Drawing)
    } else {
        (actions(&games[0]) != actions(&games[1])).then_some(Channel::Actions)
    }
}

/// The secrets that have been met, by what they are.
#[derive(Default)]
struct Secrets(BTreeMap<String, Secret>);

impl Secrets {
    /// The secret of this description, if it is still to be followed.
    fn entry(&mut self, what: String, game: &Game, viewers: &[Viewer]) -> Option<&mut Secret> {
        let name = |viewer: &Viewer| match viewer {
            Viewer::Spectator => "spectators".to_owned(),
            seat => views::name(game, *seat).to_owned(),
        };
        let learners = viewers.iter().map(|viewer| (name(viewer), None)).collect();
        let is_sealed = game.view_without_events(Viewer::Referee).sealed;
        let new = Secret { what: what.clone(), is_sealed, samples: 0, learners };
        Some(self.0.entry(what).or_insert(new)).filter(|secret| secret.samples < SAMPLES)
    }

    /// Makes the first of a seat's actions, and follows it if it is a secret.
    fn choose(&mut self, game: &mut Game, seat: Seat, lines: &[String], dice: &mut Dice) {
        let (before, view) = (game.clone(), game.view_without_events(Viewer::Referee));
        let verb = |line: &String| first_word(first_word(line).1).0.to_owned();
        let alike = lines[1..].iter().find(|line| verb(line) == verb(&lines[0]));
        let mut twin = before.clone();
        let other = alike.or(lines.get(1).filter(|_| view.sealed));
        if game.act(&lines[0]).is_err() || other.is_none_or(|line| twin.act(line).is_err()) {
            return;
        }
        let news = |viewer| -> Vec<EventView> {
            game.events_since(viewer, before.events_logged()).map(|event| event.view()).collect()
        };
        let games = [game.clone(), twin];
        let is_secret = view.sealed
            || news(Viewer::Spectator) != news(Viewer::Referee)
            || channel(&games, Viewer::Spectator).is_none();
        let others = Vec::from_iter(views::onlookers(game).filter(|it| *it != Viewer::Seat(seat)));
        let how = if view.sealed { "sealed " } else { "" };
        let what = format!("{}'s {how}`{}`", game.roster().name(seat), verb(&lines[0]));
        if let Some(secret) = is_secret.then(|| self.entry(what, &before, &others)).flatten() {
            secret.follow(
                games,
                &others,
                if view.sealed { view.to_act.len() - 1 } else { 0 },
                dice,
            );
        }
    }

    /// Plays alike under two seeds, and follows the first lot of which only some seats are told.
    /// Other seats may have lots of their own, so it is followed for the spectators alone.
    fn draw(&mut self, mut games: [Game; 2], dice: &mut Dice) -> Option<()> {
        for _ in 0..ACTIONS {
            let is_told = |viewer| games[0].heard(viewer) != games[1].heard(viewer);
            let told = games[0].roster().seats().find(|seat| is_told(Viewer::Seat(*seat)));
            if is_told(Viewer::Spectator) {
                return None;
            } else if let Some(seat) = told {
                let what = format!("what {} is told of a lot", games[0].roster().name(seat));
                let secret = self.entry(what, &games[0], &[Viewer::Spectator])?;
                secret.follow(games, &[Viewer::Spectator], 0, dice);
                return Some(());
            }
            let (_, lines) = turn(&games[0], dice)?;
            games.iter_mut().try_for_each(|game| game.act(&lines[0])).ok()?;
        }
        None
    }
}

/// The secret choices that come up in a few random games.
pub(crate) fn secrets(library: &Arc<dyn Library>, start: &Game) -> Vec<Secret> {
    let (mut secrets, dice) = (Secrets::default(), &mut Dice::new(start.setup().seed as u64));
    for number in 1..=GAMES {
        let seed = start.setup().seed.wrapping_add(number as i64);
        let Ok(mut game) = Game::new(library.clone(), Setup { seed, ..start.setup().clone() })
        else {
            continue;
        };
        secrets.draw([game.clone(), start.clone()], dice);
        for _ in 0..ACTIONS {
            let Some((seat, lines)) = turn(&game, dice) else { break };
            secrets.choose(&mut game, seat, &lines, dice);
        }
    }
    secrets.0.into_values().collect()
}
