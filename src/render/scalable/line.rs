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
        const ONE_ROW: i64 = 1 << 16;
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

            let mut edge = top + begun * step;
            let mut file = |edge: i64, entry: u16, is_kept: bool| {
                let end = &mut ends[(edge >> 16) as usize % ROWS_AT_ONCE];
                changes[*end as usize] = number << 16 | u32::from(entry);
                *end += u32::from(is_kept);
            };
            for &texel in below {
                if edge >= limit {
                    break;
                }
                // Far away, the next texel starts in the same row and takes this one's place.
                file(edge, strip.entry(texel), (edge ^ (edge + step)) >= ONE_ROW);
                edge += step;
            }
            if edge < limit {
                file(edge, strip.outside, true);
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
