//! Finishing a game quickly, with just enough sense for the result to mean something.

use henka_board::Point;
use henka_game::{Action, Arg, Dice, Refusal, Rehearsal, Seat};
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

/// A stone that a simulation played.
#[derive(Clone, Copy)]
pub(super) struct Played {
    pub board: usize,
    pub point: Point,
    pub colour: Colour,
}

/// Proposes points for one move, the most urgent first.
struct Proposals<'a> {
    shapes: &'a Shapes,
    dice: &'a mut Dice,
    colour: Colour,
    /// The last two stones on the board, the latest first.
    recent: [Option<Point>; 2],
    urgent: Points,
    stage: usize,
    /// How many empty points have been looked at, and where the walk through them began.
    walked: usize,
    offset: usize,
}

impl Proposals<'_> {
    #[inline]
    fn next(&mut self, position: &Position) -> Option<Point> {
        loop {
            if !self.urgent.is_empty() {
                return Some(self.urgent.swap_remove(self.dice.below(self.urgent.len())));
            }
            let (colour, urgent) = (self.colour, &mut self.urgent);
            self.stage += 1;
            match (self.stage, self.recent[0]) {
                (1, _) if self.dice.below(16) > 0 => {
                    for near in self.recent.into_iter().flatten() {
                        tactics::answer_ataris(position, near, colour, urgent);
                    }
                }
                (2, Some(last)) if self.dice.below(2) > 0 => {
                    tactics::press_short_chains(position, last, colour, urgent);
                }
                (3, Some(last)) => {
                    for &point in self.shapes.ring(last) {
                        if position.at(point).is_none()
                            && self.shapes.is_urgent(position, point, colour)
                            && tactics::self_atari(position, point, colour) == 0
                        {
                            urgent.push(point);
                        }
                    }
                }
                (1..=3, _) => {}
                _ => return self.any(position),
            }
        }
    }

    #[inline]
    fn any(&mut self, position: &Position) -> Option<Point> {
        let empty = position.empty_points();
        while !empty.is_empty() && self.walked < BLIND_DRAWS + empty.len() {
            self.walked += 1;
            self.offset = match self.walked <= BLIND_DRAWS {
                true => self.dice.below(empty.len()),
                false if self.offset + 1 < empty.len() => self.offset + 1,
                false => 0,
            };
            let point = empty[self.offset];
            if !tactics::is_safe_eye(position, point, self.colour)
                && tactics::self_atari(position, point, self.colour) <= LONGEST_SACRIFICE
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
}

impl Playout {
    pub fn new(world: &Rehearsal) -> Self {
        let boards = world.roster().boards();
        Self {
            shapes: Shapes::new(world.board()),
            played: Vec::new(),
            recent: vec![[None; 2]; boards],
            stones: vec![ByColour::default(); boards],
        }
    }

    /// Plays until the game is over, and counts it as it stands if that takes too long.
    pub fn finish(&mut self, world: &mut Rehearsal, dice: &mut Dice) -> Result<(), Refusal> {
        let mut left = world.cap() / 4;
        while world.outcome().is_none() && left > 0 {
            left -= self.play_leg(world, left, dice)?.max(1);
            world.count_leg(&[])?;
        }
        world.count_game()
    }

    /// Makes at most `cap` actions until play ends, and says how many it made.
    pub fn play_leg(
        &mut self,
        world: &mut Rehearsal,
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
        }
        for (board, stones) in self.stones.iter_mut().enumerate() {
            for (colour, count) in Colour::ALL.into_iter().zip(std::mem::take(stones).0) {
                world.refund_stones(board, colour, count);
            }
        }
        Ok(made)
    }

    #[inline]
    fn step(&mut self, world: &mut Rehearsal, dice: &mut Dice) -> Result<(), Refusal> {
        if let Some(colour) = world.plain_mover() {
            let mut proposals = self.proposals(0, colour, dice);
            if let Some(point) = world.play_first_plainly(|position| proposals.next(position))? {
                drop(proposals);
                self.note(Played { board: 0, point, colour });
                return Ok(());
            }
            self.recent[0] = [None; 2];
            return match world.to_act().seats().next() {
                Some(seat) => world.act(seat, &Action::pass()).map(drop),
                None => Ok(()),
            };
        }
        self.step_by_the_rules(world, dice)
    }

    fn step_by_the_rules(&mut self, world: &mut Rehearsal, dice: &mut Dice) -> Result<(), Refusal> {
        let to_act = world.to_act();
        let Some(seat) = to_act.seats().nth(dice.below(to_act.seats().count())) else {
            return Ok(());
        };
        let (board, mut may_play) = (world.roster().spec(seat).board, false);
        if let Some(colour) = world.holding(seat) {
            let plays_a_stone = dice.below(ANY_ACTION) > 0;
            let mut proposals = self.proposals(board, colour, dice);
            let point = world.play_first(seat, |position| {
                may_play = true;
                plays_a_stone.then(|| proposals.next(position))?
            })?;
            drop(proposals);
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
    fn proposals<'a>(&'a self, board: usize, colour: Colour, dice: &'a mut Dice) -> Proposals<'a> {
        let (shapes, recent, urgent) = (&self.shapes, self.recent[board], Points::new());
        Proposals { shapes, dice, colour, recent, urgent, stage: 0, walked: 0, offset: 0 }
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
fn answer(world: &mut Rehearsal, seat: Seat, dice: &mut Dice) -> Result<bool, Refusal> {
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
