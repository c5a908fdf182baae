//! What the HUD tells a player. A message's length is part of the digested state.

use strum::VariantArray;

use crate::machine::Word;
use crate::world::Object;

/// It goes down by two a tick.
const MESSAGE_TIMER: i16 = 127;

#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Message {
    Health,
    NewWeapon,
    Boost,
    FullBoost,
    Mega,
    Overkill,
    MegaOut,
    Thermo,
    ThermoOut,
    Invisibility,
    InvisibilityOut,
    Hyper,
    HyperOut,
    Bouncy,
    Winner,
    Loser,
    GameOver,
}

impl Message {
    pub fn text(self) -> &'static str {
        match self {
            Self::Health => "health bonus!",
            Self::NewWeapon => "new weapon!",
            Self::Boost => "weapon boost!",
            Self::FullBoost => "weapon boosted to full!",
            Self::Mega => "mega weapon boost!",
            Self::Overkill => "ultra mega overkill!!!",
            Self::MegaOut => "mega weapon out...",
            Self::Thermo => "got the thermo glasses!",
            Self::ThermoOut => "thermo glasses out...",
            Self::Invisibility => "invisibility!",
            Self::InvisibilityOut => "invisibility out...",
            Self::Hyper => "hyper!",
            Self::HyperOut => "hyper out...",
            Self::Bouncy => "bouncy bullets!",
            Self::Winner => "winner!",
            Self::Loser => "loser!",
            Self::GameOver => "game over",
        }
    }
}

impl Object {
    /// `message`.
    pub(in crate::world) fn tell(&mut self, message: Message) {
        self.message.set(message);
        self.message_length = Word::new(message.text().len() as i16);
        self.message_timer = MESSAGE_TIMER.into();
    }

    /// The message that a player's HUD is showing.
    pub fn current_message(&self) -> Option<Message> {
        (self.message_timer > 0).then(|| self.message.get())
    }
}
