//! Bytes to text, whichever program saved them.

use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

use crate::asian::Reading;
use crate::legacy;

const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// The text of a file in any common encoding, with no byte order mark and with LF line ends.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, guess_encoding(bytes, None))
}

/// Like [`decode`], when the encoding is known.
pub fn decode_as(bytes: &[u8], encoding: &'static Encoding) -> String {
    let bytes = bytes.strip_prefix(UTF_8_MARK).unwrap_or(bytes);
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    // DOS ends a file with Ctrl-Z, and some transfers pad one with zeros.
    with_line_feeds(text.trim_start_matches('\u{FEFF}').trim_end_matches(['\0', '\x1A']))
}

/// The likeliest encoding of a file. What the file has `claimed` of itself is believed unless its
/// bytes say otherwise.
pub fn guess_encoding(bytes: &[u8], claimed: Option<&'static Encoding>) -> &'static Encoding {
    // A UTF-8 mark proves little: tools put one before text that they did not convert.
    let bytes = bytes.strip_prefix(UTF_8_MARK).unwrap_or(bytes);
    let claimed = claimed.filter(|claim| claim.is_ascii_compatible() && *claim != UTF_8);
    if let Some(encoding) = Encoding::for_bom(bytes).map(|found| found.0).or_else(|| utf_16(bytes))
    {
        encoding
    } else if bytes.is_ascii() && bytes.windows(3).any(|escape| escape == b"\x1B$B") {
        ISO_2022_JP
    } else if is_mostly_utf_8(bytes) {
        claimed.filter(|claim| is_utf_8_by_chance(bytes, claim)).unwrap_or(UTF_8)
    } else {
        legacy::guess(bytes, claimed)
    }
}

/// CR, CRLF and LFCR each become LF.
fn with_line_feeds(mut text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    while let Some(end) = text.find(['\r', '\n']) {
        let (line, rest) = text.split_at(end);
        clean.extend([line, "\n"]);
        text = rest.strip_prefix("\r\n").or(rest.strip_prefix("\n\r")).unwrap_or(&rest[1..]);
    }
    clean + text
}

/// A short Chinese or Korean name can also be valid UTF-8, for a jumble of two-byte letters.
fn is_utf_8_by_chance(bytes: &[u8], claimed: &'static Encoding) -> bool {
    bytes.iter().all(|&byte| byte < 0xE0)
        && !legacy::has_accented_word(bytes)
        && Reading::new(bytes, claimed).is_some_and(|reading| reading.is_plausible())
}

/// UTF-16 with no mark shows itself by the zero beside each ASCII character.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = bytes.chunks_exact(2).take(2048);
    let ascii = |low: usize| {
        units.clone().filter(|unit| unit[1 - low] == 0 && matches!(unit[low], 9..=126)).count()
    };
    let (little, big) = (ascii(0), ascii(1));
    let enough = little.max(big) >= (units.len() / 32).max(2);
    enough.then_some(if little >= big { UTF_16LE } else { UTF_16BE })
}

/// Allows for a character cut in two, at the end of the file or of a field of fixed length.
fn is_mostly_utf_8(bytes: &[u8]) -> bool {
    let (mut whole, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        // Legacy double-byte text often passes for two-byte UTF-8, and seldom for longer.
        let evidence = |c: char| [0, 1, 2, 2][c.len_utf8() - 1];
        whole += chunk.valid().chars().map(evidence).sum::<usize>();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    whole >= 4 * broken
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Iñés,白石\nBo,3k\n";

    #[test]
    fn a_byte_order_mark_is_not_text() {
        assert_eq!(decode(format!("\u{FEFF}{TEXT}").as_bytes()), TEXT);
    }

    #[test]
    fn utf_16_reads_in_either_order_with_or_without_a_mark() {
        for text in [TEXT.to_owned(), format!("\u{FEFF}{TEXT}")] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(decode(&text.encode_utf16().flat_map(order).collect::<Vec<_>>()), TEXT);
            }
        }
    }

    #[test]
    fn every_line_end_becomes_lf() {
        assert_eq!(decode(b"a\r\nb\rc\n\r\nd\n\re\x1A"), "a\nb\nc\n\nd\ne");
    }

    #[test]
    fn one_cut_character_does_not_spoil_the_rest_of_utf_8() {
        let bytes = "白石さん".as_bytes();
        assert_eq!(decode(&bytes[..bytes.len() - 1]), "白石さ\u{FFFD}");
    }

    #[test]
    fn seven_bit_japanese_is_not_taken_for_ascii() {
        assert_eq!(decode(&ISO_2022_JP.encode("name: 白石").0), "name: 白石");
    }
}
