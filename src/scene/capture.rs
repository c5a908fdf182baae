//! Fills a [`Scene`] from the world.

use super::{Camera, Decal, Drop, Scene, Style, Thing, Wall};
use crate::machine::{Fixed, Ptr, tables};
use crate::world::{Look, MAX_DECALS, MAX_DROPS, MAX_OBJECTS, Object, Role, World};

const HEAD_BOB: i16 = 20;

/// How much of a position a scene keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    /// Whole units and 256 headings, as the original draws.
    Original,
    /// Fractions too, for smooth frames.
    Fine,
}

impl Precision {
    fn keep(self, value: Fixed) -> Fixed {
        if self == Self::Fine { value } else { value.floor() }
    }
}

impl Scene {
    /// Makes ready for a level, with room for all that it can hold, so that capturing never allocates.
    pub fn prepare(&mut self, world: &World) {
        self.zones.clear();
        self.zones.resize(world.zones().len(), Wall::default());
        for &number in world.map.walls.listed() {
            self.zones[usize::from(number)].listed = true;
        }
        self.objects.clear();
        self.objects.reserve(MAX_OBJECTS);
        self.decals.clear();
        self.decals.reserve(MAX_DECALS);
        self.drops.clear();
        self.drops.reserve(MAX_DROPS);
        self.moving.clear();
        self.moving.reserve(1024);
    }

    /// Takes the world as it is now. The scene must have been prepared for this level.
    pub fn capture(&mut self, world: &World, precision: Precision) {
        let mem = &world.mem;
        self.tick = world.state.tick;
        self.cabinet = world.cabinet_texture();
        self.textures.clear();
        self.textures.extend_from_slice(world.art.textures(mem));
        self.cameras.clear();
        self.cameras.extend(world.players().iter().map(|&player| camera(&mem[player], precision)));
        self.capture_zones(world);

        self.objects.clear();
        self.objects.extend(world.objects.iter(mem).filter_map(|object| thing(world, object, precision)));
        self.decals.clear();
        self.decals.extend(world.decals.iter(mem).map(|decal| &mem[decal]).map(|decal| Decal {
            x: decal.x.into(),
            z: decal.z.into(),
            image: decal.image,
        }));
        self.drops.clear();
        self.drops.extend(world.drops.iter(mem).map(|at| {
            let drop = &mem[at];
            let [x, y, z] = [drop.x, drop.y, drop.z].map(|part| precision.keep(part));
            let (id, slot, wisp) = (drop.birth.unsigned(), world.drops.slot(at) as u8, y.whole() > 0);
            Drop {
                id,
                x,
                y: if wisp { -y } else { y },
                z,
                colour: drop.colour.unsigned() & 0xfff,
                wisp,
                slot,
            }
        }));
    }

    fn capture_zones(&mut self, world: &World) {
        for (wall, zone) in self.zones.iter_mut().zip(world.zones()) {
            [wall.left, wall.right] = [zone.left, zone.right].map(|end| [end.x.into(), end.z.into()]);
            (wall.open, wall.textures, wall.repeats) =
                (zone.open_or_event.unsigned(), zone.textures, zone.repeats.get());
            wall.visible = wall.listed && zone.open_or_event >= 0;
        }
        self.moving.clear();
        for polygon in world.polygons.iter(&world.mem).map(|polygon| &world.mem[polygon]) {
            let first = world.zone_number(polygon.first);
            for number in first..first + polygon.count.index() {
                self.zones[number].visible = self.zones[number].open < 0x8000;
                self.moving.push(number as u16);
            }
        }
    }
}

/// `calccamera`.
fn camera(player: &Object, precision: Precision) -> Camera {
    let bob = tables::rotation(player.bob_or_shots).minus_sin() * HEAD_BOB;
    let rest = if precision == Precision::Fine { player.heading.fraction().get() } else { 0 };
    Camera {
        x: precision.keep(player.x),
        y: precision.keep(Fixed::from(player.y.whole() + player.eye_y) + bob),
        z: precision.keep(player.z),
        heading: Fixed::new((player.heading.floor() + i32::from(rest)).get() & 0xff_ffff),
        tint: player.tint.get(),
        thermo: player.thermo != 0,
        pixelation: player.pixelation.get(),
        jumps: player.jumps,
    }
}

fn thing(world: &World, at: Ptr<Object>, precision: Precision) -> Option<Thing> {
    let object = &world.mem[at];
    let (look, role) = (object.look.get(), object.role.get());
    (look != Look::Hidden).then(|| Thing {
        id: object.birth.unsigned(),
        role,
        x: precision.keep(object.x),
        y: precision.keep(object.y),
        z: precision.keep(object.z),
        heading: object.heading.whole().get() as u8,
        frame: object.frame.whole().unsigned(),
        scale: if look == Look::Flat { 0x200 } else { object.scale.get() },
        style: match object.invisible.get() {
            0 => Style::Solid,
            ..0 => Style::Translucent,
            1.. => Style::Shadow,
        },
        player: (role == Role::Player).then(|| object.player_number.get() as u8),
        friendly: object.is_players_shot(),
        sprite: object.sprite,
        directional: look == Look::Directional,
        slot: world.objects.slot(at) as u8,
        jumps: object.jumps,
    })
}
