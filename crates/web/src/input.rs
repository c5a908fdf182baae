//! Keys, gamepads, the locked mouse and touch.

use gloom::host::{Devices, Pad};
use wasm_bindgen::prelude::*;

use crate::game::Game;

#[wasm_bindgen]
impl Game {
    pub fn key(&mut self, code: &str, down: bool) {
        self.inner.key(code, down);
    }

    #[wasm_bindgen(js_name = usesKey)]
    pub fn uses_key(&self, code: &str) -> bool {
        self.inner.uses_key(code)
    }

    #[wasm_bindgen(js_name = learnKeyLabel)]
    pub fn learn_key_label(&mut self, code: &str, label: &str) {
        self.inner.learn_key_label(code, label);
    }

    #[wasm_bindgen(js_name = releaseKeys)]
    pub fn release_keys(&mut self) {
        self.inner.release_keys();
    }

    pub fn pad(&mut self, number: usize, buttons: u32, left_x: f32, left_y: f32, right_x: f32, right_y: f32) {
        self.inner.pad(number, Pad { buttons, axes: [left_x, left_y, right_x, right_y] });
    }

    pub fn mouse(&mut self, right: f32, down: f32) {
        self.inner.mouse(right, down);
    }

    pub fn drag(&mut self, right: f32, down: f32) {
        self.inner.drag(right, down);
    }

    /// What is printed on the keys that give a player, counted from 0, an action; between spaces.
    #[wasm_bindgen(js_name = keyLabels)]
    pub fn key_labels(
        &self,
        player: usize,
        #[wasm_bindgen(unchecked_param_type = "Action")] action: &str,
    ) -> String {
        action.parse().map(|action| self.inner.key_labels(player, action).join(" ")).unwrap_or_default()
    }
}
