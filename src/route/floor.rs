//! Where a player can stand, on a fine grid, once some events have happened.

use glam::{IVec2, Vec2};

use super::polygon::{PHASES, Polygon};
use super::{Events, Line};
use crate::formats::map::{
    Action, CELL_SIDE, EVENTS, EXIT, FIRST_REPEATING, GRID_SIDE, MAX_ZONES, Map, Motion, NEIGHBOURS, Zone,
};

/// The distance between neighbouring spots.
pub const SPACING: f32 = 16.0;
const SIDE: usize = GRID_SIDE * CELL_SIDE as usize / SPACING as usize;
pub const SPOTS: usize = SIDE * SIDE;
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
    /// With the polygons of some events too, which are slow to add.
    with_polygons: (Vec<Ground>, Events),
    pub ground: Vec<Ground>,
    /// For each spot, the zone number of the trigger line that a player there is on.
    lines: Vec<Option<u16>>,
    fired: Events,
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
pub fn moved_by(action: &Action) -> std::ops::Range<usize> {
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

impl Floor {
    pub fn new(map: &Map, radius: f32) -> Self {
        let is_edge = |spot: usize| [spot % SIDE, spot / SIDE].iter().any(|at| !(2..SIDE - 2).contains(at));
        let ground =
            (0..SPOTS).map(|spot| if is_edge(spot) { Ground::Solid } else { Ground::Clear }).collect();
        let mut floor = Self {
            radius,
            fixed: Vec::new(),
            with_polygons: (Vec::new(), Events::NONE),
            ground,
            lines: vec![None; SPOTS],
            fired: Events::NONE,
            movable: Vec::new(),
        };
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
        for (number, _) in map.trigger_lines() {
            visit_near(Line::from(&map.zones[number]), radius, &mut |spot, _, _| {
                floor.lines[spot] =
                    floor.lines[spot].or_else(|| Self::first_line_under(map, place_of(spot), radius));
            });
        }
        floor.fixed.clone_from(&floor.ground);
        floor.with_polygons.0.clone_from(&floor.ground);
        floor
    }

    /// Puts the walls where they are, or will come to rest, after these events.
    pub fn place_walls(&mut self, map: &Map, fired: Events) {
        let (earlier, placed) = match &self.with_polygons {
            (ground, placed) if fired.and(*placed) == fired => (ground, *placed),
            _ => (&self.fixed, Events::NONE),
        };
        self.ground.copy_from_slice(earlier);
        let (mut has_moved, mut polygons) = ([false; MAX_ZONES], 0);
        for event in (1..=EVENTS).filter(|&event| fired.has(event)) {
            for action in &map.events[event - 1] {
                if let Action::Move(motion) = *action {
                    polygons += 1;
                    if polygons > MAX_POLYGONS {
                        continue;
                    }
                    if !placed.has(event) {
                        self.add_polygon(&Polygon::new(map, motion));
                    }
                }
                has_moved[moved_by(action)].fill(true);
            }
        }
        self.with_polygons.0.copy_from_slice(&self.ground);
        self.with_polygons.1 = fired;
        for place in 0..self.movable.len() {
            if !has_moved[self.movable[place]] {
                self.add_wall(Line::from(&map.zones[self.movable[place]]));
            }
        }
    }

    /// Notes the events that have been spent, and keeps routes away from the other lines that carry a player off.
    pub fn place_triggers(&mut self, map: &Map, fired: Events) {
        self.fired = fired;
        for (number, event) in map.trigger_lines() {
            if self.is_live(event) && (event == EXIT || map.teleport(event).is_some()) {
                visit_near(Line::from(&map.zones[number]), self.radius + ELBOW_ROOM, &mut |spot, _, _| {
                    self.ground[spot] = self.ground[spot].max(Ground::NearTeleport);
                });
            }
        }
    }

    fn is_live(&self, event: usize) -> bool {
        (1..=EVENTS).contains(&event) && (event >= FIRST_REPEATING || !self.fired.has(event))
    }

    /// The line that a player on a spot would set off, and its event.
    pub fn trigger<'a>(&self, map: &'a Map, spot: usize) -> Option<(&'a Zone, usize)> {
        let line = &map.zones[usize::from(self.lines[spot]?)];
        self.is_live(line.event as usize).then_some((line, line.event as usize))
    }

    /// Only the first line that the game finds under a player counts, even if it is spent.
    fn first_line_under(map: &Map, point: Vec2, radius: f32) -> Option<u16> {
        let [east, north] = point.to_array().map(|part| part as usize / CELL_SIDE as usize);
        let mut near = NEIGHBOURS
            .iter()
            .flat_map(|&[x, z]| map.triggers.cell(east.wrapping_add_signed(x), north.wrapping_add_signed(z)));
        near.find(|&&number| {
            let line = Line::from(&map.zones[usize::from(number)]);
            line.distance(point) < radius && (0.001..1.0).contains(&line.part_beside(point))
        })
        .copied()
    }

    fn add_wall(&mut self, wall: Line) {
        visit_near(wall, self.radius + ELBOW_ROOM, &mut |spot, distance, is_beside| {
            let is_solid = distance < if is_beside { self.radius } else { CORNER.min(self.radius) };
            self.ground[spot] =
                self.ground[spot].max(if is_solid { Ground::Solid } else { Ground::NearWall });
        });
    }

    /// A spot that a polygon ever leaves free can be passed, by choosing the moment.
    fn add_polygon(&mut self, polygon: &Polygon) {
        if polygon.rests() {
            return polygon.walls_at_rest().for_each(|wall| self.add_wall(wall));
        }
        let radius = self.radius;
        let ground_at = |point: Vec2| match (0..PHASES)
            .filter(|&phase| polygon.covers(phase, point, radius))
            .count() as i16
        {
            0 => Ground::Clear,
            PHASES => Ground::Solid,
            _ => Ground::Swept,
        };
        let corners = || polygon.walls(0).chain(polygon.walls(PHASES - 1)).map(|wall| wall.start);
        if let Some(centre) = polygon.centre {
            // All that matters is how far a spot is from the centre.
            let reach = corners().map(|corner| corner.distance(centre)).fold(0.0, f32::max) + radius;
            let mut rings = [None; 4 * SIDE];
            visit_near(Line { start: centre, end: centre }, reach, &mut |spot, distance, _| {
                let ring = &mut rings[((2.0 * distance / SPACING) as usize).min(4 * SIDE - 1)];
                let ground = *ring.get_or_insert_with(|| ground_at(centre + Vec2::X * distance));
                self.ground[spot] = self.ground[spot].max(ground);
            });
        } else {
            let first = spot_at(corners().fold(Vec2::MAX, Vec2::min) - radius);
            let last = spot_at(corners().fold(Vec2::MIN, Vec2::max) + radius);
            for row in first / SIDE..=last / SIDE {
                for spot in row * SIDE + first % SIDE..=row * SIDE + last % SIDE {
                    if self.ground[spot] != Ground::Solid {
                        self.ground[spot] = self.ground[spot].max(ground_at(place_of(spot)));
                    }
                }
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
