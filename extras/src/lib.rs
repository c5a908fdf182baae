//! The second wasm module: what few players need, loaded on demand.
#![cfg(any(target_arch = "wasm32", test))]

#[cfg(target_arch = "wasm32")]
mod archives;
#[cfg(target_arch = "wasm32")]
mod builtin;
mod link;

/// The two modules share no memory, so files cross as a `Map` from names to bytes.
#[cfg(target_arch = "wasm32")]
fn to_map(data: &gloom::GameData) -> js_sys::Map {
    let map = js_sys::Map::new();
    for (name, bytes) in data.files() {
        map.set(&name.into(), &js_sys::Uint8Array::from(bytes));
    }
    map
}
