//! The Rebirth renderer for the page.

use wasm_bindgen::prelude::*;

use crate::game::Game;
use gloom::host::{Drawing, Hosting, Saving, Setting};
use gloom::render::rebirth::{self, DrawingBuffer, Gl, Preset};
use gloom::render::{Renderer, Target};

#[wasm_bindgen]
extern "C" {
    /// www/rebirth/shaders.ts, which only those who choose Rebirth download.
    pub type Shaders;

    #[wasm_bindgen(method, js_name = source)]
    fn js_source(this: &Shaders, family: &str, is_fragment: bool, defines: &str) -> String;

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
    fn source(&self, family: &str, is_fragment: bool, defines: &str) -> String {
        self.js_source(family, is_fragment, defines)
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
pub struct Rebirth {
    inner: rebirth::Rebirth,
    /// Whether the page sees to the compiling, with [`Self::prepare`].
    is_prepared: bool,
}

#[wasm_bindgen]
impl Rebirth {
    #[wasm_bindgen(constructor)]
    pub fn new(gl: Gl, shaders: Shaders) -> Rebirth {
        Self { inner: rebirth::Rebirth::new(gl, Box::new(shaders)), is_prepared: false }
    }

    /// Compiles the shaders for the game's effects at a preset from 0 to 2, without waiting, and returns whether they
    /// are ready. Until they are, frames are drawn with the last that were.
    pub fn prepare(&mut self, game: &Game, preset: u8) -> Result<bool, JsError> {
        let preset = match preset {
            0 => Preset::Low,
            1 => Preset::Medium,
            _ => Preset::High,
        };
        self.is_prepared = true;
        self.inner.options.effects = game.inner.rebirth_options().effects.within(preset);
        self.inner.compile(false).map_err(|log| JsError::new(&log))
    }

    /// Draws the level as `Game::draw` last left it, and returns how many lights it has besides the torch.
    /// If [`Self::prepare`] is not used, it waits for the shaders of all the game's effects.
    pub fn draw(&mut self, game: &Game, width: usize, height: usize) -> Result<usize, JsError> {
        let Some(input) = game.inner.shown() else { return Ok(0) };
        self.inner.options = game.inner.rebirth_options();
        if !self.is_prepared {
            self.inner.compile(true).map_err(|log| JsError::new(&log))?;
        }
        self.inner.draw(&input, Target { width, height, surface: &mut DrawingBuffer });
        Ok(self.inner.light_count())
    }

    /// What an HD pack would call the pictures of the level that was last drawn, one to a line.
    #[wasm_bindgen(js_name = pictureNames)]
    pub fn picture_names(&self) -> String {
        self.inner.picture_names()
    }

    /// Makes room for a pack's pictures. [`Self::upload_next`] follows, once for each of [`Self::picture_names`].
    #[wasm_bindgen(js_name = startUpload)]
    pub fn start_upload(&mut self, game: &Game, pack: &Pack) {
        if let Some(input) = game.inner.shown() {
            self.inner.start_upload(&input, pack);
        }
    }

    /// Uploads the pack's picture, or else the game's own. After the last, they are used until the level ends.
    #[wasm_bindgen(js_name = uploadNext)]
    pub fn upload_next(&mut self, game: &Game, pack: &Pack) {
        if let Some(input) = game.inner.shown() {
            self.inner.upload_next(&input, pack);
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

    /// Says whether Classic is to be drawn in Rebirth's place, as its shaders are not ready.
    #[wasm_bindgen(js_name = delayRebirth)]
    pub fn delay_rebirth(&mut self, is_late: bool) {
        self.inner.abilities_mut().rebirth_is_late = is_late;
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
