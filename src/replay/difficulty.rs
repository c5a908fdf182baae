//! The difficulty that a recording was played at, which may change as it goes.

use std::time::Duration;

use super::{Log, Note, Recording, Replay, TICKS_PER_SECOND};
use crate::world::Difficulty;

impl Log {
    /// Has the ticks that follow the log's last use another difficulty than that tick did.
    ///
    /// It replaces any change that no tick has followed, as after a rewind to just there.
    pub fn adjust(&mut self, from: Difficulty, to: Difficulty) {
        let first = self.notes.partition_point(|&(after, _)| after < self.ticks());
        self.notes.extract_if(first.., |(_, note)| matches!(note, Note::Adjust(_))).for_each(drop);
        for part in to.changes_from(from) {
            self.note(Note::Adjust(part));
        }
    }
}

impl Recording {
    /// Each difficulty in turn, with the number of ticks for which it held.
    fn stretches(&self) -> Vec<(Difficulty, u32)> {
        let (mode, mut stretches) = (self.setup.mode, Vec::new());
        let (mut difficulty, mut since) = (self.setup.difficulty.in_mode(mode), 0);
        for &(after, note) in &self.log.notes {
            if let Note::Adjust(part) = note {
                stretches.push((difficulty, after - since));
                (difficulty, since) = (difficulty.with(part).in_mode(mode), after);
            }
        }
        stretches.push((difficulty, self.log.ticks() - since));
        stretches
    }

    /// The difficulty that playing on would have.
    pub fn last_difficulty(&self) -> Difficulty {
        self.stretches().pop().unwrap_or_default().0
    }

    /// The lowest skill, the slowest speed and every assist that held for at least a tick.
    pub fn easiest(&self) -> Difficulty {
        let played = self.stretches().into_iter().filter(|&(_, ticks)| ticks > 0);
        let easiest = played.map(|(difficulty, _)| difficulty).reduce(Difficulty::easiest_of);
        easiest.unwrap_or_else(|| self.last_difficulty())
    }
}

impl Replay {
    /// The lowest skill, the slowest speed and every assist that was used at any time in it.
    pub fn easiest(&self) -> Difficulty {
        self.recordings.iter().map(Recording::easiest).reduce(Difficulty::easiest_of).unwrap_or_default()
    }

    /// How long it takes to watch, which is longer than its ticks if the game was slowed down.
    pub fn duration(&self) -> Duration {
        self.duration_until(self.ticks())
    }

    /// How long it takes to watch up to a tick, counted through all its levels.
    pub fn duration_until(&self, tick: u32) -> Duration {
        let (mut left, mut duration) = (tick, Duration::ZERO);
        for (difficulty, ticks) in self.recordings.iter().flat_map(Recording::stretches) {
            let watched = ticks.min(left);
            left -= watched;
            duration += difficulty.speed.real_time(Duration::from_secs(watched.into()) / TICKS_PER_SECOND);
        }
        duration
    }
}
