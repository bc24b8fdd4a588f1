//! Changing the rule stack in mid-game.

use std::sync::Arc;

use henka_board::PointSet;
use henka_text::{clipped, unknown};

use super::{Pipeline, graph, stones, telling, turns};
use crate::refusal::Flow;
use crate::rules::{Amendment, Layer, Settings, Stack};
use crate::state::{RuleId, Since, Term};
use crate::{Call, EventKind, Hook, MAX_ACTIONS, Refusal, Source, parse_settings};

/// The key by which a caller tells one decree from others of the same rule.
const CALL: &str = "call";

/// `RULE [for=MOVES] [call=WORD] [KEY=VALUE …]`.
struct Decree {
    rule: String,
    lasts: Option<u32>,
    settings: Settings,
}

impl Decree {
    fn parse(text: &str) -> Result<Self, Refusal> {
        let words = henka_text::words(text).map_err(Refusal::bad_input)?;
        let usage = || Refusal::bad_input("a decree is written RULE [for=MOVES] [KEY=VALUE …]");
        let (name, settings) = words.split_first().ok_or_else(usage)?;
        let mut settings = parse_settings(settings)?;
        let lasts = take(&mut settings, "for").map(|moves| parse_duration(&moves)).transpose()?;
        settings.sort_by(|a, b| a.0.cmp(&b.0));
        let rule = if Source::is_path(name) { name.clone() } else { name.to_lowercase() };
        Ok(Self { rule, lasts, settings })
    }
}

/// Takes a key out of some settings, and returns its last value.
fn take(settings: &mut Settings, key: &str) -> Option<String> {
    settings.extract_if(.., |(known, _)| known == key).last().map(|(_, value)| value)
}

fn parse_duration(text: &str) -> Result<u32, Refusal> {
    text.parse().ok().filter(|moves| (1..=MAX_ACTIONS as u32).contains(moves)).ok_or_else(|| {
        let text = clipped(text);
        Refusal::bad_input(format!("`for` must be 1 to {MAX_ACTIONS} moves, not `{text}`"))
    })
}

/// A refereed game reads a decree's script afresh, since its record must hold the text.
fn amended(game: &mut Pipeline, amendment: &Amendment) -> Result<Arc<Stack>, Refusal> {
    match game.listener.is_referee() {
        true => game.stack.amended(&mut game.loader, amendment),
        false => game.stack.successor(&mut game.loader, amendment),
    }
}

pub(super) fn enact(game: &mut Pipeline, text: &str) -> Flow {
    telling::flush(game)?;
    let Decree { rule, lasts, settings } = Decree::parse(text)?;
    let mut own = settings.clone();
    let mut call = take(&mut own, CALL);
    let mut stack = amended(game, &Amendment::Add(rule.clone(), own))?;
    // A rule that has an option of that name keeps it.
    let added = stack.layers[game.stack.layers.len()..].iter();
    let has_option = added.flat_map(|it| &it.declaration.options).any(|spec| spec.name == CALL);
    if call.take_if(|_| has_option).is_some() {
        stack = amended(game, &Amendment::Add(rule, settings))?;
    }

    let Some(layer) = stack.named().next_back() else { return Ok(()) };
    let since = game.state.boards().iter().map(|board| {
        let (turn, prisoners) = (&board.progress.turn, board.progress.prisoners);
        Since { moves: turn.moves, turns: turn.turns, prisoners }
    });
    let expires = lasts.map(|moves| game.state.course.moves + moves);
    let term = Term { rule: layer.id, call, since: since.collect(), expires };
    game.state.proceedings_mut().terms.push(term);
    game.report(|visibility, state| visibility.decreed(state, layer, lasts));
    change_stack(game, stack)
}

/// The same, but a decree that is refused is only reported.
pub(super) fn enact_or_skip(game: &mut Pipeline, text: &str) -> Flow {
    telling::flush(game)?;
    // Whatever the new rule sets off comes after the requests that are waiting already.
    let (savepoint, agenda) = (game.savepoint(), game.agenda.clone());
    // A rule that breaks down before anybody can act must not take the action with it.
    let tried = enact(game, text)
        .and_then(|()| telling::flush(game))
        .and_then(|()| game.probe(turns::settle));
    let Err(halt) = tried else { return Ok(()) };
    game.roll_back(savepoint);
    game.agenda = agenda;
    // A replay has no files to look for, and must word a missing one in the same way.
    let name = henka_text::words(text).ok().and_then(|words| words.into_iter().next());
    let is_used = |name: &String| {
        game.loader.used.iter().any(|it| it.name == *name || it.name == name.to_lowercase())
    };
    let why = name.is_none_or(|name| is_used(&name)).then(|| game.explain(halt));
    game.report(|visibility, _| visibility.decree_skipped(text, why));
    Ok(())
}

/// Ends every decree of a rule, or with `call=WORD` the one that was given that word.
pub(super) fn repeal(game: &mut Pipeline, text: &str) -> Flow {
    let name = henka_text::words(text).map_err(Refusal::bad_input)?.join(" ");
    let call =
        name.split_once('=').filter(|(key, _)| key.eq_ignore_ascii_case(CALL)).map(|it| it.1);
    let is_meant = |layer: &&Layer| match call {
        Some(_) => {
            game.state.proceedings().term(layer.id).is_some_and(|term| term.call.as_deref() == call)
        }
        None => layer.name == name || layer.short_name().eq_ignore_ascii_case(&name),
    };
    let decreed = || game.stack.named().filter(|layer| layer.decree.is_some());
    let families: Vec<RuleId> = decreed().filter(is_meant).map(|layer| layer.id).collect();
    if !families.is_empty() {
        return withdraw(game, families, EventKind::Repealed);
    }
    let refusal = if game.stack.named().any(|layer| is_meant(&layer)) {
        Refusal::forbidden(format!("`{}` is a rule of this game, not a decree", clipped(&name)))
    } else {
        Refusal::bad_input(unknown("decree", &name, decreed().map(Layer::short_name)))
    };
    Err(refusal.into())
}

/// Takes out the rules whose moves have run out, and those that have retired.
#[inline]
pub(super) fn drop_spent_rules(game: &mut Pipeline) -> Flow {
    let now = game.state.course.moves;
    if game.agenda.retiring.is_empty() && now < game.state.course.next_expiry {
        return Ok(());
    }
    let mut spent = std::mem::take(&mut game.agenda.retiring);
    let terms = game.state.proceedings().terms.iter();
    spent.extend(
        terms.filter(|term| term.expires.is_some_and(|at| at <= now)).map(|term| term.rule),
    );
    withdraw(game, spent, EventKind::Expired)
}

fn withdraw(game: &mut Pipeline, families: Vec<RuleId>, kind: EventKind) -> Flow {
    telling::flush(game)?;
    let old = game.stack.clone();
    for layer in old.named().filter(|layer| families.contains(&layer.id)) {
        game.report(|visibility, state| visibility.rule_changed(state, layer, kind.clone()));
    }
    game.state.proceedings_mut().terms.retain(|term| !families.contains(&term.rule));
    let stack = amended(game, &Amendment::Remove(families))?;
    change_stack(game, stack)
}

fn change_stack(game: &mut Pipeline, new: Arc<Stack>) -> Flow {
    let old = game.stack.clone();
    for layer in new.named() {
        let kind = match (
            old.index_of(layer.id).map(|index| old.layers[index].in_force),
            layer.in_force,
        ) {
            (Some(true), false) => EventKind::Suspended,
            (Some(false), true) => EventKind::Restored,
            _ => continue,
        };
        game.report(|visibility, state| visibility.rule_changed(state, layer, kind));
    }
    let expiries = game.state.proceedings().terms.iter().filter_map(|term| term.expires);
    game.state.course.next_expiry = expiries.min().unwrap_or(u32::MAX);
    game.report(|visibility, _| visibility.keep_marks_of(|rule| new.index_of(rule).is_some()));
    game.adopt(new.clone());
    game.agenda.playable = None;

    let boards = 0..game.state.boards().len();
    let stones: Vec<PointSet> =
        boards.clone().map(|it| game.state.position(it).occupied()).collect();
    for board in boards.clone() {
        hand_over(game, board, &old, &new)?;
    }
    for (index, _) in new.layers.iter().enumerate().filter(|(_, it)| old.index_of(it.id).is_none())
    {
        game.call_per_board(index, Hook::Start)?;
    }
    for board in boards {
        stones::sweep(game, board);
        game.state.start_ko_afresh(board);
        brief_newcomers(game, board, &old)?;
        return_stale_choices(game, board, &old, &stones[board]);
    }
    Ok(())
}

/// Passes a board from one stack to another. What belonged to a rule that has gone goes with it.
fn hand_over(game: &mut Pipeline, board: usize, old: &Stack, new: &Stack) -> Flow {
    let (state, layer_of) =
        (&mut game.state, |rule| new.index_of(rule).map(|index| &new.layers[index]));
    let memories = &state.board(board).memories;
    let memory = |layer: &Layer| old.index_of(layer.id).and_then(|index| memories[index].clone());
    state.set_memories(board, new.layers.iter().map(memory).collect());
    state.asks_mut(board).retain_mut(|ask| {
        ask.is_suspended = layer_of(ask.rule).is_none_or(|layer| !layer.in_force);
        layer_of(ask.rule).is_some()
    });
    state.markings_mut(board).marks.retain(|(_, mark)| layer_of(mark.rule).is_some());
    state.columns_mut(board).retain(|column| layer_of(column.rule).is_some());
    state.ledger_mut(board).komi += new.plan.komi - old.plan.komi;
    state.progress_mut(board).turn.forget_passes();
    if Arc::ptr_eq(&old.graph, &new.graph) { Ok(()) } else { graph::follow_rules(game, board) }
}

/// Gives sealed choices back if the change could have made one impossible. That is judged without
/// looking at them, or it would tell of them.
fn return_stale_choices(game: &mut Pipeline, board: usize, old: &Stack, stones: &PointSet) {
    let new = &game.stack.clone();
    let holds = |stack: &Stack, id| stack.in_force().any(|layer| layer.id == id);
    let layers = old.in_force().chain(new.in_force());
    let mut changed = layers.filter(|layer| holds(old, layer.id) != holds(new, layer.id));
    let may_bar = changed.any(|it| it.rule.has(Hook::Permit) || it.rule.has(Hook::Offer))
        || !game.state.position(board).occupied().is_subset(stones)
        || !old.graph.all().is_subset(new.graph.all());
    let stale = game.state.asks_mut(board).iter_mut().filter(|ask| may_bar || ask.is_suspended);
    let returned = stale.filter_map(|ask| ask.sealed.as_mut()).flat_map(std::mem::take).count();
    if returned > 0 {
        game.report(|visibility, _| visibility.unsealed());
    }
}

/// A change in mid-turn begins that turn only for the rules that have just come into force. The
/// others have heard of it once, and so has one that returns to its own open question.
fn brief_newcomers(game: &mut Pipeline, board: usize, old: &Stack) -> Flow {
    for layer in game.plan.having(Hook::BeforeTurn) {
        let (id, state) = (game.stack.layers[layer].id, game.state.board(board));
        let has_heard =
            old.in_force().any(|it| it.id == id) || state.asks.iter().any(|ask| ask.rule == id);
        if !has_heard && !state.progress.due {
            game.call(layer, board, Call::Plain(Hook::BeforeTurn))?;
        }
    }
    Ok(())
}
