//! Wall textures.
//!
//! Rounding makes the 1995 rasteriser read past the end of a column, into the next column or the next texture,
//! and the picture shows that. So each file's textures lie end to end, as they do in the file, with zeros after.

use std::ops::{Index, IndexMut};

use zerocopy::byteorder::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::formats::texture::{COLUMN_BYTES, TEXTURE_BYTES};

/// How many bytes can be read from the start of any column: its flag, and a texel for each value of a byte.
const COLUMN_REACH: usize = 257;

/// Columns, each of which is a flag and then its texels from the top.
type Texture = [u8; TEXTURE_BYTES];

/// Where a texture starts. The default is a blank one, for a texture number that the files leave empty.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned,
)]
#[repr(transparent)]
pub struct TextureId(U32);

/// Where a texture came from.
pub struct Origin {
    pub id: TextureId,
    pub file: String,
    /// Its place in that file.
    pub number: usize,
}

/// A level's wall textures.
pub struct WallTextures {
    bytes: Vec<u8>,
    origins: Vec<Origin>,
}

impl TextureId {
    fn at(start: usize) -> Self {
        Self((start as u32).into())
    }

    #[inline]
    fn start(self) -> usize {
        self.0.get() as usize
    }
}

impl WallTextures {
    pub(super) fn new() -> Self {
        Self { bytes: vec![0; TEXTURE_BYTES + COLUMN_REACH], origins: Vec::new() }
    }

    /// Adds a file's textures, and returns them.
    pub(super) fn add(&mut self, file: &str, texels: &[u8]) -> &[Origin] {
        let first = self.origins.len();
        self.bytes.reserve_exact(texels.len() + COLUMN_REACH);
        for (number, texture) in texels.chunks(TEXTURE_BYTES).enumerate() {
            let id = TextureId::at(self.bytes.len());
            self.origins.push(Origin { id, file: file.to_owned(), number });
            self.bytes.extend_from_slice(texture);
        }
        self.bytes.extend_from_slice(&[0; COLUMN_REACH]);
        &self.origins[first..]
    }

    /// Every texture, in the order of loading.
    pub fn origins(&self) -> &[Origin] {
        &self.origins
    }

    /// Where one of a texture's columns starts, for [`Self::column`].
    #[inline]
    pub fn column_start(texture: TextureId, column: usize) -> u32 {
        (texture.start() + column * COLUMN_BYTES) as u32
    }

    /// A column, and whatever follows it.
    #[inline]
    pub fn column(&self, start: u32) -> &[u8; COLUMN_REACH] {
        self.bytes[start as usize..].first_chunk().expect("zeros follow the last column")
    }

    /// Whether a texture's file has another after it.
    pub fn has_next(&self, texture: TextureId) -> bool {
        self.origins.iter().any(|other| other.id.start() == texture.start() + TEXTURE_BYTES)
    }

    /// A texture and the next, which it must have.
    pub fn pair_mut(&mut self, texture: TextureId) -> &mut [Texture; 2] {
        self.bytes[texture.start()..].as_chunks_mut().0.first_chunk_mut().expect("it has a next")
    }
}

impl Index<TextureId> for WallTextures {
    type Output = [u8];

    fn index(&self, texture: TextureId) -> &[u8] {
        &self.bytes[texture.start()..][..TEXTURE_BYTES]
    }
}

impl IndexMut<TextureId> for WallTextures {
    fn index_mut(&mut self, texture: TextureId) -> &mut [u8] {
        &mut self.bytes[texture.start()..][..TEXTURE_BYTES]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::texture::TEXTURE_SIDE;

    #[test]
    fn a_read_past_a_column_finds_the_rest_of_its_file_and_then_zeros() {
        let mut walls = WallTextures::new();
        let first = walls.add("a", &[[1; TEXTURE_BYTES], [2; TEXTURE_BYTES]].concat())[0].id;
        let other_file = walls.add("b", &[3; TEXTURE_BYTES])[0].id;
        let second = walls.origins()[1].id;
        for (texture, own, beyond) in
            [(TextureId::default(), 0, 0), (first, 1, 2), (second, 2, 0), (other_file, 3, 0)]
        {
            let last = walls.column(WallTextures::column_start(texture, TEXTURE_SIDE - 1));
            assert_eq!(last[..COLUMN_BYTES], [own; COLUMN_BYTES]);
            assert_eq!(last[COLUMN_BYTES..], [beyond; COLUMN_REACH - COLUMN_BYTES]);
            assert_eq!(walls.has_next(texture), texture == first);
        }
    }
}
