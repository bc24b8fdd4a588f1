//! The four ways to count, and the variants' bonuses.

use super::board::{Board, Point, Points};
use super::game::Game;
use super::position::Colour::{self, Black, White};
use super::position::Position;
use super::table::Table;

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub points: f64,
    /// How many of the points may be false eyes or eyes in a seki, which takes a player's judgement to tell.
    pub in_doubt: f64,
}

impl Game {
    pub fn score(&self, table: &Table, colour: Colour) -> Score {
        let (board, rules) = (&self.board, &self.rules);
        let mut alive = table.position.clone();
        table.dead.iter().for_each(|&point| alive.clear(point));
        let area = area_of(board, &alive, colour);
        let groups = board.regions(|point| area.contains(&point));
        let territory = area.iter().filter(|&&point| alive.is_empty(point)).count();
        let dead = table.dead.iter().filter(|&&point| table.position.at(point) != Some(colour));
        let prisoners = table.prisoners[colour as usize] + dead.count();

        let mut score = Score::default();
        score.points = match rules.text("scoring") {
            "area" => area.len() as f64,
            "stone" => area.len() as f64 - 2.0 * groups.len() as f64,
            "aga" => (territory + prisoners + pass_stones(table, colour.other())) as f64,
            _ => {
                score.in_doubt = eyes_in_doubt(board, &alive, &groups, table) as f64;
                (territory + prisoners) as f64
            }
        };
        if colour == White {
            score.points += self.komi;
            if rules.text("rules") == "chinese" {
                score.points += rules.number::<f64>("handicap");
            }
        }
        if rules.has("bidding") {
            score.points += f64::from(self.tallies[colour as usize]);
        }
        if rules.has("tibetan") {
            let theirs = area_of(board, &alive, colour.other());
            if area.contains(&board.named("J9")) {
                score.points += rules.number::<f64>("centre_bonus");
            }
            if ["A1", "R17", "A17", "R1"].iter().all(|name| theirs.contains(&board.named(name))) {
                score.points -= rules.number::<f64>("corner_penalty");
            }
            if rules.is_on("group_tax") {
                score.points -= 2.0 * groups.len() as f64;
            }
        }
        score
    }
}

/// A colour's stones, and each empty region that touches that colour alone.
fn area_of(board: &Board, position: &Position, colour: Colour) -> Points {
    let is_own = |region: &Vec<Point>| {
        let mut border = board.around(region).filter_map(|point| position.at(point)).peekable();
        border.peek().is_some() && border.all(|stone| stone == colour)
    };
    let territory = board.regions(|point| position.is_empty(point)).into_iter().filter(is_own);
    let stones = board.points().filter(|&point| position.at(point) == Some(colour));
    stones.chain(territory.flatten()).collect()
}

/// The stones that a colour hands over under AGA rules, where White passes last.
fn pass_stones(table: &Table, colour: Colour) -> usize {
    let passes = table.moves.iter().filter(|(mover, stones)| *mover == colour && stones.is_empty());
    let black_passed_last = table.moves.last() == Some(&(Black, vec![]));
    passes.count() + usize::from(colour == White && black_passed_last)
}

/// A group can be in seki only if it shares a liberty with the opponent, or if a ko or a
/// sacrifice stands open. It can have a false eye only if it has several chains.
fn eyes_in_doubt(
    board: &Board,
    position: &Position,
    groups: &[Vec<Point>],
    table: &Table,
) -> usize {
    let may_have_ko = position.stones().any(|(stone, _)| position.in_atari(board, stone));
    let touches_dame = |group: &Vec<Point>| {
        board.around(group).any(|point| position.is_empty(point) && !group.contains(&point))
    };
    let is_unsettled = |group: &Vec<Point>| {
        let chains = board.regions(|point| group.contains(&point) && !position.is_empty(point));
        chains.len() > 1 || group.iter().any(|point| table.dead.contains(point))
    };
    let doubtful = groups.iter().filter(|it| may_have_ko || touches_dame(it) || is_unsettled(it));
    doubtful.flatten().filter(|&&point| position.is_empty(point)).count()
}
