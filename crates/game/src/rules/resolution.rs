//! Deciding each option's value.
//!
//! Strongest first: what a rule fixes, what the players set, what that implies, the last default
//! that any rule gives. A key may name its rule, as `RULE.KEY`, to reach that rule alone.

use std::sync::Arc;

use henka_text::{clipped, unknown};

use super::options::Contents;
use super::options::Setting;
use super::{Layer, Loader};
use crate::{Declaration, OptionKind, OptionSpec, Options, Reason, Refusal, Value};

type Parsed = Result<Arc<Contents>, Refusal>;

pub(super) struct Resolver<'a> {
    pub loader: &'a mut Loader,
    settings: &'a [(String, String)],
    /// For a decree, the options of the game that it joins.
    inherited: Option<Options>,
    files: Vec<((String, String), Parsed)>,
}

/// The last layer to give an option a value in one of its lists, with that value.
fn last_word<'a>(
    layers: &'a [Layer],
    name: &str,
    list: fn(&Declaration) -> &Vec<(String, Value)>,
) -> Option<(&'a Layer, &'a Value)> {
    layers.iter().rev().find_map(|layer| {
        let (_, value) = list(&layer.declaration).iter().rfind(|(key, _)| key == name)?;
        Some((layer, value))
    })
}

fn dropper<'a>(layers: &'a [Layer], name: &str) -> Option<&'a Layer> {
    layers.iter().find(|layer| layer.declaration.dropped.iter().any(|key| key == name))
}

impl<'a> Resolver<'a> {
    pub fn new(
        loader: &'a mut Loader,
        settings: &'a [(String, String)],
        inherited: Option<Options>,
    ) -> Self {
        Self { loader, settings, inherited, files: Vec::new() }
    }

    /// The options as each layer sees them, and the first fault. A faulty one keeps its default.
    pub fn resolve(&mut self, layers: &[Layer]) -> (Vec<Options>, Option<Refusal>) {
        let mut fault = self.check_keys(layers).and_then(|()| self.check_values(layers)).err();
        let mut common = self.inherited.clone().unwrap_or_default();
        let mut owns = Vec::new();
        for layer in layers {
            let mut own = Vec::new();
            let specs = layer.declaration.options.iter();
            for spec in specs.filter(|spec| dropper(layers, &spec.name).is_none()) {
                let (value, data) = self.settle(layers, layer, spec).unwrap_or_else(|error| {
                    fault.get_or_insert(error);
                    let is_file = matches!(spec.kind, OptionKind::File(_));
                    (spec.default.clone(), is_file.then(Arc::default))
                });
                own.push(Setting { spec: Arc::new(spec.clone()), value, data });
            }
            own.iter().for_each(|setting| common.put(setting.clone()));
            owns.push(own);
        }
        let with_own = |own: Vec<Setting>| {
            let mut options = common.clone();
            own.into_iter().for_each(|setting| options.put(setting));
            options
        };
        (owns.into_iter().map(with_own).collect(), fault)
    }

    fn settle(
        &mut self,
        layers: &[Layer],
        layer: &Layer,
        spec: &OptionSpec,
    ) -> Result<(Value, Option<Arc<Contents>>), Refusal> {
        let value = self.value(layers, layer, spec)?;
        let OptionKind::File(format) = &spec.kind else { return Ok((value, None)) };
        let key = (format.clone(), value.to_string());
        if key.1.is_empty() {
            return Ok((value, Some(Arc::default())));
        }
        let known = self.files.iter().find(|(known, _)| *known == key).map(|it| it.1.clone());
        let data = known.unwrap_or_else(|| {
            let data = self.loader.data(&key.0, &key.1).map(Arc::new);
            self.files.push((key, data.clone()));
            data
        });
        Ok((value, Some(data?)))
    }

    fn value(&self, layers: &[Layer], layer: &Layer, spec: &OptionSpec) -> Result<Value, Refusal> {
        let name = spec.name.as_str();
        let set = |key: &str| self.settings.iter().rfind(|(known, _)| known == key);
        let given = set(&format!("{}.{name}", layer.short_name())).or_else(|| set(name));
        let implied = last_word(layers, name, |declaration| &declaration.implied);
        let chosen = given.map(|(_, text)| text.clone()).or(implied.map(|it| it.1.to_string()));
        let chosen = chosen.map(|text| spec.parse(&text)).transpose()?;
        if let Some((fixer, fixed)) = last_word(layers, name, |declaration| &declaration.fixed) {
            let fixed = spec.kind.parse(&fixed.to_string()).unwrap_or_else(|| fixed.clone());
            return match chosen {
                Some(other) if other != fixed => Err(Refusal::bad_input(format!(
                    "`{}` works only with {name}={fixed}, not {}",
                    fixer.short_name(),
                    clipped(&other.to_string())
                ))),
                _ => Ok(fixed),
            };
        }
        let kept =
            self.inherited.as_ref().filter(|_| layer.is_base()).and_then(|all| all.text(name));
        let defaults = layers.iter().rev().flat_map(|layer| {
            let Declaration { preferred, options, .. } = &*layer.declaration;
            let preferred = preferred.iter().rev().filter(|it| it.0 == name).map(|it| &it.1);
            preferred.chain(options.iter().filter(|it| it.name == name).map(|it| &it.default))
        });
        let mut defaults = kept.into_iter().chain(defaults.map(Value::to_string));
        let default = || defaults.find_map(|text| spec.kind.parse(&text));
        Ok(chosen.or_else(default).unwrap_or_else(|| spec.default.clone()))
    }

    /// Checks that every key which the players use names an option.
    fn check_keys(&self, layers: &[Layer]) -> Result<(), Refusal> {
        let specs = || layers.iter().flat_map(|layer| &layer.declaration.options);
        let names = || specs().map(|spec| spec.name.as_str());
        for (key, _) in self.settings {
            if let Some(layer) = dropper(layers, key) {
                let rule = layer.short_name();
                return Err(Refusal::bad_input(format!("`{key}` cannot be set under `{rule}`")));
            }
            let (rule, name) =
                key.rsplit_once('.').map_or((None, key.as_str()), |it| (Some(it.0), it.1));
            let reached =
                layers.iter().filter(|layer| rule.is_none_or(|it| it == layer.short_name()));
            if !reached.flat_map(|layer| &layer.declaration.options).any(|spec| spec.name == name) {
                let common = if self.inherited.is_some() { "for" } else { "seed" };
                return Err(Refusal::bad_input(unknown("option", key, names().chain([common]))));
            }
        }
        Ok(())
    }

    /// Checks the values that the rules give to options. A record is spared that, since its game
    /// has been played with them.
    fn check_values(&self, layers: &[Layer]) -> Result<(), Refusal> {
        let specs = || layers.iter().flat_map(|layer| &layer.declaration.options);
        let complaint = |key: &String, value: Option<&Value>| {
            let declared = || specs().filter(|spec| spec.name == *key);
            let Some(spec) = declared().next_back() else {
                // A decree may speak of an option of the game that it joins.
                let names = specs().map(|spec| spec.name.as_str());
                return self.inherited.is_none().then(|| unknown("option", key, names));
            };
            let text = value?.to_string();
            let fits = declared().any(|spec| spec.kind.parse(&text).is_some());
            spec.parse(&text).err().filter(|_| !fits).map(|error| error.message)
        };
        for layer in layers.iter().filter(|_| self.loader.given.is_none()) {
            let Declaration { preferred, implied, fixed, .. } = &*layer.declaration;
            let given = preferred.iter().chain(fixed).map(|(key, value)| (key, Some(value)));
            // An implied value is checked as the players' own are, unless theirs takes its place.
            let mut all = given.chain(implied.iter().map(|(key, _)| (key, None)));
            if let Some(why) = all.find_map(|(key, value)| complaint(key, value)) {
                let message = format!("{}: in `define`: {why}", layer.name);
                return Err(Refusal::new(Reason::ScriptError, message));
            }
        }
        Ok(())
    }
}
