//! Draws balls, boxes and rods, seen from far along +z, as shaded texels.

use glam::{Mat3, Vec3, vec3};

use super::ink::Ink;
use crate::formats::raster::Raster;
use crate::formats::sprite::Cel;

/// Towards the light: up, left and in front.
const KEY_LIGHT: Vec3 = vec3(-0.45, 0.65, 0.61);
/// Halfway between that and the eye.
const GLINT: Vec3 = vec3(-0.25, 0.36, 0.9);

/// One piece of a model. x is right, y is up, and z is towards the viewer.
#[derive(Clone, Copy)]
pub struct Solid {
    pub form: Form,
    pub centre: Vec3,
    pub ink: Ink,
}

#[derive(Clone, Copy)]
pub enum Form {
    /// Its columns are its three radii.
    Ball(Mat3),
    /// Its columns run from its centre to three of its faces.
    Box(Mat3),
    /// From the centre to this far beyond it, with a radius at each end.
    Rod(Vec3, [f32; 2]),
}

/// A turn, a reflection or an even enlargement, and then a move.
#[derive(Clone, Copy)]
pub struct Placing(pub Mat3, pub Vec3);

impl Placing {
    pub fn about(pivot: Vec3, turn: Mat3) -> Self {
        Self(turn, pivot - turn * pivot)
    }

    pub fn after(self, first: Self) -> Self {
        Self(self.0 * first.0, self.0 * first.1 + self.1)
    }
}

/// A turn by degrees of pitch (the top forward), yaw (the front to the right) and roll (anticlockwise).
pub fn turn(degrees: Vec3) -> Mat3 {
    let [pitch, yaw, roll] = degrees.to_array().map(|angle| libm::sincosf(angle.to_radians()));
    let pitch = Mat3::from_cols(Vec3::X, vec3(0.0, pitch.1, pitch.0), vec3(0.0, -pitch.0, pitch.1));
    let yaw = Mat3::from_cols(vec3(yaw.1, 0.0, -yaw.0), Vec3::Y, vec3(yaw.0, 0.0, yaw.1));
    yaw * pitch * Mat3::from_cols(vec3(roll.1, roll.0, 0.0), vec3(-roll.0, roll.1, 0.0), Vec3::Z)
}

impl Solid {
    pub fn placed(self, Placing(turn, offset): Placing) -> Self {
        let form = match self.form {
            Form::Ball(axes) => Form::Ball(turn * axes),
            Form::Box(axes) => Form::Box(turn * axes),
            Form::Rod(run, radii) => Form::Rod(turn * run, radii.map(|radius| radius * turn.x_axis.length())),
        };
        Self { form, centre: turn * self.centre + offset, ..self }
    }

    /// Two opposite corners of a box that holds it.
    fn bounds(&self) -> [Vec3; 2] {
        match self.form {
            Form::Ball(axes) | Form::Box(axes) => {
                let reach = axes.abs() * Vec3::ONE;
                [self.centre - reach, self.centre + reach]
            }
            Form::Rod(run, [first, last]) => {
                let end = self.centre + run;
                [(self.centre - first).min(end - last), (self.centre + first).max(end + last)]
            }
        }
    }

    /// The depth and outward direction of the surface in front of each place, given from the centre.
    fn trace(&self, mut visit: impl FnMut(&dyn Fn(Vec3) -> Option<(f32, Vec3)>)) {
        match self.form {
            Form::Ball(axes) => {
                let inverse = axes.inverse();
                visit(&|place| {
                    let (start, ray) = (inverse * place, inverse.z_axis);
                    let depth =
                        furthest_root(ray.length_squared(), start.dot(ray), start.length_squared() - 1.0)?;
                    Some((depth, inverse.transpose() * (start + ray * depth)))
                });
            }
            Form::Box(axes) => {
                let inverse = axes.inverse();
                let size = vec3(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
                let bevel = 0.45 * size.min_element();
                visit(&|place| {
                    let (start, ray) = (inverse * place, inverse.z_axis + 1e-7);
                    let (one, other) = ((1.0 - start) / ray, (-1.0 - start) / ray);
                    let depth = one.max(other).min_element();
                    let hit = (start + ray * depth) * size;
                    // It is lit as if its edges were rounded.
                    let outward = hit - hit.clamp(bevel - size, size - bevel);
                    (depth > one.min(other).max_element()).then(|| (depth, axes * (outward / size)))
                });
            }
            Form::Rod(run, [first, last]) => {
                let (taper, length) = (last - first, run.length_squared());
                visit(&|place| {
                    // The rod is every ball along it. Their fronts lie on a parabola, whose top is the nearest.
                    let flat = run.truncate();
                    let ball = |along: f32| {
                        let radius = first + taper * along;
                        let rise = radius * radius - (place.truncate() - flat * along).length_squared();
                        (rise > 0.0).then(|| run.z * along + rise.sqrt())
                    };
                    let spread = flat.length_squared() - taper * taper;
                    let widest = (place.truncate().dot(flat) + first * taper) / spread;
                    let room = ((first + taper * widest).powi(2)
                        - (place.truncate() - flat * widest).length_squared())
                    .max(0.0);
                    let along = widest + run.z * (room / (spread * (spread + run.z * run.z))).sqrt();
                    let depth =
                        [0.0, 1.0, along.clamp(0.0, 1.0)].into_iter().filter_map(ball).reduce(f32::max)?;
                    let hit = place.with_z(depth);
                    Some((depth, hit - run * (hit.dot(run) / length).clamp(0.0, 1.0)))
                });
            }
        }
    }
}

/// The greater root of `a·t² + 2b·t + c`.
fn furthest_root(a: f32, b: f32, c: f32) -> Option<f32> {
    let discriminant = b * b - a * c;
    (discriminant > 0.0).then(|| (discriminant.sqrt() - b) / a)
}

/// Shaded texels, and the one at the origin.
pub struct Drawing {
    pub inks: Raster<Option<Ink>>,
    pub origin: [i32; 2],
}

impl Drawing {
    /// Draws solids at a texel to a unit. `grain` is how many texels wide creases are.
    pub fn of(solids: &[Solid], grain: i32) -> Self {
        let corners = || solids.iter().flat_map(Solid::bounds);
        let low = corners().fold(Vec3::MAX, Vec3::min).floor().as_ivec3();
        let high = corners().fold(Vec3::MIN, Vec3::max).ceil().as_ivec3();
        let mut nearest: Raster<Option<(f32, Vec3, Ink)>> =
            Raster::from_fn(high.x - low.x, high.y - low.y, |_, _| None);
        for solid in solids {
            let [from, to] = solid.bounds();
            solid.trace(|surface| {
                for y in from.y.floor() as i32..to.y.ceil() as i32 {
                    for x in from.x.floor() as i32..to.x.ceil() as i32 {
                        let place = (vec3(x as f32, y as f32, 0.0) + 0.5 - solid.centre).with_z(0.0);
                        let Some((depth, outward)) = surface(place) else { continue };
                        let (texel, depth) =
                            (&mut nearest[(x - low.x, high.y - 1 - y)], depth + solid.centre.z);
                        if texel.is_none_or(|(known, ..)| depth > known) {
                            *texel = Some((depth, outward, solid.ink));
                        }
                    }
                }
            });
        }
        let inks = Raster::from_fn(nearest.width, nearest.height, |x, y| {
            let (depth, outward, ink) = nearest[(x, y)]?;
            let overhung = |&(across, down): &(i32, i32)| matches!(nearest.get(x + across * grain, y + down * grain), Some(Some((other, ..))) if *other > depth + 2.5 * grain as f32);
            let creases = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -2)].into_iter().filter(overhung).count();
            Some(shade(ink, outward.normalize_or(Vec3::Z), creases))
        });
        Self { inks, origin: [-low.x, high.y] }
    }

    /// As a sprite's image, with no empty rows or columns round it.
    pub fn cel(&self) -> Cel {
        let filled = || self.inks.places().filter(|&place| self.inks[place].is_some());
        let (left, top) =
            filled().fold((i32::MAX, i32::MAX), |(left, top), (x, y)| (left.min(x), top.min(y)));
        let (right, bottom) =
            filled().fold((left, top), |(right, bottom), (x, y)| (right.max(x), bottom.max(y)));
        let image = Raster::from_fn(right - left + 1, bottom - top + 1, |x, y| {
            self.inks[(left + x, top + y)].map(Ink::colour)
        });
        (image, [self.origin[0] - left, self.origin[1] - top])
    }
}

fn shade(ink: Ink, outward: Vec3, creases: usize) -> Ink {
    if ink.ramp.glows {
        return ink.lighter(0.4 * (outward.z - 0.75));
    }
    let lit = outward.dot(KEY_LIGHT).max(0.0);
    let glint = (12.0 * (outward.dot(GLINT) - 0.93)).max(0.0);
    // A little light from behind keeps the dark side from merging with the wall.
    let rim = (outward.x - 0.7).max(0.0);
    Ink {
        tone: ink.tone * (0.42 + 0.85 * lit) + 0.18 * glint + 0.5 * rim - 0.13 * creases.min(2) as f32,
        ..ink
    }
}
