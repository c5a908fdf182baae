//! What the link's panel calls, and its session, which is in the other wasm module. src/game/link has the meanings.

use wasm_bindgen::prelude::*;

use super::player::Player;
use crate::Mode;
use crate::host::Linking;

#[wasm_bindgen(typescript_custom_section)]
const OFFER: &str =
    "export interface LinkOffer { mode: string; name: string; plan: string; continues: boolean }";

#[wasm_bindgen(js_class = Game)]
impl Player {
    #[wasm_bindgen(js_name = linkData)]
    pub fn link_data(&self) -> String {
        self.game.link_data()
    }

    #[wasm_bindgen(js_name = linkOffers, unchecked_return_type = "LinkOffer[]")]
    pub fn link_offers(&self, map: Option<String>, combat: bool, lives: i16) -> Result<JsValue, JsError> {
        let named = map.as_deref().map(|map| (map, if combat { Mode::Combat } else { Mode::Coop }));
        Ok(serde_wasm_bindgen::to_value(&self.game.link_offers(named, lives))?)
    }

    #[wasm_bindgen(js_name = linkOfferOfSave, unchecked_return_type = "LinkOffer | undefined")]
    pub fn link_offer_of_save(&self, save: &str) -> Result<JsValue, JsError> {
        Ok(serde_wasm_bindgen::to_value(&self.game.link_offer_of_save(save))?)
    }

    #[wasm_bindgen(js_name = linkEnd)]
    pub fn link_end(&mut self) {
        self.game.link_end();
    }

    #[wasm_bindgen(js_name = linkPhase)]
    pub fn link_phase(&self) -> u8 {
        self.game.link_phase() as u8
    }

    /// Takes a `LinkCommand`, and returns its `LinkReply`.
    #[wasm_bindgen(js_name = linkCommand)]
    pub fn link_command(&mut self, command: JsValue) -> Result<JsValue, JsError> {
        let reply = self.game.link_command(serde_wasm_bindgen::from_value(command)?);
        Ok(serde_wasm_bindgen::to_value(&reply)?)
    }
}
