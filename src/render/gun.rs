//! The gun in a player's hands, and its muzzle flash (`drawgun`).

use super::{Target, Window};
use crate::art::{Image, rgba};
use crate::machine::{Random, Word, tables};
use crate::scene::{Camera, Style};

/// The later engine's lens, which the gun was drawn for.
pub(super) const FOCAL_LENGTH: i32 = 159;
/// The height of the view whose bottom edge hides the gun's.
const VIEW_HEIGHT: i32 = 224;

const AT_REST: usize = 0;
const FIRING: usize = 1;
/// For each weapon.
const FLASHES: [usize; 5] = [2, 3, 3, 4, 4];

const REACH: i16 = 128;
const RECOIL: i16 = 16;
const GUN_BELOW_EYE: i16 = 112;
const FLASH_BELOW_EYE: i16 = 76;
const FULL_SIZE: i16 = 256;
/// Halves the brightness of what is under it.
const SHADOW_ALPHA: u8 = 128;

/// One of the gun's images, in view space.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub image: &'a Image,
    pub right: Word,
    pub down: Word,
    pub depth: u16,
    pub scale: Word,
    pub style: Style,
}

/// What a player's options change about the gun. With both off, it is as the traces have it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Options {
    /// Whether it stays still while the player turns. The original's rounding makes it tremble.
    pub is_steady: bool,
    /// Leaves out the flash.
    pub fewer_flashes: bool,
}

/// Poses the players' guns, and keeps the size of each one's flash.
pub struct Guns {
    /// The original's second generator, which nothing else uses (`rndw2`).
    random: Random,
    /// Each player's last flash: its tick and its scale. A tick has one size, however often it is drawn.
    flashes: [Option<(u32, Word)>; 2],
}

impl Default for Guns {
    fn default() -> Self {
        Self { random: Random::new(0x1234), flashes: [None; 2] }
    }
}

impl Guns {
    /// The flash and the gun over it, as a player sees them at a tick.
    pub fn shapes<'a>(
        &mut self,
        images: &'a [Image],
        (player, tick): (usize, u32),
        camera: &Camera,
        options: Options,
    ) -> [Option<Shape<'a>>; 2] {
        let Some(gun) = camera.gun else { return [None; 2] };
        let rotation = tables::rotation(if options.is_steady { Word::ZERO } else { camera.heading.whole() });
        let [x, z] = rotation.ahead(REACH.into());
        let [right, depth] = rotation.apply(x.whole(), z.whole()).map(|part| part.whole());
        let shape = |number: usize, right: Word, down: Word, depth: Word| {
            let (image, depth) = (images.get(number)?, depth.unsigned());
            Some(Shape { image, right, down, depth, scale: FULL_SIZE.into(), style: gun.style })
        };
        if !gun.is_firing {
            let [aside, up] = gun.sway.map(|part| part.whole());
            return [None, shape(AT_REST, right + aside, -up + GUN_BELOW_EYE, depth)];
        }
        let flash = &mut self.flashes[player];
        flash.take_if(|&mut (drawn, _)| drawn != tick);
        let (_, scale) = *flash.get_or_insert_with(|| (tick, (self.random.word() & 63) + FULL_SIZE));
        // Gloom 3's gun has no flashes.
        let flash =
            shape(FLASHES[gun.weapon.min(FLASHES.len() - 1)], right, FLASH_BELOW_EYE.into(), depth - RECOIL)
                .filter(|_| !options.fewer_flashes)
                .map(|flash| Shape { scale, style: Style::Solid, ..flash });
        [flash, shape(FIRING, right, GUN_BELOW_EYE.into(), depth - RECOIL)]
    }
}

impl Shape<'_> {
    /// Lays it over a window that another renderer draws, scaled to the window's height. `shade` has `0RGB` words.
    pub fn overlay(&self, target: &mut Target, window: Window, shade: &[u16; 256]) {
        let image = self.image;
        let zoom = i64::from(FOCAL_LENGTH) * window.height as i64;
        let project =
            |in_256ths: i64| in_256ths * zoom / (256 * i64::from(self.depth) * i64::from(VIEW_HEIGHT));
        // The window's pixels on one axis, each with the texel that it shows.
        let axis = |[offset, handle, texels]: [Word; 3], length: usize| {
            let first = length as i64 / 2
                + project(256 * i64::from(offset.get()) - i64::from((handle * self.scale).get()));
            let size = project((texels * self.scale).get().into());
            let texel = move |pixel: i64| (2 * (pixel - first) + 1) * i64::from(texels.get()) / (2 * size);
            (first.max(0)..(first + size).min(length as i64))
                .map(move |pixel| (pixel as usize, texel(pixel) as usize))
        };
        for (y, row) in axis([self.down, image.handle_y, image.height], window.height) {
            let line = &mut target.surface[(window.top + y) * target.width + window.left..][..window.width];
            for (x, column) in axis([self.right, image.handle_x, image.width], window.width) {
                line[x] = match image.texels[column * image.height.index() + row] {
                    0 => continue,
                    _ if self.style == Style::Shadow => shadow_over(line[x]),
                    texel => rgba(shade[usize::from(texel)]),
                };
            }
        }
    }
}

fn shadow_over(pixel: u32) -> u32 {
    let [red, green, blue, alpha] = pixel.to_ne_bytes();
    u32::from_ne_bytes([red / 2, green / 2, blue / 2, SHADOW_ALPHA + alpha / 2])
}
