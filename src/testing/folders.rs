//! Finds the game data that some tests need. The integration tests include this file too.

use std::io::Write;
use std::path::PathBuf;

use super::GameData;

fn data_is_required() -> bool {
    std::env::var_os("GLOOM_REQUIRE_DATA").is_some()
}

/// Says that the running test is skipped, and why. With `GLOOM_REQUIRE_DATA` set, fails it instead.
#[expect(clippy::explicit_write, reason = "the harness hides what a passing test prints with `eprintln!`")]
pub fn skip(advice: &str) {
    assert!(!data_is_required(), "{advice}");
    let test = std::thread::current();
    writeln!(std::io::stderr(), "SKIPPED {}: {advice}", test.name().unwrap_or("a test")).unwrap();
}

fn or_skip(folder: Option<PathBuf>, advice: &str) -> Option<PathBuf> {
    if folder.is_none() {
        skip(advice);
    }
    folder
}

fn find_gloom() -> Option<PathBuf> {
    let beside_checkout = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../GloomAmiga");
    Some(std::env::var_os("GLOOM_DATA").map_or(beside_checkout, PathBuf::from)).filter(|path| path.is_dir())
}

/// Whether a test that can do without Gloom's data must use it: it is there, or it is required.
pub fn has_gloom() -> bool {
    data_is_required() || find_gloom().is_some()
}

/// The folder with Gloom's own data, or `None` after a [`skip`].
pub fn gloom_folder() -> Option<PathBuf> {
    or_skip(find_gloom(), "it needs Gloom's data; run ./build.sh fetch or set GLOOM_DATA")
}

/// Gloom's own data.
pub fn gloom_data() -> Option<GameData> {
    gloom_folder().map(|folder| GameData::open(folder).unwrap())
}

/// The folder of Gloom Deluxe (`deluxe`), Gloom 3 (`gloom3`) or Zombie Massacre (`massacre`).
pub fn other_game_folder(name: &str) -> Option<PathBuf> {
    let games = std::env::var_os("GLOOM_GAMES").map(PathBuf::from).filter(|path| path.is_dir());
    or_skip(games, "it needs GLOOM_GAMES to name a folder with massacre/, deluxe/ and gloom3/")
        .map(|games| games.join(name))
}
