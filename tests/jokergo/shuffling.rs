//! Random games in which every rule of the catalogue comes and goes at random moments.

use std::collections::BTreeSet;
use std::sync::Arc;

use henka_bot::Bot;
use henka_catalogue::Catalogue;
use henka_game::{Dice, Game, Phase, Reason, Refusal, View, Viewer};
use henka_record::{Replay, parse_setup, record_text};

use super::views;

const GAMES: [&str; 8] = [
    "jokergo size=5 jokers=0",
    "jokergo size=5 jokers=unlimited",
    "jokergo+rengo size=5 ko=situational suicide=true",
    "jokergo+four-colour size=5",
    "jokergo+phantom size=5 jokers=unlimited",
    "jokergo+hexagonal size=2 jokers=unlimited",
    "jokergo+bughouse size=4",
    "jokergo+zengo size=7 ko=simple",
];
const STEPS: usize = 60;

/// The rulebook's rules that change neither the seats nor the points of a 5x5 board.
const SWITCHABLE: &str = "atom bidding capture checkers clear-lines connecting dagger electric \
    no-go one-colour phantom pink-stone sesquito simultaneous simultaneous-capture toroidal \
    twin-move wrong-colour anti-capture button capture-points cylinder drift freeze frisbee gonnect \
    gravity hidden-move keima klein lighthouse mobius n-plus-one one-eyed parallel pixel \
    ponnuki-points progressive pyramid redstone super-tic-tac-go tetris thue-morse traitor";
const NOT_SWITCHABLE: &str = "bidding-komi bughouse four-colour hexagonal jokergo pair-go \
    phantom-rengo rengo round tactic triangular yose zengo zengo-odd cube quantum \
    rhombitrihexagonal sierpinski";

struct Trial {
    catalogue: Arc<Catalogue>,
    game: Game,
    dice: Dice,
}

impl Trial {
    fn new(catalogue: &Arc<Catalogue>, new: &str, seed: u64) -> Self {
        let setup = parse_setup(&format!("{new} seed={seed}")).unwrap();
        let game = Game::new(catalogue.clone(), setup).unwrap();
        Self { catalogue: catalogue.clone(), game, dice: Dice::new(seed) }
    }

    fn story(&self) -> String {
        let lines = self.game.journal().iter().map(|entry| format!("\n{}", entry.line));
        henka_record::new_line(self.game.setup()) + lines.collect::<String>().as_str()
    }

    fn truth(&self) -> View {
        self.game.view(Viewer::Referee)
    }

    /// Acts, and checks what must hold of any action.
    fn act(&mut self, line: &str) -> Result<(), Refusal> {
        let (entries, is_watched) = (self.game.journal().len(), self.dice.below(4) == 0);
        let before = is_watched.then(|| views(&self.game));
        let outcome = self.game.act(line);
        if let Err(refusal) = &outcome {
            assert_ne!(refusal.reason, Reason::ScriptError, "{}\n{line}: {refusal}", self.story());
        }
        let mut undone = self.game.clone();
        if let Some(before) =
            before.filter(|_| outcome.is_ok() || undone.journal().len() == entries)
        {
            if outcome.is_ok() {
                undone.undo().unwrap();
            }
            assert_eq!(views(&undone), before, "{}\n{line} left a trace", self.story());
        }
        self.check_table();
        outcome
    }

    fn check_table(&self) {
        let truth = self.truth();
        assert_eq!(truth.to_act.is_empty(), truth.result.is_some(), "{}", self.story());
        assert!(truth.panels.iter().all(|it| it.label != "Script error"), "{}", self.story());
        for board in truth.boards.iter().filter(|board| board.marks.is_empty()) {
            let empty = truth.board.all() - &board.stones.keys().copied().collect();
            for colour in truth.roster.colours().iter() {
                let stones = board.stones.iter().filter(|it| *it.1 == colour).map(|it| *it.0);
                for chain in truth.board.components(&stones.collect()) {
                    assert!(truth.board.around(&chain).intersects(&empty), "{}", self.story());
                }
            }
        }
        let hides = |name| truth.rules.iter().any(|rule| rule.name == name && !rule.suspended);
        for seat in truth.roster.seats().filter(|_| truth.hidden) {
            let (view, own) = (self.game.view(Viewer::Seat(seat)), truth.holding[seat.index()]);
            for colour in view.boards.iter().flat_map(|board| board.stones.values()) {
                let has_changed_hands = truth.roster.spec(seat).colour != own || own.is_none();
                let leaks = hides("one-colour") && colour.name() != "unknown"
                    || hides("phantom") && Some(*colour) != own && !has_changed_hands;
                assert!(!leaks, "{}\n{} sees {colour}", self.story(), truth.roster.name(seat));
            }
        }
    }

    /// One try by a seat that is to act. Half of the time it takes a joker, if it can.
    fn play(&mut self) {
        let truth = self.truth();
        let Some(&seat) = truth.to_act.first() else { return };
        let choices = self.game.choices(seat).unwrap_or_else(|it| panic!("{}\n{it}", self.story()));
        let joker = ["draw", "draw", "roll"].get(self.dice.below(6));
        let joker = choices.list.into_iter().map(|it| it.text).find(|it| Some(&&**it) == joker);
        let action = joker.unwrap_or_else(|| {
            Bot::Random.choose(self.game.information_state(seat), self.dice.roll()).unwrap()
        });
        let line = format!("{} {action}", truth.roster.name(seat));
        if let Err(refusal) = self.act(&line) {
            assert!(truth.hidden, "{}\n{line} was on offer, but: {refusal}", self.story());
        }
    }

    fn decree(&mut self, rule: &str) -> Result<(), Refusal> {
        let term = ["", " for=1", " for=4", " for=9"][self.dice.below(4)];
        let line = if rule == "clear-lines" { " line=2" } else { "" };
        self.act(&format!("caller decree {rule}{term}{line}"))
    }

    fn repeal(&mut self) {
        let decreed: Vec<_> = self.truth().rules.into_iter().filter(|it| it.decreed).collect();
        if let Some(rule) = decreed.get(self.dice.below(decreed.len())) {
            let repealed = self.act(&format!("caller repeal {}", rule.name));
            assert_eq!(repealed, Ok(()), "{}\ncaller repeal {}", self.story(), rule.name);
        }
    }

    fn is_in_play(&self) -> bool {
        !matches!(self.truth().phase, Phase::Marking | Phase::Over)
    }

    fn check_record(&self) {
        let replay = Replay::of_record(&record_text(&self.game, &[]), self.catalogue.clone());
        assert_eq!(views(&replay.unwrap().game), views(&self.game), "{}", self.story());
    }
}

fn rules(catalogue: &Catalogue) -> Vec<String> {
    catalogue.list().into_iter().map(|listing| listing.about.name).collect()
}

#[test]
fn each_rule_is_switched_in_and_out_of_a_running_game_or_refused_with_the_reason() {
    let (catalogue, mut switched) = (Catalogue::new(), BTreeSet::new());
    for (rule, seed) in rules(&catalogue).into_iter().zip(0..) {
        let mut trial = Trial::new(&catalogue, GAMES[0], seed);
        (0..trial.dice.below(12)).for_each(|_| trial.play());
        if let Err(refusal) = trial.act(&format!("caller decree {rule}")) {
            let is_fixed = NOT_SWITCHABLE.split_whitespace().any(|name| name == rule);
            assert!(!is_fixed || refusal.reason == Reason::Conflict, "{rule}: {refusal}");
            continue;
        }
        (0..1 + trial.dice.below(8)).for_each(|_| trial.play());
        if trial.is_in_play() {
            trial.repeal();
            assert!(trial.truth().rules.iter().all(|it| !it.decreed && !it.suspended), "{rule}");
        }
        (0..3).for_each(|_| trial.play());
        trial.check_record();
        switched.insert(rule);
    }
    SWITCHABLE.split_whitespace().for_each(|rule| assert!(switched.contains(rule), "{rule}"));
    NOT_SWITCHABLE.split_whitespace().for_each(|rule| assert!(!switched.contains(rule), "{rule}"));
}

/// `HENKA_ROUNDS=N` plays N games of each kind, and not one.
#[test]
fn the_invariants_hold_while_several_rules_come_and_go() {
    let catalogue = Catalogue::new();
    let rules = rules(&catalogue);
    let rounds = std::env::var("HENKA_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for (new, seed) in GAMES.iter().cycle().take(rounds * GAMES.len()).zip(0..) {
        let mut trial = Trial::new(&catalogue, new, seed);
        for _ in 0..STEPS {
            match trial.dice.below(10) {
                _ if !trial.is_in_play() => trial.play(),
                0..3 => {
                    let rule = &rules[trial.dice.below(rules.len())];
                    if let Err(Refusal { reason, .. }) = trial.decree(rule) {
                        let is_explained = matches!(reason, Reason::Conflict | Reason::BadInput);
                        assert!(is_explained, "{}\n{rule}: {reason}", trial.story());
                    }
                }
                3 => trial.repeal(),
                _ => trial.play(),
            }
        }
        trial.check_record();
    }
}
