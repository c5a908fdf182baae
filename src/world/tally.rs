//! A level's counts of kills, pick-ups, deaths and shots. The rules never read them, and no trace holds them.

use super::kinds::KINDS;
use super::{Cause, Object, Role, World};
use crate::formats::map::Action;
use crate::formats::map::FIRST_REPEATING;
use crate::machine::{Ptr, Word};

/// How many events run only once. They are numbered from 1.
pub const SINGLE_EVENTS: usize = FIRST_REPEATING - 1;

/// What one player has done in a level, or what several have done together.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(all(feature = "web", target_arch = "wasm32"), derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Counts {
    /// Monsters to which they dealt the last blow, with a shot or by touch.
    pub kills: u32,
    /// Pick-ups that they took.
    pub pickups: u32,
    /// How often they died.
    pub deaths: u32,
    /// Bullets, of which the mega weapon fires two or three at once.
    pub shots: u32,
    /// Bullets that struck a monster, a missile or the rival. One that flies on through several counts once.
    pub hits: u32,
}

impl Counts {
    /// The hits in a hundred shots, rounded down.
    pub fn accuracy(self) -> u32 {
        (100 * u64::from(self.hits) / u64::from(self.shots.max(1))) as u32
    }
}

impl std::ops::Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            kills: self.kills + other.kills,
            pickups: self.pickups + other.pickups,
            deaths: self.deaths + other.deaths,
            shots: self.shots + other.shots,
            hits: self.hits + other.hits,
        }
    }
}

/// It is part of the world's state, so that a snapshot takes it back with all else.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    pub players: [Counts; 2],
    /// The tick on which a player set off each event that runs once, or 0.
    pub event_ticks: [u32; SINGLE_EVENTS],
    monsters_placed: u32,
}

impl Tally {
    pub fn together(&self) -> Counts {
        self.players[0] + self.players[1]
    }
}

impl World {
    /// The total that kills are out of: the monsters that have appeared, and those that wait for a player to cross a
    /// line that works once.
    pub fn monsters(&self) -> u32 {
        let mut is_waiting = [false; SINGLE_EVENTS];
        for &line in self.map.triggers.listed() {
            let event = self.zones()[usize::from(line)].open_or_event.index();
            if (1..=SINGLE_EVENTS).contains(&event) {
                is_waiting[event - 1] = true;
            }
        }
        let events = self.map.events.iter().zip(is_waiting).filter(|&(_, is_waiting)| is_waiting);
        let is_monster = |action: &&Action| match **action {
            Action::Spawn(kind, _) => KINDS[usize::from(kind)].role == Role::Monster,
            _ => false,
        };
        let waiting = events.flat_map(|(actions, _)| actions).filter(is_monster).count();
        self.state.tally.monsters_placed + waiting as u32
    }

    /// The counts of a player, or of the one who fired a shot.
    pub(super) fn counts_of(&mut self, object: Ptr<Object>) -> &mut Counts {
        &mut self.state.tally.players[self.mem[object].player_number.index()]
    }

    /// Nothing can be hurt once the level has begun to end, so what the exit places is no part of the total.
    pub(super) fn count_placed(&mut self, role: Role) {
        self.state.tally.monsters_placed += u32::from(role == Role::Monster && self.state.leaving.is_none());
    }

    pub(super) fn count_shot(&mut self, bullet: Ptr<Object>, player: Ptr<Object>) {
        let number = self.mem[player].player_number;
        (self.mem[bullet].player_number, self.mem[bullet].has_hit) = (number, Word::ZERO);
        self.counts_of(bullet).shots += 1;
        self.report(Cause::Fired, bullet);
    }

    /// Only players and their shots can hurt a monster, so each kill is someone's.
    pub(super) fn count_blow(&mut self, struck: Ptr<Object>, by: Ptr<Object>, is_fatal: bool) {
        if self.mem[by].is_players_shot() && self.mem[by].has_hit == 0 {
            self.mem[by].has_hit = Word::new(1);
            self.counts_of(by).hits += 1;
        }
        if is_fatal && self.mem[struck].role.get() == Role::Monster {
            self.counts_of(by).kills += 1;
        }
    }
}
