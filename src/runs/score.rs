//! How a level went, or several together.

use std::fmt;

use crate::replay::TICKS_PER_SECOND;
use crate::world::{Counts, World};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Score {
    pub ticks: u32,
    /// What the kills are out of.
    pub monsters: u32,
    pub players: [Counts; 2],
}

impl Score {
    pub fn of(world: &World) -> Self {
        Self { ticks: world.state.tick, monsters: world.monsters(), players: world.state.tally.players }
    }

    pub fn together(&self) -> Counts {
        self.players[0] + self.players[1]
    }
}

impl std::ops::Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            ticks: self.ticks + other.ticks,
            monsters: self.monsters + other.monsters,
            players: [0, 1].map(|player| self.players[player] + other.players[player]),
        }
    }
}

/// A number of ticks, which is shown as `1:02.40`, or from an hour on as `1:01:02.40`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Time(pub u32);

impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (seconds, hundredths) =
            (self.0 / TICKS_PER_SECOND, self.0 % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND);
        match seconds / 60 {
            minutes @ ..60 => write!(out, "{minutes}")?,
            minutes => write!(out, "{}:{:02}", minutes / 60, minutes % 60)?,
        }
        write!(out, ":{:02}.{hundredths:02}", seconds % 60)
    }
}
