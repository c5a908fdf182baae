//! The colours that a sprite, texture or floor file brings with it.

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
