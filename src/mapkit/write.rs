//! Writes a map's file. `formats::map` gives the layout.

use glam::IVec2;

use super::Textures;
use super::events::Events;
use super::plan::{CELL, Role, Zone};
use crate::formats::map::{Action, EVENTS, GRID_SIDE, Motion, Pose};
use crate::mapkit::encode::Writer;
use crate::mapkit::grid::places;

/// The length of a direction in a zone.
const UNIT: f32 = 32766.0;

impl Zone {
    fn is_wall(&self) -> bool {
        matches!(self.role, Role::Wall(_))
    }

    /// Whether it is in a cell or on its edge.
    fn touches(&self, cell: IVec2) -> bool {
        let (low, high) = (cell * CELL, (cell + 1) * CELL);
        let overlaps =
            self.left.min(self.right).cmple(high).all() && self.left.max(self.right).cmpge(low).all();
        let side = |(x, z)| (self.right - self.left).perp_dot(low + IVec2::new(x, z) * CELL - self.left);
        overlaps
            && places(2, 2).map(side).any(|side| side <= 0)
            && places(2, 2).map(side).any(|side| side >= 0)
    }

    fn write(&self, file: &mut Writer) {
        let run = (self.right - self.left).as_vec2();
        let (along, length) = ((run / run.length() * UNIT).round().as_ivec2(), run.length().round() as i32);
        // A positive scale counts half textures; a negative one halves the texture that many times.
        let scale = match length {
            ..91 => -2,
            91..182 => -1,
            _ => 2 * ((length + CELL / 2) / CELL),
        };
        let (texture, scale, event) = match self.role {
            Role::Wall(texture) => (texture, scale, 0),
            Role::Trigger(event) => (0, 0, event.into()),
        };
        // The editor's kind of zone, which the game overwrites.
        file.words([if self.is_wall() { 1 } else { 2 }]);
        file.words([self.left, self.right, along.perp(), along].into_iter().flat_map(|pair| pair.to_array()));
        file.words([length]);
        file.0.extend([texture; 8]);
        file.words([scale, event]);
    }
}

fn write_action(file: &mut Writer, action: Action) {
    let pose = |Pose { x, y, z, heading }| [x, y, z, heading].map(i16::cast_unsigned);
    file.words(match action {
        Action::Spawn(kind, place) => [&[1, kind][..], &pose(place)].concat(),
        Action::OpenDoor(wall) => vec![2, wall],
        Action::Teleport(place) => [&[3][..], &pose(place)].concat(),
        Action::Load(kind) => vec![4, kind, u16::MAX],
        Action::ChangeTexture(wall, texture) => vec![5, wall, texture.into()],
        Action::Move(Motion { first, count, speed, flags }) => {
            vec![6, first, count, speed.cast_unsigned(), flags.cast_unsigned()]
        }
    });
}

pub(super) fn map(zones: &[Zone], textures: &Textures, events: &Events) -> Vec<u8> {
    let mut file = Writer::default();
    let [grid_at, zones_at, lists_at, animations_at, names_at] = [4; 5].map(|bytes| file.reserve(bytes));
    let events_at = file.reserve(4 * EVENTS);

    file.point_here(grid_at);
    let mut lists: Vec<u16> = Vec::new();
    for cell in places(GRID_SIDE as i32, GRID_SIDE as i32) {
        for walls in [true, false] {
            let first = lists.len();
            let listed =
                (0..).zip(zones).filter(|(_, zone)| zone.is_wall() == walls && zone.touches(cell.into()));
            lists.extend(listed.map(|(number, _)| number));
            file.words([(lists.len() - first) as i32 - 1, first as i32]);
        }
    }
    file.point_here(zones_at);
    zones.iter().for_each(|zone| zone.write(&mut file));
    file.point_here(lists_at);
    file.words(lists);

    file.point_here(animations_at);
    for animation in &textures.animations {
        file.words([
            animation.textures.len() as i16,
            animation.textures.start as i16,
            animation.period,
            animation.countdown,
        ]);
    }
    file.words([0]);

    file.point_here(names_at);
    for number in 0..Textures::MAX_FILES {
        file.0.extend(textures.files.get(number).map_or("", String::as_str).bytes().chain([0]));
    }
    for (number, actions) in events.0.iter().enumerate() {
        file.point_here(events_at + 4 * number);
        actions.iter().for_each(|&action| write_action(&mut file, action));
        file.words([0]);
    }
    file.0
}
