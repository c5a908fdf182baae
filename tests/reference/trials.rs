//! Makes a test of each pair of files in replays/ (1995), later/ (the later engine) and own/ (this project's maps).

#[path = "../../src/testing/folders.rs"]
#[allow(dead_code, reason = "shared with the unit tests")]
mod folders;
#[path = "../../src/testing/traces.rs"]
mod traces;

use std::fs;
use std::path::{Path, PathBuf};

use gloom::Replay;
use gloom::data::Files;
use gloom::formats::map::{Grid, Map};
use gloom::replay::map_files;
use gloom::trace::Tracer;
use gloom::trace::games::{EXECUTABLE, as_in_the_oracle, folder_of};
use libtest_mimic::{Failed, Trial};

use crate::GameData;

/// Fewer would mean that some have gone missing.
const REPLAYS: usize = 41;
const LATER_REPLAYS: usize = 32;
const OWN_REPLAYS: usize = 8;

pub fn all() -> Vec<Trial> {
    let (gloom, mut trials) = (folders::gloom_data(), Vec::new());
    let later_games = ["massacre", "deluxe", "gloom3"].map(|name| (name, later_game(name, gloom.as_ref())));
    let with_own = gloom.clone().map(with_own_maps);
    let folders =
        [("replays", "", REPLAYS), ("later", "later/", LATER_REPLAYS), ("own", "own/", OWN_REPLAYS)];
    for (folder, prefix, least) in folders {
        let (paths, is_own) = (files_in(folder, "replay"), folder == "own");
        assert!(paths.len() >= least);
        for path in paths {
            let name = format!("{prefix}{}", path.file_stem().unwrap().display());
            let replay = Replay::parse(&fs::read_to_string(&path).unwrap()).expect(&name);
            let game = later_games.iter().find(|(game, _)| folder_of(replay.edition()) == Some(game));
            let data = game.map_or(if is_own { &with_own } else { &gloom }, |(_, data)| data).clone();
            let is_skipped = data.is_none();
            let test = move || {
                let data = data.ok_or("it needs its game's data")?;
                matches_its_trace(
                    &if is_own { data } else { with_grids_rebuilt(data, &replay)? },
                    &replay,
                    &path,
                )
            };
            trials.push(Trial::test(name, test).with_ignored_flag(is_skipped));
        }
    }
    trials
}

fn files_in(folder: &str, kind: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(folder));
    let mut paths: Vec<PathBuf> = files.unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == kind));
    paths.sort();
    paths
}

fn later_game(name: &str, gloom: Option<&GameData>) -> Option<GameData> {
    let executable = fs::read(folders::other_game_folder("massacre")?.join(EXECUTABLE)).unwrap();
    let game = GameData::open(folders::other_game_folder(name)?).unwrap();
    Some(as_in_the_oracle(game, gloom?, &executable))
}

/// Gloom with the built-in game's maps and walls, and the maps that were made in the editor, as an Amiga would have them.
fn with_own_maps(mut data: GameData) -> GameData {
    for (name, bytes) in gloom::builtin::game().files() {
        match name.strip_prefix("maps/") {
            Some(map) => data.insert(&format!("maps/glimmer-{map}"), bytes),
            None if name.starts_with("txts/") && !data.has(name) => data.insert(name, bytes),
            None => {}
        }
    }
    for path in files_in("own", "map") {
        data.insert(&format!("maps/{}", path.file_stem().unwrap().display()), &fs::read(path).unwrap());
    }
    data
}

/// The proof as wasm plays the maps as they are, and this one plays them with the grids that the editor would give them.
fn with_grids_rebuilt(mut data: GameData, replay: &Replay) -> Result<GameData, Failed> {
    for file in map_files(replay) {
        let mut map =
            Map { walls: Grid::default(), triggers: Grid::default(), ..Map::parse(&data.read(&file)?)? };
        map.rebuild_grids();
        data.insert(&file, &map.to_bytes()?);
    }
    Ok(data)
}

fn matches_its_trace(data: &GameData, replay: &Replay, path: &Path) -> Result<(), Failed> {
    let ours = Tracer::trace(data, replay)?;
    Ok(traces::compare(&ours, &fs::read_to_string(path.with_extension("trace"))?)?)
}
