//! Which data is played: Gloom, the built-in game, or the player's own files.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gloom::data::layers::{Kind, Layer};
use gloom::data::unused;
use gloom::host::Hosting;
use gloom::{Game, GameData};

use super::opening::Opening;
use super::{Host, Notices, Panel};
use crate::commands::fetch;
use crate::commands::play::store::Folder;
use crate::commands::play::store::shelf::Paths;
use crate::commands::source::{self, Loaded, Source};

const BUILT_IN: &str = "builtin";

pub fn built_in() -> Paths {
    vec![BUILT_IN.into()]
}

pub fn has_gloom() -> bool {
    source::installed().is_some() || fetch::cached().is_some()
}

/// "Gloom3.lha", or "disk1.adf and 2 more".
pub fn name_of(paths: &[PathBuf]) -> String {
    let last = paths.last().map(|path| path.file_name().unwrap_or(path.as_os_str()).display().to_string());
    match paths.iter().filter(|&path| path != Path::new(BUILT_IN)).count() {
        0 | 1 => last.unwrap_or_default(),
        count => format!("{} and {} more", last.unwrap_or_default(), count - 1),
    }
}

pub fn load(paths: &[PathBuf]) -> Result<(Game, Loaded)> {
    let loaded = Source { data: paths.to_vec() }.load()?;
    Ok((Game::new(loaded.data.clone())?, loaded))
}

/// The data that a window opens with.
pub struct First {
    pub game: Game,
    pub paths: Paths,
    /// The map that `--data` gave by itself.
    pub level: Option<String>,
    /// Whether it is the built-in game only for want of any other.
    pub is_stand_in: bool,
}

/// That of `--data`, or else what the player last chose, or else Gloom.
pub fn first(folder: &Folder, given: &[PathBuf], notices: &mut Notices) -> Result<First> {
    if !given.is_empty() {
        let (game, loaded) = load(given)?;
        return Ok(First { game, paths: whole(given), level: loaded.level, is_stand_in: false });
    }
    let chosen = folder.shelf().in_use;
    if !chosen.is_empty() {
        match load(&chosen) {
            Ok((game, _)) => {
                if chosen != built_in() {
                    notices.show(format!("Your files are in use: {}", name_of(&chosen)));
                }
                return Ok(First { game, paths: chosen, level: None, is_stand_in: false });
            }
            Err(error) => notices.warn(format!("your files are not in use: {error:#}")),
        }
    }
    let is_stand_in = !has_gloom();
    let (paths, data) =
        if is_stand_in { (built_in(), GameData::builtin()) } else { (Paths::new(), load(&[])?.1.data) };
    Ok(First { game: Game::new(data)?, paths, level: None, is_stand_in })
}

/// Paths that mean the same on a later visit, from another folder.
fn whole(paths: &[PathBuf]) -> Paths {
    let whole = |path: &PathBuf| std::path::absolute(path).ok().filter(|_| path != Path::new(BUILT_IN));
    paths.iter().map(|path| whole(path).unwrap_or_else(|| path.clone())).collect()
}

impl Host {
    /// Saves the game that is on, and puts another in its place, at its title.
    pub(super) fn replace_game(&mut self, mut game: Game, paths: Paths) {
        self.game.show_title();
        self.keeper.drain(&mut self.game);
        *game.settings_mut() = self.game.settings().clone();
        *game.abilities_mut() = self.game.abilities_mut().clone();
        game.show_title();
        self.keeper.attach(&mut game);
        (self.game, self.paths) = (game, paths);
        self.generation += 1;
        self.panels.clear();
    }

    /// Plays some data now and on later visits. If it cannot be used, the game that is on goes on.
    pub(super) fn choose_game(&mut self, paths: Paths) -> Result<()> {
        if paths.is_empty() && !has_gloom() {
            return self.start_download();
        }
        let (game, Loaded { level, levels, unused, .. }) = load(&paths)?;
        self.replace_game(game, paths.clone());
        self.shelve(&paths);
        if let Some((reason, names)) = unused::by_reason(&unused).first() {
            self.notices.show(format!("Not used: {}: {reason}", names.join(" and ")));
        }
        match (self.waiting.take(), level) {
            (_, Some(map)) => self.open(&Opening::level(map))?,
            _ if !levels.is_empty() => self.open_panel(Panel::Levels(levels)),
            (Some(opening), _) => self.open(&opening)?,
            _ => {}
        }
        Ok(())
    }

    fn shelve(&mut self, paths: &Paths) {
        // With no Gloom, the next visit is to offer it again.
        let is_stand_in = *paths == built_in() && !has_gloom();
        let mut transaction = self.folder.begin();
        transaction.change_shelf(|shelf| {
            shelf.in_use = if is_stand_in { Paths::new() } else { paths.clone() };
            if !paths.is_empty() && *paths != built_in() {
                shelf.games.retain(|game| game != paths);
                shelf.games.insert(0, paths.clone());
            }
        });
        transaction.finish().unwrap_or_else(|error| self.notices.warn(format!("{error:#}")));
    }

    /// A whole game takes the place of the one that is on. Anything less is laid over it.
    pub(super) fn take_data(&mut self, dropped: &[PathBuf]) -> Result<()> {
        let dropped = whole(dropped);
        let kinds: Vec<Kind> =
            dropped.iter().map(|path| Ok(GameData::open(path)?.kind())).collect::<Result<_>>()?;
        let disks: Vec<_> = kinds.iter().filter_map(|kind| kind.missing_disk()).collect();
        let mut paths = match &disks[..] {
            [missing] if self.lone_disk.is_empty() => {
                self.lone_disk = dropped;
                bail!("{missing}: drop it on this window");
            }
            [_] => self.lone_disk.clone(),
            [] if !kinds.contains(&Kind::Game) => self.paths.clone(),
            _ => Paths::new(),
        };
        paths.retain(|path| !dropped.contains(path));
        paths.extend(dropped);
        let name = name_of(&paths);
        self.choose_game(paths)?;
        self.lone_disk.clear();
        self.notices.show(format!("Your files are in use: {name}"));
        Ok(())
    }
}
