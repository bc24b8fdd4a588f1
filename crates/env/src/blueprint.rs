//! What is fixed for a setup: its action numbers and the layout of its observations.
//!
//! A script declares its verbs, but not the values that it will offer or the things that it will
//! show. Those are found by a few random games with fixed seeds, so one setup always has one
//! blueprint. What they miss gets a spare number, or a channel for all others.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use henka_game::{Arg, ArgKind, Dice, Game, Phase, Refusal, Seat, Sight, Simulation, Value, Verb};

use crate::layout::{Fact, Layout, MOST_VALUES, Plane, words_of};
use crate::track::Track;
use crate::vocabulary::{END, Vocabulary};

const GAMES: i64 = 8;
/// After so many actions of a game, offers are listed only once in as many.
const LISTED_EVERY: usize = 16;
const SPARE_NUMBERS: usize = 16;
/// The most planes and the most facts that rules can add.
const MOST_CHANNELS: usize = 24;
/// The most blueprints that are kept for the next game of their setup.
const KEPT: usize = 16;
const MARKING_VERBS: [&str; 3] = ["dead", "agree", "resume"];

static MADE: Mutex<Vec<Arc<Blueprint>>> = Mutex::new(Vec::new());

/// All that the games of one setup have in common.
pub struct Blueprint {
    pub(crate) start: Track,
    first: Game,
    pub(crate) vocabulary: Vocabulary,
    pub(crate) layout: Layout,
    /// Whether anything was drawn by lot in its random games.
    pub draws_lot: bool,
    /// Whether anything is drawn before the first action.
    pub begins_with_lot: bool,
    /// Whether a rule hid stones in them, or a choice was sealed.
    pub has_secrets: bool,
}

/// What random games have shown.
#[derive(Default)]
struct Findings {
    verbs: Vec<Verb>,
    /// Numbers, by their bits, and other words.
    numbers: BTreeSet<u64>,
    words: BTreeSet<String>,
    planes: BTreeSet<Plane>,
    facts: BTreeSet<Fact>,
    panels: BTreeMap<String, BTreeSet<String>>,
    draws_lot: bool,
    has_secrets: bool,
}

impl Blueprint {
    /// That of a game's setup, whatever its seed and however far it has come.
    pub fn of(game: &Game) -> Result<Arc<Self>, Refusal> {
        let is_alike = |it: &&Arc<Self>| {
            let (own, other) = (it.first.setup(), game.setup());
            (&own.variant, &own.options, it.first.sources())
                == (&other.variant, &other.options, game.sources())
        };
        let made = || MADE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = made().iter().find(is_alike) {
            return Ok(known.clone());
        }
        let blueprint = Arc::new(Self::discover(game.reseeded(0)?)?);
        let mut made = made();
        made.insert(0, blueprint.clone());
        made.truncate(KEPT);
        Ok(blueprint)
    }

    fn discover(first: Game) -> Result<Self, Refusal> {
        let (start, mut found) = (Track::new(first.clone()), Findings::default());
        let world = start.world();
        found.note_verbs(world);
        for seed in 0..GAMES {
            // A rule that breaks down shows itself in play.
            let _ = found.play(start.restarted(seed)?.world().clone(), &mut Dice::new(seed as u64));
        }
        Ok(Self {
            vocabulary: found.vocabulary(world),
            layout: found.layout(world),
            draws_lot: found.draws_lot,
            begins_with_lot: world.lots_drawn() > 0,
            has_secrets: found.has_secrets,
            start,
            first,
        })
    }

    /// The word that each number stands for.
    pub fn words(&self) -> &[String] {
        self.vocabulary.words()
    }

    /// That of an observation: its channels, and then the rows and columns of a lattice or else
    /// the points.
    pub fn shape(&self) -> Vec<usize> {
        self.layout.shape()
    }

    /// What each channel holds.
    pub fn channels(&self) -> Vec<String> {
        self.layout.names()
    }

    /// The seats that play.
    pub fn players(&self) -> impl Iterator<Item = Seat> {
        self.first.roster().players()
    }

    /// The steps after which a game is truncated, unless somebody says otherwise.
    pub fn usual_max_steps(&self) -> usize {
        self.start.world().cap()
    }
}

impl Findings {
    fn play(&mut self, mut world: Simulation, dice: &mut Dice) -> Result<(), Refusal> {
        for step in 0..world.cap() / 5 {
            self.draws_lot |= world.lots_drawn() > 0;
            self.note_verbs(&world);
            let Some(seat) = world.draw_seat(dice).filter(|_| !world.is_plain_go()) else { break };
            self.has_secrets |= world.has_sight_rule() || world.is_sealing(seat);
            self.note_sight(&world.sight(seat));
            let takes_values = |verb: &Verb| {
                verb.args
                    .iter()
                    .any(|it| matches!(it, ArgKind::Whole | ArgKind::Number | ArgKind::Word(_)))
            };
            if (step < LISTED_EVERY || dice.below(LISTED_EVERY) == 0)
                && world.verbs().iter().any(takes_values)
            {
                let actions = world.some_candidates(seat, dice)?;
                actions
                    .iter()
                    .flat_map(|action| action.args())
                    .for_each(|arg| self.note_value(arg));
            }
            world.act_randomly(dice)?;
        }
        Ok(())
    }

    fn note_verbs(&mut self, world: &Simulation) {
        for verb in world.verbs() {
            if !self.verbs.iter().any(|known| known.name == verb.name) {
                self.verbs.push(verb.clone());
            }
        }
    }

    fn note_value(&mut self, arg: &Arg) {
        match arg {
            Arg::Whole(whole) => self.numbers.insert((*whole as f64).to_bits()),
            Arg::Number(number) => self.numbers.insert(number.to_bits()),
            Arg::Word(word) => self.words.insert(word.clone()),
            _ => false,
        };
    }

    fn note_sight(&mut self, sight: &Sight) {
        for board in 0..sight.roster().boards() {
            self.planes.extend(sight.signs(board).map(|(_, word)| Plane::Sign(word.to_owned())));
            self.planes.extend(sight.figures(board).filter_map(Plane::of_figure));
        }
        self.facts.extend(sight.decrees().map(|name| Fact::Decree(name.to_owned())));
        if let Phase::Asked(name) = sight.phase() {
            self.facts.insert(Fact::Phase(name.to_string()));
        }
        for panel in sight.panels() {
            let values = self.panels.entry(panel.label.clone()).or_default();
            values.extend(words_of(panel).filter(|_| values.len() < MOST_VALUES));
        }
    }

    /// The verbs that have numbers. The point alone stands for `play`.
    fn numbered_verbs(&self, world: &Simulation) -> impl Iterator<Item = &Verb> {
        let has_marking = world.ends_by_agreement();
        self.verbs.iter().filter(move |verb| match verb.name.as_str() {
            "play" | "resign" => false,
            name => {
                !verb.args.contains(&ArgKind::Text)
                    && (has_marking || !MARKING_VERBS.contains(&name))
            }
        })
    }

    fn vocabulary(&self, world: &Simulation) -> Vocabulary {
        let verbs = || self.numbered_verbs(world);
        let declared = verbs().flat_map(|verb| &verb.args).flat_map(|kind| match kind {
            ArgKind::Word(words) => &words[..],
            _ => &[],
        });
        let mut numbers: Vec<f64> = self.numbers.iter().copied().map(f64::from_bits).collect();
        numbers.sort_by(f64::total_cmp);
        let has_rules = !world.is_plain_go();
        let words = (verbs().map(|verb| verb.name.clone()))
            .chain(declared.chain(&self.words).cloned())
            .chain(numbers.into_iter().map(|number| Value::Number(number).to_string()))
            .chain(has_rules.then(|| END.to_owned()));
        Vocabulary::new(world.board(), words, if has_rules { SPARE_NUMBERS } else { 0 })
    }

    fn layout(&self, world: &Simulation) -> Layout {
        let (colours, has_rules) =
            (0..world.roster().colours().iter().count(), !world.is_plain_go());
        let mut planes: Vec<Plane> = colours.clone().map(Plane::Stones).collect();
        planes.extend([Plane::Empty, Plane::LastMove, Plane::Passes]);
        let mut facts = vec![Fact::ToAct, Fact::Colour];
        if world.ends_by_agreement() {
            planes.push(Plane::Dead);
            facts.push(Fact::Phase(Phase::Marking.to_string()));
        }
        if has_rules || world.charges_for_stones() {
            planes.extend(colours.map(Plane::Prisoners));
        }
        if has_rules {
            planes.extend([Plane::Unowned, Plane::MovesThisTurn, Plane::Komi, Plane::OtherSigns]);
        }
        if self.numbered_verbs(world).any(|verb| !verb.args.is_empty()) {
            facts.push(Fact::Word);
        }
        if self
            .numbered_verbs(world)
            .any(|verb| verb.args.len() > 1 || verb.args.iter().any(ArgKind::is_open_ended))
        {
            facts.push(Fact::ChosenPoints);
        }
        let panels = self
            .panels
            .iter()
            .map(|(label, values)| Fact::Panel(label.clone(), values.iter().cloned().collect()));
        planes.extend(self.planes.iter().take(MOST_CHANNELS).cloned());
        facts.extend(
            panels.take(MOST_CHANNELS).chain(self.facts.iter().take(MOST_CHANNELS).cloned()),
        );
        Layout::new(world.board(), world.roster().boards(), planes, facts)
    }
}
