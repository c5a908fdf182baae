//! Objects against walls and trigger lines.

use std::mem::offset_of;

use wide::{i16x8, u16x8};
use zerocopy::IntoBytes;

use super::walls::{Point, Zone};
use super::{Object, World};
use crate::machine::{Fixed, Ptr, Word};

/// Further than any radius.
const FAR: u16 = 0x3fff;

/// A wall that an object is inside.
#[derive(Clone, Copy)]
pub struct Overlap {
    normal: Point,
    depth: Word,
}

impl Overlap {
    /// Pushes to the wall's front, whichever side the object is on (`adjustposq`).
    fn push_out(self, [x, z]: [Fixed; 2]) -> [Fixed; 2] {
        [x - self.depth.times(self.normal.x), z - self.depth.times(self.normal.z)]
    }
}

impl Zone {
    /// How far a point is from the line; out of all reach past its ends, which is why corners can be cut. A zone
    /// answers each query once (`checkpolydist`).
    ///
    /// Much of a tick is spent here, so the words are unswapped and multiplied all at once.
    #[inline(always)]
    fn distance(&mut self, query: Word, point: i16x8) -> u16 {
        if std::mem::replace(&mut self.query, query) == query {
            return u16::MAX;
        }
        let bytes = &self.as_bytes()[offset_of!(Self, right)..][..16];
        let swapped: u16x8 = bytemuck::pod_read_unaligned(bytes);
        let right_normal_along: [u32; 4] = bytemuck::cast::<u16x8, _>((swapped << 8) | (swapped >> 8));
        let right = right_normal_along[0];
        let offset = bytemuck::cast::<_, i16x8>([right, right, right, right]) - point;
        let [_, across, along, _] = offset.dot(bytemuck::cast(right_normal_along)).to_array();
        let (across, along) = (Fixed::new(across << 1), Fixed::new(along << 1));
        let beside = along.whole().unsigned() < self.length.unsigned();
        std::hint::select_unpredictable(beside, across.abs().whole().unsigned(), u16::MAX)
    }
}

/// A point as [`Zone::distance`] takes it.
fn repeated(Point { x, z }: Point) -> i16x8 {
    let (x, z) = (x.get(), z.get());
    i16x8::from_array([x, z, x, z, x, z, x, z])
}

impl World {
    /// `incframe`. Maps ship with their zones marked 1 or 2, so a level's first two queries miss some.
    fn next_query(&mut self) -> Word {
        self.state.query += 1;
        if self.state.query == 0 {
            for zone in self.mem.slice_mut(self.zones, self.map.zones.len()) {
                zone.query = Word::ZERO;
            }
            self.state.query += 1;
        }
        self.state.query
    }

    /// The nearest wall, if `object` would be inside it at `position` (`checknewslow`).
    pub(super) fn wall_at(&mut self, object: Ptr<Object>, position: [Fixed; 2]) -> Option<Overlap> {
        self.wall_within(self.mem[object].radius, position)
    }

    /// The nearest wall, if it is within a radius of `position`.
    pub(super) fn wall_within(&mut self, radius: Word, position: [Fixed; 2]) -> Option<Overlap> {
        let (query, point) = (self.next_query(), Point::from(position));
        let (mut nearest, lanes) = (FAR, repeated(point));
        let mut note = |distance: u16, wall: Ptr<Zone>| {
            if distance < nearest {
                (nearest, self.state.nearest_wall) = (distance, wall);
            }
        };
        for wall in self.walls_near.of(point).iter().map(|&number| self.zones.plus(number.into())) {
            note(self.mem[wall].distance(query, lanes), wall);
        }
        let mut cursor = self.polygons.first(&self.mem);
        while let Some(polygon) = cursor {
            let (first, count) = (self.mem[polygon].first, self.mem[polygon].count.index());
            for (number, wall) in self.mem.slice_mut(first, count).iter_mut().enumerate() {
                note(wall.distance(query, lanes), first.plus(number));
            }
            cursor = self.polygons.after(&self.mem, polygon);
        }
        let depth = radius - nearest.cast_signed();
        (depth > 0).then(|| Overlap { normal: self.mem[self.state.nearest_wall].normal, depth })
    }

    /// The event of the first trigger line that a player is on, even if it is spent (`checknew2`).
    pub(super) fn trigger_under(&mut self, player: Ptr<Object>) -> Option<Word> {
        let query = self.next_query();
        let (point, radius) = (Point::from(self.mem[player].position()), self.mem[player].radius.unsigned());
        self.triggers_near.of(point).iter().find_map(|&number| {
            let line = &mut self.mem[self.zones.plus(number.into())];
            (line.distance(query, repeated(point)) < radius).then_some(line.open_or_event)
        })
    }

    /// Moves a player to `position`, pushed out of up to two walls. False if there is no room.
    pub(super) fn slide_to(&mut self, player: Ptr<Object>, mut position: [Fixed; 2]) -> bool {
        for _ in 0..3 {
            let Some(wall) = self.wall_at(player, position) else {
                self.mem[player].set_position(position);
                return true;
            };
            position = wall.push_out(position);
        }
        false
    }

    /// Moves an object at its speed. False if a wall is in the way, or has moved onto it (`checkvecs`).
    pub(super) fn advance(&mut self, object: Ptr<Object>) -> bool {
        let (here, there) = (self.mem[object].position(), self.mem[object].next_position());
        if self.wall_at(object, there).is_none() {
            self.mem[object].set_position(there);
            return true;
        }
        if let Some(wall) = self.wall_at(object, here) {
            self.mem[object].set_position(wall.push_out(here));
        }
        false
    }
}
