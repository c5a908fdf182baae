//! The list as a whole: which game to carry on, and how long each is kept.

use super::rule::{last_level, remove_continued};
use super::{Store, recent_prefix};
use crate::replay::{Context, Recording};
use crate::world::Mode;

/// Every game is kept for so long after it was last played, so that no number of clicks can push one out.
const KEPT_DAYS: f64 = 90.0;
/// So many of the newest are kept for good.
const KEPT_GAMES: usize = 20;
const MILLISECONDS_IN_A_DAY: f64 = 24.0 * 60.0 * 60.0 * 1000.0;

/// Where a stored game stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    /// The map.
    pub map: String,
    /// Who plays it.
    pub mode: Mode,
    /// Its place in the script, unless it was started by name.
    pub level: Option<usize>,
    /// How long the level has lasted.
    pub ticks: u32,
}

impl Place {
    pub(crate) fn of(recording: &Recording) -> Self {
        let level = if let Context::Campaign(level) = recording.context { Some(level) } else { None };
        Self {
            map: recording.setup.map.clone(),
            mode: recording.setup.mode,
            level,
            ticks: recording.log.ticks(),
        }
    }

    /// Whether Carry on should open this game and not an older one. A visit to one level does not hide a campaign.
    pub(crate) fn is_carried_on_before(&self, older: Option<&Self>) -> bool {
        self.mode != Mode::Combat && (self.level.is_some() || older.is_none_or(|older| older.level.is_none()))
    }
}

struct Entry {
    key: String,
    time: f64,
    place: Place,
    map_file: String,
}

/// The games that can be read, oldest first.
fn entries(store: &impl Store, digest: u32) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for key in store.keys(&recent_prefix(digest)) {
        let Some(stored) = store.get(&key) else { continue };
        let Some(recording) = last_level(&stored.text) else { continue };
        let at = entries.partition_point(|entry| entry.time <= stored.time);
        entries.insert(
            at,
            Entry {
                key,
                time: stored.time,
                place: Place::of(&recording),
                map_file: recording.setup.map_file(),
            },
        );
    }
    entries
}

/// The key and place of the game that Carry on opens. It passes over those whose map the data no longer has.
pub fn newest(store: &impl Store, digest: u32, has_file: impl Fn(&str) -> bool) -> Option<(String, Place)> {
    let mut newest: Option<(String, Place)> = None;
    for Entry { key, place, map_file, .. } in entries(store, digest) {
        if has_file(&map_file) && place.is_carried_on_before(newest.as_ref().map(|(_, place)| place)) {
            newest = Some((key, place));
        }
    }
    newest
}

/// Removes the games that have run out, and the saves that a closing tab had no time to replace.
pub fn tidy(store: &mut impl Store, digest: u32, now: f64) {
    for key in store.keys(&recent_prefix(digest)) {
        if let Some(stored) = store.get(&key) {
            remove_continued(store, &key, &stored.text, stored.origin.as_deref());
        }
    }
    let entries = entries(store, digest);
    let furthest = [Mode::Single, Mode::Coop].map(|mode| {
        let campaigns =
            entries.iter().filter(|entry| entry.place.mode == mode && entry.place.level.is_some());
        campaigns.max_by_key(|entry| (entry.place.level, entry.place.ticks)).map(|entry| &entry.key)
    });
    for entry in entries.iter().rev().skip(KEPT_GAMES) {
        if now - entry.time > KEPT_DAYS * MILLISECONDS_IN_A_DAY && !furthest.contains(&Some(&entry.key)) {
            store.remove(&entry.key);
        }
    }
}
