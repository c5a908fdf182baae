//! A view's pixels for each texel at each darkness. Whatever colours the whole view is done here, once, and not to
//! each pixel.

use crate::art::{Art, rgba};
use crate::render::brightness::Brightness;
use crate::render::indexed::faded;
use crate::render::software::columns::TINTS;
use crate::scene::Camera;

/// The bits that make a pixel opaque.
pub const ALPHA: u32 = rgba(0);

const SHADES: usize = 16;
/// A power of two, so that an entry's number needs no bounds check.
const ENTRIES: usize = 2 * SHADES * 256;
/// The entry for what is out of sight.
pub const VOID: u16 = (SHADES * 256) as u16;
/// The entry that lets all that is behind it through. The tints of see-through walls follow it.
pub const NO_TINT: u16 = VOID + 1;

pub struct Colours {
    /// Each shade's 256 pixels, and then the entries above. A tint is a mask that is not opaque.
    entries: Box<[u32; ENTRIES]>,
    /// The shades as thermo glasses show them through a wall.
    thermal: Box<[[u32; 256]; SHADES]>,
    /// The later engine's pixel for each place in its palette.
    palette: [u32; 256],
    /// The byte for each of the 1995 engine's 16 levels of red, green or blue.
    levels: [u8; 16],
}

impl Default for Colours {
    fn default() -> Self {
        let mut entries = Box::new([0; ENTRIES]);
        for (entry, tint) in entries[NO_TINT.into()..].iter_mut().zip(TINTS) {
            *entry = rgba(tint) & !ALPHA;
        }
        Self { entries, thermal: Box::new([[0; 256]; SHADES]), palette: [0; 256], levels: [0; 16] }
    }
}

/// The entry for the clear texels of a see-through column with this flag.
pub fn tint(flag: u8) -> u16 {
    NO_TINT + if usize::from(!flag) < TINTS.len() { u16::from(!flag) } else { 0 }
}

impl Colours {
    pub fn prepare(&mut self, art: &Art, camera: &Camera, brightness: Brightness) {
        let (shaded, thermal) = (&mut self.entries[..], self.thermal.as_flattened_mut());
        let thermal = if camera.thermo { thermal } else { &mut [] };
        if let Some(indexed) = &art.indexed {
            let (palette, shades) = (&indexed.palette, indexed.shades(camera.tint).as_flattened());
            self.palette = *palette.pixels(camera.tint);
            if camera.pixelation != 0 {
                self.palette =
                    faded(palette, camera.pixelation).map(|place| self.palette[usize::from(place)]);
            }
            brightness.adjust(&mut self.palette);
            let pixel = |place: u16| self.palette[usize::from(place as u8)];
            convert(shades, shaded, pixel);
            convert(shades, thermal, |place| pixel(palette.nearest(!palette.colour(place))));
        } else {
            let mut greys: [u32; 16] = std::array::from_fn(|level| rgba(0x111 * level as u16));
            brightness.adjust(&mut greys);
            self.levels = greys.map(|grey| grey.to_ne_bytes()[0]);
            let shades = art.shades(camera.tint).as_flattened();
            convert(shades, shaded, |colour| pixel_of(&self.levels, colour));
            convert(shades, thermal, |colour| pixel_of(&self.levels, colour & 0x00f));
        }
        self.entries[usize::from(VOID)] = self.of_word(art, 0);
    }

    /// The pixel for a `0RGB` colour that is not one of the level's.
    pub fn of_word(&self, art: &Art, colour: u16) -> u32 {
        match &art.indexed {
            Some(indexed) => self.palette[usize::from(indexed.palette.nearest(colour))],
            None => pixel_of(&self.levels, colour),
        }
    }

    #[inline(always)]
    pub fn entry(&self, number: u16) -> u32 {
        self.entries[usize::from(number) % ENTRIES]
    }

    pub fn shade(&self, darkness: usize) -> &[u32; 256] {
        &self.entries.as_chunks().0[darkness]
    }

    pub fn thermal_shade(&self, darkness: usize) -> &[u32; 256] {
        &self.thermal[darkness]
    }
}

#[inline(always)]
fn pixel_of(levels: &[u8; 16], colour: u16) -> u32 {
    let level = |shift: u16| levels[usize::from(colour >> shift & 15)];
    u32::from_ne_bytes([level(8), level(4), level(0), 255])
}

fn convert(words: &[u16], pixels: &mut [u32], pixel_for: impl Fn(u16) -> u32) {
    for (pixel, &word) in pixels.iter_mut().zip(words) {
        *pixel = pixel_for(word);
    }
}
