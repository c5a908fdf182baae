//! The record of everything that moves or can be picked up.

use strum::VariantArray;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::behaviour::{Logic, Reaction};
use super::{Message, World};
use crate::art::{SpriteId, Tint};
use crate::machine::{Code, Fixed, Linked, Links, Ptr, Word, tables};

pub const MAX_OBJECTS: usize = 256;

/// Bits of [`Object::is`] and [`Object::touches`].
pub mod group {
    pub const PLAYER_1_SHOT: i16 = 1;
    pub const PLAYER_2_SHOT: i16 = 2;
    pub const MONSTER_SHOT: i16 = 4;
    pub const PLAYER_1: i16 = 8;
    pub const PLAYER_2: i16 = 16;
    pub const PLAYER_SHOTS: i16 = PLAYER_1_SHOT | PLAYER_2_SHOT;
    pub const PLAYERS: i16 = PLAYER_1 | PLAYER_2;
}

/// A player, monster, bullet, pick-up, spark or gib (`ob_*`; [`super::layout`] has the original's names).
#[derive(FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Object {
    pub(super) links: Links,
    pub x: Fixed,
    /// Down from the floor, so the ceiling is at −256.
    pub y: Fixed,
    pub z: Fixed,
    /// In 256ths of a turn. The original never uses the fraction; here it is the signed rest of a
    /// player's analogue turning, which only the camera sees.
    pub heading: Fixed,
    pub turn_speed: Fixed,
    /// Units a tick; for a weapon pick-up, the phase of its hop.
    pub speed: Fixed,
    pub sprite: SpriteId,
    pub(super) logic: Code<Logic>,
    pub look: Code<Look>,
    pub(super) on_hit: Code<Reaction>,
    pub(super) on_death: Code<Reaction>,
    pub eye_y: Word,
    pub muzzle_y: Word,
    pub guts_y: Word,
    /// Ticks left of the mega weapon.
    pub mega: Word,
    /// The [`group`] that it belongs to.
    pub is: Word,
    /// The [`group`]s that it looks for among the objects before it in the list.
    pub touches: Word,
    /// 0 or 1, for a player and for their shots. The original keeps the input device here.
    pub player_number: Word,
    pub damage: Word,
    pub health: Word,
    pub(super) unused: Word,
    pub frame: Fixed,
    pub frame_speed: Fixed,
    pub delay_base: Word,
    pub delay_range: Word,
    pub weapon: Word,
    /// Ticks between shots: 5 for a new weapon, and 1 when fully boosted.
    pub reload: u8,
    pub reloading: u8,
    pub flinch_ticks: Word,
    /// Ticks between punches or shots.
    pub attack_period: Word,
    pub bounces: Word,
    /// Shots in a burst.
    pub burst: Word,
    /// 256 draws a texel one unit wide.
    pub scale: Word,
    pub trigger_held: Word,
    /// A mask for the colour of its blood; negative if the object is translucent.
    pub blood: Word,
    pub(super) padding: Word,
    pub(super) logic_after_attack: Code<Logic>,
    pub(super) logic_after_flinch: Code<Logic>,
    pub(super) on_hit_after_flinch: Code<Reaction>,
    /// For the views, in a field that the original never uses.
    pub role: Code<Role>,
    pub previous_heading: Word,
    pub(super) unused_heading: Word,
    pub y_speed: Fixed,
    pub x_speed: Fixed,
    pub z_speed: Fixed,
    pub radius_squared: Fixed,
    pub radius: Word,
    pub delay: Word,
    /// The phase of a bob, or the shots left in terra's burst.
    pub bob_or_shots: Word,
    pub flinching: Word,
    /// What it touched last tick, which does it no harm again until they part.
    pub touching: Ptr<Object>,
    /// Tells it from its slot's last owner. The original keeps a player's window here.
    pub birth: Word,
    /// Counts a player's jumps, across which a view must not blend.
    pub jumps: Word,
    /// A player's lives, or a bullet's x direction: the original keeps both in this word.
    pub lives_or_direction_x: Word,
    /// A bullet's z direction. For a player it is `ob_infra`, which nothing reads.
    pub direction_z: Word,
    pub thermo: Word,
    /// Ticks left as a shadow; −1 for a translucent monster.
    pub invisible: Word,
    /// While growing, minus the scale; then a timer that ends by shrinking. With a gun, ticks left of its flash.
    pub hyper: Word,
    /// Whether a player's shot has been counted as a hit. The original notes here that a HUD needs drawing.
    pub(super) has_hit: Word,
    pub message: Code<Message>,
    pub message_length: Word,
    pub message_timer: Word,
    pub tint: Code<Tint>,
    pub tint_timer: Word,
    /// The side of the blocks that the view is broken into.
    pub pixelation: Word,
    pub pixelation_speed: Word,
    pub destination_x: Word,
    pub destination_z: Word,
    pub destination_heading: Word,
    /// The gibs or sparks that it bursts into.
    pub pieces: SpriteId,
}

impl Linked for Object {}

/// How an object is drawn (`ob_render`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Look {
    Hidden,
    /// One image a frame, at twice its size.
    Flat,
    /// One image a frame, at the object's scale.
    Scaled,
    /// Eight images a frame, at the object's scale.
    Directional,
}

/// What an object is, to someone looking at it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, VariantArray, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    #[default]
    Player,
    Monster,
    Bullet,
    /// A weapon pick-up, which wears its bullet's sprite.
    Weapon,
    Pickup,
    Spark,
    Gib,
}

impl Object {
    pub fn lives(&self) -> Word {
        self.lives_or_direction_x
    }

    pub(super) fn lives_mut(&mut self) -> &mut Word {
        &mut self.lives_or_direction_x
    }

    pub fn is_players_shot(&self) -> bool {
        self.is & group::PLAYER_SHOTS != 0
    }

    pub fn is_walking(&self) -> bool {
        matches!(self.logic.get(), Logic::Player | Logic::PlayerShielded)
    }

    pub(super) fn position(&self) -> [Fixed; 2] {
        [self.x, self.z]
    }

    pub(super) fn set_position(&mut self, position: [Fixed; 2]) {
        [self.x, self.z] = position;
    }

    /// Where its speed would take it.
    pub(super) fn next_position(&self) -> [Fixed; 2] {
        [self.x + self.x_speed, self.z + self.z_speed]
    }

    pub(super) fn offset_to(&self, other: &Self) -> [Word; 2] {
        [other.x.whole() - self.x.whole(), other.z.whole() - self.z.whole()]
    }

    /// `calcangle`.
    pub(super) fn heading_to(&self, other: &Self) -> Word {
        let [x, z] = self.offset_to(other);
        tables::heading_of(x, z)
    }

    pub(super) fn distance_squared_to(&self, other: &Self) -> u32 {
        let [x, z] = self.offset_to(other);
        (x * x + z * z).unsigned()
    }

    /// `checkcoll`.
    #[inline]
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let reach = (self.radius + other.radius).unsigned();
        self.offset_to(other).iter().all(|offset| offset.abs().unsigned() < reach)
            && self.distance_squared_to(other) < u32::from(reach).pow(2)
    }

    /// Points its speed along its heading (`calcvecs`).
    pub(super) fn aim(&mut self) {
        [self.x_speed, self.z_speed] = tables::rotation(self.heading.whole()).ahead(self.speed.whole());
    }

    pub(super) fn face(&mut self, heading: Word) {
        self.heading.set_whole(heading);
        self.aim();
    }

    pub(super) fn turn(&mut self, by: impl Into<Word>) {
        self.face(self.heading.whole() + by);
    }

    pub(super) fn set_radius(&mut self, radius: Word) {
        self.radius = radius;
        self.radius_squared = radius * radius;
    }

    pub(super) fn make_intangible(&mut self) {
        self.is = Word::ZERO;
        self.touches = Word::ZERO;
    }

    /// Moves on through the four frames of a walk (`monsternew`).
    pub(super) fn stride(&mut self) {
        self.frame += self.frame_speed;
        self.frame.wrap_whole(3);
    }
}

/// An end of the list of objects. An object only collides with those before it, so players and their
/// shots go first.
#[derive(Clone, Copy)]
pub(super) enum End {
    Front,
    Back,
}

impl World {
    /// Takes a slot, with whatever its last owner left in it; `None` if all are taken.
    pub(super) fn add_object(&mut self, end: End, role: Role) -> Option<Ptr<Object>> {
        let object = match end {
            End::Front => self.objects.push_front(&mut self.mem),
            End::Back => self.objects.push_back(&mut self.mem),
        }?;
        self.mem[object].birth = self.next_birth();
        self.mem[object].role.set(role);
        Some(object)
    }

    /// Winds up an object's timer (`rnddelay`).
    pub(super) fn restart_delay(&mut self, object: Ptr<Object>) {
        let me = &mut self.mem[object];
        me.delay = self.state.random.below(me.delay_range) + me.delay_base;
    }
}
