//! Draws a player's hint at the foot of their window, and the captions above it.

use std::ops::Range;

use super::assets::Assets;
use super::canvas::{Canvas, Ink, Typeface};
use super::guide::Topic;
use super::pen::{self, Pen};
use crate::formats::letters;
use crate::render::Window;
use crate::route::Vec2;

const OPACITY: u16 = 170;
const PADDING: i32 = 3;
/// From the middle of a caption's arrow to its edge.
const ARROW_REACH: i32 = 4;
const ARROW_COLOUR: u16 = 0xfd3;

/// Darkens some rows from the column `left` to as far from the other edge, so that words stand out there.
pub fn shade_middle(canvas: &mut Canvas, left: i32, rows: Range<i32>) {
    let [left, top] = [left, rows.start].map(|edge| edge.max(0) as usize);
    canvas.shade_window(Window { left, top, width: canvas.width - 2 * left, height: rows.len() }, OPACITY);
}

/// Draws it above the row `bottom`, and returns its own top row.
pub fn draw_hint(canvas: &mut Canvas, assets: &Assets, topic: Topic, bottom: i32) -> i32 {
    let (face, words) = (&assets.small, topic.words(assets));
    let pitch = face.height + 1;
    let lines = |canvas: &Canvas| std::iter::once(words.name).chain(canvas.wrap(face, words.brief));
    let left = lines(canvas).map(|line| canvas.centred(face, line)).min().unwrap_or(0) - PADDING;
    let top = bottom - lines(canvas).count() as i32 * pitch - PADDING;
    shade_middle(canvas, left, top..bottom);
    for (number, line) in (0..).zip(lines(canvas)) {
        canvas.centre(face, line, top + 2 + number * pitch, if number == 0 { Ink::Gold } else { Ink::Plain });
    }
    top - 1
}

/// Draws it on a line that is counted upwards from the row `bottom`. `direction` is in eighths of a turn from ahead.
pub fn draw_caption(
    canvas: &mut Canvas,
    face: &Typeface,
    words: [&str; 5],
    direction: usize,
    line: usize,
    bottom: i32,
) {
    let (height, arrow) = (face.height + PADDING, 2 * ARROW_REACH + PADDING);
    let width = arrow + words.iter().map(|part| letters::count(part) as i32).sum::<i32>() * face.width;
    let (left, top) = ((canvas.width as i32 - width) / 2, bottom - (line as i32 + 1) * height);
    shade_middle(canvas, left - PADDING, top..top + height);
    let middle = Vec2::new((left + ARROW_REACH) as f32, (top + height / 2) as f32);
    let tip = pen::turned(pen::direction(32.0 * direction as f32), Vec2::Y) * (ARROW_REACH + 1) as f32;
    Pen { window: Window::band(0, 1, canvas.size()), canvas }.arrow(middle, tip, ARROW_COLOUR);
    canvas.text(face, words.into_iter().flat_map(str::chars), left + arrow, top + 2, Ink::White);
}
