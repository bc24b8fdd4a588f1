//! What the linter finds without playing, and what it leaves alone.

use henka_catalogue::Catalogue;
use henka_game::{Game, Library, Setup, Source};

use crate::{expect_all, hook, source, start};

fn lint(script: &str) -> String {
    let found = henka_script::lint(&source(script), start(script, 5).ok().as_ref());
    found.iter().map(|it| it.message.as_str()).collect::<Vec<_>>().join("\n")
}

#[test]
fn mistakes_are_found_in_a_branch_that_no_game_reaches() {
    let cases = [
        ("game.captrue(game.played);", "did you mean `game.capture(stones)`?"),
        ("explode(game);", "no function `explode`"),
        ("let p = game.played; p.chain.libertys;", "did you mean `points.liberties`?"),
        ("for seat in game.seats { seat.color; }", "did you mean `seat.colour`?"),
        ("game.stones.chains.map(|chain| chain.nieghbours);", "`points.neighbours`"),
        ("[1].map(|n| game.stone);", "did you mean `game.stones`?"),
        ("game.award(\"black\");", "`game.award(colour, points)`"),
        ("game.option(\"comi\");", "no option `comi`; did you mean `komi`?"),
        ("game.stones_of(\"blakc\");", "did you mean `black`?"),
        ("game.to_move = \"purple\";", "no colour `purple`"),
        ("if game.mover == \"whte\" { }", "did you mean `white`?"),
        ("if game.option(\"ko\") == \"simpel\" { }", "did you mean `simple`?"),
        ("game.ask(\"black\", \"bidding\"); if game.phase == \"biding\" { }", "`bidding`?"),
        ("game.mark(game.played, \"king\"); game.marked(\"knig\");", "did you mean `king`?"),
        ("game.win(\"blac\", \"luck\");", "no seat, colour or side `blac`"),
        ("game.board.side(\"north\");", "no side `north`"),
        ("game.played.step(\"upp\");", "did you mean `up`?"),
        ("game.seats[0].may(\"plya\");", "no verb `plya`"),
        ("if game.stones.len == \"3\" { }", "does not work on"),
        ("if game.captured.len { }", "compare it"),
        ("print(`${game.mover()}`);", "is a property"),
        ("switch 1 { 1 => game.pas(), _ => () }", "`game.pass()`"),
        ("if game.mover == \"Black\" { }", "write \"black\""),
        ("game.komi == 3;", "to set it, write `=`"),
        ("game.say(\"Move ${game.moves}\");", "between backticks"),
        ("game.award(\"black\", 1 / 2);", "write `1.0 / 2`"),
        ("game.forbid(game.played, \"no\");", "works only in `fn permit(game)`"),
        ("this.count += 1;", "`this.count` has not been set"),
        ("this.n = 1; [1].filter(|it| it > this.n);", "before a closure"),
    ];
    expect_all(&cases, |statements| lint(&hook(&format!("if false {{ {statements} }}"))));
}

#[test]
fn functions_that_cannot_do_their_job_are_found() {
    let cases = [
        ("fn explode(game) { explode(game); }", "nothing calls it"),
        ("fn on_zap(game, seat) {}", "there is no verb `zap`"),
        ("fn on_move(game, point) {}", "the hook `after_move`"),
        ("fn f(a) {}\nfn veto(game) { if false { f(1, 2); } }", "`f` takes 1 argument"),
        ("fn f() { this.n = 1; }\nfn veto(game) { if false { f(); } }", "`this.f(…)`"),
        ("fn permit(game) { if false { game.lot(2); } }", "only answers a question"),
        ("fn next_colour(game) { if false { return 1; } game.opponent }", "must return a colour"),
        ("fn define(rule) { rule.needs(\"latice\"); }", "did you mean `lattice`?"),
        (
            "fn define(rule) { rule.verb(\"zap\", [], \"\"); }\nfn on_zap(game, seat) {}",
            "nobody can use this verb",
        ),
        ("fn on_play(game, seat, point) { game.put(seat.colour, point); }", "uses up no move"),
        ("fn permit(game) { this.n = 1; }", "forgotten when it returns"),
    ];
    expect_all(&cases, lint);
}

#[test]
fn every_mistake_is_reported_in_the_order_of_the_text() {
    let report = lint("fn veto(game) {\n    game.b();\n    game.a();\n}\nfn idle() {}");
    let lines = report.lines().filter_map(|line| line.strip_prefix(" --> mine.rhai:"));
    assert_eq!(lines.collect::<Vec<_>>(), ["2:10", "3:10", "5:4"]);
}

#[test]
fn sound_scripts_raise_no_alarm() {
    let script = r#"
        const TABLE = #{ low: 1 };
        fn start(game) {
            this.tally = #{};
            for colour in game.colours { this.tally[colour] = 0; }
            let found = ();
            found = game.empty;
            let lists = [[1, 2], [0]];
            let half = 1;
            half /= 2.0;
            print(found.len + this.tally.black + TABLE.low + lists[lists[1][0]].len + half.floor());
            print([2, 1].map(double).contains(4) && 3 in 0..5 && "a" in "abc" && 1 < 1.5);
            print(game.empty.twice() + game.moves.to_string().len + max(1, 2) + type_of(1).len);
            print("at " + game.played + game.seats[0] + 1);
            for (item, index) in range(0, 6, 2) { print(item + index); }
            loop { break; }
        }
        fn double(n) { n * 2 }
        fn twice() { this.len * 2 }"#;
    start(script, 5).unwrap_or_else(|refusal| panic!("{refusal}"));
    assert_eq!(lint(script), "");
}

#[test]
fn the_catalogue_raises_no_alarm() {
    let catalogue = Catalogue::new();
    for listing in catalogue.list() {
        let name = listing.about.name;
        let setup = Setup { variant: name.clone(), options: Vec::new(), seed: 1 };
        let game = Game::new(catalogue.clone(), setup).ok();
        let found =
            henka_script::lint(&catalogue.find(Source::RULE, &name).unwrap(), game.as_ref());
        assert!(found.is_empty(), "{}", found[0]);
    }
}
