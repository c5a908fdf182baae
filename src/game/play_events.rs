//! What has happened in the level, for a program: its events, and its counts.

use std::collections::VecDeque;

use serde::Serialize;

use super::Game;
use crate::deferred;
use crate::world::{Counts, Outcome, PlayEvent, World};

/// A host that reads no events must not make them pile up.
const MAX_EVENTS: usize = 1024;

/// The events that no program has taken.
pub struct PlayEvents(VecDeque<PlayEvent>);

impl Default for PlayEvents {
    fn default() -> Self {
        Self(VecDeque::with_capacity(MAX_EVENTS))
    }
}

impl PlayEvents {
    /// Takes the events of the tick that has just run.
    pub fn hear(&mut self, world: &World) {
        deferred::if_here(|| {
            for &event in &world.play_events {
                if self.0.len() == MAX_EVENTS {
                    self.0.pop_front();
                }
                self.0.push_back(event);
            }
        });
    }
}

/// How a level has gone so far.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify), tsify(missing_as_null))]
#[non_exhaustive]
pub struct LevelCounts {
    /// Its length, at 25 ticks a second.
    pub ticks: u32,
    /// What the kills are out of: the monsters that have appeared, and those that wait for a player.
    pub monsters: u32,
    /// What each player has done.
    pub players: Vec<Counts>,
    /// How it has ended, if it has.
    pub outcome: Option<Outcome>,
}

impl LevelCounts {
    pub(super) fn of(world: &World) -> Self {
        let players = world.state.tally.players[..world.players().len()].to_vec();
        Self { ticks: world.state.tick, monsters: world.monsters(), players, outcome: world.outcome() }
    }
}

impl Game {
    /// What has happened in the ticks that were played or watched since the last call, oldest first.
    ///
    /// Only the latest 1,024 are kept. Loading, seeking and rewinding add none.
    /// A [`Session`](crate::Session) takes them itself, for its [`Output`](crate::Output).
    pub fn take_events(&mut self) -> impl Iterator<Item = PlayEvent> {
        std::iter::from_fn(|| self.play_events.0.pop_front())
    }

    /// The counts of the level that is on. `None` on any other screen.
    pub fn counts(&self) -> Option<LevelCounts> {
        self.flow.level().map(|screen| LevelCounts::of(screen.world()))
    }
}
