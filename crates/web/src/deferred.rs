//! Tells the engine whether its second module has arrived, and the page whether it is wanted.

use gloom::deferred;
use gloom::host::Hosting;
use wasm_bindgen::prelude::*;

use crate::game::Game;

#[wasm_bindgen(js_name = setLacksDeferred)]
pub fn set_lacks_deferred(is_lacking: bool) {
    deferred::set_lacking(is_lacking);
}

#[wasm_bindgen(js_name = missedDeferred)]
pub fn missed_deferred() -> bool {
    deferred::take_miss()
}

#[wasm_bindgen]
impl Game {
    /// Has the next frame drawn even if nothing in the game has changed.
    pub fn invalidate(&mut self) {
        self.inner.abilities_mut();
    }
}
