//! The pages that the binary carries, and looking a word up in them.

mod catalogue;
mod search;

use henka_game::Refusal;

pub use search::look_up;

/// A page of the manual.
#[derive(Debug, Clone)]
pub struct Page {
    /// What `henka manual` calls it.
    pub name: String,
    /// Its path within the manual's folder.
    pub file: String,
    /// What it holds, if it is one of the main pages.
    pub about: Option<&'static str>,
    /// Its text.
    pub text: String,
}

impl Page {
    fn markdown(name: &str, about: &'static str, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            file: format!("{name}.md"),
            about: Some(about),
            text: text.into(),
        }
    }
}

/// Every page, in the order in which to read them.
pub fn pages() -> Result<Vec<Page>, Refusal> {
    let mut pages = vec![
        Page::markdown("reference", "every hook and function", henka_script::reference()),
        Page {
            name: "definitions".to_owned(),
            file: "henka.d.rhai".to_owned(),
            about: Some("the same as a Rhai definition file, for editors"),
            text: henka_script::definitions(),
        },
    ];
    pages.extend(catalogue::pages()?);
    Ok(pages)
}
