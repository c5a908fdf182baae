//! Makes a software picture lighter or darker.

/// By how much each of the option's steps multiplies the darkest levels, in sixteenths.
const GAINS: [u32; 11] = [7, 8, 10, 12, 14, 16, 20, 25, 31, 38, 46];
const UNCHANGED: usize = 5;

/// A step from 0 to 10. The default, 5, changes nothing and costs nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Brightness(usize);

impl Default for Brightness {
    fn default() -> Self {
        Self(UNCHANGED)
    }
}

impl Brightness {
    pub fn new(step: u8) -> Self {
        Self(usize::from(step).min(GAINS.len() - 1))
    }

    /// Adjusts RGBA pixels: those of a small picture, or the table of colours that a large one is drawn from.
    ///
    /// The curve keeps black and white, so no detail is clipped.
    pub fn adjust(self, pixels: &mut [u32]) {
        if self.0 == UNCHANGED {
            return;
        }
        let curve: [u8; 256] = std::array::from_fn(|level| {
            let (lit, unlit) = (GAINS[self.0] * level as u32, GAINS[UNCHANGED] * (255 - level as u32));
            (255 * lit / (lit + unlit)) as u8
        });
        for pixel in pixels {
            let [red, green, blue, alpha] = pixel.to_ne_bytes();
            let [red, green, blue] = [red, green, blue].map(|level| curve[usize::from(level)]);
            *pixel = u32::from_ne_bytes([red, green, blue, alpha]);
        }
    }
}
