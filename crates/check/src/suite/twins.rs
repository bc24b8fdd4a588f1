//! Two games that differ only in what a viewer may not know give that viewer the same replies.
//!
//! What a viewer may know is what the rules chose to tell it: its events, the stones that it is
//! shown, whose turn it is, and whether its own tries were refused and for what reason. All else
//! that it can ask for must follow from those. A choice that is still sealed may show in nothing.

use std::sync::Arc;

use henka_bot::Bot;
use henka_game::{Dice, Entry, Game, Library, Reason, Refusal, Setup, View, Viewer};
use henka_text::first_word;

use super::{Effort, Flaw, Kind, Sequel, Sound, attempt, course, offers, views};
use crate::replies::{difference, replies};

/// How many other actions are tried in search of one that the viewer cannot tell from the first.
const ALTERNATIVES: usize = 3;

/// Plays pairs of games, and says how often two that did differ were compared.
pub(super) fn keep_secrets(
    library: &Arc<dyn Library>,
    start: &Game,
    effort: Effort,
    dice: &mut Dice,
) -> Sound<usize> {
    let mut viewers: Vec<Viewer> = views::onlookers(start).collect();
    viewers.sort_by_cached_key(|_| dice.roll());
    viewers.truncate(if effort == Effort::BRIEF { 1 } else { viewers.len() });
    let mut compared = 0;
    for viewer in viewers {
        let mut twins = Twins { games: [start.clone(), start.clone()], viewer, compared: 0 };
        let mut has_searched = effort == Effort::BRIEF;
        for _ in 0..effort.actions / 2 {
            twins.step(dice)?;
            // A search is slow, so it is asked at just one moment when the games differ.
            if let Viewer::Seat(seat) = viewer
                && !has_searched
                && twins.games[0].journal() != twins.games[1].journal()
                && twins.games[0].view(viewer).to_act.contains(&seat)
            {
                compare(twins.games.each_ref(), viewer, &[Bot::mcts(4)])?;
                has_searched = true;
            }
        }
        compared += twins.compared + transposed(start, viewer, dice)?;
        compared += reseeded(library, &twins.games[0], viewer)?;
    }
    Ok(compared)
}

/// All that a viewer has been told, as something to compare.
fn told(view: &View) -> impl PartialEq + use<> {
    let events = view.events.iter().cloned().map(|mut event| {
        // Points are told through `points` alone, where the sight rule has a say.
        if event.points.is_none() && !views::points_named(&event, &view.board).is_empty() {
            (event.text, event.fields) = Default::default();
        }
        event
    });
    let boards: Vec<_> = view.boards.iter().map(|it| (it.stones.clone(), it.to_move)).collect();
    let turn = (view.to_act.clone(), view.phase.clone(), view.holding.clone(), view.result.clone());
    (events.collect::<Vec<_>>(), boards, turn)
}

fn leak<T>(games: [&Game; 2], viewer: Viewer, place: &str) -> Sound<T> {
    let name = views::name(games[0], viewer);
    let message = format!(
        "a secret leaks: {name} is told the same in two games, but can tell them apart by {place}\n\
         If {name} should know this, say it in an event."
    );
    let (game, sequel) = (games[0].clone(), Sequel::Twin(Box::new(games[1].clone()), viewer));
    Err(Box::new(Flaw { kind: Kind::Leak, message, game, sequel }))
}

fn compare(games: [&Game; 2], viewer: Viewer, bots: &[Bot]) -> Sound {
    // When play ends all is shown, the order of the last moves included.
    if !views::has_secrets(games[0]) {
        return Ok(());
    }
    let [a, b] = games.map(|game| replies(game, viewer, bots));
    difference(&a, &b).map_or(Ok(()), |place| leak(games, viewer, &place))
}

/// Plays two lists of lines in step, and compares the games for as long as the viewer is told
/// the same in both.
pub(super) fn retrace(start: &Game, lines: &[[String; 2]], viewer: Viewer) -> Sound {
    let mut games = [start.clone(), start.clone()];
    for pair in lines {
        for (game, line) in games.iter_mut().zip(pair) {
            let _ = game.act(line);
        }
        if told(&games[0].view(viewer)) != told(&games[1].view(viewer)) {
            break;
        }
        compare(games.each_ref(), viewer, &[Bot::Random])?;
    }
    Ok(())
}

struct Twins {
    games: [Game; 2],
    viewer: Viewer,
    compared: usize,
}

impl Twins {
    /// Makes an action in both games: the same if it is the viewer's, and else a different one.
    /// Once the viewer has been told a difference, the second game starts again from the first.
    fn step(&mut self, dice: &mut Dice) -> Sound {
        let view = self.games[0].view(Viewer::Referee);
        let Some(&seat) = view.to_act.get(dice.below(view.to_act.len())) else { return Ok(()) };
        let listed = offers::listed(&self.games[0], seat, dice)?;
        let Some(line) = listed.get(dice.below(listed.len())) else { return Ok(()) };
        let reply = attempt(&mut self.games[0], line)?;

        let is_own = self.viewer == Viewer::Seat(seat);
        let is_sealed = view.sealed && reply.is_ok() && self.is_still_sealed(&view);
        let others = (0..ALTERNATIVES).map(|_| &listed[dice.below(listed.len())]);
        let others: Vec<_> = others.filter(|_| !is_own && (view.hidden || is_sealed)).collect();
        let heard = told(&self.games[0].view(self.viewer));
        for other in others.into_iter().chain([line]) {
            let mut twin = self.games[1].clone();
            let answer = attempt(&mut twin, other)?;
            let is_secret = is_sealed && answer.is_ok() && !is_own;
            if !is_secret && told(&twin.view(self.viewer)) != heard
                || is_own && !self.is_answered_alike(&twin, line, [&reply, &answer])?
                || reply.is_ok() != answer.is_ok()
            {
                continue;
            }
            self.games[1] = twin;
            if self.games[0].journal() == self.games[1].journal() {
                return Ok(());
            }
            self.compared += 1;
            return compare(self.games.each_ref(), self.viewer, &[Bot::Random]);
        }
        // A try of which the viewer heard nothing is a secret too.
        if !is_own && reply.is_err() && told(&self.games[1].view(self.viewer)) == heard {
            self.compared += 1;
            return compare(self.games.each_ref(), self.viewer, &[Bot::Random]);
        }
        self.games[1] = self.games[0].clone();
        Ok(())
    }

    /// Whether the latest action did no more than seal a choice.
    fn is_still_sealed(&self, before: &View) -> bool {
        let after = self.games[0].view(Viewer::Referee);
        after.sealed
            && after.to_act.len() < before.to_act.len()
            && after.events.len() == before.events.len() + 1
    }

    /// Whether a seat's own action came out the same way in both games. A refusal may give the
    /// reason that the sight rule chose, but its words may hold no more than that.
    fn is_answered_alike(
        &self,
        twin: &Game,
        line: &str,
        replies: [&Result<(), Refusal>; 2],
    ) -> Sound<bool> {
        let is_about_form = |reply: &Result<(), Refusal>| {
            reply
                .as_ref()
                .is_err_and(|it| matches!(it.reason, Reason::BadInput | Reason::NotYourTurn))
        };
        let [a, b] = replies.map(|reply| reply.as_ref().err().map(|refusal| &refusal.reason));
        if replies[0] == replies[1] || a != b && !replies.into_iter().any(is_about_form) {
            return Ok(a == b);
        }
        let [a, b] = replies.map(|reply| reply.as_ref().err().map_or("accepted", |it| &it.message));
        let place = format!("the reply to `{line}`:\n  in one game:  {a}\n  in the other: {b}");
        leak([&self.games[0], twin], self.viewer, &place)
    }
}

/// Where a view forgets earlier moves, two stones that are played in the other order must not
/// show in it. A bot may remember them, so none is asked.
fn transposed(start: &Game, viewer: Viewer, dice: &mut Dice) -> Sound<usize> {
    let mut game = start.clone();
    while game.moves() < 3 && game.journal().len() < 12 && course::step(&mut game, dice)? {}
    let mut lines: Vec<_> = game.journal().iter().map(|entry| first_word(&entry.line)).collect();
    let stones: Vec<usize> =
        (0..lines.len()).filter(|at| lines[*at].1.starts_with("play ")).collect();
    let [first, second, ..] = stones[..] else { return Ok(0) };
    (lines[first].1, lines[second].1) = (lines[second].1, lines[first].1);
    let mut twin = start.clone();
    let is_legal = lines.iter().all(|(seat, action)| twin.act(&format!("{seat} {action}")).is_ok());
    let [a, b] = [&game, &twin].map(|game| game.view(viewer));
    let has_captures = [&game, &twin].iter().any(|game| {
        game.view(Viewer::Referee).boards.iter().any(|it| it.prisoners.iter().any(|it| it.1 > 0))
    });
    if !is_legal || has_captures || told(&a) != told(&b) {
        return Ok(0);
    }
    compare([&game, &twin], viewer, &[]).map(|()| 1)
}

/// The seed is a secret: until a draw by lot shows in a view, nothing else may depend on it.
fn reseeded(library: &Arc<dyn Library>, game: &Game, viewer: Viewer) -> Sound<usize> {
    let setup = Setup { seed: game.setup().seed ^ 0x5eed, ..game.setup().clone() };
    let Ok(mut twin) = Game::new(library.clone(), setup) else { return Ok(0) };
    let goes_alike = |entry: &Entry| twin.act(&entry.line).is_ok() == entry.accepted;
    if !game.journal().iter().all(goes_alike) {
        return Ok(0);
    }
    let [a, b] = [game, &twin].map(|game| serde_json::to_vec(&game.view(viewer)).ok());
    if a == b { compare([game, &twin], viewer, &[Bot::Random]).map(|()| 1) } else { Ok(0) }
}
