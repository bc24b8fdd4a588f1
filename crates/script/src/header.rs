//! A script's header comment is its manual page.

use henka_game::About;

/// Reads the `//!` lines: a title, then a paragraph that states the rule, then anything else.
/// `name` is the catalogue name or path by which the script was found.
pub fn about(name: &str, script: &str) -> About {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_owned();
    let header = script.lines().map(str::trim).skip_while(|line| line.is_empty());
    let printable = |line: &str| line.replace(char::is_control, " ");
    let lines: Vec<String> = header
        .map_while(|line| line.strip_prefix("//!"))
        .map(|line| printable(line.strip_prefix(' ').unwrap_or(line)))
        .skip_while(String::is_empty)
        .collect();
    let Some((title, rest)) = lines.split_first() else {
        return About { title: stem.clone(), name: stem, ..About::default() };
    };
    let mut paragraphs = rest.split(String::is_empty).filter(|paragraph| !paragraph.is_empty());
    About {
        name: stem,
        title: title.clone(),
        summary: paragraphs.next().map(|lines| lines.join(" ")).unwrap_or_default(),
        details: paragraphs.map(|lines| lines.join("\n")).collect::<Vec<_>>().join("\n\n"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_paragraph_is_the_summary() {
        let page =
            about(r"C:\club\big.rhai", "\n//! Big\n//!\n//! One\n//! two.\n//!\n//! More.\nfn x");
        assert_eq!(
            [page.name, page.title, page.summary, page.details],
            ["big", "Big", "One two.", "More."]
        );
    }
}
