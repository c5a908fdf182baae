//! Downloads the game data and keeps it in IndexedDB.

use wasm_bindgen::prelude::*;

use crate::GameData;

/// A game's files, held in the engine's memory.
#[wasm_bindgen]
pub struct Data(pub(crate) GameData);
