//! Bots' names: `KIND[:EFFORT][:FILE or COMMAND]`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use henka_game::Refusal;
use henka_text::unknown;

use crate::process::CommandLine;
use crate::{Agent, Bot, Effort, Learned, gtp};

const KINDS: [&str; 5] = ["random", "mcts:N", "learned:FILE", "gtp:COMMAND", "agent:COMMAND"];
/// What `learned:FILE` thinks for.
const USUAL_EFFORT: Effort = Effort::Simulations(1000);

impl FromStr for Bot {
    type Err = Refusal;

    /// Reads a learned bot's file, and starts no program.
    fn from_str(name: &str) -> Result<Self, Refusal> {
        let (kind, rest) = name.trim().split_once(':').unwrap_or((name.trim(), ""));
        let complaint = match (kind.to_lowercase().as_str(), rest) {
            ("random", "") => return Ok(Self::Random),
            ("mcts", "") => "write it as `mcts:N`, with N simulations a move: `mcts:1000`".into(),
            ("mcts", effort) => match effort.parse() {
                Ok(effort) => return Ok(Self::Mcts(effort)),
                Err(what) => format!("`mcts:N` takes {what}"),
            },
            ("learned", "") => "write it as `learned:FILE`, with a file of `henka train`".into(),
            ("learned", rest) => {
                let (effort, file) = leading_effort(rest).unwrap_or((USUAL_EFFORT, rest));
                let learned = Learned::open(Path::new(file)).map_err(Refusal::bad_input)?;
                return Ok(Self::Learned(learned, effort));
            }
            ("gtp", rest) => {
                let (time, command) = timed_command(rest, "`gtp:COMMAND`: `gtp:gnugo --mode gtp`")?;
                return Ok(Self::Gtp(gtp::Engine::new(command, time)));
            }
            ("agent", rest) => {
                let (time, command) =
                    timed_command(rest, "`agent:COMMAND`: `agent:python3 my.py`")?;
                return Ok(Self::Agent(Agent::program(command, time)));
            }
            _ => unknown("bot", name, KINDS),
        };
        Err(Refusal::bad_input(complaint))
    }
}

impl Bot {
    /// Whether a name is that of a bot which runs a command.
    pub fn is_command(name: &str) -> bool {
        let kind = name.trim().split_once(':').unwrap_or_default().0;
        ["gtp", "agent"].iter().any(|it| it.eq_ignore_ascii_case(kind))
    }
}

fn leading_effort(text: &str) -> Option<(Effort, &str)> {
    let (effort, rest) = text.split_once(':')?;
    Some((effort.parse().ok()?, rest))
}

fn timed_command(text: &str, usage: &str) -> Result<(Option<Duration>, CommandLine), Refusal> {
    match leading_effort(text) {
        Some((Effort::Time(time), rest)) => Ok((Some(time), CommandLine::parse(rest, usage)?)),
        _ => Ok((None, CommandLine::parse(text, usage)?)),
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Random => out.write_str("random"),
            Self::Mcts(effort) => write!(out, "mcts:{effort}"),
            Self::Learned(learned, effort) => {
                write!(out, "learned:{effort}:{}", learned.path().display())
            }
            Self::Gtp(engine) => write!(out, "gtp:{engine}"),
            Self::Agent(agent) => write!(out, "{agent}"),
        }
    }
}
