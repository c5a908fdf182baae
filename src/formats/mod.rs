//! The game's file formats: bytes in, checked values out.
//!
//! Whatever a loader accepts, the engine can use without further checks.

pub mod crunch;
pub mod font;
pub mod letters;
pub mod map;
pub mod med;
pub mod palette;
pub mod picture;
mod reader;
pub mod sample;
pub mod script;
pub mod sprite;
pub mod text;
pub mod texture;

pub use reader::Reader;

/// What is wrong with a file. [`crate::DataError`] adds the file's name.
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
