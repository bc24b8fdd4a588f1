//! Bytes to text.

use encoding_rs::{
    BIG5, EUC_JP, EUC_KR, Encoding, GBK, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1252,
};
use henka_sgf::decode;

use crate::read;

const PLAYERS: [(&Encoding, &str, &str); 7] = [
    (SHIFT_JIS, "趙治勲", "小林光一"),
    (EUC_JP, "武宮正樹", "加藤正夫"),
    (GBK, "聂卫平", "陈耀烨"),
    (BIG5, "許皓鋐", "王元均"),
    (EUC_KR, "신진서", "최정"),
    (WINDOWS_1252, "José", "Jürgen"),
    (UTF_8, "Zoë", "白石"),
];

fn assert_reads(claim: &str, encoding: &'static Encoding, black: &str, white: &str) {
    let text = format!("(;PB[{black}]{claim}PW[{white}];B[aa])");
    assert_eq!(decode(&encoding.encode(&text).0), text);
}

#[test]
fn ca_is_honoured_wherever_it_stands() {
    assert_reads("CA[windows-1250]", WINDOWS_1250, "Dvořák", "Bo");
    assert_reads("CA[KOI8-R]", KOI8_R, "Ян", "Bo");
    assert_reads("CA[CP949]", EUC_KR, "李昌鎬", "Bo");
    assert_reads("CA[Shift JIS]", SHIFT_JIS, "鴉", "Bo");
}

#[test]
fn two_names_show_the_encoding_when_ca_is_missing_or_a_default() {
    for (encoding, black, white) in PLAYERS {
        for claim in ["", "CA[UTF-8]", "CA[ISO-8859-1]", "CA[UTF-16]", "CA[unheard of]"] {
            assert_reads(claim, encoding, black, white);
        }
    }
}

#[test]
fn a_file_that_was_converted_keeps_a_ca_that_lies() {
    assert_reads("CA[Shift_JIS]", UTF_8, "趙治勲", "小林光一");
    assert_reads("CA[GB2312]", UTF_8, "José", "Bo");
    assert_reads("CA[GB2312]", SHIFT_JIS, "さくら", "小林光一");
    assert_reads("CA[GB2312]", WINDOWS_1252, "José", "Jürgen");
}

#[test]
fn a_name_that_is_also_valid_utf_8_follows_ca() {
    assert!(str::from_utf8(&GBK.encode("谢伟").0).is_ok());
    assert_reads("CA[GBK]", GBK, "谢伟", "Bo");
}

#[test]
fn utf_16_needs_no_mark() {
    let text = "(;PB[白石];B[aa])";
    assert_eq!(decode(&text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), text);
}

#[test]
fn a_second_byte_that_looks_like_syntax_may_be_escaped_or_not() {
    // The second bytes of each pair are `\` and `]`.
    for (encoding, [backslash, bracket]) in
        [(SHIFT_JIS, ['表', '評']), (BIG5, ['功', '因']), (GBK, ['昞', '奭'])]
    {
        for name in [
            format!("{bracket}{backslash}"),
            format!("{backslash}{bracket}"),
            format!("{backslash}] x"),
        ] {
            let as_text = encoding.encode(&name.replace(']', "\\]")).0.into_owned();
            let escape =
                |&byte: &u8| if b"\\]".contains(&byte) { vec![b'\\', byte] } else { vec![byte] };
            let as_bytes = encoding.encode(&name).0.iter().flat_map(escape).collect();
            for value in [as_text, as_bytes] {
                let start = format!("(;CA[{}]PB[", encoding.name());
                let game = read(&decode(&[start.as_bytes(), &value, b"];B[aa])"].concat()));
                assert_eq!((game.get("PB"), game.steps.len()), (Some(name.as_str()), 1));
            }
        }
    }
}

#[test]
fn a_name_cut_in_mid_character_does_not_swallow_what_follows() {
    let game = read(&decode(b"(;CA[GBK]PB[\xB9\xC5\xC1]SZ[9];B[aa])"));
    assert_eq!((game.get("PB"), game.width), (Some("古?"), 9));
}
