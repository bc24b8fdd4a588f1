//! The referee's own verbs, which write down what happened, whether or not it was legal.

use henka_board::{Point, PointSet};
use henka_stones::Colour;
use henka_text::{first_word, unknown};

use super::Table;
use crate::refusal::Flow;
use crate::state::{Phase, Turn};
use crate::{Event, Halt, Hook, Party, Reason, Refusal, Seat};

enum Fact {
    Stones(Option<Colour>, PointSet),
    Turn(Colour),
    Move(Colour, Option<Point>),
    Timeout(Seat),
}

impl Table {
    /// Carries out one of the referee's verbs on the first board.
    pub(crate) fn overrule(&mut self, text: &str) -> Result<(), Refusal> {
        let fact = self.parse_fact(text)?;
        if self.state.phase == Phase::Over {
            return Err(Refusal::new(Reason::NotYourTurn, "the game is over"));
        }
        let done = self.transact(|table| {
            table.context.board = 0;
            table.forget_tries();
            let departs = matches!(fact, Fact::Timeout(_));
            if table.state.phase == Phase::Marking && !departs {
                table.resume();
            }
            table.write(fact)?;
            if departs { table.settle_departure() } else { table.settle() }
        });
        done.map_err(|halt| self.explain(halt))
    }

    /// In `setup`, brings a board to where an earlier game stood after so many moves, with its
    /// prisoners and its ko history. The game is given in the referee's verbs.
    pub fn replay(&mut self, lines: &[String], moves: u32) -> Flow {
        if self.hook() != Hook::Setup {
            return Err(Halt::Misuse("an earlier game can be replayed only in `setup`".into()));
        }
        let start = self.state.moves;
        for line in lines {
            match self.parse_fact(line)? {
                Fact::Move(colour, _) if self.state.moves - start == moves => {
                    self.write(Fact::Turn(colour))?;
                    break;
                }
                fact => self.write(fact)?,
            }
        }
        self.state.moves = start;
        let lane = self.lane_mut();
        (lane.turn, lane.pass_stones) = (Turn::new(lane.turn.to_move), Default::default());
        Ok(())
    }

    fn parse_fact(&self, text: &str) -> Result<Fact, Refusal> {
        let colour = |word: &str| {
            let colours = self.roster().colours;
            let complaint = || unknown("colour", word, colours.iter().map(Colour::name));
            let colour = Colour::named(word).filter(|colour| colours.contains(*colour));
            colour.ok_or_else(|| Refusal::bad_input(complaint()))
        };
        let (verb, rest) = first_word(text);
        let ((word, names), board) = (first_word(rest), self.board());
        Ok(match verb.to_lowercase().as_str() {
            "put" => Fact::Stones(Some(colour(word)?), board.points_named(names)?),
            "clear" => Fact::Stones(None, board.points_named(rest)?),
            "turn" => Fact::Turn(colour(rest)?),
            "force" if names.eq_ignore_ascii_case("pass") => Fact::Move(colour(word)?, None),
            "force" => Fact::Move(colour(word)?, Some(board.point(names)?)),
            "timeout" => match self.roster().seat(rest)? {
                seat if self.still_playing().has(seat) && self.side_of_seat(seat).is_some() => {
                    Fact::Timeout(seat)
                }
                _ => return Err(Refusal::forbidden(format!("{rest} has no game to lose"))),
            },
            _ => {
                let verbs = ["put", "clear", "turn", "force", "timeout"];
                return Err(Refusal::bad_input(unknown("referee's verb", verb, verbs)));
            }
        })
    }

    fn write(&mut self, fact: Fact) -> Flow {
        match fact {
            Fact::Stones(colour, points) => {
                self.take_off(&points, false);
                if let Some(colour) = colour {
                    self.put_stones(colour, &points);
                }
                self.start_ko_afresh();
            }
            Fact::Turn(colour) => {
                self.lane_mut().turn.hand_to(colour);
                self.lane_mut().due = true;
            }
            Fact::Move(colour, point) => return self.write_move(colour, point),
            Fact::Timeout(seat) => {
                let event = Event::new("timeout", "{who} runs out of time");
                let event = Event { seat: Some(seat), colour: self.holding(seat), ..event };
                self.proclaim(|| event);
                self.context.board = self.roster().spec(seat).board;
                return self.drop_out(Party { seats: seat.into(), ..Party::default() }, "time");
            }
        }
        Ok(())
    }

    /// A move or a pass as plain go would carry it out if nothing were illegal.
    fn write_move(&mut self, colour: Colour, point: Option<Point>) -> Flow {
        self.write(Fact::Turn(colour))?;
        self.begin_move(colour, point.is_none());
        match point {
            None => self.note_pass(colour, self.holder(colour)),
            Some(point) => {
                self.take_off(&PointSet::of(point), false);
                self.land(&self.move_at([point]), &[])?;
                self.capture_plainly();
                self.take_off(&self.smothered_by_move(|_| true), true);
            }
        }
        self.count_move();
        self.write(Fact::Turn(self.opponent(colour)))?;
        self.tell_move()
    }
}
