//! Walls and trigger lines.

use super::CELL_SIDE;
use crate::formats::{Fault, Reader};

/// The size of a zone in a file, and in play.
pub const ZONE_BYTES: usize = 32;
/// The length of a direction.
const UNIT: f32 = 32766.0;

/// A place on the map, or a direction in which 32766 is one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Point {
    /// East.
    pub x: i16,
    /// North.
    pub z: i16,
}

/// What the map's editor took a zone for. The game goes by the grid that lists it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ZoneKind {
    /// 1: it is drawn, and stops things.
    Wall,
    /// 2: it sets off an event.
    Trigger,
    /// Any other number.
    Other(i16),
}

/// A wall or a trigger line (`zo_*`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Zone {
    /// Which of the two it is.
    pub kind: ZoneKind,
    /// Its left end, as seen from the front.
    pub left: Point,
    /// Its right end.
    pub right: Point,
    /// The direction a quarter turn anticlockwise from `along`.
    pub normal: Point,
    /// The direction from its left end to its right.
    pub along: Point,
    /// The distance between its ends.
    pub length: i16,
    /// A wall's textures, from the left.
    pub textures: [u8; 8],
    /// Twice the number of textures that fit along a wall. If it is negative, it halves the texture that many times.
    pub repeats: i16,
    /// A trigger line's event, and 0 for a wall.
    pub event: i16,
}

impl Zone {
    /// A wall with one texture, repeated to keep it near its natural width.
    pub fn wall(left: Point, right: Point, texture: u8) -> Self {
        let line = Self::trigger(left, right, 0);
        // The limits are the geometric means of a quarter, a half and a whole texture.
        let repeats = match i32::from(line.length) {
            ..91 => -2,
            91..182 => -1,
            length => 2 * ((length + CELL_SIDE / 2) / CELL_SIDE) as i16,
        };
        Self { kind: ZoneKind::Wall, textures: [texture; 8], repeats, ..line }
    }

    /// A line that sets off an event.
    pub fn trigger(left: Point, right: Point, event: u8) -> Self {
        let (kind, event) = (ZoneKind::Trigger, event.into());
        let (normal, along) = Default::default();
        let mut zone =
            Self { kind, left, right, normal, along, length: 0, textures: [0; 8], repeats: 0, event };
        zone.set_ends(left, right);
        zone
    }

    /// Where one wall of a morph ends up. It has no normal, and so no grid lists it.
    pub fn morph_target(left: Point, right: Point) -> Self {
        Self { normal: Point::default(), ..Self::wall(left, right, 0) }
    }

    /// The textures that show along a wall, from its left.
    pub fn shown_textures(&self) -> &[u8] {
        &self.textures[..(self.repeats.clamp(1, 16) as usize).div_ceil(2)]
    }

    /// Moves its ends, and works out its directions and its length from them.
    pub fn set_ends(&mut self, left: Point, right: Point) {
        let run = [f32::from(right.x) - f32::from(left.x), f32::from(right.z) - f32::from(left.z)];
        let length = (run[0] * run[0] + run[1] * run[1]).sqrt();
        let [x, z] = run.map(|part| (part / length * UNIT).round() as i16);
        (self.left, self.right, self.length) = (left, right, length.round() as i16);
        (self.along, self.normal) = (Point { x, z }, Point { x: -z, z: x });
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self, Fault> {
        let point = |reader: &mut Reader| Ok(Point { x: reader.i16()?, z: reader.i16()? });
        Ok(Self {
            kind: match reader.i16()? {
                1 => ZoneKind::Wall,
                2 => ZoneKind::Trigger,
                other => ZoneKind::Other(other),
            },
            left: point(reader)?,
            right: point(reader)?,
            normal: point(reader)?,
            along: point(reader)?,
            length: reader.i16()?,
            textures: reader.array()?,
            repeats: reader.i16()?,
            event: reader.i16()?,
        })
    }

    /// Its record, as a file has it and as the game starts with it.
    pub fn to_bytes(&self) -> [u8; ZONE_BYTES] {
        let Self { kind, left, right, normal, along, length, textures, repeats, event } = *self;
        let kind = match kind {
            ZoneKind::Wall => 1,
            ZoneKind::Trigger => 2,
            ZoneKind::Other(other) => other,
        };
        let before = [kind, left.x, left.z, right.x, right.z, normal.x, normal.z, along.x, along.z, length];
        let mut bytes = [0; ZONE_BYTES];
        bytes[..20].copy_from_slice(before.map(i16::to_be_bytes).as_flattened());
        bytes[20..28].copy_from_slice(&textures);
        bytes[28..].copy_from_slice([repeats, event].map(i16::to_be_bytes).as_flattened());
        bytes
    }
}
