//! Runs the ticks of a replay that is being watched.

use std::sync::Arc;
use std::time::Duration;

use super::{Driver, LevelScreen};
use crate::game::Game;
use crate::game::play_events::PlayEvents;
use crate::game::sound::SoundQueue;
use crate::game::state::Playback;
use crate::replay::{Recording, Replay};

/// The speeds at which a replay can be watched, in quarters.
const SPEEDS: [u32; 7] = [1, 2, 4, 8, 16, 32, 64];
const NORMAL_SPEED: u32 = 4;
const FASTEST_WITH_SOUND: u32 = 2 * NORMAL_SPEED;

/// A replay that is being watched, at one of its levels.
#[derive(Clone)]
pub struct WatchedReplay {
    /// Shared, so that going from level to level copies no logs.
    replay: Arc<Replay>,
    level: usize,
    quarters: u32,
    is_held: bool,
    has_reported_divergence: bool,
    /// Tells it from the replays that were watched before it.
    pub number: u32,
    /// Whether it came in a link, and so is someone else's run.
    pub is_from_link: bool,
    /// The player who has the whole screen in its levels for two.
    pub followed: Option<usize>,
}

/// What came of letting time pass in a replay.
#[derive(Default)]
pub struct ReplayNews {
    /// The tick by which it differs from what was recorded. This is told once.
    pub diverged: Option<u32>,
    pub is_level_over: bool,
}

impl WatchedReplay {
    pub fn new(replay: Replay) -> Self {
        Self {
            replay: replay.into(),
            level: 0,
            quarters: NORMAL_SPEED,
            is_held: false,
            has_reported_divergence: false,
            number: 0,
            is_from_link: false,
            followed: None,
        }
    }

    pub fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    /// The level that it is at. `None` if the replay has none.
    pub fn recording(&self) -> Option<&Recording> {
        self.replay.recordings.get(self.level)
    }

    /// The levels before that one.
    pub fn earlier(&self) -> &[Recording] {
        &self.replay.recordings[..self.level]
    }

    pub fn at_next_level(&self) -> Option<Self> {
        let level = self.level + 1;
        (level < self.replay.recordings.len()).then(|| Self { level, ..self.clone() })
    }

    /// Finds a tick that is counted through all levels. Returns its level if that is another, and the tick within it.
    pub fn find_tick(&self, mut tick: u32) -> (Option<Self>, u32) {
        let (recordings, mut level) = (&self.replay.recordings, 0);
        while level + 1 < recordings.len() && tick >= recordings[level].log.ticks() {
            tick -= recordings[level].log.ticks();
            level += 1;
        }
        ((level != self.level).then(|| Self { level, ..self.clone() }), tick)
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    pub fn hold(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    /// Doubles or halves the speed.
    pub fn step_speed(&mut self, faster: bool) {
        let next = if faster { self.quarters * 2 } else { self.quarters / 2 };
        self.quarters = next.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
    }

    /// Takes the nearest of the speeds.
    pub fn set_speed(&mut self, speed: f32) {
        let quarters = (speed * NORMAL_SPEED as f32) as u32;
        self.quarters =
            SPEEDS.into_iter().min_by_key(|known| known.abs_diff(quarters)).unwrap_or(NORMAL_SPEED);
    }
}

impl LevelScreen {
    pub fn watched(&self) -> Option<&WatchedReplay> {
        if let Driver::Replay(watched) = &self.driver { Some(watched) } else { None }
    }

    pub fn watched_mut(&mut self) -> Option<&mut WatchedReplay> {
        if let Driver::Replay(watched) = &mut self.driver { Some(watched) } else { None }
    }

    pub fn playback(&self) -> Option<Playback> {
        let watched = self.watched()?;
        let earlier_ticks: u32 = watched.earlier().iter().map(|recording| recording.log.ticks()).sum();
        Some(Playback {
            tick: earlier_ticks + self.timeline().tick(),
            length: watched.replay.ticks(),
            speed: watched.quarters as f32 / NORMAL_SPEED as f32,
        })
    }

    /// Runs the ticks of the replay that fall due.
    pub fn advance_replay(
        &mut self,
        elapsed: Duration,
        sound: &mut SoundQueue,
        mut events: Option<&mut PlayEvents>,
        now: Duration,
    ) -> ReplayNews {
        let mut news = ReplayNews::default();
        let Self { level, driver: Driver::Replay(watched), lag, .. } = self else { return news };
        *lag += elapsed * watched.quarters / NORMAL_SPEED;
        while let Some(rest) = lag.checked_sub(Game::TICK) {
            *lag = rest;
            // A level is over only when a tick falls due that it lacks, so that its last tick is shown.
            news.is_level_over = level.timeline.world().outcome().is_some() || !level.timeline.step();
            if news.is_level_over {
                break;
            }
            level.capture([0; 2]);
            level.hear();
            if let Some(events) = &mut events {
                events.hear(level.timeline.world());
            }
            if watched.quarters <= FASTEST_WITH_SOUND {
                sound.play(
                    &level.timeline.world().sounds,
                    now.saturating_sub(rest * NORMAL_SPEED / watched.quarters),
                );
            }
        }
        if !watched.has_reported_divergence {
            news.diverged = level.timeline.diverged();
            watched.has_reported_divergence = news.diverged.is_some();
        }
        news
    }
}
