//! Club time, which passes only while the server runs. Game clocks are kept in it, so a restart or
//! a laptop's sleep costs nobody anything.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Milliseconds, of club time or as a duration.
pub type Millis = u64;

/// How often the server reads the time, even when idle.
pub const HEARTBEAT: Duration = Duration::from_millis(100);
/// A longer gap between two readings means that the process was not running.
const LONGEST_GAP: Duration = Duration::from_secs(2);

/// The club time at the last reading, and when that was.
pub struct Uptime(Mutex<(Duration, Instant)>);

impl Uptime {
    pub(crate) fn resume_at(time: Millis) -> Self {
        Self(Mutex::new((Duration::from_millis(time), Instant::now())))
    }

    /// The club time.
    pub fn now(&self) -> Millis {
        self.read(Instant::now())
    }

    fn read(&self, instant: Instant) -> Millis {
        let (time, last) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let gap = instant.saturating_duration_since(*last);
        if gap <= LONGEST_GAP {
            *time += gap;
        }
        *last += gap;
        time.as_millis() as Millis
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_asleep_does_not_count() {
        let start = Instant::now();
        let uptime = Uptime(Mutex::new((Duration::from_secs(5), start)));
        let at = |millis| uptime.read(start + Duration::from_millis(millis));
        assert_eq!([at(100), at(600_100), at(600_200)], [5_100, 5_100, 5_200]);
    }
}
