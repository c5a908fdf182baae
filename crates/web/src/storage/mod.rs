//! Downloads the game data and keeps it in IndexedDB.

mod cache;
mod download;
mod request;

use wasm_bindgen::prelude::*;

use gloom::GameData;
use gloom::data::Files;
use gloom::data::layers::{self, Kind, Layer};
use gloom::data::manifest;
use gloom::host::title_picture;

/// A game's files, held in the engine's memory.
#[wasm_bindgen]
#[derive(Default)]
pub struct Data(pub(crate) GameData);

#[wasm_bindgen]
impl Data {
    /// No files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gloom's files, all empty.
    #[wasm_bindgen(js_name = outlineOfGloom)]
    pub fn outline_of_gloom() -> Self {
        Self(manifest::outline())
    }

    /// Adds a file under its name in the game.
    pub fn insert(&mut self, name: &str, bytes: &[u8]) {
        self.0.insert(name, bytes);
    }

    /// The names of its files, a line each.
    #[wasm_bindgen(js_name = fileNames)]
    pub fn file_names(&self) -> String {
        self.0.files().flat_map(|(name, _)| [name, "\n"]).collect()
    }

    /// A file's unpacked bytes, unless it is damaged.
    pub fn file(&self, name: &str) -> Option<Vec<u8>> {
        Some(self.0.read(name).ok()?.into_owned())
    }

    /// What the game is called.
    pub fn title(&self) -> String {
        self.0.title()
    }

    /// The RGBA pixels of its title screen, if the files have one.
    #[wasm_bindgen(js_name = titlePicture)]
    pub fn title_picture(&self) -> Option<Vec<u8>> {
        title_picture(&self.0)
    }

    /// The width of that picture.
    #[wasm_bindgen(js_name = titleWidth)]
    pub fn title_width(&self) -> usize {
        gloom::Game::WIDTH
    }
}

/// The player's own files.
#[wasm_bindgen]
#[derive(Default)]
pub struct Layers(layers::Layers);

#[wasm_bindgen]
impl Layers {
    /// No layers.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds files above those added before.
    pub fn push(&mut self, layer: Data) {
        self.0.push(layer.0);
    }

    /// Whether they are a whole game, which needs at most the loose art from the download.
    #[wasm_bindgen(js_name = isGame)]
    pub fn is_game(&self) -> bool {
        self.0.merged().kind() == Kind::Game
    }

    /// Whether they have the art that only Gloom's executable had.
    #[wasm_bindgen(js_name = hasLooseArt)]
    pub fn has_loose_art(&self) -> bool {
        self.0.merged().has_loose_art()
    }

    /// The files that a whole game takes from Gloom's.
    #[wasm_bindgen(js_name = borrowedFiles)]
    pub fn borrowed_files(&self) -> Vec<String> {
        self.0.merged().borrowed_files().into_iter().map(String::from).collect()
    }

    /// Takes the gun of a later game that is not played.
    #[wasm_bindgen(js_name = borrowGun)]
    pub fn borrow_gun(&mut self, lender: Data) {
        self.0.borrow_gun(&lender.0);
    }

    /// What to say if one disk came without the other.
    #[wasm_bindgen(js_name = missingDisk)]
    pub fn missing_disk(&self) -> Option<String> {
        self.0.missing_disk().map(|error| error.to_string())
    }

    /// Takes out the maps that were made for another game. Each gives a line: its name, a tab and the reason.
    #[wasm_bindgen(js_name = removeUnfitMaps)]
    pub fn remove_unfit_maps(&mut self, below: &Data) -> String {
        let mut lines = String::new();
        for map in self.0.remove_unfit_maps(&below.0) {
            lines += &format!("{}\t{}\n", map.path, map.reason);
        }
        lines
    }

    /// The game that they make over these files.
    pub fn over(&self, below: Data) -> Data {
        Data(self.0.merged().over(&below.0))
    }
}
