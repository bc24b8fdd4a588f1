//! The commands for time: section 4.2 of the specification, and KGS's extension of it.

use std::time::Duration;

use henka_bot::Overtime;

use crate::Engine;
use crate::protocol::{DONE, Failure, Outcome, colour, exactly, float, int};

fn whole_seconds(word: &str) -> Outcome<Duration> {
    int(word).map(|seconds| Duration::from_secs(seconds as u64))
}

/// Some controllers give the extension's times with fractions.
fn seconds(word: &str) -> Outcome<Duration> {
    let seconds = float(word).ok().filter(|it| (0.0..=f64::from(i32::MAX)).contains(it));
    seconds.map(Duration::from_secs_f64).ok_or(Failure::Syntax)
}

/// No period means that there is only the main time, and a period without stones no limit at all.
fn canadian(main: Duration, period: Duration, stones: u32) -> Option<(Duration, Overtime)> {
    match period.is_zero() {
        true => (!main.is_zero()).then_some((main, Overtime::None)),
        false => (stones > 0).then_some((main, Overtime::Canadian { period, stones })),
    }
}

pub(crate) fn settings(engine: &mut Engine, args: &[String]) -> Outcome {
    let [main, period, stones] = exactly(args)?;
    let control = canadian(whole_seconds(main)?, whole_seconds(period)?, int(stones)? as u32);
    engine.thinker.set_time(control);
    DONE
}

pub(crate) fn kgs_settings(engine: &mut Engine, args: &[String]) -> Outcome {
    let (kind, args) = args.split_first().ok_or(Failure::Syntax)?;
    let control = match (kind.to_lowercase().as_str(), args) {
        ("none", []) => None,
        ("absolute", [main]) => Some((seconds(main)?, Overtime::None)),
        ("canadian", [main, period, stones]) => {
            canadian(seconds(main)?, seconds(period)?, int(stones)? as u32)
        }
        ("byoyomi", [main, period, periods]) => {
            let (period, periods) = (seconds(period)?, int(periods)? as u32);
            let is_none = period.is_zero() || periods == 0;
            let overtime =
                if is_none { Overtime::None } else { Overtime::ByoYomi { period, periods } };
            Some((seconds(main)?, overtime))
        }
        _ => return Err(Failure::Syntax),
    };
    engine.thinker.set_time(control);
    DONE
}

pub(crate) fn left(engine: &mut Engine, args: &[String]) -> Outcome {
    let [who, time, count] = exactly(args)?;
    engine.thinker.note_time_left(colour(who)?, whole_seconds(time)?, int(count)? as u32);
    DONE
}
