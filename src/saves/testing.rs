//! A store in memory.

use std::collections::BTreeMap;

use super::{Progress, Store, Stored};

#[derive(Debug, Clone, Default)]
pub struct MemoryStore(pub BTreeMap<String, (Progress, f64)>);

impl Store for MemoryStore {
    fn keys(&self, prefix: &str) -> Vec<String> {
        self.0.keys().filter(|key| key.starts_with(prefix)).cloned().collect()
    }

    fn get(&self, key: &str) -> Option<Stored> {
        let (progress, time) = self.0.get(key)?;
        Some(Stored { text: progress.game.text.clone(), time: *time, origin: progress.origin.clone() })
    }

    fn put(&mut self, progress: &Progress, time: f64) {
        self.0.insert(progress.key.clone(), (progress.clone(), time));
    }

    fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }
}
