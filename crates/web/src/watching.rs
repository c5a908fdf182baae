//! The controls of a replay that is being watched.

use gloom::host::Watching;
use wasm_bindgen::prelude::*;

use crate::game::Game;

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(js_name = replayTick)]
    pub fn replay_tick(&self) -> u32 {
        self.inner.playback().map_or(0, |playback| playback.tick)
    }

    #[wasm_bindgen(js_name = replayLength)]
    pub fn replay_length(&self) -> u32 {
        self.inner.playback().map_or(0, |playback| playback.length)
    }

    #[wasm_bindgen(js_name = replaySpeed)]
    pub fn replay_speed(&self) -> f32 {
        self.inner.playback().map_or(1.0, |playback| playback.speed)
    }

    #[wasm_bindgen(js_name = seekReplay)]
    pub fn seek_replay(&mut self, tick: u32) {
        self.inner.seek_replay(tick);
    }

    #[wasm_bindgen(js_name = setReplaySpeed)]
    pub fn set_replay_speed(&mut self, speed: f32) {
        self.inner.set_replay_speed(speed);
    }

    #[wasm_bindgen(js_name = holdReplay)]
    pub fn hold_replay(&mut self, held: bool) {
        self.inner.hold_replay(held);
    }
}
