//! The remembered results of a function that may call itself.

use std::cell::RefCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq + Clone, V: Clone + Default> Memo<K, V> {
    /// While `compute` runs, the key's value is the default one, which ends any cycle.
    pub fn get(&self, key: &K, compute: impl FnOnce() -> V) -> V {
        if let Some(value) = self.0.borrow().get(key) {
            return value.clone();
        }
        self.set(key.clone(), V::default());
        let value = compute();
        self.set(key.clone(), value.clone());
        value
    }

    pub fn set(&self, key: K, value: V) {
        self.0.borrow_mut().insert(key, value);
    }

    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }
}
