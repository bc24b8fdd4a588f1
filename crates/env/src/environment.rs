//! One game, stepped a word at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use henka_board::{Point, PointSet};
use henka_bot::Bot;
use henka_game::{Action, Dice, Game, Reason, Refusal, Roster, Seat, Viewer};
use henka_session::Session;
use serde::{Deserialize, Serialize};

use crate::Blueprint;
use crate::layout::Draft;
use crate::options::Options;
use crate::track::Track;
use crate::vocabulary::END;

/// How many games are drawn for one that waits for the same seats as the true one.
const RESAMPLINGS: usize = 8;

/// A game whose actions are numbers. Whatever fails leaves it as it was.
#[derive(Clone)]
pub struct Environment {
    blueprint: Arc<Blueprint>,
    pub(crate) track: Track,
    pub(crate) drafts: Drafts,
    pub(crate) steps: Vec<Step>,
    /// The options that were last worked out, and until the game changes, for whom.
    options: (Option<Seat>, Options),
    /// The seed of the lot, if that is not the game's first.
    pub(crate) lot: Option<i64>,
    pub(crate) origin: Option<Arc<Origin>>,
}

/// What it takes to undo a step.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Step {
    drafts: Drafts,
    /// How long the journal was.
    entries: usize,
}

/// The words of the action that each seat is putting together, by the seat's place, if it is.
pub(crate) type Drafts = BTreeMap<usize, Vec<String>>;

/// Where a resampled game came from.
pub(crate) struct Origin {
    pub environment: Environment,
    pub seat: Seat,
    pub seed: i64,
    /// That seat's information state there, without its draft.
    past: String,
}

impl Environment {
    /// Goes on with a game.
    pub fn new(game: Game) -> Result<Self, Refusal> {
        Ok(Self::on_track(Blueprint::of(&game)?, Track::new(game)))
    }

    /// A new game of a setup.
    pub fn start(blueprint: &Arc<Blueprint>, seed: i64) -> Result<Self, Refusal> {
        Ok(Self::on_track(blueprint.clone(), blueprint.start.restarted(seed)?))
    }

    fn on_track(blueprint: Arc<Blueprint>, track: Track) -> Self {
        let (drafts, steps) = Default::default();
        Self {
            blueprint,
            track,
            drafts,
            steps,
            options: Default::default(),
            lot: None,
            origin: None,
        }
    }

    /// What is fixed for its setup.
    pub fn blueprint(&self) -> &Arc<Blueprint> {
        &self.blueprint
    }

    /// Who takes part.
    pub fn roster(&self) -> &Roster {
        self.track.world().roster()
    }

    /// The seats that the game is waiting for.
    pub fn to_act(&self) -> impl Iterator<Item = Seat> + use<> {
        self.track.to_act().seats()
    }

    /// Whether the rules have ended it.
    pub fn is_over(&self) -> bool {
        self.track.outcome().is_some()
    }

    /// How many steps it has had, with those before it was resampled.
    pub fn steps(&self) -> usize {
        self.steps.len() + self.origin.as_ref().map_or(0, |it| it.environment.steps())
    }

    /// How many draws by lot it has had. The seats may not know that.
    pub fn lots_drawn(&self) -> u64 {
        self.track.world().lots_drawn()
    }

    /// A seat's reward: 1 if its side has won, -1 if only others have, and else 0.
    pub fn reward(&self, seat: Seat) -> f32 {
        let Some(outcome) = self.track.outcome() else { return 0.0 };
        let (sides, side) = (self.roster().sides(), self.track.world().side_of(seat));
        match side.map(|side| outcome.winners.contains(&sides[side])) {
            _ if outcome.winners.is_empty() || outcome.winners.len() == sides.len() => 0.0,
            Some(true) => 1.0,
            Some(false) => -1.0,
            None => 0.0,
        }
    }

    /// The refereed game, for its views and its record.
    pub fn game(&mut self) -> Result<&Game, Refusal> {
        self.track.game()
    }

    /// The text of its `.henka` record.
    pub fn record(&mut self) -> Result<String, Refusal> {
        if self.origin.is_some() {
            return Err(Refusal::new(
                Reason::Forbidden,
                "a resampled game has no past, and so no record",
            ));
        }
        Ok(henka_record::record_text(self.game()?, &[]))
    }

    fn draft(&self, seat: Seat) -> &[String] {
        self.drafts.get(&seat.index()).map_or(&[], Vec::as_slice)
    }

    fn options(&mut self, seat: Seat) -> Result<&Options, Refusal> {
        if self.options.0 != Some(seat) {
            self.options = (Some(seat), self.find_options(seat)?);
        }
        Ok(&self.options.1)
    }

    fn find_options(&mut self, seat: Seat) -> Result<Options, Refusal> {
        let vocabulary = &self.blueprint.vocabulary;
        if !self.track.to_act().has(seat) {
            return Ok(Options::default());
        }
        let Some((verb, given)) = self.draft(seat).split_first() else {
            let first = self.track.first_words(seat)?;
            let graph = self.track.world().position(self.roster().spec(seat).board).board();
            let added = (vocabulary.points..graph.len()).map(Point::new);
            let added: PointSet = added.filter(|point| first.stones.contains(*point)).collect();
            let verbs = first.verbs.iter().map(|verb| &*self.track.verbs()[*verb].name);
            let words = verbs.chain(added.iter().map(|point| graph.name(point)));
            return Ok(Options::new(&first.stones - &added, words, vocabulary));
        };
        let next =
            self.track.narrow(seat, verb, &given.iter().map(String::as_str).collect::<Vec<_>>())?;
        let words = next.words.iter().map(String::as_str).chain(next.may_stop.then_some(END));
        Ok(Options::new(PointSet::new(), words, vocabulary))
    }

    /// The numbers that a seat may choose now, rising.
    pub fn legal(&mut self, seat: Seat) -> Result<Vec<usize>, Refusal> {
        let options = self.options(seat)?;
        let mut numbers = Vec::with_capacity(options.len());
        options.iter().for_each(|number| numbers.push(number));
        Ok(numbers)
    }

    /// The same as a flag for each number.
    pub fn write_mask(&mut self, seat: Seat, mask: &mut [bool]) -> Result<(), Refusal> {
        self.options(seat).map(|options| options.write_mask(mask))
    }

    /// The word that a number stands for, to a seat at this moment.
    pub fn word(&mut self, seat: Seat, number: i64) -> Result<String, Refusal> {
        let blueprint = self.blueprint.clone();
        let word = self.options(seat)?.word(number as usize, &blueprint.vocabulary);
        let last = blueprint.words().len() - 1;
        word.map(str::to_owned).ok_or_else(|| {
            Refusal::bad_input(format!("no action {number}; they run from 0 to {last}"))
        })
    }

    /// The number that a word has, for a seat at this moment.
    pub fn number(&mut self, seat: Seat, word: &str) -> Result<usize, Refusal> {
        let blueprint = self.blueprint.clone();
        let number = self.options(seat)?.number(word, &blueprint.vocabulary);
        number.ok_or_else(|| Refusal::bad_input(format!("no action is called `{word}`")))
    }

    /// Refuses a number that a seat may not choose now.
    pub fn check(&mut self, seat: Seat, number: i64) -> Result<(), Refusal> {
        self.options(seat)?;
        let vocabulary = &self.blueprint.vocabulary;
        if self.options.1.has(number as usize, vocabulary) {
            return Ok(());
        }
        let (word, name) = (self.word(seat, number)?, self.roster().name(seat).to_owned());
        if !self.track.to_act().has(seat) {
            let why = if self.is_over() {
                "the game is over".to_owned()
            } else {
                format!("the game is not waiting for {name}")
            };
            return Err(Refusal::new(Reason::NotYourTurn, why));
        }
        if self.draft(seat).is_empty() && (number as usize) < self.blueprint.vocabulary.points {
            self.game()?.judge(seat, &format!("play {word}"), Viewer::Seat(seat))?;
        }
        Err(Refusal::new(
            Reason::Forbidden,
            format!("action {number}, `{word}`, is not open to {name} now"),
        ))
    }

    /// Takes one word of a seat's action, and makes the action once that is whole. A try that is
    /// refused for what the seat could not know is a step like any other.
    pub fn step(&mut self, seat: Seat, number: i64) -> Result<(), Refusal> {
        self.check(seat, number)?;
        let step = Step { drafts: self.drafts.clone(), entries: self.track.entries() };
        if self.draft(seat).is_empty() && (number as usize) < self.blueprint.vocabulary.points {
            self.track.attempt(seat, Action::play(Point::new(number as usize)))?;
        } else {
            let word = self.word(seat, number)?;
            match self.say(seat, self.draft(seat).to_vec(), word)? {
                Some(draft) => self.drafts.insert(seat.index(), draft),
                None => self.drafts.remove(&seat.index()),
            };
        }
        self.note(step);
        Ok(())
    }

    /// Adds a word to a draft, and returns that unless it has become an action.
    fn say(
        &mut self,
        seat: Seat,
        mut draft: Vec<String>,
        word: String,
    ) -> Result<Option<Vec<String>>, Refusal> {
        let verb =
            self.track.verbs().iter().find(|it| it.is_called(draft.first().unwrap_or(&word)));
        let is_whole = match (word.as_str(), verb) {
            (END, _) => true,
            (_, None) => {
                draft = vec!["play".to_owned(), word];
                true
            }
            (_, Some(verb)) => {
                draft.push(word);
                let given: Vec<&str> = draft[1..].iter().map(String::as_str).collect();
                match verb.args.last().is_some_and(|kind| kind.is_open_ended()) {
                    true if given.len() >= verb.args.len() => {
                        let next = self.track.narrow(seat, &verb.name, &given)?;
                        next.may_stop && next.words.is_empty()
                    }
                    _ => given.len() == verb.args.len(),
                }
            }
        };
        if !is_whole {
            return Ok(Some(draft));
        }
        let action = self.track.world().parse(seat, &draft.join(" "))?;
        self.track.attempt(seat, action).map(|()| None)
    }

    /// Ends a step. A seat whose draft has no way on starts its action again.
    fn note(&mut self, step: Step) {
        self.steps.push(step);
        self.options.0 = None;
        for seat in self.roster().seats() {
            if !self.draft(seat).is_empty() && self.options(seat).is_ok_and(Options::is_empty) {
                self.drafts.remove(&seat.index());
                self.options.0 = None;
            }
        }
    }

    /// Does something in a seat on the refereed game, as one step if that leaves any trace.
    fn referee<T>(
        &mut self,
        seat: Seat,
        work: impl FnOnce(&mut Game) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (entries, done) = (self.track.entries(), self.track.change(work));
        if self.track.entries() > entries {
            let step = Step { drafts: self.drafts.clone(), entries };
            self.drafts.remove(&seat.index());
            self.note(step);
        }
        done
    }

    /// Makes a seat's whole `VERB [ARG …]`.
    pub fn act(&mut self, seat: Seat, text: &str) -> Result<(), Refusal> {
        self.referee(seat, |game| game.act(&format!("{} {text}", game.roster().name(seat))))
    }

    /// Lets a bot make one action in a seat, and returns that.
    pub fn let_act(&mut self, bot: &Bot, seat: Seat, seed: u64) -> Result<String, Refusal> {
        self.referee(seat, |game| {
            let mut session = Session::without_programme(game.clone());
            let action = session.let_act(bot, seat, seed).map_err(|failure| *failure.refusal)?;
            *game = session.into_game();
            Ok(action)
        })
    }

    /// Takes back the last step.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        let nothing = || Refusal::new(Reason::Forbidden, "there is nothing to undo");
        let Step { drafts, entries } = self.steps.pop().ok_or_else(nothing)?;
        self.track.change(|game| {
            game.rewind(entries);
            Ok(())
        })?;
        (self.drafts, self.options.0) = (drafts, None);
        self.lot.map_or(Ok(()), |seed| self.track.reseed(seed))
    }

    /// Makes all later draws by lot follow another seed.
    pub fn reseed(&mut self, seed: i64) -> Result<(), Refusal> {
        self.lot = Some(seed);
        self.track.reseed(seed)
    }

    /// Writes what a seat knows into an array of the blueprint's shape.
    pub fn observe(&mut self, seat: Seat, array: &mut [f32]) {
        let (vocabulary, mut draft) = (&self.blueprint.vocabulary, Draft::default());
        for number in self.draft(seat).iter().filter_map(|word| vocabulary.number(word)) {
            match number < vocabulary.points {
                true => drop(draft.points.insert(Point::new(number))),
                false => draft.word = Some(number),
            }
        }
        self.blueprint.layout.write(&self.track.sight(seat), &draft, array);
    }

    /// Each pair of neighbours on a seat's board, by their numbers.
    pub fn edges(&self, seat: Seat) -> Vec<[usize; 2]> {
        let graph = self.track.world().position(self.roster().spec(seat).board).board();
        let edges = graph.edges().map(|(a, b)| [a.index(), b.index()]);
        edges
            .filter(|ends| ends.iter().all(|end| *end < self.blueprint.vocabulary.points))
            .collect()
    }

    /// All that a seat has heard and said, and what it sees. It is the same in any two games that
    /// the seat cannot tell apart, and in no others.
    pub fn information_state(&mut self, seat: Seat) -> Result<String, Refusal> {
        Ok(format!("{}\n{}", self.past(seat)?, self.draft(seat).join(" ")))
    }

    fn past(&mut self, seat: Seat) -> Result<String, Refusal> {
        let earlier = self.origin.as_ref().filter(|it| it.seat == seat).map(|it| it.past.clone());
        let (game, viewer) = (self.track.game()?, Viewer::Seat(seat));
        let name = game.roster().name(seat);
        let heard = game
            .heard(viewer)
            .into_iter()
            .map(|it| format!("{} {:?}", it.text, it.points.unwrap_or_default()));
        let said = game.journal().iter().filter(|entry| entry.seat() == Some(seat));
        let news: Vec<String> = heard.chain(said.map(|entry| entry.line.clone())).collect();
        Ok(match earlier {
            Some(earlier) if news.is_empty() => earlier,
            _ => {
                let view = serde_json::json!(game.view_without_events(viewer));
                format!("{}{name}\n{}\n{view}", earlier.unwrap_or_default(), news.join("\n"))
            }
        })
    }

    /// A game that agrees with all that a seat knows. The rest, and the lot, are drawn afresh.
    pub fn resample(&mut self, seat: Seat, seed: i64) -> Result<Self, Refusal> {
        let (past, mut dice) = (self.past(seat)?, Dice::new(seed as u64));
        let game = self.track.game()?;
        let mut sample = game.information_state(seat).resample(dice.roll());
        for _ in 1..RESAMPLINGS {
            if sample.to_act() != game.to_act() {
                sample = game.information_state(seat).resample(dice.roll());
            }
        }
        let mut new = Self::on_track(self.blueprint.clone(), Track::new(sample));
        new.drafts
            .extend(self.drafts.get(&seat.index()).map(|draft| (seat.index(), draft.clone())));
        new.origin = Some(Arc::new(Origin { environment: self.clone(), seat, seed, past }));
        Ok(new)
    }
}
