//! A see-through player who is in no world.

use super::{MAX_OBJECTS, Role, Scene, Style, Thing};
use crate::art::SpriteId;
use crate::machine::{Fixed, Word};
use crate::world::NORMAL_SCALE;

impl Scene {
    /// Adds a ghost to a scene that is about to be drawn, unless it is full.
    pub fn add_ghost(&mut self, sprite: SpriteId, [x, z]: [Fixed; 2], heading: u8, frame: u16) {
        if self.objects.len() < MAX_OBJECTS {
            self.objects.push(Thing {
                id: 0,
                role: Role::Player,
                x,
                y: Fixed::ZERO,
                z,
                heading,
                frame,
                scale: NORMAL_SCALE,
                style: Style::Translucent,
                player: None,
                friendly: false,
                sprite,
                directional: true,
                slot: 0,
                jumps: Word::ZERO,
            });
        }
    }
}
