//! What the game has to tell its host.

use std::collections::VecDeque;

use serde::Serialize;

/// A host that reads no events must not make them pile up.
const MAX_EVENTS: usize = 64;

/// Something that a host may want to act on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Event {
    /// A level has been loaded.
    LevelStart {
        /// Its map.
        level: String,
    },
    /// A level has ended, in any way.
    LevelEnd {
        /// Its map.
        level: String,
        /// How long it lasted, at 25 ticks a second.
        ticks: u32,
        /// Monsters that the players killed.
        kills: u32,
        /// The level's total, which the kills never exceed.
        monsters: u32,
        /// How often a player died.
        deaths: u32,
    },
    /// The last life has been lost.
    GameOver {
        /// The map in which it was.
        level: String,
    },
    /// Something went wrong, and the game goes on.
    Notice {
        /// What to tell the player.
        message: String,
    },
    /// The options should be stored.
    Settings,
    /// Another of the campaign's levels has been reached.
    Reached {
        /// How many have been, in all.
        levels: usize,
    },
    /// [`Saving::next_progress`](super::host::Saving::next_progress) has a game to store.
    Autosave,
    /// A best should be stored, with [`Saving::merge_best`](super::host::Saving::merge_best).
    Best {
        /// What tells it from the other bests with this game data.
        key: String,
    },
    /// The player has chosen something that is the host's to carry out.
    Request {
        /// What was chosen.
        request: Request,
    },
    /// The player has chosen a row of an [`OwnMenu`](super::host::OwnMenu).
    #[cfg(feature = "window")]
    Picked {
        /// How many of the host's menus were open.
        depth: usize,
        /// Its place, from 0.
        row: usize,
        /// False if it was stepped to the left.
        forwards: bool,
    },
}

/// A choice in a menu that is the host's to carry out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Request {
    /// Load the newest of the recent games.
    CarryOn,
    /// Open the panel of saves and replays.
    Saves,
    /// Open the panel for the player's own files.
    Files,
    /// Open the level editor.
    Editor,
    /// Open the panel that says how the browser is doing.
    Diagnostics,
    /// Open the remote link's panel.
    Link,
    /// Open the panel for a texture pack.
    Textures,
    /// Open the panel that changes what a gamepad's controls do.
    Gamepads,
    /// Copy a link to the run.
    CopyLink,
    /// Enter or leave full screen.
    Fullscreen,
    /// Open the panel that makes a video of the replay.
    Video,
    /// Save the picture as a file.
    Screenshot,
    /// Close the window.
    #[cfg(feature = "window")]
    Exit,
}

/// The events that the host has not taken.
#[derive(Default)]
pub struct Outbox {
    events: VecDeque<Event>,
}

impl Outbox {
    pub fn emit(&mut self, event: Event) {
        if self.events.len() == MAX_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }

    /// Emits an event unless the same one is waiting.
    pub fn emit_once(&mut self, event: Event) {
        if !self.events.contains(&event) {
            self.emit(event);
        }
    }

    /// Tells of a problem after which the game goes on.
    pub fn report(&mut self, problem: impl ToString) {
        self.emit(Event::Notice { message: problem.to_string() });
    }

    /// The oldest event.
    pub fn take(&mut self) -> Option<Event> {
        self.events.pop_front()
    }
}
