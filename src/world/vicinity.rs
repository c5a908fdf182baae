//! The zones that an object at each place could touch.

use super::walls::Point;
use crate::formats::map::{GRID_SIDE, Grid, MAX_ZONES, NEIGHBOURS};

/// The grid, and a ring of cells around it.
const SIDE: usize = GRID_SIDE + 2;

/// For each cell, the zones in it and around it: once each, in the order in which the original meets them.
pub struct Vicinity {
    starts: Vec<u32>,
    zones: Vec<u16>,
}

impl Vicinity {
    pub fn new(grid: &Grid) -> Self {
        let (mut starts, mut zones) = (vec![0], Vec::new());
        let mut last_met_from = [usize::MAX; MAX_ZONES];
        for cell in 0..SIDE * SIDE {
            for [x, z] in NEIGHBOURS {
                let (x, z) =
                    ((cell % SIDE).wrapping_add_signed(x - 1), (cell / SIDE).wrapping_add_signed(z - 1));
                let is_new =
                    |&&zone: &&u16| std::mem::replace(&mut last_met_from[usize::from(zone)], cell) != cell;
                zones.extend(grid.cell(x, z).iter().filter(is_new));
            }
            starts.push(zones.len() as u32);
        }
        Self { starts, zones }
    }

    #[inline]
    pub fn of(&self, point: Point) -> &[u16] {
        let (x, z) = (((point.x >> 8) + 1).index(), ((point.z >> 8) + 1).index());
        if x >= SIDE || z >= SIDE {
            return &[];
        }
        let cell = z * SIDE + x;
        &self.zones[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }
}
