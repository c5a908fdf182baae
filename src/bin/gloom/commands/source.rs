//! `--data`: where a command's game comes from.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use gloom::GameData;
use gloom::builtin;
use gloom::data::Files;
use gloom::data::collect::Found;
use gloom::data::layers::{Kind, Layer, Layers};
use gloom::data::unused::{self, Unused};

use super::fetch;
use super::terminal::say;

#[derive(clap::Args)]
pub struct Source {
    /// The game: a folder, archive, disk image, map, level text or `builtin`. Repeat it for a second disk, or to lay
    /// files over a game [default: $GLOOM_DATA, else what `gloom fetch` saved, else the built-in game]
    #[arg(long, value_name = "PATH")]
    pub data: Vec<PathBuf>,
}

pub struct Loaded {
    pub data: GameData,
    /// The level to open, if a map was given by itself.
    pub level: Option<String>,
    /// The levels to choose from, if maps were given with no script.
    #[cfg_attr(not(feature = "window"), allow(dead_code))]
    pub levels: Vec<String>,
    /// What was given and is left out. It has been reported on stderr.
    #[cfg_attr(not(feature = "window"), allow(dead_code))]
    pub unused: Vec<Unused>,
}

impl Source {
    /// The paths that the data comes from, uppermost first.
    pub fn roots(&self) -> Vec<PathBuf> {
        match &*self.data {
            [] => installed().or_else(fetch::cache_folder).into_iter().collect(),
            given => given.iter().rev().cloned().collect(),
        }
    }

    /// The arguments that give another `gloom` command the same data.
    pub fn arguments(&self) -> impl Iterator<Item = &OsStr> {
        self.data.iter().flat_map(|path| [OsStr::new("--data"), path.as_os_str()])
    }

    /// Whether `--data` was given.
    pub fn is_given(&self) -> bool {
        !self.data.is_empty()
    }

    /// Every path that [`Self::load`] may read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.data.iter().cloned().chain(installed()).chain(fetch::cache_folder()).collect()
    }

    pub fn load(&self) -> anyhow::Result<Loaded> {
        let installed = installed();
        let (given, installed) = match &*self.data {
            [] => (installed.as_slice(), None),
            given => (given, installed.as_deref()),
        };
        if given.is_empty() {
            return Ok(Loaded { data: default_game(), level: None, levels: Vec::new(), unused: Vec::new() });
        }

        let (mut layers, mut levels, mut all_unused) = (Layers::default(), Vec::new(), Vec::new());
        let mut earlier: Vec<(String, GameData)> = Vec::new();
        for path in given {
            let Found { data: layer, unused, .. } = open(path)?;
            // `$GLOOM_DATA` is a standing choice, and would repeat its list at every command.
            if !self.data.is_empty() {
                report(&unused);
                all_unused.extend(unused);
            }
            for (below_path, below) in &earlier {
                report(&covered(below_path, below, &layer));
            }
            earlier.push((path.display().to_string(), layer.clone()));
            if !layer.levels().is_empty() {
                levels = layer.levels().into_iter().map(String::from).collect();
            }
            layers.push(layer);
        }
        if let Some(missing) = layers.missing_disk() {
            bail!("{missing}, with a second --data");
        }
        let is_game = layers.merged().kind() == Kind::Game;
        let below = if is_game { GameData::default() } else { game_below(installed)? };
        let unfit = layers.remove_unfit_maps(&below);
        report(&unfit);
        levels.retain(|level| !unfit.iter().any(|map| map.path == format!("maps/{level}")));
        if levels.len() > 1 {
            let names = levels.join(", ");
            say(format!("these maps have no script; `stream --level` starts any of them: {names}"));
        }
        let data = if is_game { layers.merged() } else { layers.merged().over(&below) };
        Ok(Loaded {
            data: with_loose_art(data, installed),
            level: levels.first().filter(|_| levels.len() == 1).cloned(),
            levels,
            unused: [unfit, all_unused].concat(),
        })
    }
}

/// What a later `--data` hides of an earlier one: a game all of a game, and a part its namesakes in a part.
fn covered(path: &str, below: &GameData, above: &GameData) -> Vec<Unused> {
    let hidden = |path| Unused { path, reason: "a later --data takes its place".to_owned() };
    match (below.kind(), above.kind()) {
        (Kind::Game, Kind::Game) => vec![hidden(path.to_owned())],
        (Kind::Part, Kind::Part) => {
            let namesakes = below.files().filter(|(name, _)| above.files().any(|(other, _)| other == *name));
            namesakes.map(|(name, _)| hidden(format!("{name} of {path}"))).collect()
        }
        _ => Vec::new(),
    }
}

pub fn report(unused: &[Unused]) {
    for (reason, paths) in unused::by_reason(unused) {
        say(format!("not used: {}: {reason}", paths.join(", ")));
    }
}

pub fn installed() -> Option<PathBuf> {
    std::env::var_os("GLOOM_DATA").filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn open(path: &Path) -> anyhow::Result<Found> {
    if path != Path::new("builtin") {
        return Ok(Found::open(path)?.review()?);
    }
    say("this is the built-in game, not Gloom");
    let mut found = Found::default();
    found.data = builtin::game();
    Ok(found)
}

fn default_game() -> GameData {
    fetch::cached().unwrap_or_else(|| {
        say("this is the built-in game, not Gloom; run `gloom fetch` to download Gloom");
        builtin::game()
    })
}

/// The game for a map or other parts to lie over. The built-in game fills no gaps unless it is asked to.
fn game_below(installed: Option<&Path>) -> anyhow::Result<GameData> {
    match installed {
        Some(path) => Ok(open(path).context("GLOOM_DATA")?.data),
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
    say("using stand-ins for art that only Gloom's executable had; `gloom fetch` gets the original");
    data.over(&builtin::stand_ins())
}
