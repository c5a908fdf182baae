//! What a link's session asks of the game. They are values, because in the page they cross from one wasm
//! module to another.

use serde::{Deserialize, Serialize};

use crate::world::Speed;

/// Those that concern a level do nothing outside a linked one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkCommand {
    /// Only replies.
    Report,
    /// Starts a linked game from a plan, as the player in this seat, from 0.
    Begin(String, usize),
    /// Leaves the game paused, for two players at this screen.
    End,
    /// Asks for a digest of the level's map and of all that was carried into it.
    DigestEntry,
    /// Asks for a digest of the level's whole state.
    DigestState,
    /// Asks for the input of the player at this screen, for the next tick.
    ReadInput,
    /// Takes back the ticks after this one.
    Undo(u32),
    /// Runs a tick with both players' inputs, for the first time or again.
    Run([u32; 2]),
    /// Says how many microseconds ago the last tick fell, and whether the level is waiting for the other player.
    Show(u32, bool),
    /// Goes on from the level's end, now that both sides agree on it.
    Conclude,
}

/// How the game stands after a command.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkReply {
    /// Where the game is.
    pub phase: LinkPhase,
    /// Whether the level has ended, as far as this side can tell.
    pub has_ended: bool,
    /// How fast the level's ticks come.
    pub speed: Speed,
    /// The digest or the input that was asked for.
    pub value: u32,
    /// Why a game could not begin.
    pub refusal: Option<String>,
}

/// Where a linked game is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkPhase {
    /// There is none.
    Off,
    /// On a screen that leads to a level.
    Between,
    /// In a level.
    Playing,
    /// In a level, behind a menu.
    Paused,
    /// Past its last level. The players may yet choose to try that again.
    Finished,
}
