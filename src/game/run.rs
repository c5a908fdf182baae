//! The levels of a game that are over.

use std::sync::{Arc, OnceLock};

use crate::replay::{DataId, Recording, Replay};

#[derive(Default)]
pub struct Run {
    recordings: Vec<Recording>,
    /// Written once a level, and not for every automatic save.
    text: OnceLock<Arc<str>>,
}

impl Run {
    pub fn new(recordings: Vec<Recording>) -> Self {
        Self { recordings, text: OnceLock::new() }
    }

    pub fn recordings(&self) -> &[Recording] {
        &self.recordings
    }

    pub fn ticks(&self) -> u32 {
        self.recordings.iter().map(|recording| recording.log.ticks()).sum()
    }

    pub fn push(&mut self, recording: Recording) {
        self.recordings.push(recording);
        self.recordings.drain(..Replay::levels_too_many(&self.recordings));
        self.text.take();
    }

    /// The levels as a replay, if there are any.
    pub fn text(&self, data: &DataId) -> Option<Arc<str>> {
        let write = || Replay::new(Some(data.clone()), self.recordings.clone()).to_string().into();
        (!self.recordings.is_empty()).then(|| Arc::clone(self.text.get_or_init(write)))
    }
}
