//! The four options that make a [`Difficulty`]. A game in progress may have its own, over the player's.

use super::layers::Layers;
use super::{Setting, Settings};
use crate::world::Difficulty;

impl Settings {
    /// That of the game in progress, or else the player's own.
    pub fn difficulty(&self) -> Difficulty {
        Difficulty {
            skill: self.typed(Setting::Skill),
            speed: self.typed(Setting::Speed),
            aim_help: self.is_on(Setting::AimHelp),
            endless_lives: self.is_on(Setting::EndlessLives),
        }
    }

    /// That of the next game to begin.
    pub(crate) fn own_difficulty(&self) -> Difficulty {
        let mut own = self.clone();
        own.release_difficulty();
        own.difficulty()
    }

    pub(crate) fn impose_difficulty(&mut self, difficulty: Difficulty) {
        self.lay(difficulty, Layers::impose);
    }

    /// Takes that of a game that was saved or proposed with it, until the player chooses or the game is left.
    pub(crate) fn hold_difficulty(&mut self, difficulty: Difficulty) {
        self.lay(difficulty, Layers::hold);
    }

    pub(crate) fn release_difficulty(&mut self) {
        self.layers.iter_mut().for_each(Layers::release);
    }

    fn lay(&mut self, difficulty: Difficulty, set: fn(&mut Layers, u8)) {
        for [name, value] in difficulty.parts().map(|part| part.spelling()) {
            if let Some(setting) = Setting::named(name)
                && let Some(place) = Self::find(setting, value)
            {
                set(&mut self.layers[setting as usize], place);
            }
        }
    }
}
