//! A level's sprites, textures and palette, ready to draw. The world and the renderers share them.
//!
//! Every texel is a number in the level's one palette.

mod indexed;
mod loader;
mod palette;
mod sprites;
mod walls;

use std::ops::Index;

pub use indexed::{IndexedArt, LentGun, PANEL_BACKGROUND, PANEL_SIZE, ScreenPalette};
pub use loader::Loader;
pub use palette::{Shades, Tint, rgba};
pub use sprites::{Image, ImageId, Sprite, SpriteId, Sprites};
pub use walls::{TextureId, WallTextures};

use crate::formats::texture::FLAT_BYTES;

/// A floor or a ceiling.
pub struct Flat {
    pub file: String,
    /// By `x`, and then by `z`.
    pub texels: Box<[u8; FLAT_BYTES]>,
}

/// All of a level's pictures. Only a Defender cabinet's screen changes in play.
pub struct Art {
    pub floor: Flat,
    pub ceiling: Flat,
    /// The texel value of a shaded floor or ceiling.
    pub plain_flat: u8,
    pub walls: WallTextures,
    pub sprites: Sprites,
    /// Only for a level that the later rasteriser draws.
    pub indexed: Option<Box<IndexedArt>>,
    shades: Box<[Shades]>,
}

impl Art {
    pub fn shades(&self, tint: Tint) -> &Shades {
        &self.shades[tint as usize]
    }
}

impl Index<SpriteId> for Art {
    type Output = Sprite;

    fn index(&self, sprite: SpriteId) -> &Sprite {
        &self.sprites.all[sprite.index()]
    }
}

impl Index<ImageId> for Art {
    type Output = Image;

    #[inline]
    fn index(&self, image: ImageId) -> &Image {
        &self.sprites.images[image.index()]
    }
}
