//! Finds what is wrong with a level, and how close it is to the original's limits.

mod art;
mod events;
mod limits;
mod rooms;

use serde::Serialize;

use crate::data::GameData;
use crate::formats::map::{Action, Map, Pose};
use crate::route::{Line, Reach, Vec2, place};

/// Of Gloom's player.
const PLAYER_RADIUS: f32 = 33.0;
/// One mistake can have many symptoms.
const MOST_OF_A_KIND: usize = 8;

/// How a level is to be played.
#[derive(Debug, Clone, Copy, Default)]
pub struct Situation<'a> {
    /// The game whose art it uses. Without one, its textures and sprites are not checked.
    pub data: Option<&'a GameData>,
    /// The name of its floor and ceiling, if that is known.
    pub tile: Option<&'a str>,
    /// Whether it is for combat, and so needs no exit.
    pub is_arena: bool,
}

/// How bad a [`Problem`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The level cannot be played, or cannot be finished.
    Error,
    /// It can, but this is probably a mistake.
    Warning,
}

/// Something that is wrong with a level.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// A sentence or two.
    pub message: String,
    /// Its `x` and `z`, if it has a place.
    pub place: Option<[i16; 2]>,
}

/// How much of one of the original's limits a level uses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct Meter {
    /// What is counted.
    pub name: &'static str,
    /// How many the level has.
    pub used: usize,
    /// How many it may have.
    pub most: usize,
}

/// What [`check`] found.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
pub struct Report {
    /// The errors, and then the warnings.
    pub problems: Vec<Problem>,
    /// One for each limit.
    pub meters: Vec<Meter>,
}

impl Report {
    /// Whether the level can be played and finished.
    pub fn passes(&self) -> bool {
        self.problems.iter().all(|problem| problem.severity != Severity::Error)
    }

    fn add(&mut self, severity: Severity, place: Option<Vec2>, message: impl Into<String>) {
        let message = message.into();
        let place = place.map(|place| place.to_array().map(|part| part as i16));
        let alike = self.problems.iter().filter(|other| other.message == message);
        if alike.clone().count() < MOST_OF_A_KIND && alike.clone().all(|other| other.place != place) {
            self.problems.push(Problem { severity, message, place });
        }
    }

    fn error(&mut self, place: Option<Vec2>, message: impl Into<String>) {
        self.add(Severity::Error, place, message);
    }

    fn warn(&mut self, place: Option<Vec2>, message: impl Into<String>) {
        self.add(Severity::Warning, place, message);
    }
}

/// Checks a map, which need not be one that the game would load.
pub fn check(map: &Map, situation: &Situation) -> Report {
    let mut report = Report::default();
    let start = start_of(map, 0);
    if start.is_none() {
        report.error(None, "There is no start for player 1.");
    }
    // The rest relies on all that the format's reader checks.
    if limits::check(map, &mut report) {
        if let Some(data) = situation.data {
            art::check(map, data, situation.tile, &mut report);
        }
        let reach = start.map(|start| Reach::new(map, PLAYER_RADIUS, start));
        events::check(map, reach.as_ref(), situation.is_arena, &mut report);
        if let Some(reach) = &reach {
            rooms::check(map, reach, &mut report);
        }
    }
    report.problems.sort_by_key(|problem| problem.severity);
    report
}

fn start_of(map: &Map, player: u16) -> Option<Vec2> {
    map.events[0].iter().find_map(|action| match *action {
        Action::Spawn(kind, pose) if kind == player => Some(place(pose.x, pose.z)),
        _ => None,
    })
}

fn middle_of(map: &Map, zone: impl Into<usize>) -> Option<Vec2> {
    map.zones.get(zone.into()).map(|zone| Line::from(zone).at(0.5))
}

/// Where an action has its effect.
fn place_of(map: &Map, action: &Action) -> Option<Vec2> {
    match *action {
        Action::Spawn(_, Pose { x, z, .. }) | Action::Teleport(Pose { x, z, .. }) => Some(place(x, z)),
        Action::OpenDoor(wall) | Action::ChangeTexture(wall, _) => middle_of(map, wall),
        Action::Move(motion) => middle_of(map, motion.first),
        Action::Load(_) => None,
    }
}

/// The numbers of the walls that are in the game, once each.
fn walls_of(map: &Map) -> Vec<usize> {
    let mut walls: Vec<usize> = map.walls.listed().iter().map(|&wall| wall.into()).collect();
    walls.sort_unstable();
    walls.dedup();
    walls
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
