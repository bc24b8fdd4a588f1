//! A position in which a variant differs from go, found by playing both alike at random.

use std::collections::BTreeSet;
use std::sync::Arc;

use henka_board::PointSet;
use henka_game::{Dice, Game, Library, Seat, View, Viewer};
use henka_text::{capitalised, counted, first_word, listed};

use crate::{Finding, Picture, Tone, plain_go};

const QUESTION: &str = "How does it differ from go?";
const GAMES: u64 = 12;
const ACTIONS: usize = 160;

fn seen(game: &Game) -> View {
    game.view_without_events(Viewer::Spectator)
}

fn picture(caption: impl Into<String>, game: &Game) -> Picture {
    Picture { caption: caption.into(), game: game.clone(), barred: PointSet::new() }
}

fn finding(answer: String, pictures: Vec<Picture>) -> Finding {
    Finding { pictures, ..Finding::new(QUESTION, Tone::Fine, answer) }
}

pub fn find(library: &Arc<dyn Library>, start: &Game) -> Finding {
    let size = start.board().grid().map(|grid| format!("{}x{}", grid.width(), grid.height()));
    let plain = size.and_then(|size| plain_go(library, start, size));
    let Some(plain) = plain.filter(|plain| begin_alike(start, plain)) else {
        let answer = "From the start: it has another board, other stones or other players.";
        return finding(answer.to_owned(), vec![picture("The start", start)]);
    };
    let found = (0..GAMES).filter_map(|seed| first_difference(start.clone(), plain.clone(), seed));
    found.min_by_key(|(actions, _)| *actions).map(|(_, finding)| finding).unwrap_or_else(|| {
        let answer = format!("No difference showed in {GAMES} random games, or in their counts.");
        Finding::new(QUESTION, Tone::Caution, answer)
    })
}

fn begin_alike(game: &Game, plain: &Game) -> bool {
    let opening = |game: &Game| {
        let (view, roster) = (seen(game), game.roster());
        let seats = Vec::from_iter(roster.players().map(|seat| roster.name(seat).to_owned()));
        let stones = Vec::from_iter(view.boards.into_iter().map(|board| board.stones));
        (
            game.board().len(),
            BTreeSet::from_iter(game.board().edges()),
            stones,
            seats,
            waiting(game),
        )
    };
    opening(game) == opening(plain)
}

fn waiting(game: &Game) -> Vec<String> {
    game.to_act().seats().map(|seat| capitalised(game.roster().name(seat))).collect()
}

/// The first difference in one game, after how many actions it came.
fn first_difference(mut game: Game, mut plain: Game, seed: u64) -> Option<(usize, Finding)> {
    let dice = &mut Dice::new(seed);
    for count in 0..ACTIONS {
        let mut simulation = game.simulation();
        let (seat, action) = simulation.act_randomly(dice).ok()??;
        if let Some(found) = barred(&game, &plain, seat) {
            return Some((count, found));
        }
        let (line, before) = (simulation.line(seat, &action), game.clone());
        if line.ends_with(" pass") {
            break;
        }
        game.act(&line).ok()?;
        let in_go = plain.act(&line).is_ok().then_some(&plain);
        if let Some(found) = outcome(&before, &line, &game, in_go) {
            return Some((count, found));
        }
    }
    count(&game, &plain).map(|found| (ACTIONS, found))
}

/// Points on which a seat could play in go, and here cannot.
fn barred(game: &Game, plain: &Game, seat: Seat) -> Option<Finding> {
    let name = game.roster().name(seat);
    let points = |game: &Game| -> Option<PointSet> {
        let list = game.choices(game.roster().find(name)?).ok()?.list;
        let stones = list.iter().filter(|it| first_word(&it.text).0 == "play");
        Some(stones.filter_map(|it| it.action.point()).collect())
    };
    let barred = &points(plain)? - &points(game)?;
    let example = format!("play {}", game.board().name(barred.first()?));
    let why = game.judge(seat, &example, Viewer::Referee).err()?;
    let (who, points) = (capitalised(name), counted(barred.len(), "point"));
    let answer = format!("Here {who} may not play on {points} that go allows. {why}.");
    Some(finding(answer, vec![Picture { barred, ..picture(format!("{who} to move"), game) }]))
}

/// How an action came out otherwise than in go, which may have refused it.
fn outcome(before: &Game, line: &str, game: &Game, plain: Option<&Game>) -> Option<Finding> {
    let answer = match (plain, game.outcome()) {
        (None, _) => format!("Go does not allow `{line}` here."),
        (_, Some(outcome)) => format!("After `{line}` the game is over: {outcome}."),
        (Some(plain), _) if seen(game).boards[0].stones != seen(plain).boards[0].stones => {
            format!("After `{line}` the stones are not as in go.")
        }
        (Some(plain), _) if waiting(game) != waiting(plain) => {
            let [here, in_go] = [game, plain].map(|game| listed(waiting(game), "and"));
            format!("After `{line}` the turn goes to {here}, and not to {in_go}.")
        }
        _ => return None,
    };
    let in_go = plain.map(|plain| picture("In go", plain));
    let pictures = [Some(picture("Before", before)), in_go, Some(picture("With your rule", game))];
    Some(finding(answer, pictures.into_iter().flatten().collect()))
}

fn count(game: &Game, plain: &Game) -> Option<Finding> {
    let [here, in_go] = [game, plain].map(|game| game.counted(&[], 0.0).ok()?.result);
    let (here, in_go) = here.zip(in_go).filter(|(here, in_go)| here != in_go)?;
    let answer = format!("In the count. With every stone alive, here {here}; in go {in_go}.");
    Some(finding(answer, vec![picture("The position that is counted", game)]))
}
