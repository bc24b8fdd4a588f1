//! Games between bots: whether the rule comes into play, whether they end, and who wins.

use std::collections::BTreeSet;
use std::sync::Arc;

use henka_bot::Bot;
use henka_game::{Game, Library, Outcome, Setup};
use henka_session::{Interruptible, Millis, Session, action_cap};
use henka_text::{capitalised, counted, first_word, listed, side_title};

use crate::{Finding, Picture, Tone, has_programme};

const BOT: &str = "mcts:50";
const MOST_GAMES: i64 = 60;
/// How far a programme's clock moves with each action.
const PACE: Millis = 10_000;
/// With fewer finished games, nothing is said of who is favoured.
const FEWEST: usize = 6;
/// The standard deviations beyond which a lead in wins is not put down to chance (5%, two-sided).
const SURE: f64 = 1.96;

struct Played {
    game: Game,
    /// The rules that came into play.
    covered: BTreeSet<String>,
    /// Why a bot could not go on.
    failure: Option<String>,
}

pub struct Games<'a> {
    start: &'a Game,
    played: Vec<Played>,
}

/// One game, unless time runs out during it.
fn play(game: Game, has_time: &dyn Fn() -> bool) -> Option<Played> {
    let (bot, seed, cap): (Bot, _, _) =
        (BOT.parse().ok()?, game.setup().seed as u64, action_cap(&game));
    let player = Interruptible { bot: &bot, must_stop: &|| !has_time() };
    let (mut session, mut last) = (Session::new(game).ok()?, None);
    let (failure, covered) = session.with_coverage(|session| {
        for count in (1..=cap as u64).take_while(|_| has_time()) {
            last = session.next_to_act(last, |_| true);
            let seat = last?;
            // A rule that only bars points comes into play when the actions are listed.
            let listed = session.choices(seat).map_err(|refusal| refusal.message);
            let acted = listed
                .and_then(|_| session.let_act(&player, seat, seed).map_err(|it| it.to_string()));
            if acted.is_err() {
                return acted.err();
            }
            session.advance_to(PACE * count);
        }
        None
    });
    has_time().then(|| Played { game: session.into_game(), covered, failure })
}

fn is_official(game: &Game, line: &str) -> bool {
    let roster = game.roster();
    roster.find(first_word(line).0).is_some_and(|seat| roster.spec(seat).official)
}

impl<'a> Games<'a> {
    pub fn play(library: &Arc<dyn Library>, start: &'a Game, has_time: &dyn Fn() -> bool) -> Self {
        let seeded =
            |seed| Game::new(library.clone(), Setup { seed, ..start.setup().clone() }).ok();
        Self {
            start,
            played: (1..=MOST_GAMES).map_while(|seed| play(seeded(seed)?, has_time)).collect(),
        }
    }

    pub fn findings(&self) -> impl Iterator<Item = Finding> {
        let findings = match self.played.is_empty() {
            true => {
                let answer = "The bots could not finish one in time. Try it on a smaller board.";
                vec![Some(Finding::new("Do games end?", Tone::Caution, answer))]
            }
            false => vec![self.coverage(), Some(self.endings()), self.favour(), self.komi()],
        };
        findings.into_iter().flatten()
    }

    fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.played.iter().filter_map(|played| played.game.outcome())
    }

    fn out_of_all(&self, count: usize) -> String {
        format!("{count} of {} between bots", counted(self.played.len(), "game"))
    }

    /// A programme comes into play by making a call. Nothing is said of a rule that only sets the
    /// game up.
    fn coverage(&self) -> Option<Finding> {
        const QUESTION: &str = "Does it ever come into play?";
        let rules = self.start.coverable_rules();
        let has_come = |Played { game, covered, .. }: &&Played| match has_programme(game) {
            true => game.journal().iter().any(|entry| is_official(game, &entry.line)),
            false => !covered.is_disjoint(&rules),
        };
        let counts = self.played.iter().filter(has_come).count();
        let games = self.out_of_all(counts);
        (!rules.is_empty()).then(|| match counts {
            0 => {
                let answer = format!("No: in {games}. Is its condition too rare, or never true?");
                Finding::new(QUESTION, Tone::Caution, answer)
            }
            _ => Finding::new(QUESTION, Tone::Fine, format!("Yes, in {games}.")),
        })
    }

    fn endings(&self) -> Finding {
        const QUESTION: &str = "Do games end?";
        let (ended, others): (Vec<_>, Vec<_>) =
            self.played.iter().partition(|played| played.game.outcome().is_some());
        let mut lengths = Vec::from_iter(ended.iter().map(|played| played.game.moves()));
        lengths.sort();
        let usual = lengths.get(lengths.len() / 2).map(|moves| counted(*moves as usize, "move"));
        let usual =
            usual.map(|moves| format!(", as a rule after about {moves}")).unwrap_or_default();
        let games = format!("{} ended{usual}.", self.out_of_all(ended.len()));
        let (tone, answer) = match others.iter().find_map(|played| played.failure.as_ref()) {
            Some(why) => (Tone::Fault, format!("Not always. {games} One broke down: {why}")),
            None if others.is_empty() => (Tone::Fine, format!("Yes. {games}")),
            None => (Tone::Caution, format!("Not always. {games} The others went on and on.")),
        };
        let shown = others.first().or(ended.first()).map(|Played { game, .. }| Picture {
            caption: game
                .outcome()
                .map_or("Unfinished".to_owned(), |it| capitalised(&it.to_string())),
            game: game.clone(),
            barred: Default::default(),
        });
        Finding { pictures: shown.into_iter().collect(), ..Finding::new(QUESTION, tone, answer) }
    }

    fn favour(&self) -> Option<Finding> {
        const QUESTION: &str = "Who is favoured?";
        let (sides, games) = (self.start.roster().sides(), self.outcomes().count());
        let wins = |side: &String| self.outcomes().filter(|it| it.winners.contains(side)).count();
        let mut bars = Vec::from_iter(sides.iter().map(|side| (side_title(side), wins(side))));
        let (leader, most) = bars.iter().max_by_key(|(_, wins)| *wins)?.clone();
        let (decided, share) =
            (bars.iter().map(|it| it.1).sum::<usize>(), 1.0 / sides.len() as f64);
        let (expected, spread) = (decided as f64 * share, decided as f64 * share * (1.0 - share));
        let record = format!("{leader} won {most} of {}", counted(games, "game"));
        let (tone, answer) = if games < FEWEST {
            (
                Tone::Fine,
                "Too few games were finished to say. Try it on a smaller board.".to_owned(),
            )
        } else if most as f64 - 0.5 - expected > SURE * spread.sqrt() {
            (Tone::Caution, format!("{record}, which is more than chance explains."))
        } else {
            (Tone::Fine, format!("Nobody clearly. {record}, which may well be chance."))
        };
        bars.extend((decided < games).then(|| ("Nobody".to_owned(), games - decided)));
        let answer = format!("{answer} These are quick, weak bots; people may find otherwise.");
        Some(Finding { bars, ..Finding::new(QUESTION, tone, answer) })
    }

    fn komi(&self) -> Option<Finding> {
        const QUESTION: &str = "Which komi should I try?";
        let komi: f64 = self.start.option("komi").parse().ok()?;
        let lead = |outcome: &Outcome| match &outcome.scores[..] {
            [(first, black), (_, white)] if first == "black" => Some(black - white),
            _ => None,
        };
        let mut leads = Vec::from_iter(self.outcomes().filter_map(lead));
        leads.sort_by(f64::total_cmp);
        let answer = if leads.len() >= FEWEST && 2 * leads.len() > self.played.len() {
            komi_advice(komi, &leads)
        } else {
            let reasons = BTreeSet::from_iter(self.outcomes().map(|it| format!("`{}`", it.reason)));
            let reasons = listed(reasons, "or");
            format!(
                "Too few games were counted between Black and White to say. They ended by {reasons}."
            )
        };
        self.outcomes().next().map(|_| Finding::new(QUESTION, Tone::Fine, answer))
    }
}

/// The fair komi is the one at which Black would have won half of the games. `leads` are Black's,
/// in order, and the interval is that of their median.
fn komi_advice(komi: f64, leads: &[f64]) -> String {
    let count = leads.len();
    let outer = ((count as f64 - SURE * (count as f64).sqrt()) / 2.0) as usize;
    let [low, fair, high] = [outer, count / 2, count - 1 - outer].map(|at| komi + leads[at]);
    let range =
        if low == high { format!("at {fair}") } else { format!("between {low} and {high}") };
    let range = format!("These games put the fair komi {range}");
    match (low..=high).contains(&komi) {
        true => format!("Keep {komi} for now. {range}."),
        false => format!("Try {fair} in place of {komi}, and ask again. {range}."),
    }
}
