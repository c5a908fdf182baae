//! Wall textures (`txts/txt*`), floors and ceilings (`txts/floor*`, `txts/roof*`).

use super::palette::{FilePalette, PaletteWriter};
use super::raster::Bitmap;
use super::writer::Writer;
use super::{Fault, Reader, ensure};

/// A wall texture is this many texels wide and tall.
pub const TEXTURE_SIDE: usize = 64;
/// A column is a flag, then its texels from the top. A flag of 0 is solid; −1 to −7 make texel 0
/// see-through, each with its own tint.
pub const COLUMN_BYTES: usize = 1 + TEXTURE_SIDE;
/// The size of one texture.
pub const TEXTURE_BYTES: usize = TEXTURE_SIDE * COLUMN_BYTES;
/// A file takes this many of a map's texture numbers, however few textures it has.
pub const TEXTURES_PER_FILE: usize = 20;
/// A floor or ceiling is this many texels wide and deep, one to a world unit, stored by `x`, then `z`.
pub const FLAT_SIDE: usize = 128;
/// The size of a floor or ceiling.
pub const FLAT_BYTES: usize = FLAT_SIDE * FLAT_SIDE;

/// Texels and the colours that they stand for.
#[derive(Debug, Clone)]
pub struct Texels<'a> {
    /// Colour numbers.
    pub bytes: &'a [u8],
    /// The colours.
    pub palette: FilePalette,
}

/// Reads the palette's offset, up to twenty textures and the palette.
pub fn parse_walls(file: &[u8]) -> Result<Texels<'_>, Fault> {
    let mut reader = Reader::at(file, 0, "its textures")?;
    let palette_at = reader.offset()?;
    ensure!(palette_at >= 4 + TEXTURE_BYTES, "it holds no texture");
    let bytes = reader.bytes(palette_at - 4)?;
    let count = (bytes.len() / TEXTURE_BYTES).min(TEXTURES_PER_FILE);
    Ok(Texels { bytes: &bytes[..count * TEXTURE_BYTES], palette: FilePalette::parse(file, palette_at)? })
}

/// Reads a floor or ceiling and its palette.
pub fn parse_flat(file: &[u8]) -> Result<Texels<'_>, Fault> {
    let bytes = Reader::at(file, 0, "its texels")?.bytes(FLAT_BYTES)?;
    Ok(Texels { bytes, palette: FilePalette::parse(file, FLAT_BYTES)? })
}

/// Writes a file of wall textures, each with the flag for those of its columns that have holes.
pub(crate) fn write_walls(textures: &[(Bitmap, i8)]) -> Vec<u8> {
    let (mut file, mut palette) = (Writer::default(), PaletteWriter::default());
    let palette_at = file.reserve(4);
    for (bitmap, flag) in textures {
        for x in 0..bitmap.width {
            let has_holes = (0..bitmap.height).any(|y| bitmap[(x, y)].is_none());
            file.0.push(if has_holes { flag.cast_unsigned() } else { 0 });
            palette.write_column(&mut file, bitmap, x);
        }
    }
    file.point_here(palette_at);
    palette.finish(file)
}

/// Writes a floor or ceiling.
pub(crate) fn write_flat(bitmap: &Bitmap) -> Vec<u8> {
    let (mut file, mut palette) = (Writer::default(), PaletteWriter::default());
    for x in 0..bitmap.width {
        palette.write_column(&mut file, bitmap, x);
    }
    palette.finish(file)
}
