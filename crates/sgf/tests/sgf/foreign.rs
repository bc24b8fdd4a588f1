//! GIB, NGF and UGF.

use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS};
use henka_sgf::{MAX_FOREIGN_BYTES, decode};

use crate::{read, refusal, steps, warnings};

pub const GIB: &str = "\\HS\n\\[GIBOKIND=Korea\\]\n\\[GAMEWHITENAME=birch (3K)\\]\n\
    \\[GAMEBLACKNAME=alder(5K)\\]\n\\[GAMEINFOMAIN=GRLT:1,ZIPSU:35,DUM:0,GONGJE:65\\]\n\
    \\[GAMEDATE=2024- 1- 5-19-30-00\\]\n\\HE\n\\GS\n2 1 0\n5 0 &4\nINI 0 1 0 &4\n\
    STO 0 2 1 15 3\nSTO 0 3 2 3 15\nSKI 0 4\nSTO 0 5 2 16 15\n\\GE\n";
pub const NGF: &str = "Rated game\n19\nbirch      3K\nalder      5K\nwww.example.org\n0\n0\n6\n\
    20240105 [19:30]\n5\nWhite wins by 3.5!\n4\nPMABBQEEQ\nPMACWEQQE\nPMADBAAAA\nPMAEWRQQR\n";
pub const UGF: &str = "[Header]\nLang=SJIS\nCrypt=0,PLAIN_UGF_FILE,READ_WRITE\nRule=JPN\nSize=19\n\
    Date=2024/01/05,19:30:00\nHdcp=0,6.50\nWinner=W,3.50\nCoordinateType=IGS\nPlayerB=alder,5K,,\n\
    PlayerW=birch,3K,,\n[Data]\nPP,B1,1,0\nDD,W1,2,0\nYA,B1,3,0\nQD,W1,4,0\n\
    [ReviewNode]\nNODE,1,1,16,16\n";

#[test]
fn one_game_reads_the_same_in_each_format() {
    for text in [GIB, NGF, UGF] {
        let game = read(text);
        assert_eq!(steps(text), "black Q16; white D4; black pass; white R4");
        assert_eq!(
            (game.komi, game.rules, &*game.warnings),
            (Some(6.5), Some("japanese"), &[][..])
        );
        let information = ["PB", "BR", "PW", "WR", "DT", "RE"].map(|name| game.get(name).unwrap());
        assert_eq!(information, ["alder", "5K", "birch", "3K", "2024-01-05", "W+3.5"]);
    }
}

#[test]
fn line_ends_blank_lines_and_letter_case_change_nothing() {
    for text in [GIB, NGF, UGF] {
        let marked = format!("\u{feff}\n{text}");
        for saved in
            [text.replace('\n', "\r\n\r\n"), text.replace('\n', "\r"), text.to_lowercase(), marked]
        {
            let saved = decode(saved.as_bytes());
            assert_eq!((steps(&saved), read(&saved).komi), (steps(text), Some(6.5)), "{saved}");
        }
    }
}

#[test]
fn names_are_read_in_the_usual_encodings() {
    let cases: [(String, &str, &'static Encoding); 6] = [
        (GIB.into(), "이창호", EUC_KR),
        (GIB.replace("Korea", "China"), "石佛", GBK),
        // The second byte of the last character is a backslash.
        (GIB.replace("Korea", "Japan"), "才能", SHIFT_JIS),
        (NGF.into(), "조훈현", EUC_KR),
        (NGF.into(), "马晓春", GBK),
        (UGF.into(), "表", SHIFT_JIS),
    ];
    for (text, name, encoding) in cases {
        let text = decode(&encoding.encode(&text.replace("alder", name)).0);
        assert_eq!(read(&text).get("PB"), Some(name));
    }
}

#[test]
fn a_gib_file_may_mix_utf_8_with_its_code_page() {
    let place = EUC_KR.encode("\\[GAMEPLACE=타이젬 바둑\\]\n").0;
    let named = GIB.replace("alder", "이창호");
    let (start, rest) = named.split_at("\\HS\n".len());
    let game = read(&decode(&[start.as_bytes(), &place, rest.as_bytes()].concat()));
    assert_eq!((game.get("PB"), game.get("PC")), (Some("이창호"), Some("타이젬 바둑")));
}

#[test]
fn a_handicap_that_is_only_a_number_has_its_third_stone_at_the_top_left() {
    let gib = "\\HS\n\\HE\n\\GS\nINI 0 1 3 &4\nSTO 0 2 2 15 15\n\\GE\n";
    let ngf = "Game\n19\nb 1D\na 3K\nsite\n3\n0\n0\n20240105 [19:30]\n5\n?\n1\nPMABWQQQQ\n";
    for text in [gib, ngf] {
        assert_eq!(steps(text), "add black D4 D16 Q16, white next; white Q4");
        assert_eq!((read(text).handicap, warnings(text)), (3, String::new()));
    }
    assert_eq!(read(ngf).komi, Some(0.0));
}

#[test]
fn ugf_numbers_its_handicap_stones_0_and_may_count_rows_from_the_top() {
    let text = "[Header]\nSize=9\nHdcp=2,-5.50\n[Data]\nBB,B1,0,0\nGH,B1,0,0\nEC,W1,1,0\n";
    assert_eq!(steps(text), "add black B2 G8, white next; white E3");
    assert_eq!(read(text).komi, Some(-5.5));
    let flipped = text.replace("Size", "CoordinateType=JPN\nSize");
    assert_eq!(steps(&flipped), "add black B8 G2, white next; white E7");
}

#[test]
fn an_old_ngf_header_has_another_order() {
    let text =
        "GICup\nGIalder\nGIbirch\nGI\nGI\nGI2006-9-5\nGI13\nGI0\nGI0\nGI6\nGI1\nPMABBCDDC\nGI1\n";
    let game = read(text);
    assert_eq!((game.width, game.komi, game.get("DT")), (13, Some(6.5), Some("2006-09-05")));
    assert_eq!(steps(text), "black B11");
}

#[test]
fn an_ngf_result_is_a_sentence() {
    let sentences = [
        ("Black wins by  resign!", "B+R"),
        ("Black loses on time", "W+T"),
        ("백 3집반승", "W+3.5"),
        ("黑中盘胜", "B+R"),
    ];
    for (sentence, result) in sentences {
        assert_eq!(read(&NGF.replace("White wins by 3.5!", sentence)).get("RE"), Some(result));
    }
}

#[test]
fn damage_is_named_with_its_line() {
    let cut = &GIB[..GIB.find("5\n\\GE").unwrap()];
    assert_eq!(steps(cut), "black Q16; white D4; black pass");
    assert!(warnings(cut).starts_with("line 15: the game is cut off"));
    assert!(warnings(&NGF.replace("PMAEWRQQR\n", "")).contains("cut off"));
    assert!(warnings(&UGF.replace("DD,W1", "DD")).starts_with("line 14: `DD,2,0` is not a move"));
    assert!(warnings(&GIB.replace("16 15", "16 19")).contains("off the board"));
    assert!(
        refusal(&UGF.replace("0,PLAIN_UGF_FILE", "1,X"))
            .starts_with("line 3: this UGF file is enc")
    );
    assert!(
        refusal(&UGF.replace("Size=19", "Size=99")).starts_with("line 5: `99` is not a board size")
    );
    assert!(refusal("PMABBQEEQ").contains("header lacks"));
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let text = format!("{GIB}{}", " ".repeat(MAX_FOREIGN_BYTES));
    assert_eq!(refusal(&text), "the file is larger than the limit of 4 MiB for a GIB file");
}

#[test]
fn sgf_that_quotes_another_format_is_sgf() {
    assert_eq!(steps("(;C[\n\\\\HS\nPMABBQEEQ\n$$ | . X\n];B[aa])"), "black A19");
    assert_eq!(steps("$$ | . X\nThe game:\n(;B[aa])"), "black A19");
}
