//! Objects, decals, blood, and the shadows and haloes that go with them, as squares in four meshes.

use glam::{Vec2, Vec3, Vec3Swizzles};
use zerocopy::{Immutable, IntoBytes};

use super::atlas::Atlas;
use super::columns::Columns;
use super::effects::Effects;
use super::frame::place;
use super::glow::{colour, ramp};
use super::gpu::{Gpu, Mesh};
use super::uniforms::Eye;
use crate::art::{Image, ImageId, rgba};
use crate::machine::{Fixed, Word};
use crate::render::FrameInput;
use crate::scene::{MAX_DECALS, MAX_DROPS, MAX_OBJECTS, Role, Style, Thing};

const MAX_QUADS: usize = 2 * (MAX_OBJECTS + MAX_DECALS + MAX_DROPS);
const DECAL_SCALE: f32 = 2.0;
/// Nearer than this, blood is on the HUD.
const SPLASH_DEPTH: f32 = 40.0;
/// How much nearer than its place a drop is drawn, as in sprite.vert.
const DROP_LEAD: f32 = 48.0;

/// As in kinds.glsl.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Solid,
    Translucent,
    Invisible,
    Drop,
    Halo,
    Decal,
    FloorShadow,
}

/// An instance for sprite.vert.
#[derive(Clone, Copy, Default, IntoBytes, Immutable)]
#[repr(C)]
struct Quad {
    anchor: [f32; 3],
    kind: f32,
    /// Left, top, width and height, from the anchor.
    bounds: [f32; 4],
    cell: [f32; 4],
    page: [f32; 2],
    /// Which way it lies on the floor, in radians.
    angle: f32,
    padding: f32,
    colour: [f32; 3],
    /// How much a sprite shines by itself, or how strong a halo or a shadow is.
    strength: f32,
}

pub struct Sprites {
    /// What hides the things behind it, the shadows on the floor, what is blended over those, and the haloes. Each is
    /// drawn from the farthest.
    pub meshes: [Mesh; 4],
    quads: Vec<Quad>,
    /// Each one's mesh, over its nearness, over its place in `quads`.
    order: Vec<u32>,
    sorted: Vec<Quad>,
}

impl Quad {
    fn disc(kind: Kind, at: Vec3, radius: f32, colour: Vec3, strength: f32) -> Self {
        let bounds = [-radius, -radius, 2.0 * radius, 2.0 * radius];
        Self {
            anchor: at.into(),
            kind: (kind as u8).into(),
            bounds,
            colour: colour.into(),
            strength,
            ..Self::default()
        }
    }

    fn picture(kind: Kind, at: Vec3, input: &FrameInput, atlas: &Atlas, image: ImageId, scale: f32) -> Self {
        let Image { handle_x, handle_y, width, height, .. } = input.art[image];
        let bounds =
            [-handle_x, -handle_y, width, height].map(|texels: Word| f32::from(texels.get()) * scale);
        let (cell, page) = atlas.locate(image);
        Self { anchor: at.into(), kind: (kind as u8).into(), bounds, cell, page, ..Self::default() }
    }

    fn is(&self, kind: Kind) -> bool {
        self.kind == f32::from(kind as u8)
    }

    /// Its place in [`Sprites::meshes`].
    fn mesh(&self) -> u32 {
        if self.is(Kind::Solid) || self.is(Kind::Drop) {
            0
        } else if self.is(Kind::FloorShadow) {
            1
        } else {
            2 + u32::from(self.is(Kind::Halo))
        }
    }

    /// How far it can reach from its anchor, on the plan.
    fn radius(&self) -> f32 {
        let [left, top, width, height] = self.bounds;
        let reach = Vec2::new(left, top).abs().max(Vec2::new(left + width, top + height).abs());
        if self.is(Kind::Decal) || self.is(Kind::FloorShadow) {
            reach.length()
        } else {
            reach.x + if self.is(Kind::Drop) { DROP_LEAD } else { 0.0 }
        }
    }
}

impl Sprites {
    pub fn new(gpu: &Gpu) -> Self {
        let meshes = [(); 4].map(|()| Mesh::new(gpu, size_of::<Quad>(), MAX_QUADS));
        let [quads, sorted] = [(); 2].map(|()| Vec::with_capacity(MAX_QUADS));
        Self { meshes, quads, order: Vec::with_capacity(MAX_QUADS), sorted }
    }

    /// Fills the meshes with what one player sees.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        input: &FrameInput,
        atlas: &Atlas,
        seat: usize,
        (eye, columns): (&Eye, &Columns),
        effects: Effects,
    ) {
        self.quads.clear();
        for decal in &input.scene.decals {
            let at = place(decal.x, Fixed::ZERO, decal.z);
            let mut quad = Quad::picture(Kind::Decal, at, input, atlas, decal.image, DECAL_SCALE);
            let [.., width, height] = quad.bounds;
            (quad.bounds, quad.angle) =
                ([-width / 2.0, -height / 2.0, width, height], (at.x + 3.0 * at.z) % 44.0);
            if effects.shadows {
                let stain = 0.035 * atlas.cell(decal.image).hue;
                self.quads.push(Quad::disc(Kind::FloorShadow, at, 0.8 * width.max(height), stain, 0.6));
            }
            self.quads.push(quad);
        }
        for thing in input.scene.objects.iter().filter(|thing| thing.player != Some(seat as u8)) {
            self.add_thing(input, atlas, thing, thing.image(input.art, &input.scene.cameras[seat]), effects);
        }
        for drop in &input.scene.drops {
            let (at, colour) =
                (place(drop.x, drop.y, drop.z), colour(rgba(drop.colour & 0xccc).to_ne_bytes()));
            let depth = eye.depth(at);
            if drop.wisp || depth >= SPLASH_DEPTH {
                // In Classic a drop is a pixel however far away it is.
                let radius = (depth / 400.0).max(1.1);
                self.quads.push(Quad::disc(Kind::Drop, at, radius, colour, f32::from(u8::from(drop.wisp))));
            }
        }
        let sees_through_walls = input.scene.cameras[seat].thermo;
        self.quads.retain(|quad| {
            (sees_through_walls && quad.is(Kind::Solid))
                || columns.may_show(eye, [Vec3::from(quad.anchor).xz(); 2], quad.radius())
        });
        self.upload(gpu, eye);
    }

    fn add_thing(
        &mut self,
        input: &FrameInput,
        atlas: &Atlas,
        thing: &Thing,
        image: ImageId,
        effects: Effects,
    ) {
        let kind = match thing.style {
            Style::Solid => Kind::Solid,
            Style::Translucent => Kind::Translucent,
            Style::Shadow => Kind::Invisible,
        };
        let at = place(thing.x, thing.y, thing.z);
        let quad = Quad::picture(kind, at, input, atlas, image, f32::from(thing.scale) / 256.0);
        let [_, top, width, height] = quad.bounds;
        let strength = match thing.role {
            Role::Bullet | Role::Spark | Role::Weapon => 1.0,
            Role::Pickup => 0.25,
            _ if kind == Kind::Translucent => 0.3,
            _ => 0.0,
        };
        let hue = atlas.cell(image).hue;
        // A shot is painted nearly white, so it takes the colour of its light.
        let colour = if strength == 1.0 { hue } else { Vec3::ONE };
        self.quads.push(Quad { colour: colour.into(), strength, ..quad });
        if strength == 1.0 && effects.lights {
            let middle = at.with_y(at.y - top - height / 2.0);
            self.quads.push(Quad::disc(Kind::Halo, middle, 1.1 * width.max(height) + 6.0, hue, 0.24));
        } else if strength < 1.0 && kind == Kind::Solid && effects.shadows {
            let darkness = 0.75 * ramp(260.0, 0.0, at.y - top - height);
            self.quads.push(Quad::disc(
                Kind::FloorShadow,
                at.with_y(0.0),
                0.62 * width,
                Vec3::ZERO,
                darkness,
            ));
        }
    }

    fn upload(&mut self, gpu: &Gpu, eye: &Eye) {
        const MESH_SHIFT: u32 = 30;
        self.order.clear();
        for (number, quad) in (0..).zip(&self.quads) {
            let nearness = if quad.is(Kind::FloorShadow) || quad.is(Kind::Decal) {
                0
            } else {
                1 + (8.0 * (4096.0 - eye.depth(quad.anchor.into()).max(0.0))) as u32
            };
            self.order.push(quad.mesh() << MESH_SHIFT | nearness << 12 | number);
        }
        self.order.sort_unstable();
        self.sorted.clear();
        self.sorted.extend(self.order.iter().map(|key| self.quads[*key as usize & 0xfff]));
        let mut start = 0;
        for (number, mesh) in (0..).zip(&mut self.meshes) {
            let end = self.order.partition_point(|key| key >> MESH_SHIFT <= number);
            mesh.fill(gpu, &self.sorted[start..end]);
            start = end;
        }
    }
}
