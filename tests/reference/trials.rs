//! Makes a test of each pair of files in replays/ (1995) and later/ (the later engine).

#[path = "../../src/testing/folders.rs"]
#[allow(dead_code, reason = "shared with the unit tests")]
mod folders;
#[path = "../../src/testing/traces.rs"]
mod traces;

use std::fs;
use std::path::{Path, PathBuf};

use gloom::Replay;
use gloom::trace::Tracer;
use gloom::trace::games::{EXECUTABLE, as_in_the_oracle, folder_of};
use libtest_mimic::{Failed, Trial};

use crate::GameData;

/// Fewer would mean that some have gone missing.
const REPLAYS: usize = 41;
const LATER_REPLAYS: usize = 32;

pub fn all() -> Vec<Trial> {
    let (gloom, mut trials) = (folders::gloom_data(), Vec::new());
    let later_games = ["massacre", "deluxe", "gloom3"].map(|name| (name, later_game(name, gloom.as_ref())));
    for (folder, prefix, least) in [("replays", "", REPLAYS), ("later", "later/", LATER_REPLAYS)] {
        let paths = replays_in(folder);
        assert!(paths.len() >= least);
        for path in paths {
            let name = format!("{prefix}{}", path.file_stem().unwrap().display());
            let replay = Replay::parse(&fs::read_to_string(&path).unwrap()).expect(&name);
            let game = later_games.iter().find(|(game, _)| folder_of(replay.edition()) == Some(game));
            let data = game.map_or(&gloom, |(_, data)| data).clone();
            let is_skipped = data.is_none();
            let test = move || matches_its_trace(&data.ok_or("it needs its game's data")?, &replay, &path);
            trials.push(Trial::test(name, test).with_ignored_flag(is_skipped));
        }
    }
    trials
}

fn replays_in(folder: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference").join(folder));
    let mut paths: Vec<PathBuf> = files.unwrap().map(|file| file.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "replay"));
    paths.sort();
    paths
}

fn later_game(name: &str, gloom: Option<&GameData>) -> Option<GameData> {
    let executable = fs::read(folders::other_game_folder("massacre")?.join(EXECUTABLE)).unwrap();
    let game = GameData::open(folders::other_game_folder(name)?).unwrap();
    Some(as_in_the_oracle(game, gloom?, &executable))
}

fn matches_its_trace(data: &GameData, replay: &Replay, path: &Path) -> Result<(), Failed> {
    let ours = Tracer::trace(data, replay)?;
    Ok(traces::compare(&ours, &fs::read_to_string(path.with_extension("trace"))?)?)
}
