//! What the page needs in order to show the looks as pictures.

use gloom::host::Looks;
use wasm_bindgen::prelude::*;

use crate::game::Game;

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(js_name = isChoosingLook)]
    pub fn is_choosing_look(&self) -> bool {
        self.inner.is_choosing_look()
    }

    #[wasm_bindgen(js_name = pointAtLook)]
    pub fn point_at_look(&mut self, place: usize) {
        self.inner.point_at_look(place);
    }

    /// Another game, in this one's first level. The caller frees it.
    #[wasm_bindgen(js_name = sampleGame)]
    pub fn sample_game(&self) -> Option<Game> {
        self.inner.sample_game().map(Game::around)
    }
}
