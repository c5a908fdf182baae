//! The sounds that the simulation asks for.

use super::{Object, Role, Sound, World, Zone};
use crate::edition::Figure;
use crate::machine::{Ptr, Word};

/// One call of `playsfx`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SoundCall {
    pub sound: Sound,
    /// Out of 64.
    pub volume: u8,
    /// With no voice free, it cuts off a sound of lower priority.
    pub priority: i8,
    /// For captions. The original's sounds have no place, and are heard alike everywhere.
    pub source: Option<SoundSource>,
}

/// What has made a sound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SoundSource {
    pub maker: SoundMaker,
    /// `[x, z]`.
    pub place: [Word; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SoundMaker {
    /// Counting from 0.
    Player(usize),
    Monster(Figure),
    Door,
    /// A ring of walls that turns or morphs.
    Walls,
}

impl World {
    pub(super) fn play(&mut self, sound: Sound, volume: u8, priority: i8) {
        self.sounds.push(SoundCall { sound, volume, priority, source: None });
    }

    /// Plays the sound of a player or a monster.
    pub(super) fn play_from(&mut self, object: Ptr<Object>, sound: Sound, volume: u8, priority: i8) {
        let object = &self.mem[object];
        let maker = if object.role.get() == Role::Player {
            Some(SoundMaker::Player(object.player_number.index()))
        } else {
            self.object_sprites.figure(object.sprite).map(SoundMaker::Monster)
        };
        let source = maker.map(|maker| SoundSource { maker, place: [object.x.whole(), object.z.whole()] });
        self.sounds.push(SoundCall { sound, volume, priority, source });
    }

    /// Plays the sound of a wall that starts to move.
    pub(super) fn play_machinery(&mut self, maker: SoundMaker, wall: u16) {
        let Zone { left, right, .. } = self.zones()[usize::from(wall)];
        let source = Some(SoundSource { maker, place: [(left.x + right.x) >> 1, (left.z + right.z) >> 1] });
        self.sounds.push(SoundCall { sound: Sound::Door, volume: 64, priority: 2, source });
    }
}
