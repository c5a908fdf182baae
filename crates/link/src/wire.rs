//! What crosses the two data channels.

use bincode::Options;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// No message or packet is longer.
pub const MAX_BYTES: usize = 2048;
/// Goes up with any change to this file's types or to their meaning.
const PROTOCOL: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    /// Reliable and in order: a [`Hello`], and then [`Message`]s.
    Control,
    /// Neither: [`Packet`]s.
    Inputs,
}

/// Each side's first words. They are lines of text, so that any two versions can tell that they differ.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hello {
    pub version: String,
    /// A digest, a space and a name.
    pub data: String,
}

impl Hello {
    pub fn new(data: &str) -> Self {
        let version = format!("{} (protocol {PROTOCOL})", gloom::host::VERSION);
        Self { version, data: plain(data, 80) }
    }

    pub fn write(&self) -> Vec<u8> {
        format!("gloom-link\n{}\n{}", self.version, self.data).into_bytes()
    }

    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut lines = str::from_utf8(bytes).ok()?.strip_prefix("gloom-link\n")?.lines();
        Some(Self { version: plain(lines.next()?, 40), data: plain(lines.next()?, 80) })
    }

    pub fn has_same_data(&self, other: &Self) -> bool {
        self.data.split(' ').next() == other.data.split(' ').next()
    }
}

/// Names a level, so that a straggler from another is not taken for one of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelId {
    pub game: u32,
    pub level: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Message {
    /// From the host only.
    Start {
        game: u32,
        plan: String,
    },
    /// The sender has come to a level, with this digest of its entry.
    Ready {
        id: LevelId,
        entry: u32,
    },
    /// The sender's next check, counting from the last repair.
    Check {
        id: LevelId,
        repairs: u8,
        check: Check,
    },
    Stop {
        game: u32,
        why: StopReason,
    },
    Presence(Presence),
    Chat(String),
}

/// The state after a tick for which all inputs are known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub digest: u32,
    pub ended: bool,
}

/// Why a game stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum StopReason {
    Quit,
    /// Its first level could not be loaded.
    Unplayable,
    /// The two sides came to a level with different maps.
    OtherMap,
    /// Their states differed, and a repair did not help.
    Diverged,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    #[default]
    Here,
    Paused,
    Hidden,
}

/// Sent on every tick. It has all the inputs that have not been acknowledged, so a later one replaces it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packet {
    pub id: LevelId,
    /// How many ticks the sender has run beyond the inputs that it has.
    pub lead: i8,
    /// How many of the receiver's inputs the sender has.
    pub received: u32,
    /// How many of the sender's inputs come before these.
    pub start: u32,
    pub inputs: Vec<u32>,
}

fn format() -> impl Options {
    bincode::options().with_limit(MAX_BYTES as u64)
}

/// Empty, which nothing decodes from, if it would be longer than [`MAX_BYTES`].
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    format().serialize(value).unwrap_or_default()
}

/// Decodes a value from the start of `bytes`, whatever follows it.
pub fn decode_prefix<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    format().allow_trailing_bytes().deserialize(bytes).ok()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    format().deserialize(bytes).ok()
}

/// One line of at most `length` characters, with none that would reorder the text around it.
pub fn plain(text: &str, length: usize) -> String {
    let is_bidi = |letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_break = |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    let letters = text.trim().chars().filter(|&letter| !is_bidi(letter)).take(length);
    letters.map(|letter| if is_break(letter) { ' ' } else { letter }).collect::<String>().trim().to_owned()
}
