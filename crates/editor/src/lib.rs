//! What the level editor asks of Rust. See docs/editor.md.
//!
//! The page edits a [`draft::Draft`], which `to_map` and `from_map` turn into the game's typed map and back.
//! It is a wasm module of its own, which only the editor's page loads.
#![cfg(any(target_arch = "wasm32", test))]

mod campaign;
mod catalogue;
mod draft;
mod from_map;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod to_map;
#[cfg(target_arch = "wasm32")]
mod web;

/// Anything that goes wrong is only ever shown.
type Result<Value> = std::result::Result<Value, Box<dyn std::error::Error>>;
