//! Who plays which colour, and whom the game is waiting for.

use super::action::Seat;
use super::game::{Game, Phase};
use super::position::Colour::{self, Black, White};
use super::rules::Rules;

pub fn names(rules: &Rules, colours: &[Colour]) -> Vec<String> {
    let numbered = |name: &str, count: usize| -> Vec<String> {
        (1..=count).map(|number| format!("{name}{number}")).collect()
    };
    let mut names = if rules.has("bughouse") {
        ["black1", "white1", "black2", "white2"].map(String::from).to_vec()
    } else if let Some((black, white)) = rules.text("players").split_once('v') {
        [numbered("black", black.parse().unwrap()), numbered("white", white.parse().unwrap())]
            .concat()
    } else if is_zengo(rules) {
        numbered("p", rules.number("players"))
    } else if has_a_and_b(rules) {
        ["a", "b"].map(String::from).to_vec()
    } else {
        colours.iter().map(|colour| colour.name().to_owned()).collect()
    };
    names.extend(rules.has("jokergo").then(|| "caller".to_owned()));
    names
}

pub fn is_zengo(rules: &Rules) -> bool {
    rules.has("zengo") || rules.has("zengo-odd")
}

fn has_a_and_b(rules: &Rules) -> bool {
    rules.has("bidding-komi") || rules.has("tactic") || rules.has("yose")
}

impl Game {
    /// The colour that a seat always plays, if there is one.
    pub fn colour_of(&self, seat: Seat) -> Option<Colour> {
        match self.seats[seat].as_str() {
            "a" => Some(self.a_holds),
            "b" => Some(self.a_holds.other()),
            name => Colour::ALL.into_iter().find(|colour| name.starts_with(colour.name())),
        }
    }

    pub fn table_of(&self, seat: Seat) -> usize {
        if self.tables.len() == 2 { seat / 2 } else { 0 }
    }

    /// The name under which this colour of this table scores and wins.
    pub fn side(&self, table: usize, colour: Colour) -> &'static str {
        if self.tables.len() == 2 {
            if colour == [Black, White][table] { "a" } else { "b" }
        } else if has_a_and_b(&self.rules) {
            if colour == self.a_holds { "a" } else { "b" }
        } else {
            colour.name()
        }
    }

    pub fn is_playing(&self, seat: Seat) -> bool {
        let has_resigned = self.colour_of(seat).is_some_and(|own| self.resigned.contains(&own));
        self.seats[seat] != "caller" && !has_resigned
    }

    pub fn to_act(&self) -> Vec<Seat> {
        let playing = (0..self.seats.len()).filter(|&seat| self.is_playing(seat));
        let unsealed = playing.clone().filter(|seat| !self.sealed.contains_key(seat));
        match self.phase {
            Phase::Over => vec![],
            Phase::Marking => playing.filter(|seat| !self.agreed.contains(seat)).collect(),
            Phase::Auction => unsealed.collect(),
            Phase::Play if self.rules.has("simultaneous") => unsealed.collect(),
            Phase::Play if self.rules.has("bughouse") => {
                playing.filter(|&seat| self.may_move_on_own_board(seat)).collect()
            }
            Phase::Play => vec![self.mover_for(self.table().to_move)],
            Phase::Proposal(_) => vec![self.mover_for(self.table().to_move.other())],
            Phase::Offer => vec![self.mover_for(self.offerer)],
            Phase::Answer(_) => vec![self.mover_for(self.offerer.other())],
            Phase::Layout => vec![0],
            Phase::Choice => vec![1],
        }
    }

    /// The seat that has this colour's next move.
    fn mover_for(&self, colour: Colour) -> Seat {
        let made = self.table().moves_by(colour);
        if self.rules.has("zengo") {
            let stints = made / self.rules.number::<usize>("stint");
            self.queue[(stints + colour as usize) % self.queue.len()]
        } else if self.rules.has("zengo-odd") {
            self.table().moves.len() % self.seats.len()
        } else {
            let team = (0..self.seats.len()).filter(|&seat| self.colour_of(seat) == Some(colour));
            team.cycle().nth(made).unwrap()
        }
    }
}
