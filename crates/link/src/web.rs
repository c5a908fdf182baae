//! The session and the codes, for the page.

use std::time::Duration;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::code::Code;
use crate::linked_game::{Command, LinkedGame, Reply};
use crate::session::{CHAT_LENGTH, Session, SessionEvent, Wait};
use crate::wire::{Channel, MAX_BYTES};

#[wasm_bindgen]
extern "C" {
    /// The engine's `Game`. Only the two modules' Rust reads the commands and the replies.
    #[wasm_bindgen(typescript_type = "{ linkData(): string; linkCommand(command: Uint8Array): Uint8Array }")]
    pub type EngineGame;

    #[wasm_bindgen(method, js_name = linkData)]
    fn link_data(this: &EngineGame) -> String;
    #[wasm_bindgen(method, js_name = linkCommand)]
    fn link_command(this: &EngineGame, command: &[u8]) -> Vec<u8>;

    /// Sends bytes on the reliable channel or on the other.
    #[wasm_bindgen(typescript_type = "{ send(reliable: boolean, bytes: Uint8Array<ArrayBuffer>): void }")]
    pub type Connection;

    #[wasm_bindgen(method)]
    fn send(this: &Connection, reliable: bool, bytes: Vec<u8>);
}

impl LinkedGame for EngineGame {
    fn command(&mut self, command: Command) -> Reply {
        postcard::from_bytes(&self.link_command(&postcard::to_allocvec(&command).unwrap_throw()))
            .unwrap_throw()
    }
}

fn duration(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0).round() as u64)
}

/// One connection's [`Session`]. Times are in milliseconds.
#[wasm_bindgen]
pub struct LinkSession(Session<EngineGame>);

#[wasm_bindgen]
impl LinkSession {
    #[wasm_bindgen(constructor)]
    pub fn new(game: EngineGame, is_host: bool) -> Self {
        let data = game.link_data();
        Self(Session::new(game, &data, is_host))
    }

    #[wasm_bindgen(js_name = chatLength)]
    pub fn chat_length() -> usize {
        CHAT_LENGTH
    }

    pub fn start(&mut self, plan: &str) -> Result<(), JsError> {
        self.0.start(plan).map_err(|why| JsError::new(&why))
    }

    pub fn say(&mut self, text: &str, now: f64) -> bool {
        self.0.say(text, duration(now))
    }

    pub fn receive(&mut self, reliable: bool, bytes: &js_sys::Uint8Array, now: f64) {
        // One byte too many is enough to refuse it by.
        let bytes = bytes.subarray(0, MAX_BYTES as u32 + 1).to_vec();
        self.0.receive(if reliable { Channel::Control } else { Channel::Inputs }, &bytes, duration(now));
    }

    /// Says whether the page is out of sight, and whether the player is busy in a dialog.
    #[wasm_bindgen(js_name = setAttention)]
    pub fn set_attention(&mut self, hidden: bool, busy: bool) {
        (self.0.hidden, self.0.busy) = (hidden, busy);
    }

    pub fn advance(&mut self, elapsed: f64) {
        self.0.advance(duration(elapsed));
    }

    /// Why the game is standing still, if it is.
    pub fn wait(&mut self) -> Option<Ts<Wait>> {
        self.0.wait().map(|wait| Ts::from_rust(&wait).unwrap_throw())
    }

    pub fn flush(&mut self, connection: &Connection) {
        while let Some((channel, bytes)) = self.0.next_outgoing() {
            connection.send(channel == Channel::Control, bytes);
        }
    }

    #[wasm_bindgen(js_name = nextEvent)]
    pub fn next_event(&mut self) -> Option<Ts<SessionEvent>> {
        self.0.next_event().map(|event| Ts::from_rust(&event).unwrap_throw())
    }
}

/// An invitation or a reply.
#[wasm_bindgen]
pub struct LinkCode(Code);

#[wasm_bindgen]
impl LinkCode {
    /// The invitation that an offer makes.
    pub fn invite(sdp: &str) -> Result<LinkCode, JsError> {
        Ok(Self(Code::from_sdp(sdp, None)?))
    }

    #[wasm_bindgen(js_name = readInvitation)]
    pub fn read_invitation(text: &str) -> Result<LinkCode, JsError> {
        Ok(Self(Code::read(text, None)?))
    }

    /// The reply that an answer to this invitation makes.
    pub fn reply(&self, sdp: &str) -> Result<LinkCode, JsError> {
        Ok(Self(Code::from_sdp(sdp, Some(&self.0))?))
    }

    #[wasm_bindgen(js_name = readReply)]
    pub fn read_reply(&self, text: &str) -> Result<LinkCode, JsError> {
        Ok(Self(Code::read(text, Some(&self.0))?))
    }

    pub fn text(&self) -> String {
        self.0.write()
    }

    pub fn sdp(&self) -> String {
        self.0.sdp()
    }

    pub fn candidates(&self) -> Vec<String> {
        self.0.candidates()
    }
}
