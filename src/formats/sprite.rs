//! Sprites (`objs/*`, bullets and sparks).
//!
//! ```text
//! log2 directions:u16  frames:u16  radius:u16  height:u16  palette:u32  offset of each image:u32…
//! image: handle x:i16  handle y:i16  width:u16  height:u16  texels, column by column
//! ```

use super::crunch::MAX_FILE_BYTES;
use super::palette::{FilePalette, PaletteWriter};
use super::raster::Bitmap;
use super::writer::Writer;
use super::{Fault, Reader, ensure};

const HEADER_BYTES: usize = 12;
const MAX_IMAGES: usize = 256;
const MAX_SIDE: u16 = 1024;

/// An animation. Its radius and frame count are part of the rules.
#[derive(Debug, Clone)]
pub struct Sprite<'a> {
    /// Frames of animation, and for gibs and sparks the number of pieces (`an_frames`).
    pub frames: u16,
    /// The collision radius of whatever wears it (`an_maxw`).
    pub radius: u16,
    /// Every direction of frame 0, then of frame 1, and so on. Never empty.
    pub images: Vec<Image<'a>>,
    /// The colours.
    pub palette: FilePalette,
}

/// One frame from one direction.
#[derive(Debug, Clone)]
pub struct Image<'a> {
    /// The texel that sits on the object's position.
    pub handle: [i16; 2],
    /// Columns.
    pub width: u16,
    /// Rows.
    pub height: u16,
    /// Column by column; 0 is transparent.
    pub texels: &'a [u8],
}

impl<'a> Sprite<'a> {
    /// Reads and checks a sprite file.
    pub fn parse(file: &'a [u8]) -> Result<Self, Fault> {
        let mut header = Reader::at(file, 0, "its header")?;
        let (direction_bits, frames, radius, _height) =
            (header.u16()?, header.u16()?, header.u16()?, header.u16()?);
        let palette = FilePalette::parse(file, header.offset()?)?;
        ensure!(direction_bits <= 3, "it claims more than eight directions");
        ensure!(radius <= MAX_SIDE, "its radius is {radius}; the most is {MAX_SIDE}");
        let count = usize::from(frames) << direction_bits;
        ensure!((1..=MAX_IMAGES).contains(&count), "it has {count} images; it needs 1 to {MAX_IMAGES}");
        let images: Vec<Image> =
            (0..count).map(|_| Image::parse(file, header.offset()?)).collect::<Result<_, _>>()?;
        // Images may overlap, so a small file could claim a great many texels.
        let texels: usize = images.iter().map(|image| image.texels.len()).sum();
        ensure!(texels <= MAX_FILE_BYTES / 4, "its images hold more than 1 MiB");
        Ok(Self { frames, radius, images, palette })
    }
}

/// What an engine that does not check a frame's number finds as this image, whose place is past the end of the list.
pub(crate) fn phantom(file: &[u8], number: usize) -> Option<Image<'_>> {
    Image::parse(file, Reader::at(file, HEADER_BYTES + 4 * number, "an offset").ok()?.offset().ok()?).ok()
}

impl<'a> Image<'a> {
    fn parse(file: &'a [u8], offset: usize) -> Result<Self, Fault> {
        let mut reader = Reader::at(file, offset, "an image")?;
        let handle = [reader.i16()?, reader.i16()?];
        let (width, height) = (reader.u16()?, reader.u16()?);
        ensure!(width.max(height) <= MAX_SIDE, "an image is {width}×{height}; the most is {MAX_SIDE} a side");
        Ok(Self { handle, width, height, texels: reader.bytes(usize::from(width) * usize::from(height))? })
    }
}

/// An image to write, and the texel of it that sits on the object's position.
pub(crate) type Cel = (Bitmap, [i32; 2]);

/// Writes a sprite, from every direction of its first frame, then of its second, and so on.
pub(crate) fn write(cels: &[Cel], directions: usize, radius: i32) -> Vec<u8> {
    let (mut file, mut palette) = (Writer::default(), PaletteWriter::default());
    let height = cels.iter().map(|(bitmap, _)| bitmap.height).max().unwrap_or(0);
    file.words([directions.ilog2() as i32, (cels.len() / directions) as i32, radius, height]);
    let offsets = file.reserve(4 + 4 * cels.len());
    for (number, (bitmap, [x, y])) in (1..).zip(cels) {
        file.point_here(offsets + 4 * number);
        file.words([*x, *y, bitmap.width, bitmap.height]);
        for x in 0..bitmap.width {
            palette.write_column(&mut file, bitmap, x);
        }
    }
    file.point_here(offsets);
    palette.finish(file)
}
