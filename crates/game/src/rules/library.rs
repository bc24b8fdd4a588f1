//! The only way by which a game loads anything.

use std::sync::Arc;

use henka_scene::Image;

use super::options::Contents;
use crate::{Refusal, Rule, Value};

/// The text of a script or an input file, under the name by which a game asked for it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source {
    /// [`Source::RULE`], or the format of an input file.
    pub format: String,
    /// A catalogue name or a path.
    pub name: String,
    /// Its contents.
    pub text: Arc<str>,
}

impl Source {
    /// The format of a rule's script.
    pub const RULE: &str = "rule";
    /// The format of a picture, whose text is that of an [`Image`].
    pub const PICTURE: &str = "picture";

    /// Whether a rule's name is the path of a file.
    pub fn is_path(name: &str) -> bool {
        name.to_ascii_lowercase().ends_with(".rhai")
    }
}

/// Finds sources and makes sense of them.
pub trait Library: Send + Sync {
    /// The rule that lies under every variant, and declares the common options.
    fn base(&self) -> &str;

    /// The source of this name. A game that is being replayed never asks.
    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal>;

    /// The rule that a script states.
    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal>;

    /// The data in an input file.
    fn parse(&self, source: &Source) -> Result<Value, Refusal>;

    /// Refuses a source that is not fit to join a game under way. A replay never asks.
    fn admit(&self, _: &Source) -> Result<(), Refusal> {
        Ok(())
    }
}

/// A library in which some sources come before any others of their names.
pub fn overlaid(library: &Arc<dyn Library>, first: Vec<Source>) -> Arc<dyn Library> {
    Arc::new(Overlay { first, rest: library.clone() })
}

struct Overlay {
    first: Vec<Source>,
    rest: Arc<dyn Library>,
}

impl Library for Overlay {
    fn base(&self) -> &str {
        self.rest.base()
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        let found = self.first.iter().find(|it| it.format == format && it.name == name);
        found.cloned().map_or_else(|| self.rest.find(format, name), Ok)
    }

    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        self.rest.compile(source)
    }

    fn parse(&self, source: &Source) -> Result<Value, Refusal> {
        self.rest.parse(source)
    }

    fn admit(&self, source: &Source) -> Result<(), Refusal> {
        self.rest.admit(source)
    }
}

/// A library, with a note of all that one action took from it.
#[derive(Clone)]
pub(crate) struct Loader {
    pub library: Arc<dyn Library>,
    /// While an action is replayed, the sources that it used the first time, and the only ones.
    pub given: Option<Vec<Source>>,
    pub used: Vec<Source>,
    /// Whether the game is under way, so that the library must admit whatever joins it.
    pub has_begun: bool,
}

impl Loader {
    pub fn new(library: Arc<dyn Library>, given: Option<Vec<Source>>) -> Self {
        Self { library, given, used: Vec::new(), has_begun: false }
    }

    fn find(&mut self, format: &str, name: &str) -> Result<Source, Refusal> {
        let wanted = |source: &&Source| source.format == format && source.name == name;
        if let Some(source) = self.used.iter().find(wanted) {
            return Ok(source.clone());
        }
        let source = match &self.given {
            None => self.library.find(format, name)?,
            Some(given) => given.iter().rev().find(wanted).cloned().ok_or_else(|| {
                let name = henka_text::clipped(name);
                Refusal::bad_input(format!("the record does not hold the text of `{name}`"))
            })?,
        };
        // One that is turned away goes into no record, and to a replay it is simply missing.
        if self.has_begun && self.given.is_none() {
            self.library.admit(&source)?;
        }
        self.used.push(source.clone());
        Ok(source)
    }

    pub fn rule(&mut self, name: &str) -> Result<Arc<dyn Rule>, Refusal> {
        let source = self.find(Source::RULE, name)?;
        self.library.compile(&source)
    }

    pub fn data(&mut self, format: &str, name: &str) -> Result<Contents, Refusal> {
        let source = self.find(format, name)?;
        let value = self.library.parse(&source)?;
        let image = (format == Source::PICTURE).then(|| Image::from_text(&source.text));
        Ok(Contents { value, image: image.transpose().map_err(Refusal::bad_input)? })
    }

    /// The names in `a+b+c`. A path may itself hold a `+`, so a file that exists comes first.
    pub fn split(&mut self, variant: &str) -> Result<Vec<String>, Refusal> {
        let (mut names, parts) = (Vec::new(), variant.split('+').collect::<Vec<_>>());
        let mut rest = parts.as_slice();
        while let Some(first) = rest.first() {
            let end = rest.iter().position(|part| Source::is_path(part));
            let path = end.map(|end| (rest[..=end].join("+"), end + 1));
            let word = (first.trim().to_lowercase(), 1);
            let mut exists = |name: &str| self.find(Source::RULE, name).is_ok();
            let (name, taken) = match path {
                Some(path) if exists(&path.0) || !exists(&word.0) => path,
                _ => word,
            };
            if name.is_empty() {
                return Err(Refusal::bad_input("a rule's name is missing: write them as `a+b`"));
            }
            names.push(name);
            rest = &rest[taken..];
        }
        Ok(names)
    }
}
