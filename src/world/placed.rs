//! What a map's object types are, to someone who describes them.

use super::art::{self, SpriteSet};
use super::behaviour::Reaction;
use super::kinds::{KINDS, Kind};
use crate::art::{Image, Loader};
use crate::data::DataError;
use crate::edition::{Edition, Figure};

/// Something that a map can place. Several object types may be the same thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Placed {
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

impl Placed {
    /// By the numbers that maps use.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.iter().map(Self::of)
    }

    fn of(kind: &Kind) -> Self {
        match (kind.on_hit, kind.sprites) {
            (Reaction::GiveHealth, _) => Self::Health,
            (Reaction::GiveThermo, _) => Self::Thermo,
            (Reaction::GiveInvisibility, _) => Self::Invisibility,
            (Reaction::GiveHyper, _) => Self::Hyper,
            (Reaction::GiveBounce, _) => Self::Bounce,
            (_, SpriteSet::Bullet(weapon)) => Self::Weapon(weapon),
            (_, SpriteSet::File(figure)) => Self::Figure(figure),
        }
    }

    /// Loads it as it first appears, seen from the front.
    pub fn load_image(self, loader: &mut Loader, edition: &Edition) -> Result<Image, DataError> {
        let kind = KINDS.iter().find(|kind| Self::of(kind) == self).unwrap_or(&KINDS[0]);
        let sprite = match kind.sprites {
            SpriteSet::Bullet(weapon) => art::load_bullet(loader, edition, weapon.into())?,
            SpriteSet::File(figure) => loader.sprite(&edition.files.sprite_files(figure)[0])?,
        };
        Ok(loader.image(sprite, (kind.frame >> 16) as usize).clone())
    }
}
