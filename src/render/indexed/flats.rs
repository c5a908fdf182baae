//! Floors and ceilings, as spans of rows in what the solid walls leave (`drawflats`).

use super::Frame;
use crate::formats::texture::FLAT_BYTES;
use crate::machine::tables::DARKNESS;
use crate::machine::{Fixed, Word, divide_or_keep};
use crate::render::software::HEIGHT;
use crate::render::software::columns::Edges;
use crate::render::software::lanes::{LANES, each_lane};
use crate::render::software::raster::{Column, Raster};
use crate::view::Surface;

/// What one row of the screen shows (`flatrow`).
#[derive(Clone, Copy)]
struct Row<'a> {
    texels: &'a [u8; FLAT_BYTES],
    shade: &'a [u16; 256],
    /// The `[x, z]` under the first column, and the step to the next.
    start: [Fixed; 2],
    step: [Fixed; 2],
}

pub fn draw(frame: &Frame, walls: &[Edges], raster: &mut Raster) {
    let (rows, half) = (rows(frame), frame.eye.half_height);
    let columns = raster.columns();
    // The column at which each row came out from behind a wall.
    let mut opened = [0; HEIGHT];
    let all_rows = [0, frame.eye.lens.height];
    let covered = walls.iter().map(|&Edges { top, bottom }| {
        [i32::from(top).clamp(-half, 0), i32::from(bottom).clamp(0, half)].map(|edge| (edge + half) as usize)
    });
    let [mut last_top, mut last_bottom] = all_rows;
    for (x, [top, bottom]) in covered.chain([all_rows]).enumerate() {
        for y in (top..last_top).chain(last_bottom..bottom) {
            let span = &mut columns[opened[y]..x];
            match &rows[y] {
                Some(row) => row.draw(span, opened[y], y),
                None => clear(span, y),
            }
        }
        for y in (last_top..top).chain(bottom..last_bottom) {
            opened[y] = x;
        }
        [last_top, last_bottom] = [top, bottom];
    }
}

fn rows<'a>(Frame { art, eye, shades, .. }: &Frame<'a>) -> [Option<Row<'a>>; HEIGHT] {
    let mut rows = [None; HEIGHT];
    for (surface, height, flat) in [(eye.lens.floor, 0, &art.floor), (eye.lens.ceiling, -255, &art.ceiling)] {
        if surface == Surface::Off {
            continue;
        }
        for (y, depth) in eye.flat_rows(height) {
            let ends = [-eye.half_width, eye.half_width].map(|edge| {
                let aside = divide_or_keep(edge * i32::from(depth), eye.lens.focal_length);
                eye.to_world.apply(Word::new(aside), Word::new(depth.cast_signed()))
            });
            let step =
                |axis: usize| Fixed::new((ends[1][axis] - ends[0][axis]).get() / eye.lens.width as i32);
            rows[y] = Some(Row {
                texels: &flat.texels,
                shade: &shades[usize::from(DARKNESS[usize::from(depth)])],
                start: [ends[0][0] + eye.camera.x, ends[0][1] + eye.camera.z],
                step: [step(0), step(1)],
            });
        }
    }
    rows
}

fn clear(span: &mut [Column], y: usize) {
    for column in span {
        column[y] = 0;
    }
}

/// The original's two registers, joined by their carries. From the bottom: the whole part of z, the fraction of
/// x, the whole part of x and the fraction of z, whose carry goes round to the bottom. A byte is enough for a
/// whole part, which is cut to the flat's side before each step.
fn pack([x, z]: [Fixed; 2]) -> u64 {
    let [x, z] = [x, z].map(|part| u64::from(part.unsigned()));
    (z >> 16 & 0xff) | (x & 0xff_ffff) << 8 | (z & 0xffff) << 32
}

/// All of a packed place but its carry, with each whole part cut to the flat's side.
const WITHIN_FLAT: u64 = 0xffff_7fff_ff7f;
const CARRY_BIT: u32 = 48;

impl Row<'_> {
    /// `drawspan`.
    #[inline(never)]
    fn draw(&self, span: &mut [Column], first_column: usize, y: usize) {
        let [x, z] =
            [0, 1].map(|axis| self.start[axis] + self.step[axis].get().wrapping_mul(first_column as i32));
        // The fraction of z starts a step ahead, to prime the carry.
        let stray = x.whole().unsigned() < self.step[0].whole().unsigned();
        let primer = u64::from(self.step[1].fraction().unsigned()) + u64::from(stray);
        let (mut place, step) = (pack([x, z]) + (primer << 32), pack(self.step));
        let (texels, shade, y) = (self.texels, self.shade, y % HEIGHT);
        let mut next = || {
            let texel = texels[(place >> 17 & 0x3f80 | place & 0x7f) as usize];
            place = (place & WITHIN_FLAT) + step + (place >> CARRY_BIT);
            shade[usize::from(texel)]
        };
        let (eights, rest) = span.as_chunks_mut::<LANES>();
        for columns in eights {
            each_lane!(|x| columns[x][y] = next());
        }
        for column in rest {
            column[y] = next();
        }
    }
}
