//! The trails of one function, and following them.

use rhai::plugin::PluginFunc;
use rhai::{Dynamic, GlobalRuntimeState, Position};
use smallvec::SmallVec;

use super::Done;
use super::values::{Origin, Values};
use crate::engine::ENGINE;
use crate::sandbox::{has_room_for, spend};
use crate::stage::Reply;

/// A tree starts afresh at this weight, which is some megabytes.
const HEAVIEST: usize = 1 << 16;

/// A function of the API.
pub(super) type Native = &'static (dyn PluginFunc + Send + Sync);

pub(super) enum Step {
    /// Where every trail begins.
    Start,
    Call {
        native: Native,
        args: SmallVec<[Origin; 3]>,
        position: Position,
    },
    End {
        value: Origin,
        state: Option<Origin>,
        /// What the interpreter spent on the way here.
        work: u32,
    },
}

/// Steps that have just been recorded, each with the sign of its answer.
#[derive(Default)]
pub(super) struct Trail {
    pub steps: Vec<(Step, u64)>,
    pub weight: usize,
}

struct Node {
    step: Step,
    /// The next node for each sign of this step's answer, in order of sign.
    forks: SmallVec<[(u64, usize); 2]>,
}

/// A node, and a sign that leads nowhere from it.
pub(super) struct Fork(usize, u64);

pub(super) enum Reached {
    End(Reply<Done>),
    /// The interpreter must take over. What it does can be added at this fork, if there is one.
    Unknown(Option<Fork>),
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    weight: usize,
    /// Some functions of the API ask Rhai for their line, and it wants this to answer.
    runtime: GlobalRuntimeState,
}

impl Tree {
    pub fn new() -> Self {
        let nodes = vec![Node { step: Step::Start, forks: SmallVec::new() }];
        Self { nodes, weight: 0, runtime: ENGINE.new_global_runtime_state() }
    }

    /// Makes the calls that a hook would, from an input of this sign, for as long as they are known.
    pub fn follow(&mut self, mut sign: u64, values: &mut Values) -> Reached {
        let mut index = 0;
        loop {
            let forks = &self.nodes[index].forks;
            index = match forks.binary_search_by_key(&sign, |fork| fork.0) {
                Ok(found) => forks[found].1,
                Err(_) => return Reached::Unknown(Some(Fork(index, sign))),
            };
            let answer = match &mut self.nodes[index].step {
                Step::Call { native, args, position } if has_room_for(1) => {
                    call(*native, args, *position, values, &self.runtime)
                }
                Step::End { value, state, work } if has_room_for(*work) => {
                    spend(*work as usize);
                    let state = state.as_ref().map(|state| state.value(values));
                    return Reached::End(Ok(Done { value: value.value(values), state }));
                }
                _ => return Reached::Unknown(None),
            };
            sign = match answer.map(|answer| values.add(answer)) {
                Ok(Some(sign)) => sign,
                Ok(None) => return Reached::Unknown(None),
                Err(error) => return Reached::End(Err(error)),
            };
        }
    }

    pub fn extend(&mut self, fork: Option<Fork>, trail: Trail) {
        let Some(Fork(mut index, mut sign)) = fork else { return };
        self.weight += trail.weight + trail.steps.len();
        if self.weight > HEAVIEST {
            return *self = Self::new();
        }
        for (step, next_sign) in trail.steps {
            let (new, forks) = (self.nodes.len(), &mut self.nodes[index].forks);
            forks.insert(forks.partition_point(|fork| fork.0 < sign), (sign, new));
            self.nodes.push(Node { step, forks: SmallVec::new() });
            (index, sign) = (new, next_sign);
        }
    }
}

/// A method only borrows its receiver, so that is not copied. Other arguments are used up.
#[inline]
fn call(
    native: Native,
    args: &mut [Origin],
    position: Position,
    values: &mut Values,
    runtime: &GlobalRuntimeState,
) -> Reply<Dynamic> {
    let borrows = native.is_method_call() && matches!(args[0], Origin::Fixed(_) | Origin::Place(_));
    let (receiver, rest) = args.split_at_mut(borrows.into());
    let mut copies: SmallVec<[Dynamic; 4]> = SmallVec::new();
    rest.iter().for_each(|arg| copies.push(arg.value(values)));
    let mut args: SmallVec<[&mut Dynamic; 5]> = SmallVec::new();
    match receiver {
        [Origin::Fixed(value)] => args.push(value),
        [Origin::Place(place)] => args.push(&mut values.0[*place]),
        _ => {}
    }
    copies.iter_mut().for_each(|copy| args.push(copy));
    let context = native.has_context().then(|| (&*ENGINE, "", None, runtime, position).into());
    native.call(context, &mut args).map_err(|mut error| {
        error.set_position(position);
        error
    })
}
