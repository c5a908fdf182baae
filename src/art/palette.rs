//! A level's one palette of up to 256 colours, and its sixteen shades in each tint.

use strum::VariantArray;

use crate::formats::palette::FilePalette;

/// Sixteen steps of darkness, each with a `0RGB` word for every texel value.
///
/// The top four bits are not shown, but they count: floors are drawn wherever a pixel is all zero.
pub type Shades = [[u16; 256]; 16];

/// What the whole view is coloured with (`ob_palette`).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, VariantArray, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tint {
    #[default]
    Normal,
    /// The damage flash.
    Red,
    /// Behind the pause menu.
    Grey,
    /// A gentler damage flash, for those who ask for fewer flashes.
    Blush,
}

/// Merges the palettes of a level's files.
pub struct Merger {
    colours: Vec<u16>,
    /// From the last file's colour numbers to the level's (`maptable`).
    numbers: [u8; 256],
}

impl Merger {
    pub fn new() -> Self {
        Self { colours: vec![0xffff], numbers: [0; 256] }
    }

    /// Takes in a file's colours, for [`Self::renumber`] (`addpal`).
    pub fn add(&mut self, palette: &FilePalette) {
        // These are the flags of see-through columns, which go through the same table.
        for flag in 249..=255 {
            self.numbers[usize::from(flag)] = flag;
        }
        for (number, colour) in palette.used() {
            self.numbers[usize::from(number)] = self.number_of(colour);
        }
    }

    /// The last file's texels, as numbers in the level's palette (`remap`).
    pub fn renumber(&self, texels: &[u8]) -> Vec<u8> {
        texels.iter().map(|&texel| self.numbers[usize::from(texel)]).collect()
    }

    /// Adds the colour if it is new. Once the palette is full, where the original gives up, the nearest serves.
    pub fn number_of(&mut self, colour: u16) -> u8 {
        if self.colours.len() < 256 && !self.colours.contains(&colour) {
            self.colours.push(colour);
        }
        let distance = |other: u16| -> u16 {
            channels(colour)
                .iter()
                .zip(channels(other))
                .map(|(ours, theirs)| ours.abs_diff(theirs).pow(2))
                .sum()
        };
        let numbered = (0..=u8::MAX).zip(&self.colours).skip(1);
        numbered.min_by_key(|&(_, &other)| (other != colour, distance(other))).map_or(0, |(number, _)| number)
    }

    /// By their texel values.
    pub fn colours(&self) -> &[u16] {
        &self.colours
    }

    /// The shades in each [`Tint`] (`calcpalettes`, `makepalettes`).
    ///
    /// The original packs them end to end, and a wall can read a see-through flag as a texel, which then
    /// finds a colour of the next shade. Each row here runs on in the same way.
    pub fn finish(&self) -> Box<[Shades; Tint::VARIANTS.len()]> {
        let darker = (1..16).flat_map(|step| {
            self.colours
                .iter()
                .map(move |&colour| 0x8000 | join(channels(colour).map(|level| level.saturating_sub(step))))
        });
        let packed: Vec<u16> = self.colours.iter().copied().chain(darker).collect();
        let mut tints = Box::new([[[0; 256]; 16]; Tint::VARIANTS.len()]);
        for (shades, &tint) in tints.iter_mut().zip(Tint::VARIANTS) {
            for (step, shade) in shades.iter_mut().enumerate() {
                for (entry, &colour) in shade.iter_mut().zip(&packed[step * self.colours.len()..]) {
                    *entry = tint.apply(colour);
                }
            }
        }
        tints
    }
}

impl Tint {
    /// `makeapal`.
    pub(super) fn apply(self, colour: u16) -> u16 {
        let brightness: u16 = channels(colour).iter().sum();
        match self {
            Self::Normal => colour,
            Self::Red => join([((brightness + 16) / 3).min(15), 0, 0]),
            Self::Grey => join([brightness / 3; 3]),
            Self::Blush => {
                let [red, green, blue] = channels(colour);
                join([(red + 2).min(15), green * 3 / 4, blue * 3 / 4])
            }
        }
    }
}

/// A `0RGB` word as an opaque pixel, whose bytes in memory are red, green, blue and alpha.
pub const fn rgba(colour: u16) -> u32 {
    let [red, green_blue] = colour.to_be_bytes();
    u32::from_ne_bytes([(red & 15) * 17, (green_blue >> 4) * 17, (green_blue & 15) * 17, 255])
}

pub(super) fn channels(colour: u16) -> [u16; 3] {
    [colour >> 8 & 15, colour >> 4 & 15, colour & 15]
}

pub(super) fn join([red, green, blue]: [u16; 3]) -> u16 {
    red << 8 | green << 4 | blue
}
