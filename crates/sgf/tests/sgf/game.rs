//! Boards, moves, setup, handicap, komi and rules.

use crate::{read, refusal, steps, warnings};

#[test]
fn a_board_is_19x19_unless_sz_gives_columns_and_rows() {
    for (size, sides) in [
        ("", (19, 19)),
        ("SZ[]", (19, 19)),
        ("SZ[ 9 ]", (9, 9)),
        ("SZ[5:8]", (5, 8)),
        ("SZ[13x13]", (13, 13)),
        ("SZ[1:52]", (1, 52)),
    ] {
        let game = read(&format!("(;{size})"));
        assert_eq!((game.width, game.height), sides);
    }
    for size in ["0", "53", "9:0", "-9", "big", "99999999999999999999999"] {
        assert!(refusal(&format!("(;SZ[{size}])")).contains("is not a board size"));
    }
}

#[test]
fn other_games_are_refused() {
    assert!(refusal("(;GM[2]SZ[8];B[d3])").contains("not a game of go"));
}

#[test]
fn points_run_from_the_top_left_with_capitals_past_z() {
    assert_eq!(steps("(;SZ[5:8];B[ah];W[ea])"), "black A1; white E8");
    assert_eq!(steps("(;SZ[52];B[aZ];W[Aa])"), "black A1; white AB52");
    assert_eq!(steps("(;SZ[19];B[PD])"), "black Q16");
}

#[test]
fn a_point_may_be_named_as_players_name_it() {
    assert_eq!(steps("(;B[Q16];W[j1])"), "black Q16; white J1");
    assert!(refusal("(;SZ[9];B[A10])").contains("off the 9x9 board"));
}

#[test]
fn commas_may_part_the_points_of_a_list() {
    assert_eq!(steps("(;SZ[3]AB[aa, bb,cc])"), "add black A3 B2 C1");
}

#[test]
fn tt_is_a_pass_only_where_it_is_not_a_point() {
    assert_eq!(
        steps("(;SZ[19];B[];W[tt];B[  ];W[pass])"),
        "black pass; white pass; black pass; white pass"
    );
    assert_eq!(steps("(;SZ[20];B[tt];W[])"), "black U1; white pass");
}

#[test]
fn a_point_that_is_not_on_the_board_is_refused() {
    assert_eq!(refusal("(;SZ[9]\n;B[jj])"), "line 2: `B[jj]` is off the 9x9 board");
    assert!(refusal("(;SZ[9]AW[aa:aj])").contains("off the 9x9 board"));
    for point in ["I5", "A0", "a", "abc", "é", "aa:bb"] {
        assert!(refusal(&format!("(;B[{point}])")).contains("is not a point"));
    }
}

#[test]
fn a_list_may_be_repeated_or_compressed_into_rectangles() {
    assert_eq!(
        steps("(;SZ[3]AB[aa:bb]AW[cb:ca]AB[cc][])"),
        "add black A2 A3 B2 B3 C1, add white C2 C3"
    );
}

#[test]
fn the_last_word_on_a_point_holds() {
    assert_eq!(steps("(;SZ[3]AE[aa:ab]AB[aa])"), "add black A3, clear A2");
}

#[test]
fn a_setup_comes_before_the_move_of_its_node() {
    assert_eq!(
        steps("(;SZ[3];B[aa];W[aa]AE[aa]PL[W])"),
        "black A3; clear A3, white next; white A3"
    );
}

#[test]
fn two_moves_in_a_node_are_both_played_unless_they_are_the_same() {
    assert_eq!(steps("(;SZ[3];B[aa]B[aa]W[bb])"), "black A3; white B2");
    assert!(warnings("(;B[aa]W[bb])").contains("a further move"));
}

#[test]
fn a_position_starts_with_whoever_moves_first_unless_pl_says() {
    assert_eq!(steps("(;SZ[3]AW[aa];W[bb])"), "add white A3, white next; white B2");
    assert_eq!(steps("(;SZ[3]AW[aa]PL[1];W[bb])"), "add white A3, black next; white B2");
}

#[test]
fn a_handicap_with_its_stones_adds_none() {
    let text = "(;SZ[9]HA[2];AB[aa][bb])";
    assert_eq!(steps(text), "add black A9 B8, white next");
    assert_eq!((read(text).handicap, warnings(text)), (2, String::new()));
}

#[test]
fn a_handicap_without_stones_takes_the_fixed_points_if_white_starts() {
    assert_eq!(steps("(;HA[3];W[aa])"), "add black D4 D16 Q16, white next; white A19");
    assert_eq!(steps("(;HA[3];B[aa];W[bb])"), "black A19; white B18");
    assert_eq!(steps("(;SZ[5]HA[3];W[aa])"), "white A5");
    assert!(warnings("(;SZ[5]HA[3];W[aa])").contains("without its stones"));
}

#[test]
fn a_handicap_given_as_moves_keeps_the_turn_with_black() {
    assert_eq!(
        steps("(;SZ[9]HA[2];B[cc];B[gg];W[ee])"),
        "black C7; black next; black G3; white E5"
    );
}

#[test]
fn a_handicap_of_one_or_of_nonsense_is_none() {
    for count in ["", "0", "1", "-2", "lots", "361"] {
        let game = read(&format!("(;HA[{count}];W[aa])"));
        assert_eq!((game.handicap, game.steps.len()), (0, 1));
    }
}

fn komi(properties: &str) -> Option<f64> {
    read(&format!("(;{properties})")).komi
}

#[test]
fn komi_reads_as_people_write_it() {
    for text in [
        "6.5",
        "+6.500000",
        "6,5",
        " 6.5 points",
        "6 1/2",
        "6½",
        "６．５",
        "6目半",
        "六目半",
        "6집반",
        "3.25",
        "3又1/4子",
        "650",
        "325",
    ] {
        assert_eq!(komi(&format!("KM[{text}]")), Some(6.5), "{text}");
    }
    for (text, points) in [
        ("-3.5", -3.5),
        ("逆コミ5目", -5.0),
        ("none", 0.0),
        (".5", 0.5),
        ("100", 100.0),
        ("6.4", 6.5),
    ] {
        assert_eq!(komi(&format!("KM[{text}]")), Some(points), "{text}");
    }
}

#[test]
fn fox_writes_hundredths_and_under_chinese_rules_of_stones() {
    for (text, rules, points) in [
        ("375", "Chinese", 7.5),
        ("350", "Chinese", 7.0),
        ("750", "Chinese", 7.5),
        ("650", "Japanese", 6.5),
        ("50", "Japanese", 0.5),
        ("0", "Japanese", 0.0),
        ("7", "Chinese", 7.0),
    ] {
        assert_eq!(komi(&format!("AP[GNU Go:3.8]KM[{text}]RU[{rules}]AP[foxwq]")), Some(points));
    }
}

#[test]
fn a_komi_that_is_no_number_is_left_out() {
    assert_eq!((komi("KM[]"), warnings("(;KM[])")), (None, String::new()));
    for text in ["?", "NaN", "inf", "1e9", "1/0", "0/0", "5 or 6", "99999999"] {
        assert_eq!(komi(&format!("KM[{text}]")), None, "{text}");
        assert!(warnings(&format!("(;KM[{text}])")).contains("is not a komi"));
    }
}

#[test]
fn rule_sets_get_their_names_in_henka() {
    let rules = |text: &str| read(&format!("(;RU[{text}])")).rules;
    for (text, name) in [
        ("JP", "japanese"),
        ("Korean", "japanese"),
        ("中国规则", "chinese"),
        ("AGA (Area)", "aga"),
        ("New Zealand", "new-zealand"),
        ("Tromp-Taylor", "tromp-taylor"),
    ] {
        assert_eq!(rules(text), Some(name));
    }
    assert_eq!((rules("GOE"), rules("Nagasaki lottery")), (None, None));
}

#[test]
fn information_may_be_anywhere_on_the_main_line() {
    let game = read("(;PB[ ];PB[Ann]KM[5];B[aa];PB[Bo]RE[B+R])");
    assert_eq!((game.get("PB"), game.get("PW")), (Some("Ann"), None));
    assert_eq!((game.komi, game.get("RE")), (Some(5.0), Some("B+R")));
}

#[test]
fn the_nihon_kiins_own_names_are_understood() {
    let game = read("(TE[本因坊戦]RD[2001-02-03]KO[黒5目半];B[aa])");
    assert_eq!(
        (game.get("EV"), game.get("DT"), game.komi),
        (Some("本因坊戦"), Some("2001-02-03"), Some(5.5))
    );
    assert_eq!(read("(;B[aa]TE[1]KO[])").information, []);
}
