//! Which rules are in force, and the values of their options.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::str::FromStr;

/// The rules of a game, as read from the words after `new`, with any decrees on top.
#[derive(Clone)]
pub struct Rules {
    pub names: Vec<String>,
    pub decrees: Vec<Decree>,
    options: BTreeMap<String, String>,
    in_force: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decree {
    pub text: String,
    pub name: String,
    pub moves_left: Option<usize>,
}

/// Rules that claim the same thing: the turn order, how captures resolve, who wins.
const RIVALS: [&[&str]; 3] = [
    &["twin-move", "sesquito"],
    &["simultaneous-capture", "atom"],
    &["capture", "connecting", "living"],
];

impl Decree {
    pub fn new(text: &str) -> Self {
        let moves_left = settings(text).find(|(key, _)| key == "for");
        Self {
            text: text.to_owned(),
            name: text.split(' ').next().unwrap().to_owned(),
            moves_left: moves_left.map(|(_, moves)| moves.parse().unwrap()),
        }
    }
}

impl Rules {
    pub fn new(line: &str) -> Self {
        let names: Vec<String> =
            line.split(' ').next().unwrap().split('+').map(str::to_owned).collect();
        let given: BTreeMap<_, _> = settings(line).collect();
        let mut options: BTreeMap<_, _> = settings(defaults("go")).collect();
        options.extend(
            names.iter().filter(|name| *name != "go").flat_map(|name| settings(defaults(name))),
        );
        options.extend(given.get("rules").into_iter().flat_map(|name| settings(preset(name))));
        options.extend(given.get("opening").into_iter().flat_map(|name| settings(starter(name))));
        options.extend(given.get("layout").into_iter().flat_map(|name| settings(starter(name))));
        if given.get("handicap").is_some_and(|stones| stones != "0") {
            options.extend(settings("komi=0.5 first=white"));
        }
        options.extend(given);
        Self { in_force: names.clone(), names, decrees: vec![], options }
    }

    pub fn has(&self, rule: &str) -> bool {
        self.in_force.iter().any(|name| name == rule)
    }

    pub fn text(&self, option: &str) -> &str {
        self.options.get(option).map_or("", String::as_str)
    }

    pub fn is_on(&self, option: &str) -> bool {
        self.text(option) == "true"
    }

    pub fn number<T: FromStr<Err: Debug>>(&self, option: &str) -> T {
        self.text(option).parse().expect(option)
    }

    pub fn decree(&mut self, decree: &Decree) {
        self.options.extend(settings(defaults(&decree.name)).filter(|(key, _)| !is_common(key)));
        self.options.extend(settings(&decree.text));
        self.decrees.push(decree.clone());
        self.suspend_rivals();
    }

    pub fn repeal(&mut self, rule: &str) {
        self.decrees.retain(|decree| decree.name != rule);
        self.suspend_rivals();
    }

    /// A rule is suspended while a later one claims the same thing.
    fn suspend_rivals(&mut self) {
        self.in_force.clear();
        for name in self.names.iter().chain(self.decrees.iter().map(|decree| &decree.name)) {
            if let Some(rivals) = RIVALS.iter().find(|rivals| rivals.contains(&name.as_str())) {
                self.in_force.retain(|earlier| !rivals.contains(&earlier.as_str()));
            }
            self.in_force.push(name.clone());
        }
    }
}

fn settings(text: &str) -> impl Iterator<Item = (String, String)> {
    let pairs = text.split(' ').filter_map(|word| word.split_once('='));
    pairs.map(|(key, value)| (key.to_owned(), value.to_owned()))
}

fn is_common(option: &str) -> bool {
    settings(defaults("go")).any(|(key, _)| key == option)
}

fn defaults(rule: &str) -> &'static str {
    match rule {
        "go" => "size=19 komi=7.5 scoring=area ko=positional first=black ending=agree handicap=0",
        "rengo" | "pair-go" => "players=2v2",
        "zengo" => "players=4 stint=3 shuffle=true",
        "zengo-odd" => "players=3",
        "four-colour" => "colours=4 komi=0",
        "twin-move" => "komi=0.5",
        "dagger" => "daggers=1 holder=black komi=0.5",
        "simultaneous" | "bidding" | "bidding-komi" => "komi=0",
        "atom" => "cascade=false",
        "pink-stone" => "holder=white komi=0.5",
        "capture" => "size=9 target=1 passing=false",
        "living" => "layout=border first=white komi=0",
        "tactic" => "first=white komi=0",
        "tibetan" => "size=17 komi=0 first=white reach=any centre_bonus=5 corner_penalty=20",
        "yose" => "legs=2",
        "phantom" => "size=9 tell_captures=true",
        "phantom-rengo" => {
            "size=13 ko=simple players=2v2 tell_reason=true tell_captures=true tell_atari=true"
        }
        "bughouse" => "size=9 ko=simple symmetry=all timing=synchronized cross_ko=total",
        "toroidal" => "size=18",
        "holed" => "hole=5",
        "ring" => "width=4",
        "wrong-colour" => "who=black",
        "clear-lines" => "line=10",
        _ => "",
    }
}

fn preset(name: &str) -> &'static str {
    match name {
        "chinese" => "scoring=area komi=7.5 ko=positional",
        "japanese" => "scoring=territory komi=6.5 ko=simple",
        "aga" => "scoring=aga komi=7.5 ko=situational",
        "new-zealand" => "scoring=area komi=7 ko=situational suicide=true",
        "tromp-taylor" => "scoring=area komi=7.5 ko=positional suicide=true ending=as-is",
        _ => panic!("no preset {name}"),
    }
}

/// Who starts from an opening or a layout, where that is not the variant's usual colour.
fn starter(stones: &str) -> &'static str {
    match stones {
        "triangle" => "first=white",
        "corner" => "first=black",
        _ => "",
    }
}
