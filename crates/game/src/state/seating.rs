//! Who holds which colour, who plays for which side, and who is waited for.

use henka_stones::Colour;

use super::{Phase, Stage, State};
use crate::{Audience, Party, Seat};

impl State {
    /// The colour that a seat holds now.
    #[inline]
    pub fn holding(&self, seat: Seat) -> Option<Colour> {
        self.roster.colours().iter().find(|colour| self.course.holders[*colour].has(seat))
    }

    /// What each seat holds now.
    pub fn holdings(&self) -> Vec<Option<Colour>> {
        self.roster.seats().map(|seat| self.holding(seat)).collect()
    }

    /// Makes a seat the only one at its board to hold a colour.
    pub fn give(&mut self, colour: Colour, seat: Seat) {
        let (holders, here) =
            (&mut self.course.holders, self.roster.at_board(self.roster.spec(seat).board));
        holders.0.iter_mut().for_each(|all| *all = all.without(seat.into()));
        holders[colour] = holders[colour].without(here) | seat.into();
    }

    /// The colour that moves after this one.
    #[inline(always)]
    pub fn opponent(&self, colour: Colour) -> Colour {
        self.course.playing.after(colour)
    }

    /// The seat that makes a colour's next move on a board. Seats that share a colour take turns.
    #[inline(always)]
    pub fn holder(&self, board: usize, colour: Colour) -> Option<Seat> {
        let holders = self.course.holders[colour] & self.roster.at_board(board);
        holders.in_turn(|| self.progress(board).turn.moves_by[colour])
    }

    /// The seats whose stones of a colour are on a board.
    fn owners(&self, board: usize, colour: Colour) -> Audience {
        self.course.holders[colour] & self.roster.at_board(self.roster.seated_board(board))
    }

    /// A party with each colour standing for all who hold it.
    pub fn audience(&self, board: usize, party: Party) -> Audience {
        party.colours.iter().fold(party.seats, |all, colour| all | self.owners(board, colour))
    }

    /// A party with each colour standing for the seat that makes its next move.
    #[inline]
    pub fn speakers(&self, board: usize, party: Party) -> Audience {
        let playing = party.colours.iter().filter(|colour| self.course.playing.contains(*colour));
        party.seats | playing.filter_map(|colour| self.holder(board, colour)).collect()
    }

    /// The playing seats that have not left the game.
    pub fn still_playing(&self) -> Audience {
        let gone = self.roster.colours().iter().filter(|it| !self.course.playing.contains(*it));
        gone.fold(self.roster.players().collect(), |all: Audience, it| {
            all.without(self.course.holders[it])
        })
    }

    /// The place in the list of sides of the one that a seat plays for now.
    pub fn side_of_seat(&self, seat: Seat) -> Option<usize> {
        match &self.roster.spec(seat).side {
            Some(side) => self.roster.sides().iter().position(|name| name == side),
            None => self.holding(seat).map(|colour| colour as usize),
        }
    }

    pub fn side_of_colour(&self, board: usize, colour: Colour) -> Option<usize> {
        match self.roster.named_sides {
            true => self.side_of_seat(self.owners(board, colour).seats().next()?),
            false => self.roster.colours().contains(colour).then_some(colour as usize),
        }
    }

    /// The seats that the game is waiting for.
    #[inline(always)]
    pub fn awaited(&self) -> Audience {
        match (self.course.stage, &self.boards[..]) {
            (Stage::Play, [only]) if only.asks.is_empty() => self.awaited_to_move(0),
            _ => self.awaited_anywhere(),
        }
    }

    fn awaited_anywhere(&self) -> Audience {
        match self.course.stage {
            Stage::Play => {
                (0..self.boards.len()).fold(Audience::NOBODY, |all, it| all | self.awaited_at(it))
            }
            Stage::Marking => self.still_playing().without(self.course.agreed),
            Stage::Over => Audience::NOBODY,
        }
    }

    #[inline]
    pub fn awaited_at(&self, board: usize) -> Audience {
        match self.current_ask(board) {
            Some((_, ask)) => self.speakers(board, ask.whom).without(ask.answered()),
            None => self.awaited_to_move(board),
        }
    }

    #[inline(always)]
    fn awaited_to_move(&self, board: usize) -> Audience {
        let progress = self.progress(board);
        self.holder(board, progress.turn.to_move)
            .filter(|_| progress.ready)
            .map_or(Audience::NOBODY, Into::into)
    }

    /// What the seats at a board are doing.
    #[inline]
    pub fn phase(&self, board: usize) -> &Phase {
        match self.course.stage {
            Stage::Play => self.current_ask(board).map_or(&Phase::Play, |(_, ask)| &ask.phase),
            Stage::Marking => &Phase::Marking,
            Stage::Over => &Phase::Over,
        }
    }

    /// Whether a seat may say anything but `resign`.
    pub fn has_the_floor(&self, seat: Seat) -> bool {
        match self.course.stage {
            Stage::Play => self.roster.spec(seat).official || self.awaited().has(seat),
            Stage::Marking => self.still_playing().has(seat),
            Stage::Over => false,
        }
    }

    /// A seat that only borrows its colour may resign for it only on its move.
    pub fn may_resign(&self, seat: Seat) -> bool {
        let (spec, stage) = (self.roster.spec(seat), self.course.stage);
        let borrows = spec.colour.is_none() && spec.side.is_none();
        let on_move =
            || stage == Stage::Play && self.holding(seat).is_some() && self.awaited().has(seat);
        stage != Stage::Over && self.still_playing().has(seat) && (!borrows || on_move())
    }

    /// Whether a seat could pass if it had nothing else to say.
    pub fn may_be_stuck(&self, seat: Seat) -> bool {
        self.course.stage == Stage::Play && !self.roster.spec(seat).official
    }
}
