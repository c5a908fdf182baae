//! Makes a test of each pair of files in replays/.

#[path = "../../src/testing/folders.rs"]
#[allow(dead_code, reason = "shared with the unit tests")]
mod folders;
#[path = "../../src/testing/traces.rs"]
mod traces;

use std::fs;
use std::path::Path;

use gloom::Replay;
use gloom::trace::Tracer;
use libtest_mimic::{Failed, Trial};

use crate::GameData;

/// Fewer would mean that some have gone missing.
const REPLAYS: usize = 41;

pub fn all() -> Vec<Trial> {
    let data = folders::gloom_data();
    let mut trials = Vec::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference/replays")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "replay") {
            let (name, data) = (path.file_stem().unwrap().to_string_lossy().into_owned(), data.clone());
            let is_skipped = data.is_none();
            let test = move || matches_its_trace(&data.ok_or("it needs Gloom's data")?, &path);
            trials.push(Trial::test(name, test).with_ignored_flag(is_skipped));
        }
    }
    assert!(trials.len() >= REPLAYS);
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    trials
}

fn matches_its_trace(data: &GameData, path: &Path) -> Result<(), Failed> {
    let ours = Tracer::trace(data, &Replay::parse(&fs::read_to_string(path)?)?)?;
    Ok(traces::compare(&ours, &fs::read_to_string(path.with_extension("trace"))?)?)
}
