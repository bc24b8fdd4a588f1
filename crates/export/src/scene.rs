//! A position as a picture, with what stands beside it.

use std::collections::BTreeMap;

use henka_board::{Board, Part, Point};
use henka_game::{BoardView, EventKind, Game, Phase, Value, View, Viewer};
use henka_picture::{Document, Figure, Panel, Scene};
use henka_record::Replay;
use henka_stones::Colour;
use henka_text::{capitalised, listed};

use crate::ExportError;
use crate::moves::{events_on, is_move, points};

/// A picture of a view of the game. With `numbers_from`, the stones of that move and of later
/// ones bear their moves' numbers.
pub fn picture(
    replay: &Replay,
    view: &View,
    numbers_from: Option<usize>,
) -> Result<Document, ExportError> {
    let mut diagrams = henka_draw::diagrams(view);
    if let Some(first) = numbers_from {
        let boards = view.boards.iter().zip(numbers(&replay.game, view.viewer));
        let numbers = boards.flat_map(|(board, numbers)| by_part(&board.graph, numbers));
        for (diagram, mut numbers) in diagrams.iter_mut().zip(numbers) {
            // A number would give a hidden colour away.
            let is_known = |at: &Point| diagram.stones.get(at).is_some_and(|it| it.plays());
            numbers.retain(|at, number| *number >= first && is_known(at));
            diagram.numbers = numbers;
        }
    }
    // Until somebody has looked for dead stones, territory would mislead.
    for diagram in diagrams.iter_mut().filter(|it| view.result.is_none() && it.dead.is_empty()) {
        diagram.territory.clear();
    }
    let several = diagrams.len() > 1;
    let figures = diagrams.into_iter().zip(1..).map(|(diagram, number)| Figure {
        diagram,
        caption: if several { format!("Board {number}") } else { String::new() },
    });
    let panels = view.panels.iter().map(|panel| Panel {
        label: panel.label.clone(),
        text: match panel.value.to_string() {
            text if text.is_empty() && panel.shapes.is_empty() => "none".to_owned(),
            text => text,
        },
        shapes: panel.shapes.clone(),
    });
    Ok(Document::position(&Scene {
        title: replay.game.title(),
        figures: figures.collect(),
        lines: [heading(replay), standing(view)].concat(),
        panels: panels.collect(),
    })?)
}

/// For each board, the move that put each stone where it stands.
fn numbers(game: &Game, viewer: Viewer) -> Vec<BTreeMap<Point, usize>> {
    let mut boards = vec![BTreeMap::new(); game.roster().boards()];
    let mut made = 0;
    for view in game.retold(viewer) {
        for (board, numbers) in boards.iter_mut().enumerate() {
            let mut number = made;
            for event in events_on(&view, board) {
                if is_move(event) {
                    number = (number + 1).min(view.moves as usize);
                    numbers.extend(points(event).iter().map(|point| (*point, number)));
                } else if event.kind == EventKind::Shifted {
                    numbers.retain(|point, _| !points(event).contains(point));
                } else if event.kind == EventKind::Leg {
                    numbers.clear();
                }
            }
            numbers.retain(|point, _| view.boards[board].stones.contains_key(point));
        }
        made = view.moves as usize;
    }
    boards
}

/// The numbers on each part of a board, or else on the whole.
fn by_part(board: &Board, numbers: BTreeMap<Point, usize>) -> Vec<BTreeMap<Point, usize>> {
    let on =
        |part: &Part| numbers.iter().filter_map(|(at, it)| Some((part.local(*at)?, *it))).collect();
    if board.parts().is_empty() { vec![numbers] } else { board.parts().iter().map(on).collect() }
}

/// Who played, where and when.
fn heading(replay: &Replay) -> Vec<String> {
    let player = |(colour, name, rank)| {
        let rank = replay.info(rank).map(|rank| format!(" {rank}")).unwrap_or_default();
        Some(format!("{colour}: {}{rank}", replay.info(name)?))
    };
    let players = [("Black", "PB", "BR"), ("White", "PW", "WR")].into_iter().filter_map(player);
    let occasion = ["EV", "PC", "DT"].into_iter().filter_map(|key| replay.info(key));
    let result = replay.info("RE").map(|result| format!("Recorded result {result}"));
    let occasion: Vec<String> = occasion.map(str::to_owned).chain(result).collect();
    let lines = [players.collect::<Vec<_>>().join(" · "), occasion.join(" · ")];
    lines.into_iter().filter(|line| !line.is_empty()).collect()
}

/// How the game stands: the move, prisoners, decrees, and the result or who is to act.
fn standing(view: &View) -> Vec<String> {
    let moment = match view.moves {
        0 => "As set up".to_owned(),
        moves => format!("After move {moves}"),
    };
    let seen = match view.viewer {
        Viewer::Seat(seat) => format!(", as {} sees it", view.roster.name(seat)),
        Viewer::Spectator => ", as spectators see it".to_owned(),
        Viewer::Referee => String::new(),
    };
    let to_act = listed(view.to_act.iter().map(|seat| view.roster.name(*seat)), "and");
    let state = match (&view.result, &view.phase) {
        (Some(result), _) => result.to_string(),
        (None, Phase::Play) => format!("To act: {to_act}"),
        (None, Phase::Marking) => "Play has ended".to_owned(),
        (None, phase) => format!("{}. To act: {to_act}", capitalised(phase.name())),
    };
    let mut lines = vec![format!("{moment}{seen}. {state}.")];
    let boards: Vec<_> = view.boards.iter().flat_map(BoardView::parts).collect();
    for (board, number) in boards.iter().zip(1..) {
        let label = if boards.len() > 1 { format!("Board {number}: ") } else { String::new() };
        lines.push(format!("{label}{}", tally(board)));
    }
    let decrees = view.rules.iter().filter(|rule| rule.decreed && !rule.suspended);
    lines.extend(decrees.map(|rule| match rule.options.join(" ").as_str() {
        "" => format!("Decreed: {}. {}", rule.title, rule.summary),
        options => format!("Decreed: {} ({options}). {}", rule.title, rule.summary),
    }));
    lines
}

fn tally(board: &BoardView) -> String {
    let taken = |(colour, count): &(Colour, u32)| format!("{colour} {count}");
    let komi = format!("Komi {}.", Value::Number(board.komi));
    match board.prisoners.iter().map(taken).collect::<Vec<_>>().join(", ") {
        taken if taken.is_empty() => komi,
        taken => format!("Prisoners taken: {taken}. {komi}"),
    }
}
