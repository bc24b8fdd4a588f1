//! A few pictures that show how a rule works. Nobody draws them: the rule is decreed on some random
//! positions, and the actions are chosen whose outcome differs most from what it would have been
//! without it. So a script written tonight has its film too.

use std::sync::Arc;

use henka_board::PointSet;
use henka_game::{EventKind, EventView, Game, Library, Seat, Setup, View, Viewer, overlaid};

use crate::Words;
use crate::error::Result;
use crate::trial::{act_at_random, proving_ground};

/// The board's size, the moves played before each attempt, and the actions weighed at each step.
/// A small board reads best from the back of a room, so the large one is a last resort.
const STAGES: [(usize, &[u64], usize); 2] = [(7, &[14, 20, 26, 32], 49), (19, &[150], 4)];
const STEPS: usize = 4;
/// Beyond so many stones that differ, a picture is no clearer.
const CLEAREST: usize = 5;

/// One picture of a film.
pub struct Shot {
    /// The game at that moment.
    pub game: Game,
    /// Whose view of it is to be shown.
    pub viewer: Viewer,
    /// What has happened since the shot before.
    pub caption: Vec<EventView>,
    /// The points that would be open without the rule.
    pub barred: PointSet,
}

#[derive(Default)]
struct Film {
    shots: Vec<Shot>,
    /// How much in it would have gone otherwise without the rule.
    surprise: usize,
}

/// A rule that hides stones is shown as the first player sees it.
fn viewer(game: &Game) -> Viewer {
    game.roster().players().next().map_or(Viewer::Spectator, Viewer::Seat)
}

fn stones_apart(a: &View, b: &View) -> usize {
    let (these, those) = (&a.boards[0].stones, &b.boards[0].stones);
    a.board.points().filter(|point| these.get(point) != those.get(point)).count()
}

fn placeable(game: &Game, seat: Seat) -> PointSet {
    game.choices(seat).into_iter().flat_map(|it| it.list).filter_map(|it| it.places).collect()
}

impl Film {
    /// Adds a picture of a game, captioned with what has happened since `before`.
    fn shoot(&mut self, game: &Game, before: &Game, barred: &PointSet) {
        let viewer = viewer(game);
        let mut caption = game.heard(viewer).split_off(before.heard(viewer).len());
        caption.retain(|event| event.kind != EventKind::Decreed);
        self.shots.push(Shot { game: game.clone(), viewer, caption, barred: barred.clone() });
    }

    /// Decrees a rule on a plain game, and plays on.
    fn of(plain: &Game, words: &Words, breadth: usize) -> Option<Self> {
        let (mut film, mut game, who) = (Self::default(), plain.clone(), viewer(plain));
        game.act(&format!("crier proclaim {}", words.text)).ok()?;
        let (before, after) = (plain.view(who), game.view(who));
        let is_rewired = before.board.edges().ne(after.board.edges());
        film.surprise = 2 * stones_apart(&before, &after).min(CLEAREST) + usize::from(is_rewired);
        if stones_apart(&before, &after) > 0 {
            film.shoot(plain, plain, &PointSet::default());
        }
        let (mut last, mut telling) = (plain.clone(), film.shots.len() + 1);
        for step in 0..=STEPS {
            let mut twin = game.clone();
            let _ = twin.act(&format!("crier revoke {}", words.rule.as_ref()?));
            let seat = game.to_act().seats().next();
            let open = seat.map(|seat| (placeable(&game, seat), placeable(&twin, seat)));
            let barred = open.filter(|(open, _)| open.iter().next().is_some());
            let barred = barred.map(|(open, plainly)| &plainly - &open).unwrap_or_default();
            film.shoot(&game, &last, &barred);
            if barred.iter().next().is_some() {
                (film.surprise, telling) = (film.surprise + 1, film.shots.len());
            }
            let next =
                seat.filter(|_| step < STEPS).and_then(|it| oddest(&game, &twin, it, breadth));
            let Some((surprise, next)) = next else { break };
            last = std::mem::replace(&mut game, next);
            if surprise > 0 {
                (film.surprise, telling) = (film.surprise + surprise, film.shots.len() + 1);
            }
        }
        film.shots.truncate(telling);
        Some(film)
    }
}

/// The game after the action whose outcome differs most from its twin's, which lacks the rule.
fn oddest(game: &Game, twin: &Game, seat: Seat, breadth: usize) -> Option<(usize, Game)> {
    let mut choices = game.choices(seat).ok()?.list;
    choices.retain(|choice| !["pass", "resign"].contains(&choice.text.as_str()));
    let (who, before) = (viewer(game), game.view(viewer(game)));
    let weigh = |text: &str| {
        let (line, mut with, mut without) =
            (format!("{} {text}", game.roster().name(seat)), game.clone(), twin.clone());
        with.act(&line).ok()?;
        let is_new = without.act(&line).is_err();
        let (ours, theirs) = (with.view(who), without.view(who));
        let apart = stones_apart(&ours, if is_new { &before } else { &theirs });
        // What a rule hides differs at every move, and is told by the first.
        let apart = if before.hidden { usize::from(game.moves().is_multiple_of(4)) } else { apart };
        let turn_differs = !is_new && ours.to_act != theirs.to_act;
        Some((apart.min(CLEAREST) + usize::from(is_new) + usize::from(turn_differs), with))
    };
    // From the middle outwards, so that among equals the first is not always in a corner.
    let middle = choices.len() / 2;
    choices.rotate_left(middle);
    let weighed = choices.iter().step_by(choices.len().div_ceil(breadth).max(1));
    weighed.filter_map(|choice| weigh(&choice.text)).rev().max_by_key(|(surprise, _)| *surprise)
}

/// The pictures of a decree.
pub fn film(library: &Arc<dyn Library>, words: &Words) -> Result<Vec<Shot>> {
    let (library, mut best) = (&overlaid(library, words.sources()), Film::default());
    for (size, moments, breadth) in STAGES {
        let (mut plain, mut played) = (proving_ground(library, Some(size))?, 0);
        for &moment in moments {
            (played..moment).take_while(|seed| act_at_random(&mut plain, *seed)).for_each(drop);
            played = moment;
            let film = Film::of(&plain, words, breadth);
            let is_better = |film: &Film| best.shots.is_empty() || film.surprise > best.surprise;
            best = film.filter(is_better).unwrap_or(best);
        }
        if best.surprise > 0 {
            break;
        }
    }
    // A rule that cannot be decreed is shown by a game of its own.
    if let (true, Some(rule)) = (best.shots.is_empty(), &words.rule) {
        let setup = Setup { variant: rule.clone(), options: Vec::new(), seed: 1 };
        let mut game = Game::new(library.clone(), setup)?;
        for seed in 0..2 * STEPS as u64 {
            let before = game.clone();
            if act_at_random(&mut game, seed) {
                best.shoot(&game, &before, &PointSet::default());
            }
        }
    }
    Ok(best.shots)
}
