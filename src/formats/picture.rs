//! Pictures (`pics/*`, `title`) and their `.pal` files: the body of an IFF ILBM with a short header.
//!
//! ```text
//! width:u16  height:u16  planes:u16  6 unused bytes  each row's planes, run-length packed
//! ```

use super::writer::{PLANES, Writer};
use super::{Fault, Reader, ensure};

const MAX_SIDE: usize = 1024;

/// Colour numbers, row by row.
#[derive(Debug, Clone)]
pub struct Picture {
    /// Pixels in a row. Never 0.
    pub width: usize,
    /// The pixels.
    pub pixels: Vec<u8>,
}

impl Picture {
    /// Reads and checks a picture (`decodeiff`).
    pub fn parse(file: &[u8]) -> Result<Self, Fault> {
        let mut header = Reader::at(file, 0, "its header")?;
        let [width, height, planes] = [header.u16()?, header.u16()?, header.u16()?].map(usize::from);
        let fits = |side| (1..=MAX_SIDE).contains(&side);
        ensure!(fits(width) && fits(height), "it is {width}×{height}; a side must be 1 to {MAX_SIDE}");
        ensure!((1..=8).contains(&planes), "it has {planes} planes; it needs 1 to 8");
        let row_bytes = 2 * width.div_ceil(16);
        let mut body = Reader::at(file, 12, "its pixels")?;
        let (mut pixels, mut row) = (Vec::new(), Vec::new());
        for _ in 0..height {
            row.clear();
            for plane in 1..=planes {
                unpack_runs(&mut body, &mut row, plane * row_bytes)?;
            }
            pixels.extend(chunky(&row, row_bytes).take(width));
        }
        Ok(Self { width, pixels })
    }

    /// Writes a picture whose width is a multiple of 16 and whose pixels are below 128, and its `.pal` file.
    pub fn to_files(&self, colours: &[[u8; 3]; 128]) -> Result<[Vec<u8>; 2], Fault> {
        let fits = (16..=MAX_SIDE).contains(&self.width) && self.width.is_multiple_of(16);
        ensure!(fits, "its width is not a multiple of 16 up to {MAX_SIDE}");
        ensure!(self.pixels.iter().all(|&number| number < 128), "it has more than 128 colours");
        let nibbles = |&[red, green, blue]: &[u8; 3]| {
            [red >> 4, green & 0xf0 | blue >> 4, red & 15, green << 4 | blue & 15]
        };
        Ok([write(self.width, &self.pixels), colours.iter().flat_map(nibbles).collect()])
    }

    /// Rows.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }
}

fn unpack_runs(body: &mut Reader, row: &mut Vec<u8>, length: usize) -> Result<(), Fault> {
    while row.len() < length {
        match body.u8()?.cast_signed() {
            i8::MIN => {}
            run @ ..0 => row.resize(row.len() + usize::from(run.unsigned_abs()) + 1, body.u8()?),
            run => row.extend(body.bytes(usize::from(run.unsigned_abs()) + 1)?),
        }
    }
    // Gloom 3's rows run a byte too long. In the original, the next plane covers the spill.
    row.truncate(length);
    Ok(())
}

/// The colour numbers of one row, whose planes follow each other from the lowest.
pub(super) fn chunky(planes: &[u8], row_bytes: usize) -> impl Iterator<Item = u8> {
    (0..8 * row_bytes).map(move |x| {
        planes.chunks_exact(row_bytes).rfold(0, |number, plane| number << 1 | plane[x / 8] >> (7 - x % 8) & 1)
    })
}

/// Reads 24-bit colours, each a `0RGB` word of high nibbles and one of low nibbles. The rest are black.
pub fn parse_colours(file: &[u8]) -> Result<[[u8; 3]; 256], Fault> {
    ensure!(!file.is_empty() && file.len().is_multiple_of(4), "it is not a whole number of colours");
    let mut colours = [[0; 3]; 256];
    for (colour, &[red, green_blue, low_red, low_green_blue]) in colours.iter_mut().zip(file.as_chunks().0) {
        *colour = [
            red << 4 | low_red & 15,
            green_blue & 0xf0 | low_green_blue >> 4,
            green_blue << 4 | low_green_blue & 15,
        ];
    }
    Ok(colours)
}

/// Writes a picture from rows of colour numbers below 128. Its width must be a multiple of 16.
pub(crate) fn write(width: usize, numbers: &[u8]) -> Vec<u8> {
    let mut file = Writer::default();
    file.words([width, numbers.len() / width, PLANES, 0, 0, 0].map(|word| word as u16));
    let literal_run = (width / 8 - 1) as u8;
    for row in numbers.chunks(width) {
        file.planes(row, &[literal_run]);
    }
    file.0
}

/// Writes a picture's `.pal` file from `0RGB` colours.
pub(crate) fn write_colours(colours: &[u16]) -> Vec<u8> {
    let mut file = Writer::default();
    file.words(colours.iter().flat_map(|&colour| [colour, colour]));
    file.0
}
