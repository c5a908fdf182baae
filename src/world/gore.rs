//! Blood, gibs, floor decals and sparks.

use strum::{EnumString, IntoStaticStr, VariantArray};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::behaviour::Logic;
use super::object::End;
use super::{Fate, Look, Object, Role, Sound, World};
use crate::art::ImageId;
use crate::machine::{Fixed, Linked, Links, Mem, Ptr, Word};

pub const MAX_DROPS: usize = 128;
pub const MAX_DECALS: usize = 128;
/// The top speed of blood from a wound.
pub const WOUND: i16 = 2;
/// The top speed of blood and gibs from a death.
pub const DEATH: i16 = 8;
const SPARK_SPEED: i16 = 16;
/// The top speeds, along x, y and z, of a player's gibs.
const PLAYER_GIB_SPEEDS: [i16; 3] = [16, DEATH, 16];
pub const GRAVITY: i32 = 0x8000;

/// The "violence model".
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Gore {
    /// Gibs fly through walls and vanish on landing.
    #[default]
    Meaty,
    /// Gibs stop at walls and stay where they land.
    Messy,
}

/// A drop of blood or, while `y` is positive, a wisp of a player's soul (`bl_*`).
#[derive(FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Drop {
    pub(super) links: Links,
    pub x: Fixed,
    pub y: Fixed,
    pub z: Fixed,
    pub(super) x_speed: Fixed,
    /// A wisp keeps the address of its deathhead where blood keeps its y speed.
    pub(super) y_speed_or_sucker: Fixed,
    pub(super) z_speed: Fixed,
    /// A mask over the grey for its distance.
    pub colour: Word,
    /// Tells it from its slot's last owner, in a word that the original leaves spare.
    pub birth: Word,
}

/// A gib that has landed (`go_*`).
#[derive(FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Decal {
    pub(super) links: Links,
    pub x: Word,
    pub z: Word,
    pub image: ImageId,
}

impl Linked for Drop {}
impl Linked for Decal {}

impl World {
    pub(super) fn add_drop(&mut self) -> Option<Ptr<Drop>> {
        let drop = self.drops.push_back(&mut self.mem)?;
        self.mem[drop].birth = self.next_birth();
        Some(drop)
    }

    fn random_speeds(&mut self, limits: [i16; 3]) -> [Fixed; 3] {
        limits.map(|limit| self.state.random.speed(limit))
    }
}

/// Sprays blood from a spot near an object's guts (`bloodymess`, `bloodymess2`).
pub fn bleed(world: &mut World, object: Ptr<Object>, drops: usize, speed: i16) {
    let [x, y, z] = world.random_speeds([16; 3]);
    let me = &world.mem[object];
    // The original reads 32 bits here, which takes in the next field.
    let guts_y = Fixed::from(me.guts_y) + i32::from(me.mega.unsigned());
    let (spot, colour) = ([me.x + x, guts_y + y, me.z + z], me.blood);
    for _ in 0..drops {
        let Some(drop) = world.add_drop() else { return };
        let speeds = world.random_speeds([speed; 3]);
        let drop = &mut world.mem[drop];
        [drop.x, drop.y, drop.z] = spot;
        [drop.x_speed, drop.y_speed_or_sucker, drop.z_speed] = speeds;
        drop.colour = colour;
    }
}

/// `moveblood`.
pub fn move_drops(world: &mut World) {
    let sucking = world.state.soul_suck.is_some();
    world.drops.retain(&mut world.mem, |mem, drop| {
        if mem[drop].y.whole() > 0 { sucking && move_wisp(mem, drop) } else { move_blood(&mut mem[drop]) }
    });
}

fn move_blood(drop: &mut Drop) -> bool {
    drop.y_speed_or_sucker += GRAVITY;
    drop.y += drop.y_speed_or_sucker;
    if drop.y < 0 {
        drop.x += drop.x_speed;
        drop.z += drop.z_speed;
    }
    drop.y < 0
}

fn move_wisp(mem: &mut Mem, wisp: Ptr<Drop>) -> bool {
    let Object { x, z, .. } = mem[Ptr::<Object>::at(mem[wisp].y_speed_or_sucker.unsigned() as usize)];
    let wisp = &mut mem[wisp];
    wisp.x += wisp.x_speed;
    wisp.z += wisp.z_speed;
    let (x, z) = (wisp.x.whole() - x.whole(), wisp.z.whole() - z.whole());
    (x * x + z * z).unsigned() >= 64 * 64
}

/// A new object that nothing can touch, flying off from another with one of its pieces.
fn add_piece(world: &mut World, from: Ptr<Object>, role: Role, limits: [i16; 3]) -> Option<Ptr<Object>> {
    let piece = world.add_object(End::Back, role)?;
    let speeds = world.random_speeds(limits);
    let Object { x, y, z, pieces, .. } = world.mem[from];
    let me = &mut world.mem[piece];
    (me.x, me.y, me.z, me.sprite, me.invisible) = (x, y, z, pieces, Word::ZERO);
    [me.x_speed, me.y_speed, me.z_speed] = speeds;
    me.make_intangible();
    Some(piece)
}

/// Throws one spark, with the given frame or a random one.
pub fn throw_spark(world: &mut World, from: Ptr<Object>, frame: Option<i16>) -> Option<()> {
    let spark = add_piece(world, from, Role::Spark, [SPARK_SPEED; 3])?;
    let frames = world.art[world.mem[spark].sprite].frames;
    let me = &mut world.mem[spark];
    me.frame.set_whole(frame.map_or_else(|| world.state.random.below(frames), Word::new));
    me.logic.set(Logic::Spark);
    me.look.set(Look::Flat);
    me.delay = (world.state.random.word() & 15) + 15;
    Some(())
}

/// The numbers of an object's pieces, in the order in which they are thrown.
fn piece_frames(world: &World, object: Ptr<Object>) -> impl Iterator<Item = i16> + use<> {
    (0..world.art[world.mem[object].pieces].frames.get()).rev()
}

/// Throws one of each spark (`makesparks`).
pub fn throw_sparks(world: &mut World, bullet: Ptr<Object>) {
    for frame in piece_frames(world, bullet) {
        if throw_spark(world, bullet, Some(frame)).is_none() {
            break;
        }
    }
}

/// A bullet's end.
pub fn burst(world: &mut World, bullet: Ptr<Object>) -> Fate {
    throw_sparks(world, bullet);
    Fate::Goes
}

/// `sparkslogic`.
pub fn drift(spark: &mut Object) -> Fate {
    if spark.delay.count_down() {
        return Fate::Goes;
    }
    spark.set_position(spark.next_position());
    spark.y += spark.y_speed;
    Fate::Stays
}

/// Throws one of each gib; `None` if the slots run out (`blowchunx`).
pub fn throw_gibs(world: &mut World, monster: Ptr<Object>) -> Option<()> {
    throw_these_gibs(world, monster, piece_frames(world, monster), [DEATH; 3])
}

/// The same, but further, and without the first gib, which the player has become (`playerdie`).
pub fn throw_players_gibs(world: &mut World, player: Ptr<Object>) -> Option<()> {
    let frames = piece_frames(world, player).filter(|&frame| frame != 0);
    throw_these_gibs(world, player, frames, PLAYER_GIB_SPEEDS)
}

fn throw_these_gibs(
    world: &mut World,
    from: Ptr<Object>,
    frames: impl Iterator<Item = i16>,
    limits: [i16; 3],
) -> Option<()> {
    for frame in frames {
        let gib = add_piece(world, from, Role::Gib, limits)?;
        let (scale, radius) = (world.mem[from].scale, world.art[world.mem[gib].sprite].radius);
        let me = &mut world.mem[gib];
        (me.y, me.scale) = (Fixed::from_whole(-64), scale);
        me.y_speed.add_whole(-4);
        me.logic.set(Logic::Gib);
        me.look.set(Look::Scaled);
        me.frame.set_whole(frame);
        me.set_radius(radius);
    }
    Some(())
}

/// `chunklogic`.
pub fn tumble(world: &mut World, gib: Ptr<Object>) -> Fate {
    let me = &mut world.mem[gib];
    me.y_speed += GRAVITY;
    let y = me.y + me.y_speed;
    match world.state.gore {
        Gore::Meaty => {
            me.y = y;
            if y >= 0 {
                return Fate::Goes;
            }
            me.set_position(me.next_position());
        }
        Gore::Messy if y >= 0 => {
            land(world, gib);
            return Fate::Goes;
        }
        Gore::Messy => {
            me.y = y;
            if !world.advance(gib) {
                (world.mem[gib].x_speed, world.mem[gib].z_speed) = (Fixed::ZERO, Fixed::ZERO);
            }
        }
    }
    Fate::Stays
}

/// Leaves a decal, in place of the oldest if there are too many.
fn land(world: &mut World, gib: Ptr<Object>) {
    world.play(Sound::Splat, 32, -1);
    let mem = &mut world.mem;
    let Object { x, z, sprite, frame, .. } = mem[gib];
    let (decal, image) =
        (world.decals.push_back_evicting(mem, |_, _| {}), world.art[sprite].image(frame.whole().index()));
    let decal = &mut mem[decal];
    (decal.x, decal.z, decal.image) = (x.whole(), z.whole(), image);
}
