//! Game files that are not downloaded: those that a player picks or drops, and the built-in game.
//!
//! It is a wasm module of its own, which the page loads on demand.
#![cfg(target_arch = "wasm32")]

mod builtin;
mod collector;

/// The engine shares no memory with this module, so files cross as a `Map` from names to bytes.
fn to_map(data: &gloom::GameData) -> js_sys::Map {
    let map = js_sys::Map::new();
    for (name, bytes) in gloom::data::Files::files(data) {
        map.set(&name.into(), &js_sys::Uint8Array::from(bytes));
    }
    map
}
