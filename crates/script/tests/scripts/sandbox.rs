//! Scripts that would run for ever or fill the memory. Tests run on threads of 2 MB.

use henka_game::Viewer;

use crate::{error_on, expect_all, hook, start};

const WORK: &str = "steps of work";
const SIZE: &str = "grew past the limit";

#[test]
fn values_that_keep_growing_are_stopped() {
    let cases = [
        ("let s = \"x\"; loop { s += s; }", SIZE),
        ("let a = [1]; loop { a += a; }", SIZE),
        ("let m = #{}; let n = 0; loop { n += 1; m[`${n}`] = m; }", SIZE),
        ("let a = []; loop { a = [a]; }", SIZE),
        ("this.a = []; loop { this.a = [this.a]; }", SIZE),
        ("let f = Fn(\"abs\"); loop { f = f.curry(f, f); }", SIZE),
        ("let a = []; a.pad(1000000000, 0);", SIZE),
        ("let s = \"\"; s.pad(150000, 'x'); s.replace(\"x\", s);", SIZE),
        ("let s = \"\"; s.pad(9, \"\"); loop { s.pad(150000, \"x\"); s.clear(); }", WORK),
    ];
    expect_all(&cases, |statements| error_on(5, &hook(statements)));
}

#[test]
fn work_is_counted_however_it_is_spent() {
    let cases = [
        ("loop { }", WORK),
        ("let a = []; a.pad(19000, 0); loop { let b = a; }", WORK),
        ("this.a = []; this.a.pad(9000, 0); loop { this.b = this.a; }", WORK),
        ("let a = []; a.pad(19000, 0); loop { let b = a; let f = || b; }", WORK),
        ("let f = || 1; loop { let g = f; f = || g; }", WORK),
        ("let s = \"\"; s.pad(150000, 'x'); loop { s.to_upper(); }", WORK),
        ("let n = 0; loop { n += 1; game.mark(game.played, `m${n}`); }", WORK),
        ("[2, 1].sort(|a, b| { loop { } });", WORK),
    ];
    expect_all(&cases, |statements| error_on(5, &hook(statements)));
}

#[test]
fn runaway_recursion_is_stopped_however_deep_each_call_nests() {
    let nested = format!("{}f(n + 1){}", "if true { 1 + ".repeat(9), " }".repeat(9));
    let copies: String = (0..90).map(|n| format!("let a{n} = a; a{n}.pop();")).collect();
    let scripts = [
        "fn f(n) { f(n + 1) }\nfn veto(game) { f(0); }".to_owned(),
        format!("fn f(n) {{ {nested} }}\nfn veto(game) {{ f(0); }}"),
        "fn f(n) { [n].map(|it| f(it)) }\nfn veto(game) { f(0); }".to_owned(),
    ];
    for script in scripts {
        assert!(error_on(5, &script).contains("call itself"), "{script}");
    }
    let hoarder =
        format!("fn f(a) {{ {copies} f(a) }}\n{}", hook("let a = []; a.pad(19000, 0); f(a);"));
    assert!(error_on(5, &hoarder).contains(WORK));
}

#[test]
fn a_text_that_nests_without_end_is_refused() {
    for text in ["(".repeat(9000), "1+".repeat(9000), "game.".repeat(5000)] {
        assert!(error_on(5, &hook(&format!("let n = {text} 1;"))).contains("too deeply"));
    }
}

#[test]
fn a_board_of_a_billion_points_is_refused() {
    let cases = [
        ("board.lattice(40000, 40000);", "52"),
        ("board.honeycomb(1000000000);", "not 1000000000"),
        ("board.triangles(1000000000);", "not 1000000000"),
        ("board.circle(1, 1000000000, 1, 0);", "4096"),
        ("for n in 0..1000000000 { board.join(`p${n}`, `p${n + 1}`); }", "4096"),
    ];
    expect_all(&cases, |line| error_on(5, &format!("fn board(board) {{ {line} }}")));
}

#[test]
fn state_that_doubles_over_many_moves_leaves_the_game_intact() {
    let script = format!("fn start(game) {{ this.a = [0]; }}\n{}", hook("this.a += this.a;"));
    let mut game = start(&script, 19).unwrap();
    let mut moves =
        (1..=9).flat_map(|row| [format!("black play A{row}"), format!("white play T{row}")]);
    let (before, refusal) = moves
        .find_map(|line| {
            let before = format!("{:?}", game.view(Viewer::Referee));
            Some((before, game.act(&line).err()?))
        })
        .unwrap();
    assert!(refusal.message.contains(SIZE), "{refusal}");
    // 2 to the 14th is the last power of two within 20,000 items.
    assert_eq!(game.moves(), 14);
    assert_eq!(format!("{:?}", game.view(Viewer::Referee)), before);
}

#[test]
fn honest_work_on_every_point_is_within_the_limits() {
    let script = "fn veto(game) {
        let free = 0;
        for point in game.empty { if point.neighbours.meets(game.stones) { free += 1; } }
    }";
    let game = start(script, 19).unwrap();
    let choices = game.choices(game.roster().seat("black").unwrap()).unwrap();
    assert_eq!(choices.list.len(), 361 + 2);
}

#[test]
fn costly_calls_on_a_large_board_are_charged_by_their_size() {
    let calls = [
        "game.area_of(\"black\")",
        "game.empty.parts",
        "game.empty.ray(\"up\")",
        "game.played.spread(game.empty)",
        "game.legal(game.empty)",
        "game.put(\"white\", game.board.row(9)); game.remove(game.board.row(9))",
    ];
    // Each loop has far fewer steps than a hook may take.
    for call in calls {
        let script = hook(&format!("for n in 0..20000 {{ {call}; }}"));
        assert!(error_on(52, &script).contains(WORK), "{call}");
    }
    let script = "fn board(board) { for n in 0..20000 { board.lattice(52, 52); } }";
    assert!(error_on(5, script).contains(WORK));
}

#[test]
fn hooks_that_are_each_within_the_limit_share_one_for_the_action() {
    let slow = "fn veto(game) {
        let a = [game.played];
        for n in 0..40 { a.pad(19000, 0); a.clear(); }
    }";
    assert!(error_on(19, slow).contains("for one action"));
    start(slow, 19).unwrap().act("black play A1").unwrap();
    assert!(error_on(52, "fn veto(game) { game.legal(game.empty); }").contains(WORK));
}

#[test]
fn recursion_in_a_long_sum_is_an_error_on_the_smallest_stack() {
    let sum = format!("f(n + 1){}", " + 1".repeat(50));
    // The closure in a variable leaves the second to the interpreter.
    for first in ["", "let unused = || 1;"] {
        let script = format!("fn f(n) {{ {first} {sum} }}\nfn veto(game) {{ f(0); }}");
        let thread = std::thread::Builder::new().stack_size(256 * 1024);
        let message = thread.spawn(move || error_on(5, &script)).unwrap().join().unwrap();
        assert!(message.contains("over 32 deep"), "{message}");
    }
}

#[test]
fn mathematics_is_the_same_on_every_machine() {
    // Those on which glibc and libm differ in the last place tell which of them was used.
    let xs = || (1..400).map(|n| f64::from(n) / 7.0);
    let sums = [
        ("sin(x)", xs().map(libm::sin).collect::<Vec<_>>()),
        ("x.exp()", xs().map(libm::exp).collect()),
        ("x ** 0.3", xs().map(|x| libm::pow(x, 0.3)).collect()),
        ("{ let y = x; y **= 1 + 0.5; y }", xs().map(|x| libm::pow(x, 1.5)).collect()),
        ("2 ** x ** 0.5", xs().map(|x| libm::pow(2.0, libm::pow(x, 0.5))).collect()),
    ];
    for (formula, values) in sums {
        let all: Vec<String> = values.iter().map(|value| format!("\"{value:?}\"")).collect();
        let check = format!(
            "for (known, n) in [{}] {{
                 let x = (n + 1) / 7.0;
                 let error = ({formula}) - parse_float(known);
                 if error * 1e30 != 0.0 {{ throw `differs at ${{x}}`; }}
             }}
             throw \"all agree\";",
            all.join(", ")
        );
        for function in ["fn define(rule)", "fn start(game)"] {
            let message = error_on(5, &format!("{function} {{ {check} }}"));
            assert!(message.contains("all agree\n"), "{formula}: {message}");
        }
    }
}
