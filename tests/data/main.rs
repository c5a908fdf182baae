//! How game data gets in: containers, layers, limits and the download.
#![cfg(all(feature = "cli", not(target_arch = "wasm32")))]

mod account;
mod containers;
mod fetch;
mod host;
mod images;
mod later_games;
mod layers;
mod limits;
mod release;
mod scripts;
mod server;
mod source;
mod support;
#[path = "../../src/testing/folders.rs"]
#[allow(dead_code, reason = "shared with the unit tests")]
mod testing;

use gloom::GameData;
