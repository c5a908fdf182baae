//! The story's text, as each engine sets it.

use super::assets::Assets;
use super::canvas::{Canvas, Ink, Typeface};
use crate::edition::Caption;
use crate::formats::script::LINE_BREAK;

const MAX_LINES: usize = 8;
/// From the top of the last line on a picture to the bottom of the screen, and from a line to the next paragraph.
const PARAGRAPH_HEIGHT: i32 = 11;

/// Draws the first `typed` letters of a text that the font can spell.
pub fn draw(canvas: &mut Canvas, assets: &Assets, text: &str, typed: usize) {
    match assets.edition.art.style.caption {
        Caption::OnBand => draw_on_band(canvas, &assets.small, text, typed),
        Caption::OnPicture => draw_on_picture(canvas, &assets.big, text, typed),
    }
}

/// The original types on eight rows below the picture. Here the text covers the picture's last rows.
fn draw_on_band(canvas: &mut Canvas, face: &Typeface, text: &str, typed: usize) {
    let text = text.replace(LINE_BREAK, " ");
    let lines: Vec<&str> = canvas.wrap(face, &text).take(MAX_LINES).collect();
    let top = canvas.height - lines.len() * face.height as usize;
    canvas.shade(top - usize::from(!lines.is_empty())..canvas.height, 256);
    type_lines(canvas, face, (top as i32..).step_by(face.height as usize).zip(lines), typed);
}

fn draw_on_picture(canvas: &mut Canvas, face: &Typeface, text: &str, typed: usize) {
    let (mut lines, mut top) = (Vec::new(), canvas.height as i32 - PARAGRAPH_HEIGHT);
    for paragraph in text.rsplit(LINE_BREAK) {
        for line in break_in_half(canvas, face, paragraph).into_iter().rev() {
            lines.push((top, line));
            top -= face.height;
        }
        top -= PARAGRAPH_HEIGHT - face.height;
    }
    type_lines(canvas, face, lines.into_iter().rev(), typed);
}

/// Breaks a line that is too wide at the last space before its middle (`printmess2`).
///
/// Where the original would still run off the screen, the text is wrapped instead.
fn break_in_half<'a>(canvas: &Canvas, face: &Typeface, text: &'a str) -> Vec<&'a str> {
    let fits = |line: &str| canvas.centred(face, line) >= 0;
    if fits(text) {
        return vec![text];
    }
    let first_half = text.char_indices().take(text.chars().count() / 2);
    let space = first_half.filter(|&(_, letter)| letter == ' ').last();
    match space.map(|(at, _)| [&text[..at], &text[at + 1..]]) {
        Some(halves) if halves.into_iter().all(fits) => halves.to_vec(),
        _ => canvas.wrap(face, text).take(MAX_LINES).collect(),
    }
}

fn type_lines<'a>(
    canvas: &mut Canvas,
    face: &Typeface,
    lines: impl Iterator<Item = (i32, &'a str)>,
    mut letters: usize,
) {
    for (top, line) in lines {
        canvas.text(face, line.chars().take(letters), canvas.centred(face, line), top, Ink::Plain);
        letters = letters.saturating_sub(line.len());
    }
}
