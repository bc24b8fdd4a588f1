//! `expect`: comparing a game with what a scenario says of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use henka_board::Point;
use henka_game::{BoardView, EventView, Game, Library, Seat, Value, View, Viewer};
use henka_stones::Colour;
use henka_text::{clipped, unknown, words};

use crate::picture::{self, Stones};
use crate::replies::{difference, replies};

type Checked = Result<(), String>;

/// Where a scenario has got to.
pub(super) struct Moment<'a> {
    pub library: &'a Arc<dyn Library>,
    pub game: &'a Game,
    pub earlier: Option<&'a Game>,
    pub entries_before: Option<usize>,
}

/// One expectation: what it is about, and as whom.
struct Claim<'a> {
    moment: &'a Moment<'a>,
    view: View,
    board: usize,
    words: &'a [String],
    picture: &'a [String],
}

type Subject = (&'static str, fn(&Claim) -> Checked);

const SUBJECTS: &[Subject] = &[
    ("board", board),
    ("stones", stones),
    ("prisoners", prisoners),
    ("dead", |it| it.is_set("dead stones", it.names(it.board().dead.iter()))),
    ("marks", |it| words_on(it, "marks", &it.board().marks)),
    ("labels", |it| words_on(it, "labels", &it.board().labels)),
    ("texts", |it| words_on(it, "texts", &it.board().diagram().texts)),
    ("tints", tints),
    ("fog", |it| it.is_set("fog", it.names(it.board().diagram().fog.iter()))),
    ("lines", lines),
    ("komi", |it| it.is_list("komi", [Value::Number(it.board().komi)])),
    ("seats", |it| it.is_list("seats", it.seats(it.view.roster.seats()))),
    ("to-act", |it| it.is_set("to act", it.seats(it.view.to_act.iter().copied()))),
    ("colours", colours),
    ("phase", |it| it.is_list("phase", [it.view.phase.name()])),
    ("events", |it| it.is_list("events", it.news().iter().map(|event| event.kind.name()))),
    ("event", event),
    ("panel", panel),
    ("rules", rules),
    ("winner", |it| it.is_set("winner", &it.result()?.winners)),
    ("winners", |it| it.is_set("winners", &it.result()?.winners)),
    ("scores", scores),
    ("reason", |it| it.is_list("reason", [&it.result()?.reason])),
    ("points", |it| it.is_list("points", [it.view.board.all().len()])),
    ("neighbours", neighbours),
    ("same", same),
    ("sound", |it| crate::suite::examination(it.moment.library, it.moment.game)),
];

pub(super) fn expect(moment: &Moment, text: &str, picture: &[String]) -> Checked {
    let roster = moment.game.roster();
    let mut words = words(text).map_err(|error| error.to_string())?;
    if let [seat, verb, ..] = &words[..]
        && ["can", "cannot"].contains(&verb.to_lowercase().as_str())
    {
        let seat = roster.seat(seat).map_err(|refusal| refusal.message)?;
        return super::can::actions(moment.game, seat, &words[1..].join(" ").to_lowercase());
    }
    let (mut viewer, mut board) = (Viewer::Referee, 0);
    let mut chosen = None;
    while let [_, .., key, value] = &words[..] {
        match key.to_lowercase().as_str() {
            "as" => viewer = roster.viewer(value).map_err(|refusal| refusal.message)?,
            "on" => board = board_number(value, roster.boards())?,
            "choosing" => chosen = Some(value.clone()),
            _ => break,
        }
        words.truncate(words.len() - 2);
    }
    let (subject, words) = words.split_first().ok_or("say what to expect, as in `expect board`")?;
    let name = subject.to_lowercase().replace('_', "-");
    let Some((_, check)) = SUBJECTS.iter().find(|(known, _)| *known == name) else {
        let complaint = unknown("expectation", subject, SUBJECTS.iter().map(|it| it.0));
        return Err(match roster.find(subject) {
            Some(_) => format!("write it as `expect {name} can ACTION` or `… cannot ACTION`"),
            None => complaint,
        });
    };
    let mut view = moment.game.view(viewer);
    if let Some(name) = chosen {
        let point = view.boards[view.home()].graph.point(&name).map_err(|it| it.to_string())?;
        view.boards = moment.game.view_choosing(viewer, point).boards;
    }
    check(&Claim { moment, view, board, words, picture })
}

fn board_number(word: &str, boards: usize) -> Result<usize, String> {
    let number = word.parse().ok().filter(|number| (1..=boards).contains(number));
    let complaint = || format!("there is no board `{}`; the game has {boards}", clipped(word));
    number.map(|number: usize| number - 1).ok_or_else(complaint)
}

/// The items of a list in one spelling, so that `7.0` is `7` and `d4` is `D4`.
fn items(words: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    let text = words.into_iter().map(|word| word.to_string() + " ").collect::<String>();
    let plain = |item: &str| match item.parse() {
        Ok(number) => Value::Number(number).to_string(),
        Err(_) => item.to_lowercase(),
    };
    let all = text.split([' ', ',']).filter(|item| !item.is_empty()).map(plain);
    all.filter(|item| item != "none").collect()
}

fn sorted(mut items: Vec<String>) -> Vec<String> {
    items.sort();
    items
}

fn mismatch(what: &str, expected: &[String], found: &[String]) -> Checked {
    let spelt = |list: &[String]| if list.is_empty() { "none".into() } else { list.join(" ") };
    Err(format!("{what}: expected {}, but found {}", spelt(expected), spelt(found)))
}

impl Claim<'_> {
    fn board(&self) -> &BoardView {
        &self.view.boards[self.board]
    }

    fn names(&self, points: impl IntoIterator<Item = henka_board::Point>) -> Vec<&str> {
        points.into_iter().map(|point| self.view.board.name(point)).collect()
    }

    fn seats(&self, seats: impl Iterator<Item = Seat>) -> Vec<&str> {
        seats.map(|seat| self.view.roster.name(seat)).collect()
    }

    fn result(&self) -> Result<&henka_game::Outcome, String> {
        let complaint = || format!("the game is not over; its phase is `{}`", self.view.phase);
        self.view.result.as_ref().ok_or_else(complaint)
    }

    /// What the viewer was told because of the latest action, or else as the game began.
    fn news(&self) -> Vec<EventView> {
        let Some(entries) = self.moment.entries_before else { return self.view.events.clone() };
        let mut before = self.moment.game.clone();
        before.rewind(entries);
        crate::snapshot::news(&before.view(self.view.viewer), &self.view)
    }

    fn stated(&self) -> Result<&[String], String> {
        let complaint = "say what to expect here, or write `none`";
        Some(self.words).filter(|words| !words.is_empty()).ok_or(complaint.to_owned())
    }

    fn is_list(&self, what: &str, found: impl IntoIterator<Item = impl ToString>) -> Checked {
        self.is(what, found, |items| items)
    }

    fn is_set(&self, what: &str, found: impl IntoIterator<Item = impl ToString>) -> Checked {
        self.is(what, found, sorted)
    }

    fn is(
        &self,
        what: &str,
        found: impl IntoIterator<Item = impl ToString>,
        order: fn(Vec<String>) -> Vec<String>,
    ) -> Checked {
        let found: Vec<String> = found.into_iter().map(|item| item.to_string()).collect();
        match order(items(self.stated()?)) == order(items(&found)) {
            true => Ok(()),
            false => mismatch(what, self.words, &found),
        }
    }

    /// Compares the `KEY=VALUE` pairs that are stated. A key without a value is `none`.
    fn has_pairs(&self, what: &str, found: Vec<(String, String)>, keys: &[&str]) -> Checked {
        let found_words: Vec<_> = found.iter().map(|(key, it)| format!("{key}={it}")).collect();
        if items(self.stated()?).is_empty() {
            return self.is_list(what, found_words);
        }
        for (key, value) in pairs(self.words)? {
            if !keys.iter().any(|known| known.eq_ignore_ascii_case(&key)) {
                return Err(format!("{what}: {}", unknown("name", &key, keys)));
            }
            let values = found.iter().filter(|it| it.0.eq_ignore_ascii_case(&key)).map(|it| &it.1);
            if sorted(items([value])) != sorted(items(values)) {
                return mismatch(what, self.words, &found_words);
            }
        }
        Ok(())
    }

    fn has_stones(&self, expected: &Stones) -> Checked {
        let (board, found) = (&self.view.board, &self.board().stones);
        let differing = self.names(board.points().filter(|at| expected.get(at) != found.get(at)));
        if differing.is_empty() {
            return Ok(());
        }
        let drawn = [("expected", expected), ("found", found)]
            .map(|(heading, stones)| (heading.to_owned(), picture::draw(board, stones)));
        Err(format!(
            "the board differs at {}\n\n{}",
            differing.join(" "),
            picture::captioned(drawn)
        ))
    }
}

fn pairs(words: &[String]) -> Result<Vec<(String, String)>, String> {
    let pair = |word: &String| match word.trim_end_matches(',').split_once('=') {
        Some((key, value)) => Ok((key.to_lowercase(), value.to_owned())),
        None => Err(format!("write `{}` as NAME=VALUE, with no spaces", clipped(word))),
    };
    words.iter().map(pair).collect()
}

fn board(claim: &Claim) -> Checked {
    if !claim.words.is_empty() || claim.picture.is_empty() {
        return Err("write it as `expect board [on N] [as VIEWER]`, over a picture".to_owned());
    }
    claim.has_stones(&picture::read(&claim.view.board, claim.picture)?)
}

fn stones(claim: &Claim) -> Checked {
    let mut expected = Stones::new();
    let stated = if items(claim.stated()?).is_empty() { &[] } else { claim.words };
    for (name, points) in pairs(stated)? {
        let colour = Colour::named(&name);
        let colour =
            colour.ok_or_else(|| unknown("colour", &name, Colour::ALL.map(Colour::name)))?;
        let points = claim.view.board.points_named(&items([points]).join(" "));
        expected.extend(points.map_err(|error| error.to_string())?.iter().map(|at| (at, colour)));
    }
    claim.has_stones(&expected)
}

fn prisoners(claim: &Claim) -> Checked {
    let found = claim.board().prisoners.iter().map(|it| (it.0.to_string(), it.1.to_string()));
    let colours: Vec<_> = claim.view.roster.colours().iter().map(Colour::name).collect();
    claim.has_pairs("prisoners", found.collect(), &colours)
}

fn tints(claim: &Claim) -> Checked {
    let zones = claim.board().diagram().zones;
    let tints =
        zones.iter().flat_map(|zone| zone.points.iter().map(|at| (at, zone.tint.to_string())));
    words_on(claim, "tints", &tints.collect())
}

fn lines(claim: &Claim) -> Checked {
    let lines = claim.board().diagram().lines.into_iter();
    let lines =
        lines.map(|it| claim.names([it.from, it.to]).join(if it.is_arrow { ">" } else { "-" }));
    claim.is_set("lines", lines.collect::<Vec<_>>())
}

fn words_on(claim: &Claim, subject: &str, words: &BTreeMap<Point, String>) -> Checked {
    let pairs = words.iter().map(|(at, word)| format!("{}={word}", claim.view.board.name(*at)));
    claim.is_set(subject, pairs)
}

fn colours(claim: &Claim) -> Checked {
    let seats = claim.seats(claim.view.roster.seats());
    let held = seats.iter().zip(&claim.view.holding);
    let held = held.filter_map(|(seat, colour)| Some((seat.to_string(), (*colour)?.to_string())));
    claim.has_pairs("colours", held.collect(), &seats)
}

fn scores(claim: &Claim) -> Checked {
    let found = claim.result()?.scores.iter().map(|it| (it.0.clone(), it.1.to_string()));
    let sides: Vec<_> = claim.view.roster.sides().iter().map(String::as_str).collect();
    claim.has_pairs("scores", found.collect(), &sides)
}

fn rules(claim: &Claim) -> Checked {
    let in_force = claim.view.rules.iter().skip(1).filter(|rule| !rule.suspended);
    claim.is_set("rules in force", in_force.map(|rule| &rule.name))
}

fn neighbours(claim: &Claim) -> Checked {
    let usage = "write it as `expect neighbours POINT: POINT POINT …`";
    let (name, words) = claim.words.split_first().ok_or(usage)?;
    let point = claim.view.board.point(name.trim_end_matches(':')).map_err(|it| it.to_string())?;
    let found = claim.names(claim.view.board.neighbours(point).iter().copied());
    Claim { view: claim.view.clone(), words, ..*claim }.is_set("neighbours", found)
}

/// The viewer cannot tell this game from the one before it in the scenario.
fn same(claim: &Claim) -> Checked {
    let earlier = claim.moment.earlier.filter(|it| it.roster() == claim.moment.game.roster());
    let earlier = earlier.ok_or("`expect same` needs an earlier game with the same seats")?;
    let [a, b] = [earlier, claim.moment.game].map(|it| replies(it, claim.view.viewer, &[]));
    difference(&a, &b).map_or(Ok(()), |it| Err(format!("the two games can be told apart by {it}")))
}

/// A panel's value, and each of its shapes with `/` between the rows.
fn panel(claim: &Claim) -> Checked {
    let (label, words) =
        claim.words.split_first().ok_or("write it as `expect panel LABEL VALUE`")?;
    let (rest, panels) = (Claim { view: claim.view.clone(), words, ..*claim }, &claim.view.panels);
    let Some(panel) = panels.iter().find(|panel| panel.label.eq_ignore_ascii_case(label)) else {
        return match items(words) == ["hidden"] {
            true => Ok(()),
            false => Err(unknown("panel", label, panels.iter().map(|panel| &panel.label))),
        };
    };
    let shapes = panel.shapes.iter().map(|shape| shape.picture().join("/").replace(' ', ""));
    rest.is_list(&panel.label, [panel.value.to_string()].into_iter().chain(shapes))
}

/// One of the latest action's events has this kind, these fields and these words.
fn event(claim: &Claim) -> Checked {
    let usage = "write it as `expect event KIND [FIELD=VALUE …] [\"words\"]`";
    let (kind, details) = claim.words.split_first().ok_or(usage)?;
    let fits = |event: &EventView, detail: &String| match detail.split_once('=') {
        None => event.text.to_lowercase().contains(&detail.to_lowercase()),
        Some((key, value)) => {
            let found = match key.to_lowercase().as_str() {
                "points" => items(claim.names(event.points.iter().flatten().copied())),
                "colour" => items(event.colour),
                "seat" => items(&event.seat),
                "board" => items(event.board),
                key => items(event.fields.iter().filter(|it| it.0 == key).map(|it| &it.1)),
            };
            sorted(items([value])) == sorted(found)
        }
    };
    let news = claim.news();
    let mut of_kind = news.iter().filter(|event| event.kind.name().eq_ignore_ascii_case(kind));
    if of_kind.any(|event| details.iter().all(|detail| fits(event, detail))) {
        return Ok(());
    }
    let told: Vec<_> = news.iter().map(|it| format!("\n  {}: {}", it.kind, it.text)).collect();
    mismatch("event", claim.words, &told)
}
