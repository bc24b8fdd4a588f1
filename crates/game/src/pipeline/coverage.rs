//! Which rules come into play: those that change the game, or bar something.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::trace::Snapshot;
use super::{HookCall, Listener, Pipeline};
use crate::refusal::Flow;
use crate::{Answer, Audience, Call, Halt, Hook};

/// What a watch has seen.
#[derive(Default)]
pub(crate) struct Seen {
    /// The names of the rules that have come into play.
    pub rules: BTreeSet<String>,
    /// Each call that the referee made, if those are wanted.
    pub calls: Option<Vec<HookCall>>,
}

pub(crate) type Covered = Arc<Mutex<Seen>>;

/// It is weak so that a copy of the game which outlives the watch reports to nobody.
pub(super) type Watch = Weak<Mutex<Seen>>;

/// Starts or stops noting which rules come into play, here and in every copy.
pub(crate) fn watch(game: &mut Pipeline, covered: Option<&Covered>) {
    game.coverage = covered.map(Arc::downgrade);
    game.offers.forget();
}

/// Runs a hook, and notes its rule if that made a difference.
#[cold]
pub(super) fn watch_call(
    game: &mut Pipeline,
    layer: usize,
    board: usize,
    call: Call,
) -> Flow<Answer> {
    let Some(covered) = game.coverage.as_ref().and_then(Weak::upgrade) else {
        game.coverage = None;
        return game.run_hook(layer, board, call);
    };
    let seen = || covered.lock().unwrap_or_else(PoisonError::into_inner);
    let (before, is_real) = (footprint(game, call.hook()), game.listener.is_referee());
    let is_traced = is_real && seen().calls.is_some();
    let snapshot = is_traced.then(|| Snapshot::of(game, board));
    let answer = game.run_hook(layer, board, call);
    if let Some(before) = snapshot {
        let traced = HookCall::new(game, (layer, board), call, &before, &answer);
        seen().calls.get_or_insert_default().push(traced);
    }
    let mattered = match &answer {
        Err(halt) => !halt.is_fault() && !matches!(halt, Halt::Unforeseeable),
        Ok(Answer::Colour(next)) => {
            is_real && *next != game.state.opponent(game.state.progress(board).turn.to_move)
        }
        Ok(Answer::Flag(ready)) => is_real && !ready,
        Ok(_) => false,
    };
    // A sight rule hides a thing by leaving its notice as it came.
    let notice = game.listener.referee().and_then(|visibility| visibility.before_rule());
    let hid = call.hook() == Hook::Tell && notice.is_some_and(|it| it.shown != Audience::EVERYONE);
    if mattered || hid || before != footprint(game, call.hook()) {
        seen().rules.insert(game.stack.layers[layer].short_name().to_owned());
    }
    answer
}

/// A hash of all that a hook could change.
fn footprint(game: &Pipeline, hook: Hook) -> u64 {
    let (agenda, state, mut hasher) = (&game.agenda, &game.state, DefaultHasher::new());
    match (&game.listener, hook) {
        (Listener::Prober(_), _) => {}
        (_, Hook::Permit) => agenda.playable.as_ref().map(|it| it.len()).hash(&mut hasher),
        (_, Hook::Offer) => game.offers.withdrawn.len().hash(&mut hasher),
        (Listener::Referee(visibility), _) => {
            let boards = state.boards().iter();
            let boards = boards.map(|it| {
                (it.progress.turn, it.ledger.awards, it.ledger.komi, it.asks.len(), it.edits.len())
            });
            let plans =
                (agenda.queue.len(), agenda.moves_again, agenda.plays_another_leg, &agenda.landing);
            let course = &state.course;
            let fate = (course.ending, state.outcome().is_some(), course.playing, course.holders);
            format!("{:?}", (boards.collect::<Vec<_>>(), plans, fate)).hash(&mut hasher);
            (state.fingerprint(), visibility.pending()).hash(&mut hasher);
        }
        _ => {}
    }
    hasher.finish()
}
