//! Reads a level's pictures, and merges their colours into its palette.

use super::palette::Merger;
use super::walls::Origin;
use super::{Art, Flat, Image, SpriteId, Sprites, WallTextures};
use crate::data::{DataError, GameData};
use crate::formats::texture::{self, Texels};
use crate::formats::{Fault, sprite};
use crate::machine::Word;

/// The order in which it is given files decides the order of the palette, and the picture can show that.
pub struct Loader<'a> {
    data: &'a GameData,
    palette: Merger,
    walls: WallTextures,
    sprites: Sprites,
}

impl<'a> Loader<'a> {
    pub fn new(data: &'a GameData) -> Self {
        Self { data, palette: Merger::new(), walls: WallTextures::new(), sprites: Sprites::new() }
    }

    /// Loads a sprite, unless it is loaded already (`loadanobj`).
    pub fn sprite(&mut self, file: &str) -> Result<SpriteId, DataError> {
        if let Some(loaded) = self.sprites.find(file) {
            return Ok(loaded);
        }
        let word = |value: u16| Word::new(value.cast_signed());
        self.data.load(file, |bytes| {
            let sprite = sprite::Sprite::parse(bytes)?;
            self.palette.add(&sprite.palette);
            let images = sprite.images.iter().map(|image| {
                let [handle_x, handle_y] = image.handle.map(Word::new);
                let texels = self.palette.renumber(image.texels);
                Image { handle_x, handle_y, width: word(image.width), height: word(image.height), texels }
            });
            Ok(self.sprites.add(file, word(sprite.frames), word(sprite.radius), images.collect()))
        })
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

    pub fn finish(self, [floor, ceiling]: [Flat; 2], plain_flat: u8) -> Art {
        let Self { palette, walls, sprites, .. } = self;
        Art { floor, ceiling, plain_flat, walls, sprites, shades: palette.finish() }
    }
}
