//! The later engine's 256 colours (`palette_8`), and which of them stands for each 12-bit colour (`remap_8`).
//!
//! ```text
//! palette: for each colour, its high nibbles as 0RGB:u16, then its low nibbles:u16
//! remap:   for each 0RGB colour, a place in the palette:u8
//! ```

use super::{Fault, Reader};

/// Red, green and blue.
pub type Colours = [[u8; 3]; 256];
/// A place in the palette for each `0RGB` colour.
pub type Remap = [u8; 4096];

/// Reads `palette_8`.
pub fn parse_colours(file: &[u8]) -> Result<Colours, Fault> {
    let (mut reader, mut colours) = (Reader::at(file, 0, "its colours")?, [[0; 3]; 256]);
    for colour in &mut colours {
        let (high, low) = (reader.u16()?, reader.u16()?);
        *colour = [8, 4, 0].map(|shift| ((high >> shift & 15) << 4 | low >> shift & 15) as u8);
    }
    Ok(colours)
}

/// Reads `remap_8`.
pub fn parse_remap(file: &[u8]) -> Result<Remap, Fault> {
    Reader::at(file, 0, "its table")?.array()
}
