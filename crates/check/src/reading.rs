//! What can be said of a game's scripts without playing.

use std::sync::Arc;

use henka_catalogue::PROGRAMME;
use henka_game::{Game, Library, Reason, Refusal, Setup, Source};

/// Makes a game. A script's error that was found between the rules, and so has no line, is given
/// one where the script shows which. A programme's slips of syntax are explained as a rule's are.
pub fn start(library: &Arc<dyn Library>, setup: &Setup) -> Result<Game, Refusal> {
    let game = Game::new(library.clone(), setup.clone()).map_err(|error| {
        let lacks_place = error.reason == Reason::ScriptError && !error.message.contains(" --> ");
        let names = setup.variant.split('+').filter(|_| lacks_place);
        let mut scripts = names.filter_map(|name| library.find(Source::RULE, name).ok());
        scripts.find_map(|script| henka_script::locate(&script, &error)).unwrap_or(error)
    })?;
    let mut programmes = game.sources().iter().filter(|source| source.format == PROGRAMME);
    programmes.try_for_each(henka_script::check_syntax)?;
    Ok(game)
}

/// The mistakes that show in the text of a game's scripts, each with its file, line and caret.
pub fn mistakes(game: &Game) -> Vec<String> {
    let scripts = game.sources().iter().filter(|source| source.format == Source::RULE);
    let mistakes = scripts.flat_map(|script| henka_script::lint(script, Some(game)));
    mistakes.map(|mistake| mistake.message).chain(idle_scripts(game)).collect()
}

/// A sentence for each of a game's scripts that has no function, and so changes nothing.
pub fn idle_scripts(game: &Game) -> impl Iterator<Item = String> {
    let is_code = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with("//");
    let scripts = game.sources().iter().filter(|source| source.format == Source::RULE);
    let idle = scripts.filter(move |script| !script.text.lines().any(is_code));
    idle.map(|script| format!("`{}` has no hook yet, so it plays as plain go", script.name))
}

/// The hooks of a game's scripts that are left to the interpreter, each with its line and the cause.
pub(crate) fn fallbacks(game: &Game) -> Vec<String> {
    let sources = game.sources().iter().filter(|source| source.format == Source::RULE);
    let scripts = sources.filter_map(|source| henka_script::Script::compile(source).ok());
    scripts.flat_map(|script| script.fallbacks()).collect()
}
