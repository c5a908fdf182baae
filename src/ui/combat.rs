//! The arenas of a two-player combat game.

use super::assets::Assets;
use crate::data::Files;
use crate::machine::Random;

/// The lives that a combat game can start with.
pub const LIVES: std::ops::RangeInclusive<i16> = 2..=9;

/// The series of a map named as an arena is.
pub fn series_of(map: &str) -> Option<usize> {
    map.to_ascii_lowercase().strip_prefix("com")?.split_once('_')?.0.parse().ok()
}

/// The arenas of a series that the data has.
pub fn arenas(assets: &Assets, series: usize) -> Vec<String> {
    (1..=7)
        .map(|arena| format!("com{series}_{arena}"))
        .filter(|map| assets.data.has(&assets.edition.files.map_file(map)))
        .collect()
}

/// A round's arena. Each comes up once before any comes up again (`pickcombat`).
pub fn arena(assets: &Assets, series: usize, seed: u16, round: u16) -> Option<String> {
    let (mut random, mut left, mut pick) = (Random::new(seed), Vec::new(), None);
    for _ in 0..=round {
        if left.is_empty() {
            left = arenas(assets, series);
        }
        let place = random.below(left.len() as i16).index();
        pick = (place < left.len()).then(|| left.swap_remove(place));
    }
    pick
}
