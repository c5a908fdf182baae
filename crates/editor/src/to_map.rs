//! Builds the game's typed map from a draft.

use std::collections::{BTreeMap, BTreeSet};

use gloom::formats::map::{Action, Animation, EVENTS, Map, Motion, Pose, Zone};
use gloom::formats::texture::TEXTURES_PER_FILE;
use gloom::mapkit::OBJECTS;

use crate::Result;
use crate::draft::{self, CABINET, Change, Draft, Effect, Id, Line, LineKind, TELEPORT, Thing};

/// It may be one that the game would refuse, for the checks to say why.
pub fn to_map(draft: &Draft) -> Result<Map> {
    let lines = in_order(draft);
    let builder = Builder {
        numbers: lines.iter().map(|line| line.id).zip(0..=u16::MAX).collect(),
        files: texture_files(draft),
    };
    let mut map = Map {
        zones: lines.iter().map(|line| builder.zone(line)).collect(),
        animations: draft.animations.iter().filter_map(|animation| builder.animation(animation)).collect(),
        texture_files: builder.files.iter().map(|&file| file.to_owned()).collect(),
        ..Map::default()
    };
    let mut actions: Vec<(u8, Action)> = Vec::new();
    for thing in &draft.things {
        actions.push((thing.event, place(thing)?));
    }
    // An Amiga needs a second start for two players.
    let start = |player| {
        actions.iter().find(|action| matches!(action, (1, Action::Spawn(kind, _)) if *kind == player))
    };
    if let (Some(&(_, Action::Spawn(_, pose))), None) = (start(0), start(1)) {
        actions.push((1, Action::Spawn(1, pose)));
    }
    for effect in &draft.effects {
        actions.extend(builder.actions(effect)?.into_iter().map(|action| (effect.event, action)));
    }
    // The game reads files only while a level loads.
    let kinds: BTreeSet<u16> = actions
        .iter()
        .filter_map(|(_, action)| if let Action::Spawn(kind, _) = *action { Some(kind) } else { None })
        .collect();
    actions.push((1, Action::Load(kinds.into_iter().collect())));

    actions.sort_by_key(|(_, action)| rank(action));
    for (event, action) in actions {
        map.events[usize::from(event).clamp(1, EVENTS) - 1].push(action);
    }
    map.rebuild_grids();
    Ok(map)
}

/// The original editor's order. A cabinet's screen is the texture that was changed just before.
fn rank(action: &Action) -> u8 {
    match action {
        Action::Load(_) => 0,
        Action::Spawn(..) => 1,
        Action::OpenDoor(_) => 2,
        Action::ChangeTexture(..) => 3,
        Action::Teleport(_) => 4,
        Action::Move(_) => 5,
    }
}

fn place(thing: &Thing) -> Result<Action> {
    let pose = Pose { x: thing.at.x, y: 0, z: thing.at.z, heading: thing.heading.into() };
    Ok(match &*thing.kind {
        TELEPORT => Action::Teleport(pose),
        CABINET => Action::Teleport(Pose { y: -1, ..pose }),
        name => {
            let kind = OBJECTS.iter().position(|&object| object == name).ok_or("it has an unknown object")?;
            Action::Spawn(kind as u16, pose)
        }
    })
}

/// The lines that a map must have in one run for an effect, if it moves a polygon.
fn run_of(effect: &Effect) -> Vec<Id> {
    match &effect.change {
        Change::Turn { .. } => effect.walls.clone(),
        Change::Morph { shape, .. } => [&effect.walls[..], shape].concat(),
        Change::Open | Change::Texture { .. } => Vec::new(),
    }
}

/// The draft's order, but with each polygon's lines together.
fn in_order(draft: &Draft) -> Vec<&Line> {
    let mut waiting: BTreeMap<Id, &Line> = draft.lines.iter().map(|line| (line.id, line)).collect();
    let runs: Vec<Vec<Id>> = draft.effects.iter().map(run_of).collect();
    let mut lines = Vec::new();
    for line in &draft.lines {
        let run = runs.iter().filter(|run| run.contains(&line.id)).max_by_key(|run| run.len());
        lines.extend(run.map_or(&[line.id][..], |run| run).iter().filter_map(|id| waiting.remove(id)));
    }
    lines
}

fn texture_files(draft: &Draft) -> Vec<&str> {
    let on_walls =
        draft.lines.iter().filter(|line| line.kind == LineKind::Wall).flat_map(|line| &line.textures);
    let changed = draft.effects.iter().filter_map(|effect| match &effect.change {
        Change::Texture { texture } => Some(texture),
        _ => None,
    });
    let files: BTreeSet<&str> = on_walls.chain(changed).map(|texture| draft::split(texture).0).collect();
    files.into_iter().collect()
}

struct Builder<'a> {
    /// Each line's number among the zones.
    numbers: BTreeMap<Id, u16>,
    files: Vec<&'a str>,
}

impl Builder<'_> {
    fn texture(&self, texture: &str) -> Option<usize> {
        let (file, number) = draft::split(texture);
        Some(
            self.files.iter().position(|&other| other == file)? * TEXTURES_PER_FILE
                + number % TEXTURES_PER_FILE,
        )
    }

    fn zone(&self, line: &Line) -> Zone {
        let (left, right) = (line.left.into(), line.right.into());
        match line.kind {
            LineKind::Trigger => Zone::trigger(left, right, line.event),
            LineKind::Shape => Zone::morph_target(left, right),
            LineKind::Wall => {
                let mut wall = Zone::wall(left, right, 0);
                for (number, texture) in wall.textures.iter_mut().zip(line.textures.iter().cycle()) {
                    *number = self.texture(texture).unwrap_or(0) as u8;
                }
                Zone { repeats: if line.repeats == 0 { wall.repeats } else { line.repeats }, ..wall }
            }
        }
    }

    /// `None` if no wall uses its file.
    fn animation(
        &self,
        &draft::Animation { ref first, count, period }: &draft::Animation,
    ) -> Option<Animation> {
        let first = self.texture(first)?;
        Some(Animation { textures: first..first + usize::from(count), period, countdown: period })
    }

    fn actions(&self, effect: &Effect) -> Result<Vec<Action>> {
        let zones =
            |ids: &[Id]| ids.iter().filter_map(|id| self.numbers.get(id).copied()).collect::<Vec<u16>>();
        let (walls, run) = (zones(&effect.walls), zones(&run_of(effect)));
        let motion = |speed, flags| -> Result<Vec<Action>> {
            if run.windows(2).any(|pair| pair[1].wrapping_sub(pair[0]) != 1) {
                return Err("one of its walls is in two different polygons".into());
            }
            let count = walls.len() as u16;
            Ok(walls
                .first()
                .map(|&first| Action::Move(Motion { first, count, speed, flags }))
                .into_iter()
                .collect())
        };
        match effect.change {
            Change::Open => Ok(walls.iter().copied().map(Action::OpenDoor).collect()),
            Change::Texture { ref texture } => {
                let texture = self.texture(texture).unwrap_or(0) as u8;
                Ok(walls.iter().map(|&wall| Action::ChangeTexture(wall, texture)).collect())
            }
            Change::Turn { speed } => motion(speed, 0),
            Change::Morph { speed, repeats, .. } => {
                motion(speed, Motion::MORPHS | if repeats { Motion::REPEATS } else { 0 })
            }
        }
    }
}
