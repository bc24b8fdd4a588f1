//! Making the game that shows a flaw as short as it can be.

use std::sync::Arc;

use henka_game::{Game, Library};

use super::{Flaw, Sequel, Sound, attempt, examine, twins};

/// The search stops after it has replayed so many actions, so it gives one answer on any machine.
const BUDGET: usize = 30_000;
/// What it costs to examine a position, in actions.
const EXAMINATION: usize = 150;

impl Flaw {
    fn len(&self) -> usize {
        self.game.journal().len()
    }

    fn needs_examination(&self) -> bool {
        matches!(self.sequel, Sequel::Examination)
    }

    /// Its actions, each with the one that stands for it in the twin game.
    fn lines(&self) -> Vec<[String; 2]> {
        let lines =
            |game: &Game| game.journal().iter().map(|it| it.line.clone()).collect::<Vec<_>>();
        let mut own = lines(&self.game);
        let mut other = match &self.sequel {
            Sequel::Twin(twin, _) => lines(twin),
            Sequel::Action(line) => {
                own.push(line.clone());
                Vec::new()
            }
            Sequel::Examination => Vec::new(),
        };
        let length = own.len().max(other.len());
        own.resize(length, String::new());
        other.resize(length, String::new());
        own.into_iter().zip(other).map(Into::into).collect()
    }

    /// Plays other lines in place of its own. Those that are now refused drop out.
    fn retry(&self, library: &Arc<dyn Library>, lines: &[[String; 2]]) -> Sound {
        let mut game = self.game.clone();
        game.rewind(0);
        if let Sequel::Twin(_, viewer) = self.sequel {
            return twins::retrace(&game, lines, viewer);
        }
        lines.iter().try_for_each(|[line, _]| attempt(&mut game, line).map(drop))?;
        if self.needs_examination() { examine(library, &game) } else { Ok(()) }
    }
}

/// The shortest form of a flaw, or of any other of its kind.
pub(super) fn shortest(
    library: &Arc<dyn Library>,
    first: Flaw,
    mut others: impl Iterator<Item = Box<Flaw>>,
) -> Flaw {
    let mut budget = BUDGET;
    let mut best = shrunk(library, first, &mut budget);
    while best.len() > 1 && budget > 0 {
        let Some(other) = others.find(|other| other.kind == best.kind) else { break };
        best = std::cmp::min_by_key(best, shrunk(library, *other, &mut budget), Flaw::len);
    }
    best
}

/// Leaves out ever shorter runs of actions, and then any two, for as long as the flaw stays.
fn shrunk(library: &Arc<dyn Library>, mut flaw: Flaw, budget: &mut usize) -> Flaw {
    loop {
        let lines = flaw.lines();
        let count = lines.len();
        let halves = std::iter::successors(Some(count), |run| (*run > 1).then(|| run.div_ceil(2)));
        let runs = halves.flat_map(|run| {
            (0..count).step_by((run / 2).max(1)).rev().map(move |at| (at..at + run, 0..0))
        });
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a..a + 1, b..b + 1)));
        let cost = count + if flaw.needs_examination() { EXAMINATION } else { 1 };
        let mut cuts =
            std::iter::once((0..count, 0..0)).chain(runs).chain(pairs).take_while(|_| {
                *budget = budget.saturating_sub(cost);
                *budget > 0
            });
        let shorter = cuts.find_map(|(a, b)| {
            let kept = (0..count).filter(|at| !a.contains(at) && !b.contains(at));
            let kept: Vec<_> = kept.map(|at| lines[at].clone()).collect();
            let found = flaw.retry(library, &kept).err();
            found.filter(|found| found.kind == flaw.kind && found.len() < flaw.len())
        });
        match shorter {
            Some(shorter) => flaw = *shorter,
            None => return flaw,
        }
    }
}
