//! What passes between the game and the program that runs it: storage, panels and the like.

use serde::Serialize;

use super::Game;
use crate::data::GameData;
use crate::replay::DataId;
use crate::ui::settings::{Setting, Settings};

/// A host that reads no events must not make them pile up.
const MAX_EVENTS: usize = 64;

/// What a host can do, which decides what the menus offer.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Abilities {
    /// It has the panels that [`Request`] opens, and can scale the picture.
    pub panels: bool,
    /// It can draw Rebirth just now.
    pub rebirth: bool,
    /// The width for the HUD over Rebirth, whose height is always 240.
    pub overlay_width: usize,
    /// It shows [`Game::menu_rows`] itself, so the frame has only the shade behind a menu.
    pub shows_menus: bool,
}

/// Something that a host may want to act on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[doc(hidden)]
pub enum Event {
    LevelStart {
        level: String,
    },
    LevelEnd {
        level: String,
    },
    GameOver {
        level: String,
    },
    /// Something went wrong, and the game goes on.
    Notice {
        message: String,
    },
    /// The options should be stored.
    Settings,
    /// This many of the campaign's levels have been reached.
    Reached {
        levels: usize,
    },
    /// [`Game::next_progress`] has a game to store.
    Autosave,
    Request {
        request: Request,
    },
}

/// A choice in a menu that is the host's to carry out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[doc(hidden)]
pub enum Request {
    /// Load the newest of the recent games.
    CarryOn,
    Saves,
    Files,
    Link,
    Textures,
    Fullscreen,
}

impl Game {
    pub(super) fn emit(&mut self, event: Event) {
        if self.events.len() == MAX_EVENTS {
            self.events.remove(0);
        }
        self.events.push(event);
    }

    pub(super) fn report(&mut self, problem: impl ToString) {
        self.emit(Event::Notice { message: problem.to_string() });
    }
}

/// For this project's own hosts. No part of it is stable.
#[doc(hidden)]
impl Game {
    pub fn next_event(&mut self) -> Option<Event> {
        (!self.events.is_empty()).then(|| self.events.remove(0))
    }

    pub fn data(&self) -> &GameData {
        &self.assets.data
    }

    pub fn data_id(&self) -> &DataId {
        &self.assets.id
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn settings_mut(&mut self) -> &mut Settings {
        self.stale = true;
        &mut self.settings
    }

    pub fn abilities_mut(&mut self) -> &mut Abilities {
        self.stale = true;
        &mut self.abilities
    }

    /// Takes the count that [`Event::Reached`] last gave.
    pub fn set_reached(&mut self, levels: usize) {
        self.reached = self.reached.max(levels.min(self.assets.campaign.levels.len()));
    }

    /// Whether levels are the host's to draw.
    pub fn is_rebirth(&self) -> bool {
        self.abilities.rebirth && self.settings.is_on(Setting::Renderer)
    }
}
