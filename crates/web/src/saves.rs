//! The rule for keeping games, over the page's transactions.

use crate::to_js;
use js_sys::Uint8Array;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::game::Game;
use gloom::Replay;
use gloom::data::Files;
use gloom::host::Saving;
use gloom::saves::{self, Progress, Store, Stored};

/// A game at one moment, with all that a list of saves shows of it.
#[derive(Serialize, Tsify)]
pub struct SavedGame {
    /// The level in progress, as a save.
    text: String,
    /// The levels of the run that led to it, as a replay.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    earlier: Option<String>,
    /// RGBA pixels.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    thumbnail: Uint8Array,
    /// How many of the run's first ticks came from a replay or a file.
    borrowed: u32,
}

impl SavedGame {
    fn of(game: &saves::SavedGame) -> Ts<Self> {
        to_js(&Self {
            text: game.text.clone(),
            earlier: game.earlier.as_deref().map(str::to_owned),
            thumbnail: Uint8Array::from(&game.thumbnail[..]),
            borrowed: game.borrowed_ticks,
        })
    }
}

#[wasm_bindgen(typescript_custom_section)]
const GAME_STORE: &str = r#"
/** What the rule needs to know of a record. */
export interface StoredGame {
  text: string;
  /** In milliseconds since 1970. */
  time: number;
  /** The key of the recent game that this one was carried on from. */
  origin?: string | undefined;
}
export interface GameStore {
  keys(prefix: string): string[];
  get(key: string): StoredGame | undefined;
  put(key: string, game: SavedGame, time: number, origin?: string): void;
  remove(key: string): void;
}"#;

#[wasm_bindgen]
extern "C" {
    /// A damaged record's fields may be of any type.
    #[wasm_bindgen(typescript_type = "StoredGame")]
    type StoredGame;
    #[wasm_bindgen(method, getter)]
    fn text(this: &StoredGame) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn time(this: &StoredGame) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn origin(this: &StoredGame) -> JsValue;

    /// A [`Store`] in the page.
    #[wasm_bindgen(typescript_type = "GameStore")]
    pub type GameStore;
    #[wasm_bindgen(method, js_name = keys)]
    fn js_keys(this: &GameStore, prefix: &str) -> Vec<String>;
    #[wasm_bindgen(method, js_name = get)]
    fn js_get(this: &GameStore, key: &str) -> Option<StoredGame>;
    #[wasm_bindgen(method, js_name = put)]
    fn js_put(this: &GameStore, key: &str, game: Ts<SavedGame>, time: f64, origin: Option<&str>);
    #[wasm_bindgen(method, js_name = remove)]
    fn js_remove(this: &GameStore, key: &str);
}

impl Store for GameStore {
    fn keys(&self, prefix: &str) -> Vec<String> {
        self.js_keys(prefix)
    }

    fn get(&self, key: &str) -> Option<Stored> {
        let game = self.js_get(key)?;
        Some(Stored {
            text: game.text().as_string()?,
            time: game.time().as_f64()?,
            origin: game.origin().as_string(),
        })
    }

    fn put(&mut self, progress: &Progress, time: f64) {
        self.js_put(&progress.key, SavedGame::of(&progress.game), time, progress.origin.as_deref());
    }

    fn remove(&mut self, key: &str) {
        self.js_remove(key);
    }
}

/// A game that waits for its transaction.
#[wasm_bindgen(js_name = Progress)]
pub struct WaitingProgress(Progress);

#[wasm_bindgen(js_class = Progress)]
impl WaitingProgress {
    /// What the keys start with that [`Self::keep`] reads.
    pub fn prefixes(&self) -> Vec<String> {
        self.0.prefixes().map(str::to_owned).collect()
    }

    pub fn keep(&self, mut store: GameStore, time: f64) {
        self.0.keep(&mut store, time);
    }
}

#[wasm_bindgen]
impl Game {
    /// The digest that tells this data's saves from another's.
    #[wasm_bindgen(js_name = dataDigest)]
    pub fn data_digest(&self) -> String {
        format!("{:08x}", self.inner.data_id().digest)
    }

    #[wasm_bindgen(js_name = setReached)]
    pub fn set_reached(&mut self, levels: usize) {
        self.inner.set_reached(levels);
    }

    #[wasm_bindgen(js_name = mergeBest)]
    pub fn merge_best(&mut self, key: &str, stored: Option<String>) -> Option<String> {
        self.inner.merge_best(key, stored.as_deref())
    }

    #[wasm_bindgen(js_name = startAutosaving)]
    pub fn start_autosaving(&mut self, host: &str) {
        self.inner.start_autosaving(host);
    }

    #[wasm_bindgen(js_name = nextProgress)]
    pub fn next_progress(&mut self) -> Option<WaitingProgress> {
        self.inner.next_progress().map(WaitingProgress)
    }

    #[wasm_bindgen(js_name = tidyRecentGames)]
    pub fn tidy_recent_games(&self, mut store: GameStore, now: f64) {
        saves::tidy(&mut store, self.inner.data_id().digest, now);
    }

    /// Has the main menu offer the newest of the recent games, and returns its key.
    #[wasm_bindgen(js_name = offerNewestGame)]
    pub fn offer_newest_game(&mut self, store: GameStore) -> Option<String> {
        let (key, place) =
            saves::newest(&store, self.inner.data_id().digest, |file| self.inner.data().has(file)).unzip();
        self.inner.offer_carry_on(place);
        key
    }

    #[wasm_bindgen(js_name = savedGame)]
    pub fn saved_game(&mut self) -> Option<Ts<SavedGame>> {
        self.inner.saved_game().as_ref().map(SavedGame::of)
    }

    pub fn save(&self) -> Option<String> {
        self.inner.save().map(|save| save.to_string())
    }

    pub fn replay(&self) -> Option<String> {
        self.inner.replay().map(|replay| replay.to_string())
    }

    /// `earlier` has the levels that led to the save, and `key` is that of its entry among the recent games.
    /// Without `borrowed`, all of it may be someone else's play.
    pub fn load(
        &mut self,
        save: &str,
        earlier: Option<String>,
        key: Option<String>,
        borrowed: Option<u32>,
    ) -> Result<(), JsError> {
        Ok(self.inner.load_stored(save, earlier.as_deref(), key.as_deref(), borrowed.unwrap_or(u32::MAX))?)
    }

    pub fn watch(&mut self, replay: &str, earlier: Option<String>) -> Result<(), JsError> {
        Ok(self.inner.watch_stored(replay, earlier.as_deref())?)
    }

    /// A line about where a save or a replay ends. It fails as [`Self::load`] would, and changes nothing.
    pub fn describe(&self, text: &str) -> Result<String, JsError> {
        Ok(self.inner.describe(&Replay::parse(text)?)?)
    }

    /// The same for a save of any game data, and then the name of that data.
    #[wasm_bindgen(js_name = describeForeign, unchecked_return_type = "[place: string, data: string]")]
    pub fn describe_foreign(&self, text: &str) -> Result<Vec<String>, JsError> {
        Ok(gloom::saves::describe_foreign(&Replay::parse(text)?).into())
    }
}
