//! Compiled hooks are held to Rhai's interpreter: each call must have the same result or the same
//! error, leave the same `this`, and be charged the same work.

use std::sync::{Arc, Mutex};

use henka_board::{Board, Builder};
use henka_catalogue::Catalogue;
use henka_game::{
    About, Answer, Call, Context, Declaration, Dice, Game, Halt, Hook, Hooks, Known, Library,
    Options, Refusal, Rule, Setup, Source, Value, Verb, Viewer,
};
use henka_script::Script;

use crate::{With, generated, hook, source};

type Log = Arc<Mutex<Vec<String>>>;

/// A library, a rule or its hooks, with every call written down.
struct Logged<T>(T, Log);

impl Library for Logged<(With, fn(Script) -> Script)> {
    fn base(&self) -> &str {
        self.0.0.base()
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        self.0.0.find(format, name)
    }

    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        Ok(Arc::new(Logged(Arc::new(self.0.1(Script::compile(source)?)), self.1.clone())))
    }

    fn parse(&self, source: &Source) -> Result<Value, Refusal> {
        self.0.0.parse(source)
    }
}

impl Rule for Logged<Arc<Script>> {
    fn about(&self) -> &About {
        self.0.about()
    }

    fn define(&self, known: &Known, declaration: &mut Declaration) -> Result<(), Refusal> {
        self.0.define(known, declaration)
    }

    fn build_board(
        &self,
        hook: Hook,
        known: &Known,
        board: &mut Builder,
    ) -> Result<Vec<String>, Refusal> {
        self.0.build_board(hook, known, board)
    }

    fn has(&self, hook: Hook) -> bool {
        self.0.has(hook)
    }

    fn handles(&self, verb: &str) -> bool {
        self.0.handles(verb)
    }

    fn remembers_moves(&self) -> bool {
        self.0.remembers_moves()
    }

    fn link(
        self: Arc<Self>,
        options: &Options,
        board: &Arc<Board>,
        verbs: &[Verb],
    ) -> Arc<dyn Hooks> {
        Arc::new(Logged(self.0.clone().link(options, board, verbs), self.1.clone()))
    }
}

impl Hooks for Logged<Arc<dyn Hooks>> {
    fn call(&self, call: Call, game: &mut Context) -> Result<Answer, Halt> {
        let answer = self.0.call(call, game);
        let entry = match &answer {
            // The action ends there, so the work no longer matters.
            Err(Halt::Refused(error)) if error.reason == henka_game::Reason::ScriptError => {
                error.message.clone()
            }
            _ => {
                let this = game.memory().map_or(0, |memory| memory.digest());
                format!("{answer:?} after {} steps, with {this}", game.effort())
            }
        };
        self.1.lock().unwrap().push(format!("{:?}: {entry}", call.hook()));
        answer
    }
}

/// Plays a random game, both refereed and simulated, and returns what its hooks did.
fn calls(script: &str, variant: &str, actions: usize, way: fn(Script) -> Script) -> Vec<String> {
    let log = Log::default();
    let library = Arc::new(Logged((With(source(script), Catalogue::new()), way), log.clone()));
    let start =
        |options| Game::new(library.clone(), Setup { variant: variant.into(), options, seed: 1 });
    let play = || -> Result<_, Refusal> {
        let mut game = start(vec![("size".into(), "5".into())]).or_else(|_| start(Vec::new()))?;
        let (mut simulation, mut dice) = (game.simulation(), Dice::new(1));
        for _ in 0..actions {
            let Some((seat, action)) = simulation.act_randomly(&mut dice)? else { break };
            let line = simulation.line(seat, &action);
            let outcome = (game.act(&line).err(), game.view(Viewer::Referee), simulation.hash());
            log.lock().unwrap().push(format!("{line}: {outcome:?}"));
        }
        Ok(())
    };
    let end = format!("{:?}", play());
    [log.lock().unwrap().clone(), vec![end]].concat()
}

/// The calls, if both ways agree on them.
fn agreed(script: &str, variant: &str, actions: usize) -> Result<Vec<String>, String> {
    let [compiled, interpreted] =
        [|script| script, Script::interpreted].map(|way| calls(script, variant, actions, way));
    match compiled.iter().zip(&interpreted).find(|(a, b)| a != b) {
        Some((a, b)) => Err(format!("{variant}\n{script}\ncompiled: {a}\ninterpreted: {b}")),
        None => Ok(compiled),
    }
}

fn fallbacks(script: &str) -> Vec<String> {
    Script::compile(&source(script)).unwrap().fallbacks()
}

fn expect_none(faults: &[String]) {
    let mut shortest = faults.to_vec();
    shortest.sort_by_key(String::len);
    let shown = shortest[..faults.len().min(12)].join("\n\n");
    assert!(faults.is_empty(), "{} faults, such as:\n{shown}", faults.len());
}

#[test]
fn generated_scripts_do_the_same_either_way() {
    let count = std::env::var("HENKA_SCRIPTS").map_or(400, |count| count.parse().unwrap());
    let (mut faults, mut compiled, mut failed) = (Vec::new(), 0, 0);
    for seed in 0..count {
        let script = generated::script(seed);
        compiled +=
            Script::compile(&source(&script)).is_ok_and(|it| it.fallbacks().is_empty()) as u64;
        match agreed(&script, "mine.rhai", 8) {
            Ok(calls) => failed += calls.last().unwrap().contains("ScriptError") as u64,
            Err(fault) => faults.push(fault[fault.find("fn grow").unwrap()..].to_owned()),
        }
    }
    expect_none(&faults);
    assert!(compiled > count * 8 / 10, "only {compiled} scripts were compiled");
    assert!((count / 10..count * 7 / 10).contains(&failed), "{failed} scripts had an error");
}

#[test]
fn the_catalogue_is_compiled_and_does_the_same_either_way() {
    let (catalogue, mut faults) = (Catalogue::new(), Vec::new());
    for name in catalogue.list().into_iter().map(|listing| listing.about.name) {
        faults.extend(
            Script::compile(&catalogue.find(Source::RULE, &name).unwrap()).unwrap().fallbacks(),
        );
        faults.extend(agreed("", &name, 60).err());
    }
    expect_none(&faults);
}

#[test]
fn the_cookbook_is_compiled_and_does_the_same_either_way() {
    let recipes = include_str!("../../../../docs/cookbook.md").split("```rhai\n").skip(1);
    let recipes: Vec<&str> = recipes.filter_map(|rest| rest.split("```").next()).collect();
    assert!(recipes.len() > 50);
    let faults =
        |recipe: &&str| fallbacks(recipe).into_iter().chain(agreed(recipe, "mine.rhai", 30).err());
    expect_none(&recipes.iter().flat_map(faults).collect::<Vec<_>>());
}

#[test]
fn each_limit_is_met_at_the_same_point_either_way() {
    let helpers = "fn down(n) { if n > 0 { 1 + down(n - 1) } else { 0 } }
        fn through(n) { if n > 0 { [n].map(|it| through(it - 1))[0] } else { 0 } }
        fn sorting(n) { if n > 0 { [n, n].order(|a, b| sorting(a - 1)); } 0 }
        fn start(game) { this.a = [0]; this.t = \"ab\"; this.m = #{}; }\n";
    let cases = [
        ("for n in 0..game.moves * 400000 { n; }", "steps of work"),
        ("down(game.moves + 20);", "32 deep"),
        ("through(game.moves);", "32 deep"),
        ("sorting(game.moves);", "32 deep"),
        ("this.a += this.a;", "grew past"),
        ("this.a = [this.a, this.a];", "grew past"),
        ("this.a = [[[this.a]]];", "can keep"),
        ("this.t += this.t + this.t;", "grew past"),
        ("this.t = `${this.t}${this.t}${this.t}`;", "grew past"),
        ("let a = this.a; for n in 0..4000 { a.push(n); } this.a = a;", "steps of work"),
        ("let a = []; a.pad(3000, 1); this.m[`${game.moves}`] = a;", "can keep"),
        ("if game.moves == 3 { this.a.push(game); }", "plain data"),
    ];
    let faults = cases.iter().filter_map(|(statements, limit)| {
        let script = format!("{helpers}{}", hook(statements));
        assert_eq!(fallbacks(&script), [""; 0]);
        match agreed(&script, "mine.rhai", 20) {
            Ok(calls) => calls
                .last()
                .filter(|end| !end.contains(limit))
                .map(|end| format!("{statements}: {end}")),
            Err(fault) => Some(fault),
        }
    });
    expect_none(&faults.collect::<Vec<_>>());
}

#[test]
fn a_hook_that_another_causes_to_run_sees_this_as_it_was_before() {
    let script = "fn start(game) { this.stage = [0]; }
        fn before_turn(game) {
            this.stage[0] = 1;
            if game.legal(game.empty).is_empty { throw \"`veto` saw the change\"; }
            if this.stage != [1] { throw \"the change was lost\"; }
            this.stage = [0];
        }
        fn permit(game) { this.stage.push(2); }
        fn veto(game) { if this.stage != [0] { game.refuse(\"changed\"); } }";
    assert_eq!(agreed(script, "mine.rhai", 6).unwrap().last().unwrap(), "Ok(())");
}

#[test]
fn a_hook_that_cannot_be_compiled_is_named_with_the_cause_and_still_runs() {
    let script = "fn start(game) { this.n = 0; }
        fn after_move(game) { this.n = add(this.n); }
        fn add(n) {
            let next = |n| n + 1;
            next.call(n)
        }
        fn veto(game) { if this.n == 2 { throw \"two\"; } }";
    let note = "mine.rhai:4: `after_move` is interpreted, which is slower, because of a function \
                that is used as a value";
    assert_eq!(fallbacks(script), [note]);
    assert!(agreed(script, "mine.rhai", 6).unwrap().last().unwrap().contains("two"));
}
