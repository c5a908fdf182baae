//! Every map that is read is written back to the same bytes, and an original one is even when its grids are rebuilt.

use std::fs;
use std::path::Path;

use gloom::formats::crunch;
use gloom::formats::map::{Grid, Map};
use gloom::mapkit;

use crate::{VERSION_1, file, names, testing};

fn assert_copies(name: &str, file: &[u8]) {
    let file = crunch::unpack(file).unwrap();
    let copy =
        Map::parse(&file).and_then(|map| map.to_bytes()).unwrap_or_else(|fault| panic!("{name}: {fault}"));
    assert!(copy == *file, "{name} is written differently");
}

fn assert_folder_copies(folder: &Path, count: usize) {
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= count, "{} has only {} maps", folder.display(), paths.len());
    for path in paths {
        let (name, file) = (path.display().to_string(), fs::read(&path).unwrap());
        assert_copies(&name, &file);
        let map = Map::parse(&crunch::unpack(&file).unwrap()).unwrap();
        let mut rebuilt = Map { walls: Grid::default(), triggers: Grid::default(), ..map.clone() };
        rebuilt.rebuild_grids();
        assert!(rebuilt == map, "{name} gets another grid");
    }
}

#[test]
fn the_maps_of_gloom() {
    let Some(gloom) = testing::gloom_folder() else { return };
    assert_folder_copies(&gloom.join("data/maps"), 42);
    assert_folder_copies(&gloom.join("maps"), 42);
    assert_folder_copies(&gloom.join("maps2"), 18);
}

#[test]
fn the_maps_of_the_three_later_games() {
    for (game, folder, count) in [("deluxe", "maps", 42), ("gloom3", "maps", 71), ("massacre", "lvls", 42)] {
        let Some(game) = testing::other_game_folder(game) else { return };
        assert_folder_copies(&game.join(folder), count);
    }
}

#[test]
fn the_maps_that_the_compiler_makes() {
    for name in names("maps/") {
        assert_copies(name, &file(name));
    }
    let built = mapkit::build(VERSION_1).unwrap();
    assert_copies("map-v1.txt", &built);
    assert_eq!(mapkit::compile(VERSION_1).unwrap(), Map::parse(&built).unwrap());
}
