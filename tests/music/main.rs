//! Sound and music, from a module's bytes to a WAV file.

#![cfg(not(target_arch = "wasm32"))]

#[cfg(feature = "cli")]
mod cli;
mod composer;
mod mixer;
mod player;
#[path = "../../src/testing/folders.rs"]
#[allow(dead_code, reason = "shared with the unit tests")]
mod testing;

use gloom::GameData;
