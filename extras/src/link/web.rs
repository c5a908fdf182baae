//! The session and the codes, for the page.

use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::code::Code;
use super::session::{CHAT_LENGTH, Session};
use super::table::{Phase, Table};
use super::wire::{Channel, MAX_BYTES};

#[wasm_bindgen]
extern "C" {
    /// The engine's `Player`.
    #[wasm_bindgen(typescript_type = "object")]
    pub type Player;

    #[wasm_bindgen(method, js_name = linkData)]
    fn link_data(this: &Player) -> String;
    #[wasm_bindgen(method, js_name = linkBegin)]
    fn link_begin(this: &Player, plan: &str, seat: usize) -> Option<String>;
    #[wasm_bindgen(method, js_name = linkEnd)]
    fn link_end(this: &Player);
    #[wasm_bindgen(method, js_name = linkPhase)]
    fn link_phase(this: &Player) -> u8;
    #[wasm_bindgen(method, js_name = linkEntry)]
    fn link_entry(this: &Player) -> u32;
    #[wasm_bindgen(method, js_name = linkHands)]
    fn link_hands(this: &Player) -> u32;
    #[wasm_bindgen(method, js_name = linkUndo)]
    fn link_undo(this: &Player, tick: u32);
    #[wasm_bindgen(method, js_name = linkRun)]
    fn link_run(this: &Player, first: u32, second: u32);
    #[wasm_bindgen(method, js_name = linkDigest)]
    fn link_digest(this: &Player) -> u32;
    #[wasm_bindgen(method, js_name = linkHasEnded)]
    fn link_has_ended(this: &Player) -> bool;
    #[wasm_bindgen(method, js_name = linkShow)]
    fn link_show(this: &Player, microseconds: u32, held: bool);
    #[wasm_bindgen(method, js_name = linkConclude)]
    fn link_conclude(this: &Player);

    /// Sends bytes on the reliable channel or on the other.
    #[wasm_bindgen(typescript_type = "{ send(reliable: boolean, bytes: Uint8Array<ArrayBuffer>): void }")]
    pub type Line;

    #[wasm_bindgen(method)]
    fn send(this: &Line, reliable: bool, bytes: Vec<u8>);
}

impl Table for Player {
    fn data(&self) -> String {
        self.link_data()
    }
    fn begin(&mut self, plan: &str, seat: usize) -> Result<(), String> {
        self.link_begin(plan, seat).map_or(Ok(()), Err)
    }
    fn end(&mut self) {
        self.link_end();
    }
    fn phase(&self) -> Phase {
        Phase::from_repr(self.link_phase()).unwrap_or(Phase::Off)
    }
    fn entry(&self) -> u32 {
        self.link_entry()
    }
    fn hands(&mut self) -> u32 {
        self.link_hands()
    }
    fn undo(&mut self, tick: u32) {
        self.link_undo(tick);
    }
    fn run(&mut self, [first, second]: [u32; 2]) {
        self.link_run(first, second);
    }
    fn digest(&self) -> u32 {
        self.link_digest()
    }
    fn has_ended(&self) -> bool {
        self.link_has_ended()
    }
    fn show(&mut self, lag: Duration, held: bool) {
        self.link_show(lag.as_micros() as u32, held);
    }
    fn conclude(&mut self) {
        self.link_conclude();
    }
}

fn duration(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0).round() as u64)
}

/// One connection's [`Session`]. Times are in milliseconds.
#[wasm_bindgen]
pub struct LinkSession(Session<Player>);

#[wasm_bindgen]
impl LinkSession {
    #[wasm_bindgen(constructor)]
    pub fn new(player: Player, is_host: bool) -> Self {
        Self(Session::new(player, is_host))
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

    pub fn advance(&mut self, elapsed: f64, hidden: bool) {
        self.0.hidden = hidden;
        self.0.advance(duration(elapsed));
    }

    /// The place of the reason in `Wait`, if the level is standing still.
    pub fn wait(&self) -> Option<u8> {
        self.0.wait().map(|wait| wait as u8)
    }

    pub fn flush(&mut self, line: &Line) {
        while let Some((channel, bytes)) = self.0.next_outgoing() {
            line.send(channel == Channel::Control, bytes);
        }
    }

    #[wasm_bindgen(js_name = nextEvent)]
    pub fn next_event(&mut self) -> Result<JsValue, JsError> {
        Ok(serde_wasm_bindgen::to_value(&self.0.next_event())?)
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
