//! Walls and trigger lines, and the ways in which walls move.

use std::ops::{Add, Sub};

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use super::World;
use crate::formats::map::{MAX_POLYGON_WALLS, Motion};
use crate::machine::{Fixed, Linked, Links, Mem, Ptr, Word, tables};

pub const MAX_DOORS: usize = 16;
pub const MAX_POLYGONS: usize = 32;
/// A door that is fully open, or a morph that is complete.
const COMPLETE: i16 = 0x4000;
const DOOR_SPEED: i16 = 0x100;

/// A place on the map, or a direction in which 32766 is one.
#[derive(Debug, Clone, Copy, Default, PartialEq, FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Point {
    pub x: Word,
    pub z: Word,
}

/// A wall or a trigger line (`zo_*`).
#[derive(Debug, Clone, Copy, FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Zone {
    /// The last query that looked at it.
    pub(super) query: Word,
    /// Its ends, as seen from the front.
    pub left: Point,
    pub right: Point,
    pub(super) normal: Point,
    pub(super) along: Point,
    pub length: Word,
    pub textures: [u8; 8],
    /// Twice the number of textures that fit along it; or, if not positive, minus the log of a stretch.
    pub repeats: Word,
    /// For a wall, how far it has slid open, of 0x8000. For a trigger, its event, negated once spent.
    pub open_or_event: Word,
}

/// A wall that is sliding open (`do_*`).
#[derive(FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Door {
    pub(super) links: Links,
    pub(super) wall: Ptr<Zone>,
    pub(super) left: Point,
    pub(super) right: Point,
    pub(super) progress: Word,
    pub(super) speed: Word,
}

/// A ring of walls that turns or morphs (`rp_*`).
#[derive(FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Polygon {
    pub(super) links: Links,
    pub(super) speed: Word,
    pub(super) progress: Word,
    pub(super) flags: Word,
    pub(super) centre: Point,
    pub first: Ptr<Zone>,
    pub count: Word,
    pub(super) corners: [Corner; MAX_POLYGON_WALLS],
}

/// The left end of one of a polygon's walls.
#[derive(Clone, Copy, FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Corner {
    /// From the centre; in a morph, from the first place to the last.
    pub(super) offset: Point,
    /// The wall's first direction; in a morph, the first place.
    pub(super) base: Point,
}

impl Linked for Door {}
impl Linked for Polygon {}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, z: self.z + other.z }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, z: self.z - other.z }
    }
}

impl From<[Fixed; 2]> for Point {
    fn from([x, z]: [Fixed; 2]) -> Self {
        Self { x: x.whole(), z: z.whole() }
    }
}

impl Point {
    pub(super) fn dot(self, direction: Self) -> Fixed {
        self.x.times(direction.x) + self.z.times(direction.z)
    }

    /// This much of it, where [`COMPLETE`] is all.
    fn part(self, progress: Word) -> Self {
        [self.x, self.z].map(|length| (length * progress) << 2).into()
    }

    /// Its direction (`calcnormvec`). A point has none, where the original divides by zero.
    fn normalised(self) -> Self {
        const ROOT_TWO: u64 = 92681;
        let (mut square, mut factor) = ((self.x * self.x + self.z * self.z).unsigned(), 1_u64 << 16);
        while square >= 16384 {
            square /= 2;
            factor = (factor * ROOT_TWO) >> 16;
        }
        let length = ((u64::from(tables::square_root(square)) * factor) >> 16) as u16;
        let length = length.max(self.x.abs().unsigned()).max(self.z.abs().unsigned()).cast_signed();
        let unit = |part: Word| Fixed::from_whole(part.get()).get().checked_div(length.into()).unwrap_or(0);
        [self.x, self.z].map(|part| Fixed::new(unit(part).wrapping_mul(32766))).into()
    }
}

impl Zone {
    fn set_direction(&mut self, along: Point) {
        self.along = along;
        self.normal = Point { x: -along.z, z: along.x };
    }
}

impl Door {
    fn place(&self, progress: Word) -> (Point, Point, Word) {
        let width = self.right - self.left;
        let left = self.left - width.part(progress);
        (left, left + width, progress << 1)
    }
}

fn slide(mem: &mut Mem, door: Ptr<Door>, progress: Word) {
    mem[door].progress = progress;
    let (place, wall) = (mem[door].place(progress), mem[door].wall);
    let wall = &mut mem[wall];
    (wall.left, wall.right, wall.open_or_event) = place;
}

/// `exec_opendoor`. A seventeenth door would trample memory in the original; here the oldest snaps open.
pub fn open_door(world: &mut World, wall: Ptr<Zone>) {
    let mem = &mut world.mem;
    let door = world.doors.push_back_evicting(mem, |mem, oldest| slide(mem, oldest, COMPLETE.into()));
    let Zone { left, right, .. } = mem[wall];
    let door = &mut mem[door];
    (door.wall, door.left, door.right) = (wall, left, right);
    (door.progress, door.speed) = (Word::ZERO, DOOR_SPEED.into());
}

/// `dodoors`.
pub fn slide_doors(world: &mut World) {
    world.doors.retain(&mut world.mem, |mem, door| {
        let progress = mem[door].progress + mem[door].speed;
        slide(mem, door, progress);
        progress != COMPLETE
    });
}

/// `exec_rotpolys`. False if too many are moving already.
pub fn start_moving(world: &mut World, motion: Motion) -> bool {
    let mem = &mut world.mem;
    let Some(polygon) = world.polygons.push_back(mem) else { return false };
    let (first, count) = (world.zones.plus(motion.first.into()), usize::from(motion.count));
    let mean = |part: fn(&Zone) -> Word| {
        let sum: i32 = mem.slice(first, count).iter().map(|wall| i32::from(part(wall).get())).sum();
        Word::new((sum / count as i32) as i16)
    };
    let centre = Point { x: mean(|wall| wall.left.x), z: mean(|wall| wall.left.z) };
    for number in 0..count {
        let Zone { left, along, .. } = mem[first.plus(number)];
        mem[polygon].corners[number] = if motion.flags & Motion::MORPHS == 0 {
            Corner { offset: left - centre, base: along }
        } else {
            Corner { offset: mem[first.plus(count + number)].left - left, base: left }
        };
    }
    let polygon = &mut mem[polygon];
    (polygon.first, polygon.count, polygon.centre) = (first, Word::new(count as i16), centre);
    (polygon.speed, polygon.flags, polygon.progress) = (motion.speed.into(), motion.flags.into(), Word::ZERO);
    true
}

/// `dorots`.
pub fn move_polygons(world: &mut World) {
    world.polygons.retain(&mut world.mem, |mem, polygon| {
        let this = &mut mem[polygon];
        if this.speed != 0 {
            this.progress += this.speed;
            if this.flags & Motion::MORPHS == 0 { turn(mem, polygon) } else { morph(mem, polygon) }
        }
        true
    });
}

fn turn(mem: &mut Mem, polygon: Ptr<Polygon>) {
    let Polygon { progress, centre, first, count, corners, .. } = mem[polygon];
    let rotation = tables::fine_rotation(progress);
    let turned = |point: Point| Point::from(rotation.apply(point.x, point.z));
    let walls = mem.slice_mut(first, count.index());
    for (wall, corner) in walls.iter_mut().zip(&corners) {
        wall.left = turned(corner.offset) + centre;
        wall.set_direction(turned(corner.base));
    }
    close_ring(walls);
}

fn morph(mem: &mut Mem, polygon: Ptr<Polygon>) {
    let this = &mut mem[polygon];
    if this.progress <= 0 {
        (this.progress, this.speed) = (Word::ZERO, -this.speed);
    } else if this.progress >= COMPLETE {
        this.progress = COMPLETE.into();
        this.speed = if this.flags & Motion::REPEATS == 0 { Word::ZERO } else { -this.speed };
    }
    let Polygon { progress, first, count, corners, .. } = *this;
    let walls = mem.slice_mut(first, count.index());
    for (wall, corner) in walls.iter_mut().zip(&corners) {
        wall.left = corner.base + corner.offset.part(progress);
    }
    close_ring(walls);
    for wall in walls {
        wall.set_direction((wall.right - wall.left).normalised());
    }
}

/// Each wall ends where the next begins.
fn close_ring(walls: &mut [Zone]) {
    for number in 0..walls.len() {
        walls[number].right = walls[(number + 1) % walls.len()].left;
    }
}
