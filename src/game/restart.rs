//! Starting a level again, and taking that back.

use super::run::Run;
use super::{Driver, Game};
use crate::replay::{Log, Recording};

/// A go at the level in hand that a restart cut short.
pub struct Attempt {
    recording: Recording,
    /// Its entry in the list of recent games.
    key: Option<String>,
}

impl Game {
    pub(super) fn restart(&mut self) {
        let Some(recording) = self.play().map(|play| play.level.timeline.recording_so_far()) else { return };
        let timeline = match self.load_level(Recording { log: Log::default(), ..recording.clone() }) {
            Ok(timeline) => timeline,
            Err(error) => return self.fail(error),
        };
        let (earlier, mut attempts) = (self.run.recordings().to_vec(), self.take_attempts());
        let key = self.begin_game();
        if recording.log.ticks() > 0 {
            attempts.push(Attempt { recording, key });
        }
        self.run = Run::new(earlier);
        self.enter(timeline, Driver::Players);
        self.note_loaded(None);
        self.set_attempts(attempts);
    }

    pub(super) fn can_undo_restart(&self) -> bool {
        self.play().is_some_and(|play| !play.attempts.is_empty())
    }

    /// Goes back to the moment of the last restart, paused.
    pub(super) fn undo_restart(&mut self) {
        let mut attempts = self.take_attempts();
        let Some(Attempt { recording, key }) = attempts.pop() else { return };
        let run = self.replay_of(self.run.recordings().iter().cloned().chain([recording]).collect());
        if let Err(error) = self.load_from(&run, key) {
            return self.fail(error);
        }
        self.set_attempts(attempts);
        self.pause();
    }

    fn take_attempts(&mut self) -> Vec<Attempt> {
        self.play_mut().map(|play| std::mem::take(&mut play.attempts)).unwrap_or_default()
    }

    fn set_attempts(&mut self, attempts: Vec<Attempt>) {
        if let Some(play) = self.play_mut() {
            play.attempts = attempts;
        }
    }
}
