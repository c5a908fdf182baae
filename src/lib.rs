//! Gloom (Black Magic, Amiga, 1995), tick for tick and pixel for pixel.
#![cfg_attr(not(target_arch = "wasm32"), doc = concat!("\n", include_str!("library/README.md")))]

mod audio;
#[cfg(any(feature = "bench", not(target_arch = "wasm32")))]
mod bench;
mod builtin;
mod data;
mod formats;
mod game;
#[cfg(not(target_arch = "wasm32"))]
mod library;
mod machine;
mod mapkit;
mod render;
mod replay;
mod saves;
mod scene;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod testing;
mod textures;
mod trace;
mod ui;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
mod web;
mod world;

pub use data::{DataError, GameData};
pub use game::{Error, Game, PlayerState, State};
#[cfg(not(target_arch = "wasm32"))]
pub use library::*;
pub use render::amiga::View;
pub use replay::{Replay, ReplayError};
pub use world::{Cheat, Input, Mode};

/// What this project's other crates, its command and its tests need. No part of it is stable.
#[doc(hidden)]
pub mod internal {
    pub mod audio {
        pub use crate::audio::*;
    }
    #[cfg(not(target_arch = "wasm32"))]
    pub mod bench {
        pub use crate::bench::*;
    }
    pub mod builtin {
        pub use crate::builtin::*;
    }
    pub mod data {
        pub use crate::data::*;
    }
    pub mod game {
        pub use crate::game::*;
        pub use crate::ui::settings::Setting;
    }
    pub mod textures {
        pub use crate::textures::*;
    }
    pub mod replay {
        pub use crate::replay::*;
    }
    pub mod saves {
        pub use crate::saves::*;
    }
    pub mod mapkit {
        pub use crate::mapkit::*;
    }
    pub mod trace {
        pub use crate::trace::*;
    }
    pub mod formats {
        pub use crate::formats::*;
    }
}
