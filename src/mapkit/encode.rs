//! Writes Gloom's picture formats. The readers in `formats` give the layouts.

use super::grid::{Grid, Image};

/// The planes of the Amiga's screen.
const PLANES: usize = 7;

/// A big-endian file in the making.
#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    /// Writes the low 16 bits of each.
    pub fn words(&mut self, words: impl IntoIterator<Item = impl Into<i32>>) {
        self.0.extend(words.into_iter().flat_map(|word| (word.into() as u16).to_be_bytes()));
    }

    /// Writes zeros, and says where they start.
    pub fn reserve(&mut self, bytes: usize) -> usize {
        self.0.resize(self.0.len() + bytes, 0);
        self.0.len() - bytes
    }

    /// Makes the offset reserved at `slot` point to what is written next, at an even address.
    pub fn point_here(&mut self, slot: usize) {
        self.reserve(self.0.len() % 2);
        let here = self.0.len() as u32;
        self.0[slot..][..4].copy_from_slice(&here.to_be_bytes());
    }

    /// Writes one row of colour numbers as bitplanes, each after a `prefix`.
    fn planes(&mut self, row: &[u8], prefix: &[u8]) {
        for plane in 0..PLANES {
            self.0.extend(prefix);
            let gather = |eight: &[u8]| eight.iter().fold(0, |byte, number| byte << 1 | number >> plane & 1);
            self.0.extend(row.chunks(8).map(gather));
        }
    }
}

/// Numbers a file's colours from 1, in the order that they turn up.
#[derive(Default)]
struct Palette(Vec<u16>);

impl Palette {
    fn number(&mut self, colour: Option<u16>) -> u8 {
        let Some(colour) = colour else { return 0 };
        let known = self.0.iter().position(|&known| known == colour);
        1 + known.unwrap_or_else(|| {
            self.0.push(colour);
            self.0.len() - 1
        }) as u8
    }

    fn write_column(&mut self, file: &mut Writer, image: &Image, x: i32) {
        file.0.extend((0..image.height).map(|y| self.number(image[(x, y)])));
    }

    fn finish(self, mut file: Writer) -> Vec<u8> {
        file.words([self.0.len() as u16]);
        file.words(self.0);
        file.0
    }
}

/// An image, and the texel of it that sits on the object's position.
pub type Cel = (Image, [i32; 2]);

/// A sprite, from every direction of its first frame, then of its second, and so on.
pub fn sprite(cels: &[Cel], directions: usize, radius: i32) -> Vec<u8> {
    let (mut file, mut palette) = (Writer::default(), Palette::default());
    let height = cels.iter().map(|(image, _)| image.height).max().unwrap_or(0);
    file.words([directions.ilog2() as i32, (cels.len() / directions) as i32, radius, height]);
    let offsets = file.reserve(4 + 4 * cels.len());
    for (number, (image, [x, y])) in (1..).zip(cels) {
        file.point_here(offsets + 4 * number);
        file.words([*x, *y, image.width, image.height]);
        (0..image.width).for_each(|x| palette.write_column(&mut file, image, x));
    }
    file.point_here(offsets);
    palette.finish(file)
}

/// A file of wall textures, each with the flag for those of its columns that have holes.
pub fn walls(textures: &[(Image, i8)]) -> Vec<u8> {
    let (mut file, mut palette) = (Writer::default(), Palette::default());
    let palette_at = file.reserve(4);
    for (image, flag) in textures {
        for x in 0..image.width {
            let has_holes = (0..image.height).any(|y| image[(x, y)].is_none());
            file.0.push(if has_holes { flag.cast_unsigned() } else { 0 });
            palette.write_column(&mut file, image, x);
        }
    }
    file.point_here(palette_at);
    palette.finish(file)
}

/// A floor or ceiling.
pub fn flat(image: &Image) -> Vec<u8> {
    let (mut file, mut palette) = (Writer::default(), Palette::default());
    (0..image.width).for_each(|x| palette.write_column(&mut file, image, x));
    palette.finish(file)
}

/// A font. The game shows only the first 15 colours over a picture, so letters must come first.
pub fn font(glyphs: &[Image]) -> Vec<u8> {
    let (mut file, mut palette) = (Writer::default(), Palette::default());
    let offsets = file.reserve(4 + 4 * glyphs.len());
    for (number, glyph) in (1..).zip(glyphs) {
        let (words, rows) = ((glyph.width + 15) / 16, glyph.height * PLANES as i32);
        let numbers =
            Grid::from_fn(16 * words, glyph.height, |x, y| palette.number(*glyph.get(x, y).unwrap_or(&None)));
        file.point_here(offsets + 4 * number);
        // The blitter needs a spare word in each row to shift into.
        file.words([0, 8 + 2 * words * rows, 2 * words, rows << 6 | (words + 1)]);
        for layer in [&numbers, &numbers.map(|&number| if number == 0 { 0 } else { u8::MAX })] {
            layer.items.chunks(layer.width as usize).for_each(|row| file.planes(row, &[]));
        }
    }
    file.point_here(offsets);
    palette.finish(file)
}

/// A picture, from rows of colour numbers.
pub fn picture(width: usize, numbers: &[u8]) -> Vec<u8> {
    let mut file = Writer::default();
    file.words([width, numbers.len() / width, PLANES, 0, 0, 0].map(|word| word as u16));
    let literal_run = (width / 8 - 1) as u8;
    numbers.chunks(width).for_each(|row| file.planes(row, &[literal_run]));
    file.0
}

/// A picture's `.pal` file.
pub fn picture_colours(colours: &[u16]) -> Vec<u8> {
    let mut file = Writer::default();
    file.words(colours.iter().flat_map(|&colour| [colour, colour]));
    file.0
}
