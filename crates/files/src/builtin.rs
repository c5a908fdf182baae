//! The built-in game.

use gloom::builtin;
use gloom::formats::crunch;
use gloom::formats::map::Map;
use wasm_bindgen::prelude::*;

/// The files of the built-in game.
#[wasm_bindgen(js_name = builtinGame, unchecked_return_type = "Map<string, Uint8Array>")]
pub fn builtin_game() -> js_sys::Map {
    crate::to_map(&builtin::game())
}

/// Stand-ins for the art that only Gloom's executable had.
#[wasm_bindgen(js_name = standIns, unchecked_return_type = "Map<string, Uint8Array>")]
pub fn stand_ins() -> js_sys::Map {
    crate::to_map(&builtin::stand_ins())
}

/// The texture files that a map uses, which tell whether it was made for the built-in game.
#[wasm_bindgen(js_name = texturesOf)]
pub fn textures_of(map: &[u8]) -> Result<Vec<String>, JsError> {
    let names = Map::parse(&crunch::unpack(map)?)?.texture_files;
    Ok(names.iter().map(|name| format!("txts/{}", name.to_ascii_lowercase())).collect())
}
