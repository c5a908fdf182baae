//! Tells the engine whether its second module has arrived, and the page whether it is wanted.

use gloom::extras;
use gloom::host::Hosting;
use wasm_bindgen::prelude::*;

use crate::game::Game;

#[wasm_bindgen(js_name = setLacksExtras)]
pub fn set_lacks_extras(are_lacking: bool) {
    extras::set_lacking(are_lacking);
}

#[wasm_bindgen(js_name = missedExtras)]
pub fn missed_extras() -> bool {
    extras::take_miss()
}

#[wasm_bindgen]
impl Game {
    /// Has the next frame drawn even if nothing in the game has changed.
    pub fn invalidate(&mut self) {
        self.inner.abilities_mut();
    }
}
