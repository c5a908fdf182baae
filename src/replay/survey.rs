//! What the players of a level have seen, and since when.
//!
//! It is worked out from the world, tick by tick, and so is a function of the log whatever was drawn.

use crate::formats::map::{CELL_SIDE, EXIT, GRID_SIDE};
use crate::formats::texture::COLUMN_BYTES;
use crate::machine::{Word, tables};
use crate::route::{Line, Vec2, place};
use crate::world::{Object, World};

/// In 1024ths of a turn: about what Classic shows.
const FIELD_OF_VIEW: i16 = 288;
/// Each tick looks along every so-manyth of those directions, and the next tick along others.
const RAY_SPACING: u32 = 16;
/// The game draws walls up to six cells away.
const SIGHT: f32 = 6.5 * CELL_SIDE as f32;
/// How close to a player a line is, if it is part of the teleport that they are taking.
const TELEPORT_REACH: f32 = 256.0;
const NEVER: u32 = u32::MAX;

pub struct Survey {
    /// For each zone, the tick on which it was first seen or, for a teleport's line, used.
    found: Vec<u32>,
    /// The last tick that has been looked at.
    until: Option<u32>,
    exits: Vec<usize>,
}

/// Where an object stands.
pub fn place_of(object: &Object) -> Vec2 {
    place(object.x.whole().get(), object.z.whole().get())
}

impl Survey {
    pub(super) fn new(world: &World) -> Self {
        let exits = world.map.trigger_lines().filter(|&(_, event)| event == EXIT).map(|(line, _)| line);
        Self { found: vec![NEVER; world.zones().len()], until: None, exits: exits.collect() }
    }

    /// Whether a wall or the exit's line had been seen by a tick, or a teleport's line used.
    pub fn is_found(&self, zone: usize, tick: u32) -> bool {
        self.found[zone] <= tick
    }

    /// The first tick that has not been looked at.
    pub(super) fn next_tick(&self) -> u32 {
        self.until.map_or(0, |tick| tick + 1)
    }

    pub(super) fn forget_after(&mut self, tick: u32) {
        self.until = self.until.min(Some(tick));
        for found in self.found.iter_mut().filter(|found| **found > tick) {
            *found = NEVER;
        }
    }

    /// Looks through each player's eyes, if the world is at the next tick.
    pub(super) fn look(&mut self, world: &World) {
        let tick = world.state.tick;
        if tick != self.next_tick() {
            return;
        }
        self.until = Some(tick);
        // The stride is odd, so that every direction has its turn. The first tick has no earlier ones to rely on.
        let (first, spacing) = if tick == 0 { (0, 1) } else { (tick * 7 % RAY_SPACING, RAY_SPACING) };
        for player in world.players().iter().map(|&player| &world.mem[player]) {
            let (eye, leftmost) = (place_of(player), (player.heading.whole() << 2) - FIELD_OF_VIEW / 2);
            for angle in (first as i16..FIELD_OF_VIEW).step_by(spacing as usize) {
                let turn = tables::fine_rotation(leftmost + Word::new(angle));
                let ahead = place(-turn.minus_sin().get(), turn.cos().get()) * (SIGHT / 32766.0);
                self.cast(world, Line { start: eye, end: eye + ahead });
            }
            if world.is_teleporting(player) {
                self.note_teleport(world, player);
            }
        }
    }

    fn note(&mut self, zone: usize, world: &World) {
        self.found[zone] = self.found[zone].min(world.state.tick);
    }

    fn note_teleport(&mut self, world: &World, player: &Object) {
        for (line, event) in world.map.trigger_lines() {
            let to = world.map.teleport(event);
            if to.is_some_and(|to| player.destination_x == to.x && player.destination_z == to.z)
                && world.zone_line(line).distance(place_of(player)) < TELEPORT_REACH
            {
                self.note(line, world);
            }
        }
    }

    /// Notes the walls along a ray, up to the first that cannot be seen through, and any exit before that.
    fn cast(&mut self, world: &World, mut ray: Line) {
        while let Some((part, wall)) = first_wall(world, ray) {
            self.note(wall, world);
            let texture = &world.art.walls[world.textures()[usize::from(world.zones()[wall].textures[0])]];
            let has_holes = texture.iter().step_by(7 * COLUMN_BYTES).any(|&flag| flag != 0);
            let beyond = part + 1.0 / ray.length();
            if !has_holes || beyond >= 1.0 {
                return self.note_exits(world, Line { end: ray.at(part), ..ray });
            }
            self.note_exits(world, Line { end: ray.at(beyond), ..ray });
            ray.start = ray.at(beyond);
        }
        self.note_exits(world, ray);
    }

    fn note_exits(&mut self, world: &World, ray: Line) {
        for place in 0..self.exits.len() {
            let exit = self.exits[place];
            if self.found[exit] == NEVER && ray.crossing(world.zone_line(exit)).is_some() {
                self.note(exit, world);
            }
        }
    }
}

/// The nearest wall that faces a ray, and how far along the ray it is.
fn first_wall(world: &World, ray: Line) -> Option<(f32, usize)> {
    let (zones, mut nearest) = (world.zones(), (1.0, None));
    let try_wall = |nearest: &mut (f32, Option<usize>), wall: usize| {
        let line = world.zone_line(wall);
        if zones[wall].open_or_event >= 0
            && line.faces(ray.start)
            && let Some(part) = ray.crossing(line).filter(|&part| part < nearest.0)
        {
            *nearest = (part, Some(wall));
        }
    };
    world.moving_walls().for_each(|wall| try_wall(&mut nearest, wall));
    // From cell to cell, with the parts of the ray at which it crosses the next column and the next row.
    let (start, run) = (ray.start / CELL_SIDE as f32, (ray.end - ray.start) / CELL_SIDE as f32);
    let mut cell = start.floor();
    let mut crossings = ((cell + run.signum().max(Vec2::ZERO) - start) / run).abs();
    for _ in 0..GRID_SIDE {
        for &wall in world.map.walls.cell(cell.x as usize, cell.y as usize) {
            try_wall(&mut nearest, wall.into());
        }
        let axis = usize::from(crossings.y < crossings.x || run.x == 0.0);
        if crossings[axis] >= nearest.0 {
            break;
        }
        cell[axis] += run[axis].signum();
        crossings[axis] += 1.0 / run[axis].abs();
    }
    nearest.1.map(|wall| (nearest.0, wall))
}
