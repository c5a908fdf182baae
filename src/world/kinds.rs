//! The object types that a map can place (`objinfo`).

use super::art::SpriteSet;
use super::behaviour::{Logic, Reaction};
use super::object::group::{MONSTER_SHOT, PLAYER_1, PLAYER_2, PLAYER_SHOTS, PLAYERS};
use super::{Look, Object, Role};
use crate::edition::Figure;
use crate::formats::map::OBJECT_TYPES;
use crate::machine::{Fixed, Word};

/// Ticks between the shots of a new weapon (`ireload`).
pub const SLOWEST_RELOAD: u8 = 5;
/// A player's health when whole.
pub const FULL_HEALTH: i16 = 25;
/// The scale of most things: a texel is two units wide.
pub const NORMAL_SCALE: i16 = 0x200;

/// What an object of one type starts with; [`Object`] describes the fields.
#[derive(Clone, Copy)]
pub struct Kind {
    pub role: Role,
    pub sprites: SpriteSet,
    logic: Logic,
    pub on_hit: Reaction,
    on_death: Reaction,
    turn_speed: i16,
    speed: i16,
    /// Of the eyes, the muzzle and the guts.
    pub heights: [i16; 3],
    pub is: i16,
    touches: i16,
    damage: i16,
    health: i16,
    pub frame: i32,
    frame_speed: i32,
    /// The least, and the range above that.
    delay: [i16; 2],
    weapon: i16,
    flinch_ticks: i16,
    attack_period: i16,
    burst: i16,
    scale: i16,
    blood: u16,
}

const MARINE: Kind = Kind {
    role: Role::Monster,
    sprites: SpriteSet::File(Figure::Marine),
    logic: Logic::Marine,
    on_hit: Reaction::Grunt,
    on_death: Reaction::Killed,
    turn_speed: 3,
    speed: 6,
    heights: [64, 60, 64],
    is: 0,
    touches: PLAYERS | PLAYER_SHOTS,
    damage: 1,
    health: 5,
    frame: 0,
    frame_speed: 0x6000,
    delay: [16, 32],
    weapon: 0,
    flinch_ticks: 5,
    attack_period: 0,
    burst: 0,
    scale: NORMAL_SCALE,
    blood: 0xf00,
};

#[rustfmt::skip]
mod table {
    use super::*;
    use SpriteSet::{Bullet, File};

    pub const PLAYER: Kind = Kind {
        role: Role::Player, sprites: File(Figure::Player),
        logic: Logic::Player, on_hit: Reaction::PlayerHurt, on_death: Reaction::PlayerKilled,
        turn_speed: 0, speed: 13, heights: [110, 60, 64], is: PLAYER_1, touches: MONSTER_SHOT,
        health: FULL_HEALTH, delay: [1, 1], ..MARINE
    };
    const BALDY: Kind = Kind {
        sprites: File(Figure::Baldy), logic: Logic::Baldy,
        speed: 4, damage: 2, health: 10, frame_speed: 0x4000, delay: [8, 16],
        flinch_ticks: 3, attack_period: 4, scale: 0x220, ..MARINE
    };
    const LIZARD: Kind = Kind {
        sprites: File(Figure::Lizard), logic: Logic::Lizard, on_hit: Reaction::LizardHurt,
        speed: 6, delay: [8, 8], flinch_ticks: 2, attack_period: 3, scale: 0x240, blood: 0xf0f, ..BALDY
    };
    const TROLL: Kind = Kind {
        sprites: File(Figure::Troll), logic: Logic::NewTroll, on_hit: Reaction::TrollHurt,
        damage: 3, health: 18, blood: 0xf00, ..LIZARD
    };
    const TERRA: Kind = Kind {
        sprites: File(Figure::Terra), logic: Logic::Terra, on_hit: Reaction::TerraHurt, on_death: Reaction::TerraKilled,
        speed: 2, health: 35, delay: [32, 48], flinch_ticks: 0, attack_period: 12, burst: 5,
        scale: 0x280, blood: 0xfff, ..MARINE
    };
    const GHOUL: Kind = Kind {
        sprites: File(Figure::Ghoul), logic: Logic::Ghoul, on_hit: Reaction::GhoulHurt,
        turn_speed: 0, speed: 8, heights: [64, 64, 64], damage: 0, frame_speed: 0, delay: [32, 48],
        attack_period: 12, burst: 5, blood: 0x80f0, ..MARINE
    };
    const PHANTOM: Kind = Kind {
        sprites: File(Figure::Phantom), logic: Logic::Phantom,
        speed: 10, touches: PLAYER_SHOTS, damage: 3, health: 10, frame_speed: 0xa000, delay: [8, 16],
        flinch_ticks: 7, scale: 0x280, blood: 0xff0, ..MARINE
    };
    const DEMON: Kind = Kind {
        sprites: File(Figure::Demon), logic: Logic::Demon,
        speed: 7, heights: [64, 90, 72], touches: PLAYER_SHOTS, damage: 5, health: 25, frame_speed: 0x7000,
        delay: [32, 4], scale: 0x380, ..MARINE
    };
    const DEATHHEAD: Kind = Kind {
        sprites: File(Figure::Deathhead),
        logic: Logic::Deathhead, on_hit: Reaction::DeathheadHurt, on_death: Reaction::DeathheadKilled,
        turn_speed: 0, speed: 12, heights: [64, 60, 96], damage: 3, health: 35, frame: 0x8000,
        delay: [-8, 16], flinch_ticks: 10, ..MARINE
    };
    const DRAGON: Kind = Kind {
        sprites: File(Figure::Dragon), logic: Logic::Dragon, on_hit: Reaction::Nothing, on_death: Reaction::DragonKilled,
        turn_speed: -1, speed: 12, heights: [64, 144, 64], damage: 10, health: 250, frame_speed: 0x4000,
        scale: 0x300, ..MARINE
    };

    const fn token(gift: Reaction, frame: i32) -> Kind {
        Kind {
            role: Role::Pickup, sprites: File(Figure::Tokens), logic: Logic::Nothing, on_hit: gift, on_death: gift,
            turn_speed: 0, speed: 0, heights: [0; 3], touches: PLAYERS, damage: 0, health: 0,
            frame: frame << 16, frame_speed: 0, delay: [0, 0], ..MARINE
        }
    }

    const fn weapon(number: u8) -> Kind {
        Kind {
            role: Role::Weapon, sprites: Bullet(number), logic: Logic::WeaponPickup, frame_speed: 0x8000,
            delay: [4, 4], weapon: number as i16, flinch_ticks: 0, blood: 0, ..token(Reaction::GiveWeapon, 0)
        }
    }

    /// By the numbers that maps use.
    pub static KINDS: [Kind; OBJECT_TYPES as usize] = [
        PLAYER,
        Kind { is: PLAYER_2, ..PLAYER },
        token(Reaction::GiveHealth, 2),
        weapon(1),
        token(Reaction::GiveThermo, 0),
        // The infrared pick-up was never finished, and gives the thermo glasses too.
        token(Reaction::GiveThermo, 0),
        token(Reaction::GiveInvisibility, 1),
        token(Reaction::GiveHyper, 2),
        DRAGON,
        Kind { logic: Logic::BouncyPickup, flinch_ticks: 0, ..token(Reaction::GiveBounce, 3) },
        MARINE, BALDY, TERRA, GHOUL, PHANTOM, DEMON,
        weapon(0), weapon(1), weapon(2), weapon(3), weapon(4),
        LIZARD, DEATHHEAD, TROLL,
    ];
}

pub use table::{KINDS, PLAYER};

impl Kind {
    /// Sets the fields that the original copies from its table, and no others.
    pub fn apply(&self, object: &mut Object) {
        let stands = matches!(self.role, Role::Player | Role::Monster);
        object.turn_speed = Fixed::from_whole(self.turn_speed);
        object.speed = Fixed::from_whole(self.speed);
        object.logic.set(self.logic);
        object.look.set(if stands { Look::Directional } else { Look::Flat });
        object.on_hit.set(self.on_hit);
        object.on_death.set(self.on_death);
        [object.eye_y, object.muzzle_y, object.guts_y] = self.heights.map(|height| Word::new(-height));
        object.mega = Word::ZERO;
        object.is = self.is.into();
        object.touches = self.touches.into();
        object.player_number = i16::from(self.is == PLAYER_2).into();
        object.damage = self.damage.into();
        object.health = self.health.into();
        object.frame = self.frame.into();
        object.frame_speed = self.frame_speed.into();
        [object.delay_base, object.delay_range] = self.delay.map(Word::new);
        object.weapon = self.weapon.into();
        object.reload = if self.role == Role::Player { SLOWEST_RELOAD } else { 0 };
        object.reloading = 0;
        object.flinch_ticks = self.flinch_ticks.into();
        object.attack_period = self.attack_period.into();
        object.bounces = Word::ZERO;
        object.burst = self.burst.into();
        object.scale = self.scale.into();
        object.trigger_held = Word::ZERO;
        object.blood = self.blood.cast_signed().into();
        object.padding = i16::from(self.role != Role::Weapon).into();
    }
}
