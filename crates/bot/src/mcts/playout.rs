//! Finishing a game quickly, with just enough sense for the result to mean something.

use henka_board::Point;
use henka_game::{Action, Arg, Dice, Refusal, Seat, Simulation};
use henka_stones::{ByColour, Colour, Position};

use super::shapes::Shapes;
use super::tactics::{self, Points};

/// How often a point is drawn from all the empty ones before they are gone through in order.
const BLIND_DRAWS: usize = 3;
/// One action in so many is drawn from all that are on offer, so that a variant's own verbs are
/// used, though not at the first chance.
const ANY_ACTION: usize = 24;
/// The longest chain that is put in atari willingly. Killing a large eye takes such a sacrifice.
const LONGEST_SACRIFICE: usize = 3;
/// Chains of two liberties are pressed among a simulation's first so many stones. Later that costs
/// more than it tells.
const PRESSING: usize = 12;
/// A game of plain go is given up when one side has this many stones more for 100 points.
const ROUT: usize = 25;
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

/// By how many stones for 100 points one side leads.
fn lead(world: &Simulation) -> usize {
    let stones = |colour| world.position(0).stones_of(colour).len();
    stones(Colour::Black).abs_diff(stones(Colour::White)) * 100 / world.board().len()
}

/// A walk through the empty points, which begins with a few blind draws.
#[derive(Default)]
struct Walk {
    steps: usize,
    place: usize,
}

impl Walk {
    fn next(&mut self, position: &Position, colour: Colour, dice: &mut Dice) -> Option<Point> {
        let empty = position.empty_points();
        while !empty.is_empty() && self.steps < BLIND_DRAWS + empty.len() {
            self.steps += 1;
            self.place = match self.steps <= BLIND_DRAWS {
                true => dice.below(empty.len()),
                false if self.place + 1 < empty.len() => self.place + 1,
                false => 0,
            };
            let point = empty[self.place];
            if !tactics::is_safe_eye(position, point, colour)
                && is_harmless(position, point, colour)
            {
                return Some(point);
            }
        }
        None
    }
}

/// Plays games to their end, and reports the stones played.
pub(super) struct Playout {
    pub shapes: Shapes,
    pub played: Vec<Played>,
    recent: Vec<[Option<Point>; 2]>,
    stones: Vec<ByColour<u32>>,
    /// The points that the latest stones call for.
    urgent: Points,
    /// Whether a rout ends a playout early.
    pub has_mercy: bool,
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
            has_mercy: world.lead_limits().is_some() && lead(world) < ROUT / 2,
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
        world.count_game().map(|()| left > 0)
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
        while made < cap && world.outcome().is_none() && !world.is_marking() {
            self.step(world, dice)?;
            made += 1;
            if made % 8 == 0 && self.has_mercy && lead(world) > ROUT {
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

    #[inline]
    fn step(&mut self, world: &mut Simulation, dice: &mut Dice) -> Result<(), Refusal> {
        let Some(colour) = world.plain_mover() else { return self.step_by_the_rules(world, dice) };
        self.find_urgent(world.position(0), 0, colour, dice);
        let mut played = None;
        if !self.urgent.is_empty() {
            played = world.play_first_plainly(|_| draw(&mut self.urgent, dice))?;
        }
        if played.is_none() {
            played = world.play_any_plainly(dice, |at, point| is_harmless(at, point, colour))?;
        }
        match played {
            Some(point) => self.note(Played { board: 0, point, colour }),
            None => self.recent[0] = [None; 2],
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

    fn step_by_the_rules(
        &mut self,
        world: &mut Simulation,
        dice: &mut Dice,
    ) -> Result<(), Refusal> {
        let to_act = world.to_act();
        let Some(seat) = to_act.seats().nth(dice.below(to_act.seats().count())) else {
            return Ok(());
        };
        let (board, mut may_play) = (world.roster().spec(seat).board, false);
        if let Some(colour) = world.holding(seat) {
            let plays_a_stone = dice.below(ANY_ACTION) > 0;
            let mut walk = Walk::default();
            self.find_urgent(world.position(board), board, colour, dice);
            let point = world.play_first(seat, |position| {
                may_play = true;
                let next =
                    || draw(&mut self.urgent, dice).or_else(|| walk.next(position, colour, dice));
                plays_a_stone.then(next)?
            })?;
            if let Some(point) = point {
                self.note(Played { board, point, colour });
                return Ok(());
            }
            if may_play && plays_a_stone && world.act(seat, &Action::pass())? {
                return Ok(());
            }
        }
        if !may_play && answer(world, seat, dice)? {
            return Ok(());
        }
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
    let mut actions = world.candidates(seat)?;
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
