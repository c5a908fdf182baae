//! Fonts (`misc/smallfont.bin`, `misc/bigfont.bin`): shapes laid out for the blitter.
//!
//! ```text
//! palette:u32  offset of each glyph:u32…
//! glyph: mask:u32  bytes a row:u16  blit size:u16  rows of seven planes…  the mask, likewise
//! ```
//!
//! The later engine's `bigfont2.bin` has four colours, and keeps each plane whole:
//!
//! ```text
//! glyph: mask:u32  bytes a row:u16  blit size:u16  planes:u16  each plane…  the mask
//! ```

use super::palette::{FilePalette, PaletteWriter};
use super::raster::{Bitmap, Raster};
use super::writer::{PLANES, Writer};
use super::{Fault, Reader, ensure};

const MAX_GLYPHS: usize = 128;
const MAX_ROW_BYTES: usize = 40;
/// A planar font has two planes at most.
const PLANAR_COLOURS: usize = 4;

/// Letters, and in the small font the HUD's pieces.
#[derive(Debug, Clone)]
pub struct Font {
    glyphs: Vec<Glyph>,
    /// The number of the glyph for `'`.
    apostrophe: usize,
    screen_colours: Vec<u16>,
}

/// One shape.
#[derive(Debug, Clone)]
pub struct Glyph {
    /// Pixels in a row. Never 0.
    pub width: usize,
    /// Row by row, a `0RGB` colour where the shape covers the screen.
    pub pixels: Vec<Option<u16>>,
}

impl Font {
    /// Reads and checks a font.
    pub fn parse(file: &[u8]) -> Result<Self, Fault> {
        let mut header = Reader::at(file, 0, "its list of glyphs")?;
        let mut colours = [0; 256];
        for (number, colour) in FilePalette::parse(file, header.offset()?)?.used() {
            colours[usize::from(number)] = colour;
        }
        let glyphs = read_glyphs(header, |offset| Glyph::parse(file, offset, &colours))?;
        Ok(Self { glyphs, apostrophe: 57, screen_colours: Vec::new() })
    }

    /// Reads and checks a font of the later engine's.
    pub fn parse_planar(file: &[u8]) -> Result<Self, Fault> {
        let mut header = Reader::at(file, 0, "its list of glyphs")?;
        let mut palette = Reader::at(file, header.offset()?, "its palette")?;
        let mut colours = [0; PLANAR_COLOURS];
        for colour in &mut colours {
            *colour = palette.u16()? & 0xfff;
        }
        colours[0] = 0;
        let glyphs = read_glyphs(header, |offset| Glyph::parse_planar(file, offset, colours))?;
        Ok(Self { glyphs, apostrophe: 40, screen_colours: colours.to_vec() })
    }

    /// The `0RGB` colours that replace the first of a picture that it is printed on. A font of 1995 has none.
    pub fn screen_colours(&self) -> &[u16] {
        &self.screen_colours
    }

    /// A shape by its number.
    pub fn glyph(&self, number: usize) -> Option<&Glyph> {
        self.glyphs.get(number)
    }

    /// The shape for a character, if the font has one (`printmess2`). DEL is the block cursor.
    pub fn letter(&self, character: char) -> Option<&Glyph> {
        self.glyph(match character {
            '!' => 36,
            '.' => 37,
            ':' => 38,
            '\x7f' => 39,
            '\'' => self.apostrophe,
            _ => character.to_digit(36)? as usize,
        })
    }
}

fn read_glyphs(mut list: Reader, read: impl Fn(usize) -> Result<Glyph, Fault>) -> Result<Vec<Glyph>, Fault> {
    // The first glyph follows the list, which is all that gives the list's length.
    let count = (list.clone().offset()? / 4).saturating_sub(1);
    ensure!((1..=MAX_GLYPHS).contains(&count), "it has {count} glyphs; it needs 1 to {MAX_GLYPHS}");
    (0..count).map(|_| read(list.offset()?)).collect()
}

/// What a glyph starts with in either format.
struct GlyphHeader<'a> {
    body: Reader<'a>,
    mask: Reader<'a>,
    row_bytes: usize,
    blit_rows: usize,
}

impl<'a> GlyphHeader<'a> {
    fn parse(file: &'a [u8], offset: usize) -> Result<Self, Fault> {
        let mut body = Reader::at(file, offset, "a glyph")?;
        let mask_at = offset.saturating_add(body.offset()?);
        let row_bytes = usize::from(body.u16()?);
        ensure!((1..=MAX_ROW_BYTES).contains(&row_bytes), "a glyph has rows of {row_bytes} bytes");
        let blit_rows = usize::from(body.u16()? >> 6);
        Ok(Self { body, mask: Reader::at(file, mask_at, "a glyph's mask")?, row_bytes, blit_rows })
    }
}

impl Glyph {
    fn parse_planar(file: &[u8], offset: usize, colours: [u16; PLANAR_COLOURS]) -> Result<Self, Fault> {
        let GlyphHeader { mut body, mut mask, row_bytes, blit_rows } = GlyphHeader::parse(file, offset)?;
        let (planes, plane_bytes) = (usize::from(body.u16()?), blit_rows * row_bytes);
        ensure!((1..=2).contains(&planes), "a glyph has {planes} planes; it needs 1 or 2");
        ensure!(blit_rows > 0, "a glyph has no rows");
        // A whole plane reads as one long row.
        let numbers = super::picture::chunky(body.bytes(planes * plane_bytes)?, plane_bytes);
        let pixels = numbers.zip(super::picture::chunky(mask.bytes(plane_bytes)?, plane_bytes));
        let pixels = pixels.map(|(number, covered)| (covered != 0).then_some(colours[usize::from(number)]));
        Ok(Self { width: 8 * row_bytes, pixels: pixels.collect() })
    }

    fn parse(file: &[u8], offset: usize, colours: &[u16; 256]) -> Result<Self, Fault> {
        let GlyphHeader { mut body, mut mask, row_bytes, blit_rows } = GlyphHeader::parse(file, offset)?;
        let mut pixels = Vec::new();
        for _ in 0..blit_rows / PLANES {
            let (row, mask) = (body.bytes(PLANES * row_bytes)?, mask.bytes(PLANES * row_bytes)?);
            let covered = super::picture::chunky(mask, row_bytes);
            let row = super::picture::chunky(row, row_bytes).zip(covered);
            pixels
                .extend(row.map(|(number, covered)| (covered != 0).then_some(colours[usize::from(number)])));
        }
        Ok(Self { width: 8 * row_bytes, pixels })
    }
}

/// Writes a font. The game shows only the first 15 colours over a picture, so letters must come first.
pub(crate) fn write(glyphs: &[Bitmap]) -> Vec<u8> {
    let (mut file, mut palette) = (Writer::default(), PaletteWriter::default());
    let offsets = file.reserve(4 + 4 * glyphs.len());
    for (number, glyph) in (1..).zip(glyphs) {
        let (words, rows) = ((glyph.width + 15) / 16, glyph.height * PLANES as i32);
        let numbers = Raster::from_fn(16 * words, glyph.height, |x, y| {
            palette.number(*glyph.get(x, y).unwrap_or(&None))
        });
        let mask = numbers.map(|&number| if number == 0 { 0 } else { u8::MAX });
        file.point_here(offsets + 4 * number);
        // The blitter needs a spare word in each row to shift into.
        file.words([0, 8 + 2 * words * rows, 2 * words, rows << 6 | (words + 1)]);
        for layer in [numbers, mask] {
            for row in layer.items.chunks(layer.width as usize) {
                file.planes(row, &[]);
            }
        }
    }
    file.point_here(offsets);
    palette.finish(file)
}
