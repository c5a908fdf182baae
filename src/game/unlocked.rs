//! What the player's earlier play has opened up in the menus.

use crate::runs::Bests;
use crate::saves::Place;
use crate::ui::campaign::Campaign;

#[derive(Default)]
pub struct Unlocked {
    levels: usize,
    carry_on: Option<Place>,
    has_cheats: bool,
    pub bests: Bests,
}

impl Unlocked {
    /// How many of the campaign's levels have been reached.
    pub fn levels(&self) -> usize {
        self.levels
    }

    /// Takes a count of levels from an earlier visit. None is ever locked again.
    pub fn restore_levels(&mut self, levels: usize, campaign: &Campaign) {
        self.levels = self.levels.max(levels.min(campaign.levels.len()));
    }

    /// Unlocks a level if it is the next, so that playing on from a friend's save skips none. Says whether it did.
    pub fn reach_level(&mut self, level: usize) -> bool {
        let is_next = (self.levels..=self.levels.max(1)).contains(&level);
        if is_next {
            self.levels = level + 1;
        }
        is_next
    }

    /// What Carry on opens.
    pub fn carry_on(&self) -> Option<&Place> {
        self.carry_on.as_ref()
    }

    pub fn set_carry_on(&mut self, place: Option<Place>) {
        self.carry_on = place;
    }

    /// Has Carry on open a game that has just been saved, unless another comes before it.
    pub fn note_saved(&mut self, place: Place) {
        if place.is_carried_on_before(self.carry_on()) {
            self.carry_on = Some(place);
        }
    }

    pub fn has_cheats(&self) -> bool {
        self.has_cheats
    }

    pub fn unlock_cheats(&mut self) {
        self.has_cheats = true;
    }
}
