//! What the later rasteriser needs beyond a level's other art: its screen's palette, the gun and the panel.

use strum::VariantArray;

use super::palette::{channels, join};
use super::{Image, Loader, Shades, Tint};
use crate::data::{DataError, GameData};
use crate::edition::IndexedFiles;
use crate::formats::screen_palette::{self, Colours, Remap};

/// The panel's width and height.
pub const PANEL_SIZE: [usize; 2] = [320, 16];
/// The number of the panel's image that lies under the others.
pub const PANEL_BACKGROUND: usize = 48;

/// The screen's 256 colours. A pixel is a place among them.
pub struct ScreenPalette {
    /// As `0RGB` words (`index_to_rgb`).
    colours: [u16; 256],
    /// `rgb_to_index`.
    nearest: Remap,
    /// As RGBA, in colour and in grey.
    pixels: [[u32; 256]; 2],
}

/// The later rasteriser's part of a level's art.
pub struct IndexedArt {
    pub palette: ScreenPalette,
    /// At rest, firing, and then any flashes.
    pub gun: Vec<Image>,
    /// Its letters, bars and background.
    pub panel: Vec<Image>,
    /// The background as pixels, row by row, since every frame copies it.
    pub panel_background: [[u8; PANEL_SIZE[0]]; PANEL_SIZE[1]],
    shades: [Shades; Tint::VARIANTS.len()],
}

/// A later game's gun with colours of its own, to lay over a level that has none.
pub struct LentGun {
    pub images: Vec<Image>,
    shades: Box<[Shades]>,
}

impl ScreenPalette {
    fn new(colours: &Colours, nearest: Remap) -> Self {
        let grey = |colour: [u8; 3]| [(colour.map(u16::from).iter().sum::<u16>() / 3) as u8; 3];
        let opaque = |[red, green, blue]: [u8; 3]| u32::from_ne_bytes([red, green, blue, 255]);
        Self {
            colours: colours.map(|colour| join(colour.map(|level| u16::from(level >> 4)))),
            nearest,
            pixels: [colours.map(opaque), colours.map(grey).map(opaque)],
        }
    }

    /// A pixel's `0RGB` colour.
    #[inline(always)]
    pub fn colour(&self, pixel: u16) -> u16 {
        self.colours[usize::from(pixel as u8)]
    }

    /// The pixel that stands for a `0RGB` colour.
    #[inline(always)]
    pub fn nearest(&self, colour: u16) -> u16 {
        self.nearest[usize::from(colour & 0xfff)].into()
    }

    /// Each pixel as RGBA. Grey is applied here, since the palette has few greys; the other tints are in the shades.
    pub fn pixels(&self, tint: Tint) -> &[u32; 256] {
        &self.pixels[usize::from(tint == Tint::Grey)]
    }
}

impl IndexedArt {
    /// Loads the panel and the gun, whose colours join the level's at this point. [`Self::shade`] must follow.
    pub fn load(loader: &mut Loader, data: &GameData, files: &IndexedFiles) -> Result<Box<Self>, DataError> {
        loader.keeps_phantoms = true;
        let colours = data.load(files.palette, screen_palette::parse_colours)?;
        Ok(Box::new(Self {
            palette: ScreenPalette::new(&colours, data.load(files.remap, screen_palette::parse_remap)?),
            panel: loader.images(files.panel)?,
            panel_background: [[0; PANEL_SIZE[0]]; PANEL_SIZE[1]],
            gun: loader.images(files.gun)?,
            shades: [[[0; 256]; 16]; Tint::VARIANTS.len()],
        }))
    }

    /// Finds a pixel for each of the level's colours, in every tint and at every darkness (`calcpalettes`).
    pub(super) fn shade(&mut self, colours: &[u16]) {
        for (shades, &tint) in self.shades.iter_mut().zip(Tint::VARIANTS) {
            for (step, shade) in (0..).zip(shades) {
                for (entry, &colour) in shade.iter_mut().zip(colours) {
                    let darker = channels(colour).map(|level| level.saturating_sub(step));
                    *entry = self.palette.nearest(match tint {
                        Tint::Normal | Tint::Grey => join(darker),
                        Tint::Red => join([(darker.iter().sum::<u16>() / 3 + 3).min(15), 0, 0]),
                        Tint::Blush => tint.apply(join(darker)),
                    });
                }
            }
        }
        let Some(image) = self.panel.get(PANEL_BACKGROUND) else { return };
        let shade = &self.shades[Tint::Normal as usize][0];
        for (x, column) in image.texels.chunks(image.height.index().max(1)).enumerate().take(PANEL_SIZE[0]) {
            for (row, &texel) in
                self.panel_background.iter_mut().zip(column).filter(|(_, texel)| **texel != 0)
            {
                row[x] = shade[usize::from(texel)] as u8;
            }
        }
    }

    /// Like [`super::Art::shades`], with pixels in place of colours.
    pub fn shades(&self, tint: Tint) -> &Shades {
        &self.shades[tint as usize]
    }
}

impl LentGun {
    pub fn load(data: &GameData, file: &str) -> Result<Self, DataError> {
        let mut loader = Loader::new(data);
        Ok(Self { images: loader.images(file)?, shades: loader.shades() })
    }

    pub fn shades(&self, tint: Tint) -> &Shades {
        &self.shades[tint as usize]
    }
}
