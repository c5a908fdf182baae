//! A map that loads lists only zones that it has.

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
});
