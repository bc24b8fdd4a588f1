//! Scripts as beginners and strangers write them.

mod compiled;
mod errors;
mod generated;
mod lint;
mod sandbox;

use std::sync::Arc;

use henka_catalogue::Catalogue;
use henka_game::{Game, Library, Reason, Refusal, Rule, Setup, Source, Value};

fn source(text: &str) -> Source {
    Source { format: Source::RULE.into(), name: "mine.rhai".into(), text: text.into() }
}

/// The catalogue, and one script that is in no file.
struct With(Source, Arc<Catalogue>);

impl Library for With {
    fn base(&self) -> &str {
        self.1.base()
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        if name == self.0.name { Ok(self.0.clone()) } else { self.1.find(format, name) }
    }

    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        self.1.compile(source)
    }

    fn parse(&self, source: &Source) -> Result<Value, Refusal> {
        self.1.parse(source)
    }
}

fn start(script: &str, size: usize) -> Result<Game, Refusal> {
    let options = vec![("size".to_owned(), size.to_string())];
    let library = Arc::new(With(source(script), Catalogue::new()));
    Game::new(library, Setup { variant: "mine.rhai".into(), options, seed: 1 })
}

/// The script error that comes of starting a game, listing Black's actions and playing a stone.
fn error_on(size: usize, script: &str) -> String {
    let outcome = start(script, size).and_then(|mut game| {
        game.choices(game.roster().seat("black")?)?;
        game.act("black play B2")
    });
    let refusal = outcome.expect_err(script);
    assert_eq!(refusal.reason, Reason::ScriptError, "{script}\n{refusal}");
    refusal.message
}

/// A script whose `after_move` has these statements, on line 2.
fn hook(statements: &str) -> String {
    format!("fn after_move(game) {{\n    {statements}\n}}\n")
}

/// Fails with every case whose message lacks its words.
fn expect_all(cases: &[(&str, &str)], message: impl Fn(&str) -> String) {
    let outcomes = cases.iter().map(|(script, words)| (script, words, message(script)));
    let wrong: Vec<String> = outcomes
        .filter(|(_, words, message)| !message.contains(**words))
        .map(|(script, words, message)| format!("{script}\nshould say: {words}\n{message}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
