//! The patterns that have weights. Each is hashed to a place in one table, so none need be listed.
//! To change any of them is to change the format of a learned bot's file.

use henka_game::{Action, Arg};
use henka_stones::scramble;
use smallvec::{SmallVec, smallvec};

use super::Survey;
use super::survey::{EMPTY, OTHER, OWN};

const BITS: u32 = 19;
pub(super) const FEATURES: usize = 1 << BITS;

#[derive(Debug, Clone, Copy)]
pub(super) struct Feature(u32);

/// A feature, and how much of it there is.
pub(super) type Term = (Feature, f32);
pub(super) type OfAction = SmallVec<[Feature; 8]>;

/// What a feature is about.
#[derive(Clone, Copy)]
enum Kind {
    Turn,
    Passes,
    HeadStart,
    Prisoners,
    Area,
    Count,
    Neighbours,
    Ring,
    UprightRing,
    Place,
    ChainSize,
    ChainReach,
    Verb,
    Arguments,
    Standing,
    Distance,
    Joining,
}

impl Feature {
    #[inline]
    fn new(kind: Kind, context: u64, detail: u64) -> Self {
        let mixed =
            (context << 5 | kind as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23);
        Self(((mixed ^ detail).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> (64 - BITS)) as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize % FEATURES
    }
}

/// The seat's stones and the empty points beside them alone, less the others'.
fn area(survey: &Survey) -> f32 {
    let cells = survey.points.iter().map(|point| survey.cells[point.index()]);
    let sign = |bits: u8| i32::from(bits >> OWN & 1) - i32::from(bits >> OTHER & 1);
    cells.map(|it| sign(if it.owner == EMPTY { it.beside } else { 1 << it.owner })).sum::<i32>()
        as f32
}

/// Visits the terms of the value.
#[inline]
pub(super) fn of_position(survey: &Survey, mut visit: impl FnMut(Term)) {
    let Survey { turn, side, stage, passes, .. } = *survey;
    let (area, scale) = (area(survey), (survey.points.len() as f32).sqrt());
    let amounts = [
        (Kind::HeadStart, survey.head_start),
        (Kind::Prisoners, survey.prisoners),
        (Kind::Area, area),
    ];
    for (kind, amount) in amounts {
        visit((Feature::new(kind, turn, stage), (2.0 * amount / scale).clamp(-8.0, 8.0)));
    }
    let count = (area + survey.head_start).clamp(-16.0, 16.0).round() as i64 as u64;
    let mut note = |kind, context, detail| visit((Feature::new(kind, context, detail), 1.0));
    note(Kind::Turn, turn, side << 8 | stage);
    note(Kind::Passes, turn, passes);
    note(Kind::Count, turn << 2 | passes, count << 8 | stage);
    for point in &survey.points {
        let cell = survey.cells[point.index()];
        let (owner, liberties) = (u64::from(cell.owner), u64::from(cell.liberties));
        note(Kind::Neighbours, turn << 5 | owner << 3 | liberties, cell.neighbours.into());
        if cell.ring[0] != 0 {
            note(Kind::Ring, owner, cell.ring[0].into());
            note(Kind::UprightRing, turn << 2 | owner, cell.ring[1].into());
        }
        if cell.owner != EMPTY {
            note(Kind::Place, (stage / 2) << 2 | owner, point.index() as u64);
        }
    }
    for chain in &survey.chains {
        let context = turn << 5 | u64::from(chain.owner) << 3 | u64::from(chain.liberties.min(6));
        note(Kind::ChainSize, context, (u32::from(chain.stones).pow(2)).ilog2().into());
        note(Kind::ChainReach, context, chain.extent.reach(survey.size));
    }
}

/// The features of the policy for one action.
pub(super) fn of_action(survey: &Survey, action: &Action) -> OfAction {
    // The policy's contexts are kept apart from the value's.
    let verb = (action.verb_index() as u64 + 1) << 32;
    let (turn, stage) = (verb | survey.turn, survey.stage);
    let mut features = smallvec![Feature::new(Kind::Verb, turn, stage)];
    let point = action.point().or_else(|| action.args().iter().flat_map(Arg::points).last());
    let Some(point) = point.filter(|point| point.index() < survey.places.len()) else {
        let standing = ((area(survey) + survey.head_start) / 3.0).clamp(-4.0, 4.0).round() as i64;
        let arguments =
            action.args().iter().fold(survey.passes, |all, it| scramble(all ^ hash(it)));
        features.extend([
            Feature::new(Kind::Arguments, verb, arguments),
            Feature::new(Kind::Arguments, verb | (stage + 1), arguments),
            Feature::new(Kind::Standing, verb | (stage / 2), arguments ^ standing as u64),
        ]);
        return features;
    };
    let (cell, (place, touched)) = (survey.cells[point.index()], &survey.places[point.index()]);
    let distance =
        survey.last.map_or(7, |last| place.distance(survey.places[last.index()].0).min(6));
    let joined = |owner: u8| {
        let chains = touched.iter().map(|it| survey.chains[usize::from(*it)]);
        let (count, extent) = chains
            .filter(|chain| chain.owner == owner)
            .fold((0, *place), |(count, all), chain| (count + 1, all.with(chain.extent)));
        Feature::new(
            Kind::Joining,
            turn << 2 | u64::from(owner),
            extent.reach(survey.size) << 8 | count,
        )
    };
    features.extend([
        Feature::new(Kind::Neighbours, turn, cell.neighbours.into()),
        Feature::new(Kind::Ring, verb, cell.ring[0].into()),
        Feature::new(Kind::UprightRing, turn << 1 | u64::from(distance <= 2), cell.ring[1].into()),
        Feature::new(Kind::Place, verb | (stage / 2), point.index() as u64),
        Feature::new(Kind::Distance, turn, u64::from(distance) << 8 | u64::from(cell.beside)),
        joined(OWN),
        joined(OTHER),
    ]);
    features
}

fn hash(arg: &Arg) -> u64 {
    match arg {
        Arg::Whole(whole) => *whole as u64,
        Arg::Number(number) => number.to_bits(),
        Arg::Word(word) => word.bytes().fold(0, |all, byte| scramble(all ^ u64::from(byte))),
        _ => 0,
    }
}
