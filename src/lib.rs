//! Gloom (Black Magic, Amiga, 1995), tick for tick and pixel for pixel.

mod audio;
mod builtin;
mod classic;
mod data;
mod formats;
mod machine;
mod replay;
mod scene;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod testing;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
mod web;
mod world;

pub use data::{DataError, GameData};
pub use replay::{Replay, ReplayError};

/// What this project's other crates, its command and its tests need. No part of it is stable.
#[doc(hidden)]
pub mod internal {
    pub mod audio {
        pub use crate::audio::*;
    }
    pub mod builtin {
        pub use crate::builtin::*;
    }
    pub mod data {
        pub use crate::data::*;
    }
    pub mod replay {
        pub use crate::replay::*;
    }
    pub mod formats {
        pub use crate::formats::*;
    }
}
