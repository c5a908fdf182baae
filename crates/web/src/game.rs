//! [`gloom::Game`] for the page.

use std::time::Duration;

use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::storage::Data;
use crate::to_js;
use gloom::host::{Demonstrating, Drawing, Event, Hosting, Phase, SoundFile, Sounding};
use gloom::{Mode, State};

#[wasm_bindgen]
extern "C" {
    /// Takes the mixer's files.
    #[wasm_bindgen(
        typescript_type = "{ loadSample(id: number, bytes: Uint8Array): void; loadSong(id: number, bytes: Uint8Array): void }"
    )]
    pub type SoundLoader;

    #[wasm_bindgen(method, js_name = loadSample)]
    fn load_sample(this: &SoundLoader, id: u8, bytes: Vec<u8>);

    #[wasm_bindgen(method, js_name = loadSong)]
    fn load_song(this: &SoundLoader, id: u8, bytes: Vec<u8>);
}

/// A running game. What the page calls on every frame takes and returns only numbers, and so makes no garbage.
#[wasm_bindgen]
pub struct Game {
    pub(crate) inner: gloom::Game,
    audio: Vec<f64>,
}

impl Game {
    pub(crate) fn around(inner: gloom::Game) -> Self {
        Self { inner, audio: Vec::with_capacity(4096) }
    }
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Data) -> Result<Game, JsError> {
        let mut game = gloom::Game::new(data.0.clone())?;
        game.abilities_mut().panels = true;
        Ok(Self::around(game))
    }

    pub fn advance(&mut self, microseconds: u32) {
        self.inner.advance(Duration::from_micros(microseconds.into()));
    }

    /// Whether the frame has changed.
    pub fn draw(&mut self) -> bool {
        self.inner.draw()
    }

    /// The address of the canvas's RGBA bytes. They may move when its size changes.
    #[wasm_bindgen(js_name = frameAddress)]
    pub fn frame_address(&self) -> *const u32 {
        self.inner.canvas().0.as_ptr()
    }

    #[wasm_bindgen(js_name = frameWidth)]
    pub fn frame_width(&self) -> usize {
        self.inner.canvas().1
    }

    #[wasm_bindgen(js_name = frameHeight)]
    pub fn frame_height(&self) -> usize {
        let (pixels, width) = self.inner.canvas();
        pixels.len() / width
    }

    /// Collects the mixer's commands at [`Self::audio_address`], and returns how many numbers they are.
    #[wasm_bindgen(js_name = takeAudio)]
    pub fn take_audio(&mut self) -> usize {
        self.audio.clear();
        self.audio.extend(self.inner.audio_commands().flat_map(gloom::audio::Command::encode));
        self.audio.len()
    }

    #[wasm_bindgen(js_name = audioAddress)]
    pub fn audio_address(&self) -> *const f64 {
        self.audio.as_ptr()
    }

    #[wasm_bindgen(js_name = loadSounds)]
    pub fn load_sounds(&mut self, loader: &SoundLoader) {
        for number in 0..gloom::Game::SOUND_FILES {
            match self.inner.sound_file(number) {
                Some(SoundFile::Sample(id, bytes)) => loader.load_sample(id, bytes),
                Some(SoundFile::Song(id, bytes)) => loader.load_song(id, bytes),
                None => {}
            }
        }
    }

    #[wasm_bindgen(js_name = nextEvent)]
    pub fn next_event(&mut self) -> Option<Ts<Event>> {
        self.inner.next_event().as_ref().map(to_js)
    }

    /// A number that changes whenever [`Self::phase`] does.
    #[wasm_bindgen(js_name = phaseNumber)]
    pub fn phase_number(&self) -> u32 {
        self.inner.phase() as u32
    }

    /// What input goes to.
    pub fn phase(&self) -> Ts<Phase> {
        to_js(&self.inner.phase())
    }

    /// A number that changes whenever the HUD's message does, and when a hint comes up.
    #[wasm_bindgen(js_name = messageNumber)]
    pub fn message_number(&self) -> u32 {
        let message =
            self.inner.shown().and_then(|shown| shown.scene.huds.iter().find_map(|hud| hud.message));
        message.map_or(0, |(message, _)| message as u32 + 1) + (self.inner.settings().hints_seen() << 8)
    }

    pub fn state(&self) -> Ts<State> {
        to_js(&self.inner.state())
    }

    /// The tables as they were last drawn.
    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn scene(&self) -> JsValue {
        let shown = self.inner.shown().filter(|_| !self.inner.is_showing_demo());
        let tables = shown.map(|shown| shown.scene.tables());
        tables.serialize(&Serializer::new().serialize_missing_as_null(true)).unwrap_throw()
    }

    #[wasm_bindgen(js_name = isIdle)]
    pub fn is_idle(&self) -> bool {
        self.inner.is_idle()
    }

    #[wasm_bindgen(js_name = isPaused)]
    pub fn is_paused(&self) -> bool {
        self.inner.is_paused()
    }

    pub fn pause(&mut self) {
        self.inner.pause();
    }

    pub fn resume(&mut self) {
        self.inner.resume();
    }

    #[wasm_bindgen(js_name = showTitle)]
    pub fn show_title(&mut self) {
        self.inner.show_title();
    }

    #[wasm_bindgen(js_name = startLevel)]
    pub fn start_level(&mut self, map: &str, mode: &str) -> Result<(), JsError> {
        let unknown =
            |_| JsError::new(&format!("there is no mode \"{mode}\"; choose single, coop or combat"));
        Ok(self.inner.start_level(map, mode.parse::<Mode>().map_err(unknown)?)?)
    }
}
