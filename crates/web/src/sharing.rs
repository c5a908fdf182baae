//! Runs in links.

use gloom::Replay;
use gloom::host::{SharedRun, Sharing};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::game::Game;
use crate::to_js;

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(js_name = sharedRun)]
    pub fn shared_run(&self, only_this_level: bool) -> Option<Ts<SharedRun>> {
        self.inner.shared_run(only_this_level).as_ref().map(to_js)
    }

    #[wasm_bindgen(js_name = watchLink)]
    pub fn watch_link(&mut self, run: &str) -> Result<(), JsError> {
        Ok(self.inner.watch_link(Replay::parse(run)?)?)
    }
}
