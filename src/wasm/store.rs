//! The files of the index that have been fetched.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::index::Files;

/// Contents by name.
#[derive(Default)]
pub struct Store(Mutex<FxHashMap<String, Vec<u8>>>);

impl Store {
    pub fn files(&self) -> MutexGuard<'_, FxHashMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Store {
    fn read(&self, name: &str) -> std::io::Result<Option<Vec<u8>>> {
        Ok(self.files().get(name).cloned())
    }
}
