//! The rasteriser's pixels, and their way onto the screen.

use wide::u16x8;

use super::lanes::{LANES, each_lane, transpose};
use super::{HEIGHT, Lens, WIDTH};
use crate::art::rgba;
use crate::render::Target;

pub type Column = [u16; HEIGHT];

/// A window's pixels, column by column.
pub struct Raster {
    columns: Box<[Column; WIDTH]>,
    width: usize,
    height: usize,
}

/// Where a window goes on the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placement {
    pub left: usize,
    pub top: usize,
    /// The side of each of its pixels.
    pub zoom: usize,
}

impl Default for Raster {
    fn default() -> Self {
        let columns = vec![[0; HEIGHT]; WIDTH].try_into().expect("the length is WIDTH");
        Self { columns, width: 0, height: 0 }
    }
}

impl Raster {
    /// Takes the size of a lens, and leaves the pixels as they are.
    pub fn resize(&mut self, lens: Lens) {
        (self.width, self.height) = (lens.width, lens.height);
    }

    /// Takes the size of a lens, and fills every column alike.
    pub fn reset(&mut self, lens: Lens, backdrop: Option<&Column>) {
        self.resize(lens);
        match backdrop {
            Some(backdrop) => self.columns().fill(*backdrop),
            None => self.columns().as_flattened_mut().fill(0),
        }
    }

    pub fn all_columns(&self) -> &[Column; WIDTH] {
        &self.columns
    }

    pub fn columns(&mut self) -> &mut [Column] {
        &mut self.columns[..self.width]
    }

    #[inline]
    pub fn column(&mut self, x: usize) -> &mut [u16] {
        &mut self.columns[x][..self.height]
    }

    /// Breaks the picture into blocks, the first row and column of them half size (`pixelate`).
    pub fn pixelate(&mut self, side: i16) {
        let Ok(side @ 2..) = usize::try_from(side) else { return };
        let blocks = |length: usize| {
            let ends = (side / 2..length + side).step_by(side);
            ends.map(move |end| end.saturating_sub(side).min(length)..end.min(length))
                .filter(|block| !block.is_empty())
        };
        let mut sources = [0; HEIGHT];
        for down in blocks(self.height) {
            sources[down.clone()].fill(down.start as u8);
        }
        for across in blocks(self.width) {
            let column = sources.map(|source| self.columns[across.start][usize::from(source)]);
            self.columns[across].fill(column);
        }
    }

    /// Copies a window of `0RGB` words onto a target. Their top four bits are never shown.
    pub fn present(&self, target: &mut Target, at: Placement) {
        let rows = &mut target.surface[at.top * target.width..][..self.height * at.zoom * target.width];
        if (self.width, target.width, at.zoom, self.height % LANES) == (WIDTH, WIDTH, 1, 0) {
            return self.present_in_tiles(rows.as_chunks_mut().0);
        }
        for (y, row) in rows.chunks_exact_mut(target.width).enumerate() {
            for (pixel, column) in row[at.left..].chunks_exact_mut(at.zoom).zip(&self.columns[..self.width]) {
                pixel.fill(rgba(column[y / at.zoom]));
            }
        }
    }

    /// Transposes and converts eight pixels by eight at a time.
    fn present_in_tiles(&self, rows: &mut [[u32; WIDTH]]) {
        for (band, rows) in rows.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            for (tile, columns) in self.columns.as_chunks::<LANES>().0.iter().enumerate() {
                let tile_columns = each_lane!(|x| u16x8::from_array(columns[x].as_chunks().0[band]));
                let tile_rows = transpose(tile_columns);
                each_lane!(|y| rows[y].as_chunks_mut().0[tile] = rgba_lanes(tile_rows[y]));
            }
        }
    }
}

/// [`rgba`] for eight pixels.
#[inline(always)]
fn rgba_lanes(colours: u16x8) -> [u32; LANES] {
    const RED_BLUE: u16x8 = u16x8::splat(0x0f0f);
    const GREEN: u16x8 = u16x8::splat(0x00f0);
    const ALPHA: u16x8 = u16x8::splat(0xff00);
    // A nibble in both halves of a byte is its 8-bit level.
    let red_blue = colours & RED_BLUE;
    let red_green: u16x8 = (red_blue >> 8) | ((colours & GREEN) << 4);
    let (red_green, blue_alpha): (u16x8, u16x8) =
        (red_green | (red_green << 4), red_blue | (red_blue << 4) | ALPHA);
    bytemuck::cast([red_green.interleave_low(blue_alpha), red_green.interleave_high(blue_alpha)])
}
