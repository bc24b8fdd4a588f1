//! The main line of another program's file as a game. A record is history: what the rules would
//! refuse is written down by the referee, with a warning.

use std::sync::Arc;

use henka_catalogue::referee_lines;
use henka_game::{Game, Library, MAX_ACTIONS, Reason, Setup, Viewer};
use henka_sgf::{MainLine, Step, point_name};
use henka_text::counted;

use crate::Replay;
use crate::variant::Variant;

const MAX_WARNINGS: usize = 20;

pub(crate) fn import(
    text: &str,
    number: usize,
    variant: Option<&str>,
    library: Arc<dyn Library>,
) -> Result<Replay, String> {
    let line = henka_sgf::read(text, number).map_err(|error| error.to_string())?;
    let mut warnings: Vec<String> = line.warnings.iter().map(ToString::to_string).collect();
    if line.games > 1 {
        warnings
            .push(format!("this is game {number} of {}; `--game N` chooses another", line.games));
    }
    if line.steps.len() > MAX_ACTIONS {
        return Err(too_long());
    }
    let variant = match variant {
        Some(named) => Variant::named(named)?,
        None => Variant::marked(&line.markers, library.base(), &mut warnings)?,
    };
    let (mut game, steps) = begin(&line, &variant, &library)?;
    let (mut broken, mut after_setup) = (0, false);
    for step in steps {
        // After a setup, any colour may move.
        let is_anyones_turn = std::mem::replace(&mut after_setup, matches!(step, Step::Setup(_)));
        if let Step::Move { colour, point, line } = step {
            let place = point.map_or("pass".to_owned(), point_name);
            let verb = if point.is_some() { "play " } else { "" };
            let seat = seat_of(colour.name(), &game);
            let Err(refusal) = game.act(&format!("{seat} {verb}{place}")) else { continue };
            if !(is_anyones_turn && refusal.reason == Reason::NotYourTurn) {
                let why = match refusal.reason {
                    Reason::Forbidden => "play had ended",
                    _ => &refusal.message,
                };
                let what = format!("move {}, {colour} {place}", game.moves() + 1);
                let warning = format!("line {line}: {what}, is replayed as written: {why}");
                broken += 1;
                warnings.extend((broken <= MAX_WARNINGS).then_some(warning));
            }
        }
        write_down(&mut game, step)?;
    }
    if broken > MAX_WARNINGS {
        warnings
            .push(format!("{} broke the rules too", counted(broken - MAX_WARNINGS, "later move")));
    }
    Ok(Replay { game, information: line.information, warnings })
}

/// The seat that is named for a colour or, in a game of teams, the one that is to act.
fn seat_of(colour: &str, game: &Game) -> String {
    let seat = game.roster().find(colour).or_else(|| game.to_act().seats().next());
    seat.map_or(colour, |seat| game.roster().name(seat)).to_owned()
}

fn too_long() -> String {
    format!("the main line has more moves and setups than a game's limit of {MAX_ACTIONS}")
}

/// Has the referee make a step happen, legal or not.
fn write_down(game: &mut Game, step: &Step) -> Result<(), String> {
    for fact in referee_lines(step) {
        if game.journal().len() == MAX_ACTIONS {
            return Err(too_long());
        }
        game.act(&format!("referee {fact}")).map_err(|refusal| refusal.message)?;
    }
    Ok(())
}

/// The file's komi. If it gives none, its rules decide, as they would for a handicap game too.
fn komi(line: &MainLine) -> Option<f64> {
    line.komi.or(match (line.rules, line.handicap) {
        (None | Some("stone"), _) => Some(0.0),
        (_, 0) => None,
        _ => Some(0.5),
    })
}

/// The game with as much of its opening setup as options can say, and the steps that are left.
fn begin<'a>(
    line: &'a MainLine,
    variant: &Variant,
    library: &Arc<dyn Library>,
) -> Result<(Game, &'a [Step]), String> {
    let size = match (line.width, line.height) {
        (width, height) if width == height => width.to_string(),
        (width, height) => format!("{width}x{height}"),
    };
    let mut common = vec![("size", size)];
    let option_for = |rules| if rules == "stone" { "scoring" } else { "rules" };
    common.extend(line.rules.map(|rules| (option_for(rules), rules.to_owned())));
    common.extend(komi(line).map(|komi| ("komi", komi.to_string())));
    // Play may go on after two passes, so they must not end the game outright.
    common.extend(
        line.rules.filter(|it| *it == "tromp-taylor").map(|_| ("ending", "agree".to_owned())),
    );
    let start = |extra: &[(&str, String)]| {
        let options =
            common.iter().chain(extra).map(|(key, value)| ((*key).to_owned(), value.clone()));
        let options = options.filter(|(key, _)| variant.options.iter().all(|it| it.0 != *key));
        let options = options.chain(variant.options.iter().cloned()).collect();
        let setup = Setup { variant: variant.rules.clone(), options, seed: variant.seed };
        Game::new(library.clone(), setup).map_err(|refusal| refusal.message)
    };

    let opening = line.steps.iter().take_while(|step| matches!(step, Step::Setup(_))).count();
    let mut laid = start(&[])?;
    line.steps[..opening].iter().try_for_each(|step| write_down(&mut laid, step))?;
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
