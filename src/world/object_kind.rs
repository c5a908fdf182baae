//! What an object in play is, to a program.

use super::behaviour::Reaction;
use super::{Object, Role, World};
use crate::edition::Figure;

/// What an object is. A monster has the name of the one that plays its part in the 1995 game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ObjectKind {
    /// Either player, or a ghost.
    Player,
    /// The soldier who stops to shoot.
    Marine,
    /// The brawler.
    Baldy,
    /// The robot that fires bursts.
    Terra,
    /// The monster that floats through walls.
    Ghoul,
    /// The quick gunner.
    Phantom,
    /// The large gunner.
    Demon,
    /// The quick brawler.
    Lizard,
    /// The head that sucks a player towards it.
    Deathhead,
    /// The last monster, whose death ends the level.
    Dragon,
    /// The strong brawler.
    Troll,
    /// A player's shot.
    Shot,
    /// A monster's shot or missile.
    Bullet,
    /// The pick-up that gives a weapon, or boosts it.
    Weapon,
    /// The pick-up that gives health.
    Health,
    /// The glasses that show monsters through walls.
    Thermo,
    /// The pick-up that makes a player a shadow.
    Invisibility,
    /// The pick-up that makes a player a giant.
    Hyper,
    /// The pick-up that makes shots bounce.
    Bounce,
    /// A spark, which does nothing.
    Spark,
    /// A piece of a monster in flight, which does nothing.
    Gib,
}

impl World {
    pub fn kind_of(&self, object: &Object) -> ObjectKind {
        use ObjectKind::*;
        match object.role.get() {
            Role::Player => Player,
            Role::Bullet if object.is_players_shot() => Shot,
            Role::Bullet => Bullet,
            Role::Weapon => Weapon,
            Role::Spark => Spark,
            Role::Gib => Gib,
            Role::Pickup => match object.on_hit.get() {
                Reaction::GiveThermo => Thermo,
                Reaction::GiveInvisibility => Invisibility,
                Reaction::GiveHyper => Hyper,
                Reaction::GiveBounce => Bounce,
                _ => Health,
            },
            Role::Monster => match self.object_sprites.figure(object.sprite) {
                Some(Figure::Baldy) => Baldy,
                Some(Figure::Terra) => Terra,
                Some(Figure::Ghoul) => Ghoul,
                Some(Figure::Phantom) => Phantom,
                Some(Figure::Demon) => Demon,
                Some(Figure::Lizard) => Lizard,
                Some(Figure::Deathhead) => Deathhead,
                Some(Figure::Dragon) => Dragon,
                Some(Figure::Troll) => Troll,
                Some(Figure::Marine | Figure::Player | Figure::Tokens) | None => Marine,
            },
        }
    }
}
