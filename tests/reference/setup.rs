//! Random starts: options by lot, crowded boards, and games to take an endgame from.

use super::action::Action;
use super::board::Point;
use super::dice::Dice;
use super::game::Game;
use super::position::Colour;
use super::rules::Rules;
use super::shapes::henkas_board;
use super::start;
use crate::harness::Folder;

/// The words after `new`, and the game that they start.
pub struct Setup {
    pub line: String,
    pub game: Game,
}

/// Fills in a template, where `a|b` is one of the two by lot and `key=` leaves an option unset.
pub fn by_lot(template: &str, dice: &mut Dice) -> String {
    let words = template.split_whitespace().filter_map(|word| {
        let (key, values) = word.split_at(word.find('=').map_or(0, |at| at + 1));
        let value = *dice.pick(&values.split('|').collect::<Vec<_>>());
        (!value.is_empty()).then(|| format!("{key}{value}"))
    });
    words.collect::<Vec<_>>().join(" ")
}

impl Setup {
    /// At most `crowding` percent of the board is filled with random stones.
    pub fn new(template: &str, crowding: usize, folder: &Folder, dice: &mut Dice) -> Self {
        let mut line = format!("{} seed={}", by_lot(template, dice), dice.below(1000));
        let rules = Rules::new(&line);
        if !rules.text("from").is_empty() {
            return Self::from_a_record(line, folder, dice);
        }
        let is_graph = start::GRAPHS.iter().any(|name| rules.has(name));
        let board = if is_graph { henkas_board(folder, &line) } else { start::lattice(&rules) };
        if crowding > 0 && dice.percent(75) {
            line += &crowd(&Game::new(rules, board.clone()), crowding, dice);
        }
        Self { game: Game::new(Rules::new(&line), board), line }
    }

    /// Writes a random game to the SGF file that `line` names, and starts from one of its moves.
    fn from_a_record(line: String, folder: &Folder, dice: &mut Dice) -> Self {
        let presets = [
            ("Chinese", "chinese"),
            ("Japanese", "japanese"),
            ("AGA", "aga"),
            ("NZ", "new-zealand"),
        ];
        let (name, preset) = dice.pick(&presets);
        let (size, komi) = (*dice.pick(&[2, 3, 4]), dice.pick(&[0.0, 5.5]));
        let rules = Rules::new(&format!("{line} size={size} komi={komi} rules={preset}"));
        let mut game = Game::new(rules.clone(), start::lattice(&rules));
        let mut sgf = format!("(;GM[1]FF[4]SZ[{size}]KM[{komi}]RU[{name}]");
        let mut stages = vec![game.clone()];
        for _ in 0..40 {
            let (seat, point) = (game.to_act()[0], dice.below(game.board.names.len()));
            if game.act(seat, &Action::Play(point)).is_ok() {
                let (x, y) = game.board.cells[point];
                let [x, y] = [x, size - 1 - y].map(|index| char::from(b'a' + index as u8));
                sgf += &format!(";{}[{x}{y}]", ["B", "W"][seat]);
                stages.push(game.clone());
            }
        }
        folder.write(rules.text("from"), sgf + ")");
        let moves = dice.below(stages.len());
        let mut game = stages.swap_remove(moves);
        game.leg_start = game.table().clone();
        Self { line: format!("{line} move={moves}"), game }
    }
}

/// Options that add random stones to a game's own, and leave every chain a liberty.
fn crowd(game: &Game, crowding: usize, dice: &mut Dice) -> String {
    let (board, own) = (&game.board, &game.table().position);
    let free: Vec<Point> = board.points().filter(|&point| own.is_empty(point)).collect();
    let density = crowding - dice.below(crowding / 2);
    let (favourite, bias) = (*dice.pick(&game.colours), *dice.pick(&[0, 0, 40, 90]));
    let mut position = own.clone();
    for &point in &free {
        if dice.percent(density) {
            let colour = if dice.percent(bias) { favourite } else { *dice.pick(&game.colours) };
            position.put(point, colour);
            if !position.smothered(board, board.around(&[point]).chain([point])).is_empty() {
                position.clear(point);
            }
        }
    }
    let option = |&colour: &Colour| {
        let added = free.iter().filter(|&&point| position.at(point) == Some(colour));
        let names: Vec<_> = added.map(|&point| board.names[point].as_str()).collect();
        (!names.is_empty()).then(|| format!(" {}={}", colour.name(), names.join(",")))
    };
    game.colours.iter().filter_map(option).collect()
}
