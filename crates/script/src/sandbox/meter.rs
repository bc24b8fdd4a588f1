//! The count of the work that scripts do on this thread, in units of one interpreter step.

use std::cell::{Cell, RefCell};

use rhai::Dynamic;

use crate::engine::{MAX_ACTION_WORK, MAX_HOOK_WORK};

/// What calling a hook costs, with the probe that it may be part of.
const CALL: u32 = 30;
/// The most stack that a hook may use. The limits on calls and on nesting are met long before,
/// unless a script comes near both at once.
const MAX_STACK: usize = 1 << 20;

struct Account {
    /// The work that the outermost running hook has done, and may do.
    spent: Cell<u32>,
    allowed: Cell<u32>,
    /// The address at which that hook's stack began, or 0.
    stack: Cell<usize>,
    has_captives: Cell<bool>,
}

thread_local! {
    static ACCOUNT: Account = const {
        Account {
            spent: Cell::new(0),
            allowed: Cell::new(MAX_HOOK_WORK),
            stack: Cell::new(0),
            has_captives: Cell::new(false),
        }
    };
    /// Variables that closures have captured. They can form circles, which would never be freed.
    static CAPTIVES: RefCell<Vec<Dynamic>> = const { RefCell::new(Vec::new()) };
}

impl Account {
    #[inline]
    fn is_deep(&self) -> bool {
        self.stack.get().saturating_sub(stack_address()) > MAX_STACK
    }
}

#[inline]
fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(&marker).addr()
}

/// Counts the work of one call of a hook. Hooks that it causes to run are part of it.
pub(crate) struct Meter {
    is_outermost: bool,
    earlier: u32,
}

impl Meter {
    /// `earlier` is the work that hooks have already done for the same action or question.
    #[inline]
    pub fn start(earlier: u32) -> Self {
        ACCOUNT.with(|account| {
            let is_outermost = account.stack.get() == 0;
            if is_outermost {
                account.spent.set(0);
                account.allowed.set(MAX_ACTION_WORK.saturating_sub(earlier).min(MAX_HOOK_WORK));
                account.stack.set(stack_address());
            }
            account.spent.set(account.spent.get().saturating_add(CALL));
            Self { is_outermost, earlier }
        })
    }

    /// The work done for the action so far.
    #[inline]
    pub fn stop(self) -> u32 {
        let spent = if self.is_outermost { ACCOUNT.with(|it| it.spent.get()) } else { 0 };
        self.earlier.saturating_add(spent)
    }
}

impl Drop for Meter {
    #[inline]
    fn drop(&mut self) {
        if !self.is_outermost {
            return;
        }
        ACCOUNT.with(|account| {
            account.stack.set(0);
            if account.has_captives.replace(false) {
                for captive in &mut CAPTIVES.take() {
                    captive.write_lock::<Dynamic>().map(|mut value| value.take());
                }
            }
        });
    }
}

/// Charges for work that is done outside the interpreter. The script's next step checks the total.
#[inline]
pub(crate) fn spend(units: usize) {
    let units = u32::try_from(units).unwrap_or(u32::MAX);
    ACCOUNT.with(|account| account.spent.set(account.spent.get().saturating_add(units)));
}

/// The work that the outermost running hook has done.
pub(crate) fn spent() -> u32 {
    ACCOUNT.with(|account| account.spent.get())
}

/// Whether so many more steps would be allowed.
#[inline]
pub(crate) fn has_room_for(steps: u32) -> bool {
    ACCOUNT.with(|account| {
        account.spent.get().saturating_add(steps) <= account.allowed.get() && !account.is_deep()
    })
}

/// Has a captured variable emptied when the hook ends.
pub(super) fn hold(captive: &Dynamic) {
    ACCOUNT.with(|account| account.has_captives.set(true));
    CAPTIVES.with_borrow_mut(|captives| captives.push(captive.clone()));
}

/// Counts a step, and says why the script must stop if it must.
#[inline]
pub(super) fn step() -> Option<Dynamic> {
    ACCOUNT.with(|account| {
        let spent = account.spent.get().saturating_add(1);
        account.spent.set(spent);
        let is_deep = account.is_deep();
        (spent > account.allowed.get() || is_deep).then(|| complaint(account, is_deep).into())
    })
}

#[cold]
fn complaint(account: &Account, is_deep: bool) -> String {
    if is_deep {
        "calls and brackets nest too deeply here; does a function call itself?".to_owned()
    } else if account.allowed.get() == MAX_HOOK_WORK {
        format!("this took over {MAX_HOOK_WORK} steps of work; is there an endless loop?")
    } else {
        format!(
            "the hooks took over {MAX_ACTION_WORK} steps of work for one action; this one may run \
             for every point that is tried, so work on whole sets of points, or in `permit`"
        )
    }
}
