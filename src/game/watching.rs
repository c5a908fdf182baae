//! Watching a replay, from level to level.

use std::time::Duration;

use super::host::{Hosting, Playback, Watching};
use super::level_screen::{Driver, WatchedReplay};
use super::page::Page;
use super::{Error, Event, Game};
use crate::replay::{Context, Replay, ReplayError, TICKS_PER_SECOND};
use crate::runs::Score;
use crate::ui::controls::{Action, Control, Key};
use crate::world::Input;

/// How far the arrow keys skip.
const SKIP_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// One part of a far seek. A tick takes a few microseconds.
const SEEK_PART_TICKS: u32 = 10_000;
/// A timeline's snapshots reach at least this far back. Beyond them it plays the level again from its start.
const QUICKLY_UNDONE_TICKS: u32 = 40 * TICKS_PER_SECOND;

const STEP_BACK_KEY: &str = "Comma";
const STEP_ON_KEY: &str = "Period";
const FOLLOW_KEY: &str = "KeyF";
/// The keys that only a replay has a use for. One that the player has bound keeps that meaning.
pub(super) const REPLAY_KEYS: [&str; 3] = [STEP_BACK_KEY, STEP_ON_KEY, FOLLOW_KEY];

impl Game {
    /// Plays a replay from its start.
    pub fn watch(&mut self, replay: Replay) -> Result<(), Error> {
        self.flow.check_unlinked()?;
        self.check_data(&replay)?;
        // "Watch this run" must not make a link's run the player's own.
        let is_same_link =
            self.flow.watched().is_some_and(|old| old.is_from_link && **old.replay() == replay);
        let mut watched = WatchedReplay::new(replay);
        (watched.number, watched.is_from_link) = (self.screen_number(), is_same_link);
        self.watch_level(watched)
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
        let news = screen.advance_replay(elapsed, &mut self.sound, Some(&mut self.play_events), *self.clock);
        if let Some(tick) = news.diverged {
            self.outbox
                .report(format!("this replay no longer plays as it was recorded: it differs by tick {tick}"));
        }
        if !news.is_level_over {
            return;
        }
        self.outbox
            .emit(Event::level_end(&screen.timeline().recording().setup.map, Score::of(screen.world())));
        let Some(next) = screen.watched().and_then(WatchedReplay::at_next_level) else {
            return self.open(Page::ReplayOver);
        };
        if let Err(error) = self.watch_level(next) {
            self.fail(error);
        }
    }

    /// A key or a button that has no meaning in a menu. On a pad these are the shoulders and X.
    pub(super) fn inspect_replay(&mut self, control: &Control, action: Option<Action>) {
        let code = if let (Control::Key(code), None) = (control, action) { code.as_str() } else { "" };
        let button = action.filter(|_| matches!(control, Control::Pad(..)));
        match (code, button) {
            (STEP_BACK_KEY, _) | (_, Some(Action::StepLeft)) => self.step_replay(false),
            (STEP_ON_KEY, _) | (_, Some(Action::StepRight)) => self.step_replay(true),
            (FOLLOW_KEY, _) | (_, Some(Action::Rewind)) => {
                self.follow_player(self.followed_player().map_or(Some(0), |seat| (seat == 0).then_some(1)))
            }
            _ => {}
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

    fn seek_replay_towards(&mut self, tick: u32) -> bool {
        let (Some(screen), Some(watched)) = (self.flow.level(), self.flow.watched()) else { return true };
        let ((other_level, wanted), now) = (watched.find_tick(tick), screen.timeline().tick());
        let starts_over = other_level.is_some() || wanted < now.saturating_sub(QUICKLY_UNDONE_TICKS);
        let stop = wanted.min(if starts_over { 0 } else { now } + SEEK_PART_TICKS);
        self.seek_replay(tick - (wanted - stop));
        stop == wanted || self.flow.level().is_none_or(|screen| screen.timeline().tick() < stop)
    }

    fn step_replay(&mut self, forwards: bool) {
        let (Some(screen), Some(Playback { tick, .. })) = (self.flow.level(), self.playback()) else {
            return;
        };
        // A log may go on after its level has ended.
        let rest = screen.timeline().recording().log.ticks() - screen.timeline().tick();
        let stride = if screen.outcome().is_some() { rest } else { 1 };
        self.hold_replay(true);
        self.seek_replay(if forwards { tick + stride } else { tick.saturating_sub(1) });
    }

    fn replay_number(&self) -> Option<u32> {
        self.flow.watched().map(|watched| watched.number)
    }

    fn held_input(&self, player: usize) -> Option<Input> {
        let timeline = self.flow.watched().and(self.flow.level())?.timeline();
        let inputs = timeline.recording().log.inputs(timeline.tick()).filter(|_| timeline.tick() > 0);
        (player < timeline.world().players().len()).then(|| inputs.unwrap_or_default()[player])
    }

    fn followed_player(&self) -> Option<usize> {
        self.flow.watched()?.followed
    }

    fn follow_player(&mut self, player: Option<usize>) {
        if let Some(watched) = self.flow.watched_mut() {
            watched.followed = player.filter(|&player| player < 2);
        }
    }

    fn take_over(&mut self) {
        let (Some(watched), Some(mut save)) = (self.flow.watched(), self.save()) else { return };
        save.recordings.splice(..0, watched.earlier().iter().cloned());
        for recording in save.recordings.iter_mut().filter(|_| watched.is_from_link) {
            if let Context::Campaign(_) = recording.context {
                recording.context = Context::Alone;
            }
        }
        match self.enter_save(&save) {
            Ok(_) => self.autosave(),
            Err(error) => self.fail(error),
        }
    }
}
