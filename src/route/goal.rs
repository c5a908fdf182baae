//! Decides which trigger lines to make for, by flooding the floor and opening whatever the flood can open.

use glam::Vec2;

use super::floor::{Floor, Ground, SPOTS, moves_walls, neighbours};
use super::{Events, Goal, place};
use crate::formats::map::{Action, EVENTS, EXIT, Map};

/// The type of the object whose death ends a level.
const BOSS: u16 = 8;
/// The stage of a spot that the flood has not come to.
const DRY: u8 = u8::MAX;

pub struct Flood {
    /// For each spot, the event after which the flood came to it; 0 if it can be walked to now.
    stages: Vec<u8>,
    queue: Vec<u32>,
    /// The solid spots that it has run into, each with the stage that did so.
    shore: Vec<(u32, u8)>,
    /// The events whose lines it has come to, in that order, each with the stage that did so.
    met: Vec<(usize, u8)>,
}

pub fn wakes_boss(map: &Map, event: usize) -> bool {
    map.events[event - 1].iter().any(|action| matches!(action, Action::Spawn(BOSS, _)))
}

impl Flood {
    pub fn new() -> Self {
        let (queue, shore) = (Vec::with_capacity(SPOTS), Vec::with_capacity(SPOTS / 4));
        Self { stages: vec![DRY; SPOTS], queue, shore, met: Vec::with_capacity(EVENTS) }
    }

    /// What to make for, and the events whose lines will do. It leaves the floor's walls as they might come to be.
    pub fn choose(&mut self, floor: &mut Floor, map: &Map, fired: Events, from: Vec2) -> (Goal, Events) {
        self.stages.fill(DRY);
        self.shore.clear();
        self.met.clear();
        self.pour(floor, from, 0);
        self.spread(floor, map, 0);
        // For each stage, the events within reach now that it waits for.
        let mut needs = [Events::NONE; EVENTS + 1];
        let needs_of = |needs: &[Events], (event, stage): (usize, u8)| match stage {
            0 => Events::NONE.with(event),
            _ => needs[usize::from(stage)],
        };
        let (mut supposed, mut exit) = (fired, self.find(&|event| event == EXIT));
        while exit.is_none()
            && let Some(met @ (event, _)) =
                self.find(&|event| !supposed.has(event) && moves_walls(map, event))
        {
            supposed = supposed.with(event);
            needs[event] = needs_of(&needs, met);
            floor.place_walls(map, supposed);
            for place in 0..self.shore.len() {
                let (spot, stage) = self.shore[place];
                if floor.ground[spot as usize] != Ground::Solid && self.stages[spot as usize] == DRY {
                    needs[event] = needs[event].and(needs[usize::from(stage)]);
                    self.wet(spot as usize, event as u8);
                }
            }
            self.spread(floor, map, event as u8);
            exit = self.find(&|event| event == EXIT);
        }
        match exit.or_else(|| self.find(&|event| !fired.has(event) && wakes_boss(map, event))) {
            Some(met @ (EXIT, 0)) => (Goal::Exit, needs_of(&needs, met)),
            Some(met @ (_, 0)) => (Goal::Lair, needs_of(&needs, met)),
            Some(met) => (Goal::Switch, needs_of(&needs, met)),
            None if (1..=EVENTS).any(|event| fired.has(event) && wakes_boss(map, event)) => {
                (Goal::Boss, Events::NONE)
            }
            None => (Goal::Nothing, Events::NONE),
        }
    }

    fn find(&self, is_wanted: &dyn Fn(usize) -> bool) -> Option<(usize, u8)> {
        self.met.iter().copied().find(|&(event, _)| is_wanted(event))
    }

    fn wet(&mut self, spot: usize, stage: u8) {
        if self.stages[spot] == DRY {
            self.stages[spot] = stage;
            self.queue.push(spot as u32);
        }
    }

    fn pour(&mut self, floor: &Floor, place: Vec2, stage: u8) {
        if let Some(spot) = floor.spot_near(place, &|_| true) {
            self.wet(spot, stage);
        }
    }

    fn spread(&mut self, floor: &Floor, map: &Map, stage: u8) {
        let mut next = 0;
        while let Some(spot) = self.queue.get(next).map(|&spot| spot as usize) {
            next += 1;
            if let Some((_, event)) = floor.trigger(map, spot) {
                let is_new = self.find(&|met| met == event).is_none();
                if is_new {
                    self.met.push((event, stage));
                }
                if let Some(to) = map.teleport(event) {
                    if is_new {
                        self.pour(floor, place(to.x, to.z), stage);
                    }
                    continue;
                }
            }
            for neighbour in neighbours(spot) {
                if floor.ground[neighbour] == Ground::Solid {
                    if self.shore.last().is_none_or(|&(last, _)| last != neighbour as u32) {
                        self.shore.push((neighbour as u32, stage));
                    }
                } else {
                    self.wet(neighbour, stage);
                }
            }
        }
        self.queue.clear();
    }
}
