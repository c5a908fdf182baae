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
    /// The texel that each row of the screen shows. It is past the column's end in rows that the sprite misses.
    rows: [u16; HEIGHT],
    /// The bands of eight rows that the sprite is in.
    reach: Range<usize>,
    bands: [u16x8; HEIGHT / LANES],
    /// Those of them in which this column has anything.
    used: Range<usize>,
}

impl Default for Stencil {
    fn default() -> Self {
        Self { shade: [0; 256], rows: [0; HEIGHT], reach: 0..0, bands: Default::default(), used: 0..0 }
    }
}

impl Stencil {
    /// Starts a sprite that covers these rows, from a 16.16 texel position.
    pub fn start(&mut self, shade: &[u16; 256], rows: Range<usize>, mut position: u32, step: u32) {
        self.shade = *shade;
        self.shade[0] = CLEAR;
        self.reach = rows.start / LANES..rows.end.div_ceil(LANES);
        self.rows[self.reach.start * LANES..self.reach.end * LANES].fill(u16::MAX);
        for row in &mut self.rows[rows] {
            *row = (position >> 16) as u16;
            position += step;
        }
    }

    /// Takes one of the sprite's columns.
    #[inline(never)]
    pub fn cut(&mut self, texels: &[u8]) {
        let texels = &texels[..texels.len().min(u16::MAX.into())];
        let (mut first, mut end) = (usize::MAX, 0);
        for band in self.reach.clone() {
            let rows = &self.rows.as_chunks::<LANES>().0[band];
            let colour = |row: u16| {
                texels.get(usize::from(row)).map_or(CLEAR, |&texel| self.shade[usize::from(texel)])
            };
            self.bands[band] = u16x8::from_array(each_lane!(|lane| colour(rows[lane])));
            if !self.bands[band].simd_eq(ALL_CLEAR).all() {
                (first, end) = (first.min(band), band + 1);
            }
        }
        self.used = first.min(end)..end;
    }

    /// `mix` takes what is on the screen, and the sprite's colours.
    #[inline(always)]
    pub fn paint(&self, column: &mut Column, mix: impl Fn(u16x8, u16x8) -> u16x8) {
        let screen = &mut column.as_chunks_mut().0[self.used.clone()];
        for (pixels, &colours) in screen.iter_mut().zip(&self.bands[self.used.clone()]) {
            let old = u16x8::from_array(*pixels);
            *pixels = colours.simd_eq(ALL_CLEAR).bitselect(old, mix(old, colours)).to_array();
        }
    }
}
