//! Locks, and work that blocks.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Fault, Result};

/// No lock here guards anything that a panic could leave half-changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs what may be slow on a thread of its own, where it holds up no other request.
pub async fn spawn_blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.unwrap_or_else(|_| Err(Fault::internal("the server failed to carry that out")))
}
