//! The players.

pub mod death;
pub mod message;
pub mod timers;
pub mod walk;

use super::behaviour::Logic;
use super::kinds::KINDS;
use super::object::group;
use super::{Mode, Object};
use crate::art::Tint;
use crate::edition::{Death, Rules};
use crate::machine::Word;

/// Lets a player be touched: by monsters and their shots, and in combat by the rival's.
pub fn make_tangible(player: &mut Object, mode: Mode) {
    let number = player.player_number.index();
    let rival = if mode == Mode::Combat { [group::PLAYER_2_SHOT, group::PLAYER_1_SHOT][number] } else { 0 };
    player.is = KINDS[number].is.into();
    player.touches = (group::MONSTER_SHOT | rival).into();
}

impl Object {
    /// Whether a player has died, and fire will start their next life.
    pub fn is_waiting_to_restart(&self) -> bool {
        self.logic.get() == Logic::PlayerWaiting
    }

    /// `resetplayer`. In 1995 it forgets hyper, so a giant who dies goes on shrinking after the restart.
    pub(super) fn drop_powers(&mut self, rules: &Rules) {
        [self.mega, self.thermo, self.direction_z, self.invisible, self.bounces] = [Word::ZERO; 5];
        [self.pixelation, self.pixelation_speed, self.message_timer] = [Word::ZERO; 3];
        self.tint.set(Tint::Normal);
        if rules.has_gun {
            self.hyper = Word::ZERO;
        }
        if rules.death == Death::Bursting {
            self.y.set_whole(0);
        }
    }

    /// `redpal`.
    pub(super) fn flash_red(&mut self) {
        self.tint.set(Tint::Red);
        self.tint_timer = Word::new(2);
    }

    /// `checkfireb`.
    pub(super) fn newly_pressed(&mut self, trigger: bool) -> bool {
        let pressed = trigger && self.trigger_held == 0;
        if pressed || !trigger {
            self.trigger_held = Word::new(-i16::from(trigger));
        }
        pressed
    }
}
