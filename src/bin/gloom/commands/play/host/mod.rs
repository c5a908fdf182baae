//! The game with all that a window does for it but the devices: its saves, its data, its menus and its notices.

mod data;
mod download;
mod keeper;
mod notices;
mod opening;
mod panels;

use std::time::Duration;

use anyhow::Result;
use gloom::Game;
use gloom::host::{Demonstrating, Event, Gamepads, Hosting, Request, Saving, Setting, Settings};

use super::store::Folder;
use super::store::shelf::Paths;
use super::{Args, Look};
use download::Download;
use keeper::Keeper;
pub use notices::Notices;
use opening::Opening;
use panels::{OpenPanel, Panel};

/// What only the page can do.
const HIDDEN: [Request; 6] = [
    Request::Link,
    Request::Editor,
    Request::Diagnostics,
    Request::Textures,
    Request::CopyLink,
    Request::Video,
];

macro_rules! demos {
    ($($name:literal),+) => {
        [$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/www/stage/demos/", $name, ".replay"))),+]
    };
}
const DEMOS: [&str; 5] = demos!("gloom", "deluxe", "gloom3", "massacre", "builtin");

pub struct Host {
    pub game: Game,
    /// Goes up whenever [`Self::game`] is replaced by one with other data.
    pub generation: u32,
    pub notices: Notices,
    pub gamepads: Gamepads,
    /// The port and the name of each that is plugged in.
    pub plugged: Vec<(u32, String)>,
    /// What the player has asked of the window.
    pub requests: Vec<Request>,
    pub folder: Folder,
    keeper: Keeper,
    /// Where the game's data is from.
    paths: Paths,
    /// One of two disks, which has been dropped without the other.
    lone_disk: Paths,
    /// What the command line asked for, while there is no Gloom to do it with.
    waiting: Option<Opening>,
    /// Innermost last.
    panels: Vec<OpenPanel>,
    mirrors: Vec<String>,
    download: Option<Download>,
}

impl Host {
    /// Fails if the command line asks for something that cannot be done.
    pub fn start(folder: Folder, args: &Args) -> Result<Self> {
        let mut notices = Notices::default();
        let first = data::first(&folder, &args.source.data, &mut notices)?;
        let mut game = first.game;
        let abilities = game.abilities_mut();
        (abilities.panels, abilities.is_window, abilities.hidden) = (true, true, HIDDEN.to_vec());
        let keeper = Keeper::start(&folder, &mut game);
        impose(args, game.settings_mut());
        let mut host = Self {
            game,
            generation: 0,
            notices,
            gamepads: Gamepads::default(),
            plugged: Vec::new(),
            requests: Vec::new(),
            folder,
            keeper,
            paths: first.paths,
            lone_disk: Paths::new(),
            waiting: None,
            panels: Vec::new(),
            mirrors: args.from.clone(),
            download: None,
        };
        let opening = Opening::of(args, first.level)?;
        if first.is_stand_in && !host.has_data_for(&opening) {
            host.game.show_title();
            host.open_panel(Panel::Offer);
            host.waiting = Some(opening);
        } else {
            host.open(&opening)?;
        }
        Ok(host)
    }

    /// Acts on all that has happened. Call it after any input, and after time has passed.
    pub fn settle(&mut self) {
        self.forget_closed_panels();
        while let Some(event) = self.game.next_event() {
            self.keeper.hear(&event, &mut self.game);
            let outcome = match event {
                Event::Notice { message } => Err(anyhow::Error::msg(message)),
                Event::Request { request } => self.serve(request),
                Event::Picked { depth, row, forwards } => {
                    self.pick(depth, row, forwards).unwrap_or_else(|error| self.apologise(&error));
                    Ok(())
                }
                _ => Ok(()),
            };
            outcome.unwrap_or_else(|error| self.notices.warn(format!("{error:#}")));
        }
        if let Some(error) = self.keeper.next_failure() {
            self.notices.warn(format!("your game is not being saved: {error:#}"));
        }
        self.follow_download();
        self.refresh_live_panel();
    }

    fn serve(&mut self, request: Request) -> Result<()> {
        match request {
            Request::CarryOn => self.keeper.carry_on(&mut self.game)?,
            Request::Saves => self.open_panel(Panel::Saves),
            Request::Files => self.open_panel(Panel::Games),
            Request::Gamepads => self.open_panel(Panel::Gamepads),
            _ => self.requests.push(request),
        }
        Ok(())
    }

    /// Takes in what another window has stored meanwhile.
    pub fn review(&mut self) {
        self.keeper.review(&mut self.game);
    }

    /// Counts time in which there was no input, and starts the title's demo when that is due.
    pub fn leave_alone(&mut self, elapsed: Duration) {
        if self.game.leave_alone(elapsed) && !DEMOS.iter().any(|demo| self.game.start_demo(demo)) {
            self.game.stop_demo();
        }
    }

    /// Saves the game as it is, and waits until all is on the disk.
    pub fn close(&mut self) -> Result<()> {
        self.game.pause();
        self.keeper.close(&mut self.game)
    }

    /// The window's title, from which a screen reader can tell where the player is.
    pub fn title(&self) -> String {
        let state = self.game.state();
        let item = state.chosen.map(|chosen| state.menu[chosen].clone());
        let place = state.level.or_else(|| (state.screen != "menu").then(|| state.screen.to_owned()));
        let parts: Vec<String> =
            [item, place, Some(self.game.data_id().name.clone())].into_iter().flatten().collect();
        crate::commands::terminal::printable(parts.join(" - "))
    }
}

/// What the flags ask for is not stored, and the player can still change it.
fn impose(args: &Args, settings: &mut Settings) {
    use Setting::{Renderer, Resolution, Shape};
    let look: &[(Setting, &str)] = match args.look {
        None => &[],
        Some(Look::Original) => &[(Renderer, "classic"), (Resolution, "320x240"), (Shape, "4:3")],
        Some(Look::Sharp) => &[(Renderer, "classic"), (Resolution, "auto"), (Shape, "fill")],
        Some(Look::Rebirth) => &[(Renderer, "rebirth")],
    };
    let others = [
        args.skill.map(|skill| (Setting::Skill, skill.into())),
        args.rules.map(|rules| (Setting::Rules, rules.into())),
        args.view.map(|view| (Setting::View, view.into())),
    ];
    for (setting, value) in look.iter().copied().chain(others.into_iter().flatten()) {
        settings.impose(setting, value);
    }
    settings.size = args.size;
}

#[cfg(test)]
mod tests;
