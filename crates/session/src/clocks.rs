//! Time controls, as arithmetic on the host's time. Whose clock runs is decided in `turn`.

use std::collections::BTreeMap;
use std::time::Duration;

use henka_bot::{Clock, Overtime};
use henka_game::Refusal;
use serde::{Deserialize, Serialize};

/// Milliseconds, of the host's time or as a duration.
pub type Millis = u64;

const MOST_SECONDS: f64 = 86_400.0;
const MOST_COUNTED: f64 = 100.0;

/// A time control, in seconds. It holds any numbers, so that a wrong one is refused in plain words.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(tag = "system", rename_all = "kebab-case", deny_unknown_fields)]
#[allow(missing_docs)]
pub enum Control {
    Absolute { main: f64 },
    Fischer { main: f64, increment: f64 },
    ByoYomi { main: f64, period: f64, periods: f64 },
    Canadian { main: f64, period: f64, stones: f64 },
}

/// Some seconds, up to a day.
pub fn millis(seconds: f64) -> Millis {
    (seconds.clamp(0.0, MOST_SECONDS) * 1000.0).round() as Millis
}

impl Control {
    fn check(self) -> Result<Self, Refusal> {
        let (needed, optional, count) = match self {
            Self::Absolute { main } => (main, 0.0, 1.0),
            Self::Fischer { main, increment } => (main, increment, 1.0),
            Self::ByoYomi { main, period, periods: count }
            | Self::Canadian { main, period, stones: count } => (period, main, count),
        };
        let complaint = if !(0.1..=MOST_SECONDS).contains(&needed) {
            "a clock needs some time, and at most 24 hours of each kind".to_owned()
        } else if !(0.0..=MOST_SECONDS).contains(&optional) {
            "a clock has from 0 to 24 hours of each kind of time".to_owned()
        } else if !(1.0..=MOST_COUNTED).contains(&count) || count.fract() != 0.0 {
            let what = if matches!(self, Self::ByoYomi { .. }) { "periods" } else { "stones" };
            format!("the number of {what} must be whole, from 1 to {MOST_COUNTED}, and not {count}")
        } else {
            return Ok(self);
        };
        Err(Refusal::bad_input(complaint))
    }

    fn fresh(self) -> Account {
        let (main, period, count) = match self {
            Self::Absolute { main } | Self::Fischer { main, .. } => (main, 0.0, 0.0),
            Self::ByoYomi { main, period, periods: count }
            | Self::Canadian { main, period, stones: count } => (main, period, count),
        };
        Account { main: millis(main), period: millis(period), count: count as u32, since: None }
    }
}

/// The time that one player or team has left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    main: Millis,
    /// What is left of the current period of overtime.
    period: Millis,
    /// The periods left in byo-yomi, or the stones left to play in a Canadian period.
    count: u32,
    /// While it runs, the moment at which the figures above were true.
    since: Option<Millis>,
}

impl Account {
    fn deadline(&self, control: Control) -> Option<Millis> {
        let spare = match control {
            Control::ByoYomi { period, .. } => millis(period) * Millis::from(self.count - 1),
            _ => 0,
        };
        Some(self.since? + self.main + self.period + spare)
    }

    fn stop(&mut self, control: Control, now: Millis) {
        let spent = self.since.take().map_or(0, |since| now.saturating_sub(since));
        let mut over = spent.saturating_sub(self.main);
        self.main = self.main.saturating_sub(spent);
        while let Control::ByoYomi { period, .. } = control
            && over >= self.period
            && self.count > 1
        {
            (over, self.period, self.count) = (over - self.period, millis(period), self.count - 1);
        }
        self.period = self.period.saturating_sub(over);
    }

    /// How it stands at a moment, in a bot's terms.
    pub(crate) fn reading(mut self, control: Control, now: Millis) -> Clock {
        self.stop(control, now);
        let Self { main, period, count, .. } = control.fresh();
        let [main, period] = [main, period].map(Duration::from_millis);
        let overtime = match control {
            Control::Absolute { .. } => Overtime::None,
            Control::Fischer { increment, .. } => {
                Overtime::Fischer { increment: Duration::from_millis(millis(increment)) }
            }
            Control::ByoYomi { .. } => Overtime::ByoYomi { period, periods: count },
            Control::Canadian { .. } => Overtime::Canadian { period, stones: count },
        };
        let (left, count) = if self.main > 0 { (self.main, 0) } else { (self.period, self.count) };
        Clock { main, overtime, left: Duration::from_millis(left), count }
    }

    fn credit_move(&mut self, control: Control) {
        match control {
            Control::Fischer { increment, .. } => self.main += millis(increment),
            Control::ByoYomi { period, .. } => self.period = millis(period),
            Control::Canadian { .. } if self.main == 0 && self.count > 1 => self.count -= 1,
            Control::Canadian { period, stones, .. } if self.main == 0 => {
                (self.period, self.count) = (millis(period), stones as u32);
            }
            Control::Absolute { .. } | Control::Canadian { .. } => {}
        }
    }
}

/// The clocks of one game.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Clocks {
    /// Their time control.
    pub control: Control,
    /// When they may next run. It is unknown until the game begins.
    pub start: Option<Millis>,
    /// How long after its beginning that will be. Clocks that release 0.1 stored do not say.
    pub delay: Option<Millis>,
    accounts: BTreeMap<String, Account>,
}

impl Clocks {
    pub(crate) fn new(control: Control, delay: Millis) -> Result<Self, Refusal> {
        let (control, delay) = (control.check()?, Some(delay));
        Ok(Self { control, start: None, delay, accounts: BTreeMap::new() })
    }

    pub(crate) fn begin(&mut self, now: Millis) {
        self.start.get_or_insert(now + self.delay.unwrap_or(0));
    }

    /// Keeps stopped clocks from running for a while.
    pub(crate) fn hold(&mut self, now: Millis, wait: Millis) {
        if let Some(start) = self.start.as_mut().filter(|_| wait > 0) {
            *start = (now + wait).max(*start);
        }
    }

    /// Puts off a start that had not come when a pause began.
    pub(crate) fn postpone(&mut self, since: Millis, pause: Millis) {
        self.start.iter_mut().filter(|start| **start > since).for_each(|start| *start += pause);
    }

    pub(crate) fn account(&self, name: &str) -> Account {
        self.accounts.get(name).copied().unwrap_or(self.control.fresh())
    }

    pub(crate) fn stop(&mut self, now: Millis) {
        self.accounts.values_mut().for_each(|account| account.stop(self.control, now));
    }

    pub(crate) fn run(&mut self, name: &str, now: Millis) {
        self.entry(name).since = self.start.map(|start| start.max(now));
    }

    /// Gives a stopped clock what a move earns.
    pub(crate) fn credit_move(&mut self, name: &str) {
        let control = self.control;
        self.entry(name).credit_move(control);
    }

    pub(crate) fn reset(&mut self) {
        self.accounts.clear();
    }

    /// The clock that will run out first, and when.
    pub(crate) fn first_to_fall(&self) -> Option<(Millis, &str)> {
        let accounts = self.accounts.iter();
        accounts.filter_map(|(name, it)| Some((it.deadline(self.control)?, name.as_str()))).min()
    }

    fn entry(&mut self, name: &str) -> &mut Account {
        self.accounts.entry(name.to_owned()).or_insert(self.control.fresh())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that a player may take after moves that took so long each.
    fn allowed_after(control: Control, moves: &[u64]) -> u64 {
        let (mut clocks, mut now) = (Clocks::new(control, 0).unwrap(), 0);
        clocks.start = Some(0);
        for seconds in moves {
            clocks.run("black", now);
            now += seconds * 1000;
            clocks.stop(now);
            clocks.credit_move("black");
            now += 777_000;
        }
        clocks.run("black", now);
        (clocks.first_to_fall().unwrap().0 - now) / 1000
    }

    #[test]
    fn absolute_time_only_falls() {
        assert_eq!(allowed_after(Control::Absolute { main: 60.0 }, &[10, 20]), 30);
    }

    #[test]
    fn fischer_adds_its_increment_after_each_move() {
        assert_eq!(allowed_after(Control::Fischer { main: 60.0, increment: 5.0 }, &[10, 1]), 59);
    }

    #[test]
    fn a_byo_yomi_period_is_lost_only_when_it_is_used_up() {
        let control = Control::ByoYomi { main: 60.0, period: 30.0, periods: 3.0 };
        assert_eq!(allowed_after(control, &[]), 150);
        assert_eq!(allowed_after(control, &[89, 29]), 90);
        assert_eq!(allowed_after(control, &[91]), 60);
        assert_eq!(allowed_after(control, &[60, 65]), 30);
    }

    #[test]
    fn a_canadian_period_starts_afresh_once_its_stones_are_played() {
        let control = Control::Canadian { main: 60.0, period: 100.0, stones: 3.0 };
        assert_eq!(allowed_after(control, &[50]), 110);
        assert_eq!(allowed_after(control, &[50, 20, 30]), 60);
        assert_eq!(allowed_after(control, &[50, 20, 30, 59]), 100);
    }

    #[test]
    fn a_clock_without_time_is_refused() {
        assert!(Clocks::new(Control::Absolute { main: 0.0 }, 0).is_err());
        assert!(Clocks::new(Control::ByoYomi { main: 9.0, period: 9.0, periods: 0.0 }, 0).is_err());
    }
}
