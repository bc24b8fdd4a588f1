//! A game in progress, as the rules see it. Each file here is one part of what happens to it.

mod acting;
mod admitting;
mod annexes;
mod commands;
mod decrees;
mod ending;
mod foresight;
mod glimpse;
mod listing;
mod moves;
mod objecting;
mod offering;
mod plain;
mod playout;
mod queries;
mod reckoning;
mod refereeing;
mod searching;
mod shifting;
mod stonework;
mod stranding;
mod telling;
mod turns;
mod viewing;
mod walking;
mod witness;

use std::collections::VecDeque;
use std::sync::Arc;

use henka_board::PointSet;
use henka_stones::{ByColour, Colours, Position};
use smallvec::SmallVec;

use crate::event::Told;
use crate::history::History;
use crate::library::Loader;
use crate::lot::Lot;
use crate::offer::Offers;
use crate::refusal::Flow;
use crate::stack::{Layer, RuleId, Stack};
use crate::state::{Lane, Phase, State};
use crate::verb::VerbId;
use crate::{Answer, Audience, Call, Halt, Hook, Memory, Notice, Panel, Reason, Refusal, Seat};
pub(crate) use glimpse::Glimpse;
pub use moves::Move;
use turns::Step;

/// The most lines of `print` that are kept until somebody collects them.
const MAX_PRINTED: usize = 200;

/// Some seats, named outright or by the colours that they hold when it matters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Party {
    pub seats: Audience,
    pub colours: Colours,
}

/// Which hook of which rule is running, about which board, and for whose action.
#[derive(Debug, Clone, Copy)]
struct Context {
    board: usize,
    layer: usize,
    hook: Hook,
    actor: Option<Seat>,
}

/// What passes between the steps of one action, and is nothing between actions.
#[derive(Clone, Default)]
struct Work {
    queue: VecDeque<Step>,
    /// The move that `place` hooks may still change.
    landing: Option<Move>,
    /// How many changes of stones there were when the move under way began.
    move_start: usize,
    /// Whether that move is a round of sealed stones, and so has no one mover.
    together: bool,
    again: bool,
    restart: bool,
    retiring: Vec<RuleId>,
    offers: Offers,
    /// Each board's scores, from the count until the game is decided.
    counted: Vec<ByColour<f64>>,
    playable: Option<PointSet>,
    /// Points about which a seat is to be told why they are barred, and the answer.
    inquiry: Option<(PointSet, Option<Refusal>)>,
    /// The notice that the sight rule is deciding.
    notice: Option<Notice>,
    panels: Vec<(Panel, Option<Audience>)>,
    labels: Vec<viewing::Label>,
}

/// The true state of a game. A [`Rule`](crate::Rule) is lent it while one of its hooks runs.
#[derive(Clone)]
pub struct Table {
    pub(crate) stack: Arc<Stack>,
    pub(crate) state: State,
    positions: Vec<Position>,
    pub(crate) history: History,
    pub(crate) loader: Loader,
    context: Context,
    work: Work,
    /// The rules that made the latest offers. Two rules may each have a verb of one name.
    offered_by: SmallVec<[(VerbId, usize); 4]>,
    /// Whether events are made at all. Playouts and probes make none.
    pub(crate) telling: bool,
    pub(crate) rehearsing: bool,
    /// How many probes deep this is.
    probing: u8,
    /// Whether the positions are only some viewer's belief.
    imagined: bool,
    /// Events that have yet to be filtered.
    pending: Vec<Notice>,
    /// Events that the game has yet to log, and how many it has logged.
    pub(crate) told: Vec<Told>,
    pub(crate) logged: usize,
    pub(crate) printed: Vec<String>,
    witness: witness::Witness,
    /// The work that rules have done for the action or question under way, as their host counts it.
    pub effort: u32,
}

/// Enough to put a table back as it was earlier in the same action.
pub(crate) struct Snapshot {
    stack: Arc<Stack>,
    state: State,
    changes: SmallVec<[usize; 2]>,
    history: usize,
    pending: usize,
    told: usize,
}

impl Table {
    /// A table with its stones set up, waiting for the first action.
    pub(crate) fn new(stack: Stack, loader: Loader, seed: u64) -> Result<Self, Refusal> {
        let roster = &stack.roster;
        let state = State {
            lanes: SmallVec::new(),
            phase: Phase::Play,
            ending: None,
            outcome: None,
            holding: roster.seats.iter().map(|seat| seat.colour).collect(),
            playing: roster.colours,
            agreed: Audience::NOBODY,
            carried: vec![0.0; roster.sides.len()].into(),
            leg: 0,
            moves: 0,
            epochs: 0,
            lot: Lot::new(seed),
            ranges: None,
            beliefs: None,
        };
        let mut table = Self {
            positions: vec![Position::new(stack.board.clone()); roster.boards],
            printed: stack.printed.iter().take(MAX_PRINTED).cloned().collect(),
            stack: Arc::new(stack),
            state,
            history: History::default(),
            loader,
            context: Context { board: 0, layer: 0, hook: Hook::Start, actor: None },
            work: Work::default(),
            offered_by: SmallVec::new(),
            telling: true,
            rehearsing: false,
            probing: 0,
            imagined: false,
            pending: Vec::new(),
            told: Vec::new(),
            logged: 0,
            witness: witness::Witness::new(),
            effort: 0,
        };
        table.transact(|table| table.begin_leg().and_then(|()| table.settle())).map_err(
            |halt| {
                let refusal = table.explain(halt);
                match refusal.reason {
                    Reason::ScriptError | Reason::Conflict => refusal,
                    _ => Refusal::bad_input(refusal),
                }
            },
        )?;
        Ok(table)
    }

    /// Does all of something, or none of it.
    pub(crate) fn transact(&mut self, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let snapshot = self.snapshot();
        let done = work(self);
        if done.is_err() {
            self.restore(snapshot);
            self.work = Work::default();
        }
        (self.work.playable, self.effort) = (None, 0);
        self.positions.iter_mut().for_each(Position::commit);
        done
    }

    /// Tries something and takes it back.
    fn probe(&mut self, attempt: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let (snapshot, context, telling) = (self.snapshot(), self.context, self.telling);
        let work = std::mem::take(&mut self.work);
        self.work.playable.clone_from(&work.playable);
        (self.telling, self.probing) = (false, self.probing + 1);
        let verdict = attempt(self);
        self.restore(snapshot);
        (self.work, self.context) = (work, context);
        (self.telling, self.probing) = (telling, self.probing - 1);
        match verdict {
            Err(Halt::Unforeseeable) => Ok(()),
            other => other,
        }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            stack: self.stack.clone(),
            state: self.state.clone(),
            changes: self.positions.iter().map(|position| position.changes().len()).collect(),
            history: self.history.len(),
            pending: self.pending.len(),
            told: self.told.len(),
        }
    }

    fn restore(&mut self, snapshot: Snapshot) {
        self.adopt(snapshot.stack);
        self.state = snapshot.state;
        self.positions.iter_mut().zip(snapshot.changes).for_each(|(it, kept)| it.roll_back(kept));
        self.history.truncate(snapshot.history);
        self.pending.truncate(snapshot.pending);
        self.told.truncate(snapshot.told);
    }

    fn adopt(&mut self, stack: Arc<Stack>) {
        if !Arc::ptr_eq(&stack.board, &self.stack.board) {
            self.positions.iter_mut().for_each(|it| *it = it.rewired(stack.board.clone()));
        }
        self.stack = stack;
    }

    fn call(&mut self, layer: usize, call: Call) -> Flow<Answer> {
        let (outer, rule) = (self.context, self.stack.linked[layer].clone());
        (self.context.layer, self.context.hook) = (layer, call.hook());
        let before = self.footprint();
        let answer = rule.call(call, self);
        if self.probing == 0
            && let Some(memory) = self.memory_mut()
        {
            memory.commit();
        }
        if let Some(before) = before {
            self.testify(before, &answer);
        }
        self.context = outer;
        answer
    }

    /// Runs a hook of every rule in force that has it, in stack order.
    #[inline]
    fn call_each(&mut self, call: Call) -> Flow {
        for index in 0..self.stack.having(call.hook()).len() {
            self.call(self.stack.having(call.hook())[index].into(), call)?;
        }
        Ok(())
    }

    /// Runs a rule's hook once if the rule spans the boards, and else for each.
    fn call_per_board(&mut self, layer: usize, hook: Hook) -> Flow {
        let rule = &self.stack.layers[layer];
        if !rule.rule.has(hook) {
            return Ok(());
        }
        let boards = if rule.spans_boards() { 1 } else { self.positions.len() };
        (0..boards).try_for_each(|board| {
            self.on_board(board, |table| table.call(layer, Call::Plain(hook)).map(drop))
        })
    }

    #[inline]
    fn lane(&self) -> &Lane {
        &self.state.lanes[self.context.board]
    }

    #[inline]
    fn lane_mut(&mut self) -> &mut Lane {
        &mut self.state.lanes[self.context.board]
    }

    #[inline]
    fn position_mut(&mut self) -> &mut Position {
        &mut self.positions[self.context.board]
    }

    /// The rule whose hook is running.
    fn layer(&self) -> &Layer {
        &self.stack.layers[self.context.layer]
    }

    /// A refusal by the running rule, at a line of its script.
    pub fn refusal(&self, reason: Reason, message: String, line: usize) -> Refusal {
        Refusal { origin: Some(self.layer().place(line)), ..Refusal::new(reason, message) }
    }

    /// Does something with another board, counted from 0, as the current one.
    #[inline]
    pub fn on_board<T>(&mut self, board: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context.board, board);
        let result = work(self);
        self.context.board = outer;
        result
    }

    /// The memory of the rule whose hook is running.
    pub fn memory(&self) -> Option<&dyn Memory> {
        let board = if self.layer().spans_boards() { 0 } else { self.context.board };
        self.state.lanes[board].memories[self.context.layer].as_deref()
    }

    /// The same, to be changed.
    pub fn memory_mut(&mut self) -> &mut Option<Box<dyn Memory>> {
        let board = if self.layer().spans_boards() { 0 } else { self.context.board };
        &mut self.state.lanes[board].memories[self.context.layer]
    }

    /// Keeps a line for the rule's author, unless this is only a probe or a playout.
    pub fn print(&mut self, line: &str) {
        if self.telling && self.printed.len() < MAX_PRINTED {
            self.printed.push(format!("{}: {line}", self.layer().short_name()));
        }
    }
}
