//! The words and signs of DOT.

use std::fmt;

use henka_text::clipped;

use crate::{Fault, GraphError};

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Token {
    /// What the grammar calls an ID, without its quotes.
    Name(String),
    /// In lower case, however it was written.
    Keyword(&'static str),
    /// `--` or `->`.
    Link,
    Sign(char),
    End,
}

impl fmt::Display for Token {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(name) => write!(out, "`{}`", clipped(name)),
            Self::Keyword(word) => write!(out, "the keyword `{word}` (as a name it needs quotes)"),
            Self::Link => write!(out, "an edge sign"),
            Self::Sign(sign) if "{}[]=;,:".contains(*sign) => write!(out, "`{sign}`"),
            Self::Sign(sign) => {
                let sign = clipped(&sign.to_string());
                write!(out, "`{sign}` (an edge is `--`, and a name with signs in it needs quotes)")
            }
            Self::End => write!(out, "the end of the file"),
        }
    }
}

pub struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// The next token, and the line on which it starts.
    pub fn next(&mut self) -> Result<(Token, usize), GraphError> {
        let before = self.line;
        self.skip_blanks()?;
        let line = self.line;
        let Some(first) = self.rest.chars().next() else { return Ok((Token::End, before)) };
        let token = match first {
            '"' | '<' => Token::Name(self.strings()?),
            _ if self.eat("--") || self.eat("->") => Token::Link,
            _ => self.word().unwrap_or_else(|| {
                self.take(first.len_utf8());
                Token::Sign(first)
            }),
        };
        Ok((token, line))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.starts_with(prefix) && !self.take(prefix.len()).is_empty()
    }

    fn skip_blanks(&mut self) -> Result<(), GraphError> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            if self.eat("/*") {
                let end = self.rest.find("*/").ok_or(Fault::Unclosed("comment").at(self.line))?;
                self.take(end + 2);
            } else if self.eat("//") || self.eat("#") {
                self.take(self.rest.find('\n').unwrap_or(self.rest.len()));
            } else {
                return Ok(());
            }
        }
    }

    /// A keyword, a bare name or a numeral. Graphviz would cut `1a` in two, with a warning.
    fn word(&mut self) -> Option<Token> {
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        let digits = unsigned.strip_prefix('.').unwrap_or(unsigned);
        let numeral = digits.starts_with(|letter: char| letter.is_ascii_digit());
        let is_part = |letter: char| match letter {
            '.' => numeral,
            _ if letter.is_ascii() => letter.is_ascii_alphanumeric() || letter == '_',
            // A word processor's dashes and quotes would otherwise be read as points.
            _ => !letter.is_whitespace() && !"–—“”".contains(letter),
        };
        let after = if numeral { unsigned } else { self.rest }.trim_start_matches(is_part);
        let word = self.take(self.rest.len() - after.len());
        let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
        (!word.is_empty()).then(|| keyword.map_or(Token::Name(word.to_owned()), Token::Keyword))
    }

    /// A string in double quotes or angle brackets, with any that `+` adds to it.
    fn strings(&mut self) -> Result<String, GraphError> {
        let mut text = String::new();
        while self.rest.starts_with(['"', '<']) {
            text += &if self.eat("\"") { self.quoted()? } else { self.html()? };
            self.skip_blanks()?;
            if !self.eat("+") {
                return Ok(text);
            }
            self.skip_blanks()?;
        }
        let found = "something else".to_owned();
        Err(Fault::Expected { expected: "text in quotes after `+`", found }.at(self.line))
    }

    /// What follows an opening quote, up to the closing one.
    fn quoted(&mut self) -> Result<String, GraphError> {
        let (mut text, unclosed) = (String::new(), Fault::Unclosed("quote").at(self.line));
        while !self.eat("\"") {
            if self.eat("\\\"") {
                text.push('"');
            } else if self.eat("\\\\") {
                text += "\\\\";
            } else if !self.eat("\\\n") {
                let letter = self.rest.chars().next().ok_or_else(|| unclosed.clone())?;
                text += self.take(letter.len_utf8());
            }
        }
        Ok(text)
    }

    /// What lies between a `<` and the `>` that matches it.
    fn html(&mut self) -> Result<String, GraphError> {
        let mut depth = 0_isize;
        let end = self.rest.bytes().position(|byte| {
            depth += isize::from(byte == b'<') - isize::from(byte == b'>');
            depth == 0
        });
        let end = end.ok_or(Fault::Unclosed("`<`").at(self.line))?;
        Ok(self.take(end + 1)[1..end].to_owned())
    }
}
