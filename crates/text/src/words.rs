//! The words of a command line. Double quotes allow spaces, and a backslash is only a backslash.

/// A quote that is never closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OpenQuote;

impl std::fmt::Display for OpenQuote {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a double quote is never closed")
    }
}

impl std::error::Error for OpenQuote {}

/// Splits a line at spaces outside double quotes. Inside them, `""` stands for one quote.
pub fn words(line: &str) -> Result<Vec<String>, OpenQuote> {
    let (mut words, mut word, mut inside) = (Vec::new(), None::<String>, false);
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '"' if inside && letters.next_if_eq(&'"').is_some() => {
                word.get_or_insert_default().push('"')
            }
            '"' => {
                inside = !inside;
                word.get_or_insert_default();
            }
            _ if letter.is_whitespace() && !inside => words.extend(word.take()),
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    if inside { Err(OpenQuote) } else { Ok(words) }
}

/// Writes a word so that [`words`] reads it back.
pub fn quoted(word: &str) -> String {
    if word.is_empty() || word.contains(|letter: char| letter.is_whitespace() || letter == '"') {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        word.to_owned()
    }
}

/// The first word of a line, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (first, rest.trim_start())
}

/// ASCII for the wide form of it that an East Asian keyboard types.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(u32::from(character) - 0xFEE0).unwrap_or(character),
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_word_survives_quoting() {
        let originals = [r"C:\my games\é+1.rhai", r#"say "hi""#, "", "plain", r"ends in\"];
        assert_eq!(words(&originals.map(quoted).join(" ")).unwrap(), originals);
    }

    #[test]
    fn quotes_may_cover_part_of_a_word() {
        assert_eq!(words(r#"new  file="a b.dot" "#).unwrap(), ["new", "file=a b.dot"]);
        assert_eq!(words(r#"new "a"#), Err(OpenQuote));
    }
}
