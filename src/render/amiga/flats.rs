//! Floors and ceilings.

use wide::i16x8;

use super::{Frame, HEIGHT};
use crate::art::Shades;
use crate::formats::texture::FLAT_BYTES;
use crate::machine::tables::DARKNESS;
use crate::machine::{Fixed, Word};
use crate::render::software::eye::Eye;
use crate::render::software::lanes::{LANES, each_lane};
use crate::render::software::raster::{Column, Raster};
use crate::view::Surface;

const SIGN: i16x8 = i16x8::splat(i16::MIN);
const ONES: i16x8 = i16x8::splat(-1);
const LAST_IN_ROW: i16x8 = i16x8::splat(127);

/// Clears the window, to shaded bands if the lens asks for them (`makeqstrip`).
pub fn draw_backdrop(frame: &Frame, raster: &mut Raster) {
    let lens = frame.eye.lens;
    if lens.floor != Surface::Shaded && lens.ceiling != Surface::Shaded {
        return raster.reset(lens, None);
    }
    let mut backdrop = [0; HEIGHT];
    let [floor_rows, ceiling_rows] = [(lens.floor, 0), (lens.ceiling, -256)].map(|(surface, y)| {
        let shade = |&(row, depth): &(usize, u16)| {
            backdrop[row] =
                frame.shades[usize::from(DARKNESS[usize::from(depth)])][usize::from(frame.art.plain_flat)];
        };
        if surface == Surface::Shaded { frame.eye.flat_rows(y).inspect(shade).count() } else { 0 }
    });
    // The gap between them is cleared two rows at a time, which can take the floor's last.
    if floor_rows > 0 && (floor_rows + ceiling_rows) % 2 == 1 {
        backdrop[lens.height - floor_rows] = 0;
    }
    raster.reset(lens, Some(&backdrop));
}

/// Textures every pixel that is still zero: where no wall is, or where a near wall is pure black (`flat`).
pub fn draw_textured(Frame { art, eye, shades, .. }: &Frame, raster: &mut Raster) {
    for (surface, y, texels) in
        [(eye.lens.floor, 0, &art.floor.texels), (eye.lens.ceiling, -255, &art.ceiling.texels)]
    {
        if surface != Surface::Textured {
            continue;
        }
        let mut rows = eye.flat_rows(y).peekable();
        while let Some(&(first, _)) = rows.peek() {
            let mut band = Band::default();
            while let Some((row, depth)) = rows.next_if(|(row, _)| row / LANES == first / LANES) {
                band.add_row(eye, row % LANES, depth);
            }
            band.draw(raster.columns(), first / LANES, texels, shades);
        }
    }
}

/// Eight rows, stepped across the screen together.
///
/// The original's arithmetic lets carries stray between the halves of its registers, and differently under
/// a wall than in the open. So a row cannot be entered in the middle; it has to be walked from the left.
#[derive(Default)]
struct Band {
    x: Axis,
    z: Axis,
    /// All ones in the rows that are in sight.
    in_sight: i16x8,
    darkness: [u8; LANES],
}

/// One coordinate of the texel under each row.
#[derive(Default, Clone, Copy)]
struct Axis {
    whole: i16x8,
    fraction: i16x8,
    whole_step: i16x8,
    fraction_step: i16x8,
}

impl Axis {
    fn set(&mut self, lane: usize, start: Fixed, step: Fixed) {
        let halves = [start.whole(), start.fraction(), step.whole(), step.fraction()];
        for (lanes, half) in
            [&mut self.whole, &mut self.fraction, &mut self.whole_step, &mut self.fraction_step]
                .into_iter()
                .zip(halves)
        {
            lanes.as_mut_array()[lane] = half.get();
        }
    }

    /// `add.l` on the swapped halves, then `addx.w` of a leftover multiple of 128.
    #[inline(always)]
    fn advance(&mut self, leftover: i16x8) {
        let overflows = |value: i16x8, by: i16x8| (value ^ SIGN).simd_gt(by ^ SIGN ^ ONES);
        let stray = overflows(self.whole, self.whole_step);
        let sum = self.fraction + self.fraction_step;
        let carry = overflows(self.fraction, self.fraction_step) | (sum.simd_eq(ONES) & stray);
        // A true lane is −1.
        self.fraction = sum - stray;
        self.whole = self.whole + (self.whole_step + leftover) - carry;
    }
}

impl Band {
    fn add_row(&mut self, eye: &Eye, lane: usize, depth: u16) {
        let ahead = Word::new(depth.cast_signed());
        let [left, right] = [-eye.half_width, eye.half_width].map(|edge| {
            eye.to_world.apply(((ahead * edge as i16) >> eye.lens.focal_length.ilog2()).fraction(), ahead)
        });
        let step = |axis: usize| Fixed::new((right[axis] - left[axis]).get() / eye.lens.width as i32);
        self.x.set(lane, left[0] + eye.camera.x, step(0));
        self.z.set(lane, left[1] + eye.camera.z, step(1));
        self.in_sight.as_mut_array()[lane] = -1;
        self.darkness[lane] = DARKNESS[usize::from(depth)];
    }

    #[inline(never)]
    fn draw(self, columns: &mut [Column], band: usize, texels: &[u8; FLAT_BYTES], shades: &Shades) {
        let Self { mut x, mut z, in_sight, darkness } = self;
        let shades = each_lane!(|lane| &shades[usize::from(darkness[lane]) % 16]);
        let pixels = |column: &Column| -> i16x8 { bytemuck::cast(column.as_chunks::<LANES>().0[band]) };
        let bare = |pixels: i16x8| pixels.simd_eq(i16x8::ZERO) & in_sight;
        let end = columns.iter().rposition(|column| bare(pixels(column)).any()).map_or(0, |last| last + 1);

        let colours = |places: i16x8| {
            let places: [u64; 2] = bytemuck::cast(places);
            move |lane: usize| {
                let place = (places[lane / 4] >> (16 * (lane % 4))) as usize;
                shades[lane][usize::from(texels[place % texels.len()])]
            }
        };

        let mut row_start = i16x8::ZERO;
        for column in &mut columns[..end] {
            let (old, bare) = (pixels(column), bare(pixels(column)));
            let pixels = &mut column.as_chunks_mut::<LANES>().0[band];
            if bare.all() {
                x.whole &= LAST_IN_ROW;
                row_start = x.whole << 7;
                z.whole = (z.whole & LAST_IN_ROW) + row_start;
                let colour = colours(z.whole);
                each_lane!(|lane| pixels[lane] = colour(lane));
            } else if bare.any() {
                let wrap = !bare | LAST_IN_ROW;
                x.whole &= wrap;
                row_start = bare.bitselect(x.whole << 7, row_start);
                z.whole = (z.whole & wrap) + (row_start & bare);
                let colour = colours(z.whole);
                let new: i16x8 = bytemuck::cast(each_lane!(|lane| colour(lane)));
                *pixels = bytemuck::cast(old | (new & bare));
            }
            x.advance(row_start);
            z.advance(row_start);
        }
    }
}
