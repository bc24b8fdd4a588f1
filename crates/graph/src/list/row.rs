//! One line of an edge list, cut into its fields.

use henka_board::MAX_NAME;

use crate::Fault;

/// Longer signs come before those that they contain.
const LINKS: [&str; 10] = ["<->", "-->", "---", "--", "->", " - ", "–", "—", "→", "↔"];
/// Strongest first, after the tab.
const SEPARATORS: [&str; 3] = [";", ",", "|"];
const QUOTES: [(char, char); 4] = [('"', '"'), ('“', '”'), ('\'', '\''), ('(', ')')];
const COMMENTS: [&str; 3] = ["#", "//", "%"];

/// How the fields of a row were set apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// By edge signs, so each is joined to the next.
    Path,
    /// By tabs, semicolons or commas.
    Columns,
    /// By spaces, or not at all.
    Words,
}

#[derive(Debug)]
pub struct Row {
    pub line: usize,
    pub form: Form,
    pub fields: Vec<String>,
    /// Whether the line has no quotes, so that its spaces may yet be part of one name.
    pub bare: bool,
}

/// Some text, and a copy of the same length in which all that is quoted is blotted out.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a str,
    mask: &'a str,
}

/// The separator that is on the most lines.
pub fn usual_separator(text: &str) -> &'static str {
    let lines_without = |sign: &&str| text.lines().filter(|line| !line.contains(sign)).count();
    SEPARATORS.into_iter().min_by_key(lines_without).unwrap_or_default()
}

/// The rows of a line: none if it is blank, and several if it holds several edges.
pub fn rows(text: &str, line: usize, usual: &str) -> Result<Vec<Row>, Fault> {
    let text = unwrapped(text);
    let mask = mask(text)?;
    let whole = Piece { text: &text[..mask.len()], mask: &mask };
    let bare = whole.text == whole.mask;
    let row = |form, pieces: Vec<Piece>| {
        let mut fields: Vec<String> = pieces.into_iter().map(Piece::unquoted).collect();
        fields.truncate(fields.iter().rposition(|field| !field.is_empty())? + 1);
        Some(Row { line, form, fields, bare })
    };
    // A separator that only ends the line separates nothing.
    let whole = whole.trim_end(|letter| letter.is_whitespace() || ",;".contains(letter));
    let Some(paths) = paths(whole).or_else(|| neighbours(whole, usual)) else {
        let (form, fields) = fields(whole, usual);
        return Ok(row(form, fields).into_iter().collect());
    };
    if paths.iter().flatten().any(|name| name.is_blank()) {
        return Err(Fault::Expected { expected: "a name at each end", found: "none".into() });
    }
    Ok(paths.into_iter().filter_map(|path| row(Form::Path, path)).collect())
}

/// The names on a line that has no edge signs, and in which `(0, 1)` is always one name.
pub fn names(text: &str, usual: &str) -> Result<Vec<String>, Fault> {
    let mask = mask(text)?;
    let (_, fields) = fields(Piece { text: &text[..mask.len()], mask: &mask }, usual);
    Ok(fields.into_iter().map(Piece::unquoted).filter(|name| !name.is_empty()).collect())
}

/// The paths of a line such as `a -- b -- c; d - e, 3`, or of `a-b, b-c, c-d`.
fn paths(line: Piece) -> Option<Vec<Vec<Piece>>> {
    let parts = line.split(&[";", ",", ": "]);
    let hyphenated = parts.len() > 2 && parts.iter().all(|part| !is_number(part.text.trim()));
    let links = if hyphenated && !line.has(&LINKS) { &["-"][..] } else { &LINKS };
    let is_weight = |part: &Piece| part.is_blank() || is_number(part.text.trim());
    let only_paths = parts[0].has(links) && parts.iter().all(|p| p.has(links) || is_weight(p));
    only_paths.then(|| parts.iter().filter(|p| p.has(links)).map(|p| p.split(links)).collect())
}

/// The edges of a line such as `a: b c d`.
fn neighbours<'a>(line: Piece<'a>, usual: &str) -> Option<Vec<Vec<Piece<'a>>>> {
    let colon = line.mask.find(": ").or_else(|| line.mask.strip_suffix(':').map(str::len))?;
    let (point, rest) = (line.slice(0, colon), line.slice(colon + 1, line.mask.len()));
    let edges = fields(rest, usual).1.into_iter().map(|next| vec![point, next]);
    // A row may repeat the point only if that is short, or a long line would be quadratic.
    let is_name = point.text.len() <= 8 * MAX_NAME && fields(point, usual).1.len() == 1;
    (is_name && !rest.has(&[": "])).then(|| [vec![point]].into_iter().chain(edges).collect())
}

/// Cuts a line at its tabs, or the file's usual separator, or the strongest that it has.
fn fields<'a>(line: Piece<'a>, usual: &str) -> (Form, Vec<Piece<'a>>) {
    let words = line.words();
    if line.mask.trim_start().contains('\t') && !line.has(&[",\t", ";\t"]) {
        return (Form::Columns, line.split(&["\t"]));
    }
    let decimal_comma = matches!(words[..], [a, b, weight]
        if is_number(weight.text) && !a.has(&SEPARATORS) && !b.has(&SEPARATORS));
    match [usual].into_iter().chain(SEPARATORS).find(|separator| line.has(&[separator])) {
        Some(separator) if !decimal_comma => (Form::Columns, line.split(&[separator])),
        _ => (Form::Words, words),
    }
}

/// Whether a field is a number, with either decimal mark.
pub fn is_number(field: &str) -> bool {
    field.contains(|letter: char| letter.is_ascii_digit())
        && field.replacen(',', ".", 1).parse::<f64>().is_ok()
}

/// The line without the brackets of `(a, b)`.
fn unwrapped(text: &str) -> &str {
    let inner =
        text.trim().trim_end_matches(',').strip_prefix('(').and_then(|t| t.strip_suffix(')'));
    inner.filter(|inner| !inner.contains(')')).unwrap_or(text)
}

/// The line up to any comment or attributes, with `_` for each byte that is quoted.
fn mask(text: &str) -> Result<String, Fault> {
    let mut mask = String::new();
    // Remembered, so that a line of opening quotes is not searched once for each.
    let mut closable = [true; QUOTES.len()];
    while let Some(letter) = text[mask.len()..].chars().next() {
        let rest = &text[mask.len()..];
        let after_space = mask.is_empty() || mask.ends_with(char::is_whitespace);
        if after_space && COMMENTS.iter().any(|sign| rest.starts_with(sign)) {
            break;
        }
        let is_dictionary = ["{}", "{'", "{\""].iter().any(|start| rest.starts_with(start));
        if after_space && rest.starts_with(['{', '['])
            || is_dictionary && mask.ends_with([',', ';', '|'])
        {
            let whole = !mask.trim().is_empty() && rest.contains(['}', ']']);
            return if whole { Ok(mask) } else { Err(Fault::UnknownFormat) };
        }
        let starts_a_name = after_space || mask.ends_with([',', ';', '|', '-', '>']);
        let mut length = None;
        if let Some(kind) = QUOTES.iter().position(|(open, _)| starts_a_name && *open == letter) {
            length = closable[kind].then(|| quoted_length(rest, QUOTES[kind])).flatten();
            closable[kind] = length.is_some();
            if length.is_none() && letter == '"' {
                return Err(Fault::Unclosed("quote"));
            }
        }
        match length {
            Some(length) => mask += &"_".repeat(length),
            None => mask.push(letter),
        }
    }
    Ok(mask)
}

/// How long the quotation is that starts a text. It is closed only at the end of a word.
fn quoted_length(text: &str, (open, close): (char, char)) -> Option<usize> {
    let mut letters = text.char_indices().skip(1).peekable();
    while let Some((at, letter)) = letters.next() {
        let next = letters.peek().map(|(_, next)| *next);
        if next == Some(close) && open == close && [close, '\\'].contains(&letter) {
            letters.next();
        } else if letter == close && !next.is_some_and(char::is_alphanumeric) {
            return Some(at + close.len_utf8());
        }
    }
    None
}

impl Piece<'_> {
    fn slice(self, start: usize, end: usize) -> Self {
        Self { text: &self.text[start..end], mask: &self.mask[start..end] }
    }

    fn trim_end(self, is_spare: fn(char) -> bool) -> Self {
        self.slice(0, self.mask.trim_end_matches(is_spare).len())
    }

    fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }

    fn has(self, signs: &[&str]) -> bool {
        signs.iter().any(|sign| self.mask.contains(sign))
    }

    fn split(self, signs: &[&str]) -> Vec<Self> {
        let (mut pieces, mut start) = (Vec::new(), 0);
        for (at, _) in self.mask.char_indices() {
            let sign = signs.iter().find(|sign| at >= start && self.mask[at..].starts_with(**sign));
            if let Some(sign) = sign {
                pieces.push(self.slice(start, at));
                start = at + sign.len();
            }
        }
        pieces.push(self.slice(start, self.mask.len()));
        pieces
    }

    fn words(self) -> Vec<Self> {
        let words = self.split(&[" ", "\t", "\u{a0}", "\u{3000}"]);
        words.into_iter().filter(|word| !word.is_blank()).collect()
    }

    /// The field without its quotes, and with single spaces.
    fn unquoted(self) -> String {
        let text = self.text.trim();
        let inside = |(open, close): &(char, char)| text.strip_prefix(*open)?.strip_suffix(*close);
        let text = QUOTES.iter().find_map(inside).unwrap_or(text);
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
