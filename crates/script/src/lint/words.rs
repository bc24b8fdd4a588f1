//! Names in quotes: of options, verbs, colours, sides and the like.

use henka_board::{Side, Symmetry};
use henka_game::{Game, Halt, OptionKind};
use henka_stones::Colour;
use henka_text::{nearest, unknown};
use rhai::{ASTNode, Expr, Stmt};

use crate::convert;
use crate::registry::Kind;
use crate::tree::{Body, call_in, text_in, walk};

/// The kinds of event that the referee makes, which a sight rule tells apart.
const EVENTS: [&str; 10] = [
    "moved",
    "passed",
    "skipped",
    "captured",
    "removed",
    "shifted",
    "recoloured",
    "placed",
    "refused",
    "stones",
];

/// The phases that no rule has to ask for.
const PHASES: [&str; 3] = ["play", "marking", "over"];

/// The needs and the claims that the referee knows. A rule may also make up its own.
const NEEDS: [&str; 6] = ["lattice", "sides", "centre", "two colours", "one board", "turns"];
const CLAIMS: [&str; 7] = ["board", "boards", "seats", "turns", "captures", "winner", "sight"];

/// The complaint about a word that is nearly one of some names, where any other would be right.
fn slip(kind: &str, word: &str, names: &[impl AsRef<str>]) -> Option<String> {
    let is_known = names.iter().any(|name| name.as_ref() == word);
    nearest(word, names).filter(|_| !is_known).map(|_| unknown(kind, word, names))
}

/// The names that a script may use. A list that cannot be known is `None`.
pub(super) struct Vocabulary {
    options: Option<Vec<String>>,
    /// The words that each option of that kind can be.
    choices: Vec<(String, Vec<String>)>,
    pub verbs: Option<Vec<String>>,
    audiences: Option<Vec<String>>,
    events: Vec<String>,
    phases: Vec<String>,
    marks: Vec<String>,
    /// Every key of a map that the script spells, if no maps come to it from a file.
    pub fields: Option<Vec<String>>,
}

impl Vocabulary {
    /// What the game has, and what the script declares under any options.
    pub fn new(constants: &[Stmt], bodies: &[Body], game: Option<&Game>) -> Self {
        let [mut options, mut verbs, mut audiences, mut fields] = [const { Vec::new() }; 4];
        let mut events = EVENTS.map(str::to_owned).to_vec();
        let (mut phases, mut marks) = (PHASES.map(str::to_owned).to_vec(), Vec::new());
        let functions = bodies.iter().map(|body| (body.name.as_str(), &body.statements[..]));
        for (function, statements) in functions.chain([("", constants)]) {
            walk(statements, |path| {
                let Some(node) = path.last() else { return };
                match node {
                    ASTNode::Expr(Expr::Map(map, _)) => {
                        fields.extend(map.0.iter().map(|(key, _)| key.name.to_string()));
                    }
                    ASTNode::Expr(Expr::StringConstant(text, _)) => fields.push(text.to_string()),
                    ASTNode::Stmt(Stmt::Assignment(it)) => {
                        let mut last = &it.1.lhs;
                        while let Expr::Dot(rest, ..) | Expr::Index(rest, ..) = last {
                            last = &rest.rhs;
                        }
                        if let Expr::Property(property, _) = last {
                            fields.push(property.2.to_string());
                        }
                    }
                    _ => {}
                }
                let Some(call) = call_in(node) else { return };
                let word = |index| text_in(&call.args[index]).map(str::to_owned);
                let list = match (call.name.as_str(), call.args.len()) {
                    ("option", 3) => &mut options,
                    ("verb", 3) => &mut verbs,
                    ("seat" | "official" | "on_side", 1) if function == "define" => &mut audiences,
                    ("say", 2 | 3) => &mut events,
                    ("ask" | "ask_sealed", 2) => return phases.extend(word(1)),
                    ("mark", 2) => return marks.extend(word(1)),
                    _ => return,
                };
                list.extend(word(0));
            });
        }
        let Some(game) = game else {
            let choices = Vec::new();
            return Self {
                options: None,
                choices,
                verbs: None,
                audiences: None,
                events,
                phases,
                marks,
                fields: None,
            };
        };
        let (roster, mut choices, mut has_files) = (game.roster(), Vec::new(), false);
        for (spec, _) in game.options().iter() {
            has_files |= matches!(spec.kind, OptionKind::File(_));
            if let OptionKind::Word(words) = &spec.kind {
                choices.push((spec.name.clone(), words.clone()));
            }
        }
        options.extend(game.declared_options().map(str::to_owned));
        verbs.extend(game.verbs().iter().map(|verb| verb.name.clone()));
        audiences.extend(roster.seats().map(|seat| roster.name(seat).to_owned()));
        audiences.extend(roster.sides().iter().cloned());
        audiences.extend(["everyone", "spectators"].map(str::to_owned));
        let [options, verbs, audiences] = [options, verbs, audiences].map(|mut names| {
            names.sort();
            names.dedup();
            Some(names)
        });
        Self {
            options,
            choices,
            verbs,
            audiences,
            events,
            phases,
            marks,
            fields: (!has_files).then_some(fields),
        }
    }

    /// Whether a word names a colour, a seat or a side.
    pub fn is_name(&self, word: &str) -> bool {
        Colour::named(word).is_some() || self.audiences.iter().flatten().any(|name| name == word)
    }

    /// What is wrong with a word that is given for a parameter of one of the API's functions.
    pub fn misfit(
        &self,
        owner: Kind,
        function: &str,
        parameter: &str,
        word: &str,
    ) -> Option<String> {
        let among = |kind, names: &Option<Vec<String>>| {
            let names = names.as_ref().filter(|names| !names.iter().any(|name| name == word))?;
            Some(unknown(kind, word, names))
        };
        let checked = match (function, parameter) {
            ("option" | "prefer" | "fix", "name") => return among("option", &self.options),
            ("needs", _) => return slip("such need", word, &NEEDS),
            ("claims", _) => return slip("such claim", word, &CLAIMS),
            ("marked" | "unmark", "mark") if owner == Kind::Game => {
                return slip("mark", word, &self.marks);
            }
            ("without", _) => return slip("option", word, self.options.as_ref()?),
            (_, "verb") => return among("verb", &self.verbs),
            (_, "whom" | "who" | "owner") if Colour::named(word).is_none() => {
                return among("seat, colour or side", &self.audiences);
            }
            (_, "colour") => convert::colour(&word.into()).err(),
            (_, "direction") => convert::offset(&word.into()).err(),
            (_, "symmetry") => convert::named("symmetry", word, &Symmetry::NAMED).err(),
            (_, "side" | "opposite") if owner == Kind::Board => {
                convert::named("side", word, &Side::NAMED).err()
            }
            _ => None,
        };
        match checked? {
            Halt::Misuse(message) => Some(message),
            _ => None,
        }
    }

    /// What is wrong with comparing a word with the value of a property or of an option.
    pub fn never_equal(&self, origin: &Origin, word: &str) -> Option<String> {
        match origin {
            Origin::Colour if Colour::named(word).is_some_and(|it| it.name() != word) => {
                Some(format!("this is never equal; write \"{}\"", word.to_lowercase()))
            }
            Origin::Colour => self.misfit(Kind::Any, "", "colour", word),
            Origin::Event => slip("kind of event", word, &self.events),
            Origin::Phase => slip("phase", word, &self.phases),
            Origin::Option(name) => {
                let (_, words) = self.choices.iter().find(|(option, _)| option == name)?;
                let is_known = words.iter().any(|it| it == word) || Colour::named(word).is_some();
                (!is_known).then(|| unknown("choice", word, words))
            }
        }
    }
}

/// Where a word came from, which tells what it can be.
#[derive(Debug, Clone)]
pub(super) enum Origin {
    Colour,
    Event,
    Phase,
    Option(String),
}
