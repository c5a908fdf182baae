//! [`Game`], the one facade. Input and time go in; a frame, a scene and audio commands come out.

mod autosave;
mod clock;
mod draw;
mod flow;
pub mod host;
mod hosting;
mod input;
mod link;
mod menus;
mod outbox;
mod pages;
mod pointer;
mod recordings;
mod restart;
mod run;
mod situation;
mod sound;
mod state;

use std::time::Duration;

use host::{Abilities, Hosting};
use outbox::{Event, Request};
pub use state::{PlayerState, State};

use crate::data::{DataError, GameData};
use crate::machine::Mem;
use crate::render::amiga::{HEIGHT, WIDTH};
use crate::replay::{Recording, Replay, ReplayError};
use crate::ui::assets::{Assets, Backdrop};
use crate::ui::controls::Controls;
use crate::ui::level::Level;
use crate::ui::painter::Painter;
use crate::ui::settings::{Setting, Settings};
use crate::ui::story::Story;
use crate::view::View;
use crate::world::Kit;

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
    settings: Settings,
    abilities: Abilities,
    controls: Controls,
    screen: Screen,
    link: Option<link::Link>,
    /// The open menus, innermost last, each with its chosen item.
    menus: Vec<(pages::Page, usize)>,
    run: run::Run,
    autosaves: autosave::Autosaves,
    /// How many of the campaign's levels have been reached.
    reached: usize,
    cheats: bool,
    /// How many lives a combat game starts with.
    combat_lives: i16,
    /// All the time that has been let pass.
    clock: Duration,
    /// A finished level's memory.
    spare: Option<Mem>,
    painter: Painter,
    /// Whether the canvas is behind the game.
    stale: bool,
    events: Vec<Event>,
    audio: sound::Audio,
}

enum Screen {
    /// Until that time.
    Logo(Backdrop, Duration),
    /// With the main menu over it, or waiting for fire.
    Title(Option<Backdrop>),
    /// The about screen, whose picture has no name on it.
    About(Option<Backdrop>),
    Story(Box<Tale>),
    /// The combat picture: between rounds, with the next, or at the end.
    Arena(Option<Backdrop>, Option<(Box<Recording>, Duration)>),
    Level(Box<Play>),
}

/// The story between two levels, and what is carried across it.
struct Tale {
    story: Story,
    mode: crate::world::Mode,
    kits: [Kit; 2],
    /// False for a game that began at a level started by name, which leaves the campaign's progress alone.
    is_campaign: bool,
}

/// A level, and what moves it on.
struct Play {
    level: Level,
    driver: Driver,
    /// Time towards the next tick.
    lag: Duration,
    /// The goes at this level that restarts have cut short, the latest last.
    attempts: Vec<restart::Attempt>,
}

enum Driver {
    /// The players at this screen.
    Players,
    Replay(recordings::Watch),
    Link(link::Linked),
}

impl Game {
    /// The width of [`Self::frame`].
    pub const WIDTH: usize = WIDTH;
    /// Its height.
    pub const HEIGHT: usize = HEIGHT;
    /// The length of a tick: the game runs at 25 Hz.
    pub const TICK: Duration = Duration::from_millis(40);

    /// Starts at the logo.
    pub fn new(data: GameData) -> Result<Self, Error> {
        let mut game = Self {
            assets: Assets::load(data)?,
            settings: Settings::default(),
            abilities: Abilities::default(),
            controls: Controls::default(),
            screen: Screen::Title(None),
            link: None,
            menus: Vec::new(),
            run: run::Run::default(),
            autosaves: autosave::Autosaves::default(),
            reached: 0,
            cheats: false,
            combat_lives: 3,
            clock: Duration::ZERO,
            spare: None,
            painter: Painter::default(),
            stale: true,
            events: Vec::new(),
            audio: sound::Audio::default(),
        };
        game.show_logo();
        Ok(game)
    }

    /// Chooses the window size and projection.
    pub fn set_view(&mut self, view: View) {
        self.settings_mut().impose(Setting::View, view.into());
    }

    fn play(&self) -> Option<&Play> {
        if let Screen::Level(play) = &self.screen { Some(play) } else { None }
    }

    fn play_mut(&mut self) -> Option<&mut Play> {
        if let Screen::Level(play) = &mut self.screen { Some(play) } else { None }
    }

    fn replay_of(&self, recordings: Vec<Recording>) -> Replay {
        Replay::new(Some(self.assets.id.clone()), recordings)
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
