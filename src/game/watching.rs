//! Watching a replay, from level to level.

use std::time::Duration;

use super::host::{Playback, Watching};
use super::level_screen::{Driver, WatchedReplay};
use super::page::Page;
use super::{Error, Event, Game};
use crate::replay::{Replay, ReplayError, TICKS_PER_SECOND};
use crate::ui::controls::Key;

/// How far the arrow keys skip.
const SKIP_TICKS: u32 = 5 * TICKS_PER_SECOND;

impl Game {
    /// Plays a replay from its start.
    pub fn watch(&mut self, replay: Replay) -> Result<(), Error> {
        self.flow.check_unlinked()?;
        self.check_data(&replay)?;
        self.watch_level(WatchedReplay::new(replay))
    }

    fn watch_level(&mut self, watched: WatchedReplay) -> Result<(), Error> {
        let recording = watched.recording().ok_or(ReplayError::NotAReplay)?;
        let timeline = self.flow.load_level(&self.assets.data, recording.clone())?;
        self.begin_game();
        self.show_level(timeline, Driver::Replay(watched));
        Ok(())
    }

    pub(super) fn advance_replay(&mut self, elapsed: Duration) {
        let Some(screen) = self.flow.level_mut() else { return };
        let news = screen.advance_replay(elapsed, &mut self.sound, *self.clock);
        if let Some(tick) = news.diverged {
            self.outbox
                .report(format!("this replay no longer plays as it was recorded: it differs by tick {tick}"));
        }
        if !news.is_level_over {
            return;
        }
        self.outbox.emit(Event::LevelEnd { level: screen.timeline().recording().setup.map.clone() });
        let Some(next) = screen.watched().and_then(WatchedReplay::at_next_level) else {
            return self.open(Page::ReplayOver);
        };
        if let Err(error) = self.watch_level(next) {
            self.fail(error);
        }
    }

    /// Stops watching, and plays on from this tick.
    pub(super) fn take_over(&mut self) {
        let (Some(watched), Some(mut save)) = (self.flow.watched(), self.save()) else { return };
        save.recordings.splice(..0, watched.earlier().iter().cloned());
        match self.enter_save(&save) {
            Ok(_) => self.autosave(),
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn control_replay(&mut self, key: Key) {
        let Some(Playback { tick, .. }) = self.playback() else { return };
        let Some(watched) = self.flow.watched_mut() else { return };
        match key {
            Key::Confirm => watched.hold(!watched.is_held()),
            Key::Up | Key::Down => watched.step_speed(key == Key::Up),
            Key::Left => self.seek_replay(tick.saturating_sub(SKIP_TICKS)),
            Key::Right => self.seek_replay(tick.saturating_add(SKIP_TICKS)),
            Key::Cancel => {}
        }
    }
}

impl Watching for Game {
    fn playback(&self) -> Option<Playback> {
        self.flow.level()?.playback()
    }

    fn seek_replay(&mut self, tick: u32) {
        let Some(watched) = self.flow.watched() else { return };
        let (other_level, tick) = watched.find_tick(tick);
        if let Some(watched) = other_level
            && let Err(error) = self.watch_level(watched)
        {
            return self.fail(error);
        }
        if let Some(screen) = self.flow.level_mut() {
            screen.seek(tick);
        }
        self.menus.close_all();
        self.sound.silence();
    }

    fn set_replay_speed(&mut self, speed: f32) {
        if let Some(watched) = self.flow.watched_mut() {
            watched.set_speed(speed);
        }
    }

    fn hold_replay(&mut self, held: bool) {
        if let Some(watched) = self.flow.watched_mut() {
            watched.hold(held);
        }
    }
}
