//! A page that explains one thing: its name, a picture, and a few lines below.

use super::assets::Assets;
use super::canvas::{Canvas, Ink, Typeface};
use crate::render::amiga::{HEIGHT, WIDTH};

const NAME_TOP: i32 = 6;
const PICTURE_TOP: usize = 20;
/// The room for the picture, in rows.
const PICTURE_HEIGHT: usize = 128;
const GAP: i32 = 6;
const FOOT_TOP: usize = 204;
/// How many lines fit between the picture and two rows of a menu.
pub const MAX_LINES: usize = 5;
/// Behind the picture, so that a dark sprite shows.
const BACKING: u32 = crate::art::rgba(0x334);

/// A taller overlay has it in the middle.
fn top(canvas: &Canvas) -> usize {
    canvas.height.saturating_sub(HEIGHT) / 2
}

/// The row from which there is room for two items of a menu.
pub fn foot(canvas: &Canvas) -> i32 {
    (top(canvas) + FOOT_TOP) as i32
}

pub fn draw(canvas: &mut Canvas, assets: &Assets, name: &str, picture: Option<&Canvas>, text: &str) {
    let (big, small, top) = (&assets.big, &assets.small, top(canvas));
    canvas.centre(big, name, top as i32 + NAME_TOP, big.subdued);
    let mut y = (top + PICTURE_TOP + PICTURE_HEIGHT / 2) as i32;
    if let Some(picture) = picture {
        y += draw_picture(canvas, picture, y as usize) as i32 / 2 + GAP;
    }
    for line in lines(canvas, small, text).into_iter().take(MAX_LINES) {
        canvas.centre(small, line, y, Ink::Plain);
        y += small.height + 1;
    }
}

pub fn lines<'a>(canvas: &Canvas, face: &Typeface, text: &'a str) -> Vec<&'a str> {
    text.lines().flat_map(|paragraph| canvas.wrap(face, paragraph)).collect()
}

/// Draws it around a row, twice its size if that fits. Returns the height that it has taken.
fn draw_picture(canvas: &mut Canvas, picture: &Canvas, middle: usize) -> usize {
    let height = (2 * picture.height).min(PICTURE_HEIGHT).min(WIDTH * picture.height / picture.width);
    let width = height * picture.width / picture.height;
    let (left, top) = ((canvas.width - width) / 2, middle - height / 2);
    for y in 0..height {
        let source = &picture.pixels[y * picture.height / height * picture.width..];
        let row = &mut canvas.pixels[(top + y) * canvas.width..][..canvas.width];
        row.fill(BACKING);
        for (x, pixel) in row[left..][..width].iter_mut().enumerate() {
            *pixel = Some(source[x * picture.width / width]).filter(|&colour| colour != 0).unwrap_or(BACKING);
        }
    }
    height
}
