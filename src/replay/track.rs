//! Where the players of a recording were on each tick, for racing them.

use super::survey::place_of;
use super::{TICKS_PER_SECOND, Timeline};
use crate::route::Vec2;
use crate::world::{Outcome, World};

/// A ghost runs for an hour at most, so that no file can ask for more work or memory than that.
const MOST_TICKS: u32 = 60 * 60 * TICKS_PER_SECOND;
/// How far from the track a player may be, and still be on it.
const TRACK_WIDTH: f32 = 320.0;
/// Where the track passes a place more than once, each of these counts as so many units of distance.
const UNITS_PER_EVENT: f32 = 400.0;
const UNITS_PER_TICK: f32 = 1.0 / 16.0;
const TICKS_PER_COUNT: u32 = 8;

/// A player at one tick.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub place: Vec2,
    pub heading: u8,
    /// Of the walk. `None` for a dead player.
    pub frame: Option<u8>,
    /// How many of the level's events had happened.
    events: u8,
}

pub struct Track {
    /// For each tick from 0, one for each player.
    footprints: Vec<Footprint>,
    players: usize,
    /// Whether it ends at the level's exit.
    pub is_finished: bool,
}

impl Track {
    /// Plays a level's log in a world of its own, as far as it reproduces.
    pub fn of(timeline: &mut Timeline) -> Self {
        let (mut footprints, mut events) = (Vec::new(), 0);
        loop {
            let (world, tick) = (timeline.world(), timeline.tick());
            if tick.is_multiple_of(TICKS_PER_COUNT) {
                events = world.fired_events().count() as u8;
            }
            footprints.extend(world.players().iter().map(|&at| &world.mem[at]).map(|player| Footprint {
                place: place_of(player),
                heading: player.heading.whole().get() as u8,
                frame: (player.health > 0).then(|| player.frame.whole().get() as u8),
                events,
            }));
            let (outcome, players) = (world.outcome(), world.players().len());
            if outcome.is_some() || tick == MOST_TICKS || !timeline.step() || timeline.diverged().is_some() {
                return Self { footprints, players, is_finished: outcome == Some(Outcome::LevelDone) };
            }
        }
    }

    /// Each player at a tick. Empty after the track's end.
    pub fn at(&self, tick: u32) -> &[Footprint] {
        self.footprints.chunks(self.players).nth(tick as usize).unwrap_or_default()
    }

    /// By how many ticks a player has come to their place sooner than the track did. `None` off the track.
    pub fn lead(&self, world: &World, player: usize) -> Option<i32> {
        let (here, events) = (place_of(&world.mem[world.players()[player]]), world.fired_events().count());
        let mut best = (f32::MAX, None);
        for (number, footprint) in self.footprints.iter().enumerate() {
            let distance = footprint.place.distance(here);
            if distance < TRACK_WIDTH {
                let lead = (number / self.players) as i32 - world.state.tick as i32;
                let unlikeness = distance
                    + events.abs_diff(footprint.events.into()) as f32 * UNITS_PER_EVENT
                    + lead.abs() as f32 * UNITS_PER_TICK;
                // The count of events may lag, so a player who is where the track is now is level with it.
                let unlikeness = if lead == 0 && distance == 0.0 { 0.0 } else { unlikeness };
                if unlikeness < best.0 {
                    best = (unlikeness, Some(lead));
                }
            }
        }
        best.1
    }
}
