//! A map that loads lists only zones that it has, and is written as a file that reads back the same.

#![no_main]

use gloom::formats::map::{GRID_SIDE, Map};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(map) = Map::parse(file) else { return };
    for grid in [&map.walls, &map.triggers] {
        for cell in 0..GRID_SIDE * GRID_SIDE {
            let zones = grid.cell(cell % GRID_SIDE, cell / GRID_SIDE);
            assert!(zones.iter().all(|&zone| usize::from(zone) < map.zones.len()));
        }
    }
    // Cells may share one list in a file, and so have more entries than can be written apart.
    let Ok(copy) = map.to_bytes() else { return };
    assert_eq!(Map { layout: map.layout.clone(), ..Map::parse(&copy).unwrap() }, map);
});
