//! Reads a level's pictures, and merges their colours into its palette.

use super::palette::Merger;
use super::walls::Origin;
use super::{Art, Flat, Image, IndexedArt, Shades, SpriteId, Sprites, WallTextures};
use crate::data::Files;
use crate::data::{DataError, GameData};
use crate::formats::texture::{self, Texels};
use crate::formats::{Fault, sprite};
use crate::machine::Word;

/// Two frames, each from eight directions.
const PHANTOMS: usize = 16;

/// The order in which it is given files decides the order of the palette, and the picture can show that.
pub struct Loader<'a> {
    data: &'a GameData,
    palette: Merger,
    walls: WallTextures,
    sprites: Sprites,
    /// Whether sprites are given their [`super::Sprite::phantom`] images.
    pub(super) keeps_phantoms: bool,
}

impl<'a> Loader<'a> {
    pub fn new(data: &'a GameData) -> Self {
        Self {
            data,
            palette: Merger::new(),
            walls: WallTextures::new(),
            sprites: Sprites::new(),
            keeps_phantoms: false,
        }
    }

    /// Loads a sprite, unless it is loaded already (`loadanobj`).
    pub fn sprite(&mut self, file: &str) -> Result<SpriteId, DataError> {
        if let Some(loaded) = self.sprites.find(file) {
            return Ok(loaded);
        }
        self.data.load(file, |bytes| {
            let sprite = sprite::Sprite::parse(bytes)?;
            let id = self.add_sprite(file, &sprite);
            if self.keeps_phantoms {
                self.sprites.all[id.index()].phantoms = self.phantoms(bytes, &sprite);
            }
            Ok(id)
        })
    }

    /// Loads a sprite with the pictures at an offset in another file, if the data has that file and they are of the
    /// same size. The rules take a sprite's radius and frames, and must not depend on whether it is there.
    pub fn repainted_sprite(
        &mut self,
        file: &str,
        (holder, offset): (&str, usize),
    ) -> Result<SpriteId, DataError> {
        let holder = self.data.read(holder).unwrap_or_default();
        let repainted = holder.get(offset..).and_then(|bytes| sprite::Sprite::parse(bytes).ok());
        self.data.load(file, |bytes| {
            let own = sprite::Sprite::parse(bytes)?;
            let repainted =
                repainted.filter(|other| (other.frames, other.radius) == (own.frames, own.radius));
            Ok(self.add_sprite(file, repainted.as_ref().unwrap_or(&own)))
        })
    }

    /// Loads a sprite file's images, which no object wears.
    pub fn images(&mut self, file: &str) -> Result<Vec<Image>, DataError> {
        self.data.load(file, |bytes| Ok(self.merge_images(&sprite::Sprite::parse(bytes)?)))
    }

    /// One image of a sprite that has been loaded.
    pub fn image(&self, sprite: SpriteId, number: usize) -> &Image {
        &self.sprites.images[self.sprites.all[sprite.index()].image(number).index()]
    }

    fn add_sprite(&mut self, file: &str, sprite: &sprite::Sprite) -> SpriteId {
        let images = self.merge_images(sprite);
        self.sprites.add(file, word(sprite.frames), word(sprite.radius), images)
    }

    /// The images past the end of the last sprite's list, read from its file as the original has it once loaded.
    fn phantoms(&self, bytes: &[u8], sprite: &sprite::Sprite) -> Vec<Option<Image>> {
        let mut loaded = bytes.to_vec();
        for image in &sprite.images {
            let start = image.texels.as_ptr().addr() - bytes.as_ptr().addr();
            loaded[start..][..image.texels.len()].copy_from_slice(&self.palette.renumber(image.texels));
        }
        let found = (sprite.images.len()..).take(PHANTOMS).map(|number| sprite::phantom(&loaded, number));
        found.map(|found| found.map(|found| image(&found, found.texels.to_vec()))).collect()
    }

    /// `remapanim`.
    fn merge_images(&mut self, sprite: &sprite::Sprite) -> Vec<Image> {
        self.palette.add(&sprite.palette);
        sprite.images.iter().map(|source| image(source, self.palette.renumber(source.texels))).collect()
    }

    /// Loads a floor or a ceiling.
    pub fn flat(&mut self, file: String) -> Result<Flat, DataError> {
        let texels = self.texels(&file, texture::parse_flat)?;
        Ok(Flat { file, texels: texels.try_into().unwrap_or_else(|_| unreachable!("a flat has one size")) })
    }

    /// Loads a file of wall textures.
    pub fn walls(&mut self, file: &str) -> Result<&[Origin], DataError> {
        let texels = self.texels(file, texture::parse_walls)?;
        Ok(self.walls.add(file, &texels))
    }

    fn texels(
        &mut self,
        file: &str,
        parse: fn(&[u8]) -> Result<Texels, Fault>,
    ) -> Result<Vec<u8>, DataError> {
        self.data.load(file, |bytes| {
            let texels = parse(bytes)?;
            self.palette.add(&texels.palette);
            Ok(self.palette.renumber(texels.bytes))
        })
    }

    /// Adds a `0RGB` colour, and returns its texel value.
    pub fn colour(&mut self, colour: u16) -> u8 {
        self.palette.number_of(colour)
    }

    /// The shades of the colours so far, in each tint.
    pub fn shades(&self) -> Box<[Shades]> {
        self.palette.finish()
    }

    pub fn finish(
        self,
        [floor, ceiling]: [Flat; 2],
        plain_flat: u8,
        mut indexed: Option<Box<IndexedArt>>,
    ) -> Art {
        if let Some(indexed) = &mut indexed {
            indexed.shade(self.palette.colours());
        }
        let shades = self.shades();
        Art { floor, ceiling, plain_flat, walls: self.walls, sprites: self.sprites, indexed, shades }
    }
}

fn image(source: &sprite::Image, texels: Vec<u8>) -> Image {
    let [handle_x, handle_y] = source.handle.map(Word::new);
    Image { handle_x, handle_y, width: word(source.width), height: word(source.height), texels }
}

fn word(value: u16) -> Word {
    Word::new(value.cast_signed())
}
