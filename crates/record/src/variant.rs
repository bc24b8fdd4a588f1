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

    /// What the first of a file's markers says, of those that are known. The rest get a warning.
    pub fn marked(
        markers: &[Marker],
        base: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Self, String> {
        let mut followed = None;
        for marker in markers {
            match marked_rule(marker) {
                Some((rule, _)) if rule == base => {}
                Some(known) if followed.is_none() => followed = Some(known),
                _ => warnings.push(format!(
                    "line {}: `{marker}` marks a variant, but the game is replayed without its \
                     rules; `--variant NAME` names the rules to use",
                    marker.line
                )),
            }
        }
        let (rules, settings) = followed.unwrap_or((base, Vec::new()));
        let options = parse_settings(&settings).map_err(|refusal| refusal.message)?;
        Ok(Self { rules: rules.to_owned(), options, seed: 0 })
    }
}
