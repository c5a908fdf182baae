//! The rule for keeping games, over the page's transactions.

use js_sys::{Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use super::player::Player;
use crate::Replay;
use crate::host::Saving;
use crate::saves::{self, Progress, SavedGame, Store, Stored};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface SavedGame { text: string; earlier?: string; thumbnail: Uint8Array }
export interface StoredGame { text: string; time: number; origin?: string | undefined }
export interface GameStore {
  keys(prefix: string): string[];
  get(key: string): StoredGame | undefined;
  put(key: string, game: SavedGame, time: number, origin?: string): void;
  remove(key: string): void;
}"#;

#[wasm_bindgen]
extern "C" {
    /// A [`Store`] in the page.
    #[wasm_bindgen(typescript_type = "GameStore")]
    pub type GameStore;
    #[wasm_bindgen(method, js_name = keys)]
    fn js_keys(this: &GameStore, prefix: &str) -> Vec<String>;
    #[wasm_bindgen(method, js_name = get)]
    fn js_get(this: &GameStore, key: &str) -> Option<StoredGame>;
    #[wasm_bindgen(method, js_name = put)]
    fn js_put(this: &GameStore, key: &str, game: Object, time: f64, origin: Option<&str>);
    #[wasm_bindgen(method, js_name = remove)]
    fn js_remove(this: &GameStore, key: &str);

    type StoredGame;
    #[wasm_bindgen(method, getter)]
    fn text(this: &StoredGame) -> String;
    #[wasm_bindgen(method, getter)]
    fn time(this: &StoredGame) -> f64;
    #[wasm_bindgen(method, getter)]
    fn origin(this: &StoredGame) -> Option<String>;
}

impl Store for GameStore {
    fn keys(&self, prefix: &str) -> Vec<String> {
        self.js_keys(prefix)
    }

    fn get(&self, key: &str) -> Option<Stored> {
        self.js_get(key).map(|game| Stored { text: game.text(), time: game.time(), origin: game.origin() })
    }

    fn put(&mut self, progress: &Progress, time: f64) {
        self.js_put(&progress.key, to_object(&progress.game), time, progress.origin.as_deref());
    }

    fn remove(&mut self, key: &str) {
        self.js_remove(key);
    }
}

fn to_object(game: &SavedGame) -> Object {
    let object = Object::new();
    let set = |name: &str, value: JsValue| Reflect::set(&object, &name.into(), &value).unwrap_throw();
    set("text", game.text.as_str().into());
    set("thumbnail", Uint8Array::from(&game.thumbnail[..]).into());
    if let Some(earlier) = &game.earlier {
        set("earlier", (&**earlier).into());
    }
    object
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

#[wasm_bindgen(js_class = Game)]
impl Player {
    #[wasm_bindgen(js_name = startAutosaving)]
    pub fn start_autosaving(&mut self, host: &str) {
        self.game.start_autosaving(host);
    }

    #[wasm_bindgen(js_name = nextProgress)]
    pub fn next_progress(&mut self) -> Option<WaitingProgress> {
        self.game.next_progress().map(WaitingProgress)
    }

    #[wasm_bindgen(js_name = tidyRecentGames)]
    pub fn tidy_recent_games(&self, mut store: GameStore, now: f64) {
        saves::tidy(&mut store, self.game.data_id().digest, now);
    }

    /// Has the main menu offer the newest of the recent games, and returns its key.
    #[wasm_bindgen(js_name = offerNewestGame)]
    pub fn offer_newest_game(&mut self, store: GameStore) -> Option<String> {
        let (key, place) = saves::newest(&store, self.game.data_id().digest, |file| self.game.data().has(file)).unzip();
        self.game.offer_carry_on(place);
        key
    }

    #[wasm_bindgen(js_name = savedGame, unchecked_return_type = "SavedGame | undefined")]
    pub fn saved_game(&mut self) -> JsValue {
        self.game.saved_game().as_ref().map(to_object).into()
    }

    pub fn save(&self) -> Option<String> {
        self.game.save().map(|save| save.to_string())
    }

    pub fn replay(&self) -> Option<String> {
        self.game.replay().map(|replay| replay.to_string())
    }

    /// `earlier` has the levels that led to the save, and `key` is that of its entry among the recent games.
    pub fn load(&mut self, save: &str, earlier: Option<String>, key: Option<String>) -> Result<(), JsError> {
        Ok(self.game.load_stored(save, earlier.as_deref(), key.as_deref())?)
    }

    pub fn watch(&mut self, replay: &str, earlier: Option<String>) -> Result<(), JsError> {
        Ok(self.game.watch_stored(replay, earlier.as_deref())?)
    }

    /// A line about where a save or a replay ends. It fails as [`Self::load`] would, and changes nothing.
    pub fn describe(&self, text: &str) -> Result<String, JsError> {
        Ok(self.game.describe(&Replay::parse(text)?)?)
    }

    /// The same for a save of any game data, and then the name of that data.
    #[wasm_bindgen(js_name = describeForeign, unchecked_return_type = "[place: string, data: string]")]
    pub fn describe_foreign(&self, text: &str) -> Result<Vec<String>, JsError> {
        let save = Replay::parse(text)?;
        let place = save.recordings.last().map(|recording| recording.describe(None)).unwrap_or_default();
        Ok(vec![place, save.data.map(|data| data.name).unwrap_or_default()])
    }
}
