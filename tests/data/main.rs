//! How game data gets in: containers, layers, limits and the download.
#![cfg(all(feature = "cli", not(target_arch = "wasm32")))]

mod containers;
mod fetch;
mod layers;
mod limits;
mod release;
mod source;
mod support;
#[path = "../../src/testing/folders.rs"]
#[allow(dead_code, reason = "shared with the unit tests")]
mod testing;

use gloom::GameData;
