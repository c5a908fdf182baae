//! The zones as walls, and the shade along their feet and heads.

use glam::Vec2;

use super::columns::Columns;
use super::gpu::{Gpu, Mesh};
use super::tiles::Tiles;
use super::uniforms::Eye;
use crate::formats::map::MAX_ZONES;
use crate::machine::Fixed;
use crate::scene::{self, Scene};

/// How far a wall's shade reaches from it, as in skirt.vert.
const SKIRT_REACH: f32 = 56.0;

#[derive(Clone, Copy, Default)]
pub struct Wall {
    ends: [[f32; 2]; 2],
    /// How much of its left end has slid out of sight, from 0 to 1.
    pub open: f32,
    /// How many textures fit along it; 0 if it cannot be seen.
    pub panels: f32,
    numbers: [u8; 8],
}

pub struct Walls {
    pub skirts: Mesh,
    /// The instances for skirt.vert.
    skirt_ends: Vec<[[f32; 2]; 2]>,
    /// The first stands for no wall.
    pub all: Vec<Wall>,
}

impl Wall {
    fn new(zone: &scene::Wall) -> Self {
        if !zone.visible || zone.left == zone.right {
            return Self::default();
        }
        Self {
            ends: [zone.left, zone.right].map(|end| end.map(Fixed::to_f32)),
            open: f32::from(zone.open) / 32768.0,
            panels: match zone.repeats {
                halves @ 1.. => f32::from(halves) / 2.0,
                stretch => 1.0 / (1 << (stretch.unsigned_abs() % 64).min(16)) as f32,
            },
            numbers: zone.textures,
        }
    }

    pub fn ends(&self) -> [Vec2; 2] {
        self.ends.map(Vec2::from)
    }

    /// The texture number of a panel, counted from the left.
    pub fn texture(&self, panel: usize) -> u8 {
        self.numbers[panel % 8]
    }

    /// Whether any of its panels can be seen through.
    pub fn has_gaps(&self, tiles: &Tiles) -> bool {
        self.numbers.iter().any(|&number| tiles.shown(number).is_see_through())
    }
}

impl Walls {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            skirts: Mesh::new(gpu, size_of::<[Vec2; 2]>(), MAX_ZONES),
            skirt_ends: Vec::with_capacity(MAX_ZONES),
            all: Vec::with_capacity(1 + MAX_ZONES),
        }
    }

    pub fn update(&mut self, scene: &Scene) {
        self.all.clear();
        self.all.push(Wall::default());
        self.all.extend(scene.zones.iter().map(Wall::new));
    }

    /// Fills the mesh with the skirts that an eye may see.
    pub fn update_skirts(&mut self, gpu: &Gpu, tiles: &Tiles, columns: &Columns, eye: &Eye) {
        self.skirt_ends.clear();
        for wall in self.all.iter().filter(|wall| wall.panels > 0.0) {
            let [start, right] = wall.ends();
            let ends = [start.lerp(right, wall.open), right];
            if columns.may_show(eye, ends, 1.2 * SKIRT_REACH) && !wall.has_gaps(tiles) {
                self.skirt_ends.push(ends.map(Vec2::into));
            }
        }
        self.skirts.fill(gpu, &self.skirt_ends);
    }
}
