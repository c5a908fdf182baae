//! The title's demo.

use std::time::Duration;

use gloom::host::Demonstrating;
use wasm_bindgen::prelude::*;

use crate::game::Game;

#[wasm_bindgen]
impl Game {
    /// Says whether a demo is due.
    #[wasm_bindgen(js_name = leaveAlone)]
    pub fn leave_alone(&mut self, milliseconds: u32) -> bool {
        self.inner.leave_alone(Duration::from_millis(milliseconds.into()))
    }

    #[wasm_bindgen(js_name = startDemo)]
    pub fn start_demo(&mut self, replay: &str) -> bool {
        self.inner.start_demo(replay)
    }

    #[wasm_bindgen(js_name = stopDemo)]
    pub fn stop_demo(&mut self) {
        self.inner.stop_demo();
    }
}
