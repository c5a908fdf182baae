//! Levels, as values that can be read, changed and written.
//!
//! ```text
//! offsets of: grid  zones  zone lists  animations  texture names  events 1…24    (u32 each)
//! grid: 32×32 cells by z, then x, each (walls − 1, first, triggers − 1, first), into the zone lists
//! ```
//!
//! This makes a room with one wall:
//!
//! ```
//! use gloom::formats::map::{Action, Map, Point, Pose, Zone};
//!
//! let mut map = Map { texture_files: vec!["txt1_1".to_owned()], ..Map::default() };
//! map.zones.push(Zone::wall(Point { x: 256, z: 512 }, Point { x: 768, z: 512 }, 0));
//! map.events[0].push(Action::Spawn(0, Pose { x: 512, z: 256, ..Pose::default() }));
//! map.rebuild_grids();
//! assert_eq!(Map::parse(&map.to_bytes()?)?.zones[0].length, 512);
//! # Ok::<(), gloom::formats::Fault>(())
//! ```

mod event;
mod grid;
mod triggers;
mod zone;

pub use event::{Action, EVENTS, MAX_POLYGON_WALLS, Motion, OBJECT_TYPES, Pose};
pub use grid::{CELL_SIDE, GRID_SIDE, Grid, NEIGHBOURS};
pub use triggers::{EXIT, FIRST_REPEATING};
pub use zone::{Point, ZONE_BYTES, Zone, ZoneKind};

use super::texture::TEXTURES_PER_FILE;
use super::writer::Writer;
use super::{Fault, Reader, ensure};

/// The original addresses zones with a signed word of bytes.
pub const MAX_ZONES: usize = 1024;
/// The most files of wall textures that a map names.
pub const MAX_TEXTURE_FILES: usize = 8;
/// Texture numbers are below this.
pub const TEXTURES: usize = MAX_TEXTURE_FILES * TEXTURES_PER_FILE;

/// The offsets of the five sections that come before the events.
const SECTION_OFFSETS_BYTES: usize = 4 * 5;
const HEADER_BYTES: usize = SECTION_OFFSETS_BYTES + 4 * EVENTS;

/// A level. Zones, textures and object types are named by their numbers, which reading and writing both check.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Map {
    /// Walls and trigger lines.
    pub zones: Vec<Zone>,
    /// Each cell's walls. After a change to the zones, [`Self::rebuild_grids`] works this out again.
    pub walls: Grid,
    /// Each cell's trigger lines, likewise.
    pub triggers: Grid,
    /// Runs of textures that take each other's places.
    pub animations: Vec<Animation>,
    /// The names of its files of wall textures. Each takes twenty texture numbers.
    pub texture_files: Vec<String>,
    /// What events 1 to 24 do.
    pub events: [Vec<Action>; EVENTS],
    /// What its file has that makes no difference to the game.
    pub layout: Layout,
}

/// A run of textures that rotates by one place every `period` ticks.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Animation {
    /// The texture numbers.
    pub textures: std::ops::Range<usize>,
    /// Ticks between steps.
    pub period: i16,
    /// Ticks until the next step.
    pub countdown: i16,
}

/// How one editor's files differ from another's. It is kept so that a map is written as it was read.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Layout {
    /// Whether each section starts at a multiple of four bytes, as the original editor's do, and not merely of two.
    pub aligns_to_longs: bool,
    /// A sixth section, which an early version of that editor wrote before the events and the game never reads.
    pub unused_section: Option<Vec<u8>>,
}

impl Map {
    /// Reads and checks a level's unpacked file.
    pub fn parse(file: &[u8]) -> Result<Self, Fault> {
        let mut header = Reader::at(file, 0, "its header")?;
        let (grid_at, zones_at, lists_at) = (header.offset()?, header.offset()?, header.offset()?);
        let (animations_at, names_at) = (header.offset()?, header.offset()?);
        ensure!(
            grid_at >= HEADER_BYTES && grid_at < zones_at && zones_at <= lists_at,
            "it is not a Gloom map"
        );

        let count = (lists_at - zones_at) / ZONE_BYTES;
        ensure!(count <= MAX_ZONES, "it has {count} zones; the most is {MAX_ZONES}");
        let mut records = Reader::at(file, zones_at, "its zones")?;
        let zones = (0..count).map(|_| Zone::read(&mut records)).collect::<Result<_, _>>()?;

        // The list ends where the grid starts, however many sections come before it (`initmap`).
        let mut list = Reader::at(file, grid_at - 4 * EVENTS, "its list of events")?;
        let (mut events, mut events_at) = (<[Vec<Action>; EVENTS]>::default(), [0; EVENTS]);
        for index in 0..EVENTS {
            events_at[index] = list.offset()?;
            events[index] = event::read(file, events_at[index], index + 1, count)?;
        }
        ensure!(
            events[0].iter().any(|action| matches!(action, Action::Spawn(0, _))),
            "it has no start for player 1"
        );

        let mut names = Reader::at(file, names_at, "its texture names")?;
        let mut texture_files: Vec<String> =
            (0..MAX_TEXTURE_FILES).map(|_| names.string()).collect::<Result<_, _>>()?;
        texture_files.retain(|name| !name.is_empty());

        let has_unused_section = grid_at == HEADER_BYTES + 4;
        let unused_section = if has_unused_section { file.get(header.offset()?..events_at[0]) } else { None };
        let layout = Layout {
            aligns_to_longs: [animations_at, names_at]
                .iter()
                .chain(&events_at)
                .all(|at| at.is_multiple_of(4)),
            unused_section: unused_section.map(Vec::from),
        };
        Ok(Self {
            walls: Grid::read(file, grid_at, lists_at, count)?,
            triggers: Grid::read(file, grid_at + 4, lists_at, count)?,
            animations: read_animations(Reader::at(file, animations_at, "its animations")?)?,
            zones,
            texture_files,
            events,
            layout,
        })
    }

    /// Writes the level's file, unpacked, or says why the game would refuse it.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Fault> {
        let mut file = Writer::default();
        let [grid_at, zones_at, lists_at, animations_at, names_at] = [4; 5].map(|bytes| file.reserve(bytes));
        let unused = self.layout.unused_section.as_ref().map(|bytes| (file.reserve(4), bytes));
        let events_at = file.reserve(4 * EVENTS);
        let start_section = |file: &mut Writer, slot: usize| {
            file.align(if self.layout.aligns_to_longs { 4 } else { 2 });
            file.point_here(slot);
        };

        start_section(&mut file, grid_at);
        let lists = Grid::write([&self.walls, &self.triggers], &mut file)?;
        start_section(&mut file, zones_at);
        file.0.extend(self.zones.iter().flat_map(Zone::to_bytes));
        start_section(&mut file, lists_at);
        file.words(lists);
        start_section(&mut file, animations_at);
        write_animations(&mut file, &self.animations)?;
        start_section(&mut file, names_at);
        write_names(&mut file, &self.texture_files)?;
        if let Some((slot, bytes)) = unused {
            start_section(&mut file, slot);
            file.0.extend(bytes);
        }
        for (index, actions) in self.events.iter().enumerate() {
            start_section(&mut file, events_at + 4 * index);
            event::write(&mut file, index + 1, actions)?;
        }
        // All that could be written is left to the reader to check, so that each limit is in one place.
        Self::parse(&file.0)?;
        Ok(file.0)
    }

    /// Lists each wall and trigger line in the cells that it crosses, just as the original editor does.
    pub fn rebuild_grids(&mut self) {
        self.walls = Grid::of_zones(&self.zones, ZoneKind::Wall);
        self.triggers = Grid::of_zones(&self.zones, ZoneKind::Trigger);
    }
}

fn read_animations(mut reader: Reader) -> Result<Vec<Animation>, Fault> {
    let mut animations = Vec::new();
    while let count @ 1.. = usize::from(reader.u16()?) {
        let first = usize::from(reader.u16()?);
        let animation =
            Animation { textures: first..first + count, period: reader.i16()?, countdown: reader.i16()? };
        animation.check()?;
        ensure!(animations.len() < TEXTURES, "it has more than {TEXTURES} animations");
        animations.push(animation);
    }
    Ok(animations)
}

fn write_animations(file: &mut Writer, animations: &[Animation]) -> Result<(), Fault> {
    for animation @ Animation { textures, period, countdown } in animations {
        animation.check()?;
        file.words([textures.len() as i16, textures.start as i16, *period, *countdown]);
    }
    file.words([0]);
    Ok(())
}

impl Animation {
    fn check(&self) -> Result<(), Fault> {
        ensure!(!self.textures.is_empty(), "an animation has no textures");
        ensure!(self.textures.end <= TEXTURES, "an animation runs past texture {}", TEXTURES - 1);
        Ok(())
    }
}

fn write_names(file: &mut Writer, names: &[String]) -> Result<(), Fault> {
    let count = names.len();
    ensure!(count <= MAX_TEXTURE_FILES, "it has {count} texture files; the most is {MAX_TEXTURE_FILES}");
    for name in names {
        let is_latin1 = name.chars().all(|letter| ('\x01'..='\u{ff}').contains(&letter));
        ensure!(is_latin1 && !name.is_empty(), "{name:?} is not the name of a file on an Amiga");
        file.0.extend(name.chars().map(|letter| letter as u8));
        file.0.push(0);
    }
    file.reserve(MAX_TEXTURE_FILES - count);
    Ok(())
}

#[cfg(test)]
mod tests;
