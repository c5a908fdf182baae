//! Lays the canvas over the view, for a host that wants one frame.

use super::Layout;
use crate::art::rgba;
use crate::ui::canvas::Canvas;

/// Works in runs of equal pixels, since most of an overlay is clear, or is one shade behind a menu.
pub fn lay_over(view: &mut [u32], canvas: &Canvas, layout: Layout) {
    let ([across, down], width) = (layout.axes(canvas.size()), layout.view.width());
    for (y, row) in canvas.pixels.chunks_exact(canvas.width).enumerate() {
        if row.iter().fold(0, |any, pixel| any | pixel) == 0 {
            continue;
        }
        let lines = &mut view[down.to_view(y) * width..down.to_view(y + 1) * width];
        let mut x = 0;
        for run in row.chunk_by(|one, next| one == next) {
            let columns = across.to_view(x)..across.to_view(x + run.len());
            x += run.len();
            if run[0] != 0 {
                lines.chunks_exact_mut(width).for_each(|line| cover(&mut line[columns.clone()], run[0]));
            }
        }
    }
}

fn cover(pixels: &mut [u32], over: u32) {
    let alpha = over.to_ne_bytes()[3];
    if alpha == u8::MAX {
        return pixels.fill(over);
    }
    let (colour, opaque) = (dim(over, alpha), rgba(0));
    for pixel in pixels {
        *pixel = dim(*pixel, u8::MAX - alpha).wrapping_add(colour) | opaque;
    }
}

/// Keeps so many 256ths of each channel, two channels to a multiplication.
fn dim(pixel: u32, kept: u8) -> u32 {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    let [even, odd] = [pixel, pixel >> 8].map(|channels| (channels & EVEN_BYTES) * u32::from(kept));
    ((even >> 8) & EVEN_BYTES) | (odd & !EVEN_BYTES)
}
