//! The second wasm module: what few players need, loaded on demand.
#![cfg(target_arch = "wasm32")]

mod archives;
mod builtin;
mod link;

use gloom::GameData;

/// The two modules share no memory, so files cross as a `Map` from names to bytes.
fn to_map(data: &GameData) -> js_sys::Map {
    let map = js_sys::Map::new();
    for (name, bytes) in data.files() {
        map.set(&name.into(), &js_sys::Uint8Array::from(bytes));
    }
    map
}
