//! Decides whether one save is the continuation of another.

use super::{Store, game_of};
use crate::replay::{Recording, Replay, TICKS_PER_SECOND};

/// Rewinding is part of playing. What a longer rewind takes back stays in the list until the level is finished.
const LONGEST_REWIND: u32 = 60 * TICKS_PER_SECOND;

/// The level that a save ends in, if it can be read.
pub fn last_level(text: &str) -> Option<Recording> {
    Replay::parse(text).ok()?.recordings.pop()
}

/// Removes what the save under `key` continues, of its own game's earlier saves and the one that the game began from.
pub fn remove_continued(store: &mut impl Store, key: &str, text: &str, origin: Option<&str>) {
    let mut forebears = store.keys(game_of(key));
    forebears.retain(|other| game_of(other) == game_of(key) && other.as_str() < key);
    forebears.extend(origin.map(str::to_owned));
    let forebears: Vec<_> =
        forebears.into_iter().filter_map(|key| Some((last_level(&store.get(&key)?.text)?, key))).collect();
    if forebears.is_empty() {
        return;
    }
    // A save that cannot be read back replaces nothing.
    let Some(later) = last_level(text) else { return };
    for (earlier, key) in forebears {
        if continues(&later, &earlier) {
            store.remove(&key);
        }
    }
}

/// Whether a later save of one game has left an earlier one behind.
fn continues(later: &Recording, earlier: &Recording) -> bool {
    let is_past_that_level = (&later.setup, later.context) != (&earlier.setup, earlier.context);
    let length = earlier.log.ticks();
    let is_as_far = later.log.ticks() >= length;
    is_past_that_level || (is_as_far && later.log.ticks_shared_with(&earlier.log) + LONGEST_REWIND >= length)
}
