//! Draws a player's hint at the foot of their window, and the captions above it.

use std::ops::Range;

use super::assets::Assets;
use super::canvas::{Canvas, Ink, Typeface};
use super::guide::Topic;
use crate::art::rgba;
use crate::machine::{Word, tables};
use crate::render::Window;

const OPACITY: u16 = 170;
const PADDING: i32 = 3;
/// From the middle of a caption's arrow to its edge.
const ARROW_REACH: i32 = 4;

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
        canvas.centre(
            face,
            line,
            top + 2 + number * pitch,
            if number == 0 { Ink::White } else { Ink::Plain },
        );
    }
    top - 1
}

/// Draws it on a line that is counted upwards from the row `bottom`.
pub fn draw_caption(
    canvas: &mut Canvas,
    face: &Typeface,
    words: [&str; 3],
    direction: usize,
    line: usize,
    bottom: i32,
) {
    let (height, arrow) = (face.height + PADDING, 2 * ARROW_REACH + PADDING);
    let width = arrow + words.iter().map(|part| part.len() as i32).sum::<i32>() * face.width;
    let (left, top) = ((canvas.width as i32 - width) / 2, bottom - (line as i32 + 1) * height);
    shade_middle(canvas, left - PADDING, top..top + height);
    draw_arrow(canvas, [left + ARROW_REACH, top + height / 2], direction);
    canvas.text(face, words.into_iter().flat_map(str::chars), left + arrow, top + 2, Ink::White);
}

/// It points up, and turns clockwise by an eighth for each step of `direction`.
fn draw_arrow(canvas: &mut Canvas, [middle_x, middle_y]: [i32; 2], direction: usize) {
    let heading = Word::new(32 * direction as i16);
    let [east, north] =
        tables::rotation(heading).ahead(Word::new(16)).map(|part| (part.get() + 0x8000) >> 16);
    for y in -ARROW_REACH..=ARROW_REACH {
        for x in -ARROW_REACH..=ARROW_REACH {
            // In sixteenths of a pixel.
            let (along, aside) = (x * east - y * north, (x * north + y * east).abs());
            let is_head = along >= 0 && along + aside <= 68;
            if is_head || (aside <= 16 && (-68..0).contains(&along)) {
                canvas.pixels[(middle_y + y) as usize * canvas.width + (middle_x + x) as usize] = rgba(0xfd3);
            }
        }
    }
}
