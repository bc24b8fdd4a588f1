//! A copy of a game to play on at speed.

mod exact;
mod seated;

use std::sync::Arc;

use henka_board::{Board, Point, PointSet};
use henka_score::Method;
use henka_stones::{ByColour, Colour, Position, scramble};

use crate::pipeline::random::{self, Made};
use crate::pipeline::{Listener, Pipeline, actions, ending, enumeration, offers, sampling, turns};
use crate::refusal::Flow;
use crate::state::{Ending, Stage};
use crate::{Action, Audience, Dice, Outcome, Phase, Refusal, Roster, Seat, Turn, VerbId};

/// The most legs that are counted unplayed when a game is cut short.
const MAX_LEGS_LEFT: usize = 64;

/// A game under its full rules, in which nobody is told anything and every seat sees the truth.
///
/// An error from any of its methods means that a rule broke down, and has changed nothing.
#[derive(Clone)]
pub struct Simulation {
    game: Pipeline,
}

/// Which verbs are on offer to a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Menu {
    /// Whether `play` is.
    pub has_play: bool,
    /// Whether any is besides `play` and `pass`.
    pub has_others: bool,
}

impl Simulation {
    pub(crate) fn new(mut game: Pipeline) -> Self {
        game.listener = Listener::Nobody;
        Self { game }
    }

    #[inline(always)]
    fn run<T>(&mut self, work: impl FnOnce(&mut Pipeline) -> Flow<T>) -> Result<T, Refusal> {
        work(&mut self.game).map_err(|halt| self.game.explain(halt))
    }

    /// Makes all later draws by lot follow another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.game.state.course.lot.reseed(seed);
    }

    /// How many actions a playout may take before it counts as unfinished: 20 for each point of
    /// each board, and 200 more.
    pub fn cap(&self) -> usize {
        20 * self.board().len() * self.roster().boards() + 200
    }

    /// Who takes part.
    #[inline]
    pub fn roster(&self) -> &Roster {
        &self.game.state.roster
    }

    /// The graph of the first board.
    #[inline]
    pub fn board(&self) -> &Arc<Board> {
        self.game.state.graph(0)
    }

    /// The stones on a board, counted from 0.
    #[inline]
    pub fn position(&self, board: usize) -> &Position {
        self.game.state.position(board)
    }

    /// The stones on a board that cannot die.
    pub fn immortal(&self, board: usize) -> PointSet {
        self.game.state.board(board).immortal()
    }

    /// Where the last move on a board put stones.
    #[inline]
    pub fn played(&self, board: usize) -> &PointSet {
        &self.game.state.progress(board).last.played
    }

    /// Where a board stands in the order of turns.
    #[inline]
    pub fn turn(&self, board: usize) -> &Turn {
        &self.game.state.progress(board).turn
    }

    /// What the seats at a board are doing.
    #[inline]
    pub fn phase(&self, board: usize) -> &Phase {
        self.game.state.phase(board)
    }

    /// How many stones each colour has taken on a board.
    pub fn prisoners(&self, board: usize) -> &ByColour<u32> {
        &self.game.state.progress(board).prisoners
    }

    /// What a colour has on a board besides its stones, territory and prisoners: awards and komi.
    pub fn head_start(&self, board: usize, colour: Colour) -> f64 {
        let (ledger, graph) = (&self.game.state.board(board).ledger, self.game.state.graph(board));
        let komi = if colour == Colour::White { ledger.komi } else { 0.0 };
        ledger.awards[colour] + komi * graph.parts().len().max(1) as f64
    }

    /// The colour that a seat holds now.
    #[inline]
    pub fn holding(&self, seat: Seat) -> Option<Colour> {
        self.game.state.holding(seat)
    }

    /// The place in [`Roster::sides`] of the side that a seat plays for now.
    pub fn side_of(&self, seat: Seat) -> Option<usize> {
        self.game.state.side_of_seat(seat)
    }

    /// The seats that the game is waiting for.
    #[inline]
    pub fn to_act(&self) -> Audience {
        self.game.state.awaited()
    }

    /// One of them, drawn evenly.
    #[inline(always)]
    pub fn draw_seat(&self, dice: &mut Dice) -> Option<Seat> {
        random::seat_to_act(&self.game, dice)
    }

    /// Whether what a seat says now is kept secret until others have chosen too.
    pub fn is_sealing(&self, seat: Seat) -> bool {
        self.game.state.is_sealing(self.game.board_of(seat))
    }

    /// Takes back the sealed choices of all seats but this one, so that they choose again.
    pub fn reopen(&mut self, keeper: Seat) {
        self.game.state_mut().reopen(keeper);
    }

    /// Whether dead stones are taken off by agreement once play has ended.
    pub fn ends_by_agreement(&self) -> bool {
        self.game.plan.ending == Ending::Agree
    }

    /// Whether play has ended and the dead stones are being marked.
    #[inline]
    pub fn is_marking(&self) -> bool {
        self.game.state.course.stage == Stage::Marking
    }

    /// Whether play goes on.
    #[inline]
    pub fn is_in_play(&self) -> bool {
        self.game.state.course.stage == Stage::Play
    }

    /// How the game ended.
    #[inline]
    pub fn outcome(&self) -> Option<&Outcome> {
        self.game.state.outcome()
    }

    /// The moves made, passes included.
    pub fn moves(&self) -> u32 {
        self.game.state.course.moves
    }

    /// A hash of the state, the same on every machine. It leaves out the ko history, the lot, and
    /// what is in the sealed choices.
    pub fn hash(&self) -> u64 {
        let has_rules = !self.is_plain_go();
        let counts_prisoners = self.game.plan.scoring.counts_prisoners();
        let decreed = self.game.stack.layers.iter().filter(|layer| layer.decree.is_some());
        let hash = self.game.state.hash(has_rules || counts_prisoners, has_rules);
        decreed
            .flat_map(|layer| layer.name.bytes())
            .fold(hash, |hash, byte| scramble(hash ^ u64::from(byte)))
    }

    /// The actions on offer to a seat, without `resign` and those that take free text. Any of them
    /// may yet be refused, and a seat to which all are may pass.
    pub fn candidates(&mut self, seat: Seat) -> Result<Vec<Action>, Refusal> {
        self.run(|game| enumeration::candidates(game, seat))
    }

    /// The same, with a sample in place of each long offer of sets or of several arguments.
    pub fn some_candidates(&mut self, seat: Seat, dice: &mut Dice) -> Result<Vec<Action>, Refusal> {
        self.run(|game| sampling::some_candidates(game, seat, dice))
    }

    /// Which verbs are on offer to a seat that is to act in play.
    #[inline(always)]
    pub fn menu(&mut self, seat: Seat) -> Result<Menu, Refusal> {
        if random::offers_only_go(&self.game, self.game.board_of(seat)) {
            return Ok(Menu { has_play: true, has_others: false });
        }
        self.run(|game| {
            let offers = offers::to(game, seat)?;
            let is_other = |verb| !matches!(verb, VerbId::PLAY | VerbId::PASS);
            Ok(Menu {
                has_play: offers.has(VerbId::PLAY),
                has_others: offers.others.iter().any(|it| is_other(it.verb)),
            })
        })
    }

    /// Makes an action unless it is refused, and says whether it did.
    pub fn act(&mut self, seat: Seat, action: &Action) -> Result<bool, Refusal> {
        self.run(|game| actions::try_action(game, seat, action))
    }

    /// Says `play` for a seat that is to act in play, unless that is refused, and says whether it did.
    #[inline]
    pub fn play(&mut self, seat: Seat, point: Point) -> Result<bool, Refusal> {
        self.run(|game| actions::try_play(game, seat, point))
    }

    /// The same on a wanted point, drawn evenly from the legal ones. While the seat could pass, it
    /// fills an eye only beside a chain in atari.
    #[inline(always)]
    pub fn play_any(
        &mut self,
        seat: Seat,
        dice: &mut Dice,
        is_wanted: impl Fn(&Position, Point) -> bool,
    ) -> Result<Option<Point>, Refusal> {
        self.run(|game| random::play_stone(game, seat, is_wanted, dice))
    }

    /// Makes one action as the `random` bot would, unless the game is over.
    pub fn act_randomly(&mut self, dice: &mut Dice) -> Result<Option<(Seat, Action)>, Refusal> {
        let Some(seat) = self.draw_seat(dice) else { return Ok(None) };
        Ok(Some(match self.run(|game| random::act(game, seat, dice))? {
            Made::Stone(point) => (seat, Action::play(point)),
            Made::Other(action) => (seat, *action),
        }))
    }

    /// Makes such actions until the game is over or at its cap, and says how many it made.
    pub fn play_out(&mut self, dice: &mut Dice) -> Result<usize, Refusal> {
        let cap = self.cap();
        self.run(|game| {
            for made in 0..cap {
                let Some(seat) = random::seat_to_act(game, dice) else { return Ok(made) };
                random::act(game, seat, dice)?;
            }
            Ok(cap)
        })
    }

    /// Whether a stone in one's own territory costs a point that a pass would not.
    pub fn charges_for_stones(&self) -> bool {
        matches!(self.game.plan.scoring, Method::Territory | Method::LenientTerritory)
    }

    /// Gives a colour back what so many stones have cost it under territory counting. A playout
    /// fills the board only to settle who owns it, which players would do without a move.
    pub fn refund_stones(&mut self, board: usize, colour: Colour, stones: u32) {
        if self.charges_for_stones() {
            self.game.state_mut().ledger_mut(board).awards[colour] += f64::from(stones);
        }
    }

    /// Counts the leg under way as it stands. On each board, the chains with a stone in its set of
    /// `dead` are dead.
    pub fn count_leg(&mut self, dead: &[PointSet]) -> Result<(), Refusal> {
        if self.outcome().is_some() {
            return Ok(());
        }
        self.run(|game| {
            game.transact(|game| {
                for (board, dead) in dead.iter().enumerate().take(game.state.boards().len()) {
                    let dead = dead & game.state.graph(board).all();
                    game.state.markings_mut(board).dead =
                        game.state.position(board).chains_at(&dead);
                }
                ending::count(game)?;
                turns::settle(game)
            })
        })
    }

    /// Ends a game that is at its cap, by counting it and any later legs as they stand.
    pub fn count_game(&mut self) -> Result<(), Refusal> {
        for _ in 0..MAX_LEGS_LEFT {
            if self.outcome().is_some() {
                break;
            }
            self.count_leg(&[])?;
        }
        Ok(())
    }

    /// An action as a line of a record: `black play D4`.
    pub fn line(&self, seat: Seat, action: &Action) -> String {
        format!("{} {}", self.roster().name(seat), self.game.text(seat, action))
    }
}
