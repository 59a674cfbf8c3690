//! The few things that were used last.

use std::sync::Mutex;

use crate::app::lock;

const MOST_KEPT: usize = 8;

/// Values by their keys. The one that was used last is last.
pub(crate) struct Recent<K, V>(Mutex<Vec<(K, V)>>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V: Clone> Recent<K, V> {
    pub fn get(&self, key: &K) -> Option<V> {
        let mut all = lock(&self.0);
        let place = all.iter().position(|(known, _)| known == key)?;
        all[place..].rotate_left(1);
        all.last().map(|(_, value)| value.clone())
    }

    /// Keeps `value` unless there is one for `key` already, and gives the one that is kept.
    pub fn keep(&self, key: K, value: V) -> V {
        let mut all = lock(&self.0);
        if let Some((_, known)) = all.iter().find(|(known, _)| *known == key) {
            return known.clone();
        }
        if all.len() == MOST_KEPT {
            all.remove(0);
        }
        all.push((key, value.clone()));
        value
    }
}
