//! The boundary with the editor's page.

use gloom::data::Files;
use gloom::editing::{self, Preview, Report, Situation};
use gloom::formats::map::Pose;
use gloom::formats::picture::{self, Picture};
use gloom::mapkit::OBJECTS;
use gloom::textures::{self, Original};
use gloom::{GameData, formats};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::campaign::{self, Campaign};
use crate::catalogue::{self, Catalogue};
use crate::draft::Draft;
use crate::from_map::{from_map, read};
use crate::to_map::to_map;

/// The view is small, and a host must not be able to ask for gigabytes.
const LARGEST_VIEW: usize = 1024;

fn shown<Value>(work: impl FnOnce() -> crate::Result<Value>) -> Result<Value, JsError> {
    work().map_err(|error| JsError::new(&error.to_string()))
}

fn to_js<Value: Tsify + serde::Serialize>(value: &Value) -> crate::Result<Ts<Value>> {
    Ok(Ts::from_rust(value)?)
}

/// RGBA pixels, row by row.
#[wasm_bindgen(getter_with_clone)]
pub struct Bitmap {
    pub width: usize,
    pub pixels: Vec<u8>,
}

impl From<Original> for Bitmap {
    fn from(Original { size: [width, _], pixels, .. }: Original) -> Self {
        Self { width, pixels }
    }
}

/// The names of the object types.
#[wasm_bindgen(js_name = objectNames)]
pub fn object_names() -> Vec<String> {
    OBJECTS.map(String::from).to_vec()
}

/// The most bytes that a map's file may have.
#[wasm_bindgen(js_name = largestFile)]
pub fn largest_file() -> usize {
    formats::crunch::MAX_FILE_BYTES
}

/// A text file's contents.
#[wasm_bindgen(js_name = textOf)]
pub fn text_of(file: &[u8]) -> String {
    formats::text::decode(file).into_owned()
}

/// A copy of what claims to be a draft, if it is one.
#[wasm_bindgen(js_name = checkedDraft)]
pub fn checked_draft(draft: Ts<Draft>) -> Result<Ts<Draft>, JsError> {
    shown(|| to_js(&draft.to_rust().map_err(|_| "it is damaged")?))
}

/// A draft as a map's file.
#[wasm_bindgen(js_name = toFile)]
pub fn to_file(draft: Ts<Draft>) -> Result<Vec<u8>, JsError> {
    shown(|| Ok(to_map(&draft.to_rust()?)?.to_bytes()?))
}

/// One game's files, and a level on show with them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Workshop {
    data: GameData,
    preview: Option<Preview>,
}

#[wasm_bindgen]
impl Workshop {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        console_error_panic_hook::set_once();
        Self::default()
    }

    /// Adds a file. A packed one would be unpacked at each change to the level.
    pub fn insert(&mut self, name: &str, bytes: &[u8]) {
        self.data.insert(name, bytes);
    }

    pub fn catalogue(&self) -> Result<Ts<Catalogue>, JsError> {
        shown(|| to_js(&Catalogue::of(&self.data)))
    }

    /// The pictures in a file of wall textures, or that of a floor.
    pub fn textures(&self, name: &str) -> Vec<Bitmap> {
        let file = self.data.edition().files.texture_file(name);
        textures::originals(&self.data, &file).unwrap_or_default().into_iter().map(Bitmap::from).collect()
    }

    /// An object type's sprite, if the game has it.
    pub fn sprite(&self, kind: usize) -> Option<Bitmap> {
        editing::object_picture(&self.data, kind).map(Bitmap::from)
    }

    /// One of the story's pictures.
    pub fn picture(&self, name: &str) -> Option<Bitmap> {
        let file = [self.data.edition().art.pictures, name].concat();
        let Picture { width, pixels } = Picture::parse(&self.data.read(&file).ok()?).ok()?;
        let colours = picture::parse_colours(&self.data.read(&format!("{file}.pal")).ok()?).ok()?;
        let opaque = |number: u8| colours[usize::from(number)].into_iter().chain([255]);
        Some(Bitmap { width, pixels: pixels.into_iter().flat_map(opaque).collect() })
    }

    /// Opens one of the game's maps.
    #[wasm_bindgen(js_name = openMap)]
    pub fn open_map(&self, name: &str) -> Result<Ts<Draft>, JsError> {
        self.open_file(&self.data.read(&self.data.edition().files.map_file(name))?)
    }

    /// Opens a map's file or a level's text.
    #[wasm_bindgen(js_name = openFile)]
    pub fn open_file(&self, file: &[u8]) -> Result<Ts<Draft>, JsError> {
        shown(|| {
            let map = read(file)?;
            to_js(&Draft { is_original: catalogue::is_original(&self.data, &map), ..from_map(&map) })
        })
    }

    /// Checks a draft, and puts it on show if it can be loaded.
    pub fn review(&mut self, draft: Ts<Draft>, tile: &str, is_arena: bool) -> Result<Ts<Report>, JsError> {
        // The next one takes over its memory.
        self.preview = None;
        shown(|| {
            let map = to_map(&draft.to_rust()?)?;
            self.preview = Preview::new(&self.data, &map, tile).ok();
            to_js(&editing::check(&map, &Situation { data: Some(&self.data), tile: Some(tile), is_arena }))
        })
    }

    /// The RGBA bytes of what is on show, from a place.
    pub fn view(&mut self, x: i16, z: i16, heading: i16, width: usize, height: usize) -> Option<Vec<u8>> {
        let size = [width, height].map(|side| side.clamp(1, LARGEST_VIEW));
        Some(bytemuck::cast_slice(self.preview.as_mut()?.draw(Pose { x, y: 0, z, heading }, size)).to_vec())
    }

    /// A campaign as a zip.
    pub fn pack(&self, campaign: Ts<Campaign>) -> Result<Vec<u8>, JsError> {
        shown(|| campaign::to_zip(&self.data, &campaign.to_rust()?))
    }
}
