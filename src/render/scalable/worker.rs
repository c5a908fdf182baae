//! Turns a plan into pixels, a row at a time.

use std::ops::Range;

use wide::u32x4;

use super::Plan;
use super::colours::ALPHA;
use super::layers::{GROUP, KEPT_WIDTHS, Kind, PIECES, STRIPS_PER_COLUMN};
use super::lens::darkness;
use super::line::{Line, ROWS_AT_ONCE};
use crate::art::Art;
use crate::scene::Style;

/// For how many rows a list of the pieces that reach them is kept.
const BAND: usize = 16;

const OPAQUE: u32x4 = u32x4::splat(ALPHA);
const CLEAR: u32x4 = u32x4::splat(0);
/// The bits of each channel that are left after halving.
const HALVED: u32x4 = u32x4::splat(0x7f7f_7f7f);

/// One thread's scratch space.
#[derive(Default)]
pub struct Worker {
    line: Line,
    /// The pieces that reach this band, farthest first.
    active: Vec<usize>,
    /// A texel is several rows tall, so each sprite's last row is kept here.
    kept: Vec<u32>,
    /// For each piece, which row of its image is kept, and the part of it that is not clear.
    stretched: Vec<(usize, Range<usize>)>,
}

/// Gives each worker an equal share of a window's rows, on a thread of its own.
pub fn draw_all(workers: &mut [Worker], plan: &Plan, art: &Art, width: usize, pixels: &mut [u32]) {
    #[cfg(not(target_arch = "wasm32"))]
    if workers.len() > 1 {
        use rayon::prelude::*;
        let rows = (pixels.len() / width).div_ceil(workers.len());
        let shares = workers.par_iter_mut().zip(pixels.par_chunks_mut(rows * width)).enumerate();
        return shares
            .for_each(|(share, (worker, pixels))| worker.draw(plan, art, share * rows, width, pixels));
    }
    workers[0].draw(plan, art, 0, width, pixels);
}

impl Worker {
    /// Draws the rows from `top` down that `pixels` holds.
    fn draw(&mut self, plan: &Plan, art: &Art, top: usize, width: usize, pixels: &mut [u32]) {
        let (Plan { colours, flats, layers, .. }, bottom) = (plan, top + pixels.len() / width);
        self.line.reserve(STRIPS_PER_COLUMN * width, bottom - top);
        self.kept.resize((KEPT_WIDTHS + 1) * width + 2 * GROUP, 0);
        self.active.clear();
        self.active.reserve_exact(PIECES);
        self.stretched.clear();
        self.stretched.reserve_exact(PIECES);
        self.stretched.resize(layers.pieces.len(), (usize::MAX, 0..0));

        for (done, row) in pixels.chunks_exact_mut(width).enumerate() {
            let y = top + done;
            match done % ROWS_AT_ONCE {
                0 => self.line.start(&layers.strips, art, colours, y..bottom.min(y + ROWS_AT_ONCE)),
                place => self.line.advance(place, colours),
            }
            flats.draw_row(y, art, colours, &self.line.pixels, row);
            if done % BAND == 0 {
                self.active.clear();
                self.active.extend(layers.farthest_first().filter(|&number| {
                    let rows = &layers.pieces[number].rows;
                    rows.start < y + BAND && y < rows.end
                }));
            }
            self.draw_layers(plan, art, y, row);
        }
    }

    fn draw_layers(&mut self, Plan { colours, layers, .. }: &Plan, art: &Art, y: usize, row: &mut [u32]) {
        let shared = KEPT_WIDTHS * row.len();
        for &number in &self.active {
            let piece = &layers.pieces[number];
            if !piece.rows.contains(&y) {
                continue;
            }
            let (row, length) = (&mut row[piece.columns.start..], piece.columns.len());
            let (billboard, is_hidden, kept_at) = match &piece.kind {
                Kind::SeeThrough(first) => {
                    lay_on(row, &self.line.pixels[*first..], length, see_through);
                    continue;
                }
                Kind::Sprite { billboard, is_hidden, kept_at } => (billboard, *is_hidden, *kept_at),
            };
            let (kept, (kept_row, part)) =
                (&mut self.kept[kept_at.unwrap_or(shared)..], &mut self.stretched[number]);
            let wanted = billboard.texel_at(1, y);
            if *kept_row != wanted || kept_at.is_none() {
                let darkness = darkness(billboard.depth);
                let shade = if is_hidden { colours.thermal_shade(darkness) } else { colours.shade(darkness) };
                (*kept_row, *part) = (wanted, billboard.stretch(art, wanted, shade, &piece.columns, kept));
            }
            let (row, kept) = (&mut row[part.start..], &kept[part.start..]);
            match billboard.style {
                Style::Solid => lay_on(row, kept, part.len(), solid),
                Style::Translucent => lay_on(row, kept, part.len(), translucent),
                Style::Shadow => lay_on(row, kept, part.len(), shadow),
            }
        }
    }
}

/// Mixes `length` pixels into a row, and the padding after them as far as the row goes.
#[inline(always)]
fn lay_on(row: &mut [u32], pixels: &[u32], length: usize, mix: impl Fn(u32x4, u32x4) -> u32x4) {
    let mix = |behind: [u32; GROUP], pixels: [u32; GROUP]| -> [u32; GROUP] {
        let [behind, pixels]: [[u32x4; 2]; 2] = bytemuck::cast([behind, pixels]);
        bytemuck::cast([mix(behind[0], pixels[0]), mix(behind[1], pixels[1])])
    };
    let groups = &pixels.as_chunks().0[..length.div_ceil(GROUP)];
    let (whole, rest) = row.as_chunks_mut();
    for (behind, &pixels) in whole.iter_mut().zip(groups) {
        *behind = mix(*behind, pixels);
    }
    if let Some(&pixels) = groups.get(whole.len()) {
        let mut behind = [0; GROUP];
        behind[..rest.len()].copy_from_slice(rest);
        rest.copy_from_slice(&mix(behind, pixels)[..rest.len()]);
    }
}

/// A wall's clear pixel is a mask of the channels that it lets through.
#[inline(always)]
fn see_through(behind: u32x4, wall: u32x4) -> u32x4 {
    (wall & OPAQUE).simd_eq(CLEAR).bitselect(behind & (wall | OPAQUE), wall)
}

#[inline(always)]
fn solid(behind: u32x4, sprite: u32x4) -> u32x4 {
    (sprite.simd_eq(CLEAR) & behind) | sprite
}

#[inline(always)]
fn halve(pixels: u32x4) -> u32x4 {
    (pixels >> 1_u32) & HALVED
}

#[inline(always)]
fn translucent(behind: u32x4, sprite: u32x4) -> u32x4 {
    sprite.simd_eq(CLEAR).bitselect(behind, (halve(behind) + halve(sprite)) | OPAQUE)
}

#[inline(always)]
fn shadow(behind: u32x4, sprite: u32x4) -> u32x4 {
    sprite.simd_eq(CLEAR).bitselect(behind, halve(behind) | OPAQUE)
}
