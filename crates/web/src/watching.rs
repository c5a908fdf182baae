//! The controls of a replay that is being watched.

use gloom::host::Watching;
use wasm_bindgen::prelude::*;

use crate::game::Game;

/// The bits of [`Game::held_keys`].
#[wasm_bindgen]
pub enum HeldKey {
    Forward = 1,
    Back = 2,
    TurnLeft = 4,
    TurnRight = 8,
    StepLeft = 16,
    StepRight = 32,
    Fire = 64,
}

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

    #[wasm_bindgen(js_name = seekReplayTowards)]
    pub fn seek_replay_towards(&mut self, tick: u32) -> bool {
        self.inner.seek_replay_towards(tick)
    }

    #[wasm_bindgen(js_name = stepReplay)]
    pub fn step_replay(&mut self, forwards: bool) {
        self.inner.step_replay(forwards);
    }

    #[wasm_bindgen(js_name = replayNumber)]
    pub fn replay_number(&self) -> Option<u32> {
        self.inner.replay_number()
    }

    /// The mouse and a stick count as the turning keys.
    #[wasm_bindgen(js_name = heldKeys)]
    pub fn held_keys(&self, player: usize) -> Option<u8> {
        let input = self.inner.held_input(player)?;
        let keys = [
            (HeldKey::Forward, input.forward > 0),
            (HeldKey::Back, input.forward < 0),
            (HeldKey::TurnLeft, input.steer < 0 || input.turn < 0),
            (HeldKey::TurnRight, input.steer > 0 || input.turn > 0),
            (HeldKey::StepLeft, input.sidestep < 0),
            (HeldKey::StepRight, input.sidestep > 0),
            (HeldKey::Fire, input.fire),
        ];
        Some(keys.into_iter().map(|(key, is_held)| key as u8 * u8::from(is_held)).sum())
    }

    #[wasm_bindgen(js_name = followedPlayer)]
    pub fn followed_player(&self) -> Option<usize> {
        self.inner.followed_player()
    }

    #[wasm_bindgen(js_name = followPlayer)]
    pub fn follow_player(&mut self, player: Option<usize>) {
        self.inner.follow_player(player);
    }

    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(&mut self) {
        self.inner.take_over();
    }
}
