//! Levels (`maps/*`).
//!
//! ```text
//! offsets of: grid  zones  zone lists  animations  texture names  events 1…24    (u32 each)
//! grid: 32×32 cells by z, then x, each (walls − 1, first, triggers − 1, first), into the zone lists
//! ```

use super::{Fault, Reader, ensure};

/// The grid has this many cells a side.
pub const GRID_SIDE: usize = 32;
/// The size of a wall or trigger line; `world::Zone` gives the layout.
pub const ZONE_BYTES: usize = 32;
/// The original addresses zones with a signed word of bytes.
pub const MAX_ZONES: usize = 1024;
/// Events are numbered from 1, which runs as the level loads, to this, the exit.
pub const EVENTS: usize = 24;
/// Object types are numbered below this.
pub const OBJECT_TYPES: u16 = 24;
/// Texture numbers are below this: eight files of twenty.
pub const TEXTURES: usize = 160;
/// The most walls that turn or morph as one.
pub const MAX_POLYGON_WALLS: usize = 32;

const MAX_ZONES_IN_CELL: i16 = 128;
const MAX_ACTIONS: usize = 1024;

/// A level, with every index checked.
#[derive(Debug, Clone)]
pub struct Map {
    /// Each cell's walls.
    pub walls: Grid,
    /// Each cell's trigger lines.
    pub triggers: Grid,
    /// Walls and trigger lines, as stored.
    pub zones: Vec<[u8; ZONE_BYTES]>,
    /// Runs of textures that take each other's places.
    pub animations: Vec<Animation>,
    /// Files in `txts/`.
    pub texture_files: Vec<String>,
    /// What events 1 to 24 do.
    pub events: Vec<Vec<Action>>,
}

/// Which zones cross each cell of 256×256 units.
#[derive(Debug, Clone)]
pub struct Grid {
    starts: Vec<u32>,
    zones: Vec<u16>,
}

/// A run of textures that rotates by one place every `period` ticks.
#[derive(Debug, Clone)]
pub struct Animation {
    /// The texture numbers.
    pub textures: std::ops::Range<usize>,
    /// Ticks between steps.
    pub period: i16,
    /// Ticks until the next step.
    pub countdown: i16,
}

/// A place and the direction faced there.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pose {
    /// East.
    pub x: i16,
    /// Down.
    pub y: i16,
    /// North.
    pub z: i16,
    /// In 256ths of a turn, clockwise from north.
    pub heading: i16,
}

/// One step of an event (`exec_loop`), with its number in the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// 1: add an object of a type.
    Spawn(u16, Pose),
    /// 2: slide a wall open.
    OpenDoor(u16),
    /// 3: teleport the player or, if `y` is not 0, walk them up to a Defender cabinet.
    Teleport(Pose),
    /// 4: load an object type's sprites. The file has a list, ended by −1.
    Load(u16),
    /// 5: give a wall another first texture.
    ChangeTexture(u16, u8),
    /// 6: set a ring of walls moving.
    Move(Motion),
}

/// How a ring of walls moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Motion {
    /// The first wall.
    pub first: u16,
    /// How many walls. A morph's target shape is as many zones again, straight after.
    pub count: u16,
    /// Each tick, in 1024ths of a turn or 16384ths of a morph.
    pub speed: i16,
    /// [`Self::MORPHS`] and [`Self::REPEATS`].
    pub flags: i16,
}

impl Motion {
    /// It changes shape rather than turning.
    pub const MORPHS: i16 = 1;
    /// The morph goes back and forth.
    pub const REPEATS: i16 = 2;
}

impl Map {
    /// Reads and checks a level.
    pub fn parse(file: &[u8]) -> Result<Self, Fault> {
        let mut header = Reader::at(file, 0, "its header")?;
        let (grid_at, zones_at, lists_at) = (header.offset()?, header.offset()?, header.offset()?);
        let (animations_at, names_at) = (header.offset()?, header.offset()?);
        ensure!(
            grid_at >= 20 + 4 * EVENTS && grid_at < zones_at && zones_at <= lists_at,
            "it is not a Gloom map"
        );

        let count = (lists_at - zones_at) / ZONE_BYTES;
        ensure!(count <= MAX_ZONES, "it has {count} zones; the most is {MAX_ZONES}");
        let zones =
            Reader::at(file, zones_at, "its zones")?.bytes(count * ZONE_BYTES)?.as_chunks().0.to_vec();

        // The table ends where the grid starts: an older format has a longer header before it.
        let mut table = Reader::at(file, grid_at - 4 * EVENTS, "its list of events")?;
        let events = (1..=EVENTS).map(|number| parse_event(file, table.offset()?, number, count));
        let events: Vec<Vec<Action>> = events.collect::<Result<_, _>>()?;
        ensure!(
            events[0].iter().any(|action| matches!(action, Action::Spawn(0, _))),
            "it has no start for player 1"
        );

        let mut names = Reader::at(file, names_at, "its texture names")?;
        let mut texture_files: Vec<String> = (0..8).map(|_| names.string()).collect::<Result<_, _>>()?;
        texture_files.retain(|name| !name.is_empty());

        Ok(Self {
            walls: Grid::parse(file, grid_at, lists_at, count)?,
            triggers: Grid::parse(file, grid_at + 4, lists_at, count)?,
            animations: parse_animations(Reader::at(file, animations_at, "its animations")?)?,
            zones,
            texture_files,
            events,
        })
    }
}

impl Grid {
    fn parse(file: &[u8], cells_at: usize, lists_at: usize, zone_count: usize) -> Result<Self, Fault> {
        let mut grid = Self { starts: vec![0], zones: Vec::new() };
        for cell in 0..GRID_SIDE * GRID_SIDE {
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
}

fn parse_animations(mut reader: Reader) -> Result<Vec<Animation>, Fault> {
    let mut animations = Vec::new();
    while let count @ 1.. = usize::from(reader.u16()?) {
        let first = usize::from(reader.u16()?);
        ensure!(first + count <= TEXTURES, "an animation runs past texture {}", TEXTURES - 1);
        ensure!(animations.len() < TEXTURES, "it has more than {TEXTURES} animations");
        animations.push(Animation {
            textures: first..first + count,
            period: reader.i16()?,
            countdown: reader.i16()?,
        });
    }
    Ok(animations)
}

fn parse_event(file: &[u8], offset: usize, event: usize, zone_count: usize) -> Result<Vec<Action>, Fault> {
    let zones = |first: u16, count: u16| {
        let end = usize::from(first) + usize::from(count);
        ensure!(end <= zone_count, "event {event} uses zone {} of {zone_count}", end - 1);
        Ok(first)
    };
    let object_type = |number: u16| {
        ensure!(number < OBJECT_TYPES, "event {event} uses object type {number}, which does not exist");
        Ok(number)
    };
    let mut reader = Reader::at(file, offset, "an event")?;
    let mut actions = Vec::new();
    loop {
        match reader.u16()? {
            0 => return Ok(actions),
            1 => actions.push(Action::Spawn(object_type(reader.u16()?)?, parse_pose(&mut reader)?)),
            2 => actions.push(Action::OpenDoor(zones(reader.u16()?, 1)?)),
            3 => actions.push(Action::Teleport(parse_pose(&mut reader)?)),
            4 => {
                while let number @ ..0x8000 = reader.u16()? {
                    actions.push(Action::Load(object_type(number)?));
                }
            }
            5 => actions.push(Action::ChangeTexture(zones(reader.u16()?, 1)?, reader.u16()? as u8)),
            6 => {
                let (first, count, speed, flags) =
                    (reader.u16()?, reader.u16()?, reader.i16()?, reader.i16()?);
                let fits = (1..=MAX_POLYGON_WALLS).contains(&count.into());
                ensure!(
                    fits,
                    "event {event} moves {count} walls as one; it must be 1 to {MAX_POLYGON_WALLS}"
                );
                zones(first, if flags & Motion::MORPHS == 0 { count } else { 2 * count })?;
                actions.push(Action::Move(Motion { first, count, speed, flags }));
            }
            unknown => {
                return Err(Fault::Invalid(format!("event {event} has the unknown command {unknown}")));
            }
        }
        ensure!(actions.len() <= MAX_ACTIONS, "event {event} has more than {MAX_ACTIONS} commands");
    }
}

fn parse_pose(reader: &mut Reader) -> Result<Pose, Fault> {
    Ok(Pose { x: reader.i16()?, y: reader.i16()?, z: reader.i16()?, heading: reader.i16()? })
}
