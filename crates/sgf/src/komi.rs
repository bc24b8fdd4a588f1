//! Komi, however it is spelt.

use henka_text::narrow;

use crate::error::Warnings;
use crate::information::find;
use crate::tree::Property;

/// No board has so many points, so no komi is larger.
pub(crate) const LARGEST: f64 = 10_000.0;

/// Chinese counting gives komi in stones, each worth two points, and never as many as this.
const TOO_MANY_STONES: f64 = 5.0;

const WORDS_FOR_NONE: [&str; 7] = ["none", "no komi", "なし", "無", "无", "不贴", "없음"];
const WORDS_FOR_REVERSE: [&str; 5] = ["reverse", "逆", "倒贴", "倒貼", "역"];
const WORDS_FOR_HALF: [&str; 4] = ["½", "半", "반", "half"];
const HAN_DIGITS: [char; 10] = ['〇', '一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// The komi in points, as a multiple of a half.
pub(crate) fn read(
    properties: &[Property<'_>],
    rules: Option<&str>,
    warnings: &mut Warnings,
) -> Option<f64> {
    let property = find(properties, "KM")?;
    let text: String = property.simple_text().to_lowercase().chars().map(plain).collect();
    let is_fox = properties.iter().any(|p| &*p.name == "AP" && p.raw.contains("foxwq"));
    let hundredths = hundredths(&text, is_fox);
    let Some(amount) = hundredths.or_else(|| amount(&text)).filter(|n| n.abs() <= LARGEST) else {
        warnings.add(property.line, format_args!("`{property}` is not a komi and is left out"));
        return None;
    };
    let is_in_quarters = (amount * 2.0).fract().abs() == 0.5;
    let is_chinese_hundredths = hundredths.is_some() && rules == Some("chinese");
    let is_in_stones = text.contains('子')
        || (amount.abs() < TOO_MANY_STONES && (is_in_quarters || is_chinese_hundredths));
    let points = if is_in_stones { amount * 2.0 } else { amount };
    let komi = to_halves(points);
    if komi != points {
        warnings.add(property.line, format_args!("`{property}` is read as a komi of {komi}"));
    }
    Some(komi)
}

/// Every fraction breaks a tie as a half does. Adding zero turns a negative zero into a plain one.
pub(crate) fn to_halves(points: f64) -> f64 {
    if points.fract() == 0.0 { points + 0.0 } else { points.floor() + 0.5 }
}

fn plain(character: char) -> char {
    match (narrow(character), HAN_DIGITS.iter().position(|&digit| digit == character)) {
        (_, Some(digit)) => char::from(b'0' + digit as u8),
        (',', _) => '.',
        ('−' | '–', _) => '-',
        (other, _) => other,
    }
}

/// Fox writes 6.5 as 650. Its files lose their `AP` when an editor saves them, so the numbers
/// that could be nothing else are read in this way whoever wrote them.
fn hundredths(text: &str, is_fox: bool) -> Option<f64> {
    let number: i32 = text.parse().ok()?;
    let is_only_hundredths = matches!(number, 275 | 325 | 375..=950);
    (number % 25 == 0 && (is_fox || is_only_hundredths)).then(|| f64::from(number) / 100.0)
}

/// The number in a phrase such as `6.5 points`, `5 1/2`, `6目半` or `3又3/4子`.
fn amount(text: &str) -> Option<f64> {
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let numbers = text.split(|c: char| !c.is_ascii_digit() && !"./".contains(c));
    let mut numbers = numbers.filter(|word| word.contains(|c: char| c.is_ascii_digit()));
    let half = if has(&WORDS_FOR_HALF) { 0.5 } else { 0.0 };
    let size = match (numbers.next(), numbers.next()) {
        (None, _) if half > 0.0 || has(&WORDS_FOR_NONE) => half,
        (None, _) => return None,
        (Some(only), None) => number(only)? + half,
        (Some(whole), Some(part)) if part.contains('/') => number(whole)? + number(part)?,
        (Some(_), Some(_)) => return None,
    };
    Some(if text.starts_with('-') || has(&WORDS_FOR_REVERSE) { -size } else { size })
}

fn number(word: &str) -> Option<f64> {
    let (above, below) = word.split_once('/').unwrap_or((word, "1"));
    Some(above.trim_end_matches('.').parse::<f64>().ok()? / below.parse::<f64>().ok()?)
}
