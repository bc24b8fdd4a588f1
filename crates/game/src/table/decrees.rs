//! Changing the rule stack in mid-game.

use std::sync::Arc;

use henka_board::PointSet;
use henka_stones::Position;
use henka_text::{clipped, counted, unknown};

use super::Table;
use crate::refusal::Flow;
use crate::stack::{Decree, Layer, RuleId, Since, Stack};
use crate::{Call, Event, Hook, MAX_ACTIONS, Refusal, Source, Value, parse_settings};

fn about(kind: &'static str, template: &str, layer: &Layer) -> Event {
    let about = layer.rule.about();
    let event = Event::new(kind, template.to_owned()).with("rule", about.name.as_str());
    event.with("title", about.title.as_str()).with("summary", about.summary.as_str())
}

/// The rules that were asked for by name, as opposed to those that they build on.
fn heads(stack: &Stack) -> impl Iterator<Item = &Layer> {
    stack.layers.iter().filter(|layer| layer.id == layer.family)
}

impl Table {
    /// Whether the game now has something that a rule could need.
    pub fn provides(&self, need: &str) -> bool {
        self.stack.provides(need)
    }

    pub(super) fn enact(&mut self, text: &str, lenient: bool) -> Flow {
        self.flush()?;
        // Whatever the new rule sets off comes after the steps that are waiting already.
        let (snapshot, work) = (self.snapshot(), self.work.clone());
        let enacted = self.enact_strictly(text);
        if !lenient {
            return enacted;
        }
        // A rule that breaks down before anybody can act must not take the action with it.
        let tried = enacted.and_then(|()| self.flush()).and_then(|()| self.probe(Self::settle));
        let Err(halt) = tried else { return Ok(()) };
        self.restore(snapshot);
        self.work = work;
        // A replay has no files to look for, and must word a missing one in the same way.
        let name = split(text).map(|(name, _)| name);
        let why = match name.is_ok_and(|name| self.loader.used.iter().all(|it| it.name != name)) {
            true => "there is no such rule".to_owned(),
            false => self.explain(halt).message,
        };
        let event = Event::new("decree-skipped", "The decree `{decree}` is skipped: {why}");
        self.proclaim(|| event.with("decree", text).with("why", why.as_str()));
        Ok(())
    }

    fn enact_strictly(&mut self, text: &str) -> Flow {
        let (name, settings) = split(text)?;
        let (lasting, mut settings): (Vec<_>, Vec<_>) =
            parse_settings(&settings)?.into_iter().partition(|(key, _)| key == "for");
        settings.sort_by(|a, b| a.0.cmp(&b.0));
        let lasts = lasting.last().map(|(_, moves)| parse_duration(moves)).transpose()?;
        let since = self.state.lanes.iter().map(|lane| Since {
            moves: lane.turn.moves,
            turns: lane.turn.turns,
            prisoners: lane.prisoners,
        });
        let expires = lasts.map(|moves| self.state.moves + moves);
        let decree = Decree { settings: settings.clone(), expires, since: since.collect() };
        let stack = self.stack.with(&mut self.loader, &name, decree)?;
        if let Some(layer) = heads(&stack).last() {
            let term =
                lasts.map_or(String::new(), |it| format!(" for {}", counted(it as usize, "move")));
            let options = settings.iter().map(|(key, value)| format!("{key}={value}"));
            let options = options.collect::<Vec<_>>().join(" ");
            let with = if options.is_empty() { "" } else { " ({options})" };
            let template = format!("Decreed{term}: {{title}}{with}. {{summary}}");
            let event = about("decreed", &template, layer).with("options", options.as_str());
            self.proclaim(|| {
                event.with("for", lasts.map_or(Value::Nothing, |it| Value::Whole(it.into())))
            });
        }
        self.change_stack(stack)
    }

    pub(super) fn strike_down(&mut self, text: &str) -> Flow {
        let words = henka_text::words(text).map_err(Refusal::bad_input)?;
        let name = words.join(" ");
        let is_named =
            |layer: &&Layer| layer.name == name || layer.short_name().eq_ignore_ascii_case(&name);
        let decreed = || heads(&self.stack).filter(|layer| layer.decree.is_some());
        let families: Vec<RuleId> = decreed().filter(is_named).map(|layer| layer.id).collect();
        if !families.is_empty() {
            return self.withdraw_rules(&families, "repealed", "Repealed: {title}");
        }
        let refusal = if heads(&self.stack).any(|layer| is_named(&layer)) {
            Refusal::forbidden(format!("`{}` is a rule of this game, not a decree", clipped(&name)))
        } else {
            Refusal::bad_input(unknown("decree", &name, decreed().map(Layer::short_name)))
        };
        Err(refusal.into())
    }

    /// Takes out the rules whose moves have run out, and those that have retired.
    #[inline]
    pub(super) fn drop_spent_rules(&mut self) -> Flow {
        let now = self.state.moves;
        if self.work.retiring.is_empty() && self.stack.next_expiry.is_none_or(|at| at > now) {
            return Ok(());
        }
        let mut spent = std::mem::take(&mut self.work.retiring);
        let has_expired = |layer: &&Layer| {
            layer.decree.as_ref().is_some_and(|decree| decree.expires.is_some_and(|at| at <= now))
        };
        spent.extend(self.stack.layers.iter().filter(has_expired).map(|layer| layer.family));
        self.withdraw_rules(&spent, "expired", "No longer in force: {title}")
    }

    fn withdraw_rules(&mut self, families: &[RuleId], kind: &'static str, template: &str) -> Flow {
        self.flush()?;
        let stack = self.stack.clone();
        for layer in heads(&stack).filter(|layer| families.contains(&layer.id)) {
            self.proclaim(|| about(kind, template, layer));
        }
        self.change_stack(stack.without(families)?)
    }

    fn change_stack(&mut self, stack: Stack) -> Flow {
        let (old, new) = (self.stack.clone(), Arc::new(stack));
        let was = |layer: &Layer| old.index_of(layer.id);
        for layer in heads(&new) {
            match (was(layer).map(|index| old.layers[index].in_force), layer.in_force) {
                (Some(true), false) => {
                    self.proclaim(|| about("suspended", "Suspended: {title}", layer))
                }
                (Some(false), true) => {
                    self.proclaim(|| {
                        about("restored", "In force again: {title}. {summary}", layer)
                    });
                }
                _ => {}
            }
        }
        for lane in &mut self.state.lanes {
            let memory = |layer| was(layer).and_then(|index| lane.memories[index].clone());
            lane.memories = new.layers.iter().map(memory).collect();
            lane.asks.retain(|ask| new.index_of(ask.rule).is_some());
            lane.marks.retain(|(_, mark)| new.index_of(mark.rule).is_some());
            lane.komi += new.mechanics.komi - old.mechanics.komi;
            lane.turn.forget_passes();
        }
        if let Some(beliefs) = self.state.beliefs.as_mut().map(Arc::make_mut) {
            let stones = beliefs.viewers.iter_mut().flatten().flat_map(|it| it.stones.values_mut());
            stones.for_each(|(_, mark)| drop(mark.take_if(|it| new.index_of(it.rule).is_none())));
        }
        let stones: Vec<PointSet> = self.positions.iter().map(Position::occupied).collect();
        self.adopt(new.clone());
        (self.context.layer, self.work.playable) = (0, None);
        for (index, _) in new.layers.iter().enumerate().filter(|(_, layer)| was(layer).is_none()) {
            self.call_per_board(index, Hook::Start)?;
        }
        for (board, stones) in stones.iter().enumerate() {
            self.on_board(board, |table| {
                table.sweep();
                table.start_ko_afresh();
                table.brief_newcomers(&old).map(|()| table.return_stale_choices(&old, stones))
            })?;
        }
        Ok(())
    }

    /// Gives sealed choices back if the change could have made one impossible. That is judged
    /// without looking at them, or it would tell of them.
    fn return_stale_choices(&mut self, old: &Stack, stones: &PointSet) {
        let new = self.stack.clone();
        let holds = |stack: &Stack, id| stack.in_force().any(|layer| layer.id == id);
        let layers = old.in_force().chain(new.in_force());
        let mut changed = layers.filter(|layer| holds(old, layer.id) != holds(&new, layer.id));
        let may_bar = changed.any(|it| it.rule.has(Hook::Permit) || it.rule.has(Hook::Offer))
            || !self.position().occupied().is_subset(stones);
        let stale = self.lane_mut().asks.iter_mut().filter(|ask| may_bar || !holds(&new, ask.rule));
        let returned = stale.filter_map(|ask| ask.sealed.as_mut()).flat_map(std::mem::take);
        if returned.count() > 0 {
            self.proclaim(|| Event::new("unsealed", "The sealed choices are given back"));
        }
    }

    /// A change in mid-turn begins that turn only for the rules that have just come into force.
    /// The others have heard of it once, and so has one that returns to its own open question.
    fn brief_newcomers(&mut self, old: &Stack) -> Flow {
        let stack = self.stack.clone();
        for index in stack.having(Hook::BeforeTurn).iter().map(|index| usize::from(*index)) {
            let id = stack.layers[index].id;
            let has_heard = old.in_force().any(|layer| layer.id == id)
                || self.lane().asks.iter().any(|ask| ask.rule == id);
            if !has_heard && !self.lane().due {
                self.call(index, Call::Plain(Hook::BeforeTurn))?;
            }
        }
        Ok(())
    }
}

/// The name of a decree's rule, and the words that follow it.
fn split(text: &str) -> Result<(String, Vec<String>), Refusal> {
    let mut words = henka_text::words(text).map_err(Refusal::bad_input)?.into_iter();
    let usage = || Refusal::bad_input("a decree is written RULE [for=MOVES] [KEY=VALUE …]");
    let name = words.next().ok_or_else(usage)?;
    Ok((if Source::is_path(&name) { name } else { name.to_lowercase() }, words.collect()))
}

fn parse_duration(text: &str) -> Result<u32, Refusal> {
    text.parse().ok().filter(|moves| (1..=MAX_ACTIONS as u32).contains(moves)).ok_or_else(|| {
        let text = clipped(text);
        Refusal::bad_input(format!("`for` must be 1 to {MAX_ACTIONS} moves, not `{text}`"))
    })
}
