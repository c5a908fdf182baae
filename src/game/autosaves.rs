//! The game's side of the list of recent games: it names each automatic save, and holds it until the host takes it.

use std::collections::VecDeque;

use crate::replay::DataId;
use crate::saves::{Progress, SavedGame, recent_prefix};

#[derive(Default)]
pub struct Autosaves {
    /// What tells this host's games from another's. Without it nothing is saved.
    host: Option<String>,
    games: u32,
    saves: u32,
    /// The key of the recent game that the current one was carried on from.
    origin: Option<String>,
    /// The save as it was last added, which is not worth an entry of its own.
    known: Option<String>,
    /// The key of the entry that holds the current game.
    latest: Option<String>,
    /// The picture of the current game's last save.
    thumbnail: Option<Vec<u8>>,
    waiting: VecDeque<Progress>,
}

impl Autosaves {
    pub fn start(&mut self, host: &str) {
        self.host = Some(host.to_owned());
    }

    pub fn is_started(&self) -> bool {
        self.host.is_some()
    }

    /// Whether the host has this save already.
    pub fn knows(&self, text: &str) -> bool {
        self.known.as_deref() == Some(text)
    }

    pub fn add(&mut self, game: SavedGame, data: &DataId) {
        let Some(host) = &self.host else { return };
        self.saves += 1;
        let key = format!("{}/{host}-{}/{:08x}", recent_prefix(data.digest), self.games, self.saves);
        (self.known, self.latest) = (Some(game.text.clone()), Some(key.clone()));
        self.thumbnail = Some(game.thumbnail.clone());
        self.waiting.push_back(Progress { key, origin: self.origin.clone(), game });
    }

    /// The oldest save that the host has not taken.
    pub fn take(&mut self) -> Option<Progress> {
        self.waiting.pop_front()
    }

    /// Gives later saves an entry of their own. Returns the key of the entry that holds the game that is left.
    pub fn begin_game(&mut self) -> Option<String> {
        self.games += 1;
        (self.origin, self.known, self.thumbnail) = (None, None, None);
        self.latest.take()
    }

    /// Notes the key of the recent game that the current one is carried on from.
    pub fn continue_from(&mut self, key: Option<String>) {
        self.origin = key;
    }

    /// Takes a save for known, so that the game gets no entry until it is played on.
    pub fn skip(&mut self, text: Option<String>) {
        self.known = text;
    }

    pub fn last_thumbnail(&self) -> Option<Vec<u8>> {
        self.thumbnail.clone()
    }
}
