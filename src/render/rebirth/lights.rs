//! Chooses a frame's lights, and tells the shaders which of them reach each region of the map.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::atlas::Atlas;
use super::frame::place;
use super::glow::ramp;
use super::gpu::{Gpu, Unit};
use super::shadows::{Lines, RAYS, Rays};
use super::tiles::Tiles;
use super::uniforms::{Eye, Light, MAX_LIGHTS};
use super::walls::Wall;
use crate::render::FrameInput;
use crate::scene::Role;

const MAX_CANDIDATES: usize = 2048;
const REGIONS: usize = 64;
const REGION_SIDE: f32 = 128.0;
/// No light is seen from farther than this.
const HORIZON: f32 = 2200.0;
/// A wall with more panels than this has lamps on only some of them.
const MAX_LAMPS_ON_WALL: usize = 16;
/// How far a bullet has flown when the muzzle's flash is over.
const FLASH_LENGTH: f32 = 130.0;
const BULLET_REACH: f32 = 520.0;
const EMBER_TICKS: f32 = 7.0;

/// A bullet's light, which flares and dies away where the bullet was last seen.
struct Ember {
    id: u16,
    tick: u32,
    place: Vec3,
    hue: Vec3,
}

pub struct Lights {
    candidates: Vec<Light>,
    /// Each candidate's distance, over its place in the list.
    order: Vec<u32>,
    embers: Vec<Ember>,
    rays: Rays,
    lines: Vec<Lines>,
    regions: Vec<[u64; REGIONS]>,
}

impl Lights {
    pub fn new(gpu: &Gpu) -> Self {
        gpu.table(Unit::Shadows, RAYS, MAX_LIGHTS);
        gpu.table(Unit::Regions, REGIONS, REGIONS);
        Self {
            candidates: Vec::with_capacity(MAX_CANDIDATES),
            order: Vec::with_capacity(MAX_CANDIDATES),
            embers: Vec::with_capacity(MAX_LIGHTS),
            rays: Rays::new(),
            lines: vec![[Vec2::ZERO; RAYS]; MAX_LIGHTS],
            regions: vec![[0; REGIONS]; REGIONS],
        }
    }

    /// Starts a frame with the lights of bullets, muzzles and pick-ups.
    pub fn gather_things(
        &mut self,
        FrameInput { art, scene, .. }: &FrameInput,
        atlas: &Atlas,
        fewer_flashes: bool,
    ) {
        self.candidates.clear();
        self.embers.retain(|ember| (scene.tick.wrapping_sub(ember.tick) as f32) < EMBER_TICKS);
        let mut flashes = [Vec3::ZERO; 2];
        for thing in &scene.objects {
            let at = place(thing.x, thing.y, thing.z);
            let hue = || atlas.cell(thing.image(art, &scene.cameras[0])).hue;
            match thing.role {
                Role::Weapon => self.offer(at.with_y(at.y.max(48.0)), 380.0, 3.5 * hue()),
                Role::Pickup => self.offer(at.with_y(56.0), 300.0, 1.5 * hue()),
                Role::Bullet => {
                    let hue = hue();
                    self.offer(at, BULLET_REACH, 7.0 * hue);
                    self.embers.retain(|ember| ember.id != thing.id);
                    if self.embers.len() < MAX_LIGHTS {
                        self.embers.push(Ember { id: thing.id, tick: scene.tick, place: at, hue });
                    }
                    for (flash, camera) in flashes.iter_mut().zip(&scene.cameras).filter(|_| thing.friendly) {
                        let flown = at.xz().distance(place(camera.x, camera.y, camera.z).xz());
                        *flash = flash.max((hue + Vec3::new(1.0, 0.7, 0.4)) * ramp(FLASH_LENGTH, 0.0, flown));
                    }
                }
                _ => {}
            }
        }
        for (flash, camera) in flashes.into_iter().zip(&scene.cameras).filter(|_| !fewer_flashes) {
            self.offer(place(camera.x, camera.y, camera.z), 800.0, 0.5 * flash);
        }
        for number in 0..self.embers.len() {
            let Ember { tick, place, hue, .. } = self.embers[number];
            if tick != scene.tick {
                let left = ramp(EMBER_TICKS, 0.0, (scene.tick - tick) as f32);
                self.offer(place, BULLET_REACH, hue * left * left * if fewer_flashes { 7.0 } else { 10.0 });
            }
        }
    }

    /// Adds a light in front of each lamp in the walls' textures.
    pub fn gather_lamps(&mut self, walls: &[Wall], tiles: &Tiles) {
        for wall in walls.iter().filter(|wall| wall.panels > 0.0) {
            let ([left, right], count) = (wall.ends(), wall.panels.ceil() as usize);
            for panel in (0..count).step_by(count.div_ceil(MAX_LAMPS_ON_WALL)) {
                let Some(lamp) = tiles.shown(wall.texture(panel)).lamp else { continue };
                let along = (panel as f32 + lamp.middle.x) / wall.panels;
                if (wall.open..1.0).contains(&along) {
                    let length = left.distance(right);
                    let at = left.lerp(right, along) - (right - left).perp() * (44.0 / length);
                    let height = (256.0 * (1.0 - lamp.middle.y)).clamp(48.0, 208.0);
                    let colour = lamp.colour * (length / wall.panels / 256.0).min(1.0);
                    let reach = 260.0 + 80.0 * colour.max_element();
                    self.offer(Vec3::new(at.x, height, at.y), reach, colour);
                }
            }
        }
    }

    fn offer(&mut self, place: Vec3, reach: f32, colour: Vec3) {
        if self.candidates.len() < MAX_CANDIDATES && colour != Vec3::ZERO {
            self.candidates.push(Light { place: place.into(), reach, colour: colour.into(), padding: 0.0 });
        }
    }

    /// Keeps the nearest lights, casts their shadows on `walls`, and returns how many light anything in view.
    pub fn choose(
        &mut self,
        gpu: &Gpu,
        eyes: &[Eye],
        (walls, tiles): (&[Wall], &Tiles),
        chosen: &mut [Light; MAX_LIGHTS],
    ) -> usize {
        self.order.clear();
        for (number, light) in (0..).zip(&self.candidates) {
            let distances = eyes.iter().map(|eye| eye.place().distance(light.place.into()));
            self.order.push((distances.fold(HORIZON, f32::min) as u32) << 16 | number);
        }
        self.order.sort_unstable();
        // The farthest fade out as they near the first that is left out, so that none ever pops.
        let limit = self.order.get(MAX_LIGHTS).map_or(HORIZON, |key| (key >> 16) as f32 + 1.0);

        self.regions.as_flattened_mut().fill(0);
        let mut count = 0;
        for key in self.order.iter().take(MAX_LIGHTS) {
            let light = self.candidates[*key as usize & 0xffff];
            let (at, strength) = (Vec3::from(light.place), ramp(limit, 0.75 * limit, (key >> 16) as f32));
            if strength < 0.01 || !eyes.iter().any(|eye| eye.may_see(at, light.reach)) {
                continue;
            }
            let lit = self.rays.cast(at.xz(), light.reach, walls, tiles, &mut self.lines[count]);
            let [least, most] = lit.corners;
            // Between two rays, light can get a little farther than either.
            let margin = 0.04 * light.reach;
            let [first, last] = [least - margin, most + margin]
                .map(|corner| ((at.xz() + corner) / REGION_SIDE).floor().as_ivec2());
            for z in first.y..=last.y {
                for x in first.x..=last.x {
                    let corner = REGION_SIDE * Vec2::new(x as f32, z as f32) - at.xz();
                    if lit.reaches(corner - margin, corner + REGION_SIDE + margin) {
                        self.regions[z as usize % REGIONS][x as usize % REGIONS] |= 1 << count;
                    }
                }
            }
            chosen[count] = Light { colour: (Vec3::from(light.colour) * strength).into(), ..light };
            count += 1;
        }
        gpu.write_table(Unit::Shadows, &self.lines[..count]);
        gpu.write_table(Unit::Regions, &self.regions);
        count
    }
}
