//! Which texture each of a map's texture numbers shows, as its animations run.

use crate::art::TextureId;
use crate::formats::map::Animation;
use crate::machine::{Mem, Ptr, Word};

/// It changes in play, so it is in [`Mem`] with the level's other records.
pub struct TextureTable {
    /// `textures`.
    pub shown: Ptr<[TextureId; 256]>,
    /// One for each animation.
    countdowns: Ptr<Word>,
}

impl TextureTable {
    /// Every number starts with the blank texture.
    pub fn new(mem: &mut Mem, animations: &[Animation]) -> Self {
        let countdowns: Vec<Word> = animations.iter().map(|animation| animation.countdown.into()).collect();
        Self { shown: mem.allocate(1), countdowns: mem.store(&countdowns) }
    }

    /// `doanims`.
    pub fn animate(&self, mem: &mut Mem, animations: &[Animation]) {
        for (number, animation) in animations.iter().enumerate() {
            let countdown = &mut mem[self.countdowns.plus(number)];
            if countdown.count_down() {
                *countdown = animation.period.into();
                mem[self.shown][animation.textures.clone()].rotate_left(1);
            }
        }
    }
}
