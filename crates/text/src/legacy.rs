//! Guessing the encoding of text that is not Unicode.

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, WINDOWS_1252};

/// How many bytes are looked at, from just before the first that is not ASCII.
const SAMPLE: usize = 1 << 16;

/// With fewer bytes beyond ASCII than this, letter statistics say little.
const FEW: usize = 24;

/// The likeliest encoding of text that is not Unicode.
pub fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(32)..];
    let sample = &rest[..rest.len().min(SAMPLE)];
    if sample.iter().filter(|byte| !byte.is_ascii()).count() < FEW && looks_western(sample) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new();
    detector.feed(sample, sample.len() == rest.len());
    detector.guess(None, false)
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
        for text in ["Iñés", "Müller,3k", "Søren Ågård", "João", "à 5 €", "Hämäläinen", "Zoë’s"]
        {
            assert_reads(text, WINDOWS_1252);
        }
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
