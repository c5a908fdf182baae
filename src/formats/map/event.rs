//! What happens as a level loads, and when a player crosses a trigger line.

use crate::formats::writer::Writer;
use crate::formats::{Fault, Reader, ensure};

/// Events are numbered from 1, which runs as the level loads, to this, the exit.
pub const EVENTS: usize = 24;
/// Object types are numbered below this.
pub const OBJECT_TYPES: u16 = 24;
/// The most walls that turn or morph as one.
pub const MAX_POLYGON_WALLS: usize = 32;

const MAX_ACTIONS: usize = 1024;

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
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    /// 1: add an object of a type.
    Spawn(u16, Pose),
    /// 2: slide a wall open.
    OpenDoor(u16),
    /// 3: teleport the player or, if `y` is not 0, walk them up to a Defender cabinet.
    Teleport(Pose),
    /// 4: load the sprites of these object types.
    Load(Vec<u16>),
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

/// Reads and checks the actions of event number `event`.
pub(super) fn read(
    file: &[u8],
    offset: usize,
    event: usize,
    zone_count: usize,
) -> Result<Vec<Action>, Fault> {
    let zones = |first: u16, count: u16| {
        let end = usize::from(first) + usize::from(count);
        ensure!(end <= zone_count, "event {event} uses zone {} of {zone_count}", end - 1);
        Ok(first)
    };
    let mut reader = Reader::at(file, offset, "an event")?;
    let (mut actions, mut commands) = (Vec::new(), 0);
    loop {
        match reader.u16()? {
            0 => return Ok(actions),
            1 => actions.push(Action::Spawn(check_type(event, reader.u16()?)?, read_pose(&mut reader)?)),
            2 => actions.push(Action::OpenDoor(zones(reader.u16()?, 1)?)),
            3 => actions.push(Action::Teleport(read_pose(&mut reader)?)),
            4 => {
                let mut types = Vec::new();
                while let number @ ..0x8000 = reader.u16()? {
                    types.push(check_type(event, number)?);
                }
                // Each type in the list counts as a command.
                commands += types.len().saturating_sub(1);
                actions.push(Action::Load(types));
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
        commands += 1;
        ensure!(commands <= MAX_ACTIONS, "event {event} has more than {MAX_ACTIONS} commands");
    }
}

fn read_pose(reader: &mut Reader) -> Result<Pose, Fault> {
    Ok(Pose { x: reader.i16()?, y: reader.i16()?, z: reader.i16()?, heading: reader.i16()? })
}

/// Writes the actions of event number `event`.
pub(super) fn write(file: &mut Writer, event: usize, actions: &[Action]) -> Result<(), Fault> {
    for action in actions {
        match *action {
            Action::Spawn(kind, pose) => {
                file.words([1, kind]);
                write_pose(file, pose);
            }
            Action::OpenDoor(wall) => file.words([2, wall]),
            Action::Teleport(pose) => {
                file.words([3]);
                write_pose(file, pose);
            }
            Action::Load(ref types) => {
                file.words([4]);
                for &kind in types {
                    file.words([check_type(event, kind)?]);
                }
                file.words([-1]);
            }
            Action::ChangeTexture(wall, texture) => file.words([5, wall, texture.into()]),
            Action::Move(Motion { first, count, speed, flags }) => {
                file.words([6, first, count, speed.cast_unsigned(), flags.cast_unsigned()]);
            }
        }
    }
    file.words([0]);
    Ok(())
}

fn write_pose(file: &mut Writer, Pose { x, y, z, heading }: Pose) {
    file.words([x, y, z, heading]);
}

fn check_type(event: usize, number: u16) -> Result<u16, Fault> {
    ensure!(number < OBJECT_TYPES, "event {event} uses object type {number}, which does not exist");
    Ok(number)
}
