//! A game's main line, as steps to apply in order.

use std::collections::BTreeMap;

use henka_stones::Colour;

use crate::error::Warnings;
use crate::information::{self, find};
use crate::tree::{self, Property, Tree};
use crate::value::Size;
use crate::{
    Foreign, MAX_BYTES, MAX_VALUES, Marker, SgfError, Spot, Warning, handicap, komi, marker,
};

/// One game of a file, along the first variation at every fork.
#[derive(Debug, Clone, PartialEq)]
pub struct MainLine {
    /// How many columns the board has.
    pub width: usize,
    /// How many rows it has.
    pub height: usize,
    /// In points, a multiple of 0.5.
    pub komi: Option<f64>,
    /// 0, or 2 and more. This is for counting only: the stones are among the steps.
    pub handicap: usize,
    /// `chinese`, `japanese`, `aga`, `new-zealand` or `tromp-taylor`.
    pub rules: Option<&'static str>,
    /// The signs that it is not plain go.
    pub markers: Vec<Marker>,
    /// Properties such as `PB`, `RE` and `HA`, each with its text, which is never empty.
    pub information: Vec<(String, String)>,
    /// How many games the file has.
    pub games: usize,
    /// What was mended, assumed or left out, in the file's order.
    pub warnings: Vec<Warning>,
    /// What happens, starting from an empty board with Black to move.
    pub steps: Vec<Step>,
}

impl MainLine {
    /// The text of a piece of game information, such as `RE`.
    pub fn get(&self, property: &str) -> Option<&str> {
        self.information.iter().find(|(name, _)| name == property).map(|(_, text)| text.as_str())
    }
}

/// One change to a game. Every point in it is on the board.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// Stones are put down or cleared, and nothing is captured.
    Setup(Setup),
    /// A move as it was written: it may be out of turn, a suicide, or on top of a stone.
    Move {
        /// Black or White.
        colour: Colour,
        /// None for a pass.
        point: Option<Spot>,
        /// Where it is in the file, counted from 1.
        line: usize,
    },
}

/// What some points are to hold, whatever they held before. No point is listed twice.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Setup {
    /// The points that get a black stone.
    pub black: Vec<Spot>,
    /// The points that get a white stone.
    pub white: Vec<Spot>,
    /// The points that are cleared.
    pub empty: Vec<Spot>,
    /// Whose turn it is afterwards, if that is said.
    pub to_move: Option<Colour>,
}

/// Reads one game of a file, **counted from 1**, in SGF or any [`Foreign`] format. The text is
/// already decoded, so `CA` is ignored.
pub fn read(text: &str, game: usize) -> Result<MainLine, SgfError> {
    // Characters are counted because decoding can lengthen a file that was within the limit.
    if text.len() > MAX_BYTES && text.chars().nth(MAX_BYTES).is_some() {
        return Err(SgfError::TooLarge);
    }
    if let Some(format) = Foreign::of(text) {
        return format.read(text, game);
    }
    let (Tree { properties, mut warnings, .. }, games) = tree::parse(text, game)?;
    if let Some(kind) = find(&properties, "GM").filter(|kind| !is_go(kind)) {
        return Err(SgfError::NotGo { line: kind.line, found: kind.to_string() });
    }
    let size = find(&properties, "SZ").map_or(Ok(Size::USUAL), Size::read)?;
    let rules = find(&properties, "RU").and_then(|name| information::rule_set(&name.text()));
    let mut steps = steps(&properties, size, &mut warnings)?;
    let handicap = find(&properties, "HA")
        .map_or(0, |property| handicap::settle(property, size, &mut steps, &mut warnings));
    handicap::name_first_colour(&mut steps, handicap);
    let mut information = information::all(&properties);
    information.extend((handicap > 0).then(|| ("HA".to_owned(), handicap.to_string())));
    Ok(MainLine {
        width: size.width,
        height: size.height,
        komi: komi::read(&properties, rules, &mut warnings),
        handicap,
        rules,
        markers: marker::all(&properties, size)?,
        information,
        games,
        warnings: warnings.into_vec(),
        steps,
    })
}

fn is_go(kind: &Property<'_>) -> bool {
    let text = kind.compact();
    text.parse() == Ok(1) || text.eq_ignore_ascii_case("go") || marker::is_q5go(&text)
}

/// Where a node has both, its setup comes before its move.
fn steps(
    properties: &[Property<'_>],
    size: Size,
    warnings: &mut Warnings,
) -> Result<Vec<Step>, SgfError> {
    let mut steps = Vec::new();
    let mut allowance = MAX_VALUES;
    for node in properties.chunk_by(|a, b| a.node == b.node) {
        let setup = setup(node, size, &mut allowance, warnings)?;
        steps.extend((setup != Setup::default()).then_some(Step::Setup(setup)));
        let mut previous = None;
        for property in node {
            let colour = match &*property.name {
                "B" => Colour::Black,
                "W" => Colour::White,
                _ => continue,
            };
            let (point, line) = (size.point(property)?, property.line);
            match previous.replace((colour, point)) {
                Some(same) if same == (colour, point) => continue,
                Some(_) => {
                    warnings.add(line, format_args!("`{property}` is a further move in its node"))
                }
                None => {}
            }
            steps.push(Step::Move { colour, point, line });
        }
    }
    Ok(steps)
}

/// A node's setup, in which the last word on a point holds. A few bytes can name a whole board, so
/// the points come out of an allowance.
fn setup(
    node: &[Property<'_>],
    size: Size,
    allowance: &mut usize,
    warnings: &mut Warnings,
) -> Result<Setup, SgfError> {
    let mut setup = Setup::default();
    let mut stones = BTreeMap::new();
    for property in node.iter().filter(|property| !property.is_blank()) {
        let line = property.line;
        let stone = match &*property.name {
            "AB" => Some(Colour::Black),
            "AW" => Some(Colour::White),
            "AE" => None,
            "PL" => {
                setup.to_move = property.colour();
                if setup.to_move.is_none() {
                    warnings
                        .add(line, format_args!("`{property}` is not a colour and is left out"));
                }
                continue;
            }
            _ => continue,
        };
        let points = size.points(property)?;
        *allowance = allowance.checked_sub(points.len()).ok_or(SgfError::TooLong { line })?;
        stones.extend(points.into_iter().map(|spot| (spot, stone)));
    }
    for (spot, stone) in stones {
        match stone {
            Some(Colour::Black) => setup.black.push(spot),
            Some(_) => setup.white.push(spot),
            None => setup.empty.push(spot),
        }
    }
    Ok(setup)
}
