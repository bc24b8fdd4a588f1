//! The parser's errors in an author's words, and at the place of the slip, which is often earlier
//! than where the parser noticed it.

use henka_text::clipped;
use rhai::ParseErrorType::*;
use rhai::{LexError, ParseError};

use super::{foreign, layout};
use crate::diagnosis::{Finding, Listing, first_token, is_in_word};

/// What word processors and input methods put in place of plain characters.
const LOOKALIKES: [(&str, &str, &str); 9] = [
    ("“”„‟«»＂", "a curly quote", "a straight `\"`"),
    ("‘’‚´", "a curly quote", "a straight `\"`"),
    ("\u{a0}\u{202f}\u{2007}", "a no-break space", "an ordinary space"),
    ("\u{2002}\u{2003}\u{2009}\u{3000}", "a typographic space", "an ordinary space"),
    ("\u{200b}\u{200c}\u{200d}\u{2060}\u{feff}\u{ad}", "an invisible character", "nothing"),
    ("–—−‑", "a typographic dash", "`-`"),
    ("；，（）｛｝：＝", "a full-width sign", "the narrow one"),
    ("…", "an ellipsis", "`..`"),
    ("≤≥≠×", "a mathematical sign", "`<=`, `>=`, `!=` or `*`"),
];

/// Signs of other languages, and what to write here.
const FOREIGN_SIGNS: [(&str, &str); 10] = [
    ("===", "write `==`"),
    ("!==", "write `!=`"),
    ("<>", "write `!=`"),
    ("=<", "write `<=`"),
    ("=>", "write `>=`; `=>` is only for the cases of a `switch`"),
    ("++", "write `+= 1`"),
    ("--", "write `-= 1`; a comment begins with `//`"),
    ("->", "a function's result has no type here: write `fn name(game) { … }`"),
    ("#", "a comment begins with `//`, and a map with `#{`"),
    ("?", "there is no `? :`, so write `if CONDITION { A } else { B }`"),
];

/// Words that Rhai keeps for itself, whether or not it uses them.
const RESERVED: &str = "as async await break call case catch const continue curry debug default \
    do else eval export false fn Fn for go goto if import in is let loop match module new nil null \
    package print private protected public return shared spawn static super switch sync this \
    thread throw true try type_of until use var void while with yield";

fn is_reserved(word: &str) -> bool {
    RESERVED.split_whitespace().any(|it| it == word)
}

/// The place at which the parser stopped.
struct Place<'a> {
    code: &'a str,
    offset: usize,
    /// The code up to the end of the token before.
    before: &'a str,
    previous: &'a str,
    token: &'a str,
}

fn at(offset: usize, message: impl ToString) -> Option<Finding> {
    Some(Finding { offset, message: message.to_string() })
}

impl<'a> Place<'a> {
    fn new(code: &'a str, offset: usize) -> Self {
        // The parser may stop in the middle of a name.
        let is_within = code[offset..].starts_with(is_in_word);
        let offset =
            if is_within { code[..offset].trim_end_matches(is_in_word).len() } else { offset };
        let before = code[..offset].trim_end();
        let previous = &before[before.trim_end_matches(is_in_word).len()..];
        Self { code, offset, before, previous, token: first_token(&code[offset..]) }
    }

    fn begins_line(&self) -> bool {
        self.code[self.before.len()..self.offset].contains('\n')
    }

    fn lookalike(&self) -> Option<Finding> {
        let end =
            self.code[self.offset..].find('\n').map_or(self.code.len(), |it| self.offset + it);
        self.code[..end].char_indices().find_map(|(offset, letter)| {
            let (_, what, plain) = LOOKALIKES.iter().find(|(all, ..)| all.contains(letter))?;
            at(offset, format!("this is {what}, as a word processor writes; put {plain} here"))
        })
    }

    fn reserved_name(&self) -> Option<Finding> {
        let after = self.code[self.offset + self.token.len()..].trim_start();
        let statement = self.before.rsplit(['{', '}', ';']).next().unwrap_or_default().trim_start();
        let is_name = matches!(self.previous, "let" | "const" | "fn" | "for")
            || self.before.ends_with('.')
            || statement.starts_with("fn ")
            || after.starts_with([':', '=']);
        let word = self.token;
        (is_name && is_reserved(word))
            .then(|| at(self.offset, format!("`{word}` is a reserved word; use another name")))?
    }

    /// A keyword with the capital that a phone or a word processor gives the start of a line.
    fn capitalised(&self) -> Option<Finding> {
        let end = self.offset + self.token.len();
        let line = self.code[..end].rsplit('\n').next()?.trim_start();
        let (word, lower) = (first_token(line), first_token(line).to_lowercase());
        let is_keyword = "fn let const if else for while return".split(' ').any(|it| it == lower);
        (is_keyword && word != lower)
            .then(|| at(end - line.len(), format!("write `{lower}`, in lower case")))?
    }

    fn odd_number(&self) -> Option<Finding> {
        let is_digit = |letter: char| letter.is_ascii_digit();
        let goes_on = self.code[self.offset + self.token.len()..].starts_with(is_digit);
        let is_odd = self.token == "." || self.token == "," && self.before.ends_with(is_digit);
        (goes_on && is_odd).then(|| at(self.offset, "write a fraction like `0.5`"))?
    }

    fn foreign_word(&self) -> Option<Finding> {
        let start = self.before.len() - self.previous.len();
        let earlier = foreign(self.previous).filter(|_| !self.before[..start].ends_with('.'));
        let here = foreign(self.token).map(|advice| (self.offset, advice));
        here.or(earlier.map(|advice| (start, advice))).and_then(|(at_, advice)| at(at_, advice))
    }

    fn foreign_sign(&self) -> Option<Finding> {
        let starts = [Some(self.offset), self.offset.checked_sub(1)];
        starts.into_iter().flatten().find_map(|offset| {
            let rest = self.code.get(offset..).filter(|rest| !rest.starts_with("#{"))?;
            at(offset, FOREIGN_SIGNS.iter().find(|(sign, _)| rest.starts_with(sign))?.1)
        })
    }

    /// The brace that has no partner. Indentation shows which of several that is.
    fn odd_brace(&self) -> Option<Finding> {
        let (mut open, mut early, mut late, mut start) = (Vec::new(), None, None, 0);
        for line in self.code.split_inclusive('\n') {
            let indent = line.len() - line.trim_start().len();
            for (within, brace) in line.match_indices(['{', '}']) {
                let offset = start + within;
                if brace == "{" {
                    open.push((offset, indent));
                    continue;
                }
                let Some((opening, level)) = open.pop() else {
                    return at(early.unwrap_or(offset), "this `}` has no `{` to close");
                };
                if within == indent && indent < level {
                    late = late.or(Some(opening));
                } else if within == indent && indent > level {
                    early = early.or(Some(offset));
                }
            }
            start += line.len();
        }
        at(late.unwrap_or(open.first()?.0), "this `{` is never closed; a `}` is missing")
    }

    fn missing(&self, sign: &str, purpose: &str) -> Option<Finding> {
        let (end, rest) = (self.before.len(), &self.code[self.offset..]);
        let line = self.before.rsplit('\n').next().unwrap_or_default().trim_start();
        match sign {
            _ if rest.starts_with('=') && !rest.starts_with("==") && sign != ":" => {
                at(self.offset, "`=` sets a variable; to compare, write `==`")
            }
            "{" => at(end, "a block goes in braces, even of one line: `{ … }`"),
            ";" if self.token == ":" => at(self.offset, "a map is written `#{ name: value }`"),
            ";" if self.token == ")" => at(self.offset, "this `)` has no `(` to close"),
            ";" if self.token == "{" => self.foreign_start(line),
            ";" => at(end, "a `;` is missing here"),
            "," if self.token == ":" && line.starts_with("fn ") => {
                at(self.offset, "a parameter has no type here: write just its name")
            }
            "," | ")" if matches!(self.token, ";" | "{" | "}") => {
                at(end, "a `)` or `]` is missing here")
            }
            _ => {
                let offset = if self.begins_line() { end } else { self.offset };
                at(offset, format!("expected `{sign}` {purpose}"))
            }
        }
    }

    fn foreign_start(&self, line: &str) -> Option<Finding> {
        let advice = foreign(first_token(line.trim_start_matches(['}', ' '])));
        let usual = "a `;` is missing here, or else an `if` or `fn` at the start of the line";
        at(self.before.len(), advice.unwrap_or(usual))
    }

    fn by_kind(&self, error: &ParseError, line: &str) -> Option<Finding> {
        let message = match error.err_type() {
            MissingToken(sign, purpose) => return self.missing(sign, purpose),
            BadInput(LexError::ImproperSymbol(sign, _)) if sign == "=" => {
                "`=` sets a variable; to compare, write `==`"
            }
            BadInput(LexError::UnterminatedString) if line.contains(['“', '”']) => {
                "this text ends in a curly quote, as a word processor writes; end it with `\"`"
            }
            BadInput(LexError::UnterminatedString) => "this text has no closing quote",
            BadInput(LexError::MalformedChar(_)) => "text goes in double quotes: \"black\"",
            BadInput(_) if !self.token.is_ascii() && self.token.starts_with(is_in_word) => {
                "a name can hold only letters, digits and `_`"
            }
            FnMissingParams(_) if self.token == "-" => "write `_` for `-` in a function's name",
            FnMissingParams(_) if self.token == "{" => {
                "a function's name is followed by brackets, as in `fn after_move(game) { … }`"
            }
            FnMissingParams(_) => "write `_` for a space in a function's name",
            MismatchedType(wanted, _) if wanted.contains("boolean") => {
                "this is not true or false; compare on each side, as in `a == 1 || a == 2`"
            }
            FnMissingBody(_) => "a function's body goes in braces: `fn name(game) { … }`",
            FnDuplicatedDefinition(name, _) => {
                return at(self.offset, format!("`fn {}` is written twice", clipped(name)));
            }
            WrongFnDefinition => "a function cannot be inside another; is a `}` missing above?",
            WrongDocComment => "`///` is for the line before a function; write `//` here",
            AssignmentToInvalidLHS(_) => "only a variable can be set; to compare, write `==`",
            VariableExpected if self.previous == "for" || self.before.ends_with("for (") => {
                "a loop is written `for n in 0..5 { … }` or `for point in points { … }`"
            }
            ExprTooDeep => "this is nested too deeply; name its parts with `let`",
            Reserved(word) => {
                return at(self.offset, format!("`{word}` is a reserved word; use another name"));
            }
            _ if self.token == "else" => "this `else` follows no `if`; is there a `;` before it?",
            _ => return None,
        };
        at(self.offset, message)
    }
}

pub(crate) fn explain(error: &ParseError, listing: &Listing) -> Finding {
    let mut offset = listing.offset(error.position());
    if matches!(
        error.err_type(),
        BadInput(LexError::UnterminatedString | LexError::MalformedChar(_))
    ) {
        offset = listing.code[..offset].trim_end_matches('"').len();
    }
    let place = Place::new(&listing.code, offset);
    let is_about_braces = matches!(error.err_type(), WrongFnDefinition | UnexpectedEOF)
        || matches!(place.token, "" | "}" | "fn");
    let is_unquoted = matches!(error.err_type(), BadInput(LexError::UnterminatedString));
    let finding = layout::explain(listing, offset)
        .or_else(|| place.lookalike())
        .or_else(|| place.capitalised())
        .or_else(|| place.odd_number())
        .or_else(|| place.reserved_name())
        .or_else(|| place.foreign_word())
        .or_else(|| place.foreign_sign())
        .or_else(|| place.odd_brace().filter(|_| is_about_braces && !is_unquoted))
        .or_else(|| {
            place.by_kind(error, listing.text[offset..].lines().next().unwrap_or_default())
        });
    finding.unwrap_or_else(|| Finding { offset, message: error.err_type().to_string() })
}

/// The brace that has let a statement slip out of its function, if there is one.
pub(crate) fn odd_brace(listing: &Listing) -> Option<Finding> {
    Place::new(&listing.code, 0).odd_brace()
}
