//! A whole view as text: its boards, and what stands beside them.

use henka_board::Shape;
use henka_game::{BoardView, Panel, Phase, RuleView, Value, View};
use henka_text::{capitalised, counted, listed};

use crate::beside::{GAP, block_width};
use crate::{Diagram, Style, flowed, printable, side_by_side, text};

/// The fewest columns in which notes are set beside the boards.
const NARROWEST_NOTES: usize = 28;

/// A diagram of each board in a view, or of each part of a board that has parts.
pub fn diagrams(view: &View) -> Vec<Diagram> {
    parts(view).iter().map(BoardView::diagram).collect()
}

fn parts(view: &View) -> Vec<BoardView> {
    view.boards.iter().flat_map(BoardView::parts).collect()
}

/// The boards of a view, side by side.
pub fn boards(view: &View, style: Style) -> String {
    boards_within(view, style, None)
}

fn boards_within(view: &View, style: Style, columns: Option<usize>) -> String {
    let diagrams = diagrams(view);
    let drawn = diagrams.iter().zip(1..).map(|(diagram, number)| match diagrams.len() {
        1 => text(diagram, style),
        _ => format!("Board {number}\n{}", text(diagram, style)),
    });
    flowed(&drawn.collect::<Vec<_>>(), columns)
}

/// The boards, then prisoners, panels, decrees, and the result or who is to act.
pub fn screen(view: &View, style: Style) -> String {
    screen_within(view, style, None)
}

/// The same for a terminal of so many columns, with the notes beside the boards if there is room.
pub fn screen_within(view: &View, style: Style, columns: Option<usize>) -> String {
    let boards = boards_within(view, style, columns);
    let room = columns.and_then(|columns| columns.checked_sub(block_width(&boards) + GAP + 1));
    match room.filter(|room| *room >= NARROWEST_NOTES) {
        Some(room) => side_by_side(&[boards, notes(view, style, Some(room))]).trim_end().to_owned(),
        None => format!("{boards}\n\n{}", notes(view, style, columns)),
    }
}

fn notes(view: &View, style: Style, columns: Option<usize>) -> String {
    let (mut lines, boards) = (Vec::new(), parts(view));
    for (board, number) in boards.iter().zip(1..) {
        let taken = board.prisoners.iter().map(|(colour, count)| format!("{colour} {count}"));
        let taken = Some(taken.collect::<Vec<_>>().join(", ")).filter(|taken| !taken.is_empty());
        let label = if boards.len() > 1 { format!("Board {number}: ") } else { String::new() };
        let taken = taken.map_or(String::new(), |taken| format!("Prisoners taken: {taken}. "));
        lines.push(wrap(&format!("{label}{taken}Komi {}.", Value::Number(board.komi)), columns));
    }
    lines.extend(view.panels.iter().map(|it| panel(it, style, columns)));
    let decrees = view.rules.iter().filter(|rule| rule.decreed);
    lines.extend(decrees.map(|decree| wrap(&rule(decree), columns)));
    lines.push(wrap(&state(view), columns));
    lines.join("\n")
}

/// The result, or who is to act.
fn state(view: &View) -> String {
    let to_act = listed(view.to_act.iter().map(|seat| view.roster.name(*seat)), "and");
    match (&view.result, &view.phase) {
        (Some(result), _) => format!("{result}."),
        (None, Phase::Play) => format!("To act: {to_act}."),
        (None, phase) => format!("{}. To act: {to_act}.", capitalised(phase.name())),
    }
}

/// A rule with its sentence, and for a decree, whether it is in force and for how long.
pub fn rule(rule: &RuleView) -> String {
    let left = rule.moves_left.map(|left| format!("{} left", counted(left as usize, "move")));
    let details: Vec<String> = rule.options.iter().cloned().chain(left).collect();
    let details =
        if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
    let state = match (rule.suspended, rule.decreed) {
        (true, _) => "Suspended: ",
        (false, true) => "In force: ",
        (false, false) => "",
    };
    format!("{state}{}{details}. {}", rule.title, rule.summary).trim_end().to_owned()
}

/// On a terminal a shape has the board's proportions, two cells to a point.
fn shape(shape: &Shape, style: Style) -> String {
    let picture = shape.picture().join("\n");
    match style {
        Style::Plain => picture,
        Style::Coloured => picture.replace('X', "● ").replace('.', "  "),
    }
}

fn panel(panel: &Panel, style: Style, columns: Option<usize>) -> String {
    let shapes = panel.shapes.iter().map(|it| shape(it, style));
    let value = panel.value.to_string();
    let value = if value.is_empty() && panel.shapes.is_empty() { "none" } else { &value };
    let heading = wrap(format!("{}: {value}", panel.label).trim_end(), columns);
    flowed(&[heading].into_iter().chain(shapes).collect::<Vec<_>>(), columns)
}

/// A script's text made safe to print, and broken between words to fit.
fn wrap(text: &str, columns: Option<usize>) -> String {
    let mut lines = Vec::new();
    for paragraph in printable(text).lines() {
        let mut words = paragraph.split(' ');
        let mut line = words.next().unwrap_or_default().to_owned();
        for word in words {
            if columns.is_some_and(|it| block_width(&line) + 1 + block_width(word) > it) {
                lines.push(std::mem::replace(&mut line, " ".to_owned()));
            }
            line.extend([" ", word]);
        }
        lines.push(line);
    }
    lines.join("\n")
}
