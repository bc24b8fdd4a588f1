//! Things that anybody may ask for and that are slow to make.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use crate::error::Result;
use crate::threads::{locked, spawn_blocking};

/// What was made, and from which version of its input.
type Slot<I, V> = Arc<tokio::sync::Mutex<Option<(I, Result<V>)>>>;

/// Makes each thing once. Those who ask for it meanwhile wait, and hold up nobody who wants another.
pub struct Memo<K, I, V>(Mutex<HashMap<K, Slot<I, V>>>);

impl<K, I, V> Default for Memo<K, I, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, I: PartialEq + Send + 'static, V: Clone + Send + 'static> Memo<K, I, V> {
    /// The thing under a key. It is made again if its input has changed.
    pub async fn get(
        &self,
        key: K,
        input: I,
        make: impl FnOnce(&I) -> Result<V> + Send + 'static,
    ) -> Result<V> {
        let slot = locked(&self.0).entry(key).or_default().clone();
        let mut slot = slot.lock_owned().await;
        if let Some((_, made)) = slot.as_ref().filter(|(known, _)| *known == input) {
            return made.clone();
        }
        // The slot goes with the work, which is finished even if whoever asked has gone.
        spawn_blocking(move || {
            let made = make(&input);
            *slot = Some((input, made.clone()));
            made
        })
        .await
    }

    pub fn retain(&self, is_wanted: impl Fn(&K) -> bool) {
        locked(&self.0).retain(|key, _| is_wanted(key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_thing_that_is_slow_to_make_holds_up_no_other_and_is_made_once() {
        let (memo, (release, held)) = (Memo::default(), std::sync::mpsc::channel());
        let slow = memo.get("slow", 1, move |_| Ok(held.recv().unwrap()));
        let again = memo.get("slow", 1, |_| Ok("made twice"));
        let quick = async { release.send(memo.get("quick", 1, |_| Ok("quick")).await.unwrap()) };
        let (slow, again, _) = tokio::join!(biased; slow, again, quick);
        assert_eq!([slow.unwrap(), again.unwrap()], ["quick"; 2]);
        assert_eq!(memo.get("slow", 2, |_| Ok("edited")).await.unwrap(), "edited");
    }
}
