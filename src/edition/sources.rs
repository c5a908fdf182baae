//! What maps place, and what makes sounds.

use super::Figure;
use crate::machine::Word;

/// Something that a map can place. Several object types may be the same thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Placed {
    /// A player or a monster.
    Figure(Figure),
    /// Counting from 0.
    Weapon(u8),
    Health,
    Thermo,
    Invisibility,
    Hyper,
    Bounce,
}

/// What has made a sound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct SoundSource {
    pub maker: SoundMaker,
    /// `[x, z]`.
    pub place: [Word; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum SoundMaker {
    /// Counting from 0.
    Player(usize),
    Monster(Figure),
    Door,
    /// A ring of walls that turns or morphs.
    Walls,
}
