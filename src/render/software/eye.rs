//! A camera behind a lens: from the world to the screen, whose middle is 0, 0.

use super::Lens;
use crate::machine::tables::{self, MAX_DEPTH, Matrix};
use crate::machine::{Fixed, divide, divide_or_keep};
use crate::scene::Camera;

pub struct Eye<'a> {
    pub camera: &'a Camera,
    pub lens: Lens,
    pub half_width: i32,
    pub half_height: i32,
    /// From the world's axes to the camera's.
    to_view: Matrix,
    /// And back.
    pub to_world: Matrix,
}

impl<'a> Eye<'a> {
    pub fn new(camera: &'a Camera, lens: Lens) -> Self {
        let rotation = |heading: Fixed| match heading.fraction().get() {
            0 => tables::rotation(heading.whole()),
            _ => Matrix::of_turns(f64::from(heading.get()) / f64::from(1 << 24)),
        };
        let [half_width, half_height] = [lens.width, lens.height].map(|side| side as i32 / 2);
        Self {
            camera,
            lens,
            half_width,
            half_height,
            to_view: rotation(camera.heading),
            to_world: rotation(-camera.heading),
        }
    }

    /// A place as `[right, ahead]` of the camera. For whole units this is the original's arithmetic.
    #[inline]
    pub fn view(&self, [x, z]: [Fixed; 2]) -> [Fixed; 2] {
        let [x, z] = [x - self.camera.x, z - self.camera.z].map(|offset| i64::from(offset.get()));
        let [a, b, c, d] = self.to_view.0.map(i64::from);
        [x * a + z * b, x * c + z * d].map(|sum| Fixed::new((sum >> 15) as i32))
    }

    /// How far below the camera a height is.
    #[inline]
    pub fn below(&self, y: Fixed) -> Fixed {
        y - self.camera.y
    }

    /// A length times the focal length, ready to be divided by a depth.
    #[inline]
    pub fn magnify(&self, length: Fixed) -> i32 {
        ((i64::from(length.get()) * i64::from(self.lens.focal_length)) >> 16) as i32
    }

    /// The rows of a floor or ceiling at a height, from the screen's edge inwards, each with its depth, until it
    /// is out of sight.
    pub fn flat_rows(&self, y: i16) -> impl Iterator<Item = (usize, u16)> + use<> {
        let (height, half) = (self.magnify(self.below(Fixed::from_whole(y))), self.half_height);
        let (edge, inwards) = if y == 0 { (half - 1, -1) } else { (-half, 1) };
        (0..edge.abs())
            .map(move |step| edge + step * inwards)
            .map(move |row| ((row + half) as usize, divide_or_keep(height, row).cast_unsigned()))
            .take_while(|&(_, depth)| usize::from(depth) < MAX_DEPTH)
    }

    /// Where a length at a depth falls on the screen; `None` if that overflows.
    #[inline]
    pub fn try_project(&self, length: i32, depth: i32) -> Option<i16> {
        divide(length.wrapping_mul(self.lens.focal_length), depth)
    }

    /// The same, where the original does not notice overflow.
    #[inline]
    pub fn project(&self, length: i32, depth: i32) -> i16 {
        divide_or_keep(length.wrapping_mul(self.lens.focal_length), depth)
    }
}
