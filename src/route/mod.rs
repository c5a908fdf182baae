//! Finds a way to walk through a map: to the exit if that can be reached, and otherwise to a trigger line that helps.
//!
//! It needs only the map, so it can check a level that nobody has played:
//!
//! ```
//! use gloom::formats::map::{Map, Point, Zone};
//! use gloom::route::{Events, Goal, Router, place};
//!
//! let mut map = Map::default();
//! map.zones.push(Zone::trigger(Point { x: 256, z: 900 }, Point { x: 768, z: 900 }, 24));
//! map.rebuild_grids();
//! let (mut router, start) = (Router::new(&map, 33), place(512, 256));
//! assert_eq!(router.plan(&map, Events::AT_START, start), Goal::Exit);
//! assert_eq!(router.legs(&map, start).last().unwrap().end, place(512, 900));
//! ```

mod floor;
mod goal;
mod line;
mod polygon;
mod reach;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use floor::moved_by;
use floor::{Floor, Ground, SPACING, SPOTS, neighbours, place_of, spot_at};
pub use glam::Vec2;
use goal::Flood;
pub use line::{Line, place};
pub use reach::Reach;

use crate::formats::map::{EVENTS, EXIT, Map};

/// How many spots of a route one straight leg may cover.
const LONGEST_LEG: usize = 40;
const MOST_LEGS: usize = 1024;
const UNREACHED: u32 = u32::MAX;
/// As much as walking the height of a wall.
const TELEPORT_COST: u32 = 80;

/// A set of a map's events.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Events(u32);

impl Events {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// What has happened once a level has loaded.
    pub const AT_START: Self = Self::NONE.with(1);

    /// These and one more.
    #[must_use]
    pub const fn with(self, event: usize) -> Self {
        Self(self.0 | 1 << event)
    }

    /// Whether an event is among them.
    pub fn has(self, event: usize) -> bool {
        self.0 >> event & 1 != 0
    }

    /// How many there are.
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

/// What a player should do next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// Walk to the exit.
    Exit,
    /// Walk to a trigger line that moves a wall which is in the way.
    Switch,
    /// Walk to the trigger line that wakes the boss.
    Lair,
    /// Kill the boss. There is no route until [`Router::chase`] is told where it is.
    Boss,
    /// The level cannot be finished from here.
    Nothing,
}

/// Plans routes through one map. It holds about 5 MB, which it uses for every plan.
pub struct Router {
    floor: Floor,
    flood: Flood,
    /// For each spot, the cost of the route from there.
    costs: Vec<u32>,
    /// Spots to go on from, each below its cost in one number.
    frontier: BinaryHeap<Reverse<u64>>,
}

impl Router {
    /// For a player of this radius, which in Gloom is 33.
    pub fn new(map: &Map, radius: i16) -> Self {
        Self {
            floor: Floor::new(map, radius.clamp(SPACING as i16, 128).into()),
            flood: Flood::new(),
            costs: vec![UNREACHED; SPOTS],
            frontier: BinaryHeap::with_capacity(SPOTS / 16),
        }
    }

    /// Chooses a goal. The route then leads there from anywhere that it can, until another event happens.
    pub fn plan(&mut self, map: &Map, fired: Events, from: Vec2) -> Goal {
        self.floor.place_walls(map, fired);
        self.floor.place_triggers(map, fired);
        let (goal, targets) = self.flood.choose(&mut self.floor, map, fired, from);
        self.floor.place_walls(map, fired);
        self.floor.place_triggers(map, fired);
        self.costs.fill(UNREACHED);
        self.reach_lines(map, targets, 0);
        self.spread(map);
        goal
    }

    /// Has the route of the last plan lead to a place instead.
    pub fn chase(&mut self, map: &Map, quarry: Vec2) {
        self.costs.fill(UNREACHED);
        if let Some(spot) = self.floor.spot_near(quarry, &|_| true) {
            self.reach(spot, 0);
        }
        self.spread(map);
    }

    /// The route from a place, in straight legs, with a gap where it takes a teleport. Empty if there is none.
    pub fn legs(&self, map: &Map, from: Vec2) -> impl Iterator<Item = Line> {
        let mut next = Some(from);
        let legs = std::iter::from_fn(move || {
            let start = next?;
            let end;
            (end, next) = self.leg(map, start)?;
            Some(Line { start, end })
        });
        legs.take(MOST_LEGS)
    }

    /// Where the first leg from a place ends, and where the next one starts.
    fn leg(&self, map: &Map, from: Vec2) -> Option<(Vec2, Option<Vec2>)> {
        let mut spot = self.floor.spot_near(from, &|spot| self.costs[spot] != UNREACHED)?;
        let mut worst = self.floor.ground[spot];
        for step in 0..LONGEST_LEG {
            let event = self.event_at(map, spot);
            let teleport = event.and_then(|event| map.teleport(event));
            if self.costs[spot] == 0 || teleport.is_some() {
                let Some((line, _)) = self.floor.trigger(map, spot) else {
                    return Some((place_of(spot), None));
                };
                if step > 2 {
                    break;
                }
                // A line does nothing past its ends.
                let line = Line::from(line);
                let inset = (2.0 * SPACING / line.length()).min(0.5);
                let after = teleport.filter(|_| self.costs[spot] != 0).map(|to| place(to.x, to.z));
                return Some((line.at(line.part_beside(from).max(inset).min(1.0 - inset)), after));
            }
            let next = neighbours(spot).into_iter().min_by_key(|&next| self.costs[next])?;
            worst = worst.max(self.floor.ground[next]);
            if step > 1 && !self.is_clear(Line { start: from, end: place_of(next) }, worst) {
                break;
            }
            spot = next;
        }
        Some((place_of(spot), Some(place_of(spot))))
    }

    /// Whether a short cut is over ground that is no worse than the route's.
    fn is_clear(&self, cut: Line, worst: Ground) -> bool {
        let steps = (cut.length() / SPACING) as u16;
        (2..steps).all(|step| self.floor.ground[spot_at(cut.at(f32::from(step) / f32::from(steps)))] <= worst)
    }

    fn event_at(&self, map: &Map, spot: usize) -> Option<usize> {
        self.floor.trigger(map, spot).map(|(_, event)| event)
    }

    fn reach(&mut self, spot: usize, cost: u32) {
        if cost < self.costs[spot] && self.floor.ground[spot] != Ground::Solid {
            self.costs[spot] = cost;
            self.frontier.push(Reverse(u64::from(cost) << 32 | spot as u64));
        }
    }

    fn reach_lines(&mut self, map: &Map, events: Events, cost: u32) {
        for spot in 0..SPOTS {
            if self.event_at(map, spot).is_some_and(|event| events.has(event)) {
                self.reach(spot, cost);
            }
        }
    }

    /// Works out the costs, backwards from the spots that have been reached.
    fn spread(&mut self, map: &Map) {
        let (mut arrivals, mut carrying_off) = ([None; EVENTS + 1], Events::NONE.with(EXIT));
        for (event, arrival) in arrivals.iter_mut().enumerate().skip(1) {
            if let Some(to) = map.teleport(event) {
                *arrival = self.floor.spot_near(place(to.x, to.z), &|_| true);
                carrying_off = carrying_off.with(event);
            }
        }
        while let Some(Reverse(entry)) = self.frontier.pop() {
            let (cost, spot) = ((entry >> 32) as u32, entry as u32 as usize);
            if cost > self.costs[spot] {
                continue;
            }
            for event in (1..=EVENTS).filter(|&event| arrivals[event] == Some(spot)) {
                self.reach_lines(map, Events::NONE.with(event), cost + TELEPORT_COST);
            }
            for (place, neighbour) in neighbours(spot).into_iter().enumerate() {
                let effort = match self.floor.ground[neighbour] {
                    Ground::Clear => 1,
                    Ground::NearWall => 2,
                    Ground::Swept => 6,
                    Ground::NearTeleport => 12,
                    Ground::Solid => continue,
                };
                if !self.event_at(map, neighbour).is_some_and(|event| carrying_off.has(event)) {
                    self.reach(neighbour, cost + effort * if place < 4 { 5 } else { 7 });
                }
            }
        }
    }
}
