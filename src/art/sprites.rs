//! Sprites, and the images that they are made of.

use std::ops::Range;

use zerocopy::byteorder::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::machine::Word;

/// A sprite's place in the order of loading, from 1. A record keeps it where the original keeps an address.
#[derive(Debug, Clone, Copy, PartialEq, Eq, FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(transparent)]
pub struct SpriteId(U32);

/// An image's place among those of all the sprites, from 0.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned,
)]
#[repr(transparent)]
pub struct ImageId(U32);

/// An animation.
#[derive(Default)]
pub struct Sprite {
    pub file: String,
    /// For gibs and sparks, the number of pieces.
    pub frames: Word,
    /// The collision radius of an object that has this sprite.
    pub radius: Word,
    images: Range<u32>,
    pub(super) phantoms: Vec<Option<Image>>,
}

/// One frame from one direction.
#[derive(Clone)]
pub struct Image {
    /// The column that sits on the object's position.
    pub handle_x: Word,
    /// And the row.
    pub handle_y: Word,
    pub width: Word,
    pub height: Word,
    /// Column by column; 0 is transparent.
    pub texels: Vec<u8>,
}

/// A level's sprites.
pub struct Sprites {
    pub(super) all: Vec<Sprite>,
    pub(super) images: Vec<Image>,
}

impl SpriteId {
    /// A sprite with no frames, which is what a zeroed record has.
    pub const NONE: Self = Self(U32::ZERO);

    pub(super) fn index(self) -> usize {
        self.0.get() as usize
    }
}

impl ImageId {
    pub fn index(self) -> usize {
        self.0.get() as usize
    }
}

impl Sprite {
    /// Every direction of frame 0, then of frame 1, and so on.
    pub fn images(&self) -> impl Iterator<Item = ImageId> + use<> {
        self.images.clone().map(|image| ImageId(image.into()))
    }

    pub fn has_image(&self, number: usize) -> bool {
        number < self.images.len()
    }

    /// What the later engine draws for an image that the sprite lacks: other bytes of its file, or nothing.
    pub fn phantom(&self, number: usize) -> Option<&Image> {
        self.phantoms.get(number.checked_sub(self.images.len())?)?.as_ref()
    }

    /// A sprite that lacks the frame that the rules ask for shows one that it has.
    pub fn image(&self, number: usize) -> ImageId {
        ImageId((self.images.start + (number % self.images.len()) as u32).into())
    }
}

impl Sprites {
    pub(super) fn new() -> Self {
        Self { all: vec![Sprite::default()], images: Vec::new() }
    }

    pub(super) fn add(&mut self, file: &str, frames: Word, radius: Word, images: Vec<Image>) -> SpriteId {
        let first = self.images.len() as u32;
        self.images.extend(images);
        let (id, images) = (self.all.len() as u32, first..self.images.len() as u32);
        self.all.push(Sprite { file: file.to_owned(), frames, radius, images, phantoms: Vec::new() });
        SpriteId(id.into())
    }

    /// In the order of loading, which is also that of their images.
    pub fn iter(&self) -> impl Iterator<Item = &Sprite> {
        self.all.iter().skip(1)
    }

    /// The sprite from a file, if the level has loaded it.
    pub fn find(&self, file: &str) -> Option<SpriteId> {
        let place = self.iter().position(|sprite| sprite.file == file)?;
        Some(SpriteId((place as u32 + 1).into()))
    }
}
