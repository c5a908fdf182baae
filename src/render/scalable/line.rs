//! The walls' pixels in one row, carried down the window.
//!
//! At any large size a wall's texel is several rows tall, so a row is much like the one above it. Each column's 64
//! texels are filed under the rows in which they start. Going down a row then makes only those changes, and the walls
//! are copied to the picture whole. The work grows with the width of the picture, and not with its area.

use std::ops::Range;

use super::colours::{Colours, NO_TINT};
use super::walls::Edges;
use crate::art::Art;
use crate::formats::texture::TEXTURE_SIDE;

/// How many rows' changes are filed at once: few enough to stay in the cache.
pub const ROWS_AT_ONCE: usize = 256;
const ONE_ROW: i64 = 1 << 16;

/// One column of one wall. Its colours are entries of [`Colours`].
#[derive(Clone, Copy)]
pub struct Strip {
    pub edges: Edges,
    /// The texture's column.
    pub source: u32,
    /// The entry to which a texel is added.
    pub shade: u16,
    /// The entry for texel 0.
    pub clear: u16,
    /// The entry above and below the wall.
    pub outside: u16,
}

impl Strip {
    /// Changes nothing of what is behind it.
    pub const PADDING: Self = Self {
        edges: Edges { top: i64::MAX, step: 1 },
        source: 0,
        shade: 0,
        clear: NO_TINT,
        outside: NO_TINT,
    };

    #[inline(always)]
    fn entry(&self, texel: u8) -> u16 {
        std::hint::select_unpredictable(texel == 0, self.clear, self.shade + u16::from(texel))
    }
}

pub struct Line {
    /// A pixel for each strip.
    pub pixels: Vec<u32>,
    /// A strip's number, above its new entry. Each row has room for one change of every strip.
    changes: Vec<u32>,
    /// Where each row's changes end.
    ends: [u32; ROWS_AT_ONCE],
}

impl Default for Line {
    fn default() -> Self {
        Self { pixels: Vec::new(), changes: Vec::new(), ends: [0; ROWS_AT_ONCE] }
    }
}

impl Line {
    /// Makes room for this many strips, in a share of the window with this many rows.
    pub fn reserve(&mut self, strips: usize, rows: usize) {
        self.pixels.clear();
        self.pixels.reserve_exact(strips);
        let changes = (strips + Self::STAGGER) * rows.min(ROWS_AT_ONCE);
        if self.changes.len() < changes {
            self.changes = vec![0; changes];
        }
    }

    /// Keeps the rows' changes from falling on the same few lines of the cache.
    const STAGGER: usize = 48;

    fn start_of(&self, row: usize) -> usize {
        row * (self.pixels.len() + Self::STAGGER)
    }

    /// Becomes the first of these rows, and files the changes in the rest.
    #[inline(never)]
    pub fn start(&mut self, strips: &[Strip], art: &Art, colours: &Colours, rows: Range<usize>) {
        self.pixels.resize(strips.len(), 0);
        for row in 0..rows.len() {
            self.ends[row] = self.start_of(row) as u32;
        }
        let (first, limit) = (rows.start as i64 * ONE_ROW, rows.len() as i64 * ONE_ROW);
        let (changes, ends) = (&mut self.changes[..], &mut self.ends);
        for ((number, strip), pixel) in (0_u32..).zip(strips).zip(&mut self.pixels) {
            let (top, step) = (strip.edges.top - first, strip.edges.step);
            if top >= limit || top + TEXTURE_SIDE as i64 * step < ONE_ROW {
                *pixel = colours.entry(strip.outside);
                continue;
            }
            let texels = &art.walls.column(strip.source)[1..=TEXTURE_SIDE];
            let begun = if top < ONE_ROW { (ONE_ROW - 1 - top) / step + 1 } else { 0 };
            let (above, below) = texels.split_at(begun as usize);
            *pixel = colours.entry(above.last().map_or(strip.outside, |&texel| strip.entry(texel)));

            let mut filing =
                Filing { changes, ends, number: number << 16, edge: top + begun * step, step, limit };
            // Far away, several texels start in one row, and only the last of them counts.
            if step < ONE_ROW {
                filing.file_texels(*strip, below, |edge| (edge ^ (edge + step)) >= ONE_ROW);
            } else {
                filing.file_texels(*strip, below, |_| true);
            }
        }
    }

    /// Becomes the next row, which is this far from the first.
    #[inline(never)]
    pub fn advance(&mut self, row: usize, colours: &Colours) {
        let changes = &self.changes[self.start_of(row)..self.ends[row] as usize];
        let pixels = &mut self.pixels[..];
        for &change in changes {
            pixels[(change >> 16) as usize] = colours.entry(change as u16);
        }
    }
}

/// One strip's way down some rows.
struct Filing<'a> {
    changes: &'a mut [u32],
    ends: &'a mut [u32; ROWS_AT_ONCE],
    /// The strip's number, where a change has it.
    number: u32,
    /// Where the next texel starts, its height, and where the rows end, all 16.16.
    edge: i64,
    step: i64,
    limit: i64,
}

impl Filing<'_> {
    #[inline(always)]
    fn file_texels(&mut self, strip: Strip, texels: &[u8], is_kept: impl Fn(i64) -> bool) {
        for &texel in texels {
            if self.edge >= self.limit {
                return;
            }
            self.file(strip.entry(texel), is_kept(self.edge));
            self.edge += self.step;
        }
        if self.edge < self.limit {
            self.file(strip.outside, true);
        }
    }

    #[inline(always)]
    fn file(&mut self, entry: u16, is_kept: bool) {
        let end = &mut self.ends[(self.edge >> 16) as usize % ROWS_AT_ONCE];
        let place = *end;
        *end = place + u32::from(is_kept);
        self.changes[place as usize] = self.number | u32::from(entry);
    }
}
