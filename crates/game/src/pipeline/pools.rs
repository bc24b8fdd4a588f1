//! The actions that a playout has yet to try for one turn, besides go's own stones.

use henka_board::{Point, PointSet};
use henka_stones::Colour;
use smallvec::SmallVec;

use super::offers::Offer;
use super::random::Made;
use super::{Pipeline, actions, enumeration, offers, sampling};
use crate::refusal::Flow;
use crate::{Action, Dice, Domain, Seat, VerbId};

/// How often an offer is drawn from in vain before it is listed, so that drawing comes to an end.
const BLIND_DRAWS: usize = 24;

pub(super) trait Pools {
    fn len(&self) -> usize;

    /// Tries the action at a place under [`len`](Self::len), and returns it if it was accepted.
    fn try_one(
        &mut self,
        game: &mut Pipeline,
        seat: Seat,
        index: usize,
        dice: &mut Dice,
    ) -> Flow<Option<Made>>;
}

/// Those of a turn that offers nothing else.
pub(super) struct NoPools;

impl Pools for NoPools {
    #[inline(always)]
    fn len(&self) -> usize {
        0
    }

    fn try_one(&mut self, _: &mut Pipeline, _: Seat, _: usize, _: &mut Dice) -> Flow<Option<Made>> {
        Ok(None)
    }
}

/// The actions of one offer that have not been ruled out.
struct Pool {
    verb: VerbId,
    len: usize,
    items: Items,
}

enum Items {
    /// All those of the offer in a place among the rules', which has been drawn from so often.
    Offer {
        place: usize,
        draws: usize,
    },
    /// Those of an offer of sets, which narrows with each draw.
    Sets {
        offer: Box<Offer>,
        draws: usize,
    },
    Points(PointSet),
    Listed(Vec<Action>),
}

impl Pool {
    /// Spells out an offer's actions, so that each is drawn only once.
    fn spell_out(&mut self, game: &mut Pipeline, seat: Seat, offer: Offer) -> Flow {
        if offer.domains.len() == 1
            && !sampling::has_paths(game, &offer)
            && matches!(offer.domains[0], Domain::Playable | Domain::Points(_))
            && let Domain::Points(points) = offers::resolve(game, seat, &offer, &[])?
        {
            (self.len, self.items) = (points.len(), Items::Points(points));
            return Ok(());
        }
        let mut actions = Vec::new();
        enumeration::collect(game, seat, &offer, &mut actions)?;
        (self.len, self.items) = (actions.len(), Items::Listed(actions));
        Ok(())
    }

    fn draw(
        &mut self,
        game: &mut Pipeline,
        seat: Seat,
        index: usize,
        dice: &mut Dice,
    ) -> Flow<Option<Action>> {
        match &mut self.items {
            Items::Points(points) => {
                self.len -= 1;
                Ok(points
                    .nth(index)
                    .inspect(|point| points.remove(*point))
                    .map(|it| Action::at(self.verb, it)))
            }
            Items::Listed(actions) => {
                self.len -= 1;
                Ok(Some(actions.swap_remove(index)))
            }
            Items::Sets { offer, draws } if *draws >= BLIND_DRAWS.min(self.len) => {
                let offer = Offer::clone(offer);
                self.spell_out(game, seat, offer).map(|()| None)
            }
            Items::Sets { offer, draws } => {
                *draws += 1;
                let drawn = sampling::draw(game, seat, offer, dice);
                sampling::halve_sets(offer);
                drawn
            }
            &mut Items::Offer { place, ref mut draws } => {
                offers::to(game, seat)?;
                let is_simple = matches!(
                    game.offers.others[place].domains[..],
                    [] | [Domain::Playable | Domain::Points(_)]
                );
                if *draws >= if is_simple { 1 } else { BLIND_DRAWS.min(self.len) } {
                    let offer = game.offers.others[place].clone();
                    return self.spell_out(game, seat, offer).map(|()| None);
                }
                *draws += 1;
                // The rule may be asked to narrow the offer, so that cannot stay borrowed from the game.
                let others = std::mem::take(&mut game.offers.others);
                let drawn = sampling::draw(game, seat, &others[place], dice);
                game.offers.others = others;
                drawn
            }
        }
    }
}

pub(super) struct OfferPools {
    pools: SmallVec<[Pool; 4]>,
    len: usize,
    board: usize,
    colour: Colour,
    spares_eyes: bool,
}

impl OfferPools {
    /// Those of a seat that plays a colour on a board.
    #[inline]
    pub fn new(board: usize, colour: Colour, spares_eyes: bool) -> Self {
        Self { pools: SmallVec::new(), len: 0, board, colour, spares_eyes }
    }

    pub fn add_points(&mut self, verb: VerbId, points: PointSet) {
        self.add(Pool { verb, len: points.len(), items: Items::Points(points) });
    }

    /// Adds the offer in a place among the rules'.
    pub fn add_offer(&mut self, game: &mut Pipeline, seat: Seat, place: usize) -> Flow {
        let offer = &game.offers.others[place];
        let (verb, mut len) = (offer.verb, sampling::weight(game, self.board, offer));
        let mut items = Items::Offer { place, draws: 0 };
        if let Some(Domain::Sets { .. }) = offer.domains.last() {
            let mut offer = Box::new(offer.clone());
            if self.spares_eyes {
                sampling::spare_eyes(&mut offer, game.state.position(self.board), self.colour);
                len = sampling::weight(game, self.board, &offer);
            }
            items = Items::Sets { offer, draws: 0 };
        }
        let mut pool = Pool { verb, len, items };
        if len > 0 && sampling::has_paths(game, offer) {
            pool.spell_out(game, seat, offer.clone())?;
        }
        self.add(pool);
        Ok(())
    }

    fn add(&mut self, pool: Pool) {
        self.len += pool.len;
        self.pools.push(pool);
    }
}

impl Pools for OfferPools {
    #[inline(always)]
    fn len(&self) -> usize {
        self.len
    }

    fn try_one(
        &mut self,
        game: &mut Pipeline,
        seat: Seat,
        mut index: usize,
        dice: &mut Dice,
    ) -> Flow<Option<Made>> {
        let mut pools = self.pools.iter_mut();
        let pool =
            pools.find(|pool| index.checked_sub(pool.len).map(|rest| index = rest).is_none());
        let Some(pool) = pool else { return Ok(None) };
        let (others, drawn) = (self.len - pool.len, pool.draw(game, seat, index, dice)?);
        self.len = others + pool.len;
        let Some(action) = drawn else { return Ok(None) };

        let position = game.state.position(self.board);
        let places_a_stone = |point: &Point| {
            game.stack.verb(action.verb).places_a_stone() && position.at(*point).is_none()
        };
        if let Some(point) = action.point().filter(places_a_stone) {
            let forecast = position.forecast(point, self.colour);
            if self.spares_eyes && forecast.fills_eye {
                return Ok(None);
            } else if action.is_play() {
                return Ok(actions::try_stone(game, seat, self.board, point, forecast)?
                    .then_some(Made::Stone(point)));
            }
        }
        Ok(actions::try_offered(game, seat, &action)?.then(|| Made::Other(action.into())))
    }
}
