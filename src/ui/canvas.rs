//! The RGBA screen, and the game's lettering on it.

use crate::art::rgba;
use crate::formats::font::{Font, Glyph};
use crate::formats::letters;
use crate::render::amiga;
use crate::render::{Target, Window};

/// A font with the size of its cells.
pub struct Typeface {
    pub font: Font,
    pub width: i32,
    pub height: i32,
    /// What sets a menu's chosen item apart.
    pub highlight: Ink,
    /// What its headings and values are in, which must not be taken for that.
    pub subdued: Ink,
}

impl Typeface {
    /// For the signs that the font lacks.
    pub fn brightest_colour(&self) -> Option<u16> {
        self.font.letter('0')?.pixels.iter().flatten().copied().max()
    }
}

/// How letters are coloured.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    /// The font's own colours.
    Plain,
    /// The same shading in gold, for the chosen item.
    Gold,
    /// In white, for the chosen item in a font that is yellow already.
    White,
    /// And in grey, for headings and hints.
    Grey,
    /// A grey that stands apart from white.
    DarkGrey,
}

impl Ink {
    fn colour(self, colour: u16) -> u32 {
        let brightest = (colour >> 8 & 15).max(colour >> 4 & 15).max(colour & 15);
        // The darkest shades are an outline, and stay dark.
        let level = if brightest < 8 { brightest / 3 } else { (brightest + 2).min(15) };
        rgba(match self {
            Self::Plain => colour,
            Self::Gold => (level << 8) | ((level * 13 / 15) << 4) | (level / 4),
            Self::White => 0x111 * level,
            Self::Grey => 0x111 * (level * 13 / 15),
            Self::DarkGrey => 0x111 * (level * 10 / 15),
        })
    }
}

/// Rows of pixels. All that is drawn on it is laid out from its width and height.
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
    /// Its size, except as an overlay on a larger view.
    screen: [usize; 2],
}

impl Default for Canvas {
    /// Of Classic's size.
    fn default() -> Self {
        Self::new(amiga::WIDTH, amiga::HEIGHT)
    }
}

impl Canvas {
    /// A black screen, no smaller than Classic's.
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![rgba(0); width * height], screen: [width, height] }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    /// For a renderer to draw on.
    pub fn target(&mut self) -> Target<'_> {
        Target { width: self.width, height: self.height, surface: &mut self.pixels }
    }

    /// Takes an overlay's size, and leaves the pixels as they happen to be.
    pub fn resize(&mut self, size: [usize; 2]) {
        [self.width, self.height] = size;
        self.pixels.resize(self.width * self.height, 0);
    }

    /// Goes back to the screen's own size.
    pub fn reset_size(&mut self) {
        self.resize(self.screen);
    }

    /// Shows a picture of Classic's size in the middle of a black screen, or only the black.
    pub fn show(&mut self, backdrop: Option<&[u32]>) {
        self.reset_size();
        let backdrop = backdrop.unwrap_or_default();
        if backdrop.len() < self.pixels.len() {
            self.pixels.fill(rgba(0));
        }
        let (left, top) = ((self.width - amiga::WIDTH) / 2, (self.height - amiga::HEIGHT) / 2);
        for (y, row) in (top..).zip(backdrop.chunks(amiga::WIDTH)) {
            self.pixels[y * self.width + left..][..row.len()].copy_from_slice(row);
        }
    }

    /// Lays black of this opacity, out of 256, over some rows.
    pub fn shade(&mut self, rows: std::ops::Range<usize>, opacity: u16) {
        let end = rows.end.min(self.height);
        self.shade_pixels(rows.start.min(end) * self.width..end * self.width, opacity);
    }

    /// Does the same over a window.
    pub fn shade_window(&mut self, window: Window, opacity: u16) {
        for row in window.top..self.height.min(window.top + window.height) {
            let first = row * self.width + window.left;
            self.shade_pixels(first..first + window.width, opacity);
        }
    }

    fn shade_pixels(&mut self, pixels: std::ops::Range<usize>, opacity: u16) {
        for pixel in &mut self.pixels[pixels] {
            let [red, green, blue, alpha] = pixel.to_ne_bytes();
            let dim = |level: u8| ((u16::from(level) * (256 - opacity)) >> 8) as u8;
            *pixel = u32::from_ne_bytes([dim(red), dim(green), dim(blue), 255 - dim(255 - alpha)]);
        }
    }

    /// Draws as much of a shape as is on the canvas and above the row `bottom`.
    pub fn glyph(&mut self, glyph: Option<&Glyph>, left: i32, top: i32, bottom: i32, ink: Ink) {
        let Some(glyph) = glyph else { return };
        let rows = 0..bottom.min(self.height as i32);
        for (y, row) in (top..).zip(glyph.pixels.chunks(glyph.width)).filter(|(y, _)| rows.contains(y)) {
            let line = &mut self.pixels[y as usize * self.width..][..self.width];
            for (x, colour) in (left..).zip(row) {
                if let (Some(colour), Some(pixel)) = (colour, line.get_mut(x as usize)) {
                    *pixel = ink.colour(*colour);
                }
            }
        }
    }

    /// A letter that the font lacks is replaced by the most similar one, an apostrophe by a raised full stop, and
    /// any other character by a space.
    pub fn text(&mut self, face: &Typeface, text: impl Iterator<Item = char>, left: i32, top: i32, ink: Ink) {
        let spelled = text
            .flat_map(|written| letters::spell(std::iter::once(written)).map(move |plain| (written, plain)));
        for (x, (written, character)) in (left..).step_by(face.width as usize).zip(spelled) {
            let (glyph, top) = match face.font.letter(character) {
                None if character == '\'' => (face.font.letter('.'), top - face.height * 3 / 5),
                glyph => (glyph, top),
            };
            self.glyph(glyph, x, top, i32::MAX, ink);
            if matches!(written, 'Ä' | 'Ö' | 'Ü' | 'ä' | 'ö' | 'ü') {
                self.umlaut(face, x, top, ink);
            }
        }
    }

    /// Two dots above a letter. Without them it would be another letter, which is not so of an accent.
    fn umlaut(&mut self, face: &Typeface, left: i32, top: i32, ink: Ink) {
        let (Some(colour), Ok(y)) = (face.brightest_colour(), usize::try_from(top - 1)) else { return };
        for x in [left + 1, left + face.width - 3] {
            if (x as usize) < self.width && y < self.height {
                self.pixels[y * self.width + x as usize] = ink.colour(colour);
            }
        }
    }

    /// Where a line starts if it is centred (`printmess2`).
    pub fn centred(&self, face: &Typeface, text: &str) -> i32 {
        (self.width as i32 - letters::count(text) as i32 * face.width) / 2
    }

    pub fn centre(&mut self, face: &Typeface, text: &str, top: i32, ink: Ink) {
        self.text(face, text.chars(), self.centred(face, text), top, ink);
    }

    /// Breaks text between words into lines that fit the screen.
    pub fn wrap<'a>(&self, face: &Typeface, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let (columns, mut rest) = (self.screen[0] / face.width as usize, text);
        std::iter::from_fn(move || {
            let mut width = 0;
            let is_past_edge = |&(at, letter): &(usize, char)| {
                width += letters::count(&rest[at..at + letter.len_utf8()]);
                width > columns && at > 0
            };
            let end = match rest.char_indices().find(is_past_edge) {
                Some((limit, ' ')) => limit,
                Some((limit, _)) => rest[..limit].rfind(' ').unwrap_or(limit),
                None => rest.len(),
            };
            let (line, more) = rest.split_at(end);
            rest = more.trim_start();
            (!line.is_empty() || !rest.is_empty()).then_some(line)
        })
    }
}
