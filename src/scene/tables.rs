//! What the element's `scene()` returns.
//!
//! docs/rebirth.md promises this shape to scripts, so it has types of its own, and [`Scene`] is free to change.

use serde::Serialize;

use super::{Role, Scene, Style};
use crate::art::Tint;
use crate::machine::Fixed;

/// One moment of a level. Places are in world units: `x` east, `z` north, and `y` down from the floor.
#[derive(Debug, Serialize)]
pub struct SceneTables {
    tick: u32,
    /// One for each player.
    cameras: Vec<CameraEntry>,
    /// Every zone of the map, by its number.
    zones: Vec<ZoneEntry>,
    objects: Vec<ObjectEntry>,
    decals: Vec<DecalEntry>,
    drops: Vec<DropEntry>,
}

/// A player's eyes.
#[derive(Debug, Serialize)]
pub struct CameraEntry {
    x: f64,
    y: f64,
    z: f64,
    /// In 256ths of a turn, clockwise from north.
    heading: f64,
    tint: Tint,
    thermo: bool,
    pixelation: i16,
}

/// A wall or a trigger line.
#[derive(Debug, Serialize)]
pub struct ZoneEntry {
    /// `[x, z]`.
    left: [f64; 2],
    right: [f64; 2],
    /// Of 32768.
    open: u16,
    textures: [u8; 8],
    repeats: i16,
    visible: bool,
}

/// An object that can be seen.
#[derive(Debug, Serialize)]
pub struct ObjectEntry {
    id: u16,
    role: Role,
    x: f64,
    y: f64,
    z: f64,
    heading: u8,
    frame: u16,
    scale: i16,
    style: Style,
    /// Whose body it is, counting from 0.
    player: Option<u8>,
}

/// A gib that has landed.
#[derive(Debug, Serialize)]
pub struct DecalEntry {
    x: f64,
    z: f64,
}

/// A drop of blood or a wisp of soul.
#[derive(Debug, Serialize)]
pub struct DropEntry {
    id: u16,
    x: f64,
    y: f64,
    z: f64,
    colour: u16,
    wisp: bool,
}

fn units(value: Fixed) -> f64 {
    f64::from(value.get()) / 65536.0
}

impl Scene {
    /// The scene as scripts are given it.
    pub fn tables(&self) -> SceneTables {
        let cameras = self.cameras.iter().map(
            |&super::Camera { x, y, z, heading, tint, thermo, pixelation, .. }| CameraEntry {
                x: units(x),
                y: units(y),
                z: units(z),
                heading: units(heading),
                tint,
                thermo,
                pixelation,
            },
        );
        let zones = self.zones.iter().map(
            |&super::Wall { left, right, open, textures, repeats, visible, .. }| ZoneEntry {
                left: left.map(units),
                right: right.map(units),
                open,
                textures,
                repeats,
                visible,
            },
        );
        let objects = self.objects.iter().map(|thing| {
            let super::Thing { id, role, x, y, z, heading, frame, scale, style, player, .. } = *thing;
            ObjectEntry {
                id,
                role,
                x: units(x),
                y: units(y),
                z: units(z),
                heading,
                frame,
                scale,
                style,
                player,
            }
        });
        let decals = self.decals.iter().map(|decal| DecalEntry { x: units(decal.x), z: units(decal.z) });
        let drops = self.drops.iter().map(|&super::Drop { id, x, y, z, colour, wisp, .. }| DropEntry {
            id,
            x: units(x),
            y: units(y),
            z: units(z),
            colour,
            wisp,
        });
        SceneTables {
            tick: self.tick,
            cameras: cameras.collect(),
            zones: zones.collect(),
            objects: objects.collect(),
            decals: decals.collect(),
            drops: drops.collect(),
        }
    }
}
