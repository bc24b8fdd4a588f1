//! `help`: what can be done now, in a few lines however many actions there are.

use henka_board::{Board, Point, PointSet};
use henka_game::{Arg, ArgKind, Choice, Seat, Value, Verb, Viewer};
use henka_text::{counted, first_word, listed};

use crate::commands::COMMANDS;
use crate::grammar::verbs;
use crate::terminal::{Obeyed, Terminal};

/// The most points, ranges or words that are spelt out for a verb.
const MOST_LISTED: usize = 12;
const USUAL_COLUMNS: usize = 80;
const USAGE_COLUMNS: usize = 22;

impl Terminal {
    pub fn columns(&self) -> usize {
        self.console.width().unwrap_or(USUAL_COLUMNS)
    }

    pub fn help(&mut self, _: &str) -> Obeyed {
        let roster = self.game().roster();
        let officials = roster.seats().filter(|seat| roster.spec(*seat).official);
        let seats = self.holder.into_iter().chain(officials);
        let mut lines = Vec::new();
        for seat in seats.filter(|seat| self.may_see(Viewer::Seat(*seat))) {
            lines.extend(self.offers(seat));
        }
        let others = self.queue.iter().filter(|seat| Some(**seat) != self.holder);
        let others: Vec<&str> = others.map(|seat| roster.name(*seat)).collect();
        if let Some(first) = others.first() {
            let names = listed(&others, "and");
            lines.push(format!("Also to act: {names}. Put the seat first: `{first} VERB …`."));
        }
        lines.push("Commands:".to_owned());
        let is_apt = |name: &str| match name {
            "accept" => self.session.is_marking(),
            "clock" => self.session.programme().needs_clock(),
            _ => true,
        };
        let commands = COMMANDS.iter().filter(|command| is_apt(command.name()));
        lines.extend(commands.map(|command| row(command.usage, command.about)));
        Ok(self.console.say(&lines.join("\n"))?)
    }

    fn offers(&self, seat: Seat) -> Vec<String> {
        let (name, view) = (self.game().roster().name(seat), self.game().view(Viewer::Seat(seat)));
        let choices = match self.game().choices(seat) {
            Ok(choices) => choices,
            Err(refusal) => return vec![refusal.message],
        };
        let stones = &view.boards[self.game().roster().spec(seat).board].stones;
        let empty = view.board.points().filter(|point| !stones.contains_key(point)).collect();
        let offered = verbs(&choices);
        let mut lines = Vec::from_iter((!offered.is_empty()).then(|| format!("{name} can say:")));
        let verb = |name: &&str| self.game().verbs().iter().find(|verb| verb.name == *name);
        for verb in offered.iter().filter_map(verb) {
            let own = choices.list.iter().filter(|choice| first_word(&choice.text).0 == verb.name);
            let values = values(verb, &own.collect::<Vec<_>>(), &view.board, &empty);
            lines.push(row(&verb.usage(), &verb.about));
            lines.extend(values.map(|values| row("", &format!("({values})"))));
        }
        let mut placings = choices.list.iter().filter_map(|it| it.text.strip_prefix("play "));
        lines.extend(placings.next().map(|point| row(point, &format!("Short for `play {point}`"))));
        lines
    }
}

fn row(usage: &str, about: &str) -> String {
    format!("  {usage:USAGE_COLUMNS$} {about}")
}

/// What a verb's arguments can be.
fn values(verb: &Verb, choices: &[&Choice], board: &Board, empty: &PointSet) -> Option<String> {
    let example = &choices.get(choices.len() / 2).filter(|_| !verb.args.is_empty())?.text;
    let args = choices.iter().filter_map(|choice| choice.action.args().first());
    let summary = match verb.args[..] {
        [ArgKind::Point | ArgKind::Stone | ArgKind::Shape]
            if args.clone().all(|it| it.points().len() == 1) =>
        {
            points(&args.flat_map(Arg::points).collect(), board, empty)
        }
        [ArgKind::Whole | ArgKind::Number] => range(&args.filter_map(number).collect::<Vec<_>>()),
        _ => None,
    };
    let all = || {
        let all = choices.iter().map(|choice| first_word(&choice.text).1);
        (choices.len() <= MOST_LISTED / verb.args.len()).then(|| listed(all, "or"))
    };
    let some =
        || format!("{}, such as `{example}`; `actions` lists them", counted(choices.len(), "way"));
    Some(summary.or_else(all).unwrap_or_else(some))
}

fn points(offered: &PointSet, board: &Board, empty: &PointSet) -> Option<String> {
    let barred = empty - offered;
    if !offered.is_subset(empty) || barred.len() >= offered.len() {
        return runs(offered, board);
    }
    match barred.is_empty() {
        true => Some("any empty point".to_owned()),
        false => runs(&barred, board).map(|barred| format!("any empty point but {barred}")),
    }
}

/// Points by name, with three or more in a row as `A1-D1`, if that is short.
fn runs(points: &PointSet, board: &Board) -> Option<String> {
    let place = |point: Point| board.grid().map(|grid| grid.coordinates(point));
    let mut points: Vec<Point> = points.iter().collect();
    points.sort_by_key(|point| place(*point).map(|(column, row)| (row, column)));
    let follows =
        |a: &Point, b: &Point| place(*a).is_some_and(|(x, y)| place(*b) == Some((x + 1, y)));
    let runs = points.chunk_by(follows).map(|run| match run {
        [first, _, .., last] => format!("{}-{}", board.name(*first), board.name(*last)),
        _ => run.iter().map(|point| board.name(*point)).collect::<Vec<_>>().join(" "),
    });
    let runs: Vec<String> = runs.collect();
    (runs.len() <= MOST_LISTED).then(|| runs.join(" "))
}

fn number(arg: &Arg) -> Option<f64> {
    match *arg {
        Arg::Whole(whole) => Some(whole as f64),
        Arg::Number(number) => Some(number),
        _ => None,
    }
}

fn range(numbers: &[f64]) -> Option<String> {
    let &[least, next, .., most] = numbers else { return None };
    let step = next - least;
    let is_even = numbers.windows(2).all(|pair| (pair[1] - pair[0] - step).abs() < 1e-9);
    let steps = if step == 1.0 { String::new() } else { format!(" in steps of {step}") };
    is_even.then(|| format!("{} to {}{steps}", Value::Number(least), Value::Number(most)))
}

/// Items with commas between them, in lines that break only between items.
pub fn wrapped(items: &[String], columns: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() + 3 <= columns => line.extend([", ", item]),
            _ => lines.push(item.clone()),
        }
    }
    lines.join(",\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_told_by_the_shorter_of_what_is_offered_and_what_is_barred() {
        let board = Board::rectangle(5, 5).unwrap();
        let row = board.points_named("A1 B1 C1 D1 B3 C3").unwrap();
        let told = |offered: &PointSet| points(offered, &board, board.all()).unwrap();
        assert_eq!(told(board.all()), "any empty point");
        assert_eq!(told(&row), "A1-D1 B3 C3");
        assert_eq!(told(&(board.all() - &row)), "any empty point but A1-D1 B3 C3");
    }

    #[test]
    fn only_evenly_spaced_numbers_make_a_range() {
        assert_eq!(range(&[0.0, 0.5, 1.0]).unwrap(), "0 to 1 in steps of 0.5");
        assert_eq!(range(&[1.0, 2.0, 4.0]), None);
    }
}
