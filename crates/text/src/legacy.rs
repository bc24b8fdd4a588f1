//! Guessing the encoding of text that is not Unicode.

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, WINDOWS_1252};

use crate::asian::Reading;

/// How many bytes are looked at, from just before the first that is not ASCII.
const SAMPLE: usize = 1 << 16;

/// With fewer bytes beyond ASCII than this, letter statistics say little.
const FEW: usize = 24;

/// The likeliest encoding of text that is not Unicode.
pub(crate) fn guess(bytes: &[u8], claimed: Option<&'static Encoding>) -> &'static Encoding {
    // Programs claim Latin-1 by default, but no other single-byte encoding.
    if let Some(claim) = claimed.filter(|claim| claim.is_single_byte() && *claim != WINDOWS_1252) {
        return claim;
    }
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(32)..];
    let sample = &rest[..rest.len().min(SAMPLE)];
    let asian = Reading::best(sample, claimed);
    let is_short = sample.iter().filter(|byte| !byte.is_ascii()).count() < FEW;
    let may_be_western = (is_short || claimed == Some(WINDOWS_1252)) && looks_western(sample);
    let fits_claim = asian.is_claimed && asian.is_possible();
    if may_be_western && (has_accented_word(sample) || !(asian.is_convincing() || fits_claim)) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new();
    detector.feed(sample, sample.len() == rest.len());
    let detected = detector.guess(None, false);
    let is_asian = fits_claim || asian.is_plausible();
    if is_asian || !detected.is_single_byte() { asian.encoding } else { detected }
}

/// Whether a byte beyond ASCII is in a word with a letter that cannot be a character's second byte.
pub(crate) fn has_accented_word(bytes: &[u8]) -> bool {
    bytes.windows(3).any(|three| match *three {
        [0..=0x7F, letter, 0x80..=0xFF] => letter.is_ascii_alphabetic(),
        [0x80..=0xFF, first, second] => first.is_ascii_alphabetic() && second.is_ascii_lowercase(),
        _ => false,
    })
}

/// Whether Windows-1252 gives accents and signs as Western text has them: one or two at a time.
fn looks_western(bytes: &[u8]) -> bool {
    let (text, _) = WINDOWS_1252.decode_without_bom_handling(bytes);
    let is_letter = |c: char| c.is_alphabetic() && !"ƒˆµ".contains(c);
    let is_usual =
        |c: char| c.is_ascii() || is_letter(c) || "€£©®°±×½§·«»¡¿´‘’“”„–—…•\u{A0}".contains(c);
    let is_word = |word: &str| {
        let accents = word.chars().filter(|c| !c.is_ascii()).count();
        accents <= 1 || accents <= 2 * word.chars().filter(char::is_ascii).count()
    };
    text.chars().all(is_usual)
        && text.split(|c: char| c.is_ascii()).all(|run| run.chars().count() <= 3)
        && text.split(|c: char| !is_letter(c)).all(is_word)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};

    use super::*;

    fn assert_reads(text: &str, encoding: &'static Encoding) {
        assert_eq!(crate::decode(&encoding.encode(text).0), text);
    }

    #[test]
    fn a_few_accents_are_western() {
        for text in [
            "Iñés",
            "Müller,3k",
            "Søren Ågård",
            "João",
            "à 5 €",
            "Hämäläinen",
            "Zoë’s",
            "Efraín Fermín",
        ] {
            assert_reads(text, WINDOWS_1252);
        }
    }

    #[test]
    fn two_names_show_their_encoding() {
        assert_reads("古力,李昌镐", GBK);
        assert_reads("常昊,马晓春", GBK);
        assert_reads("周俊勳,林海峰", BIG5);
        assert_reads("吳秀枝,張家榮", BIG5);
        assert_reads("조훈현,서봉수", EUC_KR);
        assert_reads("大竹英雄,石田芳夫", SHIFT_JIS);
        assert_reads("Иванов,Петров", WINDOWS_1251);
    }

    #[test]
    fn a_sentence_shows_its_encoding() {
        assert_reads("これは練習の対局です", SHIFT_JIS);
        assert_reads("这是一盘练习的对局", GBK);
        assert_reads("這是一盤練習的對局", BIG5);
        assert_reads("이것은 연습 대국입니다", EUC_KR);
        assert_reads("Это учебная партия", WINDOWS_1251);
        assert_reads("Michał zagrał białymi i wygrał partię", WINDOWS_1250);
    }
}
