//! The rules and the clock, in the best commands that an engine has for them. GTP itself has no
//! words for rules, nor for byo-yomi or increments, so KGS's and KataGo's extensions come first.

use std::collections::BTreeSet;
use std::time::Duration;

use henka_game::InformationState;

use crate::{Clock, Overtime};

/// The commands that an engine has listed.
pub(super) type Vocabulary = BTreeSet<String>;

/// The command that tells an engine the game's ko, suicide and counting rules, if it has one.
pub(super) fn rules(seat: InformationState, known: &Vocabulary) -> Option<String> {
    let (scoring, has_suicide) = (seat.option("scoring"), seat.option("suicide") == "true");
    if known.contains("kata-set-rules") {
        let ko = match seat.option("ko").as_str() {
            "positional" => "POSITIONAL",
            "situational" => "SITUATIONAL",
            _ => "SIMPLE",
        };
        let is_compensated = seat.option("rules") == "chinese" && seat.option("handicap") != "0";
        let (method, tax, bonus) = match scoring.as_str() {
            "territory" => ("TERRITORY", "SEKI", "0"),
            // With pass stones, territory comes to the same as this.
            "aga" => ("AREA", "NONE", "N-1"),
            "stone" => ("AREA", "ALL", "0"),
            _ => ("AREA", "NONE", if is_compensated { "N" } else { "0" }),
        };
        let marks_dead_stones = seat.option("ending") != "as-is";
        let fields = [
            format!(r#""ko":"{ko}","scoring":"{method}","tax":"{tax}","suicide":{has_suicide}"#),
            format!(r#""whiteHandicapBonus":"{bonus}","friendlyPassOk":{marks_dead_stones}"#),
        ];
        return Some(format!(r#"kata-set-rules {{{},"hasButton":false}}"#, fields.join(",")));
    }
    let nearest = match scoring.as_str() {
        "territory" => "japanese",
        "aga" => "aga",
        _ if has_suicide => "new_zealand",
        _ => "chinese",
    };
    known.contains("kgs-rules").then(|| format!("kgs-rules {nearest}"))
}

/// The command that tells an engine the time control. Where it cannot be told all, it is told of
/// less time than it has.
pub(super) fn time_settings(clock: &Clock, known: &Vocabulary) -> Option<String> {
    // A period of no seconds would mean that there is none.
    let (main, whole) = (clock.main.as_secs(), |time: Duration| time.as_secs().max(1));
    let command = match clock.overtime {
        Overtime::Fischer { increment } if known.contains("kata-time_settings") => {
            format!("kata-time_settings fischer {main} {}", increment.as_secs_f64())
        }
        Overtime::ByoYomi { period, periods } if known.contains("kgs-time_settings") => {
            format!("kgs-time_settings byoyomi {main} {} {periods}", whole(period))
        }
        Overtime::ByoYomi { period, .. } => format!("time_settings {main} {} 1", whole(period)),
        Overtime::Canadian { period, stones } => {
            format!("time_settings {main} {} {stones}", whole(period))
        }
        Overtime::None | Overtime::Fischer { .. } => format!("time_settings {} 0 0", main.max(1)),
    };
    known.contains(henka_text::first_word(&command).0).then_some(command)
}

/// The arguments of `time_left` after the colour, once some more time has been `spent`.
pub(super) fn time_left(clock: &Clock, spent: Duration, known: &Vocabulary) -> String {
    let (left, count) = match (clock.overtime, clock.count) {
        // An engine that is told of no time left may move without thinking, or think without end.
        (
            Overtime::ByoYomi { period, periods: count }
            | Overtime::Canadian { period, stones: count },
            0,
        ) if clock.left <= spent => (period + clock.left, count),
        _ => (clock.left, clock.count),
    };
    let is_one_period =
        matches!(clock.overtime, Overtime::ByoYomi { .. }) && !known.contains("kgs-time_settings");
    let count = if is_one_period { count.min(1) } else { count };
    format!("{} {count}", left.saturating_sub(spent).as_secs().max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_secs(30);

    /// What is said of a game with a minute of main time, of which so much is left.
    fn told(overtime: Overtime, (left, count): (u64, u32), known: &str) -> String {
        let (main, left) = (Duration::from_secs(60), Duration::from_secs(left));
        let clock = Clock { main, overtime, left, count };
        let known = known.split(' ').map(str::to_owned).collect();
        let settings = time_settings(&clock, &known).unwrap_or_default();
        format!("{settings}; {}", time_left(&clock, Duration::from_secs(2), &known))
    }

    #[test]
    fn byo_yomi_is_one_canadian_stone_to_an_engine_that_lacks_it() {
        let byo_yomi = Overtime::ByoYomi { period: PERIOD, periods: 5 };
        let kgs = "time_settings kgs-time_settings";
        assert_eq!(told(byo_yomi, (30, 3), kgs), "kgs-time_settings byoyomi 60 30 5; 28 3");
        assert_eq!(told(byo_yomi, (30, 3), "time_settings"), "time_settings 60 30 1; 28 1");
    }

    #[test]
    fn an_increment_is_left_out_for_an_engine_that_lacks_it() {
        let fischer = Overtime::Fischer { increment: PERIOD };
        let kata = "time_settings kata-time_settings";
        assert_eq!(told(fischer, (70, 0), kata), "kata-time_settings fischer 60 30; 68 0");
        assert_eq!(told(fischer, (70, 0), "time_settings"), "time_settings 60 0 0; 68 0");
    }

    #[test]
    fn main_time_that_ends_while_an_engine_starts_runs_on_into_overtime() {
        let canadian = Overtime::Canadian { period: PERIOD, stones: 10 };
        assert_eq!(told(canadian, (1, 0), "time_settings"), "time_settings 60 30 10; 29 10");
    }
}
