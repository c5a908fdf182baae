//! The RGBA screen, and the game's lettering on it.

use crate::formats::font::{Font, Glyph};
use crate::formats::letters;
use crate::render::amiga::{HEIGHT, WIDTH, rgba};

/// The widest overlay: a little over 21:9.
pub const MAX_WIDTH: usize = 576;

/// A font with the size of its cells.
pub struct Typeface {
    pub font: Font,
    pub width: i32,
    pub height: i32,
}

/// How letters are coloured.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    /// The font's own colours.
    Plain,
    /// The same shading in gold, for the chosen item.
    Gold,
    /// And in grey, for headings and hints.
    Grey,
}

impl Ink {
    fn colour(self, colour: u16) -> u32 {
        let brightest = (colour >> 8 & 15).max(colour >> 4 & 15).max(colour & 15);
        // The darkest shades are an outline, and stay dark.
        let level = if brightest < 8 { brightest / 3 } else { (brightest + 2).min(15) };
        rgba(match self {
            Self::Plain => colour,
            Self::Gold => (level << 8) | ((level * 13 / 15) << 4) | (level / 4),
            Self::Grey => 0x111 * (level * 13 / 15),
        })
    }
}

/// [`HEIGHT`] rows of pixels. It is [`WIDTH`] wide, except as an overlay on a wider view.
pub struct Canvas {
    pub width: usize,
    pub pixels: Vec<u32>,
}

impl Default for Canvas {
    fn default() -> Self {
        // With all its room from the start, it never moves, so the page can keep looking at it.
        let mut pixels = Vec::with_capacity(MAX_WIDTH * HEIGHT);
        pixels.resize(WIDTH * HEIGHT, rgba(0));
        Self { width: WIDTH, pixels }
    }
}

impl Canvas {
    /// Takes a width, and leaves the pixels as they happen to be.
    pub fn resize(&mut self, width: usize) {
        self.width = width.clamp(WIDTH, MAX_WIDTH);
        self.pixels.resize(self.width * HEIGHT, 0);
    }

    /// Shows a whole screen, or black.
    pub fn show(&mut self, backdrop: Option<&[u32]>) {
        self.resize(WIDTH);
        match backdrop {
            Some(backdrop) => self.pixels.copy_from_slice(backdrop),
            None => self.pixels.fill(rgba(0)),
        }
    }

    /// Lays black of this opacity, out of 256, over some rows.
    pub fn shade(&mut self, rows: std::ops::Range<usize>, opacity: u16) {
        for pixel in &mut self.pixels[rows.start * self.width..rows.end * self.width] {
            let [red, green, blue, alpha] = pixel.to_ne_bytes();
            let dim = |level: u8| ((u16::from(level) * (256 - opacity)) >> 8) as u8;
            *pixel = u32::from_ne_bytes([dim(red), dim(green), dim(blue), 255 - dim(255 - alpha)]);
        }
    }

    pub fn glyph(&mut self, glyph: Option<&Glyph>, left: i32, top: i32, ink: Ink) {
        let Some(glyph) = glyph else { return };
        for (y, row) in
            (top..).zip(glyph.pixels.chunks(glyph.width)).filter(|(y, _)| (0..HEIGHT as i32).contains(y))
        {
            let line = &mut self.pixels[y as usize * self.width..][..self.width];
            for (x, colour) in (left..).zip(row) {
                if let (Some(colour), Some(pixel)) = (colour, line.get_mut(x as usize)) {
                    *pixel = ink.colour(*colour);
                }
            }
        }
    }

    /// A letter that the font lacks becomes its nearest. Any other character that it lacks is a space, but for
    /// the apostrophe, which is then a raised full stop.
    pub fn text(&mut self, face: &Typeface, text: impl Iterator<Item = char>, left: i32, top: i32, ink: Ink) {
        for (place, character) in (0..).zip(letters::spell(text)) {
            let (glyph, top) = match face.font.letter(character) {
                None if character == '\'' => (face.font.letter('.'), top - face.height * 3 / 5),
                glyph => (glyph, top),
            };
            self.glyph(glyph, left + place * face.width, top, ink);
        }
    }

    /// Where a line starts if it is centred (`printmess2`).
    pub fn centred(&self, face: &Typeface, text: &str) -> i32 {
        (self.width as i32 - letters::spell(text.chars()).count() as i32 * face.width) / 2
    }

    pub fn centre(&mut self, face: &Typeface, text: &str, top: i32, ink: Ink) {
        self.text(face, text.chars(), self.centred(face, text), top, ink);
    }
}

impl Typeface {
    /// Breaks text between words into lines that fit the screen.
    pub fn wrap<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let (columns, mut rest) = (WIDTH / self.width as usize, text);
        std::iter::from_fn(move || {
            let end = match rest.char_indices().nth(columns) {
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
