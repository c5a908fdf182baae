//! What the page needs in order to make a video of a replay.

use gloom::Size;
use gloom::host::{Hosting, Saving};
use wasm_bindgen::prelude::*;

use crate::game::Game;

/// The width and the height in text such as `1920x1080`, if the game can draw that size.
#[wasm_bindgen(js_name = parseSize)]
pub fn parse_size(text: &str) -> Result<Vec<usize>, JsError> {
    Ok(<[usize; 2]>::from(text.parse::<Size>()?).into())
}

#[wasm_bindgen]
impl Game {
    /// A new game with this one's data and options. It saves nothing. The caller frees it.
    pub fn twin(&self) -> Result<Game, JsError> {
        let mut twin = gloom::Game::new(self.inner.data().clone())?;
        *twin.settings_mut() = self.inner.settings().clone();
        twin.set_words(self.inner.words().clone());
        Ok(Self::around(twin))
    }

    #[wasm_bindgen(js_name = showHud)]
    pub fn show_hud(&mut self, is_shown: bool) {
        self.inner.settings_mut().hides_hud = !is_shown;
    }

    /// How long the replay takes to watch, which in a slowed game is longer than its ticks say.
    #[wasm_bindgen(js_name = replaySeconds)]
    pub fn replay_seconds(&self) -> f64 {
        self.inner.replay().map_or(0.0, |replay| replay.duration().as_secs_f64())
    }
}
