//! Dates, in the time zone of the machine that runs the club.

use std::time::SystemTime;

use chrono::{DateTime, Local, NaiveDateTime};

/// Milliseconds since 1970.
pub type Timestamp = u64;

pub fn now() -> Timestamp {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |it| it.as_millis() as u64)
}

pub fn local_time(time: Timestamp) -> NaiveDateTime {
    let time = DateTime::from_timestamp_millis(time as i64).unwrap_or_default();
    time.with_timezone(&Local).naive_local()
}

/// Such as `2026-03-13`.
pub fn date(time: Timestamp) -> String {
    local_time(time).date().to_string()
}
