//! The status panel under a player's view, with its scrolling message (`showstats`, `scrollmessage`).

use std::ops::Range;

use crate::art::{Image, IndexedArt, PANEL_SIZE, Tint};
use crate::formats::letters;
use crate::render::software::WIDTH;
use crate::scene::HudState;
use crate::words::Words;

/// In rows.
pub const PANEL_HEIGHT: usize = PANEL_SIZE[1];
const PANEL_PIXELS: usize = WIDTH * PANEL_HEIGHT;

/// The panel file's shapes.
mod shape {
    pub const FIRST_WEAPON: usize = 39;
    pub const LIFE: usize = 44;
    /// A point of health in each third of the bar.
    pub const POINTS: [usize; 3] = [45, 46, 47];
}

/// The columns in which a letter can start.
const MESSAGE: Range<i32> = 112..208;
const LETTER_WIDTH: i32 = 6;

/// Both players' panels, as places in the screen's palette, row by row.
///
/// The original does not clip, so a bar that is too long runs on into the next row, as it does here.
pub struct Panels(Vec<u8>);

impl Default for Panels {
    fn default() -> Self {
        Self(vec![0; 2 * PANEL_PIXELS])
    }
}

impl Panels {
    /// The panel of a window, counting from the top.
    pub fn get(&self, number: usize) -> &[u8] {
        &self.0[number * PANEL_PIXELS..][..PANEL_PIXELS]
    }

    pub fn draw(&mut self, number: usize, art: &IndexedArt, hud: &HudState, words: &Words) {
        self.0[number * PANEL_PIXELS..][..PANEL_PIXELS].copy_from_slice(art.panel_background.as_flattened());
        lay_out_panel(hud, words, |shape, x, y| {
            if let Some(image) = art.panel.get(shape) {
                self.put(
                    image,
                    &art.shades(Tint::Normal)[0],
                    (number * PANEL_PIXELS) as i32 + y * WIDTH as i32 + x,
                );
            }
        });
    }

    /// `drawchunky`.
    fn put(&mut self, image: &Image, shade: &[u16; 256], corner: i32) {
        for (top, column) in (corner..).zip(image.texels.chunks(image.height.index().max(1))) {
            let mut place = top as usize;
            for &texel in column {
                if let Some(pixel) = self.0.get_mut(place).filter(|_| texel != 0) {
                    *pixel = shade[usize::from(texel)] as u8;
                }
                place = place.wrapping_add(WIDTH);
            }
        }
    }
}

/// Says where each shape goes on the background, by its number in the panel's file.
pub fn lay_out_panel(hud: &HudState, words: &Words, mut put: impl FnMut(usize, i32, i32)) {
    for point in 0..i32::from(hud.health).min(PANEL_PIXELS as i32) {
        put(shape::POINTS[usize::from(point >= 10) + usize::from(point >= 18)], 267 + 2 * point, 4);
    }
    for from_right in (1..=i32::from(hud.lives).min(PANEL_PIXELS as i32)).rev() {
        put(shape::LIFE, 265 - 9 * from_right, 1);
    }
    for boost in 0..6 - i32::from(hud.reload) {
        put(shape::FIRST_WEAPON + hud.weapon, 55 + 11 * boost, 3);
    }
    for from_right in 1..=i32::from(hud.mega / 64).min(25) {
        put(shape::POINTS[1], 53 - 2 * from_right, 4);
    }
    if let Some((_, text)) = hud.message {
        let start = MESSAGE.end - LETTER_WIDTH * i32::from(hud.message_timer);
        let translation = words.get(text);
        // The original draws a capital as some other letter, which stays so in its own messages.
        let is_translated = translation != text;
        let letters = letters::spell(translation.chars())
            .map(|letter| if is_translated { drawable(letter) } else { letter as u8 });
        for (x, letter) in (start..MESSAGE.end).step_by(LETTER_WIDTH as usize).zip(letters) {
            if x >= MESSAGE.start && letter != b' ' {
                put(letter_shape(letter).into(), x, 4);
            }
        }
    }
}

fn drawable(letter: char) -> u8 {
    if letter.is_ascii_alphanumeric() || "!.:".contains(letter) {
        letter.to_ascii_lowercase() as u8
    } else {
        b' '
    }
}

fn letter_shape(letter: u8) -> u8 {
    match letter {
        b'!' => 36,
        b'.' => 37,
        b':' => 38,
        b'a'.. => letter - b'a' + 10,
        _ => letter.wrapping_sub(b'0'),
    }
}
