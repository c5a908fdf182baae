//! [`Game`] for the page.

use std::time::Duration;

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::storage::Data;
use crate::host::{Devices, Drawing, Hosting, Pad, Saving, Setting, SoundFile, Sounding, Watching};
use crate::{Game, Mode};

#[wasm_bindgen]
extern "C" {
    /// Hears of a panic, after which the instance is of no more use.
    #[wasm_bindgen(typescript_type = "(message: string) => void")]
    pub type PanicListener;

    #[wasm_bindgen(method)]
    fn call(this: &PanicListener, context: JsValue, message: &str);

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

thread_local! {
    static PANIC_LISTENER: std::cell::RefCell<Option<PanicListener>> = const { std::cell::RefCell::new(None) };
}

/// Sends this instance's panics to the console and to `listener`.
#[wasm_bindgen(js_name = onPanic)]
pub fn on_panic(listener: PanicListener) {
    PANIC_LISTENER.set(Some(listener));
    std::panic::set_hook(Box::new(|info| {
        console_error_panic_hook::hook(info);
        PANIC_LISTENER.with_borrow(|listener| {
            listener.iter().for_each(|listener| listener.call(JsValue::NULL, &info.to_string()))
        });
    }));
}

/// A running game. What the page calls on every frame takes and returns only numbers, and so makes no garbage.
#[wasm_bindgen(js_name = Game)]
pub struct Player {
    pub(super) game: Game,
    audio: Vec<f64>,
}

/// It returns no `Result`, which would cost the page an array on every call.
pub(super) fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true)).unwrap_throw()
}

fn setting(name: &str) -> Result<Setting, JsError> {
    Setting::named(name).ok_or_else(|| JsError::new(&format!("there is no option \"{name}\"")))
}

#[wasm_bindgen(js_class = Game)]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &Data) -> Result<Player, JsError> {
        let mut game = Game::new(data.0.clone())?;
        game.abilities_mut().panels = true;
        Ok(Self { game, audio: Vec::with_capacity(4096) })
    }

    pub fn advance(&mut self, microseconds: u32) {
        self.game.advance(Duration::from_micros(microseconds.into()));
    }

    /// Whether the frame has changed.
    pub fn draw(&mut self) -> bool {
        self.game.draw()
    }

    /// The address of the frame's RGBA bytes, which never move. It has 240 rows.
    #[wasm_bindgen(js_name = frameAddress)]
    pub fn frame_address(&self) -> *const u32 {
        self.game.canvas().0.as_ptr()
    }

    #[wasm_bindgen(js_name = frameWidth)]
    pub fn frame_width(&self) -> usize {
        self.game.canvas().1
    }

    /// Collects the mixer's commands at [`Self::audio_address`], and returns how many numbers they are.
    #[wasm_bindgen(js_name = takeAudio)]
    pub fn take_audio(&mut self) -> usize {
        self.audio.clear();
        self.audio.extend(self.game.audio_commands().flat_map(crate::audio::Command::encode));
        self.audio.len()
    }

    #[wasm_bindgen(js_name = audioAddress)]
    pub fn audio_address(&self) -> *const f64 {
        self.audio.as_ptr()
    }

    #[wasm_bindgen(js_name = loadSounds)]
    pub fn load_sounds(&mut self, loader: &SoundLoader) {
        for number in 0..Game::SOUND_FILES {
            match self.game.sound_file(number) {
                Some(SoundFile::Sample(id, bytes)) => loader.load_sample(id, bytes),
                Some(SoundFile::Song(id, bytes)) => loader.load_song(id, bytes),
                None => {}
            }
        }
    }

    #[wasm_bindgen(js_name = nextEvent)]
    pub fn next_event(&mut self) -> JsValue {
        self.game.next_event().map_or(JsValue::UNDEFINED, |event| to_js(&event))
    }

    /// A number that changes whenever [`Self::phase`] does.
    #[wasm_bindgen(js_name = phaseNumber)]
    pub fn phase_number(&self) -> u32 {
        self.game.phase() as u32
    }

    /// What input goes to.
    #[wasm_bindgen(
        unchecked_return_type = "'picture' | 'title' | 'menu' | 'binding' | 'steering' | 'watching'"
    )]
    pub fn phase(&self) -> String {
        <&str>::from(self.game.phase()).to_owned()
    }

    /// A number that changes whenever the HUD's message does.
    #[wasm_bindgen(js_name = messageNumber)]
    pub fn message_number(&self) -> u32 {
        let message = self.game.shown().and_then(|shown| shown.scene.huds.iter().find_map(|hud| hud.message));
        message.map_or(0, |(message, _)| message as u32 + 1)
    }

    pub fn state(&self) -> JsValue {
        to_js(&self.game.state())
    }

    /// The tables as they were last drawn.
    pub fn scene(&self) -> JsValue {
        to_js(&self.game.shown().map(|shown| shown.scene.tables()))
    }

    #[wasm_bindgen(js_name = isIdle)]
    pub fn is_idle(&self) -> bool {
        self.game.is_idle()
    }

    #[wasm_bindgen(js_name = isPaused)]
    pub fn is_paused(&self) -> bool {
        self.game.is_paused()
    }

    pub fn pause(&mut self) {
        self.game.pause();
    }

    pub fn resume(&mut self) {
        self.game.resume();
    }
}

/// Input.
#[wasm_bindgen(js_class = Game)]
impl Player {
    pub fn key(&mut self, code: &str, down: bool) {
        self.game.key(code, down);
    }

    #[wasm_bindgen(js_name = usesKey)]
    pub fn uses_key(&self, code: &str) -> bool {
        self.game.uses_key(code)
    }

    #[wasm_bindgen(js_name = learnKeyLabel)]
    pub fn learn_key_label(&mut self, code: &str, label: &str) {
        self.game.learn_key_label(code, label);
    }

    #[wasm_bindgen(js_name = releaseKeys)]
    pub fn release_keys(&mut self) {
        self.game.release_keys();
    }

    pub fn pad(&mut self, number: usize, buttons: u32, left_x: f32, left_y: f32, right_x: f32, right_y: f32) {
        self.game.pad(number, Pad { buttons, axes: [left_x, left_y, right_x, right_y] });
    }

    pub fn mouse(&mut self, right: f32, down: f32) {
        self.game.mouse(right, down);
    }

    pub fn drag(&mut self, right: f32, down: f32) {
        self.game.drag(right, down);
    }

    /// What is printed on the keys that give a player, counted from 0, an action; between spaces.
    #[wasm_bindgen(js_name = keyLabels)]
    pub fn key_labels(&self, player: usize, action: &str) -> String {
        action.parse().map(|action| self.game.key_labels(player, action).join(" ")).unwrap_or_default()
    }
}

/// Starting and watching.
#[wasm_bindgen(js_class = Game)]
impl Player {
    #[wasm_bindgen(js_name = showTitle)]
    pub fn show_title(&mut self) {
        self.game.show_title();
    }

    #[wasm_bindgen(js_name = startLevel)]
    pub fn start_level(&mut self, map: &str, mode: &str) -> Result<(), JsError> {
        let unknown =
            |_| JsError::new(&format!("there is no mode \"{mode}\"; choose single, coop or combat"));
        Ok(self.game.start_level(map, mode.parse::<Mode>().map_err(unknown)?)?)
    }

    #[wasm_bindgen(js_name = replayTick)]
    pub fn replay_tick(&self) -> u32 {
        self.game.playback().map_or(0, |playback| playback.tick)
    }

    #[wasm_bindgen(js_name = replayLength)]
    pub fn replay_length(&self) -> u32 {
        self.game.playback().map_or(0, |playback| playback.length)
    }

    #[wasm_bindgen(js_name = replaySpeed)]
    pub fn replay_speed(&self) -> f32 {
        self.game.playback().map_or(1.0, |playback| playback.speed)
    }

    #[wasm_bindgen(js_name = seekReplay)]
    pub fn seek_replay(&mut self, tick: u32) {
        self.game.seek_replay(tick);
    }

    #[wasm_bindgen(js_name = setReplaySpeed)]
    pub fn set_replay_speed(&mut self, speed: f32) {
        self.game.set_replay_speed(speed);
    }

    #[wasm_bindgen(js_name = holdReplay)]
    pub fn hold_replay(&mut self, held: bool) {
        self.game.hold_replay(held);
    }
}

/// What the page keeps between visits.
#[wasm_bindgen(js_class = Game)]
impl Player {
    /// The digest that tells this data's saves from another's.
    #[wasm_bindgen(js_name = dataDigest)]
    pub fn data_digest(&self) -> String {
        format!("{:08x}", self.game.data_id().digest)
    }

    pub fn settings(&self) -> String {
        self.game.settings().to_string()
    }

    #[wasm_bindgen(js_name = restoreSettings)]
    pub fn restore_settings(&mut self, text: &str) {
        self.game.settings_mut().restore(text);
    }

    pub fn option(&self, name: &str) -> Result<String, JsError> {
        Ok(self.game.settings().get(setting(name)?).to_owned())
    }

    /// Sets an option for this visit only. False if there is no such choice.
    pub fn impose(&mut self, name: &str, choice: &str) -> Result<bool, JsError> {
        Ok(self.game.settings_mut().impose(setting(name)?, choice).is_some())
    }

    /// Changes an option's default.
    pub fn suggest(&mut self, name: &str, choice: &str) -> Result<(), JsError> {
        self.game.settings_mut().suggest(setting(name)?, choice);
        Ok(())
    }

    #[wasm_bindgen(js_name = setReached)]
    pub fn set_reached(&mut self, levels: usize) {
        self.game.set_reached(levels);
    }
}
