//! A sprite's place on the screen, and one of its rows stretched to that size.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::colours::{ALPHA, Colours};
use super::layers::GROUP;
use super::lens::{Lens, SIGHT, darkness, pixels_between, units};
use crate::art::{Art, ImageId};
use crate::machine::Fixed;
use crate::scene::Style;

/// The bits of each channel that are left after halving.
pub const HALVED: u32 = 0x7f7f_7f7f;
/// Added to a halved pixel, this makes it opaque again.
const HALF_BLACK: u32 = ALPHA & !HALVED;

/// A sprite that faces the camera.
#[derive(Clone, Copy)]
pub struct Billboard {
    image: ImageId,
    pub style: Style,
    pub depth: f64,
    /// Its top left corner, in pixels.
    corner: [f64; 2],
    /// The side of a texel, in pixels.
    side: f64,
    /// One over that.
    texels_per_pixel: f64,
}

/// A row of a sprite's image, as pixels. Its columns count from the first that was asked for.
#[derive(Clone)]
pub struct Stretched {
    pub row: usize,
    /// All but the clear pixels at its ends. A [`GROUP`] of clear ones follows.
    pub shown: Range<usize>,
    /// Its longest run that hides what is behind.
    pub opaque: Range<usize>,
}

impl Stretched {
    pub const NOTHING: Self = Self { row: usize::MAX, shown: 0..0, opaque: 0..0 };
}

impl Billboard {
    /// `None` if it is not in front of the camera. A `scale` of 256 draws a texel one unit wide.
    pub fn new(
        art: &Art,
        lens: &Lens,
        [x, y, z]: [Fixed; 3],
        image: impl FnOnce() -> ImageId,
        scale: i16,
        style: Style,
    ) -> Option<Self> {
        let place @ [_, depth] = lens.view([x, z]);
        if !SIGHT.contains(&depth) || scale <= 0 {
            return None;
        }
        let (image, unit) = (image(), lens.focal_length / depth);
        let side = unit * f64::from(scale) / 256.0;
        let handle = [art[image].handle_x, art[image].handle_y].map(|texels| f64::from(texels.get()) * side);
        let corner = [lens.column_of(place) - handle[0], lens.row_of(units(y), unit) - handle[1]];
        Some(Self { image, style, depth, corner, side, texels_per_pixel: 1.0 / side })
    }

    /// The window's columns and rows that it covers.
    pub fn extent(&self, art: &Art, lens: &Lens) -> [Range<usize>; 2] {
        let image = &art[self.image];
        [(0, image.width, lens.width), (1, image.height, lens.height)].map(|(axis, texels, pixels)| {
            let start = self.corner[axis];
            pixels_between([start, start + f64::from(texels.get()) * self.side], pixels)
        })
    }

    /// The column (on axis 0) or the row of its image at a pixel that it covers.
    #[inline]
    pub fn texel_at(&self, axis: usize, pixel: usize) -> usize {
        ((pixel as f64 + 0.5 - self.corner[axis]) * self.texels_per_pixel) as u32 as usize
    }

    /// Writes the pixels that a row of its image has in some columns, with 0 for clear ones, and halved unless it is
    /// solid. `pixels` is two [`GROUP`]s longer than the columns.
    #[inline(never)]
    pub fn stretch(
        &self,
        art: &Art,
        row: usize,
        colours: &Colours,
        is_thermal: bool,
        columns: &Range<usize>,
        pixels: &mut [u32],
    ) -> Stretched {
        let darkness = darkness(self.depth);
        let shade = if is_thermal { colours.thermal_shade(darkness) } else { colours.shade(darkness) };
        let (shift, mask, alpha) = match self.style {
            Style::Solid => (0, u32::MAX, 0),
            Style::Translucent => (1, HALVED & !ALPHA, HALF_BLACK),
            Style::Shadow => (0, 0, HALF_BLACK),
        };
        let (image, length) = (&art[self.image], columns.len());
        let (width, height) = (image.width.index(), image.height.index());
        let texels = &image.texels[row.min(height - 1)..];
        let texel = |column: usize| texels[column * height];
        let [mut first, mut last] =
            [columns.start, columns.end - 1].map(|x| self.texel_at(0, x).min(width - 1));
        while first <= last && texel(first) == 0 {
            first += 1;
        }
        if first > last {
            return Stretched { row, ..Stretched::NOTHING };
        }
        while texel(last) == 0 {
            last -= 1;
        }

        // In 16.16 pixels, whose whole part is a texel's first.
        let left = self.corner[0] + first as f64 * self.side + 0.5 - columns.start as f64;
        let (mut edge, step) = ((left * 65536.0) as i64, (self.side * 65536.0) as i64);
        let pixel_at = |edge: i64| (edge >> 16).clamp(0, length as i64) as usize;
        // Each texel writes as many as any can cover, so that the loop is predictable. The next one writes over the excess.
        let (start, most) = (pixel_at(edge), (step >> 16) as usize + 1);
        let (mut x, mut run_start, mut opaque) = (start, start, 0..0);
        for column in first..last + 1 {
            let texel = texel(column);
            let colour = (shade[usize::from(texel)] >> shift & mask) | alpha;
            let group = [select_unpredictable(texel == 0, 0, colour); GROUP];
            let end = (x + most).min(length);
            while x < end {
                pixels[x..][..GROUP].copy_from_slice(&group);
                x += GROUP;
            }
            edge += step;
            x = pixel_at(edge);
            run_start = select_unpredictable(texel == 0, x, run_start);
            opaque = select_unpredictable(x - run_start > opaque.end - opaque.start, run_start..x, opaque);
        }
        pixels[x..][..GROUP].copy_from_slice(&[0; GROUP]);
        Stretched { row, shown: start..x, opaque: if self.style == Style::Solid { opaque } else { 0..0 } }
    }
}
