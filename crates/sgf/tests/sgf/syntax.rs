//! Trees, collections, escapes and damage.

use henka_sgf::{MAX_BYTES, SgfError, Step};

use crate::{read, refusal, steps, warnings};

const TWO_MOVES: &str = "black A19; white B18";

#[test]
fn the_main_line_is_the_first_variation_at_every_fork() {
    assert_eq!(steps("(;GM[1](;B[aa](;W[bb])(;W[cc];B[dd]))(;B[ee]))"), TWO_MOVES);
    assert_eq!(steps("(;B[aa]()(;W[bb](;)(;B[cc])))"), TWO_MOVES);
}

#[test]
fn a_fault_in_another_variation_or_game_does_no_harm() {
    let text = "(;B[aa](;W[bb])(;W[zz] ?! ))(;SZ[99]";
    assert_eq!((steps(text), warnings(text)), (TWO_MOVES.into(), String::new()));
}

#[test]
fn depth_does_not_use_the_stack() {
    let text = "(;B[](;W[]".repeat(50_000) + &")".repeat(100_000);
    let game = read(&text);
    assert_eq!((game.steps.len(), game.warnings.len()), (100_000, 0));
}

#[test]
fn the_games_of_a_collection_are_counted_from_one() {
    let text = "(;PB[Ann])\nand then\n(;PB[Bo](;B[aa])(;B[bb]))(;)";
    let second = henka_sgf::read(text, 2).unwrap();
    assert_eq!((second.get("PB"), second.games), (Some("Bo"), 3));
    for wanted in [0, 4] {
        assert_eq!(henka_sgf::read(text, wanted), Err(SgfError::NoSuchGame { wanted, games: 3 }));
    }
}

#[test]
fn an_unclosed_game_does_not_run_into_the_next() {
    let text = "(;GM[1];B[aa];W[bb]\n(;GM[1];B[cc])";
    assert_eq!((steps(text), read(text).games), (TWO_MOVES.into(), 2));
}

#[test]
fn text_around_a_game_is_skipped() {
    for before in ["From: Kit (3k)\n\n", "Look (;-) :(\n", "(see [1]) ", "```sgf\n", "\u{FEFF}"] {
        let text = format!("{before}(;B[aa];W[bb]C[end])\n-- \nKit [3k] (home)");
        assert_eq!((steps(&text), read(&text).games), (TWO_MOVES.into(), 1), "{before}");
        assert_eq!(warnings(&text), "");
    }
}

#[test]
fn white_space_may_stand_between_any_tokens() {
    for space in [" ", "\r\n\t", "\u{A0}", "\u{3000}", "\\r\\n"] {
        let text = "(_;_SZ_[19]_;_B_[aa]_(_;W_[bb]_)_)_".replace('_', space);
        assert_eq!((steps(&text), warnings(&text)), (TWO_MOVES.into(), String::new()));
    }
}

#[test]
fn a_node_may_lack_its_semicolon_after_a_parenthesis() {
    assert_eq!(steps("(\nSZ[19];B[aa](W[bb])(W[cc]))"), TWO_MOVES);
}

#[test]
fn small_letters_in_a_name_are_padding_unless_there_are_no_others() {
    assert_eq!(steps("(;SiZe[19];Black[aa];White[bb])"), TWO_MOVES);
    assert_eq!(steps("(;sz[19];b[aa];w[bb])"), TWO_MOVES);
}

#[test]
fn unknown_properties_are_ignored() {
    assert_eq!(steps("(;KGSDE[aa][bb]B2[cc]OLD_W[dd];B[aa]BL[3.5];W[bb])"), TWO_MOVES);
}

#[test]
fn a_backslash_takes_the_next_character_literally() {
    let game = read("(;PB[Kit [4k\\] \\:\\\\]PW[Ro\\\nbin\tof\nYork]GC[a\\\r\nb\r\nc (;W[aa\\])])");
    assert_eq!(game.get("PB"), Some("Kit [4k] :\\"));
    assert_eq!(game.get("PW"), Some("Robin of York"));
    assert_eq!(game.get("GC"), Some("ab\nc (;W[aa])"));
    assert_eq!((game.steps.len(), game.warnings.len()), (0, 0));
}

#[test]
fn control_codes_do_not_reach_the_caller() {
    assert_eq!(read("(;PB[a\x1b[2Jb])").get("PB"), Some("a [2Jb"));
    assert!(!refusal("(;B[\x1b[2J])").contains('\x1b'));
}

#[test]
fn an_unescaped_bracket_that_cannot_end_its_text_is_part_of_it() {
    for comment in ["Kit [4k]: hi :)\nBo [2d]: oh (no); yes", "[1] and [2]", "a] b :) c"] {
        let text = format!("(;GC[{comment}];B[aa];W[bb])");
        assert_eq!((read(&text).get("GC"), steps(&text)), (Some(comment), TWO_MOVES.into()));
        assert!(warnings(&text).contains("lacks its `\\`"));
    }
}

#[test]
fn stray_text_is_left_out_with_its_line() {
    let text = "(;GM[1]\n;1B[aa]],\n;W[bb])";
    assert_eq!(steps(text), TWO_MOVES);
    assert!(warnings(text).ends_with("line 2: `],` is not SGF and is left out"));
}

#[test]
fn a_cut_file_gives_its_whole_values_and_a_warning() {
    for end in ["", ";", ";B", ";B[c", "C[half a sent", "C[\\", "(;"] {
        let text = format!("(;B[aa]\n;W[bb]{end}");
        assert_eq!(steps(&text), TWO_MOVES);
        assert!(warnings(&text).starts_with("line 2: the game is cut off"), "{end}");
    }
    assert!(refusal("(;GM[").contains("cut off"));
}

#[test]
fn nodes_after_the_last_parenthesis_are_not_lost_in_silence() {
    assert!(warnings("(;B[aa]);W[bb])").contains("the nodes after it are left out"));
}

#[test]
fn warnings_are_few_and_a_cut_is_always_among_them() {
    let text = "(;B[aa]".to_owned() + &";W[bb]?".repeat(500);
    assert_eq!(read(&text).warnings.len(), 22);
    assert!(warnings(&text).contains("cut off") && warnings(&text).contains("480 more warnings"));
}

#[test]
fn what_is_not_sgf_is_refused_with_the_place() {
    assert_eq!(refusal(" \n"), "this is not SGF: the file is empty");
    assert!(refusal("PK\x03\x04\x14\0\0\0\x08games.sgf").contains("is not text"));
    assert_eq!(
        refusal("\n<html>\n"),
        "line 2: this is not SGF: a game starts with `(;`, not `<html>`; nor is it GIB, NGF, UGF or a diagram"
    );
    for text in ["for (;;) { show(B[1]); }", "()", "(plain words)", ";B[aa]"] {
        assert!(refusal(text).contains("this is not SGF"), "{text}");
    }
}

#[test]
fn a_move_knows_its_line() {
    assert!(matches!(read("\n(;C[a\nb]\n;B[aa])").steps[..], [Step::Move { line: 4, .. }]));
}

#[test]
fn what_passes_a_limit_is_refused() {
    assert!(refusal(&" ".repeat(MAX_BYTES + 1)).contains("limit of 32 MiB"));
    assert!(refusal(&format!("(;SZ[52]{})", ";AB[aa:ZZ]".repeat(400))).contains("limit"));
    assert!(refusal(&format!("(;X{})", "[]".repeat(1_000_001))).contains("limit"));
}
