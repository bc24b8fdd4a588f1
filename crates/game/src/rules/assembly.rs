//! Loading rules and hearing their declarations.
//!
//! A declaration may depend on the options, and the options depend on every declaration, so the
//! rules are asked in rounds until no answer changes. Only faults of the last round count.

use henka_stones::Colours;

use super::resolution::Resolver;
use super::stack::MAX_RULES;
use super::{Layer, Loader, Stack, conflict};
use crate::state::RuleId;
use crate::{Declaration, Known, Options, Reason, Refusal, Source};

const MAX_ROUNDS: usize = 8;

pub(super) struct Assembly<'a> {
    resolver: Resolver<'a>,
    /// The stack that a decree joins.
    under: Option<&'a Stack>,
    layers: Vec<Layer>,
    /// Each rule with one that it builds on.
    supports: Vec<(String, String)>,
    pub next_id: u32,
}

pub(super) fn too_many_rules() -> Refusal {
    Refusal::bad_input(format!("a game can have at most {MAX_RULES} rules at once"))
}

impl<'a> Assembly<'a> {
    pub fn new(
        loader: &'a mut Loader,
        settings: &'a [(String, String)],
        under: Option<&'a Stack>,
    ) -> Self {
        Self {
            resolver: Resolver::new(loader, settings, under.map(Stack::options)),
            under,
            layers: Vec::new(),
            supports: Vec::new(),
            next_id: under.map_or(0, |stack| stack.next_id),
        }
    }

    pub fn assemble(&mut self, names: &[String]) -> Result<Vec<Layer>, Refusal> {
        let base = self.resolver.loader.library.base().to_owned();
        for name in names {
            match self.position(name) {
                None => self.load(name, self.layers.len(), None)?,
                Some(_) if *name == base => {}
                Some(_) => return Err(Refusal::conflict(format!("`{name}` is named twice"))),
            }
        }
        let mut faults = self.hear_until_settled()?;
        if self.under.is_none() {
            match self.layers.iter().position(Layer::is_base) {
                Some(index) => self.layers[..=index].rotate_right(1),
                None => self.load(&base, 0, None)?,
            }
            faults = self.hear_until_settled()?;
            conflict::check_claims(&self.layers, &self.supports)?;
        }
        let (options, option_fault) = self.resolver.resolve(&self.layers);
        let broken = faults.iter().find(|fault| fault.reason == Reason::ScriptError).cloned();
        if let Some(fault) = broken.or(option_fault).or(faults.into_iter().next()) {
            return Err(fault);
        }
        self.layers.iter_mut().zip(options).for_each(|(layer, options)| layer.options = options);
        Ok(std::mem::take(&mut self.layers))
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    fn load(&mut self, name: &str, index: usize, family: Option<RuleId>) -> Result<(), Refusal> {
        if self.layers.len() + self.under.map_or(0, |stack| stack.layers.len()) == MAX_RULES {
            return Err(too_many_rules());
        }
        let id = RuleId(self.next_id);
        self.next_id += 1;
        let layer = Layer {
            id,
            family: family.unwrap_or(id),
            name: name.to_owned(),
            rule: self.resolver.loader.rule(name)?,
            declaration: Default::default(),
            options: Options::default(),
            decree: None,
            in_force: true,
        };
        self.layers.insert(index, layer);
        Ok(())
    }

    fn hear_until_settled(&mut self) -> Result<Vec<Refusal>, Refusal> {
        let mut rounds = 0;
        while rounds < MAX_ROUNDS {
            let (changed, faults) = self.hear_each();
            if self.load_supports()? {
                continue;
            }
            if !changed {
                return Ok(faults);
            }
            rounds += 1;
        }
        let message = "the rules never settle: each `define` keeps undoing what an option says";
        Err(Refusal::new(Reason::ScriptError, message))
    }

    fn hear_each(&mut self) -> (bool, Vec<Refusal>) {
        let (mut changed, mut faults) = (false, Vec::new());
        for index in 0..self.layers.len() {
            let options = self.resolver.resolve(&self.layers).0.swap_remove(index);
            let known = Known { options, colours: self.colours() };
            let mut declaration = Declaration::default();
            faults.extend(self.layers[index].rule.define(&known, &mut declaration).err());
            changed |= declaration != *self.layers[index].declaration;
            self.layers[index].declaration = declaration.into();
        }
        (changed, faults)
    }

    fn colours(&self) -> Colours {
        self.under
            .map_or_else(|| super::roster::colours(&self.layers), |stack| stack.roster.colours)
    }

    /// Puts one rule that another builds on beneath it, and says whether there was any to put.
    fn load_supports(&mut self) -> Result<bool, Refusal> {
        let wanted = self.layers.iter().enumerate().find_map(|(index, layer)| {
            let supports = layer.declaration.builds_on.iter();
            let mut pairs = supports.map(|name| (layer.name.clone(), beside(&layer.name, name)));
            pairs.find(|pair| !self.supports.contains(pair)).map(|pair| (index, pair))
        });
        let Some((index, (name, support))) = wanted else { return Ok(false) };
        if conflict::rests_on(&self.supports, &support, &name) {
            let message = format!("`{name}` and `{support}` build on each other in a circle");
            return Err(Refusal::new(Reason::ScriptError, message));
        }
        match self.position(&support) {
            Some(later) if later > index => self.layers[index..=later].rotate_right(1),
            Some(_) => {}
            None => {
                self.load(&support, index, Some(self.layers[index].family)).map_err(|fault| {
                    Refusal::new(
                        Reason::ScriptError,
                        format!("`{name}` builds on `{support}`: {fault}"),
                    )
                })?
            }
        }
        self.supports.push((name, support));
        Ok(true)
    }
}

/// A script names another file from its own folder.
fn beside(script: &str, name: &str) -> String {
    let is_absolute = name.starts_with(['/', '\\']) || name.contains(':');
    match script.rfind(['/', '\\']) {
        Some(end) if Source::is_path(name) && !is_absolute => {
            format!("{}{}", &script[..=end], name.trim_start_matches("./"))
        }
        _ => name.to_owned(),
    }
}
