//! Game information: who played, where and under which rules.

use crate::tree::Property;

/// FF\[4\]'s game-info properties, but for `KM` and `HA`, which are read as numbers.
const NAMES: [&str; 21] = [
    "PB", "BR", "BT", "PW", "WR", "WT", "GN", "EV", "RO", "DT", "PC", "RU", "TM", "OT", "RE", "ON",
    "GC", "AN", "SO", "US", "CP",
];

/// Standard names, with those that some Japanese and Korean sites use in the root.
const DIALECT: [(&str, &str); 4] = [("EV", "TE"), ("DT", "RD"), ("KM", "KO"), ("HA", "HD")];

/// Each rule set's name in Henka, its name in `RU`, and other words for it or for its near kin.
/// `stone` is only a way to count.
const RULE_SETS: [(&str, &str, &[&str]); 6] = [
    ("stone", "Stone scoring", &["stone"]),
    ("aga", "AGA", &["aga", "american", "bga", "british", "french"]),
    ("new-zealand", "NZ", &["nz", "zealand", "newzealand"]),
    ("tromp-taylor", "Tromp-Taylor", &["tt", "tromp", "tromptaylor"]),
    ("chinese", "Chinese", &["chinese", "china", "cn", "中国", "中國", "중국"]),
    (
        "japanese",
        "Japanese",
        &[
            "japanese", "japan", "jp", "jpn", "korean", "korea", "kr", "日本", "韩国", "韓国",
            "日韩", "일본", "한국",
        ],
    ),
];

/// Whether a property is one of those that a [`Kifu`](crate::Kifu) takes as information.
pub fn is_information(name: &str) -> bool {
    NAMES.contains(&name)
}

/// The first value of a property that is not blank. It need not be in the root.
pub(crate) fn find<'a>(properties: &'a [Property<'a>], name: &str) -> Option<&'a Property<'a>> {
    let given = || properties.iter().filter(|property| !property.is_blank());
    given().find(|property| *property.name == *name).or_else(|| {
        let (_, other) = DIALECT.iter().find(|(standard, _)| *standard == name)?;
        let root = properties.first()?.node;
        // In standard SGF `TE[1]` and `TE[2]` mark a good move.
        let is_tesuji = |property: &Property<'_>| *other == "TE" && property.raw.len() == 1;
        let mut in_root = given().take_while(|property| property.node == root);
        in_root.find(|property| *property.name == **other && !is_tesuji(property))
    })
}

/// Every piece of game information that is given, as its property's name and its text.
pub(crate) fn all(properties: &[Property<'_>]) -> Vec<(String, String)> {
    let entry = |name: &str| {
        let property = find(properties, name)?;
        let text = if name == "GC" { property.text() } else { property.simple_text() };
        (!text.is_empty()).then(|| (name.to_owned(), text))
    };
    NAMES.into_iter().filter_map(entry).collect()
}

/// Henka's name for the rule set that `RU` describes.
pub(crate) fn rule_set(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase();
    let has = |word: &&str| match word.is_ascii() {
        true => text.split(|c: char| !c.is_ascii_alphabetic()).any(|found| found == *word),
        false => text.contains(word),
    };
    RULE_SETS.iter().find(|(_, _, words)| words.iter().any(has)).map(|(name, ..)| *name)
}

/// What `RU` calls one of Henka's rule sets.
pub(crate) fn rule_set_in_sgf(name: &str) -> &str {
    RULE_SETS.iter().find(|(known, ..)| *known == name).map_or(name, |(_, in_sgf, _)| in_sgf)
}
