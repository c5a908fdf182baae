//! The 1995 engine's own arithmetic, in which a pixel is a `0RGB` word.

use wide::u16x8;

use super::rays::{RAYS_64, RAYS_128};
use crate::machine::tables::{CELLS_IN_SIGHT, Matrix};
use crate::machine::{Fixed, divide_or_keep};
use crate::render::software::columns::{CEILING, Edges, turn};
use crate::render::software::eye::Eye;
use crate::render::software::walls::{FRACTION_BITS, Seen};
use crate::render::software::{self, Engine, Lens, WIDTH};
use crate::scene::Style;

const HALVABLE: u16x8 = u16x8::splat(software::HALVABLE);
const THERMAL: u16x8 = u16x8::splat(0x00f);

pub struct Of1995;

impl Engine for Of1995 {
    const LISTS_MOVING_WALLS_FIRST: bool = false;
    const WALL_MARGIN: i16 = 1;

    fn cells_in_sight() -> &'static [[i16; 2]] {
        &CELLS_IN_SIGHT
    }

    #[inline]
    fn hides(wall: &Seen, other: &Seen) -> bool {
        let may_hide = wall.overlaps(other) && wall.near < other.far;
        may_hide
            && (wall.far <= other.near
                || wall.open != 0
                || wall.separates(other).unwrap_or_else(|| other.separates(wall) == Some(false)))
    }

    fn rays(lens: Lens) -> &'static [Matrix] {
        let rays = if lens.focal_length == 64 { &*RAYS_64 } else { &*RAYS_128 };
        &rays[(WIDTH - lens.width) / 2..][..lens.width]
    }

    #[inline]
    fn wall_depth(wall: &Seen, Matrix([_, _, c, d]): Matrix, along: u16) -> i32 {
        let (left, right) = (turn(wall.left, c, d) << 1, turn(wall.right, c, d) << 1);
        left.wrapping_add(((right.wrapping_sub(left) >> 16) * i32::from(along)) << 1) >> 16
    }

    #[inline]
    fn wall_edges(eye: &Eye, eighths: i32) -> Edges {
        let edge = |y| divide_or_keep(eye.magnify(eye.below(y)), eighths >> FRACTION_BITS);
        Edges { top: edge(CEILING), bottom: edge(Fixed::ZERO) }
    }

    #[inline]
    fn upper_wall(eye: &Eye) -> Fixed {
        -eye.below(CEILING) - Fixed::from_whole((eye.camera.y.whole() <= -128).into())
    }

    #[inline]
    fn magnify_sprite(eye: &Eye, scaled: Fixed) -> i32 {
        scaled.get() >> (8 - eye.lens.focal_length.ilog2())
    }

    fn has_stray_carry(style: Style) -> bool {
        style == Style::Solid
    }

    #[inline(always)]
    fn filter(&self, pixel: u16, mask: u16) -> u16 {
        pixel & mask
    }

    #[inline(always)]
    fn blend(&self, behind: u16x8, sprite: u16x8) -> u16x8 {
        ((behind & HALVABLE) + (sprite & HALVABLE)) >> 1
    }

    #[inline(always)]
    fn darken(&self, behind: u16x8) -> u16x8 {
        (behind & HALVABLE) >> 1
    }

    #[inline(always)]
    fn thermal(&self, sprite: u16x8) -> u16x8 {
        sprite & THERMAL
    }
}
