//! Pictures a map from above, with north at the top.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, ivec2, vec2};

use super::events::OBJECTS;
use super::lettering::{PITCH, lettering};
use crate::formats::map::{Action, CELL_SIDE, EVENTS, GRID_SIDE, Map, Pose};
use crate::formats::raster::{Raster, places};

type Colour = [u8; 3];

const PAPER: Colour = [18, 20, 28];
const RULING: Colour = [32, 36, 48];
const WALL: Colour = [214, 220, 230];
const DOOR: Colour = [255, 176, 40];
const MOVING: Colour = [208, 120, 255];
const TRIGGER: Colour = [70, 120, 190];
const EXIT: Colour = [80, 230, 110];
const TELEPORT: Colour = [60, 220, 235];
const PLAYER: Colour = [255, 255, 255];
const MONSTER: Colour = [255, 90, 80];
const PICK_UP: Colour = [240, 230, 110];
const KEY: [(&str, Colour); 8] = [
    ("WALL", WALL),
    ("DOOR", DOOR),
    ("MOVING", MOVING),
    ("TRIGGER", TRIGGER),
    ("EXIT", EXIT),
    ("TELEPORT", TELEPORT),
    ("MONSTER", MONSTER),
    ("ITEM", PICK_UP),
];

const UNITS_A_PIXEL: i32 = 6;
const MARGIN: i32 = 32;
/// The key needs this much room.
const MIN_WIDTH: i32 = 400;

/// A picture of a map.
pub struct Overview {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Red, green and blue bytes, row by row.
    pub rgb: Vec<u8>,
}

struct Sheet {
    pixels: Raster<Colour>,
    /// The place in the world of the top left pixel.
    corner: IVec2,
}

impl Sheet {
    fn pixel(&self, place: IVec2) -> Vec2 {
        ((place - self.corner) * ivec2(1, -1)).as_vec2() / UNITS_A_PIXEL as f32
    }

    fn dot(&mut self, centre: Vec2, radius: i32, colour: Colour) {
        for (x, y) in places(2 * radius + 1, 2 * radius + 1).map(|(x, y)| (x - radius, y - radius)) {
            let pixel = self.pixels.get_mut(centre.x as i32 + x, centre.y as i32 + y);
            if let Some(pixel) = pixel.filter(|_| x * x + y * y <= radius * radius + radius / 2) {
                *pixel = colour;
            }
        }
    }

    fn line(&mut self, from: Vec2, to: Vec2, radius: i32, colour: Colour) {
        let steps = (to - from).abs().max_element().ceil().max(1.0);
        for step in 0..=steps as i32 {
            self.dot(from.lerp(to, step as f32 / steps), radius, colour);
        }
    }

    fn label(&mut self, middle: Vec2, text: &str, colour: Colour) {
        let letters = lettering(text);
        for (radius, colour) in [(1, PAPER), (0, colour)] {
            for (x, y) in letters.places().filter(|&place| letters[place]) {
                self.dot(
                    middle + ivec2(x - letters.width / 2, y - letters.height / 2).as_vec2(),
                    radius,
                    colour,
                );
            }
        }
    }

    /// A dot that points the way something faces, with its name below and its event above.
    fn marker(&mut self, pose: Pose, name: &str, event: usize, colour: Colour) {
        let centre = self.pixel(ivec2(pose.x.into(), pose.z.into()));
        let (sine, cosine) = libm::sincosf(f32::from(pose.heading) * std::f32::consts::TAU / 256.0);
        self.dot(centre, 3, colour);
        self.line(centre, centre + vec2(sine, -cosine) * 7.0, 0, colour);
        self.label(centre + vec2(0.0, 12.0), name, colour);
        if event > 1 {
            self.label(centre + vec2(12.0, -4.0), &event.to_string(), colour);
        }
    }
}

/// Draws a map's walls, triggers and objects. Numbers are events: a trigger's, and those of what it sets off.
///
/// The map must be one that the game would load.
pub fn draw(map: &Map) -> Overview {
    let ends = |zone: u16| {
        let zone = &map.zones[usize::from(zone)];
        [zone.left, zone.right].map(|end| ivec2(end.x.into(), end.z.into()))
    };
    let [walls, triggers] =
        [&map.walls, &map.triggers].map(|grid| grid.listed().iter().copied().collect::<BTreeSet<u16>>());

    let world = IVec2::splat(GRID_SIDE as i32 * CELL_SIDE);
    let corners = || walls.iter().flat_map(|&wall| ends(wall)).map(|end| end.clamp(IVec2::ZERO, world));
    let (low, high) =
        (corners().reduce(IVec2::min).unwrap_or_default(), corners().reduce(IVec2::max).unwrap_or_default());
    let size = (high - low) / UNITS_A_PIXEL + 2 * MARGIN;
    let corner = ivec2(low.x, high.y) + ivec2(-MARGIN, MARGIN) * UNITS_A_PIXEL;
    let pixels = Raster::from_fn(size.x.max(MIN_WIDTH), size.y, |x, y| {
        let in_cell = (corner + ivec2(x, -y) * UNITS_A_PIXEL).rem_euclid(IVec2::splat(CELL_SIDE));
        if in_cell.min_element() < UNITS_A_PIXEL { RULING } else { PAPER }
    });
    let mut sheet = Sheet { pixels, corner };

    let stroke = |sheet: &mut Sheet, zone: u16, radius, colour, event: Option<usize>| {
        let [from, to] = ends(zone).map(|end| sheet.pixel(end));
        sheet.line(from, to, radius, colour);
        if let Some(event) = event {
            sheet.label(from.midpoint(to), &event.to_string(), colour);
        }
    };
    for &wall in &walls {
        stroke(&mut sheet, wall, 1, WALL, None);
    }
    for &trigger in &triggers {
        let event = usize::from(map.zones[usize::from(trigger)].event.unsigned_abs());
        stroke(&mut sheet, trigger, 0, if event == EVENTS { EXIT } else { TRIGGER }, Some(event));
    }
    for (event, actions) in (1..).zip(&map.events) {
        for action in actions {
            match *action {
                Action::OpenDoor(door) => stroke(&mut sheet, door, 1, DOOR, Some(event)),
                Action::Move(ring) => {
                    for wall in ring.first..ring.first + ring.count {
                        stroke(&mut sheet, wall, 1, MOVING, None);
                    }
                }
                Action::Teleport(pose) => sheet.marker(pose, "ARRIVE", event, TELEPORT),
                Action::Spawn(kind, pose) => {
                    let colour = match kind {
                        0 | 1 => PLAYER,
                        2..=7 | 9 | 16..=20 => PICK_UP,
                        _ => MONSTER,
                    };
                    sheet.marker(pose, OBJECTS[usize::from(kind)], event, colour);
                }
                Action::Load(_) | Action::ChangeTexture(..) => {}
            }
        }
    }
    let mut left = 12;
    for (name, colour) in KEY {
        let width = PITCH * name.len() as i32;
        sheet.label(ivec2(left + width / 2, 12).as_vec2(), name, colour);
        left += width + 12;
    }
    let Raster { width, height, items } = sheet.pixels;
    Overview { width: width as u32, height: height as u32, rgb: items.concat() }
}
