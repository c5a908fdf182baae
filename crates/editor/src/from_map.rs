//! Opens a map as a draft.

use gloom::formats::map::{Action, Map, Motion, Pose, Zone};
use gloom::formats::texture::TEXTURES_PER_FILE;
use gloom::formats::{crunch, text};
use gloom::mapkit::{self, OBJECTS};

use crate::Result;
use crate::draft::{
    Animation, CABINET, Change, Draft, Effect, Id, Line, LineKind, Point, TELEPORT, Texture, Thing,
};

/// Reads a map's file, packed or plain, or a level's text.
pub fn read(file: &[u8]) -> Result<Map> {
    let file = crunch::unpack(file)?;
    let source = text::decode(&file);
    Ok(if mapkit::is_source(&source) { mapkit::compile(&source)? } else { Map::parse(&file)? })
}

/// A line's id is its zone's number. Zones that the game never uses are left out.
pub fn from_map(map: &Map) -> Draft {
    let mut draft = Draft { animations: animations_of(map), ..Draft::default() };
    let mut kinds = vec![None; map.zones.len()];
    for (grid, kind) in [(&map.triggers, LineKind::Trigger), (&map.walls, LineKind::Wall)] {
        grid.listed().iter().for_each(|&number| kinds[usize::from(number)] = Some(kind));
    }

    let actions =
        (1..).zip(&map.events).flat_map(|(event, actions)| actions.iter().map(move |action| (event, action)));
    for (id, (event, action)) in (map.zones.len() as Id..).zip(actions) {
        let thing = |kind: &str, Pose { x, z, heading, .. }| Thing {
            id,
            kind: kind.to_owned(),
            at: Point { x, z },
            heading: heading as u8,
            event,
        };
        let effect = |walls, change| Effect { id, event, walls, change };
        match *action {
            Action::Load(_) => {}
            Action::Spawn(kind, pose) => draft.things.push(thing(OBJECTS[usize::from(kind)], pose)),
            Action::Teleport(pose) => {
                draft.things.push(thing(if pose.y == 0 { TELEPORT } else { CABINET }, pose))
            }
            Action::OpenDoor(wall) => draft.effects.push(effect(vec![wall.into()], Change::Open)),
            Action::ChangeTexture(wall, number) => {
                let change = Change::Texture { texture: texture_of(map, number.into()) };
                draft.effects.push(effect(vec![wall.into()], change));
            }
            Action::Move(Motion { first, count, speed, flags }) => {
                let [walls, shape] =
                    [first, first + count].map(|first| (first..first + count).map(Id::from).collect());
                let repeats = flags & Motion::REPEATS != 0;
                let morphs = flags & Motion::MORPHS != 0;
                let change =
                    if morphs { Change::Morph { speed, repeats, shape } } else { Change::Turn { speed } };
                draft.effects.push(effect(walls, change));
            }
        }
    }
    // A polygon's walls are in the game whether or not a cell lists them.
    for effect in &draft.effects {
        let (walls, shape): (&[Id], &[Id]) = match &effect.change {
            Change::Morph { shape, .. } => (&effect.walls, shape),
            Change::Turn { .. } => (&effect.walls, &[]),
            _ => (&[], &[]),
        };
        for (ids, kind) in [(walls, LineKind::Wall), (shape, LineKind::Shape)] {
            ids.iter().for_each(|&id| _ = kinds[id as usize].get_or_insert(kind));
        }
    }
    let zones = (0..).zip(&map.zones).zip(kinds);
    draft.lines = zones.filter_map(|((id, zone), kind)| Some(line_of(map, id, zone, kind?))).collect();
    draft
}

fn line_of(map: &Map, id: Id, zone: &Zone, kind: LineKind) -> Line {
    let (left, right) = (zone.left.into(), zone.right.into());
    let line = Line { id, kind, left, right, textures: Vec::new(), repeats: 0, event: 0 };
    match kind {
        LineKind::Shape => line,
        LineKind::Trigger => Line { event: zone.event as u8, ..line },
        LineKind::Wall => {
            let shown = zone.shown_textures();
            let count = if shown.iter().all(|&number| number == shown[0]) { 1 } else { shown.len() };
            let textures = shown[..count].iter().map(|&number| texture_of(map, number.into())).collect();
            let is_natural = zone.repeats == Zone::wall(zone.left, zone.right, 0).repeats;
            // A zone's 0 and 2 both mean one whole texture.
            let repeats = if zone.repeats == 0 { 2 } else { zone.repeats };
            Line { textures, repeats: if is_natural { 0 } else { repeats }, ..line }
        }
    }
}

/// A number past the map's files is a black wall, as one past the end of its first file is.
pub fn texture_of(map: &Map, number: usize) -> Texture {
    let (file, number) = match map.texture_files.get(number / TEXTURES_PER_FILE) {
        Some(file) => (&**file, number % TEXTURES_PER_FILE),
        None => (map.texture_files.first().map_or("none", |file| file), TEXTURES_PER_FILE - 1),
    };
    format!("{} {number}", file.to_ascii_lowercase())
}

pub fn animations_of(map: &Map) -> Vec<Animation> {
    let named =
        map.animations.iter().filter(|run| run.textures.start < map.texture_files.len() * TEXTURES_PER_FILE);
    let animation = |run: &gloom::formats::map::Animation| Animation {
        first: texture_of(map, run.textures.start),
        count: run.textures.len() as u8,
        period: run.period,
    };
    named.map(animation).collect()
}
