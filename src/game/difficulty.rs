//! Which difficulty a game has. A change in the options takes effect with the next tick, and goes into the log.

use super::Game;
use super::host::{Hosting, Situation};
use crate::replay::Recording;
use crate::world::{Adjustment, Difficulty, Mode, Speed};

/// The changes that the player has made in a menu since the last tick, which a game that is carried on takes too.
#[derive(Default)]
pub struct Untried(Vec<Adjustment>);

impl Untried {
    pub fn note(&mut self, before: Difficulty, after: Difficulty) {
        for part in after.changes_from(before) {
            self.0.retain(|earlier| std::mem::discriminant(earlier) != std::mem::discriminant(&part));
            self.0.push(part);
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl Game {
    /// Chooses the skill and the assists, for the game in progress and those that begin from now on.
    ///
    /// A save that is loaded afterwards keeps its own, and so do a replay and a linked game.
    pub fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.settings.impose_difficulty(difficulty);
    }

    /// That of the next tick.
    pub(super) fn difficulty(&self) -> Difficulty {
        match self.flow.level() {
            Some(screen) if screen.is_local() => self.difficulty_in(screen.world().mode),
            Some(screen) => screen.world().state.difficulty,
            None => self.difficulty_in(Mode::Single),
        }
    }

    /// That of the next level of the game in progress.
    pub(super) fn difficulty_in(&self, mode: Mode) -> Difficulty {
        self.flow.link().map_or_else(|| self.settings.difficulty(), |link| link.difficulty).in_mode(mode)
    }

    /// That with which a recent game is carried on.
    pub(super) fn difficulty_to_carry_on(&self, recording: &Recording) -> Difficulty {
        self.flow.untried.0.iter().copied().fold(recording.last_difficulty(), Difficulty::with)
    }

    /// How fast the level's ticks come. Rewinding is never slowed.
    pub(super) fn pace(&self) -> Speed {
        if self.situation() == Some(Situation::Rewinding) { Speed::Full } else { self.difficulty().speed }
    }

    /// The level so far, with any change of difficulty that its next tick would bring.
    pub(super) fn level_so_far(&self) -> Option<Recording> {
        let screen = self.flow.level()?;
        let mut recording = screen.timeline().recording_so_far();
        if screen.is_local() {
            recording.log.adjust(screen.world().state.difficulty, self.difficulty());
        }
        Some(recording)
    }
}
