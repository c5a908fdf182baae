//! `--data`: where a command's game comes from.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use gloom::GameData;
use gloom::internal::builtin;
use gloom::internal::data::layers::{Kind, Layers};

use super::fetch;

#[derive(clap::Args)]
pub struct Source {
    /// The game: a folder, zip, LHA, ADF, one map, or `builtin`. Repeat it for a second disk, or to lay
    /// files over a game [default: $GLOOM_DATA, else what `gloom fetch` saved, else the built-in game]
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
}

pub struct Loaded {
    pub data: GameData,
    /// The level to open, if a map was given by itself.
    pub level: Option<String>,
}

impl Source {
    /// The paths that the data comes from, uppermost first.
    pub fn roots(&self) -> Vec<PathBuf> {
        match &*self.data {
            [] => installed().or_else(fetch::cache_folder).into_iter().collect(),
            given => given.iter().rev().cloned().collect(),
        }
    }

    pub fn load(&self) -> anyhow::Result<Loaded> {
        let installed = installed();
        let (given, installed) = match &*self.data {
            [] => (installed.as_slice(), None),
            given => (given, installed.as_deref()),
        };
        if given.is_empty() {
            return Ok(Loaded { data: default_game(), level: None });
        }

        let (mut layers, mut level) = (Layers::default(), None);
        for path in given {
            let layer = open(path)?;
            level = layer.lone_map().map(String::from).or(level);
            layers.push(layer);
        }
        if let Some(missing) = layers.missing_disk() {
            bail!("{missing}, with a second --data");
        }
        let mut data = layers.merged();
        if data.kind() != Kind::Game {
            data = data.over(&game_below(installed)?);
        }
        Ok(Loaded { data: with_loose_art(data, installed), level })
    }
}

fn installed() -> Option<PathBuf> {
    std::env::var_os("GLOOM_DATA").filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn open(path: &Path) -> anyhow::Result<GameData> {
    if path != Path::new("builtin") {
        return Ok(GameData::open(path)?);
    }
    eprintln!("gloom: this is the built-in game, not Gloom");
    Ok(builtin::game())
}

fn default_game() -> GameData {
    fetch::cached().unwrap_or_else(|| {
        eprintln!("gloom: this is the built-in game, not Gloom; run `gloom fetch` to download Gloom");
        builtin::game()
    })
}

/// The game for a map or other parts to lie over. The built-in game fills no gaps unless it is asked to.
fn game_below(installed: Option<&Path>) -> anyhow::Result<GameData> {
    match installed {
        Some(path) => open(path).context("GLOOM_DATA"),
        None => fetch::cached().context(
            "the data is not a whole game; run `gloom fetch` for Gloom to lay it over, or name a game \
             with another --data (`--data builtin` for the built-in one)",
        ),
    }
}

/// Adds the art that only Gloom's executable had, from the first place that has it.
fn with_loose_art(mut data: GameData, installed: Option<&Path>) -> GameData {
    if !data.has_loose_art() {
        let installed = installed.and_then(|path| GameData::open(path).ok());
        data = data.over(&installed.unwrap_or_default()).over(&fetch::cached().unwrap_or_default());
    }
    if data.has_loose_art() {
        return data.over(&GameData::default());
    }
    eprintln!(
        "gloom: using stand-ins for art that only Gloom's executable had; `gloom fetch` gets the original"
    );
    data.over(&builtin::stand_ins())
}
