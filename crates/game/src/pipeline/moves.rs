//! The stages of a move: place, effects, captures, suicide, aftermath, veto, ko, and the turn.

use henka_board::Point;
use henka_stones::Colour;

use super::agenda::Sealed;
use super::{Move, Pipeline, foresight, ko, landing, offers, stones, telling};
use crate::refusal::Flow;
use crate::rules::Ko;
use crate::{Answer, Call, Halt, Hook, Seat, Turn};

/// How a move's stones come onto the board, by how much is known of it beforehand.
#[derive(Clone, Copy)]
enum Landing<'a> {
    /// One stone that is known to be legal, whose captures no rule has a say in.
    Legal(Point),
    /// One stone that is known to have a liberty once it has captured as in go.
    Breathing(Point),
    /// Any stones, which land and capture in stages.
    Staged(&'a Move),
}

/// What `play` does.
pub(super) fn play(game: &mut Pipeline, board: usize, point: Point) -> Flow {
    let colour = game.state.progress(board).turn.to_move;
    match !game.plan.has(Hook::Place) && foresight::lands_as_in_go(game, board, point, colour) {
        true => make_stone(game, board, point, colour),
        false => make(game, Move::new(board, colour, [point])),
    }
}

/// Makes a move that `place` hooks have yet to see.
pub(super) fn make(game: &mut Pipeline, mut planned: Move) -> Flow {
    if game.plan.has(Hook::Place) {
        let board = planned.board;
        game.agenda.landing = Some(planned);
        game.call_each(board, Hook::Place)?;
        let Some(aimed) = game.agenda.landing.take() else { return Ok(()) };
        planned = aimed;
    }
    if !planned.or_skip {
        return judge(game, &planned);
    }
    let open = offers::playable(game, planned.board)?;
    if planned.stones.iter().all(|(point, _)| open.contains(*point)) {
        let savepoint = game.savepoint();
        match judge(game, &planned) {
            Err(halt) if !halt.is_fault() && !matches!(halt, Halt::Unforeseeable) => {
                game.roll_back(savepoint)
            }
            verdict => return verdict,
        }
    }
    lose(game, planned.board, None)
}

/// Makes a move as it stands.
pub(super) fn judge(game: &mut Pipeline, landing: &Move) -> Flow {
    let Move { board, colour, .. } = *landing;
    match landing.as_one_stone().filter(|it| foresight::lands_as_in_go(game, board, *it, colour)) {
        Some(point) => make_stone(game, board, point, colour),
        None => run(game, board, colour, Landing::Staged(landing)),
    }
}

/// Makes the move of a stone that [lands as in go](foresight::lands_as_in_go).
#[inline]
pub(super) fn make_stone(game: &mut Pipeline, board: usize, point: Point, colour: Colour) -> Flow {
    run(game, board, colour, Landing::Breathing(point))
}

/// Makes the move of a stone whose [prospect](foresight::prospect) is that it is legal.
#[inline(always)]
pub(super) fn make_legal_stone(game: &mut Pipeline, board: usize, point: Point) -> Flow {
    run(game, board, game.state.progress(board).turn.to_move, Landing::Legal(point))
}

#[inline(always)]
fn run(game: &mut Pipeline, board: usize, colour: Colour, landing: Landing) -> Flow {
    let (before, previous) =
        (game.state.position(board).hash(), game.state.progress(board).previous);
    if matches!(landing, Landing::Legal(_)) {
        begin_unheard(game, board, colour, false);
    } else {
        begin(game, board, colour, false);
    }
    match landing {
        Landing::Legal(point) | Landing::Breathing(point) => {
            landing::land_stone(game, board, point, colour)
        }
        Landing::Staged(stones) => {
            landing::land(game, stones, &[])?;
            game.call_each(board, Hook::Effects)?;
            find_captures(game, board)?;
        }
    }
    if matches!(landing, Landing::Legal(_)) {
        let next = game.state.opponent(colour);
        count(game, board).hand_to(next);
        return Ok(());
    }

    if react_to_captures(game, board)? || matches!(landing, Landing::Staged(_)) {
        resolve_suicide(game, board)?;
    }
    game.call_each(board, Hook::Aftermath)?;
    game.call_each(board, Hook::Veto)?;
    let (rule, after) = (game.plan.ko, game.state.position(board).hash());
    let repeats = |game: &Pipeline, next| ko::repeats(game, board, after, previous, next);
    if rule != Ko::None && after == before || rule != Ko::Situational && repeats(game, colour) {
        return Err(Halt::Ko);
    }
    let moves_again = conclude(game, board)?;
    if moves_again || rule == Ko::Situational {
        // Only now is it known who moves next. An extra move comes as if the opponent had passed.
        let to_move = game.state.progress(board).turn.to_move;
        let next = if moves_again { game.state.opponent(to_move) } else { to_move };
        if rule == Ko::Situational && repeats(game, next) {
            return Err(Halt::Ko);
        }
        if moves_again {
            ko::note_as_passed(game, board, after, next);
        }
    }
    telling::tell_move(game, board)
}

/// One round of sealed choices: the stones go down together, and nothing refuses them.
pub(super) fn make_together(game: &mut Pipeline, board: usize, round: &[Sealed]) -> Flow {
    let colour = game.state.progress(board).turn.to_move;
    let mut stones = Move::new(board, colour, []);
    round
        .iter()
        .for_each(|&(_, colour, point)| point.into_iter().for_each(|it| stones.add(it, colour)));
    let has_stones = !stones.stones.is_empty();
    game.state.progress_mut(board).turn.forget_passes();
    begin(game, board, colour, !has_stones);
    landing::land(game, &stones, round)?;
    if has_stones || round.is_empty() {
        game.call_each(board, Hook::Effects)?;
    }
    for &(seat, colour, point) in round {
        game.state.progress_mut(board).turn.count_move(colour);
        game.state.course.moves += 1;
        if point.is_none() {
            note_pass(game, board, colour, Some(seat));
        }
    }
    if has_stones {
        game.state.progress_mut(board).turn.forget_passes();
        game.agenda.together = true;
        resolve_captures(game, board)?;
        game.call_each(board, Hook::Aftermath)?;
        game.agenda.together = false;
    }
    game.call_each(board, Hook::AfterMove)?;
    let progress = game.state.progress_mut(board);
    (progress.due, progress.turn.turns) = (true, progress.turn.turns + 1);
    telling::tell_move(game, board)
}

pub(super) fn pass(game: &mut Pipeline, board: usize) -> Flow {
    let colour = game.state.progress(board).turn.to_move;
    begin(game, board, colour, true);
    note_pass(game, board, colour, credited(game, board, colour));
    conclude(game, board)?;
    telling::tell_move(game, board)
}

pub(super) fn note_pass(game: &mut Pipeline, board: usize, colour: Colour, seat: Option<Seat>) {
    let (opponent, progress) = (game.state.opponent(colour), game.state.progress_mut(board));
    if progress.last.passed {
        progress.last.colour = colour;
    }
    progress.turn.passed.insert(colour);
    progress.turn.passes += 1;
    game.state.ledger_mut(board).pass_stones[opponent] += 1;
    game.report(|visibility, _| visibility.passed(board, seat, colour));
}

/// Uses up the move of the colour to move, and says that it is lost.
pub(super) fn lose(game: &mut Pipeline, board: usize, why: Option<&str>) -> Flow {
    let colour = game.state.progress(board).turn.to_move;
    let seat = credited(game, board, colour);
    game.report(|visibility, _| visibility.skipped(board, seat, colour, why));
    spend(game, board)
}

/// Uses up the move of the colour to move.
pub(super) fn spend(game: &mut Pipeline, board: usize) -> Flow {
    begin(game, board, game.state.progress(board).turn.to_move, false);
    conclude(game, board)?;
    telling::tell_move(game, board)
}

/// The seat that is said to make a colour's move: the one that acts, if it holds that colour there.
pub(super) fn credited(game: &Pipeline, board: usize, colour: Colour) -> Option<Seat> {
    let holds =
        |seat: &Seat| game.state.holding(*seat) == Some(colour) && game.board_of(*seat) == board;
    game.agenda.actor.filter(holds).or_else(|| game.state.holder(board, colour))
}

/// Begins a move that hooks or the referee may hear of.
#[inline(always)]
pub(super) fn begin(game: &mut Pipeline, board: usize, colour: Colour, is_pass: bool) {
    let (position, progress) = game.state.play_mut(board);
    game.agenda.move_start = position.changes().len();
    progress.last.keep_as_earlier();
    game.report(|visibility, _| visibility.forget_last_move(board));
    begin_unheard(game, board, colour, is_pass);
}

/// The position that a move begins from is one that has stood.
#[inline(always)]
fn begin_unheard(game: &mut Pipeline, board: usize, colour: Colour, is_pass: bool) {
    ko::note_position(game, board);
    let (position, progress) = game.state.play_mut(board);
    game.agenda.playable = None;
    progress.previous = Some(position.hash());
    progress.last.begin(colour, is_pass);
    if !is_pass {
        progress.turn.forget_passes();
    }
    if game.state.boards().len() > 1 {
        begin_on_annexes(game, board, colour, is_pass);
    }
}

/// What happens on an annex from now on is part of the move that begins.
#[cold]
fn begin_on_annexes(game: &mut Pipeline, board: usize, colour: Colour, is_pass: bool) {
    for annex in game.state.roster.annexes(board) {
        let last = &mut game.state.progress_mut(annex).last;
        last.keep_as_earlier();
        last.begin(colour, is_pass);
        game.report(|visibility, _| visibility.forget_last_move(annex));
    }
}

pub(super) fn resolve_captures(game: &mut Pipeline, board: usize) -> Flow {
    find_captures(game, board)?;
    react_to_captures(game, board).map(drop)
}

fn find_captures(game: &mut Pipeline, board: usize) -> Flow {
    match game.plan.owner(Hook::Captures) {
        Some(layer) => drop(game.call(layer, board, Call::Plain(Hook::Captures))?),
        None => stones::capture_as_in_go(game, board),
    }
    Ok(())
}

/// Runs the hooks that follow captures, and says whether any ran.
#[inline(always)]
fn react_to_captures(game: &mut Pipeline, board: usize) -> Flow<bool> {
    let reacts =
        game.plan.has(Hook::AfterCaptures) && !game.state.progress(board).last.captured.is_empty();
    if reacts { game.call_each(board, Hook::AfterCaptures).map(|()| true) } else { Ok(false) }
}

fn resolve_suicide(game: &mut Pipeline, board: usize) -> Flow {
    let mover = game.state.progress(board).last.colour;
    let own = stones::smothered_by_move(game, board, |colour| colour == mover);
    if own.is_empty() {
        return Ok(());
    }
    let is_lone = |stone| game.state.position(board).chain_size(stone) == 1;
    if !game.plan.suicide || own.iter().any(is_lone) {
        return Err(Halt::Suicide);
    }
    stones::capture(game, board, &own);
    Ok(())
}

/// Counts a move, and lends the turn that it was made in.
#[inline(always)]
pub(super) fn count(game: &mut Pipeline, board: usize) -> &mut Turn {
    game.state.course.moves += 1;
    let progress = game.state.progress_mut(board);
    progress.turn.count_move(progress.turn.to_move);
    progress.turn.moves_this_turn += 1;
    progress.due = true;
    &mut progress.turn
}

/// Counts a move and passes the turn on, and says whether the mover got an extra one instead.
#[inline(always)]
fn conclude(game: &mut Pipeline, board: usize) -> Flow<bool> {
    count(game, board);
    game.call_each(board, Hook::AfterMove)?;
    if std::mem::take(&mut game.agenda.moves_again)
        && game.state.course.playing.contains(game.state.progress(board).turn.to_move)
    {
        game.state.progress_mut(board).turn.moves_this_turn -= 1;
        return Ok(true);
    }
    let mut named = None;
    if let Some(layer) = game.plan.owner(Hook::NextColour)
        && let Answer::Colour(colour) = game.call(layer, board, Call::Plain(Hook::NextColour))?
    {
        named = Some(colour);
    }
    hand_on_after_move(game, board, named);
    Ok(false)
}

/// Gives the turn to the colour that a rule has named, or else to the next.
#[inline(always)]
fn hand_on_after_move(game: &mut Pipeline, board: usize, named: Option<Colour>) {
    let next = match named {
        Some(colour) if game.state.course.playing.contains(colour) => colour,
        _ => game.state.opponent(named.unwrap_or(game.state.progress(board).turn.to_move)),
    };
    game.state.progress_mut(board).turn.hand_to(next);
}
