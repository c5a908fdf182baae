//! What a program needs in order to host the whole game, as this project's page, link and streams do.
//!
//! [`Game`](super::Game)'s own methods are enough to play, draw, save and watch. The traits here add the rest, one for
//! each job of a host. They follow the needs of those hosts, and may change in any release.
//!
//! ```
//! use gloom::host::{Drawing, Event, Hosting};
//!
//! /// Runs one display frame, and says whether another is needed before there is input.
//! fn run_frame(game: &mut gloom::Game, elapsed: std::time::Duration, present: impl Fn(&[u8])) -> bool {
//!     game.advance(elapsed);
//!     while let Some(event) = game.next_event() {
//!         if let Event::Notice { message } = event {
//!             eprintln!("{message}");
//!         }
//!     }
//!     if game.draw() {
//!         present(game.frame());
//!     }
//!     !game.is_idle()
//! }
//! ```

use super::Error;
pub use super::gamepads::{Gamepads, PadRow, PadSheet};
pub use super::input::Phase;
pub use super::link::{LinkCommand, LinkPhase, LinkReply, Offer, VERSION};
pub use super::outbox::{Event, Request};
pub use super::pointer::{Click, MenuPicture, MenuRows, Row};
pub use super::review::{Mark, MarkKind, Review};
pub use super::rumble::Rumble;
pub use super::sharing::SharedRun;
pub use super::situation::Situation;
pub use super::sound::SoundFile;
pub use super::state::Playback;
#[cfg(feature = "window")]
pub use super::windowing::{OwnMenu, OwnRow, Windowing};
use crate::audio::Command;
use crate::data::GameData;
use crate::render::FrameInput;
use crate::replay::{DataId, Replay};
use crate::saves::{Place, Progress, SavedGame};
pub use crate::ui::assets::title_picture;
pub use crate::ui::controls::gamepads::Rebinding;
pub use crate::ui::controls::{Action, Pad};
pub use crate::ui::settings::{Setting, Settings};
pub use crate::ui::sharp::{Display, Layout};
pub use crate::words::Words;
use crate::world::{Input, Mode};

/// What a host can do, which decides what the menus offer.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Abilities {
    /// It has the panels that [`Request`] opens, and can scale the picture.
    pub panels: bool,
    /// The panel that [`Request::Files`] opens has several games to choose from.
    pub games: bool,
    /// What it does not want offered, as in a kiosk.
    pub hidden: Vec<Request>,
    /// It can draw Rebirth just now.
    pub rebirth: bool,
    /// Rebirth's shaders are not ready, so Classic is drawn in its place.
    pub rebirth_is_late: bool,
    /// It shows [`Drawing::canvas`] over [`Drawing::sharp_view`] itself, on this screen.
    pub display: Option<Display>,
    /// The width for the HUD over Rebirth, whose height is always [`Game::HEIGHT`](super::Game::HEIGHT).
    pub overlay_width: usize,
    /// It shows [`Pointing::menu_rows`] itself, so the frame has only the shade behind a menu.
    pub shows_menus: bool,
    /// It is a window on a desktop, which can be closed from the main menu and leaves the menu of looks to the game.
    pub is_window: bool,
}

impl Abilities {
    /// Whether it shows the menu of looks itself.
    pub(super) fn shows_looks(&self) -> bool {
        self.panels && !(cfg!(feature = "window") && self.is_window)
    }

    /// Whether the player may ask this of the host.
    pub(super) fn offers(&self, request: Request) -> bool {
        self.panels && !self.hidden.contains(&request)
    }
}

/// What every host needs: events, options, and what the game is waiting for.
pub trait Hosting {
    /// The oldest event that has not been taken. Only the latest 64 are kept.
    fn next_event(&mut self) -> Option<Event>;

    /// The options and the keys.
    fn settings(&self) -> &Settings;

    /// Changes the options or the keys.
    fn settings_mut(&mut self) -> &mut Settings;

    /// Tells the game what this host can do.
    fn abilities_mut(&mut self) -> &mut Abilities;

    /// The words of the menus and the HUD.
    fn words(&self) -> &Words;

    /// Replaces them. Results that have been worked out already keep their words.
    fn set_words(&mut self, words: Words);

    /// Whether levels are the host's to draw.
    fn is_rebirth(&self) -> bool;

    /// What input goes to.
    fn phase(&self) -> Phase;

    /// A number that changes with each screen and menu.
    fn screen_number(&self) -> u32;

    /// Whether nothing will change until there is input, so that the host need not let time pass.
    fn is_idle(&self) -> bool;

    /// What the player should be told about the level just now.
    fn situation(&self) -> Option<Situation>;

    /// Leaves whatever is on for the title screen.
    fn show_title(&mut self);
}

/// For a host that presents the picture only when it changes, or that draws levels itself.
pub trait Drawing {
    /// Brings the canvas up to date, and says whether it was behind.
    fn draw(&mut self) -> bool;

    /// The canvas as it was last drawn, and its width. Over Rebirth and the sharp view it is larger, and mostly clear.
    fn canvas(&self) -> (&[u32], usize);

    /// The layer under the canvas as it was last drawn, if that is a level in the sharp picture.
    fn sharp_view(&self) -> Option<(&[u32], Layout)>;

    /// The level as it was last drawn.
    fn shown(&self) -> Option<FrameInput<'_>>;

    /// What the player has chosen for Rebirth, which the host draws.
    #[cfg(any(feature = "window", all(feature = "web", target_arch = "wasm32")))]
    fn rebirth_options(&self) -> crate::render::rebirth::Options;
}

/// For a host that has a mixer.
pub trait Sounding {
    /// How many files [`Self::sound_file`] has: the songs, then the samples.
    const SOUND_FILES: usize;

    /// What the mixer should do, since the last call.
    fn audio_commands(&mut self) -> impl Iterator<Item = Command>;

    /// One of the mixer's files. If it cannot be used, that is reported and the game goes on without it.
    fn sound_file(&mut self, number: usize) -> Option<SoundFile>;
}

/// Gamepads, the locked mouse and touch, and what a keyboard needs besides [`Game::key`](super::Game::key).
pub trait Devices {
    /// What is printed on the keys that give a player an action.
    fn key_labels(&self, player: usize, action: Action) -> Vec<String>;

    /// Whether the game has a use for a key just now, so that the browser should not.
    fn uses_key(&self, code: &str) -> bool;

    /// Notes what is printed on a key, for the controls screen.
    fn learn_key_label(&mut self, code: &str, label: &str);

    /// Takes the state of one of four gamepads, or of the touch controls, which are number 4.
    fn pad(&mut self, number: usize, pad: Pad);

    /// Takes a movement of the locked mouse, in pixels.
    fn mouse(&mut self, right: f32, down: f32);

    /// Takes a drag of a finger, in the pixels of a mouse.
    fn drag(&mut self, right: f32, down: f32);
}

/// The mouse and fingers, on menus and pictures.
///
/// A host with [`Abilities::display`] names a pixel of the canvas, where any other names one of the frame.
pub trait Pointing {
    /// The pointer has been moved to a pixel of the frame, and may have clicked there.
    fn point(&mut self, x: i32, y: i32, click: bool);

    /// A click or a tap on a pixel of the frame.
    fn click(&mut self, x: i32, y: i32, click: Click);

    /// The open menu, for a host with [`Abilities::shows_menus`].
    fn menu_rows(&self) -> Option<MenuRows>;

    /// A tap on one of [`Self::menu_rows`], or with `None` beside them.
    fn tap_row(&mut self, row: Option<usize>, forwards: bool, is_repeat: bool);
}

/// The menu of looks. A host with [`Abilities::panels`] shows it from [`Pointing::menu_rows`], with pictures.
pub trait Looks {
    /// Whether it is the open menu. Its hint starts with a line for each row: the label, a colon and what it is.
    fn is_choosing_look(&self) -> bool;

    /// The pointer has been moved to one of its rows.
    fn point_at_look(&mut self, place: usize);

    /// Another game in this one's first level, from which to draw the pictures.
    fn sample_game(&self) -> Option<super::Game>;
}

/// For a host that keeps games between visits.
pub trait Saving {
    /// Has the game save itself. No other host, and no other visit, may use the same name.
    fn start_autosaving(&mut self, host: &str);

    /// The next game to store, after an [`Event::Autosave`].
    fn next_progress(&mut self) -> Option<Progress>;

    /// Has the main menu offer to carry on from there.
    fn offer_carry_on(&mut self, place: Option<Place>);

    /// The game in progress, for a named save.
    fn saved_game(&mut self) -> Option<SavedGame>;

    /// A line about where a save or a replay ends, if it can be used with this data.
    fn describe(&self, replay: &Replay) -> Result<String, Error>;

    /// Takes the count that [`Event::Reached`] last gave.
    fn set_reached(&mut self, levels: usize);

    /// Takes a stored best, and returns the text to store in its place: the better of it and the game's own.
    fn merge_best(&mut self, key: &str, stored: Option<&str>) -> Option<String>;

    /// The game's files.
    fn data(&self) -> &GameData;

    /// What tells this data's saves from another's.
    fn data_id(&self) -> &DataId;

    /// Carries on from a stored game. With its key in the list of recent games, playing on replaces that entry.
    ///
    /// `borrowed_ticks` is its [`SavedGame::borrowed_ticks`], or `u32::MAX` for a file.
    fn load_stored(
        &mut self,
        text: &str,
        earlier: Option<&str>,
        key: Option<&str>,
        borrowed_ticks: u32,
    ) -> Result<(), Error>;

    /// Plays a stored game from the start of its run.
    fn watch_stored(&mut self, text: &str, earlier: Option<&str>) -> Result<(), Error>;
}

/// The controls of a replay that is being watched. They do nothing otherwise.
pub trait Watching {
    /// Where it is. Unlike [`Game::state`](super::Game::state), this allocates nothing.
    fn playback(&self) -> Option<Playback>;

    /// Goes to a tick, counted through all its levels.
    fn seek_replay(&mut self, tick: u32);

    /// Takes the nearest speed from a quarter to sixteen times, in powers of two.
    fn set_replay_speed(&mut self, speed: f32);

    /// Stops it on this frame, with no menu over it, or lets it go on.
    fn hold_replay(&mut self, held: bool);

    /// Goes part of the way to a tick, no more than is quickly done. Call it again until it returns true.
    fn seek_replay_towards(&mut self, tick: u32) -> bool;

    /// Holds it, and goes on or back by one tick.
    fn step_replay(&mut self, forwards: bool);

    /// A number that is the same for as long as one replay is watched, and another for the next.
    fn replay_number(&self) -> Option<u32>;

    /// What a player, counted from 0, holds in the tick that is showing. `None` if the level has no such player.
    fn held_input(&self, player: usize) -> Option<Input>;

    /// The player who has the whole screen in a level for two.
    fn followed_player(&self) -> Option<usize>;

    /// Gives one of two players the whole screen, or with `None` shows both.
    fn follow_player(&mut self, player: Option<usize>);

    /// Stops watching, and plays on from this tick.
    fn take_over(&mut self);
}

/// For a host that has buttons or hints of its own for the automap.
pub trait Mapping {
    /// Whether a player at this screen has it open.
    fn is_map_open(&self) -> bool;
}

/// For a host that has a button of its own for racing a replay.
pub trait Racing {
    /// Whether a replay is being watched that can be raced.
    fn can_race(&self) -> bool;

    /// Races it: from the level that it is at, or once it is over, from its first.
    fn race_watched(&mut self);
}

/// For a host that shows what happens in a replay, and whether it is honest, without keeping its player waiting.
pub trait Reviewing {
    /// Starts on the replay that is being watched.
    fn review_replay(&self) -> Option<Review>;

    /// Goes through some more ticks of it, or loads one level. False once there are no more.
    fn advance_review(&self, review: &mut Review, ticks: u32) -> bool;
}

/// For a host that puts runs into links.
pub trait Sharing {
    /// The run that is being played or watched, or its present level alone.
    fn shared_run(&self, only_this_level: bool) -> Option<SharedRun>;

    /// Watches someone else's run. A game that is played on from it is no part of this player's campaign.
    fn watch_link(&mut self, run: Replay) -> Result<(), Error>;
}

/// For a host that has demos for the title to play. While one plays, the game is still at the title in every other way.
pub trait Demonstrating {
    /// Counts time in which the player could have given input, and says whether a demo is due. Input starts it anew.
    fn leave_alone(&mut self, elapsed: std::time::Duration) -> bool;

    /// Plays a replay's first level, if a demo is due and the replay reproduces with this data. Says whether it does.
    fn start_demo(&mut self, replay: &str) -> bool;

    /// Ends any demo, as input does, and starts the wait anew.
    fn stop_demo(&mut self);

    /// Whether one is playing.
    fn is_showing_demo(&self) -> bool;
}

/// The game's side of a remote link.
pub trait Linking {
    /// What both sides must have alike: a digest of the rules' data and the arenas, then the data's name.
    fn link_data(&self) -> String;

    /// Leaves the game paused, for two players at this screen.
    fn link_end(&mut self);

    /// Where the linked game is.
    fn link_phase(&self) -> LinkPhase;

    /// Does what the link's session asks.
    fn link_command(&mut self, command: LinkCommand) -> LinkReply;

    /// The two-player game in progress, the map `named`, each level that has been reached, and the combat series.
    fn link_offers(&self, named: Option<(&str, Mode)>, lives: i16) -> Vec<Offer>;

    /// Takes up a kept game from the start of its level, if it is a co-op game with this data.
    fn link_offer_of_save(&self, save: &str) -> Option<Offer>;
}
