//! How large a file may be. The game writes none that it would not read.

use super::{Log, Recording, Replay, TICKS_PER_SECOND};
use crate::world::Mode;

/// The largest file that is read.
pub const MAX_BYTES: usize = 16 << 20;
/// The most levels in one replay.
pub const MAX_LEVELS: usize = 1000;
/// The longest replay that is read: a week.
pub const MAX_TICKS: u32 = 7 * MAX_UNCHECKED_TICKS;
/// A file runs past a day only with the checks that the game writes, so that a few bytes cannot ask for minutes of work.
pub const MAX_UNCHECKED_TICKS: u32 = 24 * 60 * 60 * TICKS_PER_SECOND;
/// The log gets a check every ten seconds.
pub const CHECK_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// Bounds on the text of a level's entry state, of a note with the line that it splits, and of one player's keys.
const ENTRY_BYTES: usize = 1024;
const NOTE_BYTES: usize = 64;
const KEYS_BYTES: usize = " ULSF!X-32768".len();

impl Log {
    /// No less than the length of its text. A count has at most one more digit for each ten ticks.
    fn most_bytes(&self, mode: Mode) -> usize {
        let lines = self.runs.len() * ("1\n".len() + mode.players() * KEYS_BYTES);
        ENTRY_BYTES + lines + self.ticks() as usize / 10 + self.notes.len() * NOTE_BYTES
    }
}

impl Recording {
    /// Whether a save of one more tick might be past the limits.
    pub fn is_full(&self) -> bool {
        self.log.ticks() >= MAX_TICKS || self.log.most_bytes(self.setup.mode) + ENTRY_BYTES >= MAX_BYTES
    }
}

impl Replay {
    /// How many of a run's first levels must be left out for the rest to be within the limits.
    pub(crate) fn levels_too_many(recordings: &[Recording]) -> usize {
        let (mut ticks, mut bytes) = (0, 0);
        let fitting = recordings.iter().rev().take(MAX_LEVELS).take_while(|recording| {
            ticks += recording.log.ticks();
            bytes += recording.log.most_bytes(recording.setup.mode);
            ticks <= MAX_TICKS && bytes <= MAX_BYTES
        });
        recordings.len().saturating_sub(fitting.count().max(1))
    }
}
