//! The later engine's own arithmetic, in which a pixel is a place in the screen's palette.

use std::f64::consts::PI;
use std::sync::LazyLock;

use wide::u16x8;

use crate::art::ScreenPalette;
use crate::machine::tables::Matrix;
use crate::machine::{Fixed, Word, divide_or_keep};
use crate::render::software::columns::{CEILING, Edges};
use crate::render::software::eye::Eye;
use crate::render::software::lanes::each_lane;
use crate::render::software::walls::{FRACTION_BITS, Seen};
use crate::render::software::{Engine, HALVABLE, Lens, WIDTH};
use crate::scene::Style;

/// `calcrays`, in single precision. They only find where along a wall a column is, so half of each is unused.
static RAYS: LazyLock<[Matrix; WIDTH]> = LazyLock::new(|| {
    const AHEAD: f32 = 800.0;
    const APART: f32 = 5.0;
    std::array::from_fn(|column| {
        let x = APART * (column as f32 - (WIDTH - 1) as f32 / 2.0);
        let length = (x * x + AHEAD * AHEAD).sqrt();
        let [cos, sin] = [AHEAD, x].map(|side| (side / length * 32766.0) as i16);
        Matrix([cos, -sin, sin, cos])
    })
});

/// `gridoffs`: one ring more than in 1995, and rounded to the nearest cell.
static CELLS_IN_SIGHT: LazyLock<Vec<[i16; 2]>> = LazyLock::new(|| {
    let mut cells = Vec::new();
    for radius in 0..=7 {
        for step in 0..64 {
            let (sin, cos) = libm::sincos(f64::from(step) * PI / 32.0);
            let cell = [cos, sin].map(|part| libm::round(f64::from(radius) * part) as i16);
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
    }
    cells
});

pub struct Later<'a> {
    pub palette: &'a ScreenPalette,
}

impl Later<'_> {
    /// Mixes the colours of two sets of pixels.
    #[inline(always)]
    fn mix(&self, first: u16x8, second: u16x8, mix: impl Fn(u16, u16) -> u16) -> u16x8 {
        let (palette, first, second) = (self.palette, first.to_array(), second.to_array());
        u16x8::from_array(each_lane!(|lane| {
            palette.nearest(mix(palette.colour(first[lane]), palette.colour(second[lane])))
        }))
    }
}

impl Engine for Later<'_> {
    const LISTS_MOVING_WALLS_FIRST: bool = true;
    const WALL_MARGIN: i16 = 2;

    fn cells_in_sight() -> &'static [[i16; 2]] {
        &CELLS_IN_SIGHT
    }

    #[inline]
    fn hides(wall: &Seen, other: &Seen) -> bool {
        let is_in_front = || {
            wall.separates(other).unwrap_or_else(|| wall.open != 0 || other.separates(wall) == Some(false))
        };
        wall.near < other.far && (wall.far <= other.near || wall.overlaps(other) && is_in_front())
    }

    fn rays(_: Lens) -> &'static [Matrix] {
        &*RAYS
    }

    #[inline]
    fn wall_depth(wall: &Seen, _: Matrix, along: u16) -> i32 {
        let (left, right) = (Word::new(wall.left[1]), Word::new(wall.right[1]));
        (left + (right - left).times(along.cast_signed()).whole()).get().into()
    }

    #[inline]
    fn wall_edges(eye: &Eye, eighths: i32) -> Edges {
        let edge = |y| divide_or_keep(eye.magnify(eye.below(y)) << FRACTION_BITS, eighths);
        Edges { top: edge(CEILING), bottom: edge(Fixed::ZERO) }
    }

    #[inline]
    fn upper_wall(eye: &Eye) -> Fixed {
        -eye.below(CEILING)
    }

    #[inline]
    fn magnify_sprite(eye: &Eye, scaled: Fixed) -> i32 {
        i32::from((scaled.get() >> 8) as i16) * eye.lens.focal_length
    }

    fn has_stray_carry(style: Style) -> bool {
        style != Style::Translucent
    }

    #[inline(always)]
    fn filter(&self, pixel: u16, mask: u16) -> u16 {
        self.palette.nearest(self.palette.colour(pixel) & mask)
    }

    #[inline(always)]
    fn blend(&self, behind: u16x8, sprite: u16x8) -> u16x8 {
        self.mix(behind, sprite, |behind, sprite| ((behind & HALVABLE) + (sprite & HALVABLE)) >> 1)
    }

    #[inline(always)]
    fn darken(&self, behind: u16x8) -> u16x8 {
        self.mix(behind, behind, |behind, _| (behind & HALVABLE) >> 1)
    }

    #[inline(always)]
    fn thermal(&self, sprite: u16x8) -> u16x8 {
        self.mix(sprite, sprite, |sprite, _| !sprite)
    }
}
