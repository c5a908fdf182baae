//! Saving, loading and watching.

use std::time::Duration;

use super::pages::Page;
use super::run::Run;
use super::{Driver, Error, Event, Game, Play, Screen};
use crate::game::host::{Playback, Watching};
use crate::replay::{Log, Recording, Replay, ReplayError};

/// The speeds at which a replay can be watched, in quarters.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
const NORMAL_SPEED: u32 = 4;

/// A replay that is being watched.
#[derive(Clone)]
pub struct Watch {
    /// Shared, so that going from level to level copies no logs.
    replay: std::sync::Arc<Replay>,
    level: usize,
    quarters: u32,
    pub held: bool,
    warned: bool,
}

impl Watch {
    pub fn speed(&self) -> f32 {
        self.quarters as f32 / NORMAL_SPEED as f32
    }

    pub fn length(&self) -> u32 {
        self.replay.ticks()
    }

    /// The ticks of the levels before this one.
    pub fn offset(&self) -> u32 {
        self.replay.recordings[..self.level].iter().map(|recording| recording.log.ticks()).sum()
    }
}

impl Game {
    /// The level in progress, or the one that the story is leading to. `None` outside a game.
    pub fn save(&self) -> Option<Replay> {
        let recording = match &self.screen {
            Screen::Level(play) => play.level.timeline.recording_so_far(),
            Screen::Story(tale) => self.chapter(tale, tale.story.next_level(&self.assets)?),
            Screen::Arena(_, next) => Recording::clone(&next.as_ref()?.0),
            _ => return None,
        };
        Some(self.replay_of(vec![recording]))
    }

    /// Every level of the game in progress or just ended. `None` if none has been played.
    pub fn replay(&self) -> Option<Replay> {
        if let Some(watch) = self.watching() {
            return Some(Replay::clone(&watch.replay));
        }
        let in_hand = self.play().map(|play| play.level.timeline.recording_so_far());
        let mut recordings: Vec<Recording> = self.run.recordings().iter().cloned().chain(in_hand).collect();
        recordings.drain(..Replay::levels_too_many(&recordings));
        Some(self.replay_of(recordings)).filter(|replay| !replay.recordings.is_empty())
    }

    /// Carries on from the end of a save or a replay.
    ///
    /// If it no longer reproduces, its level starts afresh behind a menu that says so.
    pub fn load(&mut self, save: &Replay) -> Result<(), Error> {
        self.load_from(save, None)
    }

    /// `key` is that of the save's entry in the list of recent games.
    pub(super) fn load_from(&mut self, save: &Replay, key: Option<String>) -> Result<(), Error> {
        let reproduces = self.enter_save(save)?;
        self.note_loaded(key.filter(|_| reproduces));
        Ok(())
    }

    /// False if only the level's start could be reached.
    fn enter_save(&mut self, save: &Replay) -> Result<bool, Error> {
        self.check_unlinked()?;
        self.check_data(save)?;
        let (last, earlier) = save.recordings.split_last().ok_or(ReplayError::NotAReplay)?;
        let mut timeline = self.load_level(last.clone())?;
        let reproduces = timeline.play_to_end();
        if !reproduces {
            self.spare = Some(timeline.finish().0);
            timeline = self.load_level(Recording { log: Log::default(), ..last.clone() })?;
        }
        self.begin_game();
        self.run = Run::new(earlier.to_vec());
        self.enter(timeline, Driver::Players);
        if !reproduces {
            self.open(Page::Diverged);
        }
        Ok(reproduces)
    }

    /// Plays a replay from its start.
    pub fn watch(&mut self, replay: Replay) -> Result<(), Error> {
        self.check_unlinked()?;
        self.check_data(&replay)?;
        self.watch_level(Watch {
            replay: replay.into(),
            level: 0,
            quarters: NORMAL_SPEED,
            held: false,
            warned: false,
        })
    }

    pub(super) fn check_data(&self, replay: &Replay) -> Result<(), ReplayError> {
        match &replay.data {
            Some(theirs) if theirs.digest != self.assets.id.digest => {
                Err(ReplayError::OtherData { theirs: theirs.to_string(), ours: self.assets.id.to_string() })
            }
            _ => Ok(()),
        }
    }

    fn watch_level(&mut self, watch: Watch) -> Result<(), Error> {
        let recording = watch.replay.recordings.get(watch.level).ok_or(ReplayError::NotAReplay)?;
        let timeline = self.load_level(recording.clone())?;
        self.begin_game();
        self.enter(timeline, Driver::Replay(watch));
        Ok(())
    }

    pub(super) fn watching(&self) -> Option<&Watch> {
        if let Driver::Replay(watch) = &self.play()?.driver { Some(watch) } else { None }
    }

    fn watching_mut(&mut self) -> Option<&mut Watch> {
        self.stale = true;
        if let Driver::Replay(watch) = &mut self.play_mut()?.driver { Some(watch) } else { None }
    }

    pub(super) fn advance_replay(&mut self, elapsed: Duration) {
        let Screen::Level(play) = &mut self.screen else { return };
        let Play { level, driver: Driver::Replay(watch @ Watch { held: false, .. }), lag, .. } = &mut **play
        else {
            return;
        };
        self.stale = true;
        *lag += elapsed * watch.quarters / NORMAL_SPEED;
        let mut over = false;
        while !over && let Some(rest) = lag.checked_sub(Self::TICK) {
            *lag = rest;
            // A level is over only when a tick falls due that it lacks, so that its last tick is shown.
            over = level.timeline.world().outcome().is_some() || !level.timeline.step();
            if !over {
                level.capture([0; 2]);
                if watch.quarters <= 2 * NORMAL_SPEED {
                    self.audio.play(
                        &level.timeline.world().sounds,
                        self.clock.saturating_sub(rest * NORMAL_SPEED / watch.quarters),
                    );
                }
            }
        }
        let diverged = level.timeline.diverged().filter(|_| !std::mem::replace(&mut watch.warned, true));
        let next = over.then(|| {
            (level.timeline.recording().setup.map.clone(), Watch { level: watch.level + 1, ..watch.clone() })
        });
        if let Some(tick) = diverged {
            self.report(format!("this replay no longer plays as it was recorded: it differs by tick {tick}"));
        }
        let Some((level, next)) = next else { return };
        self.emit(Event::LevelEnd { level });
        if next.level == next.replay.recordings.len() {
            self.open(Page::ReplayOver);
        } else if let Err(error) = self.watch_level(next) {
            self.fail(error);
        }
    }

    /// Stops watching, and plays on from this tick.
    pub(super) fn take_over(&mut self) {
        let (Some(watch), Some(mut save)) = (self.watching(), self.save()) else { return };
        save.recordings.splice(..0, watch.replay.recordings[..watch.level].iter().cloned());
        match self.enter_save(&save) {
            Ok(_) => self.autosave(),
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn change_speed(&mut self, faster: bool) {
        if let Some(watch) = self.watching_mut() {
            let next = if faster { watch.quarters * 2 } else { watch.quarters / 2 };
            watch.quarters = next.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
        }
    }

    pub(super) fn skip_replay(&mut self, ticks: i32) {
        if let (Some(watch), Some(play)) = (self.watching(), self.play()) {
            self.seek_replay((watch.offset() + play.level.timeline.tick()).saturating_add_signed(ticks));
        }
    }
}

impl Watching for Game {
    fn playback(&self) -> Option<Playback> {
        let (watch, tick) = (self.watching()?, self.play()?.level.timeline.tick());
        Some(Playback { tick: watch.offset() + tick, length: watch.length(), speed: watch.speed() })
    }

    fn seek_replay(&mut self, tick: u32) {
        let Some(mut watch) = self.watching().cloned() else { return };
        let showing = std::mem::replace(&mut watch.level, 0);
        let mut tick = tick;
        while watch.level + 1 < watch.replay.recordings.len()
            && tick >= watch.replay.recordings[watch.level].log.ticks()
        {
            tick -= watch.replay.recordings[watch.level].log.ticks();
            watch.level += 1;
        }
        if watch.level != showing
            && let Err(error) = self.watch_level(watch)
        {
            return self.fail(error);
        }
        if let Some(play) = self.play_mut() {
            play.level.timeline.seek(tick);
            play.level.cut();
            play.level.huds.iter_mut().for_each(crate::ui::hud::Hud::wipe);
        }
        self.menus.clear();
        self.audio.silence();
        self.stale = true;
    }

    fn set_replay_speed(&mut self, speed: f32) {
        let quarters = (speed * NORMAL_SPEED as f32) as u32;
        if let Some(watch) = self.watching_mut() {
            watch.quarters =
                SPEEDS.into_iter().min_by_key(|known| known.abs_diff(quarters)).unwrap_or(NORMAL_SPEED);
        }
    }

    fn hold_replay(&mut self, held: bool) {
        if let Some(watch) = self.watching_mut() {
            watch.held = held;
        }
    }
}
