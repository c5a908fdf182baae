//! The zones as the GPU has them. They go up once, and after that only those that move or change.

use glam::Vec2;
use zerocopy::{Immutable, IntoBytes};

use super::gpu::{Gpu, Instances};
use crate::formats::map::MAX_ZONES;
use crate::machine::Fixed;
use crate::scene::{self, Scene};

/// An instance for wall.vert.
#[derive(Clone, Copy, Default, PartialEq, IntoBytes, Immutable)]
#[repr(C)]
pub struct Wall {
    ends: [[f32; 2]; 2],
    /// How much of its left end has slid out of sight, from 0 to 1.
    pub open: f32,
    /// How many textures fit along it; 0 if it cannot be seen.
    pub panels: f32,
    padding: [f32; 2],
    numbers: [f32; 8],
}

pub struct Walls {
    pub instances: Instances,
    /// The first stands for the floor and the ceiling.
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
            padding: [0.0; 2],
            numbers: zone.textures.map(f32::from),
        }
    }

    pub fn ends(&self) -> [Vec2; 2] {
        self.ends.map(Vec2::from)
    }

    /// The texture number of a panel, counted from the left.
    pub fn texture(&self, panel: usize) -> u8 {
        self.numbers[panel % 8] as u8
    }
}

impl Walls {
    pub fn new(gpu: &Gpu) -> Self {
        let instances = Instances::new(gpu, size_of::<Wall>(), 1 + MAX_ZONES);
        Self { instances, all: Vec::with_capacity(1 + MAX_ZONES) }
    }

    pub fn update(&mut self, gpu: &Gpu, scene: &Scene) {
        let known = self.all.len();
        self.all.resize(1 + scene.zones.len(), Wall::default());
        let mut run = None;
        for place in 1..=self.all.len() {
            let now = scene.zones.get(place - 1).map(Wall::new);
            if let Some(now) = now.filter(|now| place >= known || *now != self.all[place]) {
                self.all[place] = now;
                run.get_or_insert(place);
            } else if let Some(first) = run.take() {
                self.instances.write(gpu, first, &self.all[first..place]);
            }
        }
    }
}
