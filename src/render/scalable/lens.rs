//! A camera behind a lens, in double precision: from the world to a window's pixels.

use std::f64::consts::TAU;
use std::ops::Range;

use crate::machine::Fixed;
use crate::machine::tables::{DARKNESS, MAX_DEPTH};
use crate::scene::Camera;

/// The depths between which things are drawn.
pub const SIGHT: Range<f64> = 1.0..MAX_DEPTH as f64;
/// The ceiling's `y`. The floor's is 0.
pub const CEILING: f64 = -256.0;

pub struct Lens {
    pub width: usize,
    pub height: usize,
    /// In pixels.
    pub focal_length: f64,
    /// The camera's `[x, z]`.
    place: [Fixed; 2],
    /// And its `y`.
    pub eye_level: f64,
    sin: f64,
    cos: f64,
}

pub fn units(length: Fixed) -> f64 {
    f64::from(length.get()) / 65536.0
}

/// How many of 15 steps darker things are at a depth in sight.
#[inline]
pub fn darkness(depth: f64) -> usize {
    DARKNESS[(depth as usize).min(MAX_DEPTH - 1)].into()
}

/// The pixels, of `count`, whose centres lie between two edges. Shapes that share an edge share no pixel and leave none.
pub fn pixels_between([start, end]: [f64; 2], count: usize) -> Range<usize> {
    // A cast to an unsigned number stops at 0.
    let [start, end] = [start, end].map(|edge| ((edge + 0.5) as usize).min(count));
    start..end.max(start)
}

impl Lens {
    pub fn new(camera: &Camera, [width, height]: [usize; 2], focal_length: f64) -> Self {
        let (sin, cos) = libm::sincos(units(camera.heading) / 256.0 * TAU);
        Self {
            width,
            height,
            focal_length,
            place: [camera.x, camera.z],
            eye_level: units(camera.y),
            sin,
            cos,
        }
    }

    /// A place in the world as `[right, ahead]` of the camera.
    #[inline]
    pub fn view(&self, [x, z]: [Fixed; 2]) -> [f64; 2] {
        let (east, north) = (units(x - self.place[0]), units(z - self.place[1]));
        [east * self.cos - north * self.sin, east * self.sin + north * self.cos]
    }

    /// A step to the right and ahead, as one east and north.
    #[inline]
    pub fn step(&self, [right, ahead]: [f64; 2]) -> [f64; 2] {
        [right * self.cos + ahead * self.sin, ahead * self.cos - right * self.sin]
    }

    /// The camera's `[x, z]`.
    pub fn place(&self) -> [f64; 2] {
        self.place.map(units)
    }

    /// How far the ray through a column's centre goes to the right for each unit ahead.
    #[inline]
    pub fn slope(&self, column: usize) -> f64 {
        (column as f64 + 0.5 - self.width as f64 / 2.0) / self.focal_length
    }

    /// Where `[right, ahead]` falls, in columns.
    #[inline]
    pub fn column_of(&self, [right, ahead]: [f64; 2]) -> f64 {
        self.width as f64 / 2.0 + right * self.focal_length / ahead
    }

    /// The horizon, in rows.
    #[inline]
    pub fn horizon(&self) -> f64 {
        self.height as f64 / 2.0
    }

    /// Whether a row looks at the floor and not the ceiling, and at what depth it meets that.
    #[inline]
    pub fn flat_in_row(&self, y: usize) -> (bool, f64) {
        let below_horizon = y as f64 + 0.5 - self.horizon();
        let is_floor = below_horizon > 0.0;
        let height = if is_floor { 0.0 } else { CEILING };
        (is_floor, (height - self.eye_level) * self.focal_length / below_horizon)
    }

    /// Where a `y` falls, in rows, at a depth where a unit is `scale` pixels long.
    #[inline]
    pub fn row_of(&self, y: f64, scale: f64) -> f64 {
        self.horizon() + (y - self.eye_level) * scale
    }
}
