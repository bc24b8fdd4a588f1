//! Why a script's code stops short.

use henka_game::Halt;
use rhai::{Dynamic, EvalAltResult, Position};

/// The result of a function of the script API.
pub(crate) type Reply<T = ()> = Result<T, Halt>;
/// The result of a script's own code, or of a function that runs some.
pub(crate) type Flow<T = ()> = Result<T, Stop>;
/// The result of anything that Rhai calls.
pub(crate) type Evaluated<T = ()> = Result<T, Box<EvalAltResult>>;

pub(crate) enum Stop {
    /// The game said no, or could make no sense of what it was asked.
    Halted(Box<Halt>),
    /// The script broke a rule of the language, or a limit.
    Failed(Box<EvalAltResult>),
    /// A function does not take such arguments, and has done nothing. Another of its name may.
    Mismatch,
    Break,
    Continue,
    Return,
}

pub(crate) fn misuse(message: impl ToString) -> Halt {
    Halt::Misuse(message.to_string())
}

impl Stop {
    /// Gives a mistake that has no place yet the place of the call that made it.
    #[cold]
    pub fn at(self, position: Position) -> Self {
        let mut error = match self {
            Self::Halted(ref halt) if matches!(**halt, Halt::Misuse(_)) => self.into_error(),
            Self::Failed(error) => error,
            other => return other,
        };
        if error.position().is_none() {
            error.set_position(position);
        }
        Self::Failed(error)
    }

    /// The error as which it travels through the interpreter.
    pub fn into_error(self) -> Box<EvalAltResult> {
        match self {
            Self::Halted(halt) => {
                EvalAltResult::ErrorRuntime(Dynamic::from(*halt), Position::NONE).into()
            }
            Self::Failed(error) => error,
            _ => unreachable!("a jump ends within its function, and a mismatch at its call"),
        }
    }
}

impl From<Halt> for Stop {
    #[cold]
    fn from(halt: Halt) -> Self {
        Self::Halted(Box::new(halt))
    }
}

impl From<Box<EvalAltResult>> for Stop {
    fn from(error: Box<EvalAltResult>) -> Self {
        Self::Failed(error)
    }
}

impl From<EvalAltResult> for Stop {
    #[cold]
    fn from(error: EvalAltResult) -> Self {
        Self::Failed(Box::new(error))
    }
}
