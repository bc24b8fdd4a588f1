//! Keeping points far enough apart for a stone on each.

use std::collections::HashMap;

use super::sunflower;
use crate::{Place, Point};

const ELBOW_ROOM: f32 = 0.75;

type Square = (i32, i32);

/// Places that are taken, by the square of side [`ELBOW_ROOM`] that each is in.
/// The maps are only looked up, so their order decides nothing.
#[derive(Default)]
pub struct Crowd {
    taken: HashMap<Square, Vec<Place>>,
    /// How far out the search from each square has got, so that a heap of points is not quadratic.
    searched: HashMap<Square, usize>,
}

fn square(place: Place) -> Square {
    ((place.x / ELBOW_ROOM).floor() as i32, (place.y / ELBOW_ROOM).floor() as i32)
}

impl Crowd {
    pub fn of(places: impl Iterator<Item = Place>) -> Self {
        let mut crowd = Self::default();
        places.for_each(|place| crowd.take(place));
        crowd
    }

    /// Adds points, moving each that lacks room to a free place nearby.
    pub fn admit(&mut self, points: &[Point], places: &mut [Place]) {
        for point in points {
            let wanted = places[point.index()];
            let mut place = wanted;
            while !self.has_room(place) {
                let tries = self.searched.entry(square(wanted)).or_default();
                // The stride grows, so that the way out of a large crowd is short.
                *tries += 1 + *tries / 1024;
                place = wanted + sunflower(*tries) * 0.4;
            }
            self.take(place);
            places[point.index()] = place;
        }
    }

    fn take(&mut self, place: Place) {
        self.taken.entry(square(place)).or_default().push(place);
    }

    fn has_room(&self, place: Place) -> bool {
        let (x, y) = square(place);
        let squares = [x, x - 1, x + 1].into_iter().flat_map(|x| [y, y - 1, y + 1].map(|y| (x, y)));
        let mut near = squares.filter_map(|square| self.taken.get(&square)).flatten();
        near.all(|other| place.distance(*other) >= ELBOW_ROOM)
    }
}

/// Enlarges a drawing until its area can hold its points, and then parts those that still touch.
pub fn spread_out(points: &[Point], places: &mut [Place]) {
    let own: Vec<Place> = points.iter().map(|point| places[point.index()]).collect();
    let (centre, count) = (Place::mean(&own), own.len() as f32);
    let reach = own.iter().map(|place| place.distance(centre)).sum::<f32>() / count;
    let factor = (0.35 * count.sqrt() / reach.max(0.5)).max(1.0);
    for (point, place) in points.iter().zip(own) {
        places[point.index()] = (place - centre) * factor;
    }
    Crowd::default().admit(points, places);
}
