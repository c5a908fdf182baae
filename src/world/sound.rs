//! The sounds that the simulation asks for.

use super::{Sound, World};

/// One call of `playsfx`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SoundCall {
    pub sound: Sound,
    /// Out of 64.
    pub volume: u8,
    /// With no voice free, it cuts off a sound of lower priority.
    pub priority: i8,
}

impl World {
    pub(super) fn play(&mut self, sound: Sound, volume: u8, priority: i8) {
        self.sounds.push(SoundCall { sound, volume, priority });
    }
}
