//! Opens a level, a save or a replay, from the command line or from a drop.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gloom::data::Files;
use gloom::formats::text;
use gloom::host::{Saving, Windowing};
use gloom::replay::MAX_BYTES;
use gloom::{Error, Game, Mode, Replay, ReplayError};

use super::{Host, data};
use crate::commands::files::{read_past, read_text_past};
use crate::commands::play::Args;
use crate::commands::play::store::backup;
use crate::commands::play::store::shelf::Paths;

/// Enough for the notes that someone may have put above a file's first line.
const HEAD_BYTES: usize = 4096;

pub enum Opening {
    Nothing,
    Level {
        map: String,
        mode: Mode,
        tile: Option<u8>,
    },
    Recording {
        path: PathBuf,
        replay: Replay,
    },
    /// Game data or a backup, which is taken as if it had been dropped.
    Other(PathBuf),
}

impl Opening {
    /// `lone_map` is one that the data came down to.
    pub fn of(args: &Args, lone_map: Option<String>) -> Result<Self> {
        if let Some(path) = &args.file {
            return if is_recording(path) { Self::recording(path) } else { Ok(Self::Other(path.clone())) };
        }
        let Some(map) = args.level.clone().or(lone_map) else {
            ensure!(
                args.mode.is_none() && args.tile.is_none(),
                "--mode and --tile need a map to play; add --level MAP"
            );
            return Ok(Self::Nothing);
        };
        Ok(Self::Level { map, mode: args.mode.unwrap_or_default(), tile: args.tile })
    }

    pub fn level(map: String) -> Self {
        Self::Level { map, mode: Mode::Single, tile: None }
    }

    fn recording(path: &Path) -> Result<Self> {
        let parse = || anyhow::Ok(Replay::parse(&read_text_past(path, MAX_BYTES)?)?);
        Ok(Self::Recording { path: path.to_owned(), replay: parse().with_context(|| name(path))? })
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

/// A mail program, a browser or an editor may have added to the name: `run.save (1).txt`.
fn has_extension(path: &Path, extension: &str) -> bool {
    let name = name(path).to_ascii_lowercase();
    let last = name.strip_suffix(".txt").unwrap_or(&name).rsplit_once('.').map_or("", |(_, last)| last);
    last.strip_prefix(extension).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Whether a file is of a format, by its name or else its first lines.
fn is_of(path: &Path, extensions: &[&str], format: &str) -> bool {
    let head = || text::decode(&read_past(path, HEAD_BYTES - 1).unwrap_or_default()).to_ascii_lowercase();
    path.is_file()
        && (extensions.iter().any(|extension| has_extension(path, extension))
            || head().lines().any(|line| line.trim_start().starts_with(format)))
}

fn is_recording(path: &Path) -> bool {
    is_of(path, &["save", "replay"], "gloom-replay")
}

impl Host {
    pub(super) fn open(&mut self, opening: &Opening) -> Result<()> {
        match opening {
            Opening::Nothing => Ok(()),
            Opening::Other(path) => self.take(vec![path.clone()]),
            Opening::Level { map, mode, tile } => start_level(&mut self.game, map, *mode, *tile),
            Opening::Recording { path, replay } => {
                self.open_recording(path, replay).with_context(|| name(path))
            }
        }
    }

    /// Whether it can do without Gloom.
    pub(super) fn has_data_for(&self, opening: &Opening) -> bool {
        let Opening::Recording { replay, .. } = opening else { return matches!(opening, Opening::Other(_)) };
        replay.names_its_data()
            && (self.game.describe(replay).is_ok() || self.other_game_for(replay).is_some())
    }

    fn other_game_for(&self, replay: &Replay) -> Option<(Game, Paths)> {
        let gloom = data::has_gloom().then(Paths::new);
        let others = gloom.into_iter().chain(self.folder.shelf().games).chain([data::built_in()]);
        let games = others.filter(|paths| *paths != self.paths);
        games
            .filter_map(|paths| Some((data::load(&paths).ok()?.0, paths)))
            .find(|(game, _)| game.describe(replay).is_ok())
    }

    /// One that was made with another of the player's games is opened in that, for this once.
    fn open_recording(&mut self, path: &Path, replay: &Replay) -> Result<()> {
        match self.game.describe(replay) {
            Err(error @ Error::Replay(ReplayError::OtherData { .. })) => {
                let (game, paths) = self.other_game_for(replay).ok_or(error)?;
                self.replace_game(game, paths);
            }
            described => _ = described?,
        }
        if has_extension(path, "save") {
            self.game.load(replay)?;
            self.game.pause();
        } else {
            self.game.watch(replay.clone())?;
        }
        Ok(())
    }

    /// Takes the files of one drop: game data, backups, and the first save or replay.
    pub fn take_files(&mut self, dropped: Vec<PathBuf>) {
        self.game.pause();
        self.take(dropped).unwrap_or_else(|error| self.apologise(&error));
    }

    fn take(&mut self, dropped: Vec<PathBuf>) -> Result<()> {
        let (recordings, others): (Paths, Paths) = dropped.into_iter().partition(|path| is_recording(path));
        let (backups, others): (Paths, Paths) =
            others.into_iter().partition(|path| is_of(path, &["backup"], backup::FORMAT));
        if !others.is_empty() {
            self.take_data(&others)?;
        }
        for path in &backups {
            self.keeper.flush();
            let saves = backup::restore(path, &self.folder, &mut self.game).with_context(|| name(path))?;
            self.review();
            self.refresh_panel();
            self.notices.warn(format!("Restored {}. New saves: {saves}.", name(path)));
        }
        if let [first, rest @ ..] = &recordings[..] {
            self.open(&Opening::recording(first)?)?;
            if !rest.is_empty() {
                self.notices.warn(format!("Opened {}. Not opened: {}.", name(first), data::name_of(rest)));
            }
        }
        Ok(())
    }
}

fn start_level(game: &mut Game, map: &str, mode: Mode, tile: Option<u8>) -> Result<()> {
    let folder = game.data().edition().files.maps;
    let maps: Vec<&str> = game.data().files().filter_map(|(name, _)| name.strip_prefix(folder)).collect();
    let exists = maps.iter().any(|known| known.eq_ignore_ascii_case(map));
    ensure!(exists, "this game has no level {map:?}; choose from {}", maps.join(", "));
    match tile {
        Some(tile) => {
            game.start_level_with_tile(map, mode, &tile.to_string()).with_context(|| format!("--tile {tile}"))
        }
        None => Ok(game.start_level(map, mode)?),
    }
}
