//! Starting a level again, and taking that back.

use super::Game;
use super::level_screen::Attempt;
use crate::replay::{Log, Recording};

impl Game {
    pub(super) fn restart(&mut self) {
        if let Some(course) = self.course() {
            return self.start_strict_run(course);
        }
        let Some(recording) = self.level_so_far() else {
            return;
        };
        let mut start = Recording { log: Log::default(), ..recording.clone() };
        start.setup.difficulty = self.difficulty();
        let timeline = match self.flow.load_level(&self.assets.data, start) {
            Ok(timeline) => timeline,
            Err(error) => return self.fail(error),
        };
        let (earlier, mut attempts) =
            (self.flow.run().recordings().to_vec(), self.replace_attempts(Vec::new()));
        let (rival, borrowed_ticks) = (self.flow.rival.clone(), self.flow.borrowed_ticks);
        let key = self.begin_game();
        if recording.log.ticks() > 0 {
            attempts.push(Attempt { recording, key, borrowed_ticks });
        }
        self.flow.start_run(earlier);
        self.flow.borrowed_ticks = borrowed_ticks.min(self.flow.run().ticks());
        self.play_level(timeline);
        self.keep_nothing_until_played();
        self.set_rival(rival);
        self.replace_attempts(attempts);
    }

    /// Goes back to the moment of the last restart, paused.
    pub(super) fn undo_restart(&mut self) {
        let mut attempts = self.replace_attempts(Vec::new());
        let Some(Attempt { recording, key, borrowed_ticks }) = attempts.pop() else { return };
        let run = self.replay_of(self.flow.run().recordings().iter().cloned().chain([recording]).collect());
        let rival = self.flow.rival.clone();
        if let Err(error) = self.load_from(&run, key, borrowed_ticks) {
            return self.fail(error);
        }
        self.set_rival(rival);
        self.replace_attempts(attempts);
        self.pause();
    }

    fn replace_attempts(&mut self, attempts: Vec<Attempt>) -> Vec<Attempt> {
        self.flow.level_mut().map(|screen| screen.replace_attempts(attempts)).unwrap_or_default()
    }
}
