//! The colours that a sprite, texture or floor file brings with it.

use super::raster::Bitmap;
use super::writer::Writer;
use super::{Fault, Reader, ensure};

/// Colours 1 and up as `0RGB` words; colour 0 is transparent and has no entry.
#[derive(Debug, Clone)]
pub struct FilePalette(Vec<u16>);

impl FilePalette {
    /// Reads a count, then that many words.
    pub fn parse(file: &[u8], offset: usize) -> Result<Self, Fault> {
        let mut reader = Reader::at(file, offset, "its palette")?;
        let count = reader.u16()?;
        ensure!(count < 256, "its palette claims {count} colours; the most is 255");
        (0..count).map(|_| reader.u16()).collect::<Result<_, _>>().map(Self)
    }

    /// Each colour with its number, less those that the top bit marks as unused.
    pub fn used(&self) -> impl Iterator<Item = (u8, u16)> {
        (1..=u8::MAX).zip(self.0.iter().copied()).filter(|(_, colour)| colour & 0x8000 == 0)
    }
}

/// Numbers the colours of a file that is being written, from 1, in the order that they turn up.
#[derive(Default)]
pub(super) struct PaletteWriter(Vec<u16>);

impl PaletteWriter {
    /// A colour's number, which is 0 for a hole.
    pub fn number(&mut self, colour: Option<u16>) -> u8 {
        let Some(colour) = colour else { return 0 };
        let known = self.0.iter().position(|&known| known == colour);
        1 + known.unwrap_or_else(|| {
            self.0.push(colour);
            self.0.len() - 1
        }) as u8
    }

    /// Writes one column of a bitmap as colour numbers, from the top.
    pub fn write_column(&mut self, file: &mut Writer, bitmap: &Bitmap, x: i32) {
        file.0.extend((0..bitmap.height).map(|y| self.number(bitmap[(x, y)])));
    }

    /// Ends a file with the palette.
    pub fn finish(self, mut file: Writer) -> Vec<u8> {
        file.words([self.0.len() as u16]);
        file.words(self.0);
        file.0
    }
}
