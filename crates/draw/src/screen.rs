//! A whole view as text: its boards, and what stands beside them.

use henka_game::{BoardView, Panel, Value, View};
use henka_text::{capitalised, listed};

use crate::{Diagram, Style, side_by_side, text};

/// A diagram of each board in a view.
pub fn diagrams(view: &View) -> Vec<Diagram> {
    let diagram = |board: &BoardView| Diagram {
        stones: board.stones.clone(),
        last: board.last.clone(),
        dead: board.dead.clone(),
        marks: board.marks.clone(),
        territory: board.territory.clone(),
        ..Diagram::new(view.board.clone())
    };
    view.boards.iter().map(diagram).collect()
}

/// The boards of a view, side by side.
pub fn boards(view: &View, style: Style) -> String {
    let drawn =
        diagrams(view).into_iter().zip(1..).map(|(diagram, number)| match view.boards.len() {
            1 => text(&diagram, style),
            _ => format!("Board {number}\n{}", text(&diagram, style)),
        });
    side_by_side(&drawn.collect::<Vec<_>>()).trim_end().to_owned()
}

/// The boards, then prisoners, panels, and the result or who is to act.
pub fn screen(view: &View, style: Style) -> String {
    let mut lines = vec![boards(view, style), String::new()];
    for (board, number) in view.boards.iter().zip(1..) {
        let taken = board.prisoners.iter().map(|(colour, count)| format!("{colour} {count}"));
        let taken = Some(taken.collect::<Vec<_>>().join(", ")).filter(|taken| !taken.is_empty());
        let label = if view.boards.len() > 1 { format!("Board {number}: ") } else { String::new() };
        let taken = taken.map_or(String::new(), |taken| format!("Prisoners taken: {taken}. "));
        lines.push(format!("{label}{taken}Komi {}.", Value::Number(board.komi)));
    }
    lines.extend(view.panels.iter().map(panel));
    let to_act = listed(view.to_act.iter().map(|seat| view.roster.name(*seat)), "and");
    lines.push(match (&view.result, view.phase.as_str()) {
        (Some(result), _) => format!("{result}."),
        (None, "play") => format!("To act: {to_act}."),
        (None, phase) => format!("{}. To act: {to_act}.", capitalised(phase)),
    });
    lines.join("\n")
}

fn panel(panel: &Panel) -> String {
    let shapes: Vec<String> = panel.shapes.iter().map(|shape| shape.picture().join("\n")).collect();
    let value = panel.value.to_string();
    match (shapes.is_empty(), value.is_empty()) {
        (true, true) => format!("{}: none", panel.label),
        (true, false) => format!("{}: {value}", panel.label),
        (false, _) => {
            let blocks =
                [vec![format!("{}: {value}", panel.label).trim_end().to_owned()], shapes].concat();
            side_by_side(&blocks).trim_end().to_owned()
        }
    }
}
