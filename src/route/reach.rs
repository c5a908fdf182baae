//! Everywhere that a player can get to, setting off every event on the way.

use std::collections::VecDeque;

use glam::Vec2;

use super::floor::{Floor, Ground, SPOTS, moves_walls, neighbours, place_of, spot_at};
use super::goal::wakes_boss;
use super::{Events, Line, place};
use crate::formats::map::{EVENTS, EXIT, FIRST_REPEATING, Map};

const DRY: u32 = u32::MAX;

/// All the floor that can be reached from one place.
pub struct Reach {
    /// For each spot, the one from which the flood came to it; itself where it was poured.
    sources: Vec<u32>,
    queue: VecDeque<usize>,
    /// Spots beside a solid one, from which the flood goes on once walls have moved.
    shore: Vec<usize>,
    /// In the order of meeting.
    met: Vec<usize>,
    /// The first spot beyond all the walls.
    escape: Option<usize>,
}

impl Reach {
    /// Floods a map for a player of this radius.
    pub fn new(map: &Map, radius: f32, from: Vec2) -> Self {
        let mut floor = Floor::new(map, radius);
        let (sources, queue) = (vec![DRY; SPOTS], VecDeque::new());
        let mut reach = Self { sources, queue, shore: Vec::new(), met: vec![1], escape: None };
        let walls = || map.walls.listed().iter().map(|&wall| Line::from(&map.zones[usize::from(wall)]));
        let ends = || walls().flat_map(|wall| [wall.start, wall.end]);
        let bounds = [ends().fold(Vec2::MAX, Vec2::min), ends().fold(Vec2::MIN, Vec2::max)];

        let (mut fired, mut next) = (Events::NONE, 0);
        while let Some(&event) = reach.met.get(next) {
            (fired, next) = (fired.with(event), next + 1);
            if event != 1 && !moves_walls(map, event) {
                continue;
            }
            floor.place_walls(map, fired);
            if event == 1 {
                reach.pour(&floor, from);
            }
            reach.queue.extend(reach.shore.drain(..));
            reach.spread(&floor, map, bounds);
        }
        reach
    }

    /// Whether a player can stand at a place.
    pub fn contains(&self, place: Vec2) -> bool {
        self.sources[spot_at(place)] != DRY
    }

    /// Whether an event can happen.
    pub fn fires(&self, event: usize) -> bool {
        self.met.contains(&event)
    }

    /// Whether a player can come to the exit, or to a boss whose death ends the level.
    pub fn can_finish(&self, map: &Map) -> bool {
        (1..=EVENTS).any(|event| self.fires(event) && (event == EXIT || wakes_boss(map, event)))
    }

    /// A walk that ends beyond all the walls, from the start or from a teleport. Empty if there is none.
    pub fn way_out(&self) -> Vec<Vec2> {
        let before = |&spot: &usize| Some(self.sources[spot] as usize).filter(|&source| source != spot);
        let mut way: Vec<Vec2> = std::iter::successors(self.escape, before).map(place_of).collect();
        way.reverse();
        way
    }

    fn wet(&mut self, spot: usize, source: usize) {
        if self.sources[spot] == DRY {
            self.sources[spot] = source as u32;
            self.queue.push_back(spot);
        }
    }

    fn pour(&mut self, floor: &Floor, place: Vec2) {
        if let Some(spot) = floor.spot_near(place, &|_| true) {
            self.wet(spot, spot);
        }
    }

    fn spread(&mut self, floor: &Floor, map: &Map, [low, high]: [Vec2; 2]) {
        while let Some(spot) = self.queue.pop_front() {
            if place_of(spot).cmplt(low).any() || place_of(spot).cmpgt(high).any() {
                self.escape.get_or_insert(spot);
            }
            if let Some((_, event)) = floor.trigger(map, spot) {
                if !self.fires(event) {
                    self.met.push(event);
                    if let Some(to) = map.teleport(event) {
                        self.pour(floor, place(to.x, to.z));
                    }
                }
                // Nobody gets past these.
                if event == EXIT || (event >= FIRST_REPEATING && map.teleport(event).is_some()) {
                    continue;
                }
            }
            let mut is_ashore = false;
            for neighbour in neighbours(spot) {
                if floor.ground[neighbour] == Ground::Solid {
                    is_ashore = true;
                } else {
                    self.wet(neighbour, spot);
                }
            }
            if is_ashore {
                self.shore.push(spot);
            }
        }
    }
}
