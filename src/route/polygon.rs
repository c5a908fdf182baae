//! A ring of walls that turns or morphs, in each of the positions that it takes.

use glam::Vec2;

use super::{Line, place};
use crate::formats::map::{Map, Motion};
use crate::machine::{Word, tables};

/// In how many of its positions a polygon that keeps moving is looked at.
pub const PHASES: i16 = 32;

pub struct Polygon<'a> {
    map: &'a Map,
    motion: Motion,
    /// What it turns about, unless it morphs.
    pub centre: Option<Vec2>,
}

impl<'a> Polygon<'a> {
    pub fn new(map: &'a Map, motion: Motion) -> Self {
        let mut polygon = Self { map, motion, centre: None };
        if motion.flags & Motion::MORPHS == 0 {
            let corners = (0..motion.count).map(|number| polygon.first_corner(number));
            polygon.centre = Some(corners.sum::<Vec2>() / f32::from(motion.count));
        }
        polygon
    }

    /// Whether it comes to rest. It is then in the same place at every phase.
    pub fn rests(&self) -> bool {
        self.motion.speed == 0 || self.motion.flags & (Motion::MORPHS | Motion::REPEATS) == Motion::MORPHS
    }

    fn first_corner(&self, number: u16) -> Vec2 {
        Line::from(&self.map.zones[usize::from(self.motion.first + number)]).start
    }

    fn corner(&self, number: u16, phase: i16) -> Vec2 {
        let first = self.first_corner(number);
        match self.centre {
            _ if self.motion.speed == 0 => first,
            Some(centre) => {
                let turn = tables::fine_rotation(Word::new(phase * (1024 / PHASES)));
                centre + (place(turn.cos().get(), turn.minus_sin().get()) / 32766.0).rotate(first - centre)
            }
            None => {
                let part = if self.rests() { 1.0 } else { f32::from(phase) / f32::from(PHASES - 1) };
                first.lerp(self.first_corner(self.motion.count + number), part)
            }
        }
    }

    pub fn walls(&self, phase: i16) -> impl Iterator<Item = Line> {
        let count = self.motion.count;
        (0..count).map(move |number| Line {
            start: self.corner(number, phase),
            end: self.corner((number + 1) % count, phase),
        })
    }

    /// What stops a player once it is at rest. A morph keeps each wall's first length, so a wall that has shrunk
    /// goes on, unseen, past its left end.
    pub fn walls_at_rest(&self) -> impl Iterator<Item = Line> {
        self.walls(0).zip(&self.map.zones[self.motion.first.into()..]).map(|(wall, zone)| {
            let stretch = f32::from(zone.length) / wall.length().max(1.0);
            Line { start: wall.at(1.0 - stretch.max(1.0)), ..wall }
        })
    }

    /// Whether a player at a point would touch its walls at a phase, or be behind them. The walls of a pillar face
    /// out, and those of a room face in. A ring of two walls has no inside.
    pub fn covers(&self, phase: i16, point: Vec2, radius: f32) -> bool {
        let (mut is_inside, mut area) = (false, 0.0);
        for wall in self.walls(phase) {
            if wall.distance(point) < radius {
                return true;
            }
            let [start, end] = [wall.start - point, wall.end - point];
            is_inside ^= (start.y > 0.0) != (end.y > 0.0) && (start.perp_dot(end) > 0.0) == (end.y > start.y);
            area += start.perp_dot(end);
        }
        is_inside != (area < -1.0)
    }
}
