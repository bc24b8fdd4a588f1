use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Doubt, read_list};

/// Those who would be entered, each as `NAME` or `NAME/RANK`.
fn entered(text: &str, teams: bool) -> Vec<String> {
    let rows = read_list(text, teams, []).unwrap().into_iter().filter(|row| row.doubt.is_none());
    rows.map(|row| [Some(row.name), row.rank].into_iter().flatten().collect::<Vec<_>>().join("/"))
        .collect()
}

#[track_caller]
fn all_read_as(lists: &[&str], wanted: &[&str]) {
    for list in lists {
        assert_eq!(entered(list, false), wanted, "{list:?}");
    }
}

#[test]
fn headings_numbers_bullets_and_addresses_are_not_part_of_a_name() {
    let lists = [
        "Ada King\nBen Lee\nCai Lun",
        "\u{feff}Ada King\r\n\r\n  Ben\u{a0}Lee \rCai Lun\r\n",
        "Name\nAda King\nBen Lee\nCai Lun",
        "Coming on Friday:\nAda King\nBen Lee\nCai Lun",
        "1. Ada King\n2) Ben Lee\n(3) Cai Lun",
        "1 Ada King\n2.\tBen Lee\n#3 - Cai Lun",
        "Hello all,\n\n• Ada King\n- Ben Lee\n> * Cai Lun\n\nSee you there,\nDee",
        "- Ada King\n- Ben Lee\nCai Lun",
        "1\tAda King\n2\tBen Lee\n3\tCai Lun",
        "Ada King, Ben Lee, Cai Lun",
        "Ada King, Ben Lee and Cai Lun.",
        "Ada King; Ben Lee; Cai Lun;",
        "Ada King\tBen Lee\tCai Lun",
        "To: Ada King <ada@example.org>, \"Ben Lee\" <b@example.org>,\nCai Lun<c@example.org>",
        "ada.king@example.org, ben_lee@example.org, cai.lun+go@example.org",
        "Ada King - ada@example.org\nBen Lee (ben@example.org)\nCai Lun",
        "Ada\tKing\nBen\tLee\nCai\tLun",
        "Ada King\tLeeds\nBen Lee\tYork\nCai Lun\tBath",
        "Spring cup\nSurname;First name;Club\nKing;Ada;Leeds\nLee;Ben;York\nLun;Cai;Bath",
        "Name,Note\n\"Ada\nKing\",\"late;\nby bus\"\n\"Ben\tLee\",\n**Cai Lun**,",
        "Team,Name\nRed,Ada King\nRed,Ben Lee\nBlue,Cai Lun",
    ];
    all_read_as(&lists, &["Ada King", "Ben Lee", "Cai Lun"]);
}

#[test]
fn a_rank_is_kept_as_a_rank() {
    let lists = [
        "Ada 5k\nBen 2d\nCai",
        "Ada (5 kyu)\nBen [2D]\nCai",
        "Ada - 5-kyu\nBen 2 Dan\nCai",
        "Ada 5級\nBen 2단\nCai",
        "Ada, 5k\nBen, 2d\nCai",
        "Ada, 5k, Ben, 2d, Cai",
        "Ada 5k, Ben 2d, Cai",
        "5k\tAda\tLeeds\n2 dan\tBen\tLeeds\n\tCai\tLeeds",
        "#\tName\tRank\tE-mail\n1\tAda\t5k\ta@example.org\n2\tBen\t2d\t\n3\tCai\t\tc@example.org",
        "| Name | Rank |\n|---|---|\n| Ada | 5k |\n| Ben | 2d |\n| Cai | |",
        "Place,Name,Rank,Points,Round 1\r\n1,\"Ada\",5k,1,1\r\n2,\"Ben\",2d,0,void\r\n2,\"Cai\",,0,",
    ];
    all_read_as(&lists, &["Ada/5k", "Ben/2d", "Cai"]);
}

#[test]
fn an_odd_name_is_left_as_it_is() {
    let names =
        ["Lee, Sedol", "=Ada", "R2D2", "Player 1", "Dan", "O'Neil", "J. R. \"Bob\"", "李 世乭"];
    assert_eq!(entered(&names.join("\n"), false), names);
    let csv = "Place,Name,Points\n1,\"'007\",0\n1,\"Lee, \"\"Sedol\"\"\",0";
    assert_eq!(entered(csv, false), ["007", "Lee, \"Sedol\""]);
}

#[test]
fn the_names_in_a_row_are_one_team() {
    for list in [
        "Ada & Ben\nCai and Dee",
        "Ada\tBen\nCai\tDee",
        "Ada & Ben, Cai & Dee",
        "Player 1,Player 2\nAda,Ben\nCai,Dee",
    ] {
        assert_eq!(entered(list, true), ["Ada & Ben", "Cai & Dee"], "{list:?}");
    }
    assert_eq!(entered("Ada 5k & Ben (2d)", true), ["Ada & Ben/5k & 2d"]);
}

#[test]
fn a_duplicate_or_a_long_row_is_left_out_and_the_rest_stays() {
    let list = format!("Zoë\nZOE\u{308}\n{}\nBen\nAda", "long ".repeat(20));
    let doubts: Vec<_> =
        read_list(&list, false, ["ben"]).unwrap().iter().map(|it| it.doubt).collect();
    let [duplicate, too_long] = [Doubt::Duplicate, Doubt::TooLong].map(Some);
    assert_eq!(doubts, [None, duplicate, too_long, duplicate, None]);
    assert!(read_list(&"Ada\n".repeat(2_001), false, []).is_err());
}

const PIECES: &str = "Ada|ben|Zoë|E\u{308}|李|Name|Rank|Surname|1.|2)|5k|3 dan|a@b.org|<|>|(|)|,|;|\t|\"|'|&| and |\
                      •|-|:|=| |\u{a0}|\u{202e}|\0|\n|\r";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_enters_only_names_that_can_be_shown(
        pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split('|'))), 0..24),
        teams: bool,
    ) {
        let rows = read_list(&pieces.concat(), teams, []).unwrap();
        for name in rows.into_iter().filter(|row| row.doubt.is_none()).map(|row| row.name) {
            prop_assert!(!name.is_empty() && name == name.trim(), "{name:?}");
            prop_assert!(!name.contains(char::is_control), "{name:?}");
        }
    }
}
