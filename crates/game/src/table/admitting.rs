//! Whether an action's arguments are on offer, and if not, why.

use henka_board::{Point, PointSet};
use henka_text::unknown;

use super::Table;
use super::walking::LONGEST_PATH;
use crate::offer::Offers;
use crate::options::is_multiple;
use crate::refusal::Flow;
use crate::verb::VerbId;
use crate::{Action, Arg, ArgKind, Domain, Halt, Refusal, Seat, Value};

impl Table {
    pub(super) fn check_range(&mut self, seat: Seat, action: &Action) -> Flow {
        match (self.range(action.verb), action.args.first()) {
            (Some(range), Some(arg)) if !self.admits(seat, action.verb, &range, arg)? => {
                Err(self.misfit(seat, action, 0, &range))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_arguments(&mut self, seat: Seat, offers: &Offers, action: &Action) -> Flow {
        let mut misfit = None;
        'offers: for offer in offers.list.iter().filter(|offer| offer.verb == action.verb) {
            for (index, (domain, arg)) in offer.domains.iter().zip(&action.args).enumerate() {
                if !self.admits(seat, action.verb, domain, arg)? {
                    misfit = misfit.or(Some((index, domain)));
                    continue 'offers;
                }
            }
            return Ok(());
        }
        misfit.map_or(Ok(()), |(index, domain)| Err(self.misfit(seat, action, index, domain)))
    }

    pub(super) fn admits(
        &mut self,
        seat: Seat,
        verb: VerbId,
        domain: &Domain,
        arg: &Arg,
    ) -> Flow<bool> {
        let number = match *arg {
            Arg::Whole(whole) => whole as f64,
            Arg::Number(number) => number,
            _ => f64::NAN,
        };
        Ok(match (domain, arg) {
            (Domain::Points(points), Arg::Point(point)) => points.contains(*point),
            (Domain::Points(starts), Arg::Path(path)) => {
                self.sound_part(seat, verb, starts, path)? == path.len()
            }
            (Domain::Numbers { least, most, step }, _) => {
                (*least..=*most).contains(&number) && is_multiple(number - least, *step)
            }
            (Domain::Words(words), Arg::Word(word)) => words.contains(word),
            (Domain::Shapes(shapes, within), Arg::Shape(points)) => {
                let fits = |grid| shapes.iter().any(|shape| shape.covers(points, grid));
                points.is_subset(within) && self.board().grid().is_some_and(fits)
            }
            (domain, _) => matches!(domain, Domain::Text),
        })
    }

    /// How many of a path's points are on offer, one after another.
    fn sound_part(
        &mut self,
        seat: Seat,
        verb: VerbId,
        starts: &PointSet,
        path: &[Point],
    ) -> Flow<usize> {
        let mut next = starts.clone();
        for (index, point) in path.iter().enumerate() {
            if index > 0 {
                next = self.extensions(seat, verb, &path[..index])?;
            }
            if index == LONGEST_PATH || !next.contains(*point) {
                return Ok(index);
            }
        }
        Ok(path.len())
    }

    fn wrong_step(&mut self, seat: Seat, verb: VerbId, starts: &PointSet, path: &[Point]) -> Halt {
        let sound = match self.sound_part(seat, verb, starts, path) {
            Ok(sound) => sound.min(path.len() - 1),
            Err(halt) => return halt,
        };
        let (verb, to) = (&self.stack.verb(verb).name, self.board().name(path[sound]));
        let why = match (sound, self.position().at(path[sound])) {
            (0, None) => format!("`{verb}` cannot start from {to}, which is empty"),
            (0, Some(_)) => format!("`{verb}` cannot start from the stone on {to}"),
            // Further on, the path itself may have cleared the point.
            (1, Some(_)) => return Halt::Occupied(path[1]),
            _ => format!("`{verb}` cannot go from {} to {to}", self.board().name(path[sound - 1])),
        };
        Refusal::forbidden(why).into()
    }

    fn misfit(&mut self, seat: Seat, action: &Action, index: usize, domain: &Domain) -> Halt {
        let (verb, arg) = (self.stack.verb(action.verb).clone(), &action.args[index]);
        let (name, text, points) = (&verb.name, arg.text(self.board()), arg.points());
        let places = matches!(verb.args[index], ArgKind::Point | ArgKind::Shape);
        let stone = points.iter().copied().find(|point| self.position().at(*point).is_some());
        let refusal = match (domain, stone) {
            (Domain::Numbers { least, most, step }, _) => {
                let [least, most] = [least, most].map(|end| Value::Number(*end));
                let steps =
                    if *step == 1.0 { String::new() } else { format!(" in steps of {step}") };
                Refusal::bad_input(format!("`{name}` takes {least} to {most}{steps}, not {text}"))
            }
            (Domain::Words(words), _) => Refusal::bad_input(unknown("choice", &text, words)),
            (Domain::Points(starts), _) if verb.args[index] == ArgKind::Path => {
                return self.wrong_step(seat, action.verb, starts, &points);
            }
            (_, Some(_)) if action.verb == VerbId::DEAD => {
                Refusal::forbidden(format!("the chain at {text} cannot die"))
            }
            (_, Some(stone)) if places => return Halt::Occupied(stone),
            (_, None) if verb.args[index] == ArgKind::Stone => {
                Refusal::forbidden(format!("there is no stone on {text}"))
            }
            _ => {
                self.work.inquiry = places.then(|| (points.into_iter().collect(), None));
                let asked = self.offers(seat);
                let bar = self.work.inquiry.take().filter(|_| asked.is_ok()).and_then(|it| it.1);
                bar.unwrap_or_else(|| {
                    Refusal::forbidden(match domain {
                        Domain::Shapes(..) => {
                            format!("{text} is not a shape that `{name}` can put down")
                        }
                        _ => format!("`{name}` is not on offer for {text}"),
                    })
                })
            }
        };
        refusal.into()
    }
}
