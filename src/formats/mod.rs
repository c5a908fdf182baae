//! The game's file formats: bytes in, checked values out, and back to bytes.
//!
//! Whatever a reader accepts, the engine can use without further checks. Any file may be packed, so it goes
//! through [`crunch::unpack`] first. This module knows nothing of file names, and uses no other part of the crate.
//!
//! | File | Reader |
//! |---|---|
//! | A level | [`map::Map::parse`], and [`map::Map::to_bytes`] writes it back |
//! | The campaign's script | [`script::parse`], and [`script::write`] writes it |
//! | Wall textures, a floor or a ceiling | [`texture::parse_walls`], [`texture::parse_flat`] |
//! | A sprite | [`sprite::Sprite::parse`] |
//! | A picture and its colours | [`picture::Picture::parse`], [`picture::parse_colours`] |
//! | The later engine's palette and its remap table | [`screen_palette::parse_colours`], [`screen_palette::parse_remap`] |
//! | A font | [`font::Font::parse`], or [`font::Font::parse_planar`] for `bigfont2.bin` |
//! | A sound effect | [`sample::Sample::parse`] |
//! | A song | [`med::Module::parse`] |
//! | A text that someone wrote | [`text::decode`] |
//!
//! The writers of the art and sound formats are beside their readers too. They trust their input, so only this
//! crate may call them, which it does to make the built-in game.

pub mod crunch;
pub mod font;
pub(crate) mod letters;
pub mod map;
pub mod med;
pub mod palette;
pub mod picture;
pub(crate) mod raster;
mod reader;
pub mod sample;
pub mod screen_palette;
pub mod script;
pub mod sprite;
pub mod text;
pub mod texture;
mod writer;

pub(crate) use reader::Reader;

/// What is wrong with a file. Whoever opened the file adds its name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The file ends inside the named part.
    #[error("it is cut short in {0}")]
    Truncated(&'static str),
    /// The file holds something impossible.
    #[error("{0}")]
    Invalid(String),
}

/// Returns [`Fault::Invalid`] with a formatted reason unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($reason:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::formats::Fault::Invalid(format!($($reason)+)));
        }
    };
}
pub(crate) use ensure;

/// Amiga text is Latin-1, whose bytes are the first 256 code points.
fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}
