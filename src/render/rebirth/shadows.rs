//! Where a light's rays stop.
//!
//! Every wall runs from floor to ceiling, so shadows are a matter of the plan alone. For each of a light's
//! rays the table holds the line of the first wall met, as the vector whose dot product is 1 with any point
//! on it, counted from the light. A wall thus never shades itself, however low the light strikes it.

use glam::Vec2;

use super::tiles::Tiles;
use super::walls::Wall;

pub const RAYS: usize = 256;

pub type Lines = [Vec2; RAYS];

/// The rays, anticlockwise from east and evenly spaced round a diamond, which needs no trigonometry.
pub struct Rays(Lines);

/// The first ray that is anticlockwise of a direction.
fn ray_after(direction: Vec2) -> usize {
    let across = direction.x / direction.abs().element_sum();
    let quarters = if direction.y < 0.0 { 3.0 + across } else { 1.0 - across };
    (quarters * (RAYS / 4) as f32 + 0.5) as usize
}

impl Rays {
    pub fn new() -> Self {
        Self(std::array::from_fn(|ray| {
            let quarters = (ray as f32 + 0.5) / (RAYS / 4) as f32;
            let x = (quarters - 2.0).abs() - 1.0;
            Vec2::new(x, (1.0 - x.abs()).copysign(2.0 - quarters)).normalize()
        }))
    }

    /// Fills in a light's lines, and returns how far it gets.
    pub fn cast(&self, light: Vec2, reach: f32, walls: &[Wall], tiles: &Tiles, lines: &mut Lines) -> Lit {
        // One over the length of each ray.
        let mut nearness = [1.0 / reach; RAYS];
        lines.fill(Vec2::ZERO);
        for wall in walls.iter().filter(|wall| wall.panels > 0.0) {
            let [start, right] = wall.ends().map(|end| end - light);
            if start.min(right).max_element() > reach || start.max(right).min_element() < -reach {
                continue;
            }
            let left = start + (right - start) * wall.open;
            let area = left.perp_dot(right);
            if area > -1.0 {
                continue;
            }
            let line = (left - right).perp() / area;
            let has_gaps =
                (0..8.min(wall.panels.ceil() as usize)).any(|n| tiles.shown(wall.texture(n)).gaps != 0);
            let first = ray_after(right);
            for ray in (first..first + (ray_after(left) + RAYS - first) % RAYS).map(|ray| ray % RAYS) {
                let direction = self.0[ray];
                let near = line.dot(direction);
                let slips_through = || {
                    let along = start.perp_dot(direction) / (start - right).perp_dot(direction);
                    let column = (along * wall.panels * 64.0) as usize;
                    tiles.shown(wall.texture(column / 64)).gaps >> (column % 64) & 1 != 0
                };
                if near > nearness[ray] && !(has_gaps && slips_through()) {
                    (nearness[ray], lines[ray]) = (near, line);
                }
            }
        }
        let tips = self.0.iter().zip(nearness).map(|(&direction, near)| direction / near);
        let corners = tips.fold([Vec2::ZERO; 2], |[least, most], tip| [least.min(tip), most.max(tip)]);
        Lit { corners, nearness }
    }
}

/// The part of the plan that a light reaches, counted from it.
pub struct Lit {
    /// Of the box round it.
    pub corners: [Vec2; 2],
    nearness: [f32; RAYS],
}

impl Lit {
    /// Whether any ray gets as far as the box with these corners.
    pub fn reaches(&self, least: Vec2, most: Vec2) -> bool {
        let distance = Vec2::ZERO.clamp(least, most).length();
        if distance < 1.0 {
            return true;
        }
        // Counted from the ray that points away from the box, so that they do not wrap.
        let behind = ray_after(least + most) + RAYS / 2;
        let rays = [least, most, least.with_x(most.x), most.with_x(least.x)]
            .map(|corner| (ray_after(corner) + 2 * RAYS - behind) % RAYS);
        let (first, last) =
            rays.iter().fold((RAYS, 0), |(first, last), &ray| (first.min(ray), last.max(ray)));
        (behind + first - 1..=behind + last).any(|ray| self.nearness[ray % RAYS] * distance < 1.0)
    }
}
