//! Finds the lamps in a picture. No file says where they are, so it goes by colour, which works for any game's art.

use glam::{Vec2, Vec3};

use super::sheet::Pixel;

/// The least share of a texture that must glow for it to light the room.
const SMALLEST_LAMP: f32 = 0.004;

/// The light that a texture gives.
#[derive(Clone, Copy)]
pub struct Lamp {
    /// Across and down the texture, from 0 to 1.
    pub middle: Vec2,
    pub colour: Vec3,
}

/// What glows in one picture: whatever is far brighter, or far more vivid, than the rest of it.
pub struct Glow {
    pub mean: Vec3,
    if_bright: f32,
    if_vivid: f32,
}

pub fn colour([red, green, blue, _]: Pixel) -> Vec3 {
    Vec3::new(red.into(), green.into(), blue.into()) / 255.0
}

/// 0 at `from`, 1 at `to`, and level beyond them.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// The hue of a light that is the sum of these, at full strength.
pub fn hue(sum: Vec3) -> Vec3 {
    sum / sum.max_element().max(1e-6)
}

fn vividness(colour: Vec3) -> f32 {
    1.0 - hue(colour).min_element()
}

/// What a texel adds to the colour of a light. A flame's core is painted white; its fringe has its colour.
pub fn shine(texel: Pixel) -> Vec3 {
    let colour = colour(texel);
    (0.03 + vividness(colour)) * colour * colour
}

impl Glow {
    pub fn of(texels: &[Pixel]) -> Self {
        let solid = texels.iter().filter(|texel| texel[3] != 0);
        let mean = solid.clone().map(|&texel| colour(texel)).sum::<Vec3>() / solid.count().max(1) as f32;
        // Pale stone and paint are no lamps, and neither is red in a wall that is all red.
        Self { mean, if_bright: ramp(0.56, 0.46, mean.x), if_vivid: ramp(0.5, 0.35, vividness(mean)) }
    }

    /// From 0 to 1.
    pub fn at(&self, texel: Pixel) -> f32 {
        let colour = colour(texel);
        let peak = colour.max_element();
        let bright = ramp(0.82, 1.0, peak) * ramp(1.1, 2.4, colour.element_sum());
        let vivid = ramp(0.45, 0.9, peak) * ramp(0.6, 0.9, vividness(colour));
        (bright * self.if_bright).max(0.7 * vivid * self.if_vivid)
    }

    pub fn lamp(&self, texels: &[Pixel], side: usize) -> Option<Lamp> {
        let (mut total, mut middle, mut light) = (0.0, Vec2::ZERO, Vec3::ZERO);
        for (place, &texel) in texels.iter().enumerate() {
            let glow = self.at(texel);
            total += glow;
            middle += glow * Vec2::new((place % side) as f32 + 0.5, (place / side) as f32 + 0.5);
            light += glow.sqrt() * shine(texel);
        }
        let share = total / texels.len() as f32;
        (share > SMALLEST_LAMP).then(|| Lamp {
            middle: middle / (total * side as f32),
            colour: hue(light) * (14.0 * share.sqrt()).min(3.0),
        })
    }
}
