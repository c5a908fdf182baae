//! What the link's session, which is in the other wasm module, calls. src/game/link has the meanings.

use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::player::Player;
use crate::Mode;

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(js_name = linkData)]
    pub fn link_data(&self) -> String {
        self.game.link_data()
    }

    #[wasm_bindgen(js_name = linkOffers, unchecked_return_type = "{ mode: string; name: string; plan: string }[]")]
    pub fn link_offers(&self, map: Option<String>, combat: bool, lives: i16) -> Result<JsValue, JsError> {
        let named = map.as_deref().map(|map| (map, if combat { Mode::Combat } else { Mode::Coop }));
        Ok(serde_wasm_bindgen::to_value(&self.game.link_offers(named, lives))?)
    }

    /// Returns why not, if the game cannot begin.
    #[wasm_bindgen(js_name = linkBegin)]
    pub fn link_begin(&mut self, plan: &str, seat: usize) -> Option<String> {
        self.game.link_begin(plan, seat).err().map(|error| error.to_string())
    }

    #[wasm_bindgen(js_name = linkEnd)]
    pub fn link_end(&mut self) {
        self.game.link_end();
    }

    #[wasm_bindgen(js_name = linkPhase)]
    pub fn link_phase(&self) -> u8 {
        self.game.link_phase() as u8
    }

    #[wasm_bindgen(js_name = linkEntry)]
    pub fn link_entry(&self) -> u32 {
        self.game.link_entry()
    }

    #[wasm_bindgen(js_name = linkHands)]
    pub fn link_hands(&mut self) -> u32 {
        self.game.link_hands()
    }

    #[wasm_bindgen(js_name = linkUndo)]
    pub fn link_undo(&mut self, tick: u32) {
        self.game.link_undo(tick);
    }

    #[wasm_bindgen(js_name = linkRun)]
    pub fn link_run(&mut self, first: u32, second: u32) {
        self.game.link_run([first, second]);
    }

    #[wasm_bindgen(js_name = linkDigest)]
    pub fn link_digest(&self) -> u32 {
        self.game.link_digest()
    }

    #[wasm_bindgen(js_name = linkHasEnded)]
    pub fn link_has_ended(&self) -> bool {
        self.game.link_has_ended()
    }

    #[wasm_bindgen(js_name = linkShow)]
    pub fn link_show(&mut self, microseconds: u32, held: bool) {
        self.game.link_show(Duration::from_micros(microseconds.into()), held);
    }

    #[wasm_bindgen(js_name = linkConclude)]
    pub fn link_conclude(&mut self) {
        self.game.link_conclude();
    }
}
