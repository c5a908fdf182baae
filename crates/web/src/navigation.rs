//! The automap and the race, for the page's own buttons and hints.

use gloom::host::{Mapping, Racing};
use wasm_bindgen::prelude::*;

use crate::game::Game;

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(js_name = isMapOpen)]
    pub fn is_map_open(&self) -> bool {
        self.inner.is_map_open()
    }

    #[wasm_bindgen(js_name = canRace)]
    pub fn can_race(&self) -> bool {
        self.inner.can_race()
    }

    pub fn race(&mut self) {
        self.inner.race_watched();
    }
}
