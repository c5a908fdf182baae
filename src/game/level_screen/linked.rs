//! Runs, undoes and sounds the ticks of a linked level.

use std::time::Duration;

use super::{Driver, LevelScreen};
use crate::game::Game;
use crate::game::sound::SoundQueue;
use crate::replay::TICKS_PER_SECOND;
use crate::world::{Input, Sound};

/// For how many ticks a sound is remembered. No rollback goes further back.
const SOUND_MEMORY_TICKS: u32 = TICKS_PER_SECOND;

/// A level of a linked game.
#[derive(Default)]
pub struct LinkedLevel {
    seat: usize,
    is_held: bool,
    is_concluded: bool,
    /// Whether the scene is from before a rollback.
    needs_recapture: bool,
    /// The furthest tick that has been run.
    furthest: u32,
    played: Vec<PlayedSound>,
}

struct PlayedSound {
    tick: u32,
    sound: Sound,
    /// Whether a rollback has taken its tick back, so that it is likely to come again.
    undone: bool,
}

impl LinkedLevel {
    pub fn new(seat: usize) -> Self {
        Self { seat, is_held: true, ..Self::default() }
    }

    /// The player at this screen.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Whether it is waiting for the other player.
    pub fn is_held(&self) -> bool {
        self.is_held
    }

    /// Whether both sides have agreed that it is over.
    pub fn is_concluded(&self) -> bool {
        self.is_concluded
    }

    /// Whether a sound is yet to be played. A correction may move one by some ticks, or pick another grunt.
    fn is_unplayed(&mut self, tick: u32, sound: Sound) -> bool {
        let is_grunt = matches!(sound, Sound::Grunt2 | Sound::Grunt3 | Sound::Grunt4);
        let latest = PlayedSound { tick, sound: if is_grunt { Sound::Grunt } else { sound }, undone: false };
        if let Some(played) =
            self.played.iter_mut().find(|played| played.undone && played.sound == latest.sound)
        {
            *played = latest;
            return false;
        }
        self.played.push(latest);
        true
    }
}

/// But for the first, these do nothing in a level that is not linked.
impl LevelScreen {
    pub fn linked(&self) -> Option<&LinkedLevel> {
        if let Driver::Link(linked) = &self.driver { Some(linked) } else { None }
    }

    /// Leaves the level to the players at this screen.
    pub fn unlink(&mut self) {
        if self.linked().is_some() {
            (self.driver, self.lag) = (Driver::Players, Duration::ZERO);
        }
    }

    /// Takes back the ticks after this one.
    pub fn undo_linked_ticks(&mut self, tick: u32) {
        let Driver::Link(linked) = &mut self.driver else { return };
        self.level.timeline.seek(tick);
        linked.needs_recapture = true;
        for played in &mut linked.played {
            played.undone |= played.tick > tick;
        }
    }

    /// Runs a tick, and says whether that was for the first time. After its end the level stands still.
    pub fn run_linked_tick(&mut self, inputs: [Input; 2], sound: &mut SoundQueue, now: Duration) -> bool {
        let Self { level, driver: Driver::Link(linked), lag, .. } = self else { return false };
        if level.timeline.world().outcome().is_some() {
            return false;
        }
        let tick = level.timeline.tick() + 1;
        let is_new = tick > linked.furthest;
        if is_new {
            if std::mem::take(&mut linked.needs_recapture) {
                level.recapture();
            }
            let mut shown_turns = [0; 2];
            if level.timeline.world().can_turn(linked.seat) {
                shown_turns[linked.seat] = inputs[linked.seat].turn;
            }
            level.timeline.record(inputs);
            level.capture(shown_turns);
            linked.furthest = tick;
            linked.played.retain(|played| played.tick + SOUND_MEMORY_TICKS > tick);
        } else {
            level.timeline.record(inputs);
            linked.needs_recapture = true;
        }
        level.hear();
        if tick + SOUND_MEMORY_TICKS > linked.furthest {
            let due = now + Game::TICK.saturating_sub(*lag);
            for call in
                level.timeline.world().sounds.iter().filter(|call| linked.is_unplayed(tick, call.sound))
            {
                sound.play(std::slice::from_ref(call), due);
            }
        }
        is_new
    }

    /// Whether [`Self::show_linked`] would change anything.
    pub fn is_behind_link(&self, lag: Duration, is_held: bool) -> bool {
        self.linked().is_some_and(|linked| {
            linked.needs_recapture || linked.is_held != is_held || self.lag != self.lag_to_show(lag)
        })
    }

    /// Takes how long ago the last tick fell, and whether the level is waiting for the other player.
    pub fn show_linked(&mut self, lag: Duration, is_held: bool) {
        let lag = self.lag_to_show(lag);
        let Driver::Link(linked) = &mut self.driver else { return };
        if std::mem::take(&mut linked.needs_recapture) {
            self.level.recapture();
        }
        (self.lag, linked.is_held) = (lag, is_held);
    }

    fn lag_to_show(&self, lag: Duration) -> Duration {
        if self.outcome().is_some() { Game::TICK } else { lag.min(Game::TICK) }
    }

    /// Notes that both sides agree on the level's end.
    pub fn conclude_linked(&mut self) {
        if let Driver::Link(linked) = &mut self.driver {
            linked.is_concluded = true;
        }
    }
}
