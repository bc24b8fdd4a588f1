//! What a seat can say, and why it may be refused.

use super::board::{Board, Point};
use super::position::Colour;
use super::rules::Decree;

/// An index into a game's seats.
pub type Seat = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Play(Point),
    Pass,
    Resign,
    Dead(Point),
    Agree,
    Resume,
    Done,
    Dagger(Point),
    Pink(Point),
    Accept,
    Refuse,
    Offer(i32),
    Bid(f64),
    Place(Point),
    Lift(Point),
    Choose(Colour),
    Drop(Vec<Point>),
    Move(Vec<Point>),
    Decree(Decree),
    Repeal(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    BadInput,
    NotYourTurn,
    Forbidden,
    /// Forbidden by the named rule about where a stone may go.
    Barred(&'static str),
    Occupied(Colour),
    Suicide,
    /// Under the named ko rule.
    Ko(&'static str),
    /// The move would leave the board as it was, which may be called suicide or ko.
    Unchanged,
}

pub type Verdict<T = ()> = Result<T, Refusal>;

pub fn require(allowed: bool, otherwise: Refusal) -> Verdict {
    if allowed { Ok(()) } else { Err(otherwise) }
}

impl Action {
    pub fn verb(&self) -> &'static str {
        match self {
            Self::Play(_) => "play",
            Self::Pass => "pass",
            Self::Resign => "resign",
            Self::Dead(_) => "dead",
            Self::Agree => "agree",
            Self::Resume => "resume",
            Self::Done => "done",
            Self::Dagger(_) => "dagger",
            Self::Pink(_) => "pink",
            Self::Accept => "accept",
            Self::Refuse => "refuse",
            Self::Offer(_) => "offer",
            Self::Bid(_) => "bid",
            Self::Place(_) => "place",
            Self::Lift(_) => "lift",
            Self::Choose(_) => "choose",
            Self::Drop(_) => "drop",
            Self::Move(_) => "move",
            Self::Decree(_) => "decree",
            Self::Repeal(_) => "repeal",
        }
    }

    pub fn points(&self) -> &[Point] {
        match self {
            Self::Play(point) | Self::Dagger(point) | Self::Pink(point) => {
                std::slice::from_ref(point)
            }
            Self::Dead(point) | Self::Place(point) | Self::Lift(point) => {
                std::slice::from_ref(point)
            }
            Self::Drop(points) | Self::Move(points) => points,
            _ => &[],
        }
    }

    pub fn text(&self, board: &Board) -> String {
        let verb = self.verb();
        match self {
            Self::Offer(price) => format!("{verb} {price}"),
            Self::Bid(komi) => format!("{verb} {komi}"),
            Self::Choose(colour) => format!("{verb} {}", colour.name()),
            Self::Decree(decree) => format!("{verb} {}", decree.text),
            Self::Repeal(rule) => format!("{verb} {rule}"),
            _ => self
                .points()
                .iter()
                .fold(verb.into(), |text, &at| text + " " + board.names[at].as_str()),
        }
    }
}

impl Refusal {
    pub fn name(self) -> &'static str {
        match self {
            Self::BadInput => "bad-input",
            Self::NotYourTurn => "not-your-turn",
            Self::Forbidden | Self::Barred(_) => "forbidden",
            Self::Occupied(_) => "occupied",
            Self::Suicide => "suicide",
            Self::Ko(_) => "ko",
            Self::Unchanged => "unchanged",
        }
    }
}
