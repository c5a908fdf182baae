//! Turns a plan into pixels, a row at a time.

use std::ops::Range;

use wide::u32x4;

use super::Plan;
use super::colours::ALPHA;
use super::layers::{GROUP, KEPT_WIDTHS, Kind, PIECES, Piece, STRIPS_PER_COLUMN};
use super::line::{Line, ROWS_AT_ONCE};
use super::sprites::{HALVED, Stretched};
use crate::art::Art;
use crate::scene::Style;

/// For how many rows a list of the pieces that reach them is kept.
const BAND: usize = 16;
/// A shorter run of a sprite is not worth drawing around. It must be longer than a [`GROUP`], which may reach into it.
const SHORTEST_COVER: usize = 32;

const OPAQUE: u32x4 = u32x4::splat(ALPHA);
const CLEAR: u32x4 = u32x4::splat(0);
const ALL_HALVED: u32x4 = u32x4::splat(HALVED);

/// One thread's scratch space.
#[derive(Default)]
pub struct Worker {
    line: Line,
    /// The pieces that reach this band, farthest first.
    active: Vec<usize>,
    /// A texel is several rows tall, so each sprite's last row is kept here.
    kept: Vec<u32>,
    /// What is kept of each piece.
    stretched: Vec<Stretched>,
    /// The pieces that show in this row, nearest first, each with columns that nearer ones cover.
    shown: Vec<(usize, Range<usize>)>,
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
        self.stretched.resize(layers.pieces.len(), Stretched::NOTHING);
        self.shown.clear();
        self.shown.reserve_exact(PIECES);

        for (done, row) in pixels.chunks_exact_mut(width).enumerate() {
            let y = top + done;
            match done % ROWS_AT_ONCE {
                0 => self.line.start(&layers.strips, art, colours, y..bottom.min(y + ROWS_AT_ONCE)),
                place => self.line.advance(place, colours),
            }
            if done % BAND == 0 {
                self.active.clear();
                self.active.extend(layers.farthest_first().filter(|&number| {
                    let rows = &layers.pieces[number].rows;
                    rows.start < y + BAND && y < rows.end
                }));
            }
            let covered = self.find_shown(plan, art, y, width);
            for columns in [0..covered.start, covered.end..width] {
                flats.draw_row(y, columns, art, colours, &self.line.pixels, row);
            }
            self.draw_shown(plan, art, y, row);
        }
    }

    /// Goes through a row's pieces from the nearest, and lists those that show. Returns columns that they cover.
    ///
    /// A crowd of monsters up close can fill the screen nine times over, but most of that is behind the nearest. So
    /// one run of covered columns is kept track of, and nothing is drawn behind it.
    fn find_shown(
        &mut self,
        Plan { colours, layers, .. }: &Plan,
        art: &Art,
        y: usize,
        width: usize,
    ) -> Range<usize> {
        self.shown.clear();
        let mut covered = width..width;
        for &number in self.active.iter().rev() {
            let Piece { columns, rows, kind, .. } = &layers.pieces[number];
            if !rows.contains(&y) || (covered.start <= columns.start && columns.end <= covered.end) {
                continue;
            }
            self.shown.push((number, covered.clone()));
            let Kind::Sprite { billboard, is_hidden, kept_at: Some(kept_at) } = kind else { continue };
            let (last, row) = (&mut self.stretched[number], billboard.texel_at(1, y));
            if last.row != row {
                *last = billboard.stretch(art, row, colours, *is_hidden, columns, &mut self.kept[*kept_at..]);
            }
            let opaque = columns.start + last.opaque.start..columns.start + last.opaque.end;
            if opaque.len() < SHORTEST_COVER {
                continue;
            }
            if opaque.start <= covered.end && covered.start <= opaque.end {
                covered = covered.start.min(opaque.start)..covered.end.max(opaque.end);
            } else if opaque.len() > covered.len() {
                covered = opaque;
            }
        }
        covered
    }

    fn draw_shown(&mut self, Plan { colours, layers, .. }: &Plan, art: &Art, y: usize, row: &mut [u32]) {
        for (number, covered) in self.shown.iter().rev() {
            let Piece { columns, kind, .. } = &layers.pieces[*number];
            let (billboard, is_hidden, kept_at) = match kind {
                Kind::SeeThrough(first) => {
                    lay_on(
                        &mut row[columns.start..],
                        &self.line.pixels[*first..],
                        columns.len(),
                        see_through,
                    );
                    continue;
                }
                Kind::Sprite { billboard, is_hidden, kept_at } => (billboard, *is_hidden, *kept_at),
            };
            let (kept, last) =
                (&mut self.kept[kept_at.unwrap_or(KEPT_WIDTHS * row.len())..], &mut self.stretched[*number]);
            if kept_at.is_none() {
                *last = billboard.stretch(art, billboard.texel_at(1, y), colours, is_hidden, columns, kept);
            }
            let (left, right) = (columns.start + last.shown.start, columns.start + last.shown.end);
            for part in [left..right.min(covered.start), left.max(covered.end)..right] {
                if part.is_empty() {
                    continue;
                }
                let (row, kept) = (&mut row[part.start..], &kept[part.start - columns.start..]);
                match billboard.style {
                    Style::Solid => {
                        let from_part =
                            |x: usize| (columns.start + x).clamp(part.start, part.end) - part.start;
                        let opaque = from_part(last.opaque.start)..from_part(last.opaque.end);
                        lay_solid(row, kept, part.len(), opaque);
                    }
                    Style::Translucent | Style::Shadow => lay_on(row, kept, part.len(), half_and_half),
                }
            }
        }
    }
}

/// Copies a long opaque run. Nothing has been drawn behind it, so to read there would be to miss the cache.
fn lay_solid(row: &mut [u32], pixels: &[u32], length: usize, opaque: Range<usize>) {
    if opaque.len() < SHORTEST_COVER {
        return lay_on(row, pixels, length, solid);
    }
    lay_on(row, pixels, opaque.start, solid);
    row[opaque.clone()].copy_from_slice(&pixels[opaque.clone()]);
    lay_on(&mut row[opaque.end..], &pixels[opaque.end..], length - opaque.end, solid);
}

/// Mixes `length` pixels into a row, and the padding after them as far as the row goes.
#[inline(never)]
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

/// The sprite's pixels are halved already.
#[inline(always)]
fn half_and_half(behind: u32x4, sprite: u32x4) -> u32x4 {
    sprite.simd_eq(CLEAR).bitselect(behind, ((behind >> 1_u32) & ALL_HALVED) + sprite)
}
