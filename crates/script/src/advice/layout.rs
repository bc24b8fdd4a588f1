//! Files that are not plain scripts: documents, pasted Markdown, a title with no comment sign.

use crate::diagnosis::{Finding, Listing, is_in_word};

const DOCUMENT: &str =
    "this is a word processor's document; save it as plain text, with a name that ends in `.rhai`";
const HEADER: &str = "the title and the description at the top begin each line with `//!`";

/// What is amiss with the file as a whole, if a syntax error at this offset may come of that.
pub(crate) fn explain(listing: &Listing, offset: usize) -> Option<Finding> {
    let found = |offset, message: &str| Some(Finding { offset, message: message.to_owned() });
    let (text, code) = (&*listing.text, listing.code.as_str());
    if ["{\\rtf", "PK\u{3}\u{4}", "<?xml", "%PDF"].iter().any(|sign| text.starts_with(sign)) {
        return found(0, DOCUMENT);
    }
    if let Some((fence, _)) = text.match_indices("```").find(|it| !code[it.0..].starts_with(' ')) {
        return found(fence, "these three backticks are not part of the script; take the line out");
    }
    let mut comments = text.match_indices("/*").filter(|it| code[it.0..].trim().is_empty());
    if let Some((start, _)) = comments.find(|it| !text[it.0..].contains("*/")) {
        let line = text[..start].rsplit('\n').next().unwrap_or_default();
        if !line.contains("//") {
            return found(start, "this comment is never closed with `*/`");
        }
    }
    let start = code.len() - code.trim_start().len();
    let first = code[start..].lines().next().unwrap_or_default();
    let is_prose = !first.contains(['(', '{', '=', ';']) && first.contains(is_in_word);
    let is_code = ["fn", "const", "let", "import"].contains(&henka_text::first_word(first).0);
    let is_near = offset <= code.len() - code[start + first.len()..].trim_start().len();
    (is_prose && !is_code && is_near).then(|| found(start, HEADER))?
}
