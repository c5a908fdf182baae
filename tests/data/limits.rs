//! What is past a limit is refused, and what is irrelevant is not read.

use std::fs::File;

use gloom::GameData;
use gloom::data::collect::{Collector, MAX_ENTRIES};

use crate::support::*;

/// A sparse file, which would take minutes and all the memory to read.
fn huge(folder: &std::path::Path, name: &str) {
    File::create(folder.join(name)).unwrap().set_len(1 << 36).unwrap();
}

#[test]
fn huge_files_beside_a_game_are_not_read() {
    let game = folder(&installed("a"));
    for name in ["film.mkv", "backup.zip", "pics/holiday.tiff"] {
        huge(game.path(), name);
    }
    assert_eq!(contents(&GameData::open(game.path()).unwrap()), installed("a"));
}

#[test]
fn a_huge_archive_or_game_file_is_refused() {
    let game = folder(&installed("a"));
    huge(game.path(), "gloom.zip");
    let error = GameData::open(game.path().join("gloom.zip")).unwrap_err();
    assert_mentions(&error.to_string(), &["gloom.zip", "64 MiB"]);
    huge(game.path(), "maps/map1_1");
    assert_mentions(&GameData::open(game.path()).unwrap_err().to_string(), &["maps/map1_1", "4 MiB"]);
}

#[test]
fn a_zip_cannot_unpack_to_more_than_the_limits() {
    let one = zip(&files([("maps/bomb", &vec![0; 5 << 20])]));
    assert_mentions(&open_file("bomb.zip", &one).unwrap_err(), &["bomb.zip/maps/bomb", "4 MiB"]);

    let inner = zip(&files([("maps/bomb", &vec![0; 4 << 20])]));
    let many: Files = (0..40).map(|number| (format!("{number}.zip"), inner.clone())).collect();
    assert_mentions(&open_file("bomb.zip", &zip(&many)).unwrap_err(), &["bomb.zip", "128 MiB"]);
}

#[test]
fn crunched_files_count_at_their_unpacked_size() {
    let claim = b"CrM2\0\0\0\x40\0\0".to_vec();
    let many: Files = (0..40).map(|number| (format!("maps/{number}"), claim.clone())).collect();
    assert_mentions(&open_file("bomb.zip", &zip(&many)).unwrap_err(), &["128 MiB"]);
}

#[test]
fn a_zip_that_understates_a_size_is_not_believed() {
    let mut bomb = zip(&files([("maps/bomb", &vec![0; 5 << 20])]));
    let directory = bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[directory + 24..][..4].copy_from_slice(&100u32.to_le_bytes());
    assert_mentions(&open_file("bomb.zip", &bomb).unwrap_err(), &["bomb.zip", "maps/bomb"]);
}

#[test]
fn archives_nest_three_deep_and_no_more() {
    let wrap = |inner: Vec<u8>| zip(&files([("inner.zip", &inner)]));
    let three = wrap(wrap(zip(&installed("a"))));
    assert_eq!(contents(&open_file("a.zip", &three).unwrap()), installed("a"));
    assert_mentions(&open_file("a.zip", &wrap(three)).unwrap_err(), &["a.zip", "3 archives"]);
}

#[test]
fn depth_and_count_are_limited() {
    let deep = files([(&format!("{}maps/a", "d/".repeat(40)), b"")]);
    assert_mentions(&open_folder(&deep).unwrap_err(), &["32 folders"]);

    let mut collector = Collector::default();
    for _ in 0..MAX_ENTRIES {
        assert_eq!(collector.wants("home/film.mkv", 1 << 30), Ok(false));
    }
    assert_mentions(&collector.wants("home/one more", 1).unwrap_err().to_string(), &["home", "20000 files"]);
}

#[cfg(unix)]
#[test]
fn loops_and_broken_links_beside_a_game_do_no_harm() {
    let game = folder(&installed("a"));
    std::os::unix::fs::symlink(game.path(), game.path().join("loop")).unwrap();
    std::os::unix::fs::symlink("nowhere", game.path().join("broken")).unwrap();
    assert_eq!(contents(&GameData::open(game.path()).unwrap()), installed("a"));
}
