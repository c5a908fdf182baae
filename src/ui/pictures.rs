//! A game's pictures, each as a whole screen.

use crate::art::rgba;
use crate::data::{DataError, GameData};
use crate::edition::ArtNames;
use crate::formats::picture::{self, Picture};
use crate::render::amiga::{HEIGHT, WIDTH};

/// The row at which the game's name lies over the title picture.
const BRUSH_TOP: usize = 168;

/// A whole screen of RGBA pixels.
pub type Backdrop = Vec<u32>;

/// Where the pictures are, and how the game's engine showed them.
pub struct Pictures<'a> {
    pub data: &'a GameData,
    pub art: &'a ArtNames,
}

impl Pictures<'_> {
    /// A picture on a black screen, cropped to fit. `font_colours` replace its first colours (`initfontpal`).
    pub fn screen(&self, name: &str, font_colours: &[u16]) -> Result<Backdrop, DataError> {
        let mut backdrop = vec![rgba(0); WIDTH * HEIGHT];
        let picture = self.data.load(name, Picture::parse)?;
        let mut colours = self.colours(name)?;
        for (colour, &replacement) in colours.iter_mut().zip(font_colours) {
            *colour = rgba(replacement);
        }
        let centred_top = HEIGHT / 2 - picture.height().min(HEIGHT) / 2;
        let top = if self.art.style.centres_pictures { centred_top } else { 0 };
        self.lay(&mut backdrop, &picture, top, &colours);
        Ok(backdrop)
    }

    /// The title picture with the game's name on it.
    pub fn title(&self) -> Result<Backdrop, DataError> {
        let mut backdrop = self.screen(self.art.title, &[])?;
        let brush = self.data.load(self.art.title_brush, Picture::parse)?;
        self.lay(&mut backdrop, &brush, BRUSH_TOP, &self.colours(self.art.title)?);
        Ok(backdrop)
    }

    fn colours(&self, picture: &str) -> Result<[u32; 256], DataError> {
        let mut colours = self.data.load(&format!("{picture}.pal"), picture::parse_colours)?;
        if self.art.style.has_black_background {
            colours[0] = [0; 3];
        }
        Ok(colours.map(|[red, green, blue]| u32::from_ne_bytes([red, green, blue, 255])))
    }

    fn lay(&self, backdrop: &mut [u32], picture: &Picture, top: usize, colours: &[u32; 256]) {
        let (margin, overhang) = if self.art.style.centres_pictures {
            (WIDTH.saturating_sub(picture.width) / 2, picture.width.saturating_sub(WIDTH) / 2)
        } else {
            (0, 0)
        };
        for (row, numbers) in backdrop.chunks_mut(WIDTH).skip(top).zip(picture.pixels.chunks(picture.width)) {
            for (pixel, &number) in row[margin..].iter_mut().zip(&numbers[overhang..]) {
                *pixel = colours[usize::from(number)];
            }
        }
    }
}
