//! Tokens to game trees. Variations are walked with a counter and not kept, so depth costs nothing.

use std::fmt;
use std::rc::Rc;

use henka_text::clipped;

use crate::error::Warnings;
use crate::token::{Lexer, Token, after_punctuation, after_space, leads_to_property};
use crate::{MAX_VALUES, SgfError, information};

/// One value of a property. A list of three values is three of these.
pub(crate) struct Property<'a> {
    pub name: Rc<str>,
    /// What stands between the brackets, with its escapes.
    pub raw: &'a str,
    pub line: usize,
    /// The same for the properties of one node, and greater for each later node.
    pub node: usize,
}

impl fmt::Display for Property<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]", clipped(&self.name), clipped(self.raw))
    }
}

/// A game tree, pruned to the first variation at every fork.
#[derive(Default)]
pub(crate) struct Tree<'a> {
    pub properties: Vec<Property<'a>>,
    pub warnings: Warnings,
    /// Why it cannot be read, which matters only if it is the game that is wanted.
    fault: Option<SgfError>,
}

/// One game of a collection, counted from 1, and how many there are.
pub(crate) fn parse(text: &str, wanted: usize) -> Result<(Tree<'_>, usize), SgfError> {
    let mut lexer = Lexer::new(text);
    let (mut found, mut games) = (None, 0);
    while let Some(tree) = next_game(&mut lexer) {
        games += 1;
        if games == wanted {
            found = Some(tree);
        }
    }
    match found {
        Some(Tree { fault: Some(fault), .. }) => Err(fault),
        Some(tree) => Ok((tree, games)),
        None if games > 0 => Err(SgfError::NoSuchGame { wanted, games }),
        None => Err(not_sgf(text)),
    }
}

fn not_sgf(text: &str) -> SgfError {
    let mut lexer = Lexer::new(text);
    lexer.skip_space();
    match lexer.rest.lines().next() {
        Some(_) if text.contains('\0') => SgfError::Binary,
        Some(first) => SgfError::NotSgf { line: lexer.line, found: clipped(first) },
        None => SgfError::Empty,
    }
}

/// Skips what surrounds games, such as a mail's header, which may have parentheses of its own.
fn next_game<'a>(lexer: &mut Lexer<'a>) -> Option<Tree<'a>> {
    lexer.skip_space();
    if lexer.rest.strip_prefix('(').is_some_and(|rest| starts_node(rest.as_bytes())) {
        return Some(game_tree(lexer));
    }
    loop {
        lexer.take(lexer.rest.find('(')?);
        let bytes = lexer.rest.as_bytes();
        let punctuation = &bytes[..bytes.len() - after_punctuation(bytes).len()];
        if let Some(close) = punctuation.iter().rposition(|&byte| byte == b')') {
            lexer.take(close);
        } else if leads_to_property(bytes) {
            // Of several parentheses in a row, the last opens the game.
            let opening = punctuation.split(|&byte| byte == b';').next()?;
            lexer.take(opening.iter().rposition(|&byte| byte == b'(')?);
            let tree = game_tree(lexer);
            if tree.properties.iter().any(is_telling) {
                return Some(tree);
            }
        } else {
            lexer.take(punctuation.len());
        }
    }
}

fn starts_node(bytes: &[u8]) -> bool {
    after_space(bytes).starts_with(b";")
}

/// Whether a property marks its tree as SGF, and not as prose or code that happens to have brackets.
fn is_telling(property: &Property<'_>) -> bool {
    match &*property.name {
        "B" | "W" | "AB" | "AW" => {
            property.raw.bytes().filter(u8::is_ascii_alphabetic).count() >= 2
        }
        "GM" | "FF" | "SZ" | "KM" => true,
        name => information::is_information(name),
    }
}

/// Reads from an opening parenthesis to its match.
fn game_tree<'a>(lexer: &mut Lexer<'a>) -> Tree<'a> {
    let mut tree = Tree::default();
    let (mut depth, mut node, mut name) = (0_usize, 0, None);
    // The first variation at every fork is all that comes before the first variation's end.
    let (mut on_main_line, mut variation_is_empty) = (true, true);
    let mut has_moves = false;
    let mut last_line = lexer.line;
    while !(has_moves && starts_another_game(lexer))
        && let Some((token, line)) = lexer.next_token()
    {
        last_line = line;
        if !matches!(token, Token::Value { .. }) {
            name = None;
        }
        match token {
            Token::Open => (depth, node, variation_is_empty) = (depth + 1, node + 1, true),
            Token::Close if depth <= 1 => {
                if starts_node(lexer.rest.as_bytes()) && leads_to_property(lexer.rest.as_bytes()) {
                    tree.warnings
                        .insist(line, "a `)` ends the game, so the nodes after it are left out");
                }
                return tree;
            }
            Token::Close => {
                on_main_line &= variation_is_empty;
                (depth, variation_is_empty) = (depth - 1, false);
            }
            Token::Node => (node, variation_is_empty) = (node + 1, false),
            _ if !on_main_line => {}
            Token::Name(word) => {
                has_moves |= matches!(&*word, "B" | "W");
                (name, variation_is_empty) = (Some(word), false);
            }
            Token::Value { raw, has_bare_bracket } => match name.clone() {
                Some(name) => tree.keep(Property { name, raw, line, node }, has_bare_bracket),
                None => tree.skip(&format!("[{raw}]"), line),
            },
            Token::Stray(text) => tree.skip(text, line),
            Token::Unfinished => {}
        }
    }
    if tree.properties.is_empty() {
        tree.fault = Some(SgfError::CutOff { line: last_line });
    }
    tree.warnings
        .insist(last_line, "the game is cut off before its last `)`; it is read as far as it goes");
    tree
}

/// A game that lacks its last `)` must not run on into the next of a collection.
fn starts_another_game(lexer: &mut Lexer<'_>) -> bool {
    lexer.skip_space();
    let root = lexer.rest.strip_prefix('(').map(|rest| after_space(rest.as_bytes()));
    let root = root.and_then(|rest| rest.strip_prefix(b";")).map(after_space);
    root.is_some_and(|root| root.starts_with(b"GM[") || root.starts_with(b"FF["))
}

impl<'a> Tree<'a> {
    fn keep(&mut self, property: Property<'a>, has_bare_bracket: bool) {
        let line = property.line;
        if has_bare_bracket {
            let message = format_args!("a `]` in `{property}` lacks its `\\`; it is read as text");
            self.warnings.add(line, message);
        }
        if self.properties.len() < MAX_VALUES {
            self.properties.push(property);
        } else {
            self.fault.get_or_insert(SgfError::TooLong { line });
        }
    }

    fn skip(&mut self, text: &str, line: usize) {
        self.warnings.add(line, format_args!("`{}` is not SGF and is left out", clipped(text)));
    }
}
