//! `gloom map check`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gloom::data::Files;
use gloom::editing::{Problem, Severity, Situation, check};
use gloom::formats::map::Map;
use gloom::mapkit::{self, MAX_SOURCE_BYTES};
use gloom::{GameData, builtin};

use crate::commands::files;
use crate::commands::source::Source;
use crate::commands::terminal::{print, say};

/// Run the editor's checks on a level. Exits with 1 if it cannot be played or finished
#[derive(clap::Args)]
pub struct Args {
    /// The map, packed or plain, or a level's text
    file: PathBuf,
    /// It is a combat arena, which needs no exit
    #[arg(long)]
    arena: bool,
    #[command(flatten)]
    source: Source,
}

pub fn run(Args { file, arena, source }: &Args) -> Result<()> {
    let map = read(file)?;
    let data = game_for(&map, source)?;
    if data.is_none() {
        say("its textures and sprites are not checked; name its game with --data");
    }
    let report = check(&map, &Situation { data: data.as_ref(), tile: None, is_arena: *arena });
    for Problem { severity, message, place } in &report.problems {
        let severity = if *severity == Severity::Error { "error" } else { "warning" };
        let place = place.map(|[x, z]| format!(" at x {x}, z {z}")).unwrap_or_default();
        print(format!("{severity}{place}: {message}"))?;
    }
    for meter in &report.meters {
        print(format!("{}: {} of {}", meter.name, meter.used, meter.most))?;
    }
    ensure!(report.passes(), "{} cannot be played to its end", file.display());
    Ok(())
}

fn read(path: &Path) -> Result<Map> {
    let start = files::read_text_past(path, MAX_SOURCE_BYTES).with_context(|| super::cannot_read(path))?;
    if mapkit::is_source(&start) { Ok(Map::parse(&super::build(path)?)?) } else { super::read(path) }
}

/// Unless a game is named, a map that fits neither the usual one nor the built-in one may be another's.
fn game_for(map: &Map, source: &Source) -> Result<Option<GameData>> {
    let fits = |data: &GameData| {
        let files = &data.edition().files;
        map.texture_files.iter().any(|name| data.has(&files.texture_file(name)))
    };
    let data = source.load()?.data;
    Ok(if source.is_given() || fits(&data) { Some(data) } else { Some(builtin::game()).filter(fits) })
}
