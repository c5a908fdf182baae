//! What the HUD tells a player. A message's length is part of the digested state.

use crate::edition::{Edition, Message};
use crate::machine::Word;
use crate::world::Object;

/// It goes down by two a tick.
const MESSAGE_TIMER: i16 = 127;

impl Object {
    /// `message`.
    pub(in crate::world) fn tell(&mut self, message: Message, edition: &Edition) {
        self.message.set(message);
        let letters = (edition.texts.message)(message).len() as i16;
        self.message_length = Word::new(letters + edition.rules.message_padding);
        self.message_timer = MESSAGE_TIMER.into();
    }

    /// The message that a player's HUD is showing.
    pub fn current_message(&self) -> Option<Message> {
        (self.message_timer > 0).then(|| self.message.get())
    }
}
