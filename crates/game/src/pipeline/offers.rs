//! What the rules let a seat say now.

use henka_board::{Point, PointSet};
use henka_stones::Colour;
use smallvec::SmallVec;

use super::Pipeline;
use crate::refusal::Flow;
use crate::state::Stage;
use crate::{Answer, Arg, Call, Domain, Hook, Seat, VerbId};

/// A verb, and the values on offer for each of its arguments.
#[derive(Debug, Clone)]
pub(crate) struct Offer {
    pub verb: VerbId,
    /// The rule that makes the offer, unless go itself does.
    pub layer: Option<usize>,
    pub domains: SmallVec<[Domain; 1]>,
}

impl Offer {
    fn of_go(verb: VerbId, domain: Option<Domain>) -> Self {
        Self { verb, layer: None, domains: domain.into_iter().collect() }
    }
}

/// A verb that a rule has taken off offer, and where in its script.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Withdrawal {
    pub verb: VerbId,
    pub layer: usize,
    pub line: usize,
}

/// The offers to one seat. They are kept until the game changes.
#[derive(Debug, Clone, Default)]
pub(crate) struct Offers {
    seat: Option<Seat>,
    /// Whether go's own `play` is on offer, and its `pass`.
    pub play: bool,
    pub pass: bool,
    /// The points on which `play` is, unless they are all the empty ones.
    pub playable: Option<PointSet>,
    /// All other offers.
    pub others: Vec<Offer>,
    pub withdrawn: Vec<Withdrawal>,
}

impl Offers {
    /// Notes that the game has changed.
    #[inline(always)]
    pub fn forget(&mut self) {
        self.seat = None;
    }

    #[inline]
    pub fn has(&self, verb: VerbId) -> bool {
        verb == VerbId::PLAY && self.play
            || verb == VerbId::PASS && self.pass
            || self.others.iter().any(|offer| offer.verb == verb)
    }

    /// Every offer, go's own first.
    pub fn all(&self) -> Vec<Offer> {
        let points = || self.playable.clone().map_or(Domain::Playable, Domain::Points);
        let play = self.play.then(|| Offer::of_go(VerbId::PLAY, Some(points())));
        let pass = self.pass.then(|| Offer::of_go(VerbId::PASS, None));
        play.into_iter().chain(pass).chain(self.others.iter().cloned()).collect()
    }
}

/// The offers to a seat that has the floor.
#[inline]
pub(crate) fn to(game: &mut Pipeline, seat: Seat) -> Flow<&Offers> {
    if game.offers.seat != Some(seat) {
        gather(game, seat)?;
    }
    Ok(&game.offers)
}

pub(super) fn gather(game: &mut Pipeline, seat: Seat) -> Flow {
    let (board, offers) = (game.board_of(seat), &mut game.offers);
    (offers.seat, offers.play, offers.pass, offers.playable) = (None, false, false, None);
    offers.others.clear();
    offers.withdrawn.clear();
    game.agenda.playable = None;
    if game.state.course.stage == Stage::Marking {
        offer_marking(game, board);
    } else {
        let to_move = game.state.progress(board).turn.to_move;
        let asked = ask_rules(game, seat, board);
        if game.state.progress(board).turn.to_move != to_move {
            game.state.progress_mut(board).turn.to_move = to_move;
        }
        asked?;
    }
    let offers = &mut game.offers;
    for withdrawal in &offers.withdrawn {
        offers.play &= withdrawal.verb != VerbId::PLAY;
        offers.pass &= withdrawal.verb != VerbId::PASS;
        offers.others.retain(|offer| offer.verb != withdrawal.verb);
    }
    offers.seat = Some(seat);
    Ok(())
}

#[inline]
fn ask_rules(game: &mut Pipeline, seat: Seat, board: usize) -> Flow {
    let (call, spec) = (Call::About(Hook::Offer, seat), game.state.roster.spec(seat));
    let ask = game.state.current_ask(board).map(|(_, ask)| ask);
    let sole_offerer = match ask {
        _ if spec.official => {
            game.stack.in_force().find(|it| it.declaration.seats.contains(spec)).map(|it| it.id)
        }
        Some(ask) if !ask.wants_move() => Some(ask.rule),
        _ => {
            let sealer = ask
                .filter(|ask| ask.sealed.is_some())
                .and_then(|ask| game.stack.index_of(ask.rule));
            // Seats that seal their moves each choose as if theirs were the colour to move.
            if let Some(colour) = ask.and_then(|_| game.state.holding(seat)) {
                game.state.progress_mut(board).turn.to_move = colour;
            }
            if game.plan.has(Hook::Permit) {
                game.offers.playable = Some(playable(game, board)?);
            }
            (game.offers.play, game.offers.pass) = (true, true);
            game.call_all(board, Hook::Offer, Some(seat))?;
            if sealer.is_some() {
                // A sealed move goes to the rule that asked for it, which knows no other's verbs.
                let is_of_go = |verb| matches!(verb, VerbId::PLAY | VerbId::PASS);
                game.offers.others.retain(|offer| offer.layer == sealer || is_of_go(offer.verb));
            }
            return Ok(());
        }
    };
    match sole_offerer.and_then(|id| game.stack.index_of(id)) {
        Some(layer) if game.plan.having(Hook::Offer).contains(layer) => {
            game.call(layer, board, call).map(drop)
        }
        _ => Ok(()),
    }
}

fn offer_marking(game: &mut Pipeline, board: usize) {
    let state = game.state.board(board);
    let mortal = state
        .spare_immortal(&state.position.occupied() - state.position.stones_of(Colour::Neutral));
    let others = &mut game.offers.others;
    others.extend([
        Offer::of_go(VerbId::DEAD, Some(Domain::Points(mortal))),
        Offer::of_go(VerbId::AGREE, None),
    ]);
    // Once a hidden board has been shown, there is no going back to play on it.
    if !game.plan.has(Hook::Tell) {
        others.push(Offer::of_go(VerbId::RESUME, None));
    }
}

/// The empty points that no rule bars to the colour to move.
pub(super) fn playable(game: &mut Pipeline, board: usize) -> Flow<PointSet> {
    if game.agenda.playable.is_none() {
        game.agenda.playable = Some(game.state.position(board).empty());
        game.call_each(board, Hook::Permit)?;
    }
    Ok(game.agenda.playable.clone().unwrap_or_default())
}

/// The rule that carries out a verb. Two rules may each have one of that name, so it is the rule
/// that has offered it, if that can.
#[inline]
pub(super) fn handler(game: &Pipeline, verb: VerbId) -> Option<usize> {
    let handlers = game.stack.handlers(verb);
    let top = handlers.top()?;
    let offerer =
        game.offers.others.iter().rfind(|offer| offer.verb == verb).and_then(|offer| offer.layer);
    offerer.filter(|layer| handlers.contains(*layer)).or(Some(top))
}

/// The points by which a path can go on, if its rule says.
pub(super) fn extensions(
    game: &mut Pipeline,
    seat: Seat,
    verb: VerbId,
    so_far: &[Point],
) -> Flow<Option<PointSet>> {
    ask_for_points(game, seat, verb, Call::Extend(seat, verb, so_far))
}

fn ask_for_points(
    game: &mut Pipeline,
    seat: Seat,
    verb: VerbId,
    call: Call,
) -> Flow<Option<PointSet>> {
    let Some(layer) = handler(game, verb) else { return Ok(None) };
    let answer = game.call(layer, game.board_of(seat), call)?;
    Ok(if let Answer::Points(points) = answer { Some(*points) } else { None })
}

/// The points that can join a set which has these already.
pub(super) fn additions(
    game: &mut Pipeline,
    seat: Seat,
    verb: VerbId,
    within: &PointSet,
    chosen: &[Point],
) -> Flow<PointSet> {
    let chosen: PointSet = chosen.iter().copied().collect();
    let mut next = within - &chosen;
    if !chosen.is_empty()
        && let Some(allowed) =
            ask_for_points(game, seat, verb, Call::ExtendSet(seat, verb, &chosen))?
    {
        next &= &allowed;
    }
    Ok(next)
}

/// The values on offer for an argument after some others, with its points spelt out.
pub(super) fn resolve(
    game: &mut Pipeline,
    seat: Seat,
    offer: &Offer,
    given: &[Arg],
) -> Flow<Domain> {
    let board = game.board_of(seat);
    let domain = match (&offer.domains[given.len()], offer.layer) {
        (Domain::Narrowed, Some(layer)) => {
            match game.call(layer, board, Call::Narrow(seat, offer.verb, given))? {
                Answer::Values(domain) => *domain,
                _ => Domain::Words(Vec::new()),
            }
        }
        (domain, _) => domain.clone(),
    };
    Ok(match domain {
        Domain::Playable => Domain::Points(playable(game, board)?),
        other => other,
    })
}
