//! Floors and ceilings: the spans of each row that no solid wall covers.

use std::ops::Range;

use super::colours::{Colours, VOID};
use super::lens::{Lens, SIGHT, darkness};
use super::walls::Walls;
use crate::art::Art;
use crate::formats::texture::{FLAT_BYTES, FLAT_SIDE};
use crate::render::software::lanes::{LANES, each_lane};
use crate::view::Surface;

/// Room for this many spans in each row, on average.
const SPANS_PER_ROW: usize = 16;
const NO_SPAN: u32 = u32::MAX;

#[derive(Default)]
pub struct Flats {
    rows: Vec<Row>,
    spans: Vec<Span>,
}

#[derive(Clone, Copy)]
struct Row {
    paint: Paint,
    /// The leftmost of its spans.
    first: u32,
    /// While spans are being found, where the one that is open ends.
    open_end: u16,
}

struct Span {
    columns: Range<u16>,
    /// The next one to the right.
    next: u32,
}

#[derive(Clone, Copy)]
enum Paint {
    /// An entry of [`Colours`].
    Plain(u16),
    /// With the [`pack`]ed place under the first column, and the step to the next.
    Textured { is_floor: bool, darkness: u8, start: u64, step: u64 },
}

/// `x` above `z`, each in 32 bits that wrap at the flat's side. One addition steps them both.
fn pack([x, z]: [f64; 2]) -> u64 {
    let part = |units: f64| (units * ((1_u64 << 32) / FLAT_SIDE as u64) as f64) as i64 as u32;
    u64::from(part(x)) << 32 | u64::from(part(z))
}

/// The texel at a packed place. The multiplication moves the whole part of `z` up beside that of `x`.
#[inline(always)]
fn texel_at(place: u64) -> usize {
    ((place & 0xfe00_0000_fe00_0000).wrapping_mul(1 + (1 << 25)) >> 50) as usize
}

impl Flats {
    pub fn find(&mut self, art: &Art, lens: &Lens, walls: &Walls, surfaces: [Surface; 2]) {
        self.rows.clear();
        self.rows.extend((0..lens.height).map(|y| Row {
            paint: Paint::of_row(y, art, lens, surfaces),
            first: NO_SPAN,
            open_end: 0,
        }));
        self.spans.clear();
        self.spans.reserve_exact(SPANS_PER_ROW * lens.height);

        // From right to left, so that each row's list comes out from left to right.
        let (horizon, all_rows) = (lens.horizon() as u16, 0..lens.height as u16);
        let mut last = all_rows.clone();
        for edge in (0..=lens.width as u16).rev() {
            let covered = edge.checked_sub(1).map_or(&all_rows, |column| &walls.rows[usize::from(column)]);
            let (top, bottom) = (covered.start.min(horizon), covered.end.max(horizon));
            for y in (top..last.start).chain(last.end..bottom) {
                let row = &mut self.rows[usize::from(y)];
                let next = std::mem::replace(&mut row.first, self.spans.len() as u32);
                self.spans.push(Span { columns: edge..row.open_end, next });
            }
            for y in (last.start..top).chain(bottom..last.end) {
                self.rows[usize::from(y)].open_end = edge;
            }
            last = top..bottom;
        }
    }

    /// Fills some columns of a row: its spans with floor or ceiling, and the rest from the walls' pixels.
    pub fn draw_row(
        &self,
        y: usize,
        columns: Range<usize>,
        art: &Art,
        colours: &Colours,
        walls: &[u32],
        pixels: &mut [u32],
    ) {
        let (Row { paint, first: mut next, .. }, mut done) = (self.rows[y], columns.start);
        let mut copy_walls = |pixels: &mut [u32], upto: Range<usize>| {
            if done < upto.start {
                pixels[done..upto.start].copy_from_slice(&walls[done..upto.start]);
            }
            done = upto.end;
        };
        while let Some(span) = self.spans.get(next as usize) {
            next = span.next;
            let (left, right) =
                (columns.start.max(span.columns.start.into()), columns.end.min(span.columns.end.into()));
            if left >= right {
                continue;
            }
            copy_walls(pixels, left..right);
            match paint {
                Paint::Plain(entry) => pixels[left..right].fill(colours.entry(entry)),
                Paint::Textured { is_floor, darkness, start, step } => draw_span(
                    if is_floor { &art.floor.texels } else { &art.ceiling.texels },
                    colours.shade(darkness.into()),
                    [start.wrapping_add(step.wrapping_mul(left as u64)), step],
                    &mut pixels[left..right],
                ),
            }
        }
        copy_walls(pixels, columns.end..columns.end);
    }
}

impl Paint {
    fn of_row(y: usize, art: &Art, lens: &Lens, [floor, ceiling]: [Surface; 2]) -> Self {
        let (is_floor, depth) = lens.flat_in_row(y);
        let surface = if is_floor { floor } else { ceiling };
        if surface == Surface::Off || !(0.0..SIGHT.end).contains(&depth) {
            return Self::Plain(VOID);
        }
        let darkness = darkness(depth) as u8;
        // The later engine has no shaded flats.
        if surface == Surface::Shaded && art.indexed.is_none() {
            return Self::Plain(u16::from_be_bytes([darkness, art.plain_flat]));
        }
        let ([x, z], [east, north]) = (lens.place(), lens.step([lens.slope(0) * depth, depth]));
        let step = lens.step([depth / lens.focal_length, 0.0]);
        Self::Textured { is_floor, darkness, start: pack([x + east, z + north]), step: pack(step) }
    }
}

#[inline(never)]
fn draw_span(texels: &[u8; FLAT_BYTES], shade: &[u32; 256], [mut place, step]: [u64; 2], pixels: &mut [u32]) {
    let mut next = || {
        let texel = texels[texel_at(place)];
        place = place.wrapping_add(step);
        shade[usize::from(texel)]
    };
    let (eights, rest) = pixels.as_chunks_mut::<LANES>();
    for pixels in eights {
        each_lane!(|lane| pixels[lane] = next());
    }
    rest.fill_with(next);
}
