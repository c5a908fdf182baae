//! The built-in game, its stand-ins for Gloom's loose art, and the map compiler.
#![cfg(not(target_arch = "wasm32"))]

#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod command;
mod copy;
mod files;
mod maps;
mod play;
#[path = "../../src/testing/folders.rs"]
#[allow(dead_code, reason = "shared with the unit tests")]
mod testing;
#[cfg(feature = "cli")]
mod verify;

use std::sync::LazyLock;

use gloom::GameData;
use gloom::data::Files;

static GAME: LazyLock<GameData> = LazyLock::new(gloom::builtin::game);

/// Every statement of version 1 of the map format.
const VERSION_1: &str = include_str!("map-v1.txt");

/// The names of the built-in game's files that start so.
fn names(prefix: &str) -> Vec<&'static str> {
    let names: Vec<_> = GAME.files().map(|(name, _)| name).filter(|name| name.starts_with(prefix)).collect();
    assert!(!names.is_empty(), "there is no {prefix}");
    names
}

fn file(name: &str) -> Vec<u8> {
    GAME.read(name).unwrap().into_owned()
}
