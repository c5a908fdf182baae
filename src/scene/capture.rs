//! Fills a [`Scene`] from the world.

use std::sync::Arc;

use super::{
    Camera, Decal, Drop, Gun, HudState, MAX_DECALS, MAX_DROPS, MAX_OBJECTS, Role, Scene, Style, Thing, Wall,
};
use crate::art::SpriteId;
use crate::edition::{Edition, Wave};
use crate::machine::{Fixed, Ptr, Word, tables};
use crate::world::{Look, Object, World};

/// How the gun swings from side to side, and up and down.
const GUN_SWAY: [Wave; 2] = [Wave { rate: 1, phase: 0, span: 25 }, Wave { rate: 2, phase: 32, span: 7 }];
/// The length of a step that those are meant for.
const GUN_BOB_CYCLE: i16 = 128;
/// Room for the zones that turn or morph at once.
const MOVING_ZONES: usize = 1024;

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
    /// Captures a level, and keeps room for all that it can hold, so that capturing it again never allocates.
    pub fn new(world: &World, precision: Precision) -> Self {
        let mut scene = Self { wall_grid: Some(Arc::new(world.map.walls.clone())), ..Self::default() };
        scene.zones.resize(world.zones().len(), Wall::default());
        for &number in world.map.walls.listed() {
            scene.zones[usize::from(number)].listed = true;
        }
        scene.objects.reserve(MAX_OBJECTS);
        scene.decals.reserve(MAX_DECALS);
        scene.drops.reserve(MAX_DROPS);
        scene.moving.reserve(MOVING_ZONES);
        scene.capture(world, precision);
        scene
    }

    /// Takes the world as it is now. The scene must have been made for this level.
    pub fn capture(&mut self, world: &World, precision: Precision) {
        let mem = &world.mem;
        self.tick = world.state.tick;
        self.cabinet = world.cabinet_texture();
        self.textures.clear();
        self.textures.extend_from_slice(world.textures());
        self.cameras.clear();
        self.cameras
            .extend(world.players().iter().map(|&player| camera(&mem[player], world.edition, precision)));
        self.huds.clear();
        self.huds.extend(world.players().iter().map(|&player| hud(&mem[player], world.edition)));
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

fn height(wave: Wave, bob: Word) -> Fixed {
    tables::rotation((bob * wave.rate).fraction() + wave.phase).minus_sin() * wave.span
}

fn gun(player: &Object, edition: &Edition) -> Option<Gun> {
    let bob = Word::new(player.bob_or_shots.get().div_euclid(edition.rules.bob_cycle / GUN_BOB_CYCLE));
    // The 1995 rules have no timer for the flash, so it lasts while the weapon reloads.
    let is_firing =
        if edition.rules.has_gun { player.hyper != 0 } else { player.reloading != 0 && player.is_walking() };
    (player.health > 0).then(|| Gun {
        sway: GUN_SWAY.map(|wave| height(wave, bob)),
        is_firing,
        weapon: player.weapon.index(),
        style: if player.invisible == 0 { Style::Solid } else { Style::Shadow },
    })
}

/// `calccamera`.
fn camera(player: &Object, edition: &Edition, precision: Precision) -> Camera {
    let eye = |bob| Fixed::from(player.y.whole() + player.eye_y) + height(edition.drawing.head_bob, bob);
    let rest = if precision == Precision::Fine { player.heading.fraction().get() } else { 0 };
    Camera {
        x: precision.keep(player.x),
        y: precision.keep(eye(player.bob_or_shots)),
        steady_y: precision.keep(eye(Word::ZERO)),
        z: precision.keep(player.z),
        heading: Fixed::new((player.heading.floor() + i32::from(rest)).get() & 0xff_ffff),
        tint: player.tint.get(),
        thermo: player.thermo != 0,
        pixelation: player.pixelation.get(),
        gun: gun(player, edition),
        jumps: player.jumps,
    }
}

fn hud(player: &Object, edition: &Edition) -> HudState {
    HudState {
        health: player.health.get(),
        lives: player.lives().get(),
        weapon: player.weapon.index(),
        reload: player.reload,
        mega: player.mega.unsigned(),
        thermo: player.thermo.unsigned(),
        invisible: player.invisible.unsigned(),
        giant: player.ticks_as_giant(&edition.rules),
        message_timer: player.message_timer.get(),
        message: player.current_message().map(|message| (message, (edition.texts.message)(message))),
    }
}

fn thing(world: &World, at: Ptr<Object>, precision: Precision) -> Option<Thing> {
    let object = &world.mem[at];
    let (look, role) = (object.look.get(), object.role.get());
    // A dead player whose figure has no gibs has no sprite.
    (look != Look::Hidden && object.sprite != SpriteId::NONE).then(|| Thing {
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
