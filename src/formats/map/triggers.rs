//! What a map's trigger lines do.

use super::{Action, EVENTS, Map, Pose};

/// The event that ends the level.
pub const EXIT: usize = EVENTS;
/// This event and those above it run again each tick that a player is on their line.
pub const FIRST_REPEATING: usize = 19;

impl Map {
    /// The zone number and the event of each line that a player can set off, some more than once.
    pub fn trigger_lines(&self) -> impl Iterator<Item = (usize, usize)> {
        let numbers = self.triggers.listed().iter().map(|&number| usize::from(number));
        numbers
            .map(|number| (number, self.zones[number].event as usize))
            .filter(|(_, event)| (1..=EVENTS).contains(event))
    }

    /// Where an event, from 1 to [`EVENTS`], teleports the player to.
    pub fn teleport(&self, event: usize) -> Option<Pose> {
        self.events[event - 1].iter().rev().find_map(|action| match *action {
            Action::Teleport(pose) if pose.y == 0 && event != EXIT => Some(pose),
            _ => None,
        })
    }
}
