//! What the link's panel calls, and its session, which is in the other wasm module. src/game/link has the meanings.

use wasm_bindgen::prelude::*;

use crate::game::Game;
use crate::to_js;
use gloom::Mode;
use gloom::host::{LinkPhase, Linking, Offer};
use tsify::Ts;

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(js_name = linkData)]
    pub fn link_data(&self) -> String {
        self.inner.link_data()
    }

    #[wasm_bindgen(js_name = linkOffers)]
    pub fn link_offers(&self, map: Option<String>, combat: bool, lives: i16) -> Vec<Ts<Offer>> {
        let named = map.as_deref().map(|map| (map, if combat { Mode::Combat } else { Mode::Coop }));
        self.inner.link_offers(named, lives).iter().map(to_js).collect()
    }

    #[wasm_bindgen(js_name = linkOfferOfSave)]
    pub fn link_offer_of_save(&self, save: &str) -> Option<Ts<Offer>> {
        self.inner.link_offer_of_save(save).as_ref().map(to_js)
    }

    #[wasm_bindgen(js_name = linkEnd)]
    pub fn link_end(&mut self) {
        self.inner.link_end();
    }

    #[wasm_bindgen(js_name = isLinked)]
    pub fn is_linked(&self) -> bool {
        self.inner.link_phase() != LinkPhase::Off
    }

    /// The command and the reply are in postcard, whose errors, unlike others', bring no formatting of floats.
    #[wasm_bindgen(js_name = linkCommand)]
    pub fn link_command(&mut self, command: &[u8]) -> Result<Vec<u8>, JsError> {
        Ok(postcard::to_allocvec(&self.inner.link_command(postcard::from_bytes(command)?))?)
    }
}
