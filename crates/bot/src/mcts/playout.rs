//! Finishing a game quickly, with just enough sense for the result to mean something.

use henka_board::Point;
use henka_game::{Action, Arg, Dice, Refusal, Seat, Simulation};
use henka_stones::{ByColour, Colour, Position};

use super::mercy::Mercy;
use super::shapes::Shapes;
use super::tactics::{self, Points};

/// One action in so many is drawn from all that are on offer, so that a variant's own verbs are
/// used, though not at the first chance.
const ANY_ACTION: usize = 24;
/// The longest chain that is put in atari willingly. Killing a large eye takes such a sacrifice.
const LONGEST_SACRIFICE: usize = 3;
/// Chains of two liberties are pressed among a simulation's first so many stones. Later that costs
/// more than it tells.
const PRESSING: usize = 12;
/// Once so many more playouts have been cut short than have ended, long ones tell no more than
/// short ones.
const ENDLESS: i32 = 6;

/// A stone that a simulation played.
#[derive(Clone, Copy)]
pub(super) struct Played {
    pub board: usize,
    pub point: Point,
    pub colour: Colour,
}

/// The next of a list of points, drawn evenly.
#[inline]
fn draw(points: &mut Points, dice: &mut Dice) -> Option<Point> {
    (!points.is_empty()).then(|| points.swap_remove(dice.below(points.len())))
}

/// Whether a stone that nothing calls for would do no plain harm.
#[inline(always)]
fn is_harmless(position: &Position, point: Point, colour: Colour) -> bool {
    position.self_atari(point, colour) <= LONGEST_SACRIFICE
}

/// Plays games to their end, and reports the stones played.
pub(super) struct Playout {
    pub shapes: Shapes,
    pub played: Vec<Played>,
    recent: Vec<[Option<Point>; 2]>,
    stones: Vec<ByColour<u32>>,
    /// The points that the latest stones call for.
    urgent: Points,
    /// What ends a rout early, unless the board is to be filled.
    pub mercy: Option<Mercy>,
    /// The playouts that were cut short less those that ended, until that is [`ENDLESS`].
    overruns: i32,
}

impl Playout {
    pub fn new(world: &Simulation) -> Self {
        let boards = world.roster().boards();
        Self {
            shapes: Shapes::new(world.board()),
            played: Vec::new(),
            recent: vec![[None; 2]; boards],
            stones: vec![ByColour::default(); boards],
            urgent: Points::new(),
            mercy: Some(Mercy::default()),
            overruns: 0,
        }
    }

    /// Plays until the game is over, and says whether it got there. If that takes too long, it is
    /// counted as it stands.
    pub fn finish(&mut self, world: &mut Simulation, dice: &mut Dice) -> Result<bool, Refusal> {
        let is_endless = self.overruns >= ENDLESS;
        let mut left = world.cap() / if is_endless { 20 } else { 4 };
        while world.outcome().is_none() && left > 0 {
            left -= self.play_leg(world, left, dice)?.max(1);
            world.count_leg(&[])?;
        }
        if !is_endless {
            self.overruns += if left == 0 { 1 } else { -1 };
        }
        world.count_game()?;
        self.mercy.iter_mut().for_each(|mercy| mercy.learn(world.outcome()));
        Ok(left > 0)
    }

    /// Makes at most `cap` actions until play ends, and says how many it made.
    pub fn play_leg(
        &mut self,
        world: &mut Simulation,
        cap: usize,
        dice: &mut Dice,
    ) -> Result<usize, Refusal> {
        for (board, recent) in self.recent.iter_mut().enumerate() {
            *recent = [world.played(board).first(), None];
        }
        let mut made = 0;
        while made < cap && world.is_in_play() {
            self.step(world, dice)?;
            made += 1;
            if made % 8 == 0 && self.mercy.as_mut().is_some_and(|mercy| mercy.ends(world)) {
                break;
            }
        }
        for (board, stones) in self.stones.iter_mut().enumerate() {
            for (colour, count) in Colour::ALL.into_iter().zip(std::mem::take(stones).0) {
                world.refund_stones(board, colour, count);
            }
        }
        Ok(made)
    }

    /// Makes one action: a stone that is called for, else any harmless one, else a pass.
    #[inline(always)]
    fn step(&mut self, world: &mut Simulation, dice: &mut Dice) -> Result<(), Refusal> {
        let Some(seat) = world.draw_seat(dice) else { return Ok(()) };
        let (board, menu) = (world.roster().spec(seat).board, world.menu(seat)?);
        let Some(colour) = world.holding(seat).filter(|_| menu.has_play) else {
            return if answer(world, seat, dice)? {
                Ok(())
            } else {
                self.act_randomly(world, dice)
            };
        };
        if menu.has_others && dice.below(ANY_ACTION) == 0 {
            return self.act_randomly(world, dice);
        }
        self.find_urgent(world.position(board), board, colour, dice);
        // The order of a chain's stones depends on its past, which must not sway the draw.
        self.urgent.sort_unstable();
        while let Some(point) = draw(&mut self.urgent, dice) {
            if world.play(seat, point)? {
                self.note(Played { board, point, colour });
                return Ok(());
            }
        }
        match world.play_any(seat, dice, |at, point| is_harmless(at, point, colour))? {
            Some(point) => self.note(Played { board, point, colour }),
            None if world.act(seat, &Action::pass())? => self.recent[board] = [None; 2],
            None => self.act_randomly(world, dice)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn find_urgent(&mut self, position: &Position, board: usize, colour: Colour, dice: &mut Dice) {
        let (recent, urgent, lot) = (self.recent[board], &mut self.urgent, dice.roll());
        urgent.clear();
        let Some(last) = recent[0] else { return };
        if lot % 16 > 0 {
            for stone in position.ataris_near(last) {
                tactics::answer_atari(position, stone, colour, urgent);
            }
            for stone in position.rival_ataris_near(recent[1].unwrap_or(last), colour) {
                tactics::answer_atari(position, stone, colour, urgent);
            }
        }
        if urgent.is_empty() && self.played.len() < PRESSING && lot >> 4 & 1 == 0 {
            tactics::press_short_chains(position, last, colour, urgent);
        }
        if urgent.is_empty() {
            let shaped = self.shapes.urgent_round(position, last, colour).draw(lot >> 32);
            if let Some(point) = shaped.filter(|point| position.self_atari(*point, colour) == 0) {
                urgent.push(point);
            }
        }
    }

    fn act_randomly(&mut self, world: &mut Simulation, dice: &mut Dice) -> Result<(), Refusal> {
        if let Some((seat, action)) = world.act_randomly(dice)?
            && let Some((point, colour)) = action.point().zip(world.holding(seat))
        {
            self.note(Played { board: world.roster().spec(seat).board, point, colour });
        }
        Ok(())
    }

    #[inline]
    fn note(&mut self, stone: Played) {
        let recent = &mut self.recent[stone.board];
        *recent = [Some(stone.point), recent[0]];
        self.stones[stone.board][stone.colour] += 1;
        self.played.push(stone);
    }
}

/// Answers a rule's question with a verb drawn evenly. Of numbers it names the nearest to zero,
/// since wild bids would drown all else in the result.
fn answer(world: &mut Simulation, seat: Seat, dice: &mut Dice) -> Result<bool, Refusal> {
    let mut actions = world.some_candidates(seat, dice)?;
    if actions.len() > 1 {
        actions.retain(|action| !action.is_pass());
    }
    let verbs: Vec<&[Action]> = actions.chunk_by(|a, b| a.verb_index() == b.verb_index()).collect();
    let Some(actions) = verbs.get(dice.below(verbs.len())) else { return Ok(false) };
    let sizes = actions.iter().filter_map(|action| Some((number_in(action)?.abs(), action)));
    let modest = sizes.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1);
    world.act(seat, modest.unwrap_or(&actions[dice.below(actions.len())]))
}

/// An action's argument, if that is one number.
pub(super) fn number_in(action: &Action) -> Option<f64> {
    match action.args() {
        [Arg::Whole(whole)] => Some(*whole as f64),
        [Arg::Number(number)] => Some(*number),
        _ => None,
    }
}
