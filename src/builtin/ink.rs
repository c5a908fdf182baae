//! The one palette that all the art shares, so that no level can run out of colours.

use std::str::FromStr;

use glam::Vec3;

/// A material's shades from dark to light, as `0RGB` words.
#[derive(PartialEq, Eq)]
pub struct Ramp {
    name: &'static str,
    /// It gives light rather than taking it. Only these are bright enough for Rebirth to see a lamp.
    pub glows: bool,
    shades: &'static [u16],
}

const fn matte(name: &'static str, shades: &'static [u16]) -> Ramp {
    Ramp { name, glows: false, shades }
}

const fn glowing(name: &'static str, shades: &'static [u16]) -> Ramp {
    Ramp { name, glows: true, shades }
}

static RAMPS: [Ramp; 15] = [
    matte("iron", &[0x000, 0x111, 0x222, 0x333, 0x444, 0x555, 0x666, 0x777, 0x888, 0x999, 0xaaa]),
    matte("steel", &[0x012, 0x123, 0x234, 0x345, 0x456, 0x567, 0x678, 0x789, 0x89a, 0x9ab, 0xabb]),
    matte("teal", &[0x011, 0x022, 0x133, 0x144, 0x255, 0x266, 0x377, 0x488, 0x599, 0x7aa, 0x9bb]),
    matte("rust", &[0x100, 0x210, 0x321, 0x432, 0x532, 0x643, 0x753, 0x864, 0x975, 0xa86, 0xb97]),
    matte("brass", &[0x110, 0x221, 0x431, 0x541, 0x652, 0x763, 0x874, 0x984, 0xa95, 0xba6, 0xbb8]),
    matte("brick", &[0x100, 0x211, 0x411, 0x522, 0x632, 0x733, 0x843, 0x954, 0xa65, 0xb76, 0xb98]),
    matte("slate", &[0x101, 0x112, 0x223, 0x334, 0x445, 0x546, 0x657, 0x768, 0x879, 0x98a, 0xaab]),
    matte("bone", &[0x111, 0x221, 0x332, 0x443, 0x554, 0x665, 0x876, 0x987, 0xa98, 0xba9, 0xbba]),
    matte("moss", &[0x010, 0x121, 0x231, 0x242, 0x352, 0x463, 0x573, 0x684, 0x795, 0x9a6, 0xbb8]),
    matte("suit", &[0x200, 0x310, 0x520, 0x730, 0x940, 0xb51, 0xc61, 0xd72, 0xe94, 0xeb7]),
    glowing("amber", &[0x830, 0xc50, 0xf80, 0xfb2, 0xfe8, 0xfff]),
    glowing("cyan", &[0x046, 0x079, 0x0bd, 0x3ef, 0xaff, 0xfff]),
    glowing("green", &[0x051, 0x082, 0x1c3, 0x4f5, 0xbfa, 0xfff]),
    glowing("red", &[0x600, 0xa00, 0xf11, 0xf53, 0xfa8, 0xfff]),
    glowing("violet", &[0x406, 0x71a, 0xa3e, 0xd6f, 0xfaf, 0xfff]),
];

/// A place on a ramp, written `steel:60` for 60% of the way to its lightest shade.
#[derive(Clone, Copy)]
pub struct Ink {
    pub ramp: &'static Ramp,
    pub tone: f32,
}

impl FromStr for Ink {
    type Err = ();

    fn from_str(word: &str) -> Result<Self, ()> {
        let (name, percent) = word.split_once(':').ok_or(())?;
        let ramp = RAMPS.iter().find(|ramp| ramp.name == name).ok_or(())?;
        Ok(Self { ramp, tone: percent.parse::<f32>().map_err(drop)? / 100.0 })
    }
}

impl Ink {
    pub fn lighter(self, by: f32) -> Self {
        Self { tone: self.tone + by, ..self }
    }

    /// The nearest shade.
    pub fn colour(self) -> u16 {
        let last = self.ramp.shades.len() - 1;
        self.ramp.shades[((self.tone * last as f32 + 0.5) as usize).min(last)]
    }

    /// Red, green and blue from 0 to 1, between the two nearest shades.
    pub fn light(self) -> Vec3 {
        let last = self.ramp.shades.len() - 1;
        let place = self.tone.clamp(0.0, 1.0) * last as f32;
        let below = (place as usize).min(last - 1);
        channels(self.ramp.shades[below]).lerp(channels(self.ramp.shades[below + 1]), place - below as f32)
    }
}

/// A `0RGB` word's red, green and blue, from 0 to 1.
pub fn channels(colour: u16) -> Vec3 {
    Vec3::from([8, 4, 0].map(|shift| f32::from(colour >> shift & 15))) / 15.0
}
