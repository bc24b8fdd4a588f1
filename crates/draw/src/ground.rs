//! What lies under and between the stones: zones, fog and lines.

use std::collections::BTreeMap;

use anstyle::Ansi256Color;
use henka_board::{Board, Point, PointSet};
use henka_scene::{Diagram, Line, Tint};

use crate::canvas::{Ink, LINE, on_ground};
use crate::look::Glyph;
use crate::{Style, key};

/// What stands on the empty points of each tint, where there is no colour.
const SHADINGS: [char; 6] = [':', '*', '"', ',', ';', '&'];
const FOG_SHADING: char = '%';
const FOG: Ink = Ansi256Color(246);
/// The red, green and blue of the board.
const WOOD: [u8; 3] = [215, 175, 95];
/// The levels of each of those in the 256-colour cube.
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// Some points that look alike.
struct Area {
    points: PointSet,
    caption: String,
    shading: char,
    colour: Ink,
}

/// The look of the points that a diagram's figures cover.
pub struct Ground {
    style: Style,
    /// From the bottom up.
    areas: Vec<Area>,
    strokes: BTreeMap<Point, Glyph>,
}

/// The colour of the cube that is nearest to a tint.
pub fn ink(Tint(rgb): Tint) -> Ink {
    let level = |value: u8| (0..6).min_by_key(|n| LEVELS[usize::from(*n)].abs_diff(value));
    Ansi256Color(16 + rgb.into_iter().filter_map(level).fold(0, |code, level| code * 6 + level))
}

fn stained(Tint(rgb): Tint) -> Ink {
    ink(Tint([0, 1, 2].map(|part| WOOD[part] / 2 + rgb[part] / 2)))
}

/// The stroke that is nearest to a line's direction.
fn stroke(board: &Board, line: &Line, style: Style) -> char {
    let way = board.place(line.to) - board.place(line.from);
    let strokes = match (style, line.is_arrow) {
        (Style::Plain, true) => ['^', '/', '>', '\\', 'v', '/', '<', '\\'],
        (Style::Plain, false) => ['|', '/', '-', '\\', '|', '/', '-', '\\'],
        (Style::Coloured, true) => ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'],
        (Style::Coloured, false) => ['┃', '╱', '━', '╲', '┃', '╱', '━', '╲'],
    };
    strokes[(way.turns() * 8.0).round() as usize % 8]
}

impl Ground {
    pub fn of(diagram: &Diagram, style: Style) -> Self {
        let mut areas: Vec<Area> = Vec::new();
        for zone in &diagram.zones {
            let caption = match zone.caption.as_str() {
                "" => zone.tint.to_string(),
                caption => crate::printable(caption),
            };
            let (colour, shading) = (stained(zone.tint), SHADINGS[areas.len() % SHADINGS.len()]);
            areas.iter_mut().for_each(|under| under.points -= &zone.points);
            match areas.iter_mut().find(|it| (it.colour, &it.caption) == (colour, &caption)) {
                Some(alike) => alike.points |= &zone.points,
                None => areas.push(Area { points: zone.points.clone(), caption, shading, colour }),
            }
        }
        let (points, caption) = (diagram.fog.clone(), "fog".to_owned());
        areas.push(Area { points, caption, shading: FOG_SHADING, colour: FOG });
        areas.retain(|area| !area.points.is_empty());

        let mut strokes = BTreeMap::new();
        for line in &diagram.lines {
            let glyph = (stroke(&diagram.board, line, style), ink(line.tint));
            strokes.extend(line.course(&diagram.board).iter().map(|point| (point, glyph)));
        }
        Self { style, areas, strokes }
    }

    fn area_at(&self, point: Point) -> Option<&Area> {
        self.areas.iter().rev().find(|area| area.points.contains(point))
    }

    /// The colour behind a point, unless it is that of the board.
    pub fn colour(&self, point: Point) -> Option<Ink> {
        self.area_at(point).map(|area| area.colour)
    }

    /// What stands on a point in place of the board's own crossing.
    pub fn glyph(&self, point: Point) -> Option<Glyph> {
        let shaded = self.area_at(point).filter(|_| self.style == Style::Plain);
        self.strokes.get(&point).copied().or(shaded.map(|area| (area.shading, LINE)))
    }

    /// A note for each area. Without colour a stone hides its area, so the note names it.
    pub fn notes(&self, diagram: &Diagram) -> Vec<String> {
        let note = |area: &Area| {
            let stones = area.points.iter().filter(|point| diagram.stones.contains_key(point));
            let stones = stones.map(|point| diagram.board.name(point).to_owned());
            match self.style {
                Style::Coloured => format!("{} {}", on_ground(area.colour, "  "), area.caption),
                Style::Plain => {
                    let heading = format!("{} {}", area.shading, area.caption);
                    key::list(&format!("{heading}, and at"), stones).unwrap_or(heading)
                }
            }
        };
        self.areas.iter().map(note).collect()
    }
}
