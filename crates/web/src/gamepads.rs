//! [`gloom::host::Gamepads`] for the page. All of it is deferred code.

use std::time::Duration;

use gloom::host::{PadSheet, Rumble};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::game::Game;
use crate::to_js;

#[wasm_bindgen]
#[derive(Default)]
pub struct Gamepads(gloom::host::Gamepads);

#[wasm_bindgen]
impl Gamepads {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether there is room for it.
    pub fn plug(&mut self, port: u32, name: &str, is_standard: bool) -> bool {
        self.0.plug(port, name, is_standard).is_some()
    }

    pub fn unplug(&mut self, port: u32) {
        self.0.unplug(port);
    }

    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, port: u32, place: usize) {
        self.0.move_to(port, place);
    }

    /// Returns the arguments for [`Game::pad`], or nothing if the port has no gamepad.
    pub fn read(
        &mut self,
        game: &mut Game,
        port: u32,
        buttons: &[u8],
        axes: &[f32],
        elapsed_ms: u32,
    ) -> Vec<f32> {
        let buttons: Vec<bool> = buttons.iter().map(|&button| button != 0).collect();
        let elapsed = Duration::from_millis(elapsed_ms.into());
        let reading = self.0.read(&mut game.inner, port, &buttons, axes, elapsed);
        reading
            .map(|(place, pad)| [&[place as f32, pad.buttons as f32][..], &pad.axes].concat())
            .unwrap_or_default()
    }

    pub fn listen(&mut self, port: u32, row: &str) {
        self.0.listen(port, row);
    }

    #[wasm_bindgen(js_name = setDeadZone)]
    pub fn set_dead_zone(&mut self, game: &mut Game, port: u32, percent: u8) {
        self.0.set_dead_zone(&mut game.inner, port, percent);
    }

    pub fn reset(&mut self, game: &mut Game, port: u32) {
        self.0.reset(&mut game.inner, port);
    }

    pub fn sheet(&mut self, game: &Game, port: u32) -> Option<Ts<PadSheet>> {
        self.0.sheet(&game.inner, port).as_ref().map(to_js)
    }

    pub fn rumble(&mut self, game: &Game, port: u32) -> Option<Ts<Rumble>> {
        self.0.rumble(&game.inner, port).as_ref().map(to_js)
    }
}
