//! The clock in the journal. A programme announces the time before it acts on it, so that the
//! players know why, and so that a resumed game knows how far the evening had got.

use std::time::Duration;

use crate::caller::Word;

/// The clock stops after a day, which bounds the work of one tick.
const LAST_SECOND: u64 = 24 * 60 * 60;
const PREFIX: &str = "The clock says ";

pub(crate) fn seconds(time: Duration) -> u64 {
    time.as_secs().min(LAST_SECOND)
}

pub(crate) fn announcement(second: u64) -> Word {
    Word::announcement(&format!("{PREFIX}{}:{:02}", second / 60, second % 60))
}

/// The second that a line of the journal announces.
pub(crate) fn read(line: &str) -> Option<u64> {
    let (minutes, seconds) = line.split_once(PREFIX)?.1.split_once(':')?;
    let [minutes, seconds] = [minutes, seconds].map(|it| it.parse::<u16>().ok().map(u64::from));
    Some((minutes? * 60 + seconds?).min(LAST_SECOND))
}
