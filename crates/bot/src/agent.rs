//! A researcher's own player, in any variant. It is asked in JSON, and told only its seat's view.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use henka_game::{InformationState, Refusal, View};
use henka_text::clipped;
use serde_json::{Value, json};

use crate::Effort;
use crate::process::{CommandLine, Fault, Language, Process};

/// What a fault calls the request.
const REQUEST: &str = "choose";

/// A function that answers a request with an action, or says what went wrong.
type Function = Arc<dyn Fn(&Value) -> Result<String, String> + Send + Sync>;

/// A program or a function that is given `{"seat", "view", "actions", "seed", "seconds"}`.
pub struct Agent(Kind);

enum Kind {
    /// It is started when first needed, and ends when this is dropped.
    Program {
        command: CommandLine,
        time: Option<Duration>,
        idle: Mutex<Option<Process>>,
    },
    Function(String, Function),
}

impl Agent {
    pub(crate) fn program(command: CommandLine, time: Option<Duration>) -> Self {
        Self(Kind::Program { command, time, idle: Mutex::default() })
    }

    /// A function of the host's, under a name.
    pub fn function(
        name: &str,
        choose: impl Fn(&Value) -> Result<String, String> + Send + Sync + 'static,
    ) -> Self {
        Self(Kind::Function(name.to_owned(), Arc::new(choose)))
    }

    pub(crate) fn choose(
        &self,
        me: InformationState,
        view: &View,
        seed: u64,
    ) -> Result<String, Refusal> {
        let choices = me.choices()?;
        let open = choices.list.iter().filter(|choice| !choice.tried);
        let actions: Vec<&str> = open.map(|choice| &*choice.text).collect();
        let mut request = json!({
            "seat": view.roster.name(me.seat()),
            "view": view,
            "actions": actions,
            "seed": seed >> 11,
        });
        let answer = match &self.0 {
            Kind::Function(_, choose) => {
                choose(&request).map_err(|why| Fault::Refused { command: REQUEST.to_owned(), why })
            }
            Kind::Program { command, time, idle } => {
                request["seconds"] = json!(time.map(|it| it.as_secs_f64()));
                let mut idle = idle.lock().unwrap_or_else(PoisonError::into_inner);
                ask(&mut idle, command, &request, time.unwrap_or_default())
            }
        };
        let is_on_offer = |action: &String| {
            choices.cut_short || actions.iter().any(|it| it.eq_ignore_ascii_case(action.trim()))
        };
        let checked = |action| match is_on_offer(&action) {
            true => Ok(action),
            false => Err(Fault::Illegal(clipped(&action))),
        };
        answer.and_then(checked).map_err(|fault| fault.blaming(&self.title()))
    }

    fn title(&self) -> String {
        match &self.0 {
            Kind::Program { command, .. } => format!("the agent `{}`", command.program()),
            Kind::Function(name, _) => format!("the function `{}`", clipped(name)),
        }
    }
}

/// After a fault the program is ended, and the next request starts it afresh.
fn ask(
    idle: &mut Option<Process>,
    command: &CommandLine,
    request: &Value,
    time: Duration,
) -> Result<String, Fault> {
    let mut process = idle.take().map_or_else(|| Process::start(command, Language::Json), Ok)?;
    process.allow(time * 2);
    let reply = process.exchange(&request.to_string(), REQUEST)?;
    let reply: Value = serde_json::from_str(&reply).unwrap_or_default();
    let babble = || Fault::Babbled { command: REQUEST.to_owned(), language: Language::Json };
    let action = reply["action"].as_str().ok_or_else(babble)?.to_owned();
    *idle = Some(process);
    Ok(action)
}

/// A copy runs a program of its own, so that what one game asks of it cannot sway another.
impl Clone for Agent {
    fn clone(&self) -> Self {
        match &self.0 {
            Kind::Program { command, time, .. } => Self::program(command.clone(), *time),
            Kind::Function(name, choose) => Self(Kind::Function(name.clone(), choose.clone())),
        }
    }
}

/// Its name as a bot.
impl fmt::Display for Agent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Kind::Program { command, time: None, .. } => write!(out, "agent:{command}"),
            Kind::Program { command, time: Some(time), .. } => {
                write!(out, "agent:{}:{command}", Effort::Time(*time))
            }
            Kind::Function(name, _) => write!(out, "function:{name}"),
        }
    }
}

impl fmt::Debug for Agent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Agent({self})")
    }
}
