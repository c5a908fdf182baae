//! Finds the game's files among those that a player picks or drops.

use gloom::data::Check;
use gloom::data::collect::{self, MAX_ENTRIES};
use gloom::data::layers::{Kind, Layer};
use gloom::data::unused;
use wasm_bindgen::prelude::*;

/// Gathers files one at a time. Offer each to `wants`, archives last, and read only those.
#[wasm_bindgen]
#[derive(Default)]
pub struct Collector(collect::Collector);

#[wasm_bindgen]
impl Collector {
    /// No files yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// There is no use in listing more files than this.
    #[wasm_bindgen(js_name = maxEntries)]
    pub fn max_entries() -> usize {
        MAX_ENTRIES
    }

    /// Whether a file is named as an archive.
    #[wasm_bindgen(js_name = isArchive)]
    pub fn is_archive(path: &str) -> bool {
        collect::is_archive(path)
    }

    /// Whether to read a file and `add` it.
    pub fn wants(&mut self, path: &str, size: f64) -> Result<bool, JsError> {
        Ok(self.0.wants(path, size as u64)?)
    }

    /// Takes a file that `wants` asked for.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        Ok(self.0.add(path, bytes)?)
    }

    /// The game's files, checked. `title` is what an error calls the whole.
    pub fn finish(&mut self, title: &str) -> Result<Found, JsError> {
        let found = std::mem::take(&mut self.0).finish(title)?.review()?;
        found.data.check()?;
        Ok(Found(found))
    }
}

/// [`Kind`] by the names under which the page stores it.
#[wasm_bindgen]
pub enum BundleKind {
    Game = "game",
    ProgramDisk = "program disk",
    DataDisk = "data disk",
    Part = "part",
}

/// What a [`Collector`] found.
#[wasm_bindgen]
pub struct Found(collect::Found);

#[wasm_bindgen]
impl Found {
    /// The files, by their names in the game.
    #[wasm_bindgen(unchecked_return_type = "Map<string, Uint8Array>")]
    pub fn files(&self) -> js_sys::Map {
        crate::to_map(&self.0.data)
    }

    /// How much of a game they are.
    pub fn kind(&self) -> BundleKind {
        match self.0.data.kind() {
            Kind::Game => BundleKind::Game,
            Kind::ProgramDisk => BundleKind::ProgramDisk,
            Kind::DataDisk => BundleKind::DataDisk,
            Kind::Part => BundleKind::Part,
        }
    }

    /// The levels to choose from, if they are maps with no script.
    pub fn levels(&self) -> Vec<String> {
        self.0.data.levels().into_iter().map(String::from).collect()
    }

    /// Each reason for which files are not used, with their paths.
    #[wasm_bindgen(unchecked_return_type = "[reason: string, paths: string[]][]")]
    pub fn unused(&self) -> Result<JsValue, JsError> {
        Ok(serde_wasm_bindgen::to_value(&unused::by_reason(&self.0.unused))?)
    }
}
