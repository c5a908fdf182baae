//! The two fonts and the HUD, from one set of 5×7 letters.

use super::ink::Ink;
use super::shots;
use crate::data::Files;
use crate::data::GameData;
use crate::formats::font;
use crate::formats::raster::{Bitmap, Raster};
use crate::mapkit::lettering::{HEIGHT, LETTERS, PITCH, lettering};
use crate::mapkit::source::Result;

const APOSTROPHE_GLYPH: usize = 57;

const SHADOW: u16 = 0x102;
/// Each row of a letter, lit from above.
const FACE: [u16; HEIGHT as usize] = [0xffe, 0xffc, 0xfe9, 0xfd7, 0xfc5, 0xfa3, 0xf82];
const TROUGH: u16 = 0x334;
/// A bar's light, middle and dark colours.
const HEALTH: [u16; 3] = [0xfa8, 0xf33, 0xa11];
const HEART: [&str; 5] = ["##.##", "#####", "#####", ".###.", "..#.."];

pub fn add(data: &mut GameData) -> Result<()> {
    data.insert("misc/smallfont.bin", &small()?);
    data.insert("misc/bigfont.bin", &big());
    Ok(())
}

fn inked(shape: &Raster<bool>, x: i32, y: i32) -> bool {
    shape.get(x, y) == Some(&true)
}

/// A shape with a dark line all round it.
fn outlined(shape: &Raster<bool>, row_colour: impl Fn(usize) -> u16) -> Bitmap {
    Raster::from_fn(shape.width + 2, shape.height + 2, |x, y| {
        let near = || (0..9).any(|cell| inked(shape, x - cell % 3, y - cell / 3));
        if inked(shape, x - 1, y - 1) { Some(row_colour(y as usize - 1)) } else { near().then_some(SHADOW) }
    })
}

/// A 6×8 cell has room for a shadow, but not for an outline.
fn small_letter(letter: char) -> Bitmap {
    let shape = lettering(&letter.to_string());
    Raster::from_fn(PITCH, HEIGHT, |x, y| {
        let shaded = inked(&shape, x - 1, y) || inked(&shape, x - 1, y - 1) || inked(&shape, x, y - 1);
        if inked(&shape, x, y) { Some(FACE[y as usize]) } else { shaded.then_some(SHADOW) }
    })
}

fn big_letter(letter: char) -> Bitmap {
    let shape = lettering(&letter.to_string());
    // Thickens each stroke, unless that would close a gap.
    let bold = Raster::from_fn(PITCH, HEIGHT, |x, y| {
        inked(&shape, x, y) || inked(&shape, x - 1, y) && !inked(&shape, x + 1, y)
    });
    outlined(&bold, |row| FACE[row])
}

/// A piece of a bar in its frame, with a gap of `gap` columns after it.
fn bar(width: i32, gap: i32, [light, middle, dark]: [u16; 3]) -> Bitmap {
    Raster::from_fn(width, 9, |x, y| {
        Some(match y {
            _ if x >= width - gap => SHADOW,
            1 => light,
            2..=5 => middle,
            6 | 7 => dark,
            _ => SHADOW,
        })
    })
}

/// A word, and the ends of the frame of the bar that `showstats` draws beside it.
fn label(word: &str) -> Bitmap {
    let word = outlined(&lettering(word), |row| FACE[row]);
    Raster::from_fn(93, 9, |x, y| if matches!(x, 41 | 92) { Some(SHADOW) } else { *word.get(x, y)? })
}

/// Blood on the screen.
fn splat(seed: u64) -> Bitmap {
    let mut random = fastrand::Rng::with_seed(seed);
    let drops = [3, 2, 1, 1, 0, 0]
        .map(|radius| (random.i32(radius..11 - radius), random.i32(radius..11 - radius), radius));
    Raster::from_fn(11, 11, |x, y| {
        let wet = |x: i32, y: i32| {
            drops
                .iter()
                .any(|&(a, b, radius)| (x - a).pow(2) + (y - b).pow(2) <= radius * radius + radius / 2)
        };
        wet(x, y).then(|| if wet(x, y - 1) { HEALTH[2] } else { HEALTH[1] })
    })
}

/// Letters, then `pieces` from glyph 39 on, then the apostrophe.
fn font(letter: fn(char) -> Bitmap, pieces: Vec<Bitmap>) -> Vec<u8> {
    let mut glyphs: Vec<Bitmap> = LETTERS.trim_end_matches('\'').chars().map(letter).chain(pieces).collect();
    glyphs.resize(APOSTROPHE_GLYPH, letter(' '));
    glyphs.push(letter('\''));
    font::write(&glyphs)
}

/// `misc/smallfont.bin`, with the pieces that `initstats`, `showstats` and `drawblood` draw.
fn small() -> Result<Vec<u8>> {
    let heart = Raster::from_fn(5, 5, |x, y| HEART[y as usize].as_bytes()[x as usize] == b'#');
    let heart = outlined(&heart, |row| HEALTH[[0, 1, 1, 1, 2][row]]);
    let mut pieces = vec![
        label("HEALTH"),
        bar(2, 0, HEALTH),
        bar(2, 0, [TROUGH; 3]),
        heart.clone(),
        heart,
        label("WEAPON"),
    ];
    let weapon = |ink: Ink| bar(10, 1, [0.6, 0.6, 0.2].map(|tone| Ink { tone, ..ink }.colour()));
    pieces.extend(shots::weapons()?.iter().rev().map(|shot| weapon(shot.ink)));
    pieces.push(bar(10, 1, [TROUGH; 3]));
    pieces.extend((1..=4).map(splat));
    Ok(font(small_letter, pieces))
}

/// `misc/bigfont.bin`, with its block cursor.
fn big() -> Vec<u8> {
    font(big_letter, vec![outlined(&Raster::from_fn(PITCH, HEIGHT, |_, _| true), |row| FACE[row])])
}
