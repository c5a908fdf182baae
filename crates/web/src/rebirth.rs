//! The Rebirth renderer for the page.

use wasm_bindgen::prelude::*;

use crate::game::Game;
use gloom::host::{Drawing, Hosting, Saving, Setting};
use gloom::render::rebirth::{self, DrawingBuffer, Gl};
use gloom::render::{Renderer, Target};

#[wasm_bindgen]
extern "C" {
    /// www/rebirth/shaders/index.ts, which only those who choose Rebirth download.
    pub type Shaders;

    #[wasm_bindgen(method, js_name = source)]
    fn js_source(this: &Shaders, family: &str, is_fragment: bool, variant: &str) -> String;

    /// The pictures of an HD pack, by name.
    #[wasm_bindgen(
        typescript_type = "{ width(name: string): number; pixels(width: number, height: number): Uint8ClampedArray }"
    )]
    pub type Pack;

    #[wasm_bindgen(method, js_name = width)]
    fn js_width(this: &Pack, name: &str) -> usize;

    #[wasm_bindgen(method, js_name = pixels)]
    fn js_pixels(this: &Pack, width: usize, height: usize) -> Vec<u8>;
}

impl rebirth::ShaderSources for Shaders {
    fn source(&self, family: &str, is_fragment: bool, variant: &str) -> String {
        self.js_source(family, is_fragment, variant)
    }
}

impl rebirth::Pack for Pack {
    fn width(&self, name: &str) -> usize {
        self.js_width(name)
    }

    fn pixels(&self, width: usize, height: usize) -> Vec<u8> {
        self.js_pixels(width, height)
    }
}

/// All that lives in one WebGL context. A context that is restored needs a new one.
#[wasm_bindgen]
pub struct Rebirth(rebirth::Rebirth);

#[wasm_bindgen]
impl Rebirth {
    #[wasm_bindgen(constructor)]
    pub fn new(gl: Gl, shaders: &Shaders) -> Result<Rebirth, JsError> {
        rebirth::Rebirth::new(gl, shaders).map(Self).map_err(|log| JsError::new(&log))
    }

    /// Draws the level as `Game::draw` last left it, and returns how many lights it has besides the torch.
    pub fn draw(&mut self, game: &Game, width: usize, height: usize) -> usize {
        let Some(input) = game.inner.shown() else { return 0 };
        self.0.options = game.inner.rebirth_options();
        self.0.draw(&input, Target { width, height, surface: &mut DrawingBuffer });
        self.0.light_count()
    }

    /// What an HD pack would call the pictures of the level that was last drawn, one to a line.
    #[wasm_bindgen(js_name = pictureNames)]
    pub fn picture_names(&self) -> String {
        self.0.picture_names()
    }

    /// Makes room for a pack's pictures. [`Self::upload_next`] follows, once for each of [`Self::picture_names`].
    #[wasm_bindgen(js_name = startUpload)]
    pub fn start_upload(&mut self, game: &Game, pack: &Pack) {
        if let Some(input) = game.inner.shown() {
            self.0.start_upload(&input, pack);
        }
    }

    /// Uploads the pack's picture, or else the game's own. After the last, they are used until the level ends.
    #[wasm_bindgen(js_name = uploadNext)]
    pub fn upload_next(&mut self, game: &Game, pack: &Pack) {
        if let Some(input) = game.inner.shown() {
            self.0.upload_next(&input, pack);
        }
    }
}

/// What the page needs to know to show Rebirth.
#[wasm_bindgen]
impl Game {
    /// Says whether Rebirth can be drawn just now, and how many times as wide as high its picture is.
    #[wasm_bindgen(js_name = offerRebirth)]
    pub fn offer_rebirth(&mut self, works: bool, aspect: f64) {
        // An even width keeps the middle of the HUD on a whole pixel.
        let overlay_width = 2 * (gloom::Game::HEIGHT as f64 * aspect / 2.0).round() as usize;
        let abilities = self.inner.abilities_mut();
        (abilities.rebirth, abilities.overlay_width) = (works, overlay_width);
    }

    /// What an HD pack would call every picture of the game, one to a line.
    #[wasm_bindgen(js_name = packNames)]
    pub fn pack_names(&self) -> String {
        gloom::textures::all_names(self.inner.data()).join("\n")
    }

    /// Whether levels are Rebirth's to draw.
    #[wasm_bindgen(js_name = isRebirth)]
    pub fn is_rebirth(&self) -> bool {
        self.inner.is_rebirth()
    }

    /// A number that changes with each level, or −1 while none is on the screen.
    #[wasm_bindgen(js_name = shownLevel)]
    pub fn shown_level(&self) -> i32 {
        self.inner.shown().map_or(-1, |shown| shown.level.cast_signed())
    }

    /// The share of the screen's resolution to draw at, in hundredths; 0 if it is to adapt.
    #[wasm_bindgen(js_name = renderScale)]
    pub fn render_scale(&self) -> u8 {
        self.inner.settings().number(Setting::RenderScale).unwrap_or(0)
    }
}
