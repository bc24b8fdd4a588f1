//! Bytes to text, whichever program saved them.

use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE};

use crate::guess_encoding;

/// The text of a file in any common encoding, with no byte order mark and with LF line ends.
pub fn decode(bytes: &[u8]) -> String {
    decode_with(bytes, guess_encoding)
}

/// Like [`decode`], for a format that can name its own encoding: `choose` is asked when the bytes
/// are not plainly Unicode.
pub fn decode_with(bytes: &[u8], choose: impl FnOnce(&[u8]) -> &'static Encoding) -> String {
    // A UTF-8 mark proves little: tools put one before text that they did not convert.
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let encoding = evident_encoding(bytes).unwrap_or_else(|| choose(bytes));
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    // DOS ends a file with Ctrl-Z, and some transfers pad one with zeros.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches(['\0', '\x1A']);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn evident_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some(encoding) = Encoding::for_bom(bytes).map(|found| found.0).or_else(|| utf_16(bytes))
    {
        Some(encoding)
    } else if bytes.is_ascii() && bytes.windows(3).any(|escape| escape == b"\x1B$B") {
        Some(ISO_2022_JP)
    } else {
        is_mostly_utf_8(bytes).then_some(UTF_8)
    }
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
        assert_eq!(decode(b"a\r\nb\rc\n\r\nd\x1A"), "a\nb\nc\n\nd");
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
