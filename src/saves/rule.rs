//! Decides whether one save is the continuation of another.

use super::{Store, game_of};
use crate::replay::{Recording, Replay, TICKS_PER_SECOND};

/// Rewinding is part of playing. What a longer rewind takes back stays in the list until the level is finished.
const LONGEST_REWIND: u32 = 60 * TICKS_PER_SECOND;

/// The level that a save ends in, if it can be read.
pub fn last_level(text: &str) -> Option<Recording> {
    Replay::parse(text).ok()?.recordings.pop()
}

/// The saves that the one under `key` may have left behind: its own game's, and those that the game began from.
fn forebears(store: &impl Store, key: &str, origin: Option<&str>) -> Vec<(String, Recording)> {
    let mut forebears = Vec::new();
    for last in std::iter::once(key).chain(origin) {
        for other in store.keys(game_of(last)) {
            let is_earlier = game_of(&other) == game_of(last) && other.as_str() <= last && other != key;
            let stored = if is_earlier { store.get(&other) } else { None };
            forebears.extend(stored.and_then(|stored| last_level(&stored.text)).map(|level| (other, level)));
        }
    }
    forebears
}

/// Removes the saves that the one under `key` continues.
pub fn remove_continued(store: &mut impl Store, key: &str, text: &str, origin: Option<&str>) {
    let mut forebears = forebears(store, key, origin);
    if forebears.is_empty() {
        return;
    }
    // A save that cannot be read back replaces nothing.
    let Some(later) = last_level(text) else { return };
    for place in (0..forebears.len()).rev() {
        let (key, earlier) = &forebears[place];
        // Of several goes at the same stretch, the one that got furthest is enough.
        let is_outdone =
            forebears.iter().any(|(other, level)| other != key && covers(level, earlier, LONGEST_REWIND));
        if !is_same_level(&later, earlier) || covers(&later, earlier, LONGEST_REWIND) || is_outdone {
            store.remove(key);
            forebears.remove(place);
        }
    }
}

fn is_same_level(a: &Recording, b: &Recording) -> bool {
    (&a.setup, a.context) == (&b.setup, b.context)
}

/// Whether a save is as far as another and got there by the same moves, but for a rewind of so many ticks.
fn covers(save: &Recording, other: &Recording, rewind: u32) -> bool {
    let length = other.log.ticks();
    let is_as_far = is_same_level(save, other) && save.log.ticks() >= length;
    is_as_far && save.log.ticks_shared_with(&other.log) + rewind >= length
}
