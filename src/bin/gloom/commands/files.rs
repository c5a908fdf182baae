//! The files that several commands read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use gloom::data::Files;
use gloom::formats::crunch::MAX_FILE_BYTES;
use gloom::formats::text;
use gloom::host::Saving;
use gloom::replay::{MAX_BYTES, map_files};
use gloom::{Game, GameData, Replay};

use super::games::{self, Games};
use super::source::Source;

/// A replay, and the data to play it with.
pub fn open_replay(path: &Path, source: &Source, games: &Games) -> anyhow::Result<(Replay, GameData)> {
    let parse = || anyhow::Ok(Replay::parse(&read_text_past(path, MAX_BYTES)?)?);
    let replay = parse().with_context(|| path.display().to_string())?;
    let (mut data, roots) = games.load(replay.edition(), source)?;
    games::check_fit(replay.edition(), &data).with_context(|| path.display().to_string())?;
    // A bare set of levels is no whole game, and has no name to compare. A map that is missing may yet be found below.
    if let Ok(Err(error @ gloom::Error::Replay(_))) =
        Game::new(data.clone()).map(|game| game.describe(&replay))
    {
        return Err(error).with_context(|| path.display().to_string());
    }
    for map in map_files(&replay) {
        add_map(&mut data, &map, &roots).with_context(|| format!("{}: its map {map:?}", path.display()))?;
    }
    Ok((replay, data))
}

/// Fails if a file that is to be replaced is part of the game's data.
pub fn check_not_data(path: &Path, source: &Source, games: &Games) -> anyhow::Result<()> {
    // A link may lead into the data, or be part of it and lead out.
    let places = [path.canonicalize()?, std::path::absolute(path)?.with_file_name("").canonicalize()?];
    let mut roots =
        source.inputs().into_iter().chain(games.folder.clone()).flat_map(|root| root.canonicalize());
    let is_data = roots.any(|root| places.iter().any(|place| place.starts_with(&root)));
    ensure!(!is_data, "{} is among the game's data, and would be overwritten", path.display());
    Ok(())
}

/// Reads text far enough to refuse it if, as UTF-8, it is longer than a limit.
pub fn read_text_past(path: &Path, limit: usize) -> io::Result<String> {
    // UTF-16 takes up to twice the room, after its two-byte mark.
    Ok(text::decode(&read_past(path, 2 * limit + 2)?).into_owned())
}

/// Reads a file as far as one byte past a limit, which is enough to refuse it.
pub fn read_past(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Adds a map from outside the game's usual folders, such as `maps2/map1_1`.
fn add_map(data: &mut GameData, map: &str, roots: &[PathBuf]) -> anyhow::Result<()> {
    const OUTSIDE: &str = "it is outside the game's data";
    let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    ensure!(Path::new(map).components().all(stays_inside), OUTSIDE);
    if data.files().any(|(name, _)| name.eq_ignore_ascii_case(map)) {
        return Ok(());
    }
    let found =
        roots.iter().find_map(|root| Some((root, find_entry(root, map).filter(|file| file.is_file())?)));
    let (root, file) = found.with_context(|| format!("{map} is missing from the game's data"))?;
    // A link may lead anywhere.
    ensure!(file.canonicalize()?.starts_with(root.canonicalize()?), OUTSIDE);
    let bytes = read_past(&file, MAX_FILE_BYTES)?;
    ensure!(bytes.len() <= MAX_FILE_BYTES, "it is larger than {} KiB", MAX_FILE_BYTES / 1024);
    data.insert(map, &bytes);
    Ok(())
}

/// A file or folder below a folder, in any letter case, as an Amiga would find it.
pub fn find_entry(root: &Path, path: &str) -> Option<PathBuf> {
    Path::new(path).iter().try_fold(root.to_owned(), |folder, name| {
        let mut entries = folder.read_dir().ok()?.flatten();
        let in_any_case = || Some(entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name))?.path());
        Some(folder.join(name)).filter(|exact| exact.exists()).or_else(in_any_case)
    })
}
