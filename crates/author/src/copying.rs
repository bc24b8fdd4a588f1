//! A copy of a script, a deck or a programme, with the scenarios that hold for the copy too.

use std::sync::Arc;

use henka_catalogue::Catalogue;
use henka_check::{run_scenarios, sample_scenario, setup_for};
use henka_game::{Game, Library, Refusal, Source};
use henka_text::{first_word, quoted};

use crate::Draft;

pub(crate) struct Original {
    source: Source,
    scenarios: String,
}

impl Original {
    /// Of `a+b`, the original is a script that builds on both.
    pub fn find(name: &str, catalogue: &Arc<Catalogue>) -> Result<Self, Refusal> {
        match catalogue.find_any(name) {
            Ok(source) => {
                Ok(Self { scenarios: catalogue.scenarios_of(&source).unwrap_or_default(), source })
            }
            Err(_) if name.contains('+') => Self::of_several(name, catalogue),
            Err(refusal) => Err(refusal),
        }
    }

    fn of_several(variant: &str, catalogue: &Arc<Catalogue>) -> Result<Self, Refusal> {
        Game::new(catalogue.clone(), henka_record::setup(variant, &[])?)?;
        let names = variant.split('+').map(str::trim).filter(|name| *name != catalogue.base());
        let whole = |name: &str| match Source::is_path(name) {
            true => std::path::absolute(name).unwrap_or(name.into()).to_string_lossy().into(),
            false => name.to_lowercase(),
        };
        let lines = names.map(|name| format!("    rule.builds_on({:?});\n", whole(name)));
        let (lines, sentence) = (lines.collect::<String>(), variant.replace('+', " with "));
        let text =
            format!("//! Title\n//!\n//! This is {sentence}.\n\nfn define(rule) {{\n{lines}}}\n");
        let source =
            Source { format: Source::RULE.into(), name: variant.into(), text: text.into() };
        Ok(Self { source, scenarios: String::new() })
    }

    pub fn format(&self) -> &str {
        &self.source.format
    }

    /// Its text, with a title that tells it from the original in a list.
    pub fn retitled(&self, title: &str) -> String {
        match self.source.text.split_once('\n') {
            Some((first, rest)) if first.starts_with("//!") => format!("//! {title}\n{rest}"),
            _ => self.source.text.to_string(),
        }
    }

    /// Those of its scenarios that the copy passes. Others need a file that stayed behind. If none
    /// is left, a few random moves stand in.
    pub fn scenarios_for(&self, draft: &Draft, catalogue: &Arc<Catalogue>) -> String {
        let library: Arc<dyn Library> = catalogue.clone();
        let passes = |text: &&String| {
            run_scenarios(text, &draft.scenarios, &library).iter().all(Result::is_ok)
        };
        let mut all = vec![String::new()];
        for line in self.scenarios.lines() {
            all.extend((first_word(line).0 == "scenario").then(String::new));
            all.last_mut().into_iter().for_each(|last| *last += &self.renamed(line, draft));
        }
        let kept: String = all.iter().filter(passes).map(String::as_str).collect();
        if kept.contains(&draft.file_name()) {
            return kept.trim_end().to_owned() + "\n";
        }
        let setup = setup_for(&draft.file.to_string_lossy(), &["seed=1".to_owned()], catalogue);
        let sample = setup.and_then(|setup| sample_scenario(&library, &setup, &draft.scenarios));
        sample.unwrap_or_else(|_| {
            format!("scenario The game can be made\nnew {}\n", quoted(&draft.file_name()))
        })
    }

    /// A line of a scenario, with the copy wherever it names the original as a rule.
    fn renamed(&self, line: &str, draft: &Draft) -> String {
        let (old, file) = (henka_script::about(&self.source.name, "").name, draft.file_name());
        let new = henka_script::about(&file, "").name;
        let mut words: Vec<String> = line.split(' ').map(str::to_owned).collect();
        let is_old = |name: &str| name.strip_suffix(".rhai").unwrap_or(name) == old;
        for index in 1..words.len() {
            if matches!(words[index - 1].as_str(), "new" | "decree")
                && !line.starts_with("scenario")
            {
                let rules = words[index].split('+').map(|it| if is_old(it) { &file } else { it });
                let variant = rules.collect::<Vec<_>>().join("+");
                if variant != words[index] {
                    words[index] = quoted(&variant);
                }
            } else if words[index] == old
                && (line.starts_with("expect rules") || line.contains(" repeal "))
            {
                words[index] = quoted(&new);
            }
        }
        words.join(" ").replace(&format!("`{old}`"), &format!("`{new}`")) + "\n"
    }
}
