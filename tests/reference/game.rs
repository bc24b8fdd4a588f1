//! The state of a game. Each variant's part of it lies unused in the others.

use std::collections::{BTreeMap, BTreeSet};

use super::action::{Action, Seat};
use super::board::{Board, Point, Points};
use super::bughouse::Bughouse;
use super::ending::Outcome;
use super::position::Colour;
use super::rules::Rules;
use super::sight::Viewer;
use super::table::Table;
use super::{seats, start};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Play,
    Marking,
    Over,
    /// No-go: this stone waits to be accepted or refused.
    Proposal(Point),
    /// Bidding: a price is to be named, or to be answered.
    Offer,
    Answer(i32),
    /// Bidding for komi.
    Auction,
    /// Tactic: stones are laid out, and then a colour is chosen.
    Layout,
    Choice,
}

#[derive(Clone)]
pub struct Game {
    pub rules: Rules,
    pub board: Board,
    pub tables: Vec<Table>,
    pub phase: Phase,
    pub outcome: Option<Outcome>,
    pub komi: f64,
    pub colours: Vec<Colour>,
    pub resigned: Vec<Colour>,
    pub seats: Vec<String>,
    pub agreed: BTreeSet<Seat>,
    /// The seats, then the spectator and the referee.
    pub viewers: Vec<Viewer>,
    /// Rare things that have happened in this game.
    pub notes: Vec<&'static str>,

    /// Zengo's order of seats.
    pub queue: Vec<Seat>,
    /// The colour that seat `a` holds.
    pub a_holds: Colour,
    /// Whether the mover has already made one move of a turn of two.
    pub mid_turn: bool,
    /// How many moves had been made when the rule for turns came into force.
    pub turns_since: usize,
    /// The colours whose last turn had two moves.
    pub had_two: BTreeSet<Colour>,
    pub daggers_spent: usize,
    /// The points barred by a refusal in no-go, or by collisions.
    pub off_limits: Points,
    pub sealed: BTreeMap<Seat, Action>,
    pub offerer: Colour,
    pub tallies: [i32; 2],
    /// The prisoners that do not count towards capture go's target.
    pub earlier_prisoners: [usize; 6],
    pub black_has_connected: bool,
    /// Where each leg of yose starts, and how the first one ended.
    pub leg_start: Table,
    pub first_leg: Option<Outcome>,
    pub bughouse: Bughouse,
}

impl Game {
    pub fn new(rules: Rules, board: Board) -> Self {
        let first = Colour::named(rules.text("first"));
        let table = Table::new(start::position(&rules, &board), first);
        let colours = if rules.has("four-colour") { rules.number("colours") } else { 2 };
        let seats = seats::names(&rules, &Colour::ALL[..colours]);
        let openings = [
            ("bidding", Phase::Offer),
            ("bidding-komi", Phase::Auction),
            ("tactic", Phase::Layout),
        ];
        let opening = openings.into_iter().find(|(rule, _)| rules.has(rule));
        let mut game = Self {
            tables: vec![table.clone(); if rules.has("bughouse") { 2 } else { 1 }],
            phase: opening.map_or(Phase::Play, |(_, phase)| phase),
            outcome: None,
            komi: rules.number("komi"),
            colours: Colour::ALL[..colours].to_vec(),
            resigned: vec![],
            agreed: BTreeSet::new(),
            viewers: vec![],
            notes: vec![],
            queue: (0..seats.len()).collect(),
            a_holds: Colour::Black,
            mid_turn: false,
            turns_since: 0,
            had_two: BTreeSet::new(),
            daggers_spent: 0,
            off_limits: Points::new(),
            sealed: BTreeMap::new(),
            offerer: first,
            tallies: [0; 2],
            earlier_prisoners: [0; 6],
            black_has_connected: false,
            leg_start: table,
            first_leg: None,
            bughouse: Bughouse::default(),
            seats,
            rules,
            board,
        };
        game.seat_viewers();
        game.remember_both_boards();
        game.end_if_stuck();
        game
    }

    /// The only table of every game but bughouse.
    pub fn table(&self) -> &Table {
        &self.tables[0]
    }

    pub fn colours_left(&self) -> Vec<Colour> {
        self.colours.iter().copied().filter(|colour| !self.resigned.contains(colour)).collect()
    }

    pub fn colour_after(&self, colour: Colour) -> Colour {
        let round = self.colours.iter().cycle().skip(colour as usize + 1);
        round.copied().find(|next| !self.resigned.contains(next)).unwrap()
    }
}
