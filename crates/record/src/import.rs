//! An SGF main line as a game of plain go. A record is history: what the rules would refuse is
//! written down by the referee, with a warning.

use std::sync::Arc;

use henka_catalogue::referee_lines;
use henka_game::{Game, Library, Reason, Setup, Viewer};
use henka_sgf::{MainLine, Step};
use henka_text::counted;

use crate::Replay;

const MAX_WARNINGS: usize = 20;

pub(crate) fn import(
    text: &str,
    number: usize,
    library: Arc<dyn Library>,
) -> Result<Replay, String> {
    let line = henka_sgf::read(text, number).map_err(|error| error.to_string())?;
    let mut warnings: Vec<String> = line.warnings.iter().map(ToString::to_string).collect();
    if line.games > 1 {
        warnings
            .push(format!("this is game {number} of {}; `--game N` chooses another", line.games));
    }
    let (mut game, steps) = begin(&line, &library)?;
    let (mut broken, mut after_setup) = (0, false);
    for step in steps {
        for fact in referee_lines(step) {
            if let Step::Move { colour, line, .. } = step {
                let point = fact.rsplit(' ').next().unwrap_or_default();
                let action =
                    if point == "pass" { "pass".to_owned() } else { format!("play {point}") };
                let Err(refusal) = game.act(&format!("{colour} {action}")) else { continue };
                // After a setup, any colour may move.
                if !(after_setup && refusal.reason == Reason::NotYourTurn) {
                    broken += 1;
                    let number = game.moves() + 1;
                    let why = match refusal.reason {
                        Reason::Forbidden => "play had ended",
                        _ => &refusal.message,
                    };
                    let warning = format!(
                        "line {line}: move {number}, {colour} {point}, is replayed as written: {why}"
                    );
                    warnings.extend((broken <= MAX_WARNINGS).then_some(warning));
                }
            }
            game.act(&format!("referee {fact}")).map_err(|refusal| refusal.message)?;
        }
        after_setup = matches!(step, Step::Setup(_));
    }
    if broken > MAX_WARNINGS {
        warnings
            .push(format!("{} broke the rules too", counted(broken - MAX_WARNINGS, "later move")));
    }
    Ok(Replay { game, information: line.information, warnings })
}

/// The game with as much of its opening setup as options can say, and the steps that are left.
fn begin<'a>(line: &'a MainLine, library: &Arc<dyn Library>) -> Result<(Game, &'a [Step]), String> {
    let size = match (line.width, line.height) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}x{height}"),
    };
    let mut common = vec![("size", size)];
    common.extend(line.rules.map(|rules| ("rules", rules.to_owned())));
    common.extend(
        line.komi.or(line.rules.is_none().then_some(0.0)).map(|it| ("komi", it.to_string())),
    );
    // Play may go on after two passes, so they must not end the game outright.
    common.extend(
        line.rules.filter(|it| *it == "tromp-taylor").map(|_| ("ending", "agree".to_owned())),
    );
    let start = |extra: &[(&str, String)]| {
        let options =
            common.iter().chain(extra).map(|(key, value)| ((*key).to_owned(), value.clone()));
        let setup =
            Setup { variant: library.base().to_owned(), options: options.collect(), seed: 0 };
        Game::new(library.clone(), setup).map_err(|refusal| refusal.message)
    };

    let opening = line.steps.iter().take_while(|step| matches!(step, Step::Setup(_))).count();
    let mut laid = start(&[])?;
    for fact in line.steps[..opening].iter().flat_map(referee_lines) {
        laid.act(&format!("referee {fact}")).map_err(|refusal| refusal.message)?;
    }
    let view = laid.view(Viewer::Referee);
    let first = match line.steps.get(opening) {
        Some(Step::Move { colour, .. }) => *colour,
        _ => view.boards[0].to_move,
    };
    let stones = &view.boards[0].stones;
    let first = ("first", first.to_string());
    let as_handicap = start(&[("handicap", line.handicap.to_string()), first.clone()])
        .ok()
        .filter(|game| line.handicap > 0 && game.view(Viewer::Referee).boards[0].stones == *stones);
    let lists = ["black", "white"].map(|name| {
        let points = stones.iter().filter(|(_, colour)| colour.name() == name);
        (name, points.map(|(point, _)| view.board.name(*point)).collect::<Vec<_>>().join(","))
    });
    let mut extra: Vec<_> = lists.into_iter().filter(|(_, list)| !list.is_empty()).collect();
    extra.extend(Some(first).filter(|(_, colour)| colour != "black"));
    match as_handicap.or_else(|| start(&extra).ok()) {
        Some(game) => Ok((game, &line.steps[opening..])),
        None => Ok((start(&[])?, &line.steps)),
    }
}
