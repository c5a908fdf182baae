//! The grid of a compiled map.
//!
//! It lists a zone in more cells than [`Map::rebuild_grids`](crate::formats::map::Map::rebuild_grids) does. Saves name
//! the digest of a map's bytes, so those of a `gloom-map 1` text never change.

use crate::formats::map::{CELL_SIDE, Grid, Zone, ZoneKind};

/// Lists each zone of one kind in every cell that it touches.
pub fn grid(zones: &[Zone], kind: ZoneKind) -> Grid {
    Grid::from_fn(|x, z| {
        let numbered = (0..=u16::MAX).zip(zones);
        numbered.filter(move |(_, zone)| zone.kind == kind && touches(zone, x, z)).map(|(number, _)| number)
    })
}

/// Whether a zone is in a cell or on its edge.
fn touches(zone: &Zone, cell_x: usize, cell_z: usize) -> bool {
    let [(left_x, left_z), (right_x, right_z)] =
        [zone.left, zone.right].map(|end| (i64::from(end.x), i64::from(end.z)));
    let [[west, east], [south, north]] =
        [cell_x, cell_z].map(|cell| [cell, cell + 1].map(|edge| edge as i64 * i64::from(CELL_SIDE)));
    let overlaps = left_x.min(right_x) <= east
        && left_x.max(right_x) >= west
        && left_z.min(right_z) <= north
        && left_z.max(right_z) >= south;
    let sides = [(west, south), (east, south), (west, north), (east, north)]
        .map(|(x, z)| (right_x - left_x) * (z - left_z) - (right_z - left_z) * (x - left_x));
    overlaps && sides.iter().any(|&side| side <= 0) && sides.iter().any(|&side| side >= 0)
}
