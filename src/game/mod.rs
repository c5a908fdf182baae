//! [`Game`], the one facade. Input and time go in; a frame, a scene and audio commands come out.
//!
//! Each of its parts keeps its state private: [`Flow`] with its `level_screen`, [`MenuStack`],
//! [`Unlocked`], [`Autosaves`], [`Outbox`] and [`SoundQueue`]. The other files here join those parts for one job each,
//! such as `clock`, `input`, `transitions` and `saving`.

mod autosaves;
mod bests;
mod clock;
mod demo;
mod difficulty;
mod draw;
mod flow;
mod gamepads;
mod guide;
pub mod host;
mod hosting;
mod input;
mod layers;
mod level_screen;
mod link;
mod looks;
mod menu_items;
mod menu_stack;
mod menus;
mod navigation;
mod option_items;
mod outbox;
mod page;
mod play_events;
mod pointer;
mod race;
mod restart;
mod results;
mod review;
mod rules;
mod rumble;
mod run;
mod saving;
mod sharing;
mod sight;
mod simulation;
mod situation;
mod sound;
mod state;
mod strict;
mod subtitles;
mod transitions;
mod unlocked;
mod verifying;
mod watching;
#[cfg(feature = "window")]
mod windowing;

use std::time::Duration;

use autosaves::Autosaves;
use flow::Flow;
use host::Abilities;
use menu_stack::MenuStack;
use outbox::{Event, Outbox, Request};
pub use play_events::LevelCounts;
use play_events::PlayEvents;
pub use rules::RuleSet;
pub use sight::{Patch, SeenObject, SeenWall, Sight};
pub use simulation::{Simulation, Snapshot};
use sound::SoundQueue;
pub use state::{PlayerState, State};
use unlocked::Unlocked;

use crate::data::{DataError, GameData};
use crate::render::amiga::{HEIGHT, WIDTH};
use crate::replay::ReplayError;
use crate::ui::assets::Assets;
use crate::ui::automap::Automap;
use crate::ui::controls::Controls;
use crate::ui::painter::Painter;
use crate::ui::settings::{Setting, Settings};
use crate::ui::tracked::Tracked;
use crate::view::View;

/// Why the game cannot do what it was asked. It then goes on as it was.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file of the game's is missing or damaged.
    #[error(transparent)]
    Data(#[from] DataError),
    /// A save or replay cannot be used.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// The game is shared over a remote link, which only the page can make.
    #[error("this cannot be done during a linked game; quit it first")]
    Linked,
}

/// The whole game, from the logo to the ending. It has no clock, no I/O and no globals.
pub struct Game {
    assets: Assets,
    // What the picture is drawn from. Each part notes its own changes, and `draw` asks them all.
    /// All the time that has been let pass.
    clock: Tracked<Duration>,
    settings: Tracked<Settings>,
    abilities: Tracked<Abilities>,
    flow: Tracked<Flow>,
    menus: Tracked<MenuStack>,
    unlocked: Tracked<Unlocked>,
    automap: Tracked<Automap>,
    controls: Controls,
    /// For how long the host has said that there was no input.
    alone_for: Duration,
    // What goes out to the host.
    painter: Painter,
    sound: SoundQueue,
    autosaves: Autosaves,
    outbox: Outbox,
    play_events: PlayEvents,
}

impl Game {
    /// The width of [`Self::frame`], unless [`Self::set_size`] has chosen another.
    pub const WIDTH: usize = WIDTH;
    /// Its height.
    pub const HEIGHT: usize = HEIGHT;
    /// The length of a tick: the game runs at 25 Hz.
    pub const TICK: Duration = Duration::from_millis(40);

    /// Starts at the logo.
    pub fn new(data: GameData) -> Result<Self, Error> {
        let mut game = Self {
            painter: Painter::new(&data),
            assets: Assets::load(data)?,
            clock: Tracked::default(),
            settings: Tracked::default(),
            abilities: Tracked::default(),
            flow: Tracked::default(),
            menus: Tracked::default(),
            unlocked: Tracked::default(),
            automap: Tracked::default(),
            controls: Controls::default(),
            alone_for: Duration::ZERO,
            sound: SoundQueue::default(),
            autosaves: Autosaves::default(),
            outbox: Outbox::default(),
            play_events: PlayEvents::default(),
        };
        game.show_logo();
        Ok(game)
    }

    /// Chooses the window size and projection.
    pub fn set_view(&mut self, view: View) {
        self.settings.impose(Setting::View, view.into());
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
