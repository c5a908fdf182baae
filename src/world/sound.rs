//! The sounds that the simulation asks for.

use strum::{IntoStaticStr, VariantArray};

use super::World;

/// An effect, named as its file in `sfxs/` is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Sound {
    Shoot,
    Shoot2,
    Shoot3,
    Shoot4,
    Shoot5,
    Grunt,
    Grunt2,
    Grunt3,
    Grunt4,
    Token,
    Door,
    Footstep,
    Die,
    Splat,
    Teleport,
    Ghoul,
    Lizard,
    LizHit,
    TrollMad,
    TrollHit,
    Robot,
    RoboDie,
    Dragon,
}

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
