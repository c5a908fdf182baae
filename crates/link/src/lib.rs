//! Network play, without the network: bytes and time go in, and bytes and events come out. See docs/link.md.
//!
//! A [`session::Session`] lasts as long as the connection, and each level in it is a [`level_sync::LevelSync`].
//! It is a wasm module of its own, which the page loads on demand.
#![cfg(any(target_arch = "wasm32", test))]

mod code;
mod level_sync;
mod linked_game;
mod rate_limit;
mod rollback;
mod session;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
#[cfg(target_arch = "wasm32")]
mod web;
mod wire;
