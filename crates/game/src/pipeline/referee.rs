//! The referee's own verbs, which write down what happened, whether or not it was legal.

use henka_board::{Point, PointSet};
use henka_stones::Colour;
use henka_text::{first_word, unknown};

use super::{Move, Pipeline, ending, landing, moves, stones, telling, turns};
use crate::refusal::Flow;
use crate::state::{Stage, State, Turn};
use crate::{Hook, Reason, Refusal, Seat};

enum Fact {
    Stones(Option<Colour>, PointSet),
    Turn(Colour),
    Move(Colour, Option<Point>),
    Timeout(Seat),
    Reseed(u64),
}

/// Carries out one of the referee's verbs on the first board.
pub(crate) fn overrule(game: &mut Pipeline, text: &str) -> Result<(), Refusal> {
    let fact = parse(&game.state, 0, text)?;
    if game.state.course.stage == Stage::Over {
        return Err(Refusal::new(Reason::NotYourTurn, "the game is over"));
    }
    let done = game.transact(|game| {
        // Nobody can notice a new seed, so nothing follows from it.
        if matches!(fact, Fact::Reseed(_)) {
            return write(game, 0, fact);
        }
        game.report(|visibility, _| visibility.forget_tries());
        let departs = matches!(fact, Fact::Timeout(_));
        if game.state.course.stage == Stage::Marking && !departs {
            ending::resume(&mut game.state);
        }
        write(game, 0, fact)?;
        if departs { turns::settle_departure(game) } else { turns::settle(game) }
    });
    done.map_err(|halt| game.explain(halt))
}

/// Brings a board to where an earlier game stood after so many moves, with its prisoners and its ko
/// history. The game is given in the referee's verbs.
pub(super) fn replay(game: &mut Pipeline, board: usize, lines: &[String], moves: u32) -> Flow {
    let start = game.state.course.moves;
    for line in lines {
        match parse(&game.state, board, line)? {
            Fact::Move(colour, _) if game.state.course.moves - start == moves => {
                write(game, board, Fact::Turn(colour))?;
                break;
            }
            fact => write(game, board, fact)?,
        }
    }
    game.state.course.moves = start;
    let turn = &mut game.state.progress_mut(board).turn;
    *turn = Turn::new(turn.to_move);
    game.state.ledger_mut(board).pass_stones = Default::default();
    Ok(())
}

fn parse(state: &State, board: usize, text: &str) -> Result<Fact, Refusal> {
    let colour = |word: &str| {
        let colours = state.roster.colours();
        let complaint = || unknown("colour", word, colours.iter().map(Colour::name));
        let colour = Colour::named(word).filter(|colour| colours.contains(*colour));
        colour.ok_or_else(|| Refusal::bad_input(complaint()))
    };
    let (verb, rest) = first_word(text);
    let ((word, names), graph) = (first_word(rest), state.graph(board));
    Ok(match verb.to_lowercase().as_str() {
        "put" => Fact::Stones(Some(colour(word)?), graph.points_named(names)?),
        "clear" => Fact::Stones(None, graph.points_named(rest)?),
        "turn" => Fact::Turn(colour(rest)?),
        "force" if names.eq_ignore_ascii_case("pass") => Fact::Move(colour(word)?, None),
        "force" => Fact::Move(colour(word)?, Some(graph.point(names)?)),
        "timeout" => match state.roster.seat(rest)? {
            seat if state.still_playing().has(seat) && state.side_of_seat(seat).is_some() => {
                Fact::Timeout(seat)
            }
            _ => return Err(Refusal::forbidden(format!("{rest} has no game to lose"))),
        },
        "reseed" => match rest.parse::<i64>() {
            Ok(seed) => Fact::Reseed(seed as u64),
            Err(_) => return Err(Refusal::bad_input("write it as `referee reseed N`")),
        },
        _ => {
            let verbs = ["put", "clear", "turn", "force", "timeout", "reseed"];
            return Err(Refusal::bad_input(unknown("referee's verb", verb, verbs)));
        }
    })
}

fn write(game: &mut Pipeline, board: usize, fact: Fact) -> Flow {
    match fact {
        Fact::Stones(colour, points) => {
            stones::remove(game, board, &points);
            colour.into_iter().for_each(|colour| stones::put(game, board, colour, &points));
            game.state.start_ko_afresh(board);
        }
        Fact::Turn(colour) => {
            let progress = game.state.progress_mut(board);
            progress.turn.hand_to(colour);
            progress.due = true;
        }
        Fact::Reseed(seed) => game.state.course.lot.reseed(seed),
        Fact::Move(colour, point) => return force(game, board, colour, point),
        Fact::Timeout(seat) => {
            game.report(|visibility, state| visibility.timed_out(state, seat));
            return ending::drop_out(game, game.board_of(seat), seat.into(), "time", None);
        }
    }
    Ok(())
}

/// A move or a pass as plain go would carry it out if nothing were illegal.
fn force(game: &mut Pipeline, board: usize, colour: Colour, point: Option<Point>) -> Flow {
    write(game, board, Fact::Turn(colour))?;
    moves::begin(game, board, colour, point.is_none());
    match point {
        None => moves::note_pass(game, board, colour, game.state.holder(board, colour)),
        Some(point) => {
            stones::remove(game, board, &PointSet::of(point));
            landing::land(game, &Move::new(board, colour, [point]), &[])?;
            game.call_each(board, Hook::Effects)?;
            stones::capture_as_in_go(game, board);
            stones::capture(game, board, &stones::smothered_by_move(game, board, |_| true));
        }
    }
    moves::count(game, board);
    write(game, board, Fact::Turn(game.state.opponent(colour)))?;
    telling::tell_move(game, board)
}
