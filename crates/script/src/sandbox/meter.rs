//! The count of the work that scripts do on this thread, in units of one interpreter step.

use std::cell::{Cell, RefCell};

use rhai::{Dynamic, EvalAltResult, Position};

use super::stack;
use crate::engine::{MAX_ACTION_WORK, MAX_HOOK_WORK};
use crate::stop::{Flow, Stop};

/// What calling a hook costs, with the probe that it may be part of.
const CALL: u64 = 30;

struct Account {
    /// The work that the outermost running hook has done, and may do.
    spent: Cell<u64>,
    allowed: Cell<u64>,
    is_open: Cell<bool>,
    has_captives: Cell<bool>,
}

thread_local! {
    static ACCOUNT: Account = const {
        Account {
            spent: Cell::new(0),
            allowed: Cell::new(MAX_HOOK_WORK as u64),
            is_open: Cell::new(false),
            has_captives: Cell::new(false),
        }
    };
    /// Variables that closures have captured. They can form circles, which would never be freed.
    static CAPTIVES: RefCell<Vec<Dynamic>> = const { RefCell::new(Vec::new()) };
}

/// Counts the work of one call of a hook. Hooks that it causes to run are part of it.
pub(crate) struct Meter {
    pub is_outermost: bool,
    earlier: u32,
}

impl Meter {
    /// `earlier` is the work that hooks have already done for the same action or question.
    #[inline]
    pub fn start(earlier: u32) -> Self {
        ACCOUNT.with(|account| {
            let is_outermost = !account.is_open.replace(true);
            if is_outermost {
                let allowed = MAX_ACTION_WORK.saturating_sub(earlier).min(MAX_HOOK_WORK);
                account.spent.set(0);
                account.allowed.set(allowed.into());
            }
            account.spent.set(account.spent.get() + CALL);
            Self { is_outermost, earlier }
        })
    }

    /// The work done for the action so far.
    #[inline]
    pub fn stop(self) -> u32 {
        let total = u64::from(self.earlier) + if self.is_outermost { spent() } else { 0 };
        total.try_into().unwrap_or(u32::MAX)
    }
}

impl Drop for Meter {
    #[inline]
    fn drop(&mut self) {
        let close = |account: &Account| {
            account.is_open.set(false);
            account.has_captives.replace(false)
        };
        if self.is_outermost && ACCOUNT.with(close) {
            free_captives();
        }
    }
}

#[cold]
fn free_captives() {
    for captive in &mut CAPTIVES.take() {
        captive.write_lock::<Dynamic>().map(|mut value| value.take());
    }
}

/// Charges for work that is done outside the interpreter. The script's next step checks the total.
#[inline]
pub(crate) fn spend(units: usize) {
    ACCOUNT.with(|account| account.spent.set(account.spent.get() + units.min(1 << 31) as u64));
}

/// Takes back steps that the interpreter counts, but which are not the script's own.
pub(crate) fn refund(steps: u64) {
    ACCOUNT.with(|account| account.spent.set(account.spent.get().saturating_sub(steps)));
}

/// The work that the outermost running hook has done.
pub(crate) fn spent() -> u64 {
    ACCOUNT.with(|account| account.spent.get())
}

/// Counts steps of compiled code, and stops it where the interpreter would.
#[inline]
pub(crate) fn pay(steps: u64) -> Flow {
    if steps == 0 || ACCOUNT.with(|account| account.allows(steps)) {
        Ok(())
    } else {
        Err(overrun())
    }
}

impl Account {
    #[inline]
    fn allows(&self, steps: u64) -> bool {
        self.spent.set(self.spent.get() + steps);
        self.spent.get() <= self.allowed.get()
    }
}

/// Has a captured variable emptied when the hook ends.
pub(super) fn hold(captive: &Dynamic) {
    ACCOUNT.with(|account| account.has_captives.set(true));
    CAPTIVES.with_borrow_mut(|captives| captives.push(captive.clone()));
}

/// Counts a step of the interpreter, and says why the script must stop if it must.
#[inline]
pub(super) fn step() -> Option<Dynamic> {
    if !ACCOUNT.with(|account| account.allows(1)) {
        return Some(complaint().into());
    }
    let too_deep = "calls and brackets nest too deeply here; does a function call itself?";
    stack::is_exhausted().then(|| too_deep.into())
}

#[cold]
fn overrun() -> Stop {
    EvalAltResult::ErrorTerminated(complaint().into(), Position::NONE).into()
}

#[cold]
fn complaint() -> String {
    if ACCOUNT.with(|account| account.allowed.get()) == u64::from(MAX_HOOK_WORK) {
        format!("this took over {MAX_HOOK_WORK} steps of work; is there an endless loop?")
    } else {
        format!(
            "the hooks took over {MAX_ACTION_WORK} steps of work for one action; this one may run \
             for every point that is tried, so work on whole sets of points, or in `permit`"
        )
    }
}
