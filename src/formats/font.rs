//! Fonts (`misc/smallfont.bin`, `misc/bigfont.bin`): shapes laid out for the blitter.
//!
//! ```text
//! palette:u32  offset of each glyph:u32…
//! glyph: mask:u32  bytes a row:u16  blit size:u16  rows of seven planes…  the mask, likewise
//! ```

use super::palette::{FilePalette, PaletteWriter};
use super::raster::{Bitmap, Raster};
use super::writer::{PLANES, Writer};
use super::{Fault, Reader, ensure};

const MAX_GLYPHS: usize = 128;
const MAX_ROW_BYTES: usize = 40;

/// Letters, and in the small font the HUD's pieces.
#[derive(Debug, Clone)]
pub struct Font {
    glyphs: Vec<Glyph>,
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
        // The first glyph follows the list, which is all that gives the list's length.
        let count = (header.clone().offset()? / 4).saturating_sub(1);
        ensure!((1..=MAX_GLYPHS).contains(&count), "it has {count} glyphs; it needs 1 to {MAX_GLYPHS}");
        let glyphs = (0..count).map(|_| Glyph::parse(file, header.offset()?, &colours));
        Ok(Self { glyphs: glyphs.collect::<Result<_, _>>()? })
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
            '\'' => 57,
            _ => character.to_digit(36)? as usize,
        })
    }
}

impl Glyph {
    fn parse(file: &[u8], offset: usize, colours: &[u16; 256]) -> Result<Self, Fault> {
        let mut reader = Reader::at(file, offset, "a glyph")?;
        let mask_at = offset.saturating_add(reader.offset()?);
        let row_bytes = usize::from(reader.u16()?);
        ensure!((1..=MAX_ROW_BYTES).contains(&row_bytes), "a glyph has rows of {row_bytes} bytes");
        let height = usize::from(reader.u16()? >> 6) / PLANES;
        let mut masks = Reader::at(file, mask_at, "a glyph's mask")?;
        let mut pixels = Vec::new();
        for _ in 0..height {
            let (row, mask) = (reader.bytes(PLANES * row_bytes)?, masks.bytes(PLANES * row_bytes)?);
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
