//! Where a player can stand, on a fine grid, once some events have happened.

use glam::{IVec2, Vec2};

use super::{Events, Line};
use crate::formats::map::{
    Action, CELL_SIDE, EVENTS, EXIT, FIRST_REPEATING, GRID_SIDE, MAX_POLYGON_WALLS, MAX_ZONES, Map, Motion,
};
use crate::machine::{Word, tables};

/// The distance between neighbouring spots.
pub const SPACING: f32 = 16.0;
const SIDE: usize = GRID_SIDE * CELL_SIDE as usize / SPACING as usize;
pub const SPOTS: usize = SIDE * SIDE;
/// In how many of its positions a polygon that keeps moving is looked at.
const PHASES: i16 = 16;
/// The game sets no more than this many moving.
const MAX_POLYGONS: usize = 32;
/// The room that a route leaves, where it can, between the player and what is to be avoided.
const ELBOW_ROOM: f32 = 28.0;
/// A wall does not stop what is past its ends, but a route does not cut corners closer than this.
const CORNER: f32 = 20.0;

/// What a spot is like, from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    Clear,
    NearWall,
    /// A moving wall passes over it.
    Swept,
    /// It is close to a line that would carry the player off.
    NearTeleport,
    Solid,
}

pub struct Floor {
    radius: f32,
    /// With only the walls that no event moves.
    fixed: Vec<Ground>,
    pub ground: Vec<Ground>,
    /// For each spot, the zone number of a trigger line that a player there would set off.
    pub trigger: Vec<Option<u16>>,
    /// The walls that the grid lists, and that an event moves.
    movable: Vec<usize>,
}

/// The spot that is nearest to a place, of those that have all their neighbours.
pub fn spot_at(place: Vec2) -> usize {
    let at = (place / SPACING + 0.5).as_ivec2().clamp(IVec2::ONE, IVec2::splat(SIDE as i32 - 2));
    at.y as usize * SIDE + at.x as usize
}

pub fn place_of(spot: usize) -> Vec2 {
    Vec2::new((spot % SIDE) as f32, (spot / SIDE) as f32) * SPACING
}

/// The four spots beside one that is not on the grid's edge, and then the four at its corners.
pub fn neighbours(spot: usize) -> [usize; 8] {
    let (north, south) = (spot + SIDE, spot - SIDE);
    [north, south, spot + 1, spot - 1, north + 1, north - 1, south + 1, south - 1]
}

/// Visits the spots within `reach` of a line, each with its distance and whether it is between the line's ends.
pub fn visit_near(line: Line, reach: f32, visit: &mut dyn FnMut(usize, f32, bool)) {
    let [south, north] = [line.start.min(line.end) - reach, line.start.max(line.end) + reach].map(spot_at);
    let rise = line.end.y - line.start.y;
    for row in south / SIDE..=north / SIDE {
        // The stretch of the line that is within reach of this row.
        let y = row as f32 * SPACING;
        let [one, other] = [(y - reach, 0.0), (y + reach, 1.0)].map(|(y, whole)| {
            line.at(if rise == 0.0 { whole } else { ((y - line.start.y) / rise).clamp(0.0, 1.0) }).x
        });
        let [west, east] = [one.min(other) - reach, one.max(other) + reach].map(|x| spot_at(Vec2::new(x, y)));
        for spot in west..=east {
            let (part, distance) = (line.part_beside(place_of(spot)), line.distance(place_of(spot)));
            if distance < reach {
                visit(spot, distance, part > 0.0 && part < 1.0);
            }
        }
    }
}

/// The zones that an action moves.
fn moved_by(action: &Action) -> std::ops::Range<usize> {
    match *action {
        Action::OpenDoor(wall) => wall.into()..usize::from(wall) + 1,
        Action::Move(Motion { first, count, .. }) => first.into()..usize::from(first + count),
        _ => 0..0,
    }
}

/// Whether an event opens a door or moves a polygon.
pub fn moves_walls(map: &Map, event: usize) -> bool {
    map.events[event - 1].iter().any(|action| !moved_by(action).is_empty())
}

/// One of a polygon's walls, at one of its [`PHASES`]. A morph that does not repeat is always at its end.
fn polygon_wall(map: &Map, motion: Motion, number: usize, phase: i16) -> Line {
    let (first, count) = (usize::from(motion.first), usize::from(motion.count));
    let corner = |number: usize| Line::from(&map.zones[first + number]).start;
    let phase = if motion.speed == 0 { 0 } else { phase };
    let [start, end] = [number, (number + 1) % count].map(|number| {
        if motion.flags & Motion::MORPHS == 0 {
            let centre = (0..count).map(corner).sum::<Vec2>() / count as f32;
            let turn = tables::fine_rotation(Word::new(phase * (1024 / PHASES)));
            centre
                + (super::place(turn.cos().get(), turn.minus_sin().get()) / 32766.0)
                    .rotate(corner(number) - centre)
        } else if motion.flags & Motion::REPEATS == 0 && motion.speed != 0 {
            corner(count + number)
        } else {
            corner(number).lerp(corner(count + number), f32::from(phase) / f32::from(PHASES - 1))
        }
    });
    Line { start, end }
}

impl Floor {
    pub fn new(map: &Map, radius: f32) -> Self {
        let is_edge = |spot: usize| [spot % SIDE, spot / SIDE].iter().any(|&at| at < 2 || at >= SIDE - 2);
        let ground =
            (0..SPOTS).map(|spot| if is_edge(spot) { Ground::Solid } else { Ground::Clear }).collect();
        let mut floor =
            Self { radius, fixed: Vec::new(), ground, trigger: vec![None; SPOTS], movable: Vec::new() };
        let (mut moves, mut is_done) = ([false; MAX_ZONES], [false; MAX_ZONES]);
        for action in map.events.iter().flatten() {
            moves[moved_by(action)].fill(true);
        }
        for wall in map.walls.listed().iter().map(|&wall| usize::from(wall)) {
            match (std::mem::replace(&mut is_done[wall], true), moves[wall]) {
                (true, _) => {}
                (false, true) => floor.movable.push(wall),
                (false, false) => floor.add_wall(Line::from(&map.zones[wall])),
            }
        }
        floor.fixed.clone_from(&floor.ground);
        floor
    }

    /// Puts the walls where they are, or will come to rest, after these events.
    pub fn place_walls(&mut self, map: &Map, fired: Events) {
        self.ground.copy_from_slice(&self.fixed);
        let (mut has_moved, mut polygons) = ([false; MAX_ZONES], 0);
        for event in (1..=EVENTS).filter(|&event| fired.has(event)) {
            for action in &map.events[event - 1] {
                if let Action::Move(motion) = *action {
                    polygons += 1;
                    if polygons > MAX_POLYGONS {
                        continue;
                    }
                    self.add_polygon(map, motion);
                }
                has_moved[moved_by(action)].fill(true);
            }
        }
        for place in 0..self.movable.len() {
            if !has_moved[self.movable[place]] {
                self.add_wall(Line::from(&map.zones[self.movable[place]]));
            }
        }
    }

    /// Marks the trigger lines that these events have not spent. Where two overlap, one that carries a player off wins.
    pub fn place_triggers(&mut self, map: &Map, fired: Events) {
        self.trigger.fill(None);
        for carries_off in [false, true] {
            for (number, event) in map.trigger_lines() {
                let is_live = event >= FIRST_REPEATING || !fired.has(event);
                if !is_live || carries_off != (event == EXIT || map.teleport(event).is_some()) {
                    continue;
                }
                let line = Line::from(&map.zones[number]);
                visit_near(line, self.radius + ELBOW_ROOM, &mut |spot, distance, is_beside| {
                    if is_beside && distance < self.radius {
                        self.trigger[spot] = Some(number as u16);
                    }
                    if carries_off {
                        self.ground[spot] = self.ground[spot].max(Ground::NearTeleport);
                    }
                });
            }
        }
    }

    fn add_wall(&mut self, wall: Line) {
        visit_near(wall, self.radius + ELBOW_ROOM, &mut |spot, distance, is_beside| {
            let is_solid = distance < if is_beside { self.radius } else { CORNER.min(self.radius) };
            self.ground[spot] =
                self.ground[spot].max(if is_solid { Ground::Solid } else { Ground::NearWall });
        });
    }

    /// A spot that a polygon's walls ever leave free can be passed, by waiting for the moment.
    fn add_polygon(&mut self, map: &Map, motion: Motion) {
        let count = usize::from(motion.count);
        let mut walls = [[Line { start: Vec2::ZERO, end: Vec2::ZERO }; MAX_POLYGON_WALLS]; PHASES as usize];
        for (phase, walls) in (0..).zip(&mut walls) {
            for (number, wall) in walls[..count].iter_mut().enumerate() {
                *wall = polygon_wall(map, motion, number, phase);
            }
        }
        if walls[0] == walls[1] {
            return walls[0][..count].iter().for_each(|&wall| self.add_wall(wall));
        }
        for (phase, ring) in walls.iter().enumerate() {
            for &wall in &ring[..count] {
                visit_near(wall, self.radius, &mut |spot, _, _| {
                    let covers = |ring: &[Line; MAX_POLYGON_WALLS]| {
                        ring[..count].iter().any(|wall| wall.distance(place_of(spot)) < self.radius)
                    };
                    let is_solid = phase == 0 && walls.iter().all(covers);
                    self.ground[spot] =
                        self.ground[spot].max(if is_solid { Ground::Solid } else { Ground::Swept });
                });
            }
        }
    }

    /// The nearest spot that `is_wanted`, of those too close to a place to have a wall in between.
    pub fn spot_near(&self, place: Vec2, is_wanted: &dyn Fn(usize) -> bool) -> Option<usize> {
        let mut nearest = (f32::MAX, None);
        visit_near(Line { start: place, end: place }, self.radius + SPACING, &mut |spot, distance, _| {
            if distance < nearest.0 && self.ground[spot] != Ground::Solid && is_wanted(spot) {
                nearest = (distance, Some(spot));
            }
        });
        nearest.1
    }
}
