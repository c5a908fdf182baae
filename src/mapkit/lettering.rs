//! A set of 5×7 letters, for a map's picture and the built-in game's fonts.

use crate::formats::raster::Raster;

/// From one letter to the next.
pub const PITCH: i32 = 6;
/// The rows of a letter.
pub const HEIGHT: i32 = 7;

/// The letters of letters.txt in order, which is the game's order up to the colon.
pub const LETTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ!.:'";
const LETTERS_IN_BAND: usize = 10;

/// One line of text, with `true` for ink.
pub fn lettering(text: &str) -> Raster<bool> {
    let rows: Vec<&str> =
        include_str!("letters.txt").lines().filter(|row| row.starts_with(['.', '#'])).collect();
    let letters: Vec<_> = text.chars().map(|letter| LETTERS.find(letter.to_ascii_uppercase())).collect();
    Raster::from_fn(PITCH * letters.len() as i32 - 1, HEIGHT, |x, y| {
        letters[(x / PITCH) as usize].is_some_and(|letter| {
            let row = rows[letter / LETTERS_IN_BAND * HEIGHT as usize + y as usize];
            row.as_bytes().get(letter % LETTERS_IN_BAND * PITCH as usize + (x % PITCH) as usize)
                == Some(&b'#')
        })
    })
}
