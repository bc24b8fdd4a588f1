//! A point's position, as text.

use henka_board::Place;

/// Graphviz's `x,y`, perhaps with a third coordinate and a `!`, or what Python prints for a pair:
/// `(0, 1)`, `[0.5 1. ]` or `(np.float64(0.5), np.float64(1.0))`.
pub fn read(text: &str) -> Option<Place> {
    let words = text.split(|c: char| c.is_whitespace() || ",()[]!".contains(c));
    let words = words.filter(|it| !it.is_empty() && !it.starts_with("np.") && *it != "array");
    match words.map(|word| word.parse().ok()).collect::<Option<Vec<f32>>>()?[..] {
        [x, y] | [x, y, _] => Some(Place { x, y }).filter(|place| place.is_finite()),
        _ => None,
    }
}
