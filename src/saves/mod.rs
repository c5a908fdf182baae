//! The list of recent games, and the rule that keeps it: a stored game is replaced only by its own continuation.
//!
//! The game hands its host a [`Progress`] now and then, and the host gives that a transaction of its [`Store`].
//! Every save gets a key of its own, so that nothing is ever written over. docs/saves.md has the records.

mod recent;
mod rule;

pub use recent::{Place, newest, tidy};

use std::sync::Arc;

/// A host's records, for the length of one transaction: no other host comes between its reads and its writes.
pub trait Store {
    /// The keys that start with a prefix.
    fn keys(&self, prefix: &str) -> Vec<String>;
    /// `None` if the record is absent, damaged or of a later version. Such a record is never removed.
    fn get(&self, key: &str) -> Option<Stored>;
    /// Stores a game under [`Progress::key`]. The time is in milliseconds since 1970.
    fn put(&mut self, progress: &Progress, time: f64);
    /// Removes a record.
    fn remove(&mut self, key: &str);
}

/// What the rule needs to know of a record.
#[derive(Debug, Clone, PartialEq)]
pub struct Stored {
    /// The save.
    pub text: String,
    /// When it was made, in milliseconds since 1970.
    pub time: f64,
    /// The key of the recent game that this one was carried on from.
    pub origin: Option<String>,
}

/// A game at one moment, with all that a list of saves shows of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SavedGame {
    /// The level in hand, as a save.
    pub text: String,
    /// The levels of the run that led to it, as a replay.
    pub earlier: Option<Arc<str>>,
    /// The picture at half its width and height, as RGBA.
    pub thumbnail: Vec<u8>,
    /// How many of the run's first ticks came from a replay or a file. A level that has any sets no best.
    pub borrowed_ticks: u32,
}

/// A game that is to go into the list of recent games.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Progress {
    /// `DATA/automatic/GAME/NUMBER`, where the number goes up with each of a game's saves.
    pub key: String,
    /// The key of the recent game that this one was carried on from.
    pub origin: Option<String>,
    /// What is stored.
    pub game: SavedGame,
}

impl Progress {
    /// What the keys start with that [`Self::keep`] reads, for a host that must fetch them beforehand.
    pub fn prefixes(&self) -> impl Iterator<Item = &str> {
        std::iter::once(game_of(&self.key)).chain(self.origin.as_deref().map(game_of))
    }

    /// Adds the game to the list, and takes out those entries that it continues.
    pub fn keep(&self, store: &mut impl Store, time: f64) {
        store.put(self, time);
        rule::remove_continued(store, &self.key, &self.game.text, self.origin.as_deref());
    }
}

/// What the keys of one game data's recent games start with.
pub fn recent_prefix(digest: u32) -> String {
    format!("{digest:08x}/automatic")
}

/// Where a save of any game data ends, and the name of that data.
pub fn describe_foreign(save: &crate::Replay) -> [String; 2] {
    let place = save.recordings.last().map(|recording| recording.describe(None));
    [place.unwrap_or_default(), save.data.as_ref().map(|data| data.name.clone()).unwrap_or_default()]
}

/// What a key shares with those of the same game's other saves. A key with no `GAME` part stands alone.
fn game_of(key: &str) -> &str {
    key.match_indices('/').nth(2).map_or(key, |(slash, _)| &key[..=slash])
}

#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) mod testing;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
