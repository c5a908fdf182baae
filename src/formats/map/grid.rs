//! The index by which the game finds the zones near a place.

use super::{Point, Zone, ZoneKind};
use crate::formats::writer::Writer;
use crate::formats::{Fault, Reader, ensure};

/// The grid has this many cells a side.
pub const GRID_SIDE: usize = 32;
/// A cell's side, in world units.
pub const CELL_SIDE: i32 = 256;
/// Where the game looks for zones: the cell itself, then its neighbours, in the order that breaks ties (`checkoffs`).
pub const NEIGHBOURS: [[isize; 2]; 9] =
    [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];

const CELLS: usize = GRID_SIDE * GRID_SIDE;
const MAX_ZONES_IN_CELL: i16 = 128;
/// The original editor finds a zone's cells by drawing it on its screen, where a pixel is this many units.
const DOT: i32 = 32;

/// Which zones cross each cell, by their numbers. The order in a cell decides ties between walls.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    starts: Vec<u32>,
    zones: Vec<u16>,
}

impl Default for Grid {
    fn default() -> Self {
        Self::from_fn(|_, _| [])
    }
}

impl Grid {
    /// The grid whose cell at each `x` and `z` lists these zones.
    pub fn from_fn<Zones: IntoIterator<Item = u16>>(mut cell: impl FnMut(usize, usize) -> Zones) -> Self {
        let mut grid = Self { starts: vec![0], zones: Vec::new() };
        for number in 0..CELLS {
            grid.zones.extend(cell(number % GRID_SIDE, number / GRID_SIDE));
            grid.starts.push(grid.zones.len() as u32);
        }
        grid
    }

    /// The grid that the original editor writes for the zones of one kind (`checksquare`).
    pub fn of_zones(zones: &[Zone], kind: ZoneKind) -> Self {
        let mut cells = vec![Vec::new(); CELLS];
        for (number, zone) in (0..=u16::MAX).zip(zones) {
            if zone.kind != kind || zone.normal == Point::default() {
                continue;
            }
            for [x, z] in dots_of(zone).map(|dot| dot.map(|part| part.div_euclid(CELL_SIDE / DOT) as usize)) {
                if x < GRID_SIDE && z < GRID_SIDE && cells[z * GRID_SIDE + x].last() != Some(&number) {
                    cells[z * GRID_SIDE + x].push(number);
                }
            }
        }
        Self::from_fn(|x, z| std::mem::take(&mut cells[z * GRID_SIDE + x]))
    }

    /// The zones in a cell; none outside the grid.
    #[inline]
    pub fn cell(&self, x: usize, z: usize) -> &[u16] {
        if x >= GRID_SIDE || z >= GRID_SIDE {
            return &[];
        }
        let cell = z * GRID_SIDE + x;
        &self.zones[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// Every zone that a cell lists, some more than once.
    pub fn listed(&self) -> &[u16] {
        &self.zones
    }

    /// Reads one of the two grids, whose entries alternate in the file.
    pub(super) fn read(
        file: &[u8],
        cells_at: usize,
        lists_at: usize,
        zone_count: usize,
    ) -> Result<Self, Fault> {
        let mut grid = Self { starts: vec![0], zones: Vec::new() };
        for cell in 0..CELLS {
            let mut entry = Reader::at(file, cells_at + 8 * cell, "its grid")?;
            let (last, first) = (entry.i16()?, usize::from(entry.u16()?));
            ensure!(last < MAX_ZONES_IN_CELL, "cell {cell} has more than {MAX_ZONES_IN_CELL} zones");
            for place in 0..=last {
                let zone =
                    Reader::at(file, lists_at + 2 * (first + place as usize), "its zone lists")?.u16()?;
                ensure!(usize::from(zone) < zone_count, "cell {cell} lists zone {zone} of {zone_count}");
                grid.zones.push(zone);
            }
            grid.starts.push(grid.zones.len() as u32);
        }
        Ok(grid)
    }

    /// Writes the entries of both grids, and returns the zone lists that they point into.
    pub(super) fn write(grids: [&Self; 2], file: &mut Writer) -> Result<Vec<u16>, Fault> {
        let mut lists = Vec::new();
        for cell in 0..CELLS {
            for grid in grids {
                let zones = grid.cell(cell % GRID_SIDE, cell / GRID_SIDE);
                ensure!(
                    zones.len() <= MAX_ZONES_IN_CELL as usize,
                    "cell {cell} has more than {MAX_ZONES_IN_CELL} zones"
                );
                ensure!(lists.len() <= u16::MAX.into(), "its cells list more than {} zones in all", u16::MAX);
                file.words([zones.len() as i32 - 1, lists.len() as i32]);
                lists.extend(zones);
            }
        }
        Ok(lists)
    }
}

/// The pixels of a zone's line. It is drawn from its southern end, and a tie goes to the pixel nearer that end.
fn dots_of(zone: &Zone) -> impl Iterator<Item = [i32; 2]> {
    let mut ends =
        [zone.left, zone.right].map(|end| [end.x, end.z].map(|part| i32::from(part).div_euclid(DOT)));
    if ends[0][1] > ends[1][1] {
        ends.reverse();
    }
    let [from, to] = ends;
    let run = [0, 1].map(|axis| to[axis] - from[axis]);
    let steps = run[0].abs().max(run[1].abs()).max(1);
    let moved = move |run: i32, step: i32| run.signum() * ((2 * step * run.abs() + steps - 1) / (2 * steps));
    (0..=steps).map(move |step| [0, 1].map(|axis| from[axis] + moved(run[axis], step)))
}
