//! Turns a frame's cameras and options into what the shaders are told of them.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Options;
use super::uniforms::{Eye, Uniforms};
use crate::machine::Fixed;
use crate::render::amiga::HEIGHT;
use crate::scene::Camera;

/// The field of view that stands for Classic's Deluxe lens, and that lens's slope from the middle to the top.
const CLASSIC_LENS: (u8, f32) = (86, (HEIGHT / 2) as f32 / 128.0);

/// The amount of fade that turns black to white.
const FULL_FADE: f32 = 30.0;

/// From the scene's axes, where `y` is down.
pub fn place(x: Fixed, y: Fixed, z: Fixed) -> Vec3 {
    Vec3::new(x.to_f32(), -y.to_f32(), z.to_f32())
}

fn slope(angle: f32) -> f32 {
    let (sin, cos) = libm::sincos(angle.into());
    (sin / cos) as f32
}

impl Eye {
    /// `aspect` is that of the whole picture, which is shared by `seats` windows, one above the other.
    pub fn new(camera: &Camera, pitch: f32, options: &Options, aspect: f32, seats: usize) -> Self {
        let upwards = match options.field_of_view {
            Some(degrees) if degrees != CLASSIC_LENS.0 => slope(f32::from(degrees).to_radians() / 2.0),
            _ => CLASSIC_LENS.1,
        };
        // A screen that is narrower than the Amiga's sees more above and below, and no less to the sides.
        let sideways = upwards * aspect.max(4.0 / 3.0);
        let (sin, cos) = libm::sincos((camera.heading.to_f32() * TAU / 256.0).into());
        Self {
            place: place(camera.x, camera.y, camera.z).into(),
            tilt: if options.look_up_and_down { slope(pitch) } else { 0.0 },
            ahead: [sin as f32, cos as f32],
            focal: [1.0 / sideways, aspect * seats as f32 / sideways],
        }
    }

    pub fn place(&self) -> Vec3 {
        self.place.into()
    }

    pub fn depth(&self, at: Vec3) -> f32 {
        (at - self.place()).xz().dot(self.ahead.into())
    }

    /// How far a point on the plan is to its right, and how far ahead.
    pub fn relative(&self, at: Vec2) -> Vec2 {
        let (to, ahead) = (at - self.place().xz(), Vec2::from(self.ahead));
        Vec2::new(to.perp_dot(ahead), to.dot(ahead))
    }

    /// Whether any of a ball is between the window's sides.
    pub fn may_see(&self, at: Vec3, radius: f32) -> bool {
        let Vec2 { x: aside, y: depth } = self.relative(at.xz());
        Vec2::new(aside.abs(), depth).dot(Vec2::new(self.focal[0], -1.0).normalize()) < radius
    }
}

impl Uniforms {
    /// Takes the options, and the cameras of the windows from the top. A teleport either `fades` them, or breaks
    /// them into blocks.
    pub fn set(&mut self, options: &Options, cameras: &[Camera], fades: bool) {
        self.brightness = 2.4 * (options.brightness - 0.5);
        self.seats = cameras.len() as u32;
        for (window, camera) in self.windows.iter_mut().zip(cameras) {
            let (tint, amount) = (f32::from(camera.tint as u8), f32::from(camera.pixelation));
            *window = match camera.pixelation {
                1.. if fades => [tint, 0.0, amount / FULL_FADE, 0.0],
                2.. => [tint, amount / HEIGHT as f32, 0.0, 0.0],
                _ => [tint, 0.0, 0.0, 0.0],
            };
        }
    }
}
