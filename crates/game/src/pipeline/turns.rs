//! What happens between one move and the next.

use super::agenda::{MAX_STEPS, Request};
use super::{Listener, Pipeline, decrees, ending, enumeration, graph, ko, moves, telling};
use crate::refusal::{Flow, misuse};
use crate::state::{BoardState, Stage};
use crate::{Answer, Call, Halt, Hook, Refusal, Seat};

fn endless<T>() -> Flow<T> {
    misuse(format!("the rules made over {MAX_STEPS} moves without waiting for anybody"))
}

/// Clears the boards, sets them up and starts every rule.
pub(super) fn begin_leg(game: &mut Pipeline) -> Flow {
    let (plan, rules) = (game.plan, game.stack.layers.len());
    if !game.state.roster.colours().contains(plan.first) {
        return Err(Refusal::bad_input(format!("{} does not play", plan.first)).into());
    }
    let edits = game
        .state
        .boards()
        .first()
        .map_or(Vec::new(), |board| graph::for_next_leg(board, &game.stack.graph));
    let graph = graph::edited(&game.stack.graph, &edits)?;
    game.state.history.expect_points(graph.len());
    let board = BoardState { edits, ..BoardState::new(graph, plan.first, plan.komi, rules) };
    game.state.set_boards(vec![board; game.state.roster.boards()]);
    game.state.course.stage = Stage::Play;
    game.state.course.leg += 1;
    game.report(|visibility, _| visibility.forget_beliefs());

    let listener = std::mem::replace(&mut game.listener, Listener::Nobody);
    let set_up = set_up(game);
    game.listener = listener;
    set_up?;
    (0..rules).try_for_each(|layer| game.call_per_board(layer, Hook::Start))
}

fn set_up(game: &mut Pipeline) -> Flow {
    (0..game.state.boards().len()).for_each(|board| game.state.start_ko_afresh(board));
    for layer in 0..game.stack.layers.len() {
        if game.stack.layers[layer].decree.is_none() {
            game.call_per_board(layer, Hook::Setup)?;
        }
    }
    for board in game.state.boards() {
        if let Some(stone) = board.without_liberty().first() {
            let name = board.position.board().name(stone);
            return Err(Refusal::bad_input(format!(
                "the chain at {name} would begin without a liberty"
            ))
            .into());
        }
    }
    Ok(())
}

/// Does what hooks have asked for.
#[inline]
pub(super) fn run_queue(game: &mut Pipeline) -> Flow {
    if game.agenda.queue.is_empty() { Ok(()) } else { run_requests(game) }
}

fn run_requests(game: &mut Pipeline) -> Flow {
    for _ in 0..=MAX_STEPS {
        let Some(request) = game.agenda.queue.pop_front() else { return Ok(()) };
        match request {
            _ if game.state.outcome().is_some() => {}
            Request::Play(planned) => moves::make(game, planned)?,
            Request::Together(board, round) => moves::make_together(game, board, &round)?,
            Request::Pass(board) => moves::pass(game, board)?,
            Request::Skip(board, why) => moves::lose(game, board, why.as_deref())?,
            Request::EndMove(board) => moves::spend(game, board)?,
            Request::EndTurn(board) => hand_on(game, board),
            Request::ForgetPasses(board) => game.state.progress_mut(board).turn.forget_passes(),
            Request::Decree { .. } | Request::Repeal(_) if game.listener.probe_depth() > 0 => {
                return Err(Halt::Unforeseeable);
            }
            Request::Decree { text, lenient: false } => decrees::enact(game, &text)?,
            Request::Decree { text, lenient: true } => decrees::enact_or_skip(game, &text)?,
            Request::Repeal(name) => decrees::repeal(game, &name)?,
        }
    }
    endless()
}

/// Gives the turn to the next colour without a move.
pub(super) fn hand_on(game: &mut Pipeline, board: usize) {
    ko::note_position(game, board);
    let next = game.state.opponent(game.state.progress(board).turn.to_move);
    let progress = game.state.progress_mut(board);
    progress.turn.hand_to(next);
    progress.due = true;
}

/// Whether nobody need be told of the next move, and nothing follows from it by itself.
#[inline(always)]
pub(super) fn rests_after_next_move(game: &Pipeline) -> bool {
    !game.plan.runs_between_moves
        && !game.listener.is_referee()
        && game.state.course.moves + 1 < game.state.course.next_expiry
}

/// [`settle`] after a move that placed a stone, which by itself ends nothing.
#[inline(always)]
pub(super) fn settle_after_stone(game: &mut Pipeline) -> Flow {
    if game.agenda.is_stirred || !rests_after_next_move(game) {
        return settle(game);
    }
    game.offers.forget();
    Ok(())
}

/// Carries out all that follows from an action, until the game waits for somebody or is over.
pub(crate) fn settle(game: &mut Pipeline) -> Flow {
    (game.agenda.actor, game.agenda.has_settled) = (None, true);
    for _ in 0..MAX_STEPS {
        game.offers.forget();
        run_queue(game)?;
        (game.agenda.moves_again, game.agenda.is_stirred) = (false, false);
        if game.state.outcome().is_some() {
            return ending::finish(game);
        }
        let by_passes = have_all_passed(game).then_some(game.plan.ending);
        let ending = game.state.course.ending.take().or(by_passes);
        decrees::drop_spent_rules(game)?;
        match (game.state.course.stage, ending) {
            (Stage::Play, Some(ending)) => ending::stop_play(game, ending)?,
            (Stage::Marking, _) if game.state.awaited().is_empty() => ending::count(game)?,
            (Stage::Play, None) if prepare_turn(game)? => {}
            _ => return telling::flush(game),
        }
    }
    endless()
}

/// A broken rule must keep nobody in the game, so its fault waits for the next action.
pub(super) fn settle_departure(game: &mut Pipeline) -> Flow {
    let savepoint = game.savepoint();
    if settle(game).is_err() {
        game.abort(savepoint);
        return telling::flush(game);
    }
    Ok(())
}

#[inline]
fn have_all_passed(game: &Pipeline) -> bool {
    let state = &game.state;
    state.boards().iter().enumerate().all(|(index, board)| {
        board.progress.turn.passed.contains_all(state.course.playing)
            || state.roster.is_annex(index)
    })
}

/// Lets the rules get ready for the next action, and says whether they set anything off.
#[inline]
fn prepare_turn(game: &mut Pipeline) -> Flow<bool> {
    let boards = 0..game.state.boards().len();
    for board in boards.clone() {
        if game.state.progress(board).due && !game.state.roster.is_annex(board) {
            game.state.progress_mut(board).due = false;
            game.call_each(board, Hook::BeforeTurn)?;
        }
    }
    if is_unsettled(game) {
        return Ok(true);
    }
    for board in boards {
        let answer =
            game.plan.owner(Hook::Ready).map(|it| game.call(it, board, Call::Plain(Hook::Ready)));
        let is_ready = !matches!(answer.transpose()?, Some(Answer::Flag(false)));
        if game.state.progress(board).ready != is_ready {
            game.state.progress_mut(board).ready = is_ready;
        }
    }
    let to_act = game.state.awaited();
    if to_act.is_empty() {
        return misuse("the rules have left nobody to act");
    }
    if game.plan.has(Hook::Stuck) {
        for seat in to_act.seats() {
            if rescue_if_stuck(game, seat)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

#[inline]
fn is_unsettled(game: &Pipeline) -> bool {
    !game.agenda.queue.is_empty()
        || !game.agenda.retiring.is_empty()
        || game.state.outcome().is_some()
        || game.state.course.ending.is_some()
}

fn rescue_if_stuck(game: &mut Pipeline, seat: Seat) -> Flow<bool> {
    // A broken rule shows itself when the seat acts, and must not undo the action before.
    if enumeration::can_act(game, seat).unwrap_or(true) {
        return Ok(false);
    }
    game.offers.forget();
    let (board, call) = (game.board_of(seat), Call::About(Hook::Stuck, seat));
    let Some((index, ask)) = game.state.current_ask(board).filter(|(_, ask)| !ask.wants_move())
    else {
        let playing = game.state.course.playing;
        game.call_all(board, Hook::Stuck, Some(seat))?;
        return Ok(is_unsettled(game) || game.state.course.playing != playing);
    };
    let asker =
        game.stack.index_of(ask.rule).filter(|it| game.plan.having(Hook::Stuck).contains(*it));
    let Some(asker) = asker else { return Ok(false) };
    game.call(asker, board, call)?;
    if index < game.state.board(board).asks.len() {
        game.state.close_ask(board, index);
    }
    Ok(true)
}
