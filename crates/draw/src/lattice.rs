//! Square lattices, drawn as a go board is: a line to a row and two cells to a column.

use std::collections::BTreeSet;

use henka_board::{Board, Grid, Offset, Point, Seam, column_name};
use henka_scene::{Edges, Ends};

use crate::canvas::{Canvas, LINE};
use crate::look::Look;
use crate::{Style, key};

/// A crossing for each set of arms: up is 1, right 2, down 4 and left 8.
const CROSSINGS: [char; 16] =
    ['·', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

pub fn draw(look: &Look, grid: &Grid) -> (Canvas, Vec<String>) {
    let (board, style) = (&*look.diagram.board, look.style);
    let mut canvas = Canvas::new(style);
    let (left, top) = frame(&mut canvas, grid);
    let spot = |point| {
        let (column, row) = grid.coordinates(point);
        (point, (left + 2 * column, top + grid.height() - 1 - row))
    };
    let spots: Vec<_> = board.points().map(spot).collect();
    let arms = |point| {
        let joined = |next| look.edges.has_line(point, next);
        Offset::STRAIGHT.map(|step| grid.step(point, step).is_some_and(joined))
    };
    if style == Style::Coloured {
        for &(point, (x, y)) in &spots {
            let [_, right, _, left] = arms(point);
            let sides = [right.then_some(x + 1), left.then_some(x - 1)];
            sides.into_iter().flatten().for_each(|x| canvas.stroke((x, y), '-'));
        }
    }
    let stars = board.star_points();
    look.draw_in_columns(&mut canvas, &spots, |point| match style {
        Style::Plain => (if stars.contains(point) { '+' } else { '.' }, LINE),
        Style::Coloured if stars.contains(point) => ('╋', LINE),
        Style::Coloured => {
            let set = arms(point).iter().rev().fold(0, |set, arm| set * 2 + usize::from(*arm));
            (CROSSINGS[set], LINE)
        }
    });
    (canvas, notes(board, grid, &look.edges))
}

/// Draws the coordinates and seams on all sides, and says where the top left point goes.
fn frame(canvas: &mut Canvas, grid: &Grid) -> (usize, usize) {
    let (width, height) = (grid.width(), grid.height());
    let [sides, ends] = grid.seams().map(|seam| usize::from(seam != Seam::Open));
    let (digits, letters) = (height.to_string().len(), column_name(width - 1).len());
    let (left, top) = (digits + 1 + 2 * sides, letters + ends);
    let (right, bottom) = (left + 2 * width, top + height);
    let seam = |length: usize, column, row| {
        if grid.at(column, row).is_some() { "~" } else { " " }.repeat(length)
    };
    for row in 0..height {
        let (number, y) = (row + 1, bottom - 1 - row);
        let [before, after] = [0, width - 1].map(|column| seam(sides, column, row));
        canvas.write((0, y), &format!("{number:>digits$}{before:>room$}", room = 2 * sides));
        canvas.write((right, y), &format!("{after:<room$}{number}", room = 2 * sides));
    }
    for column in 0..width {
        let (name, x) = (column_name(column), left + 2 * column);
        let [below, above] = [0, height - 1].map(|row| seam(ends, column, row));
        canvas.write_down((x, letters - name.len()), &format!("{name}{above}"));
        canvas.write_down((x, bottom), &format!("{below}{name}"));
    }
    (left, top)
}

/// How the board's edges differ from those that its rows and columns suggest.
fn notes(board: &Board, grid: &Grid, edges: &Edges) -> Vec<String> {
    let seams = grid.seams().into_iter().zip(["left joins right", "top joins bottom"]);
    let seams: Vec<String> = seams
        .filter_map(|(seam, sides)| match seam {
            Seam::Open => None,
            Seam::Glued => Some(sides.to_owned()),
            Seam::Twisted => Some(format!("{sides} reversed")),
        })
        .collect();
    let steps = |a: Point| Offset::STRAIGHT.into_iter().filter_map(move |by| grid.step(a, by));
    let expected = board.points().flat_map(|a| steps(a).map(move |b| (a, b)));
    let cut: Vec<_> =
        expected.filter(|(a, b)| a < b && !board.neighbours(*a).contains(b)).collect();
    let seams = (!seams.is_empty()).then(|| format!("~ {}", seams.join(", ")));
    let bridge = |((a, b), number): (&Ends, usize)| {
        format!("{}--{}(={number})", board.name(*a), board.name(*b))
    };
    let bridges = key::list("Bridges", edges.bridges.iter().zip(1..).map(bridge));
    let edges = [("Also joined", edges.stitches.clone()), ("Not joined", cut)]
        .map(|(heading, edges)| key::list(heading, stitches(board, grid, edges)));
    [seams, bridges].into_iter().chain(edges).flatten().collect()
}

/// Edges in words. Three or more whose ends lie side by side are one run, as `A1..A5--E9..J9`.
fn stitches(board: &Board, grid: &Grid, edges: Vec<(Point, Point)>) -> Vec<String> {
    let mut left: BTreeSet<_> = edges.into_iter().collect();
    let mut words = Vec::new();
    while let Some(&first) = left.first() {
        let along = |(one, other): (Offset, Offset)| -> Vec<_> {
            let next = |edge: &(Point, Point)| {
                let next = (grid.step(edge.0, one)?, grid.step(edge.1, other)?);
                Some(next).filter(|next| *next != first && left.contains(next))
            };
            std::iter::successors(Some(first), next).collect()
        };
        let ways = Offset::STRAIGHT.into_iter().flat_map(|a| Offset::STRAIGHT.map(|b| (a, b)));
        let run = ways.map(along).filter(|run| run.len() >= 3).max_by_key(Vec::len);
        let run = run.unwrap_or_else(|| vec![first]);
        let ends = |start, end| match start == end {
            true => board.name(start).to_owned(),
            false => format!("{}..{}", board.name(start), board.name(end)),
        };
        let last = run[run.len() - 1];
        words.push(format!("{}--{}", ends(first.0, last.0), ends(first.1, last.1)));
        run.iter().for_each(|edge| _ = left.remove(edge));
    }
    words
}
