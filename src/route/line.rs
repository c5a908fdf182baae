//! Straight lines on the map.

use glam::Vec2;

use crate::formats::map::{Point, Zone};

/// A wall, a trigger line or a stretch of a route. `x` is east and `y` is north.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    /// A zone's left end.
    pub start: Vec2,
    /// Its right end.
    pub end: Vec2,
}

/// A place on the map as a vector.
pub fn place(x: i16, z: i16) -> Vec2 {
    Vec2::new(x.into(), z.into())
}

impl From<&Zone> for Line {
    fn from(zone: &Zone) -> Self {
        let [start, end] = [zone.left, zone.right].map(|Point { x, z }| place(x, z));
        Self { start, end }
    }
}

impl Line {
    /// The point that is this part of the way along it.
    pub fn at(self, part: f32) -> Vec2 {
        self.start.lerp(self.end, part)
    }

    /// Its length.
    pub fn length(self) -> f32 {
        self.start.distance(self.end)
    }

    /// The part of the way along it that a point is beside: below 0 or above 1 past its ends.
    pub fn part_beside(self, point: Vec2) -> f32 {
        let run = self.end - self.start;
        run.dot(point - self.start) / run.length_squared().max(1.0)
    }

    /// How far a point is from it.
    pub fn distance(self, point: Vec2) -> f32 {
        point.distance(self.at(self.part_beside(point).clamp(0.0, 1.0)))
    }

    /// The part of the way along it at which it crosses another line.
    pub fn crossing(self, other: Self) -> Option<f32> {
        let (run, other_run, offset) =
            (self.end - self.start, other.end - other.start, other.start - self.start);
        let [part, other_part] =
            [other_run, run].map(|run_of| offset.perp_dot(run_of) / run.perp_dot(other_run));
        ((0.0..=1.0).contains(&part) && (0.0..=1.0).contains(&other_part)).then_some(part)
    }

    /// Whether a point is on the side from which a wall is seen.
    pub fn faces(self, point: Vec2) -> bool {
        (self.end - self.start).perp_dot(point - self.start) < 0.0
    }
}
