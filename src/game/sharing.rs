//! A run on its way into a link, and out of one.

use serde::Serialize;

use super::host::{Sharing, Watching};
use super::{Error, Game};
use crate::data::{DataError, Files};
use crate::replay::{Replay, TICKS_PER_SECOND, map_files};

/// How long before its end the moment of a run lies, if it is not being watched somewhere else.
const LEAD_IN_TICKS: u32 = 10 * TICKS_PER_SECOND;

/// What goes into a link.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct SharedRun {
    /// The run, as a replay.
    pub text: String,
    /// The tick that the link may start at: where the replay stands, or else shortly before the run's end.
    pub moment: u32,
}

impl Game {
    /// Whether [`Self::replay`] has anything to give.
    pub(super) fn has_run(&self) -> bool {
        self.flow.level().is_some() || !self.flow.run().recordings().is_empty()
    }
}

impl Sharing for Game {
    fn shared_run(&self, only_this_level: bool) -> Option<SharedRun> {
        let mut run = self.replay()?;
        let mut tick = self.playback().map(|playback| playback.tick);
        if only_this_level {
            let level =
                self.flow.watched().map_or(run.recordings.len() - 1, |watched| watched.earlier().len());
            run.recordings = vec![run.recordings.swap_remove(level)];
            tick = tick.and(self.flow.level()).map(|screen| screen.timeline().tick());
        }
        let length = run.ticks();
        let moment = tick.filter(|&tick| tick < length).unwrap_or(length.saturating_sub(LEAD_IN_TICKS));
        Some(SharedRun { text: run.to_string(), moment })
    }

    fn watch_link(&mut self, run: Replay) -> Result<(), Error> {
        self.check_data(&run)?;
        if let Some(file) = map_files(&run).find(|file| !self.assets.data.has(file)) {
            return Err(DataError::Missing { file }.into());
        }
        self.watch(run)?;
        if let Some(watched) = self.flow.watched_mut() {
            watched.is_from_link = true;
        }
        Ok(())
    }
}
