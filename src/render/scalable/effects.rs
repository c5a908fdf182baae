//! What is done to a finished window. Both are as large as in the original, where a pixel is `zoom` of these.

use super::Plan;
use super::lens::{Lens, SIGHT, darkness, pixels_between, units};
use crate::art::Art;
use crate::render::software::blood::{SPLASH_DEPTH, colour_of};
use crate::scene::Scene;

/// The original draws blood through walls too, which only its few pixels hide.
pub fn draw_blood(scene: &Scene, art: &Art, lens: &Lens, plan: &Plan, zoom: f64, pixels: &mut [u32]) {
    let side = zoom.max(1.0);
    for drop in &scene.drops {
        let place @ [_, depth] = lens.view([drop.x, drop.z]);
        if !SIGHT.contains(&depth) || (depth < SPLASH_DEPTH as f64 && !drop.wisp) {
            continue;
        }
        let around = |middle: f64, count| pixels_between([middle - side / 2.0, middle + side / 2.0], count);
        let rows = around(lens.row_of(units(drop.y), lens.focal_length / depth), lens.height);
        let colour = plan.colours.of_word(art, colour_of(drop, darkness(depth) as u8));
        for x in around(lens.column_of(place), lens.width) {
            if plan.walls.solid[x].nearness * depth < 1.0 {
                for y in rows.clone() {
                    pixels[y * lens.width + x] = colour;
                }
            }
        }
    }
}

/// Breaks the picture into blocks, the first row and column of them half size (`pixelate`).
pub fn pixelate(side: i16, zoom: f64, width: usize, pixels: &mut [u32]) {
    if side < 2 {
        return;
    }
    let side = ((f64::from(side) * zoom) as usize).max(2);
    let (first, rest) = pixels.split_at_mut((side / 2 * width).min(pixels.len()));
    for rows in std::iter::once(first).chain(rest.chunks_mut(side * width)) {
        let (top, below) = rows.split_at_mut(width);
        let (first, rest) = top.split_at_mut((side / 2).min(width));
        for block in std::iter::once(first).chain(rest.chunks_mut(side)) {
            block.fill(block[0]);
        }
        for row in below.chunks_exact_mut(width) {
            row.copy_from_slice(top);
        }
    }
}
