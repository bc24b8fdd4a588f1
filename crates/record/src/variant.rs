//! The rules by which another program's game is replayed.

use henka_catalogue::marked_rule;
use henka_game::parse_settings;
use henka_sgf::Marker;

/// The rules, and the options that take the place of the file's.
pub(crate) struct Variant {
    pub rules: String,
    pub options: Vec<(String, String)>,
    pub seed: i64,
}

impl Variant {
    /// What a user has named, in the words that follow `new`.
    pub fn named(text: &str) -> Result<Self, String> {
        let words = henka_text::words(text).map_err(|error| error.to_string())?;
        let (rules, settings) = words.split_first().ok_or("the variant has no name")?;
        // A file must replay in the same way every time. Of two seeds, the last holds.
        let settings = [&["seed=0".to_owned()], settings].concat();
        let setup = crate::setup(rules, &settings).map_err(|refusal| refusal.message)?;
        Ok(Self { rules: setup.variant, options: setup.options, seed: setup.seed })
    }

    /// What a file's markers say. One that is not known gets a warning.
    pub fn marked(
        markers: &[Marker],
        base: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Self, String> {
        let (mut rules, mut settings) = (Vec::new(), Vec::new());
        for marker in markers {
            match marked_rule(marker) {
                Some((rule, options)) => {
                    rules.extend((rule != base && !rules.contains(&rule)).then_some(rule));
                    settings.extend(options);
                }
                None => warnings.push(format!(
                    "line {}: `{marker}` marks a variant whose rules are not applied here, so the \
                     game is shown as plain go; `--variant NAME` names the rules",
                    marker.line
                )),
            }
        }
        let rules = if rules.is_empty() { base.to_owned() } else { rules.join("+") };
        let options = parse_settings(&settings).map_err(|refusal| refusal.message)?;
        Ok(Self { rules, options, seed: 0 })
    }
}
