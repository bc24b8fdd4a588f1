//! What an author is told of a mistake, and where.

use crate::{error_on, expect_all, hook, start};

fn error(script: &str) -> String {
    error_on(5, script)
}

#[test]
fn an_error_has_the_file_the_line_and_a_caret() {
    let expected = "\
a `;` is missing here
 --> mine.rhai:2:14
  |
2 |     let n = 1
  |              ^";
    assert_eq!(error(&hook("let n = 1\n    game.pass();")), expected);
}

#[test]
fn slips_of_syntax_get_their_likely_meaning() {
    let cases = [
        ("game.say(“hello”);", "curly quote"),
        ("game.say(\"hello”);", "curly quote"),
        ("game.say('hello');", "double quotes"),
        ("game.say(\"hello);", "no closing quote"),
        ("let\u{a0}n = 1;", "no-break space"),
        ("let n = 3 – 1;", "typographic dash"),
        ("let new = 1;", "`new` is a reserved word"),
        ("this.default = 1;", "`default` is a reserved word"),
        ("for match in 0..2 {}", "`match` is a reserved word"),
        ("let m = #{ go: 1 };", "`go` is a reserved word"),
        ("if game.moves = 1 { }", "to compare, write `==`"),
        ("if true && game.moves = 1 { }", "to compare, write `==`"),
        ("let a = (game.moves = 1);", "to compare, write `==`"),
        ("if true and false { }", "write `&&`"),
        ("if true or false { }", "write `||`"),
        ("if not game.passed { }", "write `!`"),
        ("if not (game.passed) { }", "write `!`"),
        ("if true { } elif false { }", "write `else if`"),
        ("if game.passed return;", "goes in braces"),
        ("if game.passed:\n        return;", "goes in braces"),
        ("var n = 1;", "`let name = value;`"),
        ("let n = 1; n++;", "`+= 1`"),
        ("# a remark", "begins with `//`"),
        ("let n = game.passed ? 1 : 2;", "no `? :`"),
        ("let m = { a: 1 };", "`#{ name: value }`"),
        ("game.capture((game.played);", "`)` or `]` is missing"),
        ("for (let i = 0; i < 3; i += 1) { }", "for n in 0..5"),
        ("If game.passed { }", "write `if`, in lower case"),
        ("if game.moves => 2 { }", "write `>=`"),
        ("if game.mover == \"black\" || \"white\" { }", "compare on each side"),
        ("let half = 0,5;", "like `0.5`"),
        ("/* a remark", "never closed with `*/`"),
        ("let ½ = 0.5;", "only letters, digits"),
        ("import \"other\" as other;", "`import` is not available"),
        ("eval(\"1\");", "`eval` is not available"),
        ("sleep(1);", "`sleep` is not available"),
        ("try { } catch { }", "`try` is not available"),
    ];
    expect_all(&cases, |statements| error(&hook(statements)));
}

#[test]
fn an_odd_brace_is_found_by_its_indentation() {
    let cases = [
        ("fn veto(game) {\n    if true {\n        game.pass();\n}\n", "never closed"),
        ("fn veto(game) {\n    if true {\n        game.pass();\n}\nfn start(game) {}", ":2:13"),
        ("fn veto(game) {\n    game.pass();\n\nfn start(game) {\n}", ":1:15"),
        ("fn veto(game) {\n    game.pass();\n    }\n    game.pass();\n}", ":3:5"),
    ];
    expect_all(&cases, error);
}

#[test]
fn mistakes_in_the_shape_of_a_script_stop_it_from_loading() {
    let cases = [
        ("fn after_capture(game) {}", "did you mean `after_captures`?"),
        ("fn next_color(game) { \"black\" }", "did you mean `next_colour`?"),
        ("fn afterMove(game) {}", "did you mean `after_move`?"),
        ("fn on_move(game) {}", "did you mean `after_move`?"),
        ("fn offer(game) {}", "`fn offer(game, seat)`"),
        ("def veto(game) {}", "begins with `fn`"),
        ("function veto(game) {}", "begins with `fn`"),
        ("fn veto(game: Game) {}", "has no type"),
        ("fn veto {}", "followed by brackets"),
        ("My variant\n\nfn veto(game) {}", "begin each line with `//!`"),
        ("```rhai\nfn veto(game) {}\n```", "three backticks"),
        ("{\\rtf1\\ansi fn veto(game) {}}", "save it as plain text"),
        ("fn define(rule) { rule.size = 9; }", "`rule.prefer(\"size\", value)`"),
        ("fn permit(game) { game.moves > 0 }", "call `game.forbid`"),
        ("fn captures(game) { game.without_liberty }", "call `game.capture`"),
        ("fn start(game) { game.count_now(); }\nfn score(game) { 5 }", "call `game.award`"),
        ("fn start(game) { game.played.row; }", "a pass plays no stone"),
        ("let count = 0;", "keep it on `this`"),
        (
            "fn define(rule) { rule.verb(\"zap\", [STONE], \"\"); }",
            "`fn on_zap(game, seat, stone)`",
        ),
        ("fn capture(x) {}\nfn veto(game) { game.capture(game.played); }", "rename yours"),
        ("fn help() { game.pass(); }\nfn veto(game) { help(); }", "only its own parameters"),
        ("const N = 1;\nfn veto(game) { N = 2; }", "constant cannot be changed"),
        ("fn bump() { this.n = 1; }\nfn veto(game) { bump(); }", "`this.helper(…)`"),
        ("fn next_colour(game) { game.opponent; 1 }", "must return a colour"),
    ];
    expect_all(&cases, error);
}

#[test]
fn a_misuse_of_the_api_says_what_would_be_right() {
    let cases = [
        ("game.played.neighbors;", "did you mean `points.neighbours`?"),
        ("game.board.center;", "did you mean `board.centre`?"),
        ("game.played.color;", "did you mean `points.colour`?"),
        ("game.stones.length;", "did you mean `points.len`?"),
        ("game.width;", "`game.board.width`"),
        ("game.stones();", "is a property"),
        ("game.move_again;", "is a method"),
        ("game.put(\"black\");", "`game.put(colour, at)`"),
        ("game.stones_of(1);", "`colour` must be text, but it is a whole number"),
        ("game.shift(\"A1\", game.played);", "game.board.at"),
        ("game.count = 1;", "`this.count`"),
        ("game.moves = 1;", "read but not set"),
        ("game.stones_of(black);", "write \"black\""),
        ("if game.captured { game.pass(); }", "ask `.is_empty`"),
        ("let n = game.stones + 1;", "its size is `.len`"),
        ("let n = True;", "write `true`"),
        ("let total = 1; let n = totl;", "did you mean `total`?"),
        ("this.count += 1;", "`this.count` has not been set; give it a value in `fn start"),
        ("let n = this.count;", "`this.count` has not been set; give it a value in `fn start"),
        ("this.count = 1; let n = this.cuont;", "did you mean `this.count`?"),
        ("game.colour_at(game.played);", "`point.colour`"),
        ("game.played.diagonals;", "`points.leaps([[1, 1]])`"),
        ("game.stones[0];", "`.to_array()`"),
        ("game.chance(0.25);", "a quarter is 25"),
        ("game.board.at(\"K10\");", "`rule.fix(\"size\", 19)`"),
        ("game.board.remove(game.played);", "wall points off"),
        ("let n = rand(6);", "game.lot"),
        ("let n = [1][3];", "no item 3"),
    ];
    expect_all(&cases, |statements| error(&hook(statements)));
}

#[test]
fn a_limit_is_blamed_on_the_loop_that_is_its_likely_cause() {
    assert!(error(&hook("let n = 0; while n >= 0 { n += 1; }")).contains("mine.rhai:2:16"));
}

#[test]
fn a_message_is_short_and_holds_no_control_codes() {
    for length in [20_000, 200_000] {
        let long = format!("fn veto(game) {{ /* \x1b[2J{} */ oops( }}", "é".repeat(length));
        let message = error(&long);
        assert!(message.len() < 600 && !message.contains('\x1b'), "{message}");
    }
    let thrown = error(&hook("let text = \"\\x1b[2J\"; text.pad(9999, 'x'); throw text;"));
    assert!(thrown.len() < 800 && !thrown.contains('\x1b'), "{thrown}");
}

#[test]
fn a_column_is_the_authors_even_where_the_sandbox_has_added_to_the_line() {
    let message = error(&hook("this.n = 0; for i in 0..2 { this.n += 1; game.oops(); }"));
    assert!(message.contains("mine.rhai:2:51"), "{message}");
}

#[test]
fn constants_at_the_top_are_seen_by_functions_and_closures() {
    let script = "
        const BONUS = 2 * 3;
        const LINES = [1, BONUS];
        fn start(game) {
            print(LINES.filter(|line| line == BONUS).len + LINES[1]);
            let BONUS = 1;
            print(BONUS);
        }";
    assert_eq!(start(script, 5).unwrap().take_printed(), ["mine: 7", "mine: 1"]);
}

#[test]
fn a_closure_may_use_what_it_is_called_on() {
    let script = "fn start(game) {
        print(game.colours.filter(|it| game.opponent_of(it) == \"black\")[0]);
        let row = game.board.row(1);
        print(row.filter(|it| (it.neighbours & row).len == 1));
        print(game.board.row(2).all(|it| game.empty.some(|other| other in it.neighbours)));
        let sizes = [1, 2];
        sizes.retain(|size| size > 1);
        print(sizes.map(|size| size + sizes.len)[0]);
    }";
    let printed = start(script, 5).unwrap().take_printed();
    assert_eq!(printed, ["mine: white", "mine: A1 E1", "mine: true", "mine: 3"]);
    let message = error(&hook("game.colours.some(|it| game.oops());"));
    assert!(message.contains("mine.rhai:2:33"), "{message}");
}

#[test]
fn no_cut_of_a_script_causes_a_panic() {
    let script = "//! É\nfn veto(game) { let s = `é${'é'}`; /* “ */ if s == \"\\\"é\" { é } }\n";
    let cuts = script.char_indices().flat_map(|(at, _)| [&script[..at], &script[at..]]);
    let faults = cuts.filter(|text| !henka_script::lint(&crate::source(text), None).is_empty());
    assert!(faults.count() > script.len());
}

#[test]
fn what_define_and_board_print_reaches_the_author_once() {
    let script = "fn define(rule) { print(1); }\nfn board(board) { print(board.width); }";
    assert_eq!(start(script, 5).unwrap().take_printed(), ["mine: 1", "mine: 5"]);
}
