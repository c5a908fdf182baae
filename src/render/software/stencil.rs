//! One column of a sprite, scaled and shaded once for all the columns of the screen that show it.

use std::ops::Range;

use wide::u16x8;

use super::HEIGHT;
use super::lanes::{LANES, each_lane};
use super::raster::Column;

/// No shade has this colour.
const CLEAR: u16 = 0x4000;
const ALL_CLEAR: u16x8 = u16x8::splat(CLEAR);

pub struct Stencil {
    /// The shade, with [`CLEAR`] for texel 0.
    shade: [u16; 256],
    /// The rows of the screen that the sprite covers.
    reach: Range<usize>,
    /// The 16.16 texel position of the first of them, and the step to the next.
    start: u32,
    step: u32,
    /// A little over 2³² ÷ `step`.
    inverse_step: u64,
    colours: Column,
    /// The bands of eight rows in which this column has anything.
    bands: Range<usize>,
}

impl Default for Stencil {
    fn default() -> Self {
        Self {
            shade: [0; 256],
            reach: 0..0,
            start: 0,
            step: 1,
            inverse_step: 0,
            colours: [0; HEIGHT],
            bands: 0..0,
        }
    }
}

impl Stencil {
    /// Starts a sprite.
    pub fn start(&mut self, shade: &[u16; 256], reach: Range<usize>, start: u32, step: u32) {
        self.shade = *shade;
        self.shade[0] = CLEAR;
        (self.reach, self.start, self.step) = (reach, start, step);
        self.inverse_step = u64::from(u32::MAX / step) + 1;
    }

    /// The row in which a texel starts, or the one before it.
    fn row_near(&self, texel: usize) -> usize {
        let ahead = ((texel as u64) << 16).saturating_sub(self.start.into());
        self.reach.start + ((ahead * self.inverse_step) >> 32).min(HEIGHT as u64) as usize
    }

    /// Takes one of the sprite's columns.
    #[inline(never)]
    pub fn cut(&mut self, texels: &[u8]) {
        let solid = solid_part(texels);
        let end = (self.row_near(solid.end) + 1).min(self.reach.end);
        let first = self.row_near(solid.start).min(end);
        if solid.is_empty() || first == end {
            return self.bands = 0..0;
        }
        self.bands = first / LANES..end.div_ceil(LANES);
        let bands = self.colours.as_chunks_mut().0;
        (bands[self.bands.start], bands[self.bands.end - 1]) = (ALL_CLEAR.to_array(), ALL_CLEAR.to_array());

        let mut position = self.start + (first - self.reach.start) as u32 * self.step;
        let mut next = || {
            let texel = texels[(position >> 16) as usize];
            position += self.step;
            self.shade[usize::from(texel)]
        };
        let (eights, rest) = self.colours[first..end].as_chunks_mut::<LANES>();
        for colours in eights {
            each_lane!(|lane| colours[lane] = next());
        }
        rest.fill_with(next);
    }

    /// `mix` takes what is on the screen, and the sprite's colours.
    #[inline(always)]
    pub fn paint(&self, column: &mut Column, mix: impl Fn(u16x8, u16x8) -> u16x8) {
        let screen = &mut column.as_chunks_mut().0[self.bands.clone()];
        for (pixels, &colours) in screen.iter_mut().zip(&self.colours.as_chunks().0[self.bands.clone()]) {
            let (old, colours) = (u16x8::from_array(*pixels), u16x8::from_array(colours));
            *pixels = colours.simd_eq(ALL_CLEAR).bitselect(old, mix(old, colours)).to_array();
        }
    }
}

/// Leaves out the clear texels at both ends, eight at a time.
fn solid_part(texels: &[u8]) -> Range<usize> {
    let is_clear = |eight: &&[u8; 8]| u64::from_ne_bytes(**eight) == 0;
    let start = 8 * texels.as_chunks().0.iter().take_while(is_clear).count();
    start..texels.len() - 8 * texels[start..].as_rchunks().1.iter().rev().take_while(is_clear).count()
}
